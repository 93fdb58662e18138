"""A look at the corpus that no seed affects: how to weigh terms, and if there is a scale."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.common.progress import Tick
from polscale.scaling.tbip import crossfit, spectral
from polscale.scaling.tbip.factorization import factorize
from polscale.scaling.tbip.speeches import Speeches

FEWEST_DOCUMENTS = 3  # with fewer for each author, shuffling leaves the authors much as they were
_MARGIN = 1.25
_CLEAR = 1.6
_FEW_AUTHORS = 20  # over their number, this raises the bar where chance varies most
_SIZES = (0.08, 0.4, 2.0, 10.0)
_NEARLY = 0.9


@dataclass(frozen=True)
class Probe:
    size: float  # of the negative-binomial weights
    reference: Array  # a rough scale, with a fixed sign
    strength: float  # the leading eigenvalue over that of shuffled authors; NaN if untestable
    beats_chance: bool

    def judge(self, sampling_variance: float) -> tuple[bool, float]:
        """Whether there is a scale, and a factor for the variances of a weak one.

        In a random matrix whose noise ends at 2, a signal s shows as an eigenvalue of s + 1/s.
        Positions then have error variance 1/s**2, but seem to have one over the eigenvalue
        squared. So noise alone gives about 1/4, and a far smaller variance proves a scale even
        where the probe's single factorization was a poor one.
        """
        implied = 0.5 / max(sampling_variance, 1e-12) ** 0.5
        strength = max(float(np.fmax(self.strength, implied)), 1.0)
        signal = strength + (strength**2 - 1) ** 0.5
        found = self.beats_chance or implied > _CLEAR + _FEW_AUTHORS / np.count_nonzero(
            self.reference
        )
        return found, (2 * strength / signal) ** 2


def probe(speeches: Speeches, n_topics: int, panel: Tensor, learns: Tensor, tick: Tick) -> Probe:
    rng = np.random.default_rng([0, 1])  # two words long, and so no user's seed
    factorization = factorize(speeches, n_topics, rng, tick, readable=False)

    def leading(start: crossfit.Start, size: float) -> spectral.Dimension:
        return spectral.leading_dimension(crossfit.similarity(start, size, panel, learns))

    # A small size spreads the evidence over many terms, which blunts habits of speech. Where
    # authors have few such habits, it would only waste the frequent terms.
    actual = crossfit.open_start(speeches, factorization)
    found = {size: leading(actual, size) for size in _SIZES}
    best = max(dimension.prominence for dimension in found.values())
    size = next((size for size in _SIZES if found[size].prominence >= _NEARLY * best), _SIZES[0])
    vector, value, _ = found[size]
    reference = np.zeros(len(learns))
    reference[panel.cpu().numpy()] = (vector * vector[vector.abs().argmax()].sign()).cpu().numpy()
    if speeches.n_documents[panel].median() < FEWEST_DOCUMENTS:
        return Probe(size, reference, float("nan"), beats_chance=False)
    chance = []
    for _ in range(int(np.clip(200 // len(panel), 2, 20))):
        order = torch.as_tensor(rng.permutation(len(speeches.author)), device=learns.device)
        shuffled = crossfit.open_start(
            replace(speeches, author=speeches.author[order]), factorization
        )
        chance.append(leading(shuffled, size).value)
    usual = max(float(np.mean(chance)), 1e-12)
    return Probe(
        size,
        reference,
        value / usual,
        bool(value > max(_MARGIN * usual, usual + 3 * np.std(chance))),
    )
