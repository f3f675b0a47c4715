"""Pictures of a program at work: where its tries go, and what its weights learn."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.figures.board import draw_board
from gomoku_lesson.figures.painting.fonts import label
from gomoku_lesson.figures.painting.library import Axes, can_draw
from gomoku_lesson.figures.painting.picture import PAGE_WIDTH, Picture, Undrawn
from gomoku_lesson.figures.painting.style import GRID, INK, PAPER, TOTAL_COLOR
from gomoku_lesson.language import N_, _

CLASSIC_DEFENCE = (200, 400, 2_000, 10_000)
_GAMES, _SCORE = N_("games of self-play"), N_("score against classic")
_STONES, _MINE, _THEIRS = N_("Stones"), N_("Mine"), N_("Theirs")
_RESCALED, _CLASSIC = N_("Rescaled"), N_("Classic")


def draw_tries(game: Game, nodes: Sequence[Mapping[str, Any]]) -> Picture:
    """Shade each node's "move" by its "tries", and ring the most tried."""
    tries = np.zeros(game.size, dtype=int)
    for node in nodes:
        tries[node["move"]] = node["tries"]
    best = max(nodes, key=lambda node: node["tries"])["move"]
    title = label(N_("Tries after {games:,} games")).format(games=tries.sum())
    inches = 3.8 if max(game.size) < 10 else None
    return draw_board(game, heat=tries, rings=[best], title=title, inches=inches)


def draw_learning(
    tests: Sequence[int], scores: Sequence[float], weights: Sequence[float]
) -> Picture:
    """The percentages so far, in tests after so many games; and the eight weights."""
    columns = _columns(weights)
    taken = zip(tests, scores, strict=False)
    curve = ", ".join(f"{games}: {score:g}%" for games, score in taken)
    table = "; ".join(
        f"{_(name)}: {' '.join(cells)}" for name, cells in columns.items()
    )
    alt = f"{_(_GAMES)}, {_(_SCORE)}: {curve}. {table}."
    if not can_draw():
        return Undrawn(alt)
    from matplotlib.figure import Figure

    figure = Figure(figsize=(PAGE_WIDTH, 3.4), facecolor=PAPER)
    _paint_curve(figure.add_axes((0.095, 0.19, 0.33, 0.75)), tests, scores)
    _paint_table(figure.add_axes((0.45, 0.1, 0.54, 0.84)), columns)
    return Picture(figure, alt)


def _columns(weights: Sequence[float]) -> dict[str, list[str]]:
    mine, theirs = weights[:4], weights[4:]
    # Only ratios choose a move, so the weight for two stones can be made the classic's.
    scale = CLASSIC_DEFENCE[1] / theirs[1] if theirs[1] < 0 else None
    return {
        _STONES: ["1", "2", "3", "4"],
        _MINE: [f"{weight:z.3f}" for weight in mine],
        _THEIRS: [f"{weight:z.3f}" for weight in theirs],
        _RESCALED: [f"{each * scale:z,.0f}" if scale else "?" for each in theirs],
        _CLASSIC: [f"{weight:,}" for weight in CLASSIC_DEFENCE],
    }


def _paint_curve(ax: Axes, tests: Sequence[int], scores: Sequence[float]) -> None:
    ax.axhline(50, color=GRID, linestyle="--", linewidth=1)
    look: dict[str, Any] = {"color": TOTAL_COLOR, "linewidth": 2.5, "clip_on": False}
    ax.plot(scores, "o-", **look)
    ax.set(xlim=(0, max(len(tests) - 1, 1)), ylim=(0, 100), facecolor=PAPER)
    ax.set_xticks(range(len(tests)), list(map(str, tests)))
    ax.set_yticks([0, 50, 100], ["0%", "50%", "100%"])
    ax.set_xlabel(label(_GAMES), fontsize=14)
    ax.set_ylabel(label(_SCORE), fontsize=14, labelpad=-2)
    ax.tick_params(labelsize=12)
    ax.spines[["top", "right"]].set_visible(False)


def _paint_table(ax: Axes, columns: Mapping[str, list[str]]) -> None:
    ax.set(xlim=(0, 5), ylim=(4.6, -0.6))
    ax.set_axis_off()
    ax.axhline(0.5, color=GRID, linewidth=1)
    for x, (name, cells) in zip((0.8, 1.7, 2.7, 3.95, 5), columns.items(), strict=True):
        color = INK if name in (_STONES, _CLASSIC) else TOTAL_COLOR
        look: dict[str, Any] = {"ha": "right", "va": "center", "color": color}
        ax.text(x, 0, label(name), fontsize=13, weight="bold", **look)
        for y, cell in enumerate(cells, start=1):
            ax.text(x, y, cell.replace("-", "−"), fontsize=14, **look)
