"""`search_topics`: evidence on how many topics to fit, and on which topics to trust."""

import warnings
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from polscale.attention.fit import plan_dynamic_topics
from polscale.common import checks
from polscale.common.cluster import run_all
from polscale.common.errors import PolscaleError, PolscaleWarning
from polscale.common.fit import Array
from polscale.common.tables import table
from polscale.corpus.dfm import Dfm
from polscale.corpus.roles import DocvarName, Role, optional_role, require_role
from polscale.corpus.sources import CorpusSource, as_dfm
from polscale.corpus.usable import merge_columns
from polscale.scaling.tbip.fit import plan_tbip
from polscale.topics import quality
from polscale.topics.result import TopicFit
from polscale.topics.sizes import MAX_TOPICS

MODELS = ("dynamic_topics", "tbip")
_HELD_OUT_DOCUMENTS = 0.2  # each of which loses half its words


@dataclass(frozen=True, repr=False, eq=False)
class TopicSearch:
    """Diagnostics for several numbers of topics. Higher is better for each."""

    model: str
    by_size: pd.DataFrame
    by_topic: pd.DataFrame

    def glance(self) -> pd.DataFrame:
        """One row for each number of topics.

        `heldout` is the log likelihood of a withheld word. `stability` is the adjusted mutual
        information between the documents' topics in the fit and in its other starts.
        """
        return table(self.by_size)

    def tidy(self) -> pd.DataFrame:
        """One row for each topic of each fit.

        `stability` is the overlap, from 0 to 1, between the topic's documents and those of its
        counterpart in the other starts.
        """
        return table(self.by_topic)

    def __repr__(self) -> str:
        return f"Search over topics ({self.model})\n{self.by_size.round(3).to_string(index=False)}"


def search_topics(
    dfm: CorpusSource,
    n_topics: object,
    *,
    model: str,
    starts: int = 2,
    author: DocvarName = None,
    date: DocvarName = None,
    seed: int = 0,
    device: str = "auto",
    cluster: Any = None,
    verbose: bool = True,
) -> TopicSearch:
    """Fit "dynamic_topics" or "tbip" with each of several numbers of topics, and score the fits.

    Each number gets the fit that the model's own function would give, and `starts` more, each with
    another seed and a tenth of the words withheld. `cluster` is a Dask client, or a scheduler's
    address, on which to run them.
    """
    model = checks.choice("model", "dynamic_topics" if model == "dynamic" else model, MODELS)
    sizes = sorted(
        {checks.whole_number("n_topics", k, 1, MAX_TOPICS) for k in checks.several(n_topics)}
    )
    if not sizes:
        raise PolscaleError("`n_topics` is empty. Give some numbers, such as [20, 40, 60].")
    n_starts, seed = checks.whole_number("starts", starts, 1, 100), checks.random_seed(seed)
    data = as_dfm(dfm)
    find_author, find_date = (require_role, optional_role)[:: 1 if model == "tbip" else -1]
    roles = find_author(data.docvars, "author", author), find_date(data.docvars, "date", date)
    for size in (sizes[0], sizes[-1]):
        _plan(data, model, roles, size, seed, device)
    jobs = [(size, start) for size in sizes for start in range(n_starts + 1)]
    work = partial(_run, model=model, roles=roles, seed=seed, device=device)
    found = dict(zip(jobs, run_all(work, data, jobs, cluster, verbose, "Fits"), strict=True))

    rows, parts = [], []
    for size in sizes:
        own, *others = (found[size, start] for start in range(n_starts + 1))
        pairs = [
            pd.concat([own["topic"], other["topic"]], axis=1, join="inner").to_numpy().T
            for other in others
        ]
        topics = own["topics"].assign(
            stability=np.mean([quality.overlap(a, b, size) for a, b in pairs], 0)
        )
        parts.append(topics)
        rows.append(
            {"n_topics": size, "heldout": np.mean([other["heldout"] for other in others])}
            | topics[["coherence", "exclusivity"]].mean().to_dict()
            | {"stability": np.mean([quality.adjusted_mutual_information(a, b) for a, b in pairs])}
            | {"converged": all(run["converged"] for run in (own, *others))}
        )
    return TopicSearch(model, pd.DataFrame(rows), table(pd.concat(parts)))


def _plan(dfm: Dfm, model: str, roles: Any, size: int, seed: int, device: str) -> Any:
    authors, dates = roles
    if model == "tbip":
        return plan_tbip(
            dfm, size, authors, dates, "crossfit", True, True, seed, device, None, False
        )
    return plan_dynamic_topics(dfm, size, dates, authors, "day", None, seed, device, False)


def _run(
    dfm: Dfm,
    job: tuple[int, int],
    model: str,
    roles: tuple[Role | None, ...],
    seed: int,
    device: str,
) -> dict[str, Any]:
    size, start = job
    withheld = _withhold(dfm.counts, np.random.default_rng([seed, start]), start > 0)
    numbered = Dfm(dfm.counts - withheld, dfm.terms, dfm.docvars, range(len(dfm.doc_ids)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PolscaleWarning)  # the table says what did not converge
        fit: TopicFit = _plan(numbered, model, roles, size, (seed + start) % 2**31, device)()
    rows, wording = fit.doc_ids.astype(int), fit.term_probabilities()
    found = {"topic": pd.Series(fit.likeliest, rows), "converged": fit.converged}
    if start:
        columns = pd.Index(fit.terms).get_indexer(pd.Index(dfm.terms))
        unseen = merge_columns(withheld[rows], columns, len(fit.terms))
        return found | {"heldout": quality.heldout(unseen, fit.topic_shares, wording)}
    topics = fit.topic_summary()[["topic", "label", "word_share"]]
    topics.insert(0, "n_topics", size)
    scores = {
        "coherence": quality.coherence(fit.counts, wording),
        "exclusivity": quality.exclusivity(wording),
    }
    return found | {"topics": topics.assign(**scores)}


def _withhold(counts: sp.csr_array, rng: np.random.Generator, any_at_all: bool) -> sp.csr_array:
    chosen: Array = (rng.random(counts.shape[0]) < _HELD_OUT_DOCUMENTS) & any_at_all
    values = rng.binomial(counts.data, np.repeat(chosen / 2, np.diff(counts.indptr)))
    withheld = sp.csr_array((values, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    withheld.eliminate_zeros()
    return withheld
