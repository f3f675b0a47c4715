"""The one place where bytes become text."""

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
# Almost any bytes pass for UTF-16 with no byte order mark. The real thing has zeros.
_UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]
# A short name is valid in several of these, so only a declaration tells them apart.
# Files that declare one really hold its wider Windows form.
_EAST_ASIAN = {
    **dict.fromkeys(["gb2312", "gbk", "gb18030"], "gb18030"),
    **dict.fromkeys(["big5", "cp950"], "cp950"),
    **dict.fromkeys(["shift_jis", "cp932", "windows_31j"], "cp932"),
    **dict.fromkeys(["euc_kr", "cp949"], "cp949"),
    "euc_jp": "euc_jp",
}


def decode(data: bytes, declared: str | None = None) -> str | None:
    """The text in the bytes, with no byte order mark, or None if they are not text.

    A charset that the file declares is one more to try, and no more than that: real
    files say UTF-8 or Latin-1 and hold GBK.
    """
    encodings = ENCODINGS + (_UNMARKED_UTF_16 if 0 in data else [])
    believed = _EAST_ASIAN.get(iana_name(declared or "", strict=False))
    readings = from_bytes(
        data,
        cp_isolation=[*encodings, believed or declared] if declared else encodings,
        preemptive_behaviour=False,
        threshold=1.0,
    )
    # The likeliest comes first, but bytes are hardly ever valid UTF-8 by chance.
    best = max(
        readings,
        key=lambda each: (each.encoding == "utf_8", each.encoding == believed),
        default=None,
    )
    return None if best is None else str(best).removeprefix("\ufeff")
