"""Positions of parts of each author's text, on the scale of the whole."""

from dataclasses import dataclass

import numpy as np

from polscale.common.fit import Array
from polscale.scaling.tbip.estimators import Estimate
from polscale.scaling.tbip.inputs import Authored
from polscale.scaling.uncertainty import Parts, pool

_FEWEST_DOCUMENTS = 2


@dataclass(frozen=True)
class Subgroups:
    """Each document's departure from its author's position, as a whole and on each topic."""

    by_doc: Parts
    by_topic: Parts
    doc: Array
    topic: Array
    cluster: Array
    burstiness: float
    variance_factor: float
    shared_variance: Array  # the part of each author's variance that more documents would not cure

    @classmethod
    def of(cls, found: Estimate, data: Authored, topic_number: Array) -> "Subgroups":
        evidence, placer, order = found.contributions, found.placer, data.order
        back, doc, n_authors = np.argsort(order), order[evidence.doc], len(data.authors)

        def departures(parts: Parts, docs: Array) -> Parts:
            author = data.doc_author[docs]
            return parts.rescaled(
                pool(parts, author, n_authors, docs).position[author], placer.spread
            )

        whole = evidence.by_doc
        by_doc = departures(
            Parts(whole.score[back], whole.weight[back], whole.noise[back]), np.arange(len(back))
        )
        sampling = pool(by_doc, data.doc_author, n_authors, data.cluster).variance(
            placer.burstiness
        )
        return cls(
            by_doc,
            departures(evidence.by_topic, doc),
            doc,
            topic_number[evidence.topic],
            data.cluster,
            placer.burstiness,
            placer.variance_factor,
            (found.variance - placer.variance_factor * sampling).clip(
                min=0 if placer.found_scale else 1
            ),
        )

    def of_documents(self, doc_author: Array, level: Array, n_levels: int) -> tuple[Array, ...]:
        """Departure, variance and documents for each author and level, author by author."""
        return self._pool(self.by_doc, doc_author * n_levels + level, n_levels, self.cluster)

    def of_topics(self, doc_author: Array, n_topics: int) -> tuple[Array, ...]:
        group = doc_author[self.doc] * n_topics + self.topic
        return self._pool(self.by_topic, group, n_topics, self.cluster[self.doc])

    def _pool(self, parts: Parts, group: Array, n_levels: int, cluster: Array) -> tuple[Array, ...]:
        n_groups = len(self.shared_variance) * n_levels
        pooled, n = pool(parts, group, n_groups, cluster), np.bincount(group, minlength=n_groups)
        sampling = self.variance_factor * pooled.variance(self.burstiness)
        # Past a variance of 1, the text says less than knowing only that this is some author.
        enough = (sampling <= 1) & (n >= _FEWEST_DOCUMENTS)
        variance = sampling + np.repeat(self.shared_variance, n_levels)
        return np.where(enough, pooled.position, np.nan), np.where(enough, variance, np.nan), n
