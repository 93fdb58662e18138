"""What a dfm says about who each author is."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from polscale.common.errors import PolscaleError
from polscale.common.fit import Array
from polscale.common.periods import period_number
from polscale.corpus.labels import as_labels
from polscale.corpus.roles import find_role
from polscale.corpus.states import state_code
from polscale.corpus.tabular.columns import find_column
from polscale.voteview.files import chamber_name
from polscale.voteview.names import Written, party_code

_BIOGUIDE = re.compile(r"[A-Za-z]\d{6}")
_SMALL_NUMBER = 1000  # authors numbered from 1 are not the ICPSR ids of the first Congresses


@dataclass(frozen=True)
class Clues:
    name: Written
    icpsrs: set[str]
    bioguides: set[str]
    states: set[str]
    parties: set[int]
    chambers: set[str]
    congresses: Counter[int]  # documents in each


def gather_clues(
    doc_authors: Array, docvars: pd.DataFrame, known_ids: set[str]
) -> dict[str, Clues]:
    """In alphabetical order of author."""
    doc_author, authors = pd.factorize(doc_authors, sort=True)

    def tally(values: Any, convert: Callable[[Any], Any]) -> list[Counter[Any]]:
        tallies: list[Counter[Any]] = [Counter() for _ in authors]
        pairs = pd.DataFrame({"author": doc_author, "value": values})[doc_author >= 0]
        for (author, value), n in pairs.value_counts().items():
            if (converted := convert(value)) is not None:
                tallies[author][converted] += n
        return tallies

    def docvar(convert: Callable[[Any], Any], *names: str) -> list[Counter[Any]]:
        name = find_column(docvars, *names)
        return tally(as_labels(docvars[name]) if name else None, convert)

    icpsrs = docvar(str, "icpsr", "icpsr_id", "icpsr_legis")
    bioguides = docvar(str.upper, "bioguide_id", "bioguide")
    states = docvar(state_code, "state_abbrev", "state")
    parties = docvar(party_code, "party_code", "party")
    chambers = docvar(chamber_name, "chamber")
    congresses = docvar(lambda text: int(text) if text.isdecimal() else None, "congress")
    if not any(congresses):
        congresses = tally(_congresses(docvars), int)
    ids = [name for name in authors if name in known_ids and int(name) > _SMALL_NUMBER]
    named_by_id = len(ids) > len(authors) / 2

    clues = {}
    for a, author in enumerate(authors):
        name = Written.of(author)
        clues[author] = Clues(
            name,
            set(icpsrs[a]) or ({author} if named_by_id else set()),
            set(bioguides[a]) or ({author.upper()} if _BIOGUIDE.fullmatch(author) else set()),
            set(states[a]) | ({name.state} if name.state else set()),
            set(parties[a]) | ({name.party} if name.party else set()),
            set(chambers[a]),
            congresses[a],
        )
    return clues


def _congresses(docvars: pd.DataFrame) -> Array | None:
    try:
        dates = find_role(docvars, "date", None)
    except PolscaleError:  # unclear dates are no clue
        return None
    if dates is None:
        return None
    days = dates.values[~np.isnat(dates.values)]
    if (days == days.astype("datetime64[Y]")).all():
        days = days + 180  # a bare year belongs to the Congress that fills it
    numbers = np.full(len(docvars), np.nan)
    numbers[~np.isnat(dates.values)] = period_number(days, "congress")
    return numbers
