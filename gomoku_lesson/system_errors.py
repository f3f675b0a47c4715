"""What the operating system refused, in the language of every other message."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import N_, _

_REASONS = {
    errno.EACCES: N_("Permission denied"),
    errno.EPERM: N_("Operation not permitted"),
    errno.ENOENT: N_("No such file or directory"),
    errno.EEXIST: N_("File exists"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.ENOTEMPTY: N_("Directory not empty"),
    errno.ENAMETOOLONG: N_("File name too long"),
    errno.ELOOP: N_("Too many levels of symbolic links"),
    errno.EROFS: N_("Read-only file system"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EDQUOT: N_("Disk quota exceeded"),
    errno.EFBIG: N_("File too large"),
    errno.EIO: N_("Input/output error"),
    errno.EBUSY: N_("Device or resource busy"),
    errno.EINVAL: N_("Invalid argument"),
    errno.EMFILE: N_("Too many open files"),
    errno.ENOMEM: N_("Cannot allocate memory"),
    errno.ENOEXEC: N_("Exec format error"),
    errno.EPIPE: N_("Broken pipe"),
    errno.EADDRINUSE: N_("Address already in use"),
}


def system_reason(error: OSError) -> str:
    """Why it failed, such as "Permission denied", with no file name or full stop."""
    if error.errno in _REASONS:
        return _(_REASONS[error.errno])
    return _("System error: {reason}").format(reason=error.strerror or error)


def reason_with_path(error: OSError) -> str:
    """The same, after the name of the file if there is one."""
    reason = system_reason(error)
    return f"{error.filename}: {reason}" if error.filename else reason


@contextmanager
def explained(
    message: str, name: object, kind: type[GomokuError] = GomokuError
) -> Iterator[None]:
    """Turn an OSError into the message, with its {name} and {reason} filled in."""
    try:
        yield
    except OSError as error:
        raise kind(message.format(name=name, reason=system_reason(error))) from None
