"""Senators' careers, committee seats and states, as in Quinn et al.'s Figure 4."""

from typing import Any

import numpy as np
import pandas as pd

from polscale.corpus.states import STATES, state_code
from polscale.datasets.fetch import fetch
from polscale.voteview.files import read_voteview_members

_CHAIR, _RANKING, _RETIRING = range(11, 17), range(21, 25), range(4, 10)
_LEADERSHIP = 600  # committee codes from here up are party posts
_SWITCHER = (
    80_000  # Voteview adds this to a party switcher's id, and Stewart and Woon only sometimes
)


def _sheet(name: str, sheet: Any = 0, **options: Any) -> Any:
    return pd.read_excel(fetch(f"covariates/raw/{name}"), sheet, engine="calamine", **options)


def _senators(congress: int) -> pd.DataFrame:
    everyone = read_voteview_members(fetch("voteview/Sall_members.csv"))
    everyone["first"] = everyone.groupby("bioguide_id")["congress"].transform("min")
    members = everyone[everyone["congress"] == congress].rename(columns={"bioname": "author"})
    return members.assign(stewart=members["icpsr"] % _SWITCHER)


def committees(congress: int) -> pd.DataFrame:
    seats = _sheet("senate_assignments_103-115-3.xls")
    seats = seats[(seats["Congress"] == congress) & (seats["Committee Code"] < _LEADERSHIP)]
    found = pd.DataFrame(
        {
            "stewart": seats["ID #"].astype(int) % _SWITCHER,
            "committee": seats["Committee Name"].str.strip(),
            "chair": seats["Senior Party Member"].isin(_CHAIR).astype(int),
            "ranking": seats["Senior Party Member"].isin(_RANKING).astype(int),
        }
    )
    found = _senators(congress)[["author", "icpsr", "stewart"]].merge(found).drop(columns="stewart")
    return found.groupby(["author", "icpsr", "committee"], as_index=False).max()


def senators(congress: int) -> pd.DataFrame:
    careers = _sheet("senators_103-115-2.xls")
    careers = careers[careers["Congress"] == congress].drop_duplicates("ID")
    careers["stewart"] = careers["ID"].astype(int) % _SWITCHER
    members = _senators(congress).merge(careers, "left", on="stewart")
    status, state = members["Status of Member in Next Congress"], members["state_abbrev"]
    senate_class = members["Office"] - 3
    year = 2 * congress + 1787
    labour = pd.read_csv(fetch("covariates/raw/unemployment_state_monthly.csv"))
    labour = labour.groupby(["Year", labour["State and area"].map(state_code)])[
        ["Unemployed_prct", "Population"]
    ].mean()
    farm = farm_income(year - 2)
    return pd.DataFrame(
        {
            "author": members["author"],
            "icpsr": members["icpsr"],
            "state": state,
            "full_term": members["occupancy"].eq(0).astype(int),
            "freshman": members["first"].eq(congress).astype(int),
            "republican": members["party_code"].eq(200).astype(int),
            "extremity": members["nominate_dim1"].abs(),
            "election": ((congress - senate_class) % 3 == 0)
            .astype("Int32")
            .mask(senate_class.isna()),
            "retiring": status.isin(_RETIRING).astype("Int32").mask(status.isna()),
            "agriculture": np.log(
                state.map(1000 * farm / labour["Population"][year - 2]).astype(float)
            ),
            "unemployment": state.map(labour["Unemployed_prct"][year]),
        }
    )


def farm_income(year: int) -> "pd.Series[Any]":
    """Net farm income in thousands of dollars, by state."""
    found = {}
    for name, sheet in _sheet("VA_State_US.xlsx", list(STATES.values())[:50], header=2).items():
        row = sheet[sheet.iloc[:, 0].astype(str).str.strip() == "Net farm income"].rename(
            columns=str
        )
        found[state_code(name)] = float(row[str(year)].item())
    return pd.Series(found)
