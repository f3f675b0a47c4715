"""A Jupyter kernel that is held to limits and leaves no process behind."""

import ast
import json
import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import KernelManager

from gomoku_lesson.classroom.course.kernels import ThisPythonOnly, can_hold_sockets
from gomoku_lesson.language import _

POLL_SECONDS = 0.25
START_SECONDS = 120
# Colour codes, and the made-up file name that IPython gives a cell.
NOISE = re.compile(r"\x1b\[[0-9;]*m|\d+\.py, ")


class KernelLost(Exception):
    """The kernel died or broke a limit, and is of no further use."""


class Cancelled(Exception):
    """The teacher pressed Ctrl+C."""


@dataclass(frozen=True)
class Limits:
    """What one hand-in may use."""

    cell_seconds: float = 30
    megabytes: int = 1024

    @property
    def total_seconds(self) -> float:
        """The time for a whole hand-in."""
        return max(120, 10 * self.cell_seconds)


class Kernel:
    """One kernel, working in `scratch / "work"`. Nobody listens to what it prints."""

    def __init__(
        self, scratch: Path, limits: Limits, cancel: threading.Event | None = None
    ):
        self.scratch = scratch.resolve()
        self.limits = limits
        self.cancel = cancel or threading.Event()
        self._client: BlockingKernelClient | None = None
        self._processes: set[psutil.Process] = set()
        self._manager = KernelManager(
            kernel_spec_manager=ThisPythonOnly(),
            connection_file=str(scratch / "kernel.json"),
        )
        # Kernels that start together can pick the same port; socket files cannot clash.
        if can_hold_sockets(scratch):
            self._manager.transport = "ipc"
            self._manager.ip = str(scratch / "k")

    def start(self) -> None:
        """Start the kernel and wait for it. Call `close` even if this fails."""
        (self.scratch / "work").mkdir(exist_ok=True)
        self._manager.start_kernel(
            cwd=str(self.scratch / "work"),
            env=self._environment(),
            extra_arguments=[
                "--HistoryManager.enabled=False",
                "--InteractiveShell.xmode=Minimal",
            ],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._pid: int = getattr(self._manager.provisioner, "pid")  # noqa: B009
        self._root = psutil.Process(self._pid)
        self._processes.add(self._root)
        self._client = self._manager.client()
        self._client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        self._request("", START_SECONDS)

    def run(self, source: str, seconds: float | None = None) -> str | None:
        """Run a cell. Gives None, or what went wrong."""
        reply = self._request(source, seconds or self.limits.cell_seconds)
        return None if reply["status"] == "ok" else self._explain(reply)

    def call(
        self, module: str, function: str, *arguments: object, seconds: float
    ) -> Any:
        """Call a function in the kernel, with plain data in and out."""
        call = f"__import__({module!r}, fromlist=['*']).{function}(*{arguments!r})"
        reply = self._request(
            "", seconds, {"result": f"__import__('json').dumps({call})"}
        )
        result = reply.get("user_expressions", {}).get("result", reply)
        if result["status"] != "ok":
            raise KernelLost(self._explain(result))
        try:
            return json.loads(ast.literal_eval(result["data"]["text/plain"]))
        except (LookupError, SyntaxError, TypeError, ValueError) as error:
            raise KernelLost(
                _("The kernel gave an answer that cannot be read.")
            ) from error

    def close(self) -> None:
        """Kill the kernel and everything that it started."""
        if self._client:
            self._client.stop_channels()
        if self._processes:
            self._family()
            self._processes |= self._working_in_scratch()
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self._pid, signal.SIGKILL)
            for process in self._processes:
                with suppress(psutil.Error):
                    process.kill()
            self._manager.shutdown_kernel(now=True)
        self._client = None
        self._processes = set()

    def _environment(self) -> dict[str, str]:
        # A hub's variables hold the teacher's access token.
        inherited = {
            k: v
            for k, v in os.environ.items()
            if not k.startswith(("JUPYTERHUB", "JPY"))
        }
        return inherited | {
            "IPYTHONDIR": str(self.scratch / "ipython"),
            "MPLBACKEND": "Agg",
            "OPENBLAS_NUM_THREADS": "1",  # Threads' buffers count as memory used.
            "OMP_NUM_THREADS": "1",
        }

    def _request(
        self, source: str, seconds: float, expressions: dict[str, str] | None = None
    ) -> dict[str, Any]:
        assert self._client is not None
        request = self._client.execute(
            source, user_expressions=expressions, allow_stdin=False, stop_on_error=False
        )
        deadline = time.monotonic() + seconds
        while not self.cancel.is_set():
            with suppress(queue.Empty):
                reply = self._client.get_shell_msg(timeout=POLL_SECONDS)
                if reply["parent_header"].get("msg_id") == request:
                    return dict(reply["content"])
            if not self._manager.is_alive():
                raise KernelLost(_("The kernel died."))
            if self._megabytes() > self.limits.megabytes:
                raise self._out_of_memory()
            if time.monotonic() > deadline:
                message = _("Timed out after {seconds:g} s: perhaps an endless loop.")
                raise KernelLost(message.format(seconds=seconds))
        raise Cancelled

    def _explain(self, reply: dict[str, Any]) -> str:
        name = reply.get("ename", reply["status"])
        if name == "MemoryError":
            raise self._out_of_memory()  # Whatever filled the memory is still there.
        if name == "StdinNotImplementedError":
            return _("It calls input(), and nobody is there to type.")
        return NOISE.sub("", f"{name}: {reply.get('evalue', '')}"[:200])

    def _out_of_memory(self) -> KernelLost:
        message = _("It needed more than {megabytes} MB of memory.")
        return KernelLost(message.format(megabytes=self.limits.megabytes))

    def _family(self) -> list[psutil.Process]:
        """The kernel and its descendants, noted now as orphans cannot be traced."""
        try:
            family = [self._root, *self._root.children(recursive=True)]
        except psutil.Error:
            return []
        self._processes.update(family)
        return family

    def _megabytes(self) -> float:
        """The largest process. A sum would punish a tournament for using every core."""
        sizes = [0]
        for process in self._family():
            with suppress(psutil.Error):
                sizes.append(process.memory_info().rss)
        return max(sizes) / 2**20

    def _working_in_scratch(self) -> set[psutil.Process]:
        """Finds even a detached process: the scratch folder is this kernel's alone."""
        found = set()
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                started_since = process.create_time() >= self._root.create_time()
                if started_since and Path(process.cwd()).is_relative_to(self.scratch):
                    found.add(process)
        return found
