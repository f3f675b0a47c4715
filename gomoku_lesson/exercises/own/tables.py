"""An exercise as plain data: its cases, their results, its hints and its mistakes."""

import ast
import builtins
import copy
from collections.abc import Mapping
from functools import partial
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any, TypedDict

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.editions.files import CHECKS_FORMAT, stamp_of
from gomoku_lesson.editions.versions import own_copies
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.exercise import Exercise, Mistake
from gomoku_lesson.language import N_, _
from gomoku_lesson.learner_folder import find_folder, notebook_path
from gomoku_lesson.records import read_games

RIGHT = ""  # In place of a mistake's id.
ONLY_THE_GIVEN_CASES = Mistake(
    "only_the_given_cases",
    N_(
        "Your function passes the cases that came with the lesson, but not your "
        "teacher's further ones. It must work on any case that the task allows."
    ),
)


class Row(TypedDict):
    """One case. Values are written as Python, since JSON has no tuples or sets."""

    arguments: list[str | dict[str, str]]  # A Game is {"sgf": text}.
    # By mistake: (what is returned, {argument: its new value}), or an error's name.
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
    """Those of the notebooks around this kernel, of which its own counts most."""
    here = Path.cwd()
    copies = [*own_copies(find_folder() or here), *own_copies(here), notebook_path()]
    tables: dict[str, Table] = {}
    for path in dict.fromkeys(reversed(copies)):
        match stamp_of(path).get("checks"):
            case {"format": int(number)} if number > CHECKS_FORMAT:
                message = _("{file} needs a newer version of gomoku-lesson.")
                raise GomokuError(message.format(file=path.name))
            case {"exercises": dict(found)}:
                tables = found | tables
    return tables | DEFINED


def exercise_from(table: Table, with_hidden: bool = False) -> Exercise:
    """Its model looks each case up."""
    rows = [*table["cases"], *(table["hidden_cases"] if with_hidden else ())]
    cases = [[_argument(each) for each in row["arguments"]] for row in rows]
    keys = [_comparable(case) for case in cases]
    names = table["parameters"]

    def model(*arguments: Any, mistake: str = RIGHT) -> Any:
        row = rows[keys.index(_comparable(arguments))]
        result = ast.literal_eval(row["results"][mistake])
        if isinstance(result, str):
            raise getattr(builtins, result)
        returned, after = result
        for name, value in after.items():
            _become(arguments[names.index(name)], value)
        return returned

    model.__name__ = table["id"]
    plain = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in names]
    vars(model)["__signature__"] = Signature(plain)
    right = [model(*copy.deepcopy(case)) for case in cases]
    named = [
        Mistake(name, text).written_as(partial(model, mistake=name))
        for name, text in table["mistakes"].items()
    ]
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
        mistakes=[*named, ONLY_THE_GIVEN_CASES],
        hints=table["hints"],
        changes=table["changes"],
    )


def _argument(written: str | dict[str, str]) -> Any:
    if isinstance(written, dict):
        return read_games(written["sgf"])[0].game()
    return ast.literal_eval(written)


def _comparable(arguments: Any) -> list[Any]:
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
