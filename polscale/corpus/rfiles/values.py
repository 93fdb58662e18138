"""A view of one parsed R object, with references and ALTREP forms resolved as R resolves them."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from polscale.common.errors import PolscaleError

if TYPE_CHECKING:
    from rdata.parser import RObject

_NULL_SLOT = "\x01NULL\x01"  # how R stores an S4 slot that holds NULL


class RValue:
    """`kind` is R's type name, such as "INT" or "STR", and `data` holds the elements."""

    def __init__(self, node: "RObject") -> None:
        while node.referenced_object is not None:
            node = node.referenced_object
        self.kind: str = node.info.type.name
        self.data: Any = node.value
        self._node, self._attributes = node, node.attributes
        if self.kind == "ALTREP":
            description, state, self._attributes = node.value
            self.kind, self.data = _expand(RValue(description.value[0]).symbol, RValue(state))

    @property
    def symbol(self) -> str:
        return str(self.data.value.decode("utf-8", "backslashreplace"))

    @property
    def is_null(self) -> bool:
        return self.kind == "NILVALUE" or (self.kind == "SYM" and self.symbol == _NULL_SLOT)

    def pairs(self) -> dict[str, "RValue"]:
        """The tagged entries of a pairlist, leaving out NULL ones."""
        entries, cell = {}, self
        while cell.kind == "LIST":
            value = RValue(cell.data[0])
            if cell._node.tag is not None and not value.is_null:
                entries[RValue(cell._node.tag).symbol] = value
            cell = RValue(cell.data[1])
        return entries

    @cached_property
    def attributes(self) -> dict[str, "RValue"]:
        return RValue(self._attributes).pairs() if self._attributes else {}

    def text_attribute(self, name: str) -> list[Any]:
        value = self.attributes.get(name)
        return list(value.data) if value and value.kind == "STR" else []

    @property
    def classes(self) -> list[str]:
        return self.text_attribute("class")

    def elements(self) -> list["RValue"]:
        return [RValue(node) for node in self.data] if self.kind == "VEC" else []

    def members(self) -> dict[str, "RValue"]:
        """A list's named elements, leaving out NULL ones."""
        named = zip(self.text_attribute("names"), self.elements(), strict=False)
        return {name: value for name, value in named if name and not value.is_null}

    def numbers(self) -> Any:
        """A numeric or logical vector as floats, with NaN for NA."""
        if self.kind not in ("REAL", "INT", "LGL"):
            raise ValueError(f"expected numbers, but found R's type {self.kind}")
        values = np.ma.filled(self.data.astype(float, copy=False), np.nan)
        missing = np.isnan(values)  # R's NA is a signalling NaN, which makes arithmetic warn
        return np.where(missing, np.nan, values) if missing.any() else values


def _expand(form: str, state: RValue) -> tuple[str, Any]:
    if form in ("compact_intseq", "compact_realseq"):
        length, first, step = state.data
        values = first + step * np.arange(int(length))
        return ("INT", values.astype(np.int32)) if form == "compact_intseq" else ("REAL", values)
    if form.startswith("wrap_"):
        wrapped = RValue(state.data[0])
        return wrapped.kind, wrapped.data
    if form == "deferred_string":
        source, scipen = RValue(state.data[0]), int(RValue(state.data[1]).data[0])
        penalty = scipen if source.kind == "REAL" else 99
        return "STR", [_as_character(number, penalty) for number in source.numbers().tolist()]
    raise PolscaleError(
        f"The file holds a vector in the form {form!r}, which only its own R package can read. "
        "In R, copy that docvar with `x[seq_along(x)]`, and save the dfm again."
    )


def _as_character(number: float, scipen: int) -> str | None:
    """R's as.character(): 15 digits, in whichever notation is shorter."""
    if not np.isfinite(number):
        return None if np.isnan(number) else "Inf" if number > 0 else "-Inf"
    rounded = float(f"{number:.15g}")
    fixed = np.format_float_positional(rounded, trim="-")
    scientific = np.format_float_scientific(rounded, trim="-")
    return fixed if len(fixed) <= len(scientific) + scipen else scientific
