"""The TBIP's independent starts: side by side on this machine's threads, or on a Dask cluster."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from torch import Tensor

from polscale.common.cluster import run_all
from polscale.common.progress import stage
from polscale.kernels.runtime import in_parallel, worker_threads
from polscale.scaling.tbip.crossfit import Start, open_start
from polscale.scaling.tbip.factorization import SWEEPS, Factorization, factorize
from polscale.scaling.tbip.probe import Probe, probe
from polscale.scaling.tbip.speeches import Speeches

_TITLE = "Ideal points: finding topics"


class Plan(NamedTuple):
    multiples: tuple[float, ...]  # each start's number of topics, over the number asked for
    n_readable: int  # the first so many go on to the full model


PLANS = {
    "crossfit": Plan((1, 1.9, 1.28, 1.28, 1.6, 1.1, 1.1, 0.8), 1),
    "paper": Plan((1, 1, 1, 1), 4),
}


def find_starts(
    speeches: Speeches, plan: Plan, n_topics: int, panel: Tensor, learns: Tensor, seed: int,
    dask: Any, verbose: bool,
) -> tuple[Probe, list[Start], dict[int, Factorization]]:  # fmt: skip
    """The probe, the starts, and the factorizations of the readable ones."""
    jobs: dict[int | None, Callable[..., Any]] = {
        None: partial(probe, n_topics=n_topics, panel=panel, learns=learns)
    }
    for number, rng in enumerate(np.random.default_rng(seed).spawn(len(plan.multiples))):
        size = min(round(n_topics * plan.multiples[number]), *speeches.counts.shape)
        jobs[number] = partial(
            factorize,
            n_topics=size if n_topics > 1 else 1,
            rng=rng,
            readable=number < plan.n_readable,
        )
    readable = {}

    def opened(number: int | None, found: Any) -> Any:
        if number is None:
            return found
        if number < plan.n_readable:
            readable[number] = found
        return open_start(speeches, found)

    if dask is None:
        with stage(verbose, _TITLE, len(jobs) * SWEEPS) as tick:
            check, *starts = in_parallel(lambda n: opened(n, jobs[n](speeches, tick=tick)), jobs)
    else:
        results = run_all(_on_worker, speeches, list(jobs.values()), dask, verbose, _TITLE)
        waiting = dict(zip(jobs, results, strict=True))
        results.clear()  # so that each factorization goes once it is opened
        check, *starts = in_parallel(lambda n: opened(n, waiting.pop(n)), jobs)
    return check, starts, readable


def _on_worker(speeches: Speeches, job: Callable[..., Any]) -> Any:
    with worker_threads(speeches.counts.nnz):
        return job(speeches, tick=lambda: None)
