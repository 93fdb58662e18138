"""The leading dimension of the authors' word choice, before any position is known."""

from collections.abc import Iterable

import torch
from torch import Tensor

from polscale.scaling.tbip import polarity
from polscale.scaling.tbip.usage import Usage

MOST_AUTHORS = 500  # a panel of fixed size keeps the eigenproblem from growing with the corpus


def similarity(
    tables: Iterable[tuple[Usage, tuple[Tensor, Tensor]]], panel: Tensor, n_authors: int
) -> Tensor:
    """Cross-products of the panel's residuals from each table's neutral level and tilt."""
    seat = panel.new_full((n_authors,), -1)
    seat[panel] = torch.arange(len(panel), device=panel.device)
    products = panel.new_zeros((len(panel), len(panel)), dtype=torch.float32)
    for usage, neutral in tables:
        seated = seat[usage.authors] >= 0
        seats, exposure = seat[usage.authors[seated]], usage.exposure[seated]
        now = polarity.linearise(usage.table()[seated], exposure, torch.zeros_like(exposure), *neutral)
        information = now.information.sum(0) + polarity.RIDGE
        residual = (now.response - now.information * (now.response.sum(0) / information)) / information.sqrt()
        products[seats[:, None], seats] += residual @ residual.T
    return products


def leading_dimension(products: Tensor) -> tuple[float, Tensor]:
    """The top eigenvalue and vector of the correlations, without each author's own."""
    norm = products.diagonal().clamp(min=1e-9).sqrt()
    correlation = (products / torch.outer(norm, norm)).double().fill_diagonal_(0)
    correlation = correlation - correlation.mean(0)
    values, vectors = torch.linalg.eigh(correlation - correlation.mean(1, keepdim=True))
    return float(values[-1]), vectors[:, -1].float()
