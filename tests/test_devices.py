"""The same answers from any number of threads, and from the torch form of the kernels."""

import subprocess
import sys

import numpy as np
import pytest
import torch
from pandas.testing import assert_frame_equal

import polscale
from polscale.attention import splitting
from polscale.kernels import runtime
from polscale.scaling.tbip import crossfit, factorization
from polscale.topics import sizes
from tests import simulate
from tests.waits import Waits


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


def test_small_blocks_give_the_same_fit(example, monkeypatch):
    monkeypatch.setattr(runtime, "is_fused", lambda device: False)
    whole = tables(example, 6, device="cpu")
    monkeypatch.setattr(runtime, "scratch_values", lambda device: 3 * example.counts.nnz)
    assert len(runtime.scratch_blocks(example.counts.nnz, 6, torch.device("cpu"))) == 5
    for one, other in zip(tables(example, 6, device="cpu"), whole, strict=True):
        assert_frame_equal(one, other, rtol=1e-4, atol=1e-3)


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr(runtime, "is_fused", lambda device: False)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 1)

    def count(fitter, *arguments):
        with Waits() as counter:
            fitter(*arguments, device="cpu", verbose=False)
        return counter.places

    return count


def test_more_sweeps_and_rounds_of_the_tbip_add_no_wait_for_the_host(waits, example, monkeypatch):
    def outside_the_ascent(sweeps, rounds):
        monkeypatch.setattr(factorization, "SWEEPS", sweeps)
        monkeypatch.setattr(crossfit, "ROUNDS", rounds)
        places = waits(polscale.fit_tbip, example, 1)
        # Each of the ascent's sweeps checks the bound once, and chooses its stand-ins twice.
        checks = places.pop("polscale.scaling.tbip.ascent.evaluate")
        assert places.pop("polscale.scaling.tbip.ascent._stand_ins") <= 4 * checks
        return places

    assert outside_the_ascent(3, 2) == outside_the_ascent(9, 5)


def test_splits_and_merges_do_not_wait_for_the_host_at_each_step(waits, example, monkeypatch):
    counted = []
    for steps in (5, 20):
        monkeypatch.setattr(splitting, "_LANCZOS_STEPS", steps)
        counted.append(waits(polscale.fit_dynamic_topics, example, 6))
    few, many = counted
    place = "polscale.attention.splitting._principal_scores"
    assert few[place] == many[place] > 0
    assert (
        many["polscale.kernels.rows.Rows.entries"] == many["polscale.topics.mixture.Mixture.gather"]
    )
    assert not [place for place in many if "merge" in place]


def test_a_job_too_large_for_the_gpu_takes_the_cpu_or_is_refused(example, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(sizes, "free_on_gpu", lambda device: 10**5)
    assert sizes.device_with_room("auto", example.counts, 6, (0, 1, 1)).type == "cuda"
    assert polscale.fit_dynamic_topics(example, 6, verbose=False).device == "cpu"
    with pytest.raises(polscale.PolscaleError, match=r"needs about .* GB.*GPU.*device='cpu'"):
        polscale.fit_tbip(example, 6, device="cuda")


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
