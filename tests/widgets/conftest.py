import pytest

from gomoku_lesson.widgets.board import live_game
from gomoku_lesson.widgets.files.recent import recent_games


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
