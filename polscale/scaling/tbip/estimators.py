"""The two TBIP estimators, from sorted counts to positions, topics and variances."""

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
from polscale.scaling.tbip.placement import Calibrated, Placer, calibrate
from polscale.scaling.tbip.probe import Probe
from polscale.scaling.tbip.speeches import Speeches
from polscale.scaling.tbip.starts import PLANS, find_starts
from polscale.scaling.tbip.wording import Wording

ESTIMATORS = tuple(PLANS)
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
    speeches: Speeches, measured: Array, cluster: Array, n_topics: int, estimator: str, seed: int,
    dask: Any, verbose: bool,
) -> Estimate:  # fmt: skip
    """Only the `measured` authors shape the scale. `cluster` groups documents for the variances."""
    learns = speeches.tensor(measured)
    volume = speeches.by_author(speeches.tensor(speeches.counts.sum(1))) * learns
    n_seats = min(measured.sum(), spectral.MOST_AUTHORS)
    panel = volume.argsort(descending=True, stable=True)[:n_seats]
    check, starts, readable = find_starts(
        speeches, PLANS[estimator], n_topics, panel, learns, seed, dask, verbose
    )
    with stage(verbose, "Ideal points: placing authors", len(starts) * crossfit.ROUNDS) as tick:
        x = crossfit.first_positions(starts, check.size, panel, learns)
        last = crossfit.crossfit(starts, x, learns, tick)
        scale = calibrate(speeches, starts, last, learns, cluster, check.judge)
    if estimator == "crossfit":
        starts.clear()  # their tables are most of the memory, and only the audit needs them

    def climb(number: int, tick: Tick) -> ascent.Ascent:
        first = speeches.tensor(_FIRST_SPREAD * scale.position)
        run = ascent.begin(speeches, readable.pop(number), first, learns * (estimator == "paper"))
        run.climb(_TOLERANCE, tick)
        return run

    with stage(verbose, "Ideal points: fitting the model") as tick:
        runs = in_parallel(partial(climb, tick=tick), sorted(readable))
        best = int(np.argmax([run.point.bound for run in runs]))
        if estimator == "paper":
            scale = _audited(speeches, starts, runs, best, learns, cluster, scale.placer, tick)
    if not np.isfinite([*scale.position, *scale.variance, runs[best].point.bound]).all():
        raise PolscaleError(
            "The TBIP broke down numerically, so there is no result. Try fewer topics, and keep "
            "log_counts=True if some counts are very large."
        )
    return Estimate(
        *scale,
        Wording.of(speeches, runs[best].point.posterior, measured),
        check,
        tuple(np.array(run.history or [run.point.bound]) for run in runs),
        best,
        runs[best].converged,
    )


def _audited(
    speeches: Speeches, starts: list[Start], runs: list[ascent.Ascent], best: int, learns: Tensor,
    cluster: Array, crossfitted: Placer, tick: Tick,
) -> Calibrated:  # fmt: skip
    """The paper's positions, with variances that allow for other starts and for self-placement.

    An author's own pet phrases gain a polarity and move that author. The distance from where the
    others' polarities put them measures that error.
    """
    found = torch.stack([crossfit.standardise(run.point.posterior.x, learns) for run in runs])
    starts.insert(0, starts.pop(best))
    last = crossfit.place(starts, found[best], found[best], learns, tick, found[best])
    # These positions fit their own noise, so they are no test of whether a scale exists.
    verdict = crossfitted.found_scale, crossfitted.variance_factor
    audit = calibrate(speeches, starts, last, learns, cluster, lambda _: verdict)

    x, measured = found.double().cpu().numpy(), learns.cpu().numpy() > 0
    own = (x[best] - x[best, measured].mean()) / x[best, measured].std(ddof=1)
    between = (x * np.sign(x[:, measured] @ own[measured])[:, None]).var(0, ddof=1)
    variance = np.maximum(audit.variance, (own - audit.position) ** 2 - audit.variance) + between
    return audit._replace(
        position=np.where(measured, own, audit.position),
        variance=np.where(measured, variance, audit.variance),
    )
