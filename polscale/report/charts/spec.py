"""What a figure is, and what several figures share."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

WIDTH = 7.0  # inches: a journal's full page


@dataclass(frozen=True)
class Chart:
    """`data` has `panel`, `x`, `y` and `group`; and for some shapes `label`, `low` and `high`."""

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


def shortened(names: Any, width: int) -> list[str]:
    return [
        name if len(name) <= width else name[: width - 1] + "\u2026" for name in map(str, names)
    ]


def topic_names(rows: pd.DataFrame, width: int = 38) -> list[str]:
    return shortened(
        (f"{k}. {label}" for k, label in zip(rows["topic"], rows["label"], strict=True)), width
    )


def limits(rows: pd.DataFrame) -> dict[str, Any]:
    return {"low": rows["conf.low"], "high": rows["conf.high"]}


def chosen_topics(fit: Any, rows: pd.DataFrame, topic: object, default: int) -> pd.DataFrame:
    places = fit.topics_named(topic)[: default if topic is None else None]
    return pd.concat([rows[rows["topic"] == place + 1] for place in places])
