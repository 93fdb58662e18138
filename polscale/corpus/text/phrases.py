"""Phrases. Each word of a text is counted once: alone, or in its longest phrase."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import scipy.sparse as sp

from polscale.common.fit import Array
from polscale.corpus.text.words import Words

Keep = Callable[[sp.csr_array], Array]


def common_phrases(words: Words, longest: int, keep: Keep) -> list[str]:
    """Those that pass `keep`. A phrase can pass only if its beginning and its last word do."""
    if longest < 2:
        return []
    common = keep(words.count(words.stream, None, len(words.names)))[words.stream]
    at, names, phrases = np.flatnonzero(common), words.names, []
    ids, continues = words.stream[at], np.append(common & words.joined, False)
    for step in range(1, longest):
        grows = continues[at + step]
        at = at[grows]
        if not len(at):
            break
        ids, keys = pd.factorize(
            ids[grows].astype(np.int64) * len(words.names) + words.stream[at + step]
        )
        passes = keep(words.count(ids.astype(np.int32), at, len(keys)))
        pairs = zip(*np.divmod(keys[passes], len(words.names)), strict=True)
        names = [f"{names[head]} {words.names[tail]}" for head, tail in pairs]
        phrases += names
        at, ids = at[passes[ids]], (np.cumsum(passes) - 1)[ids[passes[ids]]]
    return phrases


def count_terms(words: Words, phrases: Sequence[str]) -> tuple[sp.csr_array, list[str]]:
    """Longer phrases claim their words first, and of two that overlap, the earlier one."""
    term, n_words = words.stream.copy(), len(words.names)
    free, index = np.ones(len(term), bool), {name: i for i, name in enumerate(words.names)}
    spelled = [[index.get(word, -1) for word in phrase.split(" ")] for phrase in phrases]
    for length in sorted(set(map(len, spelled)), reverse=True):
        chosen = [i for i, ids in enumerate(spelled) if len(ids) == length and -1 not in ids]
        if not chosen:
            continue
        table = np.array([spelled[i] for i in chosen])
        opens = np.isin(np.arange(n_words), table[:, 0])[words.stream]
        at, continues = np.flatnonzero(free & opens), np.append(free & words.joined, False)
        here, there = words.stream[at].astype(np.int64), table[:, 0]
        for step in range(1, length):
            grows = continues[at + step]
            there, keys = pd.factorize(there * n_words + table[:, step])
            at = at[grows]
            here = pd.Index(keys).get_indexer(here[grows] * n_words + words.stream[at + step])
            at, here = at[here >= 0], here[here >= 0]
        clear = _without_overlaps(at, length)
        at = at[clear]
        term[at] = n_words + np.array(chosen)[here[clear]]
        for step in range(length):
            free[at + step] = False
            if step:
                term[at + step] = -1
    at = np.flatnonzero(term >= 0)
    return words.count(term[at], at, n_words + len(phrases)), [*words.names, *phrases]


def _without_overlaps(at: Array, length: int) -> Array:
    clear, contested = np.ones(len(at), bool), np.flatnonzero(np.diff(at) < length) + 1
    before = reach = -1
    for i, place, previous in zip(
        contested.tolist(), at[contested].tolist(), at[contested - 1].tolist(), strict=True
    ):
        if i - 1 != before:
            reach = previous + length
        if place < reach:
            clear[i] = False
        else:
            reach = place + length
        before = i
    return clear
