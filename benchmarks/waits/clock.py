"""Time a cell in a real kernel, or a command, and its longest silence."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from gomoku_lesson.classroom.course.launch import JUPYTER_FILES

SHOWN = {"stream", "display_data", "update_display_data", "execute_result", "comm_msg"}


@dataclass(frozen=True)
class Wait:
    name: str
    seconds: float
    silence: float


def processor_time() -> float:
    """Of every process that this one has started. Only Linux counts the ended ones."""
    me = psutil.Process()
    total = sum(me.cpu_times()[2:4])
    for child in me.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:4])
    return total


now = time.perf_counter  # or processor_time, on a busy machine


def timed(name: str, outputs: Iterable[object]) -> Wait:
    """Go through a generator, which does the work and yields whenever it shows more."""
    times = [now(), *(now() for _output in outputs), now()]
    silence = max(later - earlier for earlier, later in pairwise(times))
    return Wait(name, times[-1] - times[0], silence)


class Kernel:
    def __init__(self, manager: KernelManager) -> None:
        self._client = manager.client()
        self._client.start_channels()
        self._client.wait_for_ready()
        self._process = psutil.Process(manager.provisioner.pid)

    def run(self, code: str, name: str = "") -> Wait:
        return timed(name, self._outputs(code))

    def megabytes(self) -> float:
        family = [self._process, *self._process.children(recursive=True)]
        return sum(each.memory_info().rss for each in family) / 1e6

    def _outputs(self, code: str) -> Iterable[None]:
        request = self._client.execute(code, allow_stdin=False)
        while True:
            message = self._client.get_iopub_msg(timeout=600)
            kind, content = message["msg_type"], message["content"]
            if kind == "error":  # a failure must not pass for a short wait
                raise RuntimeError("\n".join([code, *content["traceback"]]))
            if kind in SHOWN:
                yield
            is_ours = message["parent_header"].get("msg_id") == request
            if is_ours and content.get("execution_state") == "idle":
                return


@contextmanager
def new_kernel(folder: Path):
    """The kernel that `gomoku-lesson` gives a learner."""
    specs = KernelSpecManager(kernel_dirs=[str(JUPYTER_FILES / "kernels")])
    manager = KernelManager(kernel_spec_manager=specs)
    manager.start_kernel(cwd=folder, extra_arguments=["--IPKernelApp.log_level=ERROR"])
    try:
        yield (kernel := Kernel(manager))
        kernel._client.stop_channels()
    finally:
        manager.shutdown_kernel(now=True)


def run_python(arguments: list, folder: Path, name: str = "", until: str = "") -> Wait:
    """Time Python with these arguments to its end, or until it prints `until`."""

    def outputs():
        with subprocess.Popen(
            [sys.executable, "-u", *map(str, arguments)],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            printed = b""
            while more := os.read(process.stdout.fileno(), 2**16):
                printed += more
                if until and until.encode() in printed:
                    process.kill()
                    return
                yield
        if process.returncode:
            raise RuntimeError(f"{name}: {printed.decode(errors='replace')}")

    return timed(name, outputs())
