"""How long the commands take to stop after Ctrl+C, against a program that only sleeps.

python -m benchmarks.ctrl_c
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.classroom.helpers import RIGHT_BOARD, write
from tests.terminal import in_terminal, press_ctrl_c

ROUNDS = 3
THINK = "open({flag!r}, 'w').close()\nimport time\ntime.sleep(25)"
COURSE = ["-m", "gomoku_lesson"]


def seconds_to_stop(arguments: list[str], flag: Path) -> float:
    flag.unlink(missing_ok=True)
    options = {"cwd": flag.parent, "env": os.environ | {"PYTHONIOENCODING": "utf-8"}}
    with in_terminal([sys.executable, *arguments], **options) as process:
        if "--no-browser" in arguments:
            next(line for line in process.stdout if "token=" in line)
        else:
            while not flag.exists() and process.poll() is None:
                time.sleep(0.05)
        time.sleep(0.5)
        assert process.poll() is None, process.stdout.read()
        press_ctrl_c(process)
        pressed = time.monotonic()
        process.communicate()
        return time.monotonic() - pressed


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        flag = Path(scratch, "busy")
        think = THINK.format(flag=str(flag))
        write(Path(scratch, "class", "Ann.ipynb"), RIGHT_BOARD, think)
        player = f"def my_player(game):\n    exec({think!r})\n"
        Path(scratch, "slow.py").write_text(player, encoding="utf-8")
        commands = {
            "sleeping": ["-c", think],
            "JupyterLab": [*COURSE, "--no-browser"],
            "mark": [*COURSE, "mark", "class"],
            "match": [*COURSE, "match", "slow.py:my_player", "classic", "--jobs=2"],
        }
        for name, arguments in commands.items():
            times = [seconds_to_stop(arguments, flag) for _round in range(ROUNDS)]
            print(f"{name:12}{statistics.median(times):5.1f} s", flush=True)


if __name__ == "__main__":
    main()
