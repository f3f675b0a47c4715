"""Pictures that are not boards: a bar chart and a game tree."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gomoku_lesson.core.errors import SizeError
from gomoku_lesson.figures import brushes
from gomoku_lesson.figures.picture import Panel, Picture, compose
from gomoku_lesson.figures.style import ALERT, INK, PAPER, TOTAL_COLOR
from gomoku_lesson.language import _

Route = tuple[int, ...]  # which branch to take at each level, from the top
MOST_LEAVES = 40


def draw_bars(heights: Sequence[float], x_name: str, y_name: str) -> Picture:
    """A bar for each of heights[0], heights[1] and so on."""
    figure = Figure(figsize=(7.5, 3), facecolor=PAPER, layout="constrained")
    ax = figure.add_subplot(facecolor=PAPER)
    ax.stairs(heights, np.arange(len(heights) + 1) - 0.5, fill=True, color=TOTAL_COLOR)
    ax.set_xlabel(x_name, fontsize=14)
    ax.set_ylabel(y_name, fontsize=14)
    ax.tick_params(labelsize=13)
    ax.spines[["top", "right"]].set_visible(False)
    alt = _("A bar chart of {y} by {x}. The tallest bar is at {peak}.")
    return Picture(figure, alt.format(x=x_name, y=y_name, peak=np.argmax(heights)))


def draw_tree(
    tree: Any,
    values: Mapping[Route, object] | None = None,
    moves: Mapping[Route, object] | None = None,
) -> Picture:
    """A game tree, given as nested lists with a score at each end.

    `values` maps the route to each position that a search visited to its value; what
    it leaves out is drawn as pruned. `moves` labels the branch that ends each route.
    """
    nodes = dict(_walk(tree, ()))
    leaves = [route for route, node in nodes.items() if not isinstance(node, list)]
    if not 0 < len(leaves) <= MOST_LEAVES:
        message = _("A tree to draw has from 1 to {most} ends.")
        raise SizeError(message.format(most=MOST_LEAVES))
    depth = max(map(len, leaves))
    seen: Collection[Route] = nodes if values is None else values
    shown = {route: nodes[route] for route in leaves} | dict(values or {})

    def place(route: Route) -> tuple[float, float]:
        below = [i for i, leaf in enumerate(leaves) if leaf[: len(route)] == route]
        return 1.9 * len(route), float(np.mean(below))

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
            brushes.write(ax, x, y, str(moves[route]), 11, bbox=tag)

    def paint(ax: Axes) -> None:
        ax.set(xlim=(-2, len(leaves) - 0.3), ylim=(1.9 * depth + 0.7, -0.7))
        size = 0.42 * brushes.cell_size(ax)
        for level in range(depth):
            name = "min" if level % 2 else "max"
            brushes.write(ax, -1.3, 1.9 * level, name, 14, weight="bold")
        for route in nodes:
            if route:
                paint_branch(ax, route)
            fill, ink = ("white", INK) if len(route) % 2 else (INK, "white")
            if route not in seen:
                fill, ink = "0.9", "0.5"
            rim = {"edgecolors": "0.4" if route in seen else "0.7", "linewidths": 1}
            y, x = place(route)
            brushes.discs(ax, [(y, x)], 0.86, facecolors=fill, zorder=2, **rim)
            text = str(shown.get(route, ""))
            brushes.write(ax, x, y, text, size, color=ink, weight="bold", gid="value")

    alt = _("A game tree with the scores {scores} at its ends.")
    alt = alt.format(scores=[nodes[route] for route in leaves])
    if values is not None:
        found = _("The top is worth {value}; {seen} of {count} positions were visited.")
        alt += " " + found.format(value=shown.get(()), seen=len(seen), count=len(nodes))
    scale = min(0.55, 9 / (len(leaves) + 1.7))
    panel = Panel((len(leaves) + 1.7) * scale, (1.9 * depth + 1.4) * scale, paint)
    return compose([panel], alt)


def _walk(tree: Any, route: Route) -> Iterator[tuple[Route, Any]]:
    yield route, tree
    if isinstance(tree, list):
        for branch, subtree in enumerate(tree):
            yield from _walk(subtree, (*route, branch))
