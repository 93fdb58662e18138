"""What each figure shows, as tables. matplotlib and ggplot2 both draw from these."""

from collections.abc import Callable
from dataclasses import replace
from inspect import signature
from typing import Any

from polscale.common.checks import choice
from polscale.common.errors import PolscaleError, listing
from polscale.common.tables import table
from polscale.report.charts import models, scales, topics
from polscale.report.charts.spec import Chart
from polscale.report.results import parts_of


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
    return replace(found, data=table(data), marks=table(found.marks), groups=groups)


_SCALES = ("TbipFit", "WordfishFit", "WordshoalFit", "IrtFit")
# A result's default figure is the first that it can have.
_CHARTS: dict[str, tuple[tuple[str, ...], Callable[..., Chart]]] = {
    "ideal_points": (_SCALES, scales.ideal_points),
    "votes": (("Validation",), scales.votes),
    "wording": (("TbipFit",), scales.wording),
    "by_topic": (("TbipFit",), scales.by_topic),
    "over_time": (("TbipFit",), scales.over_time),
    "attention": (("DynamicTopicsFit",), topics.attention),
    "trend": (("DynamicTopicsFit",), topics.trend),
    "tree": (("DynamicTopicsFit", "TbipFit"), topics.tree),
    "coefficients": (("ParticipationFit",), models.coefficients),
    "convergence": ((*_SCALES, "DynamicTopicsFit"), models.convergence),
    "search": (("TopicSearch",), models.search),
}
