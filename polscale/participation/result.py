"""The fitted regressions, and their tables."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import ndtr

from polscale.common.errors import counted
from polscale.common.fit import Array, Exclusion, exclusion_table, freeze, summary_text
from polscale.common.provenance import Provenance
from polscale.common.tables import interval, table


@dataclass(frozen=True)
class Regression:
    estimate: Array  # NaN where a coefficient is not identified
    std_error: Array
    fitted: Array
    alpha: float = np.nan
    log_likelihood: float = np.nan
    n_parameters: float = np.nan
    converged: bool = False
    note: str | None = None


@dataclass(frozen=True)
class Model:
    topic: str
    label: str
    kind: str
    authors: Array
    counts: Array
    regression: Regression

    def about(self) -> dict[str, str]:
        return {"label": self.label, "kind": self.kind}


@dataclass(frozen=True, repr=False, eq=False)
class ParticipationFit:
    """One negative-binomial model for each topic, each group of topics, and the total.

    In its tables, `topic` is text: a topic's number, a group's name, or "total".
    """

    terms: tuple[str, ...]
    models: tuple[Model, ...]
    exclusions: tuple[Exclusion, ...]
    warnings: tuple[str, ...]
    provenance: Provenance

    def __post_init__(self) -> None:
        freeze(self)

    def tidy(self) -> pd.DataFrame:
        """Each model's coefficients, on the log scale, with Wald tests and 95% intervals."""
        parts = []
        for model in self.models:
            found = interval(model.regression.estimate, model.regression.std_error)
            with np.errstate(divide="ignore", invalid="ignore"):
                z = found["estimate"] / found["std.error"]
            limits = {name: found.pop(name) for name in ("conf.low", "conf.high")}
            tests = {"statistic": z, "p.value": 2 * ndtr(-np.abs(z))}
            keys = {"topic": model.topic, "term": self.terms}
            parts.append(pd.DataFrame(keys | found | tests | limits | model.about()))
        return table(pd.concat(parts))

    def glance(self) -> pd.DataFrame:
        """One row for each model. `alpha` is the reciprocal of MASS's theta."""
        rows = [
            {
                "topic": model.topic,
                "nobs": len(model.counts),
                "alpha": (found := model.regression).alpha,
                "logLik": found.log_likelihood,
                "AIC": 2 * (found.n_parameters - found.log_likelihood),
                "converged": found.converged,
                "note": found.note,
            }
            | model.about()
            for model in self.models
        ]
        return table(pd.DataFrame(rows))

    def augment(self) -> pd.DataFrame:
        """Each author's count on each topic, beside the count that the model expects."""
        parts = [
            pd.DataFrame(
                {"topic": model.topic, "author": model.authors, "count": model.counts.astype(int)}
                | {".fitted": model.regression.fitted}
                | model.about()
            )
            for model in self.models
        ]
        return table(pd.concat(parts))

    def dropped(self) -> pd.DataFrame:
        """Every author, document or topic that the regressions left out, with the reason."""
        return exclusion_table("participation", self.exclusions)

    def with_labels(self, labels: tuple[str, ...]) -> "ParticipationFit":
        models = (
            replace(model, label=labels[int(model.topic) - 1]) if model.kind == "topic" else model
            for model in self.models
        )
        return replace(self, models=tuple(models))

    def __repr__(self) -> str:
        settings, last = self.provenance.settings, self.models[-1]
        rows = self.tidy().tail(len(self.terms))[["term", "estimate", "std.error", "p.value"]]
        lines = [
            f"Floor participation: {counted(len(self.models), 'negative-binomial model')} of "
            f"{settings['outcome']}, {settings['formula']}",
            f"For {last.label}, with {counted(len(last.counts), 'member')}:",
            rows.round(3).to_string(index=False),
        ]
        return summary_text(lines, self.exclusions, self.warnings)
