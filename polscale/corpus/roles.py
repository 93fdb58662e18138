"""Which docvar holds the author, the date or the debate."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from polscale.common.errors import PolscaleError, listing
from polscale.common.fit import Array, warn
from polscale.corpus.dates import as_days
from polscale.corpus.labels import as_labels
from polscale.corpus.tabular.columns import name_key

DocvarName = str | bool | None

ROLE_NAMES = {
    "author": (
        "author", "speaker", "legislator", "senator", "member", "name", "speaker_id", "member_id",
        "bioguide_id", "icpsr",
    ),
    "date": ("date", "speech_date", "datetime", "timestamp"),
    "debate": ("debate", "debate_id"),
}  # fmt: skip


class Role(NamedTuple):
    role: str
    docvar: str
    values: Array  # text with None for authors, days with NaT for dates


def find_role(docvars: pd.DataFrame, role: str, name: DocvarName) -> Role | None:
    """`name` is a docvar, None to detect one, or False to do without."""
    convert = as_days if role == "date" else as_labels
    if name is False:
        return None
    if name is not None:
        if not isinstance(name, str) or name not in docvars:
            shown = repr(name) if np.isscalar(name) else f"a {type(name).__name__}"
            raise PolscaleError(
                f"`{role}` must name a docvar, not {shown}. "
                f"The docvars are: {listing(docvars, 40)}."
            )
        return Role(role, name, convert(docvars[name]))
    names = [
        name for usual in ROLE_NAMES[role] for name in docvars if name_key(name) == name_key(usual)
    ]
    candidates = [Role(role, str(name), convert(docvars[name])) for name in names]
    candidates = [candidate for candidate in candidates if pd.notna(candidate.values).any()]
    for other in candidates[1:]:
        _refuse_disagreement(candidates[0], other)
    return candidates[0] if candidates else None


def require_role(docvars: pd.DataFrame, role: str, name: DocvarName) -> Role:
    found = find_role(docvars, role, name)
    if found is None:
        raise PolscaleError(
            f"This model needs each document's {role}. Name its docvar with `{role}=`. "
            f"The docvars are: {listing(docvars, 40)}."
        )
    return found


def optional_role(docvars: pd.DataFrame, role: str, name: DocvarName = None) -> Role | None:
    """A role that the model can do without, so that unclear detection is no reason to stop."""
    try:
        return find_role(docvars, role, name)
    except PolscaleError as error:
        if name is not None:
            raise
        warn(f"Going on without the {role}. {error}")
        return None


def _refuse_disagreement(first: Role, second: Role) -> None:
    pairs = pd.DataFrame({0: first.values, 1: second.values}).dropna().drop_duplicates()
    roles = first, second
    for side in (0, 1):
        split = pairs[pairs.duplicated(side, keep=False)]
        if len(split):
            value = split[side].iloc[0]
            others = split[split[side] == value][1 - side].iloc[:2]
            example, shared = (
                listing(str(v).removesuffix(" 00:00:00") for v in vs) for vs in (others, [value])
            )
            raise PolscaleError(
                f"The docvars {first.docvar!r} and {second.docvar!r} could both be the "
                f"{first.role}, but they group the documents differently: {roles[side].docvar} "
                f"{shared} has {roles[1 - side].docvar} {example}. Choose one, as in "
                f"{first.role}={first.docvar!r}."
            )
