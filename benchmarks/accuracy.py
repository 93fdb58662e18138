"""Agreement with votes, with other seeds, and with the papers, over three seeds."""

import warnings
from itertools import combinations

import numpy as np
from corpora import DATA, MEMBERS, agreement, load, validation

import polscale

warnings.simplefilter("error", polscale.PolscaleWarning)  # such as not converging
SEEDS = (0, 1, 2)


def fits(dfm, **options):
    return [polscale.fit_tbip(dfm, seed=seed, verbose=False, **options) for seed in SEEDS]


print("Correlation with DW-NOMINATE: overall, Democrats, Republicans")
within = []
for name in MEMBERS:
    dfm = load(name)
    fitted = fits(dfm)
    points = [fit.ideal_points() for fit in fitted]
    found = np.array([agreement(name, fit) for fit in fitted])
    seeds = min(one.estimate.corr(other.estimate) for one, other in combinations(points, 2))
    party = validation(name, fitted[0]).glance().baseline[0]
    print(
        f"crossfit, {name}: {found.mean(0).round(3)}; by seed {found[:, 0].round(3)}; "
        f"party alone {party:.3f}; two seeds agree to at least {seeds:.4f}",
        flush=True,
    )
    within.append(found[:, 1:].mean())
print(f"Within party, first five corpora: {np.mean(within[:5]):.3f} (target 0.58)")

senate = load("senate-114")
ideal = DATA / "reference" / "ideal-senate-114.csv"
for fit in fits(senate, estimator="paper"):
    votes = validation("senate-114", fit, against=ideal).glance().pearson[0]
    print(
        f"paper, senate-114, seed {fit.seed}: {agreement('senate-114', fit).round(3)}; "
        f"{votes:.3f} with pscl::ideal"
    )

raw = polscale.fit_tbip(
    senate, estimator="paper", log_counts=False, verbosity=False, verbose=False
).glance()
print(
    f"paper, raw counts: negative ELBO {-raw.objective[0] / raw.nobs[0]:.1f} "
    "per document (target 618)"
)

for estimator in ("crossfit", "paper"):
    for fit in fits(load("candidate-tweets-2020"), estimator=estimator):
        order = (
            fit.orient("Berniesanders", "Johndelaney").ideal_points().sort_values("estimate").author
        )
        print(f"{estimator}, 2020 candidates, seed {fit.seed}:", *order[:4], "...", *order[-4:])
