"""`download_voteview`."""

import os

from polscale.common.checks import choice, flag, whole_number
from polscale.common.downloads import cache_folder, download
from polscale.common.errors import PolscaleError
from polscale.voteview.files import (
    LAST_CONGRESS,
    chamber_name,
    read_voteview_members,
    read_voteview_rollcalls,
)
from polscale.voteview.votes import read_voteview_votes

_SITE = "https://voteview.com/static/data/out"
_READERS = {
    "members": read_voteview_members,
    "votes": read_voteview_votes,
    "rollcalls": read_voteview_rollcalls,
}
_PREFIXES = {"Senate": "S", "House": "H", "both": "HS"}


def download_voteview(kind: str, chamber: str, congress: object, *, refresh: bool = False) -> str:
    """Download one of Voteview's files, unless it is in the cache, and return its path.

    `kind` is "members", "votes" or "rollcalls"; `chamber` is "Senate", "House" or "both"; and
    `congress` is a number or "all". Voteview revises its scores: `refresh` fetches them again.
    """
    choice("kind", kind, list(_READERS))
    prefix = _PREFIXES[choice("chamber", chamber_name(chamber) or chamber, list(_PREFIXES))]
    if isinstance(congress, str) and congress != "all":
        raise PolscaleError(f"`congress` must be a number or 'all', not {congress!r}.")
    if not isinstance(congress, str):
        congress = f"{whole_number('congress', congress, 1, LAST_CONGRESS):03}"
    name = f"{prefix}{congress}_{kind}.csv"
    target = cache_folder() / "voteview" / name
    if flag("refresh", refresh) or not target.exists():
        site = os.environ.get("POLSCALE_VOTEVIEW_URL", _SITE).rstrip("/")
        download(f"{site}/{kind}/{name}", target, _READERS[kind])
    return str(target)
