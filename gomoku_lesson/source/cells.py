"""Split a cell into statements, even if it has magics or Python cannot read it."""

import ast
import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from gomoku_lesson.source.statements import Statement, split

_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_START = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINED = re.compile(r"(?m)^[ \t]*(?:def|class) +(\w+)|^(\w+) *=")
_TIMED = re.compile(r"(?m)^([ \t]*)%time +")
_RUN = re.compile(r"""(?m)^%run +(?:-i +)?["']?([^"'\n]+\.py)["']? *$""")
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:[%!](?![= ]).*|! .*|[\w.]+\?+$)")


class Unreadable(Statement):
    """Text that Python cannot compile. Its names are taken from its words."""

    @cached_property
    def tree(self) -> ast.Module:
        return ast.Module([], [])

    @cached_property
    def binds(self) -> frozenset[str]:
        return frozenset(map("".join, _DEFINED.findall(self.text)))

    @cached_property
    def reads(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", self.text))


def statements_in(cell: str) -> list[Statement]:
    """Never raises: a syntax error makes only its own statement `Unreadable`."""
    with suppress(*_UNREADABLE):
        return _statements(cell)
    cell = _as_python(cell)
    with suppress(*_UNREADABLE):
        return _statements(cell)
    lines = cell.split("\n")
    starts = [
        number
        for number, (above, line) in enumerate(pairwise(lines), start=1)
        if _START.match(line) and not above.startswith("@")
    ]
    found: list[Statement] = []
    for start, end in pairwise([0, *starts, len(lines)]):
        text = "\n".join(lines[start:end])
        try:
            found += [replace(s, line=s.line + start) for s in _statements(text)]
        except _UNREADABLE:
            found.append(Unreadable(text, line=start + 1))
    return found


def defines(source: str, name: str) -> bool:
    """Does this code, which may not even parse, set out to define `name`?"""
    return name in Unreadable(source).binds


def _statements(source: str) -> list[Statement]:
    return [each for each in split(source) if each.node]


def _as_python(cell: str) -> str:
    """Magics that can define something become Python, and the rest are dropped."""
    first, _break, body = cell.lstrip().partition("\n")
    match first.split():
        case ["%%writefile", *options, name]:
            mode = "a" if options else "w"
            opened = f"open({name!r}, {mode!r}, encoding='utf-8')"
            return f"with {opened} as _file: print({body!r}, file=_file)"
        case ["%%time" | "%%capture" | "%%prun", *_]:
            cell = cell.replace(first, "", 1)
        case [magic, *_] if magic.startswith("%%"):
            return ""
    cell = _RUN.sub(r'globals().update(__import__("runpy").run_path(r"\1"))', cell)
    return _MAGIC.sub(lambda m: m[1] and m[1] + "pass", _TIMED.sub(r"\1", cell))
