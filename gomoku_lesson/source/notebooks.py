"""The one reader of notebooks: whole, damaged, or exported as Python.

It uses json, as importing nbformat takes over a second.
"""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _

_NOT_ASCII = bytes(range(128, 256))
_CELL_TYPE = re.compile(r'"cell_type"\s*:\s*"(\w+)"')
_SOURCE_LINES = re.compile(r'"source"\s*:\s*\[\s*(?=")')
_NEXT_LINE = re.compile(r'\s*,\s*(?=")')
# What Jupyter, and then VS Code and jupytext, put above each cell of an export.
_CELL_MARKER = re.compile(r"^# (In\[[ \d]*\]:|%%(?: .*)?)$", re.MULTILINE)
_decode_at = json.JSONDecoder().raw_decode


class UnreadableNotebook(GomokuError):
    """The text says why the file cannot be read as a notebook."""


@dataclass(frozen=True)
class Cell:
    """`number` counts cells of every kind, from 1."""

    number: int
    source: str
    kind: str = field(default="code", compare=False)  # or "markdown" or "raw"
    id: str = field(default="", compare=False)
    tags: tuple[str, ...] = field(default=(), compare=False)
    output_metadata: tuple[dict[str, Any], ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Notebook:
    """`stamp` is what a lesson says of its name, language, edition and version."""

    cells: list[Cell]
    stamp: dict[str, Any] = field(default_factory=dict)
    is_damaged: bool = False

    @property
    def code(self) -> list[Cell]:
        """The code cells that are not empty."""
        return [c for c in self.cells if c.kind == "code" and c.source.strip()]

    @property
    def prose(self) -> list[Cell]:
        """The other cells that are not empty."""
        return [c for c in self.cells if c.kind != "code" and c.source.strip()]


def read_notebook(data: bytes) -> Notebook:
    """Whatever can be read of an .ipynb file, or else `UnreadableNotebook`."""
    data = b"".join(without_printed_lines(io.BytesIO(data)))
    try:
        whole = notebook_json(data)
    except UnreadableNotebook:
        return _salvaged(_text(data))
    cells = [_cell(number, each) for number, each in enumerate(whole["cells"], 1)]
    metadata = _as_dict(whole.get("metadata"))
    return Notebook(cells, _as_dict(metadata.get("gomoku_lesson")))


def notebook_json(data: bytes) -> dict[str, Any]:
    """All of an undamaged file, for code that changes it and writes it again."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        try:
            whole: dict[str, Any] = json.loads(data)
        except UnicodeDecodeError:  # a text editor has saved it
            whole = json.loads(_text(data))
        for cell in whole["cells"]:
            cell["source"] = _cleaned("".join(cell["source"]))
        return whole
    raise UnreadableNotebook(_("It is damaged, or is not a notebook."))


def read_script(data: bytes) -> Notebook:
    """A .py file. An exported notebook gets its cells back; any other is one cell."""
    first, *rest = _CELL_MARKER.split(_cleaned(_text(data)))
    if not rest:
        return Notebook([Cell(1, first)])
    found = list(_code_and_prose(first))
    for marker, text in zip(rest[::2], rest[1::2], strict=True):
        if marker.startswith("%%"):
            found.append(("markdown" if "[markdown]" in marker else "code", text))
        else:
            found += _code_and_prose(text)
    texts = [(kind, text.strip("\n")) for kind, text in found if text.strip()]
    return Notebook([Cell(n, text, kind) for n, (kind, text) in enumerate(texts, 1)])


def without_printed_lines(lines: Iterable[bytes]) -> Iterator[bytes]:
    """An open .ipynb file's lines, less what its cells printed, which can be huge."""
    is_printed = False
    for line in lines:
        if not (is_printed and line.lstrip().startswith(b'"')):
            is_printed = line.rstrip().endswith(b'"text": [')
            yield line


def _cell(number: int, cell: dict[str, Any]) -> Cell:
    """An editor may have left any shape here, and none may cost the cell's source."""
    tags = _as_list(_as_dict(cell.get("metadata")).get("tags"))
    outputs = map(_as_dict, _as_list(cell.get("outputs")))
    return Cell(
        number,
        cell["source"],
        str(cell.get("cell_type")),
        str(cell.get("id", "")),
        tuple(map(str, tags)),
        tuple(filter(None, (_as_dict(each.get("metadata")) for each in outputs))),
    )


def _salvaged(text: str) -> Notebook:
    """Cell by cell, so that damage to one does not hide the rest."""
    if not text.strip("\0 \n\r"):
        raise UnreadableNotebook(_("The file is empty."))
    pieces = _CELL_TYPE.split(text)[1:]
    if not pieces:
        message = _("The file is cut off or is not a notebook: no cell can be read.")
        raise UnreadableNotebook(message)
    found = [
        {
            "cell_type": kind,
            "source": _cleaned(_whole_lines(piece)),
            "metadata": {"tags": _value_of("tags", piece)},
        }
        for kind, piece in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    cells = [_cell(number, each) for number, each in enumerate(found, 1)]
    return Notebook(cells, _as_dict(_value_of("gomoku_lesson", text)), True)


def _whole_lines(cell: str) -> str:
    """The source in one cell's JSON, as far as the damage."""
    if isinstance(source := _value_of("source", cell), str):
        return source
    lines, gap = [], _SOURCE_LINES.search(cell)
    with suppress(ValueError):
        while gap:
            line, end = _decode_at(cell, gap.end())
            lines.append(line)
            gap = _NEXT_LINE.match(cell, end)
    return "".join(lines)


def _value_of(key: str, text: str) -> Any:
    if found := re.search(rf'"{key}"\s*:\s*', text):
        with suppress(ValueError, RecursionError):
            return _decode_at(text, found.end())[0]
    return None


def _code_and_prose(text: str) -> Iterator[tuple[str, str]]:
    """Jupyter exports prose as comments, two empty lines below the code."""
    blocks = text.split("\n\n\n")
    end = len(blocks)
    while end and not re.search(r"(?m)^[^#\n]", blocks[end - 1]):
        end -= 1
    yield "code", "\n\n\n".join(blocks[:end])
    yield "markdown", re.sub(r"(?m)^# ?", "", "\n\n".join(blocks[end:]))


def _text(data: bytes) -> str:
    from gomoku_lesson.text import decode  # it needs a library

    # Half a character, where a file is cut off, would disguise its encoding.
    return decode(data.rstrip(_NOT_ASCII)) or data.decode(errors="replace")


def _cleaned(source: str) -> str:
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    return source.encode(errors="replace").decode()  # without lone surrogates


def _as_dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
