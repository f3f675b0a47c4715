"""The reader, against what nbformat, nbconvert and jupytext write."""

import json
import subprocess
import sys
import tracemalloc

import jupytext
import nbformat
import pytest
from nbconvert import PythonExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.source.notebooks import (
    UnreadableNotebook,
    read_notebook,
    read_script,
)

SOURCES = ["a = '五子棋'\nb = 2", 'c = {"source": ["d"], "text": [\n1]}', "e = 3\n"]


def saved(*cells):
    stamp = {"gomoku_lesson": {"lesson": "01_board"}}
    return nbformat.writes(new_notebook(cells=list(cells), metadata=stamp))


def test_every_lesson_reads_as_nbformat_reads_it():
    for path in lesson_files("zh"):
        theirs = nbformat.v4.reads(path.read_text("utf-8"))
        ours = read_notebook(path.read_bytes())
        assert ours.stamp == theirs.metadata.gomoku_lesson and not ours.is_damaged
        assert [(c.kind, c.id, c.source, list(c.tags)) for c in ours.cells] == [
            (c.cell_type, c.id, c.source, c.metadata.get("tags", []))
            for c in theirs.cells
        ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_text_editor_changes_nothing(encoding):
    source = "# 这是我的作业，先建立棋盘\nboard = []"
    text = saved(new_code_cell(source)).replace("\n", "\r\n")
    notebook = read_notebook(text.encode(encoding))
    assert notebook.code[0].source == source and not notebook.is_damaged


@pytest.mark.parametrize("source_as_lines", [True, False])
def test_a_file_cut_anywhere_keeps_whole_cells_and_invents_nothing(source_as_lines):
    text = saved(*map(new_code_cell, SOURCES))
    if not source_as_lines:
        text = json.dumps(nbformat.reads(text, as_version=4))
    data, whole_so_far = text.encode(), 0
    for length in range(len(data)):
        try:
            notebook = read_notebook(data[:length])
        except UnreadableNotebook:
            assert whole_so_far == 0
            continue
        assert notebook.is_damaged
        assert all(SOURCES[c.number - 1].startswith(c.source) for c in notebook.cells)
        whole = sum(cell.source in SOURCES for cell in notebook.cells)
        assert whole >= whole_so_far
        whole_so_far = whole
    assert whole_so_far == 3 and notebook.stamp == {"lesson": "01_board"}


@pytest.mark.parametrize("damage", [b"<<<<<<< HEAD\n", b"\0" * 50, b'"\x81\xff\\q'])
def test_damage_to_one_cell_leaves_its_first_lines_and_the_other_cells(damage):
    data = saved(new_code_cell("a = 1\nb = 2"), new_code_cell("c = 3")).encode()
    notebook = read_notebook(data.replace(b'"b = 2"', damage))
    assert [cell.source for cell in notebook.code] == ["a = 1\n", "c = 3"]


@pytest.mark.parametrize("data", [b"", b"\0" * 9, b"[]", b'{"cells": 3}', b"[" * 9999])
def test_what_is_no_notebook_is_refused(data):
    with pytest.raises(UnreadableNotebook):
        read_notebook(data)


def test_printed_lines_take_no_memory():
    outputs = [
        new_output("stream", text="again\n" * 50_000),
        new_output("display_data", metadata={"guess": 2}),
    ]
    data = saved(new_code_cell("loop()", outputs=outputs)).encode()
    tracemalloc.start()
    [cell] = read_notebook(data).cells
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (cell.source, cell.output_metadata) == ("loop()", ({"guess": 2},))
    assert peak < len(data) / 10


@pytest.mark.parametrize(
    "export",
    [
        lambda notebook: PythonExporter().from_notebook_node(notebook)[0],
        lambda notebook: jupytext.writes(notebook, "py:percent"),
    ],
)
def test_an_export_gets_its_cells_back(export):
    code = ["# why\ndef f():\n    pass\n\n\nx = f()", "y = ("]
    cells = [each for text in code for each in (new_markdown_cell("Hi"), text)]
    cells = [new_code_cell(c) if isinstance(c, str) else c for c in cells]
    text = export(new_notebook(cells=cells)).replace("\n", "\r\n")
    found = read_script(text.encode()).code
    assert [cell.source for cell in found] == code


def test_importing_needs_no_library():
    code = (
        "import sys, gomoku_lesson.language; before = set(sys.modules)\n"
        "import gomoku_lesson.source.steps\n"
        "new = {name.partition('.')[0] for name in sys.modules.keys() - before}\n"
        "assert new - sys.stdlib_module_names == {'gomoku_lesson'}, new"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
