"""Both forms of each kernel against dense float64 arithmetic."""

import numpy as np
import pytest
import scipy.sparse as sp
import torch
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import digamma, gammaln, logsumexp, softmax
from scipy.stats import multivariate_normal

from polscale.kernels import runtime
from polscale.kernels.allocate import allocate, lay_out
from polscale.kernels.cumulants import cumulants
from polscale.kernels.gamma import update_gamma
from polscale.kernels.mixture import add_rows, dot_rows, score_rows
from polscale.kernels.rows import Rows
from polscale.kernels.smoother import smooth
from polscale.kernels.tilt import sum_over_nodes, sum_over_terms
from polscale.kernels.topic_tables import add_up, count_ratios, look_up
from polscale.scaling.tbip.interpolation import interpolate

CPU = torch.device("cpu")


def tensors(*arrays):
    return [torch.tensor(a, dtype=torch.float32 if a.dtype.kind == "f" else None) for a in arrays]


@pytest.mark.parametrize("shape", [(7, 5, 1), (40, 30, 8), (1500, 800, 11)])
@pytest.mark.parametrize("tilted", [False, True])
def test_allocation(form, shape, tilted):
    rng, (n_docs, n_terms, n_topics) = np.random.default_rng(0), shape
    y = rng.poisson(0.3, (n_docs, n_terms))
    author = np.sort(rng.integers(5, size=n_docs))
    theta, beta = rng.gamma(0.5, size=(n_docs, n_topics)), rng.gamma(0.5, size=(n_terms, n_topics))
    x, eta = rng.normal(size=5) * tilted, rng.normal(size=beta.shape)
    weight = theta[:, None] * beta * np.exp(x[author, None, None] * eta)
    split = weight * (y / weight.sum(2))[..., None]

    layout = lay_out(sp.csr_array(y), author, CPU)
    found = allocate(layout, *tensors(theta, beta), tuple(tensors(x, eta)) if tilted else None)

    assert (layout.side > 1) == (n_docs == 1500)  # the large case covers the threaded grid
    assert_allclose(found.by_doc, split.sum(1), rtol=1e-4)
    assert_allclose(found.by_term, split.sum(0), rtol=1e-4)
    assert_allclose(found.log_rate, (y * np.log(weight.sum(2))).sum(), rtol=1e-6)
    if tilted:
        assert_allclose(found.position_by_term, np.tensordot(x[author], split, 1), atol=1e-3)
        pull = np.bincount(author, (split * eta).sum((1, 2)), 5)
        assert_allclose(found.polarity_by_author, pull, rtol=1e-4, atol=1e-3)


@pytest.mark.parametrize("prior", [0.1, 0.3])
def test_gamma_update(form, prior):
    rng = np.random.default_rng(0)
    counts, previous = np.exp(rng.uniform(-12, 12, (2, 50, 11)))
    rate, row = rng.gamma(2, size=(3, 11)), rng.integers(3, size=50)
    shape = prior + np.maximum(counts + 0.5 * (counts - previous), counts / 4)

    found = update_gamma(*tensors(counts, previous), 0.5, prior, *tensors(rate, row))

    assert_allclose(found.shape, shape, rtol=1e-5)
    assert_allclose(found.geometric, np.exp(digamma(shape)) / rate[row], rtol=2e-5)
    term = gammaln(shape) + shape - (shape - prior) * digamma(shape) - gammaln(prior)
    assert_allclose(found.shape_term, term.sum(), rtol=1e-5)


def test_tilt_sums(form):
    rng = np.random.default_rng(0)
    beta, variance = rng.random((2, 200, 11))
    mean, t, weight = rng.normal(size=beta.shape), np.array([-2, 0.1, 1.5]), rng.random((3, 11))

    def tilt(t):
        return np.exp(t[:, None, None] * mean + t[:, None, None] ** 2 * variance / 2)

    low, middle, high = ((beta * tilt(t + h)).sum(1) for h in (-1e-4, 0, 1e-4))
    expected = [middle, (high - low) / 2e-4, (high - 2 * middle + low) / 1e-8]
    assert_allclose(
        sum_over_terms(*tensors(t, beta, mean, variance)), expected, rtol=1e-4, atol=1e-4
    )
    for power, found in enumerate(sum_over_nodes(*tensors(t, weight, mean, variance))):
        expected = np.einsum("j,jk,jvk->vk", t**power, weight, tilt(t))
        assert_allclose(found, expected, rtol=1e-5, atol=1e-5)


def test_mixture_products(form):
    rng = np.random.default_rng(0)
    y, table = rng.poisson(0.5, (30, 20)), rng.normal(size=(20, 27))
    rows, weight, target = rng.integers(30, size=50), rng.random(50), rng.integers(4, size=50)
    counts, sums = Rows.of(sp.csr_array(y), CPU), torch.zeros((4, 20), dtype=torch.float64)

    add_rows(counts, *tensors(weight, target), sums, *tensors(rows))

    assert_allclose(score_rows(counts, *tensors(table)), y @ table, atol=1e-5)
    own = rng.integers(27, size=30)
    assert_allclose(
        dot_rows(counts, *tensors(own, table.T)), (y @ table)[range(30), own], atol=1e-5
    )
    assert_allclose(sums, np.eye(4)[target].T * weight @ y[rows], rtol=1e-6)


def test_topic_tables(form):
    rng = np.random.default_rng(0)
    y, theta, beta = rng.poisson(0.5, (30, 6)), rng.random((30, 3)), rng.random((6, 3))
    docs, row, weight = np.arange(3, 23), rng.integers(4, size=20), rng.random(20)
    column, table = np.array([-1, 0, 1, -1, 2, -1], np.int32), rng.normal(size=(4, 3))
    ratio = (y / (theta @ beta.T))[docs][:, column >= 0]

    ratios = count_ratios(Rows.of(sp.csr_array(y), CPU), *tensors(theta, beta))

    added = add_up(ratios, *tensors(docs, weight, row, column), (4, 3))
    assert_allclose(added, np.eye(4)[row].T * weight @ ratio, rtol=1e-5)
    scores = look_up(ratios, *tensors(docs, row, column, table))
    assert_allclose(scores, (ratio * table[row]).sum(1), atol=1e-5)


def test_padding_never_reuses_columns_that_hold_values():
    wide = torch.ones((3, 8))
    assert runtime.padded(wide[:, :5]).sum() == 15


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_smoother_equals_the_dense_gaussian_posterior(seed, n):
    rng = np.random.default_rng(seed)
    precision = rng.gamma(1, size=n) * (rng.random(n) < 0.7)
    observed, shocks = rng.normal(size=n), rng.gamma(1, size=2) + 0.01
    # The level is linear in the first state and in each period's two shocks.
    t = np.arange(1, n + 1)
    design = np.column_stack([np.ones(n), t, np.tri(n), (t[:, None] - t).clip(min=0)])
    prior = np.concatenate([[25, 25], np.repeat(shocks, n)])
    covariance = np.linalg.inv(np.diag(1 / prior) + design.T * precision @ design)
    mean = covariance @ design.T @ (precision * observed)

    columns = (torch.tensor(a[:, None]) for a in (precision * observed, precision, shocks))
    found = smooth(*columns, 25.0)

    assert_allclose(found.level[:, 0], design @ mean, atol=1e-8)
    assert_allclose(found.level_variance[:, 0], np.diag(design @ covariance @ design.T), rtol=1e-6)
    squares = (mean**2 + np.diag(covariance))[2:].reshape(2, n).sum(1)
    assert_allclose(found.squared_shocks[:, 0], squares, rtol=1e-6)
    if (seen := precision > 0).any():
        noise = np.diag(1 / precision[seen])
        marginal = multivariate_normal(cov=design[seen] * prior @ design[seen].T + noise)
        at_zero = multivariate_normal(cov=noise).logpdf(observed[seen])
        assert_allclose(found.log_evidence, marginal.logpdf(observed[seen]) - at_zero, atol=1e-6)


@given(st.integers(0, 10**6), st.floats(0.1, 8), st.floats(0, 6))
def test_stand_in_positions_give_any_rate_even_with_an_outlier(seed, steepness, outlier):
    x = np.append(np.random.default_rng(seed).normal(0, 0.3, 300), outlier)
    nodes, weights = interpolate(x, steepness)
    assert len(nodes) < 50
    for slope in (-steepness, steepness):
        assert_allclose(weights @ np.exp(slope * nodes), np.exp(slope * x), rtol=5e-3)


@pytest.mark.parametrize("n", [9, 5000])
def test_cumulants_exact_and_interpolated(n):
    rng = np.random.default_rng(0)
    at, value, weight = rng.standard_t(4, n), rng.normal(size=60), rng.normal(0, 3, 60)
    tilted = weight + np.outer(at, value)
    share = softmax(tilted, 1)

    level, mean, variance = cumulants(at, np.array([0, n]), value, weight, np.array([0, 60]))

    assert_allclose(level, logsumexp(tilted, 1), atol=1e-6)
    assert_allclose(mean, share @ value, atol=1e-6)
    assert_allclose(variance, share @ value**2 - mean**2, atol=1e-3)
