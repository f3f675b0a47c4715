"""What nbval cannot see: that lessons are saved whole, and the editions agree."""

import ast
import re
from pathlib import Path

import nbformat
import pytest

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
ENGLISH = sorted(NOTEBOOKS.glob("*.ipynb"))
CHINESE = sorted(NOTEBOOKS.glob("zh/*.ipynb"))
HAS_CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]").search

every_lesson = pytest.mark.parametrize(
    "path", ENGLISH + CHINESE, ids=lambda path: path.relative_to(NOTEBOOKS).as_posix()
)


def cells(path, kind=None):
    notebook = nbformat.read(path, as_version=4)
    return [cell for cell in notebook.cells if kind in (None, cell.cell_type)]


def shown(path):
    outputs = [output for cell in cells(path, "code") for output in cell.outputs]
    return [output.data for output in outputs if "data" in output]


@every_lesson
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
    assert not any("widget" in kind for data in shown(path) for kind in data)


@every_lesson
def test_cells_are_short_and_links_lead_somewhere(path):
    for cell in cells(path, "code"):
        if "exercise" not in cell.metadata.get("tags", []):
            assert len([line for line in cell.source.splitlines() if line]) <= 20
    for cell in cells(path, "markdown"):
        for target in re.findall(r"\]\((\S+\.ipynb)\)", cell.source):
            assert (path.parent / target).exists()


def test_only_the_timing_cell_is_exempt_from_nbval():
    exempt = [
        (path.stem, "perf_counter" in cell.source)
        for path in ENGLISH + CHINESE
        for cell in cells(path, "code")
        if re.search("nbval|pytest_validate", f"{cell.source}{cell.metadata}", re.I)
    ]
    assert exempt == [("05_scanning_for_five", True)] * 2


def code_without_language(source):
    tree = ast.parse(source.replace('set_language("zh")', ""))
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            node.names = [name for name in node.names if name.name != "set_language"]
    return tree


def test_both_editions_have_the_same_files():
    assert [path.name for path in CHINESE] == [path.name for path in ENGLISH]
    for path in NOTEBOOKS.glob("games/*.sgf"):
        assert (
            NOTEBOOKS / "zh" / "games" / path.name
        ).read_bytes() == path.read_bytes()


@pytest.mark.parametrize("path", ENGLISH, ids=lambda path: path.stem)
def test_the_editions_are_in_step(path):
    pairs = zip(cells(path), cells(NOTEBOOKS / "zh" / path.name), strict=True)
    for english, chinese in pairs:
        for key in ("id", "cell_type", "metadata"):
            assert english[key] == chinese[key]
        if english.cell_type == "markdown":
            assert HAS_CHINESE(chinese.source)
            continue
        trees = [code_without_language(cell.source) for cell in (english, chinese)]
        for ours, theirs in zip(*map(ast.walk, trees), strict=True):
            if isinstance(theirs, ast.Constant) and HAS_CHINESE(str(theirs.value)):
                theirs.value = ours.value  # shown text, translated
        assert ast.unparse(trees[0]) == ast.unparse(trees[1])
        starters = [re.findall(r"(?m)^ *#\|.*", c.source) for c in (english, chinese)]
        assert starters[0] == starters[1]
