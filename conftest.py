"""Settings that the notebook tests and the unit tests share."""

import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("quick")
os.environ.pop("GOMOKU_LESSON_LANG", None)


def pytest_configure(config):
    sanitize = Path(__file__).parent / "tests" / "nbval_sanitize.cfg"
    config.option.nbval_sanitize_with = str(sanitize)
    os.environ.pop("PYTHONIOENCODING", None)  # The tests meet the system's own.
    # A shell's background job ignores Ctrl+C, and so would all that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_setupnodes():
    """A worker is sent its path in UTF-8, which Windows would read in a code page."""
    os.environ["PYTHONIOENCODING"] = "utf-8"


@pytest.fixture(autouse=True)
def english_again():
    """A test that chooses a language must not choose it for the next one."""
    yield
    os.environ.pop("GOMOKU_LESSON_LANG", None)


@pytest.fixture(autouse=True, scope="module")
def nothing_has_passed():
    """An answer that passes in one file must not be `my` function in the next."""
    from gomoku_lesson.program.choosing import chooser

    chooser.cache_clear()
