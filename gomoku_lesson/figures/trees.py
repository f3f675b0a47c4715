"""Game trees: of bare scores, or of the boards of a small game."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

import numpy as np

from gomoku_lesson.core.errors import GomokuError, SizeError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, WHITE, is_whole
from gomoku_lesson.figures.painting import brushes
from gomoku_lesson.figures.painting.fonts import label
from gomoku_lesson.figures.painting.library import Axes
from gomoku_lesson.figures.painting.picture import (
    PAGE_HEIGHT,
    PAGE_WIDTH,
    Panel,
    Picture,
    compose,
)
from gomoku_lesson.figures.painting.style import (
    ALERT,
    GRID,
    INK,
    PAPER,
    TOTAL_COLOR,
    WOOD,
)
from gomoku_lesson.language import N_, _

Route = tuple[int, ...]  # which branch to take at each level, from the top
MOST_LEAVES = 40
MOST_BOARDS = 12  # side by side
_TURNS = {BLACK: N_("Black\ntakes max"), WHITE: N_("White\ntakes min")}
_END_VALUES = {BLACK: 1, WHITE: -1, None: 0}


def draw_tree(
    tree: Any,
    values: Mapping[Route, object] | Callable[[Game], object] | None = None,
    moves: Mapping[Route, object] | None = None,
    depth: int | None = None,
) -> Picture:
    """A game tree, given as a small Game, or as nested lists with a score at each end.

    For a Game, `values` is a function that gives a position's value, and `depth`
    stops the tree after that many moves.

    For lists, `values` maps the route to each position that a search visited to its
    value; what it leaves out is drawn as pruned. `moves` labels the branch that ends
    each route.
    """
    if isinstance(tree, Game) and not (isinstance(values, Mapping) or moves):
        return _draw_boards(tree, values, depth)
    if isinstance(tree, Game) or callable(values) or depth is not None:
        message = _(
            "The tree of a Game takes a function as values, and a depth. "
            "A tree of lists takes dictionaries as values and moves."
        )
        raise GomokuError(message)
    return _draw_scores(tree, values, moves)


def _column(route: Route, leaves: list[Route]) -> float:
    """A position stands above the middle of the ends that it leads to."""
    below = [i for i, leaf in enumerate(leaves) if leaf[: len(route)] == route]
    return float(np.mean(below))


def _draw_scores(
    tree: Any,
    values: Mapping[Route, object] | None,
    moves: Mapping[Route, object] | None,
) -> Picture:
    nodes = dict(_walk(tree, ()))
    leaves = [route for route, node in nodes.items() if not isinstance(node, list)]
    if not 0 < len(leaves) <= MOST_LEAVES:
        message = _("A tree to draw has from 1 to {most} ends.")
        raise SizeError(message.format(most=MOST_LEAVES))
    depth = max(map(len, leaves))
    seen: Collection[Route] = nodes if values is None else values
    shown = {route: nodes[route] for route in leaves} | dict(values or {})
    margin = 0.9  # inches, for "max" and "min"
    scale = min(0.6, (PAGE_WIDTH - margin) / (len(leaves) + 0.2))
    scale = min(scale, PAGE_HEIGHT / (1.5 * depth + 1.4))
    step = min(1.05, (PAGE_HEIGHT - 1.4 * scale) / max(depth, 1)) / scale
    left, right = -0.5 - margin / scale, len(leaves) - 0.3

    def place(route: Route) -> tuple[float, float]:
        return step * len(route), _column(route, leaves)

    def paint_branch(ax: Axes, route: Route) -> None:
        ends = np.array([place(route[:-1]), place(route)])
        visited = route in seen
        look = {"colors": INK} if visited else {"colors": "0.6", "linestyles": "dotted"}
        brushes.strokes(ax, [ends], 0.05, zorder=1, **look)
        y, x = ends[0] + 0.55 * (ends[1] - ends[0])
        if not visited and route[:-1] in seen:
            ax.plot(x, y, "x", color=ALERT, ms=13, mew=3.5, gid="cut")
        elif moves and route in moves:
            tag = {"fc": PAPER, "ec": "none", "pad": 1}
            brushes.write(ax, x, y, str(moves[route]), 14, bbox=tag)

    def paint(ax: Axes) -> None:
        ax.set(xlim=(left, right), ylim=(step * depth + 0.7, -0.7))
        for level in range(depth):
            name = label(N_("min") if level % 2 else N_("max"))
            brushes.write(ax, (left - 0.5) / 2, step * level, name, 15, weight="bold")
        for route in nodes:
            if route:
                paint_branch(ax, route)
            fill, ink = ("white", INK) if len(route) % 2 else (INK, "white")
            if route not in seen:
                fill, ink = "0.9", "0.45"
            rim = {"edgecolors": "0.4" if route in seen else "0.7", "linewidths": 1}
            y, x = place(route)
            brushes.discs(ax, [(y, x)], 0.92, facecolors=fill, zorder=2, **rim)
            text = str(shown.get(route, ""))
            size = min(brushes.fitting_size(ax, text, 0.62), 20)
            brushes.write(ax, x, y, text, size, color=ink, weight="bold", gid="value")

    alt = _("A game tree with the scores {scores} at its ends.")
    alt = alt.format(scores=[nodes[route] for route in leaves])
    if values is not None:
        found = _("The top is worth {value}; {seen} of {count} positions were visited.")
        alt += " " + found.format(value=shown.get(()), seen=len(seen), count=len(nodes))
    panel = Panel((right - left) * scale, (step * depth + 1.4) * scale, paint)
    return compose([panel], alt)


def _walk(tree: Any, route: Route) -> Iterator[tuple[Route, Any]]:
    yield route, tree
    if isinstance(tree, list):
        for branch, subtree in enumerate(tree):
            yield from _walk(subtree, (*route, branch))


def _draw_boards(
    game: Game, value_of: Callable[[Game], object] | None, depth: int | None
) -> Picture:
    games, leaves = _play_out(game, depth)
    values: dict[Route, object] = {
        route: value_of(each.copy()) if value_of else _END_VALUES[each.winner]
        for route, each in games.items()
        if value_of or each.is_over
    }
    (rows, cols), levels = game.size, max(map(len, leaves))
    # In cells. A value stands to the right of its board, or under the last one.
    wide, tall, margin = cols + (0.4 if levels < 2 else 2.0), rows + 1.2, 1.25
    height = (levels + 1) * tall + 0.5
    cell = min(0.36, (PAGE_WIDTH - margin) / len(leaves) / wide, PAGE_HEIGHT / height)
    left, right = -wide / 2 - margin / cell, (len(leaves) - 0.5) * wide + 0.8
    half = np.array([rows / 2, 0])

    def place(route: Route) -> Any:
        return np.array([len(route) * tall, _column(route, leaves) * wide])

    def paint(ax: Axes) -> None:
        ax.set(xlim=(left, right), ylim=(height - rows / 2 - 0.2, -rows / 2 - 0.2))
        turns = {len(r): each.to_move for r, each in games.items() if r not in leaves}
        for level, color in turns.items():
            x = (left - wide / 2) / 2
            brushes.write(ax, x, level * tall - 0.3, label(_TURNS[color]), 14)
        for route, each in games.items():
            y, x = place(route)
            _paint_position(ax, each, y, x, shows_move=bool(route))
            if route:
                is_best = value_of is not None and values[route] == values[route[:-1]]
                width, ink = (0.17, TOTAL_COLOR) if is_best else (0.06, "0.45")
                ends = [place(route[:-1]) + half, place(route) - half]
                gid = "best" if is_best else None
                brushes.strokes(ax, [ends], width, colors=ink, zorder=-1, gid=gid)
            if route in values:
                text = {"1": "+1", "-1": "−1"}.get(str(values[route]), values[route])
                look = {"color": TOTAL_COLOR, "weight": "bold", "gid": "value"}
                if route in leaves:
                    brushes.write(ax, x, y + rows / 2 + 0.7, str(text), 16, **look)
                else:
                    x += cols / 2 + 0.15
                    brushes.write(ax, x, y, str(text), 16, ha="left", **look)

    alt = _("A tree of {count} boards, with the values {values} at its ends.")
    alt = alt.format(
        count=len(games), values=", ".join(str(values.get(r, "?")) for r in leaves)
    )
    if () in values:
        alt += " " + _("The top is worth {value}.").format(value=values[()])
    return compose([Panel((right - left) * cell, height * cell, paint)], alt)


def _play_out(game: Game, depth: int | None) -> tuple[dict[Route, Game], list[Route]]:
    """Every position of the tree, and the routes to its ends from left to right."""
    if depth is not None and not (is_whole(depth) and depth >= 0):
        raise SizeError(_("depth is a whole number of moves, such as 1 or 2."))
    games: dict[Route, Game] = {}
    leaves: list[Route] = []

    def visit(route: Route, position: Game) -> None:
        games[route] = position
        if position.is_over or len(route) == depth:
            leaves.append(route)
            return
        for branch, point in enumerate(position.empty_points()):
            if max(len(leaves), len(route)) >= MOST_BOARDS:
                message = _(
                    "This tree has more than {most} ends, too many to draw as boards. "
                    "Play more moves first, or give a smaller depth."
                )
                raise SizeError(message.format(most=MOST_BOARDS))
            after = position.copy()
            after.play(point)
            visit((*route, branch), after)

    visit((), game.copy())
    return games, leaves


def _paint_position(ax: Axes, game: Game, y: float, x: float, shows_move: bool) -> None:
    rows, cols = game.size
    brushes.box(ax, x - cols / 2, y - rows / 2, cols, rows, fc=WOOD, zorder=0)
    corner = np.array([y - (rows - 1) / 2, x - (cols - 1) / 2])
    brushes.strokes(ax, brushes.grid_paths(game.size) + corner, 0.04, colors=GRID)
    for color, fill in (BLACK, "0.08"), (WHITE, "white"):
        stones = np.argwhere(game.board == color) + corner
        rim = {"edgecolors": "0.25", "linewidths": 0.6, "gid": f"stones-{color}"}
        brushes.discs(ax, stones, 0.84, facecolors=fill, zorder=3, **rim)
    if game.winning_line:
        brushes.strokes(ax, [game.winning_line + corner], 0.14, colors=ALERT, zorder=4)
    if shows_move:
        brushes.paint_last_move(ax, [game.moves[-1] + corner], 0.36)
