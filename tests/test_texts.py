"""From texts to a dfm."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import polscale
from polscale import PolscaleError, PolscaleWarning
from polscale.corpus.text.tokens import blank_language, has_letter, tokenise
from tests import simulate


def make(data, **options):
    return polscale.make_dfm(data, verbose=False, **options)


def bags(dfm):
    return [
        {term: n for term, n in zip(dfm.terms, row, strict=True) if n}
        for row in dfm.counts.toarray()
    ]


@pytest.fixture(scope="module")
def speeches(example):
    return simulate.texts_of(example)


@pytest.fixture(scope="module", params=["en", "de", "fr"])
def language(request):
    return blank_language(request.param)


PIECES = [
    *[
        "Mr.",
        "can't",
        "cannot",
        "U.S.",
        "tax",
        "Tax",
        "TAX",
        "état",
        "l'état",
        "z.B.",
        "etc.",
        "well-known",
        "3rd",
        "$5",
        "(a)",
        "e.g.",
        "a",
        "I",
    ],
    *"  \n\u00a0.,;!?()\"'-",
]


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), min_size=1, max_size=4)
)
def test_words_are_spacys_own(language, texts):
    found = tokenise(texts, language, lambda: None)
    for text, first, last in zip(texts, found.start, found.start[1:], strict=False):
        expected = [token.text for chunk in text.split() for token in language(chunk)]
        own = [found.types[i] for i in found.stream[first:last]]
        assert list(filter(has_letter, own)) == list(filter(has_letter, expected))


def test_words_stems_and_languages():
    texts = ["The Taxes, and taxing 2,000 farms!", None, "NA"]
    assert bags(make(texts)) == [{"taxes": 1, "taxing": 1, "farms": 1}, {}, {"na": 1}]
    assert bags(make(texts, recipe="quinn"))[0] == {"the": 1, "tax": 2, "and": 1, "farm": 1}
    assert bags(make(["Die Steuern und die Steuer."], language="de", form="stem"))[0] == {"steu": 2}
    with pytest.raises(PolscaleError, match="language 'klingon'"):
        make(texts, language="klingon")


def test_lemmas_come_from_a_model(tmp_path):
    model = spacy.blank("en")
    model.add_pipe("attribute_ruler").add([[{"LOWER": "mice"}]], {"LEMMA": "mouse"})
    model.to_disk(tmp_path)
    assert bags(make(["Mice and a mouse"], form="lemma", model=tmp_path)) == [{"mouse": 2}]
    with pytest.raises(PolscaleError, match="spacy download"):
        make(["Mice"], form="lemma", model="no_such_model")


def test_the_tbip_recipe_counts_each_word_once_and_removes_names_and_procedure():
    text = (
        "Mr. President, I yield to Senator Young of New York. The affordable care act helps young "
        "people in Chicago. Care, act."
    )
    rows = pd.DataFrame(
        {
            "speaker": ["YOUNG, Ann", "Bo Reed"],
            "text": [text, "Affordable care act. Affordable care."],
        }
    )
    dfm = make(rows, recipe="tbip", min_authors=2, min_docs_per_author=1, max_doc_share=1)
    assert bags(dfm) == [{"affordable care act": 1}, {"affordable care act": 1}]
    reasons = dfm.dropped().set_index("id").reason
    assert (
        reasons[["new york", "chicago", "yield", "mr president"]].tolist()
        == ["place name"] * 2 + ["procedural word"] * 2
    )
    assert reasons["young"].tolist() == ["member's name", "used by fewer than 2 authors"]


@given(
    st.lists(
        st.lists(st.sampled_from(["aa", "bb", "cc", "."]), max_size=14), min_size=1, max_size=5
    )
)
def test_phrases_account_for_every_word_exactly_once(texts):
    texts = [["aa", *words] for words in texts]
    dfm = make([" ".join(words) for words in texts], ngrams=3)
    for words, bag in zip(texts, bags(dfm), strict=True):
        assert Counter(word for term, n in bag.items() for word in term.split() * n) == Counter(
            w for w in words if w != "."
        )
        assert all(term in " ".join(words) for term in bag)


def test_trimming_records_what_went():
    counts = np.array([[1, 1, 1, 0], [1, 1, 0, 0], [1, 0, 0, 0], [1, 1, 0, 0], [0, 0, 0, 9]])
    dfm = polscale.Dfm(counts, ["common", "fine", "rare", "gone"], {"speaker": list("aabbc")})
    trimmed = dfm.trim(min_docs_per_author=2).trim(max_doc_share=0.75, min_authors=2)
    assert (trimmed.terms, trimmed.docvars.speaker.tolist()) == (["fine"], list("aabb"))
    assert trimmed.dropped().id.tolist() == ["text5", "gone", "common", "rare"]
    with pytest.raises(PolscaleError, match="No term is left"):
        dfm.trim(min_doc_share=0.9)
    with pytest.raises(PolscaleError, match="share from 0 to 1"):
        dfm.trim(min_doc_share=5)


def test_a_spreadsheet_of_speeches_gives_the_dfms_result(speeches, example, tmp_path):
    path = tmp_path / "speeches.csv"
    saved = speeches.assign(date=speeches.date.dt.strftime("%d/%m/%Y")).rename(columns=str.title)
    path.write_text("Speeches of a simulated legislature\n\n" + saved.to_csv(sep=";", index=False))
    found, expected = (
        polscale.fit_dynamic_topics(source, 6, verbose=False) for source in (path, example)
    )
    assert_frame_equal(
        *(fit.attention()[["date", "speeches"]].groupby("date").sum() for fit in (found, expected))
    )
    assert pd.crosstab(found.doc_topics().topic, speeches.subject).max(axis=1).sum() == len(
        speeches
    )


def test_new_texts_follow_the_fits_recipe(speeches, analysis):
    fit = polscale.fit_dynamic_topics(
        make(speeches, form="stem", ngrams=2, min_doc_share=0.02), 6, verbose=False
    )
    with pytest.warns(PolscaleWarning, match="unknown to the fit"):
        assert_frame_equal(fit.predict(speeches), fit.doc_topics(), atol=1e-4)
    assert fit.predict(["Hospitals and doctors"]).topic.item() == fit.find_topic("hospit")
    with pytest.warns(PolscaleWarning, match="counted as English words"):
        assert (
            analysis.topics.predict(speeches).topic.tolist()
            == analysis.topics.doc_topics().topic.tolist()
        )


def test_a_quanteda_corpus():
    folder = Path(__file__).with_name("r-files")
    corpus, tibble = (
        polscale.read_speeches(folder / f"other_{name}.rds") for name in ("corpus", "tibble")
    )
    assert_frame_equal(corpus[["text", "speaker"]], tibble[["text", "speaker"]])


def test_stanfords_files(tmp_path):
    files = {
        "speeches_114.txt": ["speech_id|speech", '1|Caf\xe9 "taxes | farms', "2|Order."],
        "descr_114.txt": [
            "speech_id|chamber|date|speaker|state",
            "2|S|20150107|The PRESIDING OFFICER|Unknown",
            "1|S|20150106|Mr. ASH|Unknown",
        ],
        "114_SpeakerMap.txt": [
            "speakerid|speech_id|lastname|firstname|chamber|state|gender|party",
            "114120480|1|ASH|BILL|S|FL|M|D",
        ],
    }
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines), "latin-1")
    dfm = make(tmp_path)
    assert bags(dfm) == [{"café": 1, "farms": 1, "taxes": 1}, {"order": 1}]
    found = polscale.read_speeches(tmp_path / "speeches_114.txt")
    assert found[["speaker", "date", "party"]].values.tolist() == [
        ["ASH, BILL (FL)", "2015-01-06", "D"],
        [None, "2015-01-07", None],
    ]


def test_a_wrong_column_or_a_missing_extra_says_what_to_do(speeches, monkeypatch):
    with pytest.raises(PolscaleError, match=r"no column 'speech'.*`text=`"):
        make(speeches, text="speech")
    with pytest.raises(PolscaleError, match="not texts"):
        make(speeches, text="position")
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(PolscaleError, match=r'pip install "\.\[text\]"'):
        make(speeches)
