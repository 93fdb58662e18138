"""Ideal points and topic attention from legislative speech."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from polscale.common.collector import collector_paused

if TYPE_CHECKING:
    from polscale.analysis import Analysis as Analysis
    from polscale.analysis import fit_from_dfm as fit_from_dfm
    from polscale.attention.fit import fit_dynamic_topics as fit_dynamic_topics
    from polscale.attention.result import DynamicTopicsFit as DynamicTopicsFit
    from polscale.batches import fit_each as fit_each
    from polscale.common.errors import PolscaleError as PolscaleError
    from polscale.common.errors import PolscaleWarning as PolscaleWarning
    from polscale.corpus.dfm import Dfm as Dfm
    from polscale.corpus.read import read_dfm as read_dfm
    from polscale.corpus.text.make import make_dfm as make_dfm
    from polscale.corpus.text.speeches import read_speeches as read_speeches
    from polscale.datasets import example_path as example_path
    from polscale.participation.fit import fit_participation as fit_participation
    from polscale.participation.result import ParticipationFit as ParticipationFit
    from polscale.report.export import write_tables as write_tables
    from polscale.report.html import write_report as write_report
    from polscale.report.plots import plot as plot
    from polscale.report.plots import plot_data as plot_data
    from polscale.report.rds import write_rds as write_rds
    from polscale.report.storage import load_fit as load_fit
    from polscale.report.storage import save_fit as save_fit
    from polscale.scaling.irt import IrtFit as IrtFit
    from polscale.scaling.irt import fit_irt as fit_irt
    from polscale.scaling.tbip.fit import fit_tbip as fit_tbip
    from polscale.scaling.tbip.result import TbipFit as TbipFit
    from polscale.scaling.validation import Validation as Validation
    from polscale.scaling.validation import validate as validate
    from polscale.scaling.wordfish.fit import WordfishFit as WordfishFit
    from polscale.scaling.wordfish.fit import fit_wordfish as fit_wordfish
    from polscale.scaling.wordfish.wordshoal import WordshoalFit as WordshoalFit
    from polscale.scaling.wordfish.wordshoal import fit_wordshoal as fit_wordshoal
    from polscale.selection import TopicSearch as TopicSearch
    from polscale.selection import search_topics as search_topics
    from polscale.voteview.download import download_voteview as download_voteview
    from polscale.voteview.files import read_voteview_members as read_voteview_members
    from polscale.voteview.files import read_voteview_rollcalls as read_voteview_rollcalls
    from polscale.voteview.match import match_voteview as match_voteview
    from polscale.voteview.votes import read_voteview_votes as read_voteview_votes

__version__ = "0.1.0"

# Names load on first use, so that `import polscale` stays quick.
_HOMES = {
    "Analysis": "analysis",
    "Dfm": "corpus.dfm",
    "DynamicTopicsFit": "attention.result",
    "IrtFit": "scaling.irt",
    "ParticipationFit": "participation.result",
    "PolscaleError": "common.errors",
    "PolscaleWarning": "common.errors",
    "TbipFit": "scaling.tbip.result",
    "TopicSearch": "selection",
    "Validation": "scaling.validation",
    "WordfishFit": "scaling.wordfish.fit",
    "WordshoalFit": "scaling.wordfish.wordshoal",
    "download_voteview": "voteview.download",
    "example_path": "datasets",
    "fit_dynamic_topics": "attention.fit",
    "fit_each": "batches",
    "fit_from_dfm": "analysis",
    "fit_irt": "scaling.irt",
    "fit_participation": "participation.fit",
    "fit_tbip": "scaling.tbip.fit",
    "fit_wordfish": "scaling.wordfish.fit",
    "fit_wordshoal": "scaling.wordfish.wordshoal",
    "load_fit": "report.storage",
    "make_dfm": "corpus.text.make",
    "match_voteview": "voteview.match",
    "plot": "report.plots",
    "plot_data": "report.plots",
    "read_dfm": "corpus.read",
    "read_speeches": "corpus.text.speeches",
    "read_voteview_members": "voteview.files",
    "read_voteview_rollcalls": "voteview.files",
    "read_voteview_votes": "voteview.votes",
    "save_fit": "report.storage",
    "search_topics": "selection",
    "validate": "scaling.validation",
    "write_rds": "report.rds",
    "write_report": "report.html",
    "write_tables": "report.export",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "datasets":
        return import_module("polscale.datasets")
    if name not in _HOMES:
        raise AttributeError(f"module 'polscale' has no attribute {name!r}")
    with collector_paused():
        return getattr(import_module(f"polscale.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "datasets", "__version__"]
