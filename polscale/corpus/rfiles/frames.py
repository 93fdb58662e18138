"""R data frames and their columns, as pandas."""

from datetime import UTC, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from dateutil.tz import tzlocal

from polscale.corpus.rfiles.values import RValue


def to_frame(frame: RValue) -> pd.DataFrame:
    """A matrix or data frame inside a column is spread into columns, as R prints it."""
    columns: list[pd.Series[Any]] = []
    for name, value in zip(frame.text_attribute("names"), frame.elements(), strict=True):
        if "data.frame" in value.classes:
            columns += [column for _, column in to_frame(value).add_prefix(f"{name}.").items()]
            continue
        column = to_column(value)
        dim = value.attributes.get("dim")
        if dim and 0 < dim.data[0] < len(column):
            for index, start in enumerate(range(0, len(column), dim.data[0]), 1):
                part = column.iloc[start : start + dim.data[0]].reset_index(drop=True)
                columns.append(part.rename(f"{name}.{index}"))
        else:
            columns.append(column.rename(name))
    return pd.concat(columns, axis=1) if columns else pd.DataFrame()


def to_column(value: RValue) -> "pd.Series[Any]":
    classes = value.classes
    if "factor" in classes:
        return _factor(value)
    if "Date" in classes:
        return _moments(np.floor(value.numbers()) * 86_400)
    if "POSIXct" in classes:
        return _moments(value.numbers()).dt.tz_localize("UTC").dt.tz_convert(_zone(value))
    if "POSIXlt" in classes:
        return _wall_clock(value)
    if "integer64" in classes:
        whole = value.data.view(np.int64)
        return pd.Series(pd.arrays.IntegerArray(whole, whole == np.iinfo(np.int64).min))
    if value.kind in ("INT", "LGL"):
        return pd.Series(value.numbers()).astype("Int32" if value.kind == "INT" else "boolean")
    if value.kind in ("REAL", "CPLX"):
        return pd.Series(value.numbers() if value.kind == "REAL" else value.data)
    items = _plain(value)
    return pd.Series(list(items.values()) if isinstance(items, dict) else items, dtype=object)


def _plain(value: RValue) -> Any:
    """Lists, dictionaries and scalars. What is not data, such as a function, becomes None."""
    if value.kind in ("STR", "RAW"):
        return list(value.data)
    if value.kind != "VEC":
        return None
    items = []
    for element in value.elements():
        is_vector = element.kind in ("INT", "LGL", "REAL", "CPLX", "STR")
        item = (
            to_column(element).to_numpy(object, na_value=None).tolist()
            if is_vector
            else _plain(element)
        )
        items.append(item[0] if is_vector and len(item) == 1 else item)
    names = value.text_attribute("names")
    return (
        dict(zip(names, items, strict=True)) if names and len(set(names)) == len(names) else items
    )


def _factor(value: RValue) -> "pd.Series[Any]":
    # addNA() makes NA a level, which pandas does not allow.
    recode, levels = pd.factorize(np.array(value.text_attribute("levels"), dtype=object))
    codes = np.append(-1, recode)[np.ma.filled(value.data, 0).astype(int)]
    dtype = pd.CategoricalDtype(pd.Index(levels, dtype=object), "ordered" in value.classes)
    return pd.Series(pd.Categorical.from_codes(codes, dtype=dtype))


def _moments(seconds: Any) -> "pd.Series[Any]":
    known = np.abs(seconds) < 9e12  # false for NA and Inf too
    moments = np.round(np.where(known, seconds, 0) * 1e6).astype(np.int64).view("datetime64[us]")
    return pd.Series(moments).where(known)


def _zone(value: RValue) -> tzinfo:
    """As in R, a time with no zone shows in the local one, and an unknown zone as UTC."""
    name = [*value.text_attribute("tzone"), ""][0]
    try:
        return ZoneInfo(name) if name else tzlocal()
    except (KeyError, ValueError, OSError):
        return UTC


def _wall_clock(value: RValue) -> "pd.Series[Any]":
    fields = {name: field.numbers() for name, field in value.members().items() if name != "zone"}
    months = np.nan_to_num((fields["year"] - 70) * 12 + fields["mon"]).astype("datetime64[M]")
    days = months.astype("datetime64[D]").astype(float) + fields["mday"] - 1
    seconds = days * 86_400 + fields["hour"] * 3600 + fields["min"] * 60 + fields["sec"]
    summer = np.broadcast_to(fields["isdst"] > 0, seconds.shape).copy()
    return _moments(seconds).dt.tz_localize(_zone(value), summer, "shift_forward")
