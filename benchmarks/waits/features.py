"""The cells that are timed. `gl` is the package, and inputs.py makes the games."""

from typing import NamedTuple


class Feature(NamedTuple):
    """`code` with `small` in place of {}, cold and then warm, and then with `large`."""

    name: str
    code: str
    small: str = ""
    large: str = ""
    setup: str = ""  # not timed


class Comparison(NamedTuple):
    """`code` with `ours` in place of {}, against the same with `baseline`."""

    name: str
    code: str
    ours: str
    baseline: str
    target: float | None = None
    setup: str = ""


PRELUDE = """
import random
from math import inf
import numpy as np
import gomoku_lesson as gl
from gomoku_lesson import BLACK, EMPTY, WHITE, Game
from benchmarks.waits.in_kernel import *
from tests.widgets import watched_programs as programs
"""
BASELINE = Feature(
    "baseline: a plot and a Button",
    "import ipywidgets, matplotlib.pyplot as plt\n"
    "plt.plot([1, 3, 2]); plt.show(); ipywidgets.Button()",
)
PLAYERS = "from gomoku_lesson import players"
BOARD = f"{PLAYERS}; display(gl.play(folder=None))"
MY_FILE = """
gl.my.show()
import my_gomoku
wins = gl.wins_array(15)
lists = wins.tolist()
"""


def imported(module, name, small="", large="", arguments="{}"):
    code = f"from gomoku_lesson.{module} import {name}\n{name}({arguments})"
    return Feature(name, code, small, large)


def layers(size):
    return f"gl.wins_array({size})[:, :, :20]"


FEATURES = {
    "figures": [
        imported("figures", "draw_board", "early", "crowded, numbers=True"),
        Feature(
            "draw_board with heat and notes",
            "game = {}; heat = np.random.default_rng(0).random(game.size)\n"
            "notes = dict.fromkeys(game.empty_points(), '9')\n"
            "gl.draw_board(game, heat=heat, notes=notes)",
            "early",
            "Game(26)",
        ),
        imported("figures", "draw_line", "3", "2000, 26"),
        imported("figures", "draw_direction", "'across', 6, 4", "'down_left', 26"),
        imported("figures", "draw_starts", "'across', 6, 4", "'down_left', 26"),
        imported("figures", "draw_lines_through", "'h8'", "'m13', 26, 13"),
        imported("figures", "draw_lines_per_point", "size=6", "size=26"),
        imported("figures", "blank_boards", "1", "24, 26"),
        imported("figures", "draw_layers", layers(15), layers(26)),
        imported("figures", "draw_array", "Game(6)", "crowded"),
        imported("figures", "draw_click", "70, 40"),
        imported("figures", "draw_bars", "[3, 1]", "range(677)", "{}, 'x', 'y'"),
        imported("figures", "draw_tree", "[[1, 2], [3]]", "[[[1, 2]] * 4] * 5"),
        imported("figures", "save_gif", "short", "crowded", "{}, 'a.gif', 1, True"),
    ],
    "watch": [
        Feature(
            "watch: wins_array",
            "gl.watch(programs.wins_array, {}, 5)",
            "6, 6",
            "19, 19",
        ),
        Feature(
            "watch: alpha-beta",
            "gl.watch(programs.alpha_beta, Game.from_moves({}, 3, 3))",
            "'b2 a3'",
            "''",
        ),
        Feature(
            "watch: random games",
            "gl.watch(programs.monte_carlo, Game(), {})",
            "2",
            "500",
        ),
        Feature(
            "watch: an endless loop", "gl.watch(programs.never_moves, [[1]], 0, 0)"
        ),
    ],
    "explorers": [
        imported("widgets", "explore_lines", "6, 4", "26"),
        imported("widgets", "explore_wins", "gl.wins_array(4, 3)", "gl.wins_array(26)"),
        imported("widgets", "explore_layers", "3, 3", "4, 4"),
        imported("widgets", "explore_loops", "'across'", "'down_left', 15, 5"),
        imported("widgets", "explore_weights", "early", "crowded"),
        Feature("puzzles", "gl.puzzles(grade={})", "1", "6"),
    ],
    "my": [
        Feature("my.wins_array", "gl.my.wins_array({}, 5);", "6, 6", "26, 26"),
        Feature("my.show", "gl.my.show()"),
        Feature("hint and starter", "display(gl.hint('is_win')); gl.starter('is_win')"),
        Feature("progress", "gl.progress()"),
        Feature("hand_in", "gl.hand_in('Ada')"),
        Feature("get_newer_lessons", "gl.get_newer_lessons()"),
    ],
    "board": [
        Feature("play", "gl.play({}.copy(), folder=None)", "early", "crowded"),
        Feature("replay", "gl.replay({})", "'one.sgf'", "'many.sgf'"),
        *(
            Feature(f"board: {name}", code, small, large, BOARD)
            for name, code, small, large in [
                ("a click", "click(gl.play({}.copy()))", "early", "crowded"),
                (
                    "the searcher's reply",
                    "settle(gl.play({}.copy(6), black='searcher'));",
                    "early",
                    "late",
                ),
                ("Hint", "press(gl.play({}.copy()), 'Hint')", "early", "late"),
                ("Review", "press(gl.play({}.copy()), 'Review')", "short", "long"),
                ("Save a picture", "save(gl.play({}), '.png')", "short", "crowded"),
                ("Save a GIF", "save(gl.play({}), '.gif')", "short", "crowded"),
                ("Recent games", "use_recent_games({})", "'kept50'", "'kept5000'"),
            ]
        ),
    ],
    "library": [
        Feature("random_games", "gl.random_games({});", "1000", "200_000"),
        Feature("load_games", "games = gl.load_games({})", "'one.sgf'", "'many.sgf'"),
        Feature(
            "save_game",
            "gl.save_game([short] * {}, 'saved.sgf', overwrite=True)",
            "1",
            "5000",
        ),
        imported("players", "win_by_fours", "early", "crowded"),
        imported("players", "train", "games=20", "games=1000"),
        Feature(
            "a learned player's move",
            "student({})",
            "early",
            "crowded",
            f"{PLAYERS}; student = players.train(games=20, seed=0)",
        ),
        Feature(
            "match",
            f"{PLAYERS}\nrival = players.LEVELS['careful'].make(1)\n"
            "players.match(players.classic, rival, openings={})",
            "1",
            "30",
        ),
    ],
}

COMPARISONS = {
    "my": [
        Comparison(name, code, "gl.my", "my_gomoku", target, MY_FILE)
        for name, code, target in [
            (
                "my.lines_through on an array, against the file's",
                "for n in range(9000): {}.lines_through(wins, n % 15, 7)",
                1.5,
            ),
            (
                "my.wins_array, against the file's",
                "for n in range(200): {}.wins_array(15, 15, 5)",
                1.5,
            ),
            (
                "a move of lesson 7's player, against the file's",
                "for n in range(100): scoring_move({}, early, lists)",
                None,
            ),
        ]
    ],
    "board": [
        Comparison(
            "a board with 5,000 kept games, against 50",
            "for n in range(5): use_recent_games({})",
            "'kept5000'",
            "'kept50'",
            setup=BOARD,
        ),
    ],
}
