"""Turn an answer that has passed into a piece, and see that it passes there too."""

import ast
import inspect
from collections.abc import Callable, Collection, Mapping
from typing import Any

from IPython.core.getipython import get_ipython

from gomoku_lesson.exercises.exercise import Exercise, Trial
from gomoku_lesson.exercises.runner.trials import try_answer
from gomoku_lesson.language import N_, _
from gomoku_lesson.program import file
from gomoku_lesson.program.adapting import (
    array_adapter_lines,
    shape_adapter_lines,
)
from gomoku_lesson.program.layout import game_pieces, lay_out, names_in_use
from gomoku_lesson.program.lifting.gathering import (
    CannotKeep,
    Gatherer,
    source_of,
    statement_of,
)
from gomoku_lesson.program.lifting.pieces import PACKAGE, Piece, make_piece
from gomoku_lesson.source.statements import Statement, joined

Function = Callable[..., Any]
_NO_CODE = N_("Its code cannot be found. Write it with def, in a cell.")


def keep(
    exercise: Exercise, answer: Function, arrays: bool, kept: Mapping[str, Function]
) -> None:
    """Store the answer, or raise CannotKeep. `kept` are this kernel's earlier ones."""
    values = _variables_around(answer)
    # An earlier answer that it calls by its bare name is in the file already.
    skip = {name for name in kept if values.get(name) is kept[name]} - {exercise.id}

    def verified(by_value: bool) -> Piece:
        try:
            piece = _lifted(exercise.id, answer, values, skip, by_value)
            return _verified(exercise, piece, arrays)
        except (SyntaxError, RecursionError):  # code too odd to move
            raise CannotKeep(_(_NO_CODE)) from None

    try:
        file.store_piece(verified(by_value=False))
    except CannotKeep:
        file.store_piece(verified(by_value=True))


def first_failure(exercise: Exercise, function: Function) -> str | None:
    """What goes wrong first with this function, or None if it passes."""
    return _first_failure(try_answer(exercise, function))


def _variables_around(answer: Function) -> Mapping[str, Any]:
    shell = get_ipython()
    if shell and any(value is answer for value in shell.user_ns.values()):
        return dict(shell.user_ns)
    function = inspect.unwrap(getattr(answer, "func", answer))
    return dict(getattr(function, "__globals__", {}))


def _lifted(
    exercise_id: str,
    answer: Function,
    values: Mapping[str, Any],
    skip: Collection[str],
    by_value: bool,
) -> Piece:
    history = getattr(get_ipython(), "history_manager", None)
    cells = list(history.input_hist_parsed) if history else []
    if (cell := source_of(answer)).strip() not in map(str.strip, cells):
        cells.append(cell)
    gatherer = Gatherer(cells, values, skip, by_value)
    # IPython's _ and _12 may hold the answer too, but no statement made them.
    names = sorted(
        n for n, v in values.items() if v is answer and n.strip("_0123456789")
    )
    name = exercise_id if exercise_id in names else next(iter(names), "")
    if name:
        gatherer.add_name(name)
    else:
        name = "_answer"
        gatherer.add(Statement(f"{name} = {_lambda_text(answer)}"))
    return make_piece(exercise_id, name, gatherer.found)


def _lambda_text(answer: Function) -> str:
    """The source of a lambda that was written inside the call to check."""
    if (statement := statement_of(answer)) and answer.__name__ == "<lambda>":
        for node in ast.walk(statement.tree):
            if isinstance(node, ast.Lambda):
                text = ast.get_source_segment(statement.text, node) or ""
                return f"({text})" if "\n" in text else text
    raise CannotKeep(_(_NO_CODE))


def _verified(exercise: Exercise, piece: Piece, arrays: bool) -> Piece:
    others = file.kept_pieces()
    before = others.pop(exercise.id, None)
    piece = piece.beside(names_in_use(others.values()))
    _refuse_the_package(piece, [*others.values(), piece])
    if arrays:
        piece = piece.followed_by(array_adapter_lines(exercise))
    if piece == before:
        return piece
    trials = _passing_trials(exercise, [*others.values(), piece])
    if lines := shape_adapter_lines(exercise, trials):
        piece = piece.followed_by(lines)
        _passing_trials(exercise, [*others.values(), piece])
    return piece


def _refuse_the_package(piece: Piece, pieces: list[Piece]) -> None:
    """The file has to load, and the game has to run, with no gomoku_lesson."""
    if not any(each.imports(PACKAGE) for each in pieces):
        return
    works_on_loading = piece.imports(PACKAGE) and any(
        each.calls_at_once for each in piece.statements
    )
    in_game = [each for each in game_pieces(pieces) if each.imports(PACKAGE)]
    for each in [piece] if works_on_loading else in_game:
        names = [min(s.binds) for s in each.statements if PACKAGE in s.modules]
        reason = _(
            "It uses the course's package ({names}), which the game must do without."
        )
        raise CannotKeep(reason.format(names=", ".join(names)))


def _passing_trials(exercise: Exercise, pieces: list[Piece]) -> list[Trial]:
    reason = _("Taken out of the notebook, it fails. {failure}")
    try:
        values = file.run(joined(lay_out(pieces, has_game=False)))
    except file.Broken as error:
        raise CannotKeep(reason.format(failure=error)) from None
    if not callable(function := values.get(exercise.id)):
        raise CannotKeep(_(_NO_CODE))
    trials = try_answer(exercise, function)
    if failure := _first_failure(trials):
        raise CannotKeep(reason.format(failure=failure))
    return trials


def _first_failure(trials: list[Trial]) -> str | None:
    for trial in trials:
        if not trial.passed:
            problem = trial.got.problem
            return (
                problem.text if problem and problem.text else _("Its answer is wrong.")
            )
    return None
