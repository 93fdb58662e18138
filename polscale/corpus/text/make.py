"""`make_dfm`."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np
import pandas as pd

from polscale.common import checks
from polscale.common.errors import PolscaleError
from polscale.common.fit import Exclusion, warn
from polscale.common.memory import require_memory
from polscale.common.progress import stage
from polscale.corpus.dfm import Dfm
from polscale.corpus.roles import DocvarName, optional_role
from polscale.corpus.text.phrases import common_phrases, count_terms
from polscale.corpus.text.recipes import FORMS, LONGEST_PHRASE, RECIPES, Recipe
from polscale.corpus.text.speeches import load_speeches
from polscale.corpus.text.words import find_words
from polscale.corpus.trimming import Limits, check_some_remain

_BYTES_PER_CHARACTER = 8
_MAX_CHARACTERS = 4_000_000_000  # keeps places in the stream of tokens within 32 bits


def make_dfm(
    data: object,
    *,
    text: str = "text",
    recipe: str = "words",
    language: str = "en",
    author: DocvarName = None,
    form: str | None = None,
    ngrams: int | None = None,
    stopwords: bool | None = None,
    remove: object = None,
    min_doc_share: float | None = None,
    max_doc_share: float | None = None,
    min_authors: int | None = None,
    min_docs_per_author: int | None = None,
    model: str | None = None,
    verbose: bool = True,
) -> Dfm:
    """Count the words of texts. `data` is anything that `read_speeches` reads.

    `recipe` is "words" (single words, without stop words), "tbip" (that paper's phrases and
    limits) or "quinn" (that paper's stems). The later arguments override parts of it. `form` is
    "word", "stem" or "lemma", for which `model` names a spaCy model. `ngrams` is the longest
    phrase, `stopwords` says whether they are removed, and `remove` lists more words or phrases.
    The four limits are as in `Dfm.trim`. `language` is a spaCy code.
    """
    steps, limits = RECIPES[checks.choice("recipe", recipe, list(RECIPES))]
    given: list[Any] = [min_doc_share, max_doc_share, min_authors, min_docs_per_author]
    limits = replace(
        limits, **{f.name: v for f, v in zip(fields(Limits), given, strict=True) if v is not None}
    )
    steps = replace(
        steps,
        form=checks.choice("form", steps.form if form is None else form, FORMS),
        ngrams=checks.whole_number(
            "ngrams", steps.ngrams if ngrams is None else ngrams, 1, LONGEST_PHRASE
        ),
        stopwords=checks.flag("stopwords", steps.stopwords if stopwords is None else stopwords),
        language=language,
        model=model and str(model),
        remove=tuple(
            str(word).lower() for word in ([] if remove is None else checks.several(remove))
        ),
    )
    texts, docvars, doc_ids = _split(data, text)
    authors, unfit = limits.judge_documents(docvars, author)
    exclusions = [Exclusion("document", doc_ids[d], unfit[d]) for d in np.flatnonzero(unfit != "")]
    if steps.political and (role := optional_role(docvars, "author", author)):
        steps = replace(steps, surnames=_surnames(role.values))
    rows = np.flatnonzero(unfit == "")
    authors = authors[rows]

    with stage(checks.flag("verbose", verbose), "Counting words", len(rows)) as tick:
        words = find_words(texts[rows], steps, tick)
    if not words.names:
        check_some_remain(np.array(list(words.removed.values()), dtype=object))
    phrases = common_phrases(
        words, steps.ngrams, lambda counts: limits.judge_terms(counts, authors, False) == ""
    )
    counts, terms = count_terms(words, phrases)
    reasons = limits.judge_terms(counts, authors)
    check_some_remain(reasons)
    exclusions += [Exclusion("term", *pair) for pair in words.removed.items()]
    exclusions += [
        Exclusion("term", term, reason.replace("unused", "used only inside phrases"))
        for term, reason in zip(terms, reasons, strict=True)
        if reason
    ]
    kept = sorted(np.flatnonzero(reasons == ""), key=terms.__getitem__)
    dfm = Dfm(counts[:, kept], [terms[t] for t in kept], docvars.iloc[rows], doc_ids[rows])
    dfm.exclusions, dfm.recipe = tuple(exclusions), vars(replace(steps, phrases=tuple(phrases)))
    return dfm


def count_like(data: object, recipe: dict[str, Any] | None, terms: Sequence[str]) -> Dfm:
    """New texts, treated as a fit's were. Nothing is trimmed, so that unknown words can be seen."""
    texts, docvars, doc_ids = _split(data, "text")

    def count(steps: Recipe, joiner: str = " ") -> Dfm:
        words = find_words(texts, steps, lambda: None)
        if not words.names:
            raise PolscaleError("The new texts hold no word that the fit's recipe keeps.")
        counts, names = count_terms(words, steps.phrases)
        return Dfm(counts, [name.replace(" ", joiner) for name in names], docvars, doc_ids)

    if recipe is not None:
        return count(Recipe(**recipe))
    joiner = "_" if sum("_" in term for term in terms) > sum(" " in term for term in terms) else " "
    phrases = tuple({term.replace(joiner, " "): None for term in terms if joiner in term})
    tries = {
        form: count(Recipe(form, stopwords=False, phrases=phrases), joiner) for form in FORMS[:2]
    }
    form = max(
        tries, key=lambda f: tries[f].counts.sum(0)[pd.Index(tries[f].terms).isin(terms)].sum()
    )
    warn(
        f"The fit's dfm did not come from make_dfm, so the new texts were counted as English "
        f"{form}s. To be sure that they match, make their dfm as you made the first."
    )
    return tries[form]


def _split(data: object, text: str) -> tuple[Any, pd.DataFrame, Any]:
    frame = load_speeches(data, text)
    column = frame.pop(text).to_numpy(object, na_value="")
    texts = np.array([str(value) for value in column], dtype=object)
    if (size := sum(map(len, texts))) > _MAX_CHARACTERS:
        raise PolscaleError(
            f"The texts have {size:,} characters, over the limit of {_MAX_CHARACTERS:,}. "
            "Count them in parts."
        )
    require_memory(_BYTES_PER_CHARACTER * size, "Counting these texts", "Count them in parts.")
    numbered = [f"text{i}" for i in range(1, len(texts) + 1)]
    ids = frame.pop("doc_id").astype(str) if "doc_id" in frame else numbered
    return texts, frame, np.array(ids, dtype=object)


def _surnames(authors: Any) -> tuple[str, ...]:
    found = set()
    for name in pd.Series(authors).dropna().unique():
        surname, comma, _ = (
            re.sub(r"\(.*?\)|,? (Jr|Sr|II|III)\b\.?", "", name).lower().partition(",")
        )
        parts = re.findall(r"[^\W\d_][\w']*", surname)
        found.update(parts if comma else parts[-1:])
    return tuple(sorted(found))
