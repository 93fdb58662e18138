"""Voteview's files, and matching authors to members."""

import re
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import polscale
from polscale import Dfm, PolscaleError, PolscaleWarning
from polscale.common.periods import period_number

# Simulated members, with the kinds of name that real ones have.
MEMBERS = """congress,chamber,icpsr,state_abbrev,party_code,bioname,bioguide_id,nominate_dim1
110,President,99910,USA,200,"CHIEF, Some",,0.7
110,Senate,70001.0,FL,100,"ASH, Clarence William (Bill)",A000001,-0.2
110,Senate,70002,NE,100,"ASH, Earl Benjamin (Ben)",A000002,-0.1
110,Senate,70003,PA,200,"BIRCH, Arlen",B000003,0.1
111,Senate,70003,PA,200,"BIRCH, Arlen",B000003,0.1
111,Senate,90003,PA,100,"BIRCH, Arlen",B000003,-0.3
110,Senate,70004,VT,328,"CEDAR, Bernard",C000004,-0.5
110,Senate,70005,IL,100,"ELM OAK, Carol",E000005,-0.4
110,Senate,70006,NM,100,"ROBLÉ, Ben Ray, Jr.",R000006,
110,Senate,70007,RI,200,"PINE, John Hubbard",P000007,0.1
111,Senate,70008,RI,200,"PINE, Lincoln",P000008,0.0
"""
VOTES = """congress,chamber,rollnumber,icpsr,cast_code
110,Senate,1,70001.0,1
110,Senate,1,70002.0,6
110,Senate,1,99910.0,1
110,Senate,2,70001.0,2
110,Senate,2,70002.0,9
111,Senate,1,94659.0,6
"""


@pytest.fixture
def file(tmp_path):
    def write(text, name="file.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def authors(**docvars):
    n = len(pd.DataFrame(docvars))
    return Dfm(np.ones((n, 1)), ["word"], docvars)


def match(file, overrides=None, **docvars):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PolscaleWarning)
        return polscale.match_voteview(authors(**docvars), file(MEMBERS), overrides=overrides)


def test_the_president_and_uncast_votes_are_left_out(file):
    assert polscale.read_voteview_votes(file(VOTES)).values.tolist() == [
        ["70001", "RS1100001", 1],
        ["70002", "RS1100001", 0],
        ["94659", "RS1110001", 0],
    ]
    assert len(polscale.read_voteview_votes(file(VOTES), congress=111)) == 1
    assert polscale.read_voteview_members(file(MEMBERS), congress=110).icpsr.tolist() == list(
        range(70001, 70008)
    )


def test_a_wrong_file_names_the_missing_column(file):
    with pytest.raises(PolscaleError, match="no column 'bioname'"):
        polscale.read_voteview_members(file(VOTES))
    with pytest.raises(PolscaleError, match="'cast_code' or 'vote'"):
        polscale.read_voteview_votes(file(MEMBERS))
    with pytest.raises(PolscaleError, match="no column 'date'"):
        polscale.read_voteview_rollcalls(file(VOTES))
    with pytest.raises(PolscaleError, match="no congress '114'"):
        polscale.read_voteview_members(file(MEMBERS), congress=114)
    with pytest.raises(PolscaleError, match="holds 'Senat'"):
        polscale.read_voteview_votes(file(VOTES + "110,Senat,1,70003,6\n"))
    with pytest.raises(PolscaleError, match="both ways"):
        polscale.read_voteview_votes(file(VOTES + "110,Senate,1,70001,6\n"))


def test_roll_calls_join_to_votes(file):
    text = (
        "Congress;Chamber;RollNumber;Date;vote_desc;dtl_desc\n110;Senate;1;22/01/2007;On "
        "farms;Dairy\n"
    )
    found = polscale.read_voteview_rollcalls(file(text))
    assert found[["rollcall", "date", "description"]].values.tolist() == [
        ["RS1100001", "2007-01-22", "On farms Dairy"]
    ]


def test_roll_calls_that_share_a_number_are_refused():
    with pytest.raises(PolscaleError, match="share the number"):
        polscale.read_voteview_rollcalls(
            {"rollnumber": [1, 1], "date": ["1997-01-22", "1999-01-22"]}
        )


def test_a_pscl_object():
    path = Path(__file__).with_name("r-files") / "other_rollcall.rds"
    votes = polscale.read_voteview_votes(path)
    assert set(votes.author) == {f"L{i}" for i in range(1, 7)}
    assert set(votes.vote) == {0, 1}


def test_real_files_of_each_form_agree(data):
    folder = data / "voteview"
    forms = [
        polscale.read_voteview_votes(folder / name).sort_values(
            ["author", "rollcall"], ignore_index=True
        )
        for name in ("S114_votes.csv", "S114_votes.ord")
    ]
    assert_frame_equal(*forms)
    assert forms[0].author.nunique() == 100
    for name in ("S114_members.csv", "older/S114_members.csv", "Sall_members.csv"):
        assert set(
            polscale.read_voteview_members(folder / name, congress=114).icpsr.astype(str)
        ) == set(forms[0].author)


def test_a_download_is_cached_and_a_bad_one_is_not(server, monkeypatch):
    monkeypatch.setenv("POLSCALE_VOTEVIEW_URL", server.url)
    (server.folder / "members").mkdir()
    (server.folder / "members/S099_members.csv").write_text(MEMBERS, "utf-8")
    (server.folder / "members/HSall_members.csv").write_text("<html>Down for repairs</html>")
    paths = {polscale.download_voteview("members", "senate", 99) for _ in range(2)}
    assert [Path(path).read_text("utf-8") for path in paths] == [MEMBERS]
    assert server.asked == ["/members/S099_members.csv"]
    for chamber, congress in (("both", "all"), ("House", 99)):
        with pytest.raises(PolscaleError, match=f"{re.escape(server.url)}.*save it as"):
            polscale.download_voteview("members", chamber, congress)
    assert len(list(Path(paths.pop()).parent.iterdir())) == 1


@pytest.mark.parametrize(
    ("name", "icpsr"),
    [
        ("Bernie Cedar", 70004), ("CEDAR, Bernard", 70004), ("Mr. CEDAR", 70004),
        ("Sen. Bernard Cedar (I-VT)", 70004), ("Cedar Bernard", 70004), ("Elm Oak", 70005),
        ("Carol Elm-Oak", 70005), ("Roble", 70006), ("Bill Ash (D)", 70001),
        ("ASH, B. (NE)", 70002),
        ("Mr. ASH of Florida", 70001), ("70002.0", 70002), ("c000004", 70004),
        ("Mr. ASH", None), ("B. Ash", None), ("Sarah Cedar", None), ("Cedar (TX)", None),
        ("Bill Ash (R)", None), ("John Q. Pine", None), ("Ceder", None), ("Birch", None),
        ("Chief", None),
    ],
)  # fmt: skip
def test_a_name_matches_only_when_one_member_fits(file, name, icpsr):
    found = match(file, speaker=[name]).iloc[0]
    assert (None if pd.isna(found.icpsr) else found.icpsr) == icpsr
    assert (found.note is None) == (icpsr is not None)


def test_the_ambiguous_are_listed_with_their_candidates_and_overrides_settle_them(file):
    dfm = authors(speaker=["Ash", "Ceder", "Elm Oak"])
    with pytest.warns(PolscaleWarning, match="2 authors of 3.*'Ash', 'Ceder'"):
        found = polscale.match_voteview(dfm, file(MEMBERS))
    assert list(found)[:10] == [
        "author",
        "icpsr",
        "bioname",
        "party_code",
        "state_abbrev",
        "nominate_dim1",
        "nominate_dim2",
        "republican",
        "extremity",
        "matched_by",
    ]
    assert [re.findall(r"7\d{4}", text or "") for text in found.candidates] == [
        ["70001", "70002"],
        ["70004"],
        [],
    ]
    settled = polscale.match_voteview(dfm, file(MEMBERS), overrides={"Ash": 70002, "Ceder": None})
    assert settled.matched_by.tolist() == ["override", None, "name"]
    with pytest.raises(PolscaleError, match="'1' are not ids"):
        polscale.match_voteview(dfm, file(MEMBERS), overrides={"Ash": 1})


def test_ids_come_before_names(file):
    assert match(file, speaker=["Ash"], icpsr=[70004.0]).icpsr.tolist() == [70004]
    assert match(file, speaker=["Ash"], bioguide_id=["A000002"]).matched_by.tolist() == ["bioguide"]


def test_dates_and_party_settle_switchers_and_successors(file):
    def found(name, dates, **more):
        return match(file, speaker=name, date=dates, **more).icpsr.fillna(0).item()

    assert found("Birch", ["2008-05-01", "2009-01-02"]) == 70003
    assert found("Birch", ["2010-05-01"], party="D") == 90003
    assert found("Birch", ["2010-05-01"]) == 0
    assert "changed party" in match(file, speaker=["Birch"]).note.item()
    assert found("Mr. PINE", ["2009-01-03"]) == 70008
    assert found("Mr. PINE", ["2008-05-01", "2009-05-01"]) == 0
    assert found("Mr. CEDAR", ["1990-05-01"]) == 0


def test_congresses_begin_on_the_right_day():
    days = ["1789-03-04", "1933-03-03", "1933-03-04", "1935-01-03", "1999-01-02", "1999-01-03"]
    assert period_number(np.array(days, "datetime64[D]"), "congress").tolist() == [
        1,
        72,
        73,
        74,
        105,
        106,
    ]


def test_all_99_senators_are_matched_by_name(data):
    found = polscale.match_voteview(
        data / "corpora/senate-114.rds", data / "voteview/S114_members.csv"
    )
    right = pd.read_csv(data / "reference/senate-114-speakers.csv")
    assert dict(found[["author", "icpsr"]].values) == dict(right.values)


def test_real_names_of_awkward_kinds(data):
    names = {
        "Bernie Sanders": 29147,
        "Moseley Braun": 49303,
        "Ben Nelson": 40103,
        "Ben Ray Lujan": 20932,
    }
    found = polscale.match_voteview(
        authors(speaker=list(names)), data / "voteview/Sall_members.csv"
    )
    assert dict(found[["author", "icpsr"]].values) == names


def test_the_front_door_matches_orients_and_regresses(matched, seats):
    points = matched.ideal_points()
    assert np.corrcoef(points.estimate, seats.nominate_dim1)[0, 1] > 0.98
    assert matched.glance().orientation[0] == "DW-NOMINATE"
    flipped = matched.members.assign(nominate_dim1=-matched.members.nominate_dim1)
    assert (
        matched.tbip.orient_by(flipped).ideal_points().estimate.tolist()
        == (-points.estimate).tolist()
    )
    assert matched.participation.tidy().term.unique().tolist() == [
        "(Intercept)",
        "republican",
        "extremity",
    ]


def test_short_service_is_not_mistaken_for_silence(example):
    """Half of the Right serve only the first of two Congresses, and speak at the usual rate."""
    docvars = example.docvars.copy()
    docvars["icpsr"] = 70_000 + docvars.speaker.str[-2:].astype(int)
    later = docvars.date >= "2021-07-01"
    docvars.loc[later, "date"] += pd.Timedelta(days=730)
    leaves = (docvars.party == "Right") & (docvars.icpsr % 4 > 0)
    keep = ~(later & leaves)
    dfm = Dfm(example.counts[keep.to_numpy()], example.terms, docvars[keep])
    members = docvars[keep].assign(
        congress=117 + later, party_code=100 + 100 * (docvars.party == "Right")
    )
    members = members.assign(
        bioname=members.speaker, nominate_dim1=members.position / 3
    ).drop_duplicates(["icpsr", "congress"])
    members.loc[-1, ["icpsr", "bioname", "congress", "party_code"]] = 70_099, "Seat 99", 117, 100

    found = polscale.fit_from_dfm(dfm, n_topics=6, voteview=members, verbose=False)

    assert sorted(set(found.members.days_served)) == [
        docvars.date[~later].nunique(),
        docvars.date.nunique(),
    ]
    party = "topic == 'total' and term == 'republican'"
    assert abs(found.participation.tidy().query(party).estimate.item()) < 0.1
    naive = polscale.fit_participation(found, "~ republican + extremity", found.members)
    assert naive.tidy().query(party).estimate.item() < -0.25
    assert found.dropped().query("model == 'voteview'").id.tolist() == ["70099"]


def test_a_members_file_of_strangers_is_refused_before_any_work(example, file, capsys):
    with pytest.warns(PolscaleWarning), pytest.raises(PolscaleError, match="Only 0 of 40"):
        polscale.fit_from_dfm(example, voteview=file(MEMBERS))
    assert capsys.readouterr().err == ""
