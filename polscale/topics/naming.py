"""Users' labels and groups, and which topic a number, a label or some keywords mean."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from polscale.common.checks import several
from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Array
from polscale.corpus.labels import as_label, as_labels
from polscale.corpus.tabular.read import Wanted, read_table

TOTAL = "total"


def find_topic(wanted: object, labels: Sequence[str]) -> int:
    """The place, from zero, of a topic's number or label."""
    if isinstance(wanted, str) and wanted in labels:
        return labels.index(wanted)
    text = as_label(wanted) or ""
    if text.isdecimal() and 1 <= int(text) <= len(labels):
        return int(text) - 1
    near = [label for label in labels if text.lower() in label.lower()]
    raise PolscaleError(
        f"There is no topic {wanted!r}. Give a number from 1 to {len(labels)}, or a whole label "
        f"such as {listing(near or labels, 3)}. find_topic() looks topics up by keyword."
    )


def by_topic(given: Any, column: str, labels: Sequence[str]) -> dict[int, str | None]:
    """Values for some topics, from a list in topic order, a dictionary, or a table."""
    if isinstance(given, pd.Series) and not given.index.equals(pd.RangeIndex(len(given))):
        pairs = list(given.items())
    elif isinstance(given, Mapping) and "topic" not in given:
        pairs = list(given.items())
        if column == "group" and _names_groups(given, labels):
            pairs = [(topic, group) for group, topics in pairs for topic in several(topics)]
    elif isinstance(given, list | tuple | np.ndarray | pd.Series):
        if len(given) != len(labels):
            raise PolscaleError(
                f"There are {len(labels)} topics, but {len(given)} {column}s. Give one for each, "
                f"or a table of `topic` and `{column}` for some."
            )
        pairs = list(enumerate(given, 1))
    else:
        wanted = Wanted(f"a table of `topic` and `{column}`", ("topic", column), text=(column,))
        pairs = list(read_table(given, wanted)[0][["topic", column]].itertuples(index=False))
    found: dict[int, str | None] = {}
    values = as_labels(pd.Series([value for _, value in pairs], dtype=object))
    for (topic, _), value in zip(pairs, values, strict=True):
        if value and value.isdecimal():  # a bare number would be taken for a topic's
            value = f"{column} {value}"
        if found.setdefault(find_topic(topic, labels), value) != value:
            raise PolscaleError(f"Topic {topic} has more than one {column}. Keep one.")
    return found


def _names_groups(given: Mapping[Any, Any], labels: Sequence[str]) -> bool:
    """Whether a dictionary runs from groups to their topics, and not the other way."""
    return any(
        not np.isscalar(topics) and topics is not None for topics in given.values()
    ) or not any(key in labels or (as_label(key) or "").isdecimal() for key in given)


def check_distinct(labels: Sequence[str], groups: Sequence[str | None] | None) -> None:
    """Each name must pick out one topic or one group."""
    names = pd.Index([*labels, *sorted(set(filter(None, groups or ()))), TOTAL])
    if names.has_duplicates:
        raise PolscaleError(
            f"{listing(names[names.duplicated()].unique())} would name more than one thing. Labels "
            f"and groups must differ from each other and from {TOTAL!r}. To join topics, give "
            "them one group."
        )


def keyword_topic(keywords: object, terms: Array, probabilities: Array) -> int:
    """The one topic that uses all these terms far more than the others do."""
    words = [word for text in several(keywords) for word in str(text).split(",") if word.strip()]
    columns = pd.Index(terms).get_indexer(pd.Index([word.strip() for word in words]))
    if not words or (columns < 0).any():
        unknown = [word.strip() for word, at in zip(words, columns, strict=True) if at < 0]
        near = [term for term in terms if unknown and term[:4] == unknown[0][:4]]
        raise PolscaleError(
            f"The fit has no term {listing(unknown)}. Use its own spelling, as in "
            f"{listing(near or terms, 4)}."
        )
    use = probabilities[:, columns]
    relative = use / use.max(0)
    best = int(np.log(relative + 1e-12).sum(1).argmax())
    if relative[best].min() < 0.25 or (use[best] / np.median(use, 0)).max() < 1.5:
        raise PolscaleError(
            f"No one topic stands out for all of {listing(words)}. Choose keywords from "
            "top_terms()."
        )
    return best
