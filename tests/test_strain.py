"""Damaged files, too little memory, and an installation that cannot be written to."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import polscale
from polscale.common import memory

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's caps on memory")
def test_damaged_files_give_a_result_or_a_polscale_error():
    done = subprocess.run(
        [sys.executable, "-m", "tests.fuzz", "150"], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert 300 < int(done.stdout.split()[0]) < 1050


@pytest.mark.parametrize("fitter", ["fit_from_dfm", "fit_tbip", "fit_dynamic_topics"])
def test_a_job_too_large_for_memory_is_refused_before_it_starts(
    example, fitter, monkeypatch, capsys
):
    monkeypatch.setattr(memory, "SMALL_JOB", 0)
    monkeypatch.setattr(memory, "usable_memory", lambda: 10**6)
    with pytest.raises(polscale.PolscaleError, match=r"needs about \d+\.\d+ GB.*fewer topics"):
        getattr(polscale, fitter)(example, device="cpu")
    assert capsys.readouterr().err == ""


def test_an_installation_with_nowhere_to_write_still_runs(tmp_path):
    """Files stand where the caches would go, which stops root as permissions would not."""
    shutil.copytree(
        ROOT / "polscale", tmp_path / "polscale", ignore=shutil.ignore_patterns("__pycache__")
    )
    (tmp_path / "polscale/kernels/__pycache__").touch()
    (tmp_path / "home").touch()
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(tmp_path / "home"))
    code = "import polscale as p; print(p.__file__, p.fit_wordfish(p.example_path()).converged)"
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=os.environ | nowhere,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == [str(tmp_path / "polscale/__init__.py"), "True"], done.stderr
