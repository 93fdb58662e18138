"""The fitted topics and polarities, and the rates that they give at any position."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp
import torch

from polscale.common.fit import Array
from polscale.kernels.rows import Rows
from polscale.kernels.topic_tables import count_ratios
from polscale.scaling.tbip.ascent import Posterior
from polscale.scaling.tbip.speeches import Speeches


@dataclass(frozen=True)
class Wording:
    """Posterior means in the model's own units, in which an author is at centre + spread * x."""

    intensity: Array  # verbosity times theta: documents x topics
    beta: Array  # terms x topics, as are the next two
    eta: Array
    eta_variance: Array
    centre: float
    spread: float

    @classmethod
    def of(cls, speeches: Speeches, q: Posterior, measured: Array) -> "Wording":
        intensity = q.theta.shape * (speeches.verbosity / q.theta_rate)[speeches.author]
        tensors = intensity, q.beta.shape / q.beta_rate, q.eta, q.eta_variance, q.x.double()
        theta, beta, eta, variance, x = (tensor.cpu().contiguous().numpy() for tensor in tensors)
        centre, spread = x[measured].mean(), x[measured].std(ddof=1)
        return cls(theta, beta, eta, variance, float(centre), max(float(spread), 1e-6))

    def reordered(self, docs: Array, topics: Array) -> "Wording":
        by_term = {name: getattr(self, name)[:, topics] for name in ("beta", "eta", "eta_variance")}
        return replace(self, intensity=self.intensity[docs][:, topics], **by_term)

    def expected_rates(self, x: float) -> Array:
        """E[beta * exp(eta * t)] for an author at `x` on the standardised scale."""
        t = self.centre + self.spread * x
        return np.asarray(
            self.beta * np.exp(t * self.eta + t * t * self.eta_variance / 2, dtype=float)
        )

    def log_likelihood(self, counts: sp.csr_array, docs: Array, x: float) -> Array:
        """Of each of these documents, were its author at `x`, up to a constant."""
        rates = self.beta * np.exp(float(self.centre + self.spread * x) * self.eta)
        counts, intensity = counts[docs], self.intensity[docs]
        rows = Rows.of(counts, torch.device("cpu"))
        ratios = count_ratios(
            rows, torch.from_numpy(intensity), torch.from_numpy(rates)
        ).value.numpy()
        said = np.add.reduceat(-counts.data * np.log(ratios, dtype=float), counts.indptr[:-1])
        return np.asarray(said - intensity @ rates.sum(0, dtype=float))
