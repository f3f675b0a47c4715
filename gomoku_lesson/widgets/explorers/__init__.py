"""Sliders that move through the lines, the three loops and the classic weights."""

import html
import io
import re
from collections.abc import Callable

import numpy as np
from ipywidgets import (
    HTML,
    Button,
    HBox,
    Image,
    IntSlider,
    Play,
    SelectionSlider,
    ToggleButtons,
    VBox,
    Widget,
    jslink,
)
from matplotlib.axes import Axes
from numpy.typing import NDArray

from gomoku_lesson.core.errors import GomokuError, SizeError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import wins_array
from gomoku_lesson.core.points import (
    DIRECTIONS,
    EMPTY,
    Point,
    Shape,
    Size,
    board_shape,
    opponent,
)
from gomoku_lesson.figures import Picture, brushes, draw_board, draw_line
from gomoku_lesson.figures.animation import Flipbook
from gomoku_lesson.figures.lines import lines_of
from gomoku_lesson.figures.style import (
    DIRECTION_COLORS,
    DIRECTION_NAMES,
    TOTAL_COLOR,
    WOOD,
)
from gomoku_lesson.language import _
from gomoku_lesson.players.scoring import ATTACK, DEFENCE
from gomoku_lesson.widgets.picture_box import PictureBox

_CODE_STYLE = "font-size:16px;line-height:1.5;margin:8px 0"
_ROUND_WEIGHTS = {0, *(d * 10**power for d in (1, 2, 5) for power in range(1, 6))}


class _Stage:
    """A board that is quick to redraw, with a caption and controls beside it."""

    def __init__(self, shape: Shape) -> None:
        self._flipbook = Flipbook(shape)
        width = f"{round(96 * self._flipbook.inches)}px"
        self.image = Image(format="jpeg", layout={"width": width, "height": "auto"})
        self.caption = HTML()

    def show(self, paint: Callable[[Axes], None], text: str, markup: str = "") -> None:
        data = io.BytesIO()
        # JPEG is several times quicker to write than PNG, which a drag notices.
        self._flipbook.frame(paint).save(data, "jpeg", quality=92, subsampling=0)
        self.image.value = data.getvalue()
        # A line must not break inside a point such as (0, 4).
        text = re.sub(r", (?=\d+\))", ",&nbsp;", html.escape(text))
        # An Image widget takes no alt text, so the caption is announced instead.
        words = f'<p role="status" style="font-size:16px">{text}</p>'
        self.caption.value = markup + words

    def beside(self, *controls: Widget) -> list[Widget]:
        side = VBox([*controls, self.caption], layout={"flex": "1 1 360px"})
        flow = {
            "flex_flow": "row wrap",
            "align_items": "flex-start",
            "grid_gap": "16px",
        }
        return [HBox([self.image, side], layout=flow)]


def explore_lines(size: Size = 15, connect: int = 5) -> PictureBox:
    """Slide or play through the lines of a chosen direction."""
    lines = {name: lines_of(name, size, connect) for name in DIRECTIONS}
    stage = _Stage(board_shape(size))
    direction = ToggleButtons(
        options=[(_(DIRECTION_NAMES[name]), name) for name in lines if lines[name]],
        style={"button_width": "auto"},
    )
    slider, player = IntSlider(readout=False), Play(interval=250, show_repeat=False)
    jslink((player, "value"), (slider, "value"))

    def number() -> int:
        return min(
            min(lines[direction.value]) + int(slider.value), max(lines[direction.value])
        )

    def redraw(_change: object = None) -> None:
        chosen, k = lines[direction.value], number()
        starts = [line[0] for earlier, line in chosen.items() if earlier < k]

        def paint(ax: Axes) -> None:
            brushes.discs(
                ax, starts, 0.26, facecolors=DIRECTION_COLORS[direction.value]
            )
            brushes.paint_line(ax, chosen[k])

        text = _(
            "Line {n} of the {count} that run {direction}: {first} to {last}."
        ).format(
            n=len(starts) + 1,
            count=len(chosen),
            direction=_(DIRECTION_NAMES[direction.value]),
            first=chosen[k][0],
            last=chosen[k][-1],
        )
        stage.show(paint, text, f'<pre style="font-size:28px">k = {k}</pre>')

    def turn(_change: object = None) -> None:
        slider.max = player.max = len(lines[direction.value]) - 1
        redraw()

    slider.observe(redraw, "value")
    direction.observe(turn, "value")
    turn()
    controls = stage.beside(direction, HBox([player, slider]))
    return PictureBox(controls, lambda: draw_line(number(), size, connect))


def explore_loops(
    direction: str = "across", size: Size = 6, connect: int = 4
) -> PictureBox:
    """Step through the three loops that fill the wins array, one point at a time."""
    shape, lines = board_shape(size), list(lines_of(direction, size, connect).values())
    if not lines:
        raise SizeError(_("No line of that direction fits on this board."))
    stage, code = _Stage(shape), _loop_code(direction, lines)
    slider = IntSlider(max=len(lines) * connect - 1, readout=False)
    back, forward = (
        Button(description=text, layout={"width": "80px"})
        for text in (_("Back"), _("Next"))
    )
    back.on_click(lambda _button: setattr(slider, "value", slider.value - 1))
    forward.on_click(lambda _button: setattr(slider, "value", slider.value + 1))

    def redraw(_change: object = None) -> None:
        count, step = divmod(slider.value, connect)
        (row, col), lit = lines[count][0], lines[count][: step + 1]

        def paint(ax: Axes) -> None:
            brushes.paint_line(ax, lit, DIRECTION_COLORS[direction])
            brushes.paint_marks(ax, lit[-1:])

        text = f"wins[{lit[-1][0]}][{lit[-1][1]}][{count}] = True"
        if step == connect - 1:
            text = _("{entry}. The line is complete, so count goes up.").format(
                entry=text
            )
        values = [
            f"row = {row}",
            f"col = {col}",
            f"step = {step}",
            "",
            f"count = {count}",
        ]
        listing = "\n".join(
            f"{line:36}<mark style='background:{WOOD}'>{value}</mark>"
            if value
            else line
            for line, value in zip(code, values, strict=True)
        )
        stage.show(paint, text, f'<pre style="{_CODE_STYLE}">{listing}</pre>')

    slider.observe(redraw, "value")
    redraw()
    controls = stage.beside(HBox([back, forward, slider]))
    return PictureBox(
        controls, lambda: draw_board(shape, lines=lines[:1], title="count = 0")
    )


def _loop_code(direction: str, lines: list[tuple[Point, ...]]) -> list[str]:
    (_top, left), (bottom, right) = lines[0][0], lines[-1][0]
    d_row, d_col = DIRECTIONS[direction]
    moved = {0: "", 1: " + step", -1: " - step"}
    return [
        f"for row in range({bottom + 1}):",
        f"  for col in range({f'{left}, ' if left else ''}{right + 1}):",
        f"    for step in range({len(lines[0])}):",
        f"      wins[row{moved[d_row]}][col{moved[d_col]}][count] = True",
        "    count += 1",
    ]


def explore_weights(game: Game) -> PictureBox:
    """Change the classic player's eight weights, and see where it would play."""
    if game.connect != 5 or game.is_over:
        raise GomokuError(_("This needs an unfinished game of five in a row."))
    game, stage = game.copy(), _Stage(game.size)
    attack, defence = _weight_sliders(ATTACK), _weight_sliders(DEFENCE)

    def scores() -> tuple[NDArray[np.int_], Point]:
        sums = [
            _sums(game, game.to_move, [slider.value for slider in attack]),
            _sums(game, opponent(game.to_move), [slider.value for slider in defence]),
        ]
        higher, lower = np.maximum(*sums), np.minimum(*sums)
        return higher, max(game.empty_points(), key=lambda p: (higher[p], lower[p]))

    def redraw(_change: object = None) -> None:
        heat, best = scores()

        def paint(ax: Axes) -> None:
            brushes.paint_heat(ax, np.where(game.board, np.nan, heat), TOTAL_COLOR)
            brushes.paint_stones(ax, game.board)
            brushes.paint_marks(ax, [best])

        text = _("It plays {point}, which scores {score}.")
        stage.show(paint, text.format(point=best, score=heat[best]))

    def picture() -> Picture:
        heat, best = scores()
        return draw_board(game, heat=heat, rings=[best])

    for slider in attack + defence:
        slider.observe(redraw, "value")
    redraw()
    controls = stage.beside(
        HTML(_("<b>Attack</b>: a line with this many of my stones")),
        *attack,
        HTML(_("<b>Defence</b>: a line with this many of theirs")),
        *defence,
    )
    return PictureBox(controls, picture)


def _weight_sliders(weights: tuple[int, ...]) -> list[SelectionSlider]:
    return [
        SelectionSlider(
            options=sorted(_ROUND_WEIGHTS | {weight}),
            value=weight,
            description=str(stones),
            style={"description_width": "20px"},
        )
        for stones, weight in enumerate(sorted(weights), start=1)
    ]


def _sums(game: Game, color: int, weights: list[int]) -> NDArray[np.int_]:
    worth = np.array([0, *weights, 0])[game.counts(color)]
    worth[np.array(game.counts(opponent(color))) > 0] = 0
    sums: NDArray[np.int_] = (wins_array(game.size) @ worth) * (game.board == EMPTY)
    return sums
