"""A few positions that stand in for all authors, so that the zeros' cost stays fixed."""

import math

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

from polscale.common.fit import Array

_TOLERANCE = 1e-4  # for the steepest term of all; the sum over terms is far closer
_WIDEST = 3.5  # most change in log rate from a panel's centre to its edge


def interpolate(x: Array, steepness: float) -> tuple[Array, Array]:
    """Nodes t and weights L with f(x) close to L @ f(t), if log f has at most this slope.

    Authors are cut into panels over which f varies moderately, so an outlier gets a node of
    its own, and does not stretch the others' polynomial until it swings below zero.
    """
    order = np.argsort(x)
    ordered = x[order].astype(np.float64)
    nodes: list[Array] = []
    blocks = []
    start = 0
    while start < len(x):
        stop = np.searchsorted(
            ordered, ordered[start] + 2 * _WIDEST / max(steepness, 1e-9), "right"
        )
        points, weights = _panel(ordered[start:stop], steepness)
        block = np.zeros((len(x), len(points)))
        block[order[start:stop]] = weights
        nodes.append(points)
        blocks.append(block)
        start = int(stop)
    return np.concatenate(nodes), np.hstack(blocks)


def _panel(x: Array, steepness: float) -> tuple[Array, Array]:
    centre, half = (x[-1] + x[0]) / 2, max((x[-1] - x[0]) / 2, 1e-6)
    n = 3
    while 2 * (steepness * half / 2) ** n / math.factorial(n) > _TOLERANCE:
        n += 1
    if len(x) <= n:
        return x, np.eye(len(x))
    unit = chebpts1(n)
    weights = chebvander((x - centre) / half, n - 1) @ np.linalg.inv(chebvander(unit, n - 1))
    return centre + half * unit, weights
