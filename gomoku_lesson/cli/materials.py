"""`gomoku-lesson materials`."""

import argparse

from gomoku_lesson.cli.options import Commands, add_command, chosen_course
from gomoku_lesson.language import _, current_language
from gomoku_lesson.saving import typed_path


def add_to(commands: Commands) -> None:
    text = _("make each lesson's slides and worksheet")
    add = add_command(commands, "materials", _materials, text, "--course").add_argument
    add("folder", metavar="DIR", type=typed_path, help=_("where to put them"))


def _materials(options: argparse.Namespace) -> None:
    from gomoku_lesson.classroom.materials.exporting import write_materials

    lessons = chosen_course(options).lessons(current_language())
    kept = _("{path} is there already, and is unchanged. For a new one, delete it.")
    for path, is_new in write_materials(options.folder, lessons):
        print(path if is_new else kept.format(path=path), flush=True)
    print(_("Open them in a browser. The arrow keys turn the slides."))
