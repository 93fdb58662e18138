"""Figures of attention and its topics."""

import math
from typing import Any

import numpy as np
import pandas as pd

from polscale.common.checks import several
from polscale.common.errors import listing
from polscale.report.charts.spec import Chart, chosen_topics, limits, topic_names


def _stack(n_panels: int) -> tuple[float, int]:
    columns = 1 if n_panels <= 4 else 2 if n_panels <= 12 else 3
    return (
        3.0
        if n_panels == 1
        else 0.7 + (1.3 if columns < 3 else 0.85) * math.ceil(n_panels / columns)
    ), columns


def attention(
    fit: Any,
    topic: object = None,
    period: str | None = None,
    events: object = None,
    rollcalls: object = None,
    matching: object = None,
) -> Chart:
    from polscale.attention.series import read_events, read_marks

    rows = chosen_topics(fit, fit.attention(period), topic, 4)
    marks = [pd.DataFrame({"x": pd.Series(dtype="datetime64[s]"), "label": None})]
    if events is not None:
        marks.append(read_marks(events))
    caption, subject = "", f" that mention {listing(several(matching))}" if matching else ""
    if rollcalls is not None:
        days, amount = read_events(rollcalls, matching, None)
        marks.append(pd.DataFrame({"x": np.unique(days[amount > 0]), "label": None}))
        caption = f"Triangles mark roll calls{subject}."
    shown = pd.concat(marks)
    shown = shown[shown["x"].between(fit.days.min(), fit.days.max())]
    data = pd.DataFrame({"panel": topic_names(rows, 60), "x": rows["date"], "y": rows["words"]})
    return Chart(
        "spikes",
        data,
        "",
        f"Words per {period or fit.period}",
        *_stack(rows["topic"].nunique()),
        marks=shown,
        caption=caption,
    )


def trend(fit: Any, topic: object = None) -> Chart:
    rows = chosen_topics(fit, fit.trend(), topic, 4)
    rows = rows[rows["date"].isin(fit.attention()["date"].unique())]
    data = pd.DataFrame(
        {"panel": topic_names(rows, 60), "x": rows["date"], "y": rows["estimate"]} | limits(rows)
    )
    return Chart(
        "lines",
        data,
        "",
        "Share of speeches",
        *_stack(rows["topic"].nunique()),
        caption="Smoothed shares on sitting days, with 95% bands.",
    )


def tree(fit: Any) -> Chart:
    nodes = fit.topic_tree()
    above = nodes.set_index("node").reindex(nodes["parent"].fillna(nodes["node"]))
    labels = pd.Series(topic_names(nodes), dtype=object).where(nodes["topic"].notna())
    data = {
        "x": nodes["height"].clip(lower=0.85 * nodes["height"][nodes["topic"].isna()].min()),
        "y": nodes["position"],
        "label": labels,
    }
    data |= {"x_end": above["height"].to_numpy(), "y_end": above["position"].to_numpy()}
    return Chart(
        "tree",
        pd.DataFrame(data),
        "Distance between topics' wording (complete linkage)",
        "",
        1 + 0.14 * fit.n_topics,
    )
