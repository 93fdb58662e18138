"""How soon R gets its prompt back after an interrupt, at moments throughout the main job."""

import os
import signal
import subprocess
import sys
import time

import numpy as np
from corpora import path
from timing import RSCRIPT

MOMENTS = (0.005, 0.02, 0.04, 0.08, 0.15, 0.3, 0.45, 0.6, 0.7, 0.8, 0.9)  # shares of the job
CODE = f"""library(polscale); invisible(fit_from_dfm(example_path(), verbose = FALSE));
message(system.time(fit_from_dfm(commandArgs(TRUE), verbose = FALSE))[[3]]);
for (i in 1:{len(MOMENTS)}) {{ Sys.sleep(2); message('begun');
message(tryCatch({{ fit_from_dfm(commandArgs(TRUE), verbose = FALSE); 'finished' }},
interrupt = function(e) 'stopped')) }}"""


def rows():
    yield "Interrupts from R", "Median wait", "Longest wait"
    command = RSCRIPT, "-e", CODE.replace("\n", " "), path("senate-105-106-stems")
    environment, waits = os.environ | {"RETICULATE_PYTHON": sys.executable}, []
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as r:
        replies = (line.strip() for line in r.stderr if line.strip())
        for moment in float(next(replies)) * np.array(MOMENTS):
            assert next(replies) == "begun"
            time.sleep(moment)
            r.send_signal(signal.SIGINT)
            sent = time.perf_counter()
            assert next(replies) == "stopped"
            waits.append(time.perf_counter() - sent)
            print(f"{moment:.1f} s in: {waits[-1]:.2f} s", file=sys.stderr)
    yield f"At {len(waits)} moments", f"{np.median(waits):.2f} s", f"{max(waits):.2f} s"
