"""How soon R gets its prompt back after an interrupt, at moments throughout the main job."""

import os
import signal
import subprocess
import sys
import time

import numpy as np
from corpora import path
from timing import RSCRIPT

MOMENTS = (0.3, 1, 2, 4, 8, 15, 25, 32, 38, 44, 50)  # seconds into the job
CODE = f"""library(polscale); invisible(fit_from_dfm(example_path(), verbose = FALSE));
for (i in 1:{len(MOMENTS)}) {{ Sys.sleep(2); message('begun');
message(tryCatch({{ fit_from_dfm(commandArgs(TRUE), verbose = FALSE); 'finished' }},
interrupt = function(e) 'stopped')) }}"""


def rows():
    yield "Interrupts from R", "Median wait", "Longest wait"
    command = RSCRIPT, "-e", CODE.replace("\n", " "), path("senate-105-106-stems")
    environment, waits = os.environ | {"RETICULATE_PYTHON": sys.executable}, []
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as r:
        replies = (line.strip() for line in r.stderr if line.strip())
        for moment in MOMENTS:
            assert next(replies) == "begun"
            time.sleep(moment)
            r.send_signal(signal.SIGINT)
            sent = time.perf_counter()
            assert next(replies) == "stopped"
            waits.append(time.perf_counter() - sent)
            print(f"{moment} s in: {waits[-1]:.2f} s", file=sys.stderr)
    yield f"At {len(waits)} moments", f"{np.median(waits):.2f} s", f"{max(waits):.2f} s"
