"""`write_report`: one HTML file that needs no network."""

import base64
import io
import warnings
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from polscale.common.files import PathLike, writing
from polscale.report.charts import chart
from polscale.report.export import with_validation
from polscale.report.methods import methods
from polscale.report.plots import RC, draw
from polscale.report.results import NAMES, record_of
from polscale.scaling.references import parties_of
from polscale.scaling.result import ScaleFit

_MOST_EXAMPLES = 100


def write_report(fit: Any, path: PathLike, *, title: str = "polscale report") -> str:
    """Write one offline HTML file about a fit, and return its path."""
    parts = with_validation(fit)
    members = getattr(fit, "members", None)
    scale = next((part for part in parts.values() if isinstance(part, ScaleFit)), None)
    paragraph, references = methods(parts)
    environment = Environment(
        loader=PackageLoader("polscale.report", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"cell": _cell, "image": _image, "with_p": _with_p}
    page = environment.get_template("report.html").render(
        title=title,
        names={column: NAMES for column in ("model", "reference", "method")},
        fit=fit,
        parts=parts,
        scale=scale,
        authors=_authors(scale, members) if scale else None,
        wording=_wording(parts["TbipFit"]) if "TbipFit" in parts else None,
        attention=_attention(parts["DynamicTopicsFit"]) if "DynamicTopicsFit" in parts else None,
        dropped=_dropped(fit),
        warnings=getattr(fit, "warnings", ()),
        paragraph=paragraph,
        references=references,
        record=record_of(fit),
    )
    with writing(path) as scratch:
        scratch.write_text(page, "utf-8", "backslashreplace")
    return str(path)


def _cell(value: object) -> object:
    if pd.isna(value):
        return "\u2013"
    if isinstance(value, float):
        return f"{value:,.2f}".replace("-", "\u2212")
    return f"{value:,}" if type(value) is int else value


def _with_p(rows: pd.DataFrame) -> pd.DataFrame:
    texts = rows["p.value"].map(lambda p: "<0.001" if p < 0.001 else f"{p:.3f}", na_action="ignore")
    return rows.assign(**{"p.value": texts})


def _image(fit: Any, kind: str) -> str:
    buffer = io.BytesIO()
    with (
        mpl.rc_context(RC | {"svg.fonttype": "none", "svg.hashsalt": kind}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, in its own fonts
        draw(chart(fit, kind)).savefig(
            buffer, format="svg", metadata={"Date": None, "Creator": None}
        )
    return f"data:image/svg+xml;base64,{base64.b64encode(buffer.getvalue()).decode()}"


def _authors(scale: Any, members: pd.DataFrame | None) -> pd.DataFrame:
    points = scale.ideal_points().assign(
        rank=scale.ranks()["rank"], party=parties_of(scale, members).to_numpy()
    )
    names = {
        "rank": "Rank from left",
        "author": "Name",
        "party": "Party",
        "estimate": "Position",
        "conf.low": "95% low",
        "conf.high": "95% high",
        "n": "Votes" if scale.model == "irt" else "Documents",
    }
    if members is not None:
        points = points.merge(members[["author", "state_abbrev", "nominate_dim1"]], "left")
        names |= {"state_abbrev": "State", "nominate_dim1": "DW-NOMINATE"}
    return points.sort_values("rank")[list(names)].rename(columns=names).dropna(axis=1, how="all")


def _wording(tbip: Any) -> list[dict[str, Any]]:
    sides = tbip.wording_by_side(10).groupby(["topic", "position"])["term"].agg(", ".join)
    return [
        row | {"sides": sides[row["topic"]].to_dict()}
        for row in tbip.topic_summary().to_dict("records")
    ]


def _attention(topics: Any) -> list[dict[str, Any]]:
    words = topics.attention().pivot(index="date", columns="topic", values="words")
    days = words.index.to_numpy().astype("datetime64[D]").astype(int)
    x = np.round(2 + 696 * (days - days[0]) / max(np.ptp(days), 1)).astype(int)
    peaks, typical = topics.peaks(n=3), topics.typical_documents(n=3)
    found = []
    for row in topics.topic_summary().to_dict("records"):
        series = words[row["topic"]].groupby(x).max()
        heights = np.ceil(60 * series / max(series.max(), 1)).astype(int)
        found.append(
            row
            | {
                "spikes": "".join(
                    f"M{at} 62v-{height}" for at, height in heights[heights > 0].items()
                ),
                "span": (words.index[0], words.index[-1]),
                "peaks": peaks[peaks["topic"] == row["topic"]].to_dict("records"),
                "typical": typical[typical["topic"] == row["topic"]].to_dict("records"),
            }
        )
    return found


def _dropped(fit: Any) -> list[dict[str, Any]]:
    if not hasattr(fit, "dropped"):
        return []
    found = []
    for (kind, reason), rows in fit.dropped().groupby(["kind", "reason"], sort=False):
        ids, models = (
            rows["id"].unique(),
            (NAMES.get(name, name) for name in rows["model"].unique()),
        )
        about = {"model": ", ".join(models), "kind": kind, "reason": reason}
        found.append(about | {"n": len(ids), "ids": list(ids[:_MOST_EXAMPLES])})
    return found
