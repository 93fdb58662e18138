"""Aids to reading topics: typical documents, the tree, and groups' words."""

import numpy as np
import scipy
import scipy.sparse as sp

from polscale.common.fit import Array

_PRIOR_WORDS = 500  # Monroe, Colaresi and Quinn's weight for the prior


def typicality(counts: sp.csr_array, probabilities: Array) -> Array:
    """The Bhattacharyya overlap of each document's wording with one topic's, from 0 to 1."""
    return np.asarray(counts.astype(float).sqrt() @ np.sqrt(probabilities) / np.sqrt(counts.sum(1)))


def centred_logs(probabilities: Array) -> Array:
    """Quinn et al.'s beta."""
    logs = np.log(probabilities)
    return np.asarray(logs - logs.mean(1, keepdims=True))


def tree(probabilities: Array) -> Array:
    """SciPy's linkage matrix for complete linkage on the topics' betas."""
    betas = centred_logs(probabilities)
    return np.asarray(scipy.cluster.hierarchy.linkage(betas, "complete", optimal_ordering=True))


def log_odds(own: Array, everyone: Array) -> tuple[Array, Array]:
    """One group's use of each term against the rest's, with its standard error."""
    prior = _PRIOR_WORDS * everyone / everyone.sum()
    sides = own + prior, everyone - own + prior
    first, second = (np.log(side / (side.sum() - side + 1e-12)) for side in sides)
    return first - second, np.sqrt(1 / sides[0] + 1 / sides[1])
