"""The one exception and the one warning that polscale raises."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class PolscaleError(Exception):
    """Something was wrong with the input. The message names the value and the remedy."""


class PolscaleWarning(UserWarning):
    """The result needs care. The same text is kept in the fit's `warnings`."""


def listing(values: Iterable[object], limit: int = 12) -> str:
    """Quote values for a message, cutting a long list short."""
    quoted = [repr(str(value)) for value in values]
    rest = f" and {len(quoted) - limit:,} more" if len(quoted) > limit else ""
    return ", ".join(quoted[:limit]) + rest if quoted else "none"


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}" if n == 1 else f"{n:,} {noun}s"


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the import of an optional dependency."""
    try:
        yield
    except ImportError as error:
        raise PolscaleError(
            f"This needs {error.name or 'another package'}, which is not installed. In polscale's "
            f'folder, run: pip install ".[{extra}]"'
        ) from error
