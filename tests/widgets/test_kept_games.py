"""A game lives in the folder: whatever is pressed or run, there is a way back to it."""

import itertools
import random
import shutil
from pathlib import Path

import pytest

from gomoku_lesson import Game, load_games, play, replay, save_game
from gomoku_lesson.records import read_games
from gomoku_lesson.widgets.autosave import recent
from tests.widgets.helpers import (
    BLACK_WINS,
    choose,
    click,
    control,
    controls,
    first_free,
    press,
    scene,
    send,
    upload,
    wait_for_computer,
    with_files_open,
)

FOLDER = Path("recent-games")


def moves(text):
    return Game.from_moves(text).moves


def kept():
    """The moves of every file, read as any game file is."""
    return sorted(load_games(path)[0].moves for path in FOLDER.glob("*.sgf"))


def cards(view):
    return next((c for c in controls(view) if hasattr(c, "games")), None)


def pick(view, index=0):
    cards(view)._handle_custom_msg({"index": index}, [])


def test_a_game_is_kept_as_it_is_played_with_its_rule_and_seats():
    board = play(rule="standard", white="classic")
    click(board, "h8")
    wait_for_computer(board)
    with board.game.lock:
        [path] = FOLDER.iterdir()
    [record] = load_games(path)
    assert (record.moves, record.rule) == (board.game.moves, "standard")

    tomorrow = play()
    assert tomorrow.game.moves == []
    assert "A person – Classic" in cards(tomorrow).games[0]["lines"]
    pick(tomorrow)
    assert (tomorrow.game.moves, tomorrow.game.rule) == (record.moves, "standard")
    click(tomorrow, "a1")
    wait_for_computer(tomorrow)
    with tomorrow.game.lock:
        assert [len(game) for game in kept()] == [4]


def test_a_board_that_nobody_has_played_on_writes_nothing(tmp_path):
    play(Game.from_moves("h8 i9"))
    board = play(black=first_free)
    wait_for_computer(board)
    press(board, "New game")
    wait_for_computer(board)
    assert list(tmp_path.iterdir()) == []


REPLACEMENTS = {
    "New game": lambda board: press(board, "New game"),
    "Open": lambda board: press(with_files_open(board), "Open"),
    "Upload": lambda board: upload(with_files_open(board), "other.txt", b"c3"),
    "Game box": lambda board: setattr(control(board, "Game"), "value", 2),
    "Rule": lambda board: setattr(board._rule, "value", "renju"),
}


@pytest.mark.parametrize("folder", [".", None])
@pytest.mark.parametrize("how", REPLACEMENTS)
def test_nothing_replaces_a_game_for_good(how, folder, tmp_path):
    if (how, folder) == ("Open", None):
        how = "Upload"
    save_game(Game.from_moves("c3"), "other.sgf")
    board = with_files_open(play(folder=folder))
    upload(board, "two.sgf", b"(;GM[4]SZ[15];B[hh])(;GM[4]SZ[9];B[aa])")
    click(board, "a1 i8 a3 g9 a5 g10 a7 g8 a9")
    game = repr(board)
    REPLACEMENTS[how](board)
    assert repr(board) != game
    assert "Resume your last game" in cards(board).games[0]["lines"]
    pick(board)
    assert repr(board) == game
    REPLACEMENTS["New game"](board)
    click(board, "b2 b3")
    assert cards(board) is None
    control(board, "Recent games").value = True
    sizes = [len(card["stones"]) for card in cards(board).games]
    pick(board, sizes.index(10))
    assert repr(board) == game
    assert FOLDER.exists() == (folder is not None)


def test_new_game_keeps_the_old_one_when_the_computer_opens():
    board = play(black=first_free)
    for act in (lambda: click(board, "h8"), lambda: press(board, "New game")):
        wait_for_computer(board)
        act()
    wait_for_computer(board)
    pick(board)
    assert board.game.moves[:2] == [(0, 0), (7, 7)]


def test_a_game_played_on_from_a_replay_is_offered_again():
    view = replay(Game.from_moves(BLACK_WINS))
    control(view, "Move").value = 2
    press(view, "Play on from here")
    click(view, "o15 o14")
    press(view, "Back to the replay")
    assert "Recent games" in scene(view)["message"]
    press(view, "Play on from here")
    pick(view)
    assert view.game.moves == moves("h8 a1 o15 o14")


@pytest.mark.parametrize(
    ("undone", "games"),
    [
        (2, ["a1 b1 c1 d1 o15"]),
        (3, ["a1 b1 c1 d1 e1 f1", "a1 b1 c1 o15"]),
        (6, ["a1 b1 c1 d1 e1 f1", "o15"]),
    ],
)
def test_going_far_back_to_play_differently_keeps_both_games(undone, games):
    board = play()
    click(board, "a1 b1 c1 d1 e1 f1")
    for _move in range(undone):
        press(board, "Undo")
    click(board, "o15")
    assert kept() == sorted(map(moves, games))


def test_code_that_tries_many_moves_does_not_fill_the_folder():
    game = play().game
    for first, second in itertools.permutations(["a1", "b1", "c1", "d1"], 2):
        for point in (first, "h8", "h9", second):
            game.play(point)
        while game.moves:
            game.undo()
    assert len(kept()) == 1


def test_every_game_is_kept_and_the_recent_ones_are_listed_first():
    board = play()
    openings = [f"{col}{row}" for col in "abcd" for row in range(1, 16)]
    for point in openings:
        click(board, point)
        press(board, "New game")
    assert kept() == sorted(map(moves, openings))
    save_game(Game.from_moves("o15"), FOLDER / "2020-01-01_000000.sgf")  # no board's
    (FOLDER / "2999-01-01_000001.sgf").write_bytes(b"\x00\x01")

    def listed():
        return [[tuple(card["stones"][0][:2])] for card in cards(board._drawers).games]

    control(board, "Recent games").value = True
    assert listed() == [moves(point) for point in reversed(openings)][:49]
    press(board, "Show older games")
    assert listed() == [moves(point) for point in reversed(openings)]


def test_a_kept_game_with_a_damaged_move_is_left_as_it_is():
    board = play()
    click(board, "h8")
    click(board, "i9")
    [path] = FOLDER.iterdir()
    assert list(recent.RecentGames(Path()).newest_first())
    path.write_bytes(path.read_bytes().replace(b"B[hh]", b"B[?]"))
    assert not list(recent.RecentGames(Path()).newest_first())


def test_a_file_that_someone_else_has_changed_is_not_written_over():
    board = play()
    click(board, "h8")
    [path] = FOLDER.iterdir()
    save_game(Game.from_moves("a1"), path, overwrite=True)
    click(board, "i9")
    assert kept() == [moves("h8 i9"), moves("a1")]


def test_a_folder_that_cannot_be_written_costs_only_a_notice():
    FOLDER.write_text("in the way", encoding="utf-8")
    board = play()
    click(board, "h8")
    assert "cannot be kept" in scene(board)["message"]
    click(board, "i9")
    press(board, "New game")
    pick(board)
    FOLDER.unlink()
    click(board, "j10")
    assert scene(board)["message"] == ""
    assert kept() == [moves("h8 i9 j10")]


def test_running_a_cell_again_gives_each_board_its_own_game_back(run_cell):
    first, second = run_cell(play, play)
    click(first, "h8 i9")
    click(second, "a1")
    choose(second, "Black", "Classic")
    assert run_cell(play, cell="b").game.moves == []
    assert run_cell(play, notebook="06.ipynb").game.moves == []
    for _again in range(2):
        first, second = run_cell(play, play)
        assert (first.game.moves, second.game.moves) == (moves("h8 i9"), moves("a1"))
        assert control(second, "Black").label == "Classic"
    assert len(kept()) == 2
    press(first, "New game")
    assert run_cell(play).game.moves == []


def test_a_cell_with_other_settings_starts_afresh_and_offers_the_game(run_cell):
    click(run_cell(play), "h8")
    board = run_cell(lambda: play(size=9))
    assert board.game.moves == []
    pick(board)
    assert (board.game.size, board.game.moves) == ((15, 15), moves("h8"))


def test_a_cell_that_gives_a_position_goes_on_or_starts_again(run_cell):
    def lesson():
        lesson.game = Game.from_moves("h8 a1 i8 a3 j8 a5 k8 a7")
        return play(lesson.game, referee=lambda *move: False)

    click(run_cell(lesson), "l8 b1")  # the referee overlooks the five
    for _again in range(2):
        board = run_cell(lesson)
        assert board.game is lesson.game
        assert (len(board.game.moves), board.game.is_over) == (10, False)
    assert len(kept()) == 1
    pick(board)
    assert len(board.game.moves) == len(run_cell(lesson).game.moves) == 8


def test_a_position_that_was_cleared_once_is_still_taken_up_later(run_cell):
    def lesson():
        return play(Game.from_moves("h8"))

    press(run_cell(lesson), "New game")
    click(run_cell(lesson), "i9")
    assert run_cell(lesson).game.moves == moves("h8 i9")


def test_browsing_a_file_pushes_no_game_out_and_outlasts_the_cell(run_cell):
    board = with_files_open(run_cell(play))
    click(board, "o15")
    upload(board, "many.sgf", b"".join(b"(;GM[4];B[%co])" % col for col in b"abcd"))
    for number in (2, 3, 4):
        control(board, "Game").value = number
    assert kept() == [moves("o15")]
    assert cards(board).games[0]["stones"] == [[0, 14, 1, 1]]
    assert run_cell(play).game.moves == moves("d1")


def test_a_game_in_a_variable_stays_one_game_through_a_restart(run_cell):
    game = Game()
    for point in ("h8", "i9"):
        click(run_cell(lambda: play(game)), point)
    assert kept() == [moves("h8 i9")]
    assert run_cell(lambda: play(Game())).game.moves == moves("h8 i9")


def test_code_that_plays_on_a_board_always_finds_it_empty(run_cell):
    for _again in range(2):
        board = run_cell(play)
        assert board.game.moves == []
        board.game.play("h8")
        click(board, "i9")


def test_a_script_gets_an_empty_board_from_every_call():
    for _again in range(2):
        board = play()
        board._repr_mimebundle_()
        assert board.game.moves == []
        click(board, "h8")


def test_two_kernels_on_one_game_each_keep_their_own_moves(run_cell):
    here = run_cell(play)
    click(here, "h8")
    there = run_cell(play)
    click(there, "a1")
    click(here, "o15")
    click(there, "a2")
    assert kept() == [moves("h8 o15"), moves("h8 a1 a2")]


def test_a_player_function_that_is_not_here_gives_its_seat_to_a_person():
    click(board := play(white=first_free), "h8")
    wait_for_computer(board)
    with board.game.lock:
        other = play()
    pick(other)
    assert "no player “first_free”" in scene(other)["message"]
    assert control(other, "White").label == "A person"


def files():
    return {path.name: path.read_bytes() for path in FOLDER.glob("*.sgf")}


def choose_rule(board, label):
    control(board, "Options").value = True
    choose(board, "Rule", label)


def test_looking_back_at_a_won_game_changes_no_file_and_redo_survives(run_cell):
    click(board := run_cell(play), BLACK_WINS)
    won = files()
    for _move in range(5):
        press(board, "Undo")
    board = run_cell(play)
    assert (len(board.game.moves), files()) == (4, won)
    for _move in range(5):
        press(board, "Redo")
    assert board.game.winner == 1
    press(board, "Undo")
    click(board, "g8")
    assert won.items() < files().items()


def test_choosing_the_next_opponent_and_rule_leaves_a_finished_game_alone(run_cell):
    click(board := run_cell(play), "h8 a1 i8 a3 j8 a5 k8 a7 m8 a9 l8")  # six in a row
    won = files()
    choose(board, "White", "Searcher")
    choose_rule(board, "Renju")
    assert "as it was played is in “Recent games”" in scene(board)["message"]
    press(board, "New game")
    assert files() == won
    assert cards(board).games[0]["lines"][1] == "Two people"
    assert cards(board).games[0]["lines"][3].endswith("Black wins.")


def test_a_level_and_a_rule_chosen_before_the_first_move_outlast_the_cell(run_cell):
    choose(board := run_cell(play), "White", "Classic")
    choose_rule(board, "Renju")
    board = run_cell(play)
    assert (control(board, "White").label, board.game.rule) == ("Classic", "renju")
    assert kept() == []


def test_looking_at_a_game_on_another_board_leaves_it_on_its_own(run_cell):
    click(run_cell(play), "h8 i9")
    before = files()
    pick(other := run_cell(play, cell="b"))
    press(other, "Undo")
    press(other, "New game")
    assert (run_cell(play).game.moves, files()) == (moves("h8 i9"), before)


def test_a_resigned_game_has_one_status_and_the_computer_never_moves_in_it(run_cell):
    def lesson():
        return play(white=first_free)

    board = with_files_open(run_cell(lesson))
    upload(board, "club.sgf", b"(;GM[4]RE[B+R];B[hh];W[ig];B[aa])")

    def check(board):
        assert scene(board)["status"] == "Black wins: White resigned."
        assert (len(board.game.moves), scene(board)["thinking"]) == (3, False)

    check(board)
    check(board := run_cell(lesson))
    press(board, "Undo")
    press(board := run_cell(lesson), "Redo")
    check(board)
    choose(board, "White", "Classic")
    choose_rule(board, "Standard")
    check(board)
    check(run_cell(lesson))


def test_an_edited_referee_judges_the_game_again(run_cell):
    def lesson(referee):
        return run_cell(lambda: play(referee=referee))

    click(board := lesson(lambda board, row, col, color: col == 9), "h8 i9 j10")
    assert board.game.winner == 1
    won = files()
    board = lesson(lambda *move: False)
    assert (len(board.game.moves), board.game.winner) == (3, None)
    click(board, "a1")
    assert won.items() < files().items()
    board = lesson(lambda board, row, col, color: col == 8)
    assert (len(board.game.moves), board.game.winner) == (2, 2)


def test_a_referee_that_fails_is_asked_only_once_about_a_restored_game(run_cell):
    click(run_cell(play), BLACK_WINS)
    asked = set()
    board = run_cell(lambda: play(referee=lambda _, *move: asked.add(move) or 1 / 0))
    assert (asked, board.game.winner) == ({(7, 7, 1)}, 1)
    assert "ZeroDivisionError" in scene(board)["message"]


def test_games_kept_by_the_first_release_resume_and_open(run_cell):
    shutil.copytree(Path(__file__).with_name("first_release"), FOLDER)
    before = files()
    board = run_cell(play)
    assert board.game.moves == moves("h8 i9 j10")
    control(board, "Recent games").value = True
    sizes = [len(card["stones"]) for card in cards(board).games]
    pick(board, sizes.index(9))
    assert (board.game.moves, files()) == (moves(BLACK_WINS), before)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{", ""),
        ('"format": 1', '"format": 2'),
        ('"shown": 2', '"shown": "2"'),
        ("W[ig]", "W[hh]"),
        ("W[ig]", "W[zz]"),
        ("(;FF", ""),
    ],
)
def test_a_damaged_state_costs_no_game(run_cell, old, new):
    click(run_cell(play), "h8 i9")
    [state] = (FOLDER / recent.STATES).iterdir()
    state.write_bytes(state.read_bytes().replace(old.encode(), new.encode()))
    board = run_cell(play)
    assert board.game.moves == []
    pick(board)
    assert board.game.moves == moves("h8 i9")


@pytest.mark.parametrize("seed", range(6))
def test_no_game_is_lost_and_no_finished_game_changes(run_cell, seed):
    chance = random.Random(seed)
    seats = {"a": None, "b": first_free}

    def run(cell, restart=True):
        def make():
            return play(size=4, connect=3, white=seats[cell])

        board = run_cell(make, cell=cell, restart=restart)
        wait_for_computer(board)
        return board

    def shown(board):
        chosen = [control(board, color).value for color in ("Black", "White")]
        return board.game.moves, board.game.rule, chosen, board._live.steps

    def move(board):
        if points := board.game.empty_points():
            point, stamp = list(chance.choice(points)), scene(board)["stamp"]
            send(board, kind="click", point=point, stamp=stamp)

    def open_kept(board):
        control(board, "Recent games").value = True
        if listed := cards(board._drawers):
            pick(board._drawers, chance.randrange(len(listed.games)))

    other = b"(;GM[4]SZ[4]CONNECT[3]RE[B+R];B[aa];W[bb];B[ad])"
    actions = {
        move: 12,
        lambda board: press(board, "Undo"): 5,
        lambda board: press(board, "Redo"): 2,
        lambda board: press(board, "New game"): 1,
        lambda board: choose(board, "White", chance.choice(["A person", "Classic"])): 1,
        lambda board: choose_rule(board, chance.choice(["Freestyle", "Standard"])): 1,
        lambda board: upload(with_files_open(board), "other.sgf", other): 1,
        open_kept: 1,
        None: 3,
    }
    boards, played, finished = {cell: run(cell) for cell in seats}, [], {}
    for _step in range(150):
        board = boards[cell := chance.choice("ab")]
        [act] = chance.choices(list(actions), list(actions.values()))
        before = shown(board)
        if act is None:
            boards[cell] = run(cell, restart=chance.random() < 0.5)
            assert shown(boards[cell]) == before
        else:
            act(board)
            wait_for_computer(board)
        with board.game.lock:  # the computer's move has been written by now
            if act is move and board.game.moves != before[0]:
                played.append(board.game.copy())
            now = files()
        assert finished.items() <= now.items()
        records = {name: read_games(data)[0] for name, data in now.items()}
        finished = {n: now[n] for n in now if records[n].claimed_result}
        for game in played:
            # Of an unfinished game, the last two moves may have been taken back.
            due = game.moves if game.is_over else game.moves[:-2] or game.moves[:1]
            assert any(
                (record.moves[: len(due)], record.rule) == (due, game.rule)
                and (not game.is_over or record.claimed_winner == game.winner)
                for record in records.values()
            )
    assert finished
