"""`save_fit` and `load_fit`: a zip archive of one JSON file and NumPy arrays."""

import io
import json
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np

import polscale
from polscale.common.errors import PolscaleError
from polscale.common.files import PathLike, reading, writing
from polscale.common.fit import Array
from polscale.common.memory import require_memory
from polscale.report.encoding import decode, encode
from polscale.report.results import kind_of, record_of

FORMAT_VERSION = 1
_INDEX = "fit.json"


def save_fit(fit: Any, path: PathLike) -> str:
    """Save any fit as one file, which Python and R both open, and return its path.

    An earlier file of that name is replaced only once the new one is complete.
    """
    kind_of(fit)
    with writing(path) as scratch, scratch.open("wb") as file:
        _write(fit, file, zipfile.ZIP_DEFLATED)
    return str(path)


def to_bytes(fit: Any) -> bytearray:
    """The same file, uncompressed, for R to keep inside its own objects."""
    buffer = io.BytesIO()
    _write(fit, buffer, zipfile.ZIP_STORED)
    return bytearray(buffer.getbuffer())


def _write(fit: Any, file: IO[bytes], compression: int) -> None:
    arrays: list[Array] = []
    index = {
        "format": "polscale",
        "format_version": FORMAT_VERSION,
        "written_by": polscale.__version__,
        "kind": kind_of(fit),
        "record": record_of(fit),
        "fit": encode(fit, arrays),
    }
    with zipfile.ZipFile(file, "w", compression, compresslevel=1) as archive:
        archive.writestr(_INDEX, json.dumps(index))
        for number, array in enumerate(arrays):
            with archive.open(f"arrays/{number}.npy", "w", force_zip64=True) as entry:
                np.lib.format.write_array(entry, array, allow_pickle=False)


def load_fit(path: PathLike | bytes | bytearray) -> Any:
    """Open a fit that `save_fit` wrote, from Python or from R."""
    if isinstance(path, bytes | bytearray):
        return _read(io.BytesIO(path), "The stored fit")
    with reading(path) as location, location.open("rb") as file:
        return _read(file, str(location))


def _read(file: IO[bytes], source: str) -> Any:
    try:
        with zipfile.ZipFile(file) as archive:
            require_memory(
                sum(entry.file_size for entry in archive.infolist()), f"Opening {source}"
            )
            index = json.loads(archive.read(_INDEX))
            if index["format_version"] > FORMAT_VERSION:
                raise PolscaleError(
                    f"{source} has format {index['format_version']}, from a newer polscale "
                    f"({index.get('written_by')}). This one reads format {FORMAT_VERSION}: "
                    "upgrade it."
                )

            def array(number: int) -> Array:
                # Reading to the end checks the entry against its checksum.
                entry = io.BytesIO(archive.read(f"arrays/{number}.npy"))
                return np.lib.format.read_array(entry, allow_pickle=False)

            fit = decode(index["fit"], array)
            kind_of(fit)
            repr(fit)  # a quick check that the parts fit together
            return fit
    except PolscaleError:
        raise
    except Exception as error:  # zipfile, json, NumPy and pandas each fail in their own ways
        raise PolscaleError(
            f"{source} is damaged, or was not written by save_fit() ({error!r:.200}). Copy it "
            "again. A fit saved with saveRDS() opens with readRDS()."
        ) from error


def is_saved_fit(path: Path) -> bool:
    if path.suffix == ".polscale" or not zipfile.is_zipfile(path):
        return path.suffix == ".polscale"
    with zipfile.ZipFile(path) as archive:
        return _INDEX in archive.namelist()
