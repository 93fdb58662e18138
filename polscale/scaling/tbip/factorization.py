"""Poisson factorization: the TBIP with every author at zero, and the start of both estimators."""

from dataclasses import dataclass

import numpy as np
from torch import Tensor

from polscale.common.progress import Tick
from polscale.kernels.allocate import allocate
from polscale.kernels.gamma import update_gamma
from polscale.scaling.tbip.speeches import Speeches

PRIOR = 0.3  # the paper's shape and rate, for both theta and beta

SWEEPS = 25
_MOMENTUM = 0.9
# exp(digamma(s)) is close to s - 1/2. Under the paper's shape it all but removes a rare word from
# a topic for good; this shape keeps such words in play, and reaches better optima.
_SEARCH_SHAPE = 0.5


@dataclass(frozen=True)
class Factorization:
    """Weights for splitting counts over topics, and the counts that they give each topic."""

    theta: Tensor
    beta: Tensor
    topic_mass: Tensor  # each topic's expected beta, summed over terms
    by_doc: Tensor
    by_term: Tensor


def factorize(speeches: Speeches, n_topics: int, rng: np.random.Generator, tick: Tick) -> Factorization:
    noise = rng.standard_exponential((speeches.counts.shape[1], n_topics))
    beta = speeches.tensor((0.01 + noise) / 15)
    return _sweep(speeches, beta, beta.sum(0), tick, learn_topics=True)


def fold_in(speeches: Speeches, beta: Tensor, topic_mass: Tensor) -> Factorization:
    """Split new documents over topics that stay as they are."""
    return _sweep(speeches, beta, topic_mass, lambda: None, learn_topics=False)


def _sweep(speeches: Speeches, beta: Tensor, topic_mass: Tensor, tick: Tick, *, learn_topics: bool) -> Factorization:
    theta = beta.new_ones((len(speeches.author), beta.shape[1]))
    one_row = speeches.author.new_zeros(len(beta))
    now = before = allocate(speeches.layout, theta, beta)
    for sweep in range(SWEEPS):
        momentum = _MOMENTUM if sweep > 1 else 0.0
        doc_rate = PRIOR + speeches.verbosity * topic_mass
        docs = update_gamma(now.by_doc, before.by_doc, momentum, _SEARCH_SHAPE, doc_rate, speeches.author)
        if learn_topics:
            rate = PRIOR + (speeches.verbosity * speeches.by_author(docs.shape) / doc_rate).sum(0)
            terms = update_gamma(now.by_term, before.by_term, momentum, _SEARCH_SHAPE, rate[None], one_row)
            beta, topic_mass = terms.geometric, terms.shape.sum(0) / rate
        theta, before = docs.geometric, now
        now = allocate(speeches.layout, theta, beta)
        tick()
    return Factorization(theta, beta, topic_mass, now.by_doc, now.by_term)
