"""The part of marking that runs inside the learner's kernel.

It undoes the easy ways to a false mark: replacing `check`, patching the package, and
passing off the package's function as an answer. It shares a process with the learner's
code, so it cannot stop someone who sets out to attack it.
"""

import ast
import builtins
import inspect
import json
import linecache
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import comm
import numpy as np
from IPython.core.getipython import get_ipython

from gomoku_lesson.exercises.checking import verdict, verdict_for_marks
from gomoku_lesson.exercises.exercise import Exercise
from gomoku_lesson.exercises.feedback.result import Result
from gomoku_lesson.exercises.own.tables import DEFINED, Table, handed_out
from gomoku_lesson.exercises.runner.syntax_trees import functions_of, names_seen_by
from gomoku_lesson.language import set_language
from gomoku_lesson.lessons.catalogue import find, mistake_text

GUARDED = ("gomoku_lesson.core.", "gomoku_lesson.running", "gomoku_lesson.exercises")
LARGEST_FILE = 100 * 2**20


@dataclass
class _Watched:
    """One exercise, and the learner's newest answer to it."""

    exercise: Exercise
    table: Table | None  # If it is a teacher's own.
    variables: dict[str, Any]  # The names that it goes by, and their last values.
    language: str
    answer: Callable[..., Any] | None = None
    cell: int = 0
    uses: dict[str, Any] = field(default_factory=dict)  # When it was last looked at.


_watched: dict[str, _Watched] = {}
_originals: list[tuple[object, dict[str, Any]]] = []


def prepare(
    names: dict[str, list[str]], tables: dict[str, Table], language: str, megabytes: int
) -> None:
    """Set the kernel up. `names` has each exercise, with the names of its answer.

    `tables` has those that are the teacher's own, from the teacher's folder.
    """
    shell: Any = get_ipython()
    # Nobody sees the output, and drawing it would take most of the time.
    shell.display_formatter.format = lambda *arguments, **options: ({}, {})
    shell.display_pub.publish = lambda *arguments, **options: None
    comm.create_comm = comm.DummyComm
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    # Otherwise exit() kills the kernel a moment later, and the next cell is blamed.
    shell.ask_exit = sys.exit

    DEFINED.update({name: handed_out(table) for name, table in tables.items()})
    for name, variables in names.items():
        unset = dict.fromkeys(variables)
        _watched[name] = _Watched(find(name), tables.get(name), unset, language)
    for name, module in list(sys.modules.items()):
        if name.startswith(GUARDED):
            classes = [each for each in vars(module).values() if isinstance(each, type)]
            owners = [module, *(each for each in classes if each.__module__ == name)]
            _originals.extend((owner, dict(vars(owner))) for owner in owners)
    public = {name: each for name, each in vars(builtins).items() if name[0] != "_"}
    _originals.append((builtins, public))
    _limit_resources(megabytes)


def due(typed_cell: int | None) -> list[tuple[str, int, bool]]:
    """After a statement: the answers to check now, each with the number of its cell.

    Those are the new ones, and those that use something which has changed. The last
    item is False if that is only data, as after `sum = 0`: a failure is then no news.
    """
    shell: Any = get_ipython()
    found = []
    for name, watched in _watched.items():
        is_new = False
        for variable, before in watched.variables.items():
            now = watched.variables[variable] = shell.user_ns.get(variable)
            if typed_cell and callable(now) and now is not before:
                watched.answer, watched.cell, is_new = now, typed_cell, True
        uses = _used_by(watched.answer)
        changed = {each for each in uses if uses[each] != watched.uses.get(each)}
        if is_new or changed:
            is_news = any(
                each not in watched.uses or uses[each][1] is None for each in changed
            )
            found.append((name, watched.cell, is_new or is_news))
        watched.uses = uses
    return found


def examine(name: str) -> dict[str, Any]:
    """Check the newest answer. Gives a Verdict's fields."""
    watched = _watched[name]
    _restore_package(watched.language)
    if _is_from_course(watched.answer):
        advice = [mistake_text(name, "borrowed")]
        result = Result(name, "", mistakes=("borrowed",), advice=advice)
    elif watched.table:
        result = verdict_for_marks(watched.table, watched.answer)
    else:
        result = verdict(watched.exercise, watched.answer, own_work=True)
    watched.uses = _used_by(watched.answer)  # The answer may have changed them itself.
    status = "wrong" if result.attempted else "not_attempted"
    fields = {
        "status": "passed" if result.passed else status,
        "advice": result.advice,
        "mistake": result.mistake,
        "facts": result.facts,
        "sketches": [
            asdict(each) | {"notes": list(each.notes.items())}
            for each in result.sketches
        ],
        "code": _own_file(watched.answer),
    }
    plain = json.dumps(fields, default=lambda value: np.asarray(value).tolist())
    return dict(json.loads(plain))


def _used_by(answer: Any) -> dict[str, tuple[int, str | None]]:
    """The outside names that it and its helpers use, each with a trace of its value."""
    used = {}
    for function in functions_of(answer):
        values = vars(builtins) | names_seen_by(function.original)
        names = {node.id for node in function.nodes(ast.Name)}
        for name in names.difference(function.variables).intersection(values):
            value = values[name]
            size = len(value) if type(value) in (list, dict, set) else ""
            used[name] = id(value), None if callable(value) else str(size)
    return used


def _own_file(answer: Any) -> str:
    """The text of the learner's .py file, if the answer was imported from one."""
    file = getattr(getattr(answer, "__code__", None), "co_filename", "")
    is_beside = Path(file).parent == Path.cwd() and not _is_from_course(answer)
    return "".join(linecache.getlines(file)) if is_beside else ""


def _restore_package(language: str) -> None:
    """Put back the rules, the checks and the teacher's language."""
    set_language(language)
    for owner, contents in _originals:
        for name, original in contents.items():
            if vars(owner).get(name) is not original:
                setattr(owner, name, original)


def _is_from_course(answer: Any) -> bool:
    """The learner's program counts too, as it holds the course's stand-ins."""
    module = getattr(inspect.unwrap(answer), "__module__", None) or ""
    return module.partition(".")[0] in ("gomoku_lesson", "my_gomoku")


def _limit_resources(megabytes: int) -> None:
    """Have the system refuse a huge request outright. `Kernel` watches the rest."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_FSIZE: LARGEST_FILE, resource.RLIMIT_CORE: 0}
        if sys.platform == "linux":
            # This also counts memory that is reserved and never used, hence the margin.
            limits[resource.RLIMIT_DATA] = (megabytes + 512) * 2**20
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):  # The limit in force is lower already.
                resource.setrlimit(kind, (limit, limit))
