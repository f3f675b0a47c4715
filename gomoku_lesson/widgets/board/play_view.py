"""The board that you play on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from ipywidgets import HTML, Dropdown

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game, Referee, check_referee
from gomoku_lesson.core.points import BLACK, WHITE, Size, board_shape, color_name
from gomoku_lesson.core.rules import RULES
from gomoku_lesson.figures.painting.markings import check_labels
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.players.advice import Advice, advise
from gomoku_lesson.records import Record
from gomoku_lesson.saving import typed_path
from gomoku_lesson.widgets.board.cell import claim_place
from gomoku_lesson.widgets.board.keeper import Keeper
from gomoku_lesson.widgets.board.live_game import LiveGame
from gomoku_lesson.widgets.board.seat_picker import SeatPicker
from gomoku_lesson.widgets.board.seats import Choice
from gomoku_lesson.widgets.board.view import BoardView
from gomoku_lesson.widgets.controls import button, row, show_if, stack, watched
from gomoku_lesson.widgets.files.game_list import Card, Offer, card_of, seat_label
from gomoku_lesson.widgets.files.recent import SEAT_KEYS, KeptGame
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
    check_labels(labels)
    check_referee(referee)
    live = LiveGame(game, black, white, referee)
    switches = Switches(labels, bool(xray), bool(numbers))
    place = None if folder is None else typed_path(folder).resolve()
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
    """Shows a LiveGame, passes it what is clicked, and has each of its games kept."""

    def __init__(
        self,
        live: LiveGame,
        choices: dict[int, Choice],
        switches: Switches,
        folder: Path | None,
    ) -> None:
        self._live, self._changes_shown = live, 0
        super().__init__(switches, folder)
        self._seats = {c: SeatPicker(c, choices[c], live.seat) for c in (BLACK, WHITE)}
        self._given = self._seated_record()
        self._keeper = Keeper(self._recent, claim_place(), self._given)
        self._is_replacing = False
        self._undo = button(_("Undo"), live.undo)
        self._redo = button(_("Redo"), live.redo)
        self._hint = button(_("Hint"), self._start_hint)
        self._stop = button(_("Stop the computer"), self._stop_or_resume)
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
        self._offer_to_resume(self._keeper.game_to_offer())
        live.on_change = self._follow_game
        live.open()

    @property
    def game(self) -> Game:
        """The live game: play or undo from a cell, and the board follows."""
        return self._live.game

    @property
    def kept_game(self) -> KeptGame | None:
        return self._keeper.kept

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
        self._take_up_interrupted_game()
        # Let a quick computer move first, so that the saved output is always the same.
        thought = self._live.thought
        if thought and self._live.has_person:
            thought.wait(2.0)
        with self.game.lock:
            return super()._repr_mimebundle_(**kwargs)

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
        # Last, so that no stone waits for the disk.
        if self._live.is_in_charge and not self._is_replacing:
            self._keep()

    def _keep(self) -> None:
        by, notice = self._live.changed_by, self._recent.notice
        if by == "computer" and not self._live.has_person:
            by = "person"  # nobody else is going to play
        if self._keeper.follow(self._seated_record(), by):
            self._offer.show(None)
        if self._recent.notice != notice:
            self._refresh()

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
        if not self._note.text:
            notice = [self._recent.notice] if self.kept_game else []
            lines = [*live.problems, *self._advice_on_waiting(), *notice]
            text = "\n".join(filter(None, lines))
            scene["message"] = as_labelled(text, self._switches.labels)
            scene["tone"] = "problem" if live.problems else "note"
        if self._note.position:
            scene["legend"] += " " + _("Click the board to go back to the game.")
        if live.referee:
            live.referee.labels = self._switches.labels
            scene["referee"] = live.referee.report(shown)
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
                work = partial(advise, self.game.copy(), self._switches.labels)
                self._run_analysis(_("Looking for a good move…"), work, self._show_hint)

    def _show_hint(self, advice: Advice) -> None:
        note = Note(advice.reason, lines=advice.lines, rings=[advice.point])
        self._say(replace(note, sequence=advice.sequence or ()))

    def _show_remark(self, count: int, note: Note) -> None:
        self._say(replace(note, position=self.game.copy(count)))

    @contextmanager
    def _replacing(self, source: Record | None) -> Iterator[None]:
        """Every way of replacing the game goes through here, and so can be undone."""
        with self.game.lock:
            aside = self._keeper.put_aside()
            self._source, self._is_replacing = source, True
            try:
                yield
            finally:
                self._is_replacing = False
            self._keeper.begin(self._seated_record())
            self._rule.value = self.game.rule
            if aside:
                self._offer_to_resume(aside)

    def _new_game(self) -> None:
        with self._replacing(None):
            self._live.new_game()

    def _open_game(self, record: Record, game: Game, note: Note) -> None:
        # Stop the computer before its move can wipe out what the note has to say.
        with game.lock:
            with self._replacing(record):
                self._live.swap_game(game)
                if self._live.thought:
                    self._live.stop()
            self._keeper.keep_opened(self._seated_record())
            self._say(note)

    def _open_kept(self, kept: KeptGame) -> None:
        self._offer.show(None)
        if self.kept_game and kept.name == self.kept_game.name:
            return
        game = kept.record.game()
        with self.game.lock, game.lock:
            with self._replacing(kept.record):
                self._live.take_up(game)
                absent = [
                    seat_label(kept.seat(color))
                    for color, seat in self._seats.items()
                    if not seat.seat(kept.seat(color))
                ]
            self._keeper.continue_in(kept, self._seated_record())
            if absent:
                message = _("This board has no player “{name}”, so a person plays.")
                self._say(Note(message.format(name=absent[0])))

    def _take_up_interrupted_game(self) -> None:
        """Running a cell again shows the game that was being played there."""
        place = self._keeper.place
        replaced, _last_in_place[place] = _last_in_place.get(place), self._live
        if place and replaced and replaced is not self._live and replaced.thought:
            replaced.stop()  # or both boards' computers would answer the last move
        kept = self._keeper.interrupted_game() if self._live.has_person else None
        if kept is None:
            return
        self._open_kept(kept)
        if self._given.moves and self._given.moves != self.game.moves:
            heading = _("Start again from this position")
            self._offer.show(Card(self._given.game(), [heading], self._start_again))

    def _start_again(self) -> None:
        self._offer.show(None)
        with self._replacing(None):
            self._live.take_up(self._given.game())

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
        if changed.moves == self.game.moves and not self.game.overruled:
            self._live.swap_game(changed, keep_redo=True)
            return
        with changed.lock:
            with self._replacing(self._source):
                self._live.swap_game(changed, keep_redo=True)
            self._keeper.keep_opened(self._seated_record())


def _rules_explained() -> HTML:
    lines = (
        f"<div><b>{escape(rule.label)}</b> · {escape(rule.explanation)}</div>"
        for rule in RULES.values()
    )
    return HTML("".join(lines)).add_class("gomoku-small-print")
