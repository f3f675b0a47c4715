import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from gomoku_lesson.players.gomocup import Engine

MOCK = Path(__file__).with_name("mock_engine.py")


def mock_engine(behaviour, folder, **options):
    return Engine([sys.executable, "-S", MOCK, behaviour, folder], **options)


def logged(folder, name):
    return (folder / name).read_text(encoding="utf-8").splitlines()


def survivors(folder):
    """The mock's processes that still run once a kill has had time to land."""
    for _attempt in range(100):
        alive = []
        for pid in map(int, logged(folder, "pids")):
            with suppress(psutil.NoSuchProcess):
                if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                    alive.append(pid)
        if not alive:
            break
        time.sleep(0.02)
    return alive
