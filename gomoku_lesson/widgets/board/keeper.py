"""When a board's game is written down, and which game a board takes up again."""

from dataclasses import replace
from hashlib import sha256

from gomoku_lesson.records import Record
from gomoku_lesson.records.writing import game_bytes
from gomoku_lesson.widgets.board.live_game import Actor
from gomoku_lesson.widgets.files.recent import KeptGame, RecentGames

TAKEN_BACK = 2  # moves that may be undone and replaced before it counts as another game


class Keeper:
    """Keeps one board's games, one file each.

    A file's extras name the board's `place` (see cell.py), and while the game is still
    the one on that board, the `start` that the cell gave it.
    """

    def __init__(self, recent: RecentGames, place: str, given: Record) -> None:
        self._recent, self.place, self._given = recent, place, given
        self._start = sha256(game_bytes(given)).hexdigest()[:12]
        self.kept: KeptGame | None = None
        self._moves = given.moves
        self._latest = given if given.moves else None
        self._before_undo: Record | None = None
        self._is_untouched = True
        self._only_opened: KeptGame | None = None  # nobody has moved in it

    def interrupted_game(self) -> KeptGame | None:
        """The game that was being played here when the same code was last run."""
        for game in self._played_here() if self._is_untouched else ():
            if game.record.moves == self._given.moves:
                # A Game in a variable outlives its board. It grew from the old start.
                self._start = game.start or self._start
                self.kept, self._latest = game, game.record
                break
            if game.start == self._start and self._recent.is_lasting:
                self._latest = None  # the cell can always give its own position again
                return game
        return None

    def game_to_offer(self) -> KeptGame | None:
        """The last game here or, for an empty board, an unfinished one like it."""
        given = self._given
        if games := self._played_here():
            return next((g for g in games if g.record.moves != given.moves), None)
        alike = (
            game
            for game in self._recent.newest_first()
            if (game.record.size, game.record.connect) == (given.size, given.connect)
            and not game.record.claimed_result
        )
        return None if given.moves or given.setup else next(alike, None)

    def begin(self, record: Record) -> None:
        """Another game is on the board. It needs no file until someone moves in it."""
        self._moves, self._is_untouched = record.moves, False

    def keep_opened(self, record: Record) -> None:
        """Games that are only looked at share a file, or browsing would fill up."""
        if record.moves:
            self.kept, self._latest = self._only_opened, record
            self._write(record, self._start)
            self._only_opened = self.kept

    def continue_in(self, game: KeptGame, record: Record) -> None:
        self._only_opened = None
        self.kept, self._latest, self._before_undo = game, record, record
        self._write(record, self._start)

    def follow(self, record: Record, by: Actor) -> bool:
        """Write down the game as it is now. Has anyone but the computer moved?"""
        has_moved = record.moves != self._moves and by != "computer"
        self._moves = record.moves
        if not has_moved and (self.kept is None or record == self._latest):
            return False
        self._is_untouched, self._only_opened = False, None
        if by == "cell":
            self._start = ""  # code that plays must find the same board at every run
        if self._before_undo and _replaces_too_much(record, self._before_undo):
            self._latest = self._before_undo
            self.put_aside()
        if record.moves:
            self._latest = record
            self._write(record, self._start)
        # Code may try thousands of moves and take them back. Those are not games.
        if by != "cell" and record.moves and not _leads_to(record, self._before_undo):
            self._before_undo = record
        return has_moved

    def put_aside(self) -> KeptGame | None:
        """Close the game's file, as another game is taking its place on the board."""
        if last := self._latest:
            fullest = self._before_undo if _leads_to(last, self._before_undo) else None
            self._write(fullest or last, start="")
        aside, self.kept, self._latest, self._before_undo = self.kept, None, None, None
        if aside and self._only_opened:
            self._only_opened = aside
            return None
        return aside

    def _played_here(self) -> list[KeptGame]:
        games = self._recent.newest_first() if self.place else []
        return [game for game in games if game.place == self.place]

    def _write(self, record: Record, start: str) -> None:
        extras = {**record.extras, "place": self.place, "start": start}
        record = replace(record, extras=extras)
        if self.kept is None or record != self.kept.record:
            self.kept = self._recent.keep(record, self.kept)


def _leads_to(record: Record, longer: Record | None) -> bool:
    moves = longer.moves if longer else []
    return len(record.moves) < len(moves) and record.moves == moves[: len(record.moves)]


def _replaces_too_much(record: Record, earlier: Record) -> bool:
    if not record.moves:
        return True
    safe = earlier.moves[:-TAKEN_BACK]
    return not _leads_to(record, earlier) and record.moves[: len(safe)] != safe
