"""What a kernel of ours says about a NameError and an old lesson."""

import os

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from nbformat.v4 import new_code_cell, new_notebook

from gomoku_lesson.classroom.course.kernel_notes import (
    missing_name_note,
    punctuation_note,
)
from gomoku_lesson.classroom.course.launch import JUPYTER_FILES
from gomoku_lesson.source.notebooks import Cell, read_notebook

SOURCES = [
    "import numpy as np\nfrom gomoku_lesson import (\n    check,\n)",
    "%time 1",
    "# EMPTY is 0\nEMPTY, BLACK = 0, 1",
    "def cell(board):\n    row = 1",
    "here = 1",
    "later = 1",
]


def notebook(has_setup):
    cells = [new_code_cell(text, id=f"c{n}") for n, text in enumerate(SOURCES)]
    cells[0].metadata.tags = ["setup"] if has_setup else []
    return new_notebook(cells=cells)


def cells(has_setup):
    return read_notebook(nbformat.writes(notebook(has_setup)).encode()).cells


@pytest.mark.parametrize(
    ("has_setup", "name", "words"),
    [
        (True, "np", "first code cell"),
        (True, "check", "first code cell"),
        (True, "cell", "`def cell(board):`"),
        (False, "np", "`import numpy as np`"),
        (False, "EMPTY", "`EMPTY, BLACK = 0, 1`"),
    ],
)
def test_the_note_names_the_cell_to_run(has_setup, name, words):
    assert words in missing_name_note(name, cells(has_setup), "c4")


@pytest.mark.parametrize("name", ["chek", "row", "board", "here", "later", "numpy"])
@pytest.mark.parametrize("has_setup", [True, False])
def test_no_note_where_no_earlier_cell_would_help(has_setup, name):
    assert missing_name_note(name, cells(has_setup), "c4") is None


def note_on(source):
    with pytest.raises(SyntaxError) as caught:
        compile(source, "cell", "exec")
    return punctuation_note(caught.value)


@pytest.mark.parametrize(
    "pair", ["，,", "：:", "（(", "）)", "［[", "】]", "。.", "＝=", "‘'", "１1"]
)
def test_chinese_punctuation_is_named_with_what_to_type(pair):
    typed, plain = pair
    note = note_on(f"'你好，世界'\nboard = {typed}")
    assert f"Line 2 has `{typed}`, but Python needs `{plain}`" in note


def test_a_wide_space_and_a_closing_quote():
    assert "wide space" in note_on("if True:\n\u3000pass")
    assert '`”`, but Python needs `"`' in note_on('print("hello”)')


@pytest.mark.parametrize("source", ["x = €", "print('你好，')(", "print('a)", "def"])
def test_other_syntax_errors_get_no_note(source):
    assert note_on(source) is None


def test_in_a_real_kernel(tmp_path):
    path, lesson = tmp_path / "01_board.ipynb", notebook(has_setup=True)
    lesson.metadata.gomoku_lesson = {"language": "zh", "version": "older"}
    nbformat.write(lesson, path)
    specs = KernelSpecManager(kernel_dirs=[str(JUPYTER_FILES / "kernels")])
    manager = KernelManager(kernel_spec_manager=specs)
    manager.start_kernel(env=os.environ | {"JPY_SESSION_NAME": str(path)})
    client = manager.client()

    def run(code):
        shown = []

        def keep(message):
            if message["msg_type"] in ("error", "display_data"):
                shown.append(message["content"])

        client.execute_interactive(code, output_hook=keep, timeout=120)
        return shown

    try:
        client.start_channels()
        client.wait_for_ready(120)
        error, note = run("check")
        assert error["ename"] == "NameError"
        assert "第一个代码单元格" in note["data"]["text/plain"]

        [newer] = run("pass")
        assert "get_newer_lessons()" in newer["data"]["text/plain"]

        error, note = run("def make_board(rows，cols)：")
        assert "`，`" in note["data"]["text/plain"]

        assert run("assert '○' in repr(progress())") == []
        [error] = run("hand_in('Ada')")  # it runs, and finds no learner's folder
        assert error["ename"] == "GomokuError"

        run("from gomoku_lesson import Game\ndef attempt(): Game().play((99, 99))")
        [error] = run("attempt()")
        shown = "".join(error["traceback"])
        assert error["ename"] == "OffBoardError" and error["evalue"] in shown
        assert shown.count("Cell") == 2 and ".py" not in shown
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_a_magic_does_not_hide_what_its_cell_defines():
    above = [Cell(1, "%matplotlib inline\nimport numpy as np", id="c0")]
    assert "`import numpy as np`" in missing_name_note("np", above, "c1")
