"""A Jupyter kernel that is held to limits and leaves no process behind.

nbclient runs the cells, times them and sees a kernel die. It knows nothing of memory,
or of the processes that a cell starts.
"""

import asyncio
import json
import os
import re
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import psutil
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from gomoku_lesson.classroom.course.kernel_setup import (
    ThisPythonOnly,
    can_hold_sockets,
    listen_for_ctrl_c,
)
from gomoku_lesson.language import _

START_SECONDS = 120
OPEN_FILES = 10240  # The most that macOS grants.
# Colour codes, and the made-up file name that IPython gives a cell.
NOISE = re.compile(r"\x1b\[[0-9;]*m|\d+\.py, ")
T = TypeVar("T")


class KernelLost(Exception):
    """The kernel died or broke a limit, and is of no further use."""


@dataclass(frozen=True)
class KernelLimits:
    """What one hand-in may use."""

    cell_seconds: float = 30
    megabytes: int = 1024


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Like asyncio.run, whose usual loop on Windows cannot wait for a kernel."""
    _allow_open_files()
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        listen_for_ctrl_c(runner.get_loop())
        return runner.run(work)


def _allow_open_files() -> None:
    """Each kernel takes dozens, and a program on macOS starts with a limit of 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
        if 0 <= now < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


@asynccontextmanager
async def new_kernel(limits: KernelLimits) -> AsyncIterator["Kernel"]:
    """A running kernel in an empty folder. Both are gone afterwards."""
    with TemporaryDirectory(prefix="gomoku-", ignore_cleanup_errors=True) as scratch:
        kernel = Kernel(Path(scratch).resolve(), limits)
        try:
            await kernel.start()
            yield kernel
        finally:
            await kernel.close()


class Kernel:
    """One kernel, working in `folder`."""

    def __init__(self, scratch: Path, limits: KernelLimits):
        self.folder = scratch / "work"
        self.limits = limits
        self._processes: set[psutil.Process] = set()
        self._too_large = False
        self._manager = AsyncKernelManager(
            kernel_spec_manager=ThisPythonOnly(),
            connection_file=str(scratch / "kernel.json"),
        )
        # Kernels that start together can pick the same port; socket files cannot clash.
        if can_hold_sockets(scratch):
            self._manager.transport, self._manager.ip = "ipc", str(scratch / "k")
        self._client = NotebookClient(
            new_notebook(),
            self._manager,
            allow_errors=True,
            startup_timeout=START_SECONDS,
            timeout_func=lambda cell: cell.metadata.seconds,
            on_cell_executed=lambda cell, cell_index, execute_reply: cell.update(
                reply=execute_reply["content"]
            ),
            extra_arguments=[
                "--InteractiveShell.xmode=Minimal",
                "--IPKernelApp.capture_fd_output=False",
            ],
        )

    async def start(self) -> None:
        self.folder.mkdir()
        # A hub's variables hold the teacher's access token.
        hidden = ("JUPYTERHUB", "JPY")
        environment = {k: v for k, v in os.environ.items() if not k.startswith(hidden)}
        environment |= {
            "IPYTHONDIR": str(self.folder.with_name("ipython")),
            "MPLBACKEND": "Agg",
            "OPENBLAS_NUM_THREADS": "1",  # Threads' buffers count as memory used.
            "OMP_NUM_THREADS": "1",
        }
        await self._client.async_start_new_kernel(
            cwd=self.folder, env=environment, stdout=DEVNULL, stderr=DEVNULL
        )
        self._root = psutil.Process(getattr(self._manager.provisioner, "pid"))  # noqa: B009
        self._processes.add(self._root)
        try:
            await self._client.async_start_new_kernel_client()
        except RuntimeError as error:
            raise KernelLost(_("The kernel died.")) from error

    async def run(self, source: str) -> str | None:
        """Run a cell. Gives None, or what went wrong."""
        reply = await self._execute(source, self.limits.cell_seconds)
        return None if reply["status"] == "ok" else _explain(reply)

    async def call(
        self, function: Any, *arguments: object, seconds: float = START_SECONDS
    ) -> Any:
        """Call a module's function in the kernel, with plain data in and out."""
        module = f"__import__({function.__module__!r}, fromlist=['*'])"
        result = f"__import__('json').dumps({module}.{function.__name__}(*{arguments}))"
        # This text comes back in the cell's reply, even when all output is off.
        source = f"__import__('IPython').get_ipython().set_next_input({result})"
        reply = await self._execute(source, seconds)
        try:
            return json.loads(reply["payload"][-1]["text"])
        except (LookupError, ValueError) as error:
            raise KernelLost(_explain(reply)) from error

    async def close(self) -> None:
        """Kill the kernel and everything that it started."""
        self._kill()
        if self._client.kc:
            self._client.kc.stop_channels()
        if self._manager.has_kernel:
            await self._manager.shutdown_kernel(now=True)

    async def _execute(self, source: str, seconds: float) -> dict[str, Any]:
        cell = new_code_cell(source, metadata={"seconds": seconds})
        self._client.nb.cells = [cell]
        watching = asyncio.create_task(self._watch_memory())
        try:
            await self._client.async_execute_cell(cell, 0)
        except CellTimeoutError as error:
            message = _("Timed out after {seconds:g} s: perhaps an endless loop.")
            raise KernelLost(message.format(seconds=seconds)) from error
        except DeadKernelError as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError from None  # nbclient takes it for a death.
            if not self._too_large:
                raise KernelLost(_("The kernel died.")) from error
        finally:
            watching.cancel()
        # After a MemoryError, whatever filled the memory is still there.
        if self._too_large or cell.reply.get("ename") == "MemoryError":
            message = _("It needed more than {megabytes} MB of memory.")
            raise KernelLost(message.format(megabytes=self.limits.megabytes))
        return dict(cell.reply)

    async def _watch_memory(self) -> None:
        """Each process by itself. A sum would punish a match for using every core."""
        while not self._too_large:
            await asyncio.sleep(0.25)
            for process in self._family():
                with suppress(psutil.Error):
                    megabytes = process.memory_info().rss / 2**20
                    self._too_large |= megabytes > self.limits.megabytes
        self._kill()

    def _family(self) -> set[psutil.Process]:
        """The kernel and its descendants, remembered as orphans cannot be traced."""
        with suppress(psutil.Error):
            self._processes.update(self._root.children(recursive=True))
        return self._processes

    def _kill(self) -> None:
        if not self._processes:
            return
        # One that was detached at once is known by its folder, this kernel's alone.
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if Path(process.cwd()).is_relative_to(self.folder):
                    self._processes.add(process)
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()


def _explain(reply: dict[str, Any]) -> str:
    name = reply.get("ename", reply["status"])
    if name == "StdinNotImplementedError":
        return _("It calls input(), and nobody is there to type.")
    return NOISE.sub("", f"{name}: {reply.get('evalue', '')}"[:200])
