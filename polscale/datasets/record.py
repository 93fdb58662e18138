"""The 105th and 106th Senate's speeches, from one file of speaking turns for each senator."""

import re

import pandas as pd

from polscale.corpus.states import state_code
from polscale.datasets.fetch import fetch, folder_contents
from polscale.voteview.files import read_voteview_members
from polscale.voteview.names import Name

_TURN = re.compile(r"<DOCNO>[^<]*-(\d+)-(\d{8})</DOCNO>\s*<TEXT>(.*?)</TEXT>", re.DOTALL)
_SPEAKER_TAG = re.compile(r"\s*(?:Mr|Mrs|Ms)\.? [\w' -]{2,45}?\.\s")
_PARTIES = {100: "D", 200: "R"}
_SUCCESSORS = {"106-chafee2-ri": 49905}  # Lincoln Chafee, who took his father's seat


def speeches() -> pd.DataFrame:
    """A senator's turns are one speech until their counter starts again, or the date changes."""
    members = pd.concat(
        read_voteview_members(fetch(f"voteview/S{n}_members.csv")) for n in (105, 106)
    )
    members["surname"] = [Name.of_member(name).surname for name in members["bioname"]]
    rows = []
    for file, data in sorted(folder_contents("corpora/senate-105-106-raw").items()):
        stem = file.removesuffix(".txt")
        congress, surname, state = stem.split("-")
        fits = (members["surname"] == surname) & (members["state_abbrev"] == state_code(state))
        fits = members["icpsr"] == _SUCCESSORS[stem] if stem in _SUCCESSORS else fits
        [member] = members[fits & (members["congress"] == int(congress))].itertuples()
        documents: list[tuple[str, list[str]]] = []
        last = 0
        for turn, date, text in _TURN.findall(_decode(data)):
            if not documents or date != documents[-1][0] or int(turn) <= last:
                documents.append((date, []))
            tag, last = _SPEAKER_TAG.match(text), int(turn)
            documents[-1][1].append(text[tag.end() if tag else 0 :].strip())
        about = (
            member.bioname,
            member.icpsr,
            member.state_abbrev,
            _PARTIES.get(member.party_code, "I"),
        )
        rows += [
            (f"{stem}-{number:04}", int(congress), date, *about, "\n".join(turns))
            for number, (date, turns) in enumerate(documents, 1)
        ]
    columns = ["doc_id", "congress", "date", "speaker", "icpsr", "state", "party", "text"]
    frame = pd.DataFrame(rows, columns=columns, dtype=object).astype(
        {"congress": int, "icpsr": int}
    )
    return frame.assign(date=pd.to_datetime(frame["date"], format="%Y%m%d")).sort_values(
        ["date", "doc_id"]
    )


def _decode(data: bytes) -> str:
    """These pinned files come in just two encodings."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("latin-1")
