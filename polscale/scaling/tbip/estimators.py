"""The two TBIP estimators, from sorted counts to positions, topics and variances."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from polscale.common.errors import PolscaleError
from polscale.common.fit import Array
from polscale.common.progress import Tick, stage
from polscale.kernels.runtime import in_parallel
from polscale.scaling.tbip import ascent, crossfit, spectral
from polscale.scaling.tbip.contributions import Contributions
from polscale.scaling.tbip.crossfit import Start
from polscale.scaling.tbip.factorization import SWEEPS, Factorization, factorize
from polscale.scaling.tbip.placement import Placer, calibrate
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
    speeches: Speeches,
    measured: Array,
    cluster: Array,
    n_topics: int,
    estimator: str,
    seed: int,
    verbose: bool,
) -> Estimate:
    """Only the `measured` authors shape the scale. `cluster` groups documents for the variances."""
    learns = speeches.tensor(measured)
    volume = speeches.by_author(speeches.tensor(speeches.counts.sum(1))) * learns
    panel = volume.argsort(descending=True, stable=True)[
        : min(measured.sum(), spectral.MOST_AUTHORS)
    ]
    sizes = [
        min(round(n_topics * multiple), *speeches.counts.shape) for multiple in _STARTS[estimator]
    ]
    generators = np.random.default_rng(seed).spawn(len(sizes))
    sizes = sizes if n_topics > 1 else [1] * len(sizes)
    n_climbs = len(sizes) if estimator == "paper" else 1
    kept: dict[int, Factorization] = {}

    def open_start(number: int, tick: Tick) -> Start:
        climbs = number < n_climbs
        found = factorize(speeches, sizes[number], generators[number], tick, readable=climbs)
        if climbs:
            kept[number] = found
        return crossfit.open_start(speeches, found)

    with stage(verbose, "Ideal points: finding topics", (len(sizes) + 1) * SWEEPS) as tick:
        jobs: list[Callable[[], Any]] = [partial(probe, speeches, n_topics, panel, learns, tick)]
        jobs += [partial(open_start, number, tick) for number in range(len(sizes))]
        check, *starts = in_parallel(lambda job: job(), jobs)

    with stage(verbose, "Ideal points: placing authors", len(starts) * crossfit.ROUNDS) as tick:
        x = crossfit.first_positions(starts, check.size, panel, learns)
        last = crossfit.crossfit(starts, x, learns, tick)
        placer, evidence, position, variance = calibrate(
            speeches, starts, last, learns, cluster, check.judge
        )

    if estimator == "crossfit":
        starts.clear()  # their tables are most of the memory, and only the audit below needs them

    def climb(number: int, tick: Tick) -> ascent.Ascent:
        first, free = speeches.tensor(_FIRST_SPREAD * position), learns * (estimator == "paper")
        run = ascent.begin(speeches, kept.pop(number), first, free)
        run.climb(_TOLERANCE, tick)
        return run

    with stage(verbose, "Ideal points: fitting the model") as tick:
        runs = in_parallel(partial(climb, tick=tick), range(n_climbs))
        best = int(np.argmax([run.point.bound for run in runs]))
        if estimator == "paper":
            # The cross-fitted machinery now audits the paper's positions, and gives their errors.
            found = torch.stack(
                [crossfit.standardise(run.point.posterior.x, learns) for run in runs]
            )
            starts.insert(0, starts.pop(best))
            last = crossfit.place(starts, found[best], found[best], learns, tick, found[best])
            # These positions fit their own noise, so they are no test of whether a scale exists.
            verdict = placer.found_scale, placer.variance_factor
            placer, evidence, placed, variance = calibrate(
                speeches, starts, last, learns, cluster, lambda _: verdict
            )
            position, variance = _audited(found, best, placed, variance, measured)
    if not np.isfinite([*position, *variance, runs[best].point.bound]).all():
        raise PolscaleError(
            "The TBIP broke down numerically, so there is no result. Try fewer topics, and keep "
            "log_counts=True if some counts are very large."
        )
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


def _audited(
    positions: Tensor, best: int, placed: Array, variance: Array, measured: Array
) -> tuple[Array, Array]:
    """The paper's positions, with variances that allow for other starts and for self-placement.

    An author's own pet phrases gain a polarity and move that author. The distance from where the
    others' polarities put them measures that error.
    """
    starts = positions.double().cpu().numpy()
    own = (starts[best] - starts[best, measured].mean()) / starts[best, measured].std(ddof=1)
    between = (starts * np.sign(starts[:, measured] @ own[measured])[:, None]).var(0, ddof=1)
    audited = np.maximum(variance, (own - placed) ** 2 - variance) + between
    return np.where(measured, own, placed), np.where(measured, audited, variance)
