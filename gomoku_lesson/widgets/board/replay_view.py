"""A game to step through, move by move."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ipywidgets import IntSlider

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import EMPTY
from gomoku_lesson.figures import Picture
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.players.matches import shown_name
from gomoku_lesson.players.matches.one_game import MatchGame
from gomoku_lesson.records import Record
from gomoku_lesson.records.reading import GameFile, open_file
from gomoku_lesson.widgets.autosave.recent import KeptGame
from gomoku_lesson.widgets.board.play_view import PlayView, play
from gomoku_lesson.widgets.board.view import BoardView
from gomoku_lesson.widgets.controls import button, row, watched
from gomoku_lesson.widgets.files.description import ending_off_the_board
from gomoku_lesson.widgets.surface.scene import Note, Switches, announcement


def replay(
    source: Any,
    *,
    labels: str | None = "letters",
    xray: bool = False,
    numbers: bool = True,
    folder: str | Path | None = ".",
) -> "ReplayView":
    """Step through a Game, a record, a match's game, a list of those, or a game file.

    The source is never changed. The view's `.game` is the position that it shows.
    """
    if isinstance(source, str | os.PathLike):
        file = open_file(source)
    else:
        several = source if isinstance(source, list | tuple) and source else [source]
        file = GameFile([_as_record(item) for item in several], [])
    return ReplayView(file, Switches(labels, bool(xray), bool(numbers)), folder)


def _as_record(item: Any) -> Record:
    if isinstance(item, Record):
        return item
    if isinstance(item, MatchGame):
        black, white = shown_name(item.black), shown_name(item.white)
        return replace(item.record(), black=black, white=white)
    game = getattr(item, "game", item)  # a board has one
    if isinstance(game, Game):
        return Record.of(game)
    message = _("replay() takes a Game, a record or the name of a file, not {thing}.")
    raise GomokuError(message.format(thing=brief_repr(item)))


class ReplayView(BoardView):
    """Opens at the last move, which is also its picture in a saved notebook."""

    def __init__(
        self, file: GameFile, switches: Switches, folder: str | Path | None
    ) -> None:
        super().__init__(switches, folder)
        self._recorded, self._about = Game(), Note()
        self._remark_at: int | None = None  # the slider's value for the chosen remark
        self._ending = ""  # of a game that did not end on the board
        self._playing: PlayView | None = None
        self._played_on: KeptGame | None = None
        self._slider = IntSlider(max=0, description=_("Move"))
        watched(self._slider, self._follow_slider)
        steps = {
            "first": _("First"),
            "back": _("Back"),
            "forward": _("Next"),
            "last": _("Last"),
        }
        controls = [
            self._slider,
            row(*(button(name, partial(self._step, to)) for to, name in steps.items())),
            row(
                self._xray, self._review, button(_("Play on from here"), self._play_on)
            ),
        ]
        self._back = button(_("Back to the replay"), self._stop_playing)
        self._back.add_class("gomoku-back")
        self._lay_out(controls, options=[])
        self._open_file(file)

    @property
    def game(self) -> Game:
        """A copy of the position shown, or the live game while playing on."""
        if self._playing:
            return self._playing.game
        return self._recorded.copy(self._slider.value)

    @property
    def _whole_game(self) -> Game:
        return self._recorded

    def _draw(self) -> Picture:
        return self._playing._draw() if self._playing else super()._draw()

    def _receive(self, message: dict[str, Any]) -> None:
        if message["kind"] == "step":
            self._step(message["step"])

    def _step(self, to: str) -> None:
        now, last = self._slider.value, self._slider.max
        targets = {"first": 0, "back": now - 1, "forward": now + 1, "last": last}
        self._slider.value = targets[to]  # the slider keeps itself within its range

    def _follow_slider(self, count: int) -> None:
        if count != self._remark_at:
            self._remarks.index = None  # so that the remark can be chosen again
        self._say(self._about)

    def _complete(self, scene: dict[str, Any], shown: Game) -> None:
        scene["replay"] = True
        if self._ending and self._slider.value == self._slider.max:
            winner = self._source and self._source.claimed_winner
            scene.update(status=self._ending, status_color=winner or EMPTY)
        scene["announcement"] = announcement(shown, self._switches.labels, scene)

    def _open_game(self, record: Record, game: Game, note: Note) -> None:
        self._cancel_analysis()
        self._forget_remarks()
        self._source, self._recorded, self._about = record, game, note
        self._ending = ending_off_the_board(record, game)
        self._slider.max = len(game.moves)
        self._step("last")
        self._say(note)

    def _open_kept(self, kept: KeptGame) -> None:
        self._open_file(GameFile([kept.record], []))

    def _show_remark(self, count: int, note: Note) -> None:
        self._remark_at = self._slider.value = count
        self._say(note)

    def _play_on(self) -> None:
        now = self._switches
        self._playing = play(
            self.game,
            labels=now.labels,
            xray=now.xray,
            numbers=now.numbers,
            folder=self._folder,
        )
        self._playing.follow_on_from(self._source, self._played_on)
        self.children = [self._playing, self._back]

    def _stop_playing(self) -> None:
        playing, self._playing = self._playing, None
        self.children = [self._page]
        if playing:
            self._played_on = playing.kept_game or self._played_on
            playing.close()
        if playing and playing.kept_game:
            self._say(Note(_("The game that you played on is in “Recent games”.")))
        self._refresh()
