"""Keeping games, and their finished hands, in the user's data folder."""

import os
import secrets
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from sidepot.cli.language import language
from sidepot.cli.output import atomic_write
from sidepot.cli.play.game import TerminalGame
from sidepot.cli.terminal import UsageError, complain
from sidepot.errors import SaveError, SidepotError
from sidepot.history import record_of, to_phhs
from sidepot.history.records.from_hand import game_number
from sidepot.language.phrase import Phrase
from sidepot.system.home import data_folder
from sidepot.words.system import cause_of

_IN_USE: Final = Phrase(
    "This game is being played in another terminal: quit it there first ({file})."
)


class GameFiles:
    """One game's two files. Each game has its own, so a new game never replaces an old one."""

    def __init__(self, name: str) -> None:
        """Takes the game's lock, which `close` or the end of the process gives back."""
        self.save = data_folder() / "games" / f"{name}.json"
        self.hands = data_folder() / "hands" / f"{name}.phhs"
        self.is_working = True
        self._lock = FileLock(data_folder() / "locks" / f"{name}.lock", timeout=0)
        try:
            self._lock.acquire()
        except Timeout:
            raise UsageError(_IN_USE(file=str(self.save))) from None
        except OSError:
            pass  # nothing can be written there, which `keep` will say

    def close(self) -> None:
        self._lock.release()

    @classmethod
    def new(cls, is_watched: bool) -> "GameFiles":
        return cls(f"{_kind(is_watched)}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}")

    @classmethod
    def latest(cls, is_watched: bool) -> tuple["GameFiles", TerminalGame]:
        folder = data_folder() / "games"
        saves = list(folder.glob(f"{_kind(is_watched)}-*.json"))
        if not saves:
            raise UsageError(Phrase("There is no game to resume in {folder}.")(folder=str(folder)))
        file = max(saves, key=lambda save: (save.stat().st_mtime_ns, save.name))
        files = cls(file.stem)
        try:
            return files, TerminalGame.from_json(file.read_bytes())
        except (OSError, SaveError) as error:
            why = cause_of(error)
        files.close()
        raise UsageError(Phrase("{file} cannot be resumed: {why}")(file=str(file), why=why))

    def keep(self, game: TerminalGame) -> None:
        """A folder that cannot be written is reported once, and the game goes on."""
        table = game.table
        try:
            if not table.in_play and game.hands_kept < table.hands_dealt:
                game.unwritten.append(self._history_of_hand(game))
                game.hands_kept = table.hands_dealt
            # A hand goes into the save before the history. So whatever fails, and whenever, the
            # history is never ahead of the game that is resumed, and what it lacks is in the save.
            self._write_save(game)
            if game.unwritten:
                _append_once(_made(self.hands), "".join(game.unwritten).encode())
                game.unwritten.clear()
                self._write_save(game)
        except (OSError, SidepotError) as error:
            if self.is_working:
                unsaved = Phrase(
                    "This game is not being saved ({why}). Set SIDEPOT_HOME to a folder that can "
                    "be written."
                )
                complain(unsaved(why=cause_of(error)).say(language(game.lang)))
            self.is_working = False
        else:
            self.is_working = True

    def _write_save(self, game: TerminalGame) -> None:
        with atomic_write(_made(self.save)) as file:
            file.write(game.to_json().encode())

    def _history_of_hand(self, game: TerminalGame) -> str:
        table, number = game.table, game.table.hands_dealt
        # A person's record holds what the person saw.
        seen = table.hand if game.you is None and table.hand else game.view()
        tournament = game_number(self.save.stem) if table.tournament else ""
        now = datetime.now(UTC)
        record = record_of(seen, names=table.names, id=str(number), time=now, tournament=tournament)
        if tournament:
            record.details = {**record.details, "level": table.level + 1}
        return "".join(to_phhs([record], first=number))


def _append_once(path: Path, text: bytes) -> None:
    """All of `text` or none, in place of any of it that a stopped game has already written."""
    heading = text.splitlines(keepends=True)[0]
    with path.open("ab+", buffering=0) as file:
        size = file.tell()
        start = file.seek(max(0, size - 2 * len(text)))
        found = (b"\n" + file.read()).rfind(b"\n" + heading)
        end = size if found < 0 else start + found
        file.truncate(end)
        try:
            while text:
                text = text[file.write(text) :]
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(end)
            raise


def _kind(is_watched: bool) -> str:
    return "watch" if is_watched else "play"


def _made(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file
