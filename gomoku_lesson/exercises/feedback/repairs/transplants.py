"""Repairs that put a part of the worked answer in place of a part of the learner's.

They find the faulty expression where no rule knows what is wrong with it.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, permutations

from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.exercise import Mistake
from gomoku_lesson.exercises.feedback.repairs.editing import (
    Repair,
    code,
    drops_a_variable,
    instead,
)
from gomoku_lesson.exercises.runner.syntax_trees import Function

_NAME = r"(?<![\w.'])[A-Za-z_]\w*"
_MOST_WORDS = 24  # to blame a longer expression would say little
_MOST_ALIKE = {s.LOOP_VALUES: 5, s.CONDITION: 8, s.CALCULATION: 3}
_MOST_RENAMINGS, _LEAST_LIKENESS = 6, 0.3
MISTAKES = tuple(_MOST_ALIKE)


@dataclass
class _Part:
    """An expression, and the job that it does."""

    node: ast.expr
    mistake: Mistake  # what is said if it is wrong
    text: str
    words: set[str]
    setting: set[str]  # the words around it

    def likeness(self, other: "_Part") -> float:
        pairs = (self.words, other.words), (self.setting, other.setting)
        return sum(len(a & b) / len(a | b) for a, b in pairs if a)


def transplants(worked: Function, function: Function) -> Iterator[Repair]:
    """The shortest parts first, each with the worked answer's that are most like it."""
    names = {}
    if function.tree.name == worked.tree.name:
        names = dict(zip(worked.arguments, function.arguments, strict=False))
    ours, known = list(_parts(worked, names)), _definitions(worked, names)
    own = [names.get(name, name) for name in worked.variables]
    lacking = [name for name in own if name not in function.variables]
    for part in sorted(_parts(function, {}), key=lambda each: len(each.text)):
        alike = [each for each in ours if each.mistake is part.mistake]
        if part.mistake is s.CALCULATION:  # there are too many to try them all
            alike = [each for each in alike if part.likeness(each) > _LEAST_LIKENESS]
        alike.sort(key=part.likeness, reverse=True)
        texts = [each.text for each in alike[: _MOST_ALIKE[part.mistake]]]
        if part.text in texts[:1] or len(_words(part.text)) > _MOST_WORDS:
            continue
        # A variable of ours may be spelt out: one that they lack, or every one.
        spellings = {name: known[name] for name in lacking if name in known}, known
        texts += [_renamed(_renamed(x, how), how) for how in spellings for x in texts]
        for text in dict.fromkeys(texts):
            for new in _in_their_names(text, lacking, function, part):
                if new != part.text and not drops_a_variable(function, part.node, new):
                    yield from instead(part.mistake, part.node, new, like=new)


def _parts(function: Function, names: dict[str, str]) -> Iterator[_Part]:
    for node in function.nodes(ast.expr):
        parent = function.parents[node]
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
        is_a_base = node in (getattr(parent, "func", 0), getattr(parent, "value", 0))
        is_a_base &= isinstance(parent, ast.expr)  # as in node(...) or node[...]
        if (
            is_stored
            or is_a_base
            or isinstance(node, ast.Slice | ast.ListComp | ast.Dict)
        ):
            continue
        if getattr(parent, "iter", None) is node:
            mistake = s.LOOP_VALUES
        elif function.is_test(node):
            mistake = s.CONDITION
        elif type(parent) is ast.Expr or code(parent).startswith(("(range(", "(len(")):
            continue  # the whole call is tried: another list may be as long by chance
        else:
            mistake = s.CALCULATION
        text = _renamed(code(node), names)
        around = _renamed(code(parent).split("\n")[0], names)
        setting = Counter(_words(around)) - Counter(_words(text))
        yield _Part(
            node, mistake, text, set(_words(text)), {*setting, str(type(parent))}
        )


def _definitions(worked: Function, names: dict[str, str]) -> dict[str, str]:
    """The value that each variable is first given, unless that only starts it off."""
    found: dict[str, str] = {}
    for node in worked.nodes(ast.Assign):
        sides = [getattr(x, "elts", [x]) for x in (node.targets[0], node.value)]
        if len(sides[0]) != len(sides[1]):
            sides = [node.targets, [node.value]]
        for target, value in zip(*sides, strict=False):
            if not isinstance(value, ast.Constant) and code(value) != "([])":
                found.setdefault(ast.unparse(target), _renamed(code(value), names))
    return found


def _in_their_names(
    text: str, lacking: list[str], function: Function, part: _Part
) -> Iterator[str]:
    """The text with nearby variables of theirs in place of those that they lack."""
    used = re.findall(_NAME, text)
    unknown = [name for name in lacking if name in used]
    loops = [getattr(x, "target", x) for x in function.loops_around(part.node)]
    near = " ".join([part.text, *map(code, loops), *function.variables[::-1]])
    free = [x for x in re.findall(_NAME, near) if x in function.variables]
    free = [name for name in dict.fromkeys(free) if name not in used]
    for chosen in islice(permutations(free[:4], len(unknown)), _MOST_RENAMINGS):
        yield _renamed(text, dict(zip(unknown, chosen, strict=True)))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+|[-+*/%<>=!]+", text)


def _renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(_NAME, lambda name: names.get(name[0], name[0]), text)
