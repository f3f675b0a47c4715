"""A small term from end to end: a handout, untidy downloads, marks and a tournament."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from gomoku_lesson.cli import main
from tests.classroom.helpers import RIGHT_BOARD, RIGHT_WIN, SHARED_ROWS, notebook_text
from tests.classroom.intake.downloads import save, zipped

COURSE = Path(__file__).parents[2] / "examples" / "my-course"
ROSTER = """Year 10,,
Student ID,Name,Username
0101,Ann Lee,alee
0102,Bo Reid,breid
0103,张伟,zw1
0104,张伟,zw2
0105,Cy Fox,cfox"""
RIGHT_EDGE = """def edge_stones(board, color):
    a = [[stone == color for stone in row] for row in board]
    return sum(map(sum, a)) - sum(sum(row[1:-1]) for row in a[1:-1])"""
FAILS_A_HIDDEN_CASE = """def edge_stones(board, color):
    sides = [stone for row in board[1:-1] for stone in (row[0], row[-1])]
    return (board[0] + board[-1] + sides).count(color)"""
PLAYER = "def my_player(game):\n    return game.empty_points()[0]"
IN_BLACKBOARD = "Test_{}_attempt_2026-10-21-09-00-00_{}".format


def run(*arguments):
    assert main(list(map(str, arguments))) == 0


def answered(lesson, answer):
    notebook = json.loads(lesson.read_bytes())
    for cell in notebook["cells"]:
        if "".join(cell["source"]).startswith(answer.partition("(")[0]):
            cell["source"] = answer
    return json.dumps(notebook).encode()


def table(path, key):
    with path.open(encoding="utf-8-sig") as file:
        return {row[key]: row for row in csv.DictReader(file)}


@pytest.mark.slow
def test_a_term(tmp_path, capsys):
    handout, term, out = tmp_path / "handout", tmp_path / "term", tmp_path / "out"
    run("handout", handout, "--course", COURSE)
    board, edge = handout / "01_board.ipynb", handout / "14_the_edge.ipynb"
    whole_folder = {path.name: path.read_bytes() for path in handout.glob("*.ipynb")}
    whole_folder[board.name] = answered(board, RIGHT_BOARD)
    whole_folder["my_gomoku.py"] = PLAYER
    canvas = {
        "leeann_31_901_gomoku.zip": zipped(whole_folder),
        "reidbo_32_902_01_board.ipynb": answered(board, SHARED_ROWS),
        "张伟_33_903_01_board.ipynb": answered(board, RIGHT_BOARD),
        "0104 张伟_34_904_01_board.ipynb": answered(board, SHARED_ROWS),  # Renamed.
    }
    blackboard = {
        IN_BLACKBOARD("alee", "test.pdf"): b"%PDF",
        IN_BLACKBOARD("breid", edge.name): answered(edge, RIGHT_EDGE),
        IN_BLACKBOARD("zw1", edge.name): answered(edge, FAILS_A_HIDDEN_CASE),
    }
    downloads = {
        "submissions.zip": zipped(canvas),
        "test.zip": zipped(blackboard),
        "late/Bo Reid.ipynb": answered(board, RIGHT_BOARD),
        "class.csv": ROSTER.encode("gbk"),
    }
    roster = ["--roster", save(term, downloads) / "class.csv"]
    run("mark", term, "--out", out, "--course", COURSE, *roster)

    book = table(out / "gradebook.csv", "Student ID")
    columns = "01_board required (of 4)", "14_the_edge required (of 1)"
    assert {key: [row[each] for each in columns] for key, row in book.items()} == {
        "0101": ["1", ""],
        "0102": ["1", "1"],
        "0103": ["", "0"],
        "0104": ["0", ""],
        "0105": ["", ""],
        "?": ["1", ""],
    }
    assert [book[x]["required out of"] for x in ("0101", "0102")] == ["4", "5"]
    assert book["0101"]["notes"] == "14_the_edge: No notebook was handed in."
    assert book["0102"]["notes"] == ""
    assert "Nobody has begun these: 02_wins_rows_and_columns" in capsys.readouterr().out
    page = (out / "feedback" / "Ann Lee.html").read_text(encoding="utf-8")
    assert "No notebook was handed in." in page
    assert "Bo Reid" not in page and "is_win" not in page

    ahead = notebook_text(RIGHT_WIN).encode()
    save(
        term, {"late/Cy Fox.ipynb": ahead, "late/Bo Reid.py": b"def my_player(g): 1/0"}
    )
    shutil.rmtree(out)
    run("mark", term, "--out", out, "--course", COURSE, "--lesson", "6-13,14", *roster)
    book = table(out / "gradebook.csv", "Student ID")
    assert book["0102"]["required passed"] == "1"
    assert len({row["required out of"] for row in book.values()}) == 1
    assert not [heading for heading in book["0102"] if heading.startswith("02_")]

    games = ["--levels", "beginner", "--openings", 1, "--move-limit", 20, "--seed", 1]
    run("tournament", term, "--out", out, *games, *roster)
    standings = table(out / "standings.csv", "Student ID")
    assert standings["0101"]["games"] == "2"
    assert "ZeroDivisionError" in standings["0102"]["notes"]
