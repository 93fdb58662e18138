"""What each figure shows, as tables. matplotlib and ggplot2 both draw from these."""

import math
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd

from polscale.common.checks import choice, several
from polscale.common.errors import PolscaleError, listing
from polscale.common.tables import table
from polscale.corpus.labels import find_labels
from polscale.report.results import NAMES, kind_of, parts_of

WIDTH = 7.0  # inches: a journal's full page
_ROWS_IN_COLUMN = 56
_MOST_GROUPS = 6
_POSITION = "Ideal point (standard deviations)"


@dataclass(frozen=True)
class Chart:
    """`data` has `panel`, `x`, `y` and `group`, and `label`, `low` and `high` where the shape uses them."""

    shape: str  # intervals, scatter, lines, spikes, words or tree
    data: pd.DataFrame
    xlabel: str
    ylabel: str
    height: float
    columns: int = 1
    width: float = WIDTH
    groups: tuple[str, ...] = ()
    marks: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=["x", "label"]))
    caption: str = ""
    wrapped: bool = False  # the panels continue one list, and have no titles


def chart(fit: Any, kind: str | None, **options: Any) -> Chart:
    parts = parts_of(fit)
    able = {
        name: next((parts[k] for k in kinds if k in parts), None)
        for name, (kinds, _) in _CHARTS.items()
    }
    members = getattr(fit, "members", None)
    if members is not None and "TbipFit" in parts:
        able["votes"] = fit
    offered = [name for name, part in able.items() if part is not None]
    kind = choice("kind", offered[0] if kind is None else kind, offered)
    build = _CHARTS[kind][1]
    accepted = list(signature(build).parameters)[1:]
    given = {name: value for name, value in options.items() if value is not None}
    if unknown := set(given) - set(accepted):
        raise PolscaleError(
            f"The {kind!r} figure has no option {listing(unknown)}. It takes: {listing(accepted)}."
        )
    if "members" in accepted and members is not None:
        given.setdefault("members", members)
    found = build(able[kind], **given)
    data = found.data.assign(**{name: "" for name in ("panel", "group") if name not in found.data})
    groups = found.groups or tuple(sorted(data["group"].unique(), key=lambda g: (g == "Other", g)))
    return Chart(
        **vars(found) | {"data": table(data), "marks": table(found.marks), "groups": groups}
    )


def _short(names: Any, width: int) -> list[str]:
    return [
        name if len(name) <= width else name[: width - 1] + "\u2026" for name in map(str, names)
    ]


def _topic_names(rows: pd.DataFrame, width: int = 38) -> list[str]:
    return _short(
        (f"{k}. {label}" for k, label in zip(rows["topic"], rows["label"], strict=True)), width
    )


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


def _limits(rows: pd.DataFrame) -> dict[str, Any]:
    return {"low": rows["conf.low"], "high": rows["conf.high"]}


def _ideal_points(fit: Any, members: object = None, author: object = None) -> Chart:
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
        "label": _short(names, 26),
    }
    data |= _limits(points) | {"group": _parties(fit, members)[points["author"]].to_numpy()}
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


def _votes(fit: Any) -> Chart:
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
    named = pd.MultiIndex.from_frame(points[["model", "author"]]).isin(
        pd.MultiIndex.from_frame(far[["model", "author"]])
    )
    data = {
        "panel": points["model"].map(titles),
        "x": points["score"],
        "y": points["estimate"],
        "group": _few(points["party"]),
    }
    data["label"] = np.where(named, _short(_initialled(points["author"]), 20), None)
    columns = min(len(titles), 2)
    height = 4.6 if len(titles) == 1 else 0.8 + 2.9 * math.ceil(len(titles) / columns)
    caption = "Named: the authors whose two positions differ most."
    return Chart(
        "scatter",
        pd.DataFrame(data),
        NAMES.get(reference, reference),
        _POSITION,
        height,
        columns,
        caption=caption,
    )


def _chosen(fit: Any, rows: pd.DataFrame, topic: object, default: int) -> pd.DataFrame:
    places = fit.topics_named(topic)[: default if topic is None else None]
    return pd.concat([rows[rows["topic"] == place + 1] for place in places])


def _wording(fit: Any, topic: object = None, n: int = 8) -> Chart:
    terms = _chosen(fit, fit.wording_by_side(n), topic, 4)
    side = terms["position"].map({-1: "Left", 0: "Neutral", 1: "Right"})
    data = {
        "panel": _topic_names(terms),
        "x": terms["position"],
        "y": terms["rank"],
        "label": _short(terms["term"], 22),
        "group": side,
    }
    panels = terms["topic"].nunique()
    height = 0.4 + math.ceil(panels / 2) * (0.6 + 0.16 * terms["rank"].max())
    caption = "Left and right: the terms that each side favours most. Neutral: the commonest at the centre."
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
        found = points.assign(group=points["author"], **_limits(points))
    else:
        grouped = points.assign(group=_parties(fit, members)[points["author"]].to_numpy()).groupby(
            [*keys, "group"]
        )
        found = grouped["estimate"].agg(["mean", "sem", "size"]).query("size >= 3").reset_index()
        margin = 1.96 * found["sem"]
        found = found.assign(
            estimate=found["mean"], low=found["mean"] - margin, high=found["mean"] + margin
        )
    if found.empty:
        raise PolscaleError(
            "There is too little text to divide that finely. Use a longer period, or other authors."
        )
    return found


def _by_topic(fit: Any, members: object = None, author: object = None) -> Chart:
    rows = _means(fit, fit.ideal_points("topic"), ["topic", "label"], members, author)
    shown = rows.groupby("topic")["group"].transform("size")
    rows = rows[shown >= min(2, shown.max())]
    gap = rows.groupby("topic")["estimate"].agg(np.ptp).sort_values(ascending=False, kind="stable")
    y = gap.index.get_indexer(rows["topic"]) + 1
    data = rows[["low", "high", "group"]].assign(x=rows["estimate"], y=y, label=_topic_names(rows))
    caption = f"{'Positions' if author else 'Mean positions'} with 95% intervals. The widest gaps come first."
    return Chart("intervals", data, _POSITION, "", 1.3 + 0.14 * len(gap), caption=caption)


def _over_time(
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


def _stack(n_panels: int) -> tuple[float, int]:
    columns = 1 if n_panels <= 4 else 2 if n_panels <= 12 else 3
    return (
        3.0
        if n_panels == 1
        else 0.7 + (1.3 if columns < 3 else 0.85) * math.ceil(n_panels / columns)
    ), columns


def _attention(
    fit: Any,
    topic: object = None,
    period: str | None = None,
    events: object = None,
    rollcalls: object = None,
    matching: object = None,
) -> Chart:
    from polscale.attention.series import read_events, read_marks

    rows = _chosen(fit, fit.attention(period), topic, 4)
    marks = [pd.DataFrame({"x": pd.Series(dtype="datetime64[s]"), "label": None})]
    if events is not None:
        marks.append(read_marks(events))
    caption = ""
    if rollcalls is not None:
        days, amount = read_events(rollcalls, matching, None)
        marks.append(pd.DataFrame({"x": np.unique(days[amount > 0]), "label": None}))
        caption = f"Triangles mark roll calls{f' that mention {listing(several(matching))}' if matching else ''}."
    shown = pd.concat(marks)
    shown = shown[shown["x"].between(fit.days.min(), fit.days.max())]
    data = pd.DataFrame({"panel": _topic_names(rows, 60), "x": rows["date"], "y": rows["words"]})
    return Chart(
        "spikes",
        data,
        "",
        f"Words per {period or fit.period}",
        *_stack(rows["topic"].nunique()),
        marks=shown,
        caption=caption,
    )


def _trend(fit: Any, topic: object = None) -> Chart:
    rows = _chosen(fit, fit.trend(), topic, 4)
    rows = rows[rows["date"].isin(fit.attention()["date"].unique())]
    data = pd.DataFrame(
        {"panel": _topic_names(rows, 60), "x": rows["date"], "y": rows["estimate"]} | _limits(rows)
    )
    return Chart(
        "lines",
        data,
        "",
        "Share of speeches",
        *_stack(rows["topic"].nunique()),
        caption="Smoothed shares on sitting days, with 95% bands.",
    )


def _tree(fit: Any) -> Chart:
    nodes = fit.topic_tree()
    above = nodes.set_index("node").reindex(nodes["parent"].fillna(nodes["node"]))
    labels = np.where(nodes["topic"].notna(), np.array(_topic_names(nodes), object), None)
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


def _coefficients(fit: Any, topic: object = None) -> Chart:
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
    label = np.where(rows["kind"] == "topic", _topic_names(rows, 32), rows["label"].str.upper())
    # One wild estimate must not flatten the rest of its column.
    size = np.maximum(rows["conf.low"].abs(), rows["conf.high"].abs()).groupby(rows["term"])
    reach = np.minimum(size.transform("max"), 3 * size.transform("median"))
    data = {
        "panel": [textwrap.fill(term, 14) for term in rows["term"]],
        "x": rows["estimate"].where(rows["estimate"].abs() <= reach),
    }
    data |= {name: values.clip(-reach, reach) for name, values in _limits(rows).items()}
    data |= {
        "y": pd.Index(order).get_indexer(rows["topic"]) + 1,
        "label": label,
        "group": np.where(rows["p.value"] < 0.05, *groups),
    }
    columns, standard = rows["term"].nunique(), fit.provenance.settings["standardize"]
    xlabel = f"Change in log {fit.provenance.settings['outcome']} per {'standard deviation' if standard else 'unit'}"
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


def _convergence(fit: Any) -> Chart:
    rows = fit.convergence()
    data = pd.DataFrame({"x": rows["iteration"], "y": rows["objective"] - rows["objective"].max()})
    data["group"] = "Start " + rows["start"].astype(str) if rows["start"].max() > 1 else ""
    return Chart("lines", data, "Iteration", "Objective, less its highest value", 3.2)


def _search(fit: Any) -> Chart:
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


_SCALES = ("TbipFit", "WordfishFit", "WordshoalFit", "IrtFit")
# A result's default figure is the first that it can have.
_CHARTS: dict[str, tuple[tuple[str, ...], Callable[..., Chart]]] = {
    "ideal_points": (_SCALES, _ideal_points),
    "votes": (("Validation",), _votes),
    "wording": (("TbipFit",), _wording),
    "by_topic": (("TbipFit",), _by_topic),
    "over_time": (("TbipFit",), _over_time),
    "attention": (("DynamicTopicsFit",), _attention),
    "trend": (("DynamicTopicsFit",), _trend),
    "tree": (("DynamicTopicsFit", "TbipFit"), _tree),
    "coefficients": (("ParticipationFit",), _coefficients),
    "convergence": ((*_SCALES, "DynamicTopicsFit"), _convergence),
    "search": (("TopicSearch",), _search),
}
