"""One way in for every table: a data frame, or a file of any usual kind."""

import json
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from polscale.common.errors import PolscaleError, listing
from polscale.common.files import PathLike, reading
from polscale.common.tables import R_INTEGER_NA
from polscale.corpus.live import unwrap
from polscale.corpus.rfiles.frames import to_frame
from polscale.corpus.rfiles.parse import BROKEN, decompressed, is_r_data, read_r_objects
from polscale.corpus.rfiles.values import RValue
from polscale.corpus.tabular.columns import find_column, name_key, typed
from polscale.corpus.tabular.delimited import HEAD_ROWS, read_delimited

TableSource = pd.DataFrame | Mapping[str, Any] | PathLike | bytes | bytearray

_ZIP, _OLD_EXCEL, _PARQUET, _STATA = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1", b"<stata_dta>"


@dataclass(frozen=True)
class Wanted:
    """The columns that a reader looks for. They come back under these spellings."""

    what: str  # completes "Give ..."
    required: Sequence[str | tuple[str, ...]]  # of a tuple, any one will do
    optional: Sequence[str] = ()
    text: Collection[str] = ()  # never turned into numbers
    verbatim: bool = False  # optional columns keep their spelling, and a data frame its empty rows

    @property
    def choices(self) -> list[tuple[str, ...]]:
        return [(names,) if isinstance(names, str) else names for names in self.required]

    @property
    def names(self) -> list[str]:
        return [*(name for names in self.choices for name in names), *self.optional]

    def score(self, header: Iterable[object]) -> int:
        return len(set(map(name_key, header)) & set(map(name_key, self.names)))


@dataclass(frozen=True)
class Opened:
    """A source whose kind is known. It has a frame, R objects or text, or else only a path."""

    name: str
    frame: pd.DataFrame | None = None
    objects: dict[str, RValue] | None = None
    text: str | None = None
    path: Path | None = None

    def r_object(self, r_class: str) -> RValue | None:
        found = {key: v for key, v in (self.objects or {}).items() if r_class in v.classes}
        if len(found) > 1:
            raise PolscaleError(
                f"{self.name} holds several {r_class} objects: {listing(found)}. In R, save the "
                "one that you want with saveRDS()."
            )
        return next(iter(found.values()), None)


def open_source(source: object) -> Opened:
    if isinstance(source, Opened):
        return source
    source = unwrap(source)
    if isinstance(source, pd.DataFrame | Mapping):
        try:
            return Opened("the table", frame=pd.DataFrame(source))
        except (TypeError, ValueError) as error:
            raise PolscaleError(f"That is not a table of equally long columns: {error}") from error
    if isinstance(source, bytes | bytearray):
        return Opened("the R object", objects=read_r_objects(bytes(source), "The R object"))
    if not isinstance(source, str | os.PathLike):
        raise PolscaleError(f"Expected a data frame or a path, not {source!r:.40}.")
    with reading(source) as path:
        data, name = path.read_bytes(), str(path)
    if data.startswith((_ZIP, _OLD_EXCEL, _PARQUET, _STATA)) or path.suffix.lower() == ".dta":
        return Opened(name, path=path)
    try:
        data = decompressed(data)
        if is_r_data(data):
            return Opened(name, objects=read_r_objects(data, name))
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise PolscaleError(
            f"{name} is not UTF-8 text (see line {line:,}). Save it as 'CSV UTF-8', or as .xlsx."
        ) from error
    except BROKEN as error:
        raise PolscaleError(f"{name} is cut off or damaged ({error}). Copy it again.") from error
    if not text.strip():
        raise PolscaleError(f"{name} is empty. Save or download it again.")
    return Opened(name, text=text)


def read_table(source: object, wanted: Wanted) -> tuple[pd.DataFrame, str]:
    """The table, and what to call it in messages."""
    opened = open_source(source)
    try:
        frame, na_is_text = _cells(opened, wanted)
    except ImportError as error:
        raise PolscaleError(f"Reading {opened.name} needs another package: {error}") from error
    except BROKEN as error:
        raise PolscaleError(
            f"{opened.name} cannot be read as a table ({error}). Save it again, as CSV."
        ) from error
    frame = _named(frame, wanted, opened.name)
    if na_is_text is not None:
        text = [name for name in frame if name_key(name) in map(name_key, wanted.text)]
        frame = typed(_data_rows(frame), text, na_is_text, opened.name)
    for name, column in frame.items():
        if column.dtype == "int32":
            frame[name] = column.astype("Int32").mask(column == R_INTEGER_NA)
    if na_is_text is not None or not wanted.verbatim:
        frame = frame.dropna(how="all")
    frame = frame.reset_index(drop=True)
    if frame.empty:
        raise PolscaleError(f"There are no rows in {opened.name}. Give {wanted.what}.")
    return frame, opened.name


def _cells(opened: Opened, wanted: Wanted) -> tuple[pd.DataFrame, bool | None]:
    """For cells that are all text, also whether "NA" among names is a name."""
    if opened.frame is not None:
        return opened.frame, None
    if opened.text is not None:
        if opened.text.lstrip().startswith("{"):
            lines = filter(str.strip, opened.text.split("\n"))
            return pd.DataFrame(map(json.loads, lines), dtype=object).convert_dtypes(), None
        return read_delimited(opened.text, wanted.score, opened.name)
    if opened.path is None:
        found = opened.r_object("data.frame")
        if found is None:
            raise PolscaleError(f"There is no data frame in {opened.name}. Give {wanted.what}.")
        return to_frame(found), None
    with opened.path.open("rb") as file:
        start = file.read(4)
    if start == _PARQUET:
        return pd.read_parquet(opened.path), None
    if start not in (_ZIP, _OLD_EXCEL):
        return pd.read_stata(opened.path), None
    return _sheet(opened, wanted), True


def _sheet(opened: Opened, wanted: Wanted) -> pd.DataFrame:
    from python_calamine import CalamineError

    try:
        sheets = pd.read_excel(
            opened.path, None, header=None, dtype=str, na_filter=False, engine="calamine"
        )
    except CalamineError as error:
        raise ValueError(error) from error
    tables = {}
    for title, sheet in sheets.items():
        if len(sheet):
            scores = sheet.head(HEAD_ROWS).apply(wanted.score, axis=1)
            table = sheet.iloc[scores.argmax() + 1 :].set_axis(sheet.iloc[scores.argmax()], axis=1)
            tables[title] = scores.max(), table
    most = max(score for score, _ in tables.values())
    best = [title for title, (score, _) in tables.items() if score == most]
    if len(best) > 1 and most:
        raise PolscaleError(
            f"The sheets {listing(best)} of {opened.name} could each be the table. Save one alone."
        )
    return tables[best[0]][1]


def _named(frame: pd.DataFrame, wanted: Wanted, source: str) -> pd.DataFrame:
    names = [str(name).strip() for name in frame.columns]
    # Columns with no name are row numbers, or a spreadsheet's margins.
    frame = frame.set_axis(names, axis=1).loc[:, [bool(name) for name in names]]
    found = {
        find_column(frame, name): name
        for name in reversed(wanted.names)
        if not wanted.verbatim or name not in wanted.optional
    }
    frame = frame.rename(columns=found)
    missing = [names for names in wanted.choices if not set(names) & set(frame)]
    if missing:
        lacks = " and no column ".join(" or ".join(map(repr, names)) for names in missing)
        raise PolscaleError(
            f"There is no column {lacks} in {source}. Give {wanted.what}. "
            f"Its columns are: {listing((name[:40] for name in frame), 25)}."
        )
    if frame.columns.has_duplicates:
        repeated = listing(frame.columns[frame.columns.duplicated()])
        raise PolscaleError(f"In {source}, several columns are named {repeated}. Keep one.")
    return frame


def _data_rows(cells: pd.DataFrame) -> pd.DataFrame:
    """Without the copies of the header that joining files leaves behind."""
    copies = cells
    for name in cells:
        spellings = [
            cell
            for cell in copies[name].unique()
            if len(cell) < 2 * len(name) + 5 and name_key(cell) == name_key(name)
        ]
        copies = copies[copies[name].isin(spellings)]
    return cells.drop(copies.index)
