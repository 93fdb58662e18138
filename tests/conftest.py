import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

import polscale
from polscale.kernels import runtime
from tests import simulate

settings.register_profile("quick", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    if "POLSCALE_DATA" not in os.environ:
        pytest.skip("POLSCALE_DATA does not name the folder of real corpora")
    return Path(os.environ["POLSCALE_DATA"])


@pytest.fixture(scope="session")
def rscript():
    found = os.environ.get("POLSCALE_RSCRIPT") or shutil.which("Rscript")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("R was not found; run `make test`")
    return found


@pytest.fixture(params=["numba", "torch"])
def form(request, monkeypatch):
    """Run the test with each form of the kernels."""
    monkeypatch.setattr(runtime, "is_fused", lambda device: request.param == "numba")


@pytest.fixture(scope="session")
def legislature():
    return simulate.legislature(n_authors=30, docs_each=40)


@pytest.fixture(scope="session", params=["crossfit", "paper"])
def tbip(request, legislature):
    return polscale.fit_tbip(legislature.dfm, 4, estimator=request.param, verbose=False)


@pytest.fixture(scope="session")
def example():
    return polscale.read_dfm(polscale.example_path())


@pytest.fixture(scope="session")
def analysis(example):
    return polscale.fit_from_dfm(example, n_topics=6, verbose=False)
