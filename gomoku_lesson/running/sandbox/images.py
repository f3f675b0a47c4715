"""Build the image that workers start from. It holds nothing of any learner's.

Importing numpy and the package takes Pyodide several seconds. An image has done that
already, and is kept until the package changes.
"""

import json
import re
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from gomoku_lesson.language import _, current_language
from gomoku_lesson.progress_bar import ProgressBar
from gomoku_lesson.running.sandbox import runtime
from gomoku_lesson.saving import write_over

LIBRARIES = ("babel", "charset_normalizer", "cloudpickle", "sgfmill", "tqdm")
_PACKAGE = Path(__file__).parents[2]
SITE_PACKAGES = f"/lib/python{runtime.PYTHON}/site-packages/"
_NEEDLESS = re.compile(
    r"__pycache__|/answers\.txt$|/locale-data/(?!(root|en|zh)\.dat)"
    r"|^numpy/.*(tests/|_tests\.|\.(pyi|h|a)$)"
)
_PRELOAD = """
import gc, pkgutil, numpy.random, gomoku_lesson.running.sandbox.inside
from gomoku_lesson.language import _, set_language
set_language({language!r})
_("")
for name in {names!r}:
    if callable(found := pkgutil.resolve_name(name)):
        found()
for name in list(gomoku_lesson.__all__):
    try:
        getattr(gomoku_lesson, name)
    except ImportError:  # So that `from gomoku_lesson import *` gives the rest.
        gomoku_lesson.__all__.remove(name)
gc.freeze()
"""
_KEPT_SECONDS = 24 * 3600  # after its last use, once another image is built


def image_with(names: tuple[str, ...]) -> Path:
    """An image in which each "module" is imported, or "module:function" called."""
    runtime.install()
    files = dict(_own_files())
    preload = _PRELOAD.format(language=current_language(), names=names)
    files["preload.py"] = preload.encode()
    folder = runtime.runtime_folder()
    key = sha256(packed(files) + sys.platform.encode()).hexdigest()
    path = folder / f"{key[:20]}.image"
    if path.exists():
        path.touch()
        return path
    with ProgressBar(_("Preparing the sandbox"), total=2) as bar:
        files["snapshot"] = runtime.run_deno("snapshot")
        bar.update()
        files |= numpy_files()
        files["memory"] = runtime.run_deno("memory", packed(files))
        keep(path, packed(files))
        bar.update()
    return path


def keep(path: Path, content: bytes) -> None:
    """Write this file of the cache, and delete the unused ones of its kind."""
    for old in path.parent.glob(f"*{path.suffix}"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _KEPT_SECONDS:
                old.unlink()
    write_over(path, content)


def _own_files() -> Iterator[tuple[str, bytes]]:
    """The package with its lessons, and those libraries that are plain Python."""
    folders = {"gomoku_lesson": _PACKAGE}
    if not (_PACKAGE / "notebooks").is_dir():  # In a checkout they are beside it.
        folders["gomoku_lesson/notebooks"] = _PACKAGE.parent / "notebooks"
    for library in LIBRARIES:
        if (spec := find_spec(library)) and spec.origin:
            folders[library] = Path(spec.origin).parent
    for place, folder in folders.items():
        for path in sorted(folder.rglob("*")):
            name = f"{SITE_PACKAGES}{place}/{path.relative_to(folder).as_posix()}"
            is_wanted = not _NEEDLESS.search(name) and "/." not in name
            if is_wanted and path.suffix not in (".so", ".pyd") and path.is_file():
                yield name, path.read_bytes()


def numpy_files() -> dict[str, bytes]:
    files = unzipped(runtime.runtime_folder() / runtime.NUMPY_WHEEL)
    return {SITE_PACKAGES + k: v for k, v in files.items() if not _NEEDLESS.search(k)}


def unzipped(file: Path | BytesIO, prefix: str = "") -> dict[str, bytes]:
    with ZipFile(file) as archive:
        names = (name for name in archive.namelist() if not name.endswith("/"))
        return {prefix + name: archive.read(name) for name in names}


def packed(files: dict[str, bytes]) -> bytes:
    """A line of JSON with the size of each file, and then their bytes."""
    sizes = [(name, len(content)) for name, content in files.items()]
    return b"".join([json.dumps(sizes).encode(), b"\n", *files.values()])
