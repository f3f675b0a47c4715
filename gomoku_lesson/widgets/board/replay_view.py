"""A game to step through, move by move."""

import os
import reprlib
from functools import partial
from pathlib import Path
from typing import Any

from ipywidgets import IntSlider

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.language import _
from gomoku_lesson.records import Record, load_games
from gomoku_lesson.widgets.board.play_view import PlayView, play
from gomoku_lesson.widgets.board.rewind import position_after
from gomoku_lesson.widgets.board.view import BoardView, check_labels
from gomoku_lesson.widgets.controls import button, row, watched
from gomoku_lesson.widgets.files.collection import Collection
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
    check_labels(labels)
    if isinstance(source, str | os.PathLike):
        collection = Collection.read(partial(load_games, source))
    else:
        several = source if isinstance(source, list | tuple) and source else [source]
        collection = Collection([_game_or_record(item) for item in several])
    switches = Switches(labels, bool(xray), bool(numbers))
    place = None if folder is None else Path(folder).resolve()
    return ReplayView(collection, switches, place)


def _game_or_record(item: Any) -> Game | Record:
    if isinstance(item, Record):
        return item
    game = getattr(item, "game", item)  # a board, or a game from a match
    if isinstance(game, Game):
        return position_after(game)
    message = _("replay() takes a Game, a record or the name of a file, not {thing}.")
    raise GomokuError(message.format(thing=reprlib.repr(item)))


class ReplayView(BoardView):
    """Opens at the last move, which is also its picture in a saved notebook."""

    def __init__(
        self, collection: Collection, switches: Switches, folder: Path | None
    ) -> None:
        super().__init__(switches, folder)
        self._recorded, self._about = Game(), Note()
        self._remark_at: int | None = None  # the slider's value for the chosen remark
        self._playing: PlayView | None = None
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
        self._open_collection(collection)

    @property
    def game(self) -> Game:
        """A copy of the position shown, or the live game while playing on."""
        if self._playing:
            return self._playing.game
        return position_after(self._recorded, self._slider.value)

    @property
    def _whole_game(self) -> Game:
        return self._recorded

    def _hear(self, message: dict[str, Any]) -> None:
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
        scene["announcement"] = announcement(shown, self._switches.labels, scene)

    def _open_game(self, game: Game, note: Note) -> None:
        self._cancel_analysis()
        self._forget_remarks()
        self._recorded, self._about = game, note
        self._slider.max = len(game.moves)
        self._step("last")
        self._say(note)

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
        self.children = [self._playing, self._back]

    def _stop_playing(self) -> None:
        playing, self._playing = self._playing, None
        self.children = [self._page]
        if playing:
            playing.close()
        self._refresh()
