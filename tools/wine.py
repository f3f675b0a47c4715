"""Run run.py on Windows Python, under Wine, from Linux.

python tools/wine.py test tests/test_cli.py     any arguments of run.py may follow

It needs Wine, ld and micromamba. All else is downloaded once, into the user's cache.
"""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
HOME = CACHE / "gomoku-lesson-wine"
DRIVE = HOME / "windows" / "drive_c"
PYTHON = DRIVE / "Python" / "python.exe"
# A Western code page cannot spell this path, and a careless command splits it.
USER = "李明"
COPY = DRIVE / "users" / USER / "gomoku lesson"
VENV = COPY / ".venv"

PYTHON_VERSION = "3.11"  # Later ones call WMI, which fails under Wine 8.
BUILD_TOOLS = ["editables", "hatchling", "pip"]
NEEDED = {
    "wine": "On Debian or Ubuntu: apt-get install wine wine64",
    "ld": "On Debian or Ubuntu: apt-get install binutils",
    "micromamba": "Install it as the Mamba project's manual says, and put it on PATH.",
}
# .NET, a browser, menu entries, the crash dialog, and what doubles os.stat's time.
SWITCHED_OFF = [
    "mscoree",
    "mshtml",
    "winemenubuilder.exe",
    "winedbg.exe",
    "mountmgr.sys",
]
SETTINGS = {
    "USER": USER,
    "LC_ALL": "C.UTF-8",
    "WINEPREFIX": str(DRIVE.parent),
    "WINEDEBUG": "-all",
    # Use Microsoft's own C library.
    "WINEDLLOVERRIDES": f"ucrtbase=n,b;{','.join(SWITCHED_OFF)}=",
    "GOMOKU_LESSON_CACHE": rf"C:\users\{USER}\sandbox cache",
    # uv has fetched everything, so that pip only has to build the package itself.
    "PIP_NO_INDEX": "1",
    "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one the wrong way round.
}
LINUX_ONLY = ("PYTHON", "PIP_", "JUPYTER", "XDG_", "DISPLAY", "WAYLAND", "TMP")
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith(LINUX_ONLY)}
ENVIRONMENT |= SETTINGS


def wine(*command: str | Path) -> int:
    """Python under Wine 8 cannot start unless its input and output are pipes."""
    with subprocess.Popen(
        ["wine", *command],
        cwd=COPY if COPY.exists() else HOME,
        env=ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as program:
        program.stdin.close()
        with subprocess.Popen(["cat"], stdin=program.stdout):
            try:
                return program.wait()
            finally:  # What is left running in this copy of Windows holds the pipe.
                subprocess.call(["wineserver", "--kill"], env=ENVIRONMENT)
                subprocess.call(["wineserver", "--wait"], env=ENVIRONMENT)


def from_conda_forge(folder: Path, *arguments: str) -> None:
    create = ["micromamba", "create", "--quiet", "--yes", "--prefix", folder]
    channel = ["--override-channels", "--channel", "conda-forge"]
    subprocess.check_call([*create, *channel, *arguments])


def add_random_numbers() -> None:
    """Libraries written in Rust call a DLL that Wine 8 lacks. Pass their call on."""
    dll = DRIVE / "windows" / "system32" / "bcryptprimitives.dll"
    exports = HOME / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    if not dll.exists():
        subprocess.check_call(
            ["ld", "-mi386pep", "--shared", "-e0", exports, "-o", dll]
        )


def make_windows() -> None:
    """Windows 10 with Python, made once."""
    stamp = DRIVE / f"ready-{PYTHON_VERSION}"
    if stamp.exists():
        return
    print(f"Setting up Windows Python in {HOME}", flush=True)
    for folder in (DRIVE.parent, HOME / "uv"):
        shutil.rmtree(folder, ignore_errors=True)
    if wine("winecfg", "-v", "win10"):
        sys.exit("Wine could not start.")
    add_random_numbers()
    from_conda_forge(HOME / "uv", "uv")
    from_conda_forge(PYTHON.parent, "--platform=win-64", f"python={PYTHON_VERSION}")
    # micromamba puts pip where Linux would look, in a folder that then hides Lib.
    libraries = PYTHON.parent / "lib" / f"python{PYTHON_VERSION}" / "site-packages"
    shutil.copytree(libraries, PYTHON.parent / "Lib/site-packages", dirs_exist_ok=True)
    shutil.rmtree(PYTHON.parent / "lib")
    COPY.mkdir(parents=True)
    stamp.touch()


def copy_project() -> None:
    """The files as they are now, committed or not."""
    for old in set(COPY.iterdir()) - {VENV}:
        shutil.rmtree(old) if old.is_dir() else old.unlink()
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=PROJECT, text=True).split("\0"):
        if (PROJECT / name).is_file():
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(PROJECT / name, COPY / name)


def fetch_libraries() -> None:
    """With uv, which takes seconds where pip under Wine takes many minutes."""
    libraries = VENV / "Lib" / "site-packages"
    subprocess.check_call(
        [
            *(HOME / "uv/bin/uv", "pip", "install", "--quiet", "--link-mode=copy"),
            *("--python", sys.executable, "--python-version", PYTHON_VERSION),
            *("--python-platform=x86_64-pc-windows-msvc", "--target", libraries),
            *("--requirements", PROJECT / "pyproject.toml", "--extra=test"),
            *BUILD_TOOLS,
        ]
    )
    for name in ("etc", "share"):  # Jupyter looks for these at the top.
        if (libraries / name).exists():
            shutil.copytree(libraries / name, VENV / name, dirs_exist_ok=True)
            shutil.rmtree(libraries / name)


def prepare_sandbox() -> None:
    """Copy in what Linux has downloaded for it, and let Deno start under Wine."""
    if (downloads := CACHE / "gomoku-lesson").exists():
        no_images = shutil.ignore_patterns("*.image")
        cache = COPY.with_name("sandbox cache")
        shutil.copytree(downloads, cache, ignore=no_images, dirs_exist_ok=True)
    # Wine 8's VirtualAlloc2 is incomplete. V8 does without, if it cannot find it.
    deno = next(VENV.rglob("deno.exe"))
    program = deno.read_bytes()
    if b"VirtualAlloc2\0" in program:
        deno.write_bytes(program.replace(b"VirtualAlloc2\0", b"VirtualAlloc_\0"))


def main(arguments: list[str]) -> int:
    for program, advice in NEEDED.items():
        if not shutil.which(program):
            sys.exit(f"This needs {program}. {advice}")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Wine must end too.
    HOME.mkdir(parents=True, exist_ok=True)
    with (HOME / "lock").open("wb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # A second run waits for its turn.
        make_windows()
        copy_project()
        fetch_libraries()
        prepare_sandbox()
        return wine(PYTHON, "run.py", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
