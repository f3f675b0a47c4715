"""The size, run length and rule, as people write them above a list of moves."""

import re
from dataclasses import dataclass, replace
from typing import Any

from gomoku_lesson.core.points import Shape
from gomoku_lesson.core.rules import RULES
from gomoku_lesson.language import _
from gomoku_lesson.records.file_format import Reading, quoted, rule_named

# Not "19 x5", which is move 19 in column x.
_TIMES = r"(?:x|\s*+x\s++|\s*+(?:[×✕*乘]|by)\s*+)"
_SETTING = re.compile(
    r"""(?<![a-z0-9])(?:
        (?:(?:board[\s_]*+)?size|sz|棋[盘盤](?:大小|尺寸)?|大小|尺寸)
        (?:[\s=:(]|-\s|is|of|[为是])*+
        (?P<size>[0-9]{1,4}+(?:(?:TIMES|[\s,:x]++(?=[0-9]++\)?$))[0-9]{1,4}+)?)
        (?![a-z0-9])[)路]?
      | (?:board[\s=:]*+)?
        (?P<sides>(?P<side>[0-9]{1,2}+)(?:TIMES[0-9]{1,2}+|\s++x(?P=side)))(?![a-z0-9])
      | (?P<lines>[0-9]{1,2}+|二十|十[一三五七九]|九)\s*+[路线]
      | board[\s=:]*+(?P<board>9|1[359]|20)(?![a-z0-9:.)])
      | connect[\s=:]*+(?P<connect>[0-9]{1,4}+)(?![a-z0-9])
      | (?:rules?|规则|規則)[\s=:]++(?P<rule>[^\s,;]++)
    )""".replace("TIMES", _TIMES),
    re.VERBOSE,
)
_UNREAD = re.compile(
    r"""\b(?:size|connect|rule)\s*+[=:]\s*+[^\s,;]++
      | \b(?:size|rows|columns|cols|width|height)[\s=:]*+[0-9]++
      | \b[0-9]++\s*+(?:rows|columns|cols)\b
      | ^(?:board[\s=:]*+(?:[5-9]|[12][0-9])|size\s++\w++)$""",
    re.VERBOSE,
)
_SIDE_ALONE = re.compile("9|13|19|20")
_RULE_ALONE = re.compile(r"\W*+([^\W\d]{2,12}?)\s*+(?:rules?|规则|規則)?\W*+")
_CHINESE_SIDES = {
    "九": 9,
    "十一": 11,
    "十三": 13,
    "十五": 15,
    "十七": 17,
    "十九": 19,
    "二十": 20,
}


@dataclass(frozen=True)
class Settings:
    """They hold for the games below them."""

    size: Shape | None = None
    connect: int = 5
    rule: str = "freestyle"
    line: int = 0


class SettingsReader:
    """Takes settings out of lines, and reports those that may not do what was meant."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._settings = self._used = Settings()  # _used is what the latest moves had
        self._stated: dict[str, str] = {}  # since those moves, as each was written
        self._moves_line = -1

    def take_from(
        self, line: str, number: int, has_title: bool
    ) -> tuple[str, Settings | None]:
        """The line without its settings or comment, and the settings if it has any."""
        before = self._settings
        line, _hash, comment = line.partition("#")
        follows_moves = number == self._moves_line + 1 and not has_title
        if comment and not (line or "=" in comment or follows_moves):
            self._take(comment.strip("# "), number, follows_moves)  # a heading: "# 9x9"
        line = self._take(line.strip(), number, follows_moves)
        is_top = self._moves_line < 0
        if unread := _UNREAD.search(line) or (is_top and _SIDE_ALONE.fullmatch(line)):
            remark = _("Cannot read {text}. Write settings like this: {example}")
            example = "size=15x15 connect=5 rule=renju"
            self._reading.note(
                number, remark.format(text=quoted(unread[0]), example=example)
            )
        return line, None if self._settings is before else self._settings

    def follow_moves(self, number: int) -> None:
        self._used, self._stated, self._moves_line = self._settings, {}, number

    def finish(self) -> None:
        if replace(self._used, line=self._settings.line) != self._settings:
            self._note_reach(self._settings.line)

    def _take(self, line: str, number: int, follows_moves: bool) -> str:
        def taken(found: re.Match[str]) -> str:
            key, value = _meaning(found)
            is_in_passing = found.lastgroup != "size" and found[0] != line
            # "Black wins by 4x3" is about a four and a three.
            if value is None or (is_in_passing and key == "size" and max(value) < 5):
                return found[0]
            if (
                is_in_passing
                and follows_moves
                and found.start()
                and "=" not in found[0]
            ):
                self._note_reach(number, found[0])
            self._set(key, value, found[0], number)
            return " "

        rest = _SETTING.sub(taken, line).strip()
        word = alone[1] if (alone := _RULE_ALONE.fullmatch(rest)) else ""
        is_a_name = word in RULES or 0 < len(word) <= 3  # as the Chinese names are
        if is_a_name and not follows_moves and (rule := rule_named(word)):
            self._set("rule", rule, word, number)
            return ""
        return rest

    def _set(self, key: str, value: Any, text: str, number: int) -> None:
        if key in self._stated and value != getattr(self._settings, key):
            cause = _("{text} contradicts {other}. Remove one of them.")
            raise self._reading.error(
                number, cause.format(text=quoted(text), other=quoted(self._stated[key]))
            )
        self._stated[key] = text
        self._settings = replace(self._settings, line=number, **{key: value})

    def _note_reach(self, number: int, text: str = "") -> None:
        remark = _("{text} holds only for the moves below it, which begin a new game.")
        text = text or " ".join(self._stated.values())
        self._reading.note(number, remark.format(text=quoted(text)))


def _meaning(found: re.Match[str]) -> tuple[str, Any]:
    """The name of the setting and its value, which is None if it cannot be read."""
    kind = found.lastgroup or ""
    if kind == "connect":
        return kind, int(found[kind])
    if kind == "rule":  # "rule=1" is Gomocup's number for one, and "rule 1" is prose
        is_prose = found[kind].isdigit() and not re.search("[=:]", found[0])
        return kind, None if is_prose else rule_named(found[kind])
    sides = [int(side) for side in re.findall("[0-9]+", found[kind])]
    sides = sides or [_CHINESE_SIDES[found[kind]]]
    return "size", (sides[0], sides[-1])
