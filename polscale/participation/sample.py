"""Who is in the regressions, and how much each of them said."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from polscale.common.checks import several
from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Array, Exclusion
from polscale.corpus.dates import as_days
from polscale.corpus.labels import as_labels
from polscale.corpus.tabular.columns import find_column
from polscale.corpus.tabular.read import Wanted, read_table
from polscale.topics.naming import TOTAL, find_topic
from polscale.topics.result import TopicFit

_KEYS = ("author", "icpsr", "bioguide_id", "speaker")
_COVARIATES = Wanted(
    "a table of covariates with a row for each `author`", (_KEYS,), ("topic",), text=("author",)
)


@dataclass(frozen=True)
class Outcome:
    name: str
    label: str
    kind: str
    topics: list[int]


def outcomes_of(fit: TopicFit) -> list[Outcome]:
    topics = [Outcome(str(k + 1), label, "topic", [k]) for k, label in enumerate(fit.labels)]
    groups = [
        Outcome(name, name, "group", members) for name, members in fit.group_members().items()
    ]
    return [*topics, *groups, Outcome(TOTAL, TOTAL, TOTAL, list(range(fit.n_topics)))]


def read_covariates(fit: TopicFit, data: object) -> tuple[pd.DataFrame, Array]:
    """The table with an `author` column, and each document's value of that key."""
    frame, source = read_table(data, _COVARIATES)
    for key in (key for key in _KEYS if key in frame):
        names = as_labels(frame[key])
        docvar = find_column(fit.docvars, key) or find_column(fit.docvars, "icpsr")
        readings = [fit.doc_authors, *([as_labels(fit.docvars[docvar])] if docvar else [])]
        for doc_keys in readings:
            if doc_keys is not None and (set(doc_keys) - {None}) & set(names):
                if pd.isna(names).any():
                    raise PolscaleError(
                        f"Some rows of {source} have no {key}. Fill or remove them."
                    )
                return frame.assign(author=pd.Series(names, dtype=object)), doc_keys
    if fit.doc_authors is None:
        raise PolscaleError(
            "The fit has no authors. Fit again, and name their docvar in `author=`."
        )
    raise PolscaleError(
        f"The authors in {source}, such as {listing(names, 3)}, include none of the fit's, such as "
        f"{listing(pd.unique(fit.doc_authors), 3)}. Spell them alike; match_voteview() joins names "
        "to ids."
    )


def rows_by_outcome(
    frame: pd.DataFrame, outcomes: list[Outcome], labels: tuple[str, ...]
) -> pd.DataFrame:
    """The table with `topic` as an outcome's name, and with rows added for groups and the total.

    A member has a seat in a group if they have one on any of its topics.
    """
    if "topic" in frame:
        wider = {outcome.name for outcome in outcomes if outcome.kind != "topic"}
        codes, given = pd.factorize(as_labels(frame["topic"]), use_na_sentinel=False)
        names = [name if name in wider else str(find_topic(name, labels) + 1) for name in given]
        frame = frame.assign(topic=np.array(names, dtype=object)[codes])
    keys = [key for key in ("author", "topic") if key in frame]
    repeated = frame["author"][frame.duplicated(keys)].unique()
    if len(repeated):
        raise PolscaleError(
            f"The covariates have several rows for {listing(repeated, 3)}. Keep one for each "
            f"{' and '.join(keys)}, such as those of one Congress."
        )
    if "topic" not in frame:
        return frame
    given = set(frame["topic"].unique())
    topics = frame[~frame["topic"].isin(wider)]
    added = [outcome for outcome in outcomes if outcome.name in wider - given]
    if not added or topics.empty:
        return frame
    topic, names = pd.factorize(topics["topic"])
    author = pd.factorize(topics["author"])[0]
    belongs = [np.isin(names.astype(int) - 1, outcome.topics)[topic] for outcome in added]
    outcome, row = np.nonzero(belongs)
    _, first, cell = np.unique(
        outcome * len(topics) + author[row], return_index=True, return_inverse=True
    )
    joined = topics.iloc[row[first]].reset_index(drop=True)
    joined["topic"] = np.array([one.name for one in added], dtype=object)[outcome[first]]
    for name, column in topics.drop(columns=keys).items():
        codes = pd.factorize(column)[0]
        if len(np.unique(author * (len(topics) + 1) + codes)) > author.max() + 1:
            joined[name] = _any(column.iloc[row], codes[row], cell)
    return pd.concat([frame, joined], ignore_index=True)


def _any(values: "pd.Series[Any]", codes: Array, cell: Array) -> "pd.Series[Any]":
    """Missing where a cell's values differ and are not yes or no, since no rule joins those."""
    if values.dtype.kind in "biuf" and values.dropna().astype(float).isin([0, 1]).all():
        most = values.groupby(cell).max()
        return most.mask((np.bincount(cell, codes < 0) > 0) & most.eq(0))
    return values.groupby(cell).first().where(pd.Series(codes).groupby(cell).nunique() == 1)


def missing_topics(frame: pd.DataFrame) -> list[tuple[str, list[str]]]:
    """The authors who lack a row for some topics that others have, with those topics."""
    (author, authors), (topic, topics) = (
        pd.factorize(frame[key].to_numpy(object), sort=True) for key in ("author", "topic")
    )
    lacks = np.ones((len(authors), len(topics)), bool)
    lacks[author, topic] = False
    return [(authors[a], list(topics[lacks[a]])) for a in np.flatnonzero(lacks.any(1))]


def count(
    fit: TopicFit, doc_keys: Array, outcome: str, between: object
) -> tuple[pd.DataFrame, list[Exclusion]]:
    """Authors x topics. An author who spoke only outside the window has a row of zeros."""
    author, names = pd.factorize(doc_keys, sort=True)
    lacks = np.where(author < 0, "missing author", "").astype(object)
    counted = author >= 0
    if between is not None:
        counted &= _inside(fit.days, between)
        assert fit.days is not None
        lacks[np.isnat(fit.days)] = "missing date"
    cell = (author * fit.n_topics + fit.likeliest)[counted]
    weights = fit.lengths[counted] if outcome == "words" else None
    counts = np.bincount(cell, weights, len(names) * fit.n_topics).reshape(len(names), -1)
    lost = [Exclusion("document", fit.doc_ids[d], lacks[d]) for d in np.flatnonzero(lacks != "")]
    return pd.DataFrame(counts, pd.Index(names, dtype=object)), lost


def _inside(days: Array | None, between: object) -> Array:
    if days is None:
        raise PolscaleError("`between` needs dates. Fit again, and name their docvar with `date=`.")
    ends = [str(end) for end in several(between)]
    if len(ends) != 2 or any(len(end) < len("20010101") for end in ends):
        raise PolscaleError(
            f"`between` must be two whole dates, such as ('1999-01-03', '2001-01-02'), not {ends}."
        )
    first, last = as_days(pd.Series(ends, name="between"))
    inside = (days >= first) & (days <= last)
    if not inside.any():
        raise PolscaleError(
            f"No speech is dated from {first} to {last}. They run from {np.nanmin(days)} to "
            f"{np.nanmax(days)}."
        )
    return np.asarray(inside)
