"""SGF's grammar: from text to the properties on each game's main line.

sgfmill's parser is not used here, because it gives no line numbers, stops at a property
named `5A` and loses the order of moves that share a node. Real files need all three.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from gomoku_lesson.language import _
from gomoku_lesson.records.file_format import LineCounter, Reading, quoted

# Marks may be full-width, from a Chinese keyboard. `*+` never backtracks.
GAME_START = re.compile(
    r"[(（](?:\s*+[;；][\s;；]*+(?:\w{1,64}+\s*+[\[［]|[()（）])|\s*+(?:GM|FF|SZ|CA)\[)"
)
_TOKEN = re.compile(
    r"""[\s,，]*+(?:
        (?P<remark>[(（]\s*+[^;()\[；（）［]++[)）])
      | (?P<mark>[;()；（）])
      | (?P<name>\w{1,64}+)(?=\s*+[\[［])
      | \[(?P<value>(?:[^\\\]]++|\\.)*+)\]
      | ［(?P<wide_value>[^［］]*+)］
      | (?P<stray>(?:(?!\w{1,64}+\s*+[\[［])[^;()\[；（）])++)
    )""",
    re.VERBOSE | re.DOTALL,
)
# Only a game's first node has these, so the game before it was never closed.
_NEXT_GAME = re.compile(r"\(\s*+;\s*+(?:GM|FF|SZ|CA|AP)\[", re.IGNORECASE)
# A value that was cut off runs on into the next game's first property.
_SWALLOWED_GAME = re.compile(r"(\n?)\(\s*+;\s*+\w{1,64}+\[[^\[\]]*+\Z")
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


class MainLine(NamedTuple):
    line: int  # where the game starts
    properties: list[Property]
    damage: list[tuple[int, str]]  # the line and cause of whatever was skipped
    has_variations: bool = False


def main_lines(text: str, reading: Reading) -> Iterator[MainLine]:
    """The main line of each game that has both its ends. The rest is reported."""
    scanner = _Scanner(text, reading)
    position = 0
    while True:
        start = GAME_START.search(text, position)
        if stray := _STRAY.search(
            text, position, start.start() if start else len(text)
        ):
            reading.outside(scanner.lines.at(stray.start()), stray[0])
        if start is None:
            return
        game, position = scanner.game_at(start.start())
        if game:
            yield game


class _Scanner:
    def __init__(self, text: str, reading: Reading) -> None:
        self._text, self._reading, self.lines = text, reading, LineCounter(text)
        self._lacks_a_bracket = False  # known once a tree has run to the text's end

    def game_at(self, position: int) -> tuple[MainLine | None, int]:
        """Read one tree. A counter stands in for recursion, so any depth is safe."""
        first, opening = position, self._text[position : position + 4]
        game = MainLine(self.lines.at(position), [], [])
        depth, name = 0, None
        on_main_line = True  # it takes each first branch, so the first ")" ends it
        after_variation = is_skipping = False
        while token := _TOKEN.match(self._text, position):
            kind = token.lastgroup or ""
            text, start = token[kind], token.start(kind)
            if kind == "mark":
                mark, name, is_skipping = _MARKS.get(text, text), None, False
                if mark == "(" and depth and self._starts_a_game(start, opening):
                    return self._cut_off(position, go_on_at=start)
                if mark == "(" and not (on_main_line or game.has_variations):
                    game = game._replace(has_variations=True)
                if mark != ";":
                    after_variation = mark == ")"
                    on_main_line = on_main_line and not after_variation
                    depth += -1 if after_variation else 1
                if depth == 0:
                    self._note_swallowed_moves(game.properties)
                    return game, token.end()
            elif kind == "name" and not after_variation:
                name = _usual_name(text)
            elif kind in ("value", "wide_value") and name:
                inside = "[" in text and _SWALLOWED_GAME.search(text)
                if inside and (inside[1] or name in ("B", "W")):
                    return self._cut_off(start, go_on_at=start + inside.start())
                if on_main_line:
                    line = self.lines.at(start)
                    game.properties.append(Property(name, text, line))
            else:
                if not is_skipping:  # one report for the whole node
                    game.damage.append(self._out_of_place(token))
                name, is_skipping = None, True
            position = token.end()
        if not self._lacks_a_bracket:
            self._lacks_a_bracket, self.lines = True, LineCounter(self._text)
            return None, first  # read it again, looking harder for the next game
        return self._cut_off(position, go_on_at=len(self._text))

    def _starts_a_game(self, position: int, opening: str) -> bool:
        """Does this bracket, inside a game, start the next game and not a variation?"""
        is_alike = self._text.startswith("\n" + opening, position - 1)
        return bool(
            _NEXT_GAME.match(self._text, position)
            or (is_alike and self._lacks_a_bracket)
        )

    def _note_swallowed_moves(self, properties: list[Property]) -> None:
        for _name, value, line in properties:
            if "[" in value and (move := _SWALLOWED.search(value)):
                remark = _(
                    'The move {move} is inside other text, and was not read. A "]" is '
                    "missing before it, or the file needs saving as UTF-8."
                )
                self._reading.note(line, remark.format(move=move[0] + "]"))

    def _out_of_place(self, token: re.Match[str]) -> tuple[int, str]:
        cause = _("{text} does not belong here in an SGF game.")
        line = self.lines.at(token.start(token.lastgroup or 0))
        return line, cause.format(text=quoted(token[0].strip()))

    def _cut_off(self, position: int, go_on_at: int) -> tuple[None, int]:
        self._reading.leave_out(self._reading.cut_off(self.lines.at(position)))
        return None, go_on_at


def _usual_name(name: str) -> str:
    """Old files write AddBlack for AB, and people type b for B."""
    if name.isascii() and name.isupper():
        return name
    name = normalize("NFKC", name)
    capitals = "".join(filter(str.isupper, name))
    return capitals if len(name) > 2 and capitals else name.upper()
