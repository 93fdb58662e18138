"""Numbering the chunks between spaces in a long text."""

import numpy as np

from polscale.common.fit import Array
from polscale.kernels.lanes import compiled


def number_chunks(text: bytearray, ends: Array) -> tuple[Array, Array, list[bytearray]]:
    """Each chunk's number, the count of chunks before each of `ends`, and the distinct chunks.

    ASCII spaces and control characters separate chunks, and one must stand at each end.
    """
    numbers, counts = np.empty(len(text) // 2 + 1, np.int32), np.empty(len(ends), np.int64)
    capacity = 1 << 20
    while True:
        spans = np.empty((capacity // 2, 2), np.int64)
        slots = np.full(capacity, -1, np.int32)
        distinct = _number(np.frombuffer(text, np.uint8), ends, slots, spans, numbers, counts)
        if distinct >= 0:
            return numbers[: counts[-1]], counts, [text[a:b] for a, b in spans[:distinct].tolist()]
        capacity *= 4


@compiled
def _number(
    text: Array, ends: Array, slots: Array, spans: Array, numbers: Array, counts: Array
) -> int:
    """-1 if the table of slots fills."""
    at = n = distinct = 0
    for document, end in enumerate(ends):
        while at < end:
            first, code = at, np.uint64(0)
            while text[np.uint64(at)] > 32:
                code = (code + text[np.uint64(at)]) * np.uint64(0x9E3779B97F4A7C15)
                at += 1
            slot, length = np.int64(code >> np.uint64(33)), at - first
            while length:
                slot &= len(slots) - 1
                if slots[slot] < 0:
                    if distinct == len(spans):
                        return -1
                    slots[slot], spans[distinct, 0], spans[distinct, 1] = distinct, first, at
                    distinct += 1
                known, same = spans[slots[slot], 0], 0
                if spans[slots[slot], 1] - known == length:
                    while (
                        same < length
                        and text[np.uint64(known + same)] == text[np.uint64(first + same)]
                    ):
                        same += 1
                if same == length:
                    numbers[n] = slots[slot]
                    n += 1
                    break
                slot += 1
            at += 1
        counts[document] = n
    return distinct
