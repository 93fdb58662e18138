"""`plot`: charts drawn with matplotlib."""

import math
from collections.abc import Iterator
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib import dates
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from polscale.common.errors import PolscaleError
from polscale.common.files import PathLike, as_path, writing
from polscale.report.charts import chart
from polscale.report.charts.spec import Chart
from polscale.report.palette import Style, styles

RC = {
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.formatter.useoffset": False,
    "text.parse_math": False,  # a term such as $x$ is only text
    "text.usetex": False,
    "pdf.fonttype": 42,
}
_MARKERS = {
    "circle": "o",
    "triangle": "^",
    "square": "s",
    "diamond": "D",
    "cross": "x",
    "plus": "+",
}
_DASHES = {"solid": "-", "dashed": "--", "dotted": ":", "dotdash": "-."}


def plot(
    fit: Any, kind: str | None = None, *, path: PathLike | None = None, **options: Any
) -> Figure:
    """Draw a fit, as a matplotlib Figure. `path` also saves it, as PDF, PNG or SVG.

    The kinds, with their options, are: "ideal_points" (author, members), "votes", "wording"
    (topic, n), "by_topic" (author, members), "over_time" (author, members, period), "attention"
    (topic, period, events, rollcalls, matching), "trend" (topic), "tree", "coefficients" (topic),
    "convergence" and "search". The default is the first of these that the fit has.
    """
    figure = draw(chart(fit, kind, **options))
    if path is not None:
        if as_path(path).suffix[1:].lower() not in figure.canvas.get_supported_filetypes():
            raise PolscaleError(
                f"Cannot tell a figure's format from {str(path)!r}. End it in .pdf, .png or .svg."
            )
        with writing(path) as scratch, mpl.rc_context(RC):
            figure.savefig(scratch, dpi=300)
    return figure


def plot_data(fit: Any, kind: str | None = None, **options: Any) -> pd.DataFrame:
    """The table that `plot` draws, for a figure of your own."""
    return chart(fit, kind, **options).data


def draw(spec: Chart) -> Figure:
    data, marks, style = spec.data.copy(), spec.marks.copy(), styles(spec.groups)
    dated = data["x"].dtype == object
    if dated:
        for rows in (data, marks):
            rows["x"] = rows["x"].to_numpy().astype("datetime64[D]")
    panels = list(data.groupby("panel", sort=False))
    with mpl.rc_context(RC):
        figure = Figure((spec.width, spec.height), layout="constrained")
        grid = figure.subplots(
            math.ceil(len(panels) / spec.columns),
            spec.columns,
            sharex=spec.wrapped or spec.shape in ("spikes", "lines", "scatter"),
            squeeze=False,
        ).ravel()
        for place, (title, rows) in enumerate(panels):
            axes = grid[place]
            axes.xaxis.set_major_locator(
                MaxNLocator(
                    2 if spec.columns > 4 else 3 if spec.columns > 2 else "auto",
                    integer=rows["x"].dtype.kind == "i",
                    steps=[1, 2, 5, 10],
                )
            )
            _SHAPES[spec.shape](axes, rows, style)
            axes.set_title(
                "" if spec.wrapped else title,
                loc="center" if spec.shape in ("intervals", "words") else "left",
            )
            if spec.shape in ("intervals", "tree"):
                named = (rows if spec.wrapped else data).dropna(subset="label").drop_duplicates("y")
                named = named if spec.wrapped or not place else named[:0]
                axes.set_yticks(named["y"], named["label"], fontsize=7)
                axes.set_ylim(data["y"].max() + 0.7, 0.3)
                axes.tick_params("y", length=0)
                axes.spines["left"].set_visible(False)
            if dated:
                locator = dates.AutoDateLocator(minticks=3, maxticks=12 // spec.columns + 1)
                axes.xaxis.set(
                    major_locator=locator, major_formatter=dates.ConciseDateFormatter(locator)
                )
                _marks(axes, marks, labelled=place < spec.columns)
        for place in range(len(panels), len(grid)):
            grid[place].set_visible(False)
            grid[place - spec.columns].tick_params(labelbottom=True)
        figure.supxlabel("\n".join(filter(None, [spec.xlabel, spec.caption])), fontsize=8)
        figure.supylabel(spec.ylabel, fontsize=8)
        if len(spec.groups) > 1 and spec.shape != "words":
            keys = [_key(own, spec.shape == "lines") for own in style.values()]
            figure.legend(
                keys,
                list(style),
                loc="outside upper center",
                ncols=min(len(style), 4),
                frameon=False,
            )
    return figure


def _point(style: Style) -> dict[str, Any]:
    face = style.colour if style.filled else "white"
    return {
        "color": style.colour,
        "marker": _MARKERS[style.marker],
        "markerfacecolor": face,
        "markersize": 3.5,
        "markeredgewidth": 0.8,
        "linestyle": "none",
    }


def _key(style: Style, line: bool) -> Line2D:
    look = _point(style)
    look["linestyle"] = _DASHES[style.dash] if line else "none"
    return Line2D([], [], **look)


def _groups(rows: pd.DataFrame, style: dict[str, Style]) -> Iterator[tuple[pd.DataFrame, Style]]:
    return ((part, style[group]) for group, part in rows.groupby("group"))


def _intervals(axes: Any, rows: pd.DataFrame, style: dict[str, Style]) -> None:
    axes.axvline(0, color="0.5", linewidth=0.6)
    axes.hlines(
        rows["y"].unique(),
        0,
        1,
        "0.93",
        linewidth=0.5,
        transform=axes.get_yaxis_transform(),
        zorder=0,
    )
    for part, own in _groups(rows, style):
        axes.hlines(part["y"], part["low"], part["high"], own.colour, linewidth=0.8)
        axes.plot(part["x"], part["y"], **_point(own))


def _scatter(axes: Any, rows: pd.DataFrame, style: dict[str, Style]) -> None:
    for part, own in _groups(rows, style):
        axes.plot(part["x"], part["y"], **_point(own))
    axes.margins(x=0.15)
    for row in rows.dropna(subset="label").itertuples():
        align = "left" if row.side > 0 else "right"
        axes.annotate(
            row.label,
            (row.x, row.y),
            (4 * row.side, 0),
            textcoords="offset points",
            fontsize=6.5,
            ha=align,
            va="center",
        )


def _lines(axes: Any, rows: pd.DataFrame, style: dict[str, Style]) -> None:
    for part, own in _groups(rows, style):
        if "low" in part:
            axes.fill_between(
                part["x"], part["low"], part["high"], color=own.colour, alpha=0.18, linewidth=0
            )
        line = _point(own) | {"linestyle": _DASHES[own.dash], "linewidth": 0.9}
        axes.plot(part["x"], part["y"], **line | ({"marker": ""} if len(part) > 60 else {}))


def _spikes(axes: Any, rows: pd.DataFrame, style: dict[str, Style]) -> None:
    axes.vlines(rows["x"], 0, rows["y"], "0.1", linewidth=float(np.clip(150 / len(rows), 0.7, 5)))
    axes.set_ylim(0, 1.15 * max(rows["y"].max(), 1))
    axes.yaxis.set_major_formatter("{x:,.0f}")


def _marks(axes: Any, marks: pd.DataFrame, labelled: bool) -> None:
    top, votes = axes.get_xaxis_transform(), marks["x"][marks["label"].isna()]
    axes.plot(votes, np.full(len(votes), 0.96), "v", color="#D55E00", markersize=3.5, transform=top)
    for mark in marks.dropna().itertuples():
        axes.axvline(mark.x, color="0.55", linewidth=0.6, linestyle=":", zorder=0)
        if labelled:
            axes.annotate(
                mark.label,
                (dates.date2num(mark.x), 0.92),
                (-2, 0),
                top,
                "offset points",
                rotation=90,
                ha="right",
                va="top",
                fontsize=6.5,
                color="0.3",
            )


def _words(axes: Any, rows: pd.DataFrame, style: dict[str, Style]) -> None:
    for row in rows.itertuples():
        axes.text(
            row.x,
            row.y,
            row.label,
            ha="center",
            va="center",
            color=style[row.group].colour,
            fontsize=7.5,
            in_layout=False,
        )
    for row in rows.drop_duplicates("x").itertuples():
        axes.text(row.x, -0.1, row.group, ha="center", va="center", fontweight="bold", fontsize=7.5)
    axes.set(xlim=(-1.55, 1.55), ylim=(rows["y"].max() + 0.8, -0.8))
    axes.axhline(0.42, color="0.5", linewidth=0.5)
    axes.set_axis_off()


def _tree(axes: Any, rows: pd.DataFrame, style: dict[str, Style]) -> None:
    axes.plot(
        rows[["x", "x_end", "x_end"]].T, rows[["y", "y", "y_end"]].T, color="0.15", linewidth=0.7
    )


_SHAPES = {
    "intervals": _intervals,
    "scatter": _scatter,
    "lines": _lines,
    "spikes": _spikes,
    "words": _words,
    "tree": _tree,
}
