"""Bring the learner's file up to date, without losing anything that they wrote in it.

A statement is the course's to replace only if the course wrote exactly that text. So
nothing depends on headings or markers, which a learner may change or delete.
"""

import ast
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from gomoku_lesson.language import _
from gomoku_lesson.source.statements import (
    Statement,
    bound_in,
    needed_for,
    read_in,
)

Written = dict[str, list[str]]  # the fingerprints of what was written, with its names
_MAIN = frozenset({"__main__"})


@dataclass
class Merged:
    statements: list[Statement] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)  # edits that are now comments


def record_of(plan: Sequence[Statement]) -> Written:
    return {_fingerprint(each): sorted(each.binds) for each in plan}


def added_names(
    current: Sequence[Statement], plan: Sequence[Statement], written: Written
) -> set[str]:
    """The names that the learner has brought into the file."""
    added = (each for each in current if each not in plan and not each.modules)
    return bound_in(added).difference(*written.values())


def merge(
    plan: Sequence[Statement],
    current: Sequence[Statement],
    written: Written,
    passed: Collection[Statement],
) -> Merged:
    """The plan, with the edits and additions of the current file.

    Only a statement that has newly `passed` a check takes the place of an edited one.
    """
    own = _learners(plan, current, written)
    merged = Merged()
    places: dict[int, Statement] = {}  # the planned statement that a line stands for
    chosen: dict[Statement, Statement] = {}
    for planned in plan:
        is_new = _fingerprint(planned) not in written
        free = [each for each in current if each.line not in places]
        same = [each for each in free if _is_same_code(each, planned)]
        edits = [each for each in free if _is_version(own.get(each), planned)]
        if not same and is_new and (planned in passed or _role(planned) == _MAIN):
            merged.set_aside += [name for each in edits for name in sorted(_role(each))]
            own |= {each: _as_comment(each) for each in edits}
        elif found := same or edits:
            places[found[0].line], chosen[planned] = planned, found[0]

    # What the learner added goes on following the statement that it followed.
    following: dict[Statement | None, list[Statement]] = {}
    anchor = None
    for each in current:
        if each.line in places:
            anchor = places[each.line]
        elif each in own:
            following.setdefault(anchor, []).append(replace(own[each], gap=each.gap))

    merged.statements = following.get(None, [])
    for planned, below in zip(plan, [*plan[1:], plan[0]], strict=True):
        is_deleted_heading = planned.node is None and _fingerprint(planned) in written
        if planned in chosen or not (is_deleted_heading and below in chosen):
            merged.statements.append(chosen.get(planned, planned))
        merged.statements += following.get(planned, [])
    return merged


def _learners(
    plan: Sequence[Statement], current: Sequence[Statement], written: Written
) -> dict[Statement, Statement]:
    """What the learner wrote, and any old helper that only their code still uses."""
    own = [each for each in current if _fingerprint(each) not in written]
    planned = bound_in(plan)
    outdated = [each for each in current if not each.binds & planned]
    return {each: each for each in own + needed_for(read_in(own), outdated)}


def _is_same_code(found: Statement, planned: Statement) -> bool:
    """The same, but for comments that the learner has put on top."""
    above = found.text.removesuffix(planned.text)
    if above == found.text or above[-1:] not in ("", "\n"):
        return False
    return all(line.lstrip().startswith("#") for line in above.splitlines())


def _is_version(found: Statement | None, planned: Statement) -> bool:
    return found is not None and _role(found) == _role(planned) != frozenset()


def _role(statement: Statement) -> frozenset[str]:
    """What an edited statement still has in common with the original."""
    match statement.node:
        case ast.Expr(value=ast.Constant(value=str())):
            return frozenset({"__doc__"})
        case ast.If(test=ast.Compare(left=ast.Name("__name__"))):
            return _MAIN
    return statement.binds or statement.changes


def _as_comment(statement: Statement) -> Statement:
    note = _("Your edited version, from before a newer one took its place:")
    lines = [note, *statement.text.split("\n")]
    return Statement("\n".join(f"# {line}".rstrip() for line in lines))


def _fingerprint(statement: Statement) -> str:
    # Many editors strip the ends of lines on saving, which is no edit.
    text = "\n".join(line.rstrip() for line in statement.text.split("\n"))
    return sha256(text.encode()).hexdigest()[:16]
