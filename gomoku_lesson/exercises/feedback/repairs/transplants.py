"""Repairs that put a part of the worked answer in place of a part of the learner's.

They find the faulty expression where no rule knows what is wrong with it.
"""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations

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
MISTAKES = (*_MOST_ALIKE, s.STEP_MISSING, s.TEST_MISSING)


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


class Renaming:
    """Puts the worked answer's code into the learner's names."""

    def __init__(self, worked: Function, function: Function) -> None:
        self._function, self._names = function, {}
        if function.tree.name == worked.tree.name:
            self._names = dict(zip(worked.arguments, function.arguments, strict=False))
        self._values = _definitions(worked, self._names)
        own = map(self.renamed, worked.variables)
        self._lacking = [name for name in own if name not in function.variables]

    def renamed(self, text: str) -> str:
        """With their names for the arguments."""
        return _renamed(text, self._names)

    def options(self, texts: list[str], place: ast.AST) -> Iterator[str]:
        """Each text, with variables from near this place for those that they lack."""
        # A variable of ours may be spelt out: one that they lack, or every one.
        some = {x: self._values[x] for x in self._lacking if x in self._values}
        spelt = [
            _renamed(_renamed(x, y), y) for y in (some, self._values) for x in texts
        ]
        own = [x for x in self._function.variables if x not in self._function.arguments]
        loops = [getattr(x, "target", x) for x in self._function.loops_around(place)]
        near = re.findall(_NAME, " ".join([*map(code, [place, *loops]), *own[::-1]]))
        for text in dict.fromkeys(texts + spelt):
            used = re.findall(_NAME, text)
            unknown = [name for name in self._lacking if name in used]
            free = [x for x in dict.fromkeys(near) if x in own and x not in used]
            choices = list(permutations(free[:4], len(unknown)))
            # They are likely to have made their variables in the same order as we did.
            choices.sort(key=lambda each: list(each) != sorted(each, key=own.index))
            for chosen in choices[:_MOST_RENAMINGS]:
                yield _renamed(text, dict(zip(unknown, chosen, strict=True)))


def transplants(worked: Function, function: Function) -> Iterator[Repair]:
    """The shortest parts first, each with the worked answer's that are most like it."""
    names = Renaming(worked, function)
    ours = list(_parts(worked, names.renamed))
    for part in sorted(_parts(function, str), key=lambda each: len(each.text)):
        alike = [each for each in ours if each.mistake is part.mistake]
        if part.mistake is s.CALCULATION:  # there are too many to try them all
            alike = [each for each in alike if part.likeness(each) > _LEAST_LIKENESS]
        alike.sort(key=part.likeness, reverse=True)
        texts = [each.text for each in alike[: _MOST_ALIKE[part.mistake]]]
        if part.text in texts[:1] or len(_words(part.text)) > _MOST_WORDS:
            continue
        for new in names.options(texts, part.node):
            if new != part.text and not drops_a_variable(function, [part.node], new):
                shapes = re.sub(_NAME, "_", f"{part.text} {new}")
                yield from instead(part.mistake, part.node, new, like=shapes)


def unused_words(worked: Function, function: Function) -> Iterator[Repair]:
    """A name after a dot, or a text, that only the worked answer has."""
    for kind, field, mistake in (
        (ast.Attribute, "attr", s.ATTRIBUTE),
        (ast.Constant, "value", s.TEXT),
    ):
        ours, theirs = (
            {x: y for x in each.nodes(kind) if isinstance(y := getattr(x, field), str)}
            for each in (worked, function)
        )
        unused = [x for x in dict.fromkeys(ours.values()) if x not in theirs.values()]
        for node, word in theirs.items():
            for new in unused:
                text = code(kind(**vars(node) | {field: new}))
                yield from instead(mistake, node, text, like=(word, new))


def _parts(function: Function, renamed: Callable[[str], str]) -> Iterator[_Part]:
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
        text = renamed(code(node))
        around = renamed(code(parent).split("\n")[0])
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


def _words(text: str) -> list[str]:
    return re.findall(r"\w+|[-+*/%<>=!]+", text)


def _renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(_NAME, lambda name: names.get(name[0], name[0]), text)
