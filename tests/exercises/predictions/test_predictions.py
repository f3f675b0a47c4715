"""Every answer that a prediction gives is worked out again here, another way."""

import contextlib
import io
import math
import re
from itertools import count, product
from pathlib import Path

import pytest
from ipywidgets import Button

import gomoku_lesson as gl
from gomoku_lesson import BLACK, WHITE
from gomoku_lesson.lessons.predictions import PREDICTIONS
from gomoku_lesson.players import classic, classic_scores
from tests.exercises.predictions import learning_proofs

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"


def run(prediction, **variables):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(prediction.code, variables)
    return variables, printed.getvalue()


def printed_number(prediction):
    return int(run(prediction)[1])


def stones_after(prediction):
    board = prediction.position.board.tolist() if prediction.position else None
    board = run(prediction, board=board, BLACK=BLACK)[0]["board"]
    points = product(range(len(board)), range(len(board[0])))
    return [(row, col) for row, col in points if board[row][col]]


def place_of(prediction, words):
    return [words in choice for choice in prediction.choices].index(True)


def value(game, known={}):  # noqa: B006 (the default is the cache)
    """1 if Black wins with best play, -1 if White does."""
    if game.is_over:
        return {BLACK: 1, WHITE: -1, None: 0}[game.winner]
    if repr(game) not in known:
        values = [value(after(game, move)) for move in game.empty_points()]
        known[repr(game)] = max(values) if game.to_move == BLACK else min(values)
    return known[repr(game)]


def after(game, move):
    game = game.copy()
    game.play(move)
    return game


def moves_where(prediction, test):
    game = prediction.position
    return [move for move in game.empty_points() if test(after(game, move))]


def across(game, point):
    lines = gl.win_lines(game.size, game.connect).tolist()
    return [line for line in lines if line[0][0] == line[1][0] and [*point] in line]


def highest_defence(prediction):
    defence = classic_scores(prediction.position)[1]
    points = prediction.position.empty_points()
    return [point for point in points if defence[point] == defence.max()]


def edge_of_first_move(prediction):
    wins = gl.random_games(100_000, seed=1).black_wins
    return place_of(prediction, f"About {round(wins, -3):,}")


def black_wins(_prediction):
    records = gl.load_games(NOTEBOOKS / "games" / "self_play.sgf")
    assert len(records) == 10
    return [record.game().winner for record in records].count(BLACK)


def first_best(prediction):
    attack, defence = classic_scores(prediction.position)
    return [
        max(prediction.position.empty_points(), key=lambda p: attack[p] + defence[p])
    ]


def ends_read(_prediction):
    sure, read = -1, 0
    for branch in [[4, 6, 7], [3, 8, 9], [5, 2, 8]]:
        too_low = [place for place, end in enumerate(branch, 1) if end <= sure]
        read += min(too_low, default=3)
        sure = max(sure, min(branch))
    return read


def wins_by_fours(game):
    """Has Black's last move made a four, from which more fours win?"""

    def fives(game):
        game = game.copy()
        game.pass_turn()
        found = []
        for move in game.empty_points():
            game.play(move)
            found += [move] * game.is_over
            game.undo()
        return found

    if 4 not in game.counts(BLACK) or not (blocks := fives(game)):
        return False
    blocked = after(game, blocks[0])
    lines = zip(gl.win_lines(game.size).tolist(), blocked.counts(BLACK), strict=True)
    moves = {tuple(point) for line, stones in lines if stones == 3 for point in line}
    moves &= set(blocked.empty_points())
    return len(blocks) > 1 or any(wins_by_fours(after(blocked, m)) for m in moves)


def uneven_matches(prediction):
    uneven = [max(sum(way), 10 - sum(way)) >= 7 for way in product([0, 1], repeat=10)]
    assert sum(uneven) == 352
    return place_of(prediction, f"in {round(len(uneven) / sum(uneven))}")


PROOFS = {
    **learning_proofs.PROOFS,
    "row_then_column": stones_after,
    "shared_rows": lambda p: len(stones_after(p)),
    "click_off_the_left": lambda p: place_of(
        p, {0: "left edge", 5: "right edge"}[stones_after(p)[0][1]]
    ),
    "ways_to_win": lambda p: len(gl.win_lines()),
    "starts_in_a_row": lambda p: sum(start + 3 in range(6) for start in range(6)),
    "lines_at_a_point": lambda p: len(across(p.position, p.rings[0])),
    "diagonal_count": lambda p: sum(
        (line[1] - line[0]).tolist() == [1, 1] for line in gl.win_lines()
    ),
    "diagonal_wraps": lambda p: stones_after(p)[-1:],
    "lines_at_the_centre": lambda p: gl.wins_array()[7, 7].sum(),
    "counters_that_change": lambda p: sum(p.position.counts(BLACK)),
    "lines_that_die": lambda p: sum(
        any(p.position.board[row][col] == WHITE for row, col in line)
        for line in across(p.position, p.rings[0])
    ),
    "marked_with_six": printed_number,
    "winning_stone": lambda p: moves_where(p, lambda game: game.winner == BLACK),
    "run_off_the_edge": printed_number,
    "the_point_itself": lambda p: 1 + (p.position.board == BLACK).sum(),
    "first_move_edge": edge_of_first_move,
    "handing_over": lambda p: run(p, Button=Button)[1].count("hello"),
    "button_fifteen": lambda p: [p.position.empty_points()[15]],
    "late_binding": printed_number,
    "where_to_block": highest_defence,
    "defence_score": lambda p: classic_scores(p.position)[1][p.rings[0]],
    "first_move": first_best,
    "blind_spot": lambda p: [classic(p.position)],
    "only_winning_move": lambda p: moves_where(p, lambda game: value(game) == 1),
    "both_sides_choose": lambda p: max(map(min, [[4, 6], [9, 1], [7, 2]])),
    "answer_to_a_corner": lambda p: moves_where(p, lambda game: value(game) < 1),
    "size_of_the_tree": lambda p: next(
        moves for moves in count() if math.perm(225, moves + 1) > 549_946
    ),
    "find_a_name": lambda p: gl.Game.from_moves("c8", p.position.size).moves,
    "black_wins_of_ten": black_wins,
    "points_that_touch": lambda p: sum(
        p.position.board[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2].any()
        for row, col in p.position.empty_points()
    ),
    "ends_that_matter": ends_read,
    "first_four": lambda p: moves_where(p, wins_by_fours),
    "seven_to_three": uneven_matches,
    "games_needed": lambda p: place_of(
        p, f"{next(n for n in count(20, 20) if n // 10 >= 2 * n**0.5)} games"
    ),
    "false_three": lambda p: place_of(
        p, "Yes" if p.position.why_forbidden(p.rings[0]) else "No"
    ),
}


@pytest.mark.parametrize("name", PREDICTIONS)
def test_the_answer_is_true(name):
    assert PROOFS[name](PREDICTIONS[name]) == PREDICTIONS[name].answer


def test_each_is_asked_once_in_its_own_lesson():
    asked = [
        (name, int(source.name[:2]))
        for source in NOTEBOOKS.glob("source/*.md")
        for name in re.findall(r'predict\("(\w+)"\)', source.read_text("utf-8"))
    ]
    assert sorted(asked) == sorted((p.id, p.lesson) for p in PREDICTIONS.values())
