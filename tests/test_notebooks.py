"""What nbval cannot see: that lessons are saved whole, and follow their sources."""

import ast
import re

import nbformat
import pytest

from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.language import LANGUAGES
from tools.lessons.building import build, built_path, is_stale
from tools.lessons.source import NOTEBOOKS, read_lessons
from tools.lessons.tables import pages
from tools.lessons.words import entries, read_chinese, translated

REFRESH = "Run: python run.py refresh"
COURSE = read_lessons()
ENGLISH, CHINESE = lesson_files("en"), lesson_files("zh")
HAS_CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]").search
EVERY = [built_path(lesson, language) for lesson in COURSE for language in LANGUAGES]


def place(path):
    return path.relative_to(NOTEBOOKS).as_posix()


every_source = pytest.mark.parametrize("lesson", COURSE, ids=lambda each: each.name)
every_lesson = pytest.mark.parametrize("path", ENGLISH + CHINESE, ids=place)


def cells(path, kind=None):
    notebook = nbformat.read(path, as_version=4)
    return [cell for cell in notebook.cells if kind in (None, cell.cell_type)]


def shown(path):
    outputs = [output for cell in cells(path, "code") for output in cell.outputs]
    return [output.data for output in outputs if "data" in output]


@pytest.mark.parametrize("path", EVERY, ids=place)
def test_saved_after_one_clean_run(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert not any(output.output_type == "error" for output in cell.outputs)
        assert not any(output.get("name") == "stderr" for output in cell.outputs)
        # Strict nbval passes a cell whose output was cleared.
        last = ast.parse(cell.source).body[-1]
        if isinstance(last, ast.Expr) and "set_language" not in ast.unparse(last):
            assert cell.outputs, cell.source


@every_lesson
def test_every_picture_shows_without_a_kernel_and_has_alt_text(path):
    pictures = [data for data in shown(path) if "<img" in data.get("text/html", "")]
    assert pictures
    assert all(re.search('<img alt="[^"]{10}', data["text/html"]) for data in pictures)
    # All but those inside a panel of text are also a plain PNG, for every viewer.
    alone = [data for data in pictures if data["text/html"].startswith("<img")]
    assert all(data["image/png"] in data["text/html"] for data in alone)
    assert not any("widget" in kind for data in shown(path) for kind in data)


@every_lesson
def test_cells_are_short_and_links_lead_somewhere(path):
    for cell in cells(path, "code"):
        if not {"exercise", "setup"} & set(cell.metadata.get("tags", [])):
            assert len([line for line in cell.source.splitlines() if line]) <= 20
    for cell in cells(path, "markdown"):
        for target in re.findall(r"\]\(([^\s)]+\.ipynb)\)", cell.source):
            assert (path.parent / target).exists()


@every_lesson
def test_only_timing_cells_are_exempt_from_nbval(path):
    for cell in cells(path, "code"):
        if re.search("nbval|pytest_validate", f"{cell.source}{cell.metadata}", re.I):
            assert "perf_counter" in cell.source


def test_every_notebook_has_a_source_and_both_editions_have_the_games():
    assert set(NOTEBOOKS.rglob("*.ipynb")) - set(NOTEBOOKS.rglob(".*/*")) == set(EVERY)
    assert all(lesson.path.with_name("zh.po").exists() for lesson in COURSE)
    for path in NOTEBOOKS.glob("games/*"):
        assert (NOTEBOOKS / "zh/games" / path.name).read_bytes() == path.read_bytes()


@every_source
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_notebook_is_as_its_source_says(lesson, language):
    saved = nbformat.read(built_path(lesson, language), as_version=4)
    assert not is_stale(saved, build(lesson, language)), REFRESH


@every_source
def test_all_the_words_have_their_chinese_and_none_is_left_over(lesson):
    chinese = read_chinese(lesson)
    wanted = entries(lesson, chinese)
    assert [english for english in wanted if english not in chinese] == [], REFRESH
    assert [english for english in chinese if english not in wanted] == [], REFRESH
    for cell in translated(lesson, chinese).cells:
        assert cell.kind == "code" or HAS_CHINESE(cell.text)


def test_the_manuals_tables_are_fresh():
    fresh = pages(COURSE)
    assert {"README.md", "README.zh.md", "mistakes.md"} <= {p.name for p in fresh}
    for path, text in fresh.items():
        assert path.read_text("utf-8") == text, f"{REFRESH} --no-run"
