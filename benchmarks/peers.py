"""The other features against their peers in R, in the same run."""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from corpora import DATA, load
from timing import HERE, RSCRIPT, alone, last_numbers, seconds

import polscale
from polscale import datasets

FIGURE_4 = (
    "committee chair freshman republican extremity election retiring agriculture unemployment"
)


def in_r(job, table):
    with tempfile.TemporaryDirectory() as folder:
        path = polscale.write_rds(table, Path(folder, "input.rds"))
        return last_numbers(RSCRIPT, HERE / "peers.R", job, path)[0]


def usual(function, *arguments, **options):
    return np.median([seconds(function, *arguments, **options) for _ in range(3)])


def row(job, ours, peer, theirs):
    return job, f"{ours:.2f} s", f"{peer}: {theirs:.3g} s", f"{theirs / ours:.1f}"


def figure_4():
    """42 topics, seven groups and the total. Each topic gets an arbitrary real committee."""
    topics = polscale.fit_dynamic_topics(load("senate-105-106-stems"), verbose=False)
    topics = topics.regroup([f"group {k % 7}" for k in range(42)])
    seats = datasets.senate_committees(106)
    names = seats.committee.value_counts().index[:15]
    rows = datasets.senate_covariates(106).query("full_term == 1")
    rows = rows.merge(topics.topic_summary()[["topic"]], "cross")
    rows = rows.assign(committee=names[rows.topic % 15]).merge(seats, "left")
    rows = rows.assign(committee=rows.chair.notna() * 1, chair=(rows.chair + rows.ranking > 0) * 1)
    formula = "~ " + " + ".join(FIGURE_4.split())

    def fit():
        return polscale.fit_participation(
            topics, formula, rows, between=("1999-01-03", "2001-01-02")
        )

    counts, keys = fit().augment(), ["author", "topic"]
    groups = rows.assign(topic=[f"group {(k - 1) % 7}" for k in rows.topic])
    tables = rows.astype({"topic": str}), groups, rows.assign(topic="total")
    covariates = pd.concat(tables).groupby(keys, as_index=False)[FIGURE_4.split()].max()
    return usual(fit), in_r("glm.nb", counts[[*keys, "count"]].merge(covariates))


def rows():
    warnings.simplefilter("ignore", polscale.PolscaleWarning)
    yield "Job", "polscale", "Peer", "Times faster"
    senate, house = load("senate-114"), load("house-114")
    yield row(
        "Wordfish by author, 114th Senate",
        usual(polscale.fit_wordfish, senate, verbose=False),
        "quanteda, on another two-core machine",
        15.2,
    )
    shoal = usual(polscale.fit_wordshoal, house, "debate_id", verbose=False)
    yield row(
        "Wordshoal, 114th House",
        shoal,
        "our TBIP",
        seconds(polscale.fit_tbip, house, verbose=False),
    )
    votes = DATA / "voteview/S114_votes.csv"
    yield row(
        "`fit_irt`, 114th Senate",
        usual(polscale.fit_irt, votes, verbose=False),
        "`pscl::ideal`",
        in_r("ideal", polscale.read_voteview_votes(votes)),
    )
    ours, theirs = figure_4()
    yield row("50 regressions, nine covariates", ours, "`MASS::glm.nb`", theirs)
    speeches = datasets.senate_105_106_speeches()
    for recipe in ("quinn", "tbip"):
        took, peak, _ = alone(
            "texts = polscale.datasets.senate_105_106_speeches()",
            f"polscale.make_dfm(texts, recipe={recipe!r})",
        )
        yield row(
            f"`make_dfm`, `{recipe}`, 1997-2000 ({peak:.1f} GB)",
            took,
            "quanteda",
            in_r(recipe, speeches),
        )
    took, peak, _ = alone(
        "import corpora; dfm = corpora.load('senate-114')",
        "polscale.fit_wordfish(dfm, author=False)",
    )
    yield f"Wordfish by document, 114th Senate ({peak:.1f} GB)", f"{took:.1f} s", "", ""
