"""A record's size, run length and rule, however a file spells them."""

import re
from unicodedata import normalize

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import to_point
from gomoku_lesson.core.rules import check_rule
from gomoku_lesson.records.record import Reading, Record

# No format has standard names for the rules. 0, 1 and 4 are the Gomocup protocol's
# numbers, and Soosyrv and the rest are opening rules that only renju uses.
_RULE_WORDS = {
    "freestyle": re.compile(r"^0$|free|fastgame|无禁|無禁"),
    "renju": re.compile(r"^4$|renju|\brif\b|soosyrv|yamaguchi|taraguchi|[连連]珠|有禁"),
    "standard": re.compile(r"^1$|standard|标准"),
}


def rule_named(text: str) -> str | None:
    text = normalize("NFKC", text).lower().strip()
    return next(
        (rule for rule, words in _RULE_WORDS.items() if words.search(text)), None
    )


def check_settings(record: Record, line: int, reading: Reading) -> None:
    """Refuse now, while the place is known, a game that could not even begin."""
    try:
        line_table(record.size, record.connect)
        check_rule(record.rule, record.connect)
        for point in record.setup:
            to_point(point, record.size)
    except GomokuError as error:
        raise reading.error(line, str(error)) from None
