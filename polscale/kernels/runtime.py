"""Where kernels run: the device, the threads, and the choice between a kernel's two forms."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from itertools import pairwise
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from polscale.common.collector import collector_paused
from polscale.common.errors import PolscaleError
from polscale.common.fit import Array
from polscale.common.progress import redraw
from polscale.kernels.lanes import WIDTH

Item = TypeVar("Item")
Result = TypeVar("Result")

# With fewer counts than this, the time goes to the interpreter, and threads only queue for it.
_SMALL_FIT = 200_000

_pool: ContextVar[ThreadPoolExecutor | None] = ContextVar("pool", default=None)
_threads: ContextVar[int] = ContextVar("threads", default=1)


def find_device(name: object) -> torch.device:
    if not isinstance(name, str) or not re.fullmatch(r"auto|cpu|cuda(:\d+)?", name):
        raise PolscaleError(f"`device` must be 'auto', 'cpu', 'cuda' or 'cuda:N', not {name!r}.")
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise PolscaleError(
            f"device={name!r} was asked for, but torch {torch.__version__} finds no such GPU. "
            "Use device='cpu', or install a CUDA build of torch on a machine with an NVIDIA GPU."
        )
    return device


def free_on_gpu(device: torch.device) -> int:
    """In bytes, counting what torch keeps from earlier fits, and leaving room for scratch."""
    idle = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
    return int(0.75 * (torch.cuda.mem_get_info(device.index)[0] + idle))


def is_fused(device: torch.device) -> bool:
    """Whether kernels take their numba form on this device."""
    return device.type == "cpu"


@contextmanager
def worker_threads(n_counts: int) -> Iterator[None]:
    """Move torch's threads to `in_parallel` for the length of a fit.

    Torch splits a sum by the number of its threads, which changes the rounding and, after
    hundreds of sweeps, the tables. `in_parallel` splits work by the data alone.
    """
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        if n_counts < _SMALL_FIT:
            with _share(1), collector_paused(), torch.inference_mode():
                yield
        else:
            with _share(threads):
                yield
    finally:
        torch.set_num_threads(threads)


@contextmanager
def _share(threads: int) -> Iterator[None]:
    pool = ThreadPoolExecutor(threads) if threads > 1 else None
    pool_token, threads_token = _pool.set(pool), _threads.set(threads)
    try:
        yield
    finally:
        _pool.reset(pool_token)
        _threads.reset(threads_token)
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)


def in_parallel(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Map over the fit's threads. Threads beyond one per item serve the items' own calls."""
    items, pool = list(items), _pool.get()
    if pool is None or len(items) < 2:
        return [function(item) for item in items]
    spare = _threads.get() // len(items)

    def run(item: Item) -> Result:
        with _share(spare):
            return function(item)

    tasks = [pool.submit(copy_context().run, run, item) for item in items]
    while wait(tasks, timeout=0.2).not_done:
        redraw()
    return [task.result() for task in tasks]


def row_blocks(n_rows: int, work: int, per_block: int = 200_000) -> list[slice]:
    """Up to 16 ranges of rows, fewer when the work would not repay a thread."""
    n_blocks = max(min(work // per_block, 16, n_rows), 1)
    edges = [n_rows * block // n_blocks for block in range(n_blocks + 1)]
    return [slice(start, stop) for start, stop in pairwise(edges)]


def thread_blocks(work: Array, per_block: int) -> list[slice]:
    """At most one range of rows for each thread, with about equal work, given each row's.

    Only for results that the ranges do not affect. Fewer ranges read their input more in order.
    """
    n_blocks = max(min(int(work.sum()) // per_block, _threads.get()), 1)
    cuts = np.searchsorted(work.cumsum() - work / 2, work.sum() * np.arange(1, n_blocks) / n_blocks)
    return [slice(start, stop) for start, stop in pairwise([0, *cuts.tolist(), len(work)])]


def scratch_values(device: torch.device) -> int:
    """From all of a GPU's memory and not what is free, so that a seed's sums keep their order."""
    if device.type == "cuda":
        return int(torch.cuda.get_device_properties(device).total_memory) // 512
    return 1 << 24


def scratch_blocks(n_items: int, width: int, device: torch.device) -> list[slice]:
    """Ranges of items for a kernel's torch form, which holds `width` values for each."""
    step = max(scratch_values(device) // (width + 8), 1)  # indices take the room of 8 values
    return [slice(start, min(start + step, n_items)) for start in range(0, n_items, step)]


def padded(matrix: Tensor, multiple: int = WIDTH) -> Array:
    """A contiguous float32 array with zero columns added to fill whole vectors."""
    n_rows, n_columns = matrix.shape
    width = n_columns + -n_columns % multiple
    whole = matrix._base
    # One kernel's output is the next one's input, and still lies in its padded buffer.
    if (
        whole is None
        or (whole.shape, whole.stride()) != ((n_rows, width), matrix.stride())
        or whole.data_ptr() != matrix.data_ptr()
        or whole[:, n_columns:].numpy().any()
    ):
        wide = zeros((n_rows, width))
        wide[:, :n_columns] = matrix.numpy()
        return wide
    return whole.float().contiguous().numpy()


def unpadded(array: Array, n_columns: int) -> Tensor:
    return torch.from_numpy(array)[:, :n_columns]


def empty(shape: tuple[int, ...]) -> Array:
    """Float32 in NumPy's memory, which comes in huge pages, begun on a cache line."""
    size = math.prod(shape)
    spare = np.empty(size + 16, np.float32)
    start = -spare.ctypes.data % 64 // spare.itemsize
    return spare[start : start + size].reshape(shape)


def zeros(shape: tuple[int, ...]) -> Array:
    array = empty(shape)
    array.fill(0)
    return array
