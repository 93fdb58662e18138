"""Greedy merging of a mixture's topics."""

import math

import torch
from torch import Tensor

from polscale.kernels.runtime import in_parallel
from polscale.topics.mixture import PSEUDO_COUNT, Topics


def merge(topics: Topics, n_topics: int, n_pinned: int = 0) -> Topics:
    """Join the pair that loses least likelihood, until `n_topics` remain.

    The first `n_pinned` keep their places, and never join each other.
    """
    if len(topics.words) <= n_topics:
        return topics
    words, speeches = topics.words.clone(), topics.speeches.clone()
    own = _fit(words, speeches)

    def costs(topic: int, others: Tensor) -> Tensor:
        joined = _fit(words[others] + words[topic], speeches[others] + speeches[topic])
        apart = others.clamp(min=topic) < n_pinned
        return (own[others] + own[topic] - joined).masked_fill(apart, math.inf)

    index = torch.arange(len(words), device=words.device)
    cost, alive = words.new_full((len(words), len(words)), math.inf), index >= 0
    for topic, row in enumerate(in_parallel(lambda k: costs(k, index[:k]), range(len(words)))):
        cost[topic, :topic] = row
    for _ in range(len(words) - n_topics):
        gone, kept = divmod(int(cost.argmin()), len(words))
        words[kept] += words[gone]
        speeches[kept] += speeches[gone]
        own[kept], alive[gone] = _fit(words[kept], speeches[kept]), False
        cost[[gone, kept], :] = cost[:, [gone, kept]] = math.inf
        others = index[alive & (index != kept)]
        cost[others.clamp(min=kept), others.clamp(max=kept)] = costs(kept, others)
    return Topics(words[alive], speeches[alive])


def _fit(words: Tensor, speeches: Tensor) -> Tensor:
    """The log likelihood of a topic's own speeches under its own parameters."""
    total = words.sum(-1)
    wording = (words + PSEUDO_COUNT).log_().mul_(words).sum(-1)
    return (
        wording - total * (total + PSEUDO_COUNT * words.shape[-1]).log() + speeches.xlogy(speeches)
    )
