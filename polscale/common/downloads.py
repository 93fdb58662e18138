"""The download cache."""

import os
from collections.abc import Callable
from pathlib import Path

import pooch

from polscale.common.errors import PolscaleError
from polscale.common.files import as_path, writing


def cache_folder() -> Path:
    return as_path(os.environ.get("POLSCALE_CACHE") or pooch.os_cache("polscale"))


def download(url: str, target: Path, check: Callable[[Path], object]) -> None:
    """Only a file that passes `check` reaches `target`."""
    with writing(target) as scratch:
        try:
            pooch.HTTPDownloader(timeout=30)(url, str(scratch), None)
            check(scratch)
        except (OSError, PolscaleError) as error:  # requests' errors are OSErrors
            raise PolscaleError(
                f"Could not download {url}. Fetch that file some other way, and save it as "
                f"{target}. The cause: {str(error).replace(str(scratch), 'The download')}"
            ) from error
