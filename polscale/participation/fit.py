"""`fit_participation`."""

from typing import Any

import numpy as np
import pandas as pd

from polscale.common import checks
from polscale.common.errors import PolscaleError, counted, listing
from polscale.common.fit import Array, Exclusion, warn
from polscale.common.provenance import Provenance, fingerprint
from polscale.corpus.tabular.read import TableSource
from polscale.participation import sample
from polscale.participation.design import INTERCEPT, Design, Formula
from polscale.participation.negbin import regress
from polscale.participation.result import Model, ParticipationFit
from polscale.topics.result import TopicFit


def fit_participation(
    topics: Any,
    formula: str,
    data: TableSource,
    *,
    outcome: str = "speeches",
    groups: object = None,
    between: object = None,
    standardize: bool = False,
    offset: str | None = None,
    robust: bool = False,
    absent: str = "drop",
) -> ParticipationFit:
    """Regress how much each member speaks: for each topic, each group of topics, and in total.

    `topics` is a fit with topics. `formula` is written as in R, such as "~ party + log(income)".
    `data` has a row for each `author`, or for each `author` and `topic`, and defines the sample.
    `outcome` counts "speeches" or "words", and `between` is an inclusive pair of dates. `groups`
    is as in `regroup`. `standardize` gives coefficients per standard deviation of the covariate.
    `offset` is an expression such as "log(days)", and `robust` asks for sandwich errors. A member
    who is not in the corpus is left out, unless `absent="zero"`.
    """
    fit = (topics.topics or topics.tbip) if hasattr(topics, "tbip") else topics
    if not isinstance(fit, TopicFit):
        raise PolscaleError(
            f"`topics` must be a fit with topics, not a {type(topics).__name__}. Make one with "
            "fit_dynamic_topics()."
        )
    settings: dict[str, Any] = {
        "outcome": checks.choice("outcome", outcome, ("speeches", "words")),
        "standardize": checks.flag("standardize", standardize),
        "robust": checks.flag("robust", robust),
        "absent": checks.choice("absent", absent, ("drop", "zero")),
        "between": between if between is None else [str(end) for end in checks.several(between)],
    }
    checks.name_or_none("offset", offset, "a column's name or an expression")
    if offset and "offset(" in str(formula):
        raise PolscaleError("The formula already has an offset. Give it there or in `offset=`.")
    fit = fit if groups is None else fit.regroup(groups)
    frame, doc_keys = sample.read_covariates(fit, data)
    text = f"{formula} + offset({offset})" if offset and isinstance(formula, str) else formula
    parsed = Formula.parse(text, [name for name in frame if name not in ("author", "topic")])
    _check_left_side(parsed.text, outcome)
    counts, exclusions = sample.count(fit, doc_keys, outcome, between)

    unlisted = counts.index.difference(frame["author"])
    exclusions += [Exclusion("author", name, "not in the covariates") for name in unlisted]
    concerns, silent = [], frame["author"][~frame["author"].isin(counts.index)].unique()
    if len(silent) and absent == "drop":
        frame = frame[~frame["author"].isin(silent)].reset_index(drop=True)
        exclusions += [Exclusion("author", name, "not in the corpus") for name in silent]
        concerns.append(
            f"Left out {counted(len(silent), 'member')} with no document in the corpus: "
            f"{listing(silent, 5)}. If they were truly silent, use absent='zero'."
        )
    outcomes = sample.outcomes_of(fit)
    frame = sample.rows_by_outcome(frame, outcomes, fit.labels)
    if "topic" in frame:
        gaps = sample.missing_topics(frame)
        exclusions += [
            Exclusion("author", name, f"no row for topics {listing(lost)}") for name, lost in gaps
        ]
        if gaps:
            concerns.append(
                f"The covariates lack some topics for {counted(len(gaps), 'member')}, whom those "
                "models leave out. To keep a member who has no seat, give them a row with a 0."
            )
    design = Design.of(parsed, frame)
    incomplete = frame.assign(lacks=design.lacks).dropna(subset="lacks")
    for (name, lacks), rows in incomplete.groupby(["author", "lacks"]):
        where = f" for topics {listing(rows['topic'])}" if "topic" in rows else ""
        exclusions.append(Exclusion("author", name, f"missing {lacks}{where}"))

    frame, models = frame[pd.isna(design.lacks)], []
    authors = frame["author"].to_numpy(object)
    said = counts.reindex(authors, fill_value=0).to_numpy(float)
    by_topic = frame.groupby("topic").indices if "topic" in frame else None
    for one in outcomes:
        rows = np.arange(len(frame)) if by_topic is None else by_topic.get(one.name)
        if rows is None:
            exclusions.append(Exclusion("topic", one.name, "no complete row of covariates"))
            continue
        y, x = said[rows][:, one.topics].sum(1), design.matrix[rows]
        x = _standardised(x, INTERCEPT in design.terms) if standardize else x
        found = regress(y, x, design.offset[rows], robust)
        models.append(Model(one.name, one.label, one.kind, authors[rows], y, found))
    flagged = [model.topic for model in models if not model.regression.converged]
    if flagged:
        concerns.append(
            f"The counts on topics {listing(flagged)} cannot support this formula, and some or all "
            "of their coefficients are NA. glance() says why."
        )
    return ParticipationFit(
        tuple(design.terms),
        tuple(models),
        tuple(exclusions),
        tuple(map(warn, concerns)),
        Provenance.of(
            fingerprint(authors, said, design.matrix, design.offset), formula=text, **settings
        ),
    )


def _check_left_side(formula: str, outcome: str) -> None:
    left = formula.partition("~")[0].strip() if "~" in formula else ""
    if left not in ("", outcome):
        raise PolscaleError(
            f"The formula's left side is {left!r}, but the outcome is {outcome!r}. Leave it empty, "
            "and choose 'speeches' or 'words' with `outcome=`."
        )


def _standardised(x: Array, centre: bool) -> Array:
    varies = np.ptp(x, axis=0) > 0
    spread = x.std(0, ddof=1) if len(x) > 1 else 1
    return np.asarray((x - x.mean(0) * (varies & centre)) / np.where(varies, spread, 1))
