"""Check that this machine can run the course, and say how to fix what cannot."""

import os
import platform
import socket
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.language import _, current_language
from gomoku_lesson.saving import make_writable_folder
from gomoku_lesson.system_errors import reason_with_path

# The oldest versions that work, as in pyproject.toml.
NEEDED = {
    "jupyterlab": (4, 4),
    "ipykernel": (6, 29),
    "ipywidgets": (8, 1),
    "anywidget": (0, 9),
    "numpy": (2, 0),
    "matplotlib": (3, 9),
}
EXTENSIONS = ("@jupyter-widgets/jupyterlab-manager", "anywidget")
LOOPBACK = "127.0.0.1"
KERNEL_SECONDS = 120


@dataclass(frozen=True)
class Finding:
    """One check: what was looked at, what was seen and, if it failed, what to do."""

    subject: str
    detail: str
    remedy: str | None = None

    def describe(self) -> str:
        """One line for a pass, and a second with the remedy for a failure."""
        if self.remedy is None:
            return _("ok      {subject}: {detail}").format(
                subject=self.subject, detail=self.detail
            )
        text = _("FAILED  {subject}: {detail}\n        {remedy}")
        return text.format(subject=self.subject, detail=self.detail, remedy=self.remedy)


def examine_machine(folder: Path, port: int | None = None) -> Iterator[Finding]:
    """Run each check. They do their own imports, since a library may be broken."""
    pip = f'"{sys.executable}" -m pip install'
    checks: list[tuple[str, Callable[[], str], str]] = [
        (_("Versions"), _versions, _("Run: {pip} --upgrade {packages}")),
        (_("Lessons"), _lessons, _("Install the course again, as the README says.")),
        (
            _("Kernel"),
            _kernel,
            _(
                "Install the course again with this Python, and allow it through any "
                "firewall or antivirus program: {python}"
            ),
        ),
        (
            _("Widgets"),
            _widgets,
            _(
                'If "jupyter labextension list" shows one as disabled, enable it. '
                "Otherwise run: "
                "{pip} --force-reinstall --no-deps jupyterlab_widgets anywidget"
            ),
        ),
        (_("Figures"), _figure, _("Run: {pip} --force-reinstall matplotlib pillow")),
        (
            _("Working folder"),
            lambda: _writable(folder),
            _("Choose a folder that you may write to, with --dir."),
        ),
        (
            _("Connection"),
            lambda: _loopback(port or 0),
            _(
                "Choose another port with --port, or let Python use 127.0.0.1 "
                "in the firewall."
            ),
        ),
        (
            _("Sandbox"),
            _sandbox,
            _(
                "Only mark and tournament need it. Connect to the internet, allow Deno "
                "through any antivirus program, and try again."
            ),
        ),
    ]
    for subject, check, remedy in checks:
        try:
            yield Finding(subject, check())
        except Exception as error:
            # Whatever is broken, the teacher needs the rest of the list.
            remedy = remedy.format(
                pip=pip, python=sys.executable, packages=" ".join(NEEDED)
            )
            detail = (
                reason_with_path(error) if isinstance(error, OSError) else str(error)
            )
            yield Finding(subject, detail or repr(error), remedy)


def _versions() -> str:
    found = {name: metadata.version(name) for name in NEEDED}
    for name, version in found.items():
        if (
            tuple(int(part) for part in version.split(".")[:2] if part.isdigit())
            < NEEDED[name]
        ):
            raise ClassroomError(
                _("{name} {version} is too old.").format(name=name, version=version)
            )
    found = {"Python": platform.python_version()} | found
    return ", ".join(f"{name} {version}" for name, version in found.items())


def _lessons() -> str:
    from gomoku_lesson.editions.answers import learner_edition

    lessons = lesson_files(current_language())
    for lesson in lessons:
        learner_edition(lesson)
    return _("{first} to {last}").format(first=lessons[0].stem, last=lessons[-1].stem)


def _kernel() -> str:
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import KernelManager

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # Not an installed kernel: a "python3" from another set-up lacks the package.
        manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        environment = os.environ | {"IPYTHONDIR": scratch}
        manager.start_kernel(cwd=scratch, env=environment, stderr=DEVNULL)
        client = manager.client()
        try:
            client.start_channels()
            client.wait_for_ready(KERNEL_SECONDS)
            code = "from gomoku_lesson import check, play; play()"
            reply = client.execute(code, reply=True, timeout=KERNEL_SECONDS)["content"]
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)
    if reply["status"] != "ok":
        raise ClassroomError(f"{reply.get('ename')}: {reply.get('evalue')}")
    return _("starts, imports the package and makes a board")


def _sandbox() -> str:
    from gomoku_lesson.classroom.marking.notebook_run import PRELOAD
    from gomoku_lesson.running.sandbox.runtime import runtime_folder
    from gomoku_lesson.running.sandbox.workers import Sandbox

    with Sandbox(preload=PRELOAD) as sandbox, sandbox.start({}) as worker:
        if worker.call("os.path:exists", sys.executable):
            raise ClassroomError(_("Code inside it can see this computer's files."))
    return _("starts, from {folder}").format(folder=runtime_folder())


def _widgets() -> str:
    # JupyterLab's own function for this imports nbformat, which takes a second.
    from jupyter_core.paths import jupyter_config_path, jupyter_path
    from jupyter_server.services.config.manager import ConfigManager

    folders = [str(Path(each, "labconfig")) for each in jupyter_config_path()]
    page = ConfigManager(read_config_path=folders).get("page_config")
    usable = {
        name
        for name in EXTENSIONS
        for folder in jupyter_path("labextensions", name)
        if Path(folder, "package.json").exists()
        and not page.get("disabledExtensions", {}).get(name)
    }
    if absent := [name for name in EXTENSIONS if name not in usable]:
        message = _("JupyterLab lacks, or has disabled, {names}.")
        raise ClassroomError(message.format(names=", ".join(absent)))
    return ", ".join(EXTENSIONS)


def _figure() -> str:
    from gomoku_lesson import Game, draw_board

    draw_board(Game.from_moves("h8 i9")).png()
    return _("a board draws")


def _writable(folder: Path) -> str:
    # The folder may not exist yet, and a check should leave nothing behind.
    folder = folder.resolve()
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    make_writable_folder(nearest)
    return str(folder)


def _loopback(port: int) -> str:
    with socket.create_server((LOOPBACK, port)) as server:
        socket.create_connection(server.getsockname(), timeout=5).close()
    return _("a server can listen on 127.0.0.1, and be reached")
