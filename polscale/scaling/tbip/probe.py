"""A look at the corpus that no seed affects: whether it has a scale, and which way it points."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.common.progress import Tick
from polscale.scaling.tbip import crossfit, spectral
from polscale.scaling.tbip.factorization import factorize
from polscale.scaling.tbip.speeches import Speeches

_FEWEST_DOCUMENTS = 3  # with fewer for each author, shuffling leaves the authors much as they were
_MARGIN = 1.25


@dataclass(frozen=True)
class Probe:
    reference: Array  # a rough scale, with a fixed sign
    strength: float  # the leading eigenvalue over that of shuffled authors; NaN if untestable
    found_scale: bool

    def variance_factor(self) -> float:
        """A weak scale has partly fitted its own noise, which each author's spread understates.

        In a spiked random matrix whose noise ends at 2, a signal s shows as s + 1/s.
        """
        if not self.strength > 1:
            return 1.0
        signal = self.strength + (self.strength**2 - 1) ** 0.5
        return float((2 * self.strength / signal) ** 2)


def probe(speeches: Speeches, n_topics: int, panel: Tensor, learns: Tensor, tick: Tick) -> Probe:
    rng = np.random.default_rng([0, 1])  # two words long, and so no user's seed
    factorization = factorize(speeches, n_topics, rng, tick)

    def leading(author: Tensor) -> tuple[float, Tensor]:
        start = crossfit.open_start(replace(speeches, author=author), factorization, learns)
        return spectral.leading_dimension(crossfit.similarity(start, panel, len(learns)))

    value, vector = leading(speeches.author)
    reference = np.zeros(len(learns))
    reference[panel.cpu().numpy()] = (vector * vector[vector.abs().argmax()].sign()).cpu().numpy()
    if speeches.n_documents[panel].median() < _FEWEST_DOCUMENTS:
        return Probe(reference, float("nan"), True)
    chance = []
    for _ in range(int(np.clip(200 // len(panel), 2, 20))):
        order = torch.as_tensor(rng.permutation(len(speeches.author)), device=learns.device)
        chance.append(leading(speeches.author[order])[0])
    usual = max(float(np.mean(chance)), 1e-12)
    return Probe(reference, value / usual, bool(value > max(_MARGIN * usual, usual + 3 * np.std(chance))))
