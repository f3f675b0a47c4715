"""The one writer of tables. Excel opens them rightly, and their text stays text."""

import csv
import io
import re
from collections.abc import Iterable

FORMULA = re.compile(r"[=+\-@＝＋－＠]")
# A spreadsheet would drop digits from these, or take them for a date.
ALTERED_NUMBER = re.compile(r"0\d+|\d{12,}|\d+[-/eE]\d+")


class Id(str):
    """A cell that a school's system will import: 007 stays 007, and is not '007."""


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """A CSV file in which no text is a formula. Pass numbers as numbers."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_escaped, row) for row in rows)
    # Without the byte order mark, Excel garbles Chinese names.
    return text.getvalue().encode("utf-8-sig")


def _escaped(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    # Where Excel splits cells at semicolons, a formula could also start after one.
    text = re.sub(r';(?=[\s"]*[=+\-@])', ";'", one_line(str(cell)))
    altered = ALTERED_NUMBER.fullmatch(text) and not isinstance(cell, Id)
    return "'" + text if altered or FORMULA.match(text) else text


def one_line(text: str) -> str:
    """Learners' text without line breaks, or codes that would steer a terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", text).strip()
