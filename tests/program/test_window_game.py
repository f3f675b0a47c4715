"""The game that goes home: its window, and its count of the learner's lines."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.browser.hosts import running

LABELS = """
    def button_labels(board):
        '''Not code.'''
        # Nor is this.
        cells = sum(board, [])

        return [".XO"[cell] for cell in cells]"""


def counted(learner):
    yours, total = re.findall(r"\d+", learner.value("my.show()").headline)
    assert f"YOUR_LINES, ALL_LINES = {yours}, {total}\n" in learner.text
    return int(yours), int(total)


def test_only_lines_that_the_learner_wrote_and_the_game_runs_are_theirs(learner):
    yours, total = counted(learner)
    assert yours == 0
    code = (
        "def five_in_list(cells, c):\n    return str(c) * 5 in ''.join(map(str, cells))"
    )
    learner.keep("five_in_list", code)  # which the game never calls
    assert counted(learner) == (0, total)
    learner.keep("button_labels", LABELS)  # its def was given
    assert counted(learner) == (2, total - 4)
    learner.edit("[0, 220,", "[0, 221,")  # one line of a stand-in
    assert counted(learner) == (3, total - 4)


def test_with_no_tkinter_it_says_so_and_plays_in_text(learner):
    learner.run("my.show()")
    learner.file.with_name("tkinter.py").write_text("raise ImportError", "utf-8")
    command = [sys.executable, "-S", learner.file]
    output = subprocess.check_output(command, input="7 7\n", text=True)
    assert "No window can be opened" in output and "Your program played" in output


@pytest.mark.slow
@pytest.mark.skipif(
    not (os.environ.get("CI") and sys.platform == "linux")
    and not shutil.which("xdotool"),
    reason="It needs Xvfb and xdotool.",
)
def test_the_window_takes_real_clicks_and_shows_an_error(learner):
    learner.run("my.show()")
    # The window reports each status, its stones, and where its first button is.
    report = """
        self.root.update()
        undo = self.buttons.winfo_children()[0]
        stones = self.canvas.find_withtag("stone")
        x, y = undo.winfo_rootx(), undo.winfo_rooty()
        print(status, len(stones), x, y, flush=True)"""
    shown = 'self.status.config(text=status, font=("", 18))'
    learner.edit(shown, shown + report)
    shown = 'font=("", 11))'
    learner.edit(shown, shown + '\n        print(self.status["text"], flush=True)')
    learner.edit("row = index // cols", "row = index // cols + 0 // index")
    piped = {"stdout": subprocess.PIPE, "text": True}
    screen = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1280x720x24",
    ]
    with running(screen, **piped) as server:
        env = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        command = ["timeout", "60", sys.executable, "-S", learner.file]
        with running(command, env=env, stdin=subprocess.DEVNULL, **piped) as game:

            def click(x, y):
                move = ["xdotool", "mousemove", str(x), str(y), "click", "1"]
                subprocess.run(move, env=env, check=True)
                return game.stdout.readline()

            assert game.stdout.readline().startswith("X to move 0 ")
            *said, x, y = click(300, 300).split()
            assert said == [
                "X",
                "to",
                "move",
                "3",
            ]  # two stones, and a mark on the last
            assert click(int(x) + 9, int(y) + 9).startswith("X to move 0 ")
            assert click(20, 20).startswith("ZeroDivisionError")
        server.terminate()  # so that it removes its lock file
        server.wait()
