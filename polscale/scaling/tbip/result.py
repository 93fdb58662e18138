"""A fitted TBIP, and its tables."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from polscale.common.errors import PolscaleError, counted
from polscale.common.fit import Array
from polscale.common.periods import PERIODS, first_day, period_number
from polscale.common.tables import check_rows, table
from polscale.corpus.groups import docvar_groups
from polscale.corpus.labels import find_labels
from polscale.corpus.roles import DocvarName, optional_role, require_role
from polscale.corpus.sources import CorpusSource, as_new_dfm
from polscale.corpus.usable import in_vocabulary
from polscale.kernels.runtime import find_device, worker_threads
from polscale.scaling.result import ScaleFit, position_table
from polscale.scaling.tbip.inputs import Authored, days_of
from polscale.scaling.tbip.placement import Placer
from polscale.scaling.tbip.subgroups import Subgroups
from polscale.scaling.tbip.wording import Wording
from polscale.topics.result import TopicFit


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class TbipFit(ScaleFit, TopicFit):
    """`topic_shares` holds the expected share of each document's words on each topic."""

    model = "tbip"

    log_counts: bool
    usual_length: float | None
    author_docvar: str
    wording: Wording
    subgroups: Subgroups
    placer: Placer

    @property
    def doc_authors(self) -> Array:
        return np.asarray(self.authors[self.doc_author])

    @property
    def found_scale(self) -> bool:
        """Whether the authors differ by more than chance."""
        return self.placer.found_scale

    def ideal_points(self, by: str | None = None) -> pd.DataFrame:
        """Each author's position with a 95% interval. `n` counts their documents.

        `by` splits each author's text by "topic", by a docvar, or by "day", "week", "month",
        "quarter", "year" or "congress". All parts are on the one scale, with NA where there is too
        little text.
        """
        if by is None:
            return super().ideal_points()
        if isinstance(by, str) and by == "topic":
            levels = self._topic_columns(np.arange(self.n_topics))
            departure, variance, n = self.subgroups.of_topics(self.doc_author, self.n_topics)
            shown = np.arange(len(n))
        else:
            name, values = self._levels(by)
            level, distinct = pd.factorize(values, sort=True, use_na_sentinel=False)
            check_rows(len(distinct) * len(self.authors), f"Use fewer groups than {by!r} has.")
            levels = {name: distinct}
            departure, variance, n = self.subgroups.of_documents(
                self.doc_author, level, len(distinct)
            )
            # A docvar such as party has one value for each author, and needs no empty rows.
            shown = (
                np.flatnonzero(n) if np.count_nonzero(n) == len(self.authors) else np.arange(len(n))
            )
        author, level = np.divmod(shown, len(n) // len(self.authors))
        keys = {"author": self.authors[author]} | {
            name: column[level] for name, column in levels.items()
        }
        estimate = self.direction * (self.position[author] + departure[shown])
        return position_table(keys, estimate, variance[shown], n[shown])

    def augment(self) -> pd.DataFrame:
        """Each document's docvars, with its author's position and its leading topic."""
        return self._documents(self.docvars, self._document_positions() | self._document_topics())

    def _levels(self, by: object) -> tuple[str, "pd.Series"]:
        if not isinstance(by, str) or by not in PERIODS or by in self.docvars:
            return docvar_groups(self.docvars, by, None)
        if self.days is None:
            raise PolscaleError(
                f"by={by!r} needs dates. Fit again, and name their docvar with `date=`."
            )
        days, dated = self.days.copy(), ~np.isnat(self.days)
        days[dated] = first_day(period_number(days[dated], by), by)
        return "date", pd.Series(days)

    def predict(
        self, dfm: CorpusSource, *, author: DocvarName = None, device: str = "auto"
    ) -> pd.DataFrame:
        """Place the authors of new documents on this scale, as an `ideal_points()` table.

        Terms are matched by name. An author with no known word has NA.
        """
        new = as_new_dfm(dfm, self.provenance.recipe, self.terms)
        if author is None and self.author_docvar in new.docvars:
            author = self.author_docvar
        role = require_role(new.docvars, "author", author)
        counts, rows = in_vocabulary(new, self.terms, role)
        days = days_of(optional_role(new.docvars, "date"), rows)
        data = Authored.of(counts, role.values[rows], days, self.log_counts)
        with worker_threads(counts.nnz):
            speeches = data.speeches(self.usual_length, find_device(device))
            position, variance = self.placer.place(speeches, data.cluster[data.order])
        n = np.bincount(data.doc_author)
        return self._newcomers(role.values, data.authors, position, variance, n)

    def _topic_totals(self, weights: Array) -> Array:
        return np.asarray(weights @ self.topic_shares)

    def _term_scores(self) -> dict[int, Array]:
        # The paper's poles are at -1 and 1 in the model's own units.
        pole = self.direction * max(1 / self.wording.spread, 1)
        return {side: self.wording.expected_rates(side * pole).T for side in (-1, 0, 1)}

    def term_probabilities(self) -> Array:
        rates = self.wording.expected_rates(0)
        return np.asarray(rates / rates.sum(0)).T

    def wording_by_side(self, n: int = 10) -> pd.DataFrame:
        """The terms that the left (-1) and the right (1) favour, and each topic's commonest (0).

        `top_terms` gives each side's commonest terms, which are often the same on both. Here a
        side's `score` is a term's rate there, times the log of its ratio to the other side's.
        """
        rates = self._term_scores()
        left, right = (rates[side] / rates[side].sum(1, keepdims=True) for side in (-1, 1))
        lean = np.log(right / left)
        return self._ranked_terms({-1: -left * lean, 0: rates[0], 1: right * lean}, n)

    def influential_documents(self, author: object = None, n: int = 5) -> pd.DataFrame:
        """The documents that most favour an author's position over another.

        `estimate` is a log likelihood ratio. Against `position` 0, the centre, a high one makes
        the author extreme. Against -1 or 1, the leftmost or rightmost author, it holds them back
        from that end. `author` is one or more names, and defaults to everyone.
        """
        log_likelihood = partial(self.wording.log_likelihood, self.counts)
        return self._influence(author, n, log_likelihood, {"doc_id": self.doc_ids})

    def expected_use(self, terms: object, doc_id: object = None) -> pd.DataFrame:
        """How often the leftmost author (-1), the centre (0) and the rightmost (1) would use terms.

        The count is for a document with the topics of `doc_id`, or else for an average one. With
        `log_counts`, it is on the logged scale.
        """
        columns = find_labels("term", terms, self.terms)
        docs = slice(None) if doc_id is None else find_labels("document", doc_id, self.doc_ids)
        intensity = self.wording.intensity[docs].mean(0, dtype=float)
        use = [self.wording.expected_rates(x)[columns] @ intensity for x in self._poles().values()]
        keys = {
            "term": np.repeat(self.terms[columns], 3),
            "position": np.tile([-1, 0, 1], len(columns)),
        }
        return table(keys | {"estimate": np.stack(use, 1).ravel()})

    def _summary(self) -> list[str]:
        title = f"TBIP ({self.estimator}): {counted(len(self.authors), 'author')}, {self._sizes()}"
        scale = self._describe_scale() if self.found_scale else ["No scale was found."]
        return [title, *scale, *self._largest_topics()]
