"""Work each lesson as learners do: in their folder, out of order, with restarts.

Both languages have the same code, so one Chinese lesson is enough.
"""

from contextlib import contextmanager

import nbformat
import pytest
from nbclient import NotebookClient

from gomoku_lesson.classroom.course.handout import hand_out
from gomoku_lesson.editions.files import edition_folder, extra_files, lesson_files
from tests.bare_python import run_bare

LESSONS = [("en", path.name) for path in lesson_files()] + [("zh", "01_board.ipynb")]
LESSONS += [("en", name) for name in extra_files("en") if "projects/" in name]
every_lesson = pytest.mark.parametrize(("language", "name"), LESSONS)

# Fails if something that the lesson supplies is itself an answer.
FIND_SHORTCUTS = """
supplied = dict(globals())
import inspect, gomoku_lesson
from gomoku_lesson.lessons.catalogue import EXERCISES

if any(value is gomoku_lesson for value in supplied.values()):
    supplied |= {{f"gl.{{n}}": getattr(gomoku_lesson, n) for n in dir(gomoku_lesson)}}
computes = ("__main__", "gomoku_lesson.core", "gomoku_lesson.players")
shortcuts = [
    (exercise, name)
    for exercise in {exercises}
    for name, function in supplied.items()
    if inspect.isfunction(function) and function.__module__.startswith(computes)
    if name not in {exercises}
    if function.__code__.co_argcount >= len(EXERCISES[exercise].parameters)
    if gomoku_lesson.check(exercise, function).passed
]
assert not shortcuts, shortcuts
"""


class Lesson:
    """A handed-out lesson's code, with and without its answers."""

    def __init__(self, folder, language, name):
        hand_out(folder, language)
        self.folder = (folder / name).parent
        self.untouched = self._code(folder / name)
        self.answered = self._code(edition_folder(language) / name)
        self.setup = self.untouched.get("setup", "pass")  # 00_play needs none
        self.exercises = [each[7:] for each in self.answered if "answer-" in each]

    @staticmethod
    def _code(path):
        cells = nbformat.read(path, as_version=4).cells
        return {cell.id: cell.source for cell in cells if cell.cell_type == "code"}

    def worked(self, cell_id):
        """The cell with its answer, and for an exercise the claim that it passes."""
        yield self.answered[cell_id]
        if cell_id.startswith("answer-"):
            yield "assert Out[max(Out)].passed, Out[max(Out)].message"

    @contextmanager
    def kernel(self):
        """A new kernel, as a function that runs cells and fails if one does."""
        notebook = nbformat.v4.new_notebook()
        client = NotebookClient(
            notebook, timeout=300, resources={"metadata": {"path": self.folder}}
        )

        def run(*sources):
            for source in sources:
                # A live picture finds its cell by its place in the notebook.
                notebook.cells.append(nbformat.v4.new_code_cell(source))
                cell = client.execute_cell(notebook.cells[-1], len(notebook.cells) - 1)
                assert not [o.text for o in cell.outputs if o.get("name") == "stderr"]

        with client.setup_kernel():
            yield run


@pytest.mark.parametrize(
    ("language", "name"),
    [
        pytest.param(*each, marks=() if each[1][:2] == "01" else pytest.mark.slow)
        for each in LESSONS
    ],
)
def test_untouched_it_runs_to_the_end_and_nothing_passes(tmp_path, language, name):
    lesson = Lesson(tmp_path, language, name)
    with lesson.kernel() as run:
        run(*lesson.untouched.values())
        for each in lesson.exercises:
            run(f"assert not check({each!r}, {each}).passed, {each!r}")
        run(FIND_SHORTCUTS.format(exercises=lesson.exercises))


@pytest.mark.slow
@every_lesson
def test_each_cell_alone_after_the_setup_last_first(tmp_path, language, name):
    lesson = Lesson(tmp_path, language, name)
    with lesson.kernel() as run:
        for cell_id in reversed(lesson.answered):
            run("%reset -f", lesson.setup, *lesson.worked(cell_id))


@pytest.mark.slow
@every_lesson
def test_each_cell_twice_with_a_restart_before_each_exercise(tmp_path, language, name):
    lesson = Lesson(tmp_path, language, name)
    sittings = [[]]
    for cell_id in lesson.answered:
        if cell_id.startswith("answer-"):
            sittings.append(["setup"])
        sittings[-1] += [cell_id] * 2
    for sitting in sittings:
        with lesson.kernel() as run:
            for cell_id in sitting:
                run(*lesson.worked(cell_id))
    if lesson.exercises:
        program = (tmp_path / "my_gomoku.py").read_text("utf-8")
        assert all(f"def {each}(" in program for each in lesson.exercises)


@pytest.mark.slow
@every_lesson
def test_with_no_threads_or_processes_as_in_a_browser(tmp_path, language, name):
    lesson = Lesson(tmp_path, language, name)
    cells = [code for cell_id in lesson.answered for code in lesson.worked(cell_id)]
    # A bare shell, as JupyterLite has: ipykernel itself needs threads.
    source = f"""
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        settings = Config(HistoryManager=Config(enabled=False))
        shell = InteractiveShell.instance(config=settings)
        shell.kernel = None  # Having one is what tells a notebook from a terminal.
        for code in {cells!r}:
            shell.run_cell(code, store_history=True).raise_error()
    """
    assert "Traceback" not in run_bare(source, cwd=lesson.folder)  # from an output
