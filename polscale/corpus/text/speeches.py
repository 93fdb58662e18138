"""`read_speeches`: texts and their docvars, from a table, a quanteda corpus or Stanford's files."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from polscale.common.checks import name_or_none
from polscale.common.errors import PolscaleError, listing
from polscale.common.files import as_path, reading
from polscale.common.tables import table
from polscale.corpus.dates import as_days
from polscale.corpus.rfiles.frames import to_column, to_frame
from polscale.corpus.rfiles.matrices import BOOKKEEPING
from polscale.corpus.rfiles.parse import BROKEN
from polscale.corpus.rfiles.values import RValue
from polscale.corpus.roles import ROLE_NAMES
from polscale.corpus.tabular.read import Wanted, open_source, read_table

_STANFORD = re.compile(r"speeches_(\d{3})\.txt")
_NAMED = (*ROLE_NAMES["author"][:6], *ROLE_NAMES["date"], "doc_id")


def read_speeches(data: object, *, text: str = "text") -> pd.DataFrame:
    """Read texts and their docvars as a table, to look at or filter before `make_dfm`.

    `data` is a table, or a CSV, TSV, Excel, Parquet, JSON Lines, Stata or R file; a quanteda
    corpus; or one of Stanford's speeches_NNN.txt files, or a folder of them. `text` names the
    column of texts.
    """
    return table(load_speeches(data, text))


def load_speeches(data: object, text: str) -> pd.DataFrame:
    name_or_none("text", text)
    if isinstance(data, Mapping) and text not in data and all(map(np.isscalar, data.values())):
        data = {"doc_id": list(data), text: list(data.values())}
    elif isinstance(data, list | tuple | pd.Series):
        data = {text: list(data)}
    elif files := stanford_files(data):
        data = pd.concat(map(_from_stanford, files), ignore_index=True).rename(
            columns={"speech": text}
        )
    opened = open_source(data)
    if corpus := opened.r_object("corpus"):
        try:
            opened = open_source(_from_quanteda(corpus, text))
        except BROKEN as error:
            raise PolscaleError(
                f"The corpus in {opened.name} is damaged ({error!r}). Save it again."
            ) from error
    names = [name for name in _NAMED if name != text]
    wanted = Wanted(
        "a table of speeches, and name their column with `text=`",
        (text,),
        names,
        (text, *names),
        verbatim=True,
    )
    frame, source = read_table(opened, wanted)
    odd = [value for value in frame[text].dropna().head(1000) if not isinstance(value, str)]
    if odd and len(odd) > min(frame[text].count(), 1000) / 2:
        raise PolscaleError(
            f"The column {text!r} of {source} holds {listing(odd, 3)}, which are not texts. Name "
            "the right column with `text=`."
        )
    return frame


def _from_quanteda(corpus: RValue, text: str) -> pd.DataFrame:
    if corpus.kind != "STR":  # before quanteda 2, a list
        documents = corpus.members().get("documents")
        if documents is None:
            raise PolscaleError("That corpus is not quanteda's. In R, convert it with corpus().")
        frame = to_frame(documents).rename(columns={"texts": text})
        return (
            frame.assign(doc_id=to_column(documents.attributes["row.names"])[: len(frame)])
            if documents.text_attribute("row.names")
            else frame
        )
    frame = to_frame(corpus.attributes["docvars"])
    ids = corpus.text_attribute("names") or frame["docname_"]
    return frame.drop(columns=BOOKKEEPING, errors="ignore").assign(
        doc_id=ids, **{text: corpus.data}
    )


def stanford_files(data: object) -> list[Path]:
    if not isinstance(data, str | os.PathLike):
        return []
    path = as_path(data)
    return [
        file
        for file in (sorted(path.iterdir()) if path.is_dir() else [path])
        if _STANFORD.fullmatch(file.name)
    ]


def _from_stanford(path: Path) -> pd.DataFrame:
    number = path.stem[-3:]
    speeches = _pipes(path, "speech_id", "speech")
    about = _pipes(path.with_name(f"descr_{number}.txt"), "speech_id", "chamber", "date")
    who = _pipes(
        path.with_name(f"{number}_SpeakerMap.txt"),
        "speech_id", "speakerid", "lastname", "firstname", "state", "party",
    )  # fmt: skip
    who["speaker"] = who.pop("lastname") + ", " + who.pop("firstname") + " (" + who["state"] + ")"
    frame = speeches.merge(about, "left").merge(who, "left")
    frame["date"] = as_days(frame["date"])
    # Stanford's speakerid is not an ICPSR id, and changes with each Congress.
    names = {"speech_id": "doc_id", "speakerid": "stanford_id"}
    return frame.rename(columns=names).assign(congress=int(number))


def _pipes(path: Path, *columns: str) -> pd.DataFrame:
    """Nothing is quoted, so any surplus pipe belongs to the last field."""
    with reading(path):
        header, *lines = path.read_bytes().decode("latin-1").split("\n")
    names = header.strip().lower().split("|")
    if missing := [name for name in columns if name not in names]:
        raise PolscaleError(
            f"{path} has no column {listing(missing)}. Use Stanford's file as it came."
        )
    rows = [line.rstrip("\r").split("|", len(names) - 1) for line in lines if line.strip()]
    short = [row for row in rows if len(row) < len(names)]
    frame = pd.DataFrame(rows if not short else [], columns=names, dtype=object)[list(columns)]
    if short or frame["speech_id"].duplicated().any():
        problem = f"a short line, {'|'.join(short[0])[:60]!r}" if short else "a repeated speech_id"
        raise PolscaleError(f"{path} has {problem}. Unpack it from Stanford's archive again.")
    return frame
