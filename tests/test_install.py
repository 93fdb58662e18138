"""A wheel and a git URL, installed and used away from the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MAIN_JOB = """
library(polscale)
fit <- fit_from_dfm(example_path(), n_topics = 6, verbose = FALSE)
cat(example_path(), nrow(ideal_points(fit)), nrow(attention(fit)))
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="assumes a POSIX virtual environment")
@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_installation_runs_the_main_job(kind, run_r, r_library, tmp_path, analysis):
    source, environment = tmp_path / "source", tmp_path / "env"
    shutil.copytree(
        ROOT / "polscale", source / "polscale", ignore=shutil.ignore_patterns("__pycache__")
    )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    if kind == "wheel":
        run(
            sys.executable,
            "-m",
            "pip",
            "wheel",
            "--no-deps",
            "--no-build-isolation",
            source,
            cwd=tmp_path,
        )
        [address] = tmp_path.glob("*.whl")
    else:
        for step in (
            "init",
            "add .",
            "-c user.name=test -c user.email=test@example.org commit -m test",
        ):
            run("git", *step.split(), cwd=source)
        address = source.as_uri()
    venv.create(environment, symlinks=True)
    python = environment / "bin/python"
    settings = {"R_LIBS": r_library, "RETICULATE_PYTHON": str(python)}
    missing = run_r("tryCatch(polscale::polscale_info(), polscale_setup_error = print)", **settings)
    assert "install_polscale(" in missing

    # It borrows the dependencies, but not polscale, from the tests' own environment.
    [packages] = environment.glob("lib/*/site-packages")
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "polscale" not in entry.name:
            (packages / entry.name).symlink_to(entry)
    offline = {
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",
    }  # pip reads 0 as "do not isolate"
    run_r(
        "polscale::install_polscale(arguments[1], arguments[2])",
        address,
        environment,
        **settings,
        **offline,
    )
    shutil.rmtree(source)

    run(environment / "bin/polscale", "demo", "--out", "results", cwd=tmp_path)
    assert (tmp_path / "results/report.html").exists()
    path, *sizes = run_r(MAIN_JOB, **settings).split()
    assert Path(path).is_relative_to(packages)
    assert sizes == ["40", str(len(analysis.attention()))]
