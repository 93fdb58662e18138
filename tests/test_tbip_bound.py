"""The evidence lower bound against sampling, and the ascent on it."""

import numpy as np
import pytest
import torch
from scipy import stats
from scipy.special import digamma

from polscale.scaling.tbip import ascent
from polscale.scaling.tbip.factorization import factorize
from polscale.scaling.tbip.inputs import Authored
from tests import simulate


def climb(seed, outlier=0.0, **sizes):
    dfm = simulate.legislature(seed, **sizes).dfm
    data = Authored.of(dfm.counts, dfm.docvars.speaker.to_numpy(), None, log_counts=False)
    speeches, rng = data.speeches(50.0, torch.device("cpu")), np.random.default_rng(seed)
    x = speeches.tensor(rng.normal(0, 0.3, speeches.n_authors))
    x[0] += outlier
    start = factorize(speeches, 3, rng, lambda: None, readable=False)
    run = ascent.begin(speeches, start, x, torch.ones_like(x))
    run.climb(1e-7, lambda: None)
    return run


def test_bound_equals_a_monte_carlo_estimate(form):
    run = climb(0, n_authors=5, docs_each=6, n_terms=12, n_topics=3, polarised=1, polarity=1)
    q, speeches, rng = run.point.posterior, run.speeches, np.random.default_rng(0)
    y, author = speeches.counts.toarray(), speeches.author.numpy()
    theta, beta = (
        stats.gamma(shape.double(), scale=1 / rate.double())
        for shape, rate in ((q.theta.shape, q.theta_rate[author]), (q.beta.shape, q.beta_rate))
    )
    eta = stats.norm(q.eta.double(), q.eta_variance.double().sqrt())
    x = stats.norm(q.x.double(), run.point.x_variance.sqrt())
    gamma, normal, n = stats.gamma(0.3, scale=1 / 0.3), stats.norm(), 20_000

    draws, total = [], np.zeros(n)
    for factor, prior in ((theta, gamma), (beta, gamma), (eta, normal), (x, normal)):
        draws.append(factor.rvs((n, *factor.mean().shape), rng))
        total += (prior.logpdf(draws[-1]) - factor.logpdf(draws[-1])).reshape(n, -1).sum(1)
    # The model's own latent counts: each count's split over the topics, with its best factor.
    logs = [digamma(f.args[0].numpy()) + np.log(f.kwds["scale"].numpy()) for f in (theta, beta)]
    split = np.exp(logs[0][:, None] + logs[1] + x.mean()[author, None, None] * eta.mean())
    split /= split.sum(2, keepdims=True)
    weight = speeches.verbosity.numpy()[author, None]
    for i, (t, b, e, position) in enumerate(zip(*draws, strict=True)):
        rate = weight * t[:, None] * b * np.exp(position[author, None, None] * e)
        total[i] += (y[..., None] * split * np.log(rate / split) - rate).sum()
    total += (stats.poisson.logpmf(y, 1) + 1).sum()  # minus the log factorials

    error = total.std() / np.sqrt(n)
    assert error < 0.2
    assert run.point.bound == pytest.approx(total.mean(), abs=4 * error)


@pytest.mark.parametrize(("seed", "outlier"), [(0, 0), (1, 0), (2, 4), (3, -8)])
def test_bound_never_falls_even_from_an_outlying_author(seed, outlier):
    run = climb(seed, outlier, n_authors=12, docs_each=15, n_terms=80, polarity=1, pet_phrases=True)
    assert run.converged
    assert len(run.history) > 10
    assert np.isfinite(run.history).all()
    assert (np.diff(run.history) >= 0).all()


def test_the_ascent_stops_where_no_position_can_raise_the_bound():
    run = climb(0, n_authors=8, docs_each=20, n_terms=60, polarised=1)
    q = run.point.posterior
    for author in range(8):
        for step in (-0.02, 0.02):
            x = q.x.clone()
            x[author] += step
            moved = ascent.Posterior(**vars(q) | {"x": x})
            assert ascent.evaluate(run.speeches, moved).bound < run.point.bound
