"""Wordshoal's data: each speaker's words in each debate, as the blocks of one matrix."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp

from polscale.common.fit import Array
from polscale.scaling.factor import linked_groups
from polscale.scaling.wordfish.poisson import Blocks

FEWEST_SPEAKERS = 3


@dataclass(frozen=True)
class Debates:
    """A row of the blocks is one speaker in one debate, and a column one term in one debate."""

    blocks: Blocks
    debate: Array  # of each block
    author: Array  # of each row
    term: Array  # of each column

    @classmethod
    def of(cls, counts: sp.csr_array, author: Array, debate: Array) -> "Debates | None":
        """Only debates with enough speakers, and of those the largest set that speakers link."""
        entries = counts.tocoo()
        doc, (n_authors, n_terms) = entries.row, (int(author.max()) + 1, counts.shape[1])
        row, rows = pd.factorize(debate[doc].astype(np.int64) * n_authors + author[doc], sort=True)
        column, columns = pd.factorize(
            debate[doc].astype(np.int64) * n_terms + entries.col, sort=True
        )
        cells = sp.csr_array((entries.data.astype(float), (row, column)))
        row_debate, row_author = np.divmod(rows, n_authors)

        # A term that one speaker alone uses can only say that this speaker is unlike the rest.
        shared = np.bincount(cells.indices) > 1
        kept = cells @ shared > 0
        kept &= np.bincount(row_debate, kept)[row_debate] >= FEWEST_SPEAKERS
        if not kept.any():
            return None
        group = linked_groups(row_author[kept], row_debate[kept])
        kept[kept] = group[row_author[kept]] == np.bincount(group[row_author[kept]]).argmax()
        shared &= kept @ cells > 0

        chosen = np.unique(row_debate[kept])
        column_debate, term = np.divmod(columns[shared], n_terms)
        starts = (
            np.append(np.searchsorted(owner, chosen), len(owner))
            for owner in (row_debate[kept], column_debate)
        )
        return cls(Blocks(cells[kept][:, shared], *starts), chosen, row_author[kept], term)
