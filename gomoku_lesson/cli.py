"""The `gomoku-lesson` command: read the arguments, and call the package.

Each command imports what it needs when it runs, so that `--help` is quick and `doctor`
still works when a library is broken.
"""

import argparse
import io
import math
import os
import signal
import sys
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.language import LANGUAGES, N_, _, current_language, set_language
from gomoku_lesson.saving import typed_path
from gomoku_lesson.system_errors import reason_with_path

if TYPE_CHECKING:
    from gomoku_lesson.classroom.course.handout import Handout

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
    # Being told to stop should tidy up just as Ctrl+C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        options = _read_arguments(arguments)
        return int(options.run(options) or 0)
    except GomokuError as error:
        _complain(str(error))
    except BrokenPipeError:  # The reader has gone, as with `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _complain(reason_with_path(error))
    except ImportError as error:
        message = _(
            'A library is missing or broken ({error}). Run "gomoku-lesson doctor".'
        )
        _complain(message.format(error=error))
    except KeyboardInterrupt:
        _complain(_("Stopped."))
        return INTERRUPTED
    finally:
        signal.signal(signal.SIGTERM, before)
    return 1


def _start(options: argparse.Namespace) -> None:
    from gomoku_lesson.classroom.course.handout import hand_out, lesson_to_open
    from gomoku_lesson.classroom.course.launch import open_lab

    handout = hand_out(_working_folder(options), current_language(), options.solutions)
    print(_("Your lessons are in {folder}").format(folder=handout.folder), flush=True)
    _finish_handout(handout, options)
    lesson = lesson_to_open(handout.folder)
    open_lab(handout.folder, lesson, not options.no_browser, options.port)


def _handout(options: argparse.Namespace) -> None:
    from gomoku_lesson.classroom.course.handout import hand_out

    handout = hand_out(options.folder, current_language(), options.solutions)
    print(handout.describe())
    _finish_handout(handout, options)


def _finish_handout(handout: "Handout", options: argparse.Namespace) -> None:
    from gomoku_lesson.editions.versions import add_newer, describe_added

    if options.newer:
        print(describe_added(add_newer(handout.folder)))
    for warning in handout.warnings():
        print(warning, flush=True)


def _mark(options: argparse.Namespace) -> None:
    from gomoku_lesson.classroom.marking import report
    from gomoku_lesson.classroom.marking.handins import collect
    from gomoku_lesson.classroom.marking.kernel import KernelLimits
    from gomoku_lesson.classroom.marking.marks import mark, worth_marking
    from gomoku_lesson.classroom.marking.syllabus import Syllabus

    syllabus = Syllabus()
    lesson = syllabus.choose(options.lesson) if options.lesson else None
    found, other_files = collect(options.folder, syllabus)
    hand_ins = worth_marking(found, lesson)
    report.check_destination(options.csv, options.overwrite)
    warning = _(
        "Marking runs the learners' code under your account, and is no sandbox: "
        "that code can read or change whatever you can."
    )
    print(warning, flush=True)
    results = mark(
        hand_ins, KernelLimits(options.timeout, options.memory), options.jobs
    )
    saved = report.save_table(results, options.csv, options.overwrite)
    print(f"\n{report.summary(results, other_files)}\n")
    print(_("The marks are in {path}.").format(path=saved))


def _doctor(options: argparse.Namespace) -> int:
    from gomoku_lesson.classroom.doctor import examine_machine

    ready = True
    for finding in examine_machine(_working_folder(options), options.port):
        print(finding.describe(), flush=True)
        ready &= finding.remedy is None
    print(_("This machine is ready.") if ready else _("This machine is not ready."))
    return 0 if ready else 1


def _match(options: argparse.Namespace) -> None:
    from gomoku_lesson.players.matches import (
        player_from_text,
        read_openings,
        round_robin,
    )
    from gomoku_lesson.records import save_game

    if options.save:  # Find out now, not after the games have been played.
        if options.save.suffix.lower() != ".sgf" or options.save.exists():
            message = _("{path} already exists, or does not end in .sgf.")
            raise GomokuError(message.format(path=options.save))
        options.save.parent.mkdir(parents=True, exist_ok=True)
    openings = options.openings
    players = [
        player_from_text(text, options.seconds, options.seed)
        for text in options.players
    ]
    results = round_robin(
        list(zip(options.players, players, strict=True)),
        openings=int(openings) if openings.isdecimal() else read_openings(openings),
        size=options.size,
        rule=options.rule,
        seed=options.seed,
        workers=options.jobs,
    )
    print(results)
    if options.save:
        saved = save_game(results.games, options.save)
        print(_("The games are in {path}.").format(path=saved))


def _working_folder(options: argparse.Namespace) -> Path:
    from gomoku_lesson.editions.files import default_folder

    folder: Path = options.dir or default_folder(current_language(), options.solutions)
    return folder


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        text = _('{problem} (see "{command} --help")')
        _complain(text.format(problem=message, command=self.prog))
        raise SystemExit(2)


def _read_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    # The language comes first, since the help and the errors are written in it.
    early = _Parser(prog="gomoku-lesson", add_help=False, allow_abbrev=False)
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


def _parser() -> _Parser:
    summary = _(
        "Copy the Gomoku lessons to a working folder, and open them in JupyterLab."
    )
    parser = _Parser(prog="gomoku-lesson", description=summary, allow_abbrev=False)
    _add_shared(parser, "--lang", "--dir", "--solutions", "--newer", "--port")
    parser.add_argument(
        "--no-browser", action="store_true", help=_("only print the address")
    )
    parser.add_argument(
        "--version", action="version", version=_version(), help=_("show the version")
    )
    parser.set_defaults(run=_start, dir=None, solutions=False, newer=False, port=None)
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(
        name: str, run: Callable[..., object], text: str, *shared: str
    ) -> _Parser:
        sub = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        sub.set_defaults(run=run)
        _add_shared(sub, "--lang", *shared)
        return sub

    text = _("only copy the lessons")
    handout = command("handout", _handout, text, "--solutions", "--newer")
    handout.add_argument(
        "folder", metavar="DIR", type=typed_path, help=_("where to put them")
    )
    text = _("mark hand-ins (this runs the learners' code, and is no sandbox)")
    _add_mark_arguments(command("mark", _mark, text))
    _add_match_arguments(command("match", _match, _("play players against each other")))
    command("doctor", _doctor, _("check that this machine is ready"), "--dir", "--port")
    return parser


def _add_shared(parser: _Parser, *names: str) -> None:
    shared = {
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
        "--port": {
            "type": _between(1, 65535),
            "help": _("default: the first free one from 8888"),
        },
    }
    for name in names:
        # With no default here, an option works before the command and after it.
        parser.add_argument(name, default=argparse.SUPPRESS, **shared[name])  # type: ignore[arg-type]


def _add_mark_arguments(parser: _Parser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=typed_path, help=_("the folder of hand-ins"))
    add(
        "--csv",
        metavar="FILE",
        type=typed_path,
        default="marks.csv",
        help=_("default: marks.csv"),
    )
    add("--overwrite", action="store_true", help=_("replace FILE if it exists"))
    add("--lesson", help=_("mark only this lesson, such as 3"))
    add(
        "--timeout",
        type=_seconds,
        default=30,
        help=_("seconds for each cell (default: 30)"),
    )
    add(
        "--memory",
        type=_between(200),
        default=1024,
        help=_("MB for each kernel (default: 1024)"),
    )
    add(
        "--jobs",
        type=_between(1),
        help=_("how many at a time (default: one for each core)"),
    )


def _add_match_arguments(parser: _Parser) -> None:
    add = parser.add_argument
    text = _(
        "two or more: a level such as classic, file.py:function, a learned player's "
        ".json file, or an engine"
    )
    add("players", metavar="PLAYER", nargs="+", help=text)
    text = _(
        "how many, or a file with one on each line; each is played twice (default: 10)"
    )
    add("--openings", default="10", help=text)
    add(
        "--seconds",
        type=_seconds,
        default=1,
        help=_("for a move of the searcher or an engine"),
    )
    add("--size", type=int, default=15, help=_("points along a side (default: 15)"))
    add(
        "--rule",
        default="freestyle",
        help=_("freestyle (the default), standard or renju"),
    )
    add("--seed", type=int, default=0, help=_("another seed gives other openings"))
    add(
        "--jobs",
        type=_between(1),
        help=_("how many at a time (default: one for each core)"),
    )
    add(
        "--save",
        metavar="FILE",
        type=typed_path,
        help=_("keep the games in a new SGF file"),
    )


def _between(low: int, high: int = 1_000_000) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if text.isdecimal() and low <= int(text) <= high:
            return int(text)
        message = _("{text!r} is not a whole number from {low} to {high}")
        raise argparse.ArgumentTypeError(message.format(text=text, low=low, high=high))

    return whole_number


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        _("{text!r} is not a time in seconds").format(text=text)
    )


def _version() -> str:
    try:
        return metadata.version("gomoku-lesson")
    except metadata.PackageNotFoundError:  # Run from a checkout without installing.
        return "?"


def _complain(message: str) -> None:
    print("gomoku-lesson:", *message.splitlines(), file=sys.stderr)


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
