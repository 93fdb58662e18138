"""The comparison models against R's, and the dynamic topics against seeds and roll calls."""

import warnings
from itertools import combinations

import numpy as np
import pandas as pd
from corpora import DATA, load, validation

import polscale
from polscale.topics.quality import adjusted_mutual_information

warnings.simplefilter("ignore", polscale.PolscaleWarning)

for name, author in (("irish-budget-2010", False), ("senate-114", None)):
    for stop in ("converged", "quanteda"):
        fit = polscale.fit_wordfish(
            load(name), author=author, dispersion="poisson", stop=stop, verbose=False
        )
        both = pd.read_csv(DATA / f"reference/wordfish-{name}.csv").merge(fit.ideal_points())
        print(
            f"Wordfish, {name}, stop={stop}: {abs(both.theta.corr(both.estimate)):.5f} with "
            f"quanteda; errors within {(both['std.error'] / both.se - 1).abs().max():.1%}; "
            f"log posterior {fit.glance().objective[0]:,.0f}"
        )

votes = polscale.fit_irt(DATA / "voteview/S114_votes.csv", verbose=False)
ideal = validation("senate-114", votes, against=DATA / "reference/ideal-senate-114.csv")
print(f"fit_irt with pscl::ideal: {ideal.glance().pearson[0]:.4f}")

speeches = polscale.datasets.senate_105_106_speeches().query("congress == 106")
fit = polscale.fit_tbip(polscale.make_dfm(speeches, recipe="tbip", verbose=False), verbose=False)
print(f"From raw text, 106th Senate: {validation('senate-106', fit).glance().pearson[0]:.3f}")

stems = load("senate-105-106-stems")
topics = [polscale.fit_dynamic_topics(stems, seed=seed, verbose=False) for seed in range(5)]
pairs = [adjusted_mutual_information(a.likeliest, b.likeliest) for a, b in combinations(topics, 2)]
print(f"Two seeds' adjusted mutual information: {min(pairs):.3f} to {max(pairs):.3f} (target 0.85)")

calls = pd.concat(
    polscale.read_voteview_rollcalls(DATA / f"voteview/S{n}_rollcalls.csv") for n in (105, 106)
)
for fit in topics:
    abortion = fit.correlate(fit.find_topic("abort"), calls, matching="abortion").estimate[0]
    peak = fit.peaks(fit.find_topic("troop, kosovo"), 1).date.item()
    print(f"Seed {fit.seed}: abortion correlates {abortion:.2f}; the use of force peaks on {peak}")

search = polscale.search_topics(stems, 42, model="dynamic_topics", verbose=False)
print(
    f"With words withheld: {search.glance().stability[0]:.2f}; topics' own stability, by quartile: "
    f"{np.quantile(search.tidy().stability, [0, 0.25, 0.5, 0.75, 1]).round(2)}"
)
