"""Texts as one stream of token numbers.

spaCy's tokenizers work within chunks between spaces, and a corpus repeats its chunks endlessly.
So each distinct chunk is tokenised once.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from polscale.common.errors import PolscaleError, listing, needs_extra
from polscale.common.fit import Array
from polscale.common.progress import Tick

# A word and its punctuation, which every tokenizer with rules divides in the same way.
_PLAIN = re.compile(r"([(\[]?)([^\W\d_]{2,})([,;?!)\]]|(?<=[a-z])\.)?")
_LETTER = re.compile(r"[^\W\d_]")
_CHUNKS_AT_ONCE = 5000


@dataclass(frozen=True)
class Tokens:
    stream: Array  # places in `types`
    start: Array  # of each text in the stream
    types: list[str]


def has_letter(text: str) -> bool:
    return _LETTER.search(text) is not None


def blank_language(language: object) -> Any:
    with needs_extra("text"):
        import spacy
    try:
        return spacy.blank(str(language))
    except ImportError as error:
        raise PolscaleError(
            f"spaCy cannot tokenise the language {language!r}. Give a code such as 'en' or 'de'. "
            f"It said: {str(error)[:300]}"
        ) from error


def tokenise(texts: Sequence[str], language: Any, tick: Tick) -> Tokens:
    from polscale.kernels.chunks import number_chunks  # numba is slow to import

    joined, text_ends = bytearray(), []
    for text in texts:
        joined += text.encode("utf-8", "replace") + b" "
        text_ends.append(len(joined))
        tick()
    stream, counts, distinct = number_chunks(joined, np.array(text_ends))
    del joined
    parts = [normalize("NFC", chunk.decode()).split() for chunk in distinct]  # at other spaces
    divided = iter(_divide(list(chain.from_iterable(parts)), language.tokenizer))
    pieces = [[token for _ in part for token in next(divided)] for part in parts]
    token, types = pd.factorize(np.array(list(chain.from_iterable(pieces)), dtype=object))
    sizes = np.fromiter(map(len, pieces), np.int32, len(pieces))
    size = sizes[stream]
    ends = np.cumsum(size, dtype=np.int32)
    place = np.repeat(np.cumsum(sizes, dtype=np.int32)[stream] - ends, size)
    place += np.arange(len(place), dtype=np.int32)
    return Tokens(
        token.astype(np.int32)[place],
        np.append(np.int32(0), ends)[np.append(0, counts)],
        list(types),
    )


def _divide(chunks: list[str], tokenizer: Any) -> list[list[str]]:
    from spacy.tokenizer import Tokenizer
    from spacy.vocab import Vocab

    if not isinstance(tokenizer, Tokenizer):  # such as for Chinese, where chunks are long
        return [[token.text for token in tokenizer(chunk)] for chunk in chunks]
    pieces: list[Any] = []
    rules = tokenizer.rules
    for chunk in chunks:
        plain = _PLAIN.fullmatch(chunk)
        if plain and plain[2] not in rules and plain[2] + (plain[3] or "") not in rules:
            pieces.append([part for part in plain.groups() if part])
        else:
            pieces.append(None if has_letter(chunk) else [chunk])
    # An empty vocabulary spares spaCy from describing each new token, which is most of its work.
    bare = Tokenizer(
        Vocab(), rules, tokenizer.prefix_search, tokenizer.suffix_search, tokenizer.infix_finditer,
        tokenizer.token_match, tokenizer.url_match,
    )  # fmt: skip
    hard = [i for i, piece in enumerate(pieces) if piece is None]
    for first in range(0, len(hard), _CHUNKS_AT_ONCE):
        batch = iter(hard[first : first + _CHUNKS_AT_ONCE])
        document = bare(" ".join(chunks[i] for i in hard[first : first + _CHUNKS_AT_ONCE]) + " ")
        piece = []
        for spelling, ends_chunk in document.to_array(["ORTH", "SPACY"]).tolist():
            piece.append(bare.vocab.strings[spelling])
            if ends_chunk:
                pieces[next(batch)], piece = piece, []
    return pieces


def lemmatise(texts: Sequence[str], language: str, model: str | None, tick: Tick) -> Tokens:
    """Lemmas depend on their sentences, so a spaCy model reads the whole of every text."""
    import spacy

    installed = [
        name for name in spacy.util.get_installed_models() if name.startswith(f"{language}_")
    ]
    try:
        pipeline = spacy.load(model or installed[0], exclude=["parser", "ner"])
    except (IndexError, OSError) as error:
        raise PolscaleError(
            f"Lemmas need a spaCy model, and {model or 'one for ' + language} is not installed. "
            "Install one, as in `python -m spacy download en_core_web_sm`, or use form='stem'. "
            f"Installed: {listing(installed)}."
        ) from error
    pipeline.max_length = max(map(len, texts)) + 1
    index: dict[str, int] = defaultdict(count().__next__)
    stream, start = array("i"), [0]
    for document in pipeline.pipe(texts):
        stream.extend(index[token.lemma_ or token.text] for token in document if not token.is_space)
        start.append(len(stream))
        tick()
    return Tokens(np.array(stream, np.int32), np.array(start), list(index))
