"""The main fits, from file to table, against their yardsticks in the same run."""

import tempfile

import numpy as np
import pandas as pd
from corpora import DATA, load, path
from timing import HERE, RSCRIPT, alone, last_numbers, seconds

import polscale

STEMS = "senate-105-106-stems"
FROM_R = """
arguments <- commandArgs(TRUE)
library(polscale)
invisible(fit_from_dfm(example_path(), verbose = FALSE))
speeches <- if (arguments[2] == "path") arguments[1] else readRDS(arguments[1])
took <- system.time(rows <- attention(fit <- fit_from_dfm(speeches, verbose = FALSE)))
write.csv(rows, file.path(arguments[3], "attention.csv"), row.names = FALSE)
write.csv(ideal_points(fit), file.path(arguments[3], "ideal_points.csv"), row.names = FALSE)
cat(took[["elapsed"]])
"""


def file_to_table(function, name, table, options=""):
    call = f"fit({str(path(name))!r}, device='cpu', verbose=False{options}).{table}()"
    return alone(f"fit = polscale.{function}", call)[:2]


def scipy_pass(counts):
    counts, table = counts.astype(float), np.random.default_rng(0).random((counts.shape[1], 42))
    return np.median([seconds(lambda: counts.T @ (counts @ table)) for _ in range(7)])


def rows(peer_python):
    yield "Fit", "Time", "Peak memory", "In the same run"
    polscale.fit_from_dfm(polscale.example_path(), n_topics=50, verbose=False)  # compiles
    [step] = last_numbers(peer_python, HERE / "peer_tbip.py", DATA / "corpora/tbip-senate-114")
    for estimator in ("crossfit", "paper"):
        took, peak = file_to_table(
            "fit_tbip", "senate-114", "ideal_points", f", estimator={estimator!r}"
        )
        against = f"{took / step:.1f} steps of `poisson-topicmodels`, at {step:.1f} s each"
        yield f"TBIP, `{estimator}`, 114th Senate", f"{took:.1f} s", f"{peak:.1f} GB", against

    one_pass = scipy_pass(load(STEMS).counts)
    took, peak = file_to_table("fit_dynamic_topics", STEMS, "attention")
    against = f"{took / one_pass:.0f} SciPy passes, at {one_pass:.2f} s each"
    yield "Dynamic topics, stems", f"{took:.1f} s", f"{peak:.1f} GB", against

    fits = []
    base = seconds(lambda: fits.append(polscale.fit_from_dfm(path(STEMS), verbose=False)))
    yield "`fit_from_dfm`, stems, from Python", f"{base:.0f} s", "", ""
    for given in ("path", "live dfm"):
        with tempfile.TemporaryDirectory() as folder:
            [took] = last_numbers(
                RSCRIPT, "-e", FROM_R.strip().replace("\n", "; "), path(STEMS), given, folder
            )
            for name in ("attention", "ideal_points"):
                found, expected = pd.read_csv(f"{folder}/{name}.csv"), getattr(fits[0], name)()
                pd.testing.assert_frame_equal(found, expected, check_dtype=False, atol=1e-4)
        yield (
            f"The same from R, given a {given}",
            f"{took:.0f} s",
            "",
            f"{took / base - 1:+.0%}, with the same tables",
        )
