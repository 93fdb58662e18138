"""From usable counts and their authors to the TBIP's data."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp
import torch

from polscale.common.errors import PolscaleError
from polscale.common.fit import Array
from polscale.corpus.roles import Role
from polscale.scaling.tbip.speeches import Speeches

MAX_AUTHORS = 20_000
_ENOUGH = {"documents": 5, "words": 500}
_SMALL_SHARE = 0.2


@dataclass(frozen=True)
class Authored:
    """Documents in the input's order."""

    counts: sp.csr_array  # logged, if the model asks for that
    authors: Array  # in alphabetical order
    doc_author: Array
    cluster: Array  # the day, or the document itself where there is no date

    @classmethod
    def of(
        cls, counts: sp.csr_array, author: Array, days: Array | None, log_counts: bool
    ) -> "Authored":
        doc_author, authors = pd.factorize(author, sort=True)
        if len(authors) > MAX_AUTHORS:
            raise PolscaleError(
                f"There are {len(authors):,} authors, over the limit of {MAX_AUTHORS:,}. Check "
                "that `author` names the right docvar, or leave out authors with little text."
            )
        values = counts.data.astype(np.float32)
        values = np.round(np.log1p(values)) if log_counts else values
        cluster = np.arange(len(author))
        if days is not None and len(np.unique(days)) >= 30:  # fewer are too few to learn from
            day = pd.factorize(days)[0]
            cluster = np.where(day >= 0, len(author) + day, cluster)
        return cls(
            sp.csr_array((values, counts.indices, counts.indptr), counts.shape),
            authors,
            doc_author,
            cluster,
        )

    @property
    def order(self) -> Array:
        return np.argsort(self.doc_author, kind="stable")

    def _volumes(self) -> dict[str, Array]:
        words = np.bincount(self.doc_author, self.counts.sum(1))
        return {"documents": np.bincount(self.doc_author), "words": words}

    def mean_lengths(self) -> Array:
        volumes = self._volumes()
        return np.asarray(volumes["words"] / volumes["documents"])

    def well_measured(self) -> Array:
        """Authors with enough text, in itself or beside the author of a typical word."""
        volumes, enough = self._volumes(), []
        for name, amount in volumes.items():
            typical = np.quantile(amount, 0.5, weights=volumes["words"], method="inverted_cdf")
            enough.append(amount >= min(_ENOUGH[name], _SMALL_SHARE * typical))
        return np.asarray(np.all(enough, axis=0))

    def speeches(self, usual_length: float | None, device: torch.device) -> Speeches:
        """Verbosity is an author's mean length over `usual_length`, or 1 without that."""
        lengths, order = self.mean_lengths(), self.order
        verbosity = lengths / usual_length if usual_length else np.ones_like(lengths)
        return Speeches.build(self.counts[order], self.doc_author[order], verbosity, device)


def days_of(dates: Role | None, rows: Array) -> Array | None:
    return dates.values[rows] if dates else None
