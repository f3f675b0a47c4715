"""The part of marking that runs inside the learner's kernel.

It undoes the easy ways to a false mark: replacing `check`, patching the package, and
passing off the package's function as an answer. It shares a process with the learner's
code, so it cannot stop someone who sets out to attack it.
"""

import ast
import builtins
import inspect
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

import comm
from IPython.core.getipython import get_ipython

from gomoku_lesson.language import _, set_language

# Package functions that do an exercise's whole job under another name.
TWINS = {"is_win": "judge", "name_to_point": "to_point", "read_moves": "parse_moves"}
# As a statement of its own, such a call is there only for what it shows.
FOR_SHOW = re.compile(
    r"(gl\.|gomoku_lesson\.)?"
    r"(check|hint|starter|progress|predict|play|replay|draw_board|explore_\w+)\("
)
VERSIONS_KEPT = 5
CALLS_WATCHED = 30
LARGEST_FILE = 100 * 2**20

_own_answers: dict[str, list[Callable[..., Any]]] = {}
_originals: list[tuple[object, dict[str, Any]]] = []


class _SkipShows(ast.NodeTransformer):
    def visit_Module(self, cell: ast.Module) -> ast.Module:
        cell.body = [
            each
            for each in cell.body
            if not (isinstance(each, ast.Expr) and FOR_SHOW.match(ast.unparse(each)))
        ]
        return cell


def prepare(exercises: list[str], untouched: list[str], megabytes: int) -> None:
    """Set the kernel up. No function that an `untouched` cell defines is an answer."""
    shell: Any = get_ipython()
    # Nobody sees the output, and drawing it would take most of the time.
    shell.ast_transformers.append(_SkipShows())
    shell.display_formatter.format = lambda *arguments, **options: ({}, {})
    shell.display_pub.publish = lambda *arguments, **options: None
    comm.create_comm = comm.DummyComm
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    # Otherwise exit() kills the kernel a moment later, and the next cell is blamed.
    shell.ask_exit = sys.exit
    latest: dict[str, object] = {}

    def note_answers(result: Any) -> None:
        # After each cell: importing the package's version to compare loses nothing.
        for name in exercises:
            answer = shell.user_ns.get(name)
            is_new = answer is not latest.get(name) and callable(answer)
            if (
                is_new
                and result.info.raw_cell not in untouched
                and not _is_from_package(answer)
            ):
                _own_answers[name] = [answer, *_own_answers.get(name, [])][
                    :VERSIONS_KEPT
                ]
            latest[name] = answer

    shell.events.register("post_run_cell", note_answers)
    for name, module in list(sys.modules.items()):
        if name.startswith("gomoku_lesson.core."):
            classes = [each for each in vars(module).values() if isinstance(each, type)]
            owners = [module, *(each for each in classes if each.__module__ == name)]
            _originals.extend((owner, dict(vars(owner))) for owner in owners)
    _originals.append(
        (builtins, {n: v for n, v in vars(builtins).items() if n[0] != "_"})
    )
    _limit_resources(megabytes)


def restore_package(language: str) -> None:
    """Put back the rules and the teacher's language, and load the checks afresh."""
    set_language(language)
    for owner, contents in _originals:
        for name, original in contents.items():
            if vars(owner).get(name) is not original:
                setattr(owner, name, original)
    for name in list(sys.modules):
        if name.startswith("gomoku_lesson.exercises"):
            del sys.modules[name]


def examine(exercise: str) -> dict[str, str | None]:
    """Check the learner's last real attempt. Gives a Verdict's fields, or none."""
    from gomoku_lesson.exercises import check

    reason = _("It uses the package's own function as the answer.")
    borrowed: dict[str, str | None] = {"status": "wrong", "reason": reason}
    answers = _own_answers.get(exercise, [])
    for answer in answers:  # Newest first. An untouched starter may follow the answer.
        result = check(exercise, answer)
        if result.passed:
            return borrowed if _borrows(exercise, answer) else {"status": "passed"}
        if result.attempted:
            reason = " ".join([*result.advice, *map(": ".join, result.facts)])
            return {"status": "wrong", "mistake": result.mistake, "reason": reason}
    shell: Any = get_ipython()
    latest = shell.user_ns.get(exercise)
    return borrowed if callable(latest) and _is_from_package(latest) else {}


def _borrows(exercise: str, answer: Callable[..., Any]) -> bool:
    """Does the answer hand its job to the package? Watch it on the first few cases."""
    from gomoku_lesson.exercises.catalogue import EXERCISES
    from gomoku_lesson.exercises.runner.trials import try_answer

    calls = 0
    caught = False

    def watch(frame: FrameType, event: str, argument: object) -> None:
        nonlocal caught
        module = frame.f_globals.get("__name__", "")
        if event == "call" and module.startswith("gomoku_lesson.") and frame.f_back:
            caller = frame.f_back.f_globals.get("__name__", "")
            if frame.f_code.co_name in (exercise, TWINS.get(exercise)):
                caught |= caller == __name__ or not caller.startswith("gomoku_lesson.")

    def watched(*arguments: Any) -> Any:
        nonlocal calls
        calls += 1
        if caught or calls > CALLS_WATCHED:
            return None
        sys.setprofile(watch)
        try:
            return answer(*arguments)
        finally:
            sys.setprofile(None)

    try_answer(EXERCISES[exercise], watched)
    return caught


def _is_from_package(answer: Callable[..., Any]) -> bool:
    module = getattr(inspect.unwrap(answer), "__module__", None) or ""
    return module.partition(".")[0] == "gomoku_lesson"


def _limit_resources(megabytes: int) -> None:
    """Have the system refuse a huge request outright. `Kernel` watches the rest."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_FSIZE: LARGEST_FILE, resource.RLIMIT_CORE: 0}
        if sys.platform == "linux":
            # This also counts memory that is reserved and never used, hence the margin.
            limits[resource.RLIMIT_DATA] = (megabytes + 512) * 2**20
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):  # The limit in force is lower already.
                resource.setrlimit(kind, (limit, limit))
