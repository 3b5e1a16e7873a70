"""A file's bytes as text, however it was saved."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO, Final, TypeAlias, cast

from sidepot.history.records.entry import UnreadableError
from sidepot.words.phrase import Phrase

OnRead: TypeAlias = Callable[[int], object]
"""Is told the size of each piece of a file that is read."""

MAX_LINE: Final = 2**20
"""In characters."""
NOT_TEXT: Final = Phrase("This is not a text file.", "Это не текстовый файл.")
_BLOCK: Final = 2**17

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_STRAY_BYTE: Final = re.compile("[\udc80-\udcff]")
_WORD: Final = re.compile("[A-Za-z\x80-\U0010ffff]+")
_TRANSFER_ENCODING: Final = re.compile(r"\nContent-Transfer-Encoding: *(?:quoted-|base64)", re.I)
_ENCODED_LINE: Final = re.compile(r"^(?:.{59,79}(?<!=)=|[A-Za-z0-9+/]{60,80})$", re.MULTILINE)
_FROM_HAND_NUMBER: Final = re.compile(r" #[\w-]{1,40}:.*")
_LETTER_RUN: Final = re.compile(b"[\xa8\xb8\xc0-\xff]{3}")
_YO: Final = frozenset("Ёё".encode("cp1251"))
_ONLY_IN_1251: Final = frozenset("€№Ёё".encode("cp1251"))


def blocks_of(source: BinaryIO) -> Iterator[str]:
    """The text in blocks of whole lines, each line ending in a plain newline."""
    head = source.read(512)
    encoding = _encoding(head)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(io.BufferedReader(Rejoined(head, source)), encoding, errors)
    line = 1
    while block := text.read(_BLOCK):
        rest = text.readline(MAX_LINE)
        if len(rest) == MAX_LINE:
            yield block[: block.rfind("\n") + 1]
            too_long = Phrase(
                "A line is longer than the limit of {most} characters.",
                "Строка длиннее предела в {most} символов.",
            )
            raise UnreadableError(too_long(most=MAX_LINE), line + block.count("\n"))
        block += rest
        line += block.count("\n")
        if not block.isascii():
            # Files that were joined together have byte order marks in the middle too.
            block = block.replace("\ufeff", "")
            if _STRAY_BYTE.search(block):
                block = _WORD.sub(_from_windows, block)
        yield block if block.endswith("\n") else block + "\n"


def is_encoded_mail(text: str, shows_hands: bool) -> bool:
    """The header alone does not tell: it may be another part's, or be left over from decoding."""
    if not (header := _TRANSFER_ENCODING.search(text)):
        return False
    if shows_hands:
        first_line = _FROM_HAND_NUMBER.search(text)
        return bool(first_line and first_line[0].endswith("="))
    return bool(_ENCODED_LINE.search(text, header.end()))


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if b"\0" not in head:
        return "utf-8"
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if min(even, odd) == 0 and max(even, odd) > len(head) // 8:
        return "utf-16-le" if odd else "utf-16-be"
    raise UnreadableError(NOT_TEXT)


def _from_windows(found: re.Match[str]) -> str:
    """Decode a word that is not UTF-8. One file can mix code pages, so each word decides alone."""
    word = found[0]
    if not _STRAY_BYTE.search(word):
        return word
    raw = word.encode("utf-8", "surrogateescape")
    high = {byte for byte in raw if byte >= 0x80}
    if latin := sum(byte < 0x80 for byte in raw):
        # Western words seldom have three accents in a row, or three that outnumber the rest.
        cyrillic = bool(_LETTER_RUN.search(raw)) or len(raw) - latin > max(2, latin) or high <= _YO
    else:
        cyrillic = max(high) >= 0xC0 or high <= _ONLY_IN_1251
    return raw.decode("cp1251" if cyrillic else "cp1252", "replace")


class Rejoined(io.RawIOBase):
    """Bytes that were already read, then the rest of a stream that may not be able to seek."""

    def __init__(self, head: bytes, rest: BinaryIO, on_read: OnRead | None = None) -> None:
        self._head, self._rest, self._on_read = io.BytesIO(head), rest, on_read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        view = cast(memoryview, buffer)
        data = self._head.read(len(view)) or self._rest.read(len(view))
        view[: len(data)] = data
        if self._on_read:
            self._on_read(len(data))
        return len(data)
