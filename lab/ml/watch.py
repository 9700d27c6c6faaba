"""Lets a caller follow long work, and stop it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[int, int], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def tick(done: int, total: int) -> None:
    """Report progress; a total of 0 is an unknown one.

    The watcher may raise, which cancels the work.
    """
    if watcher := _watcher.get():
        watcher(done, total)


@contextmanager
def watched(watcher: Watcher | None) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def part(index: int, parts: int) -> Iterator[None]:
    """Make the ticks inside count as one of several equal parts."""
    outer = _watcher.get()

    def scaled(done: int, total: int) -> None:
        if outer:
            outer(index * total + done, parts * total)

    tick(index, parts)
    with watched(scaled):
        yield
