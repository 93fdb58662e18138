"""`fit_wordfish`, and its tables."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from polscale.common import checks
from polscale.common.errors import counted
from polscale.common.fit import Array, warn
from polscale.common.progress import stage
from polscale.common.tables import table
from polscale.corpus.dfm import Dfm
from polscale.corpus.roles import DocvarName, Role, find_role, require_role
from polscale.corpus.sources import CorpusSource, as_dfm, as_new_dfm
from polscale.corpus.usable import in_vocabulary, merge_rows, usable_part
from polscale.scaling.result import ScaleFit, check_authors, usual_direction
from polscale.scaling.wordfish import errors
from polscale.scaling.wordfish.poisson import Blocks, solve
from polscale.scaling.wordfish.quanteda import retrace

_TOLERANCE = 1e-4


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class WordfishFit(ScaleFit):
    """A fitted Wordfish. When it scales documents, each document is its own author."""

    model = "wordfish"

    author_docvar: str | None
    beta: Array
    psi: Array
    dispersion: Array
    centre: float  # of the fitted authors when they are placed as new ones are
    spread: float

    def term_weights(self) -> pd.DataFrame:
        """Each term's rise in log rate for one unit to the right, and its log rate at zero."""
        weights = {"estimate": self.direction * self.beta, "intercept": self.psi}
        return table({"term": self.terms} | weights | {"dispersion": self.dispersion})

    def predict(self, dfm: CorpusSource, *, author: DocvarName = None) -> pd.DataFrame:
        """Place new authors or documents on this scale, as an `ideal_points()` table.

        Terms are matched by name. An author with no known word has NA.
        """
        new = as_new_dfm(dfm, self.provenance.recipe, self.terms)
        if author is False or (author is None and self.author_docvar is None):
            role = _each_document(new)
        else:
            same = author is None and self.author_docvar in new.docvars
            role = require_role(new.docvars, "author", self.author_docvar if same else author)
        counts, rows = in_vocabulary(new, self.terms, role)
        doc_author, authors = pd.factorize(role.values[rows], sort=True)
        blocks = Blocks.single(merge_rows(counts, doc_author))
        theta = errors.place(blocks, self.beta, self.psi, np.zeros(len(authors)))
        variance = errors.variances(blocks, theta, self.beta, self.psi, self.dispersion)
        theta = (theta - self.centre) / self.spread
        return self._newcomers(role.values, authors, theta, variance, np.bincount(doc_author))

    def _summary(self) -> list[str]:
        units = counted(len(self.authors), "author" if self.author_docvar else "document")
        title = f"Wordfish ({self.estimator}): {units}, {counted(len(self.terms), 'term')}"
        return [title, *self._describe_scale()]


def _each_document(dfm: Dfm) -> Role:
    ids = pd.Series(dfm.doc_ids, dtype=object)
    repeat = ids.groupby(ids).cumcount()
    ids = ids.where(repeat == 0, ids + "." + repeat.astype(str))
    return Role("author", "doc_id", ids.to_numpy(object))


def fit_wordfish(
    dfm: CorpusSource,
    *,
    author: DocvarName = None,
    dispersion: str = "quasipoisson",
    stop: str = "converged",
    seed: int = 0,
    verbose: bool = True,
) -> WordfishFit:
    """Fit Slapin and Proksch's Wordfish, with quanteda's priors.

    Each author's documents are added together. With `author=False`, or with no author docvar,
    each document is scaled. `dispersion="poisson"` gives quanteda's narrower errors, which assume
    that words are independent; the positions are the same. `stop="quanteda"` reproduces quanteda's
    positions, by stopping where it does, which can be far short of the optimum.
    """
    stop = checks.choice("stop", stop, ("converged", "quanteda"))
    dispersion = checks.choice("dispersion", dispersion, ("quasipoisson", "poisson"))
    seed, verbose = checks.random_seed(seed), checks.flag("verbose", verbose)
    data = as_dfm(dfm)
    found = find_role(data.docvars, "author", author)
    role = found or _each_document(data)
    usable = usable_part(data, role)
    doc_author, authors = pd.factorize(role.values[usable.rows], sort=bool(found))
    check_authors(authors, f"the docvar {role.docvar!r}")
    blocks = Blocks.single(merge_rows(usable.counts, doc_author))
    with stage(verbose, f"Wordfish, by {role.docvar}") as tick:
        rng = np.random.default_rng(seed)
        best = (
            solve(blocks, rng, _TOLERANCE, tick)
            if stop == "converged"
            else retrace(blocks, rng, tick)
        )
    phi = np.ones(len(usable.terms))
    if dispersion == "quasipoisson":
        phi = errors.term_dispersion(blocks, best.theta, best.beta, best.psi)
    variance = errors.variances(blocks, best.theta, best.beta, best.psi, phi)
    placed = errors.place(blocks, best.beta, best.psi, best.theta)
    concerns = []
    if not best.converged.all():
        remedy = "Remove very short texts" if stop == "converged" else "Use stop='converged'"
        concerns.append(f"Wordfish had not converged when it stopped. {remedy}.")
    if np.median(variance) > 0.8:
        concerns.append("Wordfish found no scale: the errors are as wide as the positions' spread.")
    return WordfishFit(
        estimator=dispersion,
        doc_ids=usable.doc_ids,
        terms=usable.terms,
        exclusions=usable.exclusions,
        warnings=tuple(map(warn, concerns)),
        histories=(best.history,),
        best_start=0,
        converged=bool(best.converged.all()),
        seed=seed,
        device="cpu",
        provenance=data.provenance(author=found and found.docvar, stop=stop),
        authors=authors,
        doc_author=doc_author,
        docvars=data.docvars.iloc[usable.rows].reset_index(drop=True),
        position=best.theta,
        variance=variance,
        well_measured=np.ones(len(authors), bool),
        direction=usual_direction(best.theta),
        author_docvar=found.docvar if found else None,
        beta=best.beta,
        psi=best.psi,
        dispersion=phi,
        centre=float(placed.mean()),
        spread=max(float(placed.std(ddof=1)), 1e-9),
    )
