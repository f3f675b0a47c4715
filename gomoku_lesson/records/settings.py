"""A record's size, run length and rule, however a file spells them."""

import re
from unicodedata import normalize

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import to_point
from gomoku_lesson.core.rules import RULES, Rule, as_rule
from gomoku_lesson.records.record import Reading, Record


def rule_named(text: str) -> Rule | None:
    """No format has standard names for the rules, so each rule lists its spellings."""
    text = normalize("NFKC", text).lower().strip()
    named = [
        rule
        for rule in RULES.values()
        if text in map(str, rule.gomocup_numbers)
        or re.search("|".join((rule, *rule.spellings)), text)
    ]
    # "standard renju" is renju, but "renju 无禁" says that nothing is forbidden.
    return min(
        named, key=lambda rule: (bool(rule.exact), not rule.restricted), default=None
    )


def check_settings(record: Record, line: int, reading: Reading) -> None:
    """Refuse now, while the place is known, a game that could not even begin."""
    try:
        line_table(record.size, record.connect)
        as_rule(record.rule, record.connect)
        for point in record.setup:
            to_point(point, record.size)
    except GomokuError as error:
        raise reading.error(line, str(error)) from None
