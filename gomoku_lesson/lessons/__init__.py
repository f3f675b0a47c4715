"""One folder a lesson: its text, checks, predictions, Chinese and test answers.

The extras, which are the projects and the glossary, are folders of the same kind. They
have no number, so a project's exercises have 0 as their lesson.
"""

from importlib import import_module
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def declared(kind: type[T], modules: str = "[!_p]*") -> list[T]:
    """What the lessons' modules define of this kind. There is no list to keep."""
    return [
        value
        for path in sorted(Path(__file__).parent.glob(f"l[0-9]*/{modules}.py"))
        for value in vars(
            import_module(f"{__name__}.{path.parent.name}.{path.stem}")
        ).values()
        if isinstance(value, kind)
    ]
