"""The two versions of the test in examples/: right, alike, secret and markable."""

import csv
import json
import re
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pytest

from gomoku_lesson import wins_array
from gomoku_lesson.classroom.course.handout import hand_out
from gomoku_lesson.classroom.course.own_lessons import read_course
from gomoku_lesson.classroom.materials.exporting import reading_page, write_materials
from gomoku_lesson.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
FOLDERS = {"en": EXAMPLES / "test", "zh": EXAMPLES / "test-zh"}


@cache
def cells(version, language="en"):
    notebook = nbformat.read(FOLDERS[language] / f"20_test_{version}.ipynb", 4)
    return {cell.id: cell.source for cell in notebook.cells}


def model(version, question):
    names = {}
    exec(cells(version)[f"answer-{question}"], {}, names)
    return names.popitem()[1]


def layers_by_start(rows, cols, connect, step, start):
    """The course's own layers that run this way, row by row of the end `start`."""
    found = {}
    for layer in np.moveaxis(wins_array((rows, cols), connect), 2, 0):
        points = np.argwhere(layer)
        if tuple(points[1] - points[0]) == step:
            found[tuple(points[start])] = layer
    return [found[key] for key in sorted(found)]


@pytest.mark.parametrize("shape", [(3, 3, 3), (3, 5, 2), (5, 3, 3), (6, 7, 4)])
def test_the_model_wins_arrays_are_layers_of_the_courses(shape):
    a = layers_by_start(*shape, (0, 1), 0) + layers_by_start(*shape, (1, -1), 0)
    b = layers_by_start(*shape, (1, 0), 0) + layers_by_start(*shape, (1, -1), -1)
    assert model("a", 2)(*shape) == np.dstack(a).tolist()
    assert model("b", 2)(*shape) == np.dstack(b).tolist()


def test_the_other_model_answers_agree_with_numpy():
    chance, wins = np.random.default_rng(0), wins_array((4, 5), 3)
    board = chance.integers(3, size=(4, 5))
    mine, theirs = chance.integers(3, size=(2, wins.shape[2]))
    for n, color in np.ndindex(5, 3):
        assert model("a", 1)(board, color, n) == (board[:n] == color).sum()
        assert model("b", 1)(board, color, n) == (board[:, :n] == color).sum()
    attack, defence = wins @ (mine * (theirs == 0)), wins @ (theirs * (mine == 0))
    for point in np.ndindex(4, 5):
        assert model("a", 4)(wins, *point, mine, theirs) == 10 * attack[point]
        assert model("b", 4)(wins, *point, mine, theirs) == 10 * defence[point]


@pytest.mark.parametrize("version", "ab")
def test_the_examples_and_the_schemes_numbers_are_right(version):
    text = cells(version)

    def quoted(cell):
        return re.findall("`(.+?)`", text[cell])

    *_, call, result = quoted("question-1")
    assert eval("f" + call[call.index("(") :], {"f": model(version, 1)}) == int(result)
    assert model(version, 2)(2, 2, 2)[0][1] == eval(quoted("question-2")[-1])
    *_, through, _, mine, _, theirs, score = quoted("question-4")
    assert model(version, 4)(*eval(f"[[{through}]], 0, 0, {mine}, {theirs}")) == int(
        score
    )
    listed = eval(quoted("question-3")[0], {"wins": wins_array(3, 3)})
    assert f"(i) {len(listed)} items" in text["mark-scheme"]
    assert f"(ii) {listed.sum()} are `True`" in text["mark-scheme"]
    numbers = re.search(r"(\d+) rows and (\d+) col.*button (\d+)", text["question-5"])
    rows, cols, button = map(int, numbers.groups())
    assert f"`{list(np.ndindex(rows, cols))[button]}`" in text["mark-scheme"]
    assert sum(map(int, re.findall(r"\((\d) marks", "".join(text.values())))) == 20


def test_the_versions_and_the_languages_are_alike():
    for name in ("answer-1", "answer-2", "answer-4", "cases"):
        assert cells("a")[name].count("\n") == cells("b")[name].count("\n")
        assert all(cells(each)[name] == cells(each, "zh")[name] for each in "ab")
    for version in "ab":
        for name in (x for x in cells(version) if x.startswith(("question", "mark"))):
            en, zh = (re.findall("`.+?`", cells(version, x)[name]) for x in FOLDERS)
            assert set(en) == set(zh), name


@pytest.mark.parametrize("language", FOLDERS)
def test_learners_get_no_answer_and_no_scheme(tmp_path, language):
    course = read_course(FOLDERS[language])
    hand_out(tmp_path, language, course=course)
    tests = course.own_lessons(language)
    list(write_materials(tmp_path, tests))
    texts = [path.read_text("utf-8") for path in tmp_path.glob("20_*")]
    assert len(texts) == 6
    for text in [*texts, *map(reading_page, tests)]:
        assert not re.search(
            'Mark scheme|评分标准|row_starts|tall =|"hidden_cases": .\\s*{', text
        )
    for sheet in tmp_path.glob("20_*worksheet*"):
        text = sheet.read_text("utf-8")
        assert (text.count("<h2"), text.count('<div class="writing">')) == (5, 2)


def test_it_is_marked_on_hidden_cases(tmp_path):
    hand_out(tmp_path / "out", course=read_course(FOLDERS["en"]))
    (tmp_path / "in").mkdir()
    for name, version, slip in [("Ann", "a", "cols"), ("Bo", "b", "rows")]:
        notebook = json.loads((tmp_path / f"out/20_test_{version}.ipynb").read_bytes())
        for cell in notebook["cells"]:
            if cell["id"] in ("answer-1", "answer-2", "answer-4"):
                answer = cells(version)[cell["id"]]
                cell["source"] = answer.replace("= cols -", f"= {slip} -")
        (tmp_path / f"in/{name}.ipynb").write_text(json.dumps(notebook), "utf-8")
    options = ["--out", tmp_path / "marks", "--course", FOLDERS["en"], "--no-sandbox"]
    assert main(list(map(str, ["mark", tmp_path / "in", *options]))) == 0
    with (tmp_path / "marks/gradebook.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    marks = [(x["learner"], x["required passed"], x["required out of"]) for x in rows]
    assert marks == [("Ann", "3", "3"), ("Bo", "2", "3")]
