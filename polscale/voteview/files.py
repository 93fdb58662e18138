"""Voteview's tables of members and roll calls, and what all its files share."""

from typing import Any

import numpy as np
import pandas as pd

from polscale.common.checks import several, whole_number
from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Array
from polscale.common.tables import table
from polscale.corpus.dates import as_days
from polscale.corpus.labels import as_labels
from polscale.corpus.tabular.columns import numbers_in
from polscale.corpus.tabular.read import TableSource, Wanted, read_table

SCORES = ("nominate_dim1", "nominate_dim2", "nokken_poole_dim1", "nokken_poole_dim2")
LAST_CONGRESS = 200
# A votes file files the President under the chamber, so only the id tells. Washington is 99869.
PRESIDENTS = range(99869, 99950)

_CHAMBERS = {
    "s": "Senate", "senate": "Senate", "h": "House", "house": "House", "president": "President",
    "sen": "Senate", "house of representatives": "House",
}  # fmt: skip
_MEMBER_NUMBERS = ("district_code", "occupancy", "nominate_number_of_votes", *SCORES)
_MEMBERS = Wanted(
    "Voteview's members file, such as S114_members.csv",
    ("icpsr", "bioname", "party_code", "nominate_dim1"),
    ("congress", "chamber", "state_abbrev", "bioguide_id", *_MEMBER_NUMBERS),
    text=("bioname", "bioguide_id"),
)
_DESCRIPTIONS = ("bill_number", "vote_result", "vote_desc", "vote_question", "dtl_desc")
_ROLLCALLS = Wanted(
    "Voteview's roll calls file, such as S114_rollcalls.csv",
    ("rollnumber", "date"),
    ("congress", "chamber", *_DESCRIPTIONS),
    text=("date",),
)


def codes_in(frame: pd.DataFrame, name: str, source: str, whole: bool = False) -> Array:
    return np.asarray(numbers_in(frame, name, source, whole, largest=1e9))


def chamber_name(value: object) -> str | None:
    return _CHAMBERS.get(str(value).strip().lower())


def within(frame: pd.DataFrame, source: str, congress: object, chamber: object) -> pd.DataFrame:
    """The rows of these Congresses and this chamber, with both columns in their usual form."""
    frame = frame.assign(**{name: None for name in ("congress", "chamber") if name not in frame})
    frame["congress"] = pd.array(codes_in(frame, "congress", source).round(), "Int32")
    codes, names = pd.factorize(frame["chamber"])
    if unknown := [name for name in names if not chamber_name(name)]:
        raise PolscaleError(
            f"The chamber column of {source} holds {listing(unknown)}. Use 'Senate' or 'House'."
        )
    frame["chamber"] = np.array([*map(chamber_name, names), None], dtype=object)[codes]
    for name in ("congress", "chamber"):
        if 0 < frame[name].count() < len(frame):
            raise PolscaleError(f"Some rows of {source} have no {name}. Fill them in.")
    wanted: dict[str, list[Any]] = {}
    if congress is not None:
        numbers = several(congress)
        wanted["congress"] = [whole_number("congress", n, 1, LAST_CONGRESS) for n in numbers]
    if chamber is not None:
        wanted["chamber"] = [chamber_name(chamber) or chamber]
    for name, values in wanted.items():
        present = sorted(frame[name].dropna().unique())
        absent = [value for value in values if value not in present]
        if absent:
            raise PolscaleError(
                f"There is no {name} {listing(absent)} in {source}. It has: {listing(present)}."
            )
        frame = frame[frame[name].isin(values)]
    return frame.reset_index(drop=True)


def rollcall_ids(frame: pd.DataFrame, source: str) -> Array:
    """Voteview's own ids, such as RS1140001, which are distinct across Congresses and chambers."""
    keys = frame[["chamber", "congress"]].assign(
        number=codes_in(frame, "rollnumber", source, whole=True).astype(int)
    )
    group = keys.groupby(list(keys), dropna=False, sort=False).ngroup().to_numpy()
    ids = [
        f"R{'' if pd.isna(chamber) else chamber[0]}"
        f"{'' if pd.isna(congress) else f'{congress:03}'}{number:04}"
        for chamber, congress, number in keys.drop_duplicates().itertuples(index=False)
    ]
    return np.array(ids, dtype=object)[group]


def read_voteview_members(
    path: TableSource, *, congress: object = None, chamber: str | None = None
) -> pd.DataFrame:
    """Read Voteview's members file: one row for each member, party and Congress.

    Presidents are left out. `congress` (one or several) and `chamber` keep part of a larger file.
    """
    frame, source = read_table(path, _MEMBERS)
    frame = frame.assign(**{name: None for name in _MEMBERS.optional if name not in frame})
    for name in ("icpsr", "party_code", *_MEMBER_NUMBERS):
        frame[name] = codes_in(frame, name, source, whole=name == "icpsr")
    for name in ("icpsr", "party_code", "district_code", "occupancy", "nominate_number_of_votes"):
        frame[name] = frame[name].round().astype("Int64")
    for name in ("bioname", "state_abbrev", "bioguide_id"):
        frame[name] = as_labels(frame[name])
    too_large = frame["nominate_dim1"].abs() > 10
    if too_large.any():
        raise PolscaleError(
            f"In {source}, nominate_dim1 holds {frame['nominate_dim1'][too_large].iloc[0]:g}, but "
            "scores lie between -1 and 1. A spreadsheet may have dropped the decimal point."
        )
    frame = within(frame, source, congress, chamber)
    frame = frame[(frame["chamber"] != "President") & ~frame["icpsr"].isin(PRESIDENTS)]
    if frame.empty:
        raise PolscaleError(f"There are only Presidents in {source}. Give {_MEMBERS.what}.")
    return table(frame.drop_duplicates(["congress", "chamber", "icpsr", "party_code", *SCORES]))


def read_voteview_rollcalls(
    path: TableSource, *, congress: object = None, chamber: str | None = None
) -> pd.DataFrame:
    """Read Voteview's roll calls file: one row for each roll call, with its date and subject.

    `rollcall` joins it to the votes, and `description` holds all that the file says of it.
    """
    frame, source = read_table(path, _ROLLCALLS)
    frame = within(frame, source, congress, chamber)
    frame["date"] = as_days(frame["date"])
    texts = [as_labels(frame[name]) for name in _DESCRIPTIONS[2:] if name in frame]
    said = [" ".join(filter(None, parts[1:])) or None for parts in zip(frame.index, *texts)]  # noqa: B905
    added = {"rollcall": rollcall_ids(frame, source), "description": said}
    frame = frame.drop(columns=list(added), errors="ignore")
    frame = pd.concat([pd.DataFrame(added), frame], axis=1)
    frame = frame.drop_duplicates(["rollcall", "date", "description"])
    if (repeated := frame["rollcall"].duplicated()).any():
        raise PolscaleError(
            f"In {source}, different roll calls share the number "
            f"{frame['rollcall'][repeated].iloc[0]}. "
            "Keep the congress and chamber columns."
        )
    return table(frame)
