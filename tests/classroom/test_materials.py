"""Slides, worksheets and pages to read. tests/browser/test_slides.py measures them."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from gomoku_lesson import GomokuError
from gomoku_lesson.classroom.materials.exporting import reading_page, write_materials
from gomoku_lesson.editions.answers import learner_edition
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.language import LANGUAGES, _, set_language
from gomoku_lesson.lessons.predictions import PREDICTIONS

SOLUTION = re.compile(r"### BEGIN SOLUTION\n(.*?)### END SOLUTION", re.DOTALL)


def words(html):
    return BeautifulSoup(html, "html.parser").body.text


def pages_of(lesson, folder):
    made = [path.read_bytes() for path, _new in write_materials(folder, [lesson])]
    return [words(page) for page in [*made, reading_page(lesson)]]


@pytest.mark.parametrize(
    ("language", "number"),
    [
        pytest.param(
            language, n, marks=[pytest.mark.slow] * ((language, n) != ("zh", 13))
        )
        for language in LANGUAGES
        for n in range(1, len(lesson_files()))
    ],
)
def test_every_task_is_there_and_no_answer(language, number, tmp_path):
    set_language(language)
    lesson = lesson_files(language)[number]
    slides, worksheet, reading = pages = pages_of(lesson, tmp_path)
    cells = nbformat.read(lesson, 4).cells
    source = "\n".join(cell.source for cell in cells)
    given = nbformat.reads(learner_edition(lesson), 4).cells
    supplied = "\n".join(cell.source for cell in given).replace("`", "")

    lines = {line.strip() for a in SOLUTION.findall(source) for line in a.split("\n")}
    secret = [line for line in lines if line not in supplied and len(line) > 15]
    assert secret
    for page in pages:
        assert not [line for line in secret if line in page]
        for name in re.findall(r'check\("(\w+)", \1\)', source):
            assert f"def {name}(" in page
    for prediction in map(PREDICTIONS.get, re.findall(r'predict\("(\w+)"', source)):
        question = _(prediction.question).replace("`", "")
        why = _(prediction.why).replace("`", "")
        assert slides.index(question) < slides.index(why)
        assert question in worksheet and question in reading
        assert why not in worksheet + reading
    for ours in re.findall(r"(?s)</summary>\n\n([^<]+)\n\n</details>", supplied):
        ours = ours.replace("*", "")
        assert ours in slides and ours not in worksheet


def test_what_a_teachers_notebook_has_saved(tmp_path):
    def shows(source, text, kind="execute_result"):
        output = new_output(kind, {"text/plain": text})
        return new_code_cell(source, outputs=[output])

    error = new_output("error", ename="E", evalue="", traceback=["return secret"])
    cells = [
        new_markdown_cell("It costs $x^2$, as [before](01_board.ipynb#Recap).\n\n<!--"),
        new_markdown_cell("the secret", metadata={"tags": ["teacher"]}),
        shows("'<b>shown</b>'", "'<b>shown</b>'"),
        shows("hint('make_board')", "secret lines"),
        shows("### BEGIN SOLUTION\nsecret = 4\n### END SOLUTION\n2 + 2", "secret"),
        new_code_cell("1 / 0", outputs=[error]),
        new_code_cell(""),
    ]
    nbformat.write(new_notebook(cells=cells), lesson := tmp_path / "14_mine.ipynb")
    page = reading_page(lesson)
    assert "secret" not in page and words(page).count("'<b>shown</b>'") == 2
    assert 'href="01_board.html#Recap"' in page
    assert 'alt="x^2"' in page and "$" not in words(page)
    cells.append(new_markdown_cell("![](attachment:lost.png)"))
    nbformat.write(new_notebook(cells=cells), lesson)
    with pytest.raises(GomokuError, match=r"14_mine.ipynb: .*lost.png"):
        reading_page(lesson)


def test_a_file_that_is_there_stays(tmp_path):
    (mine := tmp_path / "00_play-slides.html").write_bytes(b"my notes")
    assert list(write_materials(tmp_path, lesson_files()[:1])) == [(mine, False)]
    assert mine.read_bytes() == b"my notes"
