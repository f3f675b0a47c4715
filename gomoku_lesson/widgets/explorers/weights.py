"""The classic player's eight weights, on sliders."""

from pathlib import Path

import numpy as np
from ipywidgets import HTML, SelectionSlider
from traitlets import Dict

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.figures import Picture, draw_board
from gomoku_lesson.language import _
from gomoku_lesson.players.scoring import ATTACK, DEFENCE, Scores, classic_scores
from gomoku_lesson.players.turn import playable_points
from gomoku_lesson.widgets.explorers.layout import lay_out, part
from gomoku_lesson.widgets.picture_box import PictureBox
from gomoku_lesson.widgets.surface.drawing import Drawing, bundled, styles
from gomoku_lesson.widgets.surface.scene import stones_of

_ROUND_WEIGHTS = {0, *(d * 10**power for d in (1, 2, 5) for power in range(1, 6))}


class _HeatMap(Drawing):
    _esm = bundled(Path(__file__).with_name("heat.js"))
    _css = styles(Path(__file__).with_name("explorer.css"))

    scene = Dict().tag(sync=True)  # for drawBoard, in surface/diagram.js


def explore_weights(game: Game) -> PictureBox:
    """Change the classic player's eight weights, and see where it would play."""
    if game.connect != 5 or game.is_over:
        raise GomokuError(_("This needs an unfinished game of five in a row."))
    game, board, caption = game.copy(), _HeatMap({}), HTML()
    attack, defence = _weight_sliders(ATTACK), _weight_sliders(DEFENCE)

    def scores() -> tuple[Scores, Point]:
        # The sliders run from one stone up, and the weights from four stones down.
        weights = [[each.value for each in side[::-1]] for side in (attack, defence)]
        sums = classic_scores(game, *weights)
        higher, lower = np.maximum(*sums), np.minimum(*sums)
        return higher, max(playable_points(game), key=lambda p: (higher[p], lower[p]))

    def redraw(_change: object = None) -> None:
        heat, best = scores()
        strengths = heat / max(heat.max(), 1)
        board.scene = {
            "shape": game.size,
            "stones": stones_of(game),
            "heat": [(*p, float(strengths[p])) for p in game.empty_points() if heat[p]],
            "rings": [best],
        }
        text = _("It plays {point}, which scores {score}.")
        text = text.format(point=best, score=heat[best])
        caption.value = f'<p role="status">{text}</p>'

    def picture() -> Picture:
        heat, best = scores()
        return draw_board(game, heat=heat, rings=[best])

    for slider in attack + defence:
        slider.observe(redraw, "value")
    redraw()
    attacking = HTML(_("<b>Attack</b>: a line with this many of my stones"))
    defending = HTML(_("<b>Defence</b>: a line with this many of theirs"))
    groups = part("group", attacking, *attack), part("group", defending, *defence)
    return lay_out(board, groups, caption, picture)


def _weight_sliders(weights: tuple[int, ...]) -> list[SelectionSlider]:
    return [
        SelectionSlider(
            options=sorted(_ROUND_WEIGHTS | {weight}),
            value=weight,
            description=str(stones),
        )
        for stones, weight in enumerate(sorted(weights), start=1)
    ]
