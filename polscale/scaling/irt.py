"""`fit_irt`: ideal points from roll calls, by the TBIP paper's logistic model."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit, log_expit

from polscale.common import checks
from polscale.common.errors import PolscaleError, counted, listing
from polscale.common.fit import Array, Exclusion, warn
from polscale.common.progress import stage
from polscale.common.provenance import Provenance, fingerprint
from polscale.common.tables import table
from polscale.corpus.tabular.read import TableSource
from polscale.scaling.factor import Expected, fit_factor, linked_groups
from polscale.scaling.result import ScaleFit, check_authors, usual_direction
from polscale.voteview.votes import load_votes

_THIN_OVERLAP = 0.2  # of all author and roll call pairs


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class IrtFit(ScaleFit):
    """Its documents are single votes, and its terms are the roll calls."""

    model = "irt"

    rollcall: Array  # each vote's place in `terms`
    vote: Array
    popularity: Array
    polarity: Array

    def rollcalls(self) -> pd.DataFrame:
        """Each roll call's log odds of a yea at the centre, and their rise to the right."""
        polarity = self.direction * self.polarity
        return table({"rollcall": self.terms, "popularity": self.popularity, "polarity": polarity})

    def influential_votes(self, author: object = None, n: int = 5) -> pd.DataFrame:
        """The votes that most favour an author's position over another.

        `estimate` is a log likelihood ratio. Against `position` 0, the centre, a high one makes
        the author extreme. Against -1 or 1, the leftmost or rightmost author, it holds them back
        from that end. `author` is one or more ICPSR ids, and defaults to everyone.
        """

        def log_likelihood(votes: Array, x: float) -> Array:
            call = self.rollcall[votes]
            odds = self.popularity[call] + x * self.polarity[call]
            return np.asarray(log_expit((2 * self.vote[votes] - 1) * odds))

        return self._influence(
            author, n, log_likelihood, {"rollcall": self.doc_ids, "vote": self.vote}
        )

    def _summary(self) -> list[str]:
        sizes = {"member": self.authors, "roll call": self.terms, "vote": self.vote}
        title = ", ".join(counted(len(values), noun) for noun, values in sizes.items())
        return [f"Roll-call model: {title}", *self._describe_scale()]


def fit_irt(votes: TableSource, *, seed: int = 0, verbose: bool = True) -> IrtFit:
    """Fit one-dimensional ideal points to roll-call votes.

    `votes` is anything that `read_voteview_votes` reads. Unanimous roll calls are left out.
    """
    seed, verbose = checks.random_seed(seed), checks.flag("verbose", verbose)
    everything, exclusions = load_votes(votes)
    share = everything.groupby("rollcall", sort=False)["vote"].transform("mean")
    cast = everything[share.between(0, 1, "neither")]
    for kind, column, reason in (
        ("roll call", "rollcall", "unanimous"),
        ("author", "author", "voted only on unanimous roll calls"),
    ):
        lost = sorted(set(everything[column].unique()) - set(cast[column].unique()))
        exclusions += [Exclusion(kind, name, reason) for name in lost]
    (author, authors), (call, calls) = (
        pd.factorize(cast[name].to_numpy(object), sort=True) for name in ("author", "rollcall")
    )
    check_authors(authors, "the votes")
    group = linked_groups(author, call)
    if group.any():
        raise PolscaleError(
            f"Members such as {listing([authors[0], authors[group.argmax()]])} share no roll "
            "call, even through others, so they cannot be compared. Fit one chamber at a time, as "
            "in read_voteview_votes(path, chamber='Senate')."
        )
    vote = cast["vote"].to_numpy(np.int8)
    with stage(verbose, "Roll calls") as tick:
        found = fit_factor(author, call, vote, partial(_logistic, 2 * vote - 1), 1, seed, tick)
    congress = pd.Series(calls, dtype=object).str.extract(r"^R[HS](\d{3})\d{4}$")[0].astype(float)
    concerns = []
    if not found.converged:
        concerns.append("The roll-call model did not converge. Fit fewer Congresses at a time.")
    if {"RH", "RS"} <= {name[:2] for name in calls} or len(vote) < _THIN_OVERLAP * len(
        authors
    ) * len(calls):
        concerns.append(
            "These votes span chambers or many Congresses, which few members link. Positions in "
            "different ones may not be comparable. Fit each on its own."
        )
    return IrtFit(
        estimator="variational",
        doc_ids=calls[call],
        terms=calls,
        exclusions=tuple(exclusions),
        warnings=tuple(map(warn, concerns)),
        histories=(found.history,),
        best_start=0,
        converged=found.converged,
        seed=seed,
        device="cpu",
        provenance=Provenance.of(fingerprint(authors, calls, author, call, vote)),
        authors=authors,
        doc_author=author,
        docvars=pd.DataFrame({"congress": congress.astype("Int32").take(call).array}),
        position=found.x,
        variance=found.variance,
        well_measured=np.ones(len(authors), bool),
        direction=usual_direction(found.x),
        rollcall=call,
        vote=vote,
        popularity=found.intercept,
        polarity=found.slope,
    )


def _logistic(side: Array, mean: Array, variance: Array) -> Expected:
    """Averaging a logistic curve over a normal is close to flattening it."""
    flatten = 1 / np.sqrt(1 + np.pi / 8 * variance)
    agrees = expit(side * flatten * mean)
    log_likelihood = float((np.log(agrees + 1e-300) / flatten).sum())
    return Expected(log_likelihood, side * (1 - agrees), flatten * agrees * (1 - agrees))
