"""Fits on a local Dask cluster equal the serial ones."""

import os
import time
from functools import partial

import pandas as pd
import pytest
from distributed import Client, LocalCluster, get_task_stream
from pandas.testing import assert_frame_equal

import polscale
from polscale import PolscaleError
from polscale.common.cluster import run_all
from tests import simulate


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_a_search_equals_the_serial_one(client, example):
    search = partial(polscale.search_topics, example, [3, 7], model="dynamic_topics", verbose=False)
    assert_frame_equal(search(cluster=client).tidy(), search().tidy(), check_exact=True)


@pytest.mark.parametrize("estimator", ["crossfit", "paper"])
def test_starts_on_a_cluster_give_the_serial_fit(client, estimator):
    dfm = simulate.legislature(n_authors=40, docs_each=150, n_terms=400, length=200).dfm
    fit = partial(polscale.fit_from_dfm, dfm, n_topics=4, date=False, estimator=estimator)
    with get_task_stream(client) as ran:
        far = fit(cluster=client.scheduler.address, verbose=False)
    near = fit(verbose=False)
    assert len(ran.data) >= 5
    assert_frame_equal(far.ideal_points(), near.ideal_points(), check_exact=True)
    assert_frame_equal(far.tbip.top_terms(), near.tbip.top_terms(), check_exact=True)


def test_one_fit_for_each_part_equals_fitting_it_alone(client, example):
    fits = polscale.fit_each(
        example,
        "party",
        model="dynamic_topics",
        n_topics=6,
        cluster=client.scheduler.address,
        verbose=False,
    )
    alone = polscale.fit_dynamic_topics(
        simulate.subset(example, example.docvars.party == "Right"), 6, verbose=False
    )
    assert list(fits) == ["Left", "Right"]
    assert_frame_equal(fits["Right"].trend(), alone.trend(), check_exact=True)
    with pytest.raises(PolscaleError, match=r"For Seat 01:.*at least 3 authors"):
        polscale.fit_each(example, "speaker", model="wordfish", cluster=client, verbose=False)


def test_congresses_come_from_dates():
    dfm = simulate.legislature(n_topics=1).dfm
    dfm.docvars["date"] += pd.Timedelta(days=370)
    assert list(polscale.fit_each(dfm, model="wordfish", verbose=False)) == ["107", "108"]


class Traveller:
    """A corpus that notes each time that a worker receives it."""

    def __init__(self, dfm, log):
        self.dfm, self.log = dfm, log

    def __setstate__(self, state):
        vars(self).update(state)
        with self.log.open("a") as file:
            print(os.getpid(), file=file)


def fit_or_die(corpus, seed, marker=None):
    if marker and seed == 2 and not marker.exists():
        marker.touch()
        os._exit(1)
    time.sleep(0.05)
    return polscale.fit_wordfish(corpus.dfm, seed=seed, verbose=False).position.tolist()


def test_each_worker_gets_the_corpus_once_and_a_death_changes_nothing(client, example, tmp_path):
    corpus, seeds = Traveller(example, tmp_path / "log"), range(8)
    serial = run_all(fit_or_die, corpus, seeds, None, False, "")
    assert run_all(fit_or_die, corpus, seeds, client, False, "") == serial
    arrivals = corpus.log.read_text().split()
    workers = client.run(os.getpid).values()
    assert [arrivals.count(str(pid)) for pid in workers] == [1, 1]
    dying = partial(fit_or_die, marker=tmp_path / "died")
    assert run_all(dying, corpus, seeds, client, False, "") == serial
    assert (tmp_path / "died").exists()
