"""The search for good topics, with constant shares, that the dynamic fit starts from.

EM alone sticks, because a long speech is all but certain of whichever topic holds it. Each cycle
here splits every topic in two, merges back the pairs that cost least, and lets speeches move
again with their certainty capped. The first cycles only split, until there are enough topics.
"""

import math
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from polscale.attention.splitting import split
from polscale.common.progress import Tick
from polscale.topics.merge import merge
from polscale.topics.mixture import Mixture, Topics, responsibilities

# In each of these, a speech counts as at most so many words.
_GROWING_CAP = 400
_CYCLE_CAPS = (400, 2000, 100, 800, 200, 2000)
_SETTLING = (math.inf,) * 2
_ANNEALING = (60, 100, 200, math.inf, math.inf)
_BACKGROUND_WORDS = 500
_RECALL_SLACK = 0.03


def search(mixture: Mixture, n_topics: int, rng: np.random.Generator, tick: Tick) -> Topics:
    topics, owner = _begin(mixture, n_topics)
    while (size := len(topics.words)) < n_topics:
        halves = split(mixture, owner, size, _GROWING_CAP, rng)
        topics, owner = _iterate(
            mixture, merge(halves, n_topics, mixture.n_pinned), _ANNEALING[2:4]
        )
        tick()
    best, best_objective = topics, _objective(mixture, topics)
    least_recall = _recall(mixture, topics) - _RECALL_SLACK
    for cap in _CYCLE_CAPS:
        halves, _ = _iterate(mixture, split(mixture, owner, n_topics, cap, rng), _SETTLING)
        topics, owner = _iterate(mixture, merge(halves, n_topics, mixture.n_pinned), _ANNEALING)
        objective = _objective(mixture, topics)
        if objective > best_objective and _recall(mixture, topics) >= least_recall:
            best, best_objective = topics, objective
        tick()
    return best


def _begin(mixture: Mixture, n_topics: int) -> tuple[Topics, Tensor]:
    """The known topics, from their own speeches, and one for the rest if there is room."""
    known = mixture.n_pinned
    topics = mixture.assign(torch.where(mixture.pinned < 0, known, mixture.pinned), known + 1)
    size = min(known + 1, n_topics)
    words = topics.words[:size] + _BACKGROUND_WORDS * mixture.baseline.exp()
    return _iterate(mixture, Topics(words, torch.ones_like(words[:, 0])), _SETTLING)


def _recall(mixture: Mixture, topics: Topics) -> float:
    """The share of known speeches whose words alone would give them their known topic.

    The likelihood can gain by taking a known topic's subject away from it, and that is no gain.
    """
    if not mixture.n_pinned:
        return 1.0
    likeliest = replace(mixture, n_pinned=0).scores(topics).argmax(1)
    return float((likeliest == mixture.pinned).sum() / (mixture.pinned >= 0).sum())


def _objective(mixture: Mixture, topics: Topics) -> float:
    log_joint = mixture.scores(topics) + topics.log_shares().float()
    return mixture.log_likelihood(log_joint) + float(topics.log_prior())


def _iterate(mixture: Mixture, topics: Topics, caps: tuple[float, ...]) -> tuple[Topics, Tensor]:
    for cap in caps:
        tempering = (cap / mixture.lengths[:, None]).clamp(max=1)
        log_joint = torch.addcmul(topics.log_shares().float(), mixture.scores(topics), tempering)
        topics = mixture.gather(responsibilities(log_joint))
    return topics, log_joint.argmax(1)
