"""The real corpora that the benchmarks use, and Voteview's scores for their authors."""

import os
import sys
from pathlib import Path

import polscale

if "POLSCALE_DATA" not in os.environ:
    sys.exit("Set POLSCALE_DATA to the folder that holds corpora/, voteview/ and reference/.")
DATA = Path(os.environ["POLSCALE_DATA"])
MEMBERS = {
    "senate-114": "S114",
    "senate-105": "S105",
    "senate-106": "S106",
    "house-114": "H114",
    "senate-tweets-117": "S117",
    "senate-105-106-stems": "Sall",
}


def path(name):
    return DATA / "corpora" / f"{name}.rds"


def load(name):
    return polscale.read_dfm(path(name))


def validation(name, fits, **options):
    members = DATA / "voteview" / f"{MEMBERS[name]}_members.csv"
    return polscale.validate(fits, members, **{"against": "nominate_dim1"} | options)


def agreement(name, fit):
    """Correlations with DW-NOMINATE: overall, among Democrats, and among Republicans."""
    rows = validation(name, fit).tidy().query("method == 'pearson'").set_index("group")
    return rows.estimate[["All", "Democrat", "Republican"]].to_numpy()
