"""Sums of the expected tilt E[exp(t * eta)] = exp(t * m + t**2 * v / 2) at a few positions t.

With eta ~ Normal(m, v), these give the TBIP's rate summed over all counts, zeros included.
"""

import numpy as np
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.kernels import runtime
from polscale.kernels.lanes import WIDTH, add_to, compiled, exp, load, spread, store


def _tilt(t: Tensor, mean: Tensor, variance: Tensor) -> Tensor:
    return torch.exp((t * mean + t * t * variance / 2).clamp(-80, 80))


def sum_over_terms(nodes: Tensor, beta: Tensor, mean: Tensor, variance: Tensor) -> Tensor:
    """The sum of beta * tilt, and its first two derivatives in t: 3 x nodes x topics, float64."""
    if not runtime.is_fused(beta.device):
        sums = []
        for t in nodes:
            rate, slope = beta * _tilt(t, mean, variance), mean + t * variance
            parts = torch.stack([rate, rate * slope, rate * (slope * slope + variance)])
            sums.append(parts.sum(1, dtype=torch.float64))
        return torch.stack(sums, 1)
    arrays = [runtime.padded(matrix) for matrix in (beta, mean, variance)]
    blocks = runtime.in_parallel(
        lambda rows: _sum_over_terms(nodes.numpy(), *(array[rows] for array in arrays)),
        runtime.row_blocks(len(beta), beta.numel()),
    )
    return torch.from_numpy(np.sum(blocks, 0))[..., : beta.shape[1]]


def sum_over_nodes(nodes: Tensor, weight: Tensor, mean: Tensor, variance: Tensor) -> list[Tensor]:
    """The sums of weight * tilt * t**j for j = 0, 1, 2, each terms x topics."""
    if not runtime.is_fused(mean.device):
        sums = [torch.zeros_like(mean) for _ in range(3)]
        for t, by_topic in zip(nodes, weight, strict=True):
            rate = by_topic * _tilt(t, mean, variance)
            for power in range(3):
                sums[power] += rate * t**power
        return sums
    wide_weight, *arrays = (runtime.padded(matrix) for matrix in (weight, mean, variance))
    outputs = [runtime.empty(arrays[0].shape) for _ in range(3)]
    runtime.in_parallel(
        lambda rows: _sum_over_nodes(
            nodes.numpy(), wide_weight, *(a[rows] for a in arrays + outputs)
        ),
        runtime.row_blocks(len(mean), mean.numel()),
    )
    return [runtime.unpadded(output, mean.shape[1]) for output in outputs]


@compiled
def _sum_over_terms(nodes: Array, beta: Array, mean: Array, variance: Array) -> Array:
    n_terms, width = beta.shape
    sums, partial = np.zeros((3, len(nodes), width)), np.empty((3, len(nodes), width), np.float32)
    plane = len(nodes) * width
    for start in range(0, n_terms, 64):  # float32 holds only short sums well
        partial[:] = 0
        for at in range(start * width, min(start + 64, n_terms) * width, WIDTH):
            b, m, v, k = load(beta, at), load(mean, at), load(variance, at), at % width
            for j in range(len(nodes)):
                t = spread(nodes[j])
                rate, slope = b * exp(t * (m + 0.5 * t * v)), m + t * v
                add_to(partial, j * width + k, rate)
                add_to(partial, plane + j * width + k, rate * slope)
                add_to(partial, 2 * plane + j * width + k, rate * (slope * slope + v))
        sums += partial
    return sums


@compiled
def _sum_over_nodes(
    nodes: Array, weight: Array, mean: Array, variance: Array, zeroth: Array, first: Array,
    second: Array,
) -> None:  # fmt: skip
    n_terms, width = mean.shape
    for term in range(n_terms):
        for k in range(0, width, WIDTH):
            at = term * width + k
            m, v = load(mean, at), load(variance, at)
            sum0, sum1, sum2 = spread(0), spread(0), spread(0)
            for j in range(len(nodes)):
                t = spread(nodes[j])
                rate = load(weight, j * width + k) * exp(t * (m + 0.5 * t * v))
                sum0, sum1, sum2 = sum0 + rate, sum1 + rate * t, sum2 + rate * t * t
            store(zeroth, at, sum0)
            store(first, at, sum1)
            store(second, at, sum2)
