"""Lesson 11: random games, UCB, and a tree of both."""

from collections.abc import Callable
from typing import Any

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, WHITE, Point, opponent
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Exercise, Mistake, Observation
from gomoku_lesson.language import N_, _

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
    "You ask who won of a game that does not hold your moves: they have been "
    "undone, or they were played on a copy.",
)
NOT_A_COLOR = Mistake(
    "wrong_report",
    "You return what the game is worth. This time the answer is who won.",
)
LAST_MOVER = Mistake("no_draw", "A draw is scored as if somebody had won.")
NOT_COPIED = Mistake(
    "input_altered",
    "Your moves stay in the game that you were given. Play them on a copy.",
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
    "A move with no tries has no average. It needs a score that beats every other, "
    "or it may never be tried.",
)
NO_AVERAGE = Mistake(
    "total_for_average", "You use the number of games won, and not the share."
)
NO_BONUS = Mistake(
    "bonus_missing",
    "The bonus is left out, or taken away where it should be added.",
)
WRONG_BONUS = Mistake(
    "wrong_bonus",
    "The average is right, but the bonus is not. Compare yours with the formula, "
    "bracket by bracket.",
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
    "A lost game is not counted, so a move's average can only look good.",
)
SAME_FOR_BOTH = Mistake(
    "sides_swapped", "A move gets a point for a game that its own colour lost."
)
DRAW_POINTS = Mistake("no_draw", "A draw is not scored as half a point for each.")
PART_OF_PATH = Mistake(
    "one_move_only", "The game is recorded in only one node of the path."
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


def _trees() -> list[list[list[Node]]]:
    reply = _node((0, 2), 2, 3, _node((2, 1), 0, 1), _node((2, 2), 1, 1))
    return [
        [[_node((0, 0), 1, 1), _node((1, 1), 0, 0), _node((2, 2), 0, 0)]],
        [[_node((0, 0), 60, 100), _node((1, 1), 1, 2), _node((2, 2), 10, 50)]],
        [[_node((0, 0), 0, 2), _node((1, 1), 3, 4, reply)]],
        [[_node((0, 0), 1, 2, _node((0, 2), 0, 0)), _node((1, 1), 8, 10)]],
        [[_node((0, 0), 1, 4), _node((1, 1), 0, 3), _node((2, 2), 7, 10, reply)]],
    ]


def _move_of(node: Any, nodes: list[Node]) -> Any:
    """A copy of a node will not do, as the search goes on to change it."""
    if not any(node is each for each in _all_nodes(nodes)):
        raise readers.Unreadable
    return node["move"]


def _all_nodes(nodes: list[Node]) -> list[Node]:
    return nodes + [each for node in nodes for each in _all_nodes(node["next"])]


WRONG_TOTAL = Mistake(
    "wrong_total", "The total should be the sum of the tries of all the nodes."
)
LOWEST_UCB = Mistake("lowest_chosen", "You choose the node with the lowest score.")
LAST_OF_EQUALS = Mistake(
    "last_of_equals",
    "Of nodes with equal scores, you take the last, not the first.",
)
BEST_NODE = Exercise(
    "best_node",
    cases=_trees,
    random_case=lambda dice: [_random_nodes(dice, 0, 12)],
    read=lambda node: node,
    probe=lambda node, _answer, nodes: _move_of(node, nodes),
    mistakes=[
        WRONG_TOTAL.edit("], total)", "], len(nodes))", '], node["tries"])'),
        LOWEST_UCB.edit("max(", "min("),
        LAST_OF_EQUALS.starting_with("nodes = nodes[::-1]"),
    ],
    hints=[
        N_("Use one loop to add up the tries, and a second loop for the scores."),
        N_('A node scores my.ucb(node["won"], node["tries"], total).'),
        N_("With a list of scores, scores.index(max(scores)) is the best index."),
    ],
)


FIRST_LEVEL = Mistake(
    "one_move_only", "You stop after one move. Go on with the nodes that follow it."
)
LAST_LEFT_OUT = Mistake("last_node_left_out", "Your path lacks its last node.")
WALK_DOWN = Exercise(
    "walk_down",
    cases=_trees,
    random_case=lambda dice: [_random_nodes(dice, 0, 24)],
    read=readers.items,
    probe=lambda path, _answer, nodes: [_move_of(node, nodes) for node in path],
    describe=lambda seen: _("the nodes of the moves {moves}").format(moves=seen.value),
    mistakes=[
        FIRST_LEVEL.edit("while nodes", "if nodes"),
        LAST_LEFT_OUT.edit("return path", "return path[:-1]"),
    ],
    hints=[
        N_("You do not know how deep the tree is, so use a while loop."),
        N_("Start with an empty path. Each turn of the loop adds one node to it."),
        N_('End each turn with nodes = node["next"]. Stop when nodes is [].'),
    ],
)


def _tried(nodes: Any) -> list[Any]:
    """The tree without its blank nodes, which a search may make early or late."""
    try:
        return [
            (node["move"], node["won"], node["tries"], _tried(node["next"]))
            for node in readers.items(nodes)
            if node["tries"]
        ]
    except (TypeError, LookupError):
        raise readers.Unreadable from None


def _with_use_of_order(tree: Any, answer: Callable[..., Any], *_case: Any) -> Any:
    """The tree, and whether the answer calls the function that it is given."""
    asked = []

    def order_of(game: Game) -> list[Point]:
        asked.append(game)
        return game.empty_points()

    answer(Game(3, 3), 1, order_of)
    return tree, bool(asked)


def _tree_text(tree: list[Any]) -> str:
    return ", ".join(
        _("{move} won {won} of {tries}").format(move=move, won=won, tries=tries)
        + (f" [{_tree_text(replies)}]" if replies else "")
        for move, won, tries, replies in tree
    )


def _describe_tree(seen: Observation) -> str:
    return _tree_text(_tried(seen.returned)) or _("no node has any tries")


NEVER_GROWS = Mistake(
    "tree_never_grows",
    'The replies never get any games. Give the last node of the path its "next".',
)
OWN_ORDER = Mistake(
    "order_not_used", "You never call order_of. Get each game's order from it."
)
ONE_GAME = Mistake(m.RETURNS_EARLY.id, N_("Only one game is in the tree you return."))
TREE_SEARCH = Exercise(
    "tree_search",
    cases=lambda: [
        (Game.from_moves(moves, size, connect=3), games, Game.empty_points)
        for moves, size, games in [
            *(("c3 a3 a2 b3 c1 c2", (3, 3), games) for games in (1, 2, 4, 12)),
            *(("a1 b2 d3", (3, 4), 20), ("b2 b3", (3, 4), 25)),
        ]
    ],
    read=_tried,
    probe=_with_use_of_order,
    detect=lambda trials: (
        [OWN_ORDER] * any(t.got.value and not t.got.value[1] for t in trials)
    ),
    describe=_describe_tree,
    mistakes=[
        NEVER_GROWS.edit("new_nodes(trial)", "[]"),
        OWN_ORDER.edit("order_of(trial)", "trial.empty_points()"),
        PART_OF_PATH.edit("(path, winner)\n", "(path[:1], winner)\n"),
        ONE_GAME.edit("range(games)", "range(1)"),
    ],
    hints=[
        N_("Make the nodes once, before the loop. The four steps go inside the loop."),
        N_("Get the path, copy the game, and play each node's move on the copy."),
        N_('Set path[-1]["next"] after those moves. Then play out, and record.'),
    ],
)


WRONG_MEASURE = Mistake(
    "wrong_thing_counted", "You choose by the games won, and not by the tries."
)
LEAST_TRIED = Mistake("lowest_chosen", "You follow the move that was tried least.")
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
