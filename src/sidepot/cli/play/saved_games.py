"""Keeping games, and their finished hands, in the user's data folder."""

import secrets
import time
from datetime import UTC, datetime
from pathlib import Path

from sidepot.cli.language import language
from sidepot.cli.output import whole_file
from sidepot.cli.play.game import TerminalGame
from sidepot.cli.terminal import UsageError, complain
from sidepot.errors import SaveError, SidepotError
from sidepot.history import record_of, to_phhs
from sidepot.history.records.numbers import game_number
from sidepot.home import data_folder
from sidepot.words.phrase import Phrase
from sidepot.words.system import cause_of


class GameFiles:
    """One game's two files. Each game has its own, so a new game never replaces an old one."""

    def __init__(self, name: str) -> None:
        self.save = data_folder() / "games" / f"{name}.json"
        self.hands = data_folder() / "hands" / f"{name}.phhs"
        self.is_working = True

    @classmethod
    def new(cls, is_watched: bool) -> "GameFiles":
        return cls(f"{_kind(is_watched)}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}")

    @classmethod
    def latest(cls, is_watched: bool) -> tuple["GameFiles", TerminalGame]:
        folder = data_folder() / "games"
        saves = list(folder.glob(f"{_kind(is_watched)}-*.json"))
        if not saves:
            none = Phrase("There is no game to resume in {folder}.", "В {folder} нет начатых игр.")
            raise UsageError(none(folder=str(folder)))
        file = max(saves, key=lambda save: (save.stat().st_mtime_ns, save.name))
        try:
            return cls(file.stem), TerminalGame.from_json(file.read_bytes())
        except OSError as error:
            why = cause_of(error)
        except SaveError as error:
            why = Phrase(
                "{why}", "сохранение повреждено или сделано более новой версией Sidepot ({why})"
            )(why=str(error))
        lost = Phrase("{file} cannot be resumed: {why}", "Игру {file} не продолжить: {why}")
        raise UsageError(lost(file=str(file), why=why))

    def keep(self, game: TerminalGame) -> None:
        """A folder that cannot be written is no reason to stop the game, but is said once."""
        table = game.table
        try:
            if not table.in_play and game.hands_kept < table.hands_dealt:
                self._add_hand(game)
            with whole_file(_made(self.save)) as file:
                file.write(game.to_json().encode())
        except (OSError, SidepotError) as error:
            if self.is_working:
                unsaved = Phrase(
                    "This game is not being saved ({why}). Set SIDEPOT_HOME to a folder that can "
                    "be written.",
                    "Игра не сохраняется ({why}). Укажите в SIDEPOT_HOME папку, доступную для "
                    "записи.",
                )
                complain(unsaved(why=cause_of(error)).say(language(game.lang)))
            self.is_working = False
        else:
            self.is_working = True

    def _add_hand(self, game: TerminalGame) -> None:
        table, number = game.table, game.table.hands_dealt
        # A person's record holds what the person saw.
        seen = table.hand if game.you is None and table.hand else game.view()
        tournament = game_number(self.save.stem) if table.tournament else ""
        now = datetime.now(UTC)
        record = record_of(seen, names=table.names, id=str(number), time=now, tournament=tournament)
        if tournament:
            record.details = {**record.details, "level": table.level + 1}
        text = "".join(to_phhs([record], first=number)).encode()
        with _made(self.hands).open("ab+") as file:
            # A game that was stopped between this write and its save comes here again.
            file.seek(max(0, file.tell() - 2 * len(text)))
            if text.splitlines()[0] not in file.read().splitlines():
                file.write(text)
        game.hands_kept = number


def _kind(is_watched: bool) -> str:
    return "watch" if is_watched else "play"


def _made(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file
