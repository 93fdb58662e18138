"""Figures and the report."""

import io
import os
import shutil
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import polscale
from polscale import Dfm, PolscaleError
from polscale.report.palette import styles
from tests import simulate

AWKWARD = ["<script>alert(1)</script>", "=SUM(A1)", r"$\x$", "NA"]
KINDS = [
    "ideal_points",
    "votes",
    "wording",
    "by_topic",
    "over_time",
    "attention",
    "trend",
    "tree",
    "coefficients",
    "convergence",
]


@pytest.fixture(scope="module")
def awkward(example):
    """Names that other programs take for markup, as authors and as each topic's leading term."""
    terms = dict(zip(["health", "tax", "energy", "schools"], AWKWARD, strict=True))
    names = dict(zip(["Seat 01", "Seat 02", "Seat 03", "Seat 04"], AWKWARD, strict=True))
    docvars = example.docvars.assign(speaker=example.docvars.speaker.replace(names))
    dfm = Dfm(example.counts, [terms.get(term, term) for term in example.terms], docvars)
    seats = simulate.members_for(dfm)
    return polscale.fit_from_dfm(dfm, n_topics=6, voteview=seats, verbose=False)


def drawn_text(figure):
    buffer = io.BytesIO()
    with mpl.rc_context({"svg.fonttype": "none"}):
        figure.savefig(buffer, format="svg")
    return [node.text for node in ElementTree.fromstring(buffer.getvalue()).iterfind(".//{*}text")]


@pytest.mark.parametrize("kind", KINDS)
def test_every_figure_draws_each_of_its_labels(awkward, kind):
    data, text = polscale.plot_data(awkward, kind), drawn_text(polscale.plot(awkward, kind))
    assert len(data) > 1
    assert {*data.get("label", []), *data.panel} - {None, ""} <= set(text) | {"1"}


def test_points_are_drawn_where_the_table_has_them(matched):
    [axes] = polscale.plot(matched).axes
    names = dict(
        zip(axes.get_yticks(), (label.get_text() for label in axes.get_yticklabels()), strict=True)
    )
    drawn = {names[y]: x for line in axes.lines[1:] for x, y in line.get_xydata()}
    assert drawn == matched.ideal_points().set_index("author").estimate.to_dict()


def test_435_names_do_not_overlap():
    corpus = simulate.legislature(n_authors=435, docs_each=2, n_topics=1, length=500)
    figure = polscale.plot(polscale.fit_wordfish(corpus.dfm, verbose=False))
    figure.draw_without_rendering()
    boxes = [label.get_window_extent() for axes in figure.axes for label in axes.get_yticklabels()]
    assert len(boxes) == 435
    assert not any(one.overlaps(other) for one, other in pairwise(boxes))


def test_events_and_roll_calls_are_marked(analysis, tmp_path):
    votes = pd.DataFrame(
        {"date": ["2021-03-02", "2021-05-04"], "description": ["On taxes", "On farms"]}
    )
    figure = polscale.plot(
        analysis,
        "attention",
        topic=1,
        events={"Recess": "2021-08-01"},
        rollcalls=votes,
        matching="tax",
        path=tmp_path / "a.pdf",
    )
    assert "Recess" in drawn_text(figure)
    assert list(figure.axes[0].lines[0].get_xdata()) == [np.datetime64("2021-03-02")]
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_groups_differ_without_colour():
    looks = styles(["D", "R", "I", "Green", "Other", "Whig"])
    assert len({look.marker for look in looks.values()}) == 6


def test_an_unknown_kind_or_option_lists_the_choices(analysis):
    with pytest.raises(PolscaleError, match="'ideal_points', 'wording'"):
        polscale.plot(analysis, "votes")
    with pytest.raises(PolscaleError, match="no option 'topic'"):
        polscale.plot(analysis, topic=1)


def test_names_stay_text_in_figures_and_exported_tables(awkward, tmp_path):
    assert set(AWKWARD) <= set(drawn_text(polscale.plot(awkward)))
    polscale.write_tables(awkward, tmp_path)
    authors = pd.read_csv(tmp_path / "ideal_points.csv", keep_default_na=False).author
    assert {"'=SUM(A1)", "NA", AWKWARD[0]} <= set(authors)
    assert not any('"=' in path.read_text("utf-8") for path in tmp_path.glob("*.csv"))


def test_the_report_in_a_browser(awkward, tmp_path):
    chromium = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or shutil.which("google-chrome")
    )
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium was not found")
    address = Path(
        polscale.write_report(awkward, tmp_path / "report.html", title="<b>A</b>")
    ).as_uri()
    requests, trouble = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.on("request", lambda request: requests.append(request.url))
        for event in ("dialog", "pageerror", "console"):
            page.on(event, lambda found: trouble.append(found))
        page.goto(address)

        assert page.inner_text("h1") == "<b>A</b>"
        assert page.locator("h2").count() == 7
        assert (
            page.evaluate("[...document.images].filter((image) => image.naturalWidth).length") == 5
        )
        for name in AWKWARD[:3]:
            page.get_by_label("Find a member").fill(name)
            assert (
                name.lower() in page.locator("#authors tbody tr:visible").first.inner_text().lower()
            )
            assert page.locator("#authors tbody tr:visible").count() == 1
        page.fill("#wording input", "solar")
        topic = page.locator("#wording details:visible")
        topic.locator("summary").click()
        assert "solar" in topic.locator("dd").first.inner_text()
        assert "Vafa, Naidu and Blei 2020" in page.inner_text("#methods")
    assert [url for url in requests if not url.startswith("data:")] == [address]
    assert not trouble
