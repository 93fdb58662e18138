import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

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


@pytest.fixture(scope="session")
def seats(example):
    """Simulated members for the example's speakers, as a Voteview members table."""
    return simulate.members_for(example)


@pytest.fixture(scope="session")
def matched(example, seats):
    """The example's analysis, with members and regressions."""
    return polscale.fit_from_dfm(example, n_topics=6, voteview=seats, verbose=False)


@pytest.fixture(scope="session")
def run_r(rscript):
    """Run R code in an American time zone, with this Python behind reticulate."""

    def run(code, *arguments, **environment):
        variables = os.environ | {"TZ": "America/Los_Angeles", "RETICULATE_PYTHON": sys.executable}
        with tempfile.TemporaryDirectory() as folder:
            script = Path(folder, "script.R")
            script.write_text(f"arguments <- commandArgs(TRUE)\n{code}\n", "utf-8")
            done = subprocess.run(
                [rscript, script, *arguments],
                env=variables | environment,
                cwd=folder,
                capture_output=True,
                text=True,
                timeout=600,
            )
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
        return done.stdout

    return run


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A local web server for `folder`, with an empty download cache."""
    folder, asked = tmp_path / "site", []
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *details):
            asked.append(self.path)

        def log_message(self, *details):
            pass

    monkeypatch.setenv("POLSCALE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as site:
        Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield SimpleNamespace(
            url=f"http://127.0.0.1:{site.server_port}", folder=folder, asked=asked
        )
        site.shutdown()


@pytest.fixture(scope="session")
def r_library(rscript, tmp_path_factory):
    """A library with the R package in it."""
    folder = tmp_path_factory.mktemp("r_library")
    command = [
        Path(rscript).with_name("R"),
        "CMD",
        "INSTALL",
        "-l",
        folder,
        Path(__file__).parents[1] / "r_bridge",
    ]
    subprocess.run(command, check=True, capture_output=True)
    return str(folder)
