"""The board that you play on."""

import reprlib
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ipywidgets import Dropdown

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game, Referee, check_referee
from gomoku_lesson.core.points import BLACK, WHITE, Size, board_shape, color_name
from gomoku_lesson.core.rules import RULES
from gomoku_lesson.language import _
from gomoku_lesson.players import LEVELS
from gomoku_lesson.players.advice import Advice, advise
from gomoku_lesson.widgets.board.live_game import LiveGame
from gomoku_lesson.widgets.board.rewind import position_after
from gomoku_lesson.widgets.board.seats import Choice, name_of
from gomoku_lesson.widgets.board.view import BoardView, check_labels
from gomoku_lesson.widgets.controls import button, row, show_if, watched
from gomoku_lesson.widgets.surface.scene import Note, Switches, announcement


def play(
    game: Game | None = None,
    *,
    size: Size = 15,
    connect: int = 5,
    rule: str = "freestyle",
    black: Choice = None,
    white: Choice = None,
    referee: Referee | None = None,
    labels: str | None = "letters",
    xray: bool = False,
    numbers: bool = False,
    folder: str | Path | None = ".",
) -> "PlayView":
    """A clickable board, for a new game or for the one given. Its `.game` is live.

    `black` and `white` are each None (a person), a player function or a level's id.
    `referee(board, row, col, color)` is your own win check, and decides the game.
    Games are saved in `folder`. With None, they are only downloaded and uploaded.
    """
    if game is None:
        game = Game(size, connect, rule)
    elif not isinstance(game, Game):
        message = _(
            "play() takes a Game, not {thing}. Name any other setting, as in "
            'play(size=9) or play(white="classic").'
        )
        raise GomokuError(message.format(thing=reprlib.repr(game)))
    else:
        _check_settings_fit(game, size, connect, rule)
    check_labels(labels)
    check_referee(referee)
    live = LiveGame(game, black, white, referee)
    switches = Switches(labels, bool(xray), bool(numbers))
    place = None if folder is None else Path(folder).resolve()
    return PlayView(live, {BLACK: black, WHITE: white}, switches, place)


def _check_settings_fit(game: Game, size: Size, connect: int, rule: str) -> None:
    if (
        board_shape(size) not in ((15, 15), game.size)
        or connect not in (5, game.connect)
        or rule not in ("freestyle", game.rule)
    ):
        message = _(
            "A game keeps its own size, connect and rule. Give them to Game(), "
            "or call play() without a game."
        )
        raise GomokuError(message)


class PlayView(BoardView):
    """Shows a LiveGame, and passes it what is clicked."""

    def __init__(
        self,
        live: LiveGame,
        choices: dict[int, Choice],
        switches: Switches,
        folder: Path | None,
    ) -> None:
        self._live, self._changes_shown = live, 0
        super().__init__(switches, folder)
        self._undo = button(_("Undo"), live.undo)
        self._redo = button(_("Redo"), live.redo)
        self._hint = button(_("Hint"), self._start_hint)
        self._stop = button(_("Stop the computer"), self._stop_or_resume)
        rules = [(rule.label, rule) for rule in RULES.values()]
        self._rule = Dropdown(
            options=rules, value=self.game.rule, description=_("Rule")
        )
        controls = [
            *(self._player_picker(color, choices[color]) for color in (BLACK, WHITE)),
            row(self._undo, self._redo, button(_("New game"), live.new_game)),
            row(self._xray, self._hint, self._review),
            self._stop,
        ]
        self._lay_out(controls, options=[watched(self._rule, self._change_rule)])
        live.on_change = self._follow_game
        live.open()

    @property
    def game(self) -> Game:
        """The live game: play or undo from a cell, and the board follows."""
        return self._live.game

    def close(self) -> None:
        if self.comm is not None:
            self._cancel_analysis()
            self._live.close()
        super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # Let a quick computer move first, so that the saved output is always the same.
        thought = self._live.thought
        if thought and self._live.has_person:
            thought.wait(2.0)
        with self.game.lock:
            return super()._repr_mimebundle_(**kwargs)

    def _player_picker(self, color: int, choice: Choice) -> Dropdown:
        choices: list[Choice] = [None, *LEVELS]
        names = [_("A person"), *(level.label for level in LEVELS.values())]
        if callable(choice):
            choices.append(choice)
            names.append(name_of(choice))
        picker = Dropdown(
            options=[(name, place) for place, name in enumerate(names)],
            value=choices.index(choice),
            description=color_name(color),
        )
        return watched(picker, lambda place: self._live.seat(color, choices[place]))

    def _hear(self, message: dict[str, Any]) -> None:
        if message["kind"] != "click":
            return
        if self._note.position:  # leave the review
            self._remarks.index = None
            self._say(Note())
        else:
            self._live.click(message["point"], message["stamp"])

    def _follow_game(self) -> None:
        if self._changes_shown != self._live.changes:
            self._changes_shown = self._live.changes
            self._note = Note()
            self._cancel_analysis()
            self._forget_remarks()
        self._refresh()

    def _complete(self, scene: dict[str, Any], shown: Game) -> None:
        live, game = self._live, self.game
        if live.thought:
            thinking = _("{color} is thinking…").format(color=color_name(game.to_move))
            scene.update(status=thinking, thinking=True)
        if live.takes_clicks and not self._note.position:
            scene["ghost"] = game.to_move
        if not self._note.text:
            scene["message"] = "\n".join([*live.problems, *self._advice_on_waiting()])
            scene["tone"] = "problem" if live.problems else "note"
        if self._note.position:
            scene["legend"] += " " + _("Click the board to go back to the game.")
        scene["stamp"] = live.stamp
        scene["announcement"] = announcement(game, self._switches.labels, scene)
        self._update_buttons()

    def _advice_on_waiting(self) -> list[str]:
        live = self._live
        if live.is_slow:
            message = _(
                "{color} has not answered yet. Wait, undo, or stop the computer."
            )
        elif live.is_stopped and not self.game.is_over:
            message = _("The computer has stopped. You can click a move for {color}.")
        else:
            return []
        return [message.format(color=color_name(self.game.to_move))]

    def _update_buttons(self) -> None:
        live, is_over = self._live, self.game.is_over
        self._undo.disabled = not live.can_undo
        self._redo.disabled = not live.can_redo
        self._hint.disabled = is_over
        self._review.disabled = not is_over
        self._stop.description = (
            _("Let the computer play") if live.is_stopped else _("Stop the computer")
        )
        is_offered = live.is_slow or live.is_stopped or not live.has_person
        show_if(self._stop, is_offered and not is_over)

    def _stop_or_resume(self) -> None:
        if self._live.is_stopped:
            self._live.resume()
        else:
            self._live.stop()

    def _start_hint(self) -> None:
        with self.game.lock:
            if self._live.takes_clicks:
                work = partial(advise, position_after(self.game))
                self._run_analysis(_("Looking for a good move…"), work, self._show_hint)

    def _show_hint(self, advice: Advice) -> None:
        note = Note(advice.reason, lines=advice.lines, rings=[advice.point])
        self._say(replace(note, sequence=advice.sequence or ()))

    def _show_remark(self, count: int, note: Note) -> None:
        self._say(replace(note, position=position_after(self.game, count)))

    def _open_game(self, game: Game, note: Note) -> None:
        # Stop the computer before its move can wipe out what the note has to say.
        with game.lock:
            self._live.swap_game(game)
            if self._live.thought:
                self._live.stop()
        self._rule.value = game.rule
        self._say(note)

    def _change_rule(self, rule: str) -> None:
        if rule == self.game.rule:
            return
        try:
            self._live.change_rule(rule)
        except GomokuError as error:
            self._rule.value = self.game.rule
            self._say(Note(str(error), is_problem=True))
