"""Who served during a corpus, and on how many of its sitting days."""

import numpy as np
import pandas as pd

from polscale.common.fit import Array
from polscale.common.periods import first_day, period_number

_FULL_RECORD = 0.9  # of the usual number of votes


def absent_members(
    matches: pd.DataFrame, doc_days: Array | None, members: pd.DataFrame
) -> pd.DataFrame:
    """Members of the matched authors' chambers and Congresses whom no author matched."""
    found = members[members["icpsr"].isin(matches["icpsr"].dropna())]
    if doc_days is None:
        present = found["congress"].value_counts()
        congresses = present.index[present >= _FULL_RECORD * present.max()]
    else:
        congresses = np.unique(period_number(doc_days[~np.isnat(doc_days)], "congress"))
    members = members[members["congress"].isin(congresses) | members["congress"].isna()]
    chambers = found["chamber"][found["congress"].isin(congresses)].value_counts(normalize=True)
    others = members["chamber"].notna() & ~members["chamber"].isin(chambers.index[chambers > 0.1])
    return members[~others & ~members["bioname"].isin(found["bioname"])].drop_duplicates("icpsr")


def days_served(
    matches: pd.DataFrame, doc_authors: Array, doc_days: Array, members: pd.DataFrame
) -> Array:
    """For each row of the matches.

    Voteview gives a member's Congresses but no dates. Where a seat changed hands, the member's
    share of its votes gives their share of the time. In a Congress that the file lacks, a member
    is taken to have served if they spoke.
    """
    dated, icpsr = ~np.isnat(doc_days), matches["icpsr"]
    days = doc_days[dated]
    sittings, rows = np.unique(days), pd.Series(days).groupby(doc_authors[dated]).indices
    spoke = [days[rows.get(author, [])] for author in matches["author"]]
    members = members.assign(
        person=members["bioguide_id"].fillna(members["bioname"]),
        votes=members["nominate_number_of_votes"].astype(float),
    )
    person = members.drop_duplicates("icpsr").set_index("icpsr")["person"].reindex(icpsr)
    congress, served = period_number(sittings, "congress"), np.zeros(len(icpsr), int)
    for number in np.unique(congress):
        days = sittings[congress == number]
        start, end = first_day(np.array([number, number + 1]), "congress")
        shares = _shares_of_term(members[members["congress"].eq(number).fillna(False)])
        for i, (who, own) in enumerate(zip(person, spoke, strict=True)):
            own = own[(own >= start) & (own < end)]
            share = shares.get(who, float(len(own) > 0))
            length = np.timedelta64(round(share * (end - start).astype(int)), "D")
            early = not len(own) or own.min() - start <= end - own.max()
            inside = days < start + length if early else days >= end - length
            if len(own):
                inside |= (days >= own.min()) & (days <= own.max())
            served[i] += inside.sum()
    return served


def _shares_of_term(rows: pd.DataFrame) -> dict[str, float]:
    if rows.empty:
        return {}
    seat = rows.groupby(["chamber", "state_abbrev", "district_code"], dropna=False)["person"]
    shared = seat.transform("nunique") > np.where(rows["chamber"] == "House", 1, 2)
    votes = rows.groupby(["chamber", "person"], dropna=False)["votes"].transform("sum")
    share = (votes / votes.groupby(rows["chamber"].fillna("")).transform("median")).fillna(1)
    # Missed votes alone mean absence, not a shorter term.
    unknown = rows["occupancy"].isna().to_numpy(bool)
    partial = rows["occupancy"].fillna(0).gt(0) | (unknown & shared & (share < _FULL_RECORD))
    return dict(share.where(partial, 1).groupby(rows["person"]).sum().clip(upper=1))
