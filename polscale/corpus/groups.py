"""The docvar behind a table's `by` argument."""

from typing import Any

import pandas as pd

from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Array
from polscale.corpus.labels import as_labels

# The tables' own columns, which a docvar of the same name must not overwrite.
_TAKEN = {
    "author", "date", "topic", "label", "speeches", "words", "share", "estimate", "std.error",
    "conf.low", "conf.high", "n", "group", "rank", "term", "statistic",
}  # fmt: skip


def docvar_groups(
    docvars: pd.DataFrame, by: object, authors: Array | None
) -> tuple[str, "pd.Series[Any]"]:
    """A column name and each document's value. "author" means the fit's author, if it has one."""
    if isinstance(by, str) and by == "author" and authors is not None:
        return by, pd.Series(authors, dtype=object)
    if not isinstance(by, str) or by not in docvars:
        raise PolscaleError(
            f"`by` must name one docvar, not {by!r}. The docvars are: {listing(docvars, 40)}."
        )
    values = docvars[by]
    if values.dtype == object:
        values = pd.Series(as_labels(values), dtype=object)
    elif values.dtype.kind == "M":
        values = values.dt.tz_localize(None).dt.normalize()
    return f"docvar_{by}" if by in _TAKEN else by, values
