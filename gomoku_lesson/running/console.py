"""Stand in for input(), exit() and the screen. Code outside a call notices nothing."""

import builtins
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TextIO

from gomoku_lesson.running.monitor import current

_CHARACTERS_KEPT = 2000
# An exit() would close the input, or shut the kernel down.
_EXITS = [
    ("_sitebuiltins", "Quitter"),
    ("IPython.core.autocall", "ExitAutocall"),
    ("IPython.core.autocall", "ZMQExitAutocall"),
]
# Calls can overlap, so the first puts a stand-in in place and the last takes it away.
_lock = threading.Lock()
_users: Counter[tuple[object, str]] = Counter()
_replaced: dict[tuple[object, str], tuple[Any, Any]] = {}


@contextmanager
def guarded_console(keep_printed: bool) -> Iterator[None]:
    exits = [getattr(sys.modules.get(module), name, None) for module, name in _EXITS]
    with ExitStack() as stack:
        stack.enter_context(_patched(builtins, "input", partial(_refusing, "input")))
        for owner in filter(None, exits):
            refuse = partial(_refusing, "SystemExit")
            stack.enter_context(_patched(owner, "__call__", refuse))
        for name in ("stdout", "stderr") if keep_printed else ():
            stack.enter_context(_patched(sys, name, _Stream))
        yield


@contextmanager
def _patched(owner: object, name: str, wrap: Callable[[Any], Any]) -> Iterator[None]:
    key = owner, name
    with _lock:
        if not _users[key]:
            usual = getattr(owner, name)
            _replaced[key] = usual, wrap(usual)
            setattr(owner, name, _replaced[key][1])
        _users[key] += 1
    try:
        yield
    finally:
        with _lock:
            _users[key] -= 1
            usual, ours = _replaced[key]
            if not _users[key] and getattr(owner, name) is ours:
                setattr(owner, name, usual)


def _refusing(reason: str, usual: Callable[..., Any]) -> Callable[..., Any]:
    def refuse(*arguments: Any, **named: Any) -> Any:
        if monitor := current.get():
            monitor.halt(reason, sys._getframe())
        return usual(*arguments, **named)

    return refuse


class _Stream:
    def __init__(self, usual: TextIO) -> None:
        self._usual = usual

    def write(self, text: str) -> int:
        monitor = current.get()
        if monitor is None or monitor.printed is None:
            return self._usual.write(text)
        if len(monitor.printed) < _CHARACTERS_KEPT:
            monitor.printed += text[:_CHARACTERS_KEPT]
        return len(text)

    def flush(self) -> None:
        monitor = current.get()
        if monitor is None or monitor.printed is None:
            self._usual.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)
