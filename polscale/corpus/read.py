"""`read_dfm`."""

import os

import scipy.sparse as sp

from polscale.common.errors import PolscaleError
from polscale.common.files import PathLike, reading
from polscale.corpus.dfm import Dfm
from polscale.corpus.live import unwrap
from polscale.corpus.rfiles.matrices import find_dfm
from polscale.corpus.rfiles.parse import read_r_objects
from polscale.corpus.tbip_folder import read_tbip_folder

DfmSource = Dfm | PathLike | bytes | bytearray


def read_dfm(path: DfmSource | object, *, name: str | None = None) -> Dfm:
    """Read word counts, exactly as R has them, with no R installed.

    `path` is an .rds or .RData file that holds a quanteda dfm, a tm or stm object or a matrix;
    a folder in the TBIP authors' layout; a live dfm from rpy2; or the bytes of R's
    `serialize(x, NULL)`. `name` chooses among several dfms in one file.
    """
    if isinstance(path, Dfm):
        return path
    path = unwrap(path)
    if isinstance(path, bytes | bytearray):
        source = "The serialized object"
        return find_dfm(read_r_objects(bytes(path), source), name, source)
    if not isinstance(path, str | os.PathLike):
        remedy = (
            "A live R dfm arrives without its terms and docvars: pass `serialize(x, NULL)`. "
            "In Python, pass Dfm(counts, terms, docvars)."
        )
        raise PolscaleError(
            f"Expected a path or a Dfm, not {type(path).__name__}. "
            + (remedy if sp.issparse(path) else "Give the path of a dfm saved with saveRDS().")
        )
    with reading(path) as location:
        if location.is_dir():
            return read_tbip_folder(location)
        return find_dfm(read_r_objects(location.read_bytes(), str(location)), name, str(location))
