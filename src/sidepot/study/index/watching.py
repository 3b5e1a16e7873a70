"""Watching folders: which files have changed, and reading only their finished hands."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

from sidepot.errors import SetupError
from sidepot.history.files.parts import FAULT, SUMMARY, Part, parts_in
from sidepot.history.files.sources import files_in
from sidepot.history.formats.registry import FORMATS
from sidepot.history.repeats.fingerprints import digest
from sidepot.language.phrase import Phrase
from sidepot.study.index.importing import Imported, import_parts, stamp_of
from sidepot.study.index.origins import Origin
from sidepot.study.index.personal import Personal
from sidepot.study.index.store import Index

State: TypeAlias = tuple[int, int]
"""A file's size, and when it was changed, in nanoseconds."""

QUIET: Final = 3
"""Seconds without a change, after which a file's last hand is taken to be whole."""
QUIET_IN_A_LINE: Final = 60
"""The same, where a room's text stops within a line."""
_SHARE: Final = 0.002
"""Of the time, that looking through a whole folder may take."""
_LATEST_FILES: Final = 50
_TAIL: Final = 32
_NO_FOLDER: Final = Phrase("There is no folder {path}.")
_TOO_WIDE: Final = Phrase("{path} holds much more than hands. Choose the room's own folder.")


def watch(personal: Personal, folder: str, encoding: str | None = None) -> None:
    """From now on, whenever the study page runs. It keeps its encoding until given another."""
    path = Path(os.path.realpath(os.path.expanduser(os.path.expandvars(folder))))  # noqa: PTH111
    if not os.path.isdir(path):  # noqa: PTH112  Path's raises for a name that is too long
        raise SetupError(_NO_FOLDER(path=str(path)))
    if Path.home().resolve().is_relative_to(path) or path == path.parent:
        raise SetupError(_TOO_WIDE(path=str(path)))
    personal.put("folder", str(path), {"encoding": encoding or encoding_of(personal, str(path))})


def encoding_of(personal: Personal, folder: str) -> str | None:
    encoding: str | None = personal.all("folder").get(folder, {}).get("encoding")
    return encoding


class Folder:
    """Each look asks only about the folders and the latest files, which is where hands come.

    All the files are looked at when a folder has changed, and otherwise now and then.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self._files: dict[str, State] = {}
        self._folders: dict[str, State | None] = {}
        self._latest: list[str] = []
        self._unread: set[str] = set()
        self._next_whole_look = 0.0

    def unread(self) -> list[str]:
        """The files that changed since they were read, the latest first."""
        is_changed = any(_state(each) != state for each, state in self._folders.items())
        if is_changed or time.monotonic() >= self._next_whole_look:
            self._look_at_all()
        else:
            self._look_at(self._latest)
        return self._by_time(self._unread)

    def mark_read(self, file: str, state: State | None) -> None:
        if state in (None, self._files.get(file)):
            self._unread.discard(file)

    def _look_at_all(self) -> None:
        start = time.thread_time()
        self._folders = {self.path: _state(self.path)}
        self._folders |= {each: _state(each) for each, _, _ in os.walk(self.path)}
        files = [file for file in files_in(self.path) if file != self.path]
        self._files = {file: self._files[file] for file in files if file in self._files}
        self._look_at(files)
        self._unread &= self._files.keys()
        self._latest = self._by_time(set(self._files))[:_LATEST_FILES]
        self._next_whole_look = time.monotonic() + (time.thread_time() - start) / _SHARE

    def _look_at(self, files: Sequence[str]) -> None:
        for file in files:
            if (state := _state(file)) and state != self._files.get(file):
                self._files[file] = state
                self._unread.add(file)

    def _by_time(self, files: set[str]) -> list[str]:
        return sorted(files, key=lambda file: self._files[file][1], reverse=True)


class Reading(NamedTuple):
    """What is known of a file that may still grow."""

    state: State | None = None
    since: float = 0
    """When it was first seen in that state. Its own time may be of another machine's clock."""
    seen: frozenset[bytes] = frozenset()
    """Digests of the hands that were read, so that only new ones are played through."""
    is_whole: bool = False


def read_finished(index: Index, folder: str, file: str, known: Reading) -> tuple[Reading, Imported]:
    """The last hand waits until a blank line follows it, or the file has been quiet."""
    encoding = encoding_of(Personal(index), folder)
    state, stamp, now = _state(file), stamp_of(file, encoding), time.time()
    if not (state and state[0] and stamp) or index.has_read(stamp):
        return known._replace(state=state, is_whole=True), Imported()
    since = known.since if state == known.state else min(now, state[1] / 1e9)
    seen, is_whole, has_fault = set(known.seen), True, False

    def finished() -> Iterator[Part]:
        nonlocal is_whole
        last = None
        for part in parts_in([file], encoding=encoding, summaries=True):
            if part.format == SUMMARY:  # a whole one later takes the place of one that is cut off
                yield part
                continue
            if last:
                yield last
            last = part
        is_whole = not last or (now - since >= _wait(file, last) and _state(file) == state)
        if last and is_whole:
            yield last

    def is_new(part: Part) -> bool:
        nonlocal has_fault
        has_fault |= part.format == FAULT
        if type(part.content) is not str:
            return True
        count = len(seen)
        seen.add(digest(part.content.strip()))
        return len(seen) > count

    origin = Origin("path", folder)
    imported = import_parts(
        index, filter(is_new, finished()), 1, lambda _: origin, in_last_block=True
    )
    if is_whole and not has_fault:
        index.mark_read([stamp])
    return Reading(state, since, frozenset(seen), is_whole), imported


def is_being_written(last: Part, folders: Sequence[str]) -> bool:
    """Whether this last hand of a file in these folders stops within a line, and may yet go on."""
    if not (state := _state(last.file)) or time.time() - state[1] / 1e9 >= QUIET_IN_A_LINE:
        return False
    is_watched = any(Path(last.file).is_relative_to(folder) for folder in folders)
    return is_watched and _wait(last.file, last) == QUIET_IN_A_LINE


def _wait(file: str, last: Part) -> float:
    if last.format not in FORMATS or not FORMATS[last.format].marks:
        return QUIET
    with suppress(OSError), Path(file).open("rb") as stream:
        stream.seek(max(0, stream.seek(0, os.SEEK_END) - _TAIL))
        tail = stream.read().translate(None, b"\0\r \t")
        if tail.endswith(b"\n"):
            return 0 if tail.endswith(b"\n\n") else QUIET
    return QUIET_IN_A_LINE


def _state(path: str) -> State | None:
    try:
        found = os.stat(path)  # noqa: PTH116  a Path costs more than the call
    except OSError:
        return None
    return found.st_size, found.st_mtime_ns
