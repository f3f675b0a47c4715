"""An IPython extension that says what to do about an error or an old lesson.

jupyter/kernels/python3/kernel.json loads it just before the first cell runs, so that
a kernel starts no later, and one that is never used does not hold the package.
"""

import builtins
import re
import unicodedata
from contextlib import suppress
from types import TracebackType
from typing import Any

import gomoku_lesson
from gomoku_lesson.editions.files import stamp_of
from gomoku_lesson.editions.versions import is_outdated, newer_notice
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _, set_language, shortened
from gomoku_lesson.learner_folder import notebook_path
from gomoku_lesson.panels import marked_up
from gomoku_lesson.source.cells import statements_in
from gomoku_lesson.source.notebooks import Cell, UnreadableNotebook, read_notebook
from gomoku_lesson.source.statements import Statement

STYLE = (
    "border-left:4px solid #E69F00;padding:6px 12px;margin:4px 0;white-space:pre-line"
)
# The punctuation of a Chinese keyboard, apart from the wide forms that NFKC converts.
PLAIN_PUNCTUATION = str.maketrans("。、【】《》“”‘’—", ".,[]<>\"\"''-")


def load_ipython_extension(shell: Any) -> None:
    path = notebook_path()

    def show(note: str | None) -> None:
        if note:
            shell.display_pub.publish(_bundle(note))

    def explain_error(result: Any) -> None:
        error = result and (result.error_before_exec or result.error_in_exec)
        if isinstance(error, SyntaxError):
            show(punctuation_note(error))
        elif type(error) is NameError and error.name:
            with suppress(OSError, UnreadableNotebook):
                saved = read_notebook(path.read_bytes()).cells
                show(missing_name_note(error.name, saved, result.info.cell_id))

    def mention_newer_once(result: Any) -> None:
        if unsaid and result and result.success:
            show(unsaid.pop())

    # Until its first cell has run, a Chinese lesson has not chosen its language.
    if stamp_of(path).get("language") == "zh":
        set_language("zh")
    # The docs say to type these, and a learner's older lessons do not import them.
    vars(builtins).update(
        progress=lambda: gomoku_lesson.progress(),
        hand_in=lambda name=None: gomoku_lesson.hand_in(name),
    )
    # On a hub nobody sees what the launcher prints.
    unsaid = [newer_notice(path.parent)] if is_outdated(path.parent, path.name) else []
    shell.events.register("post_run_cell", explain_error)
    shell.events.register("post_run_cell", mention_newer_once)
    shell.set_custom_exc((GomokuError,), _show_learners_traceback)


def _show_learners_traceback(
    shell: Any, kind: type, error: Exception, trace: TracebackType, **_options: Any
) -> None:
    """Leave out the package's lines: its errors are about the learner's input."""
    kept = trace
    while step := kept.tb_next:
        if step.tb_frame.f_globals.get("__name__", "").startswith("gomoku_lesson."):
            kept.tb_next = step.tb_next
        else:
            kept = step
    shell.showtraceback((kind, error, trace))


def missing_name_note(name: str, cells: list[Cell], cell_id: str | None) -> str | None:
    """Which cell to run, if another one makes `name`. A mere typo gets no note."""
    cells = [cell for cell in cells if cell.kind == "code"]
    setup = next((cell for cell in cells if "setup" in cell.tags), None)
    if setup and setup.id != cell_id and _maker(name, setup, variables=True):
        text = _(
            "Python does not know `{name}` yet. Run the first code cell of this "
            "lesson, then run this one again. That is needed after every restart."
        )
        return text.format(name=name)
    for cell in cells:
        if cell_id and cell.id == cell_id:
            break
        # Where there is a setup cell, no cell needs another's variables.
        if maker := _maker(name, cell, variables=setup is None):
            text = _(
                "Python does not know `{name}` yet. Run the cell further up that "
                "has the line `{line}`, then run this one again."
            )
            return text.format(
                name=name, line=shortened(_line_with(name, maker.text), 70)
            )
    return None


def punctuation_note(error: SyntaxError) -> str | None:
    """What to type instead, if the error comes from Chinese punctuation."""
    if code := re.search(r"U\+([0-9A-F]+)", str(error.msg)):
        typed = chr(int(code[1], 16))
    elif "unterminated string" in str(error.msg):  # as in "hello”
        typed = "".join(re.findall("[\u2018-\u201d]", error.text or "")[-1:])
    else:
        return None
    plain = unicodedata.normalize("NFKC", typed).translate(PLAIN_PUNCTUATION)
    if plain == typed or not plain.isascii():
        return None
    if plain == " ":
        text = _("Line {line} has a wide space. Type an ordinary space in its place.")
    else:
        text = _("Line {line} has `{typed}`, but Python needs `{plain}` there.")
    advice = _("Switch your keyboard to English while you type code.")
    return f"{text.format(line=error.lineno, typed=typed, plain=plain)} {advice}"


def _maker(name: str, cell: Cell, variables: bool) -> Statement | None:
    """The statement that imports or defines the name or, if wanted, assigns to it."""
    found = (each for each in statements_in(cell.source) if name in each.binds)
    return next((s for s in found if variables or s.is_import or s.is_definition), None)


def _line_with(name: str, code: str) -> str:
    lines = (line.partition("#")[0] for line in code.split("\n"))
    return next((line.strip() for line in lines if name in re.split(r"\W", line)), name)


def _bundle(note: str) -> dict[str, str]:
    marked = marked_up(note)
    return {"text/plain": note, "text/html": f'<div style="{STYLE}">{marked}</div>'}
