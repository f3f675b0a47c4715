"""Make a changed copy of a learner's function, and leave their own as it is."""

import ast
import copy
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np

from gomoku_lesson.exercises.exercise import Mistake
from gomoku_lesson.exercises.runner.syntax_trees import Function, names_in

# What takes a node's place: code as text, or statements, of which there may be none.
Edits = dict[ast.AST, Any]
_NEARBY_LINES = 3
_STORE = re.compile(r"(\w+)(?:\.append\(|\[.*\](?: = |\.append\()| \+= \[)(.*)")


@dataclass
class Repair:
    """A small change, and the mistake that it would fix."""

    mistake: Mistake
    at: ast.stmt | ast.expr
    edits: Edits
    variant: Hashable = None  # repairs that share one may be needed together
    name: str = ""  # of the function that is at fault, if it is not this one
    twins: Sequence[ast.stmt | ast.expr] = ()  # other places with the same slip
    needs: str = ""  # the names in the code that is missing


Located = tuple[Function, Repair]
Kind = Callable[[Function], Iterator[Repair]]  # gives all repairs of one kind


def instead(
    mistake: Mistake, node: Any, *options: str, like: Hashable = None
) -> Iterator[Repair]:
    """One repair for each piece of code that could take the node's place."""
    for number, option in enumerate(options):
        yield Repair(mistake, node, {node: option}, (number, like))


def alone_then_together(repairs: Iterable[Repair]) -> Iterator[Repair]:
    """A slip that is made for the row is often made for the column too."""
    alike = defaultdict(list)
    for repair in repairs:
        yield repair
        if repair.variant is not None:
            alike[repair.mistake, repair.variant].append(repair)
    for group in alike.values():
        twins = [
            [one, other]
            for at, one in enumerate(group)
            for other in group[at + 1 : at + 3]
            if type(one.at) is type(other.at)
            and abs(other.at.lineno - one.at.lineno) <= _NEARBY_LINES
        ]
        for several in twins + [group] * (len(group) > 2):
            edits = {node: new for each in several for node, new in each.edits.items()}
            first, *others = (each.at for each in several)
            yield Repair(several[0].mistake, first, edits, twins=others)


@lru_cache(maxsize=2048)
def code(node: ast.AST) -> str:
    """The node as text that can be a part of any larger expression."""
    return f"({ast.unparse(node)})"


def drops_a_variable(function: Function, old: list[ast.AST], new: str) -> bool:
    """Would a variable be set for nothing? The fault may well be in how it is set."""
    lost = {name for node in old for name in names_in(node)} & {*function.variables}
    for name in lost - {*re.findall(r"\w+", new), *function.arguments}:
        uses = (x for x in function.nodes(ast.Name) if x.id == name)
        others = (x for x in uses if {x, *function.around(x)}.isdisjoint(old))
        # A line that starts with the name only gives it a value, or changes it.
        lines = (function.place_of(x).line for x in others if type(x.ctx) is ast.Load)
        if all(re.match(rf"{name}\b", line) for line in lines):
            return True
    return False


class Editor:
    """Copies of the answer and its helpers, with their own copy of what they use."""

    def __init__(
        self, functions: list[Function], earlier: Callable[[str], Any]
    ) -> None:
        self._functions = functions
        self._names: dict[str, Any] = {"_earlier": earlier}
        for function in reversed(functions):
            self._names |= function.outside
        for name in {n.id for each in functions for n in each.nodes(ast.Name)}:
            if isinstance(self._names.get(name), list | dict | set | np.ndarray):
                with suppress(Exception):  # a wrong repair might write to it
                    self._names[name] = copy.deepcopy(self._names[name])
        self._storing = [x for x in functions if _stores(x) and not _holds_itself(x)]
        self._compiled = {function: _compiled(function) for function in functions}

    def repaired(
        self, repairs: list[Located], **more: Any
    ) -> Callable[..., Any] | None:
        """The answer with these repairs, and `more` names. None if it cannot be run."""
        try:
            with ExitStack() as undo:
                for function, repair in repairs:
                    for node, new in repair.edits.items():
                        undo.enter_context(_replaced(function.parents[node], node, new))
                if any(x in self._storing and _holds_itself(x) for x, _r in repairs):
                    return None
                compiled = self._compiled | {x: _compiled(x) for x, _repair in repairs}
        except (SyntaxError, ValueError):
            return None

        names = self._names | more
        if "my" in names and not any(repair.name for _function, repair in repairs):
            names["my"] = _WorkedAnswers(names["_earlier"], names["my"])

        def answer(*arguments: Any) -> Any:
            while compiled:  # a def can run the learner's code, so it waits for a call
                exec(compiled.popitem()[1], names)
            return names[self._functions[0].tree.name](*arguments)

        return answer


class _WorkedAnswers:
    """In place of `my`, whose conversions would take most of the search's time."""

    def __init__(self, earlier: Callable[[str], Any], my: Any) -> None:
        self._earlier, self._my = earlier, my

    def __getattr__(self, name: str) -> Any:
        function, worked = getattr(self._my, name), self._earlier(name)
        setattr(self, name, worked.function() if worked else function)
        return getattr(self, name)


@lru_cache(maxsize=8)
def _stores(function: Function) -> list[ast.stmt]:
    lines = function.nodes(ast.Expr, ast.Assign, ast.AugAssign)
    return [line for line in lines if _STORE.match(ast.unparse(line))]


def _holds_itself(function: Function) -> bool:
    """Is a list put inside itself? numpy would follow it until the memory ran out."""
    holds = TopologicalSorter[str]()
    for line in _stores(function):
        if store := _STORE.match(ast.unparse(line)):
            holds.add(store[1], *re.findall(r"\b\w+\b(?![\[.(])", store[2]))
    with suppress(CycleError):
        holds.prepare()
        return False
    return True


def _compiled(function: Function) -> Any:
    module = ast.Module([function.tree], type_ignores=[])
    with warnings.catch_warnings(action="ignore"):
        return compile(module, function.file, "exec")


@contextmanager
def _replaced(parent: ast.AST, node: ast.AST, new: Any) -> Iterator[None]:
    nodes = [
        each
        for part in (new if isinstance(new, list) else [new])
        for each in (_parsed(part, node) if isinstance(part, str) else [part])
    ]
    for field, old in ast.iter_fields(parent):
        if old is node or (isinstance(old, list) and node in old):
            if isinstance(old, list):
                at = old.index(node)
                nodes = old[:at] + nodes + old[at + 1 :] or _parsed("pass", node)
            setattr(parent, field, nodes[0] if old is node else nodes)
            try:
                yield
            finally:
                setattr(parent, field, old)
            return
    raise ValueError("an earlier edit has taken the node away")


def _parsed(text: str, like: Any) -> list[Any]:
    """The nodes of this code, on the line of the one that they replace."""
    is_stored = isinstance(getattr(like, "ctx", None), ast.Store)
    lines: Any = ast.parse("\n" * (like.lineno - 1) + text + " = 0" * is_stored).body
    if isinstance(like, ast.stmt):
        return list(lines)
    return [lines[0].targets[0] if is_stored else lines[0].value]
