"""Calendar periods, numbered so that neighbouring periods differ by one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

PERIODS = ("day", "week", "month", "quarter", "year", "congress")

# Each period's NumPy unit, its length in that unit, and an offset. Day zero was a Thursday.
_RULES = {
    "day": ("D", 1, 0),
    "week": ("D", 7, 3),
    "month": ("M", 1, 0),
    "quarter": ("M", 3, 0),
    "year": ("Y", 1, 0),
}
_FIRST_JANUARY_CONGRESS = 74  # earlier ones began on 4 March, and later ones on 3 January


def period_number(days: NDArray[Any], period: str) -> NDArray[np.int64]:
    """For "congress", the number of the US Congress."""
    if period == "congress":
        number = (period_number(days, "year") + 1970 - 1787) // 2
        return np.asarray(number - (days < first_day(number, period)))
    unit, length, offset = _RULES[period]
    return (days.astype(f"datetime64[{unit}]").astype(np.int64) + offset) // length


def first_day(numbers: NDArray[Any], period: str) -> NDArray[Any]:
    """The day that names each period. Weeks begin on Monday."""
    if period == "congress":
        early = numbers < _FIRST_JANUARY_CONGRESS
        month = 12 * (2 * numbers + 1787 - 1970) + 2 * early
        return np.asarray(first_day(month, "month") + 2 + early)
    unit, length, offset = _RULES[period]
    return (numbers * length - offset).astype(f"datetime64[{unit}]").astype("datetime64[D]")
