"""Clocks, and fresh processes."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

RSCRIPT = os.environ.get("POLSCALE_RSCRIPT", "Rscript")
HERE = Path(__file__).parent


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def peak_gb():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1.024e-6


def output(*command, **options):
    environment = os.environ | {"RETICULATE_PYTHON": sys.executable} | options.pop("env", {})
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, env=environment, **options
    )
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def last_numbers(*command):
    return [float(number) for number in output(*command).splitlines()[-1].split()]


def alone(setup, timed):
    """Seconds and peak memory of some code, in a process of its own, and the memory before it."""
    code = (
        f"import polscale, simulated, timing; {setup}; before = timing.peak_gb()\n"
        f"print([timing.seconds(lambda: {timed}), timing.peak_gb(), before])"
    )
    return json.loads(output(sys.executable, "-c", code, cwd=HERE).splitlines()[-1])
