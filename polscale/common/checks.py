"""Argument checks whose messages name the argument. R's 50 arrives as 50.0, and is accepted."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from polscale.common.errors import PolscaleError, listing


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if number.is_integer() and low <= number <= high:
            return int(number)
    raise PolscaleError(f"`{name}` must be a whole number from {low:,} to {high:,}, not {value!r}.")


def random_seed(value: object) -> int:
    return whole_number("seed", value, 0, 2**31 - 1)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise PolscaleError(f"`{name}` must be True or False, not {value!r}.")
    return bool(value)


def choice(name: str, value: object, accepted: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in accepted:
        raise PolscaleError(f"`{name}` must be one of {listing(accepted, 30)}, not {value!r}.")
    return value


def several(value: object) -> list[object]:
    """One value or many, as a list. R sends a vector of length one as a scalar."""
    return list(value) if np.iterable(value) and not isinstance(value, str) else [value]


def sound_sparse(matrix: Any) -> Any:
    """A ValueError if a file's compressed matrix points outside itself, where SciPy would crash."""
    if matrix.format in ("csr", "csc"):
        if (np.diff(matrix.indptr.astype(np.int64)) < 0).any():
            raise ValueError("its offsets do not ascend")
        matrix.check_format(full_check=True)
    return matrix


def name_or_none(name: str, value: object, what: str = "a column's name") -> None:
    if value is not None and not isinstance(value, str):
        raise PolscaleError(f"`{name}` must be {what}, as text, not a {type(value).__name__}.")
