"""A sparse matrix by row, on a device, and sums of dense rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import scipy.sparse as sp
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.kernels import runtime


def _shared(array: Array, dtype: torch.dtype, device: torch.device) -> Tensor:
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

    def arrays(self) -> tuple[Array, ...]:
        return self.start.numpy(), self.column.numpy(), self.value.numpy()

    def entries(
        self, rows: Tensor | None = None, width: int = 1
    ) -> Iterator[tuple[Tensor, Tensor]]:
        """Block by block: each entry's place in `rows`, and its place in the matrix.

        Each entry may take `width` values of scratch. With no `rows`, the host need not wait.
        """
        first, lengths, size = self.start[:-1], self.start.diff(), len(self.value)
        if rows is not None:
            first, lengths = first[rows], lengths[rows]
            size = int(lengths.sum())
        ends = lengths.cumsum(0)
        for block in runtime.scratch_blocks(size, width, ends.device):
            place = torch.arange(block.start, block.stop, device=ends.device)
            item = torch.searchsorted(ends, place, right=True)
            yield item, place + (first + lengths - ends)[item]


def sum_runs(values: Tensor, run: Tensor, lengths: list[int]) -> Tensor:
    """The sum of each run of rows. `run` numbers the rows' runs, which have these lengths."""
    if runtime.is_fused(values.device):
        return torch.stack([rows.sum(0) for rows in values.split(lengths)])
    sums = values.new_zeros((len(lengths), *values.shape[1:]), dtype=torch.float64)
    return sums.index_put_((run,), values.double(), accumulate=True).to(values.dtype)
