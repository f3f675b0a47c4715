"""Open JupyterLab on a working folder: on loopback, behind a token, offline."""

import errno
import os
import secrets
import signal
import socket
import sys
from asyncio import AbstractEventLoop
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote
from uuid import uuid4

from jupyterlab.labapp import LabApp

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.editions.files import PACKAGE
from gomoku_lesson.language import _, current_language
from gomoku_lesson.system_errors import system_reason

LOOPBACK = "127.0.0.1"
JUPYTER_FILES = Path(__file__).parent / "jupyter"
NEWS_PLUGIN = "@jupyterlab/apputils-extension:announcements"


def require_free_port(port: int) -> None:
    """Raise unless a server could listen on `port`. Port 0 stands for any port."""
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port {port} is in use, perhaps by the course in another window. "
                "Choose another with --port, or leave --port out."
            )
        else:
            message = _(
                "Port {port} cannot be used ({reason}). Choose another with --port."
            )
        reason = system_reason(error)
        raise ClassroomError(message.format(port=port, reason=reason)) from error


def open_lab(
    folder: Path, notebook: str, browser: bool = True, port: int | None = None
) -> None:
    """Serve `folder` until Ctrl+C, on `port` or the first free one from 8888."""
    if port is not None:
        require_free_port(port)
    # Our kernel comes first: a "python3" from another set-up would lack the package.
    _search_first("JUPYTER_PATH", JUPYTER_FILES)
    _search_first("JUPYTER_CONFIG_PATH", JUPYTER_FILES / current_language())
    token, page = secrets.token_hex(24), f"/lab/tree/{quote(notebook)}"
    scratch = TemporaryDirectory(prefix="gomoku-", ignore_cleanup_errors=True)
    # As arguments, these outrank any Jupyter configuration on the machine.
    settings = {
        "ServerApp.root_dir": folder.resolve(),
        "ServerApp.ip": LOOPBACK,
        "ServerApp.base_url": "/",
        "ServerApp.allow_root": True,  # Containers often have no other user.
        "ServerApp.open_browser": browser,
        "ServerApp.log_level": "ERROR",
        "KernelSpecManager.allowed_kernelspecs": "python3",
        "IdentityProvider.token": token,
        "LabApp.log_level": "ERROR",
        "LabApp.open_browser": browser,
        "LabApp.default_url": page,
        # Or every tab of earlier days would open again, each with a kernel.
        "LabApp.workspaces_dir": scratch.name,
        # pip's copy of the board's extension goes stale in an editable install.
        "LabApp.extra_labextensions_path": PACKAGE / "widgets" / "labextensions",
        "LabApp.extension_manager": "readonly",  # The usual one searches PyPI.
    }
    if port is not None:
        settings |= {"ServerApp.port": port, "ServerApp.port_retries": 0}
    os.chdir(folder)  # where a new terminal opens
    server = LabApp.initialize_server(  # type: ignore[no-untyped-call]
        [f"--{name}={value}" for name, value in settings.items()]
    )
    server.web_app.settings["page_config_hook"] = _page_config
    # Stop at the first Ctrl+C. Jupyter would ask, and carry on if nobody answered.
    signal.signal(signal.SIGINT, lambda number, frame: server.stop(from_signal=True))
    _listen_for_ctrl_c(server.io_loop.asyncio_loop)

    def announce() -> None:
        print(_("The course is running. If no browser opens, paste this into one:"))
        print(f"\n    http://{LOOPBACK}:{server.port}{page}?token={token}\n")
        print(
            _("Keep this window open. To stop, save your work and press Ctrl+C here."),
            flush=True,
        )

    server.io_loop.add_callback(announce)
    with scratch as private:
        if _can_hold_sockets(Path(private, f"kernel-{uuid4()}")):
            # Other accounts on this machine could listen to a kernel's TCP ports.
            server.config.KernelManager.transport = "ipc"
            server.kernel_manager.connection_dir = private
        server.start()
    print(_("Stopped. Your work is in {folder}.").format(folder=folder))


def _search_first(variable: str, folder: Path) -> None:
    places = [str(folder), os.environ.get(variable)]
    os.environ[variable] = os.pathsep.join(filter(None, places))


def _page_config(handler: object, page_config: dict[str, Any]) -> dict[str, Any]:
    """Switch off Jupyter's news, and tell our extension that all notebooks are ours."""
    disabled = [*page_config.get("disabledExtensions", []), NEWS_PLUGIN]
    return {**page_config, "disabledExtensions": disabled, "gomokuCourse": True}


def _can_hold_sockets(path: Path) -> bool:
    """Socket files need Unix, and have a limit on the length of their path."""
    return sys.platform != "win32" and len(os.fsencode(path)) < 90


def _listen_for_ctrl_c(loop: AbstractEventLoop) -> None:
    """Keep waking the loop. On Windows, Ctrl+C is not heard until it wakes."""
    loop.call_later(0.2, _listen_for_ctrl_c, loop)
