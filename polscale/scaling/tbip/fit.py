"""`fit_tbip`: from a dfm, through an estimator, to a fit."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch

from polscale.common import checks
from polscale.common.fit import Array, warn
from polscale.corpus.dfm import Dfm
from polscale.corpus.roles import DocvarName, Role, optional_role, require_role
from polscale.corpus.sources import CorpusSource, as_dfm
from polscale.corpus.usable import Usable, usable_part
from polscale.kernels.runtime import worker_threads
from polscale.scaling.result import check_authors
from polscale.scaling.tbip.estimators import ESTIMATORS, Estimate, estimate
from polscale.scaling.tbip.inputs import Authored, days_of
from polscale.scaling.tbip.probe import FEWEST_DOCUMENTS
from polscale.scaling.tbip.result import TbipFit
from polscale.scaling.tbip.starts import PLANS
from polscale.scaling.tbip.subgroups import Subgroups
from polscale.topics.sizes import check_topics, default_topics, device_with_room

PUBLISHED_TOPICS = 50


def fit_tbip(
    dfm: CorpusSource,
    n_topics: int = PUBLISHED_TOPICS,
    *,
    author: DocvarName = None,
    date: DocvarName = None,
    estimator: str = "crossfit",
    log_counts: bool = True,
    verbosity: bool = True,
    seed: int = 0,
    device: str = "auto",
    cluster: Any = None,
    verbose: bool = True,
) -> TbipFit:
    """Fit the text-based ideal point model.

    `author` and `date` name docvars, and are detected if left out. Dates are optional: they let
    the intervals allow for an author's documents of one day being alike. `estimator="crossfit"`
    places each author by the others' word polarities, and "paper" is the published model.
    `log_counts` and `verbosity` are the paper's log transform and its weights for wordy authors.
    `cluster` is a Dask client, or a scheduler's address, on which to run the starts.
    """
    data = as_dfm(dfm)
    authors, dates = (
        require_role(data.docvars, "author", author),
        optional_role(data.docvars, "date", date),
    )
    return plan_tbip(
        data,
        n_topics,
        authors,
        dates,
        estimator,
        log_counts,
        verbosity,
        seed,
        device,
        cluster,
        verbose,
    )()


def plan_tbip(
    dfm: Dfm, n_topics: object, authors: Role, dates: Role | None, estimator: object,
    log_counts: object, verbosity: object, seed: object, device: object, cluster: Any,
    verbose: object,
) -> Callable[[], TbipFit]:  # fmt: skip
    """Make every check now, and return the long work. No `n_topics` suits them to the corpus."""
    estimator = checks.choice("estimator", estimator, ESTIMATORS)
    log_counts, verbosity = (
        checks.flag("log_counts", log_counts),
        checks.flag("verbosity", verbosity),
    )
    seed, verbose = checks.random_seed(seed), checks.flag("verbose", verbose)
    usable = usable_part(dfm, authors)
    days = days_of(dates, usable.rows)
    data = Authored.of(usable.counts, authors.values[usable.rows], days, log_counts)
    measured = data.well_measured()
    check_authors(data.authors[measured], f"the docvar {authors.docvar!r}")
    if n_topics is None:
        # With about one document each, topics could only be groups of authors.
        grouped = np.median(np.bincount(data.doc_author)[measured]) < FEWEST_DOCUMENTS
        n_topics = 1 if grouped else default_topics(PUBLISHED_TOPICS, usable.counts.shape)
    n_topics = check_topics(n_topics, usable.counts.shape, lowest=1)
    at_once = min(torch.get_num_threads(), len(PLANS[estimator].multiples) + 1)
    costs = 60 + 5 * at_once, 90 + 30 * at_once, 300
    options = seed, device_with_room(device, usable.counts, n_topics, costs), cluster, verbose
    settings = n_topics, estimator, log_counts, verbosity
    return partial(_fit, dfm, usable, data, measured, authors.docvar, days, *settings, *options)


def _fit(
    dfm: Dfm, usable: Usable, data: Authored, measured: Array, author_docvar: str,
    days: Array | None, n_topics: int, estimator: str, log_counts: bool, verbosity: bool,
    seed: int, device: torch.device, cluster: Any, verbose: bool,
) -> TbipFit:  # fmt: skip
    usual_length = float(data.mean_lengths().mean()) if verbosity else None
    with worker_threads(data.counts.nnz):
        speeches = data.speeches(usual_length, device)
        found = estimate(
            speeches,
            measured,
            data.cluster[data.order],
            n_topics,
            estimator,
            seed,
            cluster,
            verbose,
        )
    back = np.argsort(data.order)
    shares = found.wording.intensity[back] * found.wording.expected_rates(0).sum(0).astype(
        np.float32
    )
    shares /= shares.sum(1, keepdims=True)
    lengths = usable.counts.sum(1)
    by_size = np.argsort(-np.einsum("d,dk->k", lengths.astype(float), shares), kind="stable")
    return TbipFit(
        estimator=estimator,
        doc_ids=usable.doc_ids,
        terms=usable.terms,
        exclusions=usable.exclusions,
        warnings=tuple(warn(message) for message in _concerns(found)),
        histories=found.histories,
        best_start=found.best_start,
        converged=found.converged,
        seed=seed,
        device=str(device),
        provenance=dfm.provenance(
            n_topics=n_topics,
            author=author_docvar,
            log_counts=log_counts,
            verbosity=verbosity,
        ),
        topic_shares=shares[:, by_size],
        authors=data.authors,
        doc_author=data.doc_author,
        docvars=dfm.docvars.iloc[usable.rows].reset_index(drop=True),
        position=found.position,
        variance=found.variance,
        well_measured=measured,
        direction=1 if found.probe.reference @ found.position >= 0 else -1,
        counts=data.counts,
        lengths=lengths,
        log_counts=log_counts,
        usual_length=usual_length,
        author_docvar=author_docvar,
        days=days,
        wording=found.wording.reordered(back, by_size),
        subgroups=Subgroups.of(found, data, np.argsort(by_size)),
        placer=found.placer,
    )


def _concerns(found: Estimate) -> list[str]:
    concerns = []
    if not found.placer.found_scale:
        concerns.append(
            "The TBIP found no scale: the authors' wording differs no more than chance would "
            "make it. Do not interpret these positions. Check the author docvar, or add text."
        )
    if np.isnan(found.probe.strength):
        concerns.append(
            "Most authors have only one or two documents, so topics can hide the scale, and the "
            "intervals may be too narrow. Give single speeches, not a grouped dfm."
        )
    if not found.converged:
        concerns.append("The TBIP did not converge. Try fewer topics or another seed.")
    return concerns
