"""A sparse matrix by row, on a device."""

from dataclasses import dataclass
from typing import Any

import scipy.sparse as sp
import torch
from numpy.typing import NDArray
from torch import Tensor

COUNTS_PER_STEP = 1 << 20  # caps the counts-by-topics scratch of the kernels' torch forms


@dataclass(frozen=True)
class Rows:
    start: Tensor
    column: Tensor
    value: Tensor

    @classmethod
    def of(cls, matrix: sp.csr_array, device: torch.device) -> "Rows":
        return cls(
            torch.tensor(matrix.indptr, dtype=torch.int64, device=device),
            torch.tensor(matrix.indices, dtype=torch.int32, device=device),
            torch.tensor(matrix.data, dtype=torch.float32, device=device),
        )

    def arrays(self) -> tuple[NDArray[Any], ...]:
        return self.start.numpy(), self.column.numpy(), self.value.numpy()

    def entries(self, rows: Tensor) -> list[tuple[Tensor, Tensor]]:
        """In steps of bounded size: each entry's place in `rows`, and its place in the matrix."""
        lengths = self.start.diff()[rows]
        item = torch.repeat_interleave(lengths)
        offset = self.start[rows] - (lengths.cumsum(0) - lengths)
        entry = torch.arange(len(item), device=item.device) + offset[item]
        return list(zip(item.split(COUNTS_PER_STEP), entry.split(COUNTS_PER_STEP), strict=True))
