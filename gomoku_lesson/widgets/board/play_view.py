"""The board that you play on."""

import time
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from ipywidgets import HTML, Dropdown

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game, Referee, check_referee
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, Size, board_shape, color_name
from gomoku_lesson.core.rules import RULES
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.players.advice import Advice, advise
from gomoku_lesson.records import Record
from gomoku_lesson.running.background import has_threads
from gomoku_lesson.widgets.autosave.autosaver import Autosaver
from gomoku_lesson.widgets.autosave.cell import claim_place
from gomoku_lesson.widgets.autosave.recent import KeptGame
from gomoku_lesson.widgets.board.game_list import Card, Offer, card_of
from gomoku_lesson.widgets.board.live_game import LiveGame
from gomoku_lesson.widgets.board.seats import (
    SEAT_KEYS,
    Choice,
    SeatPicker,
    seat_in,
    seat_label,
)
from gomoku_lesson.widgets.board.view import BoardView
from gomoku_lesson.widgets.controls import button, row, show_if, stack, watched
from gomoku_lesson.widgets.files.description import ending_off_the_board
from gomoku_lesson.widgets.surface.scene import (
    Note,
    Switches,
    announcement,
    as_labelled,
)

_last_in_place: "WeakValueDictionary[str, LiveGame]" = WeakValueDictionary()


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
    Games are kept and saved in `folder`. With None, nothing is written.
    """
    if game is None:
        game = Game(size, connect, rule)
    elif not isinstance(game, Game):
        message = _(
            "play() takes a Game, not {thing}. Name any other setting, as in "
            'play(size=9) or play(white="classic").'
        )
        raise GomokuError(message.format(thing=brief_repr(game)))
    else:
        _check_settings_fit(game, size, connect, rule)
    check_referee(referee)
    live = LiveGame(game, black, white, referee)
    switches = Switches(labels, bool(xray), bool(numbers))
    return PlayView(live, {BLACK: black, WHITE: white}, switches, folder)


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
    """Shows a LiveGame, passes it what is clicked, and has each of its games kept."""

    def __init__(
        self,
        live: LiveGame,
        choices: dict[int, Choice],
        switches: Switches,
        folder: str | Path | None,
    ) -> None:
        self._live, self._changes_shown = live, 0
        super().__init__(switches, folder)
        self._seats = {c: SeatPicker(c, choices[c], live.seat) for c in (BLACK, WHITE)}
        self._autosaver = Autosaver(self._recent, claim_place(), self._seated_record())
        self._is_untouched = True  # only the computer has acted here
        self._undo = button(_("Undo"), live.undo)
        self._redo = button(_("Redo"), live.redo)
        self._hint = button(_("Hint"), self._start_hint)
        self._stop = button(_("Stop the computer"), live.stop_or_resume)
        self._offer = Offer()
        rules = [(rule.label, rule) for rule in RULES.values()]
        self._rule = Dropdown(
            options=rules, value=self.game.rule, description=_("Rule")
        )
        controls = [
            row(self._undo, self._redo, button(_("New game"), self._new_game)),
            row(self._xray, self._hint, self._review),
            self._stop,
        ]
        self._lay_out(
            controls,
            options=[watched(self._rule, self._change_rule), _rules_explained()],
            before=[stack(*self._seats.values()).add_class("gomoku-seats")],
            after=[self._offer],
        )
        self._offer_to_resume(self._autosaver.game_to_offer())
        live.on_change = self._follow_game
        live.open()

    @property
    def game(self) -> Game:
        """The live game: play or undo from a cell, and the board follows."""
        return self._live.game

    @property
    def kept_game(self) -> KeptGame | None:
        return self._autosaver.kept

    def follow_on_from(self, source: Record | None, last: KeptGame | None) -> None:
        """Play on from a replay: keep its names, and offer the last such game."""
        self._source = source
        self._offer_to_resume(last)

    def close(self) -> None:
        if self.comm is not None:
            self._cancel_analysis()
            self._live.close()
        super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        self._restore()
        # Let a quick computer move first, so that the saved output is always the same.
        thought = self._live.thought
        if thought and self._live.has_person:
            thought.wait(2.0)
        with self.game.lock:
            return super()._repr_mimebundle_(**kwargs)

    def _receive(self, message: dict[str, Any]) -> None:
        if message["kind"] != "click":
            return
        if self._note.position:  # leave the review
            self._remarks.index = None
            self._say(Note())
        else:
            self._live.click(message["point"], message["stamp"])

    def _follow_game(self) -> None:
        has_changed = self._changes_shown != self._live.changes
        if has_changed:
            self._changes_shown = self._live.changes
            self._note = Note()
            self._cancel_analysis()
            self._forget_remarks()
        self._refresh()
        # Last, so that no stone waits for the disk.
        if has_changed and self._live.is_active:
            if self._live.changed_by == "person" and has_threads():
                time.sleep(0.001)  # The kernel's thread that sends it needs a turn.
            self._autosave()

    def _autosave(self) -> None:
        live, saver, notice = self._live, self._autosaver, self._recent.notice
        by, record = live.changed_by, self._seated_record()
        # The computer's opening move alone is no game.
        is_game = by != "computer" or saver.kept or self.game.is_over
        if live.has_new_move and (is_game or not live.has_person):
            saver.keep_move(record, by_code=by == "cell")
            self._offer.show(None)
        if by == "cell":
            saver.forget_start()
        self._is_untouched &= by == "computer"
        if not self._is_untouched:
            saver.keep_state(self._with_undone(record), self.game, live.is_stopped)
        if self._recent.notice != notice:
            self._refresh()

    def _with_undone(self, shown: Record) -> Record:
        """The game with the moves that can be redone, and without any verdicts."""
        moves, source = [move for move, _verdict in self._live.steps], self._source
        whole = replace(shown, moves=moves, overruled={})
        if source and (source.steps, source.rule) == (whole.steps, whole.rule):
            return replace(source, extras=shown.extras)  # with its result and comments
        return whole if self._live.ending else replace(whole, claimed_result=None)

    def _seated_record(self) -> Record:
        seats = {SEAT_KEYS[color]: seat.value for color, seat in self._seats.items()}
        return replace(self._record(), extras=seats)

    def _complete(self, scene: dict[str, Any], shown: Game) -> None:
        live, game = self._live, self.game
        if live.thought:
            thinking = _("{color} is thinking…").format(color=color_name(game.to_move))
            scene.update(status=thinking, thinking=True)
        if live.takes_clicks and not self._note.position:
            scene["ghost"] = game.to_move
        if self._note.position:
            scene["legend"] += " " + _("Click the board to go back to the game.")
        else:
            said = [self._note.text] if self._note.text else live.problems
            notice = self._recent.notice if self.kept_game else ""
            text = "\n".join(filter(None, [*said, self._advice_on_waiting(), notice]))
            scene["message"] = as_labelled(text, self._switches.labels)
            if live.problems and not self._note.text:
                scene["tone"] = "problem"
            if live.ending:
                winner = self._source and self._source.claimed_winner
                scene.update(status=live.ending, status_color=winner or EMPTY)
        if live.referee:
            live.referee.labels = self._switches.labels
            scene["referee"] = live.referee.report(shown)
        scene["stamp"] = live.stamp
        scene["announcement"] = announcement(game, self._switches.labels, scene)
        self._update_buttons()

    def _advice_on_waiting(self) -> str:
        live = self._live
        if live.is_slow:
            message = _(
                "{color} has not answered yet. Wait, undo, or stop the computer."
            )
        elif live.is_stopped and not (self.game.is_over or live.ending):
            message = _("The computer has stopped. You can click a move for {color}.")
        else:
            return ""
        return message.format(color=color_name(self.game.to_move))

    def _update_buttons(self) -> None:
        live, is_over = self._live, self.game.is_over
        self._undo.disabled = not live.can_undo
        self._redo.disabled = not live.can_redo
        self._hint.disabled = is_over
        self._review.disabled = not (is_over or live.ending)
        self._stop.description = (
            _("Let the computer play") if live.is_stopped else _("Stop the computer")
        )
        is_offered = live.is_slow or live.is_stopped or not live.has_person
        show_if(self._stop, is_offered and not is_over)

    def _start_hint(self) -> None:
        with self.game.lock:
            if self._live.takes_clicks:
                work = partial(advise, self.game.copy(), self._switches.labels)
                self._run_analysis(_("Looking for a good move…"), work, self._show_hint)

    def _show_hint(self, advice: Advice) -> None:
        note = Note(advice.reason, lines=advice.lines, rings=[advice.point])
        self._say(replace(note, sequence=advice.sequence or ()))

    def _show_remark(self, count: int, note: Note) -> None:
        self._say(replace(note, position=self.game.copy(count)))

    def _replace_game(
        self, source: Record | None, kept: KeptGame | None = None
    ) -> None:
        """Note where the next game comes from, and offer to resume the old one."""
        self._source, replaced = source, self._autosaver.switch_to(kept)
        if kept and replaced and kept.name == replaced.name:
            replaced = None
        if replaced or kept:
            self._offer_to_resume(replaced)

    def _new_game(self) -> None:
        with self._live.changing():
            self._replace_game(None)
            self._live.new_game()

    def _open_game(self, record: Record, game: Game, note: Note) -> None:
        with self.game.lock:
            with self._live.changing():
                self._replace_game(record := record.with_game(game))
                self._live.swap_game(game)
                self._load(record, len(record.moves))
                self._live.is_stopped = not (game.is_over or self._live.takes_clicks)
            self._say(note)

    def _open_kept(self, kept: KeptGame) -> None:
        with self.game.lock:
            with self._live.changing():
                self._replace_game(kept.record, kept)
                self._load(kept.record, len(kept.record.moves))
                note = self._seat_as_in(kept.record)
            self._say(note)

    def _restore(self) -> None:
        """Running a cell again shows its board as it was left."""
        live, place = self._live, self._autosaver.place
        earlier, _last_in_place[place] = _last_in_place.get(place), live
        if place and earlier and earlier is not live:
            earlier.cancel_thought()  # or both computers would answer the last move
        with self.game.lock:
            may_restore = self._is_untouched and live.has_person
            if not (found := may_restore and self._autosaver.restore()):
                return
            self._source, shown, is_stopped = found
            with live.changing():
                # The cell's referee may have been edited since, so it is asked again.
                self._load(self._source, shown, rejudge=True)
                note, live.is_stopped = self._seat_as_in(self._source), is_stopped
            self._say(note)
            given = self._autosaver.given
            if given.moves and given.moves != self.game.moves:
                heading = _("Start again from this position")
                self._offer.show(Card(given.game(), [heading], self._start_again))
            elif self.kept_game:
                self._offer.show(None)

    def _start_again(self) -> None:
        with self._live.changing():
            self._offer.show(None)
            self._replace_game(None)
            self._load(self._autosaver.given, len(self._autosaver.given.moves))

    def _load(self, record: Record, shown: int, rejudge: bool = False) -> None:
        ending = ending_off_the_board(record, record.replay()[0])
        self._live.load(record, shown, ending, rejudge)
        self._rule.value = self.game.rule

    def _seat_as_in(self, record: Record) -> Note:
        """Seat the record's players, and say if this board lacks one of them."""
        note = Note()
        for color, picker in self._seats.items():
            if not picker.seat(name := seat_in(record, color)):
                message = _("This board has no player “{name}”, so a person plays.")
                note = Note(message.format(name=seat_label(name)))
        return note

    def _offer_to_resume(self, kept: KeptGame | None) -> None:
        heading = _("Resume your last game")
        self._offer.show(card_of(kept, self._pick_kept, heading) if kept else None)

    def _change_rule(self, rule: str) -> None:
        if rule == self.game.rule:
            return
        try:
            changed = self.game.under(rule)
        except GomokuError as error:
            self._rule.value = self.game.rule
            self._say(Note(str(error), is_problem=True))
            return
        with self.game.lock:
            played = self.game
            self._live.swap_game(changed)
            if self.kept_game and changed.outcome != played.outcome:
                self._offer_to_resume(self.kept_game)
                message = _(
                    "These are the same moves under the new rule. "
                    "The game as it was played is in “Recent games”."
                )
                self._say(Note(message))


def _rules_explained() -> HTML:
    lines = (
        f"<div><b>{escape(rule.label)}</b> · {escape(rule.explanation)}</div>"
        for rule in RULES.values()
    )
    return HTML("".join(lines)).add_class("gomoku-small-print")
