"""From the bytes of an .rds or .RData file to named R values."""

import bz2
import gzip
import lzma
import re
import struct
import zlib
from collections.abc import Callable

from polscale.common.errors import PolscaleError
from polscale.corpus.rfiles.values import RValue


def _unzstd(data: bytes) -> bytes:
    import zstandard

    stream = zstandard.ZstdDecompressor().decompressobj()
    try:
        whole = stream.decompress(data)
    except zstandard.ZstdError as error:
        raise ValueError(error) from error
    if not stream.eof:
        raise EOFError("the compressed data end early")
    return whole


_DECOMPRESS: dict[bytes, Callable[[bytes], bytes]] = {
    b"\x1f\x8b": gzip.decompress,
    b"BZh": bz2.decompress,
    b"\xfd7zXZ\x00": lzma.decompress,
    b"\x28\xb5\x2f\xfd": _unzstd,
}
_HEADER = re.compile(rb"(?P<workspace>RD[XAB][23]\r?\n)?(?P<format>[XAB])\r?\n")
# rdata signals a broken stream with whichever of these its next step happens to raise.
BROKEN = (
    AssertionError, EOFError, LookupError, NotImplementedError, OSError, OverflowError, ValueError,
    RecursionError, lzma.LZMAError, struct.error, zlib.error,
    AttributeError, MemoryError, NameError, TypeError,
)  # fmt: skip


def decompressed(data: bytes) -> bytes:
    for magic, decompress in _DECOMPRESS.items():
        if data.startswith(magic):
            return decompress(data)
    return data


def is_r_data(data: bytes) -> bool:
    return bool(_HEADER.match(data))


def read_r_objects(data: bytes, source: str) -> dict[str, RValue]:
    """The objects of a workspace by name, or the one object of an .rds under the name ""."""
    from polscale.corpus.rfiles.streams import READERS  # rdata is slow to import

    try:
        data = decompressed(data)
        header = _HEADER.match(data)
        if not header:
            raise PolscaleError(
                f"{source} is not an R data file: {_describe(data)}. "
                'In R, save a dfm with `saveRDS(x, "speeches.rds")`.'
            )
        stream = memoryview(data)[header.end() :]
        reader = READERS[header["format"]](stream, expand_altrep=False, altrep_constructor_dict={})
        root = RValue(reader.parse_all().object)
        reader.check_complete()
    except BROKEN as error:
        raise PolscaleError(
            f"{source} is cut off or damaged, or holds an R object that cannot be read ({error}). "
            "Copy it again, or save the dfm alone with saveRDS()."
        ) from error
    return root.pairs() if header["workspace"] else {"": root}


def _describe(data: bytes) -> str:
    if not data:
        return "it is empty"
    line = data[:70].splitlines()[0].decode("utf-8-sig", "replace")
    if line.replace("\t", " ").isprintable():
        return f"it is a text file, such as a CSV, that begins {line!r}"
    return f"it begins with the bytes {data[:8]!r}"
