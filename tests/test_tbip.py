"""Both TBIP estimators on simulated corpora with planted parameters."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
import torch
from pandas.testing import assert_frame_equal

import polscale
from polscale import Dfm, PolscaleError, PolscaleWarning
from polscale.kernels.topic_tables import sparse_rows
from polscale.scaling.tbip import polarity
from tests import simulate
from tests.simulate import against, subset


def fit(dfm, n_topics=4, **options):
    return polscale.fit_tbip(dfm, n_topics, verbose=False, **options)


def test_planted_positions_are_recovered(tbip, legislature):
    points = against(tbip.ideal_points(), legislature.x)
    assert points.estimate.corr(points.planted) > 0.98
    assert (points.estimate.mean(), points.estimate.std()) == pytest.approx((0, 1), abs=1e-9)
    assert tbip.glance().converged.item()


def test_planted_topics_and_polarities_are_recovered(tbip, legislature):
    scores = tbip.orient("L", "R").top_terms(300).set_index(["position", "term", "topic"]).score
    left, neutral, right = (
        scores[side].unstack().reindex(legislature.dfm.terms).fillna(0) for side in (-1, 0, 1)
    )
    match = np.corrcoef(np.sqrt(legislature.beta), np.sqrt(neutral.T))[:4, 4:]
    assert match.max(1).min() > 0.95
    for planted, found in enumerate(match.argmax(1) + 1):
        common = legislature.beta[planted] > 0.004
        tilt = np.log(right[found][common] / left[found][common])
        assert np.corrcoef(tilt, legislature.eta[planted, common])[0, 1] > 0.9
    leading = match.argmax(1)[legislature.theta.argmax(1)] + 1
    assert (tbip.doc_topics().topic == leading).mean() > 0.93


@pytest.mark.parametrize("estimator", ["crossfit", "paper"])
@pytest.mark.parametrize("messy", [False, True])
def test_intervals_cover_planted_positions(estimator, messy):
    covered = []
    for seed in range(8):
        corpus = simulate.legislature(
            seed, n_authors=40, bursty=True, pet_phrases=messy, two_parties=seed % 2
        )
        points = against(fit(corpus.dfm, estimator=estimator).ideal_points(), corpus.x)
        covered += points.planted.between(points["conf.low"], points["conf.high"]).tolist()
    assert 0.90 <= np.mean(covered) <= 0.98


def test_an_authors_polarities_are_a_regression_on_the_others(form):
    rng = np.random.default_rng(0)
    y, exposure, x = rng.poisson(2, (6, 11)), rng.uniform(1, 3, 6), rng.normal(size=6)
    level, tilt = rng.normal(0, 0.5, (2, 11))
    mean = exposure[:, None] * np.exp(level + np.outer(x, tilt))
    floor = 0.3 * (mean + 1)
    use = 2 / (1 + np.sqrt((y + floor) / (mean + floor))) / (1 + mean)
    information = mean / (1 + mean)
    response = (y - mean) * use + information * np.outer(x, tilt)

    counts, words, position, *by_term = (
        torch.tensor(a).float() for a in (y, exposure, x, level, tilt)
    )
    usage = SimpleNamespace(counts=sparse_rows(counts, 0.5)[0], exposure=words)
    at, ones = polarity.Expansion(*by_term, size=1.0), torch.ones(11)
    learned, _ = polarity.learn(usage, at, ones[:6], position, position)
    found = polarity.weigh(usage, learned, ones[:6], position, position, ones, by_cell=True)

    score = np.zeros(6)
    for author, term in np.ndindex(6, 11):
        others = np.arange(6) != author
        design = np.column_stack([np.ones(5), x[others]])
        hessian = design.T * information[others, term] @ design + np.diag([0, at.ridge])
        sums = design.T @ response[others, term]
        slope = np.linalg.solve(hessian, sums)[1]
        z_squared = slope**2 / np.linalg.inv(hessian)[1, 1]
        slope *= z_squared / (z_squared + 4)
        loading = slope * hessian[0, 0] / information[:, term].sum()
        intercept = (sums[0] - slope * hessian[0, 1]) / hessian[0, 0]
        score[author] += loading * (response[author, term] - information[author, term] * intercept)
        assert found.per_use[author, term] == pytest.approx(loading * use[author, term], abs=1e-4)
    assert found.score.numpy() == pytest.approx(score, abs=1e-3)


def test_party_is_never_seen(tbip, legislature):
    dfm = legislature.dfm
    blind = Dfm(dfm.counts, dfm.terms, dfm.docvars.drop(columns="party"))
    assert_frame_equal(fit(blind, estimator=tbip.estimator).ideal_points(), tbip.ideal_points())


def test_other_seeds_differ_but_point_the_same_way(tbip, legislature):
    for seed in (1, 2, 3):
        other = fit(legislature.dfm, estimator=tbip.estimator, seed=seed)
        assert other.ideal_points().estimate.corr(tbip.ideal_points().estimate) > 0.99
        assert not other.convergence().equals(tbip.convergence())
        assert other.glance().orientation.item() == "arbitrary"


def test_shuffled_authors_have_no_scale(tbip, legislature):
    dfm = legislature.dfm
    for seed in range(3):
        speaker = np.random.default_rng(seed).permutation(dfm.docvars.speaker)
        with pytest.warns(PolscaleWarning, match="found no scale"):
            noise = fit(Dfm(dfm.counts, dfm.terms, {"speaker": speaker}), estimator=tbip.estimator)
        assert "No scale was found" in repr(noise)
        assert "found no scale" in noise.warnings[0]
        assert noise.ideal_points()["std.error"].min() >= 1
    assert tbip.found_scale


def test_one_speech_authors_get_wide_intervals_and_move_nobody(tbip, legislature):
    dfm, rng = legislature.dfm, np.random.default_rng(0)
    extra = rng.multinomial(25, legislature.beta[rng.integers(4, size=60)])
    extra[:20, :3] += 15  # a third of them share an oddity that would make a scale of its own
    speaker = [*dfm.docvars.speaker, *(f"guest {i}" for i in range(60))]
    crowded = Dfm(sp.vstack([dfm.counts, sp.csr_array(extra)]), dfm.terms, {"speaker": speaker})
    points = fit(crowded, estimator=tbip.estimator).ideal_points()
    regulars, guests = points[points.n > 1], points[points.n == 1]
    assert abs(np.corrcoef(regulars.estimate, tbip.ideal_points().estimate)[0, 1]) > 0.99
    assert regulars.estimate.std() == pytest.approx(1)
    assert guests["std.error"].min() > 2 * regulars["std.error"].median()
    assert guests.estimate.abs().max() < 2.5


def test_very_long_documents_among_short_ones(tbip, legislature):
    dfm = legislature.dfm
    stretch = sp.diags_array(np.where(np.arange(len(dfm.doc_ids)) % 200, 1.0, 3000.0))
    long = fit(Dfm(stretch @ dfm.counts, dfm.terms, dfm.docvars), estimator=tbip.estimator)
    points = against(long.ideal_points(), legislature.x)
    assert np.isfinite(points["std.error"]).all()
    assert points.estimate.corr(points.planted) > 0.9


@pytest.mark.parametrize("n_authors", [1, 2])
def test_too_few_authors_are_refused(legislature, n_authors):
    few = subset(legislature.dfm, legislature.dfm.docvars.speaker < f"author {n_authors:03}")
    with pytest.raises(PolscaleError, match=f"at least 3 authors.*has {n_authors} such"):
        fit(few)


@pytest.mark.filterwarnings("ignore:The TBIP found no scale")
@pytest.mark.parametrize("n_authors", [3, 4, 6])
def test_a_handful_of_authors_gives_no_false_certainty(n_authors):
    covered, invented = [], 0
    for seed in range(5):
        corpus = simulate.legislature(seed, n_authors=n_authors, docs_each=60, bursty=True)
        points = against(fit(corpus.dfm).ideal_points(), corpus.x)
        covered += points.planted.between(points["conf.low"], points["conf.high"]).tolist()
        invented += fit(simulate.legislature(seed, n_authors=n_authors, polarity=0).dfm).found_scale
    assert np.mean(covered) >= 0.9
    assert invented == 0


def test_a_corpus_with_too_little_text_is_refused():
    with pytest.raises(PolscaleError, match="too little text"):
        fit(Dfm(np.eye(6), "abcdef", {"author": list("xxyyzz")}), 2)


def test_more_topics_than_documents_are_refused(legislature):
    with pytest.raises(PolscaleError, match=r"n_topics=50 is more than.*20 usable documents"):
        fit(subset(legislature.dfm, np.arange(1200) < 20), 50)


def test_a_grouped_dfm_is_placed_with_a_warning(legislature):
    author, names = pd.factorize(legislature.dfm.docvars.speaker)
    grouped = Dfm(
        np.eye(30)[author].T @ legislature.dfm.counts, legislature.dfm.terms, {"author": names}
    )
    with pytest.warns(PolscaleWarning, match="only one or two documents"):
        points = against(fit(grouped, 1, log_counts=False).ideal_points(), legislature.x)
    assert abs(points.estimate.corr(points.planted)) > 0.9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"estimator": "mine"}, "'crossfit', 'paper'"),
        ({"n_topics": 2.5}, "`n_topics` must be a whole number"),
        ({"log_counts": "no"}, "`log_counts` must be True or False"),
        ({"seed": -1}, "`seed`"),
        ({"device": "gpu"}, "`device` must be"),
        ({"author": False}, "needs each document's author"),
    ],
)
def test_a_bad_argument_is_named(legislature, options, message):
    with pytest.raises(PolscaleError, match=message):
        fit(legislature.dfm, **options)
