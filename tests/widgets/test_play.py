import random
import re
import threading
from pathlib import Path

import nbformat
import pytest

from gomoku_lesson import BLACK, WHITE, Game, GomokuError, win_lines, wins_array
from gomoku_lesson.players import LEVELS, classic
from gomoku_lesson.running.stopping import stop_requested
from gomoku_lesson.widgets import play
from gomoku_lesson.widgets.surface.scene import grid_of
from tests.widgets.helpers import (
    BLACK_WINS,
    choose,
    click,
    control,
    controls,
    first_free,
    press,
    scene,
    surface,
    wait_for_computer,
    wait_for_message,
    wait_until,
)


def test_two_people_play_to_a_win():
    board = play()
    click(board, BLACK_WINS + " a9")
    assert board.game.winner == BLACK
    assert len(board.game.moves) == 9
    assert scene(board)["winning_line"] == [[7, col] for col in range(7, 12)]
    assert scene(board)["announcement"] == "Black played l8. Black wins."
    assert not scene(board)["ghost"]


def test_an_occupied_point_is_refused_with_a_message():
    board = play()
    click(board, "h8 h8")
    assert board.game.moves == [(7, 7)]
    assert "already holds a stone" in scene(board)["message"]
    click(board, "h9")
    assert scene(board)["message"] == ""


def test_the_board_follows_its_game_and_keeps_it_after_new_game():
    game = Game.from_stones("a1", "b2", to_move=WHITE)
    board = play(game)
    game.play("h8")
    assert scene(board)["stones"] == [[14, 0, 1, 0], [13, 1, 2, 0], [7, 7, 2, 1]]
    press(board, "New game")
    assert board.game is game
    assert game.moves == []
    assert len(scene(board)["stones"]) == 2


def test_redo_lasts_until_another_move_is_played():
    board = play()
    click(board, "h8 i9 j10")
    board.game.pass_turn()
    press(board, "New game")
    for _step in range(4):
        press(board, "Redo")
    assert board.game.moves == [(7, 7), (6, 8), (5, 9), None]
    press(board, "Undo")
    assert not control(board, "Redo").disabled
    board.game.play("a1")
    assert control(board, "Redo").disabled


def test_clicks_between_two_people_count_though_none_was_answered_yet():
    board = play()
    click(board, "h8 i9 j10 a1", stamp=scene(board)["stamp"])
    assert len(board.game.moves) == 4


def test_a_click_made_before_a_cell_or_the_computer_moved_is_dropped():
    board = play(white=first_free)
    seen = scene(board)["stamp"]
    click(board, "h8")
    wait_for_computer(board)
    click(board, "i8", stamp=seen)
    assert board.game.moves == [(7, 7), (0, 0)]

    board = play()
    seen = scene(board)["stamp"]
    board.game.play("h8")
    click(board, "i8", stamp=seen)
    assert board.game.moves == [(7, 7)]


def test_undo_and_redo_step_over_the_computers_move():
    board = play(black=first_free)
    wait_for_computer(board)
    assert control(board, "Undo").disabled
    click(board, "h8")
    wait_for_computer(board)
    press(board, "Undo")
    assert board.game.moves == [(0, 0)]
    press(board, "Redo")
    assert board.game.moves == [(0, 0), (7, 7), (0, 1)]


@pytest.mark.parametrize("button", ["Undo", "New game"])
def test_undo_and_new_game_cancel_a_thought(button):
    started, asked_to_stop = threading.Event(), threading.Event()

    def slow(game):
        started.set()
        try:
            wait_until(stop_requested)
        finally:
            asked_to_stop.set()
        return first_free(game)

    board = play(white=slow)
    click(board, "h8 i8")
    assert started.wait(30)
    assert board.game.moves == [(7, 7)]
    assert scene(board)["status"] == "White is thinking…"
    thought = board._live.thought
    press(board, button)
    assert thought.wait(30)
    assert asked_to_stop.is_set()
    assert board.game.moves == []


def test_two_computers_play_a_game_out_and_undo_holds_them():
    board = play(size=4, connect=3, black=first_free, white="classic")
    wait_until(lambda: board.game.is_over)
    length = len(board.game.moves)
    press(board, "Undo")
    assert (len(board.game.moves), scene(board)["thinking"]) == (length - 1, False)
    press(board, "Let the computer play")
    wait_until(lambda: board.game.is_over)


def test_the_picker_offers_every_level_and_seats_the_one_chosen():
    board = play(Game.from_moves("h8"))
    names = [name for name, _place in control(board, "White").options]
    assert names == ["A person", *(level.label for level in LEVELS.values())]
    choose(board, "White", LEVELS["classic"].label)
    wait_for_computer(board)
    assert board.game.moves[1] == classic(Game.from_moves("h8"))


def test_an_older_board_on_the_same_game_follows_but_does_not_play():
    game = Game()
    old = play(game, white=first_free, referee=lambda *move: True)
    new = play(game)
    click(new, "h8")
    assert not game.is_over
    assert not scene(old)["thinking"]
    assert scene(old)["stones"] == [[7, 7, 1, 1]]


def test_clicks_and_a_cell_at_once_keep_the_board_true():
    board = play(size=9, connect=9)

    def from_a_cell():
        for _move in range(20):
            with board.game.lock:
                board.game.play(board.game.empty_points()[-1])

    cell = threading.Thread(target=from_a_cell)
    cell.start()
    click(board, " ".join(f"{col}{row}" for col in "abcdefgh" for row in (8, 9)))
    cell.join()
    drawn = {(row, col): color for row, col, color, _number in scene(board)["stones"]}
    assert drawn == {point: board.game.board[point] for point in board.game.moves}


@pytest.mark.parametrize(("size", "connect"), [(15, 5), ((5, 8), 4)])
def test_the_xray_lists_exactly_the_lines_with_one_colour(size, connect):
    game, chance = Game(size, connect), random.Random(3)
    while len(game.moves) < 12 and not game.is_over:
        game.play(chance.choice(game.empty_points()))
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
    starts, counts = [], []
    for line in win_lines(size, connect):
        stones = [game.board[row][col] for row, col in line if game.board[row][col]]
        starts.append((*line[0], steps.index(tuple(line[1] - line[0]))))
        sign = -1 if WHITE in stones else 1
        counts.append(sign * len(stones) if len(set(stones)) < 2 else None)
    assert list(grid_of(game, None)["line_starts"]) == starts
    assert scene(play(game, xray=True))["live_counts"] == counts


def test_a_forbidden_point_is_explained_loses_and_can_be_undone():
    board = play(Game.from_moves("h8 a1 i8 a3 g9 a5 g10 a7", rule="renju"))
    [[row, col, why]] = scene(board)["forbidden"]
    assert (row, col) == (7, 6)
    assert "double three" in why
    click(board, "g8")
    assert board.game.winner == WHITE
    assert "double three" in scene(board)["status"]
    press(board, "Undo")
    assert not board.game.is_over


def test_changing_the_rule_keeps_every_move():
    moves = "h8 a1 i8 a3 g9 a5 g10 a7 g8 a9"
    board = play(Game.from_moves(moves))
    control(board, "Options").value = True
    choose(board, "Rule", "Renju")
    assert (board.game.winner, len(board.game.moves)) == (WHITE, 9)
    choose(board, "Rule", "Standard")
    press(board, "Redo")
    assert board.game.moves == Game.from_moves(moves).moves


def test_a_rule_that_does_not_fit_is_refused():
    board = play(connect=4)
    control(board, "Options").value = True
    choose(board, "Rule", "Renju")
    assert board.game.rule == control(board, "Rule").value == "freestyle"
    assert "five in a row" in scene(board)["message"]


def test_the_largest_score_is_where_classic_plays():
    game = Game.from_moves("h8 a1 i8 a3 j8 g8 k8")
    board = play(game)
    control(board, "Options").value = True
    control(board, "The classic player's scores").value = True
    best = max(scene(board)["scores"], key=lambda score: score[2])
    assert tuple(best[:2]) == classic(game) == (7, 11)


def test_a_hint_says_why_draws_the_line_and_goes_at_the_next_move():
    board = play(Game.from_moves("h8 a1 i8 a3 j8 g8 k8"))
    press(board, "Hint")
    wait_for_message(board, "blocks the four")
    assert scene(board)["rings"] == [[7, 11]]
    assert scene(board)["bands"] == [[[7, 7], [7, 11], 0]]
    click(board, "l8")
    assert scene(board)["rings"] == scene(board)["bands"] == []


def test_a_review_shows_the_earlier_position_and_leaves_the_game_alone():
    board = play(Game.from_moves("h8 a1 i8 a3 j8 a5 k8 a7 o15 c1 l8"))
    press(board, "Review")
    wait_until(lambda: scene(board)["sequence"])
    remarks = board._remarks
    remarks.label = "Move 9: missed a win"
    assert len(scene(board)["stones"]) == 8
    assert scene(board)["rings"] == [[0, 14]]
    assert scene(board)["sequence"][0] in ([7, 6, BLACK, 1], [7, 11, BLACK, 1])
    click(board, "e5")
    assert len(scene(board)["stones"]) == len(board.game.moves) == 11


def test_a_review_shows_its_progress():
    board, said = play(Game.from_moves(BLACK_WINS)), []
    surface(board).observe(lambda new: said.append(new["new"]["message"]), "scene")
    press(board, "Review")
    wait_until(lambda: "Reviewing the game… 90%" in said and "…" not in said[-1])
    assert "Reviewing the game… 30%" in said


def test_the_saved_output_holds_the_position_and_a_picture(monkeypatch):
    monkeypatch.setattr("gomoku_lesson.widgets.board.live_game.PAUSE_SECONDS", 0.05)
    data, _metadata = play(size=5, connect=4, black=first_free)._repr_mimebundle_()
    assert data["text/plain"] == repr(Game.from_moves("a5", size=5, connect=4))
    assert "Black: a5" in data["text/html"]
    assert "data:image/png" in data["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in data


def test_a_closed_board_lets_go_of_its_game():
    board = play(white=first_free, referee=lambda *move: True)
    board.close()
    board.game.play("h8")
    assert not board.game.is_over
    assert board._live.thought is None


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"game": 9}, "size=9"),
        ({"white": "clasic"}, '"classic"'),
        ({"black": (7, 7)}, "without brackets"),
        ({"referee": True}, "without brackets"),
        ({"labels": "numbers"}, '"letters"'),
        ({"game": Game(), "rule": "renju"}, "keeps its own"),
        ({"size": 100}, "3 to 26"),
    ],
)
def test_bad_settings_name_the_cause(settings, cause):
    with pytest.raises(GomokuError, match=cause):
        play(**settings)


def test_the_play_only_page_shows_a_board_that_reaches_no_files():
    page = Path(__file__).parents[2] / "deploy" / "play.ipynb"
    [cell] = nbformat.read(page, as_version=4).cells
    *set_up, shown = cell.source.splitlines()
    names = {}
    exec("\n".join(set_up), names)
    board = eval(shown, names)
    control(board, "Save and open").value = True
    assert not {"Save", "Open"} & {
        getattr(c, "description", "") for c in controls(board)
    }
    click(board, "h8")
    wait_until(lambda: len(board.game.moves) == 2)


def test_the_xray_asks_the_rule():
    moves, counts = "d8 a1 e8 a3 f8 a5 h8 a7 i8 a9", {}
    through_g8 = wins_array()[7, 6].nonzero()[0]
    for rule in ("freestyle", "standard"):
        live = scene(play(Game.from_moves(moves, rule=rule), xray=True))["live_counts"]
        counts[rule] = sum(live[k] is not None for k in through_g8)
    assert counts == {"freestyle": 20, "standard": 15}


def test_every_message_names_points_as_the_board_labels_them():
    game = Game.from_moves("h8 a1 i8 a3 j8 g8 k8")
    board = play(game, labels="index", referee=lambda *move: False)
    said = []
    press(board, "Hint")
    wait_for_message(board, "(7, 11)")
    for move in ("h8", "o1", "l8", "o2"):
        said.append(scene(board))
        click(board, move)
    board = play(labels="index", white=lambda game: "h8")
    click(board, "h8")
    wait_for_message(board, "(7, 7)")
    said.append(scene(board))
    board = play(Game.from_moves(BLACK_WINS), labels="index")
    press(board, "Review")
    wait_until(lambda: scene(board)["sequence"])
    for shown in [*said, scene(board)]:
        words = " ".join(shown[part] for part in ("message", "referee", "announcement"))
        assert re.search(r"\(\d+, \d+\)", shown["message"] + shown["referee"])
        assert not re.search(r"\b[a-o]\d+\b", words)
