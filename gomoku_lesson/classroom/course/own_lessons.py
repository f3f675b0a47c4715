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
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib
import nbformat
import numpy as np
from nbformat import NotebookNode

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.editions.answers import (
    BLANKS,
    CHECKED,
    FOR_SHOW,
    MARKER,
    TEACHERS_ONLY,
    learner_source,
    teacher_source,
)
from gomoku_lesson.editions.course import Course
from gomoku_lesson.editions.files import CHECKS_FORMAT, cells_of, lesson_files
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.exercises.own.tables import DEFINED, Table, handed_out
from gomoku_lesson.language import LANGUAGES, _, current_language, set_language
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.text import decode

LESSON_NAME = re.compile(r"[0-9]{2}_\w+")
DEFINES = re.compile(r"^[^#\n]*\bdefine_exercise\(", re.MULTILINE)
MAGIC = re.compile(r"^[%!].*", re.MULTILINE)
IMPORTS_CHECK = re.compile(r"^from gomoku_lesson import (\([^)]*|.*)\bcheck\b", re.M)
IMPORT_CHECK = "from gomoku_lesson import check, hint, starter"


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
    for path in paths:
        with _blaming(str(path)):
            notebook = _read(path)
            tables = _tables_of(notebook, course)
            for name, table in tables.items():
                if name in course.tables:
                    message = _("Another notebook has an exercise called {name} too.")
                    raise GomokuError(message.format(name=name))
                table["lesson"] = int(path.name[:2])
                table["starter"] = learner_source(_add_check(notebook, table).source)
            _refuse_secrets(notebook, tables)
            _finish(notebook, path.stem, tables)
        course.notebooks[path.name] = notebook
        course.tables.update(tables)
    return course


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except GomokuError as error:
        message = _("{place}: {problem}")
        raise ClassroomError(message.format(place=place, problem=error)) from error


def _in_cell(number: int) -> AbstractContextManager[None]:
    return _blaming(_("Cell {number}").format(number=number))


def _read(path: Path) -> NotebookNode:
    if not LESSON_NAME.fullmatch(path.stem):
        message = _(
            "A lesson's name is two digits, _ and words, as in 14_my_lesson.ipynb. "
            "Rename it, or move it out of the folder."
        )
        raise GomokuError(message)
    try:
        notebook: NotebookNode = nbformat.v4.reads(decode(path.read_bytes()) or "")
        for cell in notebook.cells:
            cell.source = cell.source.replace("\r\n", "\n")
    except (ValueError, AttributeError, TypeError, RecursionError):
        raise GomokuError(_("It is damaged, or is not a notebook.")) from None
    for number, cell in enumerate(notebook.cells, start=1):
        cell.source = _our_exercise_cells().get(cell.source.strip(), cell.source)
        with _in_cell(number):
            learner_source(cell.source)  # It refuses markers that do not pair up.
        if _is_code(cell) and DEFINES.search(cell.source):
            _tag(cell, TEACHERS_ONLY)
    return notebook


@cache
def _our_exercise_cells() -> dict[str, str]:
    """From each edition's text to the source, which has both answer and starter."""
    sources = [
        "".join(cell["source"])
        for language in LANGUAGES
        for lesson in lesson_files(language)
        for cell in cells_of(lesson) or []
        if "exercise" in cell["metadata"].get("tags", ())
    ]
    return {
        edition.strip(): source
        for source in sources
        for edition in (
            teacher_source(source),
            *(learner_source(source, blank) for blank in BLANKS.values()),
        )
    }


def _tables_of(notebook: NotebookNode, course: Course) -> dict[str, Table]:
    """Run the code as far as the last define_exercise, in a folder like a learner's."""
    code = [(n, c.source) for n, c in enumerate(notebook.cells, 1) if _is_code(c)]
    while code and not DEFINES.search(code[-1][1]):
        code.pop()
    before, language = dict(DEFINED), current_language()
    names: dict[str, Any] = {
        "__name__": "__main__",
        "display": print,
        "input": _no_input,
    }
    matplotlib.use("agg")  # No window opens.
    random.seed(0)  # Cases made by chance are the same each time.
    np.random.seed(0)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name, path in course.data_files().items():
            Path(scratch, name).parent.mkdir(exist_ok=True)
            shutil.copyfile(path, Path(scratch, name))
        with chdir(scratch), redirect_stdout(io.StringIO()):
            for number, source in code:
                with _in_cell(number):
                    _run(source, names)
                    set_language(language)
    return {name: new for name, new in DEFINED.items() if new is not before.get(name)}


def _run(source: str, names: dict[str, Any]) -> None:
    try:
        tree = ast.parse(MAGIC.sub("", source))
        tree.body = [
            each for each in tree.body if not FOR_SHOW.match(ast.unparse(each))
        ]
        exec(compile(tree, "<cell>", "exec"), names)
    except GomokuError:
        raise
    except (Exception, SystemExit) as error:
        raise GomokuError(f"{type(error).__name__}: {error}") from error


def _no_input(prompt: object = "") -> str:
    raise GomokuError(_("It calls input(), and nobody is there to type."))


def _add_check(notebook: NotebookNode, table: Table) -> NotebookNode:
    """Give the cell with the answer the line that checks it."""
    name = table["id"]
    cell = _answer_cell(notebook, name)
    typed = rf"""(?m)^check\(["']{name}["'], *{name}\) *$"""
    code = re.sub(typed, "", cell.source).rstrip()
    if CHECKED.search(code):
        message = _("The cell with {name} checks another exercise. Keep one to a cell.")
        raise GomokuError(message.format(name=name))
    cell.source = f'{code}\n\n\ncheck("{name}", {name})'
    if table["stretch"]:
        _tag(cell, "stretch")
    return cell


def _answer_cell(notebook: NotebookNode, name: str) -> NotebookNode:
    """Refuses an answer that would be handed out."""
    cells = [c for c in _given(notebook) if re.search(rf"(?m)^def {name}\(", c.source)]
    if not cells:
        message = _(
            "Learners would get no cell with def {name}. It needs one of its own, "
            "apart from define_exercise."
        )
        raise GomokuError(message.format(name=name))
    for cell in cells:
        body = re.split(rf"(?m)^def {name}\(", cell.source)[1]
        lines = re.split(r"(?m)^(?:def|class) ", body)[0].split("\n")
        if not any(map(MARKER.fullmatch, lines)):
            message = _(
                "The answer to {name} would be handed out. Put it between the lines "
                "### BEGIN SOLUTION and ### END SOLUTION, inside the function."
            )
            raise GomokuError(message.format(name=name))
    _tag(cells[0], "exercise")
    return cells[0]


def _refuse_secrets(notebook: NotebookNode, tables: dict[str, Table]) -> None:
    """Hidden cases and mistakes must not be made in a cell that is handed out."""
    everything = "\n".join(cell.source for cell in notebook.cells)
    secrets = re.findall(r"hidden_cases *= *(\w+)\s*[,)]", everything)
    secrets += [name for table in tables.values() for name in table["mistakes"]]
    given = "\n".join(learner_source(cell.source) for cell in _given(notebook))
    for name in secrets:
        if re.search(rf"(?m)^(def {name}\(|{name} *=)", given):
            message = _(
                "{name} would be handed out. Move it into the cell with "
                "define_exercise."
            )
            raise GomokuError(message.format(name=name))


def _finish(notebook: NotebookNode, lesson: str, tables: dict[str, Table]) -> None:
    """See that every check will work, and stamp the notebook as ours are."""
    given = _given(notebook)
    code = "\n".join(cell.source for cell in given)
    for name in CHECKED.findall(code):
        if name not in tables and name not in EXERCISES:
            message = _("{name} is checked, but has no define_exercise.")
            raise GomokuError(message.format(name=name))
        _answer_cell(notebook, name)
    if CHECKED.search(code) and not IMPORTS_CHECK.search(code):
        given[0].source = f"{IMPORT_CHECK}\n{given[0].source}"
    public = {name: handed_out(table) for name, table in tables.items()}
    texts = [learner_source(cell.source) for cell in _given(notebook, any_kind=True)]
    version = hashlib.sha256(json.dumps([texts, public]).encode()).hexdigest()[:12]
    checks = {"format": CHECKS_FORMAT, "exercises": public}
    notebook.metadata = {
        "gomoku_lesson": {"lesson": lesson, "version": version, "checks": checks},
        # Not the name of the teacher's own kernel, which learners do not have.
        "kernelspec": {"name": "python3", "display_name": "Python 3"},
        "language_info": {"name": "python"},
    }


def _given(notebook: NotebookNode, any_kind: bool = False) -> list[NotebookNode]:
    """The code cells that learners get."""
    return [
        cell
        for cell in notebook.cells
        if TEACHERS_ONLY not in cell.metadata.get("tags", ())
        and (any_kind or _is_code(cell))
    ]


def _is_code(cell: NotebookNode) -> bool:
    return bool(cell.cell_type == "code")


def _tag(cell: NotebookNode, tag: str) -> None:
    cell.metadata["tags"] = list(dict.fromkeys([*cell.metadata.get("tags", ()), tag]))
