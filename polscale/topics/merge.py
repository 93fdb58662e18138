"""Greedy merging of a mixture's topics."""

import math
from functools import partial

import torch
from torch import Tensor

from polscale.kernels.runtime import in_parallel, row_blocks
from polscale.topics.mixture import PSEUDO_COUNT, Topics


def merge(topics: Topics, n_topics: int, n_pinned: int = 0) -> Topics:
    """Join the pair that loses least likelihood, until `n_topics` remain.

    The first `n_pinned` keep their places, and never join each other.
    """
    if len(topics.words) <= n_topics:
        return topics
    words, speeches = topics.words.clone(), topics.speeches.clone()
    own = _fit(words, speeches)

    def costs(topic: Tensor, others: slice) -> Tensor:
        joined = _fit(words[others] + words[topic], speeches[others] + speeches[topic])
        apart = torch.maximum(index[others], topic) < n_pinned
        return (own[others] + own[topic] - joined).masked_fill(apart, math.inf)

    size = len(words)
    index = torch.arange(size, device=words.device)
    cost, dead = words.new_full((size, size), math.inf), index < 0
    rows = in_parallel(lambda k: costs(index[k : k + 1], slice(k)), range(size))
    for topic, row in enumerate(rows):
        cost[topic, :topic] = row
    # The pair stays in tensors of length one, so that the host never waits to learn it.
    for _ in range(size - n_topics):
        pair = cost.argmin()[None]
        gone, kept = pair // size, pair % size
        words[kept] += words[gone]
        speeches[kept] += speeches[gone]
        own[kept] = _fit(words[kept], speeches[kept])
        dead |= index == gone
        blocks = row_blocks(size, words.numel())
        cost[index.maximum(kept), index.minimum(kept)] = torch.cat(
            in_parallel(partial(costs, kept), blocks)
        )
        cost.masked_fill_(dead | dead[:, None], math.inf).fill_diagonal_(math.inf)
    alive = dead.int().argsort(stable=True)[:n_topics]
    return Topics(words[alive], speeches[alive])


def _fit(words: Tensor, speeches: Tensor) -> Tensor:
    """The log likelihood of a topic's own speeches under its own parameters."""
    total = words.sum(-1)
    wording = (words + PSEUDO_COUNT).log_().mul_(words).sum(-1)
    return (
        wording - total * (total + PSEUDO_COUNT * words.shape[-1]).log() + speeches.xlogy(speeches)
    )
