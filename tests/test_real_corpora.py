"""The defaults on the papers' own corpora. benchmarks/ covers all corpora and several seeds."""

import warnings

import numpy as np
import pandas as pd
import pytest
from scipy.special import logsumexp
from sklearn.metrics import adjusted_mutual_info_score

import polscale
from tests.test_participation import assert_as_in_r


@pytest.mark.parametrize(("estimator", "least"), [("crossfit", 0.92), ("paper", 0.83)])
def test_the_114th_senate_agrees_with_dw_nominate(data, estimator, least):
    fit = polscale.fit_tbip(data / "corpora/senate-114.rds", estimator=estimator, verbose=False)
    scores = pd.read_csv(data / "reference/senate-114-speakers.csv")[["speaker", "icpsr"]].merge(
        pd.read_csv(data / "voteview/S114_members.csv")
    )
    points = fit.orient("Bernard Sanders (I)", "Mitch Mcconnell (R)").ideal_points()
    both = points.merge(scores, left_on="author", right_on="speaker")
    assert len(both) == 99
    assert both.estimate.corr(both.nominate_dim1) >= least


@pytest.mark.parametrize("estimator", ["crossfit", "paper"])
def test_the_2020_candidates_line_up_as_in_the_paper(data, estimator):
    fit = polscale.fit_tbip(
        data / "corpora/candidate-tweets-2020.rds", estimator=estimator, verbose=False
    )
    order = fit.orient("Berniesanders", "Johndelaney").ideal_points().sort_values("estimate").author
    assert {"Berniesanders", "Ewarren"} <= set(order[:3])
    assert {"Governorbullock", "Johndelaney"} <= set(order[-4:])


@pytest.fixture(scope="module")
def stems(data):
    return polscale.read_dfm(data / "corpora/senate-105-106-stems.rds")


@pytest.fixture(scope="module")
def senate(stems):
    return polscale.fit_dynamic_topics(stems, verbose=False)


def test_two_seeds_agree_with_no_loss_of_likelihood(stems, senate):
    fits = senate, polscale.fit_dynamic_topics(stems, seed=1, verbose=False)
    assert adjusted_mutual_info_score(*(fit.doc_topics().topic for fit in fits)) >= 0.85
    for fit in fits:
        log_joint = stems.counts @ np.log(fit.word_probabilities).T + np.log(
            fit.topic_shares.mean(0)
        )
        assert logsumexp(log_joint, 1).sum() / stems.counts.sum() >= -5.987


def test_senate_attention_finds_the_abortion_and_kosovo_debates(data, senate):
    abortion = senate.find_topic("abort")
    assert {"1997-05-15", "1999-10-20"} <= set(senate.peaks(abortion, 4).date)
    votes = pd.concat(
        polscale.read_voteview_rollcalls(data / f"voteview/S{n}_rollcalls.csv") for n in (105, 106)
    )
    assert senate.correlate(abortion, votes, matching="abortion").estimate[0] >= 0.5
    assert (
        "1999-03-01"
        <= senate.peaks(senate.find_topic("troop, kosovo"), 1).date.item()
        <= "1999-06-10"
    )


def test_real_counts_as_in_r(senate, run_r, tmp_path):
    covariates = polscale.datasets.senate_covariates(106).query("full_term == 1")
    formula = "~ freshman + republican + extremity + election + agriculture + unemployment"
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The counts on topics")
        assert_as_in_r(
            run_r, tmp_path, senate, formula, covariates, between=("1999-01-03", "2001-01-02")
        )
