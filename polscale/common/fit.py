"""The base of all fits: what was used, what was left out, and how the optimiser fared."""

import inspect
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, is_dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from polscale.common.errors import PolscaleWarning, counted
from polscale.common.provenance import Provenance
from polscale.common.tables import table

Array = NDArray[Any]


class Exclusion(NamedTuple):
    kind: str
    id: str
    reason: str


def exclusion_table(model: str, exclusions: Iterable[Exclusion]) -> pd.DataFrame:
    rows = [(model, *exclusion) for exclusion in exclusions]
    return table(pd.DataFrame(rows, columns=["model", *Exclusion._fields], dtype=object))


def summary_text(lines: list[str], exclusions: Iterable[Exclusion], notes: Iterable[str]) -> str:
    kinds = Counter(exclusion.kind for exclusion in exclusions)
    if kinds:
        amounts = ", ".join(counted(n, kind) for kind, n in kinds.most_common())
        lines = [*lines, f"Dropped: {amounts}. See dropped()."]
    return "\n".join(lines + [f"Warning: {message}" for message in notes])


def warn(message: str) -> str:
    """Warn at the user's own line, and return the text for the fit to keep."""
    package, level, frame = str(Path(__file__).parents[1]), 1, inspect.currentframe()
    while frame is not None and frame.f_code.co_filename.startswith(package):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, PolscaleWarning, stacklevel=level)
    return message


def map_arrays(function: Callable[[Any], Any], value: Any, kind: type) -> Any:
    """A copy of nested dataclasses, tuples and dictionaries, with each array of `kind` mapped."""
    if isinstance(value, kind):
        return function(value)
    if isinstance(value, dict):
        return {key: map_arrays(function, item, kind) for key, item in value.items()}
    if type(value) is tuple:
        return tuple(map_arrays(function, item, kind) for item in value)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **map_arrays(function, vars(value), kind))
    return value


def freeze(result: object) -> None:
    map_arrays(lambda array: array.setflags(write=False), vars(result), np.ndarray)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Fit:
    """A fitted model. It never changes; methods that adjust it return a new one."""

    model: ClassVar[str]

    estimator: str
    doc_ids: Array
    terms: Array
    exclusions: tuple[Exclusion, ...]
    warnings: tuple[str, ...]
    histories: tuple[Array, ...]  # the objective by iteration, for each start
    best_start: int
    converged: bool
    seed: int
    device: str
    provenance: Provenance

    def __post_init__(self) -> None:
        freeze(self)

    def glance(self) -> pd.DataFrame:
        """One row that describes the fit. `objective` is the quantity that was maximised."""
        history = self.histories[self.best_start]
        row = {
            "model": self.model,
            "estimator": self.estimator,
            "nobs": len(self.doc_ids),
            "n_terms": len(self.terms),
            "n_topics": getattr(self, "n_topics", None),
            "objective": history[-1],
            "n_iter": len(history),
            "converged": self.converged,
            "orientation": getattr(self, "orientation", None),
            "seed": self.seed,
            "device": self.device,
        }
        return table(pd.DataFrame([row]).astype({"n_topics": "Int32"}))

    def _documents(self, docvars: pd.DataFrame, added: dict[str, Any]) -> pd.DataFrame:
        own = docvars.drop(columns=["doc_id", *added], errors="ignore")
        return table({"doc_id": self.doc_ids, **dict(own.items()), **added})

    def convergence(self) -> pd.DataFrame:
        """The objective after each iteration of each start."""
        lengths = [len(history) for history in self.histories]
        return table(
            {
                "start": np.repeat(np.arange(1, len(lengths) + 1), lengths),
                "iteration": np.concatenate([np.arange(1, n + 1) for n in lengths]),
                "objective": np.concatenate(self.histories),
            }
        )

    def dropped(self) -> pd.DataFrame:
        """Every document, term or author that the fit left out, with the reason."""
        return exclusion_table(self.model, self.exclusions)

    def _summary(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return summary_text(self._summary(), self.exclusions, self.warnings)
