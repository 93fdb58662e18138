"""A docvar's values as calendar days, without guessing."""

import datetime
import re
from typing import Any

import numpy as np
import pandas as pd
from dateutil import parser

from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Array
from polscale.corpus.labels import as_labels

_YEAR = re.compile(r"1[0-9]{3}|2[01][0-9]{2}")
_TIME = r"(?:[T ,_].*)?"
_YEAR_FIRST = re.compile(
    rf"(\d{{4}})(?:(\d\d)(\d\d)(?:\d{{6}})?|[-/.](\d\d?)(?:[-/.](\d\d?))?){_TIME}"
)
_YEAR_LAST = re.compile(rf"(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{{4}}){_TIME}")
_MISSING = {"na", "n/a", "nan", "nat", "null", "none"}
_REMEDY = 'In R, convert it with as.Date(), such as `as.Date(x, "%d/%m/%Y")`.'
_DAYS_IN_YEAR = 365


def as_days(column: "pd.Series[Any]") -> Array:
    """The day as it was written or as its own time zone has it; NaT where it is missing."""
    if column.dtype.kind == "M":
        return column.dt.tz_localize(None).to_numpy().astype("datetime64[D]")
    codes, texts = pd.factorize(as_labels(column))
    day_first = _is_day_first(list(texts), column.name)
    years = all(_YEAR.fullmatch(text) or text.lower() in _MISSING for text in texts)
    days = []
    for text in texts:
        try:
            days.append(None if text.lower() in _MISSING else _parse(text, day_first, years))
        except (ValueError, OverflowError) as error:
            raise PolscaleError(
                f"The docvar {column.name!r} holds {text!r}, which is not a whole date with a "
                f"four-digit year. {_REMEDY}"
            ) from error
    return np.array([*days, None], dtype="datetime64[D]")[codes]


def _parse(text: str, day_first: bool, years: bool) -> datetime.date:
    if years:
        return datetime.date(int(text), 1, 1)
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = [*(int(part) for part in match.groups() if part), 1][:3]
        return datetime.date(year, month, day)
    if match := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, match.groups())
        return datetime.date(year, *((second, first) if day_first else (first, second)))
    # dateutil fills in what is absent, which two different defaults expose.
    defaults = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3)
    one, other = (parser.parse(text, default=default, ignoretz=True).date() for default in defaults)
    if one != other or str(one.year) not in text or one.strftime("%b").lower() not in text.lower():
        raise ValueError(text)
    return one


def _is_day_first(texts: list[str], name: object) -> bool:
    pairs = {text: (int(m[1]), int(m[2])) for text in texts if (m := _YEAR_LAST.fullmatch(text))}
    day_first = [text for text, (first, _) in pairs.items() if first > 12]
    month_first = [text for text, (_, second) in pairs.items() if second > 12]
    unclear = [text for text, (first, second) in pairs.items() if first != second]
    if day_first and month_first:
        raise PolscaleError(
            f"The docvar {name!r} mixes day-first dates ({day_first[0]!r}) with month-first ones "
            f"({month_first[0]!r}). Write them all as YYYY-MM-DD."
        )
    if unclear and not day_first and not month_first:
        raise PolscaleError(
            f"The docvar {name!r} is ambiguous: {unclear[0]!r} could have the day or the month "
            f"first. {_REMEDY}"
        )
    return bool(day_first)


def refuse_strays(days: Array, doc_ids: Array) -> None:
    """Stop at a few dates that lie many years from all others, as a mistyped year does."""
    distinct, index = np.unique(days, return_inverse=True)
    gaps = np.diff(distinct).astype(int)
    if not len(gaps):
        return
    wide = gaps > np.clip(10 * np.median(gaps), 5 * _DAYS_IN_YEAR, 50 * _DAYS_IN_YEAR)
    era = np.append(0, np.cumsum(wide))
    n_docs = np.bincount(era[index])
    stray = (n_docs <= max(1, len(days) // 10)) & (np.bincount(era) <= 3)
    stray[n_docs.argmax()] = False
    wrong = stray[era[index]]
    if wrong.any():
        raise PolscaleError(
            f"Documents {listing(doc_ids[wrong], 5)} are dated "
            f"{listing(np.unique(days[wrong]), 5)}, "
            f"far from the rest ({days[~wrong].min()} to {days[~wrong].max()}). Correct those "
            "dates, or set them to NA to leave the documents out."
        )
