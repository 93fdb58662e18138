"""What the models take: counts, or texts that are still to be counted."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import pandas as pd

from polscale.common.files import as_path
from polscale.corpus.dfm import Dfm
from polscale.corpus.read import DfmSource, read_dfm
from polscale.corpus.rfiles.matrices import HoldsTextsError
from polscale.corpus.text.make import count_like, make_dfm
from polscale.corpus.text.speeches import stanford_files

CorpusSource: TypeAlias = DfmSource | pd.DataFrame | Mapping[str, Any] | Sequence[str]

_TABLES = {".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".parquet", ".jsonl", ".ndjson", ".dta"}


def counts_in(source: Any) -> Dfm | None:
    """None if the source holds texts."""
    if isinstance(source, pd.DataFrame | pd.Series | Mapping | list | tuple):
        return None
    if isinstance(source, str | os.PathLike):
        suffixes = {suffix.lower() for suffix in as_path(source).suffixes[-2:]}
        if (suffixes & _TABLES and not suffixes & {".rds", ".rda", ".rdata"}) or stanford_files(
            source
        ):
            return None
    try:
        return read_dfm(source)
    except HoldsTextsError:
        return None


def as_dfm(source: CorpusSource) -> Dfm:
    return counts_in(source) or make_dfm(source, verbose=False)


def as_new_dfm(source: CorpusSource, recipe: dict[str, Any] | None, terms: Any) -> Dfm:
    """For documents that a fit has not seen."""
    return counts_in(source) or count_like(source, recipe, terms)
