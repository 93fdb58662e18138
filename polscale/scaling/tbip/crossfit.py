"""Placing each author with polarities learned from the others, over several factorizations."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from polscale.common.progress import Tick
from polscale.kernels.runtime import in_parallel
from polscale.kernels.topic_tables import count_ratios
from polscale.scaling.tbip import polarity, spectral
from polscale.scaling.tbip.factorization import Factorization
from polscale.scaling.tbip.polarity import Evidence, Expansion, Polarity
from polscale.scaling.tbip.speeches import Speeches
from polscale.scaling.tbip.usage import Usage, frequent_terms, tabulate

ROUNDS = 6
_CORRECTION_STEP = 0.6
# Mean distance from the centre, in standard deviations: 0.80 for a bell curve, 1 for two points.
_ONE_CAMP = 0.80
_BEYOND_CHANCE = 0.3  # over the root of the number of authors
_SHARED_TERMS = 0.3  # a term that many topics use counts for more than one topic's jargon
_POOLING = 0.1  # pulls a small topic's weight towards the common one


@dataclass(frozen=True)
class Scorer:
    """All that one start has learned about placing an author."""

    beta: Tensor
    topic_mass: Tensor
    doc_shape: float
    terms: dict[int, Tensor]  # these three are keyed by topic
    emphasis: dict[int, Tensor]
    polarities: dict[int, Polarity]
    topic_weights: Tensor
    centre: Tensor
    spread: Tensor

    def combine(self, score: Tensor, information: Tensor) -> Tensor:
        """Positions on the common scale, from topics x authors scores and information."""
        raw, placed = _raw_positions(self.topic_weights, score, information)
        return torch.where(placed, (raw - self.centre) / self.spread, 0)


def _raw_positions(weights: Tensor, score: Tensor, information: Tensor) -> tuple[Tensor, Tensor]:
    precision = weights**2 @ information
    return (weights @ score) / precision.clamp(min=1e-30), precision > 0


@dataclass
class Start:
    """One factorization's tables, and what the rounds so far have learned from them."""

    theta: Tensor
    tables: list[Usage]
    expansions: list[Expansion]  # each table's, for the next round
    scorer: Scorer


@dataclass(frozen=True)
class Round:
    """The positions that a round linearised around and learned from, and those that it gave."""

    x: Tensor
    target: Tensor
    placed: Tensor  # starts x authors


def open_start(speeches: Speeches, factorization: Factorization) -> Start:
    ratios = count_ratios(speeches.rows, factorization.theta, factorization.beta)
    chosen = frequent_terms(factorization, speeches.n_authors)
    tables = tabulate(ratios, factorization, speeches.author, chosen)
    uses = factorization.by_term
    emphasis = {
        k: (uses[terms].sum(1) / uses[terms, k]) ** _SHARED_TERMS for k, terms in chosen.items()
    }
    mass, one = factorization.topic_mass, uses.new_ones(())
    scorer = Scorer(
        factorization.beta,
        mass,
        factorization.doc_shape,
        chosen,
        emphasis,
        {},
        torch.ones_like(mass),
        0 * one,
        one,
    )
    return Start(factorization.theta, tables, [], scorer)


def standardise(x: Tensor, learns: Tensor) -> Tensor:
    centre, spread = _moments(x, learns)
    return (x - centre) / spread.clamp(min=1e-9)


def _moments(x: Tensor, learns: Tensor) -> tuple[Tensor, Tensor]:
    """The learning authors' mean and standard deviation."""
    centre = learns @ x / learns.sum()
    return centre, ((learns * (x - centre)).square().sum() / (learns.sum() - 1)).sqrt()


def similarity(start: Start, size: float, panel: Tensor, learns: Tensor) -> Tensor:
    """Set the start's expansions to no polarity, and compare the panel's residuals."""
    start.expansions = [polarity.neutral(table, learns, size) for table in start.tables]
    return spectral.similarity(start.tables, start.expansions, panel, len(learns))


def first_positions(starts: list[Start], size: float, panel: Tensor, learns: Tensor) -> Tensor:
    products = in_parallel(lambda start: similarity(start, size, panel, learns), starts)
    x = torch.zeros_like(learns)
    x[panel] = spectral.leading_dimension(torch.stack(products).sum(0)).vector
    return standardise(x, learns)


def crossfit(starts: list[Start], x: Tensor, learns: Tensor, tick: Tick) -> Round:
    """Alternate between polarities and positions."""
    correction = torch.zeros_like(x)
    for number in range(ROUNDS):
        # Polarities are learned from bounded positions, so that no outlier defines the scale.
        bounded = standardise(torch.tanh(x), learns)
        if number:
            # Where authors form two camps, a style that spreads a camp along the scale shows
            # itself in what the bound cuts off. Its terms are learned with the opposite sign.
            camps = (learns @ x.abs() / learns.sum() - _ONE_CAMP) / (
                _BEYOND_CHANCE / learns.sum().sqrt()
            )
            slope = (learns @ bounded**2) / (learns @ (x * bounded)).clamp(min=1e-9)
            correction += _CORRECTION_STEP * camps.clamp(0, 1) * (bounded - slope * x)
        last = place(starts, x, standardise(bounded + correction, learns), learns, tick, bounded)
        x = standardise(last.placed.mean(0), learns)
    return last


def place(
    starts: list[Start], x: Tensor, target: Tensor, learns: Tensor, tick: Tick, scale: Tensor
) -> Round:
    """One round. Each topic is weighted by how well its scores predict `scale`."""

    def run(start: Start) -> Tensor:
        score, information = x.new_zeros((2, len(start.scorer.topic_mass), len(x)))
        learned = {}
        for index, usage in enumerate(start.tables):
            k, rows, expansion = usage.topic, usage.authors, start.expansions[index]
            own = learns[rows], x[rows], target[rows]
            learned[k], start.expansions[index] = polarity.learn(usage, expansion, *own)
            evidence = polarity.weigh(usage, learned[k], *own, start.scorer.emphasis[k])
            score[k, rows], information[k, rows] = evidence.score, evidence.information
        gain, size = score @ (learns * scale), information @ (learns * scale**2)
        weights = (gain + _POOLING * gain.mean()) / (size + _POOLING * size.mean() + 1e-30)
        weights = weights.clamp(min=1e-3)
        centre, spread = _moments(_raw_positions(weights, score, information)[0], learns)
        start.scorer = replace(
            start.scorer,
            polarities=learned,
            topic_weights=weights,
            centre=centre,
            spread=spread.clamp(min=1e-6),
        )
        tick()
        return start.scorer.combine(score, information)

    return Round(x, target, torch.stack(in_parallel(run, starts)))


def place_newcomers(starts: list[Start], n_authors: int) -> Round:
    """Place authors who taught the scorers nothing."""
    nobody = x = starts[0].theta.new_zeros(n_authors)

    def run(start: Start) -> Tensor:
        score, information = x.new_zeros((2, len(start.scorer.topic_mass), n_authors))
        for usage, evidence in weigh_tables(start, x, nobody, nobody):
            score[usage.topic, usage.authors] = evidence.score
            information[usage.topic, usage.authors] = evidence.information
        return start.scorer.combine(score, information)

    for _ in range(ROUNDS):
        last = Round(x, nobody, torch.stack(in_parallel(run, starts)))
        x = last.placed.mean(0)
    return last


def weigh_tables(
    start: Start, x: Tensor, target: Tensor, learns: Tensor, by_cell: bool = False
) -> Iterator[tuple[Usage, Evidence]]:
    """Each table's evidence under what the start has already learned."""
    for usage in start.tables:
        k, rows, scorer = usage.topic, usage.authors, start.scorer
        own = learns[rows], x[rows], target[rows]
        yield usage, polarity.weigh(usage, scorer.polarities[k], *own, scorer.emphasis[k], by_cell)
