"""Finding the count matrix among R objects: quanteda, tm, stm, Matrix or a base matrix."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from polscale.common.checks import sound_sparse
from polscale.common.errors import PolscaleError, listing
from polscale.corpus.dfm import MAKE_COUNTS, Dfm
from polscale.corpus.rfiles.frames import to_frame
from polscale.corpus.rfiles.parse import BROKEN
from polscale.corpus.rfiles.values import RValue

_QUANTEDA = {"dfm", "dfmSparse", "dfmDense"}
_MATRIX = {f"{values}g{layout}Matrix" for values in "di" for layout in "CRTe"}
BOOKKEEPING = ["docname_", "docid_", "segid_"]
_NOT_A_DFM = {
    "corpus": "a corpus of texts. Count its words with make_dfm(), or in R with `dfm(tokens(x))`",
    "tokens": "a tokens object. In R, count them with `dfm(x)`, and save that",
    "fcm": "an fcm, which counts pairs of terms. In R, save `dfm(toks)` from the same tokens",
    "rollcall": "a rollcall object, which holds votes. Give a dfm of speeches",
    "data.frame": "a data frame. Count its texts with make_dfm(), or in R with "
    "`dfm(tokens(corpus(x)))`",
}


class HoldsTextsError(PolscaleError):
    """There is no dfm, but there are texts from which to make one."""


def find_dfm(objects: dict[str, RValue], name: str | None, source: str) -> Dfm:
    try:
        return _choose(objects, name, source)
    except BROKEN as error:
        raise PolscaleError(
            f"The matrix in {source} is damaged ({error!r}). Make it again in R, and save it."
        ) from error


def _choose(objects: dict[str, RValue], name: str | None, source: str) -> Dfm:
    found = dict(_candidates(objects, depth=0))
    if not found:
        texts = any({"corpus", "data.frame"} & set(value.classes) for value in objects.values())
        raise (HoldsTextsError if texts else PolscaleError)(
            f"{source} holds no dfm. {_contents(objects)}"
        )
    if name is not None:
        if not isinstance(name, str) or name not in found:
            named = listing(key for key in found if key)
            raise PolscaleError(f"{source} holds no dfm named {name!r}. Its named dfms: {named}.")
        return _convert(found[name])
    # Workspaces are full of incidental matrices, so a dfm wins over those.
    choices = [key for key, value in found.items() if _QUANTEDA & set(value.classes)] or list(found)
    if len(choices) > 1 and not _are_copies([found[key] for key in choices]):
        raise PolscaleError(
            f"{source} holds several dfms: {listing(choices)}. "
            f"Choose one with read_dfm(path, name={choices[0]!r})."
        )
    return _convert(found[choices[0]])


def _convert(value: RValue) -> Dfm:
    converter = _converter(value)
    assert converter
    return converter(value)


def _are_copies(values: list[RValue]) -> bool:
    try:
        first = _convert(values[0])
        return all(
            (first.terms, first.doc_ids) == (other.terms, other.doc_ids)
            and first.docvars.equals(other.docvars)
            and not (first.counts != other.counts).nnz
            for other in (_convert(value) for value in values[1:])
        )
    except (PolscaleError, *BROKEN):
        return False


def _candidates(objects: dict[str, RValue], depth: int) -> Iterator[tuple[str, RValue]]:
    for name, value in objects.items():
        if _converter(value):
            yield name, value
        elif value.classes in ([], ["list"]) and depth < 4:
            labels = value.text_attribute("names") or [None] * len(value.elements())
            inner = {
                f"{name}${label}".lstrip("$") if label else f"{name}[[{index}]]": element
                for index, (label, element) in enumerate(
                    zip(labels, value.elements(), strict=True), 1
                )
            }
            yield from _candidates(inner, depth + 1)


def _contents(objects: dict[str, RValue]) -> str:
    for name, value in objects.items():
        for r_class, advice in _NOT_A_DFM.items():
            if r_class in value.classes:
                return f"{repr(name) if name else 'It'} is {advice}."
    kinds = (
        f"{name} ({[*value.classes, value.kind][0]})".strip() for name, value in objects.items()
    )
    return f"It holds {listing(kinds)}. Save a quanteda dfm, or a matrix with column names."


def _converter(value: RValue) -> Callable[[RValue], Dfm] | None:
    classes = set(value.classes)
    if classes & _QUANTEDA:
        return _from_quanteda
    if classes & _MATRIX:
        return _from_matrix_package
    if "simple_triplet_matrix" in classes:
        return _from_tm
    if {"documents", "vocab"} <= set(value.text_attribute("names")) and value.kind == "VEC":
        return _from_stm
    if value.kind in ("INT", "REAL") and "dimnames" in value.attributes:
        return _from_base if len(value.attributes["dim"].data) == 2 else None
    return None


def _names(dimnames: RValue | None) -> list[Any]:
    sides = dimnames.elements() if dimnames else []
    return [side.data if side.kind == "STR" else None for side in sides] or [None, None]


def _named_dfm(counts: Any, doc_ids: Any, terms: Any, docvars: pd.DataFrame | None = None) -> Dfm:
    if terms is None and counts.shape[1]:
        raise PolscaleError("The matrix has no term names. In R, set them with `colnames(x) <-`.")
    return Dfm(counts, terms or [], docvars, doc_ids)


def _weighted(how: str) -> PolscaleError:
    return PolscaleError(f"The dfm is weighted ({how}), and the models need counts. {MAKE_COUNTS}")


def _from_quanteda(value: RValue) -> Dfm:
    slots = value.attributes
    record = slots["meta"].members().get("object") if "meta" in slots else None
    settings = slots | (record.members() if record else {})  # in slots before quanteda 2
    for key, plain in (
        ("weight_tf", "count"),
        ("weightTf", "count"),
        ("weight_df", "unary"),
        ("weightDf", "unary"),
    ):
        if key in settings:
            scheme = settings[key].members().get("scheme", settings[key])
            if scheme.kind == "STR" and scheme.data[0] not in (plain, "frequency"):
                raise _weighted("tf-idf" if plain == "unary" else f"scheme {scheme.data[0]!r}")
    if "smooth" in settings and settings["smooth"].numbers().any():
        raise _weighted("smoothed")
    docvars = to_frame(slots["docvars"]) if "docvars" in slots else pd.DataFrame()
    dfm = _from_matrix_package(value, docvars.drop(columns=BOOKKEEPING, errors="ignore"))
    user = slots["meta"].members().get("user") if "meta" in slots else None
    if history := (user and user.members().get("polscale")):
        dfm.restore_history(history.data[0])
    return dfm


def _from_matrix_package(value: RValue, docvars: pd.DataFrame | None = None) -> Dfm:
    slots = value.attributes
    shape, x = tuple(slots["Dim"].data.tolist()), slots["x"].numbers()
    i, j, p = (slots[name].data if name in slots else None for name in "ijp")
    if p is not None:
        layout, index = (sp.csr_array, j) if i is None else (sp.csc_array, i)
        counts = sound_sparse(layout((x, index, p), shape=shape))
    elif i is not None:
        counts = sp.coo_array((x, (i, j)), shape=shape)
    else:
        counts = x.reshape(shape, order="F")
    doc_ids, terms = _names(slots.get("Dimnames"))
    return _named_dfm(counts, doc_ids, terms, docvars)


def _from_base(value: RValue) -> Dfm:
    counts = value.numbers().reshape(value.attributes["dim"].data, order="F")
    return _named_dfm(counts, *_names(value.attributes["dimnames"]))


def _from_tm(value: RValue) -> Dfm:
    weighting = value.text_attribute("weighting")
    if weighting and weighting[-1] != "tf":
        raise _weighted(weighting[0])
    parts = value.members()
    i, j = (parts[name].numbers().astype(int) - 1 for name in "ij")
    shape = int(parts["nrow"].data[0]), int(parts["ncol"].data[0])
    counts, names = (
        sp.coo_array((parts["v"].numbers(), (i, j)), shape),
        _names(parts.get("dimnames")),
    )
    if "TermDocumentMatrix" in value.classes:
        return _named_dfm(counts.T, *names[::-1])
    return _named_dfm(counts, *names)


def _from_stm(value: RValue) -> Dfm:
    parts = value.members()
    documents = [doc.numbers().reshape(-1, 2) for doc in parts["documents"].elements()]
    term, count = np.concatenate(documents).T
    doc = np.repeat(np.arange(len(documents)), [len(pairs) for pairs in documents])
    terms = parts["vocab"].data
    counts = sp.coo_array((count, (doc, term.astype(int) - 1)), (len(documents), len(terms)))
    docvars = to_frame(parts["meta"]) if "meta" in parts else None
    return Dfm(counts, terms, docvars, parts["documents"].text_attribute("names") or None)
