"""A game turned into the plain data that static/board.js draws."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import (
    BLACK,
    DIRECTIONS,
    EMPTY,
    WHITE,
    Point,
    Shape,
    color_name,
    direction_of,
    opponent,
    point_name,
)
from gomoku_lesson.core.renju import FORBIDDEN_SHAPES
from gomoku_lesson.figures import Picture, draw_board
from gomoku_lesson.figures.painting.markings import edge_labels, star_points
from gomoku_lesson.figures.painting.style import DIRECTION_COLORS, DIRECTION_NAMES
from gomoku_lesson.language import _, ngettext
from gomoku_lesson.players.scoring import classic_scores

_BOTH_SPELLINGS = re.compile(r"[a-z]\d+ ?(\(\d+, \d+\))")


@dataclass
class Switches:
    """What the viewer has chosen to see."""

    labels: str | None = "letters"
    xray: bool = False
    numbers: bool = False
    scores: bool = False


@dataclass(frozen=True)
class Note:
    """Something that the board says, and what it draws to show it."""

    text: str = ""
    is_problem: bool = False
    legend: str = ""  # small print that explains the drawing
    lines: Sequence[Sequence[Point]] = ()
    rings: Sequence[Point] = ()
    sequence: Sequence[Point] = ()  # moves to come, the side to move first
    position: Game | None = None  # an earlier position, shown in place of the game


def grid_of(game: Game, labels: str | None) -> dict[str, Any]:
    rows, cols = game.size
    row_labels, col_labels = edge_labels(game.size, labels)
    by_index = labels == "index"
    return {
        "rows": rows,
        "cols": cols,
        "connect": game.connect,
        "stars": star_points(game.size),
        "line_starts": _line_starts(game.size, game.connect),
        "row_labels": row_labels,
        "col_labels": col_labels,
        "labels": labels,
        "directions": [
            {
                "name": _(DIRECTION_NAMES[name]),
                "step": step,
                "color": DIRECTION_COLORS[name],
            }
            for name, step in DIRECTIONS.items()
        ],
        "words": {"point": "({row}, {col})" if by_index else "{col}{row}", **_words()},
    }


def scene_of(game: Game, switches: Switches, note: Note) -> dict[str, Any]:
    moves = game.moves
    forbidden = _forbidden(game, switches.labels)
    scores = _scores(game) if switches.scores and not game.is_over else []
    return {
        "stones": stones_of(game),
        "last": moves[-1] if moves else None,
        "winning_line": game.winning_line or [],
        "numbers": switches.numbers and not note.sequence,
        "forbidden": forbidden,
        "scores": scores,
        "live_counts": _live_counts(game) if switches.xray else None,
        "bands": [_band(line) for line in note.lines if len(line) > 1],
        "rings": list(note.rings),
        "sequence": _alternating(note.sequence, game.to_move),
        "status": game.status(),
        "status_color": (game.winner or EMPTY) if game.is_over else game.to_move,
        "detail": detail_of(game),
        "message": note.text,
        "tone": "problem" if note.is_problem else "note",
        "legend": note.legend or _legend(game, bool(forbidden), bool(scores)),
        "ghost": EMPTY,  # the colour that a click would play
        "thinking": False,
        "referee": "",  # whose win check is judging, and what it last said
    }


def picture_of(game: Game, switches: Switches, note: Note, title: str = "") -> Picture:
    """The scene as a still picture, with the marks of a hint or a review."""
    return draw_board(
        game,
        labels=switches.labels,
        title=title,
        numbers=switches.numbers and not note.sequence,
        lines=note.lines,
        rings=note.rings,
        notes={point: n for n, point in enumerate(note.sequence, start=1)},
    )


def announcement(game: Game, labels: str | None, scene: dict[str, Any]) -> str:
    """What a screen reader says when the scene arrives."""
    sentences = _last_move(game, labels), scene["status"], scene["message"]
    return " ".join(filter(None, sentences))


def as_labelled(text: str, labels: str | None) -> str:
    """A Game's errors spell a point both ways, "h8 (7, 7)". Drop unseen letters."""
    return _BOTH_SPELLINGS.sub(r"\1", text) if labels == "index" else text


def _last_move(game: Game, labels: str | None) -> str:
    if not game.moves:
        return ""
    point, color = game.moves[-1], color_name(opponent(game.to_move))
    if point is None:
        return _("{color} passed.").format(color=color)
    name = point_name(point, game.size, labels)
    return _("{color} played {point}.").format(color=color, point=name)


def _words() -> dict[str, Any]:
    """Sentences that the browser completes as the pointer moves."""
    return {
        "board": _("Gomoku board. The arrow keys choose a point, and Enter plays it."),
        "replay": _(
            "Gomoku replay. Left and Right step through the moves. "
            "Shift and the arrow keys choose a point."
        ),
        "holds": [
            _("{point} is empty."),
            _("{point} holds a black stone."),
            _("{point} holds a white stone."),
        ],
        "tap_again": _("To play there anyway, tap it again."),
        "xray": _("Live lines through {point}: {count}"),
        "xray_key": _("Each number is one line: how many stones it holds."),
        "score": _("{point} scores {attack} for attack and {defence} for defence."),
    }


def detail_of(game: Game) -> str:
    count, rule = len(game.moves), game.rule.label
    text = ngettext(
        "{rule} · {connect} in a row · {count} move",
        "{rule} · {connect} in a row · {count} moves",
        count,
    )
    return text.format(rule=rule, connect=game.connect, count=count)


def _legend(game: Game, has_forbidden: bool, has_scores: bool) -> str:
    if has_forbidden:
        text = _(
            "A red cross is forbidden to {color}. Point at it or tap it to see why."
        )
        return text.format(color=color_name(game.to_move))
    if has_scores:
        return _("The larger the dot, the more the classic player likes the point.")
    return ""


def stones_of(game: Game) -> list[list[int]]:
    """[row, col, color, move number] for each stone. Set-up stones have number 0."""
    placed = [[*point, color, 0] for point, color in game.setup.items()]
    return placed + _alternating(game.moves, game.first_to_move)


def _alternating(moves: Sequence[Point | None], first: int) -> list[list[int]]:
    return [
        [*point, first if number % 2 else opponent(first), number]
        for number, point in enumerate(moves, start=1)
        if point is not None
    ]


def _band(line: Sequence[Point]) -> tuple[Point, Point, int]:
    """A line's two ends and its direction's number."""
    return min(line), max(line), list(DIRECTIONS).index(direction_of(line))


def _forbidden(game: Game, labels: str | None) -> list[tuple[int, int, str]]:
    sentence = _("{point} is forbidden: {color} would make {shape} and lose.")
    color, marks = color_name(game.to_move), []
    for point in game.forbidden_points():
        shape = _(FORBIDDEN_SHAPES[game.why_forbidden(point) or ""])
        name = point_name(point, game.size, labels)
        marks.append((*point, sentence.format(point=name, color=color, shape=shape)))
    return marks


def _scores(game: Game) -> list[tuple[int, int, float, int, int]]:
    """(row, col, strength from 0 to 1, attack, defence) for points that score."""
    attack, defence = classic_scores(game)
    total = np.maximum(attack, defence)  # the classic player goes by the higher one
    best = total.max()
    return [
        (*point, round(total[point] / best, 2), int(attack[point]), int(defence[point]))
        for point in game.empty_points()
        if total[point] > 0
    ]


@lru_cache(maxsize=16)
def _line_starts(size: Shape, connect: int) -> tuple[tuple[int, int, int], ...]:
    """(first row, first col, direction's number) for every line."""
    table, names = line_table(size, connect), list(DIRECTIONS)
    lines = zip(table.points, table.directions, strict=True)
    return tuple((*points[0], names.index(name)) for points, name in lines)


def _live_counts(game: Game) -> list[int | None]:
    """The stones on each line: Black's above 0, White's below, and None if it is dead.

    One number a line keeps the message short, and so a click quick.
    """
    live = {*game.live_lines(BLACK), *game.live_lines(WHITE)}
    counts = enumerate(zip(game.counts(BLACK), game.counts(WHITE), strict=True))
    return [black - white if k in live else None for k, (black, white) in counts]
