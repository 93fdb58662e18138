"""The paper's keywords: terms that are both common on a topic and peculiar to it."""

import numpy as np
import pandas as pd

from polscale.common.fit import Array
from polscale.topics.reading import centred_logs


def rank_sums(word_probabilities: Array) -> Array:
    """rank(beta) + rank(r) within each topic, with the highest value ranked last.

    beta is a term's log probability less the topic's mean of those. r is beta's distance above
    the other topics' median, in units of their median absolute deviation.
    """
    beta = centred_logs(word_probabilities)
    distance = np.empty_like(beta)
    for topic in range(len(beta)):
        others = np.delete(beta, topic, axis=0)
        median = np.median(others, axis=0)
        # With two topics the deviation is zero, and the floor leaves the plain distance.
        deviation = np.median(np.abs(others - median), axis=0).clip(min=1e-6)
        distance[topic] = (beta[topic] - median) / deviation
    return np.asarray(pd.DataFrame(beta).rank(axis=1) + pd.DataFrame(distance).rank(axis=1))
