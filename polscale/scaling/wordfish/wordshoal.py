"""`fit_wordshoal`: a Wordfish for each debate, and one factor behind them all."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from polscale.common import checks
from polscale.common.errors import PolscaleError, counted, listing
from polscale.common.fit import Array, Exclusion, warn
from polscale.common.progress import stage
from polscale.common.tables import interval, table
from polscale.corpus.roles import DocvarName, require_role
from polscale.corpus.sources import CorpusSource, as_dfm
from polscale.corpus.usable import usable_part
from polscale.scaling.factor import Expected, fit_factor
from polscale.scaling.result import ScaleFit, check_authors, usual_direction
from polscale.scaling.wordfish.debates import FEWEST_SPEAKERS, Debates
from polscale.scaling.wordfish.poisson import solve

_TOLERANCE = 1e-3
_LOADING_VARIANCE = 0.25  # Lauderdale and Herzog's prior


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class WordshoalFit(ScaleFit):
    """A fitted Wordshoal."""

    model = "wordshoal"

    debates: Array
    speakers: Array
    loading: Array
    loading_variance: Array
    weight: Array
    uses: Array

    def debate_loadings(self) -> pd.DataFrame:
        """How closely each debate's own scale follows the common one. `n` counts its speakers.

        Each debate's scale is turned to agree with the common one, so no loading is negative.
        """
        loadings = interval(np.abs(self.loading), np.sqrt(self.loading_variance))
        return table({"debate": self.debates} | loadings | {"n": self.speakers})

    def term_weights(self) -> pd.DataFrame:
        """Each term's weight in a debate times the debate's loading, averaged over `n` uses."""
        return table({"term": self.terms, "estimate": self.direction * self.weight, "n": self.uses})

    def _summary(self) -> list[str]:
        sizes = {"author": self.authors, "debate": self.debates, "document": self.doc_ids}
        title = ", ".join(counted(len(values), noun) for noun, values in sizes.items())
        return [f"Wordshoal: {title}", *self._describe_scale()]


def fit_wordshoal(
    dfm: CorpusSource,
    debate: DocvarName,
    *,
    author: DocvarName = None,
    seed: int = 0,
    verbose: bool = True,
) -> WordshoalFit:
    """Fit Lauderdale and Herzog's Wordshoal.

    `debate` names the docvar that says which debate a document belongs to. Debates with fewer
    than three speakers are left out, and listed.
    """
    seed, verbose = checks.random_seed(seed), checks.flag("verbose", verbose)
    data = as_dfm(dfm)
    roles = (
        require_role(data.docvars, "author", author),
        require_role(data.docvars, "debate", debate),
    )
    usable = usable_part(data, *roles)
    (doc_author, authors), (doc_debate, titles) = (
        pd.factorize(role.values[usable.rows], sort=True) for role in roles
    )
    debates = Debates.of(usable.counts, doc_author, doc_debate)
    if debates is None or len(debates.debate) < 2:
        raise PolscaleError(
            f"Wordshoal needs several debates with {FEWEST_SPEAKERS} or more speakers, some in "
            f"common, and the docvar {roles[1].docvar!r} does not give that. Name another with "
            "`debate=`, or use fit_wordfish() for a single debate."
        )
    blocks = debates.blocks
    speaker, placed = pd.factorize(debates.author, sort=True)
    check_authors(authors[placed], f"the docvar {roles[0].docvar!r}")
    with stage(verbose, f"Wordshoal, {counted(len(debates.debate), 'debate')}") as tick:
        each = solve(blocks, np.random.default_rng(seed), _TOLERANCE, tick)
        family = _Normal(each.theta, speaker)
        found = fit_factor(
            speaker, blocks.text_block, each.theta, family, _LOADING_VARIANCE, seed, tick
        )

    turns = debates.debate[blocks.text_block] * len(authors) + debates.author
    used = np.isin(doc_debate * len(authors) + doc_author, turns)
    skipped = np.delete(titles, debates.debate)
    silent = ~used & np.isin(doc_debate, debates.debate)
    uses = np.bincount(debates.term, blocks.uses, len(usable.terms))
    said = uses > 0
    weights = np.bincount(debates.term, blocks.uses * each.beta * found.slope[blocks.term_block])
    too_few = f"fewer than {FEWEST_SPEAKERS} speakers, or none who speaks in the other debates"
    exclusions = (
        *usable.exclusions,
        *(Exclusion("debate", title, too_few) for title in skipped),
        *(Exclusion("author", name, "in no usable debate") for name in np.delete(authors, placed)),
        *(Exclusion("document", doc, "shares no term") for doc in usable.doc_ids[silent]),
        *(Exclusion("term", term, "shared in no debate") for term in usable.terms[~said]),
    )
    concerns = []
    if len(skipped):
        concerns.append(
            f"Skipped {counted(len(skipped), 'debate')} with {too_few}: {listing(skipped, 3)}. "
            "dropped() lists them."
        )
    converged = found.converged and each.converged.mean() > 0.95
    if not converged:
        concerns.append("Wordshoal did not converge. Remove very short speeches.")
    if np.median(found.variance) > 0.8:
        concerns.append("Wordshoal found no scale: the debates do not order the authors alike.")
    return WordshoalFit(
        estimator="variational",
        doc_ids=usable.doc_ids[used],
        terms=usable.terms[said],
        exclusions=exclusions,
        warnings=tuple(map(warn, concerns)),
        histories=(found.history,),
        best_start=0,
        converged=bool(converged),
        seed=seed,
        device="cpu",
        provenance=data.provenance(author=roles[0].docvar, debate=roles[1].docvar),
        authors=authors[placed],
        doc_author=np.searchsorted(placed, doc_author[used]),
        docvars=data.docvars.iloc[usable.rows[used]].reset_index(drop=True),
        position=found.x,
        variance=found.variance,
        well_measured=np.ones(len(placed), bool),
        direction=usual_direction(found.x),
        debates=titles[debates.debate],
        speakers=np.diff(blocks.text_start),
        loading=found.slope,
        loading_variance=found.slope_variance,
        weight=weights[said[: len(weights)]] / uses[said],
        uses=uses[said].astype(int),
    )


@dataclass(frozen=True)
class _Normal:
    """Each author has a precision of their own, with a Gamma(1, 1) prior, which is averaged out."""

    y: Array
    author: Array

    def __call__(self, mean: Array, variance: Array) -> Expected:
        shape = 1 + np.bincount(self.author) / 2
        rate = 1 + np.bincount(self.author, (self.y - mean) ** 2 + variance) / 2
        precision = (shape / rate)[self.author]
        return Expected(-float(shape @ np.log(rate)), precision * (self.y - mean), precision)
