"""Scores for a set of topics: prediction, coherence, exclusivity and agreement."""

import numpy as np
import scipy.sparse as sp
from scipy.optimize import linear_sum_assignment
from scipy.special import gammaln

from polscale.common.fit import Array

_TOP_TERMS = 10


def heldout(unseen: sp.csr_array, shares: Array, wording: Array) -> float:
    """The mean log probability of withheld words, given the rest of their documents."""
    cells = unseen.tocoo()
    chance = sum(shares[cells.row, k] * wording[k, cells.col] for k in range(len(wording)))
    return float(cells.data @ np.log(chance) / cells.data.sum()) if cells.nnz else np.nan


def _leading_terms(wording: Array) -> Array:
    """Common and peculiar at once, so that stop words do not stand for every topic."""
    relevance = np.sqrt(wording) * np.log(wording / wording.mean(0) + 1e-12)
    return np.argsort(-relevance, axis=1, kind="stable")[:, :_TOP_TERMS]


def coherence(counts: sp.csr_array, wording: Array) -> Array:
    """How often a topic's leading terms share a document: the mean normalised PMI, from -1 to 1."""
    leading = _leading_terms(wording)
    terms, column = np.unique(leading, return_inverse=True)
    present, scores = (counts[:, terms] > 0).astype(float).tocsc(), []
    for columns in column.reshape(leading.shape):
        both = ((present[:, columns].T @ present[:, columns]).toarray() + 1e-6) / (
            counts.shape[0] + 1
        )
        alone = np.outer(both.diagonal(), both.diagonal())
        scores.append((np.log(both / alone) / -np.log(both))[np.triu_indices(len(both), 1)].mean())
    return np.array(scores)


def exclusivity(wording: Array) -> Array:
    """The part of its leading terms' probability, over all topics, that is the topic's own."""
    return np.asarray(
        np.take_along_axis(wording / wording.sum(0), _leading_terms(wording), 1).mean(1)
    )


def _crosstab(one: Array, other: Array, shape: tuple[int, int]) -> Array:
    return np.bincount(one * shape[1] + other, minlength=shape[0] * shape[1]).reshape(shape)


def overlap(one: Array, other: Array, n_topics: int) -> Array:
    """For each topic of `one`, the Dice overlap of its documents with its partner's in `other`."""
    shared = _crosstab(one, other, (n_topics, max(other.max() + 1, n_topics)))
    dice = 2 * shared / (shared.sum(1, keepdims=True) + shared.sum(0)).clip(min=1)
    topic, partner = linear_sum_assignment(dice, maximize=True)
    return np.asarray(dice[topic, partner])


def adjusted_mutual_information(one: Array, other: Array) -> float:
    """1 for the same partition, and 0 for one that agrees only as chance would."""
    shared, n = _crosstab(one, other, (one.max() + 1, other.max() + 1)), len(one)
    sizes = [size[size > 0] for size in (shared.sum(1), shared.sum(0), shared.ravel())]
    first, second, joint = (-(size / n) @ np.log(size / n) for size in sizes)
    log_factorial, expected = gammaln(np.arange(n + 1) + 1), 0.0

    def log_choose(whole: Array | int, part: Array | int) -> Array:
        return np.asarray(log_factorial[whole] - log_factorial[part] - log_factorial[whole - part])

    for a in sizes[0]:
        for b in sizes[1]:
            k = np.arange(max(1, a + b - n), min(a, b) + 1)
            chance = np.exp(log_choose(a, k) + log_choose(n - a, b - k) - log_choose(n, b))
            expected += chance @ (k / n * np.log(n * k / a / b))
    most = (first + second) / 2 - expected
    return float((first + second - joint - expected) / most) if most > 1e-12 else 1.0
