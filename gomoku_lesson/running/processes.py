"""Start a process, measure it and its descendants, and kill them all."""

import math
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil


class ProcessTree:
    """A child process and its descendants. The options are `subprocess.Popen`'s.

    It has a process group of its own, or Ctrl+C would reach it and look like a crash.
    """

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        self.child: subprocess.Popen[bytes] = subprocess.Popen(
            command,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            **options,
        )
        self._members: frozenset[psutil.Process] = frozenset()
        self._is_killed = False
        with suppress(psutil.Error):  # it may have ended already
            self._members = frozenset([psutil.Process(self.child.pid)])

    def find_descendants(self) -> None:
        """Count them in from now on. An orphan can no longer be found.

        Call this once the child is running: on Windows it may be only a launcher.
        """
        with suppress(psutil.Error):
            if self.child.poll() is None:
                found = psutil.Process(self.child.pid).children(recursive=True)
                self._members = self._members.union(found)

    def megabytes(self) -> float:
        return sum(map(megabytes_used, self._members))

    def processor_seconds(self) -> float:
        total = 0.0
        for member in self._members:
            with suppress(psutil.Error):
                total += sum(member.cpu_times()[:2])  # user and system
        return total

    def kill(self) -> None:
        if self._is_killed:  # its number may be another process's by now
            return
        self._is_killed = True
        self.find_descendants()
        if sys.platform != "win32":
            with suppress(OSError):  # the group holds the orphans too
                os.killpg(self.child.pid, signal.SIGKILL)
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()
        self.child.wait()


def megabytes_used(process: psutil.Process | None = None) -> float:
    """By this process, unless another is given."""
    with suppress(psutil.Error):
        return (process or psutil.Process()).memory_info().rss / 2**20
    return 0


def room_for(megabytes: float) -> int:
    """How many processes of this size would fit in the free memory."""
    return int(psutil.virtual_memory().available / 2**20 / megabytes)


def cores(physical: bool = False) -> int:
    """How many this process may use. On a hub, that is far fewer than there are."""
    counts = [psutil.cpu_count(logical=not physical) or os.cpu_count() or 1]
    with suppress(AttributeError):  # macOS has no affinity
        counts.append(len(psutil.Process().cpu_affinity()))
    with suppress(OSError, ValueError):  # a container's quota, or "max"
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_bytes().split()
        counts.append(math.ceil(int(quota) / int(period)))
    return min(counts)
