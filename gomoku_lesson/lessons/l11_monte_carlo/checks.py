"""Lesson 11: random games, UCB, and a tree of both."""

from typing import Any

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, WHITE, Point, opponent
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Exercise, Mistake
from gomoku_lesson.language import N_

Node = dict[str, Any]


def _game_and_order(played: str, order: str, size: int = 3) -> tuple[Game, list[Any]]:
    """The order starts with these points, and goes on with every other empty one."""
    game = Game.from_moves(played, size, connect=3)
    first = [Game.from_moves(name, size, connect=3).moves[0] for name in order.split()]
    return game, first + [point for point in game.empty_points() if point not in first]


def _random_game_and_order(dice: Dice) -> tuple[Game, list[Point]]:
    game = Game(*dice.pick([((3, 3), 3), ((3, 4), 3), ((4, 4), 4), ((6, 6), 4)]))
    order = dice.shuffled(game.empty_points())
    for _move in range(dice.roll(0, 4)):
        game.play(order.pop())
    return game, order


WRONG_GAME = Mistake(
    "winner_read_too_late",
    N_(
        "You ask who won of a game that does not hold your moves: they have been "
        "undone, or they were played on a copy."
    ),
)
NOT_A_COLOR = Mistake(
    "wrong_report",
    N_("You return what the game is worth. This time the answer is who won."),
)
LAST_MOVER = Mistake("no_draw", N_("A draw is scored as if somebody had won."))
NOT_COPIED = Mistake(
    "input_altered",
    N_("Your moves stay in the game that you were given. Play them on a copy."),
)
PLAY_OUT = Exercise(
    "play_out",
    cases=lambda: [
        _game_and_order("", "a3 a2 b3 b2 c3"),
        _game_and_order("a3 a2", "b3 b2 c1 c2"),
        _game_and_order("a3 b3 c3", "b2 a2 c2 b1 a1 c1"),
        _game_and_order("a3 b3 c3", "a2 b2 c2 b1 a1 c1"),
        _game_and_order("a3 a2 b3 b2", "c3 c2"),
        _game_and_order("a3 a2 b3 b2 c3", "c2"),
        _game_and_order("a3 a2 b3 b2 c1 c2", "c3"),
        _game_and_order("a3 b3 c3 a2 b2 c2 b1 a1 c1", ""),
    ],
    random_case=_random_game_and_order,
    read=readers.number_or_none,
    mistakes=[
        m.RETURNS_EARLY.edit("in order", "in order[:1]"),
        WRONG_GAME.edit("trial.winner", "game.winner"),
        NOT_A_COLOR.edit(
            "trial.winner", "{BLACK: 1, WHITE: -1, None: 0}[trial.winner]"
        ),
        LAST_MOVER.edit("trial.winner", "3 - trial.to_move"),
        NOT_COPIED,
    ],
    hints=[
        N_("Make a copy of the game first, and play only on the copy."),
        N_("Go through order. Before each move, ask whether the copy is over."),
        N_("break leaves the loop. After it, the copy knows its winner."),
    ],
)


def _random_record(dice: Dice) -> tuple[float, int, int]:
    tries = dice.roll(1, 40)
    return readers.number(dice.roll(0, 2 * tries) / 2), tries, tries + dice.roll(0, 200)


UNTRIED = Mistake(
    "untried_move",
    N_(
        "A move with no tries has no average. It needs a score that beats every other, "
        "or it may never be tried."
    ),
)
NO_AVERAGE = Mistake(
    "total_for_average", N_("You use the number of games won, and not the share.")
)
NO_BONUS = Mistake(
    "bonus_missing",
    N_("The bonus is left out, or taken away where it should be added."),
)
WRONG_BONUS = Mistake(
    "wrong_bonus",
    N_(
        "The average is right, but the bonus is not. Compare yours with the formula, "
        "bracket by bracket."
    ),
)

UCB = Exercise(
    "ucb",
    cases=lambda: [
        *((1, 2, 100), (0, 0, 5), (0, 0, 0), (0, 3, 10), (1, 1, 1), (2.5, 4, 9)),
        *((60, 100, 152), (10, 50, 152)),
    ],
    random_case=_random_record,
    read=readers.fraction,
    mistakes=[
        UNTRIED.edit("tries == 0", "False").edit("math.inf", "0", "1", "-math.inf"),
        NO_AVERAGE.edit("won / tries", "won"),
        NO_BONUS.edit("+ 0.5", "+ 0", "- 0.5"),
        WRONG_BONUS.edit("0.5 * ", ""),
        WRONG_BONUS.edit(
            "math.sqrt(math.log(total) / tries)",
            "math.sqrt(math.log(total / tries))",
            "math.sqrt(math.log(total)) / tries",
            "math.sqrt(math.log(tries) / total)",
            "math.sqrt(total / tries)",
            "math.log(total) / tries",
        ),
    ],
    hints=[
        N_("Deal with tries == 0 first, as you cannot divide by it."),
        N_("Work out the average and the bonus on two lines, then add them."),
        N_("Take math.log(total), divide that by tries, and only then take the root."),
    ],
)


def _path(color: int, *records: tuple[int, int]) -> list[Node]:
    colors = color, opponent(color)
    return [
        {"color": colors[depth % 2], "won": won, "tries": tries}
        for depth, (won, tries) in enumerate(records)
    ]


def _random_path(dice: Dice) -> tuple[list[Node], int | None]:
    tries = sorted(dice.several(range(9), 1, 4), reverse=True)
    records = [(dice.roll(0, each), each) for each in tries]
    return _path(dice.pick((BLACK, WHITE)), *records), dice.pick((BLACK, WHITE, None))


LOSSES_FORGOTTEN = Mistake(
    "losses_not_counted",
    N_("A lost game leaves no trace, so a move's average can only look good."),
)
SAME_FOR_BOTH = Mistake(
    "sides_swapped", N_("A move gets a point for a game that its own colour lost.")
)
DRAW_POINTS = Mistake("no_draw", N_("A draw is not scored as half a point for each."))
PART_OF_PATH = Mistake(
    "one_move_only", N_("Only one node of the path is told about the game.")
)
RECORD_GAME = Exercise(
    "record_game",
    cases=lambda: [
        (path, winner)
        for path in (
            _path(BLACK, (2, 3)),
            _path(BLACK, (2, 3), (0, 0)),
            _path(WHITE, (4, 9), (1, 2), (0, 0)),
        )
        for winner in (BLACK, WHITE, None)
    ],
    random_case=_random_path,
    read=readers.anything,
    changes=["path"],
    mistakes=[
        LOSSES_FORGOTTEN.edit(
            '"tries"] += 1', '"tries"] += winner in (None, node["color"])'
        ),
        SAME_FOR_BOTH.edit(
            'winner == node["color"]', 'winner == 3 - node["color"]', "winner"
        ),
        DRAW_POINTS.edit("0.5", "0", "1"),
        PART_OF_PATH.edit("in path", "in path[:1]", "in path[-1:]"),
    ],
    hints=[
        N_("Follow the code for a node whose colour lost. What changes?"),
        N_("Every game is a try, however it ends."),
        N_("Add to tries once, in the loop but outside the if."),
    ],
)


def _node(move: Point, won: int, tries: int, *replies: Node) -> Node:
    return {"move": move, "won": won, "tries": tries, "next": list(replies)}


def _random_nodes(dice: Dice, depth: int, most: int) -> list[Node]:
    """Their tries all differ, so that one line is right."""
    tries = dice.shuffled(range(most // 3, most // 3 + 3))[: dice.roll(1, 3)]
    return [
        _node(
            (depth, col),
            dice.roll(0, each),
            each,
            *(_random_nodes(dice, depth + 1, each) if each > 5 else []),
        )
        for col, each in enumerate(tries)
    ]


WRONG_MEASURE = Mistake(
    "wrong_thing_counted", N_("You choose by the games won, and not by the tries.")
)
LEAST_TRIED = Mistake("lowest_chosen", N_("You follow the move that was tried least."))
FIRST_LEVEL = Mistake(
    "one_move_only", N_("You stop after one move. Go on with the nodes that follow it.")
)
MAIN_LINE = Exercise(
    "main_line",
    cases=lambda: [
        [[]],
        [[_node((0, 0), 1, 1), _node((1, 1), 0, 2)]],
        [[_node((0, 0), 2, 2), _node((1, 1), 1, 4, _node((0, 2), 2, 3))]],
        [[_node((1, 1), 4, 6, _node((0, 2), 1, 2), _node((2, 1), 0, 3))]],
    ],
    random_case=lambda dice: [_random_nodes(dice, 0, 24)],
    read=readers.path,
    mistakes=[
        WRONG_MEASURE.edit(
            'node["tries"]', 'node["won"]', 'node["won"] / node["tries"]'
        ),
        LEAST_TRIED.edit("max(", "min("),
        FIRST_LEVEL.edit("while nodes", "if nodes"),
    ],
    hints=[
        N_("First find the node with the most tries in one list."),
        N_("Keep its move, then do the same with the list that it has as next."),
        N_("while nodes: goes on until the list is empty."),
    ],
)
