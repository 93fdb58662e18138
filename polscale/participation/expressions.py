"""The variables of a formula, such as log(income), computed without running any code."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from polscale.common.errors import PolscaleError, listing
from polscale.corpus.dates import as_days
from polscale.corpus.labels import as_labels

NAME = r"`[^`]+`|(?:[^\W\d]|\.(?!\d))[\w.]*"
STRING = r"\"[^\"]*\"|'[^']*'"
_TOKEN = re.compile(rf"({STRING}|\d[\d.]*(?:[eE][-+]?\d+)?)|({NAME})(\s*\()?")
_DAY = r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})( [\d:]+)?"
_LOGICAL = {"TRUE": True, "FALSE": False}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.Pow: np.power, ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Eq: operator.eq,
    ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt,
    ast.GtE: operator.ge, ast.And: operator.and_, ast.Or: operator.or_, ast.Not: operator.invert,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "I": lambda x: x,
    "offset": lambda x: x,
    "factor": lambda x: x.astype("category"),
    "as.factor": lambda x: x.astype("category"),
    "scale": lambda x: (x - x.mean()) / x.std(),
    **{
        name: lambda x, name=name: getattr(np, name)(_number(x))
        for name in ("abs", "exp", "log", "log10", "log1p", "log2", "sqrt")
    },
}


def _number(value: Any) -> Any:
    if isinstance(value, pd.Series) and value.dtype.kind in "biuf":
        return pd.Series(value.to_numpy(float, na_value=np.nan), value.index)
    return value


def _typed(value: Any) -> Any:
    """Logicals with gaps, and dates from a text file, arrive as objects."""
    if isinstance(value, pd.Series) and value.dtype.kind == "O":
        kind = pd.api.types.infer_dtype(value)
        if kind == "boolean":
            return value.astype("boolean")
        if kind in ("date", "datetime") or (
            kind == "string" and value.dropna().str.fullmatch(_DAY).all()
        ):
            return pd.Series(as_days(value), value.index)
    return value


def _compare(op: ast.cmpop, one: Any, other: Any) -> Any:
    one, other = (
        pd.Series(_number(side), (one if isinstance(one, pd.Series) else other).index)
        for side in (one, other)
    )
    missing = one.isna() | other.isna()
    if "O" in (one.dtype.kind, other.dtype.kind) and "M" not in (one.dtype.kind, other.dtype.kind):
        if not isinstance(op, ast.Eq | ast.NotEq):
            raise TypeError("text has no order")
        one, other = (pd.Series(as_labels(side), side.index) for side in (one, other))  # as R does
    return _OPERATORS[type(op)](one, other).astype("boolean").mask(missing)


def evaluate(text: str, data: pd.DataFrame) -> "pd.Series[Any]":
    """Python's parser reads the expression, and only the operations above are carried out."""
    known: dict[str, Any] = {}

    def rename(token: re.Match[str]) -> str:
        if token[1]:
            return token[1]
        name, key = token[2].strip("`"), f"v{len(known)}"
        choices: Any = _FUNCTIONS if token[3] else {**_LOGICAL, **dict(data.items())}
        if name not in choices:
            kind = "function" if token[3] else "column"
            raise PolscaleError(
                f"The formula uses the {kind} {name!r}, which is not among "
                f"{listing(_FUNCTIONS if token[3] else data, 30)}. Correct it, or add a column."
            )
        known[key] = _typed(choices[name])
        return key + (token[3] or "")

    def compute(node: ast.AST) -> Any:
        match node:
            case ast.Constant(value=int() | float() | str() as value):
                return value if isinstance(value, str) else float(value)
            case ast.Name(id=key):
                return known[key]
            case ast.Call(func=ast.Name(id=key), args=[argument], keywords=[]):
                return known[key](compute(argument))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return ~compute(operand).astype("boolean")
            case ast.UnaryOp(op=op, operand=operand):
                return _OPERATORS[type(op)](_number(compute(operand)))
            case ast.BinOp(left=left, op=op, right=right):
                sides = (pd.Series(_number(compute(x)), data.index, float) for x in (left, right))
                return _OPERATORS[type(op)](*sides)
            case ast.BoolOp(op=op, values=[first, *rest]):
                result = compute(first).astype("boolean")
                for other in rest:
                    result = _OPERATORS[type(op)](result, compute(other).astype("boolean"))
                return result
            case ast.Compare(left=left, ops=[op], comparators=[right]):
                return _compare(op, compute(left), compute(right))
        raise SyntaxError("only arithmetic, comparisons and calls of one argument are allowed")

    pieces = re.split(f"({STRING})", _TOKEN.sub(rename, text))
    for pattern, python in ((r"\^", "**"), ("&+", " and "), (r"\|+", " or "), ("!(?!=)", " not ")):
        pieces[::2] = [re.sub(pattern, python, piece) for piece in pieces[::2]]
    try:
        with np.errstate(all="ignore"):
            value = compute(ast.parse("".join(pieces).strip(), mode="eval").body)
    except (AttributeError, KeyError, RecursionError, SyntaxError, TypeError, ValueError) as error:
        raise PolscaleError(
            f"Cannot compute {text} in the formula ({error}). Check the columns' types, or "
            "compute it as a column of its own."
        ) from error
    return pd.Series(value, data.index)
