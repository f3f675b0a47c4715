"""An exercise as plain data: its cases, their results, its hints and its mistakes."""

import ast
import builtins
import copy
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any, TypedDict

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import wins_array
from gomoku_lesson.core.points import LARGEST_SIDE
from gomoku_lesson.editions.files import CHECKS_FORMAT, stamp_of
from gomoku_lesson.editions.versions import own_copies
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.exercise import Exercise, Mistake
from gomoku_lesson.exercises.feedback.sketches import drawable
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import find_folder, notebook_path
from gomoku_lesson.records import read_games

RIGHT = ""  # In place of a mistake's id.
ONLY_THE_GIVEN_CASES = Mistake(
    "only_the_given_cases",
    "Your function passes the cases that came with the lesson, but not your "
    "teacher's further ones. It must work on any case that the task allows.",
)


def _is_wins_array(value: Any) -> bool:
    with suppress(ValueError):  # Its lists differ in length.
        array = np.array(value)
        return array.ndim == 3 and bool(drawable(array.astype(bool).any(2).tolist()))
    return False


# Checks copy and draw the arguments of these names as our lessons use them.
MEANINGS: dict[str, Callable[[Any], object]] = {
    "board": drawable,
    "wins": _is_wins_array,
    "game": lambda value: isinstance(value, Game),
    "moves": lambda value: isinstance(value, list | tuple | str),
    **dict.fromkeys(
        ("rows", "cols", "size"),
        lambda value: type(value) is int and 1 <= value <= LARGEST_SIDE,
    ),
    **dict.fromkeys(("state", "scores", "on_point"), lambda value: False),
}


class Row(TypedDict):
    """One case. Values are written as Python, since JSON has no tuples or sets."""

    # A Game is {"sgf": text}, and the course's wins array {"wins": "(size, connect)"}.
    arguments: list[str | dict[str, str]]
    # By mistake: (what is returned, {argument: its new value}), or an error's name.
    # A mistake's further versions follow it, as "its_id 1", "its_id 2".
    results: dict[str, str]


class Table(TypedDict):
    id: str
    lesson: int
    parameters: list[str]
    changes: list[str]
    hints: list[str]
    mistakes: dict[str, str]
    stretch: bool
    starter: str
    cases: list[Row]
    hidden_cases: list[Row]  # Empty in whatever is handed out.


DEFINED: dict[str, Table] = {}  # In this Python, which is the teacher's.


def handed_out(table: Table) -> Table:
    return {**table, "hidden_cases": []}


def own_tables() -> dict[str, Table]:
    return stored_around("exercises") | DEFINED


def stored_around(kind: str) -> dict[str, Any]:
    """Nearby notebooks' "exercises" or "predictions". This kernel's counts most."""
    here = Path.cwd()
    copies = [*own_copies(find_folder() or here), *own_copies(here), notebook_path()]
    stored: dict[str, Any] = {}
    for path in dict.fromkeys(reversed(copies)):
        match stamp_of(path).get("checks"):
            case {"format": int(number)} if number > CHECKS_FORMAT:
                message = _("{file} needs a newer version of gomoku-lesson.")
                raise GomokuError(message.format(file=path.name))
            case dict(checks) if isinstance(checks.get(kind), dict):
                stored = checks[kind] | stored
    return stored


def exercise_from(table: Table, with_hidden: bool = False) -> Exercise:
    """Its model looks each case up."""
    rows = [*table["cases"], *(table["hidden_cases"] if with_hidden else ())]
    cases = cases_of(rows)
    keys = [comparable(case) for case in cases]
    names = table["parameters"]
    checked = {n: _checked_as(n, [c[at] for c in cases]) for at, n in enumerate(names)}
    place = {each: at for at, pair in enumerate(checked.items()) for each in pair}

    def model(*arguments: Any, mistake: str = RIGHT) -> Any:
        row = rows[keys.index(comparable(arguments))]
        result = ast.literal_eval(row["results"][mistake])
        if isinstance(result, str):
            raise getattr(builtins, result)
        returned, after = result
        for name, value in after.items():
            _become(arguments[place[name]], value)
        return returned

    model.__name__ = table["id"]
    plain = [Parameter(n, Parameter.POSITIONAL_OR_KEYWORD) for n in checked.values()]
    vars(model)["__signature__"] = Signature(plain)
    right = [model(*copy.deepcopy(case)) for case in cases]
    named = {name: Mistake(name, text) for name, text in table["mistakes"].items()}
    for version in rows[0]["results"]:
        if (name := version.partition(" ")[0]) in named:
            named[name] = named[name].written_as(partial(model, mistake=version))
    if table["changes"] and all(each is None for each in right):
        read = readers.anything
    else:
        read = _in_any_order if any(isinstance(each, set) for each in right) else _read
    return Exercise(
        table["id"],
        lesson=table["lesson"],
        answer=lambda: model,
        cases=lambda: cases,
        read=read,
        mistakes=[*named.values(), ONLY_THE_GIVEN_CASES],
        hints=table["hints"],
        changes=[checked[name] for name in table["changes"]],
    )


def _checked_as(name: str, values: list[Any]) -> str:
    """An argument that means something else than in our lessons is named apart."""
    is_as_ours = name not in MEANINGS or all(map(MEANINGS[name], values))
    return name if is_as_ours else f"{name}_"


def cases_of(rows: list[Row]) -> list[list[Any]]:
    return [[_argument(each) for each in row["arguments"]] for row in rows]


def _argument(written: str | dict[str, str]) -> Any:
    if isinstance(written, str):
        return ast.literal_eval(written)
    if "wins" in written:
        return wins_array(*ast.literal_eval(written["wins"])).tolist()
    return read_games(written["sgf"])[0].game()


def comparable(arguments: Any) -> list[Any]:
    return [(repr(a), a.moves) if isinstance(a, Game) else a for a in arguments]


def _become(argument: Any, value: Any) -> None:
    argument.clear()
    (argument.extend if isinstance(argument, list) else argument.update)(value)


def _read(value: Any) -> Any:
    """So that lists, tuples and arrays compare alike, as do 0.3 and 0.1 + 0.2."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or type(value) in (bool, str):
        return value
    if isinstance(value, Mapping):
        return {_item(key): _read(item) for key, item in value.items()}
    if not readers.is_sequence(value):
        return readers.fraction(value)
    found = [_item(item) for item in readers.items(value)]
    return sorted(found, key=repr) if isinstance(value, set) else found


def _item(value: Any) -> Any:
    found = _read(value)
    return tuple(found) if isinstance(found, list) else found


def _in_any_order(value: Any) -> Any:
    found = _read(value)
    return sorted(found, key=repr) if isinstance(found, list) else found
