"""The hot kernels within the two main fits, on one core, beside that core's limits.

Operations and bytes are counted from each kernel's source, and roughly for `exp` and `log`.
"""

import time
from collections import defaultdict
from contextlib import ExitStack
from unittest.mock import patch

import numpy as np
import torch
from corpora import load
from timing import seconds

import polscale
from polscale.kernels import allocate, gamma, mixture, polarity, topic_tables


def entries(start, rows):
    return np.diff(start)[rows].sum()


def tilted(first, last, doc, pair, count, start, author, term, theta, *rest):
    per_count, per_pair = np.array([6, 32]), np.array([29, 44])
    return theta.shape[1] * ((start[last] - start[first]) * per_count + (last - first) * per_pair)


def added(start, column, value, rows, weight, target, low, high, sums):
    return entries(start, rows[(low <= target) & (target < high)]) * np.array([2, 24])


def cells(table):
    return len(table[3]) * table[5].shape[1]


# For each kernel, its arithmetic operations and the bytes that it loads and stores.
TBIP = {
    "splitting counts": (
        allocate,
        "_split_counts",
        lambda *a: len(a[0]) * a[4].shape[1] * np.array([6, 32]),
    ),
    "splitting counts, with polarity": (allocate, "_split_tilted", tilted),
    "Gamma updates": (gamma, "_update_gamma", lambda *a: a[0].size * np.array([110, 24])),
    "topic tables": (topic_tables, "_add_up", lambda *a: entries(a[0], a[3]) * np.array([2, 20])),
    "learning polarities": (polarity, "_summed", lambda *a: cells(a[0]) * np.array([55, 88])),
    "placing authors": (polarity, "_weighed", lambda *a: cells(a[0]) * np.array([100, 92])),
}
TOPICS = {
    "scoring speeches": (
        mixture,
        "_score_rows",
        lambda *a: (a[0][len(a[4])] - a[0][0]) * a[3].shape[1] * np.array([2, 4]),
    ),
    "adding speeches": (mixture, "_add_rows", added),
    "splitting topics": (
        mixture,
        "_dot_rows",
        lambda *a: (a[0][a[4]] - a[0][a[3]]) * np.array([2, 16]),
    ),
}


def profile(fitter, dfm, kernels):
    totals = defaultdict(lambda: np.zeros(3))

    def timed(name, kernel, work):
        def run(*arguments):
            start = time.perf_counter()
            result = kernel(*arguments)
            totals[name] += time.perf_counter() - start, *work(*arguments)
            return result

        return run

    whole = min(seconds(fitter, dfm, device="cpu", verbose=False) for _ in range(2))
    with ExitStack() as stack:
        for name, (module, function, work) in kernels.items():
            stack.enter_context(
                patch.object(module, function, timed(name, getattr(module, function), work))
            )
        fitter(dfm, device="cpu", verbose=False)
    return {
        name: (totals[name][0] / whole, *totals[name][1:] / totals[name][0] / 1e9)
        for name in kernels
    }


def adding(n_bytes):
    source, repeats = np.ones(n_bytes // 8), max(10**9 // n_bytes, 1)
    target = source.copy()
    took = min(
        seconds(lambda: [np.add(target, source, out=target) for _ in range(repeats)])
        for _ in range(5)
    )
    return 3 * n_bytes * repeats / took / 1e9


def rows():
    yield "On one core", "Share of the fit", "GFLOP/s", "GB/s"
    threads, square = torch.get_num_threads(), torch.ones((1500, 1500))
    torch.set_num_threads(1)
    product = min(seconds(torch.mm, square, square) for _ in range(5))
    yield "Limit: a dense float32 product", "", f"{2 * 1500**3 / product / 1e9:.0f}", ""
    for place, n_bytes in (
        ("the second cache", 2**17),
        ("the third cache", 2**22),
        ("memory", 2**28),
    ):
        yield f"Limit: adding arrays in {place}", "", "", f"{adding(n_bytes):.0f}"
    for model, fitter, name, kernels in (
        ("TBIP", polscale.fit_tbip, "senate-114", TBIP),
        ("Dynamic topics", polscale.fit_dynamic_topics, "senate-105-106-stems", TOPICS),
    ):
        for kernel, (share, operations, traffic) in profile(fitter, load(name), kernels).items():
            yield f"{model}: {kernel}", f"{share:.0%}", f"{operations:.0f}", f"{traffic:.0f}"
    torch.set_num_threads(threads)
