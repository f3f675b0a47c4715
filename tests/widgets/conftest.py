import itertools
from types import SimpleNamespace

import pytest

from gomoku_lesson.widgets.autosave import cell as cell_module
from gomoku_lesson.widgets.autosave.recent import recent_games
from gomoku_lesson.widgets.board import live_game

RUNS = itertools.count()


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(live_game, "PAUSE_SECONDS", 0)
    monkeypatch.setenv("GOMOKU_LESSON_LANG", "en")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Boards keep their games in the working folder."""
    monkeypatch.chdir(tmp_path)
    recent_games.cache_clear()


@pytest.fixture(autouse=True)
def no_swallowed_errors(monkeypatch):
    """ipywidgets logs a callback's error and goes on. Here it must fail the test."""

    def call_each(dispatcher, *arguments, **named):
        for callback in dispatcher.callbacks:
            callback(*arguments, **named)

    monkeypatch.setattr("ipywidgets.CallbackDispatcher.__call__", call_each)


@pytest.fixture
def run_cell(monkeypatch):
    """Makes and shows boards as a cell does."""

    def run(*makers, cell="a", notebook="00_play.ipynb", restart=True):
        request = {"metadata": {"cellId": cell}, "header": {"msg_id": next(RUNS)}}
        shell = SimpleNamespace(parent_header=request)
        monkeypatch.setattr(cell_module, "get_ipython", lambda: shell)
        monkeypatch.setenv("JPY_SESSION_NAME", notebook)
        if restart:
            recent_games.cache_clear()
        boards = [make() for make in makers]
        for board in boards:
            board._repr_mimebundle_()
        return boards if len(boards) > 1 else boards[0]

    monkeypatch.setattr("gomoku_lesson.widgets.PictureBox._output", lambda box: None)
    return run
