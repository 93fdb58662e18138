"""`validate`: text positions against votes, overall and within each party."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from polscale.common.checks import whole_number
from polscale.common.correlation import METHODS, correlate
from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Exclusion, exclusion_table, summary_text
from polscale.common.tables import table
from polscale.scaling.references import parties_and_scores
from polscale.scaling.result import ARBITRARY, ScaleFit

ALL = "All"
FEWEST_AUTHORS = 5


@dataclass(frozen=True, repr=False, eq=False)
class Validation:
    """Positions beside the scores that they are checked against."""

    pairs: pd.DataFrame
    exclusions: tuple[Exclusion, ...]

    def compared(self) -> pd.DataFrame:
        """Each author's `estimate` and reference `score`, for each model and reference."""
        return table(self.pairs)

    def tidy(self) -> pd.DataFrame:
        """Correlations with 95% intervals, over all authors and within each party.

        `baseline` is the correlation that knowing each author's party alone would give.
        """
        rows = []
        for (model, reference), both in self.pairs.groupby(["model", "reference"], sort=False):
            by_party = both.groupby("party")["score"].transform("mean")
            groups = {ALL: both} | {
                party: part for party, part in both.groupby("party") if len(part) >= FEWEST_AUTHORS
            }
            for (group, part), method in product(groups.items(), METHODS):
                baseline = correlate(by_party, part["score"], method) if part is both else {}
                rows.append(
                    {"model": model, "reference": reference, "group": group, "method": method}
                    | correlate(part["estimate"], part["score"], method)
                    | {"baseline": baseline.get("estimate", np.nan)}
                )
        return table(pd.DataFrame(rows))

    def glance(self) -> pd.DataFrame:
        """The TBIP paper's Table 2: one row for each model and reference.

        `within_party` is the mean of the parties' Pearson correlations, weighted by their sizes.
        """
        rows = []
        for (model, reference), part in self.tidy().groupby(["model", "reference"], sort=False):
            overall = part[part["group"] == ALL].set_index("method")
            inside = part[(part["group"] != ALL) & (part["method"] == "pearson")].dropna(
                subset="estimate"
            )
            within = np.average(inside["estimate"], weights=inside["n"]) if len(inside) else np.nan
            rows.append(
                {"model": model, "reference": reference, "n": overall["n"]["pearson"]}
                | overall["estimate"].to_dict()
                | {"within_party": within, "baseline": overall["baseline"]["pearson"]}
            )
        return table(pd.DataFrame(rows))

    def outliers(self, n: int = 10) -> pd.DataFrame:
        """The `n` authors whose words and votes differ most, for each model and reference.

        `difference` is in standard deviations, and positive if the words are to the right.
        """
        keys = ["model", "reference"]
        groups = self.pairs.groupby(keys, sort=False)
        values = groups[["estimate", "score"]]
        standard = (
            self.pairs[["estimate", "score"]] - values.transform("mean")
        ) / values.transform("std")
        found = self.pairs.assign(difference=standard["estimate"] - standard["score"])
        found = found.iloc[np.lexsort((-found["difference"].abs(), groups.ngroup()))]
        return table(found.groupby(keys).head(whole_number("n", n, 1, 10**9)))

    def dropped(self) -> pd.DataFrame:
        """The authors who could not be compared, and why."""
        return exclusion_table("validation", self.exclusions)

    def __repr__(self) -> str:
        first = self.pairs["reference"].iloc[0]
        correlations, far = self.tidy(), self.outliers(3)
        tables = {
            "Correlations (baseline: party alone)": self.glance(),
            f"Within party, Pearson, against {first}": correlations.query(
                "reference == @first and method == 'pearson' and group != @ALL"
            )[["model", "group", "estimate", "conf.low", "conf.high", "n"]],
            "Words and votes differ most": far[far["reference"] == first][
                ["model", "author", "party", "difference"]
            ],
        }
        lines = [
            f"{title}\n{rows.round(3).to_string(index=False)}\n"
            for title, rows in tables.items()
            if len(rows)
        ]
        return summary_text(lines, self.exclusions, ()).rstrip()


def validate(fit: object, members: object, *, against: object = None) -> Validation:
    """Correlate fitted positions with vote-based scores, overall and within each party.

    `fit` is one fit, or a list or dictionary of several, which are compared on the authors that
    they share. `members` is Voteview's members file, the table from `match_voteview`, another
    fit, or a table of `author` and scores. `against` names columns of scores, or gives a fit or a
    table to use in their place. A fit that was never oriented is turned to agree with the scores.
    """
    fits = _named_fits(fit)
    points = {
        name: one.ideal_points().set_index("author")[["estimate", "conf.low", "conf.high"]]
        for name, one in fits.items()
    }
    party, scores, signless = parties_and_scores(next(iter(fits.values())), members, against)
    everyone = sorted({author for part in points.values() for author in part.index})
    shared = [
        author for author in everyone if all(author in part.index for part in points.values())
    ]
    exclusions = [
        Exclusion("author", a, "not in every fit") for a in sorted({*everyone} - {*shared})
    ]
    parts = []
    for reference, score in scores.reindex(shared).items():
        exclusions += [Exclusion("author", a, f"no {reference}") for a in score.index[score.isna()]]
        score = score.dropna()
        if len(score) < FEWEST_AUTHORS or score.nunique() < 2:
            raise PolscaleError(
                f"Only {len(score)} of the fit's authors, such as {listing(everyone, 3)}, have a "
                f"{reference} score, or the scores do not vary. Check that `members` is for this "
                "chamber and period. To compare with a roll-call fit, give the members file as "
                "`members` and that fit as `against`."
            )
        for name, part in points.items():
            both = part.loc[score.index].assign(score=score)
            if both["estimate"].corr(score) < 0:
                if signless:
                    both["score"] *= -1
                elif fits[name].orientation == ARBITRARY:
                    ends = ["estimate", "conf.low", "conf.high"]
                    both[ends] = -both[["estimate", "conf.high", "conf.low"]].to_numpy()
            keys = {"model": name, "reference": reference, "author": score.index}
            keys["party"] = party.reindex(score.index).to_numpy(object)
            parts.append(pd.concat([pd.DataFrame(keys), both.reset_index(drop=True)], axis=1))
    return Validation(table(pd.concat(parts)), tuple(exclusions))


def _named_fits(given: Any) -> dict[str, ScaleFit]:
    if not isinstance(given, Mapping | list | tuple):
        given = [given]
    values = list(given.values() if isinstance(given, Mapping) else given)
    fits = [getattr(value, "tbip", value) for value in values]  # an Analysis stands for its TBIP
    if not fits or not all(isinstance(fit, ScaleFit) for fit in fits):
        raise PolscaleError(
            "`fit` must be one or more fits with ideal points, not "
            f"{listing(type(value).__name__ for value in values)}."
        )
    if isinstance(given, Mapping):
        return dict(zip(map(str, given), fits, strict=True))
    names = [fit.model for fit in fits]
    for describe in (lambda i, fit: fit.estimator, lambda i, fit: i + 1):
        names = [
            f"{fit.model} ({describe(i, fit)})" if names.count(name) > 1 else name
            for i, (name, fit) in enumerate(zip(names, fits, strict=True))
        ]
    return dict(zip(names, fits, strict=True))
