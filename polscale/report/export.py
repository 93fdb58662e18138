"""`write_tables`: every table of a fit, with its settings, for a replication archive."""

import csv
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from polscale.common.checks import choice
from polscale.common.errors import PolscaleError
from polscale.common.files import PathLike, as_path, writing
from polscale.report.rds import write_rds
from polscale.report.results import kind_of, parts_of, record_of

_EVERY_FIT = ("glance", "convergence", "dropped")
_SCALES = ("ideal_points", "ranks", *_EVERY_FIT)
_TOPICS = ("topic_summary", "top_terms", "doc_topics", "typical_documents")
_TABLES = {
    "TbipFit": ("tbip", (*_SCALES, *_TOPICS, "wording_by_side")),
    "DynamicTopicsFit": (
        "topics",
        ("attention", "trend", "peaks", "topic_tree", *_TOPICS, *_EVERY_FIT),
    ),
    "WordfishFit": ("wordfish", (*_SCALES, "term_weights")),
    "WordshoalFit": ("wordshoal", (*_SCALES, "term_weights", "debate_loadings")),
    "IrtFit": ("irt", (*_SCALES, "rollcalls")),
    "ParticipationFit": ("participation", ("tidy", "glance", "augment", "dropped")),
    "Validation": ("validation", ("tidy", "glance", "compared", "outliers", "dropped")),
    "TopicSearch": ("search", ("tidy", "glance")),
}
# The tables that most readers come for have no prefix.
_MAIN = {"ideal_points", "attention", "trend"}


def with_validation(fit: Any) -> dict[str, Any]:
    """The result's parts, and its check against Voteview if it has enough matched members."""
    parts = parts_of(fit)
    if kind_of(fit) == "Analysis" and fit.tbip and fit.members is not None:
        from polscale.scaling.validation import FEWEST_AUTHORS, validate

        scored = fit.members["nominate_dim1"][fit.members["author"].isin(fit.tbip.authors)]
        if scored.count() >= FEWEST_AUTHORS:
            parts["Validation"] = validate(fit, fit.members)
    return parts


def write_tables(fit: Any, folder: PathLike, *, format: str = "csv") -> list[str]:
    """Write every table of a fit, and settings.json, into a folder. Returns the files' paths.

    `format` is "csv" or "rds". In CSV, missing values are empty, and text that a spreadsheet
    would take for a formula gets a leading apostrophe.
    """
    write = {"csv": _write_csv, "rds": write_rds}[choice("format", format, ("csv", "rds"))]
    location, tables = as_path(folder, "folder"), {}
    if location.is_file():
        raise PolscaleError(f"{location} is a file. Give a folder for the tables.")
    for kind, part in with_validation(fit).items():
        prefix, methods = _TABLES[kind]
        for method in methods:
            tables[method if method in _MAIN else f"{prefix}_{method}"] = getattr(part, method)()
    if kind_of(fit) == "Analysis":
        tables |= {"glance": fit.glance(), "dropped": fit.dropped(), "members": fit.members}
    written = [
        write(rows, location / f"{name}.{format}")
        for name, rows in tables.items()
        if rows is not None
    ]
    settings = {
        "models": record_of(fit),
        "warnings": list(getattr(fit, "warnings", ())),
        "tables": [as_path(path).name for path in written],
    }
    with writing(location / "settings.json") as scratch:
        scratch.write_text(json.dumps(settings, indent=2) + "\n", "utf-8")
    return [*written, str(location / "settings.json")]


def _write_csv(rows: pd.DataFrame, path: PathLike) -> str:
    safe = rows.rename(columns=_as_text)
    for name, column in safe.items():
        if column.dtype == object:
            safe[name] = column.map({value: _as_text(value) for value in column.dropna().unique()})
        elif column.dtype.kind == "b":
            safe[name] = column.map({True: "TRUE", False: "FALSE"})
    with writing(path) as scratch:
        safe.to_csv(scratch, index=False, quoting=csv.QUOTE_NONNUMERIC, encoding="utf-8")
    return str(path)


def _as_text(value: object) -> object:
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def remove_tables(folder: Path) -> None:
    """Those of an earlier export, which would otherwise sit among another fit's."""
    with suppress(OSError, ValueError, KeyError):
        for name in json.loads((folder / "settings.json").read_text("utf-8"))["tables"]:
            if Path(name).name == name and name.endswith((".csv", ".rds")):
                (folder / name).unlink(missing_ok=True)
