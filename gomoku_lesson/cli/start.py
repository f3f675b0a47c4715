"""Starting the course, `handout` and `doctor`."""

import argparse
from typing import TYPE_CHECKING

from gomoku_lesson.cli.options import (
    Commands,
    Parser,
    add_command,
    add_shared,
    chosen_course,
    working_folder,
)
from gomoku_lesson.language import _, current_language
from gomoku_lesson.saving import typed_path

if TYPE_CHECKING:
    from gomoku_lesson.classroom.course.handout import Handout


def add_start_options(parser: Parser) -> None:
    """With no command, the course starts."""
    add_shared(
        parser, "--lang", "--dir", "--solutions", "--newer", "--course", "--port"
    )
    parser.add_argument(
        "--no-browser", action="store_true", help=_("only print the address")
    )
    parser.set_defaults(
        run=_start, dir=None, solutions=False, newer=False, course=None, port=None
    )


def add_to(commands: Commands) -> None:
    text = _("only copy the lessons")
    shared = ("--solutions", "--newer", "--course")
    handout = add_command(commands, "handout", _handout, text, *shared)
    handout.add_argument(
        "folder", metavar="DIR", type=typed_path, help=_("where to put them")
    )
    text = _("check that this machine is ready")
    add_command(commands, "doctor", _doctor, text, "--dir", "--port")


def _start(options: argparse.Namespace) -> None:
    from gomoku_lesson.classroom.course.handout import hand_out, lesson_to_open
    from gomoku_lesson.classroom.course.launch import open_lab

    folder, course = working_folder(options), chosen_course(options)
    handout = hand_out(folder, current_language(), options.solutions, course)
    print(_("Your lessons are in {folder}").format(folder=handout.folder), flush=True)
    _finish_handout(handout, options)
    lesson = lesson_to_open(handout.folder)
    open_lab(handout.folder, lesson, not options.no_browser, options.port)


def _handout(options: argparse.Namespace) -> None:
    from gomoku_lesson.classroom.course.handout import hand_out

    course = chosen_course(options)
    handout = hand_out(options.folder, current_language(), options.solutions, course)
    print(handout.describe())
    _finish_handout(handout, options)


def _finish_handout(handout: "Handout", options: argparse.Namespace) -> None:
    from gomoku_lesson.editions.versions import add_newer, describe_added

    if options.newer:
        print(describe_added(add_newer(handout.folder, handout.course)))
    for warning in handout.warnings():
        print(warning, flush=True)


def _doctor(options: argparse.Namespace) -> int:
    from gomoku_lesson.classroom.doctor import examine_machine

    ready = True
    for finding in examine_machine(working_folder(options), options.port):
        print(finding.describe(), flush=True)
        ready &= finding.remedy is None
    print(_("This machine is ready.") if ready else _("This machine is not ready."))
    return 0 if ready else 1
