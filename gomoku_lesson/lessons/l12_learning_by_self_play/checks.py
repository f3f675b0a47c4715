"""Lesson 12: inputs, a value, the rule that learns its weights, and self-play."""

from typing import Any

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Exercise, Mistake
from gomoku_lesson.language import N_

Numbers = list[float]


def _random_counters(dice: Dice) -> tuple[list[int], list[int]]:
    kinds = [(a, b) for a in range(5) for b in range(5) if a + b <= 5]
    lines = dice.several([each for each in kinds if 0 in each] * 2 + kinds, 1, 12)
    return [mine for mine, _theirs in lines], [theirs for _mine, theirs in lines]


SIDES = Mistake("sides_swapped", "My lines and my opponent's have changed places.")
WRONG_PLACE = Mistake(
    "off_by_one",
    "A line is counted in the wrong place. Which index is for lines of one stone?",
)
EMPTY_LINES = Mistake(
    "empty_lines_counted",
    "A line with no stones is counted too. It belongs to neither player.",
)
NOT_LINES = Mistake(
    "wrong_thing_counted", "Each line should add exactly 1 to its input."
)
LINE_INPUTS = Exercise(
    "line_inputs",
    cases=lambda: [
        *(([1], [0]), ([0], [1]), ([0], [0]), ([2], [1]), ([4], [0]), ([0], [4])),
        *(([2, 2, 0, 1], [0, 0, 3, 1]), ([1, 0, 0, 3, 0], [2, 2, 2, 0, 0])),
    ],
    random_case=_random_counters,
    read=readers.fractions,
    mistakes=[
        m.DEAD_LINES.edit_all({" and theirs[k] == 0": "", " and mine[k] == 0": ""}),
        SIDES.starting_with("mine, theirs = theirs, mine"),
        WRONG_PLACE.edit(" - 1]", "]")
        .edit("+ 3", "+ 4")
        .edit_all({" - 1]": "]", "+ 3": "+ 4"}),
        EMPTY_LINES.edit_all({"mine[k] > 0 and ": "", "theirs[k] > 0 and ": ""}),
        NOT_LINES.edit_all({"1] += 1": "1] += mine[k]", "3] += 1": "3] += theirs[k]"}),
        NOT_LINES.edit_all({"1] += 1": "1] = 1", "3] += 1": "3] = 1"}),
        m.RETURNS_EARLY.edit("return inputs", "    return inputs"),
    ],
    hints=[
        N_("A line is mine if I have stones on it and my opponent has none."),
        N_("My lines of 1 to 4 stones are counted at the indices 0 to 3."),
        N_("Their lines of 1 to 4 stones are counted at the indices 4 to 7."),
    ],
)


def _random_weights(dice: Dice, length: int) -> Numbers:
    quarters = (dice.roll(0, 8) * dice.pick((1, -1)) for _weight in range(length))
    return [readers.number(each / 4) for each in quarters]


def _random_inputs(dice: Dice, length: int) -> Numbers:
    return [dice.roll(0, 6) for _input in range(length)]


def _random_position(dice: Dice) -> tuple[Numbers, Numbers]:
    length = dice.pick((2, 3, 8))
    return _random_weights(dice, length), _random_inputs(dice, length)


NOT_SQUASHED = Mistake(
    "not_squashed", "You return the total itself, which can be far outside -1 to 1."
)
BAD_SQUASH = Mistake(
    "wrong_squash",
    "The total is right, but it is squashed wrongly. Look at the brackets, and at "
    "what happens below zero.",
)
NOT_MULTIPLIED = Mistake(
    "input_not_used", "Each weight must be multiplied by its own input."
)
LAST_ONLY = Mistake(
    "scores_not_added", "Each product replaces the total. They should add up."
)
POSITION_VALUE = Exercise(
    "position_value",
    cases=lambda: [
        *(([2, -1], [3, 3]), ([1, -2], [1, 2]), ([0, 0], [4, 1]), ([0.5, -2], [2, 1])),
        ([0, 0.25, 0.5, 1, 0, -0.25, -0.75, -4], [20, 6, 2, 1, 17, 3, 1, 2]),
    ],
    random_case=_random_position,
    read=readers.fraction,
    mistakes=[
        NOT_SQUASHED.edit(" / (1 + abs(total))", ""),
        BAD_SQUASH.edit("abs(total)", "total").edit(
            "(1 + abs(total))", "1 + abs(total)"
        ),
        BAD_SQUASH.edit("return total", "return abs(total)"),
        NOT_MULTIPLIED.edit(" * inputs[i]", "", " + inputs[i]"),
        LAST_ONLY.edit("total +=", "total ="),
        m.RETURNS_EARLY.edit("return total", "    return total"),
    ],
    hints=[
        N_("Start a total at 0, and loop over range(len(weights))."),
        N_("Add weights[i] * inputs[i] to the total each time."),
        N_("Squash it once, after the loop. Keep the brackets around 1 + abs(total)."),
    ],
)


def _random_rates(dice: Dice, length: int) -> Numbers:
    return [dice.pick((0.5, 0.25, 0.125)) for _rate in range(length)]


def _random_nudge(dice: Dice) -> tuple[Any, ...]:
    weights, inputs = _random_position(dice)
    target = dice.pick((1, -1, 0, 0.5))
    return weights, inputs, target, _random_rates(dice, len(weights))


WRONG_WAY = Mistake(
    "learns_backwards", "Your weights move the value away from the target."
)
NO_ERROR = Mistake(
    "error_not_used",
    "The step should depend on the error: how far the value is from the target.",
)
NO_INPUT = Mistake(
    "input_not_used",
    "A weight whose input is 0 had no part in the error, yet yours moves.",
)
NO_RATE = Mistake("rate_not_used", "Each step must be multiplied by its own rate.")
FORGETS = Mistake(
    "old_weights_lost", "The step replaces the weight. It should be added to it."
)
MOVING_ERROR = Mistake(
    "error_recomputed",
    "The error changes as you go. Work it out once, before any weight moves.",
)
IN_PLACE = Mistake(
    "input_altered",
    "You change the list of weights. Build a new one, and return it.",
)
NUDGE = Exercise(
    "nudge",
    cases=lambda: [
        ([0, 0], [2, 0], 1, [0.1, 0.1]),
        ([1, 2], [1, 0], -1, [0.5, 0.5]),
        ([1, -1], [4, 1], 0, [0.25, 0.5]),
        ([1, 0], [1, 3], 0.5, [0.5, 0.25]),
    ],
    random_case=_random_nudge,
    read=readers.fractions,
    mistakes=[
        WRONG_WAY.edit("+ rates", "- rates"),
        NO_ERROR.edit("* error", "* target", ""),
        NO_INPUT.edit("error * inputs[i]", "error"),
        NO_RATE.edit("rates[i] * ", ""),
        FORGETS.edit("weights[i] + ", ""),
        MOVING_ERROR.edit(
            "new_weights.append",
            "error = target - my.position_value(new_weights + weights[i:], inputs)"
            "\n        new_weights.append",
        ),
        IN_PLACE,
    ],
    hints=[
        N_("If the target is above the value, the error should be above zero."),
        N_("A step is three things multiplied: a rate, the error and an input."),
        N_("Each new weight is weights[i] plus a step from rates[i] and inputs[i]."),
    ],
)


def _random_game(dice: Dice) -> tuple[Any, ...]:
    positions = [_random_inputs(dice, 2) for _move in range(dice.roll(1, 4))]
    return _random_weights(dice, 2), positions, _random_rates(dice, 2)


SAME_SIDE = Mistake(
    "turns_do_not_alternate",
    "What is good for one player is being taught as good for the other one too.",
)
LOSER_PRAISED = Mistake(
    "wrong_value", "The last position is the loser's, so its target is a loss."
)
RESULT_ONLY = Mistake(
    "value_not_passed_back",
    "Each target should come from the value of the position that followed it.",
)
FORWARDS = Mistake(
    "wrong_order", "You go through the game from its start. Only its end is known."
)
LEARN_FROM_GAME = Exercise(
    "learn_from_game",
    cases=lambda: [
        ([0, 0], [[1, 0], [0, 1]], [1, 1]),
        ([0, 0], [[0, 1]], [1, 1]),
        ([1, -1], [], [1, 1]),
        ([1, -1], [[2, 0], [1, 1], [0, 3]], [0.5, 0.25]),
    ],
    random_case=_random_game,
    read=readers.fractions,
    mistakes=[
        SAME_SIDE.edit("-my.position", "my.position"),
        LOSER_PRAISED.edit("target = -1", "target = 1", "target = 0"),
        RESULT_ONLY.edit("-my.position_value(weights, inputs)", "-target", "target"),
        FORWARDS.edit("reversed(positions)", "positions"),
        m.RETURNS_EARLY.edit("reversed(positions)", "positions[-1:]"),
    ],
    hints=[
        N_("Who made the move before the loser's last one?"),
        N_("If a position is worth -0.5 to you, what is it worth to your opponent?"),
        N_("One minus sign is missing, where the next target is set."),
    ],
)


LAST_KEPT = Mistake(
    "last_move_kept", "The position after the winning move is in your list."
)
DRAW_KEPT = Mistake("no_draw", "A drawn game should give an empty list.")
SELF_PLAY_GAME = Exercise(
    "self_play_game",
    cases=lambda: [
        (Game.from_moves(moves, size, connect), lambda game: game.empty_points()[0])
        for moves, size, connect in [
            *(
                (text, (3, 3), 3)
                for text in ("", "b1 a3 c1", "b3 a3 a2 c2 b2 b1 a1 c3")
            ),
            *(("b2", (3, 3), 3), ("a1", (3, 4), 3), ("c1", (5, 6), 5)),
        ]
    ],
    read=lambda positions: [readers.fractions(x) for x in readers.items(positions)],
    mistakes=[
        SIDES.edit("inputs(mine, theirs))", "inputs(theirs, mine))"),
        LAST_KEPT.edit("if not trial.is_over", "if True"),
        DRAW_KEPT.edit("trial.winner is None", "False"),
    ],
    hints=[
        N_("Start with a copy and an empty list. Loop while the copy is not over."),
        N_("Store to_move before you play: after the move, it is the other colour."),
        N_(
            "Append only if the game is still not over. Test for a draw after the loop."
        ),
    ],
)


OLD_PLAYER = Mistake(
    "old_weights_play",
    "Every game is played with the first weights. Make each player from the newest.",
)
ONE_SEED = Mistake("seed_not_used", "Each game should be played with its own seed.")
NOT_KEPT = Mistake(
    "learning_not_kept",
    "You return the weights that you began with. Keep what learn_from_game returns.",
)
SELF_PLAY_LOOP = Exercise(
    "self_play_loop",
    cases=lambda: [
        (weights, Game.from_moves(moves, size, connect=3), seeds, [0.125, 0.25] * 4)
        for weights, moves, size, seeds in [
            *(([0] * 8, "", (3, 3), seeds) for seeds in ([], [5], [5, 6, 7])),
            ([0, -1, 0, 0, 0, 1, 0, 0], "b2", (3, 4), [4, 9, 2, 8]),
        ]
    ],
    read=readers.fractions,
    mistakes=[
        OLD_PLAYER.edit_all({"": "old = weights", "(weights, seed)": "(old, seed)"}),
        ONE_SEED.edit(", seed)", ", 0)", ", seeds[0])", ", seeds.index(seed))"),
        NOT_KEPT.edit("weights = my.learn_from_game", "my.learn_from_game"),
        m.RETURNS_EARLY.edit("in seeds", "in seeds[:1]"),
    ],
    hints=[
        N_("Each turn of the loop makes a player, plays a game, and learns from it."),
        N_("my.self_play_game gives the positions that my.learn_from_game needs."),
        N_("my.learn_from_game returns new weights. Store them in weights."),
    ],
)
