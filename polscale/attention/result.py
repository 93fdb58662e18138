"""A fitted dynamic topic model, and its tables."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.special import softmax

from polscale.attention.keywords import rank_sums
from polscale.attention.series import persistence, read_events
from polscale.common.checks import choice, whole_number
from polscale.common.correlation import METHODS, correlate
from polscale.common.errors import PolscaleError, counted
from polscale.common.fit import Array
from polscale.common.periods import PERIODS, first_day, period_number
from polscale.common.tables import check_rows, table
from polscale.corpus.groups import docvar_groups
from polscale.corpus.roles import DocvarName, optional_role
from polscale.corpus.sources import CorpusSource, as_new_dfm
from polscale.corpus.tabular.read import TableSource
from polscale.corpus.usable import in_vocabulary
from polscale.topics.result import TopicFit


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class DynamicTopicsFit(TopicFit):
    """`topic_shares` holds each speech's probability of being on each topic."""

    model = "dynamic_topics"

    word_probabilities: Array  # topics x terms
    period: str
    days: Array
    authors: Array | None  # of each speech
    log_shares: Array  # a speech's prior: periods x topics
    smoothed: Array  # estimate, low and high: 3 x periods x topics

    @property
    def doc_authors(self) -> Array | None:
        return self.authors

    @cached_property
    def _rank_sums(self) -> Array:
        return rank_sums(self.word_probabilities)

    def _term_scores(self) -> dict[int, Array]:
        return {0: self._rank_sums}

    def term_probabilities(self) -> Array:
        return self.word_probabilities

    def attention(
        self,
        period: str | None = None,
        by: str | None = None,
        *,
        count: str = "likeliest",
        level: str = "topic",
    ) -> pd.DataFrame:
        """Speeches and words on each topic. `share` is the topic's part of the words.

        `period` is "day", "week", "month", "quarter", "year", "congress" or "all", and defaults to
        the fitted one. `by` is "author" or a docvar. Each period (and value of `by`) with any
        speech has a row for every topic. `count="probability"` spreads each speech over the topics
        that it might be on. `level="group"` adds up each group's topics.
        """
        keys = pd.DataFrame({"date": self._period_starts(period)})
        if by is not None:
            name, values = docvar_groups(self.docvars, by, self.authors)
            keys[name] = values
        grouped = keys.groupby(list(keys), dropna=False, observed=True)
        check_rows(grouped.ngroups * self.n_topics, "Use a longer `period`, or fewer groups.")
        cell = grouped.ngroup().to_numpy()
        speeches, words = (
            self._tally(cell, w, count) for w in (np.ones_like(self.lengths), self.lengths)
        )
        about = pd.DataFrame(self._topic_columns(np.arange(self.n_topics)))
        if choice("level", level, ("topic", "group")) == "group":
            if not self.groups:
                raise PolscaleError("The topics have no groups. Give them some with regroup().")
            group, names = pd.factorize(about["group"].fillna(about["label"]))
            speeches, words = (x @ np.eye(len(names), dtype=int)[group] for x in (speeches, words))
            about = pd.DataFrame({"group": names})
        row, topic = np.divmod(np.arange(words.size), len(about))
        example = np.unique(cell, return_index=True)[1]
        share = words / words.sum(1, keepdims=True)
        amounts = pd.DataFrame(
            {"speeches": speeches.ravel(), "words": words.ravel(), "share": share.ravel()}
        )
        parts = keys.iloc[example[row]], about.iloc[topic], amounts
        return table(pd.concat([part.reset_index(drop=True) for part in parts], axis=1))

    def _period_starts(self, period: str | None) -> Array:
        period = self.period if period is None else choice("period", period, (*PERIODS, "all"))
        if period == "all":
            return np.full_like(self.days, self.days.min())
        return first_day(period_number(self.days, period), period)

    def _tally(self, cell: Array, weight: Array, count: str = "likeliest") -> Array:
        """Cells x topics."""
        if choice("count", count, ("likeliest", "probability")) == "probability":
            docs = sp.csr_array((weight.astype(float), (cell, np.arange(len(cell)))))
            return np.asarray(docs @ self.topic_shares)
        size = (cell.max() + 1) * self.n_topics
        sums = np.bincount(cell * self.n_topics + self.likeliest, weight, size)
        return sums.astype(np.int64).reshape(-1, self.n_topics)

    def peaks(self, topic: object = None, n: int = 5, period: str | None = None) -> pd.DataFrame:
        """The `n` days, or other periods, with most words on each topic."""
        found = self.attention(period)
        found = found[found["topic"].sub(1).isin(self.topics_named(topic)) & (found["words"] > 0)]
        found = found.sort_values(["topic", "words"], ascending=[True, False], kind="stable")
        found["rank"] = found.groupby("topic").cumcount() + 1
        return table(found[found["rank"] <= whole_number("n", n, 1, 10**9)])

    def attention_with(
        self,
        topic: object,
        events: TableSource,
        *,
        matching: object = None,
        value: str | None = None,
        period: str | None = None,
    ) -> pd.DataFrame:
        """Words on a topic, or on several together, beside a dated series, for each sitting period.

        `events` is a table with a `date`, such as roll calls or hearings. Its rows are counted, or
        its column `value` is summed. `matching` keeps the rows whose description has a word
        that begins so. Periods with no speech are left out, and their events with them.
        """
        days, amount = read_events(events, matching, value)
        period = self.period if period is None else choice("period", period, PERIODS)
        sittings, cell = np.unique(period_number(self.days, period), return_inverse=True)
        words = self._tally(cell, self.lengths)[:, self.topics_named(topic)].sum(1)
        series = pd.Series(amount).groupby(period_number(days, period)).sum()
        if not series.index.isin(sittings).any():
            raise PolscaleError(
                f"The events ({days.min()} to {days.max()}) fall in no {period} with a speech "
                f"({self.days.min()} to {self.days.max()}). Use a longer `period`, or other events."
            )
        # Values say nothing of the periods they skip, nor events of the Congresses they skip.
        span = period if value else "congress"
        own, theirs = period_number(first_day(sittings, period), span), period_number(days, span)
        covered = np.isin(own, theirs) | np.isin(sittings, series.index)
        amounts = series.reindex(sittings, fill_value=0).where(covered).to_numpy()
        return table({"date": first_day(sittings, period), "words": words, "events": amounts})

    def correlate(
        self,
        topic: object,
        events: TableSource,
        *,
        matching: object = None,
        value: str | None = None,
        period: str | None = None,
    ) -> pd.DataFrame:
        """The correlation of the two series of `attention_with`, with a 95% interval."""
        both = self.attention_with(topic, events, matching=matching, value=value, period=period)
        series = both.dropna()[["words", "events"]].to_numpy(float).T
        inflation = persistence(*series)
        rows = [
            {"method": name} | correlate(series[0], series[1], name, inflation) for name in METHODS
        ]
        return table(pd.DataFrame(rows))

    def predict(self, dfm: CorpusSource, n: int = 1, *, date: DocvarName = None) -> pd.DataFrame:
        """The topics of new documents, as a `doc_topics()` table. Terms are matched by name.

        A document from a period that the fit saw starts from that period's shares of the topics,
        and any other from the overall ones.
        """
        new = as_new_dfm(dfm, self.provenance.recipe, self.terms)
        counts, rows = in_vocabulary(new, self.terms)
        fitted = self.provenance.settings["date"]
        dates = optional_role(
            new.docvars, "date", fitted if date is None and fitted in new.docvars else date
        )
        log_joint = np.tile(np.log(self.topic_shares.mean(0, dtype=float) + 1e-300), (len(rows), 1))
        if dates:
            sittings = period_number(self.days, self.period)
            step = period_number(dates.values[rows], self.period)
            seen = np.isin(step, sittings) & ~np.isnat(dates.values[rows])
            log_joint[seen] = self.log_shares[step[seen] - sittings.min()]
        log_joint += counts @ np.log(self.word_probabilities).T
        return self._leading(np.array(new.doc_ids, object)[rows], softmax(log_joint, 1), n)

    def tidy(self) -> pd.DataFrame:
        """Each topic's share of speeches, with its label as broom's `term`."""
        rows = self.topic_summary()
        return table({"topic": rows["topic"], "term": rows["label"], "estimate": rows["doc_share"]})

    def trend(self) -> pd.DataFrame:
        """Each topic's smoothed share of speeches with a 95% band, for the whole calendar."""
        step, topic = np.divmod(np.arange(self.smoothed[0].size), self.n_topics)
        date = first_day(period_number(self.days, self.period).min() + step, self.period)
        values = zip(
            ("estimate", "conf.low", "conf.high"), self.smoothed.reshape(3, -1), strict=True
        )
        return table({"date": date} | self._topic_columns(topic) | dict(values))

    def _summary(self) -> list[str]:
        n_periods = len(np.unique(period_number(self.days, self.period)))
        return [
            f"Dynamic topic model: {self._sizes()}",
            f"{self.days.min()} to {self.days.max()}, on {counted(n_periods, self.period)}.",
            *self._largest_topics(),
        ]
