"""Expectation and conditional maximisation for the whole model."""

import math
from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from polscale.attention import dynamics, search
from polscale.attention.trend import summarise_trend
from polscale.common.fit import Array
from polscale.common.progress import stage
from polscale.kernels.rows import Rows
from polscale.topics.mixture import Mixture, Topics, responsibilities

_TOLERANCE = 2e-4  # gain in the objective per speech and iteration
_MAX_ITERATIONS = 500
_DYNAMIC_STEPS = 3  # for each pass over the counts, which costs more


@dataclass(frozen=True)
class Estimate:
    word_probabilities: Array
    responsibilities: Array
    trend: Array  # estimate, low and high: 3 x periods x topics
    log_shares: Array  # periods x topics: a speech's prior
    history: Array
    converged: bool


def estimate(
    counts: sp.csr_array,
    period: Array,
    pinned: Array,
    n_topics: int,
    seed: int,
    device: torch.device,
    verbose: bool,
) -> Estimate:
    """`period` numbers each speech's period from zero, on a calendar that includes recesses.

    `pinned` holds each speech's known topic, numbered from zero, or -1.
    """
    mixture, rng = Mixture.of(counts, Rows.of(counts, device), pinned), np.random.default_rng(seed)
    with stage(verbose, "Attention: searching for topics") as tick:
        topics = search.search(mixture, n_topics, rng, tick)
    largest_first = topics.speeches.argsort(descending=True, stable=True)
    topics = Topics(topics.words[largest_first], topics.speeches[largest_first])
    moved = largest_first.argsort()[mixture.pinned]
    mixture = replace(mixture, pinned=torch.where(mixture.pinned < 0, -1, moved))

    when, n_periods = torch.as_tensor(period, device=device), int(period.max()) + 1
    scores = mixture.scores(topics)
    responsibility = responsibilities(scores + topics.log_shares().float())
    shares = dynamics.begin(_by_period(responsibility, when, n_periods))
    history: list[float] = []
    converged = False
    with stage(verbose, "Attention: fitting the trend") as tick:
        while not converged and len(history) < _MAX_ITERATIONS:
            topics = mixture.gather(responsibility)
            speeches = _by_period(responsibility, when, n_periods)
            for _ in range(_DYNAMIC_STEPS):
                shares = dynamics.improve(shares, speeches)
            log_joint = mixture.scores(topics) + shares.log_shares.float().to(device)[when]
            responsibility = responsibilities(log_joint)
            history.append(
                mixture.log_likelihood(log_joint) + float(topics.log_prior()) + shares.penalty
            )
            gain = history[-1] - history[-2] if len(history) > 1 else math.inf
            converged = abs(gain) < _TOLERANCE * len(period)
            tick()
    return Estimate(
        topics.log_probabilities().exp().cpu().numpy(),
        responsibility.cpu().numpy(),
        summarise_trend(shares, speeches).numpy(),
        shares.log_shares.numpy(),
        np.array(history),
        converged,
    )


def _by_period(responsibility: Tensor, when: Tensor, n_periods: int) -> Tensor:
    sums = responsibility.new_zeros((n_periods, responsibility.shape[1]), dtype=torch.float64)
    return sums.index_put_((when,), responsibility.double(), accumulate=True).cpu()
