"""Reading, naming, extending and checking topics."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from scipy import stats
from sklearn.metrics import adjusted_mutual_info_score

import polscale
from polscale import Dfm, PolscaleError, PolscaleWarning
from polscale.topics.quality import adjusted_mutual_information
from tests import simulate


def test_attention_by_probability_group_and_congress(analysis, example):
    fit, words = analysis.topics, example.counts.sum(1)
    spread = fit.attention("all", count="probability")
    assert spread.words.to_numpy() == pytest.approx(words @ fit.topic_shares.astype(float))
    assert fit.attention("congress").date.unique().tolist() == ["2021-01-03"]
    each = fit.attention("all", "party").pivot(index="party", columns="topic", values="speeches")
    grouped = fit.regroup({"two": [1, 3]}).attention("all", "party", level="group")
    assert grouped.query("group == 'two'").speeches.tolist() == (each[1] + each[3]).tolist()
    assert grouped.speeches.sum() == len(words)


def test_the_summary_gives_shares_of_documents_and_words(analysis, example):
    summary, topic = analysis.topics.topic_summary(3), analysis.topics.doc_topics().topic
    words = pd.Series(example.counts.sum(1)).groupby(topic).sum()
    assert summary.word_share.to_numpy() == pytest.approx(words / words.sum())
    assert summary.doc_share.to_numpy() == pytest.approx(
        topic.value_counts(normalize=True).sort_index()
    )
    assert summary.keywords[0] == ", ".join(analysis.topics.top_terms(3).term[:3])


@pytest.mark.parametrize("model", ["tbip", "topics"])
def test_labels_and_groups_reach_every_table_and_leave_the_old_fit_alone(analysis, model):
    fit = getattr(analysis, model)
    health = fit.find_topic(["hospitals", "doctors"])
    named = fit.relabel({health: "Health"}).regroup(
        pd.DataFrame({"topic": ["Health"], "group": "Social"})
    )
    tables = [
        named.top_terms(),
        named.doc_topics(),
        named.topic_summary(),
        named.typical_documents(),
        named.distinctive_terms(),
        named.topic_tree(),
    ]
    tables += (
        [named.ideal_points("topic")]
        if model == "tbip"
        else [named.attention(), named.trend(), named.peaks()]
    )
    for rows in tables:
        assert rows[rows.topic.eq(health).fillna(False)][
            ["label", "group"]
        ].drop_duplicates().values.tolist() == [["Health", "Social"]]
    assert f"{health}. Health" in polscale.plot_data(named, "tree").label.tolist()
    assert "Health" not in fit.labels


def test_labels_carry_into_an_analysiss_regressions(matched):
    named = matched.relabel({2: "Second"}).regroup({"Both": [1, 2]})
    assert named.participation.glance().label.tolist()[1::5] == ["Second", "Both"]


def test_a_series_of_labels_is_read_by_its_index(analysis):
    assert analysis.topics.relabel(pd.Series({2: "B", 1: "A"})).labels[:2] == ("A", "B")


def test_bad_names_are_refused(analysis):
    fit = analysis.topics
    for call, message in (
        (lambda: fit.relabel(["a", "b"]), "6 topics, but 2 labels"),
        (lambda: fit.relabel({7: "a"}), "no topic 7"),
        (lambda: fit.relabel({1: "a", 2: "a"}), "more than one thing"),
        (lambda: fit.regroup({"a": [1], "b": [1]}), "more than one group"),
        (lambda: fit.find_topic("hospital"), "'hospitals'"),
        (lambda: fit.find_topic("hospitals, troops"), "No one topic"),
        (lambda: fit.find_topic("committee"), "No one topic"),
    ):
        with pytest.raises(PolscaleError, match=message):
            call()


def test_the_tree_is_rs_complete_linkage(analysis, run_r, tmp_path):
    fit = analysis.topics
    np.savetxt(tmp_path / "p.txt", fit.word_probabilities)
    shown = run_r(
        "b <- log(as.matrix(read.table(arguments[1]))); tree <- hclust(dist(b - rowMeans(b)))\n"
        "cat(tree$height, cutree(tree, 3))",
        tmp_path / "p.txt",
    ).split()
    assert fit.topic_tree().height[6:].to_numpy() == pytest.approx(
        np.array(shown[:5], float), rel=1e-5
    )
    assert fit.cut_tree(3).group.str[-1].tolist() == shown[5:]


def test_each_partys_words_are_its_planted_ones(analysis, example):
    fit = analysis.topics
    energy = fit.find_topic("electricity")
    found = fit.distinctive_terms("party", energy, 6)
    assert set(found.term[found.party == "Left"]) == {
        "climate",
        "solar",
        "pollution",
        "renewable",
        "emissions",
        "wind",
    }
    on = (fit.doc_topics().topic == energy).to_numpy()
    y = {
        side: example.counts[on & (example.docvars.party == side).to_numpy()].sum(0)
        for side in ("Left", "Right")
    }
    prior, v = (
        500 * (y["Left"] + y["Right"]) / (y["Left"] + y["Right"]).sum(),
        example.terms.index(found.term[0]),
    )
    left, right = (
        np.log((n[v] + prior[v]) / (n.sum() + 500 - n[v] - prior[v])) for n in y.values()
    )
    assert found.statistic[0] == pytest.approx(
        (left - right) / np.sqrt(sum(1 / (n[v] + prior[v]) for n in y.values()))
    )
    sides = (
        analysis.tbip.orient("Left", "Right")
        .wording_by_side(6)
        .query(f"topic == {analysis.tbip.find_topic('electricity')}")
    )
    assert set(sides.term[sides.position == -1]) == set(found.term[found.party == "Left"])


def test_typical_documents_are_on_their_topic(analysis, example):
    typical = analysis.topics.typical_documents(analysis.topics.find_topic("troops"))
    assert set(example.docvars.subject[pd.Index(example.doc_ids).get_indexer(typical.doc_id)]) == {
        "defence"
    }
    assert typical.estimate.is_monotonic_decreasing


def test_known_topics_decide_what_the_text_alone_would_not(form):
    """Four planted topics, in two that are named."""
    corpus = simulate.sittings(n_days=60)
    for first in ((0, 1), (0, 2)):
        truth = np.where(np.isin(corpus.topic, first), "first", "second")
        known = np.where(np.arange(len(truth)) % 8 == 0, truth, None)
        known[0] = "second" if truth[0] == "first" else "first"
        dfm = Dfm(corpus.dfm.counts, corpus.dfm.terms, corpus.dfm.docvars.assign(coded=known))
        found = polscale.fit_dynamic_topics(dfm, 2, known="coded", verbose=False).doc_topics()
        assert (found.label == truth).mean() > 0.98
        assert (found.label[0], found.estimate[0]) == (known[0], 1)


def test_known_topics_leave_room_for_others():
    corpus = simulate.sittings(n_days=60)
    known = np.where((corpus.topic == 2) & (np.arange(len(corpus.day)) % 20 == 0), "coded", None)
    dfm = Dfm(corpus.dfm.counts, corpus.dfm.terms, corpus.dfm.docvars.assign(coded=known))
    found = polscale.fit_dynamic_topics(dfm, 4, known="coded", verbose=False).doc_topics()
    assert ((found.label == "coded") == (corpus.topic == 2)).mean() > 0.99
    assert adjusted_mutual_info_score(found.topic, corpus.topic) > 0.98
    with pytest.raises(PolscaleError, match="holds 5 topics"):
        polscale.fit_dynamic_topics(dfm, 4, known="speaker")


def test_prediction_repeats_the_fit_and_matches_terms_by_name():
    dfm = simulate.sittings(n_days=60, length=4).dfm
    fit = polscale.fit_dynamic_topics(dfm, 4, verbose=False)
    counts = np.column_stack([np.ones(len(dfm.doc_ids)), dfm.counts.toarray()[:, ::-1]])
    with pytest.warns(PolscaleWarning, match="20% of the new documents' words"):
        found = fit.predict(Dfm(counts, ["novel", *dfm.terms[::-1]], dfm.docvars))
    assert_frame_equal(found, fit.doc_topics(), atol=1e-4)
    assert not np.allclose(fit.predict(dfm, date=False).estimate, found.estimate, atol=0.05)


def test_attention_against_a_dated_series(analysis):
    fit = analysis.topics
    peaks = fit.peaks(2, 10)
    daily = fit.attention().query("topic == 2").set_index("date").words
    assert peaks.words.tolist() == daily.nlargest(10).tolist()
    events = pd.DataFrame(
        {"date": [*peaks.date, *daily.index[:9]], "about": ["On TAXES"] * 10 + ["other"] * 9}
    )
    found = fit.correlate(2, events, matching="tax")
    assert found.estimate[0] == pytest.approx(
        stats.pearsonr(daily, daily.index.isin(peaks.date))[0]
    )
    monthly = fit.attention("month").query("topic == 2")[:6]
    assert fit.correlate(2, monthly, value="words", period="month")[["estimate", "n"]].values[
        0
    ] == pytest.approx([1, 6])
    with pytest.raises(PolscaleError, match="No row"):
        fit.correlate(2, events, matching="farm")


@given(st.integers(0, 10**6))
def test_adjusted_mutual_information_is_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    one = rng.integers(5, size=80)
    other = np.where(rng.random(80) < rng.random(), one, rng.integers(7, size=80))
    assert adjusted_mutual_information(one, other) == pytest.approx(
        adjusted_mutual_info_score(one, other)
    )


@pytest.mark.parametrize("model", ["dynamic_topics", "tbip"])
def test_the_search_points_to_the_planted_number_of_topics(example, analysis, model):
    search = polscale.search_topics(example, [3, 6, 12], model=model, starts=1, verbose=False)
    rows = search.glance().set_index("n_topics")
    assert rows.heldout[6] > rows.heldout[3] + 0.2
    assert rows.coherence[6] > rows.coherence[3]
    assert rows.exclusivity[6] > rows.exclusivity[12]
    topics = search.tidy()
    assert (
        topics.query("n_topics == 6").stability.min()
        > 0.99
        > topics.query("n_topics == 12").stability.min()
    )
    own = analysis.tbip if model == "tbip" else analysis.topics
    assert tuple(topics.query("n_topics == 6").label) == own.labels
    assert len(polscale.plot_data(search)) == 12
