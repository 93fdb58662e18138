"""One topic's polarities, learned for each author from the other authors alone.

A term's count by an author has mean exposure * exp(level + tilt * x). Around that mean, the fit
is a weighted regression of each term on the positions, from which an author's own row can be
taken out exactly. docs/crossfit.md describes the method.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import torch
from torch import Tensor

from polscale.kernels.mixture import add_rows
from polscale.kernels.polarity import Table, regress, summed, weighed
from polscale.scaling.tbip.usage import Usage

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


class Evidence(NamedTuple):
    """Each author's position on the topic is score / information."""

    score: Tensor
    information: Tensor
    noise: Tensor  # the score's variance if words were independent
    misfit: Tensor  # its variance if terms are the sample
    per_use: Tensor  # what one more use of each term would add to it, if that was asked for


def expand(usage: Usage, x: Tensor, at: Expansion) -> Table:
    """`x` has a value for each of the table's authors, as do `learns` and `target` below."""
    return Table(
        usage.counts, usage.exposure, x.clamp(-_FARTHEST, _FARTHEST), at.level, at.tilt, at.size
    )


def neutral(usage: Usage, learns: Tensor, size: float) -> Expansion:
    """Each term's level, before any position is known."""
    learns, uses = learns[usage.authors], usage.beta.new_zeros((1, len(usage.terms)))
    add_rows(usage.counts, learns, torch.zeros_like(usage.authors), uses)
    level = torch.log((uses[0] + 0.01) / (learns @ usage.exposure + 1))
    at = Expansion(level, torch.zeros_like(level), size)
    for _ in range(2):
        surplus, expected = summed(expand(usage, 0 * learns, at), learns.expand(5, -1))[5::3]
        seen = (expected + surplus).clamp(min=0)
        at = replace(at, level=at.level + torch.log((seen + 0.01) / (expected + 0.01)))
    return at


def learn(
    usage: Usage, at: Expansion, learns: Tensor, x: Tensor, target: Tensor
) -> tuple[Polarity, Expansion]:
    """The sums that `weigh` needs, and better rates to linearise around next."""
    table = expand(usage, x, at)
    powers = learns * torch.stack(
        [torch.ones_like(x), target, target * target, table.x, table.x**2]
    )
    sums = summed(table, powers)
    slope, intercept = regress(sums[0], sums[3], sums[4], sums[5], sums[7], at.ridge)
    better = Expansion(at.level + intercept.clamp(-1, 1), slope, at.size)
    # Among a handful of authors, the others may show next to no polarity, and a position would be
    # a ratio of two near-zeros. A part of everyone's polarity prevents that, and fades with more.
    reserve = (slope * _HANDFUL / learns.sum().clamp(min=_HANDFUL)) ** 2
    return Polarity(at, sums[:3], sums[5:7], reserve), better


def weigh(
    usage: Usage,
    learned: Polarity,
    learns: Tensor,
    x: Tensor,
    target: Tensor,
    emphasis: Tensor,
    by_cell: bool = False,
) -> Evidence:
    """Score the authors. Those with `learns` of 1 are first taken out of the learned sums."""
    at, own = learned.expansion, learns * torch.stack([torch.ones_like(x), target, target * target])
    term = torch.cat(
        [learned.information, learned.response, torch.stack([learned.reserve, emphasis])]
    )
    sums, per_use = weighed(expand(usage, x, at), term, own, at.ridge, by_cell)
    score, information, noise, squares, products, pulls = sums
    position = score / information.clamp(min=1e-30)
    misfit = (squares - position * (2 * products - position * pulls)).clamp(min=0)
    return Evidence(score, information, noise, misfit, per_use)
