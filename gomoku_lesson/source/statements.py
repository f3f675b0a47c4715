"""Python source as a list of top-level statements, each with its comments."""

import ast
import dis
import linecache
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from types import CodeType

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
HEADING = "# -----"
IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass(frozen=True)
class Statement:
    """One statement with the comments that touch it, or comments that stand alone."""

    text: str
    gap: int = field(default=0, compare=False)  # the blank lines above it
    line: int = field(default=1, compare=False)

    @cached_property
    def tree(self) -> ast.Module:
        return _parsed(self.text)

    @property
    def node(self) -> ast.stmt | None:
        return next(iter(self.tree.body), None)

    @cached_property
    def code(self) -> str:
        """Equal for two statements that differ only in comments and layout."""
        return ast.dump(self.tree)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, DEFINITIONS)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, IMPORTS)

    @property
    def calls_at_once(self) -> bool:
        """Does it call something as the file loads? The body of a lambda does not."""
        steps = dis.get_instructions(self._compiled)
        return not self.is_definition and any("CALL" in step.opname for step in steps)

    @cached_property
    def binds(self) -> frozenset[str]:
        """The global names that it gives a value."""
        return _names([self._compiled], "STORE_NAME", "STORE_GLOBAL")

    @cached_property
    def reads(self) -> frozenset[str]:
        """The global names that it uses, at once or when it is called."""
        scopes = _scopes(self._compiled)
        return _names(scopes, "LOAD_NAME", "LOAD_GLOBAL", "STORE_GLOBAL")

    @property
    def reads_at_once(self) -> frozenset[str]:
        """The global names that it may use as the file loads."""
        if self.calls_at_once:
            return self.reads
        return _names(_scopes(self._compiled), "LOAD_NAME")

    @cached_property
    def changes(self) -> frozenset[str]:
        """The names whose values it alters, as in `table[0] = 1` or `ways.append`."""
        altered: list[ast.expr] = []
        for node in () if self.is_definition else ast.walk(self.tree):
            match node:
                case (
                    ast.AugAssign(target=value)
                    | ast.Subscript(value=value, ctx=ast.Store())
                    | ast.Attribute(value=value, ctx=ast.Store())
                    | ast.Expr(value=ast.Call(func=ast.Attribute(value=value)))
                ):
                    altered.append(value)
        return frozenset(filter(None, map(_first_name, altered)))

    @cached_property
    def modules(self) -> frozenset[str]:
        """The packages that it imports, inside functions too."""
        names = []
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names.append(node.module or "")
        return frozenset(name.partition(".")[0] for name in names)

    @cached_property
    def _compiled(self) -> CodeType:
        # Not symtable: from Python 3.12, it lists a comprehension's variable too.
        return compiled(self.text)


def compiled(source: str, file_name: str = "<source>") -> CodeType:
    with warnings.catch_warnings(action="ignore"):  # the notebook has shown them
        return compile(source, file_name, "exec", dont_inherit=True)


def cache_lines(source: str, file_name: str) -> None:
    """Let errors and `inspect` quote code that is in no file."""
    linecache.cache[file_name] = 0, None, source.splitlines(keepends=True), file_name


def definition_of(code: CodeType) -> ast.FunctionDef | None:
    """The `def` that this code came from, unless its file has changed since."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(_parsed("".join(linecache.getlines(code.co_filename)))):
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                first = node.decorator_list[0] if node.decorator_list else node
                if first.lineno == code.co_firstlineno:
                    return node
    return None


def _parsed(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


@lru_cache(maxsize=512)
def split(source: str) -> tuple[Statement, ...]:
    """Every line that is not blank, in statements. Raises SyntaxError."""
    lines = source.split("\n")
    compiled(source)  # it finds errors that parsing does not
    ends = {}  # the last line of the statement that starts at a line, counting from 0
    start = end = -1
    for node in _parsed(source).body:
        decorators = getattr(node, "decorator_list", [])
        first = min(each.lineno for each in [node, *decorators]) - 1
        start = first if first > end else start  # `a = 1; b = 2` stays together
        ends[start] = end = _with_inner_comments(lines, (node.end_lineno or 1) - 1)

    statements = []
    number = previous = 0
    while number < len(lines):
        if not lines[number].strip():
            number += 1
            continue
        first = number
        while number not in ends and _goes_on(lines, number):
            number += 1
        number = ends.get(number, number) + 1
        text = "\n".join(lines[first:number])
        statements.append(Statement(text, first - previous, first + 1))
        previous = number
    return tuple(statements)


def joined(statements: Iterable[Statement]) -> str:
    return "".join("\n" * each.gap + each.text + "\n" for each in statements).lstrip(
        "\n"
    )


def bound_in(statements: Iterable[Statement]) -> set[str]:
    return {name for each in statements for name in each.binds}


def read_in(statements: Iterable[Statement]) -> set[str]:
    return {name for each in statements for name in each.reads}


def needed_for(
    names: Iterable[str], statements: Iterable[Statement], constant: Iterable[str] = ()
) -> list[Statement]:
    """The statements that make these names work, in their own order.

    A statement that only seems to change a `constant` name is not needed for it.
    """
    candidates, wanted = list(statements), set(names)
    while True:
        changing = wanted.difference(constant)
        found = [x for x in candidates if x.binds & wanted or x.changes & changing]
        if read_in(found) <= wanted:
            return found
        wanted |= read_in(found)


def _goes_on(lines: list[str], number: int) -> bool:
    """Does this comment belong with the next line? A heading stands alone."""
    pair = [*lines[number : number + 2], ""][:2]
    return all(line.strip() and not line.startswith(HEADING) for line in pair)


def _with_inner_comments(lines: list[str], last: int) -> int:
    """An indented comment after a function's last line is still part of it."""
    for number in range(last + 1, len(lines)):
        if lines[number].strip():
            if not lines[number][0].isspace():
                break
            last = number
    return last


def _scopes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _scopes(inner)


def _names(scopes: Iterable[CodeType], *operations: str) -> frozenset[str]:
    steps = (step for scope in scopes for step in dis.get_instructions(scope))
    names = (step.argval for step in steps if step.opname in operations)
    return frozenset(name for name in names if not name.startswith("__"))


def _first_name(node: ast.expr) -> str | None:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None
