"""What the playing board and the replay have in common."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ipywidgets import (
    BoundedIntText,
    Box,
    Checkbox,
    Dropdown,
    Label,
    ToggleButton,
    Widget,
)

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.figures import Picture
from gomoku_lesson.figures.painting.markings import check_labels
from gomoku_lesson.language import _
from gomoku_lesson.players.review import Remark, review
from gomoku_lesson.records import Record
from gomoku_lesson.records.reading import GameFile
from gomoku_lesson.running.background import Job, explain
from gomoku_lesson.running.stopping import stop_requested
from gomoku_lesson.saving import typed_path
from gomoku_lesson.widgets.autosave.recent import LISTED, KeptGame, recent_games
from gomoku_lesson.widgets.board.game_list import GameList, card_of
from gomoku_lesson.widgets.controls import Drawers, button, show_if, stack, watched
from gomoku_lesson.widgets.files.description import open_game
from gomoku_lesson.widgets.files.drawer import FileDrawer
from gomoku_lesson.widgets.picture_box import PictureBox
from gomoku_lesson.widgets.surface.scene import (
    Note,
    Switches,
    grid_of,
    picture_of,
    scene_of,
)
from gomoku_lesson.widgets.surface.widget import Surface


class BoardView(PictureBox):
    """A board with its switches, its review and its drawers.

    A subclass says which game is shown, adds its own controls and calls `_lay_out`.
    """

    def __init__(self, switches: Switches, folder: str | Path | None) -> None:
        check_labels(switches.labels)
        folder = None if folder is None else typed_path(folder).resolve()
        super().__init__([], self._draw)
        self._switches, self._folder = switches, folder
        self._recent = recent_games(folder)
        self._source: Record | None = None  # what the game was opened from, if anything
        self._note = Note()
        self._analysis: Job | None = None  # a hint or a review that is being worked out
        self._file_drawer: FileDrawer | None = None
        self._surface = Surface()
        self._surface.on_msg(lambda surface, message, buffers: self._receive(message))
        tooltip = _("Show the live lines through the point under the pointer")
        self._xray = ToggleButton(
            switches.xray, description=_("X-ray"), tooltip=tooltip
        )
        watched(self._xray, partial(self._switch, "xray"))
        tooltip = _("After the game, find where a forced win was missed or allowed")
        self._review = button(_("Review"), self._start_review, tooltip)
        self._remarks = watched(Dropdown(description=_("Review")), self._pick_remark)
        show_if(self._remarks, False)
        self._file = GameFile([], [])
        self._game_number = BoundedIntText(1, min=1, description=_("Game"))
        watched(self._game_number, self._pick_game)
        show_if(self._game_number, False)

    @property
    def game(self) -> Game:
        """The position on the board."""
        raise NotImplementedError

    @property
    def _whole_game(self) -> Game:
        """The game to review and to save. Its lock guards this view too."""
        return self.game

    def _receive(self, message: dict[str, Any]) -> None:
        """Act on a click or a key from the browser."""
        raise NotImplementedError

    def _complete(self, scene: dict[str, Any], shown: Game) -> None:
        """Add this view's own parts to a scene, and bring its controls up to date."""
        raise NotImplementedError

    def _open_game(self, record: Record, game: Game, note: Note) -> None:
        """Show a game that has been read from a file."""
        raise NotImplementedError

    def _open_kept(self, kept: KeptGame) -> None:
        """Show one of the recent games."""
        raise NotImplementedError

    def _show_remark(self, count: int, note: Note) -> None:
        """Show a remark about the position after `count` moves."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.game)

    def _text(self, picture: object) -> str:
        return repr(self)

    def _draw(self) -> Picture:
        with self._whole_game.lock:
            note = self._note
            shown = (note.position or self.game).copy()
        return picture_of(shown, self._switches, note)

    def _record(self) -> Record:
        """The whole game, with the names and comments that it was opened with."""
        game = self._whole_game
        return self._source.with_game(game) if self._source else Record.of(game)

    def _lay_out(
        self,
        controls: list[Widget],
        options: list[Widget],
        before: Sequence[Widget] = (),
        after: Sequence[Widget] = (),
    ) -> None:
        """board.css gives each part its place, by its class."""
        options = [*self._display_options(), *options]
        extras = {
            _("Options"): lambda: options,
            _("Recent games"): self._recent_controls,
            _("Save and open"): self._file_controls,
        }
        column = stack(*controls, self._game_number, self._remarks)
        column.add_class("gomoku-controls")
        self._drawers = Drawers(extras)
        self._page = Box([self._surface, *before, column, *after, self._drawers])
        self.children = [self._page.add_class("gomoku-layout")]
        self.add_class("gomoku")

    def _display_options(self) -> list[Widget]:
        now = self._switches
        numbers = Checkbox(now.numbers, description=_("Move numbers"), indent=False)
        scores = Checkbox(description=_("The classic player's scores"), indent=False)
        styles = {_("Letters: h8"): "letters", _("Indices: (7, 7)"): "index"}
        choices = [*styles.items(), (_("None"), "")]
        labels = Dropdown(options=choices, value=now.labels or "")
        labels.description = _("Labels")
        return [
            watched(numbers, partial(self._switch, "numbers")),
            watched(scores, partial(self._switch, "scores")),
            watched(labels, lambda style: self._switch("labels", style or None)),
        ]

    def _recent_controls(self, count: int = LISTED) -> list[Widget]:
        games = list(self._recent.newest_first(count))[:count]
        if not games:
            return [Label(_("Every game that you play will be listed here."))]
        listed = stack(GameList([card_of(g, self._pick_kept) for g in games]))

        def show_older() -> None:
            listed.children = self._recent_controls(2 * count)

        if self._recent.has_more_than(count):
            listed.children += (button(_("Show older games"), show_older),)
        return [listed]

    def _pick_kept(self, kept: KeptGame) -> None:
        self._drawers.shut()
        self._open_kept(self._recent.read(kept.name) or kept)  # it may have grown since

    def _file_controls(self) -> list[Widget]:
        # Built when first opened, as most boards never need them.
        if self._file_drawer is None:
            self._file_drawer = FileDrawer(
                self._folder,
                record=self._record,
                picture=self._draw,
                on_open=self._open_file,
                say=self._say,
                download=self._surface.download,
            )
        self._file_drawer.list_folder()
        return self._file_drawer.rows

    def _open_file(self, file: GameFile) -> None:
        opened, total = open_game(file, 1), len(file.records)
        self._file = file
        self._game_number.value, self._game_number.max = 1, total
        show_if(self._game_number, total > 1)
        self._open_game(*opened)

    def _pick_game(self, number: int) -> None:
        try:
            self._open_game(*open_game(self._file, number))
        except GomokuError as error:
            self._say(Note(str(error), is_problem=True))

    def _switch(self, name: str, value: object) -> None:
        setattr(self._switches, name, value)
        self._refresh()

    def _say(self, note: Note) -> None:
        with self._whole_game.lock:
            self._note = note
            self._refresh()

    def _refresh(self) -> None:
        with self._whole_game.lock, self._surface.hold_sync():
            shown = self._note.position or self.game
            scene = scene_of(shown, self._switches, self._note)
            self._complete(scene, shown)
            self._surface.grid = grid_of(shown, self._switches.labels)
            self._surface.scene = scene

    def _run_analysis(
        self, waiting: str, work: Callable[[], Any], show: Callable[[Any], None]
    ) -> None:
        """Work in the background, then show the result unless it is out of date."""

        def finish(analysis: Job) -> None:
            with self._whole_game.lock:
                if analysis is not self._analysis:
                    return
                if analysis.error:
                    self._say(Note(explain(analysis.error), is_problem=True))
                else:
                    show(analysis.result)

        with self._whole_game.lock:
            self._cancel_analysis()
            self._say(Note(waiting))
            self._analysis = Job(work, finish)
            self._analysis.start()

    def _cancel_analysis(self) -> None:
        if self._analysis:
            self._analysis.cancel()
        self._analysis = None

    def _start_review(self) -> None:
        waiting = _("Reviewing the game…")

        def report(share: float) -> None:
            with self._whole_game.lock:
                if not stop_requested():  # in tenths, as a screen reader says each
                    self._say(Note(f"{waiting} {round(share, 1):.0%}"))

        work = partial(review, self._whole_game.copy(), self._switches.labels, report)
        self._run_analysis(waiting, work, self._list_remarks)

    def _list_remarks(self, remarks: list[Remark]) -> None:
        if not remarks:
            self._say(
                Note(_("The review could not prove that a win was missed or allowed."))
            )
            return
        titles = {
            "missed": _("Move {number}: missed a win"),
            "allowed": _("Move {number}: allowed a win"),
            "forbidden": _("Move {number}: forbidden"),
        }
        self._forget_remarks()
        self._remarks.options = [
            (titles[remark.kind].format(number=remark.move_number), remark)
            for remark in remarks
        ]
        self._remarks.index = 0
        show_if(self._remarks, True)

    def _pick_remark(self, remark: Remark | None) -> None:
        if remark is None:
            return
        with self._whole_game.lock:
            # A missed win starts in place of the move, and an allowed one after it.
            count = remark.move_number - (remark.kind == "missed")
            played = self._whole_game.moves[remark.move_number - 1]
            rings = [played] if played else []
            legend = _("The ring is the move played.")
            if remark.sequence:
                legend += " " + _("The numbered stones show the win.")
            note = Note(
                remark.text, True, legend, rings=rings, sequence=remark.sequence
            )
            self._show_remark(count, note)

    def _forget_remarks(self) -> None:
        if self._remarks.options:
            self._remarks.options = []
            show_if(self._remarks, False)
