"""`match_voteview`: which member each author is, with no guessing."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from polscale.common.errors import PolscaleError, counted, listing
from polscale.common.fit import Array, warn
from polscale.common.tables import table
from polscale.corpus.labels import as_labels
from polscale.corpus.roles import DocvarName, require_role
from polscale.corpus.sources import CorpusSource, as_dfm
from polscale.corpus.tabular.read import TableSource, Wanted, read_table
from polscale.voteview.clues import Clues, gather_clues
from polscale.voteview.files import read_voteview_members
from polscale.voteview.names import Name

DEMOCRAT, REPUBLICAN = 100, 200
_OVERRIDES = Wanted("a table of `author` and `icpsr`", ("author", "icpsr"), text=("author",))
_OVERRIDDEN = "left out by an override"
_COPIED = ("icpsr", "bioname", "party_code", "state_abbrev", "nominate_dim1", "nominate_dim2")
_MATCHES = Wanted(
    "the table from match_voteview()",
    ("author", "icpsr", "nominate_dim1", "republican", "extremity"),
)
_MEMBERS_OR_MATCHES = Wanted(
    "Voteview's members file, or the table from match_voteview()",
    ("icpsr", "nominate_dim1"),
    ("author", "bioname"),
    text=("author", "bioname"),
)

Row = Any  # one member in one Congress, as a named tuple


class _Verdict(NamedTuple):
    rows: list[Row]  # the member's, or else the candidates'
    matched_by: str | None = None
    note: str | None = None


@dataclass(frozen=True)
class _Roster:
    by_icpsr: dict[str, list[Row]]
    by_bioguide: dict[str, list[Row]]
    by_surname: dict[str, list[Row]]

    @classmethod
    def of(cls, members: pd.DataFrame) -> "_Roster":
        names = {name: Name.of_member(name or "") for name in members["bioname"].unique()}
        members = members.assign(name=[names[name] for name in members["bioname"]])
        roster = cls(defaultdict(list), defaultdict(list), defaultdict(list))
        for row in members.astype(object).where(members.notna(), None).itertuples(index=False):
            roster.by_icpsr[str(row.icpsr)].append(row)
            roster.by_bioguide[str(row.bioguide_id).upper()].append(row)
            roster.by_surname[row.name.surname].append(row)
        return roster


def match_voteview(
    dfm: CorpusSource,
    members: TableSource,
    *,
    author: DocvarName = None,
    overrides: TableSource | None = None,
) -> pd.DataFrame:
    """Find each author among Voteview's members: by id where the dfm has one, or else by name.

    Names are narrowed by the dfm's state, party, chamber and dates. An author whom no member or
    several members fit has NA, with the reason in `note` and the choices in `candidates`.
    `overrides` is a table or dictionary from `author` to `icpsr`, where NA means no member.
    """
    data = as_dfm(dfm)
    role = require_role(data.docvars, "author", author)
    return match_authors(role.values, data.docvars, read_voteview_members(members), overrides)


def members_of(doc_authors: Array, docvars: pd.DataFrame, members: object) -> pd.DataFrame:
    """The matches, from a members file or from a table that `match_voteview` already gave."""
    frame = read_table(members, _MEMBERS_OR_MATCHES)[0]
    if "author" not in frame:
        return match_authors(doc_authors, docvars, read_voteview_members(frame))
    frame = read_table(frame, _MATCHES)[0].assign(author=lambda rows: as_labels(rows["author"]))
    authors = pd.Index(doc_authors).dropna().unique().sort_values().rename("author")
    if frame["author"].duplicated().any() or not frame["author"].isin(authors).any():
        raise PolscaleError(
            f"The table of matches needs one row for each author, such as {listing(authors, 3)}. "
            "Make it with match_voteview() on this dfm."
        )
    return table(frame.set_index("author").reindex(authors).reset_index())


def match_authors(
    doc_authors: Array, docvars: pd.DataFrame, members: pd.DataFrame, overrides: object = None
) -> pd.DataFrame:
    roster = _Roster.of(members)
    clues = gather_clues(doc_authors, docvars, set(roster.by_icpsr))
    chosen = _read_overrides(overrides, clues, roster)
    rows = []
    for author, clue in clues.items():
        if author not in chosen:
            verdict = _by_id(clue, roster) or _by_name(clue, roster)
        elif chosen[author]:
            verdict = _Verdict(roster.by_icpsr[str(chosen[author])], "override")
        else:
            verdict = _Verdict([], None, _OVERRIDDEN)
        rows.append({"author": author} | _describe(verdict, clue))
    found = pd.DataFrame(rows, dtype=object)
    found = found.astype(
        dict.fromkeys(("icpsr", "party_code", "republican"), "Int32")
        | dict.fromkeys(("nominate_dim1", "nominate_dim2", "extremity", "nokken_poole_dim1"), float)
    )
    for message in match_concerns(found):
        warn(message)
    return table(found)


def match_concerns(found: pd.DataFrame) -> list[str]:
    concerns = []
    unmatched = found[found["icpsr"].isna() & (found.get("note") != _OVERRIDDEN)]
    if len(unmatched):
        concerns.append(
            f"{counted(len(unmatched), 'author')} of {len(found):,} matched no one member: "
            f"{listing(unmatched['author'], 6)}. match_voteview() gives the reasons and the "
            "candidates; settle them with its `overrides=`."
        )
    shared = found[found["icpsr"].notna() & found["icpsr"].duplicated(keep=False)]
    if len(shared):
        concerns.append(
            f"These authors share a member: {listing(shared.sort_values('icpsr')['author'], 6)}. "
            "If they are one person, give them one name in the dfm."
        )
    return concerns


def _read_overrides(
    overrides: object, clues: dict[str, Clues], roster: _Roster
) -> dict[str, str | None]:
    if overrides is None:
        return {}
    if isinstance(overrides, Mapping) and "author" not in overrides:
        overrides = {"author": list(overrides), "icpsr": list(overrides.values())}
    frame = read_table(overrides, _OVERRIDES)[0]
    pairs = pd.DataFrame(
        {name: as_labels(frame[name]) for name in ("author", "icpsr")}, dtype=object
    )
    pairs = pairs.drop_duplicates()
    for wrong, problem in (
        (set(pairs["author"]) - set(clues), "are not authors in the dfm"),
        (set(pairs["icpsr"].dropna()) - set(roster.by_icpsr), "are not ids in the members file"),
        (set(pairs["author"][pairs.duplicated("author")]), "have more than one id"),
    ):
        if wrong:
            raise PolscaleError(f"In `overrides`, {listing(wrong)} {problem}. Correct the table.")
    return dict(pairs.itertuples(index=False))


def _by_id(clue: Clues, roster: _Roster) -> _Verdict | None:
    for kind, ids, index in (
        ("icpsr", clue.icpsrs, roster.by_icpsr),
        ("bioguide", clue.bioguides, roster.by_bioguide),
    ):
        rows = [row for value in sorted(ids) for row in index.get(value, [])]
        if rows:
            if len({_person(row) for row in rows}) > 1:
                return _Verdict(rows, None, "ambiguous: the documents carry several members' ids")
            return _settle(_serving(rows, clue) or rows, clue, kind)
    return None


def _by_name(clue: Clues, roster: _Roster) -> _Verdict:
    readings = [name for name in clue.name.readings if name.surname in roster.by_surname]
    if not readings:
        surnames = {name.surname for name in clue.name.readings}
        near = {
            other
            for name in surnames
            for other in get_close_matches(name, roster.by_surname, cutoff=0.8)
        }
        rows = [row for surname in sorted(near) for row in roster.by_surname[surname]]
        return _Verdict(_serving(rows, clue), None, "unmatched: no member has this name or id")
    verdicts = [_narrow(name, roster.by_surname[name.surname], clue) for name in readings]
    verdict = next((found for found in verdicts if not found.note), verdicts[0])
    if verdict.note:
        return verdict
    if (clue.icpsrs or clue.bioguides) and not clue.congresses and not clue.states:
        return _Verdict(verdict.rows, None, "unmatched: the name fits, but the id does not")
    return _settle(verdict.rows, clue, verdict.matched_by or "name")


def _narrow(name: Name, rows: list[Row], clue: Clues) -> _Verdict:
    opposed = {DEMOCRAT: {REPUBLICAN}, REPUBLICAN: {DEMOCRAT}}
    for what, fits in (
        ("dates", lambda row: bool(_serving([row], clue))),
        ("chamber", lambda row: _among(row.chamber, clue.chambers)),
        ("state", lambda row: _among(row.state_abbrev, clue.states)),
        ("party", lambda row: clue.parties != opposed.get(row.party_code)),
    ):
        kept = [row for row in rows if fits(row)]
        if not kept:
            return _Verdict(rows, None, f"unmatched: no member of this name fits the {what}")
        rows = kept
    named = [row for row in rows if name.could_be(row.name)]
    if named:
        return _Verdict([row for row in named if row.name == name and len(name.given) > 1] or named)
    # Surname, state and Congress identify a member, whatever they like to be called.
    if clue.states and clue.congresses:
        return _Verdict(rows, "surname and state")
    return _Verdict(rows, None, "unmatched: the given names differ")


def _among(value: object, known: set[Any]) -> bool:
    return value is None or not known or value in known


def _serving(rows: list[Row], clue: Clues) -> list[Row]:
    return [row for row in rows if _among(row.congress, set(clue.congresses))]


def _person(row: Row) -> object:
    return row.bioguide_id or row.bioname


def _settle(rows: list[Row], clue: Clues, matched_by: str) -> _Verdict:
    if len({_person(row) for row in rows}) > 1:
        return _Verdict(rows, None, "ambiguous: several members fit")
    if len({row.icpsr for row in rows}) > 1 and len(clue.parties) == 1:
        rows = [row for row in rows if row.party_code in clue.parties] or rows
    if len({row.icpsr for row in rows}) > 1:
        return _Verdict(rows, None, "ambiguous: changed party, and has an id for each")
    return _Verdict(rows, matched_by)


def _describe(verdict: _Verdict, clue: Clues) -> dict[str, object]:
    found: dict[str, Any] = dict.fromkeys(
        (*_COPIED, "republican", "extremity", "matched_by", "nokken_poole_dim1", "candidates")
    )
    if verdict.matched_by:
        rows = _serving(verdict.rows, clue) or verdict.rows
        weights = [clue.congresses.get(row.congress, 1) for row in rows]
        usual = max(zip(weights, rows, strict=True), key=lambda p: (p[0], p[1].congress or 0))[1]
        found |= {name: getattr(usual, name) for name in _COPIED}
        found["republican"] = usual.party_code and int(usual.party_code == REPUBLICAN)
        found["extremity"] = usual.nominate_dim1 and abs(usual.nominate_dim1)
        scores = np.ma.masked_invalid(np.array([row.nokken_poole_dim1 for row in rows], float))
        if scores.count():
            found["nokken_poole_dim1"] = float(np.ma.average(scores, weights=weights))
    else:
        choices = {
            f"{row.icpsr} {row.bioname} ({row.party_code}, {row.state_abbrev})": None
            for row in verdict.rows
        }
        found["candidates"] = "; ".join(choices) or None
    return found | {"matched_by": verdict.matched_by, "note": verdict.note}
