"""Every real dfm, with each model that it has the docvars for, over five seeds."""

import argparse
import sys
import time
import warnings

import numpy as np
from corpora import DATA
from scipy.special import logsumexp

import polscale

warnings.simplefilter("ignore", polscale.PolscaleWarning)
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--models", nargs="+", default=["crossfit", "paper", "dynamic"])
parser.add_argument("--seeds", nargs="+", type=int, default=range(5))
MODELS, SEEDS = vars(parser.parse_args()).values()


def report(title, fit_with, tables, **options):
    start, sound, fits = time.perf_counter(), 0, []
    for seed in SEEDS:
        fit = fit_with(seed=seed, verbose=False, **options)
        finite = all(np.isfinite(t.select_dtypes("number")).all(axis=None) for t in tables(fit))
        sound += finite and fit.glance().converged.all()
        fits.append(fit.topics and per_word(options["dfm"], fit.topics))
    scored = f"; per word, constant shares {np.round(fits, 4)}" if fits[0] else ""
    each = (time.perf_counter() - start) / len(SEEDS)
    print(
        f"{title}: {sound} of {len(SEEDS)} finite and converged, {each:.0f} s each{scored}",
        flush=True,
    )
    return sound == len(SEEDS)


def per_word(dfm, fit):
    counts = dfm.counts[:, np.isin(dfm.terms, fit.terms)]
    log_joint = counts @ np.log(fit.word_probabilities).T + np.log(fit.topic_shares.mean(0))
    return logsumexp(log_joint, 1).sum() / counts.sum()


def scale_tables(analysis):
    return analysis.ideal_points(), analysis.tbip.top_terms(), analysis.glance()


def attention_tables(analysis):
    return analysis.attention(), analysis.topics.trend(), analysis.glance()


passed = True
for file in sorted((DATA / "corpora").glob("*.rds")):
    dfm = polscale.read_dfm(file)
    for model in MODELS:
        if model != "dynamic":
            options = {"tables": scale_tables, "estimator": model, "date": False}
        elif "date" in dfm.docvars:
            options = {"tables": attention_tables, "author": False}
        else:
            continue
        passed &= report(f"{file.stem}, {model}", polscale.fit_from_dfm, dfm=dfm, **options)
sys.exit(not passed)
