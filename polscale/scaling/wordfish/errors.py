"""Wordfish's positions and variances, given the terms' parameters."""

import numpy as np

from polscale.common.fit import Array
from polscale.scaling.wordfish.poisson import Blocks, maximise


def term_dispersion(blocks: Blocks, theta: Array, beta: Array, psi: Array) -> Array:
    """Each term's squared residuals over its Poisson variance, and at least 1.

    A ratio of sums, because Pearson's sum of ratios explodes when a rare term turns up once where
    it was not expected.
    """
    counts, n = blocks.counts, len(theta)
    alpha = np.log(blocks.lengths) - blocks.over_terms(beta, psi)(theta)[0]
    text, term = np.repeat(np.arange(n), np.diff(counts.indptr)), counts.indices
    rate = np.exp(alpha[text] + psi[term] + beta[term] * theta[text])
    squares = np.bincount(term, counts.data * (counts.data - 2 * rate), len(beta))
    squares += np.exp(2 * psi + blocks.over_texts(2 * theta, 2 * alpha)(beta)[0])
    # The texts' own parameters absorb part of a common or telling term's residuals.
    share = blocks.uses / blocks.uses.sum()
    tilt = (beta - share @ beta) ** 2
    leverage = (share * (1 + tilt / (share @ tilt + 1e-300))).clip(max=0.5)
    return np.maximum(squares / blocks.uses / (1 - leverage) * n / max(n - 2, 1), 1)


def variances(blocks: Blocks, theta: Array, beta: Array, psi: Array, dispersion: Array) -> Array:
    level, mean, variance = blocks.over_terms(beta, psi)(theta)
    noisy_level, noisy_mean, noisy = blocks.over_terms(beta, psi + np.log(dispersion))(theta)
    noise = np.exp(noisy_level - level) * (noisy + (noisy_mean - mean) ** 2)
    return np.asarray((blocks.lengths * noise + 1) / (blocks.lengths * variance + 1) ** 2)


def place(blocks: Blocks, beta: Array, psi: Array, theta: Array) -> Array:
    """The likeliest positions, from a first guess."""
    return maximise(
        theta, blocks.counts @ beta, blocks.lengths, blocks.over_terms(beta, psi), 1, 100
    )[0]
