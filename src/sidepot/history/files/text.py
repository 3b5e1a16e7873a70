"""A file's bytes as text, however it was saved."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO, Final, TypeAlias, cast

from sidepot.errors import SetupError
from sidepot.history.records.entry import UnreadableError
from sidepot.language.phrase import Phrase

OnRead: TypeAlias = Callable[[int], object]
"""Is told the size of each piece of a file that is read."""

NOT_TEXT: Final = Phrase("This is not a text file.")
_BLOCK: Final = 2**17
_HEAD: Final = 2**12

_WIDE: Final = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_CODE_PAGES: Final = ["cp1252", "cp1251"]
_STRAY_BYTE: Final = re.compile("[\udc80-\udcff]")
_WORD: Final = re.compile("[\x80-\U0010ffff]+")
_TRANSFER_ENCODING: Final = re.compile(r"\nContent-Transfer-Encoding: *(?:quoted-|base64)", re.I)
_ENCODED_LINE: Final = re.compile(r"^(?:.{59,79}(?<!=)=|[A-Za-z0-9+/]{60,80})$", re.MULTILINE)
_FROM_HAND_NUMBER: Final = re.compile(r" #[\w-]{1,40}:.*")


def blocks_of(
    source: BinaryIO, encoding: str | None, on_guess: Callable[[str], object]
) -> Iterator[str]:
    """The text in blocks of whole lines. Only a very long line is split between blocks.

    `on_guess` is told the code page, where one had to be guessed.
    """
    head = source.read(_HEAD)
    if encoding is None and head.count(0) > len(head) // 8:
        encoding = _likeliest(head, _WIDE)
        if encoding is None:
            raise UnreadableError(NOT_TEXT)
    errors = "replace" if encoding else "surrogateescape"
    text = io.TextIOWrapper(io.BufferedReader(Rejoined(head, source)), encoding or "utf-8", errors)
    code_page = ""
    while block := _read(text):
        block = block.replace("\0", "")  # partypoker writes one between hands
        if not block.isascii():
            # Files that were joined together have byte order marks in the middle too.
            block = block.replace("\ufeff", "")
            if _STRAY_BYTE.search(block):
                code_page = code_page or _likeliest(_bytes_of(block), _CODE_PAGES) or _CODE_PAGES[0]
                block = _decoded(block, code_page)
                on_guess(code_page)
        yield block


def check_encoding(name: str | None) -> str | None:
    try:
        if name is not None:
            io.TextIOWrapper(io.BytesIO(b"...."), codecs.lookup(name).name, "replace").read()
    except UnicodeError:  # UTF-16 asks for its byte order mark
        pass
    except (LookupError, TypeError, ValueError):
        unknown = Phrase(
            "There is no encoding called {name}. Use a name such as utf-8, cp1251 or cp1252."
        )
        raise SetupError(unknown(name=str(name)[:40])) from None
    return name


def is_encoded_mail(text: str, shows_hands: bool) -> bool:
    """The header alone does not tell: it may be another part's, or be left over from decoding."""
    if not (header := _TRANSFER_ENCODING.search(text)):
        return False
    if shows_hands:
        first_line = _FROM_HAND_NUMBER.search(text)
        return bool(first_line and first_line[0].endswith("="))
    return bool(_ENCODED_LINE.search(text, header.end()))


def _read(text: io.TextIOWrapper) -> str:
    """The next block. A last line that lacks its line end is given one."""
    try:
        block = text.read(_BLOCK)
        rest = text.readline(_BLOCK)
    except UnicodeError:
        other = Phrase("The file is not in {encoding}.")
        raise UnreadableError(other(encoding=text.encoding)) from None
    block += rest
    return block + "\n" if block and len(rest) < _BLOCK and block[-1] != "\n" else block


def _likeliest(sample: bytes, encodings: list[str]) -> str | None:
    from charset_normalizer import from_bytes

    # Cards, amounts and nicknames look like noise to it, so it must allow much more than usual.
    best = from_bytes(sample, cp_isolation=encodings, threshold=1.0).best()
    return best.encoding if best else None


def _bytes_of(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _decoded(block: str, code_page: str) -> str:
    """Rooms mix UTF-8 with a code page in one file, so words that are valid UTF-8 stay."""

    def decode(found: re.Match[str]) -> str:
        word = found[0]
        return _bytes_of(word).decode(code_page, "replace") if _STRAY_BYTE.search(word) else word

    return _WORD.sub(decode, block)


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
