"""The two TBIP estimators, from sorted counts to positions, topics and variances."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.common.progress import stage
from polscale.kernels.runtime import in_parallel
from polscale.scaling.tbip import ascent, crossfit, factorization, spectral
from polscale.scaling.tbip.crossfit import Start
from polscale.scaling.tbip.factorization import Factorization
from polscale.scaling.tbip.placement import Placer, calibrate
from polscale.scaling.tbip.contributions import Contributions
from polscale.scaling.tbip.probe import Probe, probe
from polscale.scaling.tbip.speeches import Speeches
from polscale.scaling.tbip.wording import Wording

# Each start's number of topics, as a multiple of the number asked for. The first is reported.
_STARTS = {"crossfit": (1, 1.9, 1.28, 1.28, 1.6, 1.1, 1.1, 0.8), "paper": (1, 1, 1, 1)}
ESTIMATORS = tuple(_STARTS)
_TOLERANCE = 2e-4  # gain in the bound per word and sweep
_FIRST_SPREAD = 0.2  # of the positions, where the ascent begins


@dataclass(frozen=True)
class Estimate:
    position: Array
    variance: Array
    contributions: Contributions
    placer: Placer
    wording: Wording
    probe: Probe
    histories: tuple[Array, ...]
    best_start: int
    converged: bool


def estimate(
    speeches: Speeches, measured: Array, cluster: Array, n_topics: int, estimator: str, seed: int, verbose: bool
) -> Estimate:
    """Only the `measured` authors shape the scale. `cluster` groups documents for the variances."""
    learns = speeches.tensor(measured)
    volume = speeches.by_author(speeches.tensor(speeches.counts.sum(1))) * learns
    panel = volume.argsort(descending=True, stable=True)[: min(measured.sum(), spectral.MOST_AUTHORS)]
    sizes = [min(round(n_topics * multiple), *speeches.counts.shape) for multiple in _STARTS[estimator]]
    generators = np.random.default_rng(seed).spawn(len(sizes))
    climbs = len(sizes) if estimator == "paper" else 1

    with stage(verbose, "Ideal points: finding topics", (len(sizes) + 1) * factorization.SWEEPS) as tick:

        def open_start(number: int) -> tuple[Start, Factorization | None]:
            found = factorization.factorize(speeches, sizes[number], generators[number], tick)
            return crossfit.open_start(speeches, found), found if number < climbs else None

        jobs = [lambda: probe(speeches, n_topics, panel, learns, tick)]
        jobs += [lambda number=number: open_start(number) for number in range(len(sizes))]
        check, *opened = in_parallel(lambda job: job(), jobs)
    starts, factorizations = [start for start, _ in opened], [found for _, found in opened[:climbs]]

    with stage(verbose, "Ideal points: placing authors", len(starts) * crossfit.ROUNDS) as tick:
        x = crossfit.first_positions(starts, check.size, panel, learns)
        last = crossfit.crossfit(starts, x, learns, tick)
        placer, evidence, position, variance = calibrate(speeches, starts, last, learns, cluster, check)

    with stage(verbose, "Ideal points: fitting the model") as tick:

        def climb(start: Factorization) -> ascent.Ascent:
            free = learns * (estimator == "paper")
            run = ascent.begin(speeches, start, speeches.tensor(_FIRST_SPREAD * position), free)
            run.climb(_TOLERANCE, tick)
            return run

        runs = in_parallel(climb, factorizations)
        best = int(np.argmax([run.point.bound for run in runs]))
        if estimator == "paper":
            # The cross-fitted machinery now audits the paper's positions, and gives their errors.
            positions = torch.stack([crossfit.standardise(run.point.posterior.x, learns) for run in runs])
            starts.insert(0, starts.pop(best))
            last = crossfit.place(starts, positions[best], positions[best], learns, tick, positions[best])
            placer, evidence, placed, variance = calibrate(speeches, starts, last, learns, cluster, check)
            position, variance = _audited(positions, best, placed, variance, measured)
    return Estimate(
        position,
        variance,
        evidence,
        placer,
        Wording.of(speeches, runs[best].point.posterior, measured),
        check,
        tuple(np.array(run.history or [run.point.bound]) for run in runs),
        best,
        runs[best].converged,
    )


def _audited(positions: Tensor, best: int, placed: Array, variance: Array, measured: Array) -> tuple[Array, Array]:
    """The paper's positions, with variances that allow for other starts and for self-placement.

    An author's own pet phrases gain a polarity and move that author. The distance from where the
    others' polarities put them measures that error.
    """
    starts = positions.double().cpu().numpy()
    own = (starts[best] - starts[best, measured].mean()) / starts[best, measured].std(ddof=1)
    between = (starts * np.sign(starts[:, measured] @ own[measured])[:, None]).var(0, ddof=1)
    audited = np.maximum(variance, (own - placed) ** 2) + between
    return np.where(measured, own, placed), np.where(measured, audited, variance)
