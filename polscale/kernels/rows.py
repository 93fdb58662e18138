"""A sparse matrix by row, on a device."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import scipy.sparse as sp
import torch
from numpy.typing import NDArray
from torch import Tensor

COUNTS_PER_STEP = 1 << 20  # caps the counts-by-topics scratch of the kernels' torch forms


def _shared(array: NDArray[Any], dtype: torch.dtype, device: torch.device) -> Tensor:
    """With no copy, where the type and device allow. Torch cannot share a fit's frozen arrays."""
    convert: Any = torch.as_tensor if array.flags.writeable else torch.tensor
    return convert(array, dtype=dtype, device=device)


@dataclass(frozen=True)
class Rows:
    start: Tensor
    column: Tensor
    value: Tensor

    @classmethod
    def of(cls, matrix: sp.csr_array, device: torch.device) -> "Rows":
        return cls(
            torch.tensor(matrix.indptr, dtype=torch.int64, device=device),
            _shared(matrix.indices, torch.int32, device),
            _shared(matrix.data, torch.float32, device),
        )

    def arrays(self) -> tuple[NDArray[Any], ...]:
        return self.start.numpy(), self.column.numpy(), self.value.numpy()

    def entries(self, rows: Tensor | None = None) -> Iterator[tuple[Tensor, Tensor]]:
        """In steps of bounded size: each entry's place in `rows`, and its place in the matrix."""
        first, lengths = self.start[:-1], self.start.diff()
        first, lengths = (first, lengths) if rows is None else (first[rows], lengths[rows])
        ends = lengths.cumsum(0)
        size = int(lengths.sum())
        for low in range(0, size, COUNTS_PER_STEP):
            place = torch.arange(low, min(low + COUNTS_PER_STEP, size), device=ends.device)
            item = torch.searchsorted(ends, place, right=True)
            yield item, place + (first + lengths - ends)[item]
