"""`fit_each`: one fit for each Congress, or for each value of any docvar."""

import warnings
from functools import partial
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd

import polscale
from polscale.common.checks import choice
from polscale.common.cluster import run_all
from polscale.common.errors import PolscaleError, PolscaleWarning, counted
from polscale.common.fit import Array, warn
from polscale.common.periods import PERIODS, first_day, period_number
from polscale.corpus.dfm import Dfm
from polscale.corpus.groups import docvar_groups
from polscale.corpus.labels import as_labels
from polscale.corpus.roles import require_role
from polscale.corpus.sources import CorpusSource, as_dfm

_FITTERS = {
    "both": "fit_from_dfm", "tbip": "fit_tbip", "dynamic_topics": "fit_dynamic_topics",
    "wordfish": "fit_wordfish", "wordshoal": "fit_wordshoal",
}  # fmt: skip
_MAX_FITS = 1000


def fit_each(
    dfm: CorpusSource,
    by: str = "congress",
    *,
    model: str = "both",
    cluster: Any = None,
    verbose: bool = True,
    **options: Any,
) -> dict[str, Any]:
    """Fit a model separately to each Congress, or to each value of another docvar or period.

    `model` is "both" (as `fit_from_dfm`), "tbip", "dynamic_topics", "wordfish" or "wordshoal", and
    further arguments go to its function. `cluster` is a Dask client, or a scheduler's address, on
    which to run the fits. They come back by name. Each has its own scale and its own topics.
    """
    fitter = _FITTERS[choice("model", model, list(_FITTERS))]
    data = as_dfm(dfm)
    try:
        signature(getattr(polscale, fitter)).bind(data, **options)
    except TypeError as error:
        raise PolscaleError(f"{fitter}() {error}. Correct the further arguments.") from error
    part, names = _parts(data, by, options.get("date"))
    if not 0 < len(names) <= _MAX_FITS:
        raise PolscaleError(
            f"by={by!r} gives {len(names):,} parts; 1 to {_MAX_FITS:,} are allowed."
        )
    if (part < 0).any():
        warn(f"{counted(int((part < 0).sum()), 'document')} had no {by}, and no fit has them.")
    jobs = [(name, np.flatnonzero(part == i)) for i, name in enumerate(names)]
    fits = run_all(
        partial(_fit, fitter=fitter, options=options), data, jobs, cluster, verbose, "Fits"
    )
    for name, fit in zip(names, fits, strict=True):
        for message in fit.warnings:
            warn(f"For {name}: {message}")
    return dict(zip(names, fits, strict=True))


def _parts(dfm: Dfm, by: str, date: Any) -> tuple[Array, list[str]]:
    if by in PERIODS and by not in dfm.docvars:
        days = require_role(dfm.docvars, "date", date).values
        numbers = period_number(days[~np.isnat(days)], by)
        values = pd.Series(
            numbers if by == "congress" else first_day(numbers, by).astype(str),
            np.flatnonzero(~np.isnat(days)),
        )
        values = values.reindex(range(len(days)))
    else:
        values = docvar_groups(dfm.docvars, by, None)[1]
    part, names = pd.factorize(values, sort=True)
    return part, list(as_labels(pd.Series(names)))


def _fit(dfm: Dfm, job: tuple[str, Array], fitter: str, options: dict[str, Any]) -> Any:
    name, rows = job
    part = Dfm(
        dfm.counts[rows], dfm.terms, dfm.docvars.iloc[rows], np.array(dfm.doc_ids, object)[rows]
    )
    part.recipe = dfm.recipe
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", PolscaleWarning)  # each fit keeps its own
            return getattr(polscale, fitter)(part, verbose=False, **options)
    except PolscaleError as error:
        raise PolscaleError(f"For {name}: {error}") from error
