"""CSV files that Excel opens rightly, and in which other people's text stays text."""

import csv
import io
import re
from collections.abc import Iterable

FORMULA = re.compile(r"[=+\-@＝＋－＠]")
# A spreadsheet would drop digits from these, or take them for a date.
ALTERED_NUMBER = re.compile(r"0\d+|\d{12,}|\d+[-/eE]\d+")


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """The rows as they are: put other people's text through `as_text` first."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # Without the byte order mark, Excel garbles Chinese names.
    return text.getvalue().encode("utf-8-sig")


def as_text(text: str) -> str:
    """Text that a spreadsheet will leave as it is."""
    text = as_id(text)
    return "'" + text if ALTERED_NUMBER.fullmatch(text) else text


def as_id(text: str) -> str:
    """Never a formula, but 007 stays 007: an import would not know '007."""
    # Where Excel splits cells at semicolons, a formula could also start after one.
    text = re.sub(r';(?=[\s"]*[=+\-@])', ";'", one_line(text))
    return "'" + text if FORMULA.match(text) else text


def one_line(text: str) -> str:
    """Learners' text without line breaks, or codes that would steer a terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", text).strip()
