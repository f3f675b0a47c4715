import ast
import json
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent


def test_an_old_python_is_told_which_one_is_needed(monkeypatch):
    tree = ast.parse((PROJECT / "run.py").read_bytes(), feature_version=(3, 7))
    monkeypatch.setattr(sys, "version_info", (3, 8))
    # Before 3.9, list[str] and its kind are errors.
    names = {name: type(name, (), {}) for name in ("list", "dict", "tuple", "set")}
    names |= {"__name__": "__main__", "__file__": str(PROJECT / "run.py")}
    with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        exec(compile(tree, "run.py", "exec"), names)


def test_node_takes_jupyterlabs_scripts_in_the_venv_as_they_are_meant():
    assert "type" not in json.loads((PROJECT / "package.json").read_bytes())
