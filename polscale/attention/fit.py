"""`fit_dynamic_topics`: from a dfm, through the estimator, to a fit."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import torch

from polscale.attention import ecm
from polscale.attention.result import DynamicTopicsFit
from polscale.common import checks
from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Array, warn
from polscale.common.periods import PERIODS, period_number
from polscale.common.provenance import Provenance
from polscale.corpus.dates import refuse_strays
from polscale.corpus.dfm import Dfm
from polscale.corpus.roles import DocvarName, Role, find_role, optional_role, require_role
from polscale.corpus.sources import CorpusSource, as_dfm
from polscale.corpus.usable import Usable, usable_part
from polscale.kernels.runtime import worker_threads
from polscale.topics.sizes import check_topics, default_topics, device_with_room

PUBLISHED_TOPICS = 42
_MAX_PERIODS_BY_TOPICS = 5_000_000


def fit_dynamic_topics(
    dfm: CorpusSource,
    n_topics: int = PUBLISHED_TOPICS,
    *,
    date: DocvarName = None,
    author: DocvarName = None,
    period: str = "day",
    known: str | None = None,
    seed: int = 0,
    device: str = "auto",
    verbose: bool = True,
) -> DynamicTopicsFit:
    """Fit Quinn et al.'s model: one topic per speech, with shares that drift over time.

    `date` and `author` name docvars, and are detected if left out. The model does not use the
    author, but its tables do. `period` is the trend's time step. `known` names a docvar that holds
    some documents' topics, and NA for the rest: each of its values becomes a topic of that name.
    """
    data = as_dfm(dfm)
    dates = require_role(data.docvars, "date", date)
    authors = optional_role(data.docvars, "author", author)
    return plan_dynamic_topics(
        data, n_topics, dates, authors, period, known, seed, device, verbose
    )()


def plan_dynamic_topics(
    dfm: Dfm, n_topics: object, dates: Role, authors: Role | None, period: object,
    known: str | None, seed: object, device: object, verbose: object,
) -> Callable[[], DynamicTopicsFit]:  # fmt: skip
    """Make every check now, and return the long work. No `n_topics` suits them to the corpus."""
    period, usable = checks.choice("period", period, PERIODS), usable_part(dfm, dates)
    if n_topics is None:
        n_topics = default_topics(PUBLISHED_TOPICS, usable.counts.shape)
    n_topics = check_topics(n_topics, usable.counts.shape, lowest=2)
    pinned, names = _known_topics(dfm, usable, known, n_topics)
    days = dates.values[usable.rows]
    refuse_strays(days, usable.doc_ids)
    if len(np.unique(days)) > 1 and (days == days.astype("datetime64[Y]")).all():
        period = "year"  # the dates are years, so the days between them are not a recess
    n_periods = int(np.ptp(period_number(days, period))) + 1
    if n_periods * n_topics > _MAX_PERIODS_BY_TOPICS:
        raise PolscaleError(
            f"{days.min()} to {days.max()} is {n_periods:,} {period}s, which with {n_topics} "
            f"topics is over the limit of {_MAX_PERIODS_BY_TOPICS:,} for their product. Call "
            "fit_dynamic_topics with a longer period, such as period='month'."
        )
    chosen = device_with_room(device, usable.counts, n_topics, (16, 24, 100))
    options = checks.random_seed(seed), chosen, checks.flag("verbose", verbose)
    settings = {"date": dates.docvar, "period": period, "known": known, "n_topics": n_topics}
    provenance = dfm.provenance(**settings)
    return partial(
        _fit, dfm, usable, days, authors, period, n_topics, pinned, names, provenance, *options
    )


def _known_topics(
    dfm: Dfm, usable: Usable, known: str | None, n_topics: int
) -> tuple[Array, Array]:
    role = None if known is None else find_role(dfm.docvars, "known", known)
    values = role.values[usable.rows] if role else np.full(len(usable.rows), None)
    pinned, names = pd.factorize(values, sort=True)
    if role and not 0 < len(names) <= n_topics:
        raise PolscaleError(
            f"The docvar {known!r} holds {len(names):,} topics, and n_topics={n_topics} "
            "allows 1 to "
            f"{n_topics}. Give it NA for the documents whose topic is not known."
        )
    return pinned, names


def _fit(
    dfm: Dfm, usable: Usable, days: Array, authors: Role | None, period: str, n_topics: int,
    pinned: Array, names: Array, provenance: Provenance, seed: int, device: torch.device,
    verbose: bool,
) -> DynamicTopicsFit:  # fmt: skip
    step = period_number(days, period)
    with worker_threads(usable.counts.nnz):
        found = ecm.estimate(
            usable.counts, step - step.min(), pinned, n_topics, seed, device, verbose
        )
    lengths = usable.counts.sum(1)
    words = np.bincount(found.responsibilities.argmax(1), lengths, n_topics)
    order = np.argsort(-words, kind="stable")
    given = dict(
        zip(found.responsibilities[pinned >= 0].argmax(1), names[pinned[pinned >= 0]], strict=True)
    )
    warnings = []
    if not found.converged:
        warnings.append(
            warn("The dynamic topic model did not converge. Try fewer topics or another seed.")
        )
    if not words.all():
        empty = listing(np.flatnonzero(words[order] == 0) + 1)
        warnings.append(
            warn(f"No speech is likeliest to be on topics {empty}. Ask for fewer topics.")
        )
    return DynamicTopicsFit(
        estimator="ecm",
        doc_ids=usable.doc_ids,
        terms=usable.terms,
        exclusions=usable.exclusions,
        warnings=tuple(warnings),
        histories=(found.history,),
        best_start=0,
        converged=found.converged,
        seed=seed,
        device=str(device),
        provenance=provenance,
        topic_shares=found.responsibilities[:, order],
        word_probabilities=found.word_probabilities[order],
        given_labels=tuple(map(given.get, order)),
        counts=usable.counts.copy(),
        log_shares=found.log_shares[:, order],
        period=period,
        days=days,
        lengths=lengths,
        docvars=dfm.docvars.iloc[usable.rows].reset_index(drop=True),
        authors=authors.values[usable.rows] if authors else None,
        smoothed=found.trend[:, :, order],
    )
