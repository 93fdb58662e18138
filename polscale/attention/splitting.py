"""Splitting every topic in two, across the direction in which its speeches differ most."""

import numpy as np
import torch
from torch import Tensor

from polscale.kernels.mixture import add_rows, dot_rows
from polscale.topics.mixture import Mixture, Topics

_LANCZOS_STEPS = 20
_SETTLING_STEPS = 3


def split(
    mixture: Mixture, owner: Tensor, n_topics: int, cap: float, rng: np.random.Generator
) -> Topics:
    """Topic k becomes k and k + n_topics. A speech counts as at most `cap` words."""
    second = _principal_scores(mixture, owner, n_topics, cap, rng) > 0
    pinned = mixture.pinned >= 0
    # A known topic stays with the half that holds most of its known speeches.
    second ^= (_by_topic(pinned * (second.double() - 0.5), owner, n_topics) > 0)[owner]
    halves = mixture.assign(owner + n_topics * (second & ~pinned), 2 * n_topics)
    for _ in range(_SETTLING_STEPS):
        words, shares = halves.log_probabilities(), halves.log_shares()
        odds = dot_rows(mixture.counts, owner, words[n_topics:] - words[:n_topics])
        second = odds + (shares[n_topics:] - shares[:n_topics])[owner] > 0
        halves = mixture.assign(owner + n_topics * (second & ~pinned), 2 * n_topics)
    return halves


def _by_topic(values: Tensor, owner: Tensor, n_topics: int) -> Tensor:
    return values.new_zeros(n_topics).index_put_((owner,), values, accumulate=True)


def _principal_scores(
    mixture: Mixture, owner: Tensor, n_topics: int, cap: float, rng: np.random.Generator
) -> Tensor:
    """The first axis of a correspondence analysis within each topic, by Lanczos's method."""
    lengths = mixture.lengths.double()
    root = lengths.clamp(max=cap).sqrt()

    def total(values: Tensor) -> Tensor:
        return _by_topic(values, owner, n_topics)

    def by_term(values: Tensor) -> Tensor:
        sums = lengths.new_zeros((n_topics, len(mixture.baseline)))
        add_rows(mixture.counts, (values * root / lengths).float(), owner, sums)
        return sums

    mass = total(root**2).clamp(min=1)
    # Half the corpus's own rate keeps a topic's rarest terms from deciding the split.
    usual = by_term(root) + mass[:, None] * mixture.baseline.exp() / 2

    def centred(values: Tensor) -> Tensor:
        return values - root * (total(root * values) / mass)[owner]

    vector = centred(torch.as_tensor(rng.normal(size=len(owner)), device=owner.device))
    basis, diagonal, beside = [torch.zeros_like(vector)], [], []
    for _ in range(_LANCZOS_STEPS):
        beside.append(total(vector**2).sqrt())
        basis.append(vector * torch.where(beside[-1] > 1e-5, 1 / beside[-1], 0)[owner])
        vector = centred(
            dot_rows(mixture.counts, owner, by_term(basis[-1]) / usual) * root / lengths
        )
        diagonal.append(total(vector * basis[-1]))
        vector = vector - diagonal[-1][owner] * basis[-1] - beside[-1][owner] * basis[-2]
    small, steps = np.zeros((n_topics, _LANCZOS_STEPS, _LANCZOS_STEPS)), np.arange(_LANCZOS_STEPS)
    small[:, steps, steps] = torch.stack(diagonal, 1).cpu().numpy()
    small[:, steps[1:], steps[:-1]] = torch.stack(beside[1:], 1).cpu().numpy()
    weights = torch.as_tensor(np.linalg.eigh(small)[1][:, :, -1], device=owner.device)
    scores = (torch.stack(basis[1:], 1) * weights[owner]).sum(1)
    return scores * total(scores**3).sign()[owner]
