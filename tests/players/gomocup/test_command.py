import sys
import sysconfig

import pytest

from gomoku_lesson.players.gomocup import Engine


@pytest.mark.parametrize(
    ("typed", "arguments"),
    [("my engines/pbrain-v1.2", []), ('"my engines/pbrain-v1.2" -q', ["-q"])],
)
def test_a_program_is_found_without_its_exe(typed, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATHEXT", ".COM;.EXE;.BAT")
    program = tmp_path / "my engines" / "pbrain-v1.2.exe"
    program.parent.mkdir()
    program.touch()
    assert Engine(typed).command == [str(program), *arguments]


@pytest.mark.parametrize("for_all_users", [True, False])
def test_a_program_is_found_where_pip_puts_it(for_all_users, tmp_path, monkeypatch):
    def folder_for(name, scheme=None):
        is_used = name == "scripts" and (scheme is None) == for_all_users
        return str(tmp_path / ("Scripts" if is_used else "other"))

    monkeypatch.setattr(sysconfig, "get_path", folder_for)
    ending = ".exe" if sys.platform == "win32" else ""
    program = tmp_path / "Scripts" / f"pbrain-new{ending}"
    program.parent.mkdir()
    program.touch(0o755)
    assert program.samefile(*Engine("pbrain-new").command)
