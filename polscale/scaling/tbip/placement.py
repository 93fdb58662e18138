"""From the starts' raw scores to positions with variances, for fitted authors and new ones."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from polscale.common.errors import PolscaleError
from polscale.common.fit import Array, map_arrays
from polscale.kernels.runtime import in_parallel
from polscale.kernels.topic_tables import count_ratios
from polscale.scaling.tbip import crossfit
from polscale.scaling.tbip.contributions import Contributions, contributions
from polscale.scaling.tbip.crossfit import Round, Scorer, Start
from polscale.scaling.tbip.factorization import fold_in
from polscale.scaling.tbip.speeches import Speeches
from polscale.scaling.tbip.usage import tabulate
from polscale.scaling.uncertainty import Pooled, pool, shrink


@dataclass(frozen=True)
class Placer:
    """The fitted scale. Its scorers hold NumPy arrays in place of tensors."""

    scorers: tuple[Any, ...]
    burstiness: float
    variance_factor: float
    n_learners: int
    found_scale: bool
    centre: float = 0.0
    spread: float = 1.0

    def positions(
        self, evidence: Contributions, pooled: Pooled, last: Round
    ) -> tuple[Array, Array]:
        placed = last.placed.double().cpu().numpy()
        sampling = _sampling_variance(pooled, self.burstiness, evidence)
        # With few authors, a scale learned without one of them is not quite the common scale.
        leverage = (1 + pooled.position**2) / self.n_learners
        between_starts = placed.var(0, ddof=1) / len(placed)
        variance = self.variance_factor * sampling + between_starts + (leverage / 2) ** 2
        position, variance = shrink(pooled.position, variance)
        position = (position - self.centre) / self.spread
        # With no scale, an estimate says nothing about a position drawn from the standard normal.
        return position, variance / self.spread**2 if self.found_scale else 1 + position**2

    def place(self, speeches: Speeches, cluster: Array) -> tuple[Array, Array]:
        device = speeches.author.device

        def open_start(stored: Any) -> Start:
            scorer: Scorer = map_arrays(
                lambda array: torch.tensor(array, device=device), stored, np.ndarray
            )
            found = fold_in(speeches, scorer.beta, scorer.topic_mass, scorer.doc_shape)
            ratios = count_ratios(speeches.rows, found.theta, found.beta)
            chosen = {topic: scorer.terms[topic] for topic in scorer.polarities}
            return Start(found.theta, tabulate(ratios, found, speeches.author, chosen), [], scorer)

        starts = in_parallel(open_start, self.scorers)
        last = crossfit.place_newcomers(starts, speeches.n_authors)
        evidence = contributions(speeches, starts, last, torch.zeros_like(last.x))
        pooled = pool(evidence.by_doc, speeches.author.cpu().numpy(), speeches.n_authors, cluster)
        return self.positions(evidence, pooled, last)


class Calibrated(NamedTuple):
    position: Array
    variance: Array
    contributions: Contributions
    placer: Placer


def _sampling_variance(pooled: Pooled, burstiness: float, evidence: Contributions) -> Array:
    """Documents miss what an author always says, and terms miss a whole speech's slant."""
    return np.maximum(pooled.variance(burstiness), evidence.term_variance)


def calibrate(
    speeches: Speeches,
    starts: list[Start],
    last: Round,
    learns: Tensor,
    cluster: Array,
    judge: Callable[[float], tuple[bool, float]],
) -> Calibrated:
    """Fix the scale so that the learning authors have mean 0 and standard deviation 1.

    `judge` takes their usual sampling variance, and answers as `Probe.judge` does.
    """
    author, measured = speeches.author.cpu().numpy(), learns.cpu().numpy() > 0
    evidence = contributions(speeches, starts, last, learns)
    pooled = pool(evidence.by_doc, author, len(measured), cluster)
    burstiness = pooled.burstiness(measured)
    sampling = _sampling_variance(pooled, burstiness, evidence)
    found_scale, variance_factor = judge(float(np.median(sampling[measured])))
    scorers = map_arrays(
        lambda tensor: tensor.cpu().contiguous().numpy(),
        tuple(start.scorer for start in starts),
        Tensor,
    )
    placer = Placer(scorers, burstiness, variance_factor, int(measured.sum()), found_scale)
    position, _ = placer.positions(evidence, pooled, last)
    spread = float(position[measured].std(ddof=1))
    if not spread > 1e-6:
        raise PolscaleError(
            "There is too little text to compare the authors: hardly any term is used often "
            "enough on one topic. Give more documents, or ask for fewer topics."
        )
    placer = replace(placer, centre=float(position[measured].mean()), spread=spread)
    return Calibrated(*placer.positions(evidence, pooled, last), evidence, placer)
