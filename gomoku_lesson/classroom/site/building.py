"""Build the site: a front page, the lessons to read, and JupyterLite to work in."""

import json
import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.course.handout import hand_out
from gomoku_lesson.classroom.materials.exporting import reading_page
from gomoku_lesson.classroom.pages import render
from gomoku_lesson.classroom.site.archive import STANDARD_LIBRARY, archive, libraries
from gomoku_lesson.classroom.site.distribution import Distribution
from gomoku_lesson.classroom.site.offline import write_service_worker
from gomoku_lesson.classroom.site.publishing import publish
from gomoku_lesson.core.game import Game
from gomoku_lesson.editions.course import Course
from gomoku_lesson.editions.files import PACKAGE, LessonFile
from gomoku_lesson.language import _, current_language
from gomoku_lesson.learner_folder import HIDDEN
from gomoku_lesson.lessons.built import read_lesson
from gomoku_lesson.progress_bar import ProgressBar
from gomoku_lesson.running.sandbox import runtime
from gomoku_lesson.saving import make_writable_folder

# A browser files the learner's work under this address, so it must never change.
APP = "jupyter"
SHOWN_GAME = "e5 e6 d4 d5 f7 c4 b3 f5 f6 g4 d7 h3 g7 e7 c3"
_OURS = "extensions/gomoku-site"
_KERNEL = "extensions/@jupyterlite/pyodide-kernel-extension/static"
# The kernel installs these as it starts, unless it is told that they are there.
_INSTALLED = [
    "micropip",
    "piplite",
    "ipykernel",
    "comm",
    "pyodide-kernel",
    "jedi",
    "ipython",
]
# Each of these waits for a timer. plugin.js opens the lesson instead.
_LEFT_OUT = [
    "@jupyterlab/apputils-extension:splash",
    "@jupyterlite/application-extension:opener",
]
_FRONT_ENDS = {
    "jupyterlite-pyodide-kernel": "@jupyterlite/pyodide-kernel-extension",
    "jupyterlab-widgets": "@jupyter-widgets/jupyterlab-manager",
    "anywidget": "anywidget",
}


def build_site(folder: Path, course: Course, distribution: Distribution) -> None:
    """In the current language."""
    course.keep_out_of(folder)
    make_writable_folder(folder)
    runtime.install()
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        ProgressBar(_("Building the site"), total=3) as bar,
    ):
        site = Path(scratch, "site")
        _build_jupyterlite(Path(scratch), site / APP, course)
        bar.update()
        settings = _add_python(site / APP, distribution)
        bar.update()
        _configure(site / APP, settings)
        _write_pages(site, course.by_place(current_language()))
        (site / ".nojekyll").touch()  # or GitHub would drop names that start with _
        write_service_worker(site, APP, distribution.elsewhere)
        publish(site, folder)
        bar.update()


def _write_pages(site: Path, lessons: dict[str, LessonFile]) -> None:
    front_page = render(
        "site/templates/index.html",
        lessons=list(map(read_lesson, lessons.values())),
        game=Game.from_moves(SHOWN_GAME, size=9),
        opens=f"{APP}/lab/index.html?path=",
    )
    (site / "index.html").write_bytes(front_page)
    for name, lesson in lessons.items():
        page = (site / "read" / name).with_suffix(".html")
        page.parent.mkdir(exist_ok=True)
        page.write_bytes(reading_page(lesson).encode())


def _build_jupyterlite(scratch: Path, app: Path, course: Course) -> None:
    project = scratch / "project"
    hand_out(project / "files", current_language(), course=course)
    shutil.rmtree(project / "files" / HIDDEN)  # Hosts drop those. kernel.py makes it.
    ours = PACKAGE / "widgets/labextensions/gomoku-lesson"
    sites = shutil.copytree(
        Path(__file__).with_name("extension"), scratch / "extension"
    )
    shutil.copyfile(ours / "entry.js", sites / "entry.js")
    extensions = [ours, sites, *(_front_end(*each) for each in _FRONT_ENDS.items())]
    options = {
        "LiteBuildConfig": {
            "apps": ["lab"],
            "output_dir": str(app),
            "federated_extensions": [str(path) for path in extensions],
            # Not whatever else this computer's JupyterLab has.
            "ignore_sys_prefix": ["federated_extensions", "settings"],
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
        }
    }
    (project / "jupyter_lite_config.json").write_text(json.dumps(options), "utf-8")
    usual = {k: v for k, v in os.environ.items() if not k.startswith("JUPYTERLITE_")}
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"],
        cwd=project,
        env=usual,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    if done.returncode:
        message = _("JupyterLite could not build the site. It said: {words}")
        words = done.stdout.decode(errors="replace")[-600:]
        raise ClassroomError(message.format(words=words))


def _front_end(library: str, extension: str) -> Path:
    """The extension that was installed with this library, and so matches it."""
    ending = f"share/jupyter/labextensions/{extension}/package.json"
    listed = (
        p.locate() for p in metadata.files(library) or () if str(p).endswith(ending)
    )
    # Under conda on Windows, the listed path is one folder too high.
    for path in map(Path, [*listed, Path(sys.prefix, ending)]):
        if path.is_file():
            return path.parent
    raise ImportError(extension)


def _add_python(app: Path, distribution: Distribution) -> dict[str, Any]:
    """Gives what extension/ needs to know about it."""
    (folder := app / "pyodide").mkdir()
    for name in "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm":
        # Many hosts have no type for .mjs, and browsers then refuse it.
        target = folder / name.replace(".mjs", ".js")
        shutil.copyfile(runtime.runtime_folder() / name, target)
    in_archive = libraries(metadata.distribution("gomoku-lesson"))
    packed = archive(app / _KERNEL / "pypi", in_archive.values())
    (folder / "archive.bin").write_bytes(packed)
    # JupyterLite has two kinds of worker. Each is given one that starts with Python.
    for kind in "comlink", "coincident":
        [theirs] = (app / _KERNEL).glob(f"{kind}.worker.*.js")
        script = f'import "./boot.js";\nimport "../../{_KERNEL}/{theirs.name}";\n'
        (app / _OURS / f"{kind}.js").write_text(script, encoding="utf-8")
    settings = {"archiveSize": len(packed), "standardLibrary": STANDARD_LIBRARY}
    return settings | distribution.add_to(folder, in_archive)


def _configure(app: Path, settings: dict[str, Any]) -> None:
    path = app / "jupyter-lite.json"
    config = json.loads(path.read_bytes())
    data = config["jupyter-config-data"]
    plugins = data.setdefault("litePluginSettings", {})
    plugins[PYODIDE_KERNEL_PLUGIN_ID] = {
        "pyodideUrl": f"./{_OURS}/boot.js",
        "loadPyodideOptions": {"packages": _INSTALLED},
    }
    locale = "zh_CN" if current_language() == "zh" else "en"
    data |= {
        "appName": _("Gomoku Lesson"),
        "disabledExtensions": _LEFT_OUT,
        "exposeAppInBrowser": True,
        "gomokuCourse": True,
        "gomokuWords": _words(),
        # Each notebook's Python is large, so none reopens or runs on unasked.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
        "settingsOverrides": {
            "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
            "@jupyterlab/translation-extension:plugin": {"locale": locale},
        },
    }
    path.write_text(json.dumps(config, indent=1), encoding="utf-8")

    settings |= {"language": current_language(), "appVersion": data["appVersion"]}
    script = f"export default {json.dumps(settings)};\n"
    (app / _OURS / "settings.js").write_text(script, encoding="utf-8")
    page = app / "lab/index.html"
    before, after = page.read_bytes().split(b"await import(")
    start = f"await (await import('../{_OURS}/start.js')).default(); await import("
    page.write_bytes(before + start.encode() + after)


def _words() -> dict[str, str]:
    """The translated words that extension/ shows."""
    return {
        "home": _("All lessons"),
        "download": _("Download my work"),
        "readOn": _("Read on: any cell that you run will wait."),
        "downloading": _("Downloading Python…"),
        "starting": _("Starting Python…"),
        "notebook": _("Loading the notebook's tools…"),
        "course": _("Loading numpy and the course…"),
        "pictures": _("Loading matplotlib, which draws the pictures…"),
        "kept": _("Works offline"),
        "newer": _("A newer version of this site has arrived."),
        "slowStart": _(
            "Python is slow to start. If it has not started after a few minutes, tell "
            "your teacher: the network may be blocking it."
        ),
        "notLoaded": _("Part of the course did not arrive. Reload the page."),
        "notKept": _(
            "Here my_gomoku.py and your games cannot be kept. Use an ordinary window, "
            "not a private one, and an address that starts with https."
        ),
        "reload": _("Reload"),
    }
