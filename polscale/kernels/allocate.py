"""The TBIP's pass over the non-zero counts: split each count over the topics, and add up.

The weight of topic k in count y[d, v] is theta[d, k] * beta[v, k] * exp(x[a] * eta[v, k]).
Its last two factors are formed once for each (author, term) pair that occurs.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.kernels import runtime
from polscale.kernels.lanes import WIDTH, add_to, compiled, exp, load, log, spread, store, total

_PAIRS_PER_TILE = 128  # their rates and sums stay in the fastest cache
_TINY = 1e-30


@dataclass(frozen=True)
class CountLayout:
    """Counts cut into a grid of document blocks by term blocks, each sorted by (author, term).

    Cells on one wrapped diagonal share no document and no term, so threads can add to the same
    sums with no locks, in an order that does not depend on how many threads there are.
    """

    doc: Tensor
    pair: Tensor
    count: Tensor
    pair_start: Tensor
    pair_author: Tensor
    pair_term: Tensor
    term: Tensor
    cell_start: Array  # the first pair of each cell, row by row
    side: int


class Allocation(NamedTuple):
    by_doc: Tensor
    by_term: Tensor
    log_rate: Tensor  # sum of y * log(sum of weights)
    position_by_term: Tensor  # like by_term, with each count multiplied by x
    polarity_by_author: Tensor  # each author's counts multiplied by eta


def lay_out(counts: sp.csr_array, author: Array, device: torch.device) -> CountLayout:
    """`author` must be sorted, so that an author's documents are neighbours."""
    n_terms = counts.shape[1]
    side = int(np.clip(np.sqrt(counts.nnz / 60_000) // 2 * 2, 1, 16))
    doc_block = counts.indptr[:-1].astype(np.int64) * side // (counts.nnz + 1)
    use = np.bincount(counts.indices, minlength=n_terms)
    term_block = (np.cumsum(use) - use) * side // (counts.nnz + 1)
    sorted_counts = _sort_counts(
        counts.indptr.astype(np.int64), counts.indices.astype(np.int32, copy=False),
        counts.data.astype(np.float32, copy=False), author.astype(np.int64), doc_block,
        np.searchsorted(term_block, np.arange(side + 1)), side,
    )  # fmt: skip
    *arrays, cell_start = sorted_counts
    doc, pair, count, start, by, pair_term, term = (torch.from_numpy(a).to(device) for a in arrays)
    return CountLayout(doc, pair, count, start, by, pair_term, term, cell_start, side)


@compiled
def _sort_counts(
    row_start: Array, column: Array, value: Array, author: Array, doc_block: Array,
    term_edge: Array, side: int,
) -> tuple[Array, ...]:  # fmt: skip
    """A counting sort for each author within each cell. Columns must ascend within a row."""
    n = len(column)
    doc, pair, term = np.empty(n, np.int32), np.empty(n, np.int32), np.empty(n, np.int32)
    count, pair_start = np.empty(n, np.float32), np.empty(n + 1, np.int64)
    pair_author, pair_term = np.empty(n, np.int32), np.empty(n, np.int32)
    cell_start = np.zeros(side * side + 1, np.int64)
    slot, pair_of = np.zeros(term_edge[-1], np.int64), np.zeros(term_edge[-1], np.int32)
    cursor = row_start[:-1].copy()
    filled = n_pairs = end = 0
    for row in range(side):
        begin = end
        while end < len(author) and doc_block[end] == row:
            end += 1
        for col in range(side):
            first = begin
            while first < end:
                last = first
                while last < end and author[last] == author[first]:
                    i = cursor[last]
                    while i < row_start[last + 1] and column[i] < term_edge[col + 1]:
                        slot[column[i]] += 1
                        i += 1
                    last += 1
                for v in range(term_edge[col], term_edge[col + 1]):
                    if slot[v]:
                        pair_start[n_pairs], pair_of[v] = filled, n_pairs
                        pair_author[n_pairs], pair_term[n_pairs] = author[first], v
                        slot[v], filled = filled, filled + slot[v]
                        n_pairs += 1
                for d in range(first, last):
                    while cursor[d] < row_start[d + 1] and column[cursor[d]] < term_edge[col + 1]:
                        v = column[cursor[d]]
                        j = slot[v]
                        doc[j], pair[j], term[j], count[j] = d, pair_of[v], v, value[cursor[d]]
                        slot[v] += 1
                        cursor[d] += 1
                slot[term_edge[col] : term_edge[col + 1]] = 0
                first = last
            cell_start[row * side + col + 1] = n_pairs
    pair_start[n_pairs] = filled
    starts = pair_start[: n_pairs + 1].copy()
    authors, terms = pair_author[:n_pairs].copy(), pair_term[:n_pairs].copy()
    return doc, pair, count, starts, authors, terms, term, cell_start


def allocate(
    layout: CountLayout, theta: Tensor, beta: Tensor, tilt: tuple[Tensor, Tensor] | None = None
) -> Allocation:
    """`tilt` is (x, eta). Poisson factorization has none, and leaves the last two sums empty."""
    form = _allocate_fused if runtime.is_fused(theta.device) else _allocate_torch
    return form(layout, theta, beta, tilt)


def _allocate_torch(
    layout: CountLayout, theta: Tensor, beta: Tensor, tilt: tuple[Tensor, Tensor] | None
) -> Allocation:
    by_doc, by_term = torch.zeros_like(theta), torch.zeros_like(beta)
    moment = torch.zeros_like(beta) if tilt else beta.new_zeros(0)
    pull = theta.new_zeros(len(tilt[0]) if tilt else 0, dtype=torch.float64)
    log_rate = theta.new_zeros((), dtype=torch.float64)
    for step in runtime.scratch_blocks(len(layout.doc), theta.shape[1], theta.device):
        doc, term, count = layout.doc[step], layout.term[step], layout.count[step]
        share = theta[doc] * beta[term]
        if tilt:
            author = layout.pair_author[layout.pair[step]]
            x, eta = tilt[0][author, None], tilt[1][term]
            share *= torch.exp(x * eta)
        rate = share.sum(1) + _TINY
        share *= (count / rate)[:, None]
        log_rate += (count * rate.log()).sum(dtype=torch.float64)
        # Unlike index_add_, this adds in a fixed order on a GPU.
        by_doc.index_put_((doc,), share, accumulate=True)
        by_term.index_put_((term,), share, accumulate=True)
        if tilt:
            moment.index_put_((term,), share * x, accumulate=True)
            pull.index_put_((author,), (share * eta).sum(1).double(), accumulate=True)
    return Allocation(by_doc, by_term, log_rate, moment, pull)


def _allocate_fused(
    layout: CountLayout, theta: Tensor, beta: Tensor, tilt: tuple[Tensor, Tensor] | None
) -> Allocation:
    side, n_topics = layout.side, theta.shape[1]
    wide_theta, wide_beta = runtime.padded(theta), runtime.padded(beta)
    by_doc, by_term = runtime.zeros(wide_theta.shape), runtime.zeros(wide_beta.shape)
    moment = runtime.zeros(wide_beta.shape if tilt else wide_beta[:0].shape)
    pull = np.zeros((side, len(tilt[0]) if tilt else 0))
    doc, count, pair_start = layout.doc.numpy(), layout.count.numpy(), layout.pair_start.numpy()
    offsets = tuple(range(0, wide_theta.shape[1], WIDTH))
    tilt_arrays = (tilt[0].numpy(), runtime.padded(tilt[1])) if tilt else ()

    def run_cell(cell: int) -> float:
        first, last = layout.cell_start[cell : cell + 2]
        if not tilt:
            span = slice(pair_start[first], pair_start[last])
            entries = doc[span], layout.term.numpy()[span], count[span]
            return _split_counts(*entries, 0, wide_theta, wide_beta, by_doc, by_term, offsets)
        return _split_tilted(
            first, last, doc, layout.pair.numpy(), count, pair_start, layout.pair_author.numpy(),
            layout.pair_term.numpy(), wide_theta, wide_beta, *tilt_arrays, by_doc, by_term,
            moment, pull[cell // side], offsets,
        )  # fmt: skip

    log_rate = 0.0
    for shift in range(side):
        diagonal = [row * side + (row + shift) % side for row in range(side)]
        log_rate += sum(runtime.in_parallel(run_cell, diagonal))
    by_doc *= wide_theta
    if not tilt:
        by_term *= wide_beta
    docs, terms, moments = (runtime.unpadded(sums, n_topics) for sums in (by_doc, by_term, moment))
    total_log_rate, by_author = torch.from_numpy(np.array(log_rate)), torch.from_numpy(pull.sum(0))
    return Allocation(docs, terms, total_log_rate, moments, by_author)


@compiled
def _split_counts(
    doc: Array, column: Array, count: Array, first_column: int, theta: Array, rate: Array,
    by_doc: Array, by_column: Array, offsets: tuple[int, ...],
) -> float:  # fmt: skip
    """The sums still lack their own row's factor: theta for documents, rate for columns.

    A tuple's length is part of its type, so `offsets` fixes the row width when compiling. The
    unrolled loops are a quarter faster.
    """
    width, batch = len(offsets) * WIDTH, 4 * WIDTH
    sums, weights = np.ones(batch, np.float32), np.zeros(batch, np.float32)
    shares = np.zeros(batch, np.float32)
    log_rate = 0.0
    # Working in batches lets the divisions and logarithms run eight at a time.
    for start in range(0, len(doc), batch):
        size = min(batch, len(doc) - start)
        weights[size:] = 0
        for j in range(size):
            i = np.uint64(start + j)
            d, c = doc[i] * width, (column[i] - first_column) * width
            dot = spread(_TINY)
            for k in range(0, width, WIDTH):
                dot += load(theta, d + k) * load(rate, c + k)
            sums[j], weights[j] = total(dot), count[i]
        logs = spread(0)
        for j in range(0, batch, WIDTH):
            logs += load(weights, j) * log(load(sums, j))
            store(shares, j, load(weights, j) / load(sums, j))
        log_rate += total(logs)
        for j in range(size):
            i = np.uint64(start + j)
            d, c = doc[i] * width, (column[i] - first_column) * width
            share = spread(shares[j])
            for k in range(0, width, WIDTH):
                add_to(by_doc, d + k, share * load(rate, c + k))
                add_to(by_column, c + k, share * load(theta, d + k))
    return log_rate


@compiled
def _split_tilted(
    first: int, last: int, doc: Array, pair: Array, count: Array, pair_start: Array,
    pair_author: Array, pair_term: Array, theta: Array, beta: Array, x: Array, eta: Array,
    by_doc: Array, by_term: Array, moment: Array, pull: Array, offsets: tuple[int, ...],
) -> float:  # fmt: skip
    width = len(offsets) * WIDTH
    rate = np.empty((_PAIRS_PER_TILE, width), np.float32)
    by_pair = np.empty_like(rate)
    log_rate = 0.0
    for begin in range(first, last, _PAIRS_PER_TILE):
        end = min(begin + _PAIRS_PER_TILE, last)
        for p in range(begin, end):
            position, v, row = spread(x[pair_author[p]]), pair_term[p] * width, (p - begin) * width
            for k in range(0, width, WIDTH):
                store(rate, row + k, load(beta, v + k) * exp(position * load(eta, v + k)))
                store(by_pair, row + k, spread(0))
        low, high = pair_start[begin], pair_start[end]
        log_rate += _split_counts(
            doc[low:high], pair[low:high], count[low:high], begin, theta, rate, by_doc, by_pair,
            offsets,
        )  # fmt: skip
        for p in range(begin, end):
            position, v, row = spread(x[pair_author[p]]), pair_term[p] * width, (p - begin) * width
            polarity = spread(0)
            for k in range(0, width, WIDTH):
                allocated = load(rate, row + k) * load(by_pair, row + k)
                add_to(by_term, v + k, allocated)
                add_to(moment, v + k, allocated * position)
                polarity += allocated * load(eta, v + k)
            pull[pair_author[p]] += total(polarity)
    return log_rate
