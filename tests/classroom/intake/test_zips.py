import os
import stat
import struct
import sys
import tempfile
import tracemalloc
import zipfile
import zlib

import pytest

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake import listing, open_download
from tests.classroom.helpers import snapshot
from tests.classroom.intake.downloads import BOARD, opened, save, zipped


def problems(path):
    with opened(path) as (_download, rows):
        return {row.learner: row.problem for row in rows}


def with_name(name, stored, flagged=False, extra=b""):
    """A zip file with `stored` as the bytes of one folder's name."""
    stand_in = "é" + "?" * (len(stored) - 2) if flagged else "?" * len(stored)
    member = zipfile.ZipInfo(f"{stand_in}/{name}")
    member.extra = extra
    data = zipped({member: BOARD, "Bo/a.ipynb": BOARD})
    return data.replace(stand_in.encode(), stored)


@pytest.mark.parametrize(
    ("name", "encoding", "flagged"),
    [
        ("王芳", "utf-8", False),  # macOS
        ("王芳", "gbk", False),  # Chinese Windows
        ("王芳", "gbk", True),
        ("José", "cp850", False),
    ],
)
def test_names_in_any_encoding(tmp_path, name, encoding, flagged):
    save(tmp_path, {"all.zip": with_name("a.ipynb", name.encode(encoding), flagged)})
    assert problems(tmp_path / "all.zip") == {name: "", "Bo": ""}


@pytest.mark.parametrize(("name", "encoding"), [("王芳", "gbk"), ("Иван", "cp866")])
def test_winrars_second_name_is_used_on_every_python(tmp_path, name, encoding):
    path = f"{name}/a.ipynb"
    field = struct.pack("<BL", 1, zlib.crc32(path.encode(encoding))) + path.encode()
    extra = struct.pack("<HH", 0x7075, len(field)) + field
    save(tmp_path, {"7.zip": with_name("a.ipynb", name.encode(encoding), extra=extra)})
    assert problems(tmp_path) == {name: "", "Bo": ""}


def damaged(method):
    data = bytearray(zipped({"a.ipynb": BOARD}, method))
    data[48:80] = b"\xff" * 32
    return bytes(data)


def changed(offset, value):
    """With one byte of the member's entry in the zip file's list changed."""
    data = bytearray(zipped({"a.ipynb": BOARD}))
    data[data.rfind(b"PK\x01\x02") + offset] = value
    return bytes(data)


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.ipynb": BOARD})


BAD = {
    "damaged LZMA": (damaged(zipfile.ZIP_LZMA), "damaged"),
    "damaged deflate": (damaged(zipfile.ZIP_DEFLATED), "damaged"),
    "cut off": (zipped({"a.ipynb": BOARD})[:-30], "damaged"),
    "a password": (changed(8, 1), "password"),
    "Deflate64": (changed(10, 9), "unusual way"),
    "bzip2": (zipped({"a.ipynb": BOARD}, zipfile.ZIP_BZIP2), "bzip2"),
    "a size that is a lie": (changed(24, 0), "damaged"),
    "too deep": (nested(listing.MOST_ZIPS_DEEP + 1), "only 5 deep"),
    "deep folders": (zipped({"a/" * 2000 + "a.ipynb": BOARD}), "only 30 deep"),
    "too many": (zipped({f"{n}.png": b"" for n in range(101)}), "more than 100 files"),
    "too large": (zipped({"a.zip": bytes(3 * 2**20)}), "take 3 MB"),
}


@pytest.mark.parametrize("fault", BAD)
@pytest.mark.parametrize("whole", ["", "all.zip"])
def test_a_bad_zip_costs_only_its_learner(tmp_path, monkeypatch, fault, whole):
    monkeypatch.setattr(listing, "MOST_FILES", 100)
    monkeypatch.setattr(listing, "MAX_MEGABYTES", 1)
    data, reason = BAD[fault]
    files = {"Ann.zip": data, "Bo.zip": nested(3)}
    save(tmp_path, {whole: zipped(files)} if whole else files)
    found = problems(tmp_path / whole)
    assert found.keys() == {"Ann", "Bo"} and reason in found["Ann"] and not found["Bo"]


def test_all_zips_share_one_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "MAX_UNPACKED_MEGABYTES", 1.5)
    each = zipped({"a.ipynb": BOARD + b" " * 600_000})
    found = problems(save(tmp_path, {"Ann.zip": each, "Bo.zip": each}))
    assert not found["Ann"] and "too much" in found["Bo"]


def test_a_download_that_is_no_zip_is_refused_by_name(tmp_path):
    save(tmp_path, {"all.rar": b"Rar!"})
    with pytest.raises(ClassroomError, match=r"all\.rar.*not a zip"):
        problems(tmp_path / "all.rar")


def test_unpacking_stays_in_a_scratch_folder_that_is_removed(tmp_path, monkeypatch):
    link = zipfile.ZipInfo("link.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    names = [f"{tmp_path}/absolute.py", "../../up.py", "..\\..\\back.py", "C:/drive.py"]
    names += ["CON.py", "aux/nul.py", "a.py:stream", "dot.py.", "x" * 999 + ".py"]
    names += ["same.py", "SAME.py", "same.py/inside.py", "link.ipynb/through.py"]
    files = {link: str(tmp_path)} | {name: name.encode() for name in names}
    save(tmp_path, {"in/Ann.zip": zipped(files), "a/b/scratch/": b""})
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path / "a/b/scratch"))
    before = snapshot(tmp_path)
    with open_download(tmp_path / "in") as download:
        written = snapshot(tmp_path).keys() - before.keys()
        assert all(
            scratch in each.parents and not each.is_symlink() for each in written
        )
        assert not {each.stem.lower() for each in written} & {"con", "aux", "nul"}
        assert {f.read().decode() for f in download.files if f.path} == set(names)
    assert snapshot(tmp_path) == before


def test_memory_does_not_grow_with_what_is_unpacked(tmp_path):
    files = {f"Ann/{n}.npy": os.urandom(2**21) for n in range(2)}
    inner = zipped(files, zipfile.ZIP_STORED)
    save(tmp_path, {"all.zip": zipped({"Ann.zip": inner}, zipfile.ZIP_STORED)})
    tracemalloc.start()
    with open_download(tmp_path / "all.zip") as download:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert sum(file.path.stat().st_size for file in download.files) == 2**22
    assert peak < 2**20


@pytest.mark.skipif(
    sys.platform != "linux", reason="needs links and names that are not UTF-8"
)
def test_odd_files_on_linux(tmp_path):
    name = os.fsdecode("张伟".encode("gbk")) + "/a.ipynb"
    save(tmp_path, {name: BOARD, "Bo/": b""})
    (tmp_path / "Bo/a.ipynb").symlink_to(tmp_path / name)
    os.mkfifo(tmp_path / "Bo/pipe.ipynb")
    found = problems(tmp_path)
    assert (
        found.keys() == {"张伟", "Bo"} and not found["张伟"] and "link" in found["Bo"]
    )
