"""A worked answer as text, so that a mistake can be declared as an edit of it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace
from typing import Any

from gomoku_lesson.core.points import BLACK, EMPTY, WHITE

# Pairs of old and new text. With "" as the old, the new is the function's first line.
Edits = tuple[tuple[str, str], ...]


class EditError(Exception):
    """An edit does not match exactly once, or the edited text is not Python."""


@dataclass(frozen=True, eq=False)
class WorkedAnswer:
    name: str
    texts: tuple[str, ...]  # its own code, then that of each answer that it calls
    imports: str
    starter: str  # the code that the learner is given

    @cache  # noqa: B019 (worked answers last as long as the program)
    def function(self, edits: Edits = ()) -> Callable[..., Any]:
        """The answer with these edits, each made in the first text that has a match."""
        texts = list(self.texts)
        for old, new in edits:
            if not old:
                heading = re.search(rf"(?m)^def {self.name}\(.*\n", texts[0])
                old = heading[0] if heading else f"def {self.name}"
                new = f"{old}    {new}\n"
            at = next((n for n, text in enumerate(texts) if old in text), 0)
            if texts[at].count(old) != 1:
                raise EditError(f"{old!r} must occur exactly once in {self.name}")
            texts[at] = texts[at].replace(old, new)
        return self._run(texts)

    def find_the_bug(self) -> Callable[..., Any] | None:
        """The starter, if it is a whole function with a bug and has no blanks."""
        return (
            None
            if "..." in self.starter
            else self._run([self.starter, *self.texts[1:]])
        )

    def _run(self, texts: list[str]) -> Callable[..., Any]:
        names: dict[str, Any] = {"EMPTY": EMPTY, "BLACK": BLACK, "WHITE": WHITE}
        names["__name__"] = __name__
        source = "\n".join([self.imports, *reversed(texts)])
        try:
            # A path inside the package marks this code as the course's own.
            exec(compile(source, f"{__file__}:{self.name}", "exec"), names)
        except SyntaxError as error:
            raise EditError(
                f"the edited {self.name} is not Python:\n{source}"
            ) from error
        names["my"] = SimpleNamespace(**names)
        function: Callable[..., Any] = names[self.name]
        return function
