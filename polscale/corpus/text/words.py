"""From tokens to the words that count: lower case, stemmed, and without those that are removed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp

from polscale.common.errors import PolscaleError, needs_extra
from polscale.common.fit import Array
from polscale.common.progress import Tick
from polscale.corpus.text.recipes import Recipe
from polscale.corpus.text.tokens import blank_language, has_letter, lemmatise, tokenise
from polscale.corpus.text.wordlists import POLITICAL, POSTAL_CODES


@dataclass(frozen=True)
class Words:
    stream: Array  # places in `names`
    start: Array  # of each text in the stream
    joined: Array  # whether each word directly follows the one before it
    names: list[str]
    removed: dict[str, str]  # with the reasons

    def count(self, ids: Array, at: Array | None, width: int) -> sp.csr_array:
        """Texts x `width` counts of `ids`, which stand at the ascending places `at`, or at all."""
        start = self.start if at is None else np.searchsorted(at, self.start)
        shape = len(start) - 1, width
        tokens = sp.csr_array((np.ones(len(ids), np.int32), ids, start.astype(np.int32)), shape)
        # The product adds up repeats in one pass, where sum_duplicates would sort.
        return tokens @ sp.eye_array(width, dtype=np.int32, format="csr")


def find_words(texts: Sequence[str], recipe: Recipe, tick: Tick) -> Words:
    language = blank_language(recipe.language)
    stem = _stemmer(recipe.language) if recipe.form == "stem" else list
    if recipe.form == "lemma":
        tokens = lemmatise(texts, recipe.language, recipe.model, tick)
    else:
        tokens = tokenise(texts, language, tick)
    lower = np.array([t.lower().replace("\u2019", "'") for t in tokens.types], dtype=object)
    unwanted = dict.fromkeys(language.Defaults.stop_words if recipe.stopwords else (), "stop word")
    for kind, entries in POLITICAL.items():
        unwanted |= dict.fromkeys(entries if recipe.political else (), kind)
    unwanted |= dict.fromkeys(recipe.remove, "asked for in `remove`")

    removed, kept = {}, np.fromiter(map(has_letter, lower), bool, len(lower))
    # These go only when capitalised, so that Senator Young does not cost the corpus "young".
    proper = dict.fromkeys(POSTAL_CODES if recipe.political else (), "place name")
    proper |= dict.fromkeys(recipe.surnames, "member's name")
    for i in np.flatnonzero(kept):
        word = lower[i].rstrip(".")
        reason = unwanted.get(word) or (None if tokens.types[i].islower() else proper.get(word))
        if reason:
            removed[lower[i]], kept[i] = reason, False
    ids = np.full(len(lower), -1, np.int32)
    ids[kept], names = pd.factorize(np.array(stem(list(lower[kept])), dtype=object))
    stream = ids[tokens.stream]
    phrases = {tuple(entry.split()): reason for entry, reason in unwanted.items() if " " in entry}
    for phrase, at in _occurrences(list(phrases), tokens.stream, tokens.start, lower):
        stream[at], removed[" ".join(phrase)] = -1, phrases[phrase]

    counts = stream >= 0
    joined = np.roll(counts, 1)
    joined[tokens.start[tokens.start < len(stream)]] = False
    at = np.flatnonzero(counts)
    return Words(stream[at], np.searchsorted(at, tokens.start), joined[at], list(names), removed)


def _stemmer(language: str) -> Callable[[list[str]], list[str]]:
    with needs_extra("text"):
        import Stemmer
    try:
        return Stemmer.Stemmer({"nb": "no"}.get(language, language), 0).stemWords
    except KeyError as error:
        raise PolscaleError(
            f"Snowball has no stemmer for {language!r}. Use form='word'."
        ) from error


def _occurrences(
    phrases: list[tuple[str, ...]], stream: Array, start: Array, lower: Array
) -> list[tuple[tuple[str, ...], Array]]:
    """The places of each phrase that occurs."""
    vocabulary = pd.Index(list({word for phrase in phrases for word in phrase}), dtype=object)
    if vocabulary.empty:
        return []
    code = vocabulary.get_indexer(pd.Index([text.rstrip(".") for text in lower], dtype=object))
    opens = np.isin(code, vocabulary.get_indexer(pd.Index([p[0] for p in phrases]))) & (code >= 0)
    first = np.flatnonzero(opens[stream])
    end, opening = start[np.searchsorted(start, first, "right")], code[stream[first]]
    found = []
    for phrase in phrases:
        wanted = vocabulary.get_indexer(pd.Index(phrase))
        at = first[(opening == wanted[0]) & (first + len(phrase) <= end)]
        for step, word in enumerate(wanted[1:], 1):
            at = at[code[stream[at + step]] == word]
        if len(at):
            found.append((phrase, (at[:, None] + np.arange(len(phrase))).ravel()))
    return found
