"""The part of marking that runs in the sandbox, beside one notebook's code.

It undoes the easy ways to a false mark: patching the package, and passing off the
package's function as an answer. Someone who sets out to attack it can still change
their own mark, but nobody else's.
"""

import ast
import builtins
import importlib
import inspect
import json
import linecache
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

import numpy as np

from gomoku_lesson.classroom.marking import hidden_cases
from gomoku_lesson.exercises.checking import verdict
from gomoku_lesson.exercises.feedback.result import Result
from gomoku_lesson.exercises.own.tables import DEFINED, Table
from gomoku_lesson.exercises.runner.syntax_trees import functions_of
from gomoku_lesson.exercises.runner.trials import cases_with_answers
from gomoku_lesson.language import _, current_language, set_language
from gomoku_lesson.learner_folder import PROGRAM
from gomoku_lesson.lessons.catalogue import EXERCISES, find, mistake_text
from gomoku_lesson.running.problems import problem_from
from gomoku_lesson.running.sandbox.inside import missing_library
from gomoku_lesson.source.cells import Unreadable, statements_in
from gomoku_lesson.source.notebooks import Cell
from gomoku_lesson.source.statements import Statement, needed_for, read_in
from gomoku_lesson.source.steps import Step, run_step, steps_for

GUARDED = ("gomoku_lesson.core.", "gomoku_lesson.running", "gomoku_lesson.exercises")


@dataclass
class _Answer:
    """The learner's newest answer to one exercise."""

    function: Any
    cell: int
    origin: str  # The step that made it.
    prefers_arrays: bool = False


class Examiner:
    """Its public methods are what `NotebookRun` calls."""

    def prepare(
        self,
        cells: list[tuple[int, str]],
        typed: list[int],
        names: dict[str, list[str]],
        tables: dict[str, Table],
    ) -> list[Step]:
        """Gives the steps that the answers need, and the learner's possible set-up.

        `names` has each exercise, with the names of its answer. `tables` has those
        that are the teacher's own, without their hidden cases.
        """
        DEFINED.update(tables)
        _set_program_aside()
        self._sources, self._typed, self._names = dict(cells), typed, names
        self._language, self._originals = current_language(), _package_contents()
        self._steps = self._choose_steps()
        self._forget_variables()
        optional = [
            statement
            for step, statement in self._steps.items()
            if step.cell in typed and not step.is_needed
        ]
        set_up = {*optional, *needed_for(read_in(optional), self._steps.values())}
        return [s for s in self._steps if s.is_needed or self._steps[s] in set_up]

    def run(self, row: list[Any], exercises: list[str], afresh: bool) -> dict[str, Any]:
        """Run a step. Gives what went wrong, and the states of these answers."""
        if afresh:
            self._forget_variables()
        step, before = Step(*row), dict(self._values)
        found: dict[str, Any] = {}
        place = f"<cell {step.cell}>"
        try:
            run_step(step, self._sources[step.cell], place, self._values)
        except MemoryError:
            raise
        except EOFError:
            found["error"] = _("It calls input(), and nobody is there to type.")
        except BaseException as error:
            found["error"] = problem_from(error).text.replace(f"{place}, ", "")
            if library := missing_library(error):
                found |= {"library": library, "needed_by": self._needing(step)}
        for variable, value in self._values.items():
            if value is not before.get(variable):
                self._note_change(variable, value, step)
        answered = filter(self._answers.__contains__, exercises)
        return found | {"answers": {name: self._state(name) for name in answered}}

    def examine(self, name: str) -> dict[str, Any]:
        """Check the newest answer. Gives a Verdict's fields."""
        answer = self._answers[name]
        self._restore_package()
        if _is_from_course(answer.function):
            advice = [mistake_text(name, "borrowed")]
            result = Result(name, "", mistakes=("borrowed",), advice=advice)
        else:
            result = verdict(find(name), answer.function, own_work=True)
        answer.prefers_arrays = result.arrays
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
            "code": _own_file(answer.function),
            "state": self._state(name),  # The answer may have changed what it uses.
        }
        plain = json.dumps(fields, default=lambda value: np.asarray(value).tolist())
        return dict(json.loads(plain))

    def try_cases(self, name: str, arguments: list[Any]) -> list[str]:
        answer = self._answers[name]
        return hidden_cases.results_of(
            answer.function, DEFINED[name], arguments, answer.prefers_arrays
        )

    def _forget_variables(self) -> None:
        importlib.invalidate_caches()  # A step may have written a module.
        main = sys.modules["__main__"] = ModuleType("__main__")
        self._values = vars(main)
        self._origins: dict[str, str] = {}
        self._answers: dict[str, _Answer] = {}
        vars(builtins)["display"] = lambda *shown, **options: None  # As in IPython.

    def _note_change(self, variable: str, value: Any, step: Step) -> None:
        origin = self._origins[variable] = f"{variable} at {step.cell}:{step.line}"
        for name, variables in self._names.items():
            if variable in variables and callable(value) and step.cell in self._typed:
                self._answers[name] = _Answer(value, step.cell, origin)

    def _choose_steps(self) -> dict[Step, Statement]:
        cells = [Cell(number, source) for number, source in self._sources.items()]
        variables = {each for names in self._names.values() for each in names}
        steps = steps_for(variables, cells)
        # Running a statement that Python cannot read tells the learner why not.
        steps += [
            Step(number, each.line, each.text, is_needed=True)
            for number in self._typed
            for each in statements_in(self._sources[number])
            if isinstance(each, Unreadable)
        ]
        unique = {step[:3]: step for step in steps}.values()
        in_order = sorted(unique, key=lambda step: (step.cell, step.line))
        return {step: statements_in(step.text)[0] for step in in_order}

    def _needing(self, step: Step) -> list[str]:
        """The exercises whose answers use what this step should have made, or "*"."""
        if step.text.endswith("*"):
            return ["*"]
        readable = [s for s in self._steps.values() if not isinstance(s, Unreadable)]
        return [
            name
            for name, variables in self._names.items()
            if self._steps[step] in needed_for(variables, readable)
        ]

    def _state(self, name: str) -> tuple[int, list[str], int]:
        """An answer's cell, the names and functions it uses, and a sum of its data."""
        answer = self._answers[name]
        used = _used_by(answer.function)
        functions = [
            self._origins.get(each, "") for each in used if callable(used[each])
        ]
        data = repr([_checksum(each) for each in used.values() if not callable(each)])
        return answer.cell, [answer.origin, *used, *functions], crc32(data.encode())

    def _restore_package(self) -> None:
        """Put back the rules, the checks and the teacher's language."""
        set_language(self._language)
        for owner, contents in self._originals:
            for name, original in contents.items():
                if vars(owner).get(name) is not original:
                    setattr(owner, name, original)


examiner = Examiner()


def warm_up() -> None:
    """Read every worked answer once, in the image that all workers start from."""
    for exercise in EXERCISES.values():
        with suppress(Exception):  # It fails again when it is needed.
            cases_with_answers(exercise)


def _set_program_aside() -> None:
    """Move my_gomoku.py to where `import` finds it, but `my` does not."""
    if Path(PROGRAM).is_file():
        (aside := Path(".program").resolve()).mkdir()
        Path(PROGRAM).rename(aside / PROGRAM)
        sys.path.append(str(aside))


def _package_contents() -> list[tuple[object, dict[str, Any]]]:
    public = {name: each for name, each in vars(builtins).items() if name[0] != "_"}
    contents: list[tuple[object, dict[str, Any]]] = [(builtins, public)]
    for name, module in list(sys.modules.items()):
        if name.startswith(GUARDED):
            classes = [each for each in vars(module).values() if isinstance(each, type)]
            owners = [module, *(each for each in classes if each.__module__ == name)]
            contents += [(owner, dict(vars(owner))) for owner in owners]
    return contents


def _used_by(answer: Any) -> dict[str, Any]:
    """The outside names that it and its helpers use, with their values."""
    used = {}
    for function in functions_of(inspect.unwrap(answer)):
        values = vars(builtins) | function.outside
        names = {node.id for node in function.nodes(ast.Name)}
        for name in names.difference(function.variables).intersection(values):
            used[name] = values[name]
    return dict(sorted(used.items()))


def _checksum(value: Any) -> int:
    with suppress(Exception):  # Its __repr__ may be the learner's.
        is_array = type(value) is np.ndarray
        return crc32(value.tobytes() if is_array else repr(value).encode())
    return id(value)


def _own_file(answer: Any) -> str:
    """The text of the learner's .py file, if the answer was imported from one."""
    file = getattr(getattr(answer, "__code__", None), "co_filename", "")
    is_beside = Path(file).parent == Path.cwd() and not _is_from_course(answer)
    return "".join(linecache.getlines(file)) if is_beside else ""


def _is_from_course(answer: Any) -> bool:
    """Is it the package's, or from my_gomoku.py, which holds our stand-ins?"""
    module = getattr(inspect.unwrap(answer), "__module__", None) or ""
    return module.partition(".")[0] in ("gomoku_lesson", "my_gomoku")
