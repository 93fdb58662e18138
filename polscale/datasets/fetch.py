"""The public files behind the datasets: from POLSCALE_DATA, from the cache, or downloaded."""

import hashlib
import json
import os
import tarfile
from functools import cache
from pathlib import Path

from polscale.common.downloads import cache_folder, download
from polscale.common.errors import PolscaleError
from polscale.common.files import as_path

_ARCHIVE = ".tar.xz"  # a local copy may hold a whole folder as one of these


@cache
def sources() -> dict[str, tuple[str, str]]:
    """Each file's pinned address and SHA-256, by its path within the data folder."""
    groups = json.loads(Path(__file__).with_name("sources.json").read_text("utf-8"))
    return {
        f"{group['folder']}/{name}": (f"{group['url']}/{name}", digest)
        for group in groups
        for name, digest in group["files"].items()
    }


def _check(name: str, data: bytes, where: object) -> bytes:
    if hashlib.sha256(data).hexdigest() != sources()[name][1]:
        raise PolscaleError(
            f"{where} is not the expected {name}: its SHA-256 differs. Remove it, or replace it "
            f"with {sources()[name][0]}."
        )
    return data


def _local(name: str) -> Path | None:
    path = as_path(os.environ["POLSCALE_DATA"]) / name if os.environ.get("POLSCALE_DATA") else None
    return path if path and path.exists() else None


def fetch(name: str) -> Path:
    path = _local(name) or cache_folder() / "datasets" / name
    if not path.exists():
        download(sources()[name][0], path, lambda file: _check(name, file.read_bytes(), file))
    _check(name, path.read_bytes(), path)
    return path


def fetch_folder(folder: str) -> dict[str, Path]:
    return {
        name.rpartition("/")[2]: fetch(name) for name in sources() if name.startswith(f"{folder}/")
    }


def folder_contents(folder: str) -> dict[str, bytes]:
    archive = _local(folder + _ARCHIVE)
    if archive is None:
        return {name: path.read_bytes() for name, path in fetch_folder(folder).items()}
    with tarfile.open(archive) as files:
        packed = {
            Path(entry.name).name: stream.read()
            for entry in files
            if (stream := files.extractfile(entry))
        }
    names = [name.rpartition("/")[2] for name in sources() if name.startswith(f"{folder}/")]
    return {name: _check(f"{folder}/{name}", packed.get(name, b""), archive) for name in names}
