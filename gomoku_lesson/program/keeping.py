"""Put an answer that has passed into my_gomoku.py, if it passes there too."""

import ast
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gomoku_lesson.exercises.exercise import Exercise, Trial
from gomoku_lesson.exercises.runner.session import current_shell
from gomoku_lesson.exercises.runner.trials import try_answer
from gomoku_lesson.language import N_, _
from gomoku_lesson.learner_folder import PLAYER, memory
from gomoku_lesson.program import file
from gomoku_lesson.program.adapting import (
    array_adapter_lines,
    shape_adapter_lines,
)
from gomoku_lesson.program.draft import Draft
from gomoku_lesson.program.layout import game_exercises
from gomoku_lesson.program.lifting.gathering import (
    CannotKeep,
    DependencyFinder,
    source_of,
    statement_of,
)
from gomoku_lesson.program.lifting.pieces import PACKAGE, Piece, make_piece
from gomoku_lesson.program.lifting.values import state_of
from gomoku_lesson.program.stand_ins import stand_in
from gomoku_lesson.source.statements import Statement, bound_in

Function = Callable[..., Any]
_NO_CODE = N_("Its code cannot be found. Write it with def, in a cell.")


@dataclass(frozen=True)
class Lifted:
    """An answer taken out of its notebook, or else the reason why it cannot be."""

    piece: Piece | None = None
    states: Mapping[str, object] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)
    reason: str = ""


def lift(name: str, answer: Function, kept: Mapping[str, Function]) -> list[Lifted]:
    """With its data as the cells made it, and then with that data as it is now.

    `kept` are this kernel's earlier answers, which are in the file already.
    """
    values = _variables_around(answer)
    skip = {each for each in kept if values.get(each) is kept[each]} - {name}
    history = getattr(current_shell(), "history_manager", None)
    cells = list(history.input_hist_parsed) if history else []
    if (cell := source_of(answer)).strip() not in map(str.strip, cells):
        cells.append(cell)
    # IPython's _ and _12 may hold the answer too, but no statement made them.
    holders = sorted(
        n for n, v in values.items() if v is answer and n.strip("_0123456789")
    )
    holder = name if name in holders else next(iter(holders), "")

    def lifted(by_value: bool) -> Lifted:
        try:
            finder = DependencyFinder(cells, values, skip, by_value)
            if holder:
                finder.add_name(holder)
            else:
                finder.add(Statement(f"_answer = {_lambda_text(answer)}"))
            piece = make_piece(name, holder or "_answer", finder.found)
        except CannotKeep as error:
            return Lifted(reason=str(error))
        except (SyntaxError, RecursionError):  # code too odd to move
            return Lifted(reason=_(_NO_CODE))
        return Lifted(piece, finder.states, finder.files)

    return [lifted(by_value=False), lifted(by_value=True)]


def keep(
    folder: Path, exercise: Exercise, versions: list[Lifted], arrays: bool
) -> list[str]:
    """Save the first version that works there, or raise CannotKeep.

    Returns the names of any edits in the file that it has turned into comments.
    """
    try:
        data, draft = file.open_draft(folder)
        try:
            piece, new = _verified(folder, draft, exercise, versions[0], arrays)
        except CannotKeep:
            piece, new = _verified(folder, draft, exercise, versions[1], arrays)
        # Running the same cell again must not undo an edit of the file.
        if piece == file.backup(exercise.id) and draft.is_edited(piece):
            return []
        file.save(folder, data, new)
    except (file.Broken, file.NotSaved) as error:
        raise CannotKeep(str(error)) from None
    file.store_backup(piece)
    return new.set_aside


def first_failure(trials: list[Trial]) -> str | None:
    """What goes wrong first, or None if they all pass."""
    for trial in trials:
        if not trial.passed:
            problem = trial.got.problem
            return (
                problem.text if problem and problem.text else _("Its answer is wrong.")
            )
    return None


def _variables_around(answer: Function) -> Mapping[str, Any]:
    shell = current_shell()
    if shell and any(value is answer for value in shell.user_ns.values()):
        return dict(shell.user_ns)
    function = inspect.unwrap(getattr(answer, "func", answer))
    return dict(getattr(function, "__globals__", {}))


def _lambda_text(answer: Function) -> str:
    """The source of a lambda that was written inside the call to check."""
    if (statement := statement_of(answer)) and answer.__name__ == "<lambda>":
        for node in ast.walk(statement.tree):
            if isinstance(node, ast.Lambda):
                text = ast.get_source_segment(statement.text, node) or ""
                return f"({text})" if "\n" in text else text
    raise CannotKeep(_(_NO_CODE))


def _verified(
    folder: Path, draft: Draft, exercise: Exercise, lifted: Lifted, arrays: bool
) -> tuple[Piece, Draft]:
    """The piece with the adapters that it needs, and the file with it in."""

    def tried(piece: Piece) -> tuple[Draft, list[Trial]]:
        new = Draft(draft.statements, draft.written)
        new.put(piece)
        new.complete()
        _refuse_the_package(piece, new)
        reason = _(
            "It fails outside the notebook. {failure}. Make everything that it uses "
            "with def, import or a plain assignment."
        )
        try:
            values = file.run(new.text, folder, "<new my_gomoku.py>")
        except file.Broken as error:
            raise CannotKeep(reason.format(failure=str(error).rstrip(".。"))) from None
        if not callable(function := values.get(exercise.id)):
            raise CannotKeep(_(_NO_CODE))
        if exercise.id == PLAYER:  # other weights would pass its check just as well
            _compare_data(lifted.states, new.piece(PLAYER), values)
        trials = try_answer(exercise, function)
        if failure := first_failure(trials):
            raise CannotKeep(reason.format(failure=failure.rstrip(".。")))
        return new, trials

    if (piece := lifted.piece) is None:
        raise CannotKeep(lifted.reason)
    for name, data in lifted.files.items():
        memory().write(folder / name, data)
    if arrays:
        piece = piece.followed_by(array_adapter_lines(exercise))
    new, trials = tried(piece)
    if lines := shape_adapter_lines(exercise, trials):
        piece = piece.followed_by(lines)
        new, trials = tried(piece)
    return piece, new


def _compare_data(
    states: Mapping[str, object], piece: Piece, values: Mapping[str, Any]
) -> None:
    # By value and not by name, as a helper may have been renamed.
    in_file = [state_of(values.get(name)) for name in bound_in(piece.statements)]
    for name, state in states.items():
        if state is not None and state not in in_file:
            reason = _(
                "{name} has changed since the code that made it ran, and it cannot be "
                "written out. Run that code again, or save {name} in a file and load "
                "it above your function."
            )
            raise CannotKeep(reason.format(name=name))


def _refuse_the_package(piece: Piece, draft: Draft) -> None:
    """Raise CannotKeep if the game, which must stand alone, would need the package."""

    def piece_of(name: str) -> Piece:
        return draft.piece(name) if name in draft.exercises else stand_in(name)

    if piece.imports(PACKAGE) and piece.name in game_exercises(piece_of):
        names = [min(s.binds) for s in piece.statements if PACKAGE in s.modules]
        reason = _(
            "It uses the course's package ({names}), but the game must run without it. "
            "Write that part yourself."
        )
        raise CannotKeep(reason.format(names=", ".join(names)))
