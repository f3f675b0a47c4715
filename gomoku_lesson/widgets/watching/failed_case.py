"""Record a check's failing case, and find the step at which it goes wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises.feedback.result import Failure
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.running.plain import plain
from gomoku_lesson.widgets.watching.recording import (
    CHANGES,
    DETAIL,
    LOOKUPS,
    Recording,
    Replay,
    record,
)

Finding = tuple[int, str]  # a step, and what to say there
Entry = tuple[int, tuple[Any, ...], Any]  # the step that wrote it, its path, its value
_MISSING = object()


def record_failure(failure: Failure) -> tuple[Any, Recording]:
    """It opens at the error, or where a wrong entry is first written, or at the end."""
    attempt, recording = record(failure.function, *failure.arguments().values())
    if recording["note"]:
        return attempt.value, recording
    end = _("The function ends here. Go back to see how it came to this.")
    found = _Outcome(recording).findings(failure)
    step, words = min(found, default=(len(recording["steps"]) - 1, end))
    return attempt.value, recording | {"start": step, "note_at": step, "note": words}


class _Outcome:
    """What a call left behind, with the step that last wrote each entry of it."""

    def __init__(self, recording: Recording) -> None:
        self._replay = replay = Replay(recording)
        replay.seek(len(replay.steps) - 1)
        self._written: dict[int, list[int | None]] = {}
        for at, step in enumerate(replay.steps):
            for number, start, removed, added in step[CHANGES]:
                if number not in self._written:
                    first = replay.objects[number]["items"]
                    self._written[number] = [None] * len(first)
                self._written[number][start : start + removed] = [at] * len(added)

    def findings(self, failure: Failure) -> Iterator[Finding]:
        steps, expected = self._replay.steps, plain(failure.expected)
        given = self._replay.objects[0]["items"]  # the first frame, as it began
        arguments = failure.arguments() | failure.expected_after
        code = getattr(failure.function, "__code__", None)
        if not code or code.co_argcount < len(arguments):  # it is wrapped in another
            given = []
        for (name, right), value in zip(arguments.items(), given, strict=False):
            right = right.moves if isinstance(right, Game) else plain(right)
            is_changed = name in failure.expected_after
            for at, path, entry in self._entries(value):
                if not is_changed and entry != _at(right, path):
                    yield at, _("The function should leave this argument as it was.")
                elif is_changed:
                    yield from _compared(at, entry, _at(right, path))
        if not isinstance(expected, list):
            return
        entries = list(self._entries(steps[-1][DETAIL]))
        if type(_at(expected, (0, 0, 0))) is bool:
            yield from _wrong_layers(entries, np.array(expected))
            return
        yield from self._surplus(steps[-1][DETAIL], expected)
        for at, path, entry in entries:
            # Only where it was put by index: appended items may come in any order.
            is_placed = any(each[-1] == path[-1] for each in steps[at][LOOKUPS])
            if is_placed and any(removed for _n, _s, removed, _a in steps[at][CHANGES]):
                yield from _compared(at, entry, _at(expected, path))

    def _entries(self, value: Any, path: tuple[Any, ...] = ()) -> Iterator[Entry]:
        """The plain values inside a value, if a step wrote them."""
        if not isinstance(value, dict) or "ref" not in value or len(path) > 3:
            return
        number = value["ref"]
        about, items = self._replay.objects[number], self._replay[number]
        places: Any = [(index, (index,)) for index in range(len(items))]
        if about["kind"] == "array":
            places = enumerate(np.ndindex(*about["shape"]))
        elif about["kind"] == "dict":
            places = [(n + 1, (items[n],)) for n in range(0, len(items), 2)]
        elif about["kind"] not in ("list", "game"):
            return
        for index, keys in places:
            item = items[index]
            if isinstance(item, dict) and "ref" in item:
                yield from self._entries(item, path + keys)
            elif number in self._written and (at := self._written[number][index]):
                yield at, path + keys, self._replay.decode(item, {})

    def _surplus(self, value: Any, expected: list[Any]) -> Iterator[Finding]:
        """The appended items that the right answer lacks, whatever their order."""
        number = value.get("ref", -1) if isinstance(value, dict) else -1
        if (
            number not in self._written
            or self._replay.objects[number]["kind"] != "list"
        ):
            return
        if any(map(callable, expected)):
            return
        left = Counter(map(_comparable, expected))
        for at, item in zip(self._written[number], self._replay[number], strict=True):
            key = _comparable(plain(self._replay.decode(item, {})))
            left[key] -= 1
            changes = self._replay.steps[at][CHANGES] if at else []
            if (
                at
                and left[key] < 0
                and any(c[0] == number and not c[2] for c in changes)
            ):
                words = _("The right answer does not have this item.")
                if key in map(_comparable, expected):
                    words = _("The right answer does not have this item so often.")
                yield at, words


def _at(value: Any, path: tuple[Any, ...]) -> Any:
    with suppress(LookupError, TypeError):
        for key in path:
            value = value[key]
        return value
    return _MISSING


def _compared(at: int, entry: Any, right: Any) -> Iterator[Finding]:
    if right is _MISSING:
        yield at, _("The right answer does not have this item.")
    elif _comparable(entry) != _comparable(right):
        words = _("The right answer ends with {value} in this place.")
        yield at, words.format(value=brief_repr(right))


def _comparable(value: Any) -> Any:
    """Lists count as tuples, a line may run either way, and fractions are rounded."""
    if isinstance(value, list | tuple):
        parts = tuple(map(_comparable, value))
        is_line = parts and all(isinstance(part, tuple) for part in parts)
        return frozenset([parts, parts[::-1]]) if is_line else parts
    if isinstance(value, int | float):
        return round(value, 6)
    return value if isinstance(value, str) else repr(value)


def _wrong_layers(entries: list[Entry], right: Any) -> Iterator[Finding]:
    """Lines may be numbered in any order, so a layer is wrong when it fits none."""
    lines = [set(map(tuple, np.argwhere(each))) for each in right.transpose(2, 0, 1)]
    layers = defaultdict(set)
    marked = [(at, path) for at, path, entry in entries if entry and len(path) == 3]
    for at, (row, col, k) in sorted(marked, key=lambda each: each[0]):
        layers[k].add((row, col))
        if not any(layers[k] <= line for line in lines):
            words = _("No line of the right answer has all the points of layer {k}.")
            yield at, words.format(k=k)
            return
