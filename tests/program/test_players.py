"""The player that passed is the one that plays: in matches, and in the tournament."""

import pytest

from gomoku_lesson import Game, hand_in, my
from gomoku_lesson.editions.answers import teacher_source
from gomoku_lesson.learner_folder import mark_folder
from gomoku_lesson.lessons.built import exercise_cell
from gomoku_lesson.players.matches.one_game import seeded
from gomoku_lesson.players.monte_carlo import new_nodes
from gomoku_lesson.records import load_games
from tests.classroom.tournament.helpers import hold
from tools.lessons.source import read_lessons

IMPORTS = """
from gomoku_lesson import Game, players
from gomoku_lesson.players.eight_weights import WeightsPlayer, self_play
from gomoku_lesson.players.monte_carlo import TreePlayer, most_tried
from gomoku_lesson.players.monte_carlo import new_nodes, random_order
"""
PLAYER = """
def my_player(game):
    for color in game.to_move, 3 - game.to_move:
        for point in my.winning_points(game.board.tolist(), color):
            return point
    return {}
"""
FIRST, LAST = (PLAYER.format(f"game.empty_points()[{n}]") for n in (0, -1))
TRAIN = "student = players.train(games=20, seed=1)"
WEIGHTS = """
learned = [0] * 8
for number in range(3):
    counters = self_play(learned, seed=number)
    positions = [my.line_inputs(mine, theirs) for mine, theirs in counters]
    learned = my.learn_from_game(learned, positions, [0.001] * 8)
"""
# Earlier cells, then the lines above my_player.
KINDS = {
    "loaded": (  # with no search, as the release saved them
        [TRAIN, "student.shortlist = None", "student.save('student.json')"],
        "student = players.load_player('student.json')",
    ),
    "trained": ([TRAIN], ""),
    "weights": ([WEIGHTS], "student = WeightsPlayer(learned)"),
    "weights changed since": (
        ["w = [1, 9, 80, 700, -2, -20, -200, -900]", "student = WeightsPlayer(w)"],
        "w = [0] * 8",
    ),
    "tree": ([], "student = TreePlayer(my.play_out, my.ucb, my.record_game, games=2)"),
    "own search": (
        [],
        "def student(game): return most_tried(my.tree_search(game, 2, random_order))",
    ),
    "own loop": (
        ["learned = my.self_play_loop([0] * 8, Game(), range(3), [0.001] * 8)"],
        "student = WeightsPlayer(learned)",
    ),
    "own class": (
        [
            "class Book:\n    def __init__(self, n): self.n = n\n"
            "    def __call__(self, game): return game.empty_points()[self.n[0]]",
            "choice = [0]",
            "choice[0] = 7",
        ],
        "student = Book(choice)",
    ),
}


def keep(learner, kind):
    cells, above = KINDS[kind]
    for cell in [IMPORTS, *cells]:
        learner.run(cell)
    learner.keep("my_player", above + PLAYER.format("student(game)"))
    return learner.value("my_player")


def keep_worked(learner, *names):
    learner.run(IMPORTS)
    for name in names:
        learner.keep(name, teacher_source(exercise_cell(name).source))


def test_a_node_that_comes_through_my_is_the_trees_own(learner):
    keep_worked(learner, "best_node", "walk_down")
    nodes = new_nodes(Game(3, 3))
    assert my.best_node(nodes) is my.walk_down(nodes)[0] is nodes[0]


@pytest.mark.parametrize("kind", KINDS)
def test_a_player_is_kept_as_it_is_now(learner, kind):
    learner.keep("my_player", FIRST)
    original = keep(learner, kind)
    games = [Game.from_moves(moves) for moves in ("h8 j10 g10 k7", "c3 d5 h8")]
    with seeded(1):
        expected = [original(game) for game in games]
    learner.restart()
    with seeded(1):
        assert [my.my_player(game) for game in games] == expected
    assert "train(" not in learner.text and "self_play" not in learner.text
    assert "Your program played" in learner.terminal("7 7\n")  # with no package


def test_what_was_learned_and_cannot_be_written_gets_no_tick(learner):
    learner.run("class Brain: n = 0\nbrain = Brain()")
    learner.run("brain.n = 7")
    said = learner.refused("my_player", PLAYER.format("game.empty_points()[brain.n]"))
    assert "brain has changed" in said
    assert "my_player is not in it" in hand_in("Ada").warnings[0]


def test_a_player_may_give_the_games_own_board_to_another_function(learner):
    learner.keep("my_player", FIRST.replace(".tolist()", ""))
    learner.keep(
        "winning_points", teacher_source(exercise_cell("winning_points").source)
    )
    learner.restart()
    assert my.my_player(Game()) == (0, 0)


def test_a_cache_that_the_check_fills_is_kept_empty(learner):
    move = "seen.setdefault(str(game.board), game.empty_points()[0])"
    learner.keep("my_player", "seen = {}" + PLAYER.format(move))
    assert "seen = {}" in learner.text


def test_a_players_file_may_go_and_come_back(learner):
    learner.keep("count_starts", "def count_starts(n, c): return max(0, n - c + 1)")
    keep(learner, "loaded")
    saved = learner.file.with_name("student.json")
    moved = saved.rename(saved.with_name("other"))
    learner.value("my.count_starts, my.my_player")
    assert my.my_player.is_stand_in and not my.count_starts.is_stand_in
    assert "Cannot open student.json" in learner.shown[0]
    moved.rename(saved)
    assert not my.my_player.is_stand_in


def moves_in_workers(learner, player):
    learner.run(IMPORTS)
    match = f"players.match({player}, 'classic', openings=1, workers=2, progress=False)"
    games = learner.value(match).games
    return {point for each in games for point in each.game.moves}


def test_the_ladder_plays_the_player_that_is_named(learner):
    learner.keep("my_player", FIRST)
    learner.restart()
    assert (0, 0) in moves_in_workers(learner, "my.my_player")
    assert learner.shown[-1].startswith("Using your my_player")
    learner.edit("empty_points()[0]", "empty_points()[-1]")
    moves = moves_in_workers(learner, "my.my_player")
    assert (14, 14) in moves and (0, 0) not in moves


def test_lesson_13s_ladder_says_when_the_player_is_not_the_learners(learner):
    [lesson] = (each for each in read_lessons() if each.number == 13)
    [cell] = (each.text for each in lesson.cells if "level = " in each.text)
    ladder = cell.replace("openings=5", "openings=1").partition("replay(")[0]
    learner.run(
        "from gomoku_lesson.players import match\nsaid = []\nprint = said.append"
    )
    learner.run(ladder)
    assert "has not passed yet" in learner.value("said")[0]
    learner.keep("my_player", FIRST)
    learner.run(ladder)
    assert len(learner.value("said")) == 3  # that sentence once, and two tables
    assert all((0, 0) in each.game.moves for each in learner.value("results").games)


def test_workers_get_what_has_passed_outside_a_folder(outside):
    outside.answer("my_player", LAST)
    assert (14, 14) in moves_in_workers(outside, "lambda game: my.my_player(game)")


@pytest.mark.slow
def test_players_go_from_the_check_to_the_tournament(learner, tmp_path, monkeypatch):
    (sent := tmp_path / "sent").mkdir()
    originals = {}
    for number, kind in enumerate(["loaded", "trained", "own search", "own loop"]):
        mark_folder(folder := tmp_path / kind)
        monkeypatch.chdir(folder)
        learner.restart()
        learner.keep("my_player", FIRST)
        if kind == "own search":
            keep_worked(learner, "best_node", "walk_down", "tree_search")
        keep(learner, kind)
        originals[f"Ada {kind}"] = learner.value("student")
        done = hand_in(f"Ada {kind}")
        assert not done.has_warning and "slowest move" in done.message
        done.path.rename(sent / f"download ({number}).zip")

    rows = hold(sent, out := tmp_path / "results", sandbox=True)
    assert rows.keys() == originals.keys()
    assert {row["forfeits"] for row in rows.values()} == {"0"}
    # Just after the opening, it makes the move that it would make in the notebook.
    compared = set()
    for record in load_games(out / "games.sgf"):
        for turn in (4, 5):
            name = record.black if turn % 2 == 0 else record.white
            game = Game.from_moves(record.moves[:turn])
            if "search" not in name:  # which plays by chance
                assert originals[name](game) == record.moves[turn]
                compared.add(name)
    assert len(compared) == 3
