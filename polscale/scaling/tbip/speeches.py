"""The TBIP's data on its device: counts sorted by author, and the verbosity weights."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
import torch
from scipy.special import gammaln
from torch import Tensor

from polscale.common.fit import Array
from polscale.kernels.allocate import CountLayout, lay_out
from polscale.kernels.rows import Rows, sum_runs


@dataclass(frozen=True)
class Speeches:
    counts: sp.csr_array
    rows: Rows
    layout: CountLayout
    author: Tensor  # of each document, ascending
    verbosity: Tensor  # of each author, as a column
    n_documents: Tensor  # of each author
    sizes: list[int]  # the same, on the host
    constant: float  # the part of the log likelihood that no parameter touches

    @classmethod
    def build(
        cls,
        counts: sp.csr_array,
        author: Array,
        verbosity: Array,
        device: torch.device,
    ) -> "Speeches":
        log_factorials = gammaln(np.arange(1, counts.data.max() + 2)) @ np.bincount(
            counts.data.astype(int)
        )
        sizes = np.bincount(author).tolist()
        return cls(
            counts,
            Rows.of(counts, device),
            lay_out(counts, author, device),
            torch.as_tensor(author, dtype=torch.int64, device=device),
            torch.as_tensor(verbosity, dtype=torch.float32, device=device)[:, None],
            torch.as_tensor(sizes, device=device),
            sizes,
            float(counts.sum(1, dtype=np.float64) @ np.log(verbosity)[author] - log_factorials),
        )

    @property
    def n_authors(self) -> int:
        return len(self.verbosity)

    def tensor(self, array: Array) -> Tensor:
        return torch.as_tensor(array, dtype=torch.float32, device=self.author.device)

    def by_author(self, by_doc: Tensor) -> Tensor:
        return sum_runs(by_doc, self.author, self.sizes)
