"""Delimited text: which separator it uses, and where its header is."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from itertools import islice

import pandas as pd

from polscale.common.errors import PolscaleError

_SEPARATORS = ",;\t| "
_HEAD_CHARACTERS = 100_000  # under the csv module's limit for one field
HEAD_ROWS = 40

Score = Callable[[Sequence[str]], int]


def read_delimited(text: str, score: Score, source: str) -> tuple[pd.DataFrame, bool]:
    """The cells as text, and whether a bare NA is text. `score` counts a row's wanted names."""
    text = text.lstrip("\r\n")
    separator, skipped, header, below = _find_header(text[:_HEAD_CHARACTERS], score)
    body = io.StringIO(text, newline=None)
    header_line = [body.readline() for _ in range(skipped)][-1]
    # R's write.table gives its row names no heading.
    row_names = bool(below) and all(len(row) == len(header) + 1 and row[-1] for row in below)
    names = [""] * row_names + header
    try:
        cells = pd.read_csv(
            body,
            sep=separator,
            header=None,
            names=range(len(names) + 1),  # one spare, to notice rows that are too long
            dtype=object,
            na_filter=False,
            skipinitialspace=separator != "\t",
        )
    except pd.errors.ParserError as error:
        raise _ragged(source, str(error).rpartition("error: ")[2].strip()) from error
    too_long = cells.pop(len(names)) != ""
    if too_long.any() or not isinstance(cells.index, pd.RangeIndex):
        raise _ragged(source, f"data row {too_long.argmax() + 1:,} is longer than the header")
    # write.csv quotes all text, so there a bare NA is a missing value.
    return cells.set_axis(names, axis=1), not header_line.startswith('"') or '"NA"' in text


def _ragged(source: str, cause: str) -> PolscaleError:
    return PolscaleError(
        f"{source} is not a regular table: {cause}. Check that the file is whole, and that "
        "values with a separator or a quotation mark in them are quoted."
    )


def _find_header(head: str, score: Score) -> tuple[str, int, list[str], list[list[str]]]:
    readings = []
    for separator in _SEPARATORS:
        reader = csv.reader(
            io.StringIO(head.replace("\0", ""), newline=None),
            delimiter=separator,
            skipinitialspace=separator != "\t",
        )
        rows = [(row, reader.line_num) for row in islice(reader, HEAD_ROWS)]
        for place, (row, line) in enumerate(rows):
            below = [other for other, _ in rows[place + 1 : place + 4] if any(other)]
            regular = len(row) > 1 and bool(below) and len(below[0]) - len(row) in (0, 1)
            # Prose splits at spaces too, so spaces separate only under a quoted header.
            if separator != " " or re.match(r'"', head.splitlines()[line - 1]):
                rank = score(row), regular, sum(map(bool, row)) > 1, -line, len(row)
                readings.append((rank, separator, line, row, below))
    return max(readings, key=lambda reading: reading[0])[1:]
