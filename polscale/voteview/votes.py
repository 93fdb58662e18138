"""Yeas and nays, from Voteview's CSV and .ord files, pscl objects, or a plain table."""

import re

import numpy as np
import pandas as pd

from polscale.common.errors import PolscaleError, counted
from polscale.common.fit import Exclusion
from polscale.common.tables import table
from polscale.corpus.labels import as_labels
from polscale.corpus.rfiles.frames import to_column, to_frame
from polscale.corpus.rfiles.parse import BROKEN
from polscale.corpus.rfiles.values import RValue
from polscale.corpus.tabular.columns import find_column, numbers_in
from polscale.corpus.tabular.read import TableSource, Wanted, open_source, read_table
from polscale.voteview.files import PRESIDENTS, codes_in, rollcall_ids, within

_YEA, _NAY = 1, 6  # as cast. Codes 2 to 5 are pairs and announcements, which the paper drops.
_VOTES = Wanted(
    "Voteview's votes file, such as S114_votes.csv, or a table of author, rollcall and vote",
    (("icpsr", "author"), ("rollnumber", "rollcall"), ("cast_code", "vote")),
    ("congress", "chamber"),
    text=("author", "rollcall"),
)
# Congress, ICPSR id, state, district, party and name in 36 columns, then a digit for each vote.
_ORD_LINE = re.compile(r"([ \d]{2}\d)([ \d]{4}\d)[ \d]{2}([ \d]{2})[^,;\t|].{23}(\d+)\s*")


def read_voteview_votes(
    path: TableSource, *, congress: object = None, chamber: str | None = None
) -> pd.DataFrame:
    """Read roll-call votes: one row for each yea (1) or nay (0) that a member cast.

    `path` is Voteview's votes file, an .ord file, a pscl `rollcall` object, or a table of
    `author`, `rollcall` and `vote`. The President's positions are left out.
    """
    return table(load_votes(path, congress, chamber)[0])


def load_votes(
    path: object, congress: object = None, chamber: object = None
) -> tuple[pd.DataFrame, list[Exclusion]]:
    opened = open_source(path)
    source, rollcall = opened.name, opened.r_object("rollcall")
    if rollcall:
        frame = _from_pscl(rollcall, source)
    elif opened.text and _ORD_LINE.fullmatch(opened.text.lstrip("\r\n")[:100_000].splitlines()[0]):
        frame = _from_ord(opened.text, source)
    else:
        frame = read_table(opened, _VOTES)[0]
    frame = within(frame, source, congress, chamber)

    by_id = "icpsr" in frame
    who = codes_in(frame, "icpsr", source, whole=True) if by_id else frame["author"]
    votes = pd.DataFrame(
        {
            "author": as_labels(pd.Series(who)),
            "rollcall": rollcall_ids(frame, source)
            if "rollnumber" in frame
            else as_labels(frame["rollcall"]),
            "vote": _yeas(frame, source),
        }
    )
    if votes[["author", "rollcall"]].isna().any(axis=None):
        raise PolscaleError(f"Some rows of {source} have no author or no rollcall. Fill them in.")
    president = votes["author"].isin(map(str, PRESIDENTS))
    cast = votes[votes["vote"].notna() & ~president].drop_duplicates()
    twice = cast[cast.duplicated(["author", "rollcall"])]
    if len(twice):
        raise PolscaleError(
            f"In {source}, {twice['author'].iloc[0]} votes both ways on roll call "
            f"{twice['rollcall'].iloc[0]}. Keep the congress and chamber columns, if there are any."
        )
    if cast.empty:
        raise PolscaleError(f"There is no yea or nay in {source}. Give {_VOTES.what}.")
    missed = votes["author"][votes["vote"].isna() & ~president].value_counts(sort=False)
    exclusions = [
        *(Exclusion("author", name, "President") for name in votes["author"][president].unique()),
        *(
            Exclusion("record", name, f"{counted(n, 'roll call')} with no yea or nay cast")
            for name, n in missed.items()
        ),
    ]
    return cast.astype({"vote": int}).reset_index(drop=True), exclusions


def _yeas(frame: pd.DataFrame, source: str) -> np.ndarray:
    coded = "cast_code" in frame
    name, accepted = ("cast_code", range(10)) if coded else ("vote", range(2))
    codes = numbers_in(frame, name, source, whole=coded)
    unknown = ~np.isin(codes, accepted) & ~np.isnan(codes)
    if unknown.any():
        raise PolscaleError(
            f"The column {name!r} of {source} holds {codes[unknown][0]:g}. "
            "Use Voteview's codes 0 to 9 in 'cast_code', or 1, 0 and NA in 'vote'."
        )
    return np.select([codes == _YEA, codes == _NAY], [1, 0], np.nan) if coded else codes


def _from_ord(text: str, source: str) -> pd.DataFrame:
    members = []
    for number, line in enumerate(text.splitlines(), 1):
        if match := _ORD_LINE.fullmatch(line):
            members.append((int(match[1]), int(match[2]), int(match[3].strip() or 0), match[4]))
        elif line.strip():
            raise PolscaleError(f"Line {number} of {source} is not an .ord record. Mend it.")
    frame = pd.DataFrame(members, columns=["congress", "icpsr", "district", "codes"])
    house = frame["district"] > 0
    frame["chamber"] = np.where(house | (house.mean() > 0.9), "House", "Senate")
    lengths = frame["codes"].str.len()
    if (lengths.groupby([frame["congress"], frame["chamber"]]).nunique() > 1).any():
        raise PolscaleError(f"The lines of {source} differ in length. It may be cut off.")
    digits = np.frombuffer("".join(frame.pop("codes")).encode("ascii", "replace"), np.uint8)
    frame = frame.loc[frame.index.repeat(lengths)]
    return frame.assign(rollnumber=frame.groupby(level=0).cumcount() + 1, cast_code=digits - 48)


def _from_pscl(value: RValue, source: str) -> pd.DataFrame:
    try:
        parts = value.members()
        matrix, codes = parts["votes"], parts["codes"].members()
        n, m = matrix.attributes["dim"].data
        names = matrix.attributes["dimnames"].elements() if "dimnames" in matrix.attributes else []
        authors, calls = (
            names[side].data if names and names[side].kind == "STR" else np.arange(size) + 1
            for side, size in enumerate((n, m))
        )
        about = to_frame(parts["legis.data"]) if "legis.data" in parts else pd.DataFrame()
        if ids := find_column(about, "icpsrLegis", "icpsr"):
            authors = about[ids]
        recorded = to_column(matrix)
        yeas, nays = (to_column(codes[side]).tolist() for side in ("yea", "nay"))
        if (yeas, nays) == ([1, 2, 3], [4, 5, 6]):
            yeas, nays = [_YEA], [_NAY]
        vote = np.select([recorded.isin(yeas), recorded.isin(nays)], [1, 0], np.nan)
        keys = {"author": np.tile(np.asarray(authors), m), "rollcall": np.repeat(calls, n)}
        return pd.DataFrame(keys | {"vote": vote})
    except BROKEN as error:
        raise PolscaleError(
            f"The rollcall object in {source} is damaged ({error!r}). Make it again in R."
        ) from error
