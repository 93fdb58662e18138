"""`read_dfm` against what R itself reports for each file."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st

from polscale import Dfm, PolscaleError, read_dfm

FILES = Path(__file__).parent / "r-files"
REPORTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))["files"]
COUNT_LINE = r"dfm\(tokens\(corp\)\)"
REFUSED = {
    "op_tfidf.rds": f"tf-idf.*{COUNT_LINE}",
    "op_tfidf_as_dfm.rds": f"whole numbers.*{COUNT_LINE}",
    "op_scaled.rds": f"2.5.*{COUNT_LINE}",
    "op_smooth.rds": f"smoothed.*{COUNT_LINE}",
    "op_weight_prop.rds": f"'prop'.*{COUNT_LINE}",
    "op_weight_boolean.rds": f"'boolean'.*{COUNT_LINE}",
    "op_weight_logcount.rds": f"'logcount'.*{COUNT_LINE}",
    "op_zero_docs.rds": "empty",
    "op_zero_feats.rds": "empty",
    "other_corpus.rds": r"a corpus.*dfm\(tokens",
    "other_tokens.rds": r"tokens object.*dfm\(x\)",
    "other_fcm.rds": "an fcm",
    "other_rollcall.rds": "rollcall",
    "other_tibble.rds": "data frame",
    "several.RData": "several dfms: 'speeches', 'other'",
}


def check_docvar(column, reported):
    values, classes = reported["values"], reported["class"]
    if "list" in classes:
        assert column.tolist() == ["a", ["b", "c"], None, [1, 2, 3], None, {"z": 1}]
        return
    assert column.isna().tolist() == [value in (None, "NaN") for value in values]
    present, values = column.dropna(), [value for value in values if value not in (None, "NaN")]
    if "POSIXt" in classes:
        assert str(column.dt.tz) == reported["tz"]
        assert present.tolist() == [pd.Timestamp(value) for value in values]
    elif "Date" in classes:
        assert present.to_numpy().astype("datetime64[D]").astype(str).tolist() == values
    elif column.dtype.kind == "f":
        assert present.tolist() == pytest.approx([float(value) for value in values])
    else:
        assert [str(v).upper() if "logical" in classes else str(v) for v in present] == values
    if "factor" in classes:
        assert list(column.cat.categories) == [level for level in reported["levels"] if level]
        assert column.cat.ordered == ("ordered" in classes)


def check(dfm, reported):
    assert list(dfm.counts.shape) == reported["dim"]
    assert dfm.counts.sum() == reported["sum"]
    assert dfm.terms[:8] == reported["first_features"]
    if "nnz" in reported:
        assert dfm.counts.nnz == reported["nnz"]
        assert dfm.counts.sum(1).tolist() == reported["row_sums"]
        assert dfm.doc_ids[:8] == reported["first_docs"]
    if "docvars" in reported:
        assert list(dfm.docvars) == list(reported["docvars"])
        for name in reported["docvars"]:
            check_docvar(dfm.docvars[name], reported["docvars"][name])


@pytest.mark.parametrize("name", sorted(set(REPORTED) - set(REFUSED)))
def test_file_gives_what_r_reports(name):
    reported = REPORTED["other_tm_dtm.rds" if name == "other_tm_tdm.rds" else name]
    check(read_dfm(FILES / name), reported.get("objects", {"speeches": reported})["speeches"])


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_not_one_count_matrix_is_refused_with_a_remedy(name):
    with pytest.raises(PolscaleError, match=REFUSED[name]):
        read_dfm(FILES / name)


def test_one_of_several_dfms_is_chosen_by_name():
    path = FILES / "several.RData"
    check(read_dfm(path, name="other"), REPORTED["several.RData"]["objects"]["other"])
    with pytest.raises(PolscaleError, match=r"no dfm named 'members'.*'speeches', 'other'"):
        read_dfm(path, name="members")


@pytest.mark.parametrize("name", ["gzip", "bzip2", "xz", "zstd", "none", "ascii_v2"])
@given(st.floats(0.05, 0.95))
def test_a_cut_off_file_says_so(name, kept):
    whole = (FILES / f"dfm_{name}.rds").read_bytes()
    with pytest.raises(PolscaleError, match="cut off"):
        read_dfm(whole[: int(kept * len(whole))])


def test_other_files_are_described(tmp_path):
    path = tmp_path / "speeches.rds"
    with pytest.raises(PolscaleError, match="No such file"):
        read_dfm(path)
    path.write_text("speaker,text\nAmes,hello\n")
    with pytest.raises(PolscaleError, match=r"a CSV.*speaker,text.*saveRDS"):
        read_dfm(path)
    with pytest.raises(PolscaleError, match=r"serialize\(x, NULL\)"):
        read_dfm(sp.csc_array(np.eye(2)))


def test_a_home_folder_is_expanded(monkeypatch):
    monkeypatch.setenv("HOME", str(FILES))
    assert read_dfm("~/dfm_gzip.rds").counts.sum() == 180


@pytest.mark.parametrize(
    ("name", "shape", "words"),
    [
        ("data_dfm_pre2.rda", (3, 1588), 6688),
        ("lbg_quanteda_0.99.rda", (6, 37), 6000),
        ("lbg_quanteda_1.0.0.rda", (6, 37), 6000),
        ("lbg_quanteda_2.0.0.rda", (6, 37), 6000),
        ("old_dfmSparse.RData", (6, 37), 6000),
    ],
)
def test_old_quanteda(data, name, shape, words):
    dfm = read_dfm(data / "old-dfms" / name)
    assert (dfm.counts.shape, dfm.counts.sum(), len(dfm.docvars)) == (shape, words, shape[0])


def test_the_authors_folder_equals_the_same_corpus_saved_by_quanteda(data):
    folder, saved = (read_dfm(data / "corpora" / n) for n in ("tbip-senate-114", "senate-114.rds"))
    assert (folder.counts != saved.counts).nnz == 0
    assert folder.terms == saved.terms
    assert folder.docvars.author.tolist() == saved.docvars.speaker.tolist()


@pytest.fixture
def folder(tmp_path):
    sp.save_npz(tmp_path / "counts.npz", sp.csr_matrix([[1, 0], [2, 3], [0, 1]]))
    np.save(tmp_path / "author_indices.npy", [1, 0, 1])
    (tmp_path / "vocabulary.txt").write_bytes("\ufeffNA\r\naño\r\n\r\n".encode())
    (tmp_path / "author_map.txt").write_text("Ames\nBell")
    return tmp_path


def test_a_folder_saved_on_windows(folder):
    dfm = read_dfm(folder)
    assert (dfm.terms, dfm.docvars.author.tolist()) == (["NA", "año"], ["Bell", "Ames", "Bell"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("author_map.txt", b"name\nAmes\nBell", "Remove any header"),
        ("author_map.txt", b"Ames", "from 0 to 0"),
        ("vocabulary.txt", b"term\na\nb", "3 terms.*2 columns"),
        ("vocabulary.txt", b"a\na\xf1o", "UTF-8"),
        ("counts.npz", b"PK\x03\x04", "cannot be read"),
    ],
)
def test_a_folder_whose_files_disagree(folder, name, content, message):
    (folder / name).write_bytes(content)
    with pytest.raises(PolscaleError, match=message):
        read_dfm(folder)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[1, -1]], "ab"), "-1"),
        (([[1, np.nan]], "ab"), "nan"),
        (([[1, 2]], "abc"), "`terms` has length 3"),
        (([[1, 2]], "ab", {"x": [1, 2]}), "`docvars` has length 2"),
        (([["a"]], "a"), "matrix of numbers"),
    ],
)
def test_a_dfm_checks_its_parts(arguments, message):
    with pytest.raises(PolscaleError, match=message):
        Dfm(*arguments)
