"""Games to choose from, each with a small picture that the browser draws."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from anywidget import AnyWidget
from ipywidgets import VBox
from traitlets import List

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, WHITE
from gomoku_lesson.language import _, shortened
from gomoku_lesson.widgets.autosave.recent import KeptGame
from gomoku_lesson.widgets.board.seats import PERSON, seat_in, seat_label
from gomoku_lesson.widgets.files.description import ending_off_the_board
from gomoku_lesson.widgets.surface.scene import detail_of, stones_of
from gomoku_lesson.widgets.surface.widget import static_text


@dataclass(frozen=True)
class Card:
    game: Game
    lines: Sequence[str]  # a heading, then small print
    choose: Callable[[], None]


def card_of(kept: KeptGame, choose: Callable[[KeptGame], None], *heading: str) -> Card:
    game, record = kept.record.game(), kept.record
    black = record.black or seat_label(seat_in(record, BLACK))
    white = record.white or seat_label(seat_in(record, WHITE))
    players = f"{shortened(black, 30)} – {shortened(white, 30)}"
    if black == white == seat_label(PERSON):
        players = _("Two people")
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(kept.played_at))
    status = ending_off_the_board(record, game) or game.status()
    lines = [*heading, players, detail_of(game), f"{when} · {status}"]
    return Card(game, lines, partial(choose, kept))


class GameList(AnyWidget):
    _esm = static_text("game_list.js")

    games: "List[dict[str, object]]" = List().tag(sync=True)

    def __init__(self, cards: Sequence[Card]) -> None:
        games = [
            {"size": c.game.size, "stones": stones_of(c.game), "lines": c.lines}
            for c in cards
        ]
        super().__init__(games=games)
        self.on_msg(lambda games, message, buffers: cards[message["index"]].choose())


class Offer(VBox):
    """Room for one card. It stays empty, and costs nothing, on most boards."""

    def __init__(self) -> None:
        super().__init__(_dom_classes=["gomoku-stack", "gomoku-offer"])

    def show(self, card: Card | None) -> None:
        self.children = [GameList([card])] if card else []
