"""No right answer gets 0, and no real attempt is called "Not attempted"."""

import json
from pathlib import PurePosixPath

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from gomoku_lesson.classroom.intake import File
from gomoku_lesson.classroom.marking.cells import read_contents
from gomoku_lesson.classroom.marking.handins import HandIn
from gomoku_lesson.classroom.marking.marks import Marks, _prefer_best_copies
from gomoku_lesson.classroom.marking.notebook_run import NotebookRun
from gomoku_lesson.classroom.marking.syllabus import Lesson, Syllabus, installed_lessons
from gomoku_lesson.classroom.marking.verdicts import Verdict
from gomoku_lesson.editions.answers import learner_edition
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.source.notebooks import Cell
from tests.classroom.helpers import RIGHT_BOARD, RIGHT_WIN, SHARED_ROWS
from tests.classroom.marking.runs import marked, sandbox

CLICK = """def click_to_point(x, y):
    if 0 <= x < size * 30 and 0 <= y < size * 30:
        return y // 30, x // 30"""
TURN = """def whose_turn(board):
    return 1 + sum(cell != 0 for row in board for cell in row) % 2"""
PLACE = """def place_stone(board, row, col, color):
    if not is_free(board, row, col):
        return False
    board[row][col] = color
    return True"""
IS_FREE = """def is_free(b, r, c):
    return 0 <= r < len(b) and 0 <= c < len(b[0]) and b[r][c] == 0"""


def first_lesson(language="en", **changes):
    """The learner's lesson 1, with some exercises' cells changed by these functions."""
    notebook = nbformat.reads(learner_edition(lesson_files(language)[1]), as_version=4)
    for cell in notebook.cells:
        changes.get(cell.id.removeprefix("answer-"), id)(cell)
    return notebook


def verdicts_of(notebook):
    contents = read_contents(json.dumps(notebook).encode())
    lesson = Syllabus().recognise(contents)
    run = NotebookRun(contents.cells, lesson, sandbox(), prose=contents.prose)
    return run.verdicts()


def replacing(old, new):
    def change(cell):
        assert old in cell.source
        cell.source = cell.source.replace(old, new)

    return change


def test_nothing_further_down_spoils_a_right_answer():
    steps = "[(0, 1), (1, 0), (1, 1), (1, -1)]"
    verdicts, troubles = marked(
        ("click_to_point", "whose_turn", "place_stone", "make_board", "is_win"),
        f'name = input()\nsize: int = int("15")\n{CLICK}\nsize = 4',
        PLACE,  # Its helper comes later.
        f"{TURN}\nsum = 0\ndel sum",
        IS_FREE,
        "def is_free(*anything): return True",
        RIGHT_BOARD.replace("make_board", "mine") + '\ncheck("make_board", mine)',
        SHARED_ROWS,
        f"STEPS = []\n{RIGHT_WIN.replace(steps, 'STEPS')}\nSTEPS += {steps}",
        "STEPS.clear()\nsum = len = 0",
    )
    assert {each.status for each in verdicts.values()} == {"passed"}, verdicts
    assert not troubles  # No answer needs the name, so nobody is asked for it.
    assert verdicts["place_stone"].code == PLACE


def test_a_wrong_answer_is_explained_by_its_own_mistake_and_line():
    verdicts, troubles = marked(
        ("whose_turn", "make_board", "click_to_point"),
        TURN.replace("1 + sum", "2 - sum"),
        f"x = 1\n\n{RIGHT_BOARD.replace('range(rows)', 'rows')}",
        f'while True: size = 1\nsize = int("15")\n{CLICK}',
        "sum = 0",
        "def whose_turn(board):\n    ...",
        seconds=0.5,
    )
    turn, board = verdicts["whose_turn"], verdicts["make_board"]
    assert turn.status == "wrong" and "TypeError" not in turn.reason
    assert turn.sketches and "2 - sum" in turn.code
    assert "Line 4" in board.reason and board.code.startswith("x = 1")
    assert verdicts["click_to_point"].status == "passed"
    assert list(troubles) == [3]


def test_unfinished_and_misplaced_work_is_an_attempt():
    def as_markdown(cell):
        cell.update(cell_type="markdown", source=TURN)

    verdicts = verdicts_of(
        first_lesson(
            make_board=replacing("range(...)", "range(rows)"),
            click_to_point=lambda cell: cell.update(
                source=CLICK.replace("click_to_point", "clickToPoint")
            ),
            place_stone=replacing("== BLACK", "== 1"),  # The bug that it came with.
            whose_turn=as_markdown,
        )
    )
    untouched = [name for name, x in verdicts.items() if x.status == "not_attempted"]
    assert untouched == ["stones_of"]
    assert "[EMPTY] * ..." in verdicts["make_board"].reason
    assert "clickToPoint" in verdicts["click_to_point"].reason
    assert verdicts["place_stone"].mistake
    assert "Markdown" in verdicts["whose_turn"].reason


def test_comments_hints_and_empty_functions_are_no_attempt():
    verdicts = verdicts_of(
        first_lesson(
            setup=replacing("import numpy as np", "from gomoku_lesson import *"),
            make_board=replacing("\ncheck(", '\n# no idea\nhint("make_board")\ncheck('),
            click_to_point=replacing("...", "pass"),
            whose_turn=lambda cell: cell.update(cell_type="markdown"),
        )
    )
    assert {each.reason for each in verdicts.values()} == {"Not attempted."}


def test_no_lesson_looks_like_work_before_it_is_typed_in():
    syllabus, unused = Syllabus(), sandbox(isolated=False)
    unused.close()
    for path in installed_lessons():
        contents = read_contents(learner_edition(path).encode())
        lesson = syllabus.recognise(contents)
        run = NotebookRun(contents.cells, lesson, unused, prose=contents.prose)
        assert all(v.reason == "Not attempted." for v in run.verdicts().values())
        assert lesson.own_words(contents.exit_answers) == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_guesses_and_exit_answers_are_read(language):
    notebook = first_lesson(language)
    (answer,) = (
        c for c in notebook.cells if "exit-answer" in c.metadata.get("tags", [])
    )
    answer.source = answer.source.replace('"""\n\n', '"""\nboard[2][6]\n')
    for guess in (
        {"format": 1, "id": "a", "guess": 2},
        {"format": 1, "id": "b", "guess": [3, 4]},
        {"format": 1, "id": "c", "guess": None},
        {"format": 2, "id": "d", "guess": 1},
        "nonsense",
    ):
        output = new_output("display_data", metadata={"gomoku_prediction": guess})
        notebook.cells.append(new_code_cell("predict()", outputs=[output]))
    contents = read_contents(json.dumps(notebook).encode())
    assert contents.guesses == {"a": 2, "b": (3, 4)}
    lesson = Syllabus().recognise(contents)
    assert lesson.own_words(contents.exit_answers) == ["board[2][6]"]


def test_cells_are_numbered_with_the_prose_between_them():
    cells = [new_markdown_cell("words"), new_code_cell("x = 1")]
    contents = read_contents(json.dumps(new_notebook(cells=cells)).encode())
    assert (contents.prose, contents.cells) == ([Cell(1, "words")], [Cell(2, "x = 1")])


def test_a_real_attempt_counts_before_an_untouched_copy():
    lesson = Lesson("01_board", ("make_board",))
    copies = [
        Marks(
            HandIn(File(PurePosixPath(status)), "Bo", lesson),
            {"make_board": Verdict(status)},
        )
        for status in ("not_attempted", "wrong")
    ]
    _prefer_best_copies(copies)
    assert [each.counted for each in copies] == [False, True]


def test_set_up_is_run_only_for_an_answer_that_lacks_it():
    steps = "[(0, 1), (1, 0), (1, 1), (1, -1)]"
    verdicts, troubles = marked(
        ("is_win",),
        f"WAYS = []\ndef fill():\n    WAYS.extend({steps})\nfill()",
        f"STEPS = tuple(WAYS)\n{RIGHT_WIN.replace(steps, 'STEPS')}",
    )
    assert verdicts["is_win"].status == "passed" and not troubles
    verdicts, troubles = marked(("make_board",), "import os; os._exit(1)", RIGHT_BOARD)
    assert verdicts["make_board"].status == "passed" and not troubles


def test_only_work_that_needs_a_missing_library_is_left_blank():
    drawing = "import matplotlib.pyplot as plt\nfrom gomoku_lesson import *"
    verdicts, troubles = marked(
        ("make_board", "whose_turn", "is_win", "click_to_point", "place_stone"),
        drawing,
        f"{RIGHT_BOARD.replace('[0]', '[EMPTY]')}\nplt.imshow(make_board(2, 2))",
        f"{TURN.replace('1 + sum', '2 - sum')}\nplt.show()",
        "from scipy import ndimage\ndef is_win(b, r, c, x): return ndimage.label(b)",
        "def click_to_point(x, y):\n    import pandas",
        "from helper import place_stone",
        files={"helper.py": b"import sympy"},
    )
    assert [each.status for each in verdicts.values()] == [
        "passed",
        "wrong",
        *["unmarked"] * 3,
    ]
    assert not troubles
    for verdict, library in zip(
        list(verdicts.values())[2:], ["scipy", "pandas", "sympy"], strict=True
    ):
        assert f"needs {library}," in verdict.reason


def test_an_answer_may_use_the_learners_files_and_the_courses_functions():
    verdicts, troubles = marked(
        ("make_board", "whose_turn"),
        "%%writefile blank.py\nVALUE = int(open('data/value.txt').read())",
        "from blank import VALUE\n" + RIGHT_BOARD.replace("[0]", "[VALUE]"),
        "from gomoku_lesson import my\nONE = len(my.make_board(1, 1))",
        TURN.replace("1 + sum", "ONE + sum"),
        files={"data/value.txt": b"0"},
    )
    assert {each.status for each in verdicts.values()} == {"passed"}, troubles


@pytest.mark.parametrize(
    "reply",
    [
        "5",
        "{'status': 'full marks'}",
        "{**usual(name), 'facts': [1]}",
        "{**usual(name), 'sketches': [{'board': [[1], []]}, 7], 'advice': ['\\ud800']}",
    ],
)
def test_a_made_up_reply_spoils_nothing_outside(reply):
    forger = f"""from gomoku_lesson.classroom.marking.examiner import examiner
usual, examiner.examine = examiner.examine, lambda name: {reply}
def make_board(rows, cols): return usual"""
    (verdict,) = marked(("make_board",), forger)[0].values()
    assert verdict.status in ("broken", "wrong") and not verdict.sketches
    assert verdict.reason.encode()


@pytest.mark.parametrize(
    "sources",
    [
        ["%run lib/mine.py"],
        ["import sys\nsys.path.append('lib')", "from mine import make_board"],
        [f"%%writefile new.py\n{RIGHT_BOARD}", "from new import make_board"],
    ],
)
def test_an_answer_that_comes_from_a_file(sources):
    files = {"lib/mine.py": RIGHT_BOARD.encode()}
    verdicts, troubles = marked(("make_board",), *sources, files=files)
    assert (verdicts["make_board"].status, troubles) == ("passed", {})


def test_every_exercise_can_be_checked_in_the_sandbox():
    """A worked answer that needs a missing library would leave a class unmarked."""
    code = """from gomoku_lesson.exercises.runner.trials import cases_with_answers
from gomoku_lesson.lessons.catalogue import EXERCISES
assert all([cases_with_answers(each) for each in EXERCISES.values()])"""
    with sandbox() as box, box.start({}) as worker:
        worker.call("builtins:exec", code, {}, seconds=120)
