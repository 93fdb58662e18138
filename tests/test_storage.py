"""Saving, loading and exporting."""

import datetime
import errno
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import polscale
from polscale import Dfm, PolscaleError
from tests import simulate

SAVED = sorted(Path(__file__).with_name("saved").glob("format-*/*.polscale"))


def exported(fit, folder):
    return {
        Path(path).name: Path(path).read_text("utf-8")
        for path in polscale.write_tables(fit, folder)
    }


@pytest.fixture(scope="module")
def results(example):
    return simulate.every_result(simulate.subset(example, example.docvars.speaker <= "Seat 15"))


@pytest.mark.parametrize(
    "name", ["analysis", "wordfish", "wordshoal", "irt", "validation", "search"]
)
def test_every_table_survives_saving(results, name, tmp_path):
    loaded = polscale.load_fit(polscale.save_fit(results[name], tmp_path / "new folder/fit"))
    assert exported(loaded, tmp_path / "after") == exported(results[name], tmp_path / "before")
    assert repr(loaded) == repr(results[name])


def test_a_loaded_fit_predicts_and_keeps_its_docvars(example, tmp_path):
    n = len(example.doc_ids)
    docvars = example.docvars.assign(
        factor=pd.Categorical(["b", None] * (n // 2), ["z", "b"], ordered=True),
        whole=pd.array([1, None] * (n // 2), "Int32"),
        truth=pd.array([True, None] * (n // 2), "boolean"),
        moment=pd.Timestamp("2001-01-01 23:30", tz="America/New_York"),
        nested=[[1, {"a": None}], "NA"] * (n // 2),
    )
    fit = polscale.fit_tbip(Dfm(example.counts, example.terms, docvars), 3, verbose=False)
    loaded = polscale.load_fit(polscale.save_fit(fit, tmp_path / "fit"))
    assert_frame_equal(
        loaded.docvars, fit.docvars, check_categorical=False, check_column_type=False
    )
    assert list(loaded.docvars.factor.cat.categories) == ["z", "b"]
    assert_frame_equal(loaded.predict(example), fit.predict(example), check_exact=True)


@pytest.mark.parametrize("path", SAVED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_fits_of_every_released_format_open_whole(path, example, tmp_path):
    fit = polscale.load_fit(path)
    main = fit.ideal_points() if hasattr(fit, "ideal_points") else fit.tidy()
    expected = pd.read_csv(path.with_suffix(".csv"), dtype={"author": str})
    assert_frame_equal(main, expected, check_dtype=False)
    assert all(exported(fit, tmp_path).values())
    assert "Methods" in Path(polscale.write_report(fit, tmp_path / "report.html")).read_text(
        "utf-8"
    )
    if path.stem == "analysis":
        own = simulate.subset(example, np.isin(example.doc_ids, fit.tbip.doc_ids))
        assert fit.tbip.predict(own).estimate.corr(main.estimate) > 0.95
        assert_frame_equal(fit.topics.predict(own), fit.topics.doc_topics(), atol=1e-4)


def test_there_are_fixtures_of_the_present_format():
    assert sum(path.parent.name == "format-1" for path in SAVED) == 6


def test_the_file_records_input_settings_seed_and_versions(example, tmp_path):
    def record(dfm):
        path = polscale.save_fit(
            polscale.fit_wordfish(dfm, seed=7, verbose=False), tmp_path / "fit"
        )
        with zipfile.ZipFile(path) as archive:
            assert {Path(name).suffix for name in archive.namelist()} == {".json", ".npy"}
            return json.loads(archive.read("fit.json"))["record"]["WordfishFit"]

    found = record(example)
    assert (found["settings"]["seed"], found["settings"]["author"]) == (7, "speaker")
    assert found["versions"]["polscale"] == polscale.__version__
    assert record(example)["input_hash"] == found["input_hash"]
    assert (
        record(Dfm(2 * example.counts, example.terms, example.docvars, example.doc_ids))[
            "input_hash"
        ]
        != found["input_hash"]
    )


def test_damaged_newer_and_hostile_files_get_clear_errors(results, tmp_path):
    path = Path(polscale.save_fit(results["wordfish"], tmp_path / "fit"))
    whole = path.read_bytes()
    for content in (whole[:-40], whole[:2000] + b"\0\0\0" + whole[2003:], b"", b"a,b"):
        path.write_bytes(content)
        with pytest.raises(PolscaleError, match="damaged"):
            polscale.load_fit(path)
    for index, message in (
        ({"format_version": 99, "written_by": "9.0"}, "newer polscale"),
        ({"format_version": 1, "fit": {"object": ["Popen", {"args": "true"}]}}, "damaged"),
    ):
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("fit.json", json.dumps(index))
        with pytest.raises(PolscaleError, match=message):
            polscale.load_fit(path)


def test_a_full_disk_leaves_the_earlier_file_whole(results, tmp_path, monkeypatch):
    path = Path(polscale.save_fit(results["irt"], tmp_path / "fit"))
    before = path.read_bytes()

    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(np.lib.format, "write_array", full)
    with pytest.raises(PolscaleError, match="No space left"):
        polscale.save_fit(results["wordfish"], path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_kill_during_a_save_leaves_the_earlier_file_whole(results, tmp_path):
    path = Path(polscale.save_fit(results["irt"], tmp_path / "fit"))
    before = path.read_bytes()
    code = (
        "import os, sys, numpy, polscale; fit = polscale.load_fit(sys.argv[1]); "
        "numpy.lib.format.write_array = lambda *a, **k: os.kill(os.getpid(), 9); "
        "polscale.save_fit(fit, sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == -9
    assert path.read_bytes() == before


def test_r_reads_written_tables_with_dates_and_gaps(run_r, tmp_path):
    rows = pd.DataFrame(
        {
            "date": ["2001-01-02", None],
            "text": ["NA", None],
            "accents": ["Luján", "=1"],
            "whole": pd.array([1, None], "Int32"),
            "real": [0.5, np.nan],
            "truth": pd.array([False, None], "boolean"),
            "day": pd.to_datetime([datetime.date(1969, 12, 31), None]),
        }
    )
    run_r(
        r"""stopifnot(identical(readRDS(arguments[1]), data.frame(
          date = as.Date(c("2001-01-02", NA)), text = c("NA", NA), accents = c("Luj\u00e1n", "=1"),
          whole = c(1L, NA), real = c(0.5, NA), truth = c(FALSE, NA),
          day = as.Date(c("1969-12-31", NA))
        )), identical(dim(readRDS(arguments[2])), c(0L, 7L)))""",
        polscale.write_rds(rows, tmp_path / "rows.rds"),
        polscale.write_rds(rows[:0], tmp_path / "none.rds"),
    )


def test_text_that_r_could_not_open_is_refused(tmp_path):
    with pytest.raises(polscale.PolscaleError, match="'speech' holds a NUL"):
        polscale.write_rds(pd.DataFrame({"speech": ["fine", "a\0b"]}), tmp_path / "rows.rds")
    assert not list(tmp_path.iterdir())


def test_an_archive_holds_every_table_and_the_settings(matched, tmp_path):
    polscale.write_tables(matched, tmp_path)
    assert_frame_equal(
        pd.read_csv(tmp_path / "attention.csv"), matched.attention(), check_dtype=False
    )
    settings = json.loads((tmp_path / "settings.json").read_text())
    assert {
        "ideal_points.csv",
        "members.csv",
        "participation_tidy.csv",
        "validation_tidy.csv",
    } < set(settings["tables"])
    assert settings["models"]["TbipFit"]["settings"]["n_topics"] == 6
    assert (
        len(polscale.write_tables(matched, tmp_path / "r", format="rds"))
        == len(settings["tables"]) + 1
    )
