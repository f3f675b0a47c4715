import gc
import pickle
import threading

import pytest

from gomoku_lesson import WHITE, Game, GomokuError
from gomoku_lesson.players.gomocup import Engine, EngineError
from gomoku_lesson.players.gomocup.conversation import Conversation
from gomoku_lesson.running.stopping import Stopped, stop_when
from tests.players.gomocup.helpers import logged, mock_engine, survivors
from tests.widgets.helpers import wait_until


def questions(folder):
    lines = logged(folder, "input")
    return [line for line in lines if not line.startswith(("INFO", "ABOUT"))]


def test_a_game_goes_by_turn_and_an_undo_by_restart_and_board(tmp_path):
    game = Game(rule="renju")
    with mock_engine("good", tmp_path, seconds=0.5, info={"max_node": 1000}) as engine:
        game.play(engine(game))
        game.play((3, 9))
        assert engine(game) == (0, 1)
        game.undo()
        game.play((0, 1))
        assert engine(game) == (0, 2)
        assert engine(Game(rule="renju")) == (0, 0)
    assert questions(tmp_path) == [
        *("START 15", "BEGIN", "TURN 9,3"),
        *("RESTART", "BOARD", "0,0,1", "1,0,2", "DONE"),
        *("RESTART", "BEGIN", "END"),
    ]
    info = {"INFO rule 4", "INFO timeout_turn 500", "INFO max_node 1000"}
    assert info <= set(logged(tmp_path, "input"))
    assert survivors(tmp_path) == []


def test_set_up_stones_on_a_board_that_is_not_square(tmp_path):
    game = Game.from_stones([(0, 0), (1, 8)], [(5, 2)], WHITE, size=(6, 9))
    with mock_engine("good", tmp_path) as engine:
        assert engine(game) == (0, 1)
    expected = ["RECTSTART 9,6", "BOARD", "0,0,2", "2,5,1", "8,1,2", "DONE", "END"]
    assert questions(tmp_path) == expected


def test_after_a_pass_the_last_stone_sent_is_still_the_opponents(tmp_path):
    with mock_engine("good", tmp_path) as engine:
        engine(Game.from_moves([(1, 1), (2, 2), (3, 3), None]))
    assert questions(tmp_path)[2:5] == ["1,1,1", "3,3,1", "2,2,2"]


def test_an_engine_that_ignores_input_just_after_its_move(tmp_path):
    engine = mock_engine("deaf_after_moving", tmp_path)
    assert engine(Game.from_moves([engine(Game()), "h8"])) == (0, 1)


def test_one_engine_can_play_both_sides_and_change_boards(tmp_path):
    with mock_engine("good", tmp_path) as engine:
        for size in (15, 9):
            game = Game(size)
            for _move in range(3):
                game.play(engine(game))
            assert game.moves == [(0, 0), (0, 1), (0, 2)]


def test_greetings_chatter_bare_returns_suggest_and_no_restart(tmp_path):
    with mock_engine("quirky", tmp_path) as engine:
        assert engine(Game()) == (0, 0)
        assert engine(Game.from_moves([(0, 0), (5, 5)])) == (0, 1)
        assert engine(Game()) == (0, 0)
        assert len(logged(tmp_path, "pids")) == 2
        with pytest.raises(EngineError, match="UNKNOWN RECTSTART"):
            engine(Game((6, 9)))


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ("hang", "did not answer within"),
        ("drip", "did not answer within"),
        ("deaf", "did not start within"),
        ("die", "exit code 3. out of cheese"),
        ("flood", "printed too much"),
        ("flood_errors", "printed too much"),
        ("endless_line", "printed too much"),
        ("say:banana", "'banana', which is not an empty point"),
        ("say:7,7", "not an empty point"),
        ("say:-1,0", "not an empty point"),
        ("say:15,0", "not an empty point"),
        ("say:ERROR no such rule", "refused to play: ERROR no such rule"),
    ],
)
def test_a_fault_is_named_and_leaves_no_process(
    tmp_path, monkeypatch, behaviour, cause
):
    def start_when_ready(*arguments, start=Conversation.start):
        (tmp_path / "pids").touch()
        wait_until(lambda: len(logged(tmp_path, "pids")) == 3)  # Python can be slow
        start(*arguments)

    monkeypatch.setattr(Conversation, "start", start_when_ready)
    (tmp_path / "have_children").touch()
    patience = {"seconds": 0.1, "grace": 0.1} if "within" in cause else {"seconds": 10}
    start_seconds = 0.5 if behaviour == "deaf" else 10
    engine = mock_engine(behaviour, tmp_path, start_seconds=start_seconds, **patience)
    with pytest.raises(EngineError, match=cause):
        engine(Game.from_moves("h8"))
    assert survivors(tmp_path) == []


def test_a_late_second_answer_is_not_taken_for_the_next_move(tmp_path):
    with mock_engine("twice", tmp_path) as engine:
        game = Game.from_moves([engine(Game()), "h8"])
        with pytest.raises(EngineError, match="'9,9' when it had not been asked"):
            engine(game)
        assert engine(game) == (0, 1)


def test_a_cancelled_thought_ends_the_process(tmp_path):
    engine, stop = mock_engine("hang", tmp_path, seconds=30), threading.Event()
    engine._start(Game())  # so that the stop cannot come before the process
    threading.Timer(0.1, stop.set).start()
    with stop_when(stop), pytest.raises(Stopped):
        engine(Game())
    assert survivors(tmp_path) == []


def test_closing_or_forgetting_an_engine_ends_its_children_too(tmp_path):
    (tmp_path / "have_children").touch()
    engine = mock_engine("good", tmp_path)
    engine(Game())
    copy = pickle.loads(pickle.dumps(engine))
    assert copy(Game()) == (0, 0)
    assert len(logged(tmp_path, "pids")) == 6
    engine.close()
    del copy
    gc.collect()
    assert survivors(tmp_path) == []


@pytest.mark.parametrize("command", ["", "no-such-engine", '"open', None, "x" * 5000])
def test_a_bad_command_is_refused_at_once(command):
    with pytest.raises(EngineError):
        Engine(command)


def test_what_the_protocol_cannot_say_is_refused(tmp_path):
    with pytest.raises(GomokuError, match="five in a row"):
        mock_engine("good", tmp_path)(Game(connect=4))
    with pytest.raises(GomokuError, match="one line"):
        mock_engine("good", tmp_path, info={"folder": "x\nEND"})
    with pytest.raises(GomokuError, match="0 seconds or more"):
        mock_engine("good", tmp_path, seconds=float("nan"))


def test_a_file_that_is_no_program(tmp_path):
    (tmp_path / "my notes").write_text("hello", encoding="utf-8")
    with pytest.raises(EngineError, match="could not be started"):
        Engine(str(tmp_path / "my notes"))(Game())
