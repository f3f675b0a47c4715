"""A Pyodide for the tests, from npm and PyPI: python -m tools.assemble_pyodide

The interpreter is the one that a published site uses. Its packages are PyPI's builds,
and PyPI has no matplotlib or Pillow for WebAssembly, so those are left out.
"""

import json
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_LOCK,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)
from packaging.utils import parse_wheel_filename

from gomoku_lesson.classroom.site.distribution import (
    CORE,
    FOR_PICTURES,
    PACKAGES,
    with_dependencies,
)

FOLDER = Path(__file__).resolve().parents[1] / ".pyodide" / PYODIDE_VERSION
NUMPY = "numpy>=2.6.0rc1"  # PyPI's first for WebAssembly


def assemble(folder: Path) -> None:
    npm = [
        shutil.which("npm") or "npm",
        "pack",
        "--silent",
        f"pyodide@{PYODIDE_VERSION}",
    ]
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        subprocess.run(npm, cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            lock = json.load(archive.extractfile(f"package/{PYODIDE_LOCK}"))
            for name in CORE:
                (folder / name).write_bytes(
                    archive.extractfile(f"package/{name}").read()
                )

    wanted = [name for name in PACKAGES if name not in FOR_PICTURES]
    packages = lock["packages"] = with_dependencies(wanted, lock["packages"])
    pins = [
        NUMPY if n == "numpy" else f"{n}=={p['version']}" for n, p in packages.items()
    ]
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
    download += ["--platform", f"pyemscripten_{lock['info']['abi_version']}_wasm32"]
    download += ["--python-version", PYODIDE_PYTHON_VERSION, "--only-binary", ":all:"]
    subprocess.run([*download, "--dest", folder, *pins], check=True)
    for wheel in folder.glob("*.whl"):
        name, version, *_ = parse_wheel_filename(wheel.name)
        digest = sha256(wheel.read_bytes()).hexdigest()
        packages[name].update(file_name=wheel.name, version=str(version), sha256=digest)
    (folder / PYODIDE_LOCK).write_text(json.dumps(lock), encoding="utf-8")


def assembled() -> Path:
    """The folder. Only the first call needs the network."""
    if not (FOLDER / PYODIDE_LOCK).exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        assemble(FOLDER)
    return FOLDER


if __name__ == "__main__":
    print(assembled())
