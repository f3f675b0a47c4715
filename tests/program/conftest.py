import builtins
import subprocess
import sys
import textwrap

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from gomoku_lesson import learner_folder
from gomoku_lesson.program.choosing import chooser

SETUP = """
import functools, itertools, random, sys
import numpy as np
import gomoku_lesson
import gomoku_lesson as gl
from gomoku_lesson import BLACK, EMPTY, WHITE, Game, win_lines
from gomoku_lesson import check, hint, my, progress, starter
"""


class Notebook:
    """A learner at a kernel, which is IPython's shell in this process."""

    def __init__(self, folder):
        self.file = folder / "my_gomoku.py"
        self.restart()

    def restart(self):
        forget_the_kernel()
        config = Config(HistoryManager={"enabled": False})
        self.shell = InteractiveShell.instance(config=config)
        chooser()
        self.run(SETUP)

    def run(self, cell):
        """The cell's value. What else it showed is left in `shown`."""
        with capture_output() as output:
            result = self.shell.run_cell(textwrap.dedent(cell), store_history=True)
        self.shown = [each.data["text/plain"] for each in output.outputs]
        result.raise_error()
        return result.result

    def value(self, expression):
        self.run(f"_value = {expression}")
        return self.shell.user_ns["_value"]

    def answer(self, exercise, code):
        """Pass an exercise. Returns what the check says."""
        self.run(f"{textwrap.dedent(code)}\n_result = check({exercise!r}, {exercise})")
        result = self.shell.user_ns["_result"]
        assert result.passed, result.message
        return result.message

    def refused(self, exercise, code):
        """Give a right answer that cannot be kept. Returns what the check says."""
        self.run(f"{textwrap.dedent(code)}\n_result = check({exercise!r}, {exercise})")
        result = self.shell.user_ns["_result"]
        assert not result and "✓" not in result._repr_html_()
        assert "cannot be kept yet" in result.headline
        return result.message

    def keep(self, exercise, code):
        said = self.answer(exercise, code)
        assert "Kept in my_gomoku.py" in said, said
        return said

    @property
    def text(self):
        return self.file.read_text("utf-8")

    def edit(self, old, new):
        assert old in self.text
        self.file.write_text(self.text.replace(old, new, 1), "utf-8")

    def terminal(self, typed="", packages=False):
        """Run the file. Without site-packages, it has no numpy and no gomoku_lesson."""
        options = ["-I", "-X", "utf8"] + ([] if packages else ["-S"])
        done = subprocess.run(
            [sys.executable, *options, self.file, "terminal"],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=self.file.parent,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout


def forget_the_kernel():
    InteractiveShell.clear_instance()
    chooser.cache_clear()
    learner_folder._memories.clear()


@pytest.fixture
def outside(tmp_path, monkeypatch):
    """A notebook in a folder that was not handed out."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path.parent / "ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    for name in ("display", "__IPYTHON__"):  # the shell adds these for good
        monkeypatch.setattr(builtins, name, None, raising=False)
    yield Notebook(tmp_path)
    forget_the_kernel()


@pytest.fixture
def learner(outside, tmp_path):
    learner_folder.mark_folder(tmp_path)
    return outside
