"""The Wordfish estimator, for many independent blocks of texts at once.

    count[text, term] ~ Poisson(exp(alpha[text] + psi[term] + beta[term] * theta[text]))

alpha and psi have closed forms, which leaves one concave problem for each beta and each theta.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from polscale.common.fit import Array
from polscale.common.progress import Tick
from polscale.kernels.cumulants import cumulants

Sums = Callable[[Array], Array]

BETA_VARIANCE = 9.0  # quanteda's priors; theta's is 1
_POWER_STEPS = 60
_MAX_ITERATIONS = 1000
_MEMORY = 4  # iterations between extrapolations


@dataclass(frozen=True)
class Blocks:
    """A block-diagonal matrix of counts with no empty row or column."""

    counts: sp.csr_array
    text_start: Array
    term_start: Array

    @classmethod
    def single(cls, counts: sp.csr_array) -> "Blocks":
        return cls(counts, *(np.array([0, size]) for size in counts.shape))

    @cached_property
    def text_block(self) -> Array:
        return np.repeat(np.arange(len(self.text_start) - 1), np.diff(self.text_start))

    @cached_property
    def term_block(self) -> Array:
        return np.repeat(np.arange(len(self.term_start) - 1), np.diff(self.term_start))

    @cached_property
    def lengths(self) -> Array:
        return np.asarray(self.counts.sum(1))

    @cached_property
    def uses(self) -> Array:
        return np.asarray(self.counts.sum(0))

    def total(self, by_text: Array) -> Array:
        return np.add.reduceat(by_text, self.text_start[:-1])

    def over_texts(self, theta: Array, alpha: Array) -> Sums:
        return lambda beta: cumulants(beta, self.term_start, theta, alpha, self.text_start)

    def over_terms(self, beta: Array, psi: Array) -> Sums:
        return lambda theta: cumulants(theta, self.text_start, beta, psi, self.term_start)

    def moments(self, theta: Array) -> tuple[Array, Array]:
        n = np.diff(self.text_start)
        mean = self.total(theta) / n
        spread = np.sqrt(self.total((theta - mean[self.text_block]) ** 2) / (n - 1))
        return mean, spread.clip(min=1e-9)

    def standardised(self, theta: Array) -> Array:
        mean, spread = self.moments(theta)
        return np.asarray((theta - mean[self.text_block]) / spread[self.text_block])

    def part(self, chosen: Array) -> "Blocks":
        starts = (
            np.append(0, np.cumsum(np.diff(start)[chosen]))
            for start in (self.text_start, self.term_start)
        )
        return Blocks(self.counts[chosen[self.text_block]][:, chosen[self.term_block]], *starts)


@dataclass(frozen=True)
class Solution:
    theta: Array
    beta: Array
    psi: Array
    history: Array
    converged: Array  # of each block


def solve(blocks: Blocks, rng: np.random.Generator, tolerance: float, tick: Tick) -> Solution:
    """Blocks drop out of the work as they converge."""
    theta, beta, psi = _correspondence(blocks, rng), *np.zeros((2, len(blocks.uses)))
    alpha, objective = np.log(blocks.lengths), np.zeros(len(blocks.text_start) - 1)
    running, history = np.ones(len(objective), bool), list[float]()
    while running.any() and len(history) < _MAX_ITERATIONS:
        part = blocks if running.all() else blocks.part(running)
        texts, terms = running[blocks.text_block], running[blocks.term_block]
        state, active = (theta[texts], alpha[texts], beta[terms]), np.ones(running.sum(), bool)
        while active.mean() > 0.7 and len(history) < _MAX_ITERATIONS:
            path = [state]
            for _ in range(_MEMORY):
                state, psi[terms], objective[running] = _sweep(part, *state)
                path.append(state)
                history.append(objective.sum())
            step, before = path[-1][0] - path[-2][0], path[-2][0] - path[-3][0]
            size = part.total(step**2)
            active = size > tolerance**2 * np.diff(part.text_start)
            theta[texts], alpha[texts], beta[terms] = state
            # Near the optimum each step is a fixed fraction of the last, so leap to their sum.
            ratio = (part.total(step * before) / (part.total(before**2) + 1e-300)).clip(0, 0.98)
            leap = np.minimum(ratio / (1 - ratio), 0.5 / np.sqrt(size + 1e-300)) * active
            owners = part.text_block, part.text_block, part.term_block
            state = tuple(
                now + leap[owner] * (now - old)
                for now, old, owner in zip(path[-1], path[-2], owners, strict=True)
            )
            tick()
        running[running] = active
    for _ in range(_MEMORY):  # the last rescaling left the terms a little off their optimum
        alpha = np.log(blocks.lengths) - blocks.over_terms(beta, psi)(theta)[0]
        sums = blocks.over_texts(theta, alpha)(beta)
        beta, psi = _newton(beta, theta @ blocks.counts, blocks.uses, sums, BETA_VARIANCE)
    return Solution(theta, beta, psi, np.array(history), ~running)


def maximise(
    x: Array, said: Array, total: Array, sums: Sums, prior: float, steps: int
) -> tuple[Array, Array]:
    for _ in range(steps):
        before, (x, intercept) = x, _newton(x, said, total, sums(x), prior)
        if np.abs(x - before).max() < 1e-7:
            break
    return x, intercept


def _newton(x: Array, said: Array, total: Array, sums: Array, prior: float) -> tuple[Array, Array]:
    """A step on x * said - total * K(x) - x^2 / (2 prior), and the log intercept that follows."""
    level, mean, variance = sums
    step = (said - total * mean - x / prior) / (total * variance + 1 / prior)
    reach = np.minimum(1, 1 / np.sqrt(variance + 1e-12))  # as far as K stays near its parabola
    step = step.clip(-reach, reach)
    return x + step, np.log(total) - (level + step * mean + step**2 * variance / 2)


def _sweep(
    blocks: Blocks, theta: Array, alpha: Array, beta: Array
) -> tuple[tuple[Array, Array, Array], Array, Array]:
    counts, terms = blocks.counts, blocks.term_start
    sums = blocks.over_texts(theta, alpha)(beta)
    beta, psi = _newton(beta, theta @ counts, blocks.uses, sums, BETA_VARIANCE)
    # Adding a constant to every beta changes only alpha, so the prior alone decides it.
    beta -= (np.add.reduceat(beta, terms[:-1]) / np.diff(terms))[blocks.term_block]
    said, sums = counts @ beta, blocks.over_terms(beta, psi)(theta)
    objective = blocks.total(theta * said - blocks.lengths * sums[0] - theta**2 / 2)
    objective += blocks.total(blocks.lengths * (np.log(blocks.lengths) - 1))
    objective += np.add.reduceat(blocks.uses * psi - beta**2 / (2 * BETA_VARIANCE), terms[:-1])
    theta, alpha = _newton(theta, said, blocks.lengths, sums, 1)
    mean, spread = blocks.moments(theta)
    psi, beta = psi + beta * mean[blocks.term_block], beta * spread[blocks.term_block]
    return (blocks.standardised(theta), alpha, beta), psi, objective


def _correspondence(blocks: Blocks, rng: np.random.Generator) -> Array:
    """The first axis of a correspondence analysis, which is Wordfish to first order."""
    theta, lengths = rng.normal(size=len(blocks.lengths)), blocks.lengths
    for _ in range(_POWER_STEPS):
        theta -= (blocks.total(lengths * theta) / blocks.total(lengths))[blocks.text_block]
        # The added counts keep a few rare terms of a short text from becoming the axis.
        theta = blocks.counts @ (theta @ blocks.counts / (blocks.uses + 1)) / (lengths + 1)
        theta = blocks.standardised(theta)
    return theta
