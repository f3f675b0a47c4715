"""A teacher's own folder: handed out, checked on the learner's side, and marked."""

import csv
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from gomoku_lesson import GomokuError, check, hint, my, progress, starter
from gomoku_lesson.classroom.course.handout import lesson_to_open
from gomoku_lesson.classroom.course.own_lessons import read_course
from gomoku_lesson.classroom.marking.cells import read_contents
from gomoku_lesson.classroom.marking.syllabus import Syllabus
from gomoku_lesson.classroom.materials.exporting import write_materials
from gomoku_lesson.cli import main
from gomoku_lesson.editions.answers import learner_edition, teacher_edition
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.editions.versions import outdated
from gomoku_lesson.exercises.own.tables import DEFINED
from gomoku_lesson.learner_folder import PROGRAM
from tests.classroom.helpers import write

PROJECT = Path(__file__).parents[3]
EXAMPLE = PROJECT / "examples/my-course"
LESSON = "14_the_edge.ipynb"
# Parts of the answer, of the named mistake and of the hidden cases.
SECRETS = ["total - inside", "row[-1]", "2, 2, 1, 2", "1, 1, 1, 1, 1"]
RIGHT = """def edge_stones(board, color):
    rows, cols = len(board), len(board[0])
    return len([
        (r, c) for r in range(rows) for c in range(cols)
        if board[r][c] == color and (r in (0, rows - 1) or c in (0, cols - 1))
    ])"""
CORNERS_TWICE = """def edge_stones(board, color):
    turned = [list(column) for column in zip(*board)]
    return sum(side.count(color) for b in (board, turned) for side in (b[0], b[-1]))"""
BY_HEART = """def edge_stones(board, color):
    print(board)
    return {(3, 1): 2, (3, 2): 1, (4, 1): 1, (4, 2): 3}[len(board[0]), color]"""


@pytest.fixture(autouse=True)
def nothing_defined():
    yield
    DEFINED.clear()


def function(source):
    names = {"__name__": "learner"}
    exec(source, names)
    return list(names.values())[-1]


def answer(heading, *lines):
    body = ["### BEGIN SOLUTION", *lines, "### END SOLUTION"]
    return "\n    ".join([f"def {heading}:", *body])


def define(arguments):
    return (
        f"from gomoku_lesson import Game, define_exercise\ndefine_exercise({arguments})"
    )


def hand_out(course, folder, *options):
    assert main(["handout", str(folder), "--course", str(course), *options]) == 0
    DEFINED.clear()  # A learner's Python has only the folder.


def all_text(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return "\n".join(path.read_text("utf-8") for path in files)


def test_the_example_on_the_learners_side(tmp_path, monkeypatch):
    hand_out(EXAMPLE, tmp_path)
    text = (tmp_path / LESSON).read_text("utf-8")
    nbformat.validate(nbformat.reads(text, 4))
    assert not [secret for secret in SECRETS if secret in text]
    teachers = (EXAMPLE / LESSON).read_text("utf-8")
    assert all(secret in teachers for secret in SECRETS[:3])
    monkeypatch.chdir(tmp_path)

    wrong = check("edge_stones", function(CORNERS_TWICE))
    assert wrong.mistake == "corners_twice" and wrong.sketches
    assert "counted twice" in wrong.message and "hint(" in wrong.message
    assert "Visit each point" in repr(hint("edge_stones"))
    assert 'check("edge_stones", edge_stones)' in repr(starter("edge_stones"))
    assert "14. On the edge  ◐" in repr(progress())
    assert check("edge_stones", function(RIGHT))
    assert "14. On the edge  ●" in repr(progress())
    assert lesson_to_open(tmp_path) == LESSON
    assert not (tmp_path / PROGRAM).exists() and not hasattr(my, "edge_stones")
    with pytest.raises(GomokuError, match="Did you mean 'edge_stones'"):
        hint("edge_stone")

    for before, after, message in [
        ('"format": 1', '"format": 2', "needs a newer version"),
        ('"arguments"', '"gone"', "is damaged"),
    ]:
        (tmp_path / LESSON).write_text(text.replace(before, after), "utf-8")
        with pytest.raises(GomokuError, match=message):
            hint("edge_stones")


def test_the_pages_show_the_example_as_it_is():
    cells = nbformat.read(EXAMPLE / LESSON, 4).cells
    page = (PROJECT / "docs/teacher/own-lessons.md").read_text("utf-8")
    assert all(cell.source in page for cell in cells[2:])


@pytest.mark.parametrize(
    ("ours", "cases", "right", "wrong"),
    [
        (  # Any order, since it is a set.
            answer("f(n)", "return {(k, 0) for k in range(n)}"),
            "[2, (11,)]",
            "f = lambda n: [[k, 0.0] for k in reversed(range(n))]",
            "f = lambda n: [(0, 0)] + [(k, 0) for k in range(n)]",
        ),
        (
            answer("f(n)", "return [k / 10 for k in range(n)]"),
            "[4]",
            "import numpy\nf = lambda n: numpy.arange(n) * 0.1",
            "f = lambda n: [k / 10 for k in reversed(range(n))]",
        ),
        (
            answer("f(board, row, col)", "board[row][col] = 0"),
            "[([[1, 2]], 0, 1), ([[1, 2]], 0, 0)]",
            "def f(board, row, col):\n    board[row][col] *= 0\n    return board",
            "def f(board, row, col):\n    board[0][0] = 0",
        ),
        (
            answer(
                "f(game)",
                "return {'stones': (game.board > 0).sum(), 'k': game.connect}",
            ),
            "[Game.from_moves('h8 i9'), Game(size=3, connect=3),"
            " Game.from_stones(black=[(0, 0)], white=[]), Game()]",
            "f = lambda g: dict(k=g.connect, stones=sum(map(bool, g.board.flat)))",
            "f = lambda g: dict(k=g.connect, stones=len(g.moves))",
        ),
        (
            answer("f(text)", "return text.upper() or None"),
            "['五a', '']",
            "f = lambda text: text.upper() if text else None",
            "f = lambda text: type('Yes', (), {'__eq__': lambda a, b: True})()",
        ),
    ],
)
def test_kinds_of_exercise(tmp_path, monkeypatch, ours, cases, right, wrong):
    write(tmp_path / "mine/20_quiz.ipynb", ours, define(f"f, {cases}"))
    hand_out(tmp_path / "mine", tmp_path / "class")
    monkeypatch.chdir(tmp_path / "class")
    assert check("f", function(right))
    result = check("f", function(wrong))
    assert not result and "Case" in result._repr_html_()
    assert "no hints" in repr(hint("f"))


DOUBLE = answer("f(n)", "return 2 * n")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["def f(n):\n    return 2 * n", define("f, [1]")], "would be handed out"),
        ([DOUBLE, "def f(n): return n + n", define("f, [1]")], "would be handed out"),
        ([f"{DOUBLE}\n{define('f, [1]')}"], "no cell with def f"),
        (["x = 1", DOUBLE.replace("END", "EDN")], "Cell 2: BEGIN SOLUTION and END"),
        ([f'{DOUBLE}\ncheck("f", f)'], "has no define_exercise"),
        (['def is_win(): return 1\ncheck("is_win", is_win)'], "would be handed out"),
        ([DOUBLE, "x = y", define("f, [1]")], "Cell 2: NameError"),
        (["input()", DOUBLE, define("f, [1]")], "Cell 1: It calls input()"),
        ([DOUBLE, "more = [7]", define("f, [1], hidden_cases=more")], "more would be"),
        ([DOUBLE, 'def g(n):\n "Why."', define("f, [1], mistakes=[g]")], "g would be"),
        ([DOUBLE, define("f, []")], "at least one case"),
        ([DOUBLE, define("f, range(10**9)")], "more than 500"),
        ([DOUBLE, define("'f', [1]")], "not a function"),
        ([DOUBLE, define("f, [None]")], "f(None) stops with TypeError"),
        ([answer("f(n)", "return [][n]"), define("f, [1]")], "f(1) stops with Index"),
        ([answer("f(a, b)", "return a"), define("f, [1]")], "a tuple (a, b)"),
        ([answer("f(board)", "return 1"), define("f, ['X.']")], "the name board"),
        ([answer("f(n)", "return range(n)"), define("f, [1]")], "cannot be stored"),
        ([answer("is_win(n)", "return n"), define("is_win, [1]")], "another name"),
        ([DOUBLE, "def g(n): return n", define("f, [1], mistakes=[g]")], "docstring"),
        (
            [DOUBLE, 'def g(n):\n "Why."\n return 2', define("f, [1], mistakes=[g]")],
            "passes every case",
        ),
        (
            [
                "import random",
                answer("f(n)", "return random.random()"),
                define("f, [1]"),
            ],
            "Your own answer does not pass",
        ),
    ],
)
def test_a_fault_is_named_and_nothing_is_handed_out(tmp_path, capsys, cells, cause):
    write(tmp_path / "mine/20_quiz.ipynb", *cells)
    folder = tmp_path / "class"
    assert main(["handout", str(folder), "--course", str(tmp_path / "mine")]) == 1
    said = capsys.readouterr().err
    assert "20_quiz.ipynb: " in said and cause in said
    assert not folder.exists()


def test_faults_of_the_folder(tmp_path, capsys):
    def complaint(folder="class"):
        arguments = ["handout", str(tmp_path / folder), "--course", str(mine)]
        assert main(arguments) == 1
        return capsys.readouterr().err

    mine = tmp_path / "mine"
    assert "not a folder with notebooks" in complaint()
    write(mine / "20_quiz.ipynb", DOUBLE, define("f, [1]"))
    assert "Your answers are in" in complaint("mine")
    assert "Your answers are in" in complaint(".")
    second = write(mine / "21_again.ipynb", DOUBLE, define("f, [2]"))
    assert "21_again.ipynb: Another notebook" in complaint()
    second.write_bytes(second.read_bytes()[:80])
    assert "21_again.ipynb: It is damaged" in complaint()
    second.rename(mine / "Untitled.ipynb")
    assert "Untitled.ipynb: A lesson's name" in complaint()


def test_one_of_ours_changed(tmp_path, monkeypatch, capsys):
    ours, mine, folder = lesson_files()[4], tmp_path / "mine", tmp_path / "class"
    assert main(["handout", str(folder)]) == 0
    notebook = nbformat.reads(teacher_edition(ours), 4)
    notebook.cells = [cell for cell in notebook.cells if cell.id != "answer-live_lines"]
    mine_too = [DOUBLE, define("f, [1], stretch=True")]
    notebook.cells[2:2] = map(nbformat.v4.new_code_cell, mine_too)
    (mine / "data").mkdir(parents=True)
    nbformat.write(notebook, mine / ours.name)
    for name in ("data/games.txt", "marks.csv"):
        (mine / name).write_bytes(b"h8")

    hand_out(mine, folder)
    assert "newer version of: 04_counting_to_five." in capsys.readouterr().out
    hand_out(mine, folder, "--newer")
    hand_out(mine, folder, "--newer")
    assert (folder / ours.name).read_text("utf-8") == learner_edition(ours)
    (new,) = folder.glob("*-new*")
    assert "count -= 1" in new.read_text("utf-8")  # The bug to find is still there.
    assert (folder / "data/games.txt").exists() and not (folder / "marks.csv").exists()
    assert outdated(folder) == []
    monkeypatch.chdir(folder)
    assert "4. Counting to five  ○○○ (○○)" in repr(progress())
    assert new.name in progress()._repr_html_()

    with pytest.raises(GomokuError, match="Mark it with --course"):
        Syllabus().recognise(read_contents(new.read_bytes()))
    (fourth,) = Syllabus(read_course(mine)).choose("4")
    assert fourth.exercises[:4] == ("f", "lines_through", "add_stone", "take_back")
    assert fourth.stretch == ("f", "game_result")


@pytest.mark.slow
def test_the_example_from_handout_to_marks(tmp_path):
    folder, handed_in, out = tmp_path / "class", tmp_path / "in", tmp_path / "out"
    hand_out(EXAMPLE, folder)
    handed_in.mkdir()

    def hand_in(learner, code):
        """Gives what the check said in a new kernel."""
        notebook = nbformat.read(folder / LESSON, 4)
        cell = notebook.cells[-1]
        if code:
            cell.source = code + "\n" + cell.source.split("\n")[-1]
        if learner == "Di":  # Her check now expects 0, always.
            table = notebook.metadata.gomoku_lesson.checks.exercises.edge_stones
            for row in table.cases:
                row.results[""] = "(0, {})"
            nbformat.write(notebook, folder / LESSON)
        NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
        nbformat.write(notebook, handed_in / f"{learner}.ipynb")
        return cell.outputs[-1].data["text/plain"]

    assert "is waiting" in hand_in("Ed", None)
    assert "is right" in hand_in("Ann", RIGHT)
    assert "counted twice" in hand_in("Bo", CORNERS_TWICE)
    assert "is right" in hand_in("Cy", BY_HEART)
    assert "is right" in hand_in("Di", "def edge_stones(board, color): return 0")

    course, table = ["--course", str(EXAMPLE)], tmp_path / "marks.csv"
    options = ["--csv", str(table), "--out", str(out), *course]
    assert main(["mark", str(handed_in), *options]) == 0
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["learner"]: row for row in csv.DictReader(file)}
    marks = {name: row["edge_stones"] for name, row in rows.items()}
    assert marks == {"Ann": "1", "Bo": "0", "Cy": "0", "Di": "0", "Ed": "0"}
    assert "[corners_twice]" in rows["Bo"]["notes"]
    assert "[only_the_given_cases]" in rows["Cy"]["notes"]
    feedback = all_text(out / "feedback")
    assert "counted twice" in feedback and "Visit each point" in feedback

    assert len(list(write_materials(out, read_course(EXAMPLE).own_lessons("en")))) == 2
    assert not [secret for secret in SECRETS if secret in all_text(out)]
