"""Keep one learner's `import brain` apart from another's."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from gomoku_lesson.running.problems import is_learners_file

_shared = {"__main__", "__mp_main__"}  # and every library, once it has been seen


class OwnModules:
    """A `sys.path`, and learners' modules imported afresh. Libraries stay shared."""

    def __init__(self) -> None:
        self._modules: dict[str, ModuleType] = {}
        self._path = sys.path.copy()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._swap()
        try:
            yield
        finally:
            self._swap()

    def _swap(self) -> None:
        names = sys.modules.keys() - _shared
        _shared.update([name for name in names if not _is_learners(sys.modules[name])])
        taken_out = {name: sys.modules.pop(name) for name in names - _shared}
        sys.modules.update(self._modules)
        self._modules = taken_out
        self._path, sys.path[:] = sys.path.copy(), self._path


def _is_learners(module: ModuleType) -> bool:
    names = getattr(module, "__dict__", {})
    if file := names.get("__file__"):
        return str(file).endswith(".py") and is_learners_file(str(file))
    return any(map(is_learners_file, names.get("__path__") or ()))  # a bare folder
