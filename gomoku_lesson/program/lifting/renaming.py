"""Change names in a statement, leaving its comments and layout as they were."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from gomoku_lesson.source.statements import DEFINITIONS, Statement

Edit = tuple[ast.expr | ast.arg | ast.stmt, str]  # a node, and its new text


def renamed(statement: Statement, names: Mapping[str, str]) -> Statement:
    """With these global names changed. A local of the same name changes with them."""
    used = statement.binds | statement.reads | statement.changes
    return respelled(statement, {old: names[old] for old in used & names.keys()})


def respelled(statement: Statement, names: Mapping[str, str]) -> Statement:
    """With these variables changed, global or local."""
    if not names:
        return statement
    if isinstance(node := statement.node, ast.Import | ast.ImportFrom):
        (name,) = statement.binds
        module = getattr(node, "module", None)
        return single_import(module, node.names[0].name, names[name])
    text = edited(statement, _variable_edits(statement, names)).text
    for each in ast.walk(statement.tree):
        if isinstance(each, DEFINITIONS) and each.name in names:
            heading = rf"(?m)^(\s*(?:def|class)\s+){each.name}\b"
            text = re.sub(heading, rf"\g<1>{names[each.name]}", text)
    return replace(statement, text=text)


def single_import(module: str | None, name: str, alias: str | None) -> Statement:
    text = f"from {module} import {name}" if module else f"import {name}"
    return Statement(text if alias in (None, name) else f"{text} as {alias}")


def edited(statement: Statement, edits: Iterable[Edit]) -> Statement:
    """With the text of these nodes replaced. They must not overlap."""
    source = statement.text.encode()  # ast counts columns in bytes
    starts = [0, *(found.end() for found in re.finditer(b"\n", source))]
    spans = [
        (
            starts[node.lineno - 1] + node.col_offset,
            starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0),
            text,
        )
        for node, text in edits
    ]
    for start, end, text in sorted(spans, reverse=True):
        source = source[:start] + text.encode() + source[end:]
    return replace(statement, text=source.decode())


def _variable_edits(statement: Statement, names: Mapping[str, str]) -> Iterator[Edit]:
    for node in ast.walk(statement.tree):
        if isinstance(node, ast.Name) and node.id in names:
            yield node, names[node.id]
        elif isinstance(node, ast.arg) and node.arg in names:
            yield node, names[node.arg]
        elif isinstance(node, ast.Global) and names.keys() & node.names:
            yield node, "global " + ", ".join(names.get(n, n) for n in node.names)
