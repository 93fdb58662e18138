"""Wordfish's sums over every pair of text and term, zeros included. They run on the host."""

from functools import partial

import numpy as np
from scipy.interpolate import CubicHermiteSpline

from polscale.common.fit import Array
from polscale.kernels.lanes import compiled

_GRID = 512


def cumulants(at: Array, at_start: Array, value: Array, log_weight: Array, start: Array) -> Array:
    """K(t) = log sum(exp(log_weight + t * value)) and its two derivatives, for each t in `at`.

    Block b pairs at[at_start[b]:at_start[b + 1]] with value[start[b]:start[b + 1]]. K is smooth,
    so one long block is interpolated from a grid, and costs no more than a short one.
    """
    if len(start) > 2 or len(at) <= 2 * _GRID or not np.ptp(at) > 1e-6:
        return np.asarray(_cumulants(at, at_start, value, log_weight, start))
    # Points crowd the middle, as the values of t do.
    centre, scale = np.median(at), at.std()
    ends = np.arcsinh((np.array([at.min(), at.max()]) - centre) / scale)
    grid = centre + scale * np.sinh(np.linspace(ends[0], ends[1], _GRID))
    level, mean, variance = _cumulants(grid, np.array([0, _GRID]), value, log_weight, start)
    smooth = CubicHermiteSpline(grid, np.c_[level, mean], np.c_[mean, variance])(at)
    return np.vstack([smooth.T, np.interp(at, grid, variance)])


_vectorised = partial(compiled, fastmath=True)


@_vectorised
def _exp(x: float) -> float:
    """For x <= 0, to about 1e-10. Unlike a library call, it vectorises."""
    r = max(x, -60.0) / 1024
    y = 1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720))))))
    for _ in range(10):
        y *= y
    return y


@_vectorised
def _cumulants(at: Array, at_start: Array, value: Array, log_weight: Array, start: Array) -> Array:
    found = np.empty((3, len(at)))
    for block in range(len(start) - 1):
        values = value[start[block] : start[block + 1]]
        weights = log_weight[start[block] : start[block + 1]]
        for i in range(at_start[block], at_start[block + 1]):
            t, top = at[i], -1e300
            for j in range(len(values)):
                top = max(top, weights[j] + t * values[j])
            total = first = second = 0.0
            for j in range(len(values)):
                share = _exp(weights[j] + t * values[j] - top)
                total += share
                first += share * values[j]
                second += share * values[j] * values[j]
            mean = first / total
            found[0, i], found[1, i] = top + np.log(total), mean
            found[2, i] = max(second / total - mean**2, 0.0)
    return found
