"""Limits on how rare or common a term may be, and on how little an author may say."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd
import scipy.sparse as sp

from polscale.common.checks import whole_number
from polscale.common.errors import PolscaleError
from polscale.common.fit import Array
from polscale.corpus.roles import DocvarName, require_role


@dataclass(frozen=True)
class Limits:
    min_doc_share: float = 0.0
    max_doc_share: float = 1.0
    min_authors: int = 1
    min_docs_per_author: int = 1

    def __post_init__(self) -> None:
        for name in ("min_doc_share", "max_doc_share"):
            share = getattr(self, name)
            if not isinstance(share, Real) or isinstance(share, bool) or not 0 <= float(share) <= 1:
                raise PolscaleError(f"`{name}` must be a share from 0 to 1, not {share!r}.")
        for name in ("min_authors", "min_docs_per_author"):
            whole_number(name, getattr(self, name), 0, 10**9)

    def judge_documents(self, docvars: pd.DataFrame, author: DocvarName) -> tuple[Array, Array]:
        """Each document's author as a number, or -1, and why it goes, or ""."""
        reasons = np.full(len(docvars), "", dtype=object)
        if self.min_authors <= 1 and self.min_docs_per_author <= 1:
            return np.full(len(docvars), -1), reasons
        authors = pd.factorize(require_role(docvars, "author", author).values)[0]
        if self.min_docs_per_author > 1:
            written = np.bincount(authors + 1)[authors + 1]
            least = int(self.min_docs_per_author)
            reasons[written < least] = f"its author has fewer than {least} documents"
            reasons[authors < 0] = "missing author"
            if (reasons != "").all():
                raise PolscaleError(
                    f"No author has {least} documents; the most is {written.max()}. Lower "
                    "`min_docs_per_author`."
                )
        return authors, reasons

    def judge_terms(self, counts: sp.csr_array, authors: Array, ceiling: bool = True) -> Array:
        """Why each term goes, or ""."""
        n_docs, n_terms = counts.shape
        share = np.bincount(counts.indices, minlength=n_terms) / n_docs
        reasons = np.full(n_terms, "", dtype=object)
        if self.min_authors > 1:
            docs = np.flatnonzero(authors >= 0)
            shape = authors.max() + 1, n_docs
            wrote = sp.csr_array((np.ones(len(docs), np.int32), (authors[docs], docs)), shape)
            users = np.bincount((wrote @ counts).indices, minlength=n_terms)
            reasons[users < self.min_authors] = (
                f"used by fewer than {int(self.min_authors)} authors"
            )
        reasons[share < self.min_doc_share] = f"in under {100 * self.min_doc_share:g}% of documents"
        if ceiling:
            reasons[share > self.max_doc_share] = (
                f"in over {100 * self.max_doc_share:g}% of documents"
            )
        reasons[share == 0] = "unused"
        return reasons


def check_some_remain(reasons: Array) -> None:
    if (reasons != "").all():
        why = ", ".join(
            f"{n:,} {reason}" for reason, n in pd.Series(reasons).value_counts().items()
        )
        raise PolscaleError(
            f"No term is left ({why or 'the texts hold no words'}). Check the text column, and "
            "loosen `min_doc_share`, `max_doc_share` or `min_authors`."
        )
