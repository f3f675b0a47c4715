"""Fetch Pyodide and its numpy once, and run Deno on them.

Deno and pip do the fetching, so that a school's settings for mirrors and proxies hold.
"""

import os
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from deno import find_deno_bin
from platformdirs import user_cache_path

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _, shortened
from gomoku_lesson.progress_bar import ProgressBar
from gomoku_lesson.saving import write_over

PYODIDE, PYTHON, NUMPY = "314.0.8", "3.14", "2.6.0"
PLATFORM = "pyemscripten_2026_0_wasm32"
NUMPY_WHEEL = f"numpy-{NUMPY}-cp314-cp314-{PLATFORM}.whl"
CHECKSUMS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    NUMPY_WHEEL: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
SCRIPT = Path(__file__).with_name("worker.js")


class SandboxError(GomokuError):
    """The sandbox cannot start. No learner's code has run in its place."""

    def __init__(self, reason: object) -> None:
        message = _("The sandbox cannot start: {reason}")
        super().__init__(message.format(reason=reason))


def runtime_folder() -> Path:
    cache = os.environ.get("GOMOKU_LESSON_CACHE") or user_cache_path(
        "gomoku-lesson", appauthor=False
    )
    return Path(cache).resolve() / f"pyodide-{PYODIDE}"


def install() -> None:
    """Fetch whatever is missing or damaged. Only that needs the network."""
    folder = runtime_folder()
    if all(_has_checksum(folder / name) for name in CHECKSUMS):
        return
    folder.mkdir(parents=True, exist_ok=True)
    with ProgressBar(_("Setting up the sandbox (once, 20 MB)"), total=2) as bar:
        for fetch in _fetch_pyodide, _fetch_numpy:
            with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                for path in fetch(Path(scratch)):
                    if not _has_checksum(path):
                        reason = _(
                            "The downloaded {file} differs from the published one."
                        )
                        raise SandboxError(reason.format(file=path.name))
                    write_over(folder / path.name, path.read_bytes())
            bar.update()


def deno_command(*arguments: str, script: Path = SCRIPT) -> list[str]:
    """To be run in the runtime's folder, with `deno_environment()`."""
    return [
        find_deno_bin(),
        "run",
        "--allow-read=.",
        "--no-prompt",
        # Some imports need no permission, unless they are turned off.
        "--deny-import",
        "--no-remote",
        "--no-npm",
        "--no-config",
        "--no-lock",
        # So Python cannot write JavaScript of its own. And a worker's life is short,
        # so V8 optimises only what runs ten times as much as it usually asks.
        "--v8-flags=--disallow-code-generation-from-strings"
        ",--wasm-tiering-budget=130000000",
        str(script),
        *arguments,
    ]


def deno_environment() -> dict[str, str]:
    """None of the teacher's variables, but the one that Windows needs to start."""
    return {
        "SYSTEMROOT": os.environ.get("SYSTEMROOT", ""),
        # Deno lets any code store data there. Inside a file, no folder can be made.
        "DENO_DIR": str(runtime_folder() / "pyodide.mjs" / "none"),
        "DENO_NO_PACKAGE_JSON": "1",
        "DENO_NO_UPDATE_CHECK": "1",
        "NO_COLOR": "1",
    }


def run_deno(task: str, data: bytes = b"") -> bytes:
    """What worker.js writes for this task."""
    return _run(deno_command(task), runtime_folder(), deno_environment(), data)


def _fetch_pyodide(scratch: Path) -> list[Path]:
    command = [find_deno_bin(), "cache", "--no-config", "--no-lock"]
    # A school that inspects its traffic has put its certificate in the system's store.
    environment = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ}
    environment |= {"DENO_DIR": str(scratch), "DENO_NO_UPDATE_CHECK": "1"}
    environment["NO_COLOR"] = "1"
    _download([*command, f"npm:pyodide@{PYODIDE}"], scratch, environment)
    found = scratch.rglob(f"pyodide/{PYODIDE}/*")
    return [path for path in found if path.name in CHECKSUMS]


def _fetch_numpy(scratch: Path) -> list[Path]:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
    command += ["--only-binary=:all:", f"--platform={PLATFORM}", "--no-input"]
    command += [f"--python-version={PYTHON}", f"numpy=={NUMPY}"]
    _download(command, scratch, dict(os.environ))
    return [scratch / NUMPY_WHEEL]


def _download(command: list[str], folder: Path, environment: dict[str, str]) -> None:
    advice = _("Its first use needs the internet, and a download failed.")
    _run(command, folder, environment, advice=advice + " ")


def _run(
    command: list[str],
    folder: Path,
    environment: dict[str, str],
    data: bytes = b"",
    advice: str = "",
) -> bytes:
    done = subprocess.run(
        command, cwd=folder, env=environment, input=data, capture_output=True
    )
    if done.returncode:
        ended = _("{program} ended with code {code}.")
        ended = ended.format(program=Path(command[0]).name, code=done.returncode)
        raise SandboxError(advice + (error_summary(done.stderr) or ended))
    return done.stdout


def error_summary(errors: bytes) -> str:
    """What a program that failed has said, without its stack."""
    text = errors.decode(errors="replace")
    lines = re.split("Stack backtrace|==== C stack", text)[0].splitlines()
    said = [line.strip() for line in lines if line.strip()[:3] not in ("", "at ")]
    return " ".join(shortened(line, 200) for line in said[-4:])


def _has_checksum(path: Path) -> bool:
    return (
        path.is_file() and sha256(path.read_bytes()).hexdigest() == CHECKSUMS[path.name]
    )
