"""What fits with topics share: their names, their terms and their documents."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
import scipy  # which loads scipy.cluster, a slow import, on first use
import scipy.sparse as sp

from polscale.common.checks import several, whole_number
from polscale.common.errors import PolscaleError, counted
from polscale.common.fit import Array, Fit
from polscale.common.tables import table
from polscale.corpus.groups import docvar_groups
from polscale.corpus.usable import merge_rows
from polscale.topics import naming, reading


def _best(scores: Array, n: int) -> tuple[Array, Array]:
    """The columns and values of each row's n highest scores, flattened row by row."""
    columns = np.argsort(-scores, axis=1, kind="stable")[:, :n]
    return columns.ravel(), np.take_along_axis(scores, columns, 1).ravel()


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class TopicFit(Fit):
    """Topics are numbered from 1 by their share of the words."""

    topic_shares: Array  # documents x topics
    counts: sp.csr_array  # as the model saw them
    lengths: Array  # in words
    days: Array | None
    docvars: pd.DataFrame
    given_labels: tuple[str | None, ...] = ()
    groups: tuple[str | None, ...] = ()

    @property
    def n_topics(self) -> int:
        return int(self.topic_shares.shape[1])

    @property
    def doc_authors(self) -> Array | None:
        raise NotImplementedError

    @cached_property
    def likeliest(self) -> Array:
        """Each document's leading topic, from zero."""
        return np.asarray(self.topic_shares.argmax(1))

    def term_probabilities(self) -> Array:
        """Topics x terms."""
        raise NotImplementedError

    def _term_scores(self) -> dict[int, Array]:
        """Topics x terms scores for each position, with 0 for the neutral wording."""
        raise NotImplementedError

    def _topic_totals(self, weights: Array) -> Array:
        return np.bincount(self.likeliest, weights, self.n_topics)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The user's labels, or else each topic's three most characteristic terms.

        Those are model-labelled, and only hints.
        """
        wording = self.term_probabilities()
        background = self.topic_shares.mean(0, dtype=float) @ wording
        columns, _ = _best(np.sqrt(wording) * np.log(wording / background), 3)
        names = [", ".join(row) for row in self.terms[columns].reshape(self.n_topics, -1)]
        given = self.given_labels or [None] * self.n_topics
        return tuple(
            own or (name if names.count(name) == 1 else f"{name} ({topic})")
            for topic, (own, name) in enumerate(zip(given, names, strict=True), 1)
        )

    def relabel(self, labels: object) -> Self:
        """A new fit whose tables and figures use these labels.

        `labels` is a list in topic order, a dictionary from topic to label, or a table of `topic`
        and `label`. Topics that it leaves out keep theirs.
        """
        given = dict(enumerate(self.given_labels)) | naming.by_topic(labels, "label", self.labels)
        renamed = replace(self, given_labels=tuple(map(given.get, range(self.n_topics))))
        naming.check_distinct(renamed.labels, self.groups)
        return renamed

    def regroup(self, groups: object) -> Self:
        """A new fit whose topics fall into these groups, which its tables then show.

        `groups` is a list in topic order, a dictionary from each group to its topics, or a table
        of `topic` and `group`, such as `cut_tree` gives. Topics that it leaves out have no group.
        """
        given = naming.by_topic(groups, "group", self.labels)
        grouped = replace(self, groups=tuple(map(given.get, range(self.n_topics))))
        naming.check_distinct(self.labels, grouped.groups)
        return grouped

    def group_members(self) -> dict[str, list[int]]:
        members: dict[str, list[int]] = {}
        for topic, group in enumerate(self.groups):
            if group is not None:
                members.setdefault(group, []).append(topic)
        return members

    def topics_named(self, topic: object) -> list[int]:
        """The places, from zero, of some numbers, labels or groups; or of all, for None."""
        if topic is None:
            return list(range(self.n_topics))
        if not several(topic):
            raise PolscaleError("`topic` is empty. Give a topic, or leave it out.")
        groups = self.group_members()
        places = (
            groups.get(str(one)) or [naming.find_topic(one, self.labels)] for one in several(topic)
        )
        return list(dict.fromkeys(place for some in places for place in some))

    def find_topic(self, keywords: object) -> int:
        """The number of the topic that stands out for all these terms, or an error if none does."""
        return naming.keyword_topic(keywords, self.terms, self.term_probabilities()) + 1

    def _topic_columns(self, topic: Array) -> dict[str, Array]:
        columns = {"topic": topic + 1, "label": np.array(self.labels, dtype=object)[topic]}
        return columns | ({"group": np.array(self.groups, object)[topic]} if self.groups else {})

    def _sizes(self) -> str:
        sizes = {"document": len(self.doc_ids), "term": len(self.terms), "topic": self.n_topics}
        return ", ".join(counted(n, noun) for noun, n in sizes.items())

    def _largest_topics(self) -> list[str]:
        words = self._topic_totals(self.lengths)
        shares = words[:5] / words.sum()
        rows = (f"{k + 1:4}  {share:5.1%}  {self.labels[k]}" for k, share in enumerate(shares))
        return ["Largest topics, with their share of words:", *rows]

    def top_terms(self, n: int = 10) -> pd.DataFrame:
        """Each topic's `n` best terms, at each position that the model has."""
        return self._ranked_terms(self._term_scores(), n)

    def _ranked_terms(self, by_position: dict[int, Array], n: int) -> pd.DataFrame:
        n = min(whole_number("n", n, 1, 10**9), len(self.terms))
        parts = []
        for position, scores in by_position.items():
            columns, values = _best(scores, n)
            topic, rank = np.divmod(np.arange(len(columns)), n)
            part = {"position": position, "rank": rank + 1, "term": self.terms[columns]}
            parts.append(pd.DataFrame(self._topic_columns(topic) | part | {"score": values}))
        return table(pd.concat(parts).sort_values(["topic", "position", "rank"]))

    def doc_topics(self, n: int = 1) -> pd.DataFrame:
        """Each document's `n` leading topics, in the input's order."""
        return self._leading(self.doc_ids, self.topic_shares, n)

    def augment(self) -> pd.DataFrame:
        """Each document's docvars, with its leading topic."""
        return self._documents(self.docvars, self._document_topics())

    def _document_topics(self) -> dict[str, Array]:
        return {f".{name}": values for name, values in self._topic_columns(self.likeliest).items()}

    def _leading(self, doc_ids: Array, shares: Array, n: int) -> pd.DataFrame:
        n = min(whole_number("n", n, 1, 10**9), self.n_topics)
        topic, estimate = _best(shares, n)
        doc, rank = np.divmod(np.arange(len(topic)), n)
        keys = {"doc_id": doc_ids[doc], "rank": rank + 1}
        return table(keys | self._topic_columns(topic) | {"estimate": estimate})

    def topic_summary(self, n: int = 10) -> pd.DataFrame:
        """Quinn et al.'s Tables 2 and 3: each topic's shares of the corpus, and `n` keywords."""
        columns, _ = _best(self._term_scores()[0], whole_number("n", n, 1, 10**9))
        keywords = [", ".join(row) for row in self.terms[columns].reshape(self.n_topics, -1)]
        documents, words = map(self._topic_totals, (np.ones(len(self.lengths)), self.lengths))
        shares = {"doc_share": documents / documents.sum(), "word_share": words / words.sum()}
        return table(
            self._topic_columns(np.arange(self.n_topics)) | shares | {"keywords": keywords}
        )

    def typical_documents(self, topic: object = None, n: int = 5) -> pd.DataFrame:
        """The `n` documents of each topic whose wording is closest to the topic's own.

        `estimate` is the overlap of the two, from 0 to 1.
        """
        n, wording, parts = whole_number("n", n, 1, 10**9), self.term_probabilities(), []
        for k in self.topics_named(topic):
            docs = np.flatnonzero(self.likeliest == k)
            top, overlap = _best(reading.typicality(self.counts[docs], wording[k])[None], n)
            found = {"rank": np.arange(len(top)) + 1, "doc_id": self.doc_ids[docs[top]]}
            for name, values in (("author", self.doc_authors), ("date", self.days)):
                found[name] = np.full(len(top), None) if values is None else values[docs[top]]
            keys = self._topic_columns(np.full(len(top), k))
            parts.append(pd.DataFrame(keys | found | {"estimate": overlap}))
        return table(pd.concat(parts))

    def distinctive_terms(
        self, by: str = "party", topic: object = None, n: int = 10
    ) -> pd.DataFrame:
        """The terms that each party, or each value of another docvar, favours within a topic.

        `estimate` is Monroe, Colaresi and Quinn's log odds ratio against all other speakers, with
        the topic's own wording as a Dirichlet prior. Terms are ranked by `statistic`.
        """
        n, parts = whole_number("n", n, 1, 10**9), []
        name, values = docvar_groups(self.docvars, by, self.doc_authors)
        side, sides = pd.factorize(values, sort=True)
        for k in self.topics_named(topic):
            docs = np.flatnonzero((self.likeliest == k) & (side >= 0))
            present, row = np.unique(side[docs], return_inverse=True)
            if len(present) < 2:
                continue
            uses = merge_rows(self.counts[docs], row)
            used = np.flatnonzero(everyone := uses.sum(0))
            for i, place in enumerate(present):
                estimate, error = reading.log_odds(uses[[i]].toarray()[0, used], everyone[used])
                top, z = _best((estimate / error)[None], n)
                keys = {
                    name: sides[place],
                    "rank": np.arange(len(top)) + 1,
                    "term": self.terms[used[top]],
                }
                found = {"estimate": estimate[top], "std.error": error[top], "statistic": z}
                parts.append(pd.DataFrame(self._topic_columns(np.full(len(top), k)) | keys | found))
        if not parts:
            raise PolscaleError(
                f"No topic has documents from two values of {by!r}. Use another `by`."
            )
        return table(pd.concat(parts))

    def _tree(self) -> Array:
        if self.n_topics < 2:
            raise PolscaleError("A tree needs at least two topics. Fit again with more.")
        return reading.tree(self.term_probabilities())

    def topic_tree(self) -> pd.DataFrame:
        """Quinn et al.'s Figure 1: the topics' complete-linkage tree, with a row for each node.

        Nodes up to the number of topics are the topics. `position` places a node along the leaves.
        """
        merges, k = self._tree(), self.n_topics
        position, parent = np.zeros(2 * k - 1), np.full(2 * k - 1, np.nan)
        position[scipy.cluster.hierarchy.leaves_list(merges)] = np.arange(k) + 1
        for node, children in enumerate(merges[:, :2].astype(int), k):
            position[node], parent[children] = position[children].mean(), node + 1
        nodes = pd.DataFrame(
            {"node": np.arange(2 * k - 1) + 1, "parent": pd.array(parent, "Int32")}
        )
        nodes = nodes.assign(height=np.r_[np.zeros(k), merges[:, 2]], position=position)
        return table(
            nodes.join(pd.DataFrame(self._topic_columns(np.arange(k))).astype({"topic": "Int32"}))
        )

    def cut_tree(self, n_groups: int) -> pd.DataFrame:
        """Cut the tree into metatopics, as a table for `regroup`."""
        merges, n = self._tree(), whole_number("n_groups", n_groups, 1, self.n_topics)
        group = scipy.cluster.hierarchy.cut_tree(merges, n)[:, 0]
        names = [f"metatopic {number + 1}" for number in pd.factorize(group)[0]]
        return table(self._topic_columns(np.arange(self.n_topics)) | {"group": names})
