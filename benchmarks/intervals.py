"""Whether the TBIP's intervals can be trusted, on simulated corpora and on real ones."""

import sys
import warnings
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from corpora import load

import polscale

sys.path.append(str(Path(__file__).parents[1]))
from tests.simulate import against, legislature, subset

warnings.simplefilter("ignore", polscale.PolscaleWarning)
LARGER = {"n_authors": 60, "docs_each": 40, "n_terms": 1000, "n_topics": 8, "length": 150}
SIMULATIONS = {
    "Poisson words": LARGER,
    "bursty words": LARGER | {"bursty": True},
    "bursty words and pet phrases": LARGER | {"bursty": True, "pet_phrases": True},
    "the same, two parties": LARGER | {"bursty": True, "pet_phrases": True, "two_parties": True},
    "19 authors, 12-word texts": {
        "n_authors": 19,
        "docs_each": 200,
        "length": 12,
        "n_topics": 4,
        "bursty": True,
    },
}


def fit(dfm, **options):
    return polscale.fit_tbip(dfm, verbose=False, **options)


def coverage(estimator, settings):
    covered = []
    for seed in range(100, 108):
        corpus = legislature(seed, **settings)
        found = fit(corpus.dfm, n_topics=settings["n_topics"], estimator=estimator)
        points = against(found.ideal_points(), corpus.x)
        covered += points.planted.between(points["conf.low"], points["conf.high"]).tolist()
    return np.mean(covered)


def split_halves(dfm, rng, **options):
    """Each third of the authors is left out in turn, and two halves of their text are placed."""
    speaker, half, differences = dfm.docvars.speaker, rng.integers(2, size=len(dfm.doc_ids)), []
    for fold in np.array_split(rng.permutation(speaker.unique()), 3):
        held = speaker.isin(fold).to_numpy()
        scale = fit(subset(dfm, ~held), **options)
        one, other = (
            scale.predict(subset(dfm, held & (half == h))).set_index("author") for h in (0, 1)
        )
        error = np.hypot(one["std.error"], other["std.error"])
        differences += ((one.estimate - other.estimate) / error).dropna().tolist()
    return np.std(differences)


for name, settings in SIMULATIONS.items():
    found = ", ".join(f"{e} {coverage(e, settings):.1%}" for e in ("crossfit", "paper"))
    print(f"Coverage, simulated, {name}: {found}", flush=True)

rng, senate = np.random.default_rng(0), load("senate-114")
for name, estimator in (
    ("senate-114", "crossfit"),
    ("senate-114", "paper"),
    ("senate-106", "crossfit"),
    ("house-114", "crossfit"),
):
    spread = split_halves(load(name), rng, estimator=estimator)
    print(f"Split halves, {name}, {estimator}: {spread:.2f} (target 0.8 to 1.25)", flush=True)

extra = rng.choice(len(senate.doc_ids), 50, replace=False)
speakers = [*senate.docvars.speaker, *(f"guest {i}" for i in range(50))]
crowded = polscale.Dfm(
    sp.vstack([senate.counts, senate.counts[extra]]), senate.terms, {"speaker": speakers}
)
before, after = (fit(dfm).ideal_points().set_index("author") for dfm in (senate, crowded))
senators = after.estimate[before.index]
print(
    f"With 50 one-speech authors: correlation {senators.corr(before.estimate):.4f}, spread "
    f"{senators.std():.2f}; median error {after['std.error'].drop(before.index).median():.2f} for "
    f"them, {before['std.error'].median():.2f} for senators"
)

for name in ("senate-114", "house-114", "candidate-tweets-2020"):
    dfm = load(name)
    shuffled = polscale.Dfm(
        dfm.counts, dfm.terms, {"speaker": rng.permutation(dfm.docvars.speaker)}
    )
    print(f"Shuffled authors, {name}: found a scale: {fit(shuffled).found_scale}", flush=True)
