"""The document-feature matrix."""

import json
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from polscale.common.errors import PolscaleError, counted, listing
from polscale.common.fit import Exclusion, exclusion_table
from polscale.common.provenance import Provenance, fingerprint
from polscale.corpus.roles import DocvarName
from polscale.corpus.trimming import Limits, check_some_remain

MAKE_COUNTS = (
    "In R, make a dfm of plain counts with `x <- dfm(tokens(corp))`, and do not weight it."
)
_MAX_COUNT = 2**24  # float32 holds every whole number up to here
_MAX_NON_ZERO = 2**31 - 1


class Dfm:
    """Word counts with a row per document, the terms' names, and a table of docvars.

    `counts` is a SciPy sparse matrix or an array. `doc_ids` defaults to the docvar `doc_id`, or
    else to text1, text2 and so on. The inputs are copied.
    """

    def __init__(
        self,
        counts: Any,
        terms: Iterable[object],
        docvars: pd.DataFrame | Mapping[str, Any] | None = None,
        doc_ids: Iterable[object] | None = None,
    ) -> None:
        self.counts: sp.csr_array = _whole_counts(counts)
        n_docs, n_terms = self.counts.shape
        self.terms = ["" if term is None else str(term) for term in terms]
        self.docvars = _docvar_table(docvars, n_docs)
        if doc_ids is None:
            doc_ids = self.docvars.get("doc_id", (f"text{i}" for i in range(1, n_docs + 1)))
        self.doc_ids = [str(doc_id) for doc_id in doc_ids]
        self.exclusions: tuple[Exclusion, ...] = ()
        self.recipe: dict[str, Any] | None = None
        for name, given, needed, side in (
            ("terms", len(self.terms), n_terms, "column"),
            ("docvars", len(self.docvars), n_docs, "row"),
            ("doc_ids", len(self.doc_ids), n_docs, "row"),
        ):
            if given != needed:
                raise PolscaleError(
                    f"`{name}` has length {given:,}, but the counts have {counted(needed, side)}. "
                    "Give counts with a row for each document and a column for each term."
                )

    def trim(
        self,
        *,
        min_doc_share: float = 0,
        max_doc_share: float = 1,
        min_authors: int = 1,
        min_docs_per_author: int = 1,
        author: DocvarName = None,
    ) -> "Dfm":
        """A new dfm within these limits. Its `dropped()` lists what went.

        First go the documents of authors with fewer than `min_docs_per_author`. Then go the terms
        whose share of the remaining documents is outside the limits, or that fewer than
        `min_authors` authors use.
        """
        limits = Limits(min_doc_share, max_doc_share, min_authors, min_docs_per_author)
        authors, unfit = limits.judge_documents(self.docvars, author)
        rows, doc_ids, terms = (
            unfit == "",
            np.array(self.doc_ids, object),
            np.array(self.terms, object),
        )
        counts = self.counts[rows]
        reasons = limits.judge_terms(counts, authors[rows])
        check_some_remain(reasons)
        kept = reasons == ""
        trimmed = Dfm(counts[:, kept], terms[kept], self.docvars[rows], doc_ids[rows])
        trimmed.recipe = self.recipe
        trimmed.exclusions = (
            *self.exclusions,
            *map(partial(Exclusion, "document"), doc_ids[~rows], unfit[~rows]),
            *map(partial(Exclusion, "term"), terms[~kept], reasons[~kept]),
        )
        return trimmed

    def dropped(self) -> pd.DataFrame:
        """The documents and terms that `make_dfm` and `trim` removed, with the reasons."""
        return exclusion_table("dfm", self.exclusions)

    def history(self) -> str:
        """How it was made and trimmed, as JSON, which a quanteda dfm keeps in its metadata."""
        return json.dumps({"exclusions": self.exclusions, "recipe": self.recipe})

    def restore_history(self, text: str) -> None:
        history = json.loads(text)
        self.exclusions = tuple(Exclusion(*row) for row in history["exclusions"])
        self.recipe = history["recipe"]

    def provenance(self, **settings: Any) -> Provenance:
        """The hash covers the counts, the terms and the documents' ids."""
        counts = self.counts
        digest = fingerprint(counts.indptr, counts.indices, counts.data, self.terms, self.doc_ids)
        return Provenance.of(digest, self.recipe, **settings)

    def __repr__(self) -> str:
        n_docs, n_terms = self.counts.shape
        return (
            f"Dfm of {counted(n_docs, 'document')}, {counted(n_terms, 'term')} and "
            f"{counted(int(self.counts.sum()), 'word')}. Docvars: {listing(self.docvars)}."
        )


def _docvar_table(docvars: Any, n_docs: int) -> pd.DataFrame:
    try:
        frame = pd.DataFrame(docvars).reset_index(drop=True).rename(columns=str)
    except (TypeError, ValueError) as error:
        raise PolscaleError(
            f"`docvars` must be a table with a row per document: {error}"
        ) from error
    if frame.columns.has_duplicates:
        repeated = listing(frame.columns[frame.columns.duplicated()])
        raise PolscaleError(f"More than one docvar is named {repeated}. Rename or remove one.")
    return frame if len(frame.columns) else pd.DataFrame(index=range(n_docs))


def _whole_counts(counts: Any) -> sp.csr_array:
    try:
        matrix = sp.csr_array(counts if sp.issparse(counts) else np.asarray(counts, dtype=float))
    except (TypeError, ValueError) as error:
        raise PolscaleError(f"`counts` must be a matrix of numbers: {error}") from error
    if matrix.ndim != 2 or 0 in matrix.shape:
        raise PolscaleError(
            f"The dfm is empty, or is not documents by terms: its shape is {matrix.shape}. "
            "Check the subsetting and trimming that made it."
        )
    if matrix.nnz > _MAX_NON_ZERO:
        raise PolscaleError(
            f"The dfm has {matrix.nnz:,} non-zero counts, over the limit of {_MAX_NON_ZERO:,}. "
            "Trim it, or fit it in parts."
        )
    values = matrix.data
    wrong = ~((values >= 0) & (values <= _MAX_COUNT) & (values == np.floor(values)))
    if wrong.any():
        raise PolscaleError(
            f"The dfm holds {values[wrong.argmax()]:g}, but counts must be whole numbers from 0 "
            f"to {_MAX_COUNT:,}. It may have been weighted or scaled. {MAKE_COUNTS}"
        )
    parts = (part.astype(np.int32) for part in (values, matrix.indices, matrix.indptr))
    whole = sp.csr_array(tuple(parts), shape=matrix.shape)
    whole.sum_duplicates()
    whole.eliminate_zeros()
    return whole
