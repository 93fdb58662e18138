"""The two sparse products of a multinomial mixture: scoring documents, and adding them up."""

import numpy as np
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.kernels import runtime
from polscale.kernels.lanes import WIDTH, compiled, load, spread, store
from polscale.kernels.rows import Rows

_CHUNK = 3 * WIDTH  # topics whose sums stay in registers for a whole document


def score_rows(counts: Rows, table: Tensor) -> Tensor:
    """counts @ table."""
    n_rows = len(counts.start) - 1
    if not runtime.is_fused(table.device):
        scores = table.new_zeros((n_rows, table.shape[1]))
        for item, entry in counts.entries(width=table.shape[1]):
            terms = counts.value[entry, None] * table[counts.column[entry]]
            scores.index_put_((item,), terms, accumulate=True)
        return scores
    wide, (start, *entries) = runtime.padded(table, _CHUNK), counts.arrays()
    output = np.empty((n_rows, wide.shape[1]), np.float32)
    runtime.in_parallel(
        lambda block: _score_rows(start[block.start :], *entries, wide, output[block]),
        runtime.row_blocks(n_rows, len(counts.value)),
    )
    return runtime.unpadded(output, table.shape[1])


def dot_rows(counts: Rows, target: Tensor, table: Tensor) -> Tensor:
    """counts[i] @ table[target[i]], for each row i."""
    products = table.new_zeros(len(target))
    if not runtime.is_fused(table.device):
        for item, entry in counts.entries():
            terms = counts.value[entry] * table[target[item], counts.column[entry]]
            products.index_put_((item,), terms, accumulate=True)
        return products
    arrays = target.numpy(), table.contiguous().numpy(), products.numpy()
    runtime.in_parallel(
        lambda block: _dot_rows(*counts.arrays(), block.start, block.stop, *arrays),
        runtime.row_blocks(len(target), len(counts.value), 1_000_000),
    )
    return products


def add_rows(
    counts: Rows, weight: Tensor, target: Tensor, sums: Tensor, rows: Tensor | None = None
) -> None:
    """sums[target[i]] += weight[i] * counts[rows[i]], for each i. `rows` defaults to all."""
    if not runtime.is_fused(sums.device):
        for item, entry in counts.entries(rows):
            values = (weight[item] * counts.value[entry]).to(sums.dtype)
            sums.index_put_((target[item], counts.column[entry].long()), values, accumulate=True)
        return
    rows = torch.arange(len(target), device=sums.device) if rows is None else rows
    items = [tensor.contiguous().numpy() for tensor in (rows, weight, target)]
    work = np.bincount(items[2], np.diff(counts.start.numpy())[items[0]], len(sums))
    runtime.in_parallel(
        lambda block: _add_rows(*counts.arrays(), *items, block.start, block.stop, sums.numpy()),
        runtime.thread_blocks(work, 1_000_000),
    )


@compiled
def _score_rows(start: Array, column: Array, value: Array, table: Array, scores: Array) -> None:
    width = table.shape[1]
    for row in range(len(scores)):
        for k in range(0, width, _CHUNK):
            first, second, third = spread(0), spread(0), spread(0)
            for i in range(np.uint64(start[row]), np.uint64(start[row + 1])):
                count, at = spread(value[i]), column[i] * width + k
                first += count * load(table, at)
                second += count * load(table, at + WIDTH)
                third += count * load(table, at + 2 * WIDTH)
            store(scores, row * width + k, first)
            store(scores, row * width + k + WIDTH, second)
            store(scores, row * width + k + 2 * WIDTH, third)


@compiled
def _add_rows(
    start: Array, column: Array, value: Array, rows: Array, weight: Array, target: Array,
    low: int, high: int, sums: Array,
) -> None:  # fmt: skip
    for item, row in enumerate(rows):
        if low <= target[item] < high:  # each thread owns some rows of the sums
            into, scale = sums[target[item]], weight[item]
            for i in range(np.uint64(start[row]), np.uint64(start[row + 1])):
                into[np.uint32(column[i])] += scale * value[i]


@compiled
def _dot_rows(
    start: Array, column: Array, value: Array, low: int, high: int, target: Array, table: Array,
    products: Array,
) -> None:  # fmt: skip
    for row in range(low, high):
        own, first, second = table[target[row]], 0.0, 0.0  # two sums, so neither waits on itself
        begin, end = start[row], start[row + 1]
        for pair in range((end - begin) // 2):
            i, j = np.uint64(begin + 2 * pair), np.uint64(begin + 2 * pair + 1)
            first += value[i] * own[np.uint32(column[i])]
            second += value[j] * own[np.uint32(column[j])]
        if (end - begin) % 2:
            first += value[end - 1] * own[column[end - 1]]
        products[row] = first + second
