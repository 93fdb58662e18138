"""Coordinate ascent on the evidence lower bound of the published TBIP.

    y[d, v] ~ Poisson(w[a] * sum_k theta[d, k] * beta[v, k] * exp(x[a] * eta[v, k]))

theta and beta have Gamma factors, eta and x Gaussian ones. docs/tbip.md derives the updates.
"""

import math
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor

from polscale.common.progress import Tick
from polscale.kernels.allocate import Allocation, allocate
from polscale.kernels.gamma import GammaUpdate, update_gamma
from polscale.kernels.tilt import sum_over_nodes, sum_over_terms
from polscale.scaling.tbip.factorization import PRIOR, Factorization
from polscale.scaling.tbip.interpolation import interpolate
from polscale.scaling.tbip.speeches import Speeches

_MOMENTUM = 0.9
_WINDOW = 5  # sweeps over which the gain is averaged for the stopping rule
_MAX_SWEEPS = 1000
_SMALLEST_STEP = 1 / 64


@dataclass(frozen=True)
class Posterior:
    """The variational factors. theta's rate has a row per author."""

    theta: GammaUpdate
    theta_rate: Tensor
    beta: GammaUpdate
    beta_rate: Tensor
    eta: Tensor
    eta_variance: Tensor
    x: Tensor


@dataclass(frozen=True)
class Point:
    """A posterior with what one pass over the data says about it."""

    posterior: Posterior
    allocation: Allocation
    mass: Tensor  # sum_v E[beta * exp(x * eta)] and two derivatives: 3 x authors x topics
    x_variance: Tensor
    bound: float


@dataclass
class Ascent:
    """One start's climb. It can be stopped at a loose tolerance and taken up again."""

    speeches: Speeches
    point: Point
    free: Tensor  # the authors whose positions may move
    history: list[float] = field(default_factory=list)
    converged: bool = False

    def climb(self, tolerance: float, tick: Tick) -> None:
        """Sweep until the bound gains under `tolerance` per counted word and sweep."""
        enough = tolerance * _WINDOW * float(self.speeches.counts.sum(dtype=np.float64))
        previous, step, history = self.point, 1.0, self.history
        while len(history) <= _WINDOW or history[-1] - history[-1 - _WINDOW] >= enough:
            if len(history) >= _MAX_SWEEPS:
                self.converged = False
                return
            proposal = _propose(self.speeches, self.point, previous, step, self.free)
            candidate = evaluate(self.speeches, proposal)
            if candidate.bound >= self.point.bound:  # false for NaN too
                previous, self.point, step = self.point, candidate, min(1.0, 2 * step)
                history.append(candidate.bound)
            elif previous is not self.point:
                previous = self.point  # drop the momentum first, and only then shorten the step
            elif step > _SMALLEST_STEP:
                step /= 4
            else:
                break  # no step helps: the bound is flat to within rounding
            tick()
        self.converged = math.isfinite(self.point.bound)


def begin(speeches: Speeches, start: Factorization, x: Tensor, free: Tensor) -> Ascent:
    """Start from a factorization, with no polarity, and with the authors at `x`."""
    weight = speeches.verbosity
    beta_shape, author_shape = PRIOR + start.by_term, speeches.by_author(PRIOR + start.by_doc)
    beta_rate = torch.ones_like(beta_shape[0])
    for _ in range(200):  # only the priors share a topic's scale between theta and beta, slowly
        theta_rate = PRIOR + weight * beta_shape.sum(0) / beta_rate
        exposure = weight * author_shape / theta_rate
        mass, intensity = beta_shape.sum(0) / beta_rate, (author_shape / theta_rate).sum(0)
        surplus = len(beta_shape) - len(start.by_doc)
        shift = (surplus + (surplus**2 + 4 * mass * intensity).sqrt()) / (2 * mass)
        beta_rate = (PRIOR + exposure.sum(0)) / shift.clamp(0.1, 10)
    beta_rate = beta_rate.expand_as(beta_shape)
    posterior = Posterior(
        update_gamma(start.by_doc, start.by_doc, 0.0, PRIOR, theta_rate, speeches.author),
        theta_rate,
        update_gamma(start.by_term, start.by_term, 0.0, PRIOR, beta_rate, _rows(beta_shape)),
        beta_rate,
        torch.zeros_like(beta_shape),
        1 / (1 + beta_shape / beta_rate * ((x * x) @ exposure)),
        x,
    )
    return Ascent(speeches, evaluate(speeches, posterior), free)


def evaluate(speeches: Speeches, q: Posterior) -> Point:
    allocation = allocate(speeches.layout, q.theta.geometric, q.beta.geometric, (q.x, q.eta))
    beta_mean = q.beta.shape / q.beta_rate
    nodes, weights = _stand_ins(q.x, q.eta, q.eta_variance)
    # One product at a time: inside R, torch's batched product binds to R's BLAS and crashes.
    at_nodes = sum_over_terms(nodes, beta_mean, q.eta, q.eta_variance)
    mass = torch.stack([weights @ derivative for derivative in at_nodes])
    intensity = speeches.by_author(q.theta.shape).double() / q.theta_rate
    exposure = speeches.verbosity * intensity
    # The best variance of x, to second order. It leaves only the two terms in `authors`.
    x_variance = 1 / (1 + (exposure * mass[2]).sum(1).clamp(min=0))
    authors = (x_variance.log() - q.x**2).sum() / 2
    likelihood = allocation.log_rate - (exposure * mass[0]).sum() + speeches.constant
    theta_rates = _total(speeches.n_documents[:, None] * (q.theta_rate.double() / PRIOR).log())
    gammas = q.theta.shape_term + q.beta.shape_term
    gammas = gammas - PRIOR * (theta_rates + intensity.sum())
    gammas = gammas - PRIOR * _total((q.beta_rate / PRIOR).log() + beta_mean)
    polarities = _total(1 + q.eta_variance.log() - q.eta_variance - q.eta**2) / 2
    bound = float(likelihood + gammas + polarities + authors)
    return Point(q, allocation, mass.float(), x_variance, bound)


def _propose(
    speeches: Speeches, point: Point, previous: Point, step: float, free: Tensor
) -> Posterior:
    """Update theta with x, then beta with eta, for the counts' present split over the topics."""
    q, now, before = point.posterior, point.allocation, previous.allocation
    momentum = 0.0 if previous is point else _MOMENTUM
    weight, (mass, mass_slope, mass_bend) = speeches.verbosity, point.mass
    rate = PRIOR + weight * mass
    exposure = (
        weight * (PRIOR * speeches.n_documents[:, None] + speeches.by_author(now.by_doc)) / rate
    )
    gradient = now.polarity_by_author.float() - (exposure * mass_slope).sum(1) - q.x
    curvature = 1 + (exposure * (mass_bend - weight * mass_slope**2 / rate)).sum(1).clamp(min=0)
    reach = 0.25 * q.x.std()
    move = (step * free * (gradient / curvature).clamp(-reach, reach))[:, None]
    mass, x = mass + move * mass_slope + move**2 * mass_bend / 2, q.x + move[:, 0]
    theta_rate = PRIOR + weight * mass
    theta = update_gamma(now.by_doc, before.by_doc, momentum, PRIOR, theta_rate, speeches.author)
    exposure = weight * speeches.by_author(theta.shape) / theta_rate

    nodes, weights = _stand_ins(x, q.eta, q.eta_variance)
    use, use_x, use_xx = sum_over_nodes(
        nodes, (weights.T @ exposure.double()).float(), q.eta, q.eta_variance
    )
    beta_rate = PRIOR + use.clamp(min=0)
    beta_mean, centre = (PRIOR + now.by_term) / beta_rate, use_x / beta_rate
    information = beta_mean * use_xx.clamp(min=0)
    curvature = 1 + (information - beta_mean * use_x * centre).clamp(min=0)  # beta profiled out
    gradient = now.position_by_term - beta_mean * use_x - q.eta
    reach = 0.7 / x.abs().max()
    move = step * (gradient / curvature).clamp(-reach, reach)
    variance = torch.lerp(q.eta_variance, 1 / (1 + information), step)
    beta_rate = beta_rate * torch.exp(
        move * centre
        + ((curvature - 1) * move**2 + information * (variance - q.eta_variance))
        / (2 * (PRIOR + now.by_term))
    )
    beta = update_gamma(now.by_term, before.by_term, momentum, PRIOR, beta_rate, _rows(beta_rate))
    eta = q.eta + move

    # Stretching x against eta leaves the rates alone, so ordinary steps barely move this way.
    learned = _total(1 - variance) + _total(x * x + point.x_variance - 1)
    stretch = ((_total(eta * eta) / learned.clamp(min=1e-9)) ** (step / 2)).clamp(0.8, 1.25).float()
    variance = variance / (variance + (1 - variance) * stretch**2)
    return Posterior(theta, theta_rate, beta, beta_rate, eta / stretch, variance, x * stretch)


def _stand_ins(x: Tensor, eta: Tensor, variance: Tensor) -> tuple[Tensor, Tensor]:
    steepness = eta.abs().max() + x.abs().max() * variance.max()
    on_host = torch.cat([x, steepness[None]]).cpu().numpy()
    found = x.new_tensor(
        np.vstack(interpolate(on_host[:-1], float(on_host[-1]))), dtype=torch.float64
    )
    return found[0].float(), found[1:]


def _rows(matrix: Tensor) -> Tensor:
    return torch.arange(len(matrix), device=matrix.device)


def _total(values: Tensor) -> Tensor:
    return values.sum(-1).sum(dtype=torch.float64)
