"""Wordfish, Wordshoal, the roll-call model, and validation."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from scipy import stats
from scipy.special import log_expit, softmax

import polscale
from polscale import Dfm, PolscaleError, PolscaleWarning
from tests import simulate


def covered(points):
    return points.planted.between(points["conf.low"], points["conf.high"]).mean()


@pytest.fixture(scope="module")
def one_issue():
    return simulate.legislature(n_topics=1, n_authors=40, docs_each=30, n_terms=200, length=60)


@pytest.fixture(scope="module")
def wordfish(one_issue):
    return polscale.fit_wordfish(one_issue.dfm, verbose=False)


@pytest.fixture(scope="module")
def irt():
    return polscale.fit_irt(simulate.roll_calls().votes, verbose=False)


def test_wordfish_recovers_positions_and_weights(wordfish, one_issue):
    points = simulate.against(wordfish.ideal_points(), one_issue.x)
    assert points.estimate.corr(points.planted) > 0.99
    weights = wordfish.orient("L", "R").term_weights().set_index("term").estimate
    planted = pd.Series(one_issue.eta[0], one_issue.dfm.terms)[one_issue.beta[0] > 0.003]
    assert planted.corr(weights) > 0.95


def test_wordfish_solves_the_dense_equations(wordfish, one_issue):
    columns = np.isin(one_issue.dfm.terms, wordfish.terms)
    y = np.eye(40)[wordfish.doc_author].T @ one_issue.dfm.counts[:, columns].toarray()
    rate = y.sum(1)[:, None] * softmax(wordfish.psi + np.outer(wordfish.position, wordfish.beta), 1)
    assert rate.sum(0) == pytest.approx(y.sum(0), rel=1e-3)
    assert wordfish.position @ (y - rate) == pytest.approx(wordfish.beta / 9, abs=0.5)


def test_quasi_poisson_intervals_cover_bursty_words_and_poisson_ones_do_not():
    shares = {"quasipoisson": [], "poisson": []}
    for seed in range(5):
        corpus = simulate.legislature(seed, 60, 10, n_topics=1, length=300, bursty=True)
        for dispersion, found in shares.items():
            fit = polscale.fit_wordfish(corpus.dfm, dispersion=dispersion, verbose=False)
            found.append(covered(simulate.against(fit.ideal_points(), corpus.x)))
    assert np.mean(shares["poisson"]) < 0.8
    assert 0.9 < np.mean(shares["quasipoisson"]) < 0.99


def test_wordfish_scales_documents(one_issue):
    points = polscale.fit_wordfish(one_issue.dfm, author=False, verbose=False).ideal_points()
    assert points.author.tolist() == one_issue.dfm.doc_ids
    assert abs(np.corrcoef(points.estimate, one_issue.x[one_issue.dfm.docvars.speaker])[0, 1]) > 0.8


def test_new_documents_are_matched_by_term_name(wordfish, one_issue):
    dfm = one_issue.dfm
    counts = np.column_stack([dfm.counts.toarray()[:, ::-1], dfm.counts.sum(1)])
    with pytest.warns(PolscaleWarning, match="50% of the new documents' words are unknown"):
        placed = wordfish.predict(Dfm(counts, [*dfm.terms[::-1], "novel"], dfm.docvars))
    assert_frame_equal(placed, wordfish.ideal_points(), atol=2e-3)


@pytest.mark.parametrize(
    ("name", "author", "stop"),
    [
        ("irish-budget-2010", False, "converged"),
        ("irish-budget-2010", False, "quanteda"),
        ("senate-114", None, "quanteda"),
    ],
)
@pytest.mark.filterwarnings("ignore:Wordfish had not converged")
def test_wordfish_agrees_with_quanteda(data, name, author, stop):
    fit = polscale.fit_wordfish(
        data / f"corpora/{name}.rds", author=author, dispersion="poisson", stop=stop, verbose=False
    )
    both = pd.read_csv(data / f"reference/wordfish-{name}.csv").merge(fit.ideal_points())
    assert len(both) == len(fit.authors)
    assert abs(both.theta.corr(both.estimate)) >= 0.999
    if name != "senate-114":
        assert both["std.error"].to_numpy() == pytest.approx(both.se, rel=0.05)


def test_quanteda_stops_short_on_the_senate_and_the_default_does_not(data):
    dfm = polscale.read_dfm(data / "corpora/senate-114.rds")
    with pytest.warns(PolscaleWarning, match="had not converged"):
        short = polscale.fit_wordfish(dfm, stop="quanteda", verbose=False)
    full = polscale.fit_wordfish(dfm, verbose=False)
    assert full.converged
    assert full.glance().objective.item() > short.glance().objective.item() + 10_000


def test_wordshoal_recovers_planted_positions_with_honest_intervals():
    shares = []
    for seed in range(4):
        corpus = simulate.debates(seed)
        fit = polscale.fit_wordshoal(corpus.dfm, "debate", verbose=False)
        points = simulate.against(fit.ideal_points(), corpus.x)
        assert points.estimate.corr(points.planted) > 0.95
        shares.append(covered(points))
    assert 0.9 < np.mean(shares) <= 1
    assert fit.debate_loadings().estimate.median() > 0.5
    assert fit.debate_loadings().n.sum() == len(corpus.dfm.doc_ids)


def test_wordshoal_weighs_terms_on_the_common_scale(one_issue):
    docvars = one_issue.dfm.docvars.assign(debate=np.arange(1200) % 15)
    fit = polscale.fit_wordshoal(
        Dfm(one_issue.dfm.counts, one_issue.dfm.terms, docvars), None, verbose=False
    )
    weights = fit.orient("L", "R").term_weights().set_index("term").estimate
    assert (
        pd.Series(one_issue.eta[0], one_issue.dfm.terms)[one_issue.beta[0] > 0.003].corr(weights)
        > 0.9
    )


def test_small_debates_are_skipped_and_listed_in_one_warning():
    dfm = simulate.debates().dfm
    extra = pd.DataFrame(
        {
            "speaker": ["author 000", "author 000", "author 001", "loner"],
            "debate": ["duet"] * 3 + ["solo"],
        }
    )
    more = Dfm(
        np.vstack([dfm.counts[:4].toarray(), dfm.counts.toarray()]),
        dfm.terms,
        pd.concat([extra, dfm.docvars]),
    )
    with pytest.warns(PolscaleWarning, match="Skipped 2 debates") as caught:
        fit = polscale.fit_wordshoal(more, "debate", verbose=False)
    assert len(caught) == 1
    assert fit.dropped()[["kind", "id"]].values.tolist() == [
        ["debate", "duet"],
        ["debate", "solo"],
        ["author", "loner"],
    ]
    assert_frame_equal(
        fit.ideal_points(), polscale.fit_wordshoal(dfm, "debate", verbose=False).ideal_points()
    )
    with pytest.raises(PolscaleError, match="several debates"):
        polscale.fit_wordshoal(dfm, "speaker")


def test_the_roll_call_model_recovers_planted_positions_with_honest_intervals():
    shares = []
    for seed in range(12):
        chamber = simulate.roll_calls(seed)
        points = simulate.against(
            polscale.fit_irt(chamber.votes, verbose=False).ideal_points(), chamber.x
        )
        assert points.estimate.corr(points.planted) > 0.98
        shares.append(covered(points))
    assert 0.92 < np.mean(shares) < 0.99


def test_the_roll_call_model_agrees_with_pscl(data):
    fit = polscale.fit_irt(data / "voteview/S114_votes.csv", verbose=False)
    ideal = pd.read_csv(data / "reference/ideal-senate-114.csv", dtype={"icpsr": str})
    assert (
        abs(fit.ideal_points().set_index("author").estimate.corr(ideal.set_index("icpsr").estimate))
        >= 0.98
    )
    scores = [
        polscale.validate(fit, data / f"voteview/{name}_members.csv").glance().pearson
        for name in ("S114", "Sall")
    ]
    assert scores[0].tolist() == pytest.approx(scores[1].tolist(), abs=0.002)
    assert fit.dropped().query("reason == 'President'").id.tolist() == ["99911"]


def test_influential_votes_are_likelihood_ratios(irt):
    x = irt.ideal_points().set_index("author").estimate["70003"]
    votes = (
        simulate.roll_calls()
        .votes.query("author == 70003")
        .astype({"rollcall": str})
        .merge(irt.rollcalls())
    )
    side = 2 * votes.vote - 1
    ratio = log_expit(side * (votes.popularity + x * votes.polarity)) - log_expit(
        side * votes.popularity
    )
    found = irt.influential_votes(70003, 3).query("position == 0")
    assert found.rollcall.tolist() == votes.rollcall[ratio.nlargest(3).index].tolist()
    assert found.estimate.to_numpy() == pytest.approx(ratio.nlargest(3))


def test_chambers_that_share_no_vote_are_refused():
    votes = simulate.roll_calls().votes
    other = votes.assign(author=votes.author + 500, rollcall=votes.rollcall + 500)
    with pytest.raises(PolscaleError, match="share no roll call"):
        polscale.fit_irt(pd.concat([votes, other]))


def test_the_direction_does_not_depend_on_the_seed(irt, wordfish, one_issue):
    again = polscale.fit_irt(simulate.roll_calls().votes, seed=5, verbose=False)
    assert_frame_equal(again.ideal_points(), irt.ideal_points(), atol=2e-3)
    again = polscale.fit_wordfish(one_issue.dfm, seed=5, verbose=False)
    assert_frame_equal(again.ideal_points(), wordfish.ideal_points(), atol=2e-3)


def test_validation_gives_scipys_correlations_and_the_party_baseline(wordfish, one_issue):
    rng = np.random.default_rng(0)
    scores = (
        (one_issue.x + rng.normal(0, 0.3, 40)).rename("votes").rename_axis("author").reset_index()
    )
    scores.loc[7, "votes"] += 3
    found = polscale.validate(wordfish, scores[:-1])

    both = found.compared()
    rows = found.tidy().set_index(["group", "method"])
    for group, part in (("All", both), ("L", both[both.party == "L"])):
        test = stats.pearsonr(part.estimate, part.score)
        expected = [test.statistic, *test.confidence_interval()]
        assert rows.loc[
            (group, "pearson"), ["estimate", "conf.low", "conf.high"]
        ].tolist() == pytest.approx(expected)
        assert rows.estimate[group, "spearman"] == pytest.approx(
            stats.spearmanr(part.estimate, part.score)[0]
        )
    assert rows.baseline["All", "pearson"] == pytest.approx(both.score.corr(both.party == "R"))
    assert found.outliers(1).author.item() == "author 007"
    assert found.dropped().id.tolist() == ["author 039"]


def test_an_oriented_fit_keeps_its_sign_in_validation(wordfish, one_issue):
    scores = pd.DataFrame({"author": one_issue.x.index, "x": one_issue.x.to_numpy()})
    signs = [
        np.sign(polscale.validate(fit, scores).glance().pearson.item())
        for fit in (wordfish, wordfish.orient("R", "L"))
    ]
    assert signs == [1, -1]


def test_several_fits_give_one_row_each_against_any_reference(matched, example, seats):
    fish = polscale.fit_wordfish(example, verbose=False)
    found = polscale.validate([matched, fish], matched.members).glance()
    assert found[["model", "reference", "n"]].values.tolist() == [
        ["tbip", "nominate_dim1", 40],
        ["wordfish", "nominate_dim1", 40],
    ]
    assert polscale.validate(fish, matched).glance().reference.tolist() == ["tbip"]

    rng = np.random.default_rng(0)
    yea = seats.nominate_dim1.to_numpy()[:, None] + rng.normal(0, 0.1, (40, 200)) > rng.normal(
        0, 0.3, 200
    )
    votes = pd.DataFrame(yea.astype(int), seats.icpsr.rename("author")).melt(
        var_name="rollcall", value_name="vote", ignore_index=False
    )
    irt = polscale.fit_irt(votes.reset_index(), verbose=False)
    assert (
        polscale.validate({"text": matched}, matched.members, against=irt).glance().pearson.item()
        > 0.95
    )
    with pytest.raises(PolscaleError, match="as `against`"):
        polscale.validate(fish, irt)
