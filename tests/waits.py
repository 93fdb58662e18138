"""Counts the calls that would make the host wait for a GPU, on a machine that need not have one."""

import sys
from collections import Counter

import torch
from torch.overrides import TorchFunctionMode

_READS = {"__bool__", "__float__", "__index__", "__int__", "cpu", "item", "tolist"}
_SIZED_BY_DATA = {"bincount", "masked_select", "nonzero", "unique"}
_UPLOADS = {"as_tensor", "new_tensor", "tensor"}


def _blocks(index):
    """A mask must be counted, a list uploaded, and a single number read."""
    if isinstance(index, tuple):
        return any(map(_blocks, index))
    if isinstance(index, torch.Tensor):
        return index.dtype == torch.bool or not index.ndim
    return isinstance(index, list)


class Waits(TorchFunctionMode):
    """`places` counts them by the function that made the call. It sees this thread only."""

    def __init__(self):
        super().__init__()
        self.places = Counter()

    def __torch_function__(self, func, types, args=(), kwargs=None):
        name = getattr(func, "__name__", "")
        if name in _READS | _SIZED_BY_DATA | _UPLOADS or (
            name in ("__getitem__", "__setitem__") and _blocks(args[1])
        ):
            frame = sys._getframe(1)
            while not frame.f_globals["__name__"].startswith("polscale"):
                frame = frame.f_back
            self.places[f"{frame.f_globals['__name__']}.{frame.f_code.co_qualname}"] += 1
        return func(*args, **(kwargs or {}))
