"""The `polscale` command."""

import sys

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import polscale
from polscale import cli
from tests import simulate


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("warnings.formatwarning", None)  # so that main's own is undone afterwards

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["polscale", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, "".join(capsys.readouterr())

    return run


def test_fit_inspect_and_report(run, analysis, tmp_path):
    assert run("fit", polscale.example_path(), "--n-topics", 6, "-o", "out")[0] == 0
    found = pd.read_csv(tmp_path / "out/tables/ideal_points.csv")
    assert_frame_equal(found, analysis.ideal_points(), check_dtype=False)
    assert "TBIP (crossfit): 40 authors" in run("inspect", "out/fit.polscale")[1]
    assert "The author is 'speaker': 40 values" in run("inspect", polscale.example_path())[1]

    before = (tmp_path / "out/report.html").read_bytes()
    for command in (
        ("fit", polscale.example_path(), "-o", "out"),
        ("report", "out/fit.polscale", "-o", "out/report.html"),
    ):
        assert "--overwrite" in run(*command)[0]
    assert (tmp_path / "out/report.html").read_bytes() == before
    assert run("report", "out/fit.polscale", "-o", "out/report.html", "--overwrite")[0] == 0


@pytest.mark.filterwarnings("ignore:No author docvar")
def test_texts_go_in_and_an_earlier_fits_tables_do_not_linger(run, example, tmp_path):
    assert run("demo", "-o", "out")[0] == 0
    (tmp_path / "out/tables/mine.csv").write_text("kept")
    simulate.texts_of(example)[["date", "text"]].rename(columns={"text": "speech"}).to_csv("in.csv")
    assert (
        run("fit", "in.csv", "--text", "speech", "--n-topics", 6, "-o", "out", "--overwrite")[0]
        == 0
    )
    names = {path.name for path in (tmp_path / "out/tables").iterdir()}
    assert {"attention.csv", "mine.csv"} <= names
    assert "ideal_points.csv" not in names


def test_mistakes_get_a_message_and_an_exit_code(run):
    assert run("fit", "nothing.rds")[0].startswith("Error: Cannot read nothing.rds")
    assert "damaged" in run("report", polscale.example_path(), "-o", "r.html")[0]
    assert run("fit", "x.rds", "--n-topics", "many")[0] == 2
    code, text = run("--help")
    assert code == 0
    assert all(name in text for name in ("fit", "inspect", "report", "demo"))
