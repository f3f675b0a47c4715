"""The projects: their worked answers against brute force, and their handing out."""

import csv
import itertools
import json
import random
import re
import zipfile
from collections import Counter

import pytest

from gomoku_lesson import BLACK, EMPTY, WHITE, Game, check, hand_in, hint, progress
from gomoku_lesson.classroom.course.handout import hand_out, lesson_to_open
from gomoku_lesson.cli import main
from gomoku_lesson.editions.answers import teacher_edition
from gomoku_lesson.editions.files import extra_files
from gomoku_lesson.editions.versions import add_newer
from gomoku_lesson.language import LANGUAGES
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES

PROJECTS = [
    f"projects/{name}.ipynb" for name in ("connect_four", "cube", "word_search")
]


def worked(name):
    return EXERCISES[name].reference


def straight(points, length):
    """Every run of equal steps to a neighbour, in both orders, from pairs of points."""
    for first, second in itertools.permutations(points, 2):
        step = [b - a for a, b in zip(first, second, strict=True)]
        run = [
            tuple(a + n * d for a, d in zip(first, step, strict=True))
            for n in range(length)
        ]
        if max(map(abs, step)) == 1 and set(run) <= set(points):
            yield run


def points(*sides):
    return list(itertools.product(*map(range, sides)))


def test_connect_four_has_69_lines():
    lines = worked("lines_of_four")(6, 7)
    assert len(lines) == 69
    assert {*map(frozenset, lines)} == {*map(frozenset, straight(points(6, 7), 4))}


def test_the_cube_has_76_lines_in_13_directions():
    lines = worked("cube_lines")(4)
    assert len(lines) == 76
    assert {*map(frozenset, lines)} == {*map(frozenset, straight(points(4, 4, 4), 4))}
    steps = Counter(tuple(b - a for a, b in zip(*x[:2], strict=True)) for x in lines)
    assert sorted(steps.values()) == [1] * 4 + [4] * 6 + [16] * 3
    assert sorted(steps) == sorted(worked("cube_directions")())
    through = Counter(point for line in lines for point in line)
    assert Counter(through.values()) == {7: 16, 4: 48}
    for n in (2, 3, 5):
        assert len(worked("cube_lines")(n)) == ((n + 2) ** 3 - n**3) // 2


@pytest.mark.parametrize("seed", range(8))
def test_connect_four_agrees_with_the_courses_referee_and_wins_or_blocks(seed):
    chance, game = random.Random(seed), Game((6, 7), connect=4)
    lines = list(straight(points(6, 7), 4))
    while not game.is_over:
        board, color = game.board.tolist(), game.to_move
        rows = {col: worked("landing_row")(board, col) for col in range(7)}
        moves = [(row, col) for col, row in rows.items() if row is not None]
        best = max(moves, key=lambda p: worked("column_score")(board, p[1], color))
        winning, blocking = (
            {
                line[n]
                for line in lines
                for n in range(4)
                if line[n] in moves and [board[r][c] for r, c in line].count(side) == 3
            }
            for side in (color, BLACK + WHITE - color)
        )
        assert best in (winning or blocking or moves)
        game.play(chance.choice(moves))
        assert worked("has_four")(game.board.tolist(), color) == (game.winner == color)


def test_the_cubes_player_wins_before_it_blocks():
    cube, lines = (
        [[[EMPTY] * 4 for _ in range(4)] for _ in range(4)],
        worked("cube_lines")(4),
    )
    for n in range(3):
        cube[n][n][n], cube[n][1][3 - n] = BLACK, WHITE
    black, white = (worked("cube_counts")(cube, lines, x) for x in (BLACK, WHITE))
    free = [(f, r, c) for f, r, c in points(4, 4, 4) if cube[f][r][c] == EMPTY]
    ranked = sorted(free, key=lambda p: worked("cube_score")(p, lines, black, white))
    assert ranked[-2:] == [(3, 1, 0), (3, 3, 3)]


@pytest.mark.parametrize("seed", range(10))
def test_a_word_is_hidden_where_it_changes_least_and_is_found_there(seed):
    chance = random.Random(seed)
    grid = [chance.choices("AB..", k=5) for _row in range(4)]
    word = "".join(chance.choices("AB", k=3))
    places = sorted(straight(points(4, 5), 3))
    assert sorted(worked("word_places")(4, 5, 3)) == places
    reads = {tuple(p): "".join(grid[r][c] for r, c in p) for p in places}
    found = [list(p) for p, text in reads.items() if text == word]
    assert sorted(worked("places_of_word")(grid, word)) == found
    fits = {p: x.count(".") for p, x in reads.items() if re.fullmatch(x, word)}
    best = [list(p) for p, gaps in fits.items() if gaps == min(fits.values())]
    assert sorted(worked("hiding_places")(grid, word)) == best


@pytest.mark.parametrize("language", LANGUAGES)
def test_they_are_handed_out_without_answers(tmp_path, language):
    hand_out(tmp_path, language)
    assert list(extra_files(language)) == ["glossary.ipynb", *PROJECTS]
    for name in extra_files(language):
        cells = json.loads((tmp_path / name).read_bytes())["cells"]
        assert not any(cell.get("outputs") for cell in cells)
        for cell in (x for x in cells if x["id"].startswith("answer-")):
            _def, _docstring, blank, *rest = cell["source"]
            assert blank.startswith("    ...  #")
            assert "".join(rest).strip().startswith("check(")


def test_a_newer_project_goes_beside_the_old_one(tmp_path):
    hand_out(tmp_path)
    old = tmp_path / "projects/cube.ipynb"
    old.write_bytes(old.read_bytes().replace(b'"version": "', b'"version": "0'))
    assert add_newer(tmp_path) == ["cube-new.ipynb"]
    assert old.with_name("cube-new.ipynb").exists()
    assert add_newer(tmp_path) == []


def test_they_move_neither_the_total_nor_the_learners_place(tmp_path, monkeypatch):
    hand_out(tmp_path)
    monkeypatch.chdir(tmp_path / "projects")
    hint("is_win")
    before = progress()
    hint("cube_lines")
    check("cube_lines", print)
    cells = exercise_cells()
    assert all(cells[x.id].is_optional for x in EXERCISES.values() if not x.lesson)
    assert progress().next.lesson == before.next.lesson
    assert lesson_to_open(tmp_path).startswith("05_")
    assert [row.link for row in before.rows[-3:]] == [x[9:] for x in PROJECTS]


@pytest.mark.parametrize("zipped_by_hand", [False, True])
def test_they_are_marked_apart_from_the_lessons(tmp_path, monkeypatch, zipped_by_hand):
    folder, out = tmp_path / "in" / "Ann Lee", tmp_path / "marks"
    hand_out(folder)
    for lesson in folder.glob("0[02-9]*.ipynb"), folder.glob("1*.ipynb"):
        for path in list(lesson):
            path.unlink()
    solved = teacher_edition(extra_files("en")[PROJECTS[1]])
    (folder / PROJECTS[1]).write_text(solved, "utf-8")
    monkeypatch.chdir(folder / "projects")
    work = folder.parent
    if not zipped_by_hand:
        work = hand_in("Ann Lee").path
        assert set(PROJECTS) <= set(zipfile.ZipFile(work).namelist())
    assert main(["mark", str(work), "--out", str(out), "--no-sandbox"]) == 0
    with (out / "gradebook.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert (row["learner"], row["notes"]) == ("Ann Lee", "")
    assert row["cube stretch (of 4)"] == "4"
    assert row["required out of"] == row["stretch out of"] == "0"
