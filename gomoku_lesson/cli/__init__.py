"""The `gomoku-lesson` command: read the arguments, and call the package.

Each command imports what it needs when it runs, so that `--help` is quick and `doctor`
still works when a library is broken.
"""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence

from gomoku_lesson.cli import mark, match, materials, site, start, tournament
from gomoku_lesson.cli.options import Parser, complain
from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.editions.files import package_version
from gomoku_lesson.language import LANGUAGES, N_, _, set_language
from gomoku_lesson.system_errors import reason_with_path

INTERRUPTED = 130  # What a shell expects of a program stopped by Ctrl+C.
# What argparse itself says, listed here to be in the catalogue.
ARGPARSE_WORDS = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("ignored explicit argument %r"),
    N_("not allowed with argument %s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command. Gives the exit status: 0 done, 1 failed, 2 wrongly typed."""
    _make_output_safe()
    # Jupyter loads jsonschema, which does without this optional checker of web
    # addresses. Importing it took half of the time that the course takes to start.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # Being told to stop should tidy up just as Ctrl+C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        options = _read_arguments(arguments)
        return int(options.run(options) or 0)
    except GomokuError as error:
        complain(str(error))
    except BrokenPipeError:  # The reader has gone, as with `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(reason_with_path(error))
    except ImportError as error:
        message = _(
            'A library is missing or broken ({error}). Run "gomoku-lesson doctor".'
        )
        complain(message.format(error=error))
    except KeyboardInterrupt:
        complain(_("Stopped."))
        return INTERRUPTED
    finally:
        signal.signal(signal.SIGTERM, before)
    return 1


def _read_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    # The language comes first, since the help and the errors are written in it.
    early = Parser(prog="gomoku-lesson", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LANGUAGES, type=str.lower)
    if language := early.parse_known_args(arguments)[0].lang:
        set_language(language)
    # argparse has no setting for its language: it looks its words up with its own _().
    usual = vars(argparse)["_"]
    vars(argparse)["_"] = _
    try:
        return _parser().parse_args(arguments)
    finally:
        vars(argparse)["_"] = usual


def _parser() -> Parser:
    summary = _(
        "Copy the Gomoku lessons to a working folder, and open them in JupyterLab."
    )
    parser = Parser(prog="gomoku-lesson", description=summary, allow_abbrev=False)
    start.add_start_options(parser)
    parser.add_argument(
        "--version",
        action="version",
        version=package_version(),
        help=_("show the version"),
    )
    commands = parser.add_subparsers(metavar="COMMAND")
    for module in (start, materials, site, mark, match, tournament):
        module.add_to(commands)
    return parser


def _make_output_safe() -> None:
    """Chinese names must not crash a pipe or console whose encoding lacks them."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            try:
                "棋".encode(stream.encoding)
                encoding = stream.encoding
            except UnicodeEncodeError:
                encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
