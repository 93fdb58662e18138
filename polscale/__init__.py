"""Ideal points and topic attention from legislative speech."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polscale.analysis import Analysis as Analysis
    from polscale.analysis import fit_from_dfm as fit_from_dfm
    from polscale.attention.fit import fit_dynamic_topics as fit_dynamic_topics
    from polscale.attention.result import DynamicTopicsFit as DynamicTopicsFit
    from polscale.common.errors import PolscaleError as PolscaleError
    from polscale.common.errors import PolscaleWarning as PolscaleWarning
    from polscale.corpus.dfm import Dfm as Dfm
    from polscale.corpus.read import read_dfm as read_dfm
    from polscale.datasets import example_path as example_path
    from polscale.scaling.tbip.fit import fit_tbip as fit_tbip
    from polscale.scaling.tbip.result import TbipFit as TbipFit

__version__ = "0.1.0"

# Names load on first use, so that `import polscale` stays quick.
_HOMES = {
    "Analysis": "analysis",
    "Dfm": "corpus.dfm",
    "DynamicTopicsFit": "attention.result",
    "PolscaleError": "common.errors",
    "PolscaleWarning": "common.errors",
    "TbipFit": "scaling.tbip.result",
    "example_path": "datasets",
    "fit_dynamic_topics": "attention.fit",
    "fit_from_dfm": "analysis",
    "fit_tbip": "scaling.tbip.fit",
    "read_dfm": "corpus.read",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'polscale' has no attribute {name!r}")
    return getattr(import_module(f"polscale.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
