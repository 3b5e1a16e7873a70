"""What the operating system reports, which it does only in English."""

import errno
from typing import Final

from sidepot.errors import SidepotError
from sidepot.phrase import Fact, Phrase, printable
from sidepot.words.refusals import explain_error
from sidepot.words.voice import Voice

_IN_RUSSIAN: Final[dict[int | None, str]] = {
    errno.ENOENT: "нет такого файла или папки",
    errno.EACCES: "нет доступа",
    errno.EPERM: "нет доступа",
    errno.EEXIST: "такой файл уже есть",
    errno.EISDIR: "это папка",
    errno.ENOTDIR: "в пути файл вместо папки",
    errno.EROFS: "диск доступен только для чтения",
    errno.ENOSPC: "на диске нет места",
    errno.EMFILE: "открыто слишком много файлов",
    errno.EADDRINUSE: "адрес уже занят",
    errno.EADDRNOTAVAIL: "у этого компьютера нет такого адреса",
    errno.ECONNREFUSED: "в соединении отказано",
}


def cause_of(error: Exception) -> Fact:
    """Of a failure that may be the system's, or one of Sidepot's."""
    if isinstance(error, SidepotError):
        return explain_error(error, Voice())
    english = printable(getattr(error, "strerror", None) or str(error))
    return Phrase(english, _IN_RUSSIAN.get(getattr(error, "errno", None), english))
