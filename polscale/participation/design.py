"""From an R formula and a table to a design matrix with R's column names."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

import formulaic
import numpy as np
import pandas as pd
from formulaic.errors import FormulaicError

from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Array
from polscale.corpus.labels import as_label
from polscale.participation.expressions import NAME, STRING, evaluate

Column = tuple[str, Array]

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
                skeleton.append(":" if token == "%in%" else token)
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
        variables = {name: _columns(name, values[name][complete]) for name in formula.variables}
        try:
            terms = [
                sorted(int(factor.expr[1:]) for factor in term.factors if factor.expr != "1")
                for term in formulaic.Formula(formula.skeleton)
            ]
            offset = sum(values[name][complete].to_numpy(float) for name in formula.offsets)
        except (FormulaicError, TypeError, ValueError) as error:
            raise PolscaleError(
                f"{formula.text!r} is not a formula that can be fitted. Write it as in R, such "
                "as '~ party * freshman + log(income) + offset(log(days))', with a numeric offset."
            ) from error
        ones = np.ones(complete.sum())
        columns = dict(islice(_coded(terms, list(variables.values()), ones), _MAX_COLUMNS + 1))
        if not 0 < len(columns) <= _MAX_COLUMNS:
            raise PolscaleError(f"The formula must give 1 to {_MAX_COLUMNS:,} coefficients.")
        return cls(np.column_stack(list(columns.values())), list(columns), offset * ones, lacks)


def _coded(terms: list[list[int]], variables: list[list[Column]], ones: Array) -> Iterator[Column]:
    """R's rule: a factor loses its first level where the rest of its term is already spanned."""
    spans_one = [] in terms
    for place, term in enumerate(terms):
        parts = []
        for i in term:
            rest, is_factor = set(term) - {i}, len(variables[i]) > 1
            spanned = not rest or any(rest <= set(earlier) for earlier in terms[:place])
            parts.append(variables[i][is_factor and spanned and spans_one :])
            spans_one |= is_factor
        for chosen in product(*parts[::-1]):
            name = ":".join(label for label, _ in chosen[::-1])
            yield name or INTERCEPT, math.prod((values for _, values in chosen), start=ones)


def _levels(column: "pd.Series[Any]") -> list[Any]:
    """Those in use: a factor's in its own order, and text as R sorts it."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return list(column.cat.remove_unused_categories().cat.categories)
    return sorted(column.unique(), key=lambda value: (str(value).lower(), str(value).swapcase()))


def _columns(name: str, column: "pd.Series[Any]") -> list[Column]:
    """A number's one column, or an indicator for each level."""
    if column.dtype.kind == "M":
        column = (column.dt.tz_localize(None) - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)
    if column.dtype.kind in "iuf":
        return [(name, column.to_numpy(float))]
    levels = [False, True] if column.dtype.kind == "b" else _levels(column)
    if column.dtype.kind != "b" and not isinstance(column.dtype, pd.CategoricalDtype):
        numeric = pd.to_numeric(pd.Series(levels, dtype=object), errors="coerce").notna()
        if numeric.mean() > 0.5 and (len(levels) > 10 or not numeric.all()):
            odd = [level for level, fine in zip(levels, numeric, strict=True) if not fine]
            raise PolscaleError(
                f"{name} looks numeric, but is text, as in {listing(odd or levels, 3)}. Convert "
                f"it, or write factor({name}) if its values are categories."
            )
    if not 1 < len(levels) <= _MAX_COLUMNS:
        raise PolscaleError(
            f"{name} has {len(levels):,} levels, and a factor needs 2 to {_MAX_COLUMNS:,}. Take it "
            "out of the formula."
        )
    labels = ["FALSE", "TRUE"] if column.dtype.kind == "b" else map(as_label, levels)
    return [
        (f"{name}{label}", (column == level).to_numpy(float))
        for label, level in zip(labels, levels, strict=True)
    ]
