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
from polscale.topics.merge import merge
from polscale.topics.mixture import Mixture, Topics, responsibilities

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
