"""How many topics suit a corpus, and whether there is room to fit them."""

import numpy as np
import scipy.sparse as sp
import torch

from polscale.common.checks import whole_number
from polscale.common.errors import PolscaleError, counted
from polscale.common.memory import require_memory, too_large
from polscale.kernels.runtime import find_device, free_on_gpu

MAX_TOPICS = 500
_MAX_DOCUMENTS_BY_TOPICS = 500_000_000


def default_topics(published: int, shape: tuple[int, int]) -> int:
    """The paper's number of topics from about 10,000 documents up, and fewer below that."""
    return int(np.clip(min(round(np.sqrt(shape[0]) / 2), shape[1] // 10), 2, published))


def check_topics(n_topics: object, shape: tuple[int, int], lowest: int) -> int:
    number = whole_number("n_topics", n_topics, lowest, MAX_TOPICS)
    for size, noun in zip(shape, ("usable document", "usable term"), strict=True):
        if number > size:
            raise PolscaleError(
                f"n_topics={number} is more than the dfm's {counted(size, noun)}. Ask for fewer "
                f"topics, such as n_topics={default_topics(number, shape)}, or give more text."
            )
        if number * size > _MAX_DOCUMENTS_BY_TOPICS:
            raise PolscaleError(
                f"{counted(size, noun)} times {number} topics is over the limit of "
                f"{_MAX_DOCUMENTS_BY_TOPICS:,}. Ask for fewer topics, or trim the dfm."
            )
    return number


def device_with_room(
    device: object, counts: sp.csr_array, n_topics: int, costs: tuple[int, int, int]
) -> torch.device:
    """`costs` are measured bytes: for each count, and for each document and term in each topic."""
    (n_docs, n_terms), chosen = counts.shape, find_device(device)
    needed = np.dot(costs, np.array([counts.nnz, n_docs * n_topics, n_terms * n_topics], float))
    job = f"Fitting {n_topics} topics to {counted(n_docs, 'document')}"
    if chosen.type == "cuda":
        if needed <= (free := free_on_gpu(chosen)):
            return chosen
        if device != "auto":
            raise too_large(needed, free, job, "That is on the GPU. Use device='cpu'.")
    require_memory(
        needed, job, "Ask for fewer topics, trim the dfm, or fit it in parts with fit_each()."
    )
    return torch.device("cpu")
