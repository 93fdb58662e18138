"""What every fitted scale offers: positions, ranks, draws and orientation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from polscale.common.checks import random_seed, whole_number
from polscale.common.correlation import correlate
from polscale.common.errors import PolscaleError, counted, listing
from polscale.common.fit import Array, Fit, warn
from polscale.common.tables import Z_95, check_rows, interval, table
from polscale.corpus.labels import find_labels
from polscale.corpus.tabular.read import TableSource
from polscale.scaling.anchors import describe, find_anchors
from polscale.voteview.match import members_of

_FEWEST_AUTHORS = 3
_RANK_DRAWS = 2000
ARBITRARY = "arbitrary"
_WEAK_ANCHORS = "The anchors are too close to fix the direction"


def check_authors(names: Array, source: str) -> None:
    if len(names) < _FEWEST_AUTHORS:
        raise PolscaleError(
            f"A scale needs at least {_FEWEST_AUTHORS} authors with enough data, but {source} "
            f"has {counted(len(names), 'such author')}: {listing(names)}. "
            "Add authors, or name another docvar with `author=`."
        )


def usual_direction(position: Array) -> int:
    """An arbitrary direction that does not depend on the seed: the farthest author is right."""
    return 1 if position.max() >= -position.min() else -1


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
    orientation: str = ARBITRARY

    def ideal_points(self) -> pd.DataFrame:
        """Each author's position with a 95% interval. `n` counts their documents."""
        estimate = self.direction * self.position
        return position_table(
            {"author": self.authors}, estimate, self.variance, np.bincount(self.doc_author)
        )

    def tidy(self) -> pd.DataFrame:
        """The ideal points, with the author as broom's `term`."""
        return self.ideal_points().rename(columns={"author": "term"})

    def augment(self) -> pd.DataFrame:
        """Each document's docvars, with its author's position."""
        return self._documents(self.docvars, self._document_positions())

    def _document_positions(self) -> dict[str, Array]:
        estimate = self.direction * self.position[self.doc_author]
        return {".author": self.authors[self.doc_author], ".estimate": estimate}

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
        rank = np.argsort(self.direction * self.position, kind="stable").argsort() + 1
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
        return self._turned(signs.pop(), orientation, clear)

    def orient_by(self, members: TableSource) -> Self:
        """A new fit that points the way DW-NOMINATE does, so that right is positive.

        `members` is Voteview's members file, or the table from `match_voteview`.
        """
        matched = members_of(self.authors[self.doc_author], self.docvars, members)
        score = matched.set_index("author")["nominate_dim1"].reindex(self.authors)
        found = correlate(self.position, score.where(self.well_measured), "pearson")
        if np.isnan(found["estimate"]):
            raise PolscaleError(
                "Too few authors match a member with a score. Check that the members file is for "
                "this chamber and period, and see match_voteview() for the reasons."
            )
        clear = found["conf.low"] > 0 or found["conf.high"] < 0
        return self._turned(1 if found["estimate"] >= 0 else -1, "DW-NOMINATE", clear)

    def _turned(self, direction: int, orientation: str, clear: bool) -> Self:
        warnings = [message for message in self.warnings if not message.startswith(_WEAK_ANCHORS)]
        if not clear:
            warnings.append(
                warn(
                    f"{_WEAK_ANCHORS}: the difference by {orientation} is within the margin of "
                    "error. Choose anchors that lie farther apart."
                )
            )
        return replace(self, direction=direction, orientation=orientation, warnings=tuple(warnings))

    def _poles(self) -> dict[int, float]:
        """The outermost well-measured authors and the centre, in the stored direction."""
        position = self.position[self.well_measured]
        ends = {-self.direction: position.min(), 0: 0.0, self.direction: position.max()}
        return {side: float(ends[side]) for side in (-1, 0, 1)}

    def _influence(
        self,
        author: object,
        n: object,
        log_likelihood: Callable[[Array, float], Array],
        columns: Mapping[str, Array],
    ) -> pd.DataFrame:
        """The paper's likelihood ratios. `columns` describe each document."""
        most, parts = whole_number("n", n, 1, 10**9), []
        for a in find_labels("author", self.authors if author is None else author, self.authors):
            docs = np.flatnonzero(self.doc_author == a)
            own = log_likelihood(docs, self.position[a])
            for side, x in self._poles().items():
                ratio = own - log_likelihood(docs, x)
                top = np.argsort(-ratio, kind="stable")[:most]
                keys = {
                    "author": self.authors[a],
                    "position": side,
                    "rank": np.arange(len(top)) + 1,
                }
                about = {name: values[docs[top]] for name, values in columns.items()}
                parts.append(pd.DataFrame(keys | about | {"estimate": ratio[top]}))
        return table(pd.concat(parts))

    def _newcomers(
        self, doc_authors: Array, placed: Array, position: Array, variance: Array, n: Array
    ) -> pd.DataFrame:
        """A row for every new author, with NA for those who could not be placed."""
        everyone = np.unique(doc_authors[pd.notna(doc_authors)])
        values = np.full((3, len(everyone)), [[np.nan], [np.nan], [0]])
        values[:, np.searchsorted(everyone, placed)] = position, variance, n
        return position_table(
            {"author": everyone}, self.direction * values[0], values[1], values[2].astype(int)
        )

    def _describe_scale(self) -> list[str]:
        chosen = np.flatnonzero(self.well_measured)
        estimate = self.direction * self.position
        order = chosen[np.argsort(estimate[chosen])]
        lowest, highest = (
            "; ".join(f"{self.authors[a]} {estimate[a]:+.2f}" for a in end)
            for end in (order[:3], order[::-1][:3])
        )
        hint = ". Fix it with orient(left, right)" if self.orientation == ARBITRARY else ""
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
