"""The R package's one way in. Only plain values cross, so reticulate has nothing to guess."""

import re
import sys
import warnings
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd

import polscale
from polscale.common.errors import PolscaleError, PolscaleWarning, listing
from polscale.common.provenance import versions
from polscale.common.tables import R_INTEGER_NA
from polscale.corpus.dfm import Dfm
from polscale.corpus.sources import as_dfm
from polscale.report import charts, storage
from polscale.report.palette import styles
from polscale.report.results import KINDS, kind_of

_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_NAMES = {"author", "debate", "doc_id", "group", "id", "label", "panel", "term", "text"}
_PARTS = ("tbip", "topics", "participation")


class Handle:
    """Keeps a fit in Python while R holds it."""

    def __init__(self, fit: Any) -> None:
        self._fit = fit


def call(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Call a function, or a method of `self`. Errors and warnings come back as values."""
    reply: dict[str, Any] = {}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PolscaleWarning)
        try:
            arguments = _from_r(arguments or {})
            function = (
                _method(arguments.pop("self"), name) if "self" in arguments else _function(name)
            )
            try:
                signature(function).bind(**arguments)
            except TypeError as error:
                accepted = listing(signature(function).parameters, 30)
                raise PolscaleError(f"{name}(): {error}. Here it takes: {accepted}.") from error
            reply["value"] = _to_r(function(**arguments))
        except PolscaleError as error:
            reply["error"] = str(error)
    return reply | {"warnings": [str(warning.message) for warning in caught]}


def _function(name: str) -> Any:
    return _EXTRAS.get(name) or getattr(
        polscale if name in polscale.__all__ else polscale.datasets, name
    )


def _method(target: Any, name: str) -> Any:
    if type(target).__name__ not in KINDS:
        if not hasattr(Dfm, name):
            kind_of(target)
        target = as_dfm(target)
    if hasattr(target, name):
        return getattr(target, name)
    able = [part for part in _PARTS if hasattr(getattr(target, part, None), name)]
    if len(able) == 1 or (able and name == "tidy"):
        return getattr(getattr(target, able[0]), name)
    choices = " or ".join(f"{name}(fit${part})" for part in able)
    raise PolscaleError(
        f"Say which model: {choices}."
        if able
        else f"{name}() does not apply to this {type(target).__name__}. See ?{name}."
    )


def _from_r(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _from_r(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_from_r(item) for item in value]
    return value._fit if isinstance(value, Handle) else value


def _to_r(value: Any) -> Any:
    if isinstance(value, pd.DataFrame):
        return {
            "is": "table",
            "rows": len(value),
            "names": list(value.columns),
            "columns": [_column(str(name), column) for name, column in value.items()],
        }
    if isinstance(value, Dfm):
        counts = value.counts.tocsc()
        cells = {"i": counts.indices, "p": counts.indptr, "x": counts.data.astype(float)}
        about = {"terms": value.terms, "doc_ids": value.doc_ids, "docvars": _to_r(value.docvars)}
        return {"is": "dfm", "history": value.history(), **cells, **about}
    if type(value).__name__ in KINDS:
        return _described(value) | {"stored": storage.to_bytes(value)}
    if isinstance(value, dict):
        return {"is": "list", "items": {key: _to_r(item) for key, item in value.items()}}
    return {"is": "plain", "value": value}


def _described(fit: Any) -> dict[str, Any]:
    found = {
        "is": "fit",
        "kind": kind_of(fit),
        "handle": Handle(fit),
        "text": repr(fit),
        "warnings": list(getattr(fit, "warnings", ())),
    }
    if kind_of(fit) == "Analysis":
        found["parts"] = {name: _described(part) for name in _PARTS if (part := getattr(fit, name))}
        found["members"] = _to_r(fit.members)
    return found


def _column(name: str, column: "pd.Series[Any]") -> dict[str, Any]:
    kind = column.dtype.kind
    if kind == "b" or (kind in "iu" and not column.abs().ge(2**31).any()):
        values = column.astype("Int32").to_numpy(np.int32, na_value=R_INTEGER_NA)
        return {"type": "logical" if kind == "b" else "integer", "values": values}
    if kind in "iuf":
        return {"type": "double", "values": column.to_numpy(float, na_value=np.nan)}
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        seconds = (column - pd.Timestamp(0, tz="UTC")).dt.total_seconds().to_numpy()
        return {"type": "POSIXct", "values": seconds, "levels": [getattr(column.dt.tz, "key", "")]}
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, levels, r_type = column.cat.codes, list(map(str, column.cat.categories)), "factor"
    else:
        if kind == "M":
            column = column.dt.tz_localize(None).dt.strftime("%Y-%m-%d")
        codes, distinct = pd.factorize(column.map(str, na_action="ignore"))
        levels = list(distinct)
        dated = (
            name not in _NAMES
            and (levels or name == "date")
            and all(map(_ISO_DAY.fullmatch, levels))
        )
        r_type = "Date" if dated else "character"
    return {
        "type": r_type,
        "values": np.where(codes < 0, R_INTEGER_NA, codes.astype(np.int32) + 1).astype(np.int32),
        "levels": levels,
    }


def _revive(stored: bytearray, part: str | None) -> Handle:
    fit = storage.load_fit(stored)
    return Handle(getattr(fit, part) if part else fit)


def _chart(fit: Any, kind: str | None = None, **options: Any) -> dict[str, Any]:
    spec = charts.chart(fit, kind, **options)
    looks = styles(spec.groups)
    return vars(spec) | {"groups": pd.DataFrame(list(looks.values())).assign(group=list(looks))}


def _info() -> dict[str, str]:
    from polscale.kernels.runtime import find_device

    return {"executable": sys.executable, **versions(), "device": str(find_device("auto"))}


_EXTRAS: dict[str, Any] = {"revive": _revive, "chart": _chart, "info": _info}
