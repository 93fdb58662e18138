"""One topic's polarities, learned for each author from the other authors alone.

A term's count n by an author has mean mu = exposure * exp(level + tilt * x). Around that mean,
the fit is a weighted regression of each term on x, from which an author's own row is taken out
exactly. docs/crossfit.md gives the reasons for the constants.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from polscale.scaling.tbip.usage import Usage

_SIZE = 0.05  # negative-binomial size: caps the information that one author gives on one term
_SOFTNESS = 0.3  # counts far above their mean grow as a square root
RIDGE = 0.4
_SPARSITY = 5.0  # a polarity whose squared z-score equals this is halved
_FARTHEST = 2.5  # rates are not extrapolated past this many standard deviations


@dataclass(frozen=True)
class Polarity:
    """What the learning authors say about each term of a topic."""

    level: Tensor
    tilt: Tensor
    information: Tensor  # sums times 1, target and target squared: 3 x terms
    response: Tensor  # sums times 1 and target: 2 x terms


class Linearised(NamedTuple):
    response: Tensor  # information times the working log rate
    information: Tensor
    weight: Tensor  # of one more use of the term
    mean: Tensor


class Evidence(NamedTuple):
    """Each author's position on the topic is score / information."""

    score: Tensor
    information: Tensor
    loading: Tensor  # of each cell's response in the score
    polarity: Tensor
    residual: Tensor


def linearise(counts: Tensor, exposure: Tensor, x: Tensor, level: Tensor, tilt: Tensor) -> Linearised:
    shift = torch.outer(x.clamp(-_FARTHEST, _FARTHEST), tilt)
    mean = (shift + level).exp_().mul_(exposure[:, None])
    damping = (mean + _SIZE).reciprocal_().mul_(_SIZE)
    floor = (mean + 1).mul_(_SOFTNESS)
    weight = (counts + floor).div_(floor.add_(mean)).sqrt_().add_(1).reciprocal_().mul_(2).mul_(damping)
    information = damping.mul_(mean)
    response = (counts - mean).mul_(weight).addcmul_(information, shift)
    return Linearised(response, information, weight, mean)


def neutral(usage: Usage, learns: Tensor) -> tuple[Tensor, Tensor]:
    """The level and tilt of each term before positions are known."""
    counts, tilt = usage.table(), torch.zeros_like(usage.beta)
    level = torch.log((learns @ counts + 0.01) / (learns @ usage.exposure + 1))
    for _ in range(2):
        now = linearise(counts, usage.exposure, torch.zeros_like(learns), level, tilt)
        level = level + torch.log((learns @ (now.weight * counts) + 0.01) / (learns @ (now.weight * now.mean) + 0.01))
    return level, tilt


def learn(
    now: Linearised, level: Tensor, tilt: Tensor, learns: Tensor, x: Tensor, target: Tensor
) -> tuple[Polarity, tuple[Tensor, Tensor]]:
    """The sums that `weigh` needs, and a better level and tilt to linearise around next."""
    x = x.clamp(-_FARTHEST, _FARTHEST)
    powers = learns * torch.stack([torch.ones_like(x), target, target * target, x, x * x])
    information, response = powers @ now.information, powers @ now.response
    slope, intercept = _regress(*information[[0, 3, 4]], *response[[0, 3]])
    return Polarity(level, tilt, information[:3], response[:2]), (level + intercept.clamp(-1, 1), slope)


def weigh(now: Linearised, learned: Polarity, learns: Tensor, target: Tensor, emphasis: Tensor) -> Evidence:
    """Score the authors. Those with `learns` of 1 are first taken out of the learned sums."""
    own = (learns * torch.stack([torch.ones_like(target), target, target * target]))[:, :, None]
    information = [torch.addcmul(learned.information[j], own[j], now.information, value=-1) for j in range(3)]
    response = [torch.addcmul(learned.response[j], own[j], now.response, value=-1) for j in range(2)]
    polarity, intercept = _regress(information[0], information[1], information[2], *response)
    others = information[0].clamp_(min=0)
    # A term that the others hardly use has an uncertain level, which discounts it.
    loading = (others / (others + now.information).add_(1e-9)).mul_(polarity).mul_(emphasis)
    residual = torch.addcmul(now.response, now.information, intercept, value=-1)
    score, precision = (loading * residual).sum(1), (loading * now.information).mul_(polarity).sum(1)
    return Evidence(score, precision, loading, polarity, residual)


def _regress(
    weight: Tensor, weight_x: Tensor, weight_xx: Tensor, response: Tensor, response_x: Tensor
) -> tuple[Tensor, Tensor]:
    """A ridge slope in which weak polarities shrink harder than strong ones, and its intercept."""
    weight = weight.clamp(min=0).add_(1e-3)
    centre = weight_x / weight
    curvature = torch.addcmul(weight_xx, weight_x, centre, value=-1).clamp_(min=0).add_(RIDGE)
    gradient = torch.addcmul(response_x, response, centre, value=-1)
    slope = gradient / curvature
    z_squared = gradient.mul_(slope)
    slope = slope.mul_(z_squared).div_(z_squared.add_(_SPARSITY))
    return slope, (response / weight).addcmul_(slope, centre, value=-1)
