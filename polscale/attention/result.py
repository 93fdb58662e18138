"""A fitted dynamic topic model, and its tables."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polscale.attention.keywords import rank_sums
from polscale.common.checks import choice
from polscale.common.errors import counted
from polscale.common.fit import Array
from polscale.common.periods import PERIODS, first_day, period_number
from polscale.common.tables import check_rows, table
from polscale.corpus.groups import docvar_groups
from polscale.topics.result import TopicFit


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class DynamicTopicsFit(TopicFit):
    """`topic_shares` holds each speech's probability of being on each topic."""

    model = "dynamic_topics"

    word_probabilities: Array  # topics x terms
    period: str
    days: Array
    lengths: Array
    docvars: pd.DataFrame
    authors: Array | None  # of each speech
    smoothed: Array  # estimate, low and high: 3 x periods x topics

    @cached_property
    def _rank_sums(self) -> Array:
        return rank_sums(self.word_probabilities)

    def _term_scores(self) -> dict[int, Array]:
        return {0: self._rank_sums}

    def _word_probabilities(self) -> Array:
        return self.word_probabilities

    def attention(self, period: str | None = None, by: str | None = None) -> pd.DataFrame:
        """Speeches and words on each topic, with each speech under its likeliest topic.

        `period` is "day", "week", "month", "quarter" or "year", and defaults to the fitted one.
        `by` is "author" or a docvar. Each period (and group) with any speech has a row for every
        topic, and `share` is the topic's part of its words.
        """
        period = self.period if period is None else choice("period", period, PERIODS)
        keys = pd.DataFrame({"date": first_day(period_number(self.days, period), period)})
        if by is not None:
            name, values = docvar_groups(self.docvars, by, self.authors)
            keys[name] = values
        grouped = keys.groupby(list(keys), dropna=False, observed=True)
        n_cells = check_rows(
            grouped.ngroups * self.n_topics, "Use a longer `period`, or fewer groups."
        )
        group = grouped.ngroup().to_numpy()
        cell = group * self.n_topics + self.topic_shares.argmax(1)
        words = np.bincount(cell, self.lengths, n_cells).astype(np.int64)
        row, topic = np.divmod(np.arange(n_cells), self.n_topics)
        example = np.unique(group, return_index=True)[1]
        return table(
            keys.iloc[example[row]].assign(
                **self._topic_columns(topic),
                speeches=np.bincount(cell, minlength=n_cells),
                words=words,
                share=words / np.bincount(row, words)[row],
            )
        )

    def trend(self) -> pd.DataFrame:
        """Each topic's smoothed share of speeches with a 95% band, for the whole calendar."""
        step, topic = np.divmod(np.arange(self.smoothed[0].size), self.n_topics)
        date = first_day(period_number(self.days, self.period).min() + step, self.period)
        values = zip(
            ("estimate", "conf.low", "conf.high"), self.smoothed.reshape(3, -1), strict=True
        )
        return table({"date": date} | self._topic_columns(topic) | dict(values))

    def _summary(self) -> list[str]:
        words = np.bincount(self.topic_shares.argmax(1), self.lengths, self.n_topics)
        n_periods = len(np.unique(period_number(self.days, self.period)))
        return [
            f"Dynamic topic model: {self._sizes()}",
            f"{self.days.min()} to {self.days.max()}, on {counted(n_periods, self.period)}.",
            *self._largest_topics(words),
        ]
