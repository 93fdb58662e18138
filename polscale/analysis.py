"""`fit_from_dfm`, the front door."""

from dataclasses import dataclass, replace

import pandas as pd

from polscale.attention.fit import plan_dynamic_topics
from polscale.attention.result import DynamicTopicsFit
from polscale.common.checks import choice
from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Fit, warn
from polscale.common.progress import say
from polscale.common.tables import table
from polscale.corpus.read import DfmSource, read_dfm
from polscale.corpus.roles import DocvarName, find_role
from polscale.scaling.tbip.estimators import ESTIMATORS
from polscale.scaling.tbip.fit import plan_tbip
from polscale.scaling.tbip.result import TbipFit


@dataclass(frozen=True, repr=False, eq=False)
class Analysis:
    """The models that `fit_from_dfm` fitted. One that it did not fit is None."""

    tbip: TbipFit | None
    topics: DynamicTopicsFit | None
    members: None = None
    participation: None = None
    notices: tuple[str, ...] = ()

    @property
    def _fits(self) -> list[Fit]:
        return [fit for fit in (self.tbip, self.topics) if fit]

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self.notices, *(message for fit in self._fits for message in fit.warnings))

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

    def attention(self, period: str | None = None, by: str | None = None) -> pd.DataFrame:
        """See `DynamicTopicsFit.attention`."""
        if self.topics is None:
            raise PolscaleError(
                "There is no attention table. Fit again, and name the date's docvar with `date=`."
            )
        return self.topics.attention(period, by)

    def glance(self) -> pd.DataFrame:
        """One row for each fitted model."""
        return table(pd.concat([fit.glance() for fit in self._fits]))

    def dropped(self) -> pd.DataFrame:
        """What each model left out, and why."""
        return table(pd.concat([fit.dropped() for fit in self._fits]))

    def __repr__(self) -> str:
        return "\n\n".join(
            [*map(repr, self._fits), *(f"Warning: {notice}" for notice in self.notices)]
        )


def fit_from_dfm(
    dfm: DfmSource,
    *,
    author: DocvarName = None,
    date: DocvarName = None,
    n_topics: int | None = None,
    estimator: str = "crossfit",
    seed: int = 0,
    device: str = "auto",
    verbose: bool = True,
) -> Analysis:
    """Fit ideal points and daily topic attention to a dfm of speeches.

    `dfm` is a path or a `Dfm`. `author` and `date` name docvars: None detects one, and False
    skips the model that needs it. `n_topics` applies to both models, and defaults to the papers'
    50 and 42, or to fewer for a small corpus.
    """
    choice("estimator", estimator, ESTIMATORS)
    data = read_dfm(dfm)
    authors, dates = (
        find_role(data.docvars, "author", author),
        find_role(data.docvars, "date", date),
    )
    if not authors and not dates:
        raise PolscaleError(
            "There is neither an author nor a date to fit with. Name their docvars with `author=` "
            f"and `date=`. The docvars are: {listing(data.docvars, 40)}."
        )
    options = seed, device, verbose
    scale = (
        plan_tbip(data, n_topics, authors, dates, estimator, True, True, *options)
        if authors
        else None
    )
    attend = plan_dynamic_topics(data, n_topics, dates, authors, "day", *options) if dates else None

    say(verbose, repr(data))
    notices = []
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
    return Analysis(
        scale() if scale else None, attend() if attend else None, notices=tuple(notices)
    )
