"""Who used which terms on which topic, according to one factorization."""

from dataclasses import dataclass

import torch
from torch import Tensor

from polscale.kernels.rows import Rows
from polscale.kernels.topic_tables import add_up, look_up, sparse_rows
from polscale.scaling.tbip.factorization import Factorization

_FEWEST_USES = 8  # of a term on a topic; rarer ones say nothing about polarity
_FEWEST_WORDS = 1.0  # of a document on a topic
_MOST_TERMS = 4096
_LARGEST_TABLE = 1 << 24
_NEGLIGIBLE = 0.01


@dataclass(frozen=True)
class Usage:
    """One topic's table of authors by terms. Only its non-zero cells are held."""

    topic: int
    terms: Tensor
    beta: Tensor
    authors: Tensor
    counts: Rows
    exposure: Tensor  # each author's words in the table
    docs: Tensor
    doc_row: Tensor
    doc_theta: Tensor

    def by_document(self, ratios: Rows, weights: Tensor, n_terms: int) -> Tensor:
        """Each document's words on this topic, weighted by its author's row of `weights`."""
        column = _columns(self.terms, n_terms)
        return self.doc_theta * look_up(
            ratios, self.docs, self.doc_row, column, weights * self.beta
        )


def frequent_terms(start: Factorization, n_authors: int) -> dict[int, Tensor]:
    """For each topic that has any, the terms that it uses enough."""
    limit = min(_MOST_TERMS, _LARGEST_TABLE // n_authors, len(start.by_term))
    chosen = {}
    for topic, uses in enumerate(start.by_term.T.contiguous()):
        top = uses.topk(limit)
        terms = top.indices[top.values >= _FEWEST_USES].sort().values
        if len(terms) > 1:
            chosen[topic] = terms
    return chosen


def tabulate(
    ratios: Rows, start: Factorization, author: Tensor, chosen: dict[int, Tensor]
) -> list[Usage]:
    """`author` gives each document's author, in any order."""
    tables = []
    speaks = (start.by_doc >= _FEWEST_WORDS).T.contiguous()
    for topic, terms in chosen.items():
        docs = speaks[topic].nonzero()[:, 0]
        if not len(docs):
            continue
        authors, row = author[docs].unique(return_inverse=True)
        theta, beta = start.theta[docs, topic], start.beta[terms, topic]
        table = beta * add_up(
            ratios, docs, theta, row, _columns(terms, len(start.beta)), (len(authors), len(terms))
        )
        counts, exposure = sparse_rows(table, _NEGLIGIBLE)
        tables.append(
            Usage(topic, terms, beta, authors, counts, exposure, docs.int(), row.int(), theta)
        )
    return tables


def _columns(terms: Tensor, n_terms: int) -> Tensor:
    column = terms.new_full((n_terms,), -1, dtype=torch.int32)
    column[terms] = torch.arange(len(terms), dtype=torch.int32, device=terms.device)
    return column
