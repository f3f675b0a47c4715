"""Open zip files as schools' computers really write them."""

import mmap
import re
import shutil
import struct
import unicodedata
import zlib
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from gomoku_lesson.text import decode

UTF_8_FLAG = 0x800
UNICODE_PATH_FIELD = 0x7075


def open_zip(path: Path, spare: Path) -> ZipFile:
    """The zip file, or a corrected copy at `spare` if its names are not as it says."""
    try:
        return ZipFile(path)
    except UnicodeDecodeError:
        _clear_utf_8_flags(shutil.copyfile(path, spare))
        return ZipFile(spare)


def _clear_utf_8_flags(path: Path) -> None:
    """Some programs call GBK names UTF-8, and zipfile has no way to overrule that."""
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as data:
        end = data.rfind(b"PK\x05\x06", 0)
        entry = end - struct.unpack_from("<L", data, end + 12)[0]
        while data[entry : entry + 4] == b"PK\x01\x02":
            header = struct.unpack_from("<L", data, entry + 42)[0]
            for flags in (entry + 8, header + 6):
                data[flags + 1] &= ~(UTF_8_FLAG >> 8)
            entry += 46 + sum(struct.unpack_from("<3H", data, entry + 28))


def member_names(members: list[ZipInfo]) -> list[str]:
    """Their names as people read them, and the same on every version of Python."""
    names = [_name(member) for member in members]
    # One name is too short to tell its encoding by, so all are decoded together.
    unknown = [name for name in names if isinstance(name, bytes)]
    joined = b"\n".join(unknown)
    text = readable(joined)
    if text.encode("cp1252", "replace") == joined:  # In a zip, Western names are DOS's.
        text = joined.decode("cp850")
    decoded = iter(text.split("\n"))
    return [
        next(decoded, "") if isinstance(name, bytes) else readable(name)
        for name in names
    ]


def _name(member: ZipInfo) -> str | bytes:
    """Its name, as bytes if the encoding is unknown. 3.11 ignores WinRAR's field."""
    if member.flag_bits & UTF_8_FLAG:
        return member.orig_filename
    stored, extra = member.orig_filename.encode("cp437"), member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        up_to_date = field[1:5] == struct.pack("<L", zlib.crc32(stored))
        if kind == UNICODE_PATH_FIELD and up_to_date and field[5:]:
            return field[5:].decode(errors="replace")
    return stored.replace(b"\n", b" ").replace(b"\0", b" ")


def readable(name: str | bytes) -> str:
    """A file name as people read it. Unzipping can leave Chinese names in GBK bytes."""
    if isinstance(name, str) and re.search("[\ud800-\udfff]", name):
        stray_bytes = re.search("[\udc80-\udcff]", name)
        name = name.encode(errors="surrogateescape" if stray_bytes else "replace")
    if isinstance(name, bytes):
        name = decode(name) or name.decode("cp437")
    return unicodedata.normalize("NFC", name)
