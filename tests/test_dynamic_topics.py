"""The dynamic topic model on simulated corpora with planted topics and trends."""

import numpy as np
import pandas as pd
import pytest
import torch
from scipy import stats
from scipy.optimize import linear_sum_assignment
from scipy.special import logsumexp

import polscale
from polscale import Dfm, PolscaleError
from polscale.attention import dynamics
from polscale.attention.keywords import rank_sums
from tests import simulate


def fit(dfm, n_topics=4, **options):
    return polscale.fit_dynamic_topics(dfm, n_topics, verbose=False, **options)


def planted_topic(found, corpus):
    """The planted topic that each fitted topic stands for."""
    table = pd.crosstab(found.doc_topics().topic, corpus.topic)
    return linear_sum_assignment(table, maximize=True)[1]


@pytest.fixture(scope="module")
def corpus():
    return simulate.sittings()


@pytest.fixture(scope="module")
def topics(corpus):
    return fit(corpus.dfm)


def test_planted_topics_are_recovered(topics, corpus):
    planted = planted_topic(topics, corpus)
    assert (planted[topics.doc_topics().topic - 1] == corpus.topic).mean() > 0.999
    words = corpus.words[planted][:, np.isin(corpus.dfm.terms, topics.terms)]
    assert np.abs(topics.word_probabilities - words).sum(1).max() < 0.1


def test_the_search_finds_many_unequal_topics():
    corpus = simulate.sittings(1, n_days=60, n_topics=16, n_terms=300, length=400, swing=1)
    found = fit(corpus.dfm, 16)
    assert (planted_topic(found, corpus)[found.doc_topics().topic - 1] == corpus.topic).all()


def test_planted_trends_are_recovered_on_the_whole_calendar(topics, corpus):
    trend = topics.trend()
    planted = corpus.shares[: corpus.day.max() + 1, planted_topic(topics, corpus)].ravel()
    daily = np.eye(4)[corpus.topic]
    raw_error = (
        pd.DataFrame(daily - corpus.shares[corpus.day]).groupby(corpus.day).mean() ** 2
    ).mean(axis=None)
    assert ((trend.estimate - planted) ** 2).mean() < raw_error / 3
    assert ((trend["conf.low"] < planted) & (planted < trend["conf.high"])).mean() > 0.9
    assert (trend["conf.high"] - trend["conf.low"]).mean() < 0.3
    assert trend.groupby("date").estimate.sum().to_numpy() == pytest.approx(1)


def test_the_dynamic_prior_beats_constant_shares_on_short_speeches():
    corpus = simulate.sittings(length=3, per_day=60, n_terms=40, swing=2)
    dynamic = fit(corpus.dfm)
    constant = fit(
        Dfm(corpus.dfm.counts, corpus.dfm.terms, corpus.dfm.docvars.assign(date="2001-01-02"))
    )
    accuracy = [
        (planted_topic(f, corpus)[f.doc_topics().topic - 1] == corpus.topic).mean()
        for f in (dynamic, constant)
    ]
    assert accuracy[0] > accuracy[1] + 0.05


def test_the_objective_rises_to_convergence(topics):
    objective = topics.convergence().objective
    assert (objective.diff().dropna() > -1e-8 * abs(objective.iloc[0])).all()
    assert topics.glance().converged.item()
    assert topics.glance().objective.item() == objective.iloc[-1]


def test_the_dynamic_objective_is_a_tight_lower_bound_on_the_log_posterior():
    rng, speeches = np.random.default_rng(0), np.array([[30.0, 9], [0, 0], [20, 14], [25, 30]])
    state = dynamics.begin(torch.tensor(speeches))
    for _ in range(200):
        state = dynamics.improve(state, torch.tensor(speeches))
    noise, shocks = state.noise_variance[:, 0].numpy(), state.shock_variance[:, 0].numpy()
    assert noise[1] == 10 != noise[0]

    t = np.arange(1, 5)
    slopes = (t[:, None] - t).clip(min=0)
    covariance = (
        25 * (1 + np.outer(t, t))
        + shocks[0] * np.minimum.outer(t, t)
        + shocks[1] * slopes @ slopes.T
    )
    proposal = stats.multivariate_normal(state.mean[:, 0], 2 * np.diag(state.variance[:, 0]))
    odds = proposal.rvs(200_000, rng)
    log_joint = odds @ speeches[:, 1] - np.logaddexp(0, odds) @ speeches.sum(1)
    log_joint += stats.multivariate_normal(cov=covariance + np.diag(noise)).logpdf(odds)
    exact = logsumexp(log_joint - proposal.logpdf(odds)) - np.log(len(odds))
    exact += (
        stats.invgamma(2.5, scale=2.5).logpdf(noise[0])
        + stats.invgamma(0.5, scale=0.5).logpdf(shocks).sum()
    )
    assert exact - 1 < state.objective(torch.tensor(speeches)) < exact


def test_attention_counts_each_speech_under_its_likeliest_topic(topics, corpus):
    speeches = corpus.dfm.docvars.assign(
        topic=topics.doc_topics().topic, words=corpus.dfm.counts.sum(1)
    )
    for period, rule in (("day", "D"), ("week", "W"), ("month", "M"), ("quarter", "Q")):
        date = speeches.date.dt.to_period(rule).dt.start_time.dt.strftime("%Y-%m-%d")
        expected = speeches.groupby([date, "speaker", "topic"]).words.agg(["size", "sum"])
        table = topics.attention(period, by="author")
        spoken = table[table.speeches > 0].set_index(["date", "author", "topic"])
        assert spoken.index.tolist() == expected.index.tolist()
        assert spoken[["speeches", "words"]].values.tolist() == expected.values.tolist()
        assert table.groupby(["date", "author"]).share.sum().to_numpy() == pytest.approx(1)
    daily = topics.attention()
    assert len(daily) == 4 * speeches.date.nunique()
    assert (daily.words == 0).any()
    assert daily.groupby("topic").words.sum().is_monotonic_decreasing


def test_keywords_are_the_papers_rank_sum():
    probabilities = np.random.default_rng(0).dirichlet(np.ones(9), 5)
    beta = np.log(probabilities / probabilities[:, :1])
    beta -= beta.mean(1, keepdims=True)
    others = beta[1:]
    r = (beta[0] - np.median(others, 0)) / stats.median_abs_deviation(others, 0)
    assert (
        rank_sums(probabilities)[0] == beta[0].argsort().argsort() + r.argsort().argsort() + 2
    ).all()


def test_a_long_recess_widens_the_bands(corpus):
    recess = simulate.subset(corpus.dfm, (corpus.day < 60) | (corpus.day > 140))
    trend = fit(recess).trend()
    width = (trend["conf.high"] - trend["conf.low"]).groupby(trend.date).mean()
    assert width["2001-04-10"] > 3 * width["2001-02-01"]


def test_a_single_day_and_years(corpus):
    dfm = corpus.dfm
    one_day = fit(Dfm(dfm.counts, dfm.terms, {"date": ["2001-01-02"] * len(corpus.day)}))
    assert one_day.trend().estimate.to_numpy() == pytest.approx(one_day.attention().share, abs=1e-3)
    years = fit(Dfm(dfm.counts, dfm.terms, {"year": 2001 + corpus.day // 70}), date="year")
    assert years.trend().date.unique().tolist() == ["2001-01-01", "2002-01-01", "2003-01-01"]


def test_a_date_mistyped_by_a_century_is_named_before_any_work(corpus, capsys):
    docvars = corpus.dfm.docvars.copy()
    docvars.loc[6, "date"] = pd.Timestamp("1901-03-05")
    with pytest.raises(PolscaleError, match="'text7' are dated '1901-03-05'"):
        polscale.fit_from_dfm(Dfm(corpus.dfm.counts, corpus.dfm.terms, docvars))
    assert capsys.readouterr().err == ""
