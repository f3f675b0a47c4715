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
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import comm
from IPython.core.getipython import get_ipython

import gomoku_lesson.running  # noqa: F401 (loaded now, to be put back later)
from gomoku_lesson.language import set_language

# As a statement of its own, such a call is there only for what it shows.
FOR_SHOW = re.compile(
    r"(gl\.|gomoku_lesson\.)?"
    r"(check|hint|starter|progress|predict|play|puzzles|replay|draw_board|explore_\w+)\("
)
VERSIONS_TRIED = 5
LARGEST_FILE = 100 * 2**20

_own_answers: defaultdict[str, list[Callable[..., Any]]] = defaultdict(list)
_latest: dict[str, Any] = {}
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

    def note_answers(result: Any) -> None:
        # After each cell: importing the package's version to compare loses nothing.
        typed = result.info.raw_cell not in untouched
        for name in exercises:
            answer = shell.user_ns.get(name)
            is_new = callable(answer) and answer is not _latest.get(name)
            if typed and is_new and not _is_from_course(answer):
                _own_answers[name].insert(0, answer)
            _latest[name] = answer

    shell.events.register("post_run_cell", note_answers)
    for name, module in list(sys.modules.items()):
        if name.startswith(("gomoku_lesson.core.", "gomoku_lesson.running")):
            classes = [each for each in vars(module).values() if isinstance(each, type)]
            owners = [module, *(each for each in classes if each.__module__ == name)]
            _originals.extend((owner, dict(vars(owner))) for owner in owners)
    public = {name: each for name, each in vars(builtins).items() if name[0] != "_"}
    _originals.append((builtins, public))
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
    from gomoku_lesson.exercises.catalogue import find, mistake_text
    from gomoku_lesson.exercises.checking import verdict

    # Newest first. An empty starter may follow the answer.
    for answer in _own_answers[exercise][:VERSIONS_TRIED]:
        result = verdict(find(exercise), answer, own_work=True)
        if result.passed:
            return {"status": "passed"}
        if result.attempted:
            reason = " ".join([*result.advice, *map(": ".join, result.facts)])
            return {"status": "wrong", "mistake": result.mistake, "reason": reason}
    if _is_from_course(_latest.get(exercise)):
        reason = mistake_text(exercise, "borrowed")
        return {"status": "wrong", "mistake": "borrowed", "reason": reason}
    return {}


def _is_from_course(answer: Any) -> bool:
    """The learner's program counts too, as it holds the course's stand-ins."""
    module = getattr(inspect.unwrap(answer), "__module__", None) or ""
    return module.partition(".")[0] in ("gomoku_lesson", "my_gomoku")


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
