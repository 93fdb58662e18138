"""Starting up, and growing: on simulated corpora."""

import sys
import tempfile

import numpy as np
from timing import HERE, alone, output, seconds

SMALL_FIT = "import polscale, simulated; polscale.fit_from_dfm(simulated.corpus(200, 10, 1000, 1))"
FITS = {"TBIP": "fit_tbip", "Dynamic topics": "fit_dynamic_topics"}


def process(code, **environment):
    return seconds(output, sys.executable, "-c", code, cwd=HERE, env=environment)


def startup():
    yield "Whole process", "Time"
    with tempfile.TemporaryDirectory() as cache:
        yield (
            "A 200-document `fit_from_dfm`, compiling its kernels",
            f"{process(SMALL_FIT, NUMBA_CACHE_DIR=cache):.0f} s",
        )
        pairs = [
            (process(SMALL_FIT, NUMBA_CACHE_DIR=cache), process("import torch, pandas"))
            for _ in range(9)
        ]
    fit, imports = np.median(pairs, 0)
    yield "The same, with kernels cached", f"{fit:.2f} s"
    yield "Importing torch and pandas", f"{imports:.2f} s"


def measure(function, *size):
    setup = f"dfm = simulated.corpus{size}; fit = polscale.{function}"
    return alone(setup, "fit(dfm, device='cpu', verbose=False)")


def tenfold():
    yield (
        "Model",
        "10,000 documents, 100 authors",
        "Ten times the documents",
        "Ten times the authors",
    )
    for name, function in FITS.items():
        sizes = [(10_000, 100), (100_000, 100), (10_000, 1000)]
        (time, peak, _), *larger = (measure(function, *size, 10_000, 4) for size in sizes)
        ratios = (f"{t / time:.1f} times the time, {p / peak:.1f} the memory" for t, p, _ in larger)
        yield name, f"{time:.1f} s, {peak:.1f} GB", *ratios


def million():
    yield "1,000,000 documents, 2,000 authors, 20,000 terms, 30 years", "Time", "Peak memory"
    for name, function in FITS.items():
        time, peak, _ = measure(function, 1_000_000, 2000, 20_000, 30)
        yield name, f"{time / 60:.0f} min", f"{peak:.1f} GB"
