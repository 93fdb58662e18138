"""The real corpora that the benchmarks use, and Voteview's scores for their authors."""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd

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


def members(name, dfm):
    """Voteview's row for each speaker."""
    speakers = dfm.docvars
    if "icpsr" not in speakers:
        speakers = pd.read_csv(DATA / "reference" / f"{name}-speakers.csv")
    scores = pd.read_csv(DATA / "voteview" / f"{MEMBERS[name]}_members.csv")
    speakers = speakers[["speaker", "icpsr"]].drop_duplicates("speaker")
    return speakers.merge(scores.drop_duplicates("icpsr"), on="icpsr").set_index("speaker")


def agreement(points, scores):
    """Correlations with DW-NOMINATE: overall, among Democrats, and among Republicans."""
    both = points.join(scores, on="author")
    groups = both, both[both.party_code == 100], both[both.party_code == 200]
    found = np.array([group.estimate.corr(group.nominate_dim1) for group in groups])
    return found * np.sign(found[0])
