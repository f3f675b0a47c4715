"""Record a check's failing case, and find the step at which it goes wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises.feedback.result import Failure
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.running.plain import plain
from gomoku_lesson.widgets.watching.recorder import Recorder
from gomoku_lesson.widgets.watching.recording import (
    CHANGES,
    DETAIL,
    KIND,
    LINE,
    LOOKUPS,
    Recording,
    Replay,
    record,
)

Finding = tuple[int, str]  # a step, and what to say there
Entry = tuple[int, tuple[Any, ...], Any]  # the step that wrote it, its path, its value
_MISSING = object()


def record_failure(failure: Failure) -> tuple[Any, Recording]:
    """It opens at the error, or at the first step that a repair would change.

    Without those, it opens where a wrong entry is first written, or at the end.
    """
    arguments = failure.arguments()
    recorder = Recorder(failure.use or failure.function, failure.files)
    attempt, recording = record(recorder, *arguments.values())
    if recording["note"]:
        return attempt.value, recording
    if step := _first_changed(failure, recording):
        words = _(
            "From this step on, a corrected copy of your function goes differently."
        )
        opening = {"start": step, "note_at": step, "note": words, "is_cause": True}
        return attempt.value, recording | opening
    end = _("This is the last step. Compare it with what the check expected.")
    if failure.expected_text:
        end = _("The check expected: {value}").format(value=failure.expected_text)
    elif failure.expected is not None:
        words = _("The right answer returns {value}.")
        end = words.format(value=brief_repr(plain(failure.expected)))
    for name, right in failure.expected_after.items():
        if _comparable(plain(arguments[name])) != _comparable(plain(right)):
            end = _ends_as(name, plain(right))
    found = _Outcome(recording).findings(failure)
    step, words = min(found, default=(len(recording["steps"]) - 1, end))
    return attempt.value, recording | {"start": step, "note_at": step, "note": words}


def _first_changed(failure: Failure, recording: Recording) -> int | None:
    """The first step that is different once the function is repaired."""
    if not failure.repaired:
        return None
    # A recorder shows the function that it is given, and this one is only a wrapper.
    recorder = Recorder(partial(failure.repaired()), failure.files)
    right = record(recorder, *failure.arguments().values())[1]
    steps = zip(_effects(recording), _effects(right), strict=False)
    return next((at for (at, yours), (_at, ours) in steps if yours != ours), None)


def _effects(recording: Recording) -> Iterator[tuple[int, Any]]:
    """Each step that does something, in a form that is the same for like functions."""
    made = defaultdict(list)
    for each in recording["objects"]:
        if each.get("function", 0) == 0:  # a value, or a call of the answer itself
            made[each["born"]].append([item for item in each["items"] if item != {}])
    for at, step in enumerate(recording["steps"]):
        stored = sorted(repr(added) for *_place, added in step[CHANGES])
        returned = step[DETAIL] if step[KIND] == "return" else None
        if stored or step[KIND] != "line":
            yield at, (step[LINE], step[KIND], stored, at and made[at], returned)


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
        code = getattr(failure.function, "__code__", None)
        arguments = failure.arguments() | failure.expected_after
        if code and code.co_argcount >= len(arguments):  # it is not inside a wrapper
            given = self._replay.objects[0]["items"]  # the first frame, as it began
            for n, (name, right) in enumerate(arguments.items()):
                right = right.moves if isinstance(right, Game) else plain(right)
                theirs = code.co_varnames[n]
                for at, path, entry in self._entries(given[n]):
                    if name in failure.expected_after:
                        yield from _compared(at, theirs, path, entry, right)
                    elif entry != _at(right, path):
                        words = _("The function should leave {name} as it was.")
                        yield at, words.format(name=theirs)
        if isinstance(expected := plain(failure.expected), list):
            yield from self._in_result(self._replay.steps[-1][DETAIL], expected)

    def _in_result(self, result: Any, expected: list[Any]) -> Iterator[Finding]:
        entries = list(self._entries(result))
        if type(_at(expected, (0, 0, 0))) is bool:
            yield from _wrong_layers(entries, np.array(expected))
            return
        # An entry that was put at an index belongs there. Others may be in any order.
        placed = [
            (at, name, path, entry)
            for at, path, entry in entries
            for name, *keys in self._replay.steps[at][LOOKUPS]
            if tuple(keys) == path and self._replay.steps[at][CHANGES][0][2]
        ]
        for each in placed:
            yield from _compared(*each, expected)
        if not placed:
            yield from self._surplus(result, expected)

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

    def _surplus(self, result: Any, expected: list[Any]) -> Iterator[Finding]:
        """The items that the right answer lacks, each when it was complete."""
        number = result.get("ref") if isinstance(result, dict) else None
        objects = self._replay.objects
        if number not in self._written or objects[number]["kind"] != "list":
            return
        right = Counter(map(_comparable, expected))
        left = right.copy()
        for at, item in zip(self._written[number], self._replay[number], strict=True):
            value = plain(self._replay.decode(item, {}))
            left[key := _comparable(value)] -= 1
            if at and left[key] < 0:
                words = _("The right answer does not have {value}.")
                if right[key]:
                    words = _("The right answer has {value} fewer times.")
                last = max([at, *(entry[0] for entry in self._entries(item))])
                yield last, words.format(value=brief_repr(value))


def _at(value: Any, path: tuple[Any, ...]) -> Any:
    with suppress(LookupError, TypeError):
        for key in path:
            value = value[key]
        return value
    return _MISSING


def _compared(
    at: int, name: str, path: tuple[Any, ...], entry: Any, expected: Any
) -> Iterator[Finding]:
    right, place = _at(expected, path), name + "".join(f"[{key!r}]" for key in path)
    if right is _MISSING:
        yield at, _("The right answer does not have {value}.").format(value=place)
    elif _comparable(entry) != _comparable(right):
        yield at, _ends_as(place, right)


def _ends_as(name: str, right: Any) -> str:
    words = _("In the right answer, {name} ends as {value}.")
    return words.format(name=name, value=brief_repr(right))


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
