"""What the notebook around a check can tell about the answer."""

import ast
import re
import sys
from typing import Any


def is_from_a_cell(answer: Any) -> bool:
    shell = current_shell()
    return bool(shell) and getattr(answer, "__globals__", None) is shell.user_global_ns


def failed_edit(answer: Any) -> SyntaxError | None:
    """The error that kept a newer version of the answer from being defined."""
    shell, name = current_shell(), getattr(answer, "__name__", "")
    if not is_from_a_cell(answer) or shell.user_ns.get(name) is not answer:
        return None
    # The slip may be in the def line itself.
    heading = re.compile(rf"^\s*(def\s*{name}\b|(\w+\s+)?{name}\s*\(.*\):\s*$)", re.M)
    for cell in reversed(shell.history_manager.input_hist_raw):
        if heading.search(cell):
            try:
                flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
                compile(shell.transform_cell(cell), "<cell>", "exec", flags)
            except SyntaxError as error:
                lines = ["", *cell.lstrip("\n").splitlines()]  # as IPython counts
                error.text = lines[min(error.lineno or 0, len(lines) - 1)].strip()
                return error
            break
    return None


def current_shell() -> Any:
    # Where IPython has not been loaded there is no notebook, and loading it is slow.
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()
