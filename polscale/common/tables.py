"""The gate that every returned table passes, so that it reaches R as a plain data frame."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from polscale.common.errors import PolscaleError

Z_95 = 1.959963984540054
R_INTEGER_NA = -(2**31)  # as reticulate hands it over
_MAX_ROWS = 50_000_000


def check_rows(n_rows: int, remedy: str) -> int:
    if n_rows > _MAX_ROWS:
        raise PolscaleError(
            f"That table would have {n_rows:,} rows, over the limit of {_MAX_ROWS:,}. {remedy}"
        )
    return n_rows


def table(columns: Mapping[str, Any] | pd.DataFrame) -> pd.DataFrame:
    """Text becomes objects with None, dates ISO text, and whole numbers 32-bit.

    reticulate hands pandas' own string columns to R as opaque objects, and prints datetimes as
    the day before in America. Any later groupby undoes this, so it must come last.
    """
    frame = pd.DataFrame(columns).reset_index(drop=True)
    return pd.DataFrame({name: _plain(column) for name, column in frame.items()})


def _plain(column: "pd.Series[Any]") -> "pd.Series[Any]":
    kind = column.dtype.kind
    if kind == "M":
        days = column.dt.tz_localize(None).to_numpy().astype("datetime64[D]")
        distinct, index = np.unique(days, return_inverse=True)
        text = np.where(np.isnat(distinct), np.array(None), distinct.astype(str).astype(object))
        return pd.Series(text[index], dtype=object)
    if kind in "iu" and not (column.abs() >= 2**31).any():
        return column.astype("Int32" if column.hasnans else "int32")
    if kind == "f":
        return column.astype("float64")
    if kind in "iub":
        return column
    return pd.Series(column.to_numpy(dtype=object, na_value=None), dtype=object)


def interval(estimate: Any, std_error: Any) -> dict[str, Any]:
    """broom's four columns for an estimate with a 95% normal interval."""
    return {
        "estimate": estimate,
        "std.error": std_error,
        "conf.low": estimate - Z_95 * std_error,
        "conf.high": estimate + Z_95 * std_error,
    }
