"""SGF's grammar: from text to the properties on each game's main line.

sgfmill's parser is not used here, because it gives no line numbers, stops at a property
named `5A` and loses the order of moves that share a node. Real files need all three.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from gomoku_lesson.language import _
from gomoku_lesson.records.file_format import Reading, quoted
from gomoku_lesson.records.record import RecordError

# Marks may be full-width, from a Chinese keyboard. `*+` never backtracks.
GAME_START = re.compile(
    r"[(（](?:\s*+[;；][\s;；]*+(?:\w{1,64}+\s*+[\[［]|[()（）])|\s*+(?:GM|FF|SZ|CA)\[)"
)
_TOKEN = re.compile(
    r"""[\s,，]*+(?:
        (?P<mark>[;()；（）])
      | (?P<name>\w{1,64}+)(?=\s*+[\[［])
      | \[(?P<value>(?:[^\\\]]++|\\.)*+)\]
      | ［(?P<wide_value>[^］]*+)］
    )""",
    re.VERBOSE | re.DOTALL,
)
_SPACE = re.compile(r"[\s,，]*+")
_CUT_OFF = re.compile(r"\w*+\s*+(?:\[|［|\Z)")
# Between games, these are the remains of a game, not a remark about it.
_STRAY = re.compile(
    r"\bA?[BW]\s*+\[[a-z]{2}\]|\(\s*+(?:;\s*+\w*+\s*+)?\Z", re.IGNORECASE
)
# A value that lost its "]", perhaps into a two-byte character, runs on into a move.
_SWALLOWED = re.compile(r"[BW]\[[a-z]{2}\Z")
_MARKS = {"；": ";", "（": "(", "）": ")"}


class Property(NamedTuple):
    """One value of a property: AB[hh][ii] gives two of these."""

    name: str
    value: str
    line: int


def main_lines(text: str, reading: Reading) -> Iterator[tuple[int, list[Property]]]:
    """For each game, the line it starts on and its main line's properties, in order."""
    scanner = _Scanner(text, reading)
    position = 0
    while True:
        start = GAME_START.search(text, position)
        if stray := _STRAY.search(
            text, position, start.start() if start else len(text)
        ):
            cause = _(
                "{text} is outside any game. Is the file cut off, or a bracket wrong?"
            )
            raise reading.error(
                scanner.line_at(stray.start()), cause.format(text=quoted(stray[0]))
            )
        if start is None:
            return
        line = scanner.line_at(start.start())
        properties, position = scanner.game_at(start.start())
        yield line, properties


class _Scanner:
    def __init__(self, text: str, reading: Reading) -> None:
        self._text, self._reading = text, reading
        self._counted_to, self._line = 0, 1

    def line_at(self, position: int) -> int:
        """Positions only move forwards, so each line end is counted once."""
        self._line += self._text.count("\n", self._counted_to, position)
        self._counted_to = position
        return self._line

    def game_at(self, position: int) -> tuple[list[Property], int]:
        """Read one tree. A counter stands in for recursion, so any depth is safe."""
        properties: list[Property] = []
        depth, name = 0, None
        on_main_line = True  # it takes each first branch, so the first ")" ends it
        after_variation = False
        while token := _TOKEN.match(self._text, position):
            kind = token.lastgroup or ""
            if kind == "mark":
                mark, name = _MARKS.get(token[kind], token[kind]), None
                if mark != ";":
                    after_variation = mark == ")"
                    on_main_line = on_main_line and not after_variation
                    depth += -1 if after_variation else 1
                if depth == 0:
                    return properties, token.end()
            elif after_variation or (kind != "name" and name is None):
                raise self._unexpected(token.start())
            elif kind == "name":
                name = _usual_name(token[kind])
            elif on_main_line and name:
                line = self.line_at(token.start(kind))
                properties.append(Property(name, token[kind], line))
                self._note_swallowed_move(token[kind], line)
            position = token.end()
        position = self._skip_space(position)
        if _CUT_OFF.match(self._text, position):
            cause = _(
                "The file ends in the middle of a game. It may have been cut off."
            )
            raise self._reading.error(self.line_at(position), cause)
        raise self._unexpected(position)

    def _note_swallowed_move(self, value: str, line: int) -> None:
        if "[" in value and (move := _SWALLOWED.search(value)):
            remark = _(
                'The move {move} is inside other text, and was not read. A "]" is '
                "missing before it, or the file needs saving as UTF-8."
            )
            self._reading.note(line, remark.format(move=move[0] + "]"))

    def _unexpected(self, position: int) -> RecordError:
        position = self._skip_space(position)
        cause = _("{text} does not belong here in an SGF game.")
        text = quoted(self._text[position : position + 20])
        return self._reading.error(self.line_at(position), cause.format(text=text))

    def _skip_space(self, position: int) -> int:
        space = _SPACE.match(self._text, position)
        return space.end() if space else position


def _usual_name(name: str) -> str:
    """Old files write AddBlack for AB, and people type b for B."""
    if name.isascii() and name.isupper():
        return name
    name = normalize("NFKC", name)
    capitals = "".join(filter(str.isupper, name))
    return capitals if len(name) > 2 and capitals else name.upper()
