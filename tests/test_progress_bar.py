import threading
from itertools import count
from types import SimpleNamespace

import pytest

from gomoku_lesson import watch
from gomoku_lesson.progress_bar import ProgressBar
from tests.widgets.helpers import wait_until
from tests.widgets.watched_programs import make_board


@pytest.fixture
def shown(monkeypatch):
    """What a notebook is told to show, on a clock that runs fast."""
    texts = []

    def show(_handle, data, raw):
        texts.append(data["text/plain"])

    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=None))
    monkeypatch.setattr("IPython.display.DisplayHandle.display", show)
    monkeypatch.setattr("IPython.display.DisplayHandle.update", show)
    monkeypatch.setattr("tqdm.std.time", count().__next__)
    return texts


def test_the_clock_runs_between_updates_and_stops_with_the_bar(shown):
    before = set(threading.enumerate())
    with ProgressBar("Working", "{desc} [{elapsed}]"):
        wait_until(lambda: len(set(filter(None, shown))) > 1)
    assert shown[-1] == ""
    assert set(threading.enumerate()) <= before


def processor_takes(seconds, monkeypatch):
    clock = count(step=seconds).__next__
    monkeypatch.setattr("gomoku_lesson.widgets.watching.recorder.process_time", clock)


def test_a_long_recording_counts_its_steps_and_leaves_nothing(shown, monkeypatch):
    processor_takes(0.6, monkeypatch)
    assert len(watch(make_board, 50, 2).result) == 50
    assert list(filter(None, shown)) == ["Recording step 64", "Recording step 96"]
    assert shown[0] == shown[-1] == ""


def test_a_short_recording_adds_no_output_even_on_a_busy_machine(shown, monkeypatch):
    processor_takes(0.01, monkeypatch)
    watch(make_board, 50, 2)
    assert shown == []
