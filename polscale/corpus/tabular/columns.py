"""Finding a table's columns by name, and giving columns of text their types."""

import re
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
import pandas as pd

from polscale.common.errors import PolscaleError

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "<na>", "."}
_LOGICAL = {"true": True, "false": False}
# How a number is written where the decimal mark is a point, and where it is a comma.
_GROUP = {".": "[, '\u00a0\u202f]", ",": "[. '\u00a0\u202f]"}
_NUMBER = {
    mark: re.compile(
        rf"[-+\u2212]?(?:(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?"
    )
    for mark, group in _GROUP.items()
}


def name_key(name: object) -> str:
    """Names that differ only in case, dots, spaces, hyphens or underscores are one name."""
    return re.sub(r"[-._\s]", "", str(name).lower())


def find_column(columns: Iterable[object], *names: str) -> Any:
    """The column spelled as the first of these names that any column has, or None."""
    columns = list(columns)
    for name in names:
        alike = [column for column in columns if name_key(column) == name_key(name)]
        if alike:
            return name if name in alike else alike[0]
    return None


def typed(
    frame: pd.DataFrame, text: Collection[str], na_is_text: bool, source: str
) -> pd.DataFrame:
    """Numbers and logicals from columns of strings. The columns in `text` stay as written."""
    parts = {name: pd.factorize(column) for name, column in frame.items()}
    values, marks = {}, {}
    for name, (_, distinct) in parts.items():
        missing = {""} if name in text and na_is_text else {"", "na"} if name in text else _MISSING
        stripped = (str(value).strip() for value in distinct)
        values[name] = [None if len(v) < 5 and v.lower() in missing else v for v in stripped]
        marks[name] = {
            mark
            for mark, pattern in _NUMBER.items()
            if name not in text and all(v is None or pattern.fullmatch(v) for v in values[name])
        }
    settled = {mark for fits in marks.values() if len(fits) == 1 for mark in fits}
    columns = {}
    for name, (codes, _) in parts.items():
        distinct = pd.Series([*values[name], None], dtype=object)
        if marks[name]:
            distinct = _numbers(distinct, marks[name], settled, f"column {name!r} of {source}")
        elif name not in text and all(v is None or v.lower() in _LOGICAL for v in values[name]):
            distinct = distinct.str.lower().map(_LOGICAL).astype("boolean")
        columns[name] = distinct.take(codes).reset_index(drop=True)
    return pd.DataFrame(columns)


def _numbers(
    texts: "pd.Series[Any]", fits: set[str], settled: set[str], where: str
) -> "pd.Series[Any]":
    """`fits` holds the decimal marks that suit this column, and `settled` those others prove."""
    if len(fits) > 1 and len(settled) == 1:
        fits = settled
    elif len(fits) > 1:
        unclear = [text for text in texts if text and "," in text]
        if unclear:
            raise PolscaleError(
                f"The {where} holds {unclear[0]!r}, where the comma could mark decimals or "
                "thousands. Save the numbers with a decimal point and no thousands separator."
            )
        fits = {"."}
    [mark] = fits
    plain = texts.str.replace(_GROUP[mark], "", regex=True).str.replace(mark, ".")
    numbers = plain.str.replace("\u2212", "-").astype(float)
    whole = (numbers.isna() | ((numbers % 1 == 0) & (numbers.abs() < 2**53))).all()
    if (numbers.abs() >= 2**53).any() and plain.dropna().str.isdigit().all():
        return texts  # ids too long for a float
    return numbers.astype("Int64") if whole else numbers


def numbers_in(
    frame: pd.DataFrame, name: str, source: str, whole: bool = False, largest: float = np.inf
) -> Any:
    """A column as floats with NaN, or an error that shows the first value that is no number."""
    column = frame[name]
    if column.dtype.kind not in "iufb":
        column = column.astype(object)
    numbers = pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan)
    wrong = column.notna().to_numpy() & ~np.isfinite(numbers)
    wrong |= np.abs(numbers) > largest
    if whole:
        wrong |= numbers != np.floor(numbers)  # true for NaN too
    if wrong.any():
        value = column.iloc[wrong.argmax()]
        raise PolscaleError(
            f"In {source}, data row {wrong.argmax() + 1:,} has "
            f"{'nothing' if pd.isna(value) else repr(str(value))} in the column {name!r}, which "
            f"needs a {'whole ' * whole}number{' of usual size' * (largest < np.inf)}. "
            "Correct or remove that row."
        )
    return numbers
