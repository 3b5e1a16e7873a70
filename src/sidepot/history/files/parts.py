"""Cutting files into one part a hand. What is wrong with a file becomes a part too."""

import io
import os
from collections.abc import Container, Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, BinaryIO, Final, NamedTuple, cast

from sidepot.history.files.sources import (
    SUFFIXES,
    PathLike,
    Source,
    files_in,
    open_file,
    sources_in,
)
from sidepot.history.files.summaries import Summary, shows_summary, without_summaries
from sidepot.history.files.text import NOT_TEXT, OnRead, blocks_of, is_encoded_mail
from sidepot.history.formats.registry import (
    FORMATS,
    another_room,
    format_of,
    reader_of,
    splitter_of,
)
from sidepot.history.records.entry import Entry, UnreadableError
from sidepot.language.phrase import Fact, Phrase
from sidepot.words.system import cause_of

PASSED_OVER: Final = "passed over"
FAULT: Final = "fault"
SUMMARY: Final = "summary"
"""The format of a part that holds a tournament's summary, and no hand."""
RECORD: Final = "record"
"""The format of a part that holds a hand which was read already."""
TITLES: Final = tuple(dict.fromkeys(each.title for each in FORMATS.values()))
"""Of the formats that are read."""
_NO_HANDS: Final = Phrase("The file holds no hands.")
_NO_FORMAT: Final = Phrase("This is not a hand history in a format that is read: {formats}.")(
    formats=", ".join(TITLES)
)
_ENCODED_MAIL: Final = Phrase(
    "This e-mail is still encoded. Open it in a mail program, and save its text or its attachment."
)
_ONLY_SUMMARIES: Final = Phrase(
    "It holds only tournament summaries, which `sidepot stats --tournaments` reads."
)
_ALWAYS_HANDS: Final = tuple(suffix for each in FORMATS.values() for suffix in each.owns)


class Part(NamedTuple):
    """One hand's part of a file, cut out but not yet read."""

    file: str
    format: str
    """Or `FAULT`, or `PASSED_OVER` for a file in a folder or a zip that is no hand history."""
    content: Any
    line: int = 1
    is_guessed: bool = False
    """Whether its file's code page was."""

    def read(self) -> Entry:
        if self.format == RECORD:
            return cast(Entry, self.content)
        if self.format in (FAULT, PASSED_OVER):
            return UnreadableError(self.content, self.line)
        return reader_of(self.format)(self.content, self.line)


def parts_in(
    paths: Iterable[PathLike],
    on_read: OnRead | None = None,
    encoding: str | None = None,
    known: Container[str] = (),
    *,
    summaries: bool = False,
) -> Iterator[Part]:
    """`known` files were read before, and are left out. So are summaries, unless asked for."""
    for path in paths:
        files, found = files_in(path), False
        in_folder = files != [os.fspath(path)]
        for file in files:
            if file in known:
                found = True
                continue
            try:
                with open_file(file) as stream:
                    for part in _parts(file, stream, on_read, in_folder, encoding, summaries):
                        found |= part.format != PASSED_OVER
                        if summaries or part.format != SUMMARY:
                            yield part
            except OSError as error:
                found = True
                yield Part(file, FAULT, _why_closed(error))
        if not found:
            yield Part(os.fspath(path), FAULT, Phrase("The folder holds no hand histories."))


def parts_of(
    data: bytes, encoding: str | None = None, *, summaries: bool = False
) -> Iterator[Part]:
    """Of a file's contents."""
    parts = _parts("", io.BytesIO(data), None, False, encoding, summaries)
    return (part for part in parts if summaries or part.format != SUMMARY)


def _parts(
    file: str,
    stream: BinaryIO,
    on_read: OnRead | None,
    in_folder: bool,
    encoding: str | None,
    summaries: bool,
) -> Iterator[Part]:
    found: set[str] = set()
    try:
        for source in sources_in(file, stream, on_read):
            for part in _cut(source, in_folder or source.is_member, encoding):
                found.add(part.format)
                yield part
    except UnreadableError as error:
        found.add(FAULT)
        yield Part(file, FAULT, error.cause)
    found.discard(PASSED_OVER)
    if not found and not in_folder:
        yield Part(file, FAULT, Phrase("The zip holds no hands."))
    elif found == {SUMMARY} and not (in_folder or summaries):
        yield Part(file, PASSED_OVER, _ONLY_SUMMARIES)


def _cut(source: Source, among_others: bool, encoding: str | None) -> Iterator[Part]:
    """In a folder or a zip, a file that is no history, such as a ledger, is not an error."""
    name, found, guesses = source.name, False, set[str]()
    try:
        with source.open() as stream:
            for part in _in_text(name, blocks_of(stream, encoding, guesses.add), among_others):
                found = True
                yield part._replace(is_guessed=True) if guesses else part
        if not found:
            raise UnreadableError(_NO_HANDS)
    except UnreadableError as error:
        no_history = error.cause in (_NO_FORMAT, _NO_HANDS, NOT_TEXT)
        excused = among_others and no_history and not name.lower().endswith(_ALWAYS_HANDS)
        if not excused:
            yield Part(name, FAULT, error.cause, error.line)
        elif name.lower().endswith(SUFFIXES):  # a file such as LICENSE needs no note
            yield Part(name, PASSED_OVER, error.cause)


def _in_text(file: str, blocks: Iterator[str], among_others: bool) -> Iterator[Part]:
    first = next(blocks, "")
    format, has_summary = format_of(first, file), shows_summary(first)
    if is_encoded_mail(first, format is not None) and (format or has_summary or not among_others):
        raise UnreadableError(_ENCODED_MAIL)
    if format is None and not has_summary:
        raise UnreadableError(_NO_FORMAT if first.strip() else _NO_HANDS)
    blocks, lines = chain([first], blocks), 0
    summaries: list[tuple[Summary, int]] = []
    if format is None or FORMATS[format].marks:
        blocks = without_summaries(blocks, summaries)
    while format is None and (block := next(blocks, None)) is not None:
        if (format := format_of(block, file)) is None:
            lines += block.count("\n")
        else:
            blocks = chain(["\n" * lines + block], blocks)
    if format is not None:
        yield from _hands(file, format, blocks)
    yield from (Part(file, SUMMARY, *each) for each in summaries)


def _hands(file: str, first_format: str, blocks: Iterable[str]) -> Iterator[Part]:
    for (format, lines_before), run in groupby(_by_room(first_format, blocks), itemgetter(0, 1)):
        for content, line in splitter_of(format)(map(itemgetter(2), run)):
            if isinstance(content, UnreadableError):
                yield Part(file, FAULT, content.cause, lines_before + line)
            else:
                yield Part(file, format, content, lines_before + line)


def _by_room(format: str, blocks: Iterable[str]) -> Iterator[tuple[str, int, str]]:
    """Each block with its format, and the number of lines before that format began."""
    start = lines = 0
    for block in blocks:
        searched = 0
        while (change := another_room(block, format, searched)) is not None:
            at, following = change
            yield format, start, block[:at]
            start = lines = lines + block.count("\n", 0, at)
            format, block, searched = following, block[at:], 1
        yield format, start, block
        lines += block.count("\n")


def _why_closed(error: OSError) -> Fact:
    if isinstance(error, FileNotFoundError):
        return Phrase("There is no such file or folder.")
    return Phrase("The file cannot be read: {why}.")(why=cause_of(error))
