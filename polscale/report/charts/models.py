"""Figures of coefficients and diagnostics."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd

from polscale.common.checks import several
from polscale.corpus.labels import find_labels
from polscale.report.charts.spec import WIDTH, Chart, limits, topic_names


def coefficients(fit: Any, topic: object = None) -> Chart:
    rows = fit.tidy()
    rows = rows[(rows["term"] != "(Intercept)") | (rows["term"].nunique() == 1)]
    order = rows["topic"].unique()
    if topic is not None:
        names = rows.drop_duplicates("topic")
        by_label = dict(zip(names["label"], names["topic"], strict=True))
        order = order[
            find_labels("topic", [by_label.get(name, name) for name in several(topic)], order)
        ]
        rows = rows[rows["topic"].isin(order)]
    groups = "Interval excludes zero", "Interval includes zero"
    label = np.where(rows["kind"] == "topic", topic_names(rows, 32), rows["label"].str.upper())
    # One wild estimate must not flatten the rest of its column.
    size = np.maximum(rows["conf.low"].abs(), rows["conf.high"].abs()).groupby(rows["term"])
    reach = np.minimum(size.transform("max"), 3 * size.transform("median"))
    data = {
        "panel": [textwrap.fill(term, 14) for term in rows["term"]],
        "x": rows["estimate"].where(rows["estimate"].abs() <= reach),
    }
    data |= {name: values.clip(-reach, reach) for name, values in limits(rows).items()}
    data |= {
        "y": pd.Index(order).get_indexer(rows["topic"]) + 1,
        "label": label,
        "group": np.where(rows["p.value"] < 0.05, *groups),
    }
    columns, standard = rows["term"].nunique(), fit.provenance.settings["standardize"]
    xlabel = (
        f"Change in log {fit.provenance.settings['outcome']} per "
        f"{'standard deviation' if standard else 'unit'}"
    )
    caption = "Lines are 95% intervals, cut off where they are far wider than the rest."
    return Chart(
        "intervals",
        pd.DataFrame(data),
        xlabel,
        "",
        1.5 + 0.14 * len(order),
        columns,
        max(WIDTH, 2 + 0.95 * columns),
        groups,
        caption=caption,
    )


def convergence(fit: Any) -> Chart:
    rows = fit.convergence()
    data = pd.DataFrame({"x": rows["iteration"], "y": rows["objective"] - rows["objective"].max()})
    data["group"] = "Start " + rows["start"].astype(str) if rows["start"].max() > 1 else ""
    return Chart("lines", data, "Iteration", "Objective, less its highest value", 3.2)


def search(fit: Any) -> Chart:
    names = {
        "heldout": "Held-out log likelihood per word",
        "coherence": "Coherence",
        "exclusivity": "Exclusivity",
        "stability": "Stability across starts",
    }
    rows = fit.glance().melt("n_topics", list(names))
    data = pd.DataFrame(
        {"panel": rows["variable"].map(names), "x": rows["n_topics"], "y": rows["value"]}
    )
    return Chart(
        "lines", data, "Number of topics", "", 4.6, 2, caption="Higher is better in each panel."
    )
