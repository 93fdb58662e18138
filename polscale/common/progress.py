"""Messages and progress bars, on standard error."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from threading import Event, local

Tick = Callable[[], None]

_owner = local()


def say(verbose: bool, message: str) -> None:
    if verbose:
        print(message, file=sys.stderr)


def redraw() -> None:
    """Bring the bar up to date, if this thread owns one.

    Worker threads never write, because under R only the main thread may reach the console.
    """
    draw = getattr(_owner, "draw", None)
    if draw:
        draw()


@contextmanager
def stage(verbose: bool, title: str, total: int | None = None) -> Iterator[Tick]:
    """A bar for one stage of a fit. Its tick also stops worker threads after an interrupt."""
    over = Event()
    steps: list[None] = []

    def tick() -> None:
        if over.is_set():
            raise CancelledError
        steps.append(None)  # atomic, unlike adding one
        redraw()

    with ExitStack() as stack:
        stack.callback(over.set)
        if verbose:
            from tqdm import tqdm

            style = {"unit": " steps", "mininterval": 0.5, "miniters": 1}
            bar = stack.enter_context(tqdm(desc=title, total=total, **style))
            stack.callback(setattr, _owner, "draw", getattr(_owner, "draw", None))
            _owner.draw = lambda: bar.update(len(steps) - bar.n)
        yield tick
        redraw()
