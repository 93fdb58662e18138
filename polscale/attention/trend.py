"""Smoothed topic shares, with 95% bands, from the posterior of the trend's level."""

import torch
from torch import Tensor

from polscale.attention.dynamics import Dynamics
from polscale.common.tables import Z_95


def summarise_trend(dynamics: Dynamics, speeches: Tensor) -> Tensor:
    """The estimate and its two limits: 3 x periods x topics."""
    states = dynamics.states
    level, variance = (
        torch.nn.functional.pad(x, (1, 0)) for x in (states.level, states.level_variance)
    )
    # The level is a typical day's log odds, and a topic that comes in bursts is far below its
    # average on a typical day. One offset per topic restores each topic's total of speeches.
    total, wanted = speeches.sum(1), speeches.sum(0) + 1e-9
    for _ in range(50):
        level = level + (wanted / (total @ level.softmax(1))).log()
    share = level.softmax(1).clamp(1e-12, 1 - 1e-12)
    weighted = share**2 * variance
    others = (weighted.sum(1, keepdim=True) - weighted).clamp(min=0) / (1 - share) ** 2
    margin = Z_95 * (variance + others).sqrt()
    return torch.stack(
        [share, (share.logit() - margin).sigmoid(), (share.logit() + margin).sigmoid()]
    )
