import ast
from pathlib import Path

import gomoku_lesson

PACKAGE = Path(gomoku_lesson.__file__).parent
FLOORS = {
    "errors": -2,
    "language": -1,
    "saving": 0,
    "system_errors": 0,
    "text": 0,
    "learner_folder": 0.5,
    "editions": 0.7,
    "core": 1,
    "running": 1,
    "figures": 2,
    "players": 2,
    "records": 2,
    "widgets": 3,
    "exercises": 3,
    "classroom": 4,
    "cli": 5,
    "__main__": 6,
    "__init__": 6,
}


def test_imports_run_downwards():
    for path in PACKAGE.rglob("*.py"):
        home = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and "gomoku_lesson." in node.module:
                used = node.module.split(".")[1]
                assert used == home or FLOORS[used] < FLOORS[home], (path, node.module)


def test_every_exported_name_exists():
    assert all(hasattr(gomoku_lesson, name) for name in gomoku_lesson.__all__)
