"""Results as JSON values and a list of numeric arrays, and back. No code is stored."""

import datetime
from dataclasses import fields, is_dataclass
from importlib import import_module
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import scipy.sparse as sp

from polscale.common.checks import sound_sparse
from polscale.common.fit import Array, Exclusion

# The only classes that a file can ask for. These names, and the classes' fields, are the format.
_CLASSES = {
    "analysis": ["Analysis"],
    "attention.result": ["DynamicTopicsFit"],
    "common.provenance": ["Provenance"],
    "participation.result": ["ParticipationFit", "Model", "Regression"],
    "scaling.irt": ["IrtFit"],
    "scaling.tbip.crossfit": ["Scorer"],
    "scaling.tbip.placement": ["Placer"],
    "scaling.tbip.polarity": ["Polarity", "Expansion"],
    "scaling.tbip.result": ["TbipFit"],
    "scaling.tbip.subgroups": ["Subgroups"],
    "scaling.tbip.wording": ["Wording"],
    "scaling.uncertainty": ["Parts"],
    "scaling.validation": ["Validation"],
    "scaling.wordfish.fit": ["WordfishFit"],
    "scaling.wordfish.wordshoal": ["WordshoalFit"],
    "selection": ["TopicSearch"],
}
_MODULES = {name: f"polscale.{module}" for module, names in _CLASSES.items() for name in names}


def encode(value: Any, arrays: list[Array]) -> Any:
    """Scalars and lists stand for themselves. Everything else is {kind: content}."""

    def each(items: Any) -> list[Any]:
        return [item if type(item) is str else encode(item, arrays) for item in items]

    if value is None or value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, np.datetime64 | datetime.date):
        return {"moment": pd.Timestamp(value).isoformat()}
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, bool | int | str):
        return value
    if isinstance(value, float):
        return value if np.isfinite(value) else {"float": repr(value)}
    if isinstance(value, list):
        return each(value)
    if isinstance(value, tuple):
        if value and isinstance(value[0], Exclusion):
            return {"exclusions": value}
        return {"tuple": each(value)}
    if isinstance(value, dict):
        return {"dict": [each(value), each(value.values())]}
    if isinstance(value, np.ndarray):
        if value.dtype.kind in "OU":
            return {"objects": each(value.tolist())}
        arrays.append(_narrowed(value))
        return {"array": [len(arrays) - 1, value.dtype.str]}
    if sp.issparse(value):
        return {"sparse": each([value.data, value.indices, value.indptr, value.shape])}
    if isinstance(value, pd.DataFrame):
        columns = [each(_column_parts(column)) for _, column in value.items()]
        return {"table": [len(value), list(value.columns), columns]}
    if is_dataclass(value) and type(value).__name__ in _MODULES:
        parts = {field.name: encode(getattr(value, field.name), arrays) for field in fields(value)}
        return {"object": [type(value).__name__, parts]}
    return str(value)  # an exotic value in a docvar, which the tables show as text anyway


def _narrowed(array: Array) -> Array:
    """Counts and term numbers take a half or a quarter of the space."""
    if (
        array.dtype.kind in "if"
        and array.size > 10_000
        and array.min() >= 0
        and array.max() < 2**16
    ):
        small = array.astype(np.min_scalar_type(int(array.max())))
        return small if array.dtype.kind == "i" or (small == array).all() else array
    return array


def _column_parts(column: "pd.Series[Any]") -> list[Any]:
    dtype = column.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return ["factor", column.cat.codes.to_numpy(), list(dtype.categories), bool(dtype.ordered)]
    if isinstance(dtype, pd.DatetimeTZDtype):
        if zone := getattr(dtype.tz, "key", None):
            return ["zoned", column.dt.tz_convert(None).to_numpy(), zone]
        column = column.dt.tz_localize(None)  # an unnamed zone: keep the days as they were read
    elif not isinstance(dtype, np.dtype) and dtype.kind in "biuf":
        return [
            "nullable",
            column.to_numpy(dtype.numpy_dtype, na_value=0),
            column.isna().to_numpy(),
        ]
    return [
        "plain",
        column.to_numpy()
        if column.dtype.kind in "biufM"
        else column.to_numpy(object, na_value=None),
    ]


def _column(kind: str, values: Array, *rest: Any) -> Any:
    if kind == "factor":
        return pd.Categorical.from_codes(values, pd.Index(rest[0], dtype=object), rest[1])
    column = pd.Series(values, dtype=values.dtype)
    if kind == "zoned":
        return column.dt.tz_localize("UTC").dt.tz_convert(ZoneInfo(rest[0]))
    return pd.Series(pd.array(values)).mask(rest[0]) if kind == "nullable" else column


def decode(value: Any, array: Any) -> Any:
    """`array` reads an array by its number."""
    if isinstance(value, list):
        return [item if type(item) is str else decode(item, array) for item in value]
    if not isinstance(value, dict):
        return value
    [(kind, content)] = value.items()
    match kind:
        case "moment":
            return pd.Timestamp(content)
        case "float":
            return float(content)
        case "exclusions":
            return tuple(Exclusion(*row) for row in content)
        case "tuple":
            return tuple(decode(content, array))
        case "dict":
            return dict(zip(*decode(content, array), strict=True))
        case "objects":
            return np.fromiter(decode(content, array), object, len(content))
        case "array" if np.dtype(content[1]).kind in "biufM":
            return array(content[0]).astype(content[1], copy=False)
        case "sparse":
            *parts, shape = decode(content, array)
            return sound_sparse(sp.csr_array(tuple(parts), shape))
        case "table":
            n_rows, names, columns = decode(content, array)
            named = {name: _column(*parts) for name, parts in zip(names, columns, strict=True)}
            return pd.DataFrame(named) if named else pd.DataFrame(index=range(n_rows))
        case "object":
            name, parts = content
            build = getattr(import_module(_MODULES[name]), name)
            return build(**{key: decode(part, array) for key, part in parts.items()})
    raise ValueError(f"unknown kind of value {kind!r}")
