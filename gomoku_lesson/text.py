"""The one place where bytes become text."""

from charset_normalizer import from_bytes

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
# Almost any bytes pass for UTF-16 with no byte order mark. The real thing has zeros.
_UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]


def decode(data: bytes, declared: str | None = None) -> str | None:
    """The text in the bytes, with no byte order mark, or None if they are not text.

    A charset that the file declares is only one more to try: real files say UTF-8
    and hold GBK.
    """
    encodings = ENCODINGS + (_UNMARKED_UTF_16 if 0 in data else [])
    readings = from_bytes(
        data,
        cp_isolation=[*encodings, declared] if declared else encodings,
        preemptive_behaviour=False,
        threshold=1.0,
    )
    # The likeliest comes first, but bytes are hardly ever valid UTF-8 by chance.
    best = min(readings, key=lambda each: each.encoding != "utf_8", default=None)
    return None if best is None else str(best).removeprefix("\ufeff")
