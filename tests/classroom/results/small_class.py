"""A small class's download, and a way to mark it without waiting for kernels."""

import json
from functools import cache
from unittest.mock import patch

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from gomoku_lesson.classroom.marking import syllabus
from gomoku_lesson.classroom.marking.notebook_run import NotebookRun
from gomoku_lesson.classroom.marking.verdicts import Verdict
from gomoku_lesson.cli import main
from gomoku_lesson.exercises.checking import verdict
from gomoku_lesson.lessons.catalogue import find
from gomoku_lesson.source.cells import defines
from tests.classroom.helpers import RIGHT_BOARD, RIGHT_WIN
from tests.exercises.answer_bank import Answer

MARKUP = "</pre><script>alert(1)</script><img src=//x.invalid/y>"
RIGHT_TURN = """def whose_turn(board):
    return 1 + sum(cell != 0 for row in board for cell in row) % 2"""
SIGNED_ROWS = f"""def make_board(rows, cols):  # {MARKUP}
    print("Annika was here")
    return [[0] * cols] * rows"""
SIGNED_CLICK = """def click_to_point(x, y):
    return "Annika" """
OTHER_ROWS = """def make_board(rows, cols):
    bodhis_row = [0] * cols
    return [bodhis_row for r in range(rows)]"""
# As Canvas exports it.
ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (41)
    Points Possible,,,,,10
"Lind, Annika",11,007,alind,7A,9
"Rao, Bodhi",12,202600000000012,brao,7A,8
"Diaz, Carmen",13,=1+1,cdiaz,7A,
"Eze, Dayo",14,014,deze,7B,7
"""
_one_syllabus = cache(syllabus.Syllabus)  # Reading every lesson again is slow.


def hand_in(path, *answers, guesses=None, exit_answer=None):
    cells = [new_code_cell(code) for code in answers]
    for name, guess in (guesses or {}).items():
        about = {"gomoku_prediction": {"format": 1, "id": name, "guess": guess}}
        output = new_output("display_data", {"text/plain": ""}, metadata=about)
        cells.append(new_code_cell(f'predict("{name}")', outputs=[output]))
    if exit_answer:
        cells.append(new_markdown_cell(exit_answer, metadata={"tags": ["exit-answer"]}))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(new_notebook(cells=cells)), encoding="utf-8")


def write_class(base):
    """Gives the command's first arguments. Carmen sent a PDF, and Dayo nothing."""
    folder = base / "hand-ins"
    hand_in(
        folder / "Annika Lind/01_board.ipynb",
        SIGNED_ROWS,
        SIGNED_CLICK,
        RIGHT_TURN,
        guesses={"row_then_column": [1, 3], "shared_rows": 0, "no_such": 1},
        exit_answer=f"Bodhi helped me. {MARKUP}",
    )
    hand_in(folder / "Annika Lind/05 with Bodhi.ipynb", RIGHT_WIN)
    hand_in(
        folder / "Bodhi Rao/01_board.ipynb",
        OTHER_ROWS,
        RIGHT_TURN,
        guesses={"row_then_column": [3, 1], "shared_rows": [0, 0]},
    )
    hand_in(folder / "Bodhi Rao/01_board from Annika.ipynb", "def make_board(): 1")
    (folder / "Bodhi Rao/lesson 5.png").write_bytes(b"PNG")
    hand_in(folder / "=Zed/01_board.ipynb", RIGHT_BOARD)
    (folder / "Carmen Diaz").mkdir()
    (folder / "Carmen Diaz/like Annika's.pdf").write_bytes(b"%PDF-1.4")
    (base / "roster.csv").write_text(ROSTER, encoding="utf-8")
    return [folder, "--roster", base / "roster.csv"]


def mark(*arguments):
    """The real command, except that the answers are checked in this process."""
    with (
        patch.object(NotebookRun, "verdicts", _verdicts),
        patch.object(syllabus, "Syllabus", _one_syllabus),
    ):
        return main(["mark", "--no-sandbox", *map(str, arguments)])


def _verdicts(run):
    untried = Verdict("not_attempted", ["Not attempted."])
    found = dict.fromkeys(run.lesson.exercises, untried)
    for name in found:
        for code in (cell.source for cell in run.cells if defines(cell.source, name)):
            answer = Answer(name, "", code, has_source=True).function()
            seen = verdict(find(name), answer)
            evidence = seen.advice, seen.mistake, seen.facts, seen.sketches
            found[name] = Verdict("passed" if seen else "wrong", *evidence, code)
    return found
