"""One topic's share of the counts: added up by author and term, or scored by document."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.kernels import runtime
from polscale.kernels.lanes import WIDTH, compiled, load, spread, total
from polscale.kernels.rows import Rows


def count_ratios(counts: Rows, theta: Tensor, beta: Tensor) -> Rows:
    """Each count over its total weight. Times theta * beta, this is a topic's share of it."""
    ratios = replace(counts, value=counts.value.clone())
    if runtime.is_fused(theta.device):
        _divide(*ratios.arrays(), runtime.padded(theta), runtime.padded(beta))
    else:
        for doc, entry in counts.entries(width=theta.shape[1]):
            ratios.value[entry] /= (theta[doc] * beta[counts.column[entry]]).sum(1)
    return ratios


def add_up(
    ratios: Rows, docs: Tensor, weight: Tensor, row: Tensor, column: Tensor, shape: tuple[int, int]
) -> Tensor:
    """A table whose cell [row[i], column[v]] sums weight[i] * ratio[docs[i], v].

    Terms whose column is -1 are left out.
    """
    table = weight.new_zeros((shape[0], shape[1] + 1))
    if runtime.is_fused(table.device):
        _add_up(*_arrays(ratios, docs, weight, row, column, table))
    else:
        for item, entry in ratios.entries(docs):
            cells = row[item], column[ratios.column[entry]] + 1
            table.index_put_(cells, weight[item] * ratios.value[entry], accumulate=True)
    return table[:, 1:]


def sparse_rows(table: Tensor, least: float) -> tuple[Rows, Tensor]:
    """The cells of at least `least`, with 16-bit columns, and each row's sum of them."""
    kept = table >= least
    start = torch.nn.functional.pad(kept.sum(1).cumsum(0), (1, 0))
    if not runtime.is_fused(table.device):
        row, term = kept.nonzero().T
        return Rows(start, term.short(), table[row, term]), (table * kept).sum(1)
    size = int(start[-1])
    column, value, sums = (
        np.empty(size + 1, np.int16),
        np.empty(size + 1, np.float32),
        table.new_empty(len(table)),
    )
    _gather(table.contiguous().numpy(), kept.contiguous().numpy(), column, value, sums.numpy())
    return Rows(start, torch.from_numpy(column[:size]), torch.from_numpy(value[:size])), sums


def look_up(ratios: Rows, docs: Tensor, row: Tensor, column: Tensor, table: Tensor) -> Tensor:
    """The reverse: for each i, the sum over v of ratio[docs[i], v] * table[row[i], column[v]]."""
    table, scores = torch.nn.functional.pad(table, (1, 0)), table.new_zeros(len(docs))
    if runtime.is_fused(table.device):
        _look_up(*_arrays(ratios, docs, scores, row, column, table))
    else:
        for item, entry in ratios.entries(docs):
            values = table[row[item], column[ratios.column[entry]] + 1] * ratios.value[entry]
            scores.index_put_((item,), values, accumulate=True)
    return scores


def _arrays(ratios: Rows, *others: Tensor) -> list[Array]:
    return [*ratios.arrays(), *(tensor.contiguous().numpy() for tensor in others)]


@compiled
def _divide(row_start: Array, term: Array, value: Array, theta: Array, beta: Array) -> None:
    width = theta.shape[1]
    for d in range(len(theta)):
        for i in range(np.uint64(row_start[d]), np.uint64(row_start[d + 1])):
            dot = spread(0)
            for k in range(0, width, WIDTH):
                dot += load(theta, d * width + k) * load(beta, term[i] * width + k)
            value[i] /= total(dot)


# The tables' first column takes the terms that are left out, which saves a branch per count.
@compiled
def _add_up(
    row_start: Array, term: Array, value: Array, docs: Array, weight: Array, row: Array,
    column: Array, table: Array,
) -> None:  # fmt: skip
    for item, d in enumerate(docs):
        sums, scale = table[row[item]], weight[item]
        for i in range(np.uint64(row_start[d]), np.uint64(row_start[d + 1])):
            sums[np.uint64(column[np.uint32(term[i])] + 1)] += scale * value[i]


@compiled
def _look_up(
    row_start: Array, term: Array, value: Array, docs: Array, scores: Array, row: Array,
    column: Array, table: Array,
) -> None:  # fmt: skip
    for item, d in enumerate(docs):
        weights, score = table[row[item]], 0.0
        for i in range(np.uint64(row_start[d]), np.uint64(row_start[d + 1])):
            score += weights[np.uint64(column[np.uint32(term[i])] + 1)] * value[i]
        scores[item] = score


@compiled
def _gather(table: Array, kept: Array, column: Array, value: Array, sums: Array) -> None:
    n = np.uint64(0)
    for row in range(len(table)):
        first = n
        for v in range(table.shape[1]):
            column[n], value[n] = v, table[row, v]  # overwritten unless kept, which saves a branch
            n += np.uint64(kept[row, v])
        sums[row] = value[first:n].sum()
