"""Docvar values as text, so that the id 14009 matches 14009.0 and "14009"."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from polscale.common.errors import PolscaleError

_WHOLE = re.compile(r"(-?\d+)\.0+")


def as_label(value: object) -> str | None:
    """None stands for a blank. The text "NA" is a name like any other."""
    text = str(value).strip()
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
