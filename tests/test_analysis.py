"""`fit_from_dfm` and the tables' contract."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import polscale
from polscale import Dfm, PolscaleError, PolscaleWarning
from tests import simulate


def test_the_example_gives_its_planted_positions_and_subjects(analysis, example):
    planted = example.docvars.groupby("speaker").position.first()
    points = analysis.orient("Left", "Right").ideal_points()
    assert np.corrcoef(points.estimate, planted)[0, 1] > 0.98
    for fit in (analysis.tbip, analysis.topics):
        table = pd.crosstab(fit.doc_topics().topic, example.docvars.subject)
        assert table.max(axis=1).sum() == len(example.doc_ids)


def test_columns(analysis):
    expected = {
        analysis.ideal_points: "author estimate std.error conf.low conf.high n",
        analysis.attention: "date topic label speeches words share",
        analysis.topics.trend: "date topic label estimate conf.low conf.high",
        analysis.dropped: "model kind id reason",
        analysis.glance: "model estimator nobs n_terms n_topics objective n_iter converged "
        "orientation seed device",
    }
    for fit in (analysis.tbip, analysis.topics):
        expected[fit.top_terms] = "topic label position rank term score"
        expected[fit.doc_topics] = "doc_id rank topic label estimate"
        expected[fit.convergence] = "start iteration objective"
    for method, columns in expected.items():
        assert list(method()) == columns.split()


def test_a_fit_cannot_be_changed(analysis):
    with pytest.raises(AttributeError):
        analysis.tbip.direction = 1
    with pytest.raises(ValueError, match="read-only"):
        analysis.tbip.wording.eta[0] = 0


def test_defaults_suit_a_small_corpus_and_progress_shows(example, capsys):
    small = polscale.fit_from_dfm(simulate.subset(example, np.arange(2466) % 6 == 0))
    assert small.glance().n_topics.tolist() == [10, 10]
    said = capsys.readouterr().err
    for part in ("411 documents", "author is the docvar 'speaker'", "Ideal points", "100%"):
        assert part in said
    for part in ("TBIP (crossfit): 40 authors", "Direction: arbitrary", "Dynamic topic model"):
        assert part in repr(small)


def test_with_one_role_the_other_model_is_absent(example):
    undated = Dfm(example.counts, example.terms, example.docvars[["speaker"]])
    with pytest.warns(PolscaleWarning, match="No date docvar"):
        found = polscale.fit_from_dfm(undated, n_topics=6, estimator="paper", verbose=False)
    assert found.glance().estimator.tolist() == ["paper"]
    assert "No date docvar" in found.warnings[0]
    with pytest.raises(PolscaleError, match="`date=`"):
        found.attention()
    with pytest.raises(PolscaleError, match="`author=`"):
        polscale.fit_from_dfm(example, author=False, n_topics=6, verbose=False).ideal_points()
    with pytest.raises(PolscaleError, match=r"neither.*'party', 'subject'"):
        polscale.fit_from_dfm(
            Dfm(example.counts, example.terms, example.docvars[["party", "subject"]])
        )


def test_whatever_is_dropped_is_listed_and_the_rest_lines_up(analysis, example):
    counts = np.insert(example.counts.toarray(), [5, 900, 900], 0, axis=0)
    counts[[901, 902], :4] = 2  # these two have words, but neither an author nor a date
    repeat = counts[:, 0] // 2
    counts[:, 0] -= repeat
    counts = np.column_stack([counts, np.full(len(counts), 7), np.zeros(len(counts)), repeat])
    rows = np.insert(np.arange(2466), [5, 900, 900], [0, -1, -1])
    ids = np.insert(
        np.array(example.doc_ids, dtype=object), [5, 900, 900], ["blank", "who", "when"]
    )
    messy = Dfm(
        counts, [*example.terms, "", "unsaid", example.terms[0]], example.docvars.reindex(rows), ids
    )

    found = polscale.fit_from_dfm(messy, n_topics=6, verbose=False)

    assert_frame_equal(found.ideal_points(), analysis.ideal_points())
    assert_frame_equal(found.attention(by="party"), analysis.attention(by="party"))
    for model, fit, role in (("tbip", "tbip", "author"), ("dynamic_topics", "topics", "date")):
        assert_frame_equal(getattr(found, fit).doc_topics(), getattr(analysis, fit).doc_topics())
        assert found.dropped().query(f"model == {model!r}").set_index("id").reason.to_dict() == {
            "who": f"missing {role}",
            "when": f"missing {role}",
            "blank": "empty",
            "": "padding",
            "unsaid": "unused",
            example.terms[0]: "repeated name; added to its first column",
        }


def run_python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout


def test_importing_loads_no_heavy_library():
    code = "import sys, polscale; polscale.read_dfm; print({'torch', 'numba'} & set(sys.modules))"
    assert run_python(code).strip() == "set()"


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's record of peak memory")
@pytest.mark.parametrize("shape", [(22_000, 10_000), (1_200, 82_000)])
def test_no_dense_documents_by_terms_matrix_is_made(shape, monkeypatch):
    # Otherwise glibc keeps freed arrays, and the peak depends on how the threads interleave.
    monkeypatch.setenv("MALLOC_MMAP_THRESHOLD_", "1000000")
    grown = run_python(f"""
import re, warnings, numpy as np, scipy.sparse as sp, polscale
warnings.simplefilter("ignore")
def peak():
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
polscale.fit_from_dfm(polscale.example_path(), n_topics=4)
(n, v), rng, before = {shape}, np.random.default_rng(0), peak()
cells = np.arange(300_000) % n, rng.zipf(1.1, 300_000) % v
counts = sp.coo_array((np.ones(300_000), cells), (n, v))
docvars = dict(author=np.arange(n) % 20, date=np.datetime64("2001-01-01") + np.arange(n) % 50)
polscale.fit_from_dfm(polscale.Dfm(counts, range(v), docvars), n_topics=4)
print(peak() - before)
""")
    assert int(grown) < 2 * shape[0] * shape[1]  # half of one float32 copy
