"""Poisson factorization: the TBIP with every author at zero, and the start of both estimators."""

from dataclasses import dataclass

import numpy as np
from torch import Tensor

from polscale.common.progress import Tick
from polscale.kernels.allocate import allocate
from polscale.kernels.gamma import update_gamma
from polscale.scaling.tbip.speeches import Speeches
from polscale.topics.merge import merge
from polscale.topics.mixture import Mixture, responsibilities

PRIOR = 0.3  # the paper's shape and rate, for both theta and beta

SWEEPS = 25
_MOMENTUM = 0.9
# exp(digamma(s)) is close to s - 1/2. Under the paper's shape it all but removes a rare word from
# a topic for good; this shape keeps such words in play, and reaches better optima.
_SEARCH_SHAPE = 0.5
_CLUSTER_STEPS = 10
_PLENTY = 40
_BACKGROUND_WORDS = 500


@dataclass(frozen=True)
class Factorization:
    """Weights for splitting counts over topics, and the counts that they give each topic."""

    theta: Tensor
    beta: Tensor
    topic_mass: Tensor  # each topic's expected beta, summed over terms
    doc_shape: float
    by_doc: Tensor
    by_term: Tensor


def factorize(
    speeches: Speeches, n_topics: int, rng: np.random.Generator, tick: Tick, *, readable: bool
) -> Factorization:
    """Start from clusters of documents if the topics are to be read, and else from noise.

    Clusters reach a higher bound. In short texts, they are what makes a topic a subject and not
    just a set of words.
    """
    n_terms = speeches.counts.shape[1]
    if readable:
        wording = _clusters(speeches, n_topics, rng) * n_terms
        length = speeches.counts.sum(dtype=float) / len(speeches.author)
        doc_shape = float(np.clip(length / (4 * n_topics), 0.1, _SEARCH_SHAPE))
    else:
        wording = speeches.tensor(0.01 + rng.standard_exponential((n_terms, n_topics)))
        doc_shape = _SEARCH_SHAPE
    beta = wording / 15  # near the scale at which the priors balance theta against beta
    return _sweep(speeches, beta, beta.sum(0), doc_shape, tick, learn_topics=True)


def _clusters(speeches: Speeches, n_topics: int, rng: np.random.Generator) -> Tensor:
    mixture = Mixture.of(speeches.counts, speeches.rows)
    background = _BACKGROUND_WORDS * mixture.baseline.exp()
    # With few clusters, EM often leaves two subjects in one. Spare clusters prevent that.
    size = max(n_topics, min(3 * n_topics, _PLENTY))
    dealt = rng.permutation(len(speeches.author)) % size
    topics = mixture.assign(speeches.author.new_tensor(dealt), size)
    for _ in range(_CLUSTER_STEPS):
        smoothed = topics._replace(words=topics.words + background)
        topics = mixture.gather(responsibilities(mixture.scores(smoothed)))
    if len(topics.words) > n_topics:
        topics = merge(topics, n_topics)
    return topics._replace(words=topics.words + background).log_probabilities().exp().float().T


def fold_in(
    speeches: Speeches, beta: Tensor, topic_mass: Tensor, doc_shape: float
) -> Factorization:
    """Split new documents over topics that stay as they are."""
    return _sweep(speeches, beta, topic_mass, doc_shape, lambda: None, learn_topics=False)


def _sweep(
    speeches: Speeches,
    beta: Tensor,
    topic_mass: Tensor,
    doc_shape: float,
    tick: Tick,
    *,
    learn_topics: bool,
) -> Factorization:
    theta = beta.new_ones((len(speeches.author), beta.shape[1]))
    one_row = speeches.author.new_zeros(len(beta))
    now = before = allocate(speeches.layout, theta, beta)
    for sweep in range(SWEEPS):
        momentum = _MOMENTUM if sweep > 1 else 0.0
        doc_rate = PRIOR + speeches.verbosity * topic_mass
        docs = update_gamma(
            now.by_doc, before.by_doc, momentum, doc_shape, doc_rate, speeches.author
        )
        if learn_topics:
            rate = PRIOR + (speeches.verbosity * speeches.by_author(docs.shape) / doc_rate).sum(0)
            terms = update_gamma(
                now.by_term, before.by_term, momentum, _SEARCH_SHAPE, rate[None], one_row
            )
            beta, topic_mass = terms.geometric, terms.shape.sum(0) / rate
        theta, before = docs.geometric, now
        now = allocate(speeches.layout, theta, beta)
        tick()
    return Factorization(theta, beta, topic_mass, doc_shape, now.by_doc, now.by_term)
