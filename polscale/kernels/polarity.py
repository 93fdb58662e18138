"""The passes over one topic's table of authors by terms, zeros included.

The formulas are written once. Torch applies them to whole tables, and numba to eight cells at a
time, so that no table is ever stored. scaling/tbip/polarity.py says what they are for.
"""

from typing import Any, NamedTuple

import numpy as np
import torch
from numba.extending import overload, register_jitable
from torch import Tensor

from polscale.common.fit import Array
from polscale.kernels import lanes, runtime
from polscale.kernels.lanes import WIDTH, add_to, compiled, load, spread, store, total
from polscale.kernels.rows import Rows

Cells = Any  # a tensor, or eight lanes

_SOFTNESS = 0.3  # counts far above their mean grow as a square root
_SPARSITY = 4.0  # a polarity whose squared z-score equals this is halved

_formula = register_jitable(forceinline=True, error_model="numpy")


class Table(NamedTuple):
    """The counts, with what their means depend on."""

    counts: Rows
    exposure: Tensor  # of each author, as is x
    x: Tensor
    level: Tensor  # of each term, as is tilt
    tilt: Tensor
    size: float


def _exp(x: Cells) -> Cells:
    return x.exp()


def _sqrt(x: Cells) -> Cells:
    return x.sqrt()


def _positive(x: Cells) -> Cells:
    return x.clamp(min=0)


_INLINE = {"forceinline": True}
overload(_exp, jit_options=_INLINE)(lambda x: lambda x: lanes.exp(x))
overload(_sqrt, jit_options=_INLINE)(lambda x: lambda x: lanes.sqrt(x))
overload(_positive, jit_options=_INLINE)(lambda x: lambda x: lanes.maximum(x, 0.0))


@_formula
def _linearise(count: Cells, exposure: Cells, shift: Cells, level: Cells, size: float) -> Cells:
    """Information times the working log rate; information; one more use's weight; the mean."""
    mean = _exp(shift + level) * exposure
    damping, floor = size / (mean + size), (mean + 1) * _SOFTNESS
    weight = 2 * damping / (_sqrt((count + floor) / (floor + mean)) + 1)
    information = damping * mean
    return (count - mean) * weight + information * shift, information, weight, mean


@_formula
def regress(
    weight: Cells, first: Cells, second: Cells, total: Cells, product: Cells, ridge: float
) -> Cells:
    """A ridge slope in which weak polarities shrink harder than strong ones, and its intercept."""
    inverse = 1 / (_positive(weight) + 1e-3)
    centre = first * inverse
    gradient = product - total * centre
    slope = gradient / (_positive(second - first * centre) + ridge)
    slope = slope * (gradient * slope) / (gradient * slope + _SPARSITY)
    return slope, total * inverse - slope * centre


@_formula
def _evidence(now: Cells, term: Cells, own: Cells, ridge: float) -> Cells:
    """A cell's part in its author's score, precision, noise and misfit, and one more use's worth.

    `own` takes the author out of the sums in `term`.
    """
    response, information, weight, mean = now
    others = term[0] - own[0] * information
    polarity, intercept = regress(
        others,
        term[1] - own[1] * information,
        term[2] - own[2] * information,
        term[3] - own[0] * response,
        term[4] - own[1] * response,
        ridge,
    )
    # A term that the others hardly use has an uncertain level, which discounts it.
    loading = _positive(others) / (_positive(others) + information + 1e-9) * polarity * term[6]
    score, pull = loading * (response - information * intercept), loading * information * polarity
    per_use, precision = loading * weight, pull + information * term[5] * term[6]
    return (
        score,
        precision,
        per_use * per_use * mean,
        score * score,
        score * pull,
        pull * pull,
        per_use,
    )


def _dense(table: Table) -> Cells:
    counts = table.level.new_zeros((len(table.x), len(table.level)))
    for row, entry in table.counts.entries():
        counts[row, table.counts.column[entry].long()] = table.counts.value[entry]
    shift = torch.outer(table.x, table.tilt)
    return _linearise(counts, table.exposure[:, None], shift, table.level, table.size)


def _arrays(table: Table) -> tuple[Any, ...]:
    by_term = runtime.padded(torch.stack([table.level, table.tilt]))
    by_author = table.exposure.contiguous().numpy(), table.x.contiguous().numpy()
    return (*table.counts.arrays(), *by_author, by_term, table.size)


def linearised(table: Table, rows: Tensor) -> tuple[Tensor, Tensor]:
    """Some authors' responses and information."""
    if not runtime.is_fused(rows.device):
        response, information, _, _ = _dense(table)
        return response[rows], information[rows]
    arrays, n_terms = _arrays(table), len(table.level)
    cells = np.empty((2, len(rows), arrays[5].shape[1]), np.float32)
    _linearised(arrays, rows.numpy(), cells[0], cells[1])
    return runtime.unpadded(cells[0], n_terms), runtime.unpadded(cells[1], n_terms)


def summed(table: Table, powers: Tensor) -> Tensor:
    """Over authors: information times each of five powers; response times powers 0, 1 and 3; and
    the weighted mean times power 0."""
    if not runtime.is_fused(powers.device):
        response, information, weight, mean = _dense(table)
        said = powers @ response
        return torch.cat([powers @ information, said[:2], said[3:4], powers[:1] @ (weight * mean)])
    arrays = _arrays(table)
    sums = np.zeros((9, arrays[5].shape[1]), np.float32)
    _summed(arrays, powers.contiguous().numpy(), sums)
    return runtime.unpadded(sums, len(table.level))


def weighed(
    table: Table, term: Tensor, own: Tensor, ridge: float, by_cell: bool
) -> tuple[Tensor, Tensor]:
    """The first six results of `_evidence`, summed for each author, and its last for each cell."""
    if not runtime.is_fused(term.device):
        *parts, per_use = _evidence(_dense(table), term, own[:, :, None], ridge)
        return torch.stack([part.sum(1) for part in parts]), per_use
    wide = runtime.padded(term)
    sums = np.empty((6, len(table.x)), np.float32)
    cells = np.empty((len(table.x) * by_cell, wide.shape[1]), np.float32)
    _weighed(_arrays(table), wide, own.contiguous().numpy(), ridge, sums, cells)
    return torch.from_numpy(sums), runtime.unpadded(cells, len(table.level))


@_formula
def _spell_out(table: Any, row: int, counts: Array) -> None:
    start, column, value = table[:3]
    counts[:] = 0
    for i in range(np.uint64(start[row]), np.uint64(start[row + 1])):
        counts[np.uint16(column[i])] = value[i]


@_formula
def _at(table: Any, row: int, counts: Array, v: int) -> Cells:
    exposure, x, by_term, size = table[3:]
    shift = x[row] * load(by_term, len(counts) + v)
    return _linearise(load(counts, v), exposure[row], shift, load(by_term, v), size)


@compiled
def _linearised(table: Any, rows: Array, response: Array, information: Array) -> None:
    width = response.shape[1]
    counts = np.empty(width, np.float32)
    for item, row in enumerate(rows):
        _spell_out(table, row, counts)
        for v in range(0, width, WIDTH):
            now = _at(table, row, counts, v)
            store(response, item * width + v, now[0])
            store(information, item * width + v, now[1])


@compiled
def _summed(table: Any, powers: Array, sums: Array) -> None:
    width = sums.shape[1]
    counts = np.empty(width, np.float32)
    for row in range(powers.shape[1]):
        _spell_out(table, row, counts)
        for v in range(0, width, WIDTH):
            response, information, weight, mean = _at(table, row, counts, v)
            for j in range(5):
                add_to(sums, j * width + v, powers[j, row] * information)
            for j in range(3):
                add_to(sums, (5 + j) * width + v, powers[j + j // 2, row] * response)
            add_to(sums, 8 * width + v, powers[0, row] * weight * mean)


@compiled
def _weighed(table: Any, term: Array, own: Array, ridge: float, sums: Array, cells: Array) -> None:
    n = term.shape[1]
    counts, running = np.empty(n, np.float32), np.empty((6, WIDTH), np.float32)
    for row in range(own.shape[1]):
        _spell_out(table, row, counts)
        running[:] = 0
        mine = spread(own[0, row]), spread(own[1, row]), spread(own[2, row])
        for v in range(0, n, WIDTH):
            about = (
                load(term, v), load(term, n + v), load(term, 2 * n + v), load(term, 3 * n + v),
                load(term, 4 * n + v), load(term, 5 * n + v), load(term, 6 * n + v),
            )  # fmt: skip
            found = _evidence(_at(table, row, counts, v), about, mine, ridge)
            for j in range(6):
                add_to(running, j * WIDTH, found[j])
            if len(cells):
                store(cells, row * n + v, found[6])
        for j in range(6):
            sums[j, row] = total(load(running, j * WIDTH))
