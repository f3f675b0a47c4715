"""Round trips on random games, and fuzzing of the readers."""

import os
import random
import warnings
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sgfmill import sgf_grammar

from gomoku_lesson import BLACK, WHITE, Game, GomokuError
from gomoku_lesson.records import RecordError, game_text, read_games
from tests.records.helpers import story

EFFORT = int(os.environ.get("FUZZ_EFFORT", 1))
quickly = settings(max_examples=60 * EFFORT, deadline=None, derandomize=True)
pytestmark = pytest.mark.filterwarnings("error::gomoku_lesson.records.RecordWarning")


@st.composite
def games(draw, set_up=True, passes=True, connects=(2, 3, 4, 5, 5, 5, 6)):
    sides = st.one_of(st.integers(3, 26), st.sampled_from([6, 15, 19, 20, 26]))
    connect = draw(st.sampled_from(connects))
    size = draw(st.tuples(sides, sides).filter(lambda size: max(size) >= connect))
    rule = draw(
        st.sampled_from(["freestyle", "standard", "renju"][: 2 + (connect == 5)])
    )
    chance = random.Random(draw(st.integers(0, 10**6)))
    points = Game(size, connect).empty_points()
    chance.shuffle(points)
    stones = [[], []]
    for _stone in range(draw(st.integers(0, connect + 1)) if set_up else 0):
        chance.choice(stones).append(points.pop())
    first = chance.choice([BLACK, WHITE]) if set_up else BLACK
    game = Game.from_stones(*stones, first, size, connect, rule)
    for point in points[: draw(st.sampled_from([0, 1, 2, 3, 30, 700]))]:
        if not game.is_over:
            game.pass_turn() if passes and chance.random() < 0.05 else game.play(point)
    return game


def reloaded(several, format):
    return [story(record.game()) for record in read_games(game_text(several, format))]


@quickly
@given(st.lists(games(), min_size=1, max_size=3))
def test_sgf_holds_any_games(several):
    assert reloaded(several, "sgf") == list(map(story, several))


@quickly
@given(st.lists(games(set_up=False).filter(lambda g: g.moves), min_size=1, max_size=3))
def test_move_lists_hold_games_without_set_up(several):
    assert reloaded(several, "txt") == list(map(story, several))


@quickly
@given(games(set_up=False, passes=False, connects=[5]), st.text("1, -Piskvorkyx\n"))
def test_psq_holds_plain_games_whatever_the_players_are_called(game, name):
    if game.rule == "freestyle" or game.is_over:
        [record] = read_games(game_text(game, "psq", black=name, white=name))
        assert story(record.game()) == story(game)
    else:
        with pytest.raises(RecordError, match="the rule"):
            game_text(game, "psq")


@quickly
@given(
    st.text(st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from("]\\[;)"))
)
def test_any_name_comes_back(name):
    [record] = read_games(game_text(Game.from_moves("h8"), black=name))
    assert (record.black, record.moves) == (name, [(7, 7)])


@quickly
@given(games())
def test_sgfmill_reads_the_same_moves_from_our_sgf(game):
    tree = sgf_grammar.parse_sgf_game(game_text(game).encode())
    values = [node.get("B", node.get("W"))[0] for node in tree.sequence[1:]]
    assert [(v[1] - 97, v[0] - 97) if v else None for v in values] == game.moves


SEEDS = [
    "(;SZ[9:7]CONNECT[4]RU[1]AB[aa:bb]PL[W]C[x\\]];W[cc](;B[];W[dd])(;B[ee]))"
    "(;QPR[hh,ii])",
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,12\n1,15,0\nA\nB\n-1\n2,Renju\n",
    "size=9x9 rule=renju connect=5\n1. a1 b2 c3\n4. pass d4 (ok) 1-0\n"
    "\nh8i9 a1\nb2 c3 d4\n",
    "a1 b2 c3\npass\nd4 e5 f6\n--\npass pass pass\npass\n",
    "棋盘 9 x 9, renju\nGame 1\nG1: B a1 W b2 (white)\n"
    "\nBlack: a1 c3\nWhite:\nb2\n十九路",
    '[Site "PlayOK"]\n[GameType "61,15"]\n1. h8 i9 2. j9 white 3. -- a1 1-0\n' * 2,
    "{[C5][a][b][先手胜][c][d];B(H,8)MARK[1];W(I,9)}\n" * 2,
]
PIECES = [
    *"()[];:,\\\n -09azBW（］٣²\0",
    "pass",
    "AE[",
    "SZ[",
    "9" * 5000,
    "tt",
    "size=",
]


@pytest.mark.parametrize(
    "seed", SEEDS, ids=["sgf", "psq", "numbered", "wrapped", "labels", "playok", "c5"]
)
def test_a_damaged_file_opens_or_gets_a_record_error(seed):
    chance, opened = random.Random(0), 0
    for _attempt in range(400 * EFFORT):
        text = seed
        for _change in range(chance.randint(1, 4)):
            start = chance.randrange(len(text) + 1)
            piece = chance.choice(
                [*PIECES, *[""] * 9, text[chance.randrange(40) :][:9]]
            )
            text = text[:start] + piece + text[start + chance.randrange(4) :]
        data = text.encode() + chance.randbytes(chance.choice([0, 0, 0, 3]))
        with warnings.catch_warnings(action="ignore"):
            try:
                records = read_games(data, "fuzz")
            except RecordError as error:
                assert str(error).startswith("fuzz, line ")
                continue
            opened += 1
            for record in records:
                repr(record)
                with suppress(GomokuError):  # a set-up in which both sides have won
                    assert len(record.game().moves) <= 2 * len(record.moves)
    assert opened > 10
