"""A game being played: whose turn it is, undo and redo, and the computer's moves.

There are no widgets here. Clicks, cells and the computer's thread can all act at once,
so every change is made while holding the game's lock.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from math import inf
from typing import Literal
from weakref import WeakValueDictionary

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game, Referee, make_move
from gomoku_lesson.core.points import BLACK, WHITE, Point, opponent
from gomoku_lesson.players.asking import Reply, ask
from gomoku_lesson.records.record import Record
from gomoku_lesson.running.background import Job, explain, has_threads
from gomoku_lesson.widgets.board.learner_referee import (
    BoundReferee,
    LearnerReferee,
    own_referee,
)
from gomoku_lesson.widgets.board.seats import Choice, player_for, remark_on

PAUSE_SECONDS = 0.3  # before the computer moves, so that the eye can follow
SLOW_SECONDS = 3.0  # after this long, the board offers to stop the computer
UNSTOPPABLE_SECONDS = 10.0  # the limit where no click is heard during a thought
PROBLEMS_SHOWN = 4

Actor = Literal["person", "computer", "cell"]

# Running a cell again puts a second board on the same game. Only the board used last
# is active: its players move and its referee judges.
# The keys are the ids of games.
_active: "WeakValueDictionary[int, LiveGame]" = WeakValueDictionary()


class LiveGame:
    """Calls `on_change()` whenever there is something new to show."""

    def __init__(
        self, game: Game, black: Choice, white: Choice, referee: Referee | None
    ) -> None:
        self.game = game
        self.players = {BLACK: player_for(black), WHITE: player_for(white)}
        referee = referee or own_referee(game)
        self.referee = LearnerReferee(referee) if referee else None
        self.changes = 0  # lets a view tell when its hint or review is out of date
        self.changed_by: Actor = "person"
        self.has_new_move = False  # the last change played a move, and not by Redo
        self.problems: list[str] = []
        self.is_stopped = False  # the computer waits, and a person may move for it
        self.is_slow = False  # the computer has been thinking for a long time
        self.thought: Job | None = None
        # A click carries the stamp that its board showed. The stamp changes when the
        # computer or a cell moves, which makes the clicks still on their way stale.
        # A person's own clicks leave it alone, so that fast ones all count.
        self.stamp = 0
        self.on_change: Callable[[], None] = lambda: None
        self.steps = Record.of(game).steps  # those played, then those to be redone
        # The moves of an opened game that was resigned, say, and its result in words.
        self._ending: tuple[list[Point | None], str] = ([], "")
        self._slow_timer: Job | None = None
        self._is_changing = False

    @property
    def has_person(self) -> bool:
        return None in self.players.values()

    @property
    def takes_clicks(self) -> bool:
        is_persons_turn = self.players[self.game.to_move] is None
        return not self.game.is_over and (is_persons_turn or self.is_stopped)

    @property
    def can_undo(self) -> bool:
        # The computer would only play its opening move again.
        first, second = self.game.first_to_move, opponent(self.game.first_to_move)
        computer_opened = self.players[first] is not None and not self.players[second]
        return len(self.game.moves) > (1 if computer_opened else 0)

    @property
    def can_redo(self) -> bool:
        return not self.game.is_over and len(self.steps) > len(self.game.moves)

    @property
    def ending(self) -> str:
        """How the game ended here, if that was not on the board."""
        moves, words = self._ending
        return words if moves == self.game.moves and not self.game.is_over else ""

    def open(self) -> None:
        """Start following the game."""
        with self.changing("computer"):
            self.game.watch(self._follow_cell)

    def close(self) -> None:
        with self.game.lock:
            self.cancel_thought()
            self.game.unwatch(self._follow_cell)
            if self.is_active:
                del _active[id(self.game)]
                self.game.referee = own_referee(self.game)

    def click(self, point: Point, stamp: int) -> None:
        with self.game.lock:
            if stamp != self.stamp or not self.takes_clicks:
                return
            was_stopped = self.is_stopped
            with self.changing():
                try:
                    self._play(point)
                except GomokuError as error:
                    self.problems.append(str(error))
                    self.is_stopped = was_stopped

    def undo(self) -> None:
        """Go back to a person's last turn."""
        with self.changing():
            if self.can_undo:
                self.game.undo()
                if self._is_opponents_turn() and self.game.moves:
                    self.game.undo()
            self.is_stopped = not self.has_person

    def redo(self) -> None:
        with self.changing():
            self._redo_one()
            if self._is_opponents_turn():
                self._redo_one()
            self.is_stopped = not self.has_person

    def new_game(self) -> None:
        """Take every move back. Until the next move, redo still has them."""
        with self.changing():
            self._ending = ([], "")
            while self.game.moves:
                self.game.undo()

    def seat(self, color: int, choice: Choice) -> None:
        with self.changing():
            self.players[color] = player_for(choice)

    def stop_or_resume(self) -> None:
        was_stopped = self.is_stopped
        with self.changing():
            self.is_stopped, self._ending = not was_stopped, ([], "")

    def swap_game(self, game: Game) -> None:
        """Follow this Game from now on. The moves that can be redone stay."""
        with self.changing():
            self.close()
            game.lock = self.game.lock  # other threads may be waiting for it
            self.game = game
            self.game.watch(self._follow_cell)
            self._activate()
            self.stamp += 1
            if self.referee:
                self.referee.verdicts.clear()

    def load(self, record: Record, shown: int, ending: str, rejudge: bool) -> None:
        """Show a game's first moves: if it fits, in the Game that cells may hold."""
        start = replace(record, moves=[]).game()
        with self.changing():
            fits = repr(self.game.copy(0)) == repr(start)
            self.swap_game(self.game if fits else start)
            self.new_game()
            self.steps, self._ending = record.steps, (record.moves, ending)
            game, referee = self.game, self.referee if rejudge else None
            bound = game.referee
            for move, verdict in self.steps[:shown]:
                if game.is_over:
                    break
                if referee and None in referee.verdicts.values():
                    referee = None  # it may take seconds to fail at every move
                if referee:
                    referee.remarks.clear()
                game.referee = bound if referee else None
                make_move(game, move, None if rejudge else verdict)
            game.referee = bound

    def cancel_thought(self) -> None:
        with self.game.lock:
            for job in filter(None, [self.thought, self._slow_timer]):
                job.cancel()
            self.thought, self.is_slow = None, False

    @contextmanager
    def changing(self, by: Actor = "person") -> Iterator[None]:
        """Make any number of changes, then show them once and play on."""
        with self.game.lock:
            if self._is_changing:
                yield
                return
            self.cancel_thought()
            if by != "cell" and not self.is_active:
                self._activate()
            self.is_stopped, self._is_changing = False, True
            self.changed_by, self.has_new_move = by, False
            # What was said about a person's move must outlast the quick reply.
            if by != "computer":
                self.problems = []
            try:
                yield
            finally:
                self._is_changing = False
                self.changes += 1
                if self.ending and self.players[self.game.to_move]:
                    self.is_stopped = True
                remarks = self.referee.remarks if self.referee else []
                distinct = dict.fromkeys(self.problems + remarks)
                self.problems = list(distinct)[-PROBLEMS_SHOWN:]
                remarks.clear()
                if self.is_active:
                    self._think_if_due()
                thought = self.thought
                self.on_change()
                if thought:  # last: with no threads, it may be over at once
                    thought.start()

    @property
    def is_active(self) -> bool:
        return _active.get(id(self.game)) is self

    def _activate(self) -> None:
        if previous := _active.get(id(self.game)):
            previous.cancel_thought()
            previous.on_change()
        _active[id(self.game)] = self
        game, own = self.game, own_referee(self.game)
        game.referee = BoundReferee(self.referee, game, own) if self.referee else own

    def _follow_cell(self) -> None:
        if self._is_changing:
            return
        with self.changing("cell"):
            self.stamp += 1
            moves = self.game.moves
            if moves != [move for move, _verdict in self.steps[: len(moves)]]:
                self._note_new_move()

    def _is_opponents_turn(self) -> bool:
        return self.has_person and self.players[self.game.to_move] is not None

    def _play(self, point: Point) -> None:
        self.game.play(point)
        self._note_new_move()

    def _note_new_move(self) -> None:
        self.steps, self.has_new_move = Record.of(self.game).steps, True

    def _redo_one(self) -> None:
        if self.can_redo:
            move, verdict = self.steps[len(self.game.moves)]
            make_move(self.game, move, None if self.referee else verdict)

    def _think_if_due(self) -> None:
        player = self.players[self.game.to_move]
        if player is None or self.game.is_over or self.is_stopped:
            return
        seconds = inf if has_threads() else UNSTOPPABLE_SECONDS
        work = partial(ask, player, self.game.copy(), seconds)
        self.thought = Job(work, self._play_thought, PAUSE_SECONDS)
        if seconds == inf:
            self._slow_timer = Job(
                partial(self._note_slow, self.thought), pause=SLOW_SECONDS
            )
            self._slow_timer.start()

    def _note_slow(self, thought: Job) -> None:
        with self.game.lock:
            if thought is self.thought:
                self.is_slow = True
                self.on_change()

    def _play_thought(self, thought: Job) -> None:
        with self.game.lock:
            if thought is not self.thought:
                return  # the game moved on while this thread waited for the lock
            error, player = thought.error, self.players[self.game.to_move]
            reply: Reply = thought.result or Reply(None)
            with self.changing("computer"):
                self.stamp += 1
                if remark := explain(error) if error else remark_on(player, reply):
                    self.problems.append(remark)
                if reply.point is None:
                    self.is_stopped = True
                else:
                    self._play(reply.point)
