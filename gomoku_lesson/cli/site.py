"""`gomoku-lesson site`."""

import argparse
from importlib.util import find_spec

from gomoku_lesson.cli.options import Commands, add_command, chosen_course
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _, current_language
from gomoku_lesson.saving import typed_path


def add_to(commands: Commands) -> None:
    text = _("build the course as web pages, for learners who can install nothing")
    add = add_command(commands, "site", _site, text, "--course").add_argument
    add("folder", metavar="DIR", type=typed_path, help=_("where to put the pages"))
    add(
        "--pyodide",
        metavar="FOLDER",
        type=typed_path,
        help=_("an unpacked Pyodide to include, so that no other host is needed"),
    )


def _site(options: argparse.Namespace) -> None:
    if not all(map(find_spec, ("jupyterlite_core", "jupyterlite_pyodide_kernel"))):
        message = _(
            "Building a site needs JupyterLite. Install the course again with [site] "
            'after its name, as in: pip install ".[site]"'
        )
        raise GomokuError(message)
    from gomoku_lesson.classroom.site.building import build_site
    from gomoku_lesson.classroom.site.distribution import Distribution
    from gomoku_lesson.classroom.site.font import FREE_TO_SHARE
    from gomoku_lesson.figures.painting.fonts import installed_faces

    pyodide = Distribution(options.pyodide)
    build_site(options.folder, chosen_course(options), pyodide)
    if not pyodide.can_draw:
        print(_("This Pyodide has no matplotlib, so pictures will be only words."))
    if current_language() == "zh" and not installed_faces(FREE_TO_SHARE):
        print(_("For Chinese in pictures, install Noto Sans CJK and build again."))
    message = _(
        "The site is in {folder}. Put that folder on a web host with https.\n"
        "To try it first, run this, and open http://127.0.0.1:8000\n"
        '  python -m http.server --bind 127.0.0.1 --directory "{folder}"'
    )
    print(message.format(folder=options.folder))
