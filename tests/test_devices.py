"""The same answers from any number of threads, and from the torch form of the kernels."""

import subprocess
import sys

import numpy as np
import pytest
import torch
from pandas.testing import assert_frame_equal

import polscale
from polscale.kernels import runtime
from tests import simulate


def tables(dfm, n_topics, **options):
    found = polscale.fit_from_dfm(dfm, n_topics=n_topics, verbose=False, **options)
    return [
        found.ideal_points(),
        found.tbip.predict(
            simulate.subset(dfm, np.arange(len(dfm.doc_ids)) < 300, speaker=list("abc") * 100),
            device=found.tbip.device,
        ),
        found.topics.trend(),
        found.attention(),
        found.glance()[["objective"]],
    ]


@pytest.mark.parametrize("estimator", ["crossfit", "paper"])
def test_the_number_of_threads_changes_nothing(estimator):
    # Large enough for every kernel to split its work.
    dfm = simulate.legislature(n_authors=40, docs_each=150, n_terms=400, length=200).dfm
    dfm = polscale.Dfm(
        dfm.counts[:, dfm.counts.sum(0) > 0],
        np.array(dfm.terms)[dfm.counts.sum(0) > 0],
        dfm.docvars,
    )
    before, results = torch.get_num_threads(), []
    try:
        for threads in (1, 2, 20):
            torch.set_num_threads(threads)
            results.append(tables(dfm, 4, estimator=estimator, device="cpu"))
            assert torch.get_num_threads() == threads
    finally:
        torch.set_num_threads(before)
    for first, *others in zip(*results, strict=True):
        for other in others:
            assert_frame_equal(first, other, check_exact=True)


@pytest.fixture(params=["crossfit", "paper"])
def agrees_with_numba(request, example):
    expected = tables(example, 6, estimator=request.param, device="cpu")

    def check(device):
        found = tables(example, 6, estimator=request.param, device=device)
        for one, other in zip(found, expected, strict=True):
            assert_frame_equal(one, other, rtol=1e-4, atol=0.02)

    return check


def test_the_torch_form_agrees_and_names_the_device_of_every_tensor(agrees_with_numba, monkeypatch):
    """A tensor made without a device lands on `meta`, and fails when it meets the data."""
    monkeypatch.setattr(runtime, "is_fused", lambda device: False)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 1)  # the default device is per thread
    with torch.device("meta"):
        agrees_with_numba("cpu")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_agrees(agrees_with_numba):
    agrees_with_numba("cuda")


def test_the_models_need_only_torch_numba_scipy_and_pandas():
    """So that benchmarks/gpu.py runs on a bare GPU machine."""
    code = """
import sys
sys.modules.update(dict.fromkeys("rdata zstandard tqdm psutil pooch statsmodels".split()))
import polscale
from tests import simulate
print(polscale.fit_from_dfm(simulate.legislature().dfm, n_topics=4, verbose=False))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "TBIP (crossfit): 30 authors" in done.stdout, done.stderr


def test_a_missing_gpu_is_a_clear_error(example, monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 0)
    with pytest.raises(polscale.PolscaleError, match=r"no such GPU.*device='cpu'"):
        polscale.fit_from_dfm(example, device="cuda")
