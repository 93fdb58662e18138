"""Topic shares over time: the paper's local linear trend on their log odds.

    log odds[t] = level[t] + noise,  level[t] = level[t-1] + slope[t-1] + shock,
    slope[t] = slope[t-1] + shock

The log odds are against the first topic. They and the states are missing data with a Gaussian
posterior, and the variances are maximised. docs/dynamic-topics.md has the derivation.

All of this is tiny, and serial in time, so its tensors stay on the host.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from polscale.kernels.smoother import Smoothed, smooth

# The paper's priors. A variance is InverseGamma(degrees / 2, scale / 2).
NOISE_PRIOR = (5.0, 5.0)
SHOCK_PRIOR = (1.0, 1.0)
INITIAL_VARIANCE = 25.0
RECESS_VARIANCE = 10.0


@dataclass(frozen=True)
class Dynamics:
    """The posterior is the prior times a Gaussian factor for each period and topic."""

    site_precision: Tensor
    site_shift: Tensor  # precision times mean
    noise_variance: Tensor  # periods x (topics - 1): the paper's V, fixed where there is no sitting
    shock_variance: Tensor
    states: Smoothed
    mean: Tensor  # of the log odds
    variance: Tensor
    penalty: float  # log prior of the variances, less the posterior's divergence from the prior

    @cached_property
    def log_shares(self) -> Tensor:
        """A lower bound on E[log share], by Jensen's inequality."""
        mean, variance = (torch.nn.functional.pad(x, (1, 0)) for x in (self.mean, self.variance))
        return mean - torch.logsumexp(mean + variance / 2, 1, keepdim=True)

    def objective(self, speeches: Tensor) -> float:
        return float((speeches * self.log_shares).sum()) + self.penalty


def begin(speeches: Tensor) -> Dynamics:
    """`speeches` holds the expected number of speeches in each period on each topic."""
    sitting, overall = speeches.sum(1, keepdim=True) > 0, speeches.sum(0) + 0.5
    padded = speeches + 0.5 * overall / overall.mean()
    precision = sitting * padded[:, 1:]
    noise, shocks = torch.ones_like(overall[1:]), overall.new_full((2, len(overall) - 1), 0.01)
    shift = precision * (padded[:, 1:] / padded[:, :1]).log()
    return _posterior(precision, shift, sitting, noise, shocks)


def improve(now: Dynamics, speeches: Tensor) -> Dynamics:
    """One step on the posterior and on the variances, shortened until the objective rises."""
    total = speeches.sum(1, keepdim=True)
    sitting = total > 0
    expected = total * (now.log_shares[:, 1:] + now.variance / 2).exp()
    # A Newton step on each log odds, kept short enough for its quadratic model to hold.
    old_gradient = now.site_shift - now.site_precision * now.mean
    reach = expected + 1 / now.noise_variance
    change = (speeches[:, 1:] - expected - old_gradient).clamp(-reach, reach)
    shift = expected * now.mean + old_gradient + change

    kept = 1 / (1 + now.noise_variance * now.site_precision)
    pull = now.noise_variance * kept * (now.site_shift - now.site_precision * now.states.level)
    squared_noise = (
        pull**2 + now.noise_variance * kept + (1 - kept) ** 2 * now.states.level_variance
    )
    noise = _mode(NOISE_PRIOR, (squared_noise * sitting).sum(0), sitting.sum())
    shocks = _mode(SHOCK_PRIOR, now.states.squared_shocks, len(speeches))

    before, old_noise = now.objective(speeches), now.noise_variance[sitting[:, 0]][0]
    for step in (1, 1 / 2, 1 / 8, 1 / 64, 1 / 1024):
        candidate = _posterior(
            now.site_precision.lerp(expected, step),
            now.site_shift.lerp(shift, step),
            sitting,
            old_noise.lerp(noise, step),
            now.shock_variance.lerp(shocks, step),
        )
        if candidate.objective(speeches) >= before:
            return candidate
    return now


def _posterior(
    precision: Tensor, shift: Tensor, sitting: Tensor, noise: Tensor, shocks: Tensor
) -> Dynamics:
    noise_variance = torch.where(sitting, noise, RECESS_VARIANCE)
    kept = 1 / (1 + noise_variance * precision)
    states = smooth(kept * shift, kept * precision, shocks, INITIAL_VARIANCE)
    mean = kept * (states.level + noise_variance * shift)
    variance = kept * noise_variance + kept**2 * states.level_variance
    log_normaliser = (
        states.log_evidence.sum() + (kept.log() + kept * noise_variance * shift**2).sum() / 2
    )
    divergence = (shift * mean - precision * (mean**2 + variance) / 2).sum() - log_normaliser
    penalty = _log_density(NOISE_PRIOR, noise) + _log_density(SHOCK_PRIOR, shocks) - divergence
    return Dynamics(
        precision, shift, noise_variance, shocks, states, mean, variance, float(penalty)
    )


def _mode(prior: tuple[float, float], squares: Tensor, n: Tensor | int) -> Tensor:
    degrees, scale = prior
    return (scale + squares) / (degrees + n + 2)


def _log_density(prior: tuple[float, float], variance: Tensor) -> Tensor:
    shape, scale = prior[0] / 2, prior[1] / 2
    constant = shape * math.log(scale) - math.lgamma(shape)
    return (constant - (shape + 1) * variance.log() - scale / variance).sum()
