"""What the operating system reports, which it does only in English."""

import errno
from typing import Final

from sidepot.errors import SidepotError
from sidepot.language.phrase import Fact, Phrase, Verbatim, printable
from sidepot.words.refusals import explain_error
from sidepot.words.voice import Voice

_CAUSES: Final[dict[int | None, Phrase]] = {
    errno.ENOENT: Phrase("no such file or folder"),
    errno.EACCES: Phrase("access is denied"),
    errno.EPERM: Phrase("access is denied"),
    errno.EEXIST: Phrase("the file exists"),
    errno.EISDIR: Phrase("it is a folder"),
    errno.ENOTDIR: Phrase("a file is in place of a folder"),
    errno.EROFS: Phrase("the disk is read-only"),
    errno.ENOSPC: Phrase("the disk is full"),
    errno.EMFILE: Phrase("too many files are open"),
    errno.EADDRINUSE: Phrase("the address is in use"),
    errno.EADDRNOTAVAIL: Phrase("this computer has no such address"),
    errno.ECONNREFUSED: Phrase("the connection is refused"),
}


def cause_of(error: Exception) -> Fact:
    """The cause of an operating system's error, or of one of Sidepot's, in words."""
    if isinstance(error, SidepotError):
        return explain_error(error, Voice())
    english = printable(getattr(error, "strerror", None) or str(error))
    return Verbatim(english, _CAUSES.get(getattr(error, "errno", None)))
