"""The R package: its own checks, its agreement with Python, and the code in the docs."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import polscale
from tests import simulate
from tools import api, generate

ROOT = Path(__file__).parents[1]


def test_the_r_functions_and_the_reference_are_those_of_the_python_code():
    stale = [
        path.name
        for path, text in generate.generated().items()
        if not path.exists() or path.read_text() != text
    ]
    assert not stale, "Run `make generate`"
    assert f"Version: {polscale.__version__}\n" in (ROOT / "r_bridge/DESCRIPTION").read_text()


def test_the_installed_package_has_pythons_functions_and_defaults(run_r, r_library):
    shown = run_r(
        """for (name in getNamespaceExports("polscale")) {
          given <- formals(getExportedValue("polscale", name))
          cat(name, paste0(names(given), "=", vapply(given, deparse, "")), sep = "|")
          cat("\\n")
        }""",
        R_LIBS=r_library,
    )
    found = {
        name: arguments for name, *arguments in (line.split("|") for line in shown.splitlines())
    }
    for entry in api.functions():
        if entry.name != "plot":
            expected = [
                "...="
                if p.kind is p.VAR_KEYWORD
                else f"{name}={'' if p.default is p.empty else generate.r_value(p.default)}"
                for name, p in entry.parameters.items()
            ]
            assert found[entry.name] == (expected or ["="])


def test_r_cmd_check_is_clean(run_r):
    """It runs the help pages' examples and testthat."""
    shown = run_r(
        """r <- file.path(R.home("bin"), "R")
        system2(r, c("CMD build", arguments[1]))
        system2(r, c("CMD check --no-manual", Sys.glob("polscale_*.tar.gz")))""",
        ROOT / "r_bridge",
        _R_CHECK_TESTS_NLINES_="80",
    )
    assert "checking tests" in shown
    assert "Status: OK" in shown, shown


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_an_interrupt_is_an_r_condition_and_leaves_the_session_usable(rscript, r_library):
    code = """library(polscale); x <- read_dfm(example_path())
    result <- tryCatch(search_topics(x, 2:60, model = "tbip"), interrupt = function(e) "stopped")
    cat(result, nrow(ranks(fit_wordfish(x, verbose = FALSE))))"""
    environment = os.environ | {"R_LIBS": r_library, "RETICULATE_PYTHON": sys.executable}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([rscript, "-e", code], env=environment, **pipes) as r:
        assert any("Fits" in line for line in r.stderr)  # progress shows
        time.sleep(1)
        r.send_signal(signal.SIGINT)
        assert r.communicate(timeout=300)[0].strip() == "stopped 40"


def test_a_live_dfm_through_rpy2(run_r, example):
    code = (
        "import polscale, rpy2.robjects as r; r.r('suppressMessages(library(quanteda))'); "
        "x = polscale.read_dfm(r.r['readRDS'](polscale.example_path())); "
        "print(x.counts.sum(), x.terms[0], x.docvars.date[0].date())"
    )
    shown = run_r(
        "system2(arguments[1], c('-c', shQuote(arguments[2])))",
        sys.executable,
        code,
        RPY2_CFFI_MODE="ABI",
    )
    assert shown.split() == [str(example.counts.sum()), example.terms[0], "2021-01-05"]


def test_the_first_vignette_and_its_python_twin_run(run_r, r_library, rscript, tmp_path):
    folder = shutil.copytree(
        ROOT / "vignettes", tmp_path / "vignettes", ignore=shutil.ignore_patterns("*.md", "figures")
    )
    run_r(
        "source(arguments[2])",
        folder / "getting-started.Rmd",
        folder / "render.R",
        R_LIBS=r_library,
        RSTUDIO_PANDOC=str(Path(rscript).parent),
    )
    assert "report.html" in (folder / "getting-started.md").read_text("utf-8")
    assert len(list((folder / "figures").iterdir())) == 3
    done = subprocess.run(
        [sys.executable, folder / "getting-started.py"],
        capture_output=True,
        text=True,
        env=os.environ | {"TMPDIR": str(tmp_path)},
    )
    assert Path(done.stdout.split()[-1]).name == "report.html", done.stderr


@pytest.mark.parametrize("language", ["python", "r"])
def test_the_code_in_the_readme_and_the_manual_runs(language, run_r, r_library, example, tmp_path):
    """On simulated files with its names. Blocks marked "not run" install or download."""
    shutil.copy(polscale.example_path(), tmp_path / "speeches.rds")
    simulate.texts_of(example).to_csv(tmp_path / "speeches.csv", index=False)
    seats = simulate.members_for(example)
    seats.to_csv(tmp_path / "members.csv", index=False)
    simulate.roll_calls(n_members=40).votes.to_csv(tmp_path / "votes.csv", index=False)
    blocks = [
        block
        for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
        for block in re.findall(
            rf"(?<!not run -->\n)```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL
        )
    ]
    assert len(blocks) >= 2
    if language == "r":
        run_r("setwd(arguments[1])\n" + "\n".join(blocks), tmp_path, R_LIBS=r_library)
    else:
        runner = "import sys\nfor block in sys.argv[1:]: exec(block, {})"
        done = subprocess.run(
            [sys.executable, "-c", runner, *blocks], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr[-3000:]
