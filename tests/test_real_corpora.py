"""The defaults on the papers' own corpora. benchmarks/ covers all corpora and several seeds."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import logsumexp

import polscale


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


def test_senate_attention_finds_the_abortion_debates(data):
    dfm = polscale.read_dfm(data / "corpora/senate-105-106-stems.rds")
    fit = polscale.fit_dynamic_topics(dfm, verbose=False)
    log_joint = dfm.counts @ np.log(fit.word_probabilities).T + np.log(fit.topic_shares.mean(0))
    assert logsumexp(log_joint, 1).sum() / dfm.counts.sum() >= -5.987
    abortion = fit.attention().query("label.str.contains('abort')")
    assert {"1997-05-15", "1999-10-20"} <= set(abortion.nlargest(4, "words").date)
