"""Time and peak memory of the main fits, against their yardsticks in the same run.

Usage: python benchmarks/speed.py PEER_PYTHON
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from corpora import DATA, load, path

import polscale

# A fresh process for each fit, so that its peak memory is its own.
ONE_FIT = """
import json, re, sys, time
import polscale
function, file, options, table = json.loads(sys.argv[1])
fit = getattr(polscale, function)
start = time.perf_counter()
getattr(fit(file, device="cpu", verbose=False, **options), table)()
seconds = time.perf_counter() - start
print(seconds, int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1.024e-6)
"""


def last_line(*command):
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [float(number) for number in output.splitlines()[-1].split()]


def file_to_table(function, file, table, **options):
    job = json.dumps([function, str(file), options, table])
    return last_line(sys.executable, "-c", ONE_FIT, job)


def scipy_pass(counts, n_topics=42):
    counts, table = (
        counts.astype(float),
        np.random.default_rng(0).random((counts.shape[1], n_topics)),
    )
    seconds = []
    for _ in range(7):
        start = time.perf_counter()
        counts.T @ (counts @ table)
        seconds.append(time.perf_counter() - start)
    return np.median(seconds)


polscale.fit_from_dfm(polscale.example_path(), n_topics=50, verbose=False)  # fills the kernel cache
peer = Path(__file__).with_name("peer_tbip.py")
[step] = last_line(sys.argv[1], peer, DATA / "corpora" / "tbip-senate-114")
print(f"poisson-topicmodels: {step:.2f} s for one step at batch 512")
for estimator in ("crossfit", "paper"):
    seconds, peak = file_to_table(
        "fit_tbip", path("senate-114"), "ideal_points", estimator=estimator
    )
    print(
        f"TBIP ({estimator}), senate-114: {seconds:.1f} s = {seconds / step:.1f} steps "
        "(target 15), "
        f"{peak:.2f} GB (target 1.5); {15_000 * step / seconds:,.0f} times faster than an "
        "extrapolated 15,000 steps"
    )

stems = "senate-105-106-stems"
one_pass = scipy_pass(load(stems).counts)
seconds, peak = file_to_table("fit_dynamic_topics", path(stems), "attention")
print(
    f"Dynamic topics, {stems}: {seconds:.1f} s = {seconds / one_pass:.0f} SciPy passes of "
    f"{one_pass:.2f} s (target 100), {peak:.2f} GB (target 2)"
)
for name, file in ((stems, path(stems)), ("the example", polscale.example_path())):
    seconds, peak = file_to_table("fit_from_dfm", file, "attention")
    print(f"fit_from_dfm, {name}: {seconds:.1f} s, {peak:.2f} GB")
