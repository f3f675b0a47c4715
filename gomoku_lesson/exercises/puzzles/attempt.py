"""One try at a puzzle: the learner is Black, and the computer answers for White.

In every puzzle White is so close to winning that any move but a four loses by force.
So Black still wins exactly when a run of fours does, and no verdict is a guess.
"""

from typing import NamedTuple

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, Point
from gomoku_lesson.exercises.puzzles.collection import Puzzle
from gomoku_lesson.exercises.puzzles.race import Race, race_after, shortest_win


class Turn(NamedTuple):
    """Black's move and what followed it."""

    moves: list[Point]
    race: Race  # the position after the last move that Black can answer
    win: list[Point]  # Black's shortest win from there, if there is one
    is_four: bool = False


class PuzzleAttempt:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.game = Game.from_stones(puzzle.moves[::2], puzzle.moves[1::2])
        start = race_after(puzzle.moves)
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
        race = self.turns[-1].race.play(point)
        threats = race.threats()
        if self.game.is_over:
            answer = []
        elif len(threats) > 1 and not race.fives():
            # The five is played for the learner. With one in hand, Black could dawdle,
            # and the proof does not say which idle moves would still win.
            answer = threats[:2]
        else:
            answer = [whites_move(race)]
        for move in answer:
            self.game.play(move)
        if self.game.is_over:
            self.turns.append(Turn([point, *answer], race, []))
        else:
            race = race.play(answer[0])
            win = shortest_win(race)
            self.turns.append(Turn([point, *answer], race, win, bool(threats)))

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
        race, moves = self.turns[-1].race, []
        while True:
            defence = (race.threats() or shortest_win(race.passed()))[0]
            race = race.play(defence)
            attack = whites_move(race)
            moves += [defence, attack]
            if race.fives():
                return moves
            race = race.play(attack)


def whites_move(race: Race) -> Point:
    """Five, or else the block that alone holds out, or else the quickest win."""
    return (race.fives() or race.threats() or shortest_win(race))[0]
