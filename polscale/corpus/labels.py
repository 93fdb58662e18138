"""Docvar values as text, so that the id 14009 matches 14009.0 and "14009"."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from polscale.common.checks import several
from polscale.common.errors import PolscaleError, listing

_WHOLE = re.compile(r"(-?\d+)\.0+")


def as_label(value: object) -> str | None:
    """None stands for a blank. The text "NA" is a name like any other."""
    text = unicodedata.normalize("NFC", str(value)).replace("\u00a0", " ").strip()
    if isinstance(value, pd.Timestamp):
        return text.removesuffix(" 00:00:00")
    whole = _WHOLE.fullmatch(text)
    return whole[1] if whole else text or None


def as_labels(column: "pd.Series[Any]") -> NDArray[np.object_]:
    try:
        codes, values = pd.factorize(column)
    except TypeError as error:
        raise PolscaleError(
            f"The docvar {column.name!r} is a list column. Give it one value for each document."
        ) from error
    return np.array([*map(as_label, values), None], dtype=object)[codes]


def find_labels(noun: str, wanted: object, names: Iterable[str]) -> list[int]:
    """The places of one or more names, or an error that shows how they are spelled."""
    index = {name: place for place, name in enumerate(names)}
    labels = [
        value if isinstance(value, str) and value in index else as_label(value)
        for value in several(wanted)
    ]
    unknown = [label for label in labels if label not in index]
    if unknown or not labels:
        raise PolscaleError(
            f"The fit has no {noun} {listing(unknown)}. "
            f"Use its own spelling, as in {listing(index, 3)}."
        )
    return [index[str(label)] for label in labels]
