"""One try at a puzzle: the learner is Black, and the computer answers for White.

In every puzzle White is so close to winning that any move but a four loses by force.
So Black still wins exactly when a run of fours does, and no verdict is a guess.
"""

from typing import NamedTuple

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, Point
from gomoku_lesson.exercises.puzzles.collection import Puzzle
from gomoku_lesson.exercises.puzzles.position import (
    Position,
    position_after,
    shortest_win,
)


class Turn(NamedTuple):
    """Black's move and what followed it."""

    moves: list[Point]
    position: Position  # the position after the last move that Black can answer
    win: list[Point]  # Black's shortest win from there, if there is one
    is_four: bool = False


class PuzzleAttempt:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.game = Game.from_stones(puzzle.moves[::2], puzzle.moves[1::2])
        start = position_after(puzzle.moves)
        self.turns = [Turn([], start, shortest_win(start))]

    @property
    def is_solved(self) -> bool:
        return self.game.winner == BLACK

    @property
    def is_lost(self) -> bool:
        return not self.is_solved and not self.turns[-1].win

    def play(self, point: Point) -> None:
        """Play Black's move and White's answer."""
        self.game.play(point)
        position = self.turns[-1].position.play(point)
        threats = position.threats()
        if self.game.is_over:
            answer = []
        elif len(threats) > 1 and not position.fives():
            # The five is played for the learner, who could otherwise put it off.
            # The proof does not say which other moves would still win then.
            answer = threats[:2]
        else:
            answer = [whites_move(position)]
        for move in answer:
            self.game.play(move)
        if self.game.is_over:
            self.turns.append(Turn([point, *answer], position, []))
        else:
            position = position.play(answer[0])
            win = shortest_win(position)
            self.turns.append(Turn([point, *answer], position, win, bool(threats)))

    def undo(self) -> None:
        """Take back Black's last move. From a lost position, go back to a won one."""
        while len(self.turns) > 1:
            for _move in self.turns.pop().moves:
                self.game.undo()
            if not self.is_lost:
                return

    def refutation(self) -> list[Point]:
        """How White wins a lost game if Black defends. Black's move is the first."""
        if self.game.is_over:
            return []
        position, moves = self.turns[-1].position, []
        while True:
            defence = (position.threats() or shortest_win(position.after_pass()))[0]
            position = position.play(defence)
            attack = whites_move(position)
            moves += [defence, attack]
            if position.fives():
                return moves
            position = position.play(attack)


def whites_move(position: Position) -> Point:
    """White makes five, or else blocks Black's five, or else starts a win by fours."""
    return (position.fives() or position.threats() or shortest_win(position))[0]
