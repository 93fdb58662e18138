"""Plain reticulate, in an American time zone, with pyarrow installed."""

import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pyarrow  # noqa: F401 - it changes what pandas hands to reticulate, so it must be there
import pytest
from pandas.testing import assert_frame_equal

import polscale

ZONE = {"TZ": "America/Los_Angeles"}


@pytest.fixture(scope="module")
def written(rscript, tmp_path_factory):
    folder = tmp_path_factory.mktemp("from_r")
    environment = os.environ | ZONE | {"RETICULATE_PYTHON": sys.executable}
    environment["RETICULATE_REMAP_OUTPUT_STREAMS"] = "1"  # as in RStudio: progress goes through R
    command = [rscript, Path(__file__).with_name("from_r.R"), folder]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stderr
    assert "finding topics: 100%" in run.stderr
    return folder


@pytest.mark.parametrize("table", ["ideal_points", "attention"])
def test_r_gets_the_same_table_as_python(written, analysis, table):
    found = pd.read_csv(written / f"{table}.csv")
    assert_frame_equal(found, getattr(analysis, table)(), check_dtype=False)


@pytest.mark.parametrize("name", ["in_list.rds", "native.rds", "workspace.RData"])
def test_the_one_dfm_is_found(written, example, name):
    assert (polscale.read_dfm(written / name).counts != example.counts).nnz == 0


def test_dfms_in_a_list_are_offered_by_name(written):
    with pytest.raises(polscale.PolscaleError, match="'all', 'few'"):
        polscale.read_dfm(written / "two_in_list.rds")
    assert len(polscale.read_dfm(written / "two_in_list.rds", name="few").doc_ids) == 9


def test_a_time_with_no_zone_is_read_in_the_local_one_as_r_does(written):
    code = "import polscale, sys; print(polscale.read_dfm(sys.argv[1]).docvars.date[0])"
    command = [sys.executable, "-c", code, written / "local_time.rds"]
    shown = subprocess.run(command, env=os.environ | ZONE, capture_output=True, text=True).stdout
    assert shown.startswith("2021-01-05 23:30")
