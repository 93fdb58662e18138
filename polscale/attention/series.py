"""Attention beside a dated series, such as roll calls or hearings."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from polscale.common.checks import name_or_none, several
from polscale.common.errors import PolscaleError
from polscale.common.fit import Array
from polscale.corpus.dates import as_days
from polscale.corpus.labels import as_labels
from polscale.corpus.tabular.columns import find_column, numbers_in
from polscale.corpus.tabular.read import Wanted, read_table


def read_events(events: object, matching: object, value: str | None) -> tuple[Array, Array]:
    """Each row's day, and what it counts: 1 or its `value`, and 0 if it does not match."""
    name_or_none("value", value)
    wanted = Wanted(
        "a table with a `date` column", ("date", *filter(None, [value])), text=("date",)
    )
    frame, source = read_table(events, wanted)
    days = as_days(frame["date"])
    amount = numbers_in(frame, value, source) if value else np.ones(len(frame))
    if np.isnat(days).any() or np.isnan(amount).any():
        raise PolscaleError(f"Some rows of {source} have no date or no value. Fill or remove them.")
    if matching is not None:
        described = find_column(frame, "description")
        columns = [described] if described else [n for n, c in frame.items() if c.dtype.kind == "O"]
        holds = np.zeros(len(frame), bool)
        for name in columns:
            text = pd.Series(as_labels(frame[name]), dtype=object).fillna("").str.lower()
            for word in several(matching):
                holds |= text.str.contains(rf"(?<!\w){re.escape(str(word).lower())}").to_numpy(bool)
        if not holds.any():
            raise PolscaleError(f"No row of {source} mentions {matching!r}. Try a shorter word.")
        amount = amount * holds
    return days, amount


def persistence(one: Array, other: Array) -> float:
    """Bartlett's factor for the variance of a correlation between series that both persist."""
    if len(one) < 4 or not (one[1:].std() * one[:-1].std() * other[1:].std() * other[:-1].std()):
        return 1.0
    both = np.prod([np.corrcoef(series[1:], series[:-1])[0, 1] for series in (one, other)])
    both = np.clip(both, 0, 0.99)
    return float((1 + both) / (1 - both))


def read_marks(events: object) -> pd.DataFrame:
    """Named days, from a table of `date` and `label`, or a dictionary from label to date."""
    if isinstance(events, Mapping) and "date" not in events:
        events = {"label": list(events), "date": list(events.values())}
    wanted = Wanted("a table of `date` and `label`", ("date", "label"), text=("date", "label"))
    frame = read_table(events, wanted)[0]
    return pd.DataFrame({"x": as_days(frame["date"]), "label": as_labels(frame["label"])})
