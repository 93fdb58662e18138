"""Each document's part in its author's position, from which intervals and subgroups follow."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from polscale.common.fit import Array
from polscale.kernels.runtime import in_parallel
from polscale.kernels.topic_tables import count_ratios
from polscale.scaling.tbip.crossfit import Round, Start, weigh_tables
from polscale.scaling.tbip.speeches import Speeches
from polscale.scaling.uncertainty import Parts


@dataclass(frozen=True)
class Contributions:
    by_doc: Parts  # averaged over the starts
    term_variance: Array  # of each author's position, if terms and not documents are the sample
    # The first start's, for each document and topic that it speaks on.
    by_topic: Parts
    doc: Array
    topic: Array


def contributions(
    speeches: Speeches, starts: list[Start], last: Round, learns: Tensor
) -> Contributions:
    n_docs = len(speeches.author)

    def run(number: int) -> tuple[Array, Array, tuple[Array, ...]]:
        doc, topic, parts, term_variance = _one_start(speeches, starts[number], last, learns)
        by_doc = np.stack([np.bincount(doc, values, n_docs) for values in parts])
        return by_doc, term_variance, () if number else (parts, doc, topic)

    by_doc, term_variance, by_topic = zip(*in_parallel(run, range(len(starts))), strict=True)
    parts, doc, topic = by_topic[0]
    return Contributions(
        Parts(*np.mean(by_doc, 0)), np.mean(term_variance, 0), Parts(*parts), doc, topic
    )


def _one_start(speeches: Speeches, start: Start, last: Round, learns: Tensor) -> tuple[Array, ...]:
    scorer, n_terms = start.scorer, speeches.counts.shape[1]
    ratios = count_ratios(speeches.rows, start.theta, scorer.beta)
    precision, by_term = torch.zeros_like(learns), torch.zeros_like(learns)
    docs, topics, parts = (
        [speeches.author[:0].int()],
        [speeches.author[:0].int()],
        [learns.new_zeros((3, 0))],
    )
    for usage, evidence in weigh_tables(start, last.x, last.target, learns, by_cell=True):
        weight, row = scorer.topic_weights[usage.topic], usage.doc_row
        per_use = evidence.per_use
        words = usage.by_document(ratios, torch.ones_like(per_use), n_terms)
        said = usage.by_document(ratios, per_use, n_terms)
        total_words, total_said = (
            words.new_zeros((len(usage.authors), 2))
            .index_put_((row,), torch.stack([words, said], 1), accumulate=True)
            .T
        )
        share = words / total_words[row].clamp(min=1e-9)
        # A document differs from its author's average by the words that it chose, and no more.
        score = weight * (said + share * (evidence.score - total_said)[row])
        information = weight**2 * share * evidence.information[row]
        noise = weight**2 * share * evidence.noise[row]
        parts.append(torch.stack([score - scorer.centre * information, information, noise]))
        docs.append(usage.docs)
        topics.append(torch.full_like(usage.docs, usage.topic))
        by_term[usage.authors] += weight**2 * evidence.misfit
        precision[usage.authors] += weight**2 * evidence.information

    doc, unit = torch.cat(docs), torch.where(precision > 0, 1 / precision.double(), 0)
    scale = torch.stack([unit / scorer.spread, unit, (unit / scorer.spread) ** 2])
    scaled = scale[:, speeches.author[doc]].mul_(torch.cat(parts, 1))
    results = doc, torch.cat(topics), scaled, by_term * scale[2]
    return tuple(result.cpu().numpy() for result in results)
