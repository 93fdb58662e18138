"""A mixture of multinomials: one topic per speech."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.kernels.mixture import add_rows, score_rows
from polscale.kernels.rows import Rows

PSEUDO_COUNT = 0.01  # the mode of the paper's Dirichlet(1.01) prior adds this to every count
_NEGLIGIBLE = 1e-6  # a smaller responsibility is treated as zero


class Topics(NamedTuple):
    """The words and speeches that each topic holds, from which its parameters follow."""

    words: Tensor  # topics x terms
    speeches: Tensor

    def log_probabilities(self) -> Tensor:
        smoothed = self.words + PSEUDO_COUNT
        return smoothed.div_(smoothed.sum(1, keepdim=True)).log_()

    def log_shares(self) -> Tensor:
        return ((self.speeches + 1e-9) / self.speeches.sum()).log()

    def log_prior(self) -> Tensor:
        n_topics, n_terms = self.words.shape
        shape = 1 + PSEUDO_COUNT
        constant = math.lgamma(n_terms * shape) - n_terms * math.lgamma(shape)
        return n_topics * constant + PSEUDO_COUNT * self.log_probabilities().sum()


@dataclass(frozen=True)
class Mixture:
    """The counts on their device, and the two halves of an EM step."""

    counts: Rows
    lengths: Tensor
    # Scores are log likelihood ratios against the corpus's own wording. Those of long speeches
    # would otherwise be so large that float32 lost the differences between topics.
    baseline: Tensor
    baseline_log_likelihood: float
    pinned: Tensor  # each speech's known topic, or -1
    n_pinned: int

    @classmethod
    def of(cls, counts: sp.csr_array, rows: Rows, pinned: Array | None = None) -> "Mixture":
        """`rows` holds the same counts on the device."""
        uses, device = counts.sum(0, dtype=np.float64), rows.value.device
        baseline = np.log(uses.clip(min=1) / uses.sum())
        pinned = np.full(counts.shape[0], -1) if pinned is None else pinned
        return cls(
            rows,
            torch.as_tensor(counts.sum(1), dtype=torch.float32, device=device),
            torch.as_tensor(baseline, device=device),
            float((uses * baseline).sum()),
            torch.as_tensor(pinned, device=device),
            int(pinned.max()) + 1,
        )

    def scores(self, topics: Topics) -> Tensor:
        table = topics.log_probabilities().sub_(self.baseline).float().T
        scores = score_rows(self.counts, table)
        if self.n_pinned:
            topic, pinned = torch.arange(table.shape[1], device=table.device), self.pinned[:, None]
            scores = scores.masked_fill((pinned >= 0) & (pinned != topic), -math.inf)
        return scores

    def gather(self, responsibility: Tensor) -> Topics:
        doc, topic = (responsibility > _NEGLIGIBLE).nonzero().T
        return self._add(responsibility[doc, topic], topic, responsibility.shape[1], doc)

    def assign(self, topic: Tensor, n_topics: int) -> Topics:
        """Each speech wholly on one topic."""
        return self._add(torch.ones_like(self.lengths), topic, n_topics)

    def _add(
        self, weight: Tensor, topic: Tensor, n_topics: int, doc: Tensor | None = None
    ) -> Topics:
        words = self.baseline.new_zeros((n_topics, len(self.baseline)))
        add_rows(self.counts, weight, topic, words, doc)
        speeches = words.new_zeros(n_topics).index_put_((topic,), weight.double(), accumulate=True)
        return Topics(words, speeches)

    def log_likelihood(self, log_joint: Tensor) -> float:
        """Of all the speeches' words in their given order, from scores plus log shares."""
        return float(log_sum(log_joint).sum(dtype=torch.float64)) + self.baseline_log_likelihood


def _relative(log_joint: Tensor) -> tuple[Tensor, Tensor]:
    top = log_joint.amax(1, keepdim=True)
    return (log_joint - top).clamp_(min=-60).exp_(), top  # subnormal results are very slow


def responsibilities(log_joint: Tensor) -> Tensor:
    relative, _ = _relative(log_joint)
    return relative.div_(relative.sum(1, keepdim=True))


def log_sum(log_joint: Tensor) -> Tensor:
    relative, top = _relative(log_joint)
    return relative.sum(1).log() + top[:, 0]
