"""Lesson 07: scoring lines and points."""

from dataclasses import dataclass, field
from typing import Any

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, Point, opponent
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import (
    Board,
    Exercise,
    Mistake,
    Observation,
    Sketch,
    Trial,
    board_of,
)
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.exercises.feedback.evidence import brief
from gomoku_lesson.exercises.positions import (
    random_board,
    random_point,
    random_position,
    typed,
)
from gomoku_lesson.language import N_, _

_ATTACK, _DEFENCE = "220, 420, 2100, 20000", "200, 400, 2000, 10000"

# What the two players can have on a line through an empty point.
_COUNTERS = [(a, b) for b in range(5) for a in range(5) if a + b < 5]


WRONG_WEIGHTS = Mistake("wrong_weights", "The attack and defence weights are mixed up.")
SIDES_SWAPPED = Mistake(
    "sides_swapped", "Your stones and your opponent's have changed places."
)
NEXT_WEIGHT = Mistake(
    "off_by_one", "Your index is out by one. Which weight is for no stones at all?"
)
LINE_SCORE = Exercise(
    "line_score",
    cases=lambda: _COUNTERS,
    read=readers.number,
    sketch=lambda trial: sketches.one_row(
        ([BLACK] * trial.case["mine"] + [WHITE] * trial.case["theirs"] + [EMPTY] * 5)[
            :5
        ]
    ),
    mistakes=[
        m.DEAD_LINES.edit("> 0", "> 5", "> 1", "> mine", ">= mine"),
        WRONG_WEIGHTS.edit(_ATTACK, _DEFENCE),
        NEXT_WEIGHT.edit("[mine]", "[mine - 1]", "[mine + 1]"),
        SIDES_SWAPPED.starting_with("mine, theirs = theirs, mine"),
    ],
    hints=[
        N_("How many of the opponent's stones does it take to block a line?"),
        N_("A line that I can never fill is worth nothing to me."),
        N_("The weights are in order, so my number of stones is the index."),
    ],
)


def _random_counters(dice: Dice) -> tuple[list[int], ...]:
    mine, theirs = map(list, zip(*dice.several(_COUNTERS, 2, 7), strict=True))
    return sorted(set(dice.several(range(len(mine)), 1, 6))), mine, theirs


NOT_ADDED = Mistake(
    "scores_not_added",
    "Each line's score replaces the one before. They should add up.",
)
WRONG_LINES = Mistake(
    "wrong_counters", "You score lines that do not pass through the point."
)
_SUMS = [
    *(([0], [a], [b]) for a, b in _COUNTERS),
    *(([0, 1], [1, 2], [0, 0]), ([0, 1], [0, 0], [3, 1]), ([1], [4, 1], [0, 0])),
    *(([0, 1], [1, 2], [1, 0]), ([0, 1, 2], [2, 0, 1], [0, 3, 1])),
    ([1, 2, 4, 5], [3, 1, 0, 0, 1, 0], [0, 0, 2, 4, 0, 2]),
]
_ALL_LINES = WRONG_LINES.starting_with(
    "lines = range(len(mine))", "lines = range(len(lines))"
)
ATTACK_TOTAL = Exercise(
    "attack_total",
    cases=lambda: _SUMS,
    random_case=_random_counters,
    read=readers.number,
    mistakes=[
        SIDES_SWAPPED.edit("mine[k], theirs[k]", "theirs[k], mine[k]"),
        _ALL_LINES,
    ],
    hints=[
        N_("Only the lines through the point count. Which argument lists them?"),
        N_("line_score needs two numbers, and mine and theirs are whole lists."),
        N_("Line k holds mine[k] of my stones."),
    ],
)
POINT_SCORE = Exercise(
    "point_score",
    cases=lambda: _SUMS,
    random_case=_random_counters,
    read=readers.pair,
    mistakes=[
        m.DEAD_LINES.edit("mine[k], theirs[k]", "mine[k], 0").edit(
            "mine[k] == 0", "True"
        ),
        m.DEAD_LINES.edit_all(
            {"mine[k], theirs[k]": "mine[k], 0", "mine[k] == 0": "True"}
        ),
        WRONG_WEIGHTS.edit(_ATTACK, _DEFENCE).edit(_DEFENCE, _ATTACK),
        WRONG_WEIGHTS.edit_all({_ATTACK: _DEFENCE, _DEFENCE: _ATTACK}),
        SIDES_SWAPPED.edit("return attack, defence", "return defence, attack"),
        m.RETURNS_EARLY.edit("return attack", "    return attack"),
        m.RETURNS_EARLY.starting_with("lines = lines[:1]"),
        NOT_ADDED.starting_with("lines = lines[-1:]").edit("defence +=", "defence ="),
        NOT_ADDED.edit_all(
            {
                "attack +=": "if mine[k] and not theirs[k]: attack =",
                "defence +=": "if theirs[k]: defence =",
            }
        ),
        _ALL_LINES.edit("in lines", "in range(len(mine))"),
    ],
    hints=[
        N_("Get the attack from my.attack_total. Then start the defence at 0."),
        N_("Put the five defence weights in a list, and loop over the line numbers."),
        N_("If mine[k] is 0, add the weight whose index is theirs[k]."),
    ],
)


@dataclass
class Choice:
    """A move. Two moves are equal if they are equally good."""

    merit: object
    point: Point | None = field(compare=False)


def draw_choice(trial: Trial) -> list[Sketch]:
    got = [trial.got.value.point] if trial.got.value else []
    is_free_choice = trial.expected.value.merit == "other"
    right = [] if is_free_choice else [trial.expected.value.point]
    drawn = sketches.compare_points(board_of(trial.case), right, got)
    for row, scores in enumerate(trial.case.get("scores", [])):
        drawn[0].notes |= {(row, col): str(n) for col, n in enumerate(scores)}
    return drawn


def _random_scores(dice: Dice) -> tuple[Board, Board]:
    board = random_board(dice, ".XO", most=4)
    row, col = random_point(dice, board)
    board[row][col] = EMPTY
    return [[dice.roll(0, 30) for _cell in cells] for cells in board], board


def _merit_of_point(point: Any, _answer: Any, scores: Board, board: Board) -> Choice:
    if point is None or not sketches.on_board([point], board):
        return Choice("off the board", point)
    return Choice(
        (int(board[point[0]][point[1]]), int(scores[point[0]][point[1]])), point
    )


ZERO_SCORES = Mistake(
    "zero_scores_missed", "When every free point scores 0, you choose none of them."
)
LOWEST = Mistake("lowest_chosen", "You choose the lowest score, not the highest.")
BEST_POINT = Exercise(
    "best_point",
    cases=lambda: [
        ([[int(digit) for digit in row] for row in scores.split()], typed(board))
        for scores, board in (
            *(("102 030 040", "... ... ..."), ("120 090 003", "... .X. ...")),
            *(("150 020 803", ".X. ... O.."), ("000 000 000", "XO. ... ...")),
            *(("911 177 111", "O.. ... ..X"), ("1238 4560 0719", "X... .O.. ...X")),
        )
    ],
    random_case=_random_scores,
    read=readers.point_or_none,
    probe=_merit_of_point,
    sketch=draw_choice,
    mistakes=[
        m.OCCUPIED.edit("== EMPTY", "is not None"),
        m.OCCUPIED_ONE_COLOR.edit("== EMPTY", "!= BLACK", "!= WHITE"),
        ZERO_SCORES.edit("None, -1", "None, 0", "(0, 0), 0"),
        LOWEST.edit_all({"None, -1": "None, 99", "> best": "< best"}),
        m.SWAPPED.edit("= (row, col)", "= (col, row)"),
    ],
    hints=[
        N_("Why would the game refuse a move that is on the board?"),
        N_("The code uses board for its size, but never looks at what is on it."),
        N_("A point should become the best only if it is also empty."),
    ],
)


def _completing(game: Game, color: int) -> list[Point]:
    lines = zip(line_table(game.size).points, game.counts(color), strict=True)
    fours = [line for line, count in lines if count == 4]
    return [point for line in fours for point in line if game.board[point] == EMPTY]


def _merit_of_move(point: Any, _answer: Any, game: Game) -> Choice:
    game = game.copy()
    while game.moves:  # the answer may have played on it
        game.undo()
    if point in _completing(game, game.to_move):
        return Choice("win", point)
    if point in _completing(game, opponent(game.to_move)):
        return Choice("block", point)
    return Choice("other" if point in game.empty_points() else "illegal", point)


def _describe_move(seen: Observation) -> str:
    text = {
        "win": _("{point}, which makes five"),
        "block": _("{point}, which blocks a five"),
        "other": _("{point}, which neither makes nor blocks a five"),
        "illegal": _("{point}, which is not an empty point"),
    }[seen.value.merit]
    return text.format(point=brief(seen.value.point))


def _poor_moves(trials: list[Trial]) -> list[Mistake]:
    choices = [(trial.got.value, board_of(trial.case)) for trial in trials]
    takes_a_stone = any(
        choice
        and choice.merit == "illegal"
        and sketches.on_board([choice.point], board)
        for choice, board in choices
    )
    if takes_a_stone:
        return [m.OCCUPIED]
    merits = {
        (t.expected.value.merit, t.got.value.merit) for t in trials if t.got.value
    }
    faults = {
        ("win", "other"): NO_WIN,
        ("block", "other"): NO_BLOCK,
        ("win", "block"): BLOCKS_FIRST,
    }
    return [mistake for pair, mistake in faults.items() if pair in merits]


def _position(board: Board, to_move: int) -> list[Game]:
    points = [(row, col) for row in range(len(board)) for col in range(len(board[0]))]
    black, white = (
        [p for p in points if board[p[0]][p[1]] == c] for c in (BLACK, WHITE)
    )
    return [Game.from_stones(black, white, to_move, (len(board), len(board[0])))]


# Here a player that only adds up scores overlooks a block, or its own five.
_OUTVOTED = (
    "...XX.XX ........ ..O.O... ...OO... ..OO.O.. ....OO.. ........ ........",
    "..OO.OO ....... ...X... ...X... .XX.XXX ...X... ...X...",
)
NO_WIN = Mistake("win_overlooked", "Your player can make five, and does not.")
NO_BLOCK = Mistake("block_overlooked", "Your player lets the opponent make five.")
BLOCKS_FIRST = Mistake(
    "blocks_before_winning",
    "Your player blocks when it could win. After a five, no threat matters.",
)
IN_TURN = "[game.to_move, opponent]"
WRONG_COLORS = [
    (NO_WIN, "[opponent]"),
    (NO_BLOCK, "[game.to_move]"),
    (BLOCKS_FIRST, "[opponent, game.to_move]"),
    (m.ONE_COLOR, "[BLACK, WHITE]"),
    (m.ONE_COLOR, "[WHITE, BLACK]"),
]
CAREFUL_PLAYER = Exercise(
    "careful_player",
    cases=lambda: [
        _position(typed(text), to_move)
        for text in (
            "X.... ..... ..O.. ..... .....",
            "..... ..... XX.XX ..... .....",
            "X.... ...O. ...O. ...O. ...O.",
            "..... XXXX. ..... OO.OO .....",
            "..... OOO.O ..... .XXXX .....",
            "XXXXO ..... ..... ..... X.XXX",
            "XXXXO ..... XX.XX ..... .....",
            "XXXXO ..... ..X.. ..... O....",
            "O..... ....X. ...X.. ...... .X.... X....O",
            ".O..... ..O.... ...O... ....O.. X......",
            "XXOOX OOXXO XXOOX OOXXO XXOO.",
            *_OUTVOTED,
        )
        for to_move in (BLACK, WHITE)
    ],
    random_case=lambda dice: _position(
        random_position(dice, ".XO", 4), dice.pick((BLACK, WHITE))
    ),
    read=readers.pair,
    probe=_merit_of_move,
    describe=_describe_move,
    sketch=draw_choice,
    detect=_poor_moves,
    mistakes=[
        *(mistake.edit(IN_TURN, colors) for mistake, colors in WRONG_COLORS),
        m.OCCUPIED,
    ],
    hints=[
        N_("A colour can win on a line where its counter is 4 and a point is empty."),
        N_("Winning and blocking are the same search, made for different colours."),
        N_("Search for your own colour first. If both fail, take any empty point."),
    ],
)
