"""Checks a GPU against the CPU, and times both, on a simulated corpus the size of the 114th Senate.

Usage, from the project's root: python benchmarks/gpu.py [DEVICE]
It needs no data, and polscale need not be installed.
"""

import sys
from pathlib import Path

import numpy as np
from timing import seconds

sys.path.insert(0, str(Path(__file__).parents[1]))
import simulated

import polscale

DEVICE = sys.argv[1] if len(sys.argv) > 1 else "cuda"
MODELS = {
    "crossfit": lambda dfm, k, **o: polscale.fit_tbip(dfm, k, **o).ideal_points(),
    "paper": lambda dfm, k, **o: polscale.fit_tbip(dfm, k, estimator="paper", **o).ideal_points(),
    "dynamic topics": lambda dfm, k, **o: polscale.fit_dynamic_topics(dfm, k, **o).trend(),
}
small, large = (
    simulated.corpus(3000, 30, 1000, 1, n_topics=6),
    simulated.corpus(19_000, 99, 14_500, 2, length=140),
)

failed = False
for name, fit in MODELS.items():
    cpu, first, second = (
        fit(small, 6, device=device, verbose=False) for device in ("cpu", DEVICE, DEVICE)
    )
    gap, repeats = np.abs(first.estimate - cpu.estimate).max(), first.equals(second)
    times = {
        device: min(seconds(fit, large, 50, device=device, verbose=False) for _ in range(2))
        for device in {"cpu": 0, DEVICE: 0}
    }
    print(
        f"{name}: differs from the CPU by at most {gap:.1g}; repeats: {repeats};",
        *(f"{d} {t:.1f} s" for d, t in times.items()),
        flush=True,
    )
    failed |= not (gap < 0.02 and repeats)
sys.exit(int(failed))
