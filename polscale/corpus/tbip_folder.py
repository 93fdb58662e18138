"""The four-file layout of the TBIP authors' code."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import scipy.sparse as sp

from polscale.common.checks import sound_sparse
from polscale.common.errors import PolscaleError, listing
from polscale.corpus.dfm import Dfm

_FILES = ("counts.npz", "vocabulary.txt", "author_indices.npy", "author_map.txt")


def read_tbip_folder(folder: Path) -> Dfm:
    missing = [name for name in _FILES if not (folder / name).is_file()]
    if missing:
        raise PolscaleError(
            f"The folder {folder} lacks {listing(missing)}. Give an .rds or .RData file, or a "
            f"folder in the TBIP authors' layout: {listing(_FILES)}."
        )
    try:
        with (folder / "counts.npz").open("rb") as file:
            counts = sound_sparse(sp.load_npz(file))
        author = np.load(folder / "author_indices.npy", allow_pickle=False)
    except (ValueError, KeyError, EOFError, BadZipFile) as error:
        raise PolscaleError(
            f"counts.npz or author_indices.npy in {folder} cannot be read ({error}). Write them "
            "again with scipy.sparse.save_npz and numpy.save."
        ) from error
    terms, names = _lines(folder / "vocabulary.txt"), _lines(folder / "author_map.txt")
    if len(terms) != counts.shape[1]:
        raise PolscaleError(
            f"vocabulary.txt has {len(terms):,} terms, but counts.npz has {counts.shape[1]:,} "
            "columns. Give one term on each line, with no header."
        )
    if author.shape != counts.shape[:1] or not np.isin(author, np.arange(len(names))).all():
        raise PolscaleError(
            f"author_indices.npy must hold a number from 0 to {len(names) - 1}, a line of "
            f"author_map.txt, for each of the {counts.shape[0]:,} documents. Write it again."
        )
    if author.max() + 1 < len(names):
        raise PolscaleError(
            f"author_map.txt has {len(names):,} lines, but author_indices.npy uses only the first "
            f"{int(author.max()) + 1:,}. Remove any header, and unused names at the end."
        )
    return Dfm(counts, terms, {"author": np.array(names, dtype=object)[author.astype(int)]})


def _lines(path: Path) -> list[str]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        raise PolscaleError(f"{path} is not UTF-8 text ({error}). Save it as UTF-8.") from error
    return [line.strip() for line in lines if line.strip()]
