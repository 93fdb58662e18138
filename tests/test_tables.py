"""Tables as people save them."""

import gzip

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import polscale
from polscale import PolscaleError
from polscale.corpus.tabular.read import Wanted, read_table

WANTED = Wanted("a table", ("author", "income"), ("seat_up",), text=("author",))
CLEAN = pd.DataFrame(
    {"author": ["NA", "Luján, B", "007"], "income": [1234.5, np.nan, -0.25], "seat_up": [1, 0, 1]}
)
CSV = CLEAN.to_csv(index=False)


def read(tmp_path, content):
    path = tmp_path / "table.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(path, WANTED)[0]


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        "\ufeff" + CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        CLEAN.to_csv(index=False, sep=";", decimal=","),
        CLEAN.to_csv(index=False, sep="\t", na_rep="NA"),
        CLEAN.to_csv(sep="|"),
        "Senators, 1999\n,,\n" + CSV.replace("\n", "\n,,\n\n"),
        CSV.replace("author,income,seat_up", " Author,INCOME,Seat.Up "),
        CSV.replace("1234.5", '"1,234.5"').replace("\n", ",\n"),
        CSV.replace("007", "author,income,seat_up\n007"),
        '"author" "income" "seat_up"\n"1" "NA" 1234.5 1\n"2" "Luján, B" NA 0\n"3" "007" -0.25 1\n',
        pytest.param(gzip.compress(CSV.encode()), id="gzip"),
    ],
)
def test_each_way_of_saving_gives_the_clean_table(tmp_path, content):
    assert_frame_equal(read(tmp_path, content), CLEAN, check_dtype=False)


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "jsonl", "dta", "rds"])
def test_other_formats(tmp_path, suffix):
    path = tmp_path / f"table.{suffix}"
    {
        "xlsx": lambda: CLEAN.to_excel(path, startrow=2, startcol=1, index=False),
        "parquet": lambda: CLEAN.to_parquet(path),
        "jsonl": lambda: CLEAN.to_json(path, orient="records", lines=True),
        "dta": lambda: CLEAN.to_stata(path, write_index=False, version=118),
        "rds": lambda: polscale.write_rds(CLEAN, path),
    }[suffix]()
    found = read_table(path, WANTED)[0]
    assert_frame_equal(found.astype({"income": float}), CLEAN, check_dtype=False)


def test_a_bare_na_is_missing_where_r_quoted_all_the_text(tmp_path):
    found = read(tmp_path, '"author","income"\n"A",1\nNA,2\n')
    assert found.author.isna().tolist() == [False, True]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("author,income\n", "no rows"),
        ("author,wage\nA,1\n", "no column 'income'.*'author', 'wage'"),
        ('author,income\nA,"1,234"\n', "'1,234', where the comma could"),
        ("author,income\nA,1\nB, Jr,2\nC,3\n", "row 2 is longer"),
        ('author,income\nA,1\n"B,2\n', "not a regular table"),
        ("author,income,income\nA,1,2\n", "several columns"),
        (CSV.encode("cp1252"), "not UTF-8.*line 3"),
    ],
)
def test_unclear_files_are_refused(tmp_path, content, message):
    with pytest.raises(PolscaleError, match=message):
        read(tmp_path, content)


@given(st.lists(st.floats(-1e9, 1e9), min_size=1, max_size=5), st.sampled_from([",.", ";,", "\t,"]))
def test_numbers_survive_either_decimal_mark(tmp_path_factory, numbers, style):
    frame = pd.DataFrame({"author": "A", "income": [0.5, *numbers]})
    text = frame.to_csv(index=False, sep=style[0], decimal=style[1])
    assert read(tmp_path_factory.mktemp("t"), text).income.tolist() == frame.income.tolist()
