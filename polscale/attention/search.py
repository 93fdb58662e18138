"""The search for good topics, with constant shares, that the dynamic fit starts from.

EM alone sticks, because a long speech is all but certain of whichever topic holds it. Each cycle
here splits every topic in two, merges back the pairs that cost least, and lets speeches move
again with their certainty capped.
"""

import math

import numpy as np
import torch
from torch import Tensor

from polscale.common.progress import Tick
from polscale.kernels.runtime import in_parallel
from polscale.topics.mixture import PSEUDO_COUNT, Mixture, Topics, responsibilities

CYCLES = 8
_SPLIT_STEPS = (math.inf,) * 5
_SETTLE_STEPS = (math.inf,) * 3
_ANNEALING = (60, 100, 200, math.inf, math.inf)  # a speech counts as at most this many words


def search(mixture: Mixture, n_topics: int, rng: np.random.Generator, tick: Tick) -> Topics:
    everyone = mixture.everyone
    topics, owner = _iterate(
        mixture, mixture.scatter(everyone, n_topics, rng), everyone, (math.inf,) * 8
    )
    best, best_objective = topics, _objective(mixture, topics)
    for _ in range(CYCLES):
        halves = _split(mixture, owner, n_topics, rng)
        halves, _ = _iterate(mixture, halves, everyone, _SETTLE_STEPS)
        topics, owner = _iterate(mixture, merge(halves, n_topics), everyone, _ANNEALING)
        objective = _objective(mixture, topics)
        if objective > best_objective:
            best, best_objective = topics, objective
        tick()
    return best


def _objective(mixture: Mixture, topics: Topics) -> float:
    log_joint = mixture.scores(topics, mixture.everyone) + topics.log_shares().float()
    return mixture.log_likelihood(log_joint) + float(topics.log_prior())


def _iterate(
    mixture: Mixture, topics: Topics, docs: Tensor, caps: tuple[float, ...]
) -> tuple[Topics, Tensor]:
    for cap in caps:
        tempering = (cap / mixture.lengths[docs, None]).clamp(max=1)
        log_joint = torch.addcmul(
            topics.log_shares().float(), mixture.scores(topics, docs), tempering
        )
        topics = mixture.gather(responsibilities(log_joint), docs)
    return topics, log_joint.argmax(1)


def _split(mixture: Mixture, owner: Tensor, n_topics: int, rng: np.random.Generator) -> Topics:
    generators = rng.spawn(n_topics)

    def halve(topic: int) -> Topics:
        docs = (owner == topic).nonzero()[:, 0]
        halves = mixture.scatter(docs, 2, generators[topic])
        return _iterate(mixture, halves, docs, _SPLIT_STEPS)[0] if len(docs) > 1 else halves

    words, speeches = zip(*in_parallel(halve, range(n_topics)), strict=True)
    return Topics(torch.cat(words), torch.cat(speeches))


def merge(topics: Topics, n_topics: int) -> Topics:
    """Join the pair that loses least likelihood, until `n_topics` remain."""
    words, speeches = topics.words.clone(), topics.speeches.clone()
    own = _fit(words, speeches)

    def costs(topic: int, others: Tensor) -> Tensor:
        joined = _fit(words[others] + words[topic], speeches[others] + speeches[topic])
        return own[others] + own[topic] - joined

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
