"""`fit_from_dfm`, the front door."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from polscale.attention.fit import plan_dynamic_topics
from polscale.attention.result import DynamicTopicsFit
from polscale.common.checks import choice
from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Exclusion, Fit, exclusion_table, warn
from polscale.common.progress import say
from polscale.common.tables import table
from polscale.corpus.dfm import Dfm
from polscale.corpus.roles import DocvarName, Role, find_role
from polscale.corpus.sources import CorpusSource, as_dfm
from polscale.corpus.tabular.read import TableSource
from polscale.participation.result import ParticipationFit
from polscale.scaling.tbip.estimators import ESTIMATORS
from polscale.scaling.tbip.fit import plan_tbip
from polscale.scaling.tbip.result import TbipFit
from polscale.voteview.files import read_voteview_members
from polscale.voteview.match import match_authors, match_concerns
from polscale.voteview.service import absent_members, days_served


@dataclass(frozen=True, repr=False, eq=False)
class Analysis:
    """The models that `fit_from_dfm` fitted. One that it did not fit is None."""

    tbip: TbipFit | None
    topics: DynamicTopicsFit | None
    members: pd.DataFrame | None = None
    participation: ParticipationFit | None = None
    notices: tuple[str, ...] = ()
    exclusions: tuple[Exclusion, ...] = ()

    @property
    def _fits(self) -> list[Fit]:
        return [fit for fit in (self.tbip, self.topics) if fit]

    @property
    def warnings(self) -> tuple[str, ...]:
        parts: list[Fit | ParticipationFit] = [*self._fits, *filter(None, [self.participation])]
        return (*self.notices, *(message for part in parts for message in part.warnings))

    def _scale(self) -> TbipFit:
        if self.tbip is None:
            raise PolscaleError(
                "There are no ideal points. Fit again, and name the author's docvar with `author=`."
            )
        return self.tbip

    def ideal_points(self, by: str | None = None) -> pd.DataFrame:
        """See `TbipFit.ideal_points`."""
        return self._scale().ideal_points(by)

    def orient(self, left: object, right: object, *, by: str | None = None) -> "Analysis":
        """A new analysis whose scale is turned. See `TbipFit.orient`."""
        return replace(self, tbip=self._scale().orient(left, right, by=by))

    def _attention(self) -> DynamicTopicsFit:
        if self.topics is None:
            raise PolscaleError(
                "There is no attention table. Fit again, and name the date's docvar with `date=`."
            )
        return self.topics

    def attention(
        self,
        period: str | None = None,
        by: str | None = None,
        *,
        count: str = "likeliest",
        level: str = "topic",
    ) -> pd.DataFrame:
        """See `DynamicTopicsFit.attention`."""
        return self._attention().attention(period, by, count=count, level=level)

    def relabel(self, labels: object) -> "Analysis":
        """A new analysis in which the attention model's topics have these labels."""
        topics = self._attention().relabel(labels)
        regressions = self.participation and self.participation.with_labels(topics.labels)
        return replace(self, topics=topics, participation=regressions)

    def regroup(self, groups: object) -> "Analysis":
        """A new analysis in which those topics have these groups, each with its own regression."""
        topics = self._attention().regroup(groups)
        regressions = self.participation and _regress(topics, self.members)
        return replace(self, topics=topics, participation=regressions)

    def glance(self) -> pd.DataFrame:
        """One row for each fitted model."""
        return table(pd.concat([fit.glance() for fit in self._fits]))

    def dropped(self) -> pd.DataFrame:
        """What each model left out, and why."""
        parts = [part.dropped() for part in (self.tbip, self.topics, self.participation) if part]
        return table(pd.concat([*parts, exclusion_table("voteview", self.exclusions)]))

    def __repr__(self) -> str:
        return "\n\n".join(
            [
                *map(repr, filter(None, (self.tbip, self.topics, self.participation))),
                *(f"Warning: {notice}" for notice in self.notices),
            ]
        )


def fit_from_dfm(
    dfm: CorpusSource,
    *,
    author: DocvarName = None,
    date: DocvarName = None,
    n_topics: int | None = None,
    voteview: TableSource | None = None,
    overrides: TableSource | None = None,
    estimator: str = "crossfit",
    seed: int = 0,
    device: str = "auto",
    cluster: Any = None,
    verbose: bool = True,
) -> Analysis:
    """Fit ideal points and daily topic attention to a dfm of speeches.

    `dfm` is a dfm or its path, or texts for `make_dfm`. `author` and `date` name docvars: None
    detects one, and False skips the model that needs it. `n_topics` applies to both models, and
    defaults to the papers' 50 and 42, or to fewer for a small corpus.

    `voteview` is Voteview's members file. With it, authors are matched to members, the scale is
    turned so that right is positive, and each topic's speeches per day served are regressed on
    party and extremity. `overrides` is as in `match_voteview`, and `cluster` as in `fit_tbip`.
    """
    choice("estimator", estimator, ESTIMATORS)
    data = as_dfm(dfm)
    authors, dates = (
        find_role(data.docvars, "author", author),
        find_role(data.docvars, "date", date),
    )
    if not authors and not dates:
        raise PolscaleError(
            "There is neither an author nor a date to fit with. Name their docvars with `author=` "
            f"and `date=`. The docvars are: {listing(data.docvars, 40)}."
        )
    scale = (
        plan_tbip(
            data, n_topics, authors, dates, estimator, True, True, seed, device, cluster, verbose
        )
        if authors
        else None
    )
    attend = (
        plan_dynamic_topics(data, n_topics, dates, authors, "day", None, seed, device, verbose)
        if dates
        else None
    )
    members, exclusions, notices = None, list[Exclusion](), []
    if voteview is not None:
        if not authors:
            raise PolscaleError("`voteview` needs authors. Name their docvar with `author=`.")
        roster = read_voteview_members(voteview)
        members, exclusions = _match(data, authors, dates, roster, overrides)
        notices += match_concerns(members)

    say(verbose, repr(data))
    for role, found, given, result in (
        ("author", authors, author, "ideal points"),
        ("date", dates, date, "attention series"),
    ):
        if found:
            say(verbose, f"The {role} is the docvar {found.docvar!r}.")
        elif given is None:
            notices.append(
                warn(
                    f"No {role} docvar was found, so there are no {result}. "
                    f"Name one with `{role}=`."
                )
            )
    tbip, topics, participation = scale() if scale else None, attend() if attend else None, None
    if tbip and members is not None:
        tbip = tbip.orient_by(members)
    if topics and members is not None:
        participation = _regress(topics, members)
    return Analysis(tbip, topics, members, participation, tuple(notices), tuple(exclusions))


def _match(
    dfm: Dfm, authors: Role, dates: Role | None, roster: pd.DataFrame, overrides: object
) -> tuple[pd.DataFrame, list[Exclusion]]:
    members = match_authors(authors.values, dfm.docvars, roster, overrides)
    if members["nominate_dim1"].nunique() < 3:
        raise PolscaleError(
            f"Only {members['icpsr'].count()} of {len(members):,} authors match a member. Check "
            "that `voteview` is for this chamber and period; match_voteview() gives the reasons."
        )
    unmatched = members[members["icpsr"].isna()]
    exclusions = [Exclusion("author", row.author, row.note) for row in unmatched.itertuples()]
    members["days_served"] = np.nan
    if dates:
        members["days_served"] = days_served(members, authors.values, dates.values, roster)
    for row in absent_members(members, dates and dates.values, roster).itertuples():
        reason = f"{row.bioname} is not in the corpus, or was not matched"
        exclusions.append(Exclusion("member", str(row.icpsr), reason))
    return members, exclusions


def _regress(topics: DynamicTopicsFit, members: pd.DataFrame) -> ParticipationFit:
    from polscale.participation.fit import fit_participation  # statsmodels is slow to import

    served = members.assign(days_served=members["days_served"].replace(0, np.nan))
    return fit_participation(topics, "~ republican + extremity", served, offset="log(days_served)")
