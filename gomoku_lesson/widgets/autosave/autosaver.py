"""Which file a board's moves go into, and what the board shows when it is run again."""

from contextlib import suppress
from dataclasses import replace

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.records import Record
from gomoku_lesson.records.formats.sgf import write_sgf
from gomoku_lesson.records.reading import parse
from gomoku_lesson.records.writing import game_bytes
from gomoku_lesson.widgets.autosave.recent import KeptGame, RecentGames, State, digest

TAKEN_BACK = 2  # moves that may be undone and replaced before it counts as another game


class Autosaver:
    """Keeps one board's games and its state. `given` is what its cell put on it."""

    def __init__(self, recent: RecentGames, place: str, given: Record) -> None:
        self._recent, self.place, self.given = recent, place, given
        self._start = digest(game_bytes(given))
        self.kept: KeptGame | None = None
        self._fixed = 0  # how many of the kept game's first moves may not be replaced
        self._is_given_at_risk = bool(given.moves)  # it may be in no file

    def keep_move(self, record: Record, by_code: bool) -> None:
        """A move was played. The game goes in a new file unless nothing is lost."""
        kept = self.kept
        if not _continues(record, self.given, len(self.given.moves)):
            self._keep_given()
        self._is_given_at_risk = False
        if kept and _continues(kept.record, record, len(record.moves)):
            return  # the same moves again
        if kept and (
            kept.record.claimed_result
            or not _continues(record, kept.record, self._fixed)
        ):
            kept, self._fixed = None, 0
        self.kept = self._write(record, kept)
        if not by_code:  # which may try thousands of moves, and take them back
            self._fixed = max(self._fixed, len(record.moves) - TAKEN_BACK, 1)

    def switch_to(self, kept: KeptGame | None) -> KeptGame | None:
        """Another game is taking the board. Returns the one that it replaces."""
        replaced = self._keep_given() or self.kept
        self.kept, self._fixed = kept, len(kept.record.moves) if kept else 0
        return replaced

    def forget_start(self) -> None:
        """Do not restore this board: code has played on it, and expects its start."""
        self._start = ""

    def keep_state(self, whole: Record, game: Game, is_stopped: bool) -> None:
        if not self.place:
            return
        position = digest(
            game_bytes(replace(Record.of(game), extras=self.given.extras))
        )
        state = State(
            self._start,
            position if game.moves else "",
            write_sgf(whole),
            len(game.moves),
            is_stopped,
            whole.has_variations,
            self.kept.name if self.kept else "",
            self.kept.digest if self.kept else "",
        )
        self._recent.set_state(self.place, state)

    def restore(self) -> tuple[Record, int, bool] | None:
        """If this cell made this board before: its game, how many moves were shown,
        and whether the computer was stopped."""
        if not (self.place and self._recent.folder):
            return None
        state = self._recent.state(self.place) or self._state_from_a_kept_game()
        # A Game in a variable outlives its board, and so comes back as it was left.
        if state is None or self._start not in (state.start, state.position):
            return None
        if (record := _playable(state.sgf)) is None:
            return None
        if self.given.moves and not (state.shown or state.kept_name):
            # New game took away the position that the cell is there to show.
            return (
                replace(self.given, extras=record.extras),
                len(self.given.moves),
                False,
            )
        self._start, self._is_given_at_risk = state.start or self._start, False
        kept = self._recent.read(state.kept_name)
        self.switch_to(kept if kept and kept.digest == state.kept_digest else None)
        record.has_variations = state.has_variations
        return record, state.shown, state.is_stopped

    def game_to_offer(self) -> KeptGame | None:
        """The last game here or, for an empty board, an unfinished one like it."""
        given, alike = self.given, None
        for game in self._recent.newest_first():
            record = game.record
            if self.place and record.extras["place"] == self.place:
                if record.moves != given.moves:
                    return game
            elif (record.size, record.connect) == (given.size, given.connect):
                alike = alike or (None if record.claimed_result else game)
        return None if given.moves or given.setup else alike

    def _state_from_a_kept_game(self) -> State | None:
        """A state made from a game that the first release marked as on this board."""
        for game in self._recent.newest_first():
            record, start = game.record, self._start
            if {"place": self.place, "start": start}.items() <= record.extras.items():
                sgf, shown = write_sgf(record), len(record.moves)
                return State(
                    start, "", sgf, shown, False, False, game.name, game.digest
                )
        return None

    def _keep_given(self) -> KeptGame | None:
        is_at_risk, self._is_given_at_risk = self._is_given_at_risk, False
        return self._write(self.given, None) if is_at_risk else None

    def _write(self, record: Record, replacing: KeptGame | None) -> KeptGame:
        extras = {**record.extras, "place": self.place}
        return self._recent.write(replace(record, extras=extras), replacing)


def _continues(record: Record, earlier: Record, count: int) -> bool:
    """Do they share their rule and their first `count` moves, judged the same way?"""
    return record.rule == earlier.rule and record.steps[:count] == earlier.steps[:count]


def _playable(sgf: str) -> Record | None:
    """None if damaged. Moves after the end are allowed: another rule may play them."""
    with suppress(GomokuError):
        record = parse(sgf).records[0]
        start = replace(record, moves=[]).game()
        stones = [start.free_point(move) for move in record.moves if move]
        return record if len(set(stones)) == len(stones) else None
    return None
