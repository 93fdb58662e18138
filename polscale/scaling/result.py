"""What every fitted scale offers: positions, ranks, draws and orientation."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from polscale.common.checks import random_seed, whole_number
from polscale.common.errors import PolscaleError
from polscale.common.fit import Array, Fit, warn
from polscale.common.tables import Z_95, check_rows, interval, table
from polscale.scaling.anchors import describe, find_anchors

_RANK_DRAWS = 2000
_ARBITRARY = "arbitrary"
_WEAK_ANCHORS = "The anchors are too close to fix the direction"


def position_table(
    keys: Mapping[str, Array], estimate: Array, variance: Array, n: Array
) -> pd.DataFrame:
    return table({**keys, **interval(estimate, np.sqrt(variance)), "n": n})


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ScaleFit(Fit):
    """Everything is stored as it was estimated, and `direction` turns it on the way out."""

    authors: Array
    doc_author: Array  # each document's place in `authors`
    docvars: pd.DataFrame
    position: Array
    variance: Array
    well_measured: Array
    direction: int
    orientation: str = _ARBITRARY

    def ideal_points(self) -> pd.DataFrame:
        """Each author's position with a 95% interval. `n` counts their documents."""
        estimate = self.direction * self.position
        return position_table(
            {"author": self.authors}, estimate, self.variance, np.bincount(self.doc_author)
        )

    def _sample(self, n: int, seed: int) -> Array:
        noise = np.random.default_rng(seed).standard_normal((n, len(self.authors)))
        return np.asarray(self.direction * (self.position + np.sqrt(self.variance) * noise))

    def draws(self, n: int = 1000, *, seed: int = 0) -> pd.DataFrame:
        """`n` plausible sets of positions. Refit a later model on each to carry the uncertainty."""
        n = whole_number("n", n, 1, 10**9)
        check_rows(n * len(self.authors), "Ask for fewer draws.")
        draw, author = np.divmod(np.arange(n * len(self.authors)), len(self.authors))
        values = self._sample(n, random_seed(seed)).ravel()
        return table({"draw": draw + 1, "author": self.authors[author], "estimate": values})

    def ranks(self) -> pd.DataFrame:
        """Each author's rank from the left, with a 95% interval."""
        drawn = self._sample(_RANK_DRAWS, 0).argsort(1).argsort(1) + 1
        rank = rankdata(self.direction * self.position, method="ordinal").astype(int)
        low = np.quantile(drawn, 0.025, axis=0, method="lower")
        high = np.quantile(drawn, 0.975, axis=0, method="higher")
        limits = {"conf.low": np.minimum(low, rank), "conf.high": np.maximum(high, rank)}
        return table({"author": self.authors, "rank": rank} | limits)

    def orient(self, left: object, right: object, *, by: str | None = None) -> Self:
        """A new fit in which `left` lies below `right`.

        Each is one or more authors, or values of one docvar, such as "D" and "R". `by` names that
        docvar, if the values occur in several.
        """
        signs, clear = set(), True
        for weights in find_anchors(self.authors, self.doc_author, self.docvars, left, right, by):
            gap = weights @ self.position
            signs.add(1 if gap >= 0 else -1)
            clear &= abs(gap) > Z_95 * np.sqrt(weights**2 @ self.variance)
        if len(signs) > 1:
            raise PolscaleError(
                f"{describe(left)} and {describe(right)} occur in several docvars, which give "
                "opposite directions. Name the docvar with `by=`."
            )
        orientation = f"{describe(left)} < {describe(right)}"
        warnings = [message for message in self.warnings if not message.startswith(_WEAK_ANCHORS)]
        if not clear:
            warnings.append(
                warn(
                    f"{_WEAK_ANCHORS}: {orientation} is within the margin of error. "
                    "Choose anchors that lie farther apart."
                )
            )
        return replace(
            self, direction=signs.pop(), orientation=orientation, warnings=tuple(warnings)
        )

    def _describe_scale(self) -> list[str]:
        chosen = np.flatnonzero(self.well_measured)
        estimate = self.direction * self.position
        order = chosen[np.argsort(estimate[chosen])]
        lowest, highest = (
            "; ".join(f"{self.authors[a]} {estimate[a]:+.2f}" for a in end)
            for end in (order[:3], order[::-1][:3])
        )
        hint = ". Fix it with orient(left, right)" if self.orientation == _ARBITRARY else ""
        lines = [
            f"Lowest:  {lowest}",
            f"Highest: {highest}",
            f"Direction: {self.orientation}{hint}.",
        ]
        if len(chosen) < len(self.authors):
            thin = len(self.authors) - len(chosen)
            lines.append(
                f"Authors with too little text to shape the scale, but placed on it: {thin:,}."
            )
        return lines
