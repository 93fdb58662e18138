"""Data to try polscale on: a bundled simulated corpus, and real ones that are downloaded once.

Each download is checked against its SHA-256 and cached. POLSCALE_DATA names a local copy.
"""

from pathlib import Path

import pandas as pd

from polscale.common.checks import choice, whole_number
from polscale.common.tables import table
from polscale.corpus.dfm import Dfm
from polscale.corpus.read import read_dfm
from polscale.corpus.text.make import make_dfm
from polscale.datasets import covariates, record
from polscale.datasets.fetch import fetch, fetch_folder, sources

__all__ = [
    "candidates_2020",
    "example_path",
    "senate_105_106",
    "senate_105_106_speeches",
    "senate_114",
    "senate_committees",
    "senate_covariates",
    "voteview_path",
]


def example_path() -> str:
    """The path of a small quanteda dfm of a simulated legislature.

    Its docvars are `speaker`, `party`, `date`, and the planted `position` and `subject`.
    """
    return str(Path(__file__).with_name("simulated-legislature.rds"))


def _tbip_corpus(name: str) -> Dfm:
    return read_dfm(fetch_folder(f"corpora/{name}")["counts.npz"].parent)


def senate_114() -> Dfm:
    """The TBIP paper's matrix of 114th Senate speeches.

    From Vafa, Naidu and Blei (2020), with speeches from Gentzkow, Shapiro and Taddy.
    """
    return _tbip_corpus("tbip-senate-114")


def candidates_2020() -> Dfm:
    """The TBIP paper's matrix of tweets by 19 Democratic candidates for President in 2020.

    From Vafa, Naidu and Blei (2020).
    """
    return _tbip_corpus("tbip-candidate-tweets-2020")


def senate_105_106_speeches() -> pd.DataFrame:
    """The texts of Senate speeches from 1997 to 2000, from the Congressional Record.

    The download is 230 MB. John Chafee's speeches in the 106th Congress are missing.
    """
    return table(record.speeches())


def senate_105_106(recipe: str = "quinn") -> Dfm:
    """Those speeches as a dfm, by one of `make_dfm`'s recipes."""
    return make_dfm(record.speeches(), recipe=recipe, verbose=False)


def senate_covariates(congress: int = 106) -> pd.DataFrame:
    """Quinn et al.'s covariates, other than committees, for each senator of the 105th or 106th.

    `unemployment` is the state's rate in the Congress's first year. `agriculture` is the log of its
    net farm income per adult, two years earlier. From Stewart and Woon, Voteview, the Bureau of
    Labor Statistics and the USDA Economic Research Service.
    """
    return table(covariates.senators(whole_number("congress", congress, 105, 106)))


def senate_committees(congress: int = 106) -> pd.DataFrame:
    """Each senator's committee seats in the 105th or 106th Congress. From Stewart and Woon."""
    return table(covariates.committees(whole_number("congress", congress, 105, 106)))


def voteview_path(name: str) -> str:
    """The path of a pinned copy of one of Voteview's files, such as "S114_members.csv".

    Unlike `download_voteview`, it never changes, so that results can be reproduced.
    """
    names = [key.partition("/")[2] for key in sources() if key.startswith("voteview/")]
    return str(fetch(f"voteview/{choice('name', name, names)}"))
