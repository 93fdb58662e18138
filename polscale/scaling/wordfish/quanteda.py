"""The path that quanteda's Wordfish takes, for reproducing results that came from it.

It rescales the positions after each round without adjusting the terms, and stops as soon as the
log posterior fails to rise. The rescaling alone can lower it, even in the first round.
"""

import numpy as np
from scipy.sparse.linalg import LinearOperator, svds

from polscale.common.fit import Array
from polscale.common.progress import Tick
from polscale.scaling.wordfish.poisson import BETA_VARIANCE, Blocks, Solution, maximise

_ROUNDS, _STEPS, _LEAST_GAIN = 100, 20, 1e-6
_SETTLED = 0.002  # the root mean square move of the positions in the last round


def retrace(blocks: Blocks, rng: np.random.Generator, tick: Tick) -> Solution:
    counts, lengths, uses = blocks.counts, blocks.lengths, blocks.uses
    theta, beta = blocks.standardised(_first_axis(blocks, rng)), np.zeros(len(uses))
    alpha, psi = np.log(lengths / lengths.mean()), np.log(uses / len(lengths))

    def log_posterior() -> float:
        rates = np.exp(alpha + blocks.over_terms(beta, psi)(theta)[0]).sum()
        prior = (theta @ theta + beta @ beta / BETA_VARIANCE) / 2
        return float(lengths @ alpha + uses @ psi + theta @ (counts @ beta) - rates - prior)

    history = [log_posterior()]
    for _ in range(_ROUNDS):
        sums = blocks.over_texts(theta, alpha)
        beta, psi = maximise(beta, theta @ counts, uses, sums, BETA_VARIANCE, _STEPS)
        moved, alpha = maximise(
            theta, counts @ beta, lengths, blocks.over_terms(beta, psi), 1, _STEPS
        )
        before, theta, alpha = theta, blocks.standardised(moved), alpha - alpha.mean()
        history.append(log_posterior())
        tick()
        if history[-1] - history[-2] <= _LEAST_GAIN:
            break
    return Solution(
        theta, beta, psi, np.array(history), np.array([np.std(theta - before) < _SETTLED])
    )


def _first_axis(blocks: Blocks, rng: np.random.Generator) -> Array:
    """Of the chi-square residuals, which are never formed."""
    rows, columns, total = np.sqrt(blocks.lengths), np.sqrt(blocks.uses), blocks.uses.sum()
    scaled = (blocks.counts / rows[:, None] / columns).tocsr()
    residuals = LinearOperator(
        scaled.shape,
        lambda v: scaled @ v.ravel() - rows * (columns @ v.ravel()) / total,
        lambda u: u.ravel() @ scaled - columns * (rows @ u.ravel()) / total,
    )
    return np.asarray(svds(residuals, 1, v0=rng.normal(size=min(scaled.shape)))[0][:, 0] / rows)
