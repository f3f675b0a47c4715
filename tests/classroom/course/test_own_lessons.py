"""A teacher's own folder: handed out, checked on the learner's side, and marked."""

import csv
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from gomoku_lesson import GomokuError, check, hint, my, predict, progress, starter
from gomoku_lesson.classroom.course.handout import lesson_to_open
from gomoku_lesson.classroom.course.own_lessons import read_course
from gomoku_lesson.classroom.marking import hidden_cases
from gomoku_lesson.classroom.marking.cells import read_contents
from gomoku_lesson.classroom.marking.syllabus import Syllabus
from gomoku_lesson.classroom.materials.exporting import write_materials
from gomoku_lesson.cli import main
from gomoku_lesson.editions.answers import learner_edition, teacher_edition
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.editions.versions import outdated
from gomoku_lesson.exercises.own.predictions import DEFINED_PREDICTIONS
from gomoku_lesson.exercises.own.tables import DEFINED, handed_out
from gomoku_lesson.learner_folder import PROGRAM, set_guess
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
    DEFINED_PREDICTIONS.clear()


def function(source):
    names = {"__name__": "learner"}
    exec(source, names)
    return list(names.values())[-1]


def answer(heading, *lines):
    body = ["### BEGIN SOLUTION", *lines, "### END SOLUTION"]
    return "\n    ".join([f"def {heading}:", *body])


def define(arguments):
    imports = "from gomoku_lesson import Game, Mistake, define_exercise, wins_array"
    return f"{imports}\ndefine_exercise({arguments})"


def hand_out(course, folder, *options):
    assert main(["handout", str(folder), "--course", str(course), *options]) == 0
    DEFINED.clear()  # A learner's Python has only the folder.
    DEFINED_PREDICTIONS.clear()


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
        ('"format": 2', '"format": 3', "needs a newer version"),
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
            answer("f(wins, row, col)", "return sum(wins[row][col])"),
            "[(wins_array(15, 5), 0, 0), (wins_array(15, 5), 7, 7),"
            " ([[[True, False]], [[True, True]]], 1, 0)]",
            "f = lambda wins, row, col: len([k for k in wins[row][col] if k])",
            "f = lambda wins, row, col: len(wins[row][col])",
        ),
        (  # Names of ours, with other meanings.
            answer("f(wins, board, state)", "state.append(board)", "return wins + 1"),
            "[(3, 'X.', []), (0, '', [1])]",
            "def f(wins, board, state):\n    state += [board]\n    return 1 + wins",
            "f = lambda wins, board, state: wins + 1",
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
    assert Path("20_quiz.ipynb").stat().st_size < 5000
    assert check("f", function(right))
    result = check("f", function(wrong))
    assert not result and "Case" in result._repr_html_()
    assert "no hints" in repr(hint("f"))


DOUBLE = answer("f(n)", "return 2 * n")
EDIT = "Mistake('m', 'Why.').edit('2 *', '3 *', '2 +')"


def predicting(arguments):
    return (
        "from gomoku_lesson import Game, define_prediction, draw_board\n"
        f"define_prediction('mine', question='Which?', why='Since it is.', {arguments})"
    )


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
        ([DOUBLE, define("f, [1], mistakes=[Mistake('m', 'Why.')]")], ".edit(...)"),
        (
            [DOUBLE, define(f"f, [1], mistakes=[{EDIT.replace('2', '9')}]")],
            "exactly once",
        ),
        (
            [
                DOUBLE,
                f"from gomoku_lesson import Mistake\nm = {EDIT}",
                define("f, [1], mistakes=[m]"),
            ],
            "Cell 2: Mistake would",
        ),
        ([predicting("answer=2, choices=['a', 'b']")], "one of its choices"),
        ([predicting("answer=[(9, 9)], position=Game(5)")], "points on its position"),
        ([predicting("answer='4'")], "a whole number"),
        ([predicting("answer=4, after=Game()")], "lambda"),
        ([predicting("answer=4").replace("mine", "shared_rows")], "name of its own"),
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


TOTAL = answer("f(cells, n)", "return sum(cells) + n")
TRICKY = "[31, 41, 59, 26, 53]"
MADE = "tricky = ([x * 7 for x in range(5)], 2)"


def hiding(cases, above=""):
    return f"{above}\n" + define(f"f, [([1], 1)], hidden_cases={cases}")


@pytest.mark.parametrize(
    ("cell", "cells"),
    [
        (2, [MADE, hiding("[tricky]")]),
        (2, ["row = list(range(9))", hiding("more", "more = [(row[::-1], 1)]")]),
        (2, ["more = []\nmore.append(([5], 5))", hiding("list(more)")]),
        (2, ["a, b = 4, 5", hiding("[([a], b)]")]),
        (3, [hiding("[tricky]", MADE), "print(tricky)"]),
        (3, [hiding("[tricky]", f"{MADE}\ndef show(): print(tricky)"), "show()"]),
        (3, [hiding("[([5], 5)]"), "for k in range(9):\n    print(f([k], n=k))"]),
        (3, ["def trial(k): return f([k], k)", "trial(5)", hiding("[([5], 5)]")]),
        (2, [f"example = {TRICKY.replace(' ', '')}", hiding(f"[({TRICKY}, 0)]")]),
        (2, ["# f([5], 5) gives 10", hiding("[([5], 5)]")]),
    ],
)
def test_a_cell_that_shows_a_hidden_case_is_refused(tmp_path, cell, cells):
    write(tmp_path / "20_quiz.ipynb", TOTAL, *cells)
    with pytest.raises(GomokuError, match=f"20_quiz.ipynb: Cell {cell}: "):
        read_course(tmp_path)


def test_a_hidden_case_in_a_saved_output_is_refused_until_it_is_tagged(tmp_path):
    path = write(tmp_path / "20_quiz.ipynb", TOTAL, hiding(f"[({TRICKY}, 0)]"), "pass")
    notebook = nbformat.read(path, 4)
    notebook.cells[2].outputs = [nbformat.v4.new_output("stream", text=f"{TRICKY}\n")]
    nbformat.write(notebook, path)
    with pytest.raises(GomokuError, match="Cell 3: It would show a hidden case of f"):
        read_course(tmp_path)
    notebook.cells[2].metadata.tags = ["teacher"]
    nbformat.write(notebook, path)
    [lesson] = read_course(tmp_path).own_lessons("en")
    assert "31, 41" not in learner_edition(lesson)


@pytest.mark.parametrize(
    "cells",
    [
        ["row = [1, 2]\nprint(f(row, 1))", hiding("[(row, 1)]", "row = [8, 9]")],
        [hiding("[(row, 1)]", "row = [8, 9]"), "row = [1]\nprint(f(row, 1))"],
        ["TWO = 2\ndef row(n): return [n] * n", hiding("[(row(3), TWO)]")],
        [f"row = {TRICKY}", define("f, [(row, 1)], hidden_cases=[(row, 2), (row, 1)]")],
        [hiding("[([5], 5)]"), "print(f([1], 1), f(None, 0))", "input()"],
    ],
)
def test_an_innocent_cell_is_not_taken_for_a_leak(tmp_path, cells):
    write(tmp_path / "20_quiz.ipynb", TOTAL, *cells)
    assert read_course(tmp_path).tables["f"]["hidden_cases"]


def test_hidden_cases_of_an_argument_with_one_of_our_names(tmp_path):
    ours = answer("f(state)", "state.append(len(state))")
    write(tmp_path / "20_quiz.ipynb", ours, define("f, [[7]], hidden_cases=[[8, 9]]"))
    table = read_course(tmp_path).tables["f"]
    arguments = [row["arguments"] for row in table["hidden_cases"]]
    for added, is_right in (("len(state)", True), ("1", False)):
        theirs = function(f"f = lambda state: state.append({added})")
        results = hidden_cases.results_of(theirs, handed_out(table), arguments, False)
        assert hidden_cases.judge(table, results).passed == is_right


def test_a_mistake_can_be_an_edit_of_the_answer(tmp_path, monkeypatch):
    ours = answer("f(n)", "return 2 * same(n)")
    cells = ["def same(n): return n", ours, define(f"f, [1, 5], mistakes=[{EDIT}]")]
    write(tmp_path / "mine/20_quiz.ipynb", *cells)
    hand_out(tmp_path / "mine", tmp_path / "class")
    monkeypatch.chdir(tmp_path / "class")
    for wrong in ("n + n + n", "n + 2"):
        assert check("f", function(f"f = lambda n: {wrong}")).mistake == "m"


@pytest.mark.parametrize(
    ("arguments", "guess"),
    [
        ("answer=4, after=lambda: draw_board(5)", 4),
        ("answer=1, choices=['This', 'That'], code='x = 1'", 1),
        (
            "answer=[(1, 2)], position=Game.from_moves('a1', (3, 9)), rings=[(0, 0)]",
            [1, 2],
        ),
    ],
)
def test_a_prediction_of_the_teachers_own(tmp_path, monkeypatch, arguments, guess):
    write(tmp_path / "mine/20_quiz.ipynb", predicting(arguments), "x = 1")
    hand_out(tmp_path / "mine", tmp_path / "class")
    monkeypatch.chdir(tmp_path / "class")
    text = Path("20_quiz.ipynb").read_text("utf-8")
    nbformat.validate(notebook := nbformat.reads(text, 4))
    assert (
        notebook.cells[0].source == 'from gomoku_lesson import predict\npredict("mine")'
    )
    assert "Since it is" not in text

    def shown():
        return predict("mine")._repr_mimebundle_()[0]["text/html"]

    assert "Which?" in shown() and "Since it is" not in shown()
    set_guess("mine", guess)
    assert "You were right" in shown() and "Since it is" in shown()
    assert ("<img" in shown()) == ("choices" not in arguments)

    lessons = read_course(tmp_path / "mine").own_lessons("en")
    slides, sheet = (
        p.read_text("utf-8") for p, _new in write_materials(tmp_path, lessons)
    )
    assert slides.index("Which?") < slides.index("Since it is")
    assert "Which?" in sheet and "Since it is" not in sheet


def test_checks_that_the_first_release_stored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(LESSON).write_bytes((PROJECT / "tests/released/own_lesson.json").read_bytes())
    assert check("edge_stones", function(RIGHT))
    assert check("edge_stones", function(CORNERS_TWICE)).mistake == "corners_twice"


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
    assert "4. Counting to five  ○○○○○ (○○)" in repr(progress())
    assert new.name in progress()._repr_html_()

    with pytest.raises(GomokuError, match="Mark it with --course"):
        Syllabus().recognise(read_contents(new.read_bytes()))
    (fourth,) = Syllabus(read_course(mine)).choose("4")
    assert fourth.exercises[:4] == (
        "f",
        "lines_through",
        "add_stone",
        "add_stone_tests",
    )
    assert "live_lines" not in fourth.exercises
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
