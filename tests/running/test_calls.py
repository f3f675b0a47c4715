import _thread
import builtins
import sys
import threading
import time
from pathlib import Path

import pytest

import gomoku_lesson
from gomoku_lesson.running import Limits, call, calls
from gomoku_lesson.running.stopping import Stopped, stop_when
from tests.running.unruly import ENDLESS, OTHERS, SLOW, written
from tests.widgets.helpers import wait_until

# Processor time, so that a busy computer gives the same verdicts.
BRIEF = Limits(processor_seconds=0.05)
AMPLE = Limits(seconds=60)


@pytest.fixture(params=["threads", "no threads"])
def anywhere(request, monkeypatch):
    if request.param == "no threads":
        monkeypatch.setattr(calls, "started", lambda thread: False)
    before, threads = (builtins.input, sys.gettrace()), set(threading.enumerate())
    yield
    wait_until(lambda: set(threading.enumerate()) <= threads)
    assert (builtins.input, sys.gettrace()) == before


@pytest.mark.parametrize("limits", [BRIEF, Limits(turns=500)], ids=["time", "turns"])
@pytest.mark.parametrize("body", ENDLESS)
def test_an_endless_loop_is_stopped_and_called_endless(anywhere, body, limits):
    attempt = call(written(body), limits, keep_printed=True)
    assert (attempt.value, attempt.problem.kind) == (None, "endless")
    assert attempt.problem.function == "f"


@pytest.mark.parametrize("body", SLOW)
def test_work_that_would_end_is_only_called_slow(anywhere, body):
    assert call(written(body), BRIEF).problem.kind == "slow"


@pytest.mark.parametrize(("body", "kind"), OTHERS.items())
def test_other_ways_out(anywhere, body, kind):
    problem = call(written(body), AMPLE).problem
    assert (problem.kind, problem.function) == (kind, "f")
    assert problem.line in body


def test_recursion_inside_a_bare_except_does_not_shake_off_the_tracer(anywhere):
    body = "def g(): g()\n while True:\n  try: g()\n  except: pass"
    assert call(written(body), BRIEF).problem


def test_an_error_whose_text_never_comes_is_stopped_too(anywhere):
    body = "class E(Exception):\n  def __str__(e):\n   while True: pass\n raise E"
    assert call(written(body), BRIEF).problem


def test_a_halted_function_lets_go_of_its_lock(anywhere):
    lock = threading.Lock()

    def holds():
        with lock:
            while True:
                sum(range(9))

    assert call(holds, BRIEF).problem.kind == "endless"
    assert not lock.locked()


def test_a_call_inside_a_call_keeps_both_limits(anywhere):
    endless = written(ENDLESS[4])
    assert call(lambda: call(endless, BRIEF), AMPLE).value.problem.kind == "endless"
    assert call(lambda: call(endless, AMPLE), BRIEF).problem
    assert call(lambda: (call(int, AMPLE), endless()), BRIEF).problem.kind == "endless"


def test_steps_are_counted_and_limited(anywhere):
    loops = written("for a in range(10):\n  for b in range(10):\n   a + b")
    assert call(loops, Limits(steps=111)).steps == 111
    assert call(loops, Limits(steps=110)).problem.kind == "slow"


def test_a_late_answer_does_not_count(anywhere):
    attempt = call(lambda: time.sleep(0.05) or 1, Limits(seconds=0.01))
    assert (attempt.value, attempt.problem.kind) == (None, "slow")


def test_a_long_call_is_polled_less_often(monkeypatch):
    """A worker's parent knows that a player sleeps by the little time that it uses."""
    pauses, alarm = [], threading.Event()

    class Counted(threading.Thread):
        def join(self, seconds):
            pauses.append(seconds)
            if len(pauses) >= 100:
                alarm.set()
                super().join()

    monkeypatch.setattr(calls, "Thread", Counted)
    assert call(alarm.wait, AMPLE).value is True
    assert (pauses[0], pauses[-1]) == (0.01, 0.1)


def test_the_stop_button_is_not_blamed_on_the_function(anywhere):
    def interrupted():
        _thread.interrupt_main()
        while True:
            time.sleep(0.001)

    with pytest.raises(KeyboardInterrupt):
        call(interrupted, AMPLE)


def test_a_call_that_is_no_longer_wanted_raises_stopped(anywhere):
    event = threading.Event()
    with stop_when(event), pytest.raises(Stopped):
        call(lambda: event.set() or written(ENDLESS[4])(), AMPLE)


def test_a_call_that_waits_is_left_behind_at_its_line(monkeypatch):
    monkeypatch.setattr(calls, "GRACE_SECONDS", 0.01)
    alarm = threading.Event()
    problem = call(lambda: written("given[0].wait()")(alarm), Limits(0.5)).problem
    alarm.set()
    assert (problem.kind, problem.line) == ("stuck", "given[0].wait()")


def test_with_threads_nothing_is_traced_unless_it_is_counted():
    assert call(sys.gettrace, AMPLE).value is threading.gettrace()
    assert call(sys.gettrace, Limits(turns=9)).value is not None


@pytest.mark.parametrize(
    ("file", "is_theirs"),
    [
        ("my_gomoku.py", True),
        (Path(gomoku_lesson.__file__).with_name("my_gomoku.py"), True),
        (Path(gomoku_lesson.__file__).with_name("ours.py"), False),
        (Path(threading.__file__).with_name("pythons.py"), False),
        (Path.home() / "site-packages" / "installed.py", False),
    ],
)
def test_whose_line_is_shown(file, is_theirs):
    problem = call(written("1 / 0", str(file)), AMPLE).problem
    assert (problem.file == str(file)) is is_theirs
