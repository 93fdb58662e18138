"""The Kalman smoother of a local linear trend, for many independent series.

The recursion is serial in time and tiny, so it has one form, which runs on the host.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.kernels.lanes import compiled


class Smoothed(NamedTuple):
    level: Tensor  # periods x series
    level_variance: Tensor
    squared_shocks: Tensor  # expected, summed over periods: 2 (level, slope) x series
    log_evidence: Tensor  # of each series: log E[product of the factors] under the prior


def smooth(shift: Tensor, precision: Tensor, shock_variance: Tensor, initial: float) -> Smoothed:
    """Each period gives its level the factor exp(shift * level - precision * level**2 / 2).

    The state before the first period has mean zero and variance `initial`.
    """
    series = (x.T.contiguous().numpy() for x in (shift, precision, shock_variance))
    return Smoothed(*(torch.from_numpy(x.T) for x in _smooth(*series, initial)))


@compiled
def _smooth(shift: Array, precision: Array, shocks: Array, initial: float) -> tuple[Array, ...]:
    """The disturbance smoother of Durbin and Koopman, with its 2 x 2 matrices written out."""
    n_series, n_periods = shift.shape
    level, variance = np.empty_like(shift), np.empty_like(shift)
    squared, evidence = np.zeros((n_series, 2)), np.zeros(n_series)
    forward = np.empty((n_periods, 5))
    for k in range(n_series):
        w0, w1 = shocks[k]
        a0, a1, p00, p01, p11 = 0.0, 0.0, initial, 0.0, initial
        for t in range(n_periods):
            a0 += a1
            p00, p01, p11 = p00 + 2 * p01 + p11 + w0, p01 + p11, p11 + w1
            inflation = 1 + precision[k, t] * p00
            surprise = shift[k, t] - precision[k, t] * a0
            f, pull = precision[k, t] / inflation, surprise / inflation
            forward[t] = a0, p00, p01, f, pull
            evidence[k] += (a0 * (shift[k, t] + surprise) + p00 * pull * surprise) / 2
            if f > 0:
                evidence[k] -= np.log(inflation) / 2
            a0, a1 = a0 + p00 * pull, a1 + p01 * pull
            p00, p01, p11 = p00 / inflation, p01 / inflation, p11 - f * p01 * p01
        r0, r1, n00, n01, n11 = 0.0, 0.0, 0.0, 0.0, 0.0
        for t in range(n_periods - 1, -1, -1):
            a0, p00, p01, f, pull = forward[t]
            r1, n01, n11 = r0 + r1, n00 + n01, n00 + 2 * n01 + n11
            keep, leak = 1 - p00 * f, -p01 * f
            r0 = pull + keep * r0 + leak * r1
            n00 = f + keep * keep * n00 + 2 * keep * leak * n01 + leak * leak * n11
            n01 = keep * n01 + leak * n11
            level[k, t] = a0 + p00 * r0 + p01 * r1
            variance[k, t] = max(p00 - (p00 * p00 * n00 + 2 * p00 * p01 * n01 + p01 * p01 * n11), 0)
            squared[k, 0] += w0 + w0 * w0 * (r0 * r0 - n00)
            squared[k, 1] += w1 + w1 * w1 * (r1 * r1 - n11)
    return level, variance, squared, evidence
