"""polscale's public functions and methods, as read from the code."""

import inspect
from dataclasses import dataclass, field
from typing import Any

import polscale

# Methods that polscale's own modules call, and users do not.
_INTERNAL = {
    "group_members", "history", "provenance", "restore_history", "term_probabilities",
    "topics_named", "with_labels",
}  # fmt: skip


@dataclass
class Entry:
    """A function, or all the methods of one name."""

    name: str
    parameters: dict[str, inspect.Parameter] = field(default_factory=dict)
    docs: dict[str, list[str]] = field(default_factory=dict)  # each text, with the classes it suits
    is_method: bool = False

    def add(self, function: Any, owner: str | None = None) -> "Entry":
        for name, parameter in inspect.signature(function).parameters.items():
            if name != "self":
                kept = self.parameters.setdefault(name, parameter)
                if kept.default != parameter.default:
                    raise ValueError(f"{self.name}() has two defaults for {name}")
        text = inspect.getdoc(function)
        if not text:
            raise ValueError(f"{self.name}() has no docstring")
        if not text.startswith("See "):
            self.docs.setdefault(text, []).extend([owner] if owner else [])
        return self


def classes() -> dict[str, type]:
    found = {name: getattr(polscale, name) for name in polscale.__all__}
    return {n: c for n, c in found.items() if inspect.isclass(c) and not issubclass(c, Exception)}


def functions() -> list[Entry]:
    found = {name: getattr(polscale, name) for name in polscale.__all__}
    found |= {name: getattr(polscale.datasets, name) for name in polscale.datasets.__all__}
    return [
        Entry(name).add(value) for name, value in sorted(found.items()) if inspect.isfunction(value)
    ]


def methods() -> list[Entry]:
    found: dict[str, Entry] = {}
    for owner, kind in classes().items():
        for name, method in inspect.getmembers(kind, inspect.isfunction):
            if not name.startswith("_") and name not in _INTERNAL:
                found.setdefault(name, Entry(name, is_method=True)).add(method, owner)
    return [found[name] for name in sorted(found)]
