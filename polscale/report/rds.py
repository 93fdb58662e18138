"""`write_rds`: a table as an R data frame."""

import gzip
import struct
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from rdata.conversion.to_r import ConverterFromPythonToR, build_r_object
from rdata.missing import R_FLOAT_NA
from rdata.parser import CharFlags, RObject, RObjectType
from rdata.unparser._xdr import UnparserXDR

from polscale.common.errors import PolscaleError
from polscale.common.files import PathLike, writing
from polscale.common.tables import table as plain_table
from polscale.corpus.dates import as_days
from polscale.corpus.tabular.read import Wanted, read_table


class _Writer(UnparserXDR):
    """Takes a column of text as an array. rdata would build and inspect an object for each cell."""

    def unparse_r_object(self, obj: RObject) -> None:
        if obj.info.type is RObjectType.STR and isinstance(obj.value, np.ndarray):
            self.file.write(struct.pack(">ii", RObjectType.STR.value, len(obj.value)))
            self.file.write(b"".join(map(cache(_cell), obj.value)))
        else:
            super().unparse_r_object(obj)


def _cell(text: str | None) -> bytes:
    if text is None:
        return struct.pack(">ii", RObjectType.CHAR.value, -1)
    encoding, data = CharFlags.ASCII if text.isascii() else CharFlags.UTF8, text.encode()
    return struct.pack(">ii", encoding << 12 | RObjectType.CHAR.value, len(data)) + data


def write_rds(table: pd.DataFrame, path: PathLike) -> str:
    """Write a table for R's readRDS(), with its dates as `Date`, and return the path."""
    if isinstance(table, bytearray):  # from R
        table = read_table(table, Wanted("a data frame", (), verbatim=True))[0]
    if not isinstance(table, pd.DataFrame):
        raise PolscaleError(
            f"`table` must be a data frame, not a {type(table).__name__}. Save a fit with "
            "save_fit()."
        )
    dated = [name == "date" or column.dtype.kind == "M" for name, column in table.items()]
    frame, converter = plain_table(table.rename(columns=str)), ConverterFromPythonToR()
    columns = [
        _vector(frame[name], is_date, converter) for name, is_date in zip(frame, dated, strict=True)
    ]
    about = {
        "names": np.array(frame.columns, str),
        "class": "data.frame",
        "row.names": np.arange(1, len(frame) + 1, dtype=np.int32),
    }
    attributes = converter.convert_to_r_attributes(about)
    whole = build_r_object(RObjectType.VEC, value=columns, is_object=True, attributes=attributes)
    with writing(path) as scratch, gzip.open(scratch, "wb", compresslevel=6) as stream:
        _Writer(stream).unparse_r_data(replace(converter.convert_to_r_data(None), object=whole))
    return str(path)


def _vector(column: "pd.Series[Any]", is_date: bool, converter: Any) -> RObject:
    missing, kind = column.isna().to_numpy(), column.dtype.kind
    values: Any
    if is_date:
        values = np.where(missing, R_FLOAT_NA, as_days(column).astype(np.int64))
        attributes = converter.convert_to_r_attributes({"class": "Date"})
        return build_r_object(RObjectType.REAL, value=values, is_object=True, attributes=attributes)
    if kind == "b" or (kind == "i" and column.dtype.itemsize == 4):
        values = np.ma.array(
            column.to_numpy(bool if kind == "b" else np.int32, na_value=0), mask=missing
        )
    elif kind in "iuf":
        values = np.where(missing, R_FLOAT_NA, column.to_numpy(float, na_value=np.nan))
    else:
        texts = np.array([str(value) for value in column.tolist()], object)
        if any("\0" in text for text in texts):
            raise PolscaleError(
                f"The column {column.name!r} holds a NUL character, which R's text cannot. "
                "Remove it, as with `.str.replace('\\0', '')`."
            )
        return build_r_object(RObjectType.STR, value=np.where(missing, np.array(None), texts))
    return converter.convert_to_r_object(values)
