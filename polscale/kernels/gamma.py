"""The update of a matrix of Gamma factors, with its special functions, in one pass."""

import math
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.kernels import runtime
from polscale.kernels.lanes import WIDTH, compiled, exp, load, log, maximum, spread, store, total

_LARGEST_FALL = 0.25  # momentum keeps at least this share of a count


class GammaUpdate(NamedTuple):
    shape: Tensor
    geometric: Tensor  # exp(E log), the weight that the next pass gives this factor
    shape_term: Tensor  # the part of E[log prior - log q] that depends on the shapes alone


def update_gamma(
    counts: Tensor, previous: Tensor, momentum: float, prior: float, rate: Tensor, row: Tensor
) -> GammaUpdate:
    """Factors with shape prior + counts, carried on past `previous`, and rate `rate[row]`.

    The shape term sums lgamma(s) + s - (s - prior) * digamma(s) - lgamma(prior).
    """
    if not runtime.is_fused(counts.device):
        ahead = torch.maximum(counts + momentum * (counts - previous), _LARGEST_FALL * counts)
        shape = prior + ahead.double()
        digamma = torch.digamma(shape)
        term = torch.lgamma(shape) + shape - (shape - prior) * digamma - math.lgamma(prior)
        return GammaUpdate(shape.float(), digamma.exp().float() / rate[row], term.sum())
    n_rows, n_topics = counts.shape
    now, before, scale = (runtime.padded(matrix) for matrix in (counts, previous, 1 / rate))
    shapes, geometric = runtime.empty(now.shape), runtime.empty(now.shape)
    used = (np.arange(now.shape[1]) < n_topics).astype(np.float32)

    def run(rows: slice) -> float:
        return _update_gamma(
            now[rows], before[rows], momentum, prior, scale, row.numpy()[rows], used,
            shapes[rows], geometric[rows],
        )  # fmt: skip

    sums = runtime.in_parallel(run, runtime.row_blocks(n_rows, now.size))
    return GammaUpdate(
        runtime.unpadded(shapes, n_topics),
        runtime.unpadded(geometric, n_topics),
        torch.from_numpy(np.array(sum(sums) - counts.numel() * math.lgamma(prior))),
    )


@compiled
def _update_gamma(
    counts: Array, previous: Array, momentum: float, prior: float, scale: Array, row: Array,
    used: Array, shape: Array, geometric: Array,
) -> float:  # fmt: skip
    width, result = counts.shape[1], 0.0
    for i in range(len(counts)):
        terms = spread(0)
        for k in range(0, width, WIDTH):
            at = i * width + k
            n = load(counts, at)
            s = prior + maximum(n + momentum * (n - load(previous, at)), _LARGEST_FALL * n)
            # Stirling's series at z = s + 4, stepped back down. The terms in s * log(z) cancel
            # on paper, which keeps float32 accurate for large s.
            z = s + 4
            r = 1 / z
            w, log_z = r * r, log(z)
            outer, inner = s * r * ((s + 3) * r), (s + 1) * r * ((s + 2) * r)
            steps = (2 * s + 3) * w * (outer + inner) / (outer * inner)
            gap = steps + r * 0.5 + w * (1 / 12 - w * (1 / 120 - w * (1 / 252 - w * (1 / 240))))
            stirling = r * (1 / 12 - w * (1 / 360 - w * (1 / 1260))) + (0.9189385332046727 - 4)
            term = (prior - 0.5) * log_z - log(outer * inner) + (s - prior) * gap + stirling
            terms += term * load(used, k)
            store(shape, at, s * load(used, k))
            # digamma(s) = log(z) - gap
            store(geometric, at, z * exp(0.0 - gap) * load(scale, row[i] * width + k))
        result += total(terms)
    return result
