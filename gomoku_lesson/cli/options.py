"""What the commands share: their parser, and the options that several take."""

import argparse
import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from gomoku_lesson.language import LANGUAGES, _, current_language
from gomoku_lesson.saving import typed_path

if TYPE_CHECKING:
    from gomoku_lesson.editions.course import Course

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        text = _('{problem} (see "{command} --help")')
        complain(text.format(problem=message, command=self.prog))
        raise SystemExit(2)


def add_command(
    commands: Commands, name: str, run: Callable[..., object], text: str, *shared: str
) -> Parser:
    """A command that calls `run(options)`, and takes these shared options."""
    parser = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
    parser.set_defaults(run=run)
    add_shared(parser, "--lang", *shared)
    return parser


def add_shared(parser: Parser, *names: str) -> None:
    shared: dict[str, dict[str, Any]] = {
        "--lang": {
            "choices": LANGUAGES,
            "type": str.lower,
            "help": _("English or Chinese"),
        },
        "--dir": {
            "type": typed_path,
            "help": _("the working folder (default: gomoku-lessons)"),
        },
        "--solutions": {
            "action": "store_true",
            "help": _("the teacher's edition, with answers"),
        },
        "--newer": {
            "action": "store_true",
            "help": _("put newer versions of the lessons beside yours"),
        },
        "--course": {
            "metavar": "FOLDER",
            "type": typed_path,
            "help": _("a folder of your own lessons (this runs their code)"),
        },
        "--no-sandbox": {
            "action": "store_true",
            "default": False,
            "help": _("let the learners' code read and change whatever you can"),
        },
        "--port": {
            "type": between(1, 65535),
            "help": _("default: the first free one from 8888"),
        },
        "--jobs": {
            "type": between(1),
            "default": None,
            "help": _("how many at a time (default: one for each core)"),
        },
    }
    for name in names:
        # With no default here, an option works before the command and after it.
        parser.add_argument(name, **{"default": argparse.SUPPRESS, **shared[name]})


def working_folder(options: argparse.Namespace) -> Path:
    from gomoku_lesson.editions.files import default_folder

    folder: Path = options.dir or default_folder(current_language(), options.solutions)
    return folder


def chosen_course(options: argparse.Namespace) -> "Course":
    from gomoku_lesson.editions.course import OUR_COURSE

    if options.course is None:
        return OUR_COURSE
    from gomoku_lesson.classroom.course.own_lessons import read_course

    return read_course(options.course)


def between(low: int, high: int = 1_000_000) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if text.isdecimal() and low <= int(text) <= high:
            return int(text)
        message = _("{text!r} is not a whole number from {low} to {high}")
        raise argparse.ArgumentTypeError(message.format(text=text, low=low, high=high))

    return whole_number


def seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        _("{text!r} is not a time in seconds").format(text=text)
    )


def complain(message: str) -> None:
    print("gomoku-lesson:", *message.splitlines(), file=sys.stderr)
