"""Which authors a pair of anchors stands for."""

from difflib import get_close_matches

import numpy as np
import pandas as pd

from polscale.common.checks import several
from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Array
from polscale.corpus.groups import docvar_groups
from polscale.corpus.labels import as_label, as_labels


def _labels(anchor: object) -> list[str]:
    return [as_label(value) or "" for value in several(anchor)]


def describe(anchor: object) -> str:
    return ", ".join(_labels(anchor))


def find_anchors(
    authors: Array,
    doc_author: Array,
    docvars: pd.DataFrame,
    left: object,
    right: object,
    by: str | None,
) -> list[Array]:
    """For each way to read the anchors, weights that give the right's mean less the left's."""
    sides = _labels(left), _labels(right)
    if not all(sides) or set(sides[0]) & set(sides[1]):
        raise PolscaleError(
            f"`left` and `right` must be different and not empty, not {left!r} and {right!r}."
        )
    wanted = {*sides[0], *sides[1]}
    if by is not None:
        columns = [as_labels(docvar_groups(docvars, by, authors[doc_author])[1])]
    elif wanted <= set(authors):
        columns = [authors[doc_author]]
    else:
        columns = [authors[doc_author], *_plain_columns(docvars)]

    def members(column: Array, side: list[str]) -> Array:
        # A party switcher counts on each side by their share of documents.
        share = np.bincount(doc_author, pd.Series(column).isin(side)) / np.bincount(doc_author)
        return np.asarray(share / share.sum())

    readings = [
        members(column, sides[1]) - members(column, sides[0])
        for column in columns
        if wanted <= set(column)
    ]
    if not readings:
        known = {value for column in columns for value in column if value}
        unknown = sorted(wanted - known)
        if not unknown:
            raise PolscaleError(
                f"{listing(sorted(wanted))} must all be authors, or all values of one docvar."
            )
        near = [
            name for name in authors if unknown[0].lower() in name.lower()
        ] or get_close_matches(unknown[0], authors)
        raise PolscaleError(
            f"No author or docvar value is {listing(unknown)}. Copy names from ideal_points(), "
            f"such as {listing(near or authors, 3)}."
        )
    return readings


def _plain_columns(docvars: pd.DataFrame) -> list[Array]:
    columns = []
    for _, column in docvars.items():
        try:
            columns.append(as_labels(column))
        except PolscaleError:  # a list column names nobody
            continue
    return columns
