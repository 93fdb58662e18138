"""What fits with topics share: labels, top terms and each document's topics."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polscale.common.checks import whole_number
from polscale.common.errors import PolscaleError, counted
from polscale.common.fit import Array, Fit
from polscale.common.tables import table

MAX_TOPICS = 500
_MAX_DOCUMENTS_BY_TOPICS = 500_000_000


def default_topics(published: int, shape: tuple[int, int]) -> int:
    """The paper's number of topics from about 10,000 documents up, and fewer below that."""
    return int(np.clip(min(round(np.sqrt(shape[0]) / 2), shape[1] // 10), 2, published))


def check_topics(n_topics: object, shape: tuple[int, int], lowest: int) -> int:
    number = whole_number("n_topics", n_topics, lowest, MAX_TOPICS)
    for size, noun in zip(shape, ("usable document", "usable term"), strict=True):
        if number > size:
            raise PolscaleError(
                f"n_topics={number} is more than the dfm's {counted(size, noun)}. Ask for fewer "
                f"topics, such as n_topics={default_topics(number, shape)}, or give more text."
            )
        if number * size > _MAX_DOCUMENTS_BY_TOPICS:
            raise PolscaleError(
                f"{counted(size, noun)} times {number} topics is over the limit of "
                f"{_MAX_DOCUMENTS_BY_TOPICS:,}. Ask for fewer topics, or trim the dfm."
            )
    return number


def _best(scores: Array, n: int) -> tuple[Array, Array]:
    """The columns and values of each row's n highest scores, flattened row by row."""
    columns = np.argsort(-scores, axis=1, kind="stable")[:, :n]
    return columns.ravel(), np.take_along_axis(scores, columns, 1).ravel()


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class TopicFit(Fit):
    """Topics are numbered from 1 by their share of the words."""

    topic_shares: Array  # documents x topics

    @property
    def n_topics(self) -> int:
        return int(self.topic_shares.shape[1])

    def _term_scores(self) -> dict[int, Array]:
        """Topics x terms scores for each position, with 0 for the neutral wording."""
        raise NotImplementedError

    def _word_probabilities(self) -> Array:
        """Topics x terms."""
        raise NotImplementedError

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Each topic's three most characteristic terms. They are model-labelled, and only hints."""
        wording = self._word_probabilities()
        background = self.topic_shares.mean(0, dtype=float) @ wording
        columns, _ = _best(np.sqrt(wording) * np.log(wording / background), 3)
        names = [", ".join(row) for row in self.terms[columns].reshape(self.n_topics, -1)]
        return tuple(
            name if names.count(name) == 1 else f"{name} ({topic})"
            for topic, name in enumerate(names, 1)
        )

    def _topic_columns(self, topic: Array) -> dict[str, Array]:
        return {"topic": topic + 1, "label": np.array(self.labels, dtype=object)[topic]}

    def _sizes(self) -> str:
        sizes = {"document": len(self.doc_ids), "term": len(self.terms), "topic": self.n_topics}
        return ", ".join(counted(n, noun) for noun, n in sizes.items())

    def _largest_topics(self, words: Array) -> list[str]:
        shares = words[:5] / words.sum()
        rows = (f"{k + 1:4}  {share:5.1%}  {self.labels[k]}" for k, share in enumerate(shares))
        return ["Largest topics, with their share of words:", *rows]

    def top_terms(self, n: int = 10) -> pd.DataFrame:
        """Each topic's `n` best terms, at each position that the model has."""
        n = min(whole_number("n", n, 1, 10**9), len(self.terms))
        parts = []
        for position, scores in self._term_scores().items():
            columns, values = _best(scores, n)
            topic, rank = np.divmod(np.arange(len(columns)), n)
            part = {"position": position, "rank": rank + 1, "term": self.terms[columns]}
            parts.append(pd.DataFrame(self._topic_columns(topic) | part | {"score": values}))
        return table(pd.concat(parts).sort_values(["topic", "position", "rank"]))

    def doc_topics(self, n: int = 1) -> pd.DataFrame:
        """Each document's `n` leading topics, in the input's order."""
        n = min(whole_number("n", n, 1, 10**9), self.n_topics)
        topic, estimate = _best(self.topic_shares, n)
        doc, rank = np.divmod(np.arange(len(topic)), n)
        keys = {"doc_id": self.doc_ids[doc], "rank": rank + 1}
        return table(keys | self._topic_columns(topic) | {"estimate": estimate})
