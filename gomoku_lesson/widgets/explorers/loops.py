"""The three loops that fill the wins array, one step at a time."""

from gomoku_lesson.core.errors import SizeError
from gomoku_lesson.core.points import DIRECTIONS, Point, Size, board_shape
from gomoku_lesson.figures import Picture, draw_board
from gomoku_lesson.figures.lines import lines_of
from gomoku_lesson.figures.painting import brushes
from gomoku_lesson.figures.painting.library import Axes
from gomoku_lesson.figures.painting.style import DIRECTION_COLORS
from gomoku_lesson.language import _
from gomoku_lesson.widgets.explorers.stage import Stage, Stepper
from gomoku_lesson.widgets.picture_box import PictureBox


def explore_loops(
    direction: str = "across", size: Size = 6, connect: int = 4
) -> PictureBox:
    """Step through the three loops that fill the wins array, one point at a time."""
    shape, lines = board_shape(size), list(lines_of(direction, size, connect).values())
    if not lines:
        raise SizeError(_("No line of that direction fits on this board."))
    stage, code = Stage(shape), _loop_code(direction, lines)

    def show(moment: int) -> None:
        count, step = divmod(moment, connect)
        (row, col), lit = lines[count][0], lines[count][: step + 1]

        def paint(ax: Axes) -> None:
            brushes.paint_line(ax, lit, DIRECTION_COLORS[direction])
            brushes.paint_marks(ax, lit[-1:])

        text = f"wins[{lit[-1][0]}][{lit[-1][1]}][{count}] = True"
        if step == connect - 1:
            complete = _("{entry}. The line is complete, so count goes up.")
            text = complete.format(entry=text)
        values = (
            f"row = {row}",
            f"col = {col}",
            f"step = {step}",
            "",
            f"count = {count}",
        )
        listing = "\n".join(
            f"{line:34}<mark>{value}</mark>" if value else line
            for line, value in zip(code, values, strict=True)
        )
        stage.show(paint, text, f"<pre>{listing}</pre>")

    def picture() -> Picture:
        count = stepper.step // connect
        return draw_board(shape, lines=[lines[count]], title=f"count = {count}")

    stepper = Stepper(show)
    stepper.start(len(lines) * connect)
    box = stage.with_controls(stepper.controls, picture)
    box.add_class("explorer-with-code")
    return box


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
