"""From an R formula and a table to a design matrix with R's column names."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from formulaic import model_matrix
from formulaic.errors import FormulaicError

from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Array
from polscale.corpus.labels import as_label
from polscale.participation.expressions import NAME, STRING, evaluate

INTERCEPT = "(Intercept)"
_MAX_CHARACTERS, _MAX_COLUMNS = 5000, 1000
_PIECE = re.compile(rf"{STRING}|%in%|{NAME}|\d+|\S")


@dataclass(frozen=True)
class Formula:
    """`skeleton` has v0, v1 and so on in place of the variables, and is all that formulaic sees."""

    text: str
    skeleton: str
    variables: tuple[str, ...]
    offsets: tuple[str, ...]

    @classmethod
    def parse(cls, text: object, columns: list[str]) -> "Formula":
        """`columns` are what a dot stands for."""
        if not isinstance(text, str) or len(text) > _MAX_CHARACTERS:
            raise PolscaleError(
                f"`formula` must be text of at most {_MAX_CHARACTERS:,} characters, such as "
                f"'~ republican + extremity', not {str(text)[:60]!r}."
            )
        right = text.partition("~")[2] if "~" in text else text
        variables: list[str] = []
        skeleton, offsets, at = [], [], 0

        def placeholder(name: str) -> str:
            if name not in variables:
                variables.append(name)
            return f"v{variables.index(name)}"

        while piece := _PIECE.search(right, at):
            token, at = piece[0], piece.end()
            if token == ".":
                names = (n if re.fullmatch(NAME, n) else f"`{n}`" for n in columns)
                skeleton.append(f"({' + '.join(map(placeholder, names)) or 1})")
            elif re.fullmatch(NAME, token):
                at = _end_of_call(right, at)
                name = right[piece.start() : at]
                if token == "offset" and name != token:
                    if skeleton and skeleton.pop() != "+":
                        raise PolscaleError(f"In the formula, {name} must be added, with +.")
                    offsets.append(name)
                else:
                    skeleton.append(placeholder(name))
            elif token in ("%in%", *"+-*/:^()") or (token.isdecimal() and int(token) < 10):
                skeleton.append(token)
            else:
                raise PolscaleError(
                    f"The formula cannot have {token!r} there. Put comparisons and arithmetic "
                    "inside I(), as in I(age > 60)."
                )
        return cls(text, " ".join(skeleton) or "1", tuple(variables), tuple(offsets))


def _end_of_call(text: str, at: int) -> int:
    if not text[at:].lstrip().startswith("("):
        return at
    depth = 0
    for piece in _PIECE.finditer(text, at):
        depth += {"(": 1, ")": -1}.get(piece[0], 0)
        if not depth:
            return piece.end()
    raise PolscaleError("A bracket in the formula is never closed.")


@dataclass(frozen=True)
class Design:
    matrix: Array  # for the complete rows
    terms: list[str]
    offset: Array
    lacks: Array  # for every row of the data: its first missing variable, or None

    @classmethod
    def of(cls, formula: Formula, data: pd.DataFrame) -> "Design":
        values = {name: evaluate(name, data) for name in (*formula.variables, *formula.offsets)}
        lacks = np.full(len(data), None, dtype=object)
        for name, column in reversed(values.items()):
            lacks[column.isna().to_numpy()] = name
            if column.dtype.kind == "f" and np.isinf(column).any():
                raise PolscaleError(
                    f"{name} is infinite for "
                    f"{listing(data['author'][np.isinf(column)].unique(), 3)}"
                    ". Change the formula, or leave those rows out."
                )
        complete = pd.isna(lacks)
        if not complete.any():
            raise PolscaleError(f"No row has all of {listing(values)}. Fill in the missing values.")
        columns = {
            f"v{i}": _regressor(name, values[name][complete])
            for i, name in enumerate(formula.variables)
        }
        try:
            frame = pd.DataFrame(columns, data.index[complete])
            matrix = model_matrix(formula.skeleton, frame, context={})
            offset = sum(values[name][complete].to_numpy(float) for name in formula.offsets)
        except (FormulaicError, TypeError, ValueError) as error:
            raise PolscaleError(
                f"{formula.text!r} is not a formula that can be fitted. Write it as in R, such "
                "as '~ party * freshman + log(income) + offset(log(days))', with a numeric offset."
            ) from error
        if not 0 < matrix.shape[1] <= _MAX_COLUMNS:
            raise PolscaleError(
                f"The formula gives {matrix.shape[1]:,} coefficients; 1 to {_MAX_COLUMNS:,} are "
                "allowed."
            )
        levels = {name: values[name][complete] for name in formula.variables}
        terms = [_r_name(term, formula.variables, levels) for term in matrix.columns]
        return cls(matrix.to_numpy(float), terms, offset + np.zeros(len(frame)), lacks)


def _levels(column: "pd.Series[Any]") -> list[Any]:
    """Those in use: a factor's in its own order, and text as R sorts it."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return list(column.cat.remove_unused_categories().cat.categories)
    return sorted(column.unique(), key=lambda value: (str(value).lower(), str(value).swapcase()))


def _regressor(name: str, column: "pd.Series[Any]") -> Any:
    if column.dtype.kind == "M":
        return (column.dt.tz_localize(None) - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)
    if column.dtype.kind in "iuf":
        return column.to_numpy(float)
    levels = [False, True] if column.dtype.kind == "b" else _levels(column)
    if column.dtype.kind != "b" and not isinstance(column.dtype, pd.CategoricalDtype):
        numeric = pd.to_numeric(pd.Series(levels, dtype=object), errors="coerce").notna()
        if len(levels) > 10 and numeric.mean() > 0.5:
            odd = [level for level, fine in zip(levels, numeric, strict=True) if not fine]
            raise PolscaleError(
                f"{name} looks numeric, but is text, as in {listing(odd or levels, 3)}. Convert "
                f"it, or write factor({name}) if its values are categories."
            )
    codes = pd.Index(levels, dtype=object).get_indexer(pd.Index(column, dtype=object))
    return pd.Categorical.from_codes(codes, range(len(levels)))


def _r_name(term: str, variables: tuple[str, ...], values: dict[str, Any]) -> str:
    def spell(part: re.Match[str]) -> str:
        name = variables[int(part[1])]
        if part[2] is None:
            return name
        if values[name].dtype.kind == "b":
            return name + ("FALSE", "TRUE")[int(part[2])]
        return f"{name}{as_label(_levels(values[name])[int(part[2])])}"

    parts = sorted(term.split(":"), key=lambda part: int(re.sub(r"\[.*|\D", "", part) or 0))
    spelled = (re.sub(r"v(\d+)(?:\[(?:T\.)?(\d+)\])?", spell, part) for part in parts)
    return INTERCEPT if term == "Intercept" else ":".join(spelled)
