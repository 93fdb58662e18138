"""One factor behind a sparse table: the roll-call model, and Wordshoal's second stage.

    y[author, item] depends on intercept[item] + slope[item] * x[author]

x is standard normal. The posterior is Gaussian for each author and each item, and every update
allows for the other side's variance, which keeps small items from fitting their own noise.
"""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import LinearOperator, eigsh

from polscale.common.fit import Array
from polscale.common.memory import require_memory
from polscale.common.progress import Tick

_TOLERANCE = 1e-4  # the largest move of any author
_COLLAPSED = 1e-4  # a spread at which the prior has won
_MAX_ITERATIONS = 2000


class Expected(NamedTuple):
    log_likelihood: float
    gradient: Array
    curvature: Array


class Family(Protocol):
    def __call__(self, mean: Array, variance: Array) -> Expected:
        """Of each cell, when its linear predictor has this mean and variance."""


@dataclass(frozen=True)
class Factor:
    """On the scale where x has mean 0 and standard deviation 1."""

    x: Array
    variance: Array
    intercept: Array
    slope: Array
    slope_variance: Array
    history: Array
    converged: bool


def linked_groups(author: Array, item: Array) -> Array:
    """Each author's group. No chain of shared items joins two groups."""
    n = author.max() + 1
    size = n + item.max() + 1
    links = sp.coo_array((np.ones(len(author), bool), (author, n + item)), (size, size))
    return np.asarray(connected_components(links, directed=False)[1][:n])


def fit_factor(
    author: Array,
    item: Array,
    y: Array,
    family: Family,
    item_variance: float,
    seed: int,
    tick: Tick,
) -> Factor:
    def by_item(values: Array) -> Array:
        return np.bincount(item, values)

    x = _leading_vector(author, item, y, seed)
    x_var, prior = np.full(len(x), 0.1), 1 / item_variance
    a, b, a_var, b_var, cov = np.zeros((5, item.max() + 1))
    history: list[float] = []

    def expected() -> Expected:
        at, slope = x[author], b[item]
        own = a_var[item] + at * (2 * cov[item] + at * b_var[item])
        return family(a[item] + slope * at, own + x_var[author] * (slope**2 + b_var[item]))

    converged = False
    while not converged and len(history) < _MAX_ITERATIONS:
        _, g, w = expected()
        at, blur = x[author], by_item(w * x_var[author])
        aa, ab, bb = by_item(w) + prior, by_item(w * at), by_item(w * at**2) + blur + prior
        determinant = aa * bb - ab**2
        a_var, b_var, cov = bb / determinant, aa / determinant, -ab / determinant
        pull_a, pull_b = by_item(g) - prior * a, by_item(g * at) - (prior + blur) * b
        a = a + (a_var * pull_a + cov * pull_b).clip(-1, 1)
        b = b + (cov * pull_a + b_var * pull_b).clip(-1, 1)

        log_likelihood, g, w = expected()
        items = (a**2 + b**2 + a_var + b_var) * prior + np.log(determinant / prior**2) - 2
        history.append(
            log_likelihood - (items.sum() + (x**2 + x_var - np.log(x_var) - 1).sum()) / 2
        )
        pull = np.bincount(author, g * b[item] - w * (b_var[item] * at + cov[item])) - x
        x_var = 1 / (np.bincount(author, w * (b**2 + b_var)[item]) + 1)
        before, x = x, x + (x_var * pull).clip(-0.5, 0.5)

        # The likelihood ignores the scale's origin and unit, so the priors set them in one step.
        slopes = prior * (b**2 + b_var).sum()
        shift = (x.sum() - prior * (a * b + cov).sum()) / (len(x) + slopes)
        x, a = x - shift, a + shift * b
        a_var, cov = a_var + shift * (2 * cov + shift * b_var), cov + shift * b_var
        squares, surplus = (x**2 + x_var).sum(), len(x) - len(b)
        unit = np.sqrt((surplus + np.sqrt(surplus**2 + 4 * squares * slopes)) / (2 * squares))
        x, x_var, b, b_var, cov = x * unit, x_var * unit**2, b / unit, b_var / unit**2, cov / unit
        converged = np.abs(x - before).max() < _TOLERANCE * x.std() or x.std() < _COLLAPSED
        tick()

    centre, spread = x.mean(), max(x.std(ddof=1), 1e-150)
    variance = _variances(author, item, expected().curvature, x, b, (a_var, cov, b_var))
    # Weak data shrink x. Stretching it back to a unit spread then adds an error of its own.
    standard, true_spread = (x - centre) / spread, np.sqrt(spread**2 + variance.mean())
    return Factor(
        standard,
        variance / true_spread**2 + (standard * (1 - spread / true_spread)) ** 2,
        a + b * centre,
        b * spread,
        b_var * spread**2,
        np.array(history),
        bool(converged),
    )


def _variances(
    author: Array, item: Array, curvature: Array, x: Array, slope: Array, items: tuple[Array, ...]
) -> Array:
    """Laplace's, with the items integrated out, and without the scale's origin and unit."""
    n, (a_var, cov, b_var) = len(x), items
    require_memory(40 * n**2, f"The errors of {n:,} authors", "Fit fewer at a time.")
    pull = curvature * slope[item]
    first = pull * (a_var[item] + cov[item] * x[author]) / np.sqrt(a_var)[item]
    second = pull * x[author] * np.sqrt(b_var - cov**2 / a_var)[item]
    precision = np.diag(np.bincount(author, pull * slope[item]) + 1)
    for values in (first, second):
        cells = sp.csr_array((values, (author, item)))
        precision -= (cells @ cells.T).toarray()
    covariance, fixed = np.linalg.inv(precision), np.linalg.qr(np.c_[np.ones(n), x])[0]
    along = covariance @ fixed
    removed = ((2 * along - fixed @ (fixed.T @ along)) * fixed).sum(1)
    return np.asarray(covariance.diagonal() - removed)


def _leading_vector(author: Array, item: Array, y: Array, seed: int) -> Array:
    """Of the authors' agreement with each other, leaving out each one's agreement with itself."""
    centred = y - (np.bincount(item, y) / np.bincount(item))[item]
    own = np.bincount(author, centred**2)
    damping = 1 / np.sqrt(own + own.mean() + 1e-12)
    cells, n = sp.csr_array((centred * damping[author], (author, item))), len(own)
    # Adding the identity changes no eigenvector, and keeps the operator from being zero.
    agreement = LinearOperator((n, n), lambda v: cells @ (v @ cells) + (1 - own * damping**2) * v)
    first = np.random.default_rng(seed).normal(size=n)
    vector = eigsh(agreement, 1, which="LA", v0=first, tol=1e-6)[1][:, 0] * damping
    return np.asarray((vector / np.sqrt(np.mean(vector**2))).clip(-3, 3))
