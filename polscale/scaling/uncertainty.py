"""Positions that are weighted means over documents, with cluster-robust variances."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polscale.common.fit import Array

_PRIOR_DEGREES = 4  # the word-level variance counts as this many clusters


@dataclass(frozen=True)
class Parts:
    """Any set of these items has the position sum(score) / sum(weight)."""

    score: Array
    weight: Array
    noise: Array  # the score's variance if words were independent

    def rescaled(self, centre: float | Array, spread: float) -> "Parts":
        score = (self.score - centre * self.weight) / spread
        return Parts(score, self.weight, self.noise / spread**2)


class Pooled(NamedTuple):
    """A group with no weight has position zero and infinite variance."""

    position: Array
    sandwich: Array
    degrees: Array
    noise: Array

    def burstiness(self, among: Array) -> float:
        """How far the variance between clusters typically exceeds that of independent words."""
        usable = among & (self.degrees >= 2) & (self.noise > 0)
        return float(np.median(self.sandwich[usable] / self.noise[usable])) if usable.any() else 1.0

    def variance(self, burstiness: float) -> Array:
        """The sandwich, leaning on the word-level variance where there are few clusters."""
        blend = self.degrees * self.sandwich + _PRIOR_DEGREES * burstiness * self.noise
        return np.asarray(blend / (self.degrees + _PRIOR_DEGREES))


def pool(parts: Parts, group: Array, n_groups: int, cluster: Array) -> Pooled:
    """Items in one cluster, such as a day, need not be independent."""
    stride = int(cluster.max(initial=0)) + 1
    keys, unit = np.unique(group.astype(np.int64) * stride + cluster, return_inverse=True)
    score, weight, owner = (
        np.bincount(unit, parts.score),
        np.bincount(unit, parts.weight),
        keys // stride,
    )
    total = np.bincount(owner, weight, n_groups)
    measured = total > 1e-12
    total = np.where(measured, total, np.inf)
    position = np.bincount(owner, score, n_groups) / total
    leverage = weight / total[owner]
    squares = ((score - weight * position[owner]) / total[owner]) ** 2 / (1 - leverage).clip(
        min=1e-6
    )
    degrees = 1 / np.where(measured, np.bincount(owner, leverage**2, n_groups), 1) - 1
    noise = np.where(measured, np.bincount(group, parts.noise, n_groups) / total**2, np.inf)
    return Pooled(position, np.bincount(owner, squares, n_groups), degrees.clip(min=0), noise)


def shrink(position: Array, variance: Array) -> tuple[Array, Array]:
    """The posterior mean and variance under the scale's own standard normal distribution."""
    return position / (1 + variance), 1 - 1 / (1 + variance)
