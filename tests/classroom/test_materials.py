"""Slides, worksheets and pages to read. tests/browser/test_slides.py measures them."""

import re
import subprocess
import sys
from itertools import pairwise

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from gomoku_lesson import GomokuError
from gomoku_lesson.classroom.materials import arranging
from gomoku_lesson.classroom.materials.blocks import blocks_of
from gomoku_lesson.classroom.materials.exporting import reading_page, write_materials
from gomoku_lesson.editions.answers import learner_edition
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.figures.painting.fonts import chinese_font
from gomoku_lesson.language import LANGUAGES, _, set_language
from gomoku_lesson.lessons.predictions import MODEL_ANSWERS, PREDICTIONS

SOLUTION = re.compile(r"### BEGIN SOLUTION\n(.*?)### END SOLUTION", re.DOTALL)


def words(html):
    return BeautifulSoup(html, "html.parser").body.text


def pages_of(lesson, folder):
    made = [path.read_bytes() for path, _new in write_materials(folder, [lesson])]
    return [words(page) for page in [*made, reading_page(lesson)]]


# Words that only make sense at a computer.
AT_A_COMPUTER = re.compile(
    r"\bhint\(|\bRun it|\b[Rr]un th(?:e|is|at) (?:\w+ )?cell|new cell|Press |▶"
    r"|运行这一格|运行一下|运行下|新的单元格"
)
every_lesson = pytest.mark.parametrize(
    ("language", "lesson"),
    [
        pytest.param(
            language,
            lesson,
            id=f"{language}-{lesson.stem}",
            marks=[pytest.mark.slow] * ((language, lesson.stem[:2]) != ("zh", "13")),
        )
        for language in LANGUAGES
        for lesson in lesson_files(language)[1:]
    ],
)


@every_lesson
def test_every_task_is_there_and_no_answer(language, lesson, tmp_path):
    set_language(language)
    slides, worksheet, reading = pages = pages_of(lesson, tmp_path)
    cells = nbformat.read(lesson, 4).cells
    source = "\n".join(cell.source for cell in cells)
    tags = {cell.id: cell.metadata.get("tags", ()) for cell in cells}
    given = nbformat.reads(learner_edition(lesson), 4).cells
    supplied = "\n".join(cell.source for cell in given).replace("`", "")

    lines = {line.strip() for a in SOLUTION.findall(source) for line in a.split("\n")}
    secret = [line for line in lines if line not in supplied and len(line) > 15]
    assert secret
    for page in pages:
        assert not [line for line in secret if line in page]
        for name in re.findall(r'check\("(\w+)", \1\)', source):
            assert f"def {name}(" in page or "screen" in tags[f"answer-{name}"]
    for prediction in map(PREDICTIONS.get, re.findall(r'predict\("(\w+)"', source)):
        question = _(prediction.question).replace("`", "")
        why = _(prediction.why).replace("`", "")
        assert slides.index(question) < slides.index(why)
        is_for_screen = "screen" in tags[f"predict-{prediction.id}"]
        assert question in reading and (question in worksheet) != is_for_screen
        assert why not in worksheet + reading
    for name in re.findall(r'exit_answer\("(\w+)"', source):
        ours = _(MODEL_ANSWERS[name]).replace("`", "")
        assert ours in slides and ours not in worksheet + reading
    assert not AT_A_COMPUTER.findall(worksheet), "Mark that paragraph <!-- screen -->"


@every_lesson
def test_a_picture_is_on_one_slide_with_the_words_about_it(language, lesson):
    set_language(language)
    blocks = blocks_of(lesson)
    slides = [slide.blocks for slide in arranging.slides(blocks, "")]
    pictures = []
    for above, block in pairwise(blocks):
        if "caption" in block.tags:
            assert pictures or above.prediction or above.outputs, block.text
            wanted = [block, *pictures[-1:]]
        else:
            pictures = [b for b in [block, *block.outputs] if b.kind == "picture"]
            has_words = (
                pictures and above.kind == "text" and "caption" not in above.tags
            )
            wanted = [above, pictures[0]] if has_words else pictures[:1]
        assert any(all(each in slide for each in wanted) for slide in slides), wanted[
            0
        ].text


@every_lesson
def test_a_worksheet_neither_answers_a_prediction_nor_names_cut_code(language, lesson):
    set_language(language)
    blocks = blocks_of(lesson)
    sheet = arranging.on_paper(blocks)
    asked = [block.prediction for block in sheet if block.prediction]
    for prediction in asked:
        others = [each for each in asked if each is not prediction]
        texts = [block.text for block in sheet] + [_(each.question) for each in others]
        text, advice = " ".join(texts), f'Tag {prediction.id} "screen"'
        if prediction.is_click:
            same = [p for p in others if repr(p.position) == repr(prediction.position)]
            assert not {*prediction.answer} & {r for p in same for r in p.rings}, advice
        elif not prediction.choices and prediction.answer > 20:  # Less is anywhere.
            numbers = re.findall(r"\d+", re.sub(r"(?<=\d),(?=\d{3})", "", text))
            assert str(prediction.answer) not in numbers, advice

    def defined(blocks):
        code = [b.text for b in blocks if b.kind in ("code", "starter")]
        return set(re.findall(r"(?m)^def (\w+)", "\n".join(code)))

    for place, block in enumerate(blocks):
        if block.kind == "text" and block in sheet:
            cut = defined(blocks[:place]) - defined(sheet)
            assert not cut & {*re.findall(r"<code>(\w+)", block.html)}, block.text


def tagged(source, *tags, picture=False):
    if not source.startswith(("x", "def", "import")):
        return new_markdown_cell(source, metadata={"tags": list(tags)})
    shown = [new_output("display_data", {"image/png": "AAAA"})] * picture
    return new_code_cell(source, metadata={"tags": list(tags)}, outputs=shown)


def test_the_tags_decide(tmp_path):
    cells = [
        tagged("# Title\n\nWelcome.\n\n## Recall"),
        tagged("1. Remember?", "recall"),
        tagged("<details>Yes.</details>\n\n## Unused\n\nEarlier.\n\nHere it is."),
        tagged("x = 1\ndraw(x)", picture=True),
        tagged("It is round.", "caption"),
        tagged("## Needed\n\nChat."),
        tagged("A definition.", "paper"),
        tagged("x()", "paper", picture=True),
        tagged("### Task\n\nWrite f."),
        tagged("Run it.", "screen"),
        tagged("import math"),
        tagged("def f():\n    ...", "exercise"),
        tagged("## Recap\n\nThe reason.\n\n> Why?"),
        tagged("Type here.", "exit-answer"),
    ]
    nbformat.write(new_notebook(cells=cells), lesson := tmp_path / "14_mine.ipynb")
    blocks = blocks_of(lesson)

    def named(blocks):
        return [block.text.strip() or block.kind for block in blocks]

    assert " | ".join(named(arranging.on_paper(blocks))) == (
        "Title | Recall | Remember? | Needed | A definition. | picture | Task | "
        "Write f. | def f():\n    ... | Why? | writing"
    )
    assert [named(slide.blocks) for slide in arranging.slides(blocks, "")][1:8] == [
        ["Remember?"],
        ["Yes."],
        ["Earlier."],
        ["Here it is.", "x = 1\ndraw(x)"],
        ["Here it is.", "picture", "It is round."],
        ["Chat."],
        ["A definition.", "picture"],
    ]


def test_nbformat_and_its_slow_validator_are_not_imported():
    code = """if True:
        import sys
        import gomoku_lesson.classroom.course.own_lessons
        import gomoku_lesson.classroom.materials.exporting
        assert "nbformat" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_english_run_looks_for_no_chinese_font(tmp_path):
    chinese_font.cache_clear()
    (slides, _is_new), *_rest = write_materials(tmp_path, lesson_files()[1:2])
    assert "data:image/png" in slides.read_text("utf-8")
    assert chinese_font.cache_info().misses == 0


def test_what_a_teachers_notebook_has_saved(tmp_path):
    def shows(source, text, kind="execute_result"):
        output = new_output(kind, {"text/plain": text})
        return new_code_cell(source, outputs=[output])

    error = new_output("error", ename="E", evalue="", traceback=["return secret"])
    cells = [
        new_markdown_cell("It costs $x^2$, as [before](01_board.ipynb#Recap).\n\n<!--"),
        new_markdown_cell("the secret", metadata={"tags": ["teacher"]}),
        shows("'<b>shown</b>'", "'<b>shown</b>'"),
        shows("watch(my.make_board, 2, 3)", "secret lines"),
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
