"""Figures of ideal points."""

import math
from typing import Any

import numpy as np
import pandas as pd

from polscale.common.errors import PolscaleError
from polscale.common.tables import Z_95
from polscale.corpus.labels import find_labels
from polscale.report.charts.spec import WIDTH, Chart, chosen_topics, limits, shortened, topic_names
from polscale.report.results import NAMES, kind_of

_ROWS_IN_COLUMN = 56
_MOST_GROUPS = 6
_POSITION = "Ideal point (standard deviations)"


def _initialled(names: "pd.Series[Any]") -> "pd.Series[Any]":
    """SURNAME, G., wherever that still tells people apart."""
    short = names.str.replace(r"(, \w).*", r"\1.", regex=True)
    return short.where(names.groupby(short).transform("nunique") == 1, names)


def _few(groups: "pd.Series[Any]") -> "pd.Series[Any]":
    if groups.isna().all():
        return pd.Series("", groups.index)
    counts = groups.value_counts()
    return groups.where(groups.isin(counts.index[: _MOST_GROUPS - 1]), "Other").astype(str)


def _parties(fit: Any, members: object) -> "pd.Series[Any]":
    from polscale.scaling.references import parties_of

    return _few(parties_of(fit, members))


def ideal_points(fit: Any, members: object = None, author: object = None) -> Chart:
    points = fit.ideal_points()
    if author is not None:
        points = points.iloc[find_labels("author", author, fit.authors)]
    points = points.sort_values("estimate")
    if len(points) > 10 * _ROWS_IN_COLUMN:  # too many to name
        data = {"x": points["estimate"], "y": np.arange(len(points)) + 1, "label": None}
        group = _parties(fit, members)[points["author"]].to_numpy()
        return Chart(
            "scatter", pd.DataFrame(data).assign(group=group), _POSITION, "Rank from the left", 5
        )
    columns = min(math.ceil(len(points) / _ROWS_IN_COLUMN), 4)
    rows = math.ceil(len(points) / columns)
    panel, row = np.divmod(np.arange(len(points)), rows)
    names = _initialled(points["author"]) if columns > 1 else points["author"]
    data = {
        "panel": (panel + 1).astype(str),
        "x": points["estimate"],
        "y": row + 1,
        "label": shortened(names, 26),
    }
    data |= limits(points) | {"group": _parties(fit, members)[points["author"]].to_numpy()}
    caption = "Lines are 95% intervals." + " Read down each column, then across." * (columns > 1)
    width = max(WIDTH, 2.6 * columns)
    return Chart(
        "intervals",
        pd.DataFrame(data),
        _POSITION,
        "",
        1.2 + 0.125 * rows,
        columns,
        width,
        caption=caption,
        wrapped=True,
    )


def votes(fit: Any) -> Chart:
    if kind_of(fit) == "Analysis":
        from polscale.scaling.validation import validate

        fit = validate(fit, fit.members)
    points, overall = fit.compared(), fit.glance()
    reference = points["reference"].iloc[0]
    points, overall, far = (
        rows[rows["reference"] == reference] for rows in (points, overall, fit.outliers(4))
    )
    titles = {
        row.model: f"{NAMES.get(row.model, row.model)}: r = {row.pearson:.2f}"
        for row in overall.itertuples()
    }
    # Names point away from the cloud, and one that would cover another is left off.
    side = pd.Series(0, points.index)
    for row in far.itertuples():
        own, away = points["model"] == row.model, -1 if row.difference > 0 else 1
        near = (points["estimate"] - row.estimate).abs() < 0.05 * np.ptp(points["estimate"][own])
        if not (own & near & (side == away)).any():
            side[own & (points["author"] == row.author)] = away
    named = side != 0
    data = {
        "panel": points["model"].map(titles),
        "x": points["score"],
        "y": points["estimate"],
        "group": _few(points["party"]),
    }
    data["side"] = side
    data["label"] = pd.Series(
        shortened(_initialled(points["author"]), 20), points.index, object
    ).where(named)
    columns = min(len(titles), 2)
    height = 4.6 if len(titles) == 1 else 0.8 + 2.9 * math.ceil(len(titles) / columns)
    caption = "Named: some of the authors whose two positions differ most."
    return Chart(
        "scatter",
        pd.DataFrame(data),
        NAMES.get(reference, reference),
        _POSITION,
        height,
        columns,
        caption=caption,
    )


def wording(fit: Any, topic: object = None, n: int = 8) -> Chart:
    terms = chosen_topics(fit, fit.wording_by_side(n), topic, 4)
    side = terms["position"].map({-1: "Left", 0: "Neutral", 1: "Right"})
    data = {
        "panel": topic_names(terms),
        "x": terms["position"],
        "y": terms["rank"],
        "label": shortened(terms["term"], 22),
        "group": side,
    }
    panels = terms["topic"].nunique()
    height = 0.4 + math.ceil(panels / 2) * (0.6 + 0.16 * terms["rank"].max())
    caption = (
        "Left and right: the terms that each side favours most. Neutral: the commonest at the "
        "centre."
    )
    return Chart(
        "words",
        pd.DataFrame(data),
        "",
        "",
        height,
        min(panels, 2),
        WIDTH + (panels > 1),
        caption=caption,
    )


def _means(
    fit: Any, points: pd.DataFrame, keys: list[str], members: object, author: object
) -> pd.DataFrame:
    """Some authors' own positions, or else each party's mean with an interval."""
    points = points.dropna(subset="estimate")
    if author is not None:
        names = fit.authors[find_labels("author", author, fit.authors)][:_MOST_GROUPS]
        points = points[points["author"].isin(names)]
        found = points.assign(group=points["author"], **limits(points))
    else:
        grouped = points.assign(group=_parties(fit, members)[points["author"]].to_numpy()).groupby(
            [*keys, "group"]
        )
        found = grouped["estimate"].agg(["mean", "sem", "size"]).query("size >= 3").reset_index()
        margin = Z_95 * found["sem"]
        found = found.assign(
            estimate=found["mean"], low=found["mean"] - margin, high=found["mean"] + margin
        )
    if found.empty:
        raise PolscaleError(
            "There is too little text to divide that finely. Use a longer period, or other authors."
        )
    return found


def by_topic(fit: Any, members: object = None, author: object = None) -> Chart:
    rows = _means(fit, fit.ideal_points("topic"), ["topic", "label"], members, author)
    shown = rows.groupby("topic")["group"].transform("size")
    rows = rows[shown >= min(2, shown.max())]
    gap = rows.groupby("topic")["estimate"].agg(np.ptp).sort_values(ascending=False, kind="stable")
    y = gap.index.get_indexer(rows["topic"]) + 1
    data = rows[["low", "high", "group"]].assign(x=rows["estimate"], y=y, label=topic_names(rows))
    caption = (
        f"{'Positions' if author else 'Mean positions'} with 95% intervals. The widest gaps come "
        "first."
    )
    return Chart("intervals", data, _POSITION, "", 1.3 + 0.14 * len(gap), caption=caption)


def over_time(
    fit: Any, members: object = None, author: object = None, period: str | None = None
) -> Chart:
    span = 0 if fit.days is None else (np.nanmax(fit.days) - np.nanmin(fit.days)).astype(int)
    period = period or ("month" if span < 500 else "quarter" if span < 3000 else "year")
    points = fit.ideal_points(period)
    rows = _means(fit, points.rename(columns={points.columns[1]: "x"}), ["x"], members, author)
    caption = f"{'Positions' if author else 'Mean positions'} in each {period}, with 95% intervals."
    return Chart(
        "lines",
        rows[["x", "low", "high", "group"]].assign(y=rows["estimate"]),
        "",
        _POSITION,
        3.6,
        caption=caption,
    )
