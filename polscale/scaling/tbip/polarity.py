"""One topic's polarities, learned for each author from the other authors alone.

A term's count by an author has mean exposure * exp(level + tilt * x). Around that mean, the fit
is a weighted regression of each term on the positions, from which an author's own row can be
taken out exactly. docs/crossfit.md describes the method.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import torch
from torch import Tensor

from polscale.scaling.tbip.usage import Usage

_SOFTNESS = 0.3  # counts far above their mean grow as a square root
_SPARSITY = 4.0  # a polarity whose squared z-score equals this is halved
_HANDFUL = 3
_FARTHEST = 2.5  # rates are not extrapolated past this many standard deviations


@dataclass(frozen=True)
class Expansion:
    """The rates that a round linearises around."""

    level: Tensor
    tilt: Tensor
    size: float  # of the negative binomial: the most that one author can say about one term

    @property
    def ridge(self) -> float:
        return 1 / (1 / (8 * self.size) + 1 / 30)


@dataclass(frozen=True)
class Polarity:
    """What the learning authors say about each term of a topic."""

    expansion: Expansion
    information: Tensor  # summed, times 1, target and target squared: 3 x terms
    response: Tensor  # summed, times 1 and target: 2 x terms
    reserve: Tensor  # added to each squared polarity in an author's information


class Linearised(NamedTuple):
    response: Tensor  # information times the working log rate
    information: Tensor
    weight: Tensor  # of one more use of the term
    mean: Tensor


class Evidence(NamedTuple):
    """Each author's position on the topic is score / information."""

    score: Tensor
    information: Tensor
    loading: Tensor  # of each cell's residual in the score
    polarity: Tensor
    residual: Tensor


def linearise(counts: Tensor, exposure: Tensor, x: Tensor, at: Expansion) -> Linearised:
    shift = torch.outer(x.clamp(-_FARTHEST, _FARTHEST), at.tilt)
    mean = (shift + at.level).exp_().mul_(exposure[:, None])
    damping = (mean + at.size).reciprocal_().mul_(at.size)
    floor = (mean + 1).mul_(_SOFTNESS)
    root = (counts + floor).div_(floor.add_(mean)).sqrt_()
    weight = root.add_(1).reciprocal_().mul_(2).mul_(damping)
    information = damping.mul_(mean)
    response = (counts - mean).mul_(weight).addcmul_(information, shift)
    return Linearised(response, information, weight, mean)


def neutral(usage: Usage, learns: Tensor, size: float) -> Expansion:
    """Each term's level, before any position is known."""
    counts, learns = usage.table(), learns[usage.authors]
    level = torch.log((learns @ counts + 0.01) / (learns @ usage.exposure + 1))
    at = Expansion(level, torch.zeros_like(level), size)
    for _ in range(2):
        now = linearise(counts, usage.exposure, torch.zeros_like(learns), at)
        seen, expected = (learns @ (now.weight * part) + 0.01 for part in (counts, now.mean))
        at = replace(at, level=at.level + torch.log(seen / expected))
    return at


def learn(
    now: Linearised, at: Expansion, learns: Tensor, x: Tensor, target: Tensor
) -> tuple[Polarity, Expansion]:
    """The sums that `weigh` needs, and better rates to linearise around next."""
    x = x.clamp(-_FARTHEST, _FARTHEST)
    powers = learns * torch.stack([torch.ones_like(x), target, target * target, x, x * x])
    information, response = powers @ now.information, powers @ now.response
    slope, intercept = _regress(list(information[[0, 3, 4]]), list(response[[0, 3]]), at.ridge)
    better = Expansion(at.level + intercept.clamp(-1, 1), slope, at.size)
    # Among a handful of authors, the others may show next to no polarity, and a position would be
    # a ratio of two near-zeros. A part of everyone's polarity prevents that, and fades with more.
    reserve = (slope * _HANDFUL / learns.sum().clamp(min=_HANDFUL)) ** 2
    return Polarity(at, information[:3], response[:2], reserve), better


def weigh(
    now: Linearised, learned: Polarity, learns: Tensor, target: Tensor, emphasis: Tensor
) -> Evidence:
    """Score the authors. Those with `learns` of 1 are first taken out of the learned sums."""
    own = (-learns * torch.stack([torch.ones_like(target), target, target * target]))[:, :, None]
    information = [
        sums.addcmul(own[j], now.information) for j, sums in enumerate(learned.information)
    ]
    response = [sums.addcmul(own[j], now.response) for j, sums in enumerate(learned.response)]
    polarity, intercept = _regress(information, response, learned.expansion.ridge)
    others = information[0].clamp_(min=0)
    # A term that the others hardly use has an uncertain level, which discounts it.
    loading = (others / (others + now.information).add_(1e-9)).mul_(polarity).mul_(emphasis)
    residual = torch.addcmul(now.response, now.information, intercept, value=-1)
    score, precision = (
        (loading * residual).sum(1),
        (loading * now.information).mul_(polarity).sum(1),
    )
    precision += now.information @ (learned.reserve * emphasis)
    return Evidence(score, precision, loading, polarity, residual)


def _regress(
    information: list[Tensor], response: list[Tensor], ridge: float
) -> tuple[Tensor, Tensor]:
    """A ridge slope in which weak polarities shrink harder than strong ones, and its intercept."""
    weight = information[0].clamp(min=0).add_(1e-3)
    centre = information[1] / weight
    curvature = information[2].addcmul(information[1], centre, value=-1).clamp_(min=0).add_(ridge)
    gradient = response[1].addcmul(response[0], centre, value=-1)
    slope = gradient / curvature
    z_squared = gradient.mul_(slope)
    slope = slope.mul_(z_squared).div_(z_squared.add_(_SPARSITY))
    return slope, (response[0] / weight).addcmul_(slope, centre, value=-1)
