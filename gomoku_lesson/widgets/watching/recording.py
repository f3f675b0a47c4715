"""Make a recording, say how its call ended, and read its steps back."""

import ast
from collections import deque
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, WHITE
from gomoku_lesson.language import _
from gomoku_lesson.running import Attempt, Problem
from gomoku_lesson.widgets.watching.listing import names_in
from gomoku_lesson.widgets.watching.recorder import Recorder

Recording = dict[str, Any]
FRAME, LINE, KIND, CHANGES, LOOKUPS, DETAIL = range(6)  # the parts of a step
_MUTABLE = {"list": list, "deque": deque, "dict": dict, "object": SimpleNamespace}
_TURNS_SHOWN = 20
_MANY_TURNS = {"while": 50, "for": 3000}  # the largest board has fewer lines


def record(
    recorder: Recorder, /, *arguments: Any, **named: Any
) -> tuple[Attempt, Recording]:
    attempt = recorder.run(*arguments, **named)
    recording: Recording = {
        "functions": recorder.functions,
        "objects": recorder.heap.objects,
        "steps": recorder.steps,
        "start": 0,  # the step that is shown first
    }
    recording["note"] = _ending(recorder, attempt.problem, recording)
    if attempt.problem:
        recording["start"] = max(len(recorder.steps) - 1, 0)
    born = len(recorder.steps)
    recording["objects"] = [o for o in recorder.heap.objects if o["born"] < born]
    recorder.calls.clear()
    recorder.heap.keep([])
    return attempt, recording


def _ending(recorder: Recorder, problem: Problem | None, recording: Recording) -> str:
    """What to say at the last step. This cuts off the steps that tell no more."""
    steps, is_full = recorder.steps, recorder.full_at < float("inf")
    if problem and problem.kind == "slow" and (words := _endless(recorder, recording)):
        return words
    if is_full:
        words = _("Only the first {count} steps were recorded. Try smaller arguments.")
        later = problem.describe() if problem else _("The function went on to its end.")
        if problem and problem.kind == "slow":
            later = _("The function was still running, so it was stopped.")
        return f"{words.format(count=len(steps))}\n{later}"
    if not steps and not problem:
        return _("No line of your own code ran, so there is nothing to step through.")
    if not problem:
        return ""
    if recorder.calls:  # it was halted
        recorder.add_step("error")
    elif steps and steps[-1][KIND] != "return":
        del steps[recorder.raised[1] + 1 :]
    return Problem(problem.kind, problem.text).describe()


def _endless(recorder: Recorder, recording: Recording) -> str:
    """Find the innermost loop that has turned very often, and keep its first turns."""
    steps = recorder.steps
    for running, loop in [(c, each) for c in recorder.calls for each in c.loops][::-1]:
        kind = "for" if loop.statement.iterated else "while"
        if loop.turns > _MANY_TURNS[kind] and len(steps) > 2 * loop.began - 100:
            frame = running.variables.number
            break
    else:
        return ""
    line = loop.statement.line - running.function.listing.first + 1
    heads = (n for n in range(loop.began, len(steps)) if steps[n][KIND] == "turn")
    turns = [n for n in heads if steps[n][: LINE + 1] == [frame, line]]
    stuck = _stuck(loop.statement.loop, Replay(recording), turns[_TURNS_SHOWN // 2])
    del steps[turns[_TURNS_SHOWN] + 1 :]
    words = _(
        "The loop at line {line} did not end, so it was stopped. These are its first "
        "{count} turns."
    ).format(line=line, count=_TURNS_SHOWN)
    advice = _("These variables are stuck, turn after turn: {names}.")
    if not stuck:
        advice = _("Does each turn bring it closer to stopping?")
    return f"{words}\n{advice.format(names=_(', ').join(stuck))}"


def _stuck(loop: Any, replay: "Replay", since: int) -> list[str]:
    """The variables that should end a loop, if nothing that it tests still changes."""
    frame, names = replay.steps[since][FRAME], replay.function_at(since)["names"]
    replay.seek(since)
    changes = [each for step in replay.steps[since + 1 :] for each in step[CHANGES]]
    changed = {number for number, *_rest in changes}
    assigned = {names[start] for number, start, *_rest in changes if number == frame}
    values = dict(zip(names, replay[frame], strict=True))
    parts = list(ast.walk(loop)) if isinstance(loop, ast.While) else []
    tests = (names_in(p.test) for p in parts if isinstance(p, ast.While | ast.If))
    tested = next(filter(None, (each & {*names} for each in tests)), set[str]())
    if tested & assigned or any(replay.within(values[n]) & changed for n in tested):
        return []
    stored = (p for p in parts if isinstance(p, ast.Name) and type(p.ctx) is ast.Store)
    indices = (p.slice for p in parts if isinstance(p, ast.Subscript))
    given = replay.objects[frame]["items"]
    made = {name for name, value in zip(names, given, strict=True) if value == {}}
    stuck = tested & names_in(*stored, *indices) or tested & made or tested
    return [name for name in names if name in stuck]


class Replay:
    """The heap at one step. `replay[number]` gives the items of one of its objects."""

    def __init__(self, recording: Recording) -> None:
        self.objects, self.steps = recording["objects"], recording["steps"]
        self.functions = recording["functions"]
        self._at = -1
        self._changed: dict[int, list[Any]] = {}

    def __getitem__(self, number: int) -> list[Any]:
        return self._changed.get(number, self.objects[number]["items"])

    def seek(self, step: int) -> None:
        if step < self._at:
            self._at, self._changed = -1, {}
        for each in self.steps[self._at + 1 : step + 1]:
            for number, start, removed, added in each[CHANGES]:
                if number not in self._changed:
                    self._changed[number] = list(self[number])
                self._changed[number][start : start + removed] = added
        self._at = step

    def function_at(self, step: int) -> dict[str, Any]:
        return dict(self.functions[self.objects[self.steps[step][FRAME]]["function"]])

    def variables(self, step: int) -> dict[str, Any]:
        """The function's own variables, as written."""
        self.seek(step)
        function, values = self.function_at(step), self[self.steps[step][FRAME]]
        named = zip(function["names"][: function["own"]], values, strict=False)
        return {name: value for name, value in named if value != {}}

    def within(self, value: Any) -> set[int]:
        """The numbers of the objects that a value is made of."""
        found, waiting = set(), [value]
        while waiting:
            match waiting.pop():
                case {"ref": number} if number not in found:
                    found.add(number)
                    waiting += self[number]
        return found

    def decode(self, value: Any, made: dict[int, Any]) -> Any:
        """A new Python value. `made` keeps a list that was shared shared."""
        match value:
            case list():
                return tuple(self.decode(each, made) for each in value)
            case {"float": text}:
                return float(text)
            case {"int": text}:
                return int(text, 16)
            case {"text": text}:
                return text
            case {"ref": number}:
                return made[number] if number in made else self._made(number, made)
        return value

    def _made(self, number: int, made: dict[int, Any]) -> Any:
        about = self.objects[number]
        kind = about["kind"]
        # These can hold themselves, so they exist before their items do.
        if kind in _MUTABLE:
            made[number] = _MUTABLE[kind]()
        items = [
            self.decode(item, made) if isinstance(item, dict | list) else item
            for item in self[number]
        ]
        if kind in ("list", "deque"):
            made[number].extend(items)
        elif kind in ("dict", "object"):
            pairs = made[number] if kind == "dict" else vars(made[number])
            pairs.update(zip(map(_hashable, items[::2]), items[1::2], strict=True))
        elif kind == "array":
            made[number] = np.array(items, about["dtype"]).reshape(about["shape"])
        elif kind == "game":
            made[number] = _game(about, items)
        elif kind == "tuple":
            made[number] = tuple(items)
        else:
            made[number] = (set if kind == "set" else frozenset)(map(_hashable, items))
        return made[number]


def _hashable(value: Any) -> Any:
    return repr(value) if isinstance(value, SimpleNamespace) else value


def _game(about: dict[str, Any], moves: list[Any]) -> Game:
    black, white = (
        [(row, col) for row, col, color in about["setup"] if color == side]
        for side in (BLACK, WHITE)
    )
    settings = about["first"], tuple(about["shape"]), about["connect"], about["rule"]
    game = Game.from_stones(black, white, *settings)
    for move in moves:
        game.play(move) if move else game.pass_turn()
    return game


@dataclass(frozen=True)
class Step:
    """A line that has just run. Line 1 is the first of its function's source."""

    line: int
    function: str
    _number: int = field(repr=False)
    _replay: Replay = field(repr=False)

    @property
    def variables(self) -> dict[str, Any]:
        """New copies of the function's variables, as that line left them."""
        made: dict[int, Any] = {}
        written = self._replay.variables(self._number).items()
        return {name: self._replay.decode(value, made) for name, value in written}
