"""Read a teacher's folder of notebooks. docs/teacher/own-lessons.md has the rules."""

import ast
import hashlib
import io
import json
import random
import re
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, chdir, contextmanager, redirect_stdout
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib
import numpy as np

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.course.leaks import Line, find_leaks
from gomoku_lesson.editions.answers import (
    BLANKS,
    CHECKED,
    MARKER,
    TEACHERS_ONLY,
    learner_source,
    teacher_source,
)
from gomoku_lesson.editions.course import Course
from gomoku_lesson.editions.files import CHECKS_FORMAT
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.exercises.own.predictions import DEFINED_PREDICTIONS, packed
from gomoku_lesson.exercises.own.tables import DEFINED, Table, handed_out
from gomoku_lesson.language import LANGUAGES, _, current_language, set_language
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.source.cells import statements_in
from gomoku_lesson.source.notebooks import notebook_json
from gomoku_lesson.source.statements import bound_in
from gomoku_lesson.source.steps import ONLY_SHOWS, Step, run_step

Cell = dict[str, Any]  # As it is in the notebook's JSON.
LESSON_NAME = re.compile(r"[0-9]{2}_\w+")
DEFINES = re.compile(r"^[^#\n]*\bdefine_(exercise|prediction)\(", re.MULTILINE)
ASKED = re.compile(r"""\bpredict\(["'](\w+)""")


def read_course(folder: Path) -> Course:
    """Our lessons, with the folder's. This runs the teacher's code."""
    paths = [path for path in sorted(folder.glob("*.ipynb")) if path.name[0] != "."]
    if not paths:
        message = _("{folder} is not a folder with notebooks in it.")
        raise ClassroomError(message.format(folder=folder))
    data = {
        path.relative_to(folder): path.resolve()
        for path in sorted(folder.glob("data/*"))
        if path.is_file() and path.name[0] != "."
    }
    course = Course(folder.resolve(), own_data=data)
    predicted: set[str] = set()
    for path in paths:
        with _errors_in(str(path)):
            notebook = _read(path)
            cells, number = notebook["cells"], int(path.name[:2])
            with _like_a_learners_folder(course):
                tables, predictions = _run_notebook(cells)
            for name in tables.keys() & course.tables | predictions.keys() & predicted:
                message = _("Another notebook defines {name} too.")
                raise GomokuError(message.format(name=name))
            for table in tables.values():
                table["lesson"] = number
                table["starter"] = learner_source(_add_check(cells, table)["source"])
            stored = _ask_predictions(cells, predictions, number)
            _finish(notebook, path.stem, tables, stored)
        course.notebooks[path.name] = notebook
        course.tables.update(tables)
        predicted.update(predictions)
    return course


@contextmanager
def _errors_in(place: str) -> Iterator[None]:
    try:
        yield
    except GomokuError as error:
        message = _("{place}: {problem}")
        raise ClassroomError(message.format(place=place, problem=error)) from error


def _in_cell(number: int) -> AbstractContextManager[None]:
    return _errors_in(_("Cell {number}").format(number=number))


def _read(path: Path) -> dict[str, Any]:
    if not LESSON_NAME.fullmatch(path.stem):
        message = _(
            "A lesson's name is two digits, _ and words, as in 14_my_lesson.ipynb. "
            "Rename it, or move it out of the folder."
        )
        raise GomokuError(message)
    notebook = notebook_json(path.read_bytes())
    for number, cell in enumerate(notebook["cells"], start=1):
        cell.setdefault("metadata", {})
        source = cell["source"]
        cell["source"] = _our_exercise_cells().get(source.strip(), source)
        with _in_cell(number):
            learner_source(source)  # It refuses markers that do not pair up.
        if _is_code(cell) and DEFINES.search(source):
            _tag(cell, TEACHERS_ONLY)
    return notebook


@cache
def _our_exercise_cells() -> dict[str, str]:
    """From each edition's text to the source, which has both answer and starter."""
    return {
        edition.strip(): cell.source
        for language in LANGUAGES
        for cell in exercise_cells(language).values()
        for edition in (
            teacher_source(cell.source),
            *(learner_source(cell.source, blank) for blank in BLANKS.values()),
        )
    }


@contextmanager
def _like_a_learners_folder(course: Course) -> Iterator[None]:
    matplotlib.use("agg")  # No window opens.
    random.seed(0)  # Cases made by chance are the same each time.
    np.random.seed(0)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name, path in course.data_files().items():
            Path(scratch, name).parent.mkdir(exist_ok=True)
            shutil.copyfile(path, Path(scratch, name))
        with chdir(scratch), redirect_stdout(io.StringIO()):
            yield


def _run_notebook(cells: list[Cell]) -> tuple[dict[str, Table], dict[str, int]]:
    """Run it as far as its last definition. Gives its tables and predictions' cells."""
    lines = [
        Line(number, statement, _is_given(cell))
        for number, cell in enumerate(cells, start=1)
        for statement in (statements_in(cell["source"]) if _is_code(cell) else ())
    ]
    ends = (each.cell for each in lines if DEFINES.search(each.statement.text))
    last, language = max(ends, default=0), current_language()

    def run(line: Line, names: dict[str, Any]) -> None:
        statement, source = line.statement, cells[line.cell - 1]["source"]
        step = Step(line.cell, statement.line, statement.text, is_needed=True)
        try:
            if not ONLY_SHOWS.match(ast.unparse(statement.tree)):
                run_step(step, source, f"<cell {line.cell}>.py", names)
        except GomokuError:
            raise
        except (Exception, SystemExit) as error:
            raise GomokuError(f"{type(error).__name__}: {error}") from error
        finally:
            set_language(language)

    names = {"__name__": "__main__", "display": print, "input": _no_input}
    tables_before = dict(DEFINED)
    predictions: dict[str, int] = {}
    for line in (each for each in lines if each.cell <= last):
        before = dict(DEFINED_PREDICTIONS)
        with _in_cell(line.cell):
            run(line, names)
        predictions |= dict.fromkeys(_new(DEFINED_PREDICTIONS, before), line.cell)
    tables = _new(DEFINED, tables_before)
    given = {number: c for number, c in enumerate(cells, start=1) if _is_given(c)}
    for number, problem in find_leaks(given, lines, tables, names, run):
        with _in_cell(number):
            raise GomokuError(problem)
    return tables, predictions


def _new(now: dict[str, Any], before: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in now.items() if value is not before.get(name)}


def _no_input(prompt: object = "") -> str:
    raise GomokuError(_("It calls input(), and nobody is there to type."))


def _ask_predictions(
    cells: list[Cell], cell_numbers: dict[str, int], lesson: int
) -> dict[str, str]:
    """Ask each below its definition, unless a cell does so. Gives them, packed."""
    asked = ASKED.findall("\n".join(cell["source"] for cell in _given(cells)))
    for name, number in reversed(cell_numbers.items()):
        DEFINED_PREDICTIONS[name] = replace(DEFINED_PREDICTIONS[name], lesson=lesson)
        if name not in asked:
            defining = cells[number - 1]
            tags = [t for t in defining["metadata"]["tags"] if t != TEACHERS_ONLY]
            cell = defining | {"source": f'predict("{name}")', "outputs": []}
            cell["metadata"] = {"tags": tags}
            if "id" in cell:  # Older notebooks have none.
                cell["id"] = f"predict-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
            cells.insert(number, cell)
    return {name: packed(DEFINED_PREDICTIONS[name]) for name in cell_numbers}


def _add_check(cells: list[Cell], table: Table) -> Cell:
    """Give the cell with the answer the line that checks it."""
    name = table["id"]
    cell = _answer_cell(cells, name)
    typed = rf"""(?m)^check\(["']{name}["'], *{name}\) *$"""
    code = re.sub(typed, "", cell["source"]).rstrip()
    if CHECKED.search(code):
        message = _("The cell with {name} checks another exercise. Keep one to a cell.")
        raise GomokuError(message.format(name=name))
    cell["source"] = f'{code}\n\n\ncheck("{name}", {name})'
    if table["stretch"]:
        _tag(cell, "stretch")
    return cell


def _answer_cell(every: list[Cell], name: str) -> Cell:
    """Refuses an answer that would be handed out."""
    cells = [c for c in _given(every) if re.search(rf"(?m)^def {name}\(", c["source"])]
    if not cells:
        message = _(
            "Learners would get no cell with def {name}. It needs one of its own, "
            "apart from define_exercise."
        )
        raise GomokuError(message.format(name=name))
    for cell in cells:
        body = re.split(rf"(?m)^def {name}\(", cell["source"])[1]
        lines = re.split(r"(?m)^(?:def|class) ", body)[0].split("\n")
        if not any(map(MARKER.fullmatch, lines)):
            message = _(
                "The answer to {name} would be handed out. Put it between the lines "
                "### BEGIN SOLUTION and ### END SOLUTION, inside the function."
            )
            raise GomokuError(message.format(name=name))
    _tag(cells[0], "exercise")
    return cells[0]


def _finish(
    notebook: dict[str, Any],
    lesson: str,
    tables: dict[str, Table],
    predictions: dict[str, str],
) -> None:
    """See that every check will work, and stamp the notebook as ours are."""
    cells = notebook["cells"]
    given = _given(cells)
    code = "\n".join(cell["source"] for cell in given)
    for name in CHECKED.findall(code):
        if name not in tables and name not in EXERCISES:
            message = _("{name} is checked, but has no define_exercise.")
            raise GomokuError(message.format(name=name))
        _answer_cell(cells, name)
    imported = bound_in(s for cell in given for s in statements_in(cell["source"]))
    missing = ["check, hint, starter"] * bool(
        CHECKED.search(code) and "check" not in imported
    )
    missing += ["predict"] * bool(predictions and "predict" not in imported)
    if missing:
        imports = f"from gomoku_lesson import {', '.join(missing)}"
        given[0]["source"] = f"{imports}\n{given[0]['source']}"
    public = {name: handed_out(table) for name, table in tables.items()}
    texts = [learner_source(cell["source"]) for cell in cells if _is_given(cell)]
    # A picture's bytes vary from one machine to the next.
    asked = [
        replace(DEFINED_PREDICTIONS[n], before=None, after=None) for n in predictions
    ]
    changing = json.dumps([texts, public, *map(packed, asked)])
    version = hashlib.sha256(changing.encode()).hexdigest()[:12]
    checks = {"format": CHECKS_FORMAT, "exercises": public, "predictions": predictions}
    notebook["metadata"] = {
        "gomoku_lesson": {"lesson": lesson, "version": version, "checks": checks},
        # Not the name of the teacher's own kernel, which learners do not have.
        "kernelspec": {"name": "python3", "display_name": "Python 3"},
        "language_info": {"name": "python"},
    }


def _given(cells: list[Cell]) -> list[Cell]:
    """The code cells that learners get."""
    return [cell for cell in cells if _is_given(cell) and _is_code(cell)]


def _is_given(cell: Cell) -> bool:
    return TEACHERS_ONLY not in cell["metadata"].get("tags", ())


def _is_code(cell: Cell) -> bool:
    return cell.get("cell_type") == "code"


def _tag(cell: Cell, tag: str) -> None:
    tags = [*cell["metadata"].get("tags", ()), tag]
    cell["metadata"]["tags"] = list(dict.fromkeys(tags))
