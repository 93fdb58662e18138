"""Calendar periods, numbered so that neighbouring periods differ by one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

PERIODS = ("day", "week", "month", "quarter", "year")

# Each period's NumPy unit, its length in that unit, and an offset. Day zero was a Thursday.
_RULES = {
    "day": ("D", 1, 0),
    "week": ("D", 7, 3),
    "month": ("M", 1, 0),
    "quarter": ("M", 3, 0),
    "year": ("Y", 1, 0),
}


def period_number(days: NDArray[Any], period: str) -> NDArray[np.int64]:
    unit, length, offset = _RULES[period]
    return (days.astype(f"datetime64[{unit}]").astype(np.int64) + offset) // length


def first_day(numbers: NDArray[Any], period: str) -> NDArray[Any]:
    """The day that names each period. Weeks begin on Monday."""
    unit, length, offset = _RULES[period]
    return (numbers * length - offset).astype(f"datetime64[{unit}]").astype("datetime64[D]")
