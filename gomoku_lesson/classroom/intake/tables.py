"""Read a spreadsheet or a CSV file as rows of text."""

import csv
import io
import re
import unicodedata
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake.files import too_large
from gomoku_lesson.language import _
from gomoku_lesson.system_errors import reason_with_path
from gomoku_lesson.text import decode

MAX_MEGABYTES = 5
LONGEST_CELL = 300
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx or .ods, and .xls
Table = list[list[str]]


def read_tables(path: Path) -> list[Table]:
    """A workbook's visible sheets, or a text as each delimiter splits it."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise ClassroomError(reason_with_path(error)) from error
    if len(data) > MAX_MEGABYTES * 2**20:
        raise ClassroomError(f"{path}: {too_large(MAX_MEGABYTES)}")
    try:
        tables = _sheets(data) if data.startswith(WORKBOOK_STARTS) else _splits(data)
    except Exception as error:  # Each format has errors of its own.
        message = _("{path} is damaged, locked with a password, or not a table.")
        raise ClassroomError(message.format(path=path)) from error
    return [[row for row in table if any(row)] for table in tables]


def _sheets(data: bytes) -> list[Table]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = [x for x in book.sheets_metadata if x.visible == SheetVisibleEnum.Visible]
    sheets = (book.get_sheet_by_name(x.name, load_merged_cells=False) for x in shown)
    return [[list(map(_text, row)) for row in sheet.to_python()] for sheet in sheets]


def _splits(data: bytes) -> list[Table]:
    text = decode(data) or ""
    if "\0" in text or text.startswith(("%PDF", "<", "{")):
        return []
    readers = (
        csv.reader(io.StringIO(text, newline=None), delimiter=x, skipinitialspace=True)
        for x in "\t;,"
    )
    return [[list(map(_text, row)) for row in reader] for reader in readers]


def _text(cell: object) -> str:
    text = f"{cell:.15G}" if isinstance(cell, float) else str(cell)[:LONGEST_CELL]
    # ="007" and '007 are how spreadsheets are told to keep a zero.
    text = re.sub(r"""^="(.*)"$|^'(?=\d)|[\ufeff\u200b\x1a]""", r"\1", text)
    return " ".join(unicodedata.normalize("NFC", text).split())
