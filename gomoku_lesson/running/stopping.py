"""Ask our own long loops, such as a search, to stop. They look now and then."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol


class Flag(Protocol):
    """Such as a `threading.Event`."""

    def is_set(self) -> bool: ...


_events: ContextVar[tuple[Flag, ...]] = ContextVar("stop_events", default=())


class Stopped(Exception):
    """The work was cancelled before it found an answer."""


@contextmanager
def stop_when(event: Flag) -> Iterator[None]:
    """In this block, built-in players raise `Stopped` soon after the event is set."""
    token = _events.set((*_events.get(), event))
    try:
        yield
    finally:
        _events.reset(token)


def stop_requested() -> bool:
    """Has the event of any enclosing `stop_when` been set?"""
    return any(event.is_set() for event in _events.get())


def raise_if_stopped() -> None:
    """Call this now and then in a long loop."""
    if stop_requested():
        raise Stopped
