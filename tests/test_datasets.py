"""Downloads, and the datasets against the files that were built independently of them."""

import hashlib
from importlib import import_module

import numpy as np
import pandas as pd
import pytest

import polscale
from polscale import PolscaleError, datasets
from polscale.datasets import covariates


@pytest.fixture
def pinned(server, monkeypatch):
    monkeypatch.delenv("POLSCALE_DATA", raising=False)
    entry = f"{server.url}/file.csv", hashlib.sha256(b"right").hexdigest()
    fetch = import_module("polscale.datasets.fetch")
    monkeypatch.setattr(fetch, "sources", lambda: {"voteview/file.csv": entry})
    return lambda: fetch.fetch("voteview/file.csv")


def test_a_download_is_checked_and_cached(server, pinned):
    with pytest.raises(
        PolscaleError, match=r"download http.*file.csv.*save it as .*datasets/voteview/file.csv"
    ):
        pinned()
    (server.folder / "file.csv").write_bytes(b"wrong")
    with pytest.raises(PolscaleError, match="SHA-256 differs"):
        pinned()
    (server.folder / "file.csv").write_bytes(b"right")
    assert pinned().read_bytes() == pinned().read_bytes() == b"right"
    assert len(server.asked) == 3


def test_a_local_copy_needs_no_network(server, pinned, tmp_path, monkeypatch):
    (tmp_path / "voteview").mkdir()
    (tmp_path / "voteview/file.csv").write_bytes(b"right")
    monkeypatch.setenv("POLSCALE_DATA", str(tmp_path))
    assert pinned() == tmp_path / "voteview/file.csv"
    assert not server.asked


def test_the_papers_matrices(data):
    for dfm, name in (
        (datasets.senate_114(), "senate-114"),
        (datasets.candidates_2020(), "candidate-tweets-2020"),
    ):
        assert (dfm.counts != polscale.read_dfm(data / f"corpora/{name}.rds").counts).nnz == 0


def test_the_covariates(data):
    both = datasets.senate_covariates(106).merge(
        pd.read_csv(data / "covariates/senators_105_108.csv").query("congress == 106"),
        on="icpsr",
        suffixes=("", "_check"),
    )
    full = both[both.full_term == 1]
    assert len(full) == 98
    for own, check in (
        ("freshman", "freshman_check"),
        ("election", "seat_up"),
        ("retiring", "retiring_check"),
    ):
        assert full[own].tolist() == full[check].tolist()
    assert full.unemployment.corr(full.unemployment_pct) > 0.97
    farms = (covariates.farm_income(1999) + covariates.farm_income(2000)) / 2
    assert full.state.map(farms).to_numpy() == pytest.approx(full.net_farm_income_kusd)
    per_head = 1000 * full.state.map(covariates.farm_income(1997)) / full.civilian_pop_16plus
    assert full.agriculture.to_numpy() == pytest.approx(np.log(per_head), abs=0.15)  # heads grew
    seats = pd.read_csv(data / "covariates/senate_committees_105_108.csv").query(
        "congress == 106 and committee_code < 600"
    )
    columns = ["icpsr", "committee", "chair", "ranking"]
    expected = seats[columns].groupby(columns[:2], as_index=False).max()
    assert sorted(datasets.senate_committees(106)[columns].values.tolist()) == sorted(
        expected.values.tolist()
    )


def test_the_raw_senate_reaches_dw_nominate_with_the_tbip_recipe(data):
    speeches = datasets.senate_105_106_speeches()
    built = polscale.read_dfm(data / "corpora/senate-105-106-stems.rds").docvars
    assert (
        speeches.groupby(["congress", "icpsr"]).size().to_dict()
        == built.groupby(["congress", "icpsr"]).size().to_dict()
    )
    dfm = polscale.make_dfm(speeches[speeches.congress == 106], recipe="tbip", verbose=False)
    found = polscale.validate(
        polscale.fit_tbip(dfm, verbose=False), datasets.voteview_path("S106_members.csv")
    )
    assert found.glance().pearson[0] >= 0.90
