"""The scores and parties that a fit is checked against, by the fit's own authors."""

from typing import Any

import numpy as np
import pandas as pd

from polscale.common.checks import several
from polscale.common.errors import PolscaleError, listing
from polscale.corpus.labels import as_labels
from polscale.corpus.tabular.columns import find_column, numbers_in
from polscale.corpus.tabular.read import Wanted, read_table
from polscale.scaling.result import ARBITRARY, ScaleFit
from polscale.voteview.files import SCORES, read_voteview_members
from polscale.voteview.match import members_of
from polscale.voteview.names import Written, party_name

_USUAL = ("nominate_dim1", "nokken_poole_dim1")
_NOT_SCORES = {"author", "icpsr", "party", "party_code", "n"}
_TABLE = Wanted(
    "Voteview's members file, or a table of `author` and a score",
    (("author", "icpsr"),),
    ("bioname", "party", "party_code", "estimate", *SCORES),
    text=("author",),
)


def parties_and_scores(
    fit: ScaleFit, members: object, against: object
) -> tuple["pd.Series[Any]", pd.DataFrame, bool]:
    """Each author's party, their scores, and whether the scores' direction is arbitrary."""
    members, against = (getattr(given, "tbip", given) for given in (members, against))
    if members is None:
        raise PolscaleError(
            "`members` is empty. Give Voteview's members file, or a table of scores."
        )
    known = _by_author(fit, members, _from_docvars(fit))
    names = [name for name in several(against) if isinstance(name, str)]
    is_names = against is None or (names and ("." not in names[0] or names[0] in known))
    source = members if is_names else against
    scores = known if is_names else _by_author(fit, against, known)
    if not is_names or not names:
        numeric = [n for n, c in scores.items() if c.dtype.kind in "iuf" and n not in _NOT_SCORES]
        names = [name for name in _USUAL if name in scores and scores[name].notna().any()]
        names = names or (["estimate"] if "estimate" in scores else numeric)
    unknown = [name for name in names if name not in scores]
    if unknown or not names:
        raise PolscaleError(
            f"There is no column of scores{f' named {listing(unknown)}' * bool(unknown)}. "
            f"The columns are: {listing(scores, 30)}."
        )
    values = {name: numbers_in(scores, name, "the scores") for name in names}
    chosen = pd.DataFrame(values, scores.index)
    if isinstance(source, ScaleFit):
        chosen = chosen.rename(columns={"estimate": source.model})
    return known["party"], chosen, getattr(source, "orientation", None) == ARBITRARY


def parties_of(fit: ScaleFit, members: object) -> "pd.Series[Any]":
    known = _from_docvars(fit)
    return (known if members is None else _by_author(fit, members, known))["party"]


def _from_docvars(fit: ScaleFit) -> pd.DataFrame:
    """Each author's id and party, where their documents agree on them."""
    found = pd.DataFrame({"icpsr": None, "party": None}, fit.authors, dtype=object)
    for column, names in (("icpsr", ["icpsr"]), ("party", ["party", "party_code"])):
        if name := find_column(fit.docvars, *names):
            values = pd.Series(as_labels(fit.docvars[name])).groupby(fit.doc_author)
            found[column] = values.first().where(values.nunique() == 1).to_numpy(object)
    if found["party"].isna().all():
        written = (Written.of(author).party for author in fit.authors)
        found["party"] = np.array([code and party_name(code) for code in written], dtype=object)
    return found


def _by_author(fit: ScaleFit, source: Any, known: pd.DataFrame) -> pd.DataFrame:
    """The source's rows for the fit's authors, with `icpsr` and `party` filled in from `known`."""
    is_fit = isinstance(source, ScaleFit)
    frame = source.ideal_points() if is_fit else read_table(source, _TABLE)[0]
    if "bioname" in frame and "author" not in frame:
        roster = read_voteview_members(frame).groupby("icpsr")
        frame = members_of(fit.authors[fit.doc_author], fit.docvars, frame)
        for name in roster.first().columns.difference(frame.columns):
            if roster[name].nunique().max() == 1:  # one that differs by Congress has no one value
                frame[name] = frame["icpsr"].map(roster[name].first())
    keys = pd.Index(as_labels(frame["author" if "author" in frame else "icpsr"]))
    frame, keys = frame[keys.notna()], keys.dropna()
    if keys.has_duplicates:
        raise PolscaleError(
            f"The scores have several rows for {listing(keys[keys.duplicated()].unique(), 3)}. "
            "Keep one row for each author."
        )
    ids = known["icpsr"]
    wanted = ids if ids.isin(keys).sum() > keys.isin(fit.authors).sum() else fit.authors
    frame = frame.set_axis(keys).reindex(wanted).set_axis(fit.authors)
    if "party" not in frame and "party_code" in frame:
        frame["party"] = frame["party_code"].map(party_name, na_action="ignore")
    for name in ("icpsr", "party"):
        frame[name] = as_labels(frame[name]) if name in frame else known[name]
    return frame
