"""One negative-binomial regression, with the answers of R's MASS::glm.nb.

Newton steps on the coefficients alternate with a bracketed root of the dispersion's score.
statsmodels finishes the fit from there, and gives its likelihood and covariance.
"""

import warnings

import numpy as np
from scipy.linalg import null_space
from scipy.optimize import brentq, linprog
from scipy.special import digamma
from statsmodels.genmod import families
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

from polscale.common.fit import Array
from polscale.participation.result import Regression

_COLLINEAR = 1e-7  # R's tolerance
_SMALLEST_ALPHA, _LARGEST_ALPHA = 1e-7, 1e6
_MAX_STEPS = 200


def regress(y: Array, design: Array, offset: Array, robust: bool) -> Regression:
    estimate, std_error = np.full((2, design.shape[1]), np.nan)
    fitted = np.zeros(len(y))
    if not y.any():
        return Regression(estimate, std_error, fitted, note="every count is zero")
    scale = np.sqrt((design**2).mean(0)).clip(min=1e-300)
    x = design / scale
    columns = _independent(x)
    rows = ~_separated(y, x[:, columns])
    notes, identified = [], columns
    if len(columns) < x.shape[1]:
        notes.append("collinear covariates have NA")
    if not rows.all():
        notes.append("separated: some coefficients are infinite, and have NA")
        loose = np.abs(null_space(x[rows][:, columns], _COLLINEAR)).sum(1) > 1e-6
        identified, columns = columns[~loose], columns[_independent(x[rows][:, columns])]
    if rows.sum() <= len(columns) or not len(columns):
        return Regression(estimate, std_error, fitted, note="too few counts for these covariates")

    # An orthonormal basis keeps years, and incomes in the millions, from costing precision.
    basis, back = np.linalg.qr(x[rows][:, columns])
    start, alpha, converged = _maximise(y[rows], basis, offset[rows])
    family = families.NegativeBinomial(alpha=alpha) if alpha else families.Poisson()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PerfectSeparationWarning)  # it means an exact fit
        model = GLM(y[rows], basis, family, offset[rows], hasconst=False)
        result = model.fit(start, maxiter=1)
    covariance = result.cov_params()
    if robust:
        scores = model.score_obs(result.params, scale=1)
        covariance = covariance @ (scores.T @ scores) @ covariance
    back = np.linalg.inv(back) / scale[columns, None]
    estimate[columns] = back @ result.params
    std_error[columns] = np.sqrt(((back @ covariance) * back).sum(1).clip(min=0))
    unknown = np.setdiff1d(columns, identified)
    estimate[unknown] = std_error[unknown] = np.nan
    fitted[rows] = result.mu
    notes += ["no overdispersion, so this is a Poisson fit"] * (not alpha)
    notes += ["did not converge"] * (not converged)
    sound = bool(converged and rows.all())
    return Regression(
        estimate,
        std_error,
        fitted,
        alpha,
        result.llf,
        len(columns) + 1,
        sound,
        "; ".join(notes) or None,
    )


def _independent(x: Array) -> Array:
    """As in R, a column goes if the ones before it already span it."""
    kept: list[int] = []
    basis = np.empty((len(x), 0))
    for j, column in enumerate(x.T):
        rest = column - basis @ (column @ basis)
        rest -= basis @ (rest @ basis)
        if np.linalg.norm(rest) > _COLLINEAR * np.linalg.norm(column):
            kept.append(j)
            basis = np.column_stack([basis, rest / np.linalg.norm(rest)])
    return np.array(kept, int)


def _separated(y: Array, x: Array) -> Array:
    """The zeros whose means can be sent to zero without touching any positive count."""
    found = np.zeros(len(y), bool)
    free = null_space(x[y > 0].T @ x[y > 0], 1e-13) if x.shape[1] else x[:0]
    if free.size:
        pull = x[y == 0] @ free
        pull[np.abs(pull) < 1e-9] = 0
        n, k = pull.shape
        best = linprog(
            np.r_[np.zeros(k), -np.ones(n)],
            np.c_[pull, np.eye(n)],
            np.zeros(n),
            bounds=[(None, None)] * k + [(0, 1)] * n,
        )
        found[y == 0] = best.x[k:] > 0.5
    return found


def _maximise(y: Array, x: Array, offset: Array) -> tuple[Array, float, bool]:
    """`x` is orthonormal."""
    beta, alpha = (np.log(y + 0.5) - offset) @ x, 1.0

    def fit(beta: Array) -> float:
        eta = (x @ beta + offset).clip(max=600)
        spent = (y + 1 / alpha) * np.log1p(alpha * np.exp(eta)) if alpha else np.exp(eta)
        return float((y * eta - spent).sum())

    for _ in range(_MAX_STEPS):
        mean, before = np.exp(x @ beta + offset), fit(beta)
        weight = mean * (1 + alpha * y) / (1 + alpha * mean) ** 2
        step = np.linalg.lstsq(x.T * weight @ x, (y - mean) / (1 + alpha * mean) @ x)[0]
        while fit(beta + step) < before - 1e-10 * abs(before):
            step /= 2
        beta = beta + step
        if np.abs(x @ step).max() < 0.1:
            old, alpha = alpha, _dispersion(y, np.exp(x @ beta + offset), alpha)
            if np.abs(x @ step).max() < 1e-8 and abs(alpha - old) <= 1e-7 * (alpha + 1e-2):
                return beta, alpha, True
    return beta, alpha, False


def _dispersion(y: Array, mean: Array, guess: float) -> float:
    """Zero if the counts vary no more than Poisson ones."""

    def score(log_alpha: float) -> float:
        theta = np.exp(-log_alpha)
        terms = digamma(y + theta) - digamma(theta) - np.log1p(mean / theta)
        return float(-theta * (terms + (mean - y) / (mean + theta)).sum())

    low = high = np.log(guess or 0.01)
    rising, reach = score(low) > 0, 0.01
    while (score(high := high + reach) > 0) if rising else (score(low := low - reach) <= 0):
        reach *= 3
        if low < np.log(_SMALLEST_ALPHA) or high > np.log(_LARGEST_ALPHA):
            return _LARGEST_ALPHA * rising
    alpha = float(np.exp(brentq(score, low, high, xtol=1e-10)))
    # So close to zero the score is rounding error, and its limit decides.
    return 0.0 if alpha < 1e-4 and ((y - mean) ** 2 - y).sum() <= 0 else alpha
