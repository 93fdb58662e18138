"""Paths that users give: reading them with a clear error, and writing them whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from polscale.common.errors import PolscaleError

PathLike = str | os.PathLike[str]


def as_path(path: object, name: str = "path") -> Path:
    if not isinstance(path, str | os.PathLike):
        raise PolscaleError(f"`{name}` must be a path, not a {type(path).__name__}.")
    return Path(os.path.expanduser(path))  # R does not expand "~" on the way here


@contextmanager
def reading(path: object) -> Iterator[Path]:
    location = as_path(path)
    try:
        yield location
    except OSError as error:
        raise PolscaleError(
            f"Cannot read {location}: {error.strerror or error}. Check the path; the working "
            f"folder is {Path.cwd()}."
        ) from error


@contextmanager
def writing(path: object) -> Iterator[Path]:
    """A scratch file that takes the place of `path` once it is complete."""
    target = as_path(path).resolve()
    scratch = target.parent / f".{secrets.token_hex(6)}{target.suffix}"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            with scratch.open("r+b") as file:
                os.fsync(file.fileno())
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise PolscaleError(
            f"Cannot write {target}: {error.strerror or error}. Any earlier file is unchanged. "
            "Free some space, or choose another path."
        ) from error
