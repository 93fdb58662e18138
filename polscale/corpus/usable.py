"""The part of a dfm that a model can use, with a record of the rest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp

from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Array, Exclusion, warn
from polscale.corpus.dfm import Dfm
from polscale.corpus.roles import Role


@dataclass(frozen=True)
class Usable:
    counts: sp.csr_array
    terms: Array
    doc_ids: Array
    rows: Array  # of the dfm, ascending
    exclusions: tuple[Exclusion, ...]


def usable_part(dfm: Dfm, *needed: Role) -> Usable:
    """Drop padding, unused terms, and documents that are empty or lack a needed docvar."""
    names, doc_ids = np.array(dfm.terms, dtype=object), np.array(dfm.doc_ids, dtype=object)
    column, terms = pd.factorize(names)
    repeats = names[pd.Index(names).duplicated() & (names != "")]
    counts = merge_columns(dfm.counts, np.where(names == "", -1, column), len(terms))

    lacks = np.full(len(doc_ids), "", dtype=object)
    for role in reversed(needed):
        lacks[pd.isna(role.values)] = f"missing {role.role}"
    missing = lacks != ""
    empty = (np.diff(counts.indptr) == 0) & ~missing
    rows = np.flatnonzero(~missing & ~empty)
    if not len(rows):
        raise PolscaleError(
            "No document has both words and a value in the docvar "
            f"{listing(role.docvar for role in needed)}. Check that, and the trimming of the dfm."
        )
    if len(rows) < len(doc_ids):
        counts = counts[rows]
    used = np.bincount(counts.indices, minlength=len(terms)) > 0
    exclusions = (
        *dfm.exclusions,
        *(Exclusion("document", doc_ids[row], lacks[row]) for row in np.flatnonzero(missing)),
        *(Exclusion("document", doc, "empty") for doc in doc_ids[empty]),
        *(Exclusion("term", term, "unused" if term else "padding") for term in terms[~used]),
        *(Exclusion("term", term, "repeated name; added to its first column") for term in repeats),
    )
    counts = merge_columns(counts, np.where(used, np.cumsum(used) - 1, -1), int(used.sum()))
    return Usable(counts, terms[used], doc_ids[rows], rows, exclusions)


def in_vocabulary(dfm: Dfm, terms: Array, *needed: Role) -> tuple[sp.csr_array, Array]:
    """New documents' counts of a fit's terms, and their rows in the dfm. Losses are warned of."""
    usable = usable_part(dfm, *needed)
    counts = merge_columns(
        usable.counts, pd.Index(terms).get_indexer(pd.Index(usable.terms)), len(terms)
    )
    kept = np.flatnonzero(np.diff(counts.indptr))
    if not len(kept):
        raise PolscaleError(
            f"The new documents' terms, such as {listing(usable.terms[:3])}, include none of the "
            f"fit's, such as {listing(terms[:3])}. Tokenise both in the same way."
        )
    unknown = 1 - counts.sum() / usable.counts.sum()
    if unknown:
        warn(f"{100 * unknown:.3g}% of the new documents' words are unknown to the fit.")
    lost = np.delete(np.array(dfm.doc_ids, dtype=object), usable.rows[kept])
    if len(lost):
        lacks = "".join(f" or no {role.role}" for role in needed)
        warn(f"Documents with no known word{lacks} were left out: {listing(lost)}.")
    return counts[kept], usable.rows[kept]


def merge_columns(counts: sp.csr_array, target: Array, width: int) -> sp.csr_array:
    """Add each column into column `target` of a new matrix. A target of -1 drops it."""
    if np.array_equal(target, np.arange(width)):
        return counts
    kept = np.flatnonzero(target >= 0)
    ones = np.ones(len(kept), counts.dtype)
    merged = counts @ sp.csr_array((ones, (kept, target[kept])), shape=(len(target), width))
    merged.sort_indices()
    return merged


def merge_rows(counts: sp.csr_array, target: Array) -> sp.csr_array:
    """Add each row into row `target` of a new matrix of floats."""
    shape = int(target.max()) + 1, len(target)
    return sp.csr_array((np.ones(len(target)), (target, np.arange(len(target)))), shape) @ counts
