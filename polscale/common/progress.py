"""Messages and progress bars, on standard error."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from threading import Event

from tqdm import tqdm

Tick = Callable[[], None]


def say(verbose: bool, message: str) -> None:
    if verbose:
        print(message, file=sys.stderr)


@contextmanager
def stage(verbose: bool, title: str, total: int | None = None) -> Iterator[Tick]:
    """A bar for one stage of a fit. Its tick also stops worker threads after an interrupt."""
    over = Event()
    with tqdm(desc=title, total=total, unit=" steps", disable=not verbose, mininterval=0.5) as bar:

        def tick() -> None:
            if over.is_set():
                raise CancelledError
            with bar.get_lock():
                bar.update()

        try:
            yield tick
        finally:
            over.set()
