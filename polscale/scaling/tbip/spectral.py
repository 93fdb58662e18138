"""The leading dimension of the authors' word choice, before any position is known."""

from typing import NamedTuple

import torch
from torch import Tensor

from polscale.kernels.polarity import linearised
from polscale.scaling.tbip.polarity import Expansion, expand
from polscale.scaling.tbip.usage import Usage

MOST_AUTHORS = 500  # a panel of fixed size keeps the eigenproblem from growing with the corpus


class Dimension(NamedTuple):
    vector: Tensor
    value: float
    prominence: float  # the eigenvalue over the spread of all the others


def similarity(
    tables: list[Usage], neutral: list[Expansion], panel: Tensor, n_authors: int
) -> Tensor:
    """Cross-products of the panel's residuals from each topic's common wording."""
    seat = panel.new_full((n_authors,), -1)
    seat[panel] = torch.arange(len(panel), device=panel.device)
    products = panel.new_zeros((len(panel), len(panel)), dtype=torch.float32)
    for usage, at in zip(tables, neutral, strict=True):
        seated = (seat[usage.authors] >= 0).nonzero()[:, 0]
        seats = seat[usage.authors[seated]]
        response, cells = linearised(expand(usage, 0 * usage.exposure, at), seated)
        information = cells.sum(0) + at.ridge
        residual = response.addcmul_(cells, response.sum(0) / information, value=-1)
        residual *= information.rsqrt()
        products[seats[:, None], seats] += residual @ residual.T
    return products


def leading_dimension(products: Tensor) -> Dimension:
    """Of the correlations between authors, leaving out each author's own."""
    norm = products.diagonal().clamp(min=1e-9).sqrt()
    correlation = (products / torch.outer(norm, norm)).double().fill_diagonal_(0)
    correlation = correlation - correlation.mean(0)
    values, vectors = torch.linalg.eigh(correlation - correlation.mean(1, keepdim=True))
    prominence = values[-1] / values[:-1].std().clamp(min=1e-12)
    return Dimension(vectors[:, -1].float(), float(values[-1]), float(prominence))
