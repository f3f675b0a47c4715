"""`gomoku-lesson mark`."""

import argparse
from pathlib import Path

from gomoku_lesson.cli.options import (
    Commands,
    add_command,
    between,
    chosen_course,
    seconds,
)
from gomoku_lesson.language import _
from gomoku_lesson.saving import typed_path


def add_to(commands: Commands) -> None:
    text = _("mark hand-ins, by running the learners' code in a sandbox")
    shared = ("--course", "--no-sandbox", "--jobs")
    add = add_command(commands, "mark", _mark, text, *shared).add_argument
    text = _("the hand-ins: a folder or a zip file")
    add("folder", metavar="HANDINS", type=typed_path, help=text)
    text = _("the class list, for names, ids and who is missing")
    add("--roster", metavar="FILE", type=typed_path, help=text)
    text = _("a folder for the gradebook, the class page and each learner's page")
    add("--out", metavar="DIR", type=typed_path, help=text)
    text = _("a table of every hand-in (default without --out: marks.csv)")
    add("--csv", metavar="FILE", type=typed_path, help=text)
    add("--overwrite", action="store_true", help=_("replace earlier results"))
    add("--lesson", help=_("mark only these lessons, such as 3 or 1-4,7"))
    add(
        "--timeout",
        type=seconds,
        default=30,
        help=_("seconds for each statement (default: 30)"),
    )
    add(
        "--memory",
        type=between(200),
        default=1024,
        help=_("MB for each hand-in (default: 1024)"),
    )


def _mark(options: argparse.Namespace) -> None:
    from gomoku_lesson.classroom.marking import report
    from gomoku_lesson.classroom.marking.handins import open_hand_ins
    from gomoku_lesson.classroom.marking.marks import mark, worth_marking
    from gomoku_lesson.classroom.marking.notebook_run import PRELOAD
    from gomoku_lesson.classroom.marking.syllabus import Syllabus
    from gomoku_lesson.classroom.results.folder import check_folder, save_results
    from gomoku_lesson.classroom.results.term import Term
    from gomoku_lesson.running.sandbox.workers import Sandbox

    table = options.csv or (None if options.out else Path("marks.csv"))
    syllabus = Syllabus(chosen_course(options))
    lessons = syllabus.choose_several(options.lesson) if options.lesson else []
    with open_hand_ins(options.folder, syllabus, options.roster) as (download, found):
        if table:
            report.check_destination(table, options.overwrite)
        if options.out:
            check_folder(options.out, options.overwrite)
        sandbox = Sandbox(not options.no_sandbox, options.memory, preload=PRELOAD)
        hand_ins = worth_marking(found, *lessons)
        results = mark(hand_ins, sandbox, options.timeout, options.jobs)
    where = []
    if table:
        saved = report.save_table(results, table, options.overwrite)
        where.append(_("The marks are in {path}.").format(path=saved))
    if options.out:
        term = Term(download, results, lessons)
        where += save_results(term, options.out, options.overwrite)
    print(f"\n{report.summary(results, download)}\n", *where, sep="\n")
