"""What a result was made from, for replication."""

import hashlib
import json
import platform
from dataclasses import dataclass
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any

import numpy as np

import polscale


@cache
def versions() -> dict[str, str]:
    found = {"polscale": polscale.__version__, "python": platform.python_version()}
    for name in ("numpy", "scipy", "pandas", "numba", "torch", "statsmodels"):
        try:
            found[name] = version(name)
        except PackageNotFoundError:
            found[name] = "not installed"
    return found


def fingerprint(*parts: Any) -> str:
    digest = hashlib.sha256()
    for part in parts:
        numeric = isinstance(part, np.ndarray) and part.dtype != object
        digest.update(part.tobytes() if numeric else json.dumps(list(part)).encode())
    return digest.hexdigest()


@dataclass(frozen=True)
class Provenance:
    input_hash: str
    settings: dict[str, Any]
    versions: dict[str, str]
    recipe: dict[str, Any] | None = None  # by which make_dfm counted the texts

    @classmethod
    def of(
        cls, input_hash: str, recipe: dict[str, Any] | None = None, **settings: Any
    ) -> "Provenance":
        return cls(input_hash, settings, dict(versions()), recipe)
