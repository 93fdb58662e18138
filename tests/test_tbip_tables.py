"""What a fitted TBIP can be asked: subgroups, orientation, new authors and descriptions."""

import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from scipy.stats import poisson

import polscale
from polscale import Dfm, PolscaleError, PolscaleWarning
from tests import simulate
from tests.simulate import subset


def test_swapped_anchors_flip_positions_and_wording_together(tbip):
    one, other = tbip.orient("L", "R"), tbip.orient("R", "L")
    assert (one.ideal_points().estimate == -other.ideal_points().estimate).all()
    assert (one.ideal_points()["conf.low"] == -other.ideal_points()["conf.high"]).all()
    assert one.ideal_points("topic").estimate.equals(-other.ideal_points("topic").estimate)
    for table in (
        lambda f: f.top_terms(),
        lambda f: f.expected_use(f.terms[0]),
        lambda f: f.influential_documents("author 003"),
    ):
        left, right = (table(f).query(f"position == {side}") for f, side in ((one, -1), (other, 1)))
        assert (
            left.drop(columns="position").values.tolist()
            == right.drop(columns="position").values.tolist()
        )
    assert (one.glance().orientation.item(), tbip.glance().orientation.item()) == (
        "L < R",
        "arbitrary",
    )


def test_anchors_may_be_authors(tbip, legislature):
    order = legislature.x.sort_values().index
    turned = tbip.orient(order[:2], order[-1])
    assert_frame_equal(turned.ideal_points(), tbip.orient("L", "R", by="party").ideal_points())
    assert np.corrcoef(turned.ideal_points().estimate, legislature.x)[0, 1] > 0.98


def test_bad_anchors(tbip):
    with pytest.raises(PolscaleError, match=r"No author or docvar value is '003'.*'author 003'"):
        tbip.orient("003", "author 004")
    with pytest.raises(PolscaleError, match="must be different"):
        tbip.orient("L", "L")
    with pytest.raises(PolscaleError, match="all values of one docvar"):
        tbip.orient("L", "author 004")
    points = tbip.ideal_points().sort_values("estimate", ignore_index=True)
    nearest = points.estimate.diff().idxmin()
    with pytest.warns(PolscaleWarning, match="too close"):
        unsure = tbip.orient(points.author[nearest - 1], points.author[nearest])
    assert len(unsure.warnings) == 1
    assert unsure.orient("L", "R").warnings == ()


def test_draws_and_ranks_follow_the_intervals(tbip, legislature):
    tbip = tbip.orient("L", "R")
    points, draws = tbip.ideal_points(), tbip.draws(4000).groupby("author").estimate
    assert draws.mean().to_numpy() == pytest.approx(points.estimate, abs=0.02)
    assert draws.std().to_numpy() == pytest.approx(points["std.error"], rel=0.05)
    ranks = tbip.ranks().set_index("author")
    assert ranks["rank"].tolist() == points.estimate.rank().tolist()
    assert legislature.x.rank().between(ranks["conf.low"], ranks["conf.high"]).mean() >= 0.9
    assert (ranks["conf.high"] - ranks["conf.low"]).mean() < 8


@pytest.mark.parametrize("estimator", ["crossfit", "paper"])
def test_a_planted_move_shows_by_year(estimator):
    corpus = simulate.legislature(drift=1, docs_each=80)
    fit = polscale.fit_tbip(corpus.dfm, 4, estimator=estimator, verbose=False).orient("L", "R")
    years = fit.ideal_points(by="year").pivot(index="author", columns="date", values="estimate")
    move = years["2002-01-01"] - years["2001-01-01"]
    assert (move.iloc[::2].mean(), move.iloc[1::2].mean()) == pytest.approx((1, 0), abs=0.15)


def test_topics_are_on_the_common_scale(tbip, legislature):
    points = tbip.orient("L", "R").ideal_points(by="topic").dropna()
    planted = legislature.x[points.author].to_numpy()
    assert len(points) > 100
    assert np.polyfit(planted, points.estimate, 1)[0] == pytest.approx(1, abs=0.1)
    assert 0.88 <= ((points["conf.low"] < planted) & (planted < points["conf.high"])).mean() < 1


def test_documents_with_no_date_or_group_form_their_own_row(legislature):
    dfm = legislature.dfm
    docvars = dfm.docvars.assign(n=np.where(dfm.docvars.index % 2, "odd", None))
    docvars.loc[::3, "date"] = None
    fit = polscale.fit_tbip(Dfm(dfm.counts, dfm.terms, docvars), 4, verbose=False)
    for by, column, missing in (("week", "date", 400), ("n", "docvar_n", 600)):
        table = fit.ideal_points(by)
        assert (table.n.sum(), table.n[table[column].isna()].sum()) == (1200, missing)


def test_too_little_text_gives_na(tbip):
    days = tbip.ideal_points(by="day")
    assert days.estimate[days.n <= 1].isna().all()
    assert days.groupby("author").n.sum().tolist() == tbip.ideal_points().n.tolist()
    parties = tbip.ideal_points(by="party")
    assert parties.estimate.to_numpy() == pytest.approx(tbip.ideal_points().estimate)
    with pytest.raises(PolscaleError, match="'speaker', 'party', 'date'"):
        tbip.ideal_points(by="state")


@pytest.fixture(scope="module", params=["crossfit", "paper"])
def held_out(request):
    corpus = simulate.legislature(n_authors=70, docs_each=40)
    new = corpus.dfm.docvars.speaker >= "author 040"
    fit = polscale.fit_tbip(subset(corpus.dfm, ~new), 4, estimator=request.param, verbose=False)
    known = corpus.x.iloc[:40]
    columns = np.isin(corpus.dfm.terms, fit.terms)
    newcomers = Dfm(
        corpus.dfm.counts[new.to_numpy()][:, columns], fit.terms, corpus.dfm.docvars[new]
    )
    return fit.orient("L", "R"), newcomers, ((corpus.x - known.mean()) / known.std()).iloc[40:]


def test_new_authors_are_placed_on_the_fitted_scale(held_out):
    fit, newcomers, planted = held_out
    points = fit.predict(newcomers)
    assert list(points) == list(fit.ideal_points())
    assert np.polyfit(planted, points.estimate, 1) == pytest.approx([1, 0], abs=0.1)
    assert 0.7 < ((points.estimate - planted.to_numpy()) / points["std.error"]).std() < 1.3


def test_new_terms_are_matched_by_name(held_out):
    fit, dfm, _ = held_out
    counts = np.column_stack([dfm.counts.toarray()[:, ::-1], dfm.counts.sum(1)])
    counts = np.vstack([counts, np.eye(counts.shape[1])[-1]])
    docvars = dfm.docvars.reindex(range(len(counts))).fillna({"speaker": "stranger"})
    with pytest.warns(PolscaleWarning) as caught:
        points = fit.predict(Dfm(counts, [*dfm.terms[::-1], "novel"], docvars))
    assert "50% of the new documents' words are unknown" in str(caught[0].message)
    assert "'text1201'" in str(caught[1].message)
    assert_frame_equal(points[:-1], fit.predict(dfm))
    assert points.iloc[-1].isna().tolist() == [False, True, True, True, True, False]
    with pytest.raises(PolscaleError, match="include none of the fit's"):
        fit.predict(Dfm([[1]], ["novel"], {"speaker": ["a"]}))


def test_influential_documents_are_poisson_likelihood_ratios(tbip):
    wording, docs = tbip.wording, np.flatnonzero(tbip.doc_author == 3)

    def log_likelihood(x):
        rates = wording.beta * np.exp(
            (wording.centre + wording.spread * x) * wording.eta.astype(float)
        )
        return poisson.logpmf(tbip.counts[docs].toarray(), wording.intensity[docs] @ rates.T).sum(1)

    found, points = tbip.influential_documents("author 003", n=4), tbip.ideal_points().estimate
    for side, other in ((-1, points.min()), (0, 0), (1, points.max())):
        ratio = log_likelihood(tbip.position[3]) - log_likelihood(tbip.direction * other)
        top, rows = np.argsort(-ratio)[:4], found[found.position == side]
        assert rows.doc_id.tolist() == tbip.doc_ids[docs[top]].tolist()
        assert rows.estimate.to_numpy() == pytest.approx(ratio[top], abs=1e-3)


def test_expected_use_agrees_with_the_counts(analysis, example):
    fit = analysis.tbip.orient("Left", "Right")
    use = (
        fit.expected_use(["solar", "drilling", "bill"])
        .pivot(index="position", columns="term")
        .estimate
    )
    for term, party in (("solar", "Left"), ("drilling", "Right")):
        said = np.round(np.log1p(example.counts[:, [example.terms.index(term)]].toarray()))[:, 0]
        slope = np.polyfit(example.docvars.position, said, 1)[0] / said.mean()
        assert (slope < 0) == (party == "Left")
        fitted = np.log(use[term][1] / use[term][-1]) / np.ptp(fit.position)
        assert fitted == pytest.approx(slope, rel=0.35)
    observed = np.round(np.log1p(example.counts[:, [example.terms.index("bill")]].toarray())).mean()
    assert use.bill[0] == pytest.approx(observed, rel=0.1)
    on_energy = example.doc_ids[example.docvars.subject.eq("energy").idxmax()]
    assert fit.expected_use("solar", on_energy).estimate[0] > 3 * use.solar[-1]
    with pytest.raises(PolscaleError, match="no term 'lunar'"):
        fit.expected_use("lunar")
