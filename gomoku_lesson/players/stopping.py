"""Interrupt a player that is thinking, from another thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

_events: ContextVar[tuple[Event, ...]] = ContextVar("stop_events", default=())


class Stopped(Exception):
    """The thought was cancelled before it found an answer."""


@contextmanager
def stop_when(event: Event) -> Iterator[None]:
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
