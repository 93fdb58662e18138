"""Each group's look. Shape, fill and dash differ as well as colour, for greyscale print."""

from collections.abc import Sequence
from typing import NamedTuple

from polscale.voteview.names import party_code


class Style(NamedTuple):
    colour: str
    marker: str
    filled: bool
    dash: str


# Okabe and Ito's colours, which colour-blind readers can tell apart.
_BLUE = Style("#0072B2", "circle", True, "solid")
_RED = Style("#D55E00", "triangle", False, "dashed")
_BLACK = Style("#1A1A1A", "circle", True, "solid")
_SPARE = (
    _BLUE,
    _RED,
    Style("#009E73", "square", True, "dotted"),
    Style("#CC79A7", "diamond", False, "dotdash"),
    Style("#1A1A1A", "cross", True, "solid"),
    Style("#E69F00", "plus", True, "dashed"),
)
_FIXED = {
    "": _BLACK,
    "Left": _BLUE,
    "Right": _RED,
    "Neutral": _BLACK,
    "Interval excludes zero": _BLACK,
    "Interval includes zero": Style("#999999", "circle", False, "solid"),
}


def styles(groups: Sequence[str]) -> dict[str, Style]:
    fixed = {g: _FIXED.get(g) or {100: _BLUE, 200: _RED}.get(party_code(g) or 0) for g in groups}
    spare = [style for style in _SPARE if style not in fixed.values()]
    others = [group for group in groups if not fixed[group]]
    return {g: fixed[g] or spare[others.index(g) % len(spare)] for g in groups}
