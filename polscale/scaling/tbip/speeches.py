"""The TBIP's data on its device: counts sorted by author, and the verbosity weights."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp
import torch
from numpy.typing import NDArray
from scipy.special import gammaln
from torch import Tensor

from polscale.kernels.allocate import CountLayout, lay_out
from polscale.kernels.rows import Rows


@dataclass(frozen=True)
class Speeches:
    counts: sp.csr_array
    rows: Rows
    layout: CountLayout
    author: Tensor  # of each document, ascending
    verbosity: Tensor  # of each author, as a column
    n_documents: Tensor  # of each author
    constant: float  # the part of the log likelihood that no parameter touches

    @classmethod
    def build(
        cls,
        counts: sp.csr_array,
        author: NDArray[Any],
        verbosity: NDArray[Any],
        device: torch.device,
    ) -> "Speeches":
        log_factorials = gammaln(np.arange(1, counts.data.max() + 2)) @ np.bincount(
            counts.data.astype(int)
        )
        return cls(
            counts,
            Rows.of(counts, device),
            lay_out(counts, author, device),
            torch.as_tensor(author, dtype=torch.int64, device=device),
            torch.as_tensor(verbosity, dtype=torch.float32, device=device)[:, None],
            torch.as_tensor(np.bincount(author), device=device),
            float(counts.sum(1, dtype=np.float64) @ np.log(verbosity)[author] - log_factorials),
        )

    @property
    def n_authors(self) -> int:
        return len(self.verbosity)

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.as_tensor(array, dtype=torch.float32, device=self.author.device)

    def by_author(self, by_doc: Tensor) -> Tensor:
        return torch.stack([docs.sum(0) for docs in by_doc.split(self.n_documents.tolist())])
