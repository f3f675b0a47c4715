"""Write values as JSON, and find what has changed in them since the last look.

A value is written as itself, as a list if it is a tuple of plain values, or as one of
{"ref": number}, {"float": text}, {"int": hex} and {"text": what it is}. {} is no value.
"""

import sys
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress, count
from operator import is_not, ne
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.running.problems import is_learners_file

UNSET = object()
SCALARS = {bool, int, float, str, type(None)}
_LONGEST = 500_000  # items of one list or array
_FEW_ITEMS = 5000
_CONTAINERS = list, tuple, dict, set, frozenset, deque

Change = tuple[int, int, int, list[Any]]


@dataclass(slots=True)
class Tracked:
    """An object of the learner's, with a shallow copy from the last look at it."""

    number: int
    kind: str
    value: Any
    copy: Any
    is_flat: bool = True  # it has only ever held plain values


class Heap:
    def __init__(self) -> None:
        self.objects: list[dict[str, Any]] = []  # each as it was when first seen
        self.changes: list[Change] = []  # since the last step
        self.step = self.size = 0
        self._unread: list[Tracked] = []
        self.keep([])

    def add(self, value: Any, kind: str, **details: Any) -> Tracked:
        tracked = Tracked(len(self.objects), kind, value, _copy(value, kind))
        self.objects.append({"kind": kind, "born": self.step, **details})
        self._unread.append(tracked)
        return tracked

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if kind is bool or value is None or (kind is int and abs(value) < 2**53):
            return value
        if kind is str:
            self.size += len(value) // 8
            return value
        if kind is float:
            return _float(repr(value))
        if kind is int:
            self.size += value.bit_length() // 32
            return {"int": hex(value)}
        if kind is tuple and len(value) < 9 and SCALARS.issuperset(map(type, value)):
            return list(map(self.encode, value))
        if isinstance(value, np.generic) and type(value.item()) in SCALARS:
            return self.encode(value.item())
        if tracked := self._tracked.get(id(value)) or self._track(value):
            return {"ref": tracked.number}
        return {} if value is UNSET else {"text": _described(value)}

    def look_at(self, values: Iterable[Any], everything: bool) -> None:
        """Note the changes in these values, or in all that are known."""
        for value in values:
            if type(value) in (list, dict, set) and id(value) in self._tracked:
                self.compare(self._tracked[id(value)])
            elif type(value) not in SCALARS:
                everything = True
        if everything:
            self._look_at_lists()
        # A mere lookup changes a defaultdict.
        for tracked in [*(self._others if everything else self._dict_subclasses)]:
            self.compare(tracked)

    def _look_at_lists(self) -> None:
        lists, copies = self._lists
        changed = list(lists)
        if sum(map(len, copies)) < _FEW_ITEMS:
            now, before = map(chain.from_iterable, self._lists)
            is_as_long = list(map(len, lists)) == list(map(len, copies))
            if is_as_long and not any(map(is_not, now, before)):
                return
        else:  # Ten times quicker, but it takes a 1 for the True that it replaced.
            with suppress(ValueError):  # an array has been put in one
                changed = list(compress(lists, map(ne, lists, copies)))
        for value in changed:
            self.compare(self._tracked[id(value)])

    def compare(self, tracked: Tracked) -> None:
        old, was_flat = tracked.copy, tracked.is_flat
        if tracked.kind == "array":
            if tracked.value.tobytes() != old.tobytes():
                tracked.copy = new = tracked.value.flatten()
                for index in np.flatnonzero(old != new).tolist():
                    self._change(tracked, index, 1, [new[index]])
            return
        new = tracked.value
        new = new if type(new) is list else _copy(new, tracked.kind)
        differing = list(compress(count(), map(is_not, old, new)))
        if len(old) == len(new):
            for index in differing:
                old[index] = new[index]
                self._change(tracked, index, 1, [new[index]])
        else:
            shared = min(len(old), len(new))
            start = differing[0] if differing else shared
            from_end = compress(count(), map(is_not, reversed(old), reversed(new)))
            kept = min(next(from_end, shared), shared - start)
            added = new[start : len(new) - kept]
            self._change(tracked, start, len(old) - kept - start, added)
            old[start : len(old) - kept] = added
        if was_flat and not tracked.is_flat and type(tracked.value) is list:
            self._others.append(tracked)

    def end_step(self, frames: Iterable[Tracked]) -> list[Change]:
        while self._unread:
            tracked = self._unread.pop()
            items = tracked.copy.tolist() if tracked.kind == "array" else tracked.copy
            self.objects[tracked.number]["items"] = self._encoded(tracked, items)
            if tracked.kind != "frame":
                self._watch(tracked)
        if len(self._tracked) > self._most or len(self._others) > self._most_others:
            self.keep(self._reachable(frames))
        changes, self.changes = self.changes, []
        self.step += 1
        return changes

    def _change(self, tracked: Tracked, start: int, removed: int, new: Any) -> None:
        if tracked.kind == "frame" or "items" in self.objects[tracked.number]:
            added = self._encoded(tracked, new)
            self.changes.append((tracked.number, start, removed, added))

    def _encoded(self, tracked: Tracked, items: list[Any]) -> list[Any]:
        self.size += len(items)
        encoded = list(map(self.encode, items))
        if tracked.is_flat and dict in map(type, encoded):
            written = (each for each in encoded if type(each) is dict)
            tracked.is_flat = all("float" in each for each in written)
        return encoded

    def _track(self, value: Any) -> Tracked | None:
        kind, details = _kind_of(value)
        if kind:
            self._tracked[id(value)] = self.add(value, kind, **details)
        return self._tracked.get(id(value))

    def _watch(self, tracked: Tracked) -> None:
        if type(tracked.value) is list and tracked.is_flat:
            self._lists[0].append(tracked.value)
            self._lists[1].append(tracked.copy)
        elif tracked.kind != "tuple":
            self._others.append(tracked)
            if tracked.kind == "dict" and type(tracked.value) is not dict:
                self._dict_subclasses.append(tracked)

    def _reachable(self, frames: Iterable[Tracked]) -> list[Tracked]:
        found: dict[int, Tracked] = {}
        waiting = list(frames)
        while waiting:
            if not (tracked := waiting.pop()).is_flat:
                inner = self._tracked.keys() & set(map(id, tracked.copy))
                new = {key: self._tracked[key] for key in inner - found.keys()}
                found.update(new)
                waiting += new.values()
        return sorted(found.values(), key=lambda each: each.number)

    def keep(self, kept: list[Tracked]) -> None:
        """Let go of all other objects, so that they can be freed."""
        self._tracked = {id(tracked.value): tracked for tracked in kept}
        self._lists: tuple[list[Any], list[Any]] = [], []  # flat ones, and their copies
        self._others: list[Tracked] = []
        self._dict_subclasses: list[Tracked] = []
        for tracked in kept:
            self._watch(tracked)
        self._most, self._most_others = 2 * len(kept) + 64, 2 * len(self._others) + 8


def _kind_of(value: Any) -> tuple[str, dict[str, Any]]:
    if isinstance(value, Game):
        setup = [[*point, color] for point, color in value.setup.items()]
        start = {"first": value.first_to_move, "rule": value.rule.name, "setup": setup}
        return "game", {"shape": value.size, "connect": value.connect, **start}
    if type(value) is np.ndarray and value.dtype.kind in "biuf":
        details = {"shape": value.shape, "dtype": value.dtype.name}
        return "array" if value.ndim and value.size <= _LONGEST else "", details
    for kind in _CONTAINERS:
        if isinstance(value, kind):
            return kind.__name__ if kind.__len__(value) <= _LONGEST else "", {}  # type: ignore[arg-type]
    module = type(value).__module__
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    is_own = module not in sys.stdlib_module_names and is_learners_file(file)
    if is_own and type(value).__dictoffset__:
        return "object", {"name": type(value).__name__}
    return "", {}


def _copy(value: Any, kind: str) -> Any:
    """Its items. Those of a dictionary are key, value, key, value and so on."""
    if kind == "array":
        return value.flatten()
    if kind in ("dict", "object"):
        pairs = dict.items(value if kind == "dict" else vars(value))
        return list(chain.from_iterable(pairs))
    return list(value.moves if kind == "game" else value)


@lru_cache(maxsize=64)
def _float(text: str) -> dict[str, str]:
    return {"float": text}


def _described(value: Any) -> str:
    if type(value) in (range, complex):
        return repr(value)
    is_named = type(value).__name__ in ("function", "MyFunction", "type", "module")
    return f"<{getattr(value, '__name__', '') if is_named else type(value).__name__}>"
