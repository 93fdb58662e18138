"""Finding the author and the date, and reading dates."""

import datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polscale import PolscaleError
from polscale.corpus.dates import as_days, refuse_strays
from polscale.corpus.roles import find_role


def days(values):
    return as_days(pd.Series(values, name="date")).astype(str).tolist()


@pytest.mark.parametrize(
    "values",
    [
        ["2001-04-03", "2001-04-25", None],
        ["2001-04-03T23:30:00-05:00", "2001/4/25 08:00", ""],
        [20010403, 20010425, np.nan],
        ["20010403", " 20010425 ", "NA"],
        ["03/04/2001", "25/04/2001", None],
        ["4/3/2001 9:15", "4/25/2001", None],
        ["3.4.2001", "25.4.2001", None],
        ["3 April 2001", "Apr 25, 2001", None],
        ["03apr2001", "Wednesday, April 25th, 2001", None],
        [datetime.date(2001, 4, 3), datetime.date(2001, 4, 25), None],
        pd.Categorical(["2001-04-03", "2001-04-25", None]),
        pd.to_datetime(["2001-04-03 23:30", "2001-04-25 00:10", None]).tz_localize("US/Eastern"),
    ],
)
def test_each_spelling_gives_the_right_day(values):
    assert days(values) == ["2001-04-03", "2001-04-25", "NaT"]


def test_years_become_their_first_day():
    assert days([1999.0, 2001.0]) == days(["1999", "2001"]) == ["1999-01-01", "2001-01-01"]


@given(st.lists(st.dates(datetime.date(1700, 1, 1), datetime.date(2100, 1, 1)), min_size=1))
def test_a_day_first_column_is_read_rightly_or_refused(dates):
    written = [date.strftime("%d/%m/%Y") for date in dates]
    if max(date.day for date in dates) > 12 or all(date.day == date.month for date in dates):
        assert days(written) == [date.isoformat() for date in dates]
    else:
        with pytest.raises(PolscaleError, match="ambiguous"):
            days(written)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["03/04/2001"], "ambiguous: '03/04/2001'"),
        (["25/04/2001", "04/25/2001"], "mixes"),
        (["25/04/01"], "four-digit year"),
        (["2001-02-30"], "2001-02-30"),
        ([11415], "11415"),
        (["April 3"], "April 3"),
        (["2001-04-03", "2001"], "'2001'"),
    ],
)
def test_an_unclear_date_is_named(values, message):
    with pytest.raises(PolscaleError, match=message):
        days(values)


def test_regular_wide_gaps_are_not_strays_but_a_mistyped_year_is():
    ids = np.array([f"d{i}" for i in range(41)])
    refuse_strays(np.datetime64("1789-04-30") + 1461 * np.arange(41), ids)
    typed = np.append(np.datetime64("1997-01-07") + 9 * np.arange(40), np.datetime64("2007-03-04"))
    with pytest.raises(PolscaleError, match="'d40' are dated '2007-03-04'"):
        refuse_strays(typed, ids)


def test_docvars_that_agree_are_one_choice():
    docvars = pd.DataFrame({"ICPSR": [1.0, 2, np.nan], "Speaker.ID": ["a", "b", "c"]})
    assert find_role(docvars, "author", None).docvar == "Speaker.ID"
    assert find_role(docvars, "author", False) is None


def test_docvars_that_disagree_are_shown():
    docvars = pd.DataFrame({"speaker": ["Nelson", "Nelson"], "icpsr": [14651, 40103]})
    with pytest.raises(PolscaleError, match="speaker 'Nelson' has icpsr '14651', '40103'"):
        find_role(docvars, "author", None)
    with pytest.raises(PolscaleError, match=r"not 'who'.*'speaker', 'icpsr'"):
        find_role(docvars, "author", "who")


def test_an_id_is_the_same_text_however_it_is_stored():
    docvars = pd.DataFrame({"author": [14009, 14009.0, "14009", "14009.0", "NA", " "]})
    assert find_role(docvars, "author", None).values.tolist() == ["14009"] * 4 + ["NA", None]
