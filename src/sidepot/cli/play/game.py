"""A game against bots: the table, who plays each seat, and where it is kept."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Final

from sidepot.bots import Bot, maker_of
from sidepot.bots.asking import BotFailedError, play_turn, show_result
from sidepot.bots.loading import BotFile
from sidepot.bots.programs import Program
from sidepot.cli.terminal import UsageError
from sidepot.errors import SaveError
from sidepot.game import save
from sidepot.game.hand import Hand
from sidepot.game.table.table import Table
from sidepot.game.view import View
from sidepot.language.phrase import Fact, Language, Phrase, Series, printable
from sidepot.rules.chips import chips
from sidepot.teaching import Teacher
from sidepot.words.voice import Voice

HERO: Final = "Hero"
BOT_NAMES: Final = (
    Phrase("Anna"),
    Phrase("Boris"),
    Phrase("Vera"),
    Phrase("Gleb"),
    Phrase("Dina"),
    Phrase("Egor"),
    Phrase("Zoya"),
    Phrase("Ilya"),
    Phrase("Kira"),
    Phrase("Lev"),
)
_PROGRAM_TIMEOUT: Final = 60
_FAILED: Final = Phrase(
    "The bot {bot} failed in hand {hand} ({why}). The game is saved, and --resume carries it on."
)
_PLAIN_KEYS: Final = ("hands_kept", "tops_up", "learn", "lang")


def _from_version_1(saved: save.Saved) -> save.Saved:
    """Version 1 wrote a hand to the history before it saved, and did not count lessons."""
    return {"unwritten": [], "taught": {}} | saved


_FORMAT: Final = save.Format("game", _from_version_1)


def _label(bot: str) -> str:
    maker = maker_of(bot)
    return printable(maker.label) if isinstance(maker, BotFile | Program) else bot


@dataclass
class TerminalGame:
    table: Table
    opponents: list[str | None]
    """By seat: the bot that plays it, or None for the person."""
    buy_ins: list[int]
    seed: int
    hands_kept: int = 0
    """The number of the last hand that is in the history, or in `unwritten`."""
    tops_up: bool = False
    learn: bool = False
    lang: str | None = None
    """As it was asked for, or None to follow the locale."""
    unwritten: list[str] = field(default_factory=list)
    """Finished hands, as PHH, that may not have reached the history yet."""
    teacher: Teacher = field(default_factory=Teacher)
    _bots: dict[int, Bot] = field(default_factory=dict, repr=False)
    _rng: Random = field(default_factory=Random, repr=False)

    @classmethod
    def begin(
        cls, table: Table, opponents: list[str | None], stacks: list[int], seed: int
    ) -> "TerminalGame":
        names = (name.english for name in BOT_NAMES)
        for opponent, stack in zip(opponents, stacks, strict=True):
            table.join(HERO if opponent is None else next(names), stack)
        return cls(table, opponents, stacks, seed)

    def seat_bots(self, cleanup: ExitStack) -> None:
        """Make the bots. `cleanup` ends those that are programs."""
        self._rng.seed(self.seed)  # a bot may draw from it as it is made
        for seat, name in enumerate(self.opponents):
            if name is None:
                continue
            if isinstance(maker := maker_of(name), Program):
                from sidepot.bots.isolated import IsolatedBot  # slow to load

                bot = IsolatedBot(maker.label, maker, _PROGRAM_TIMEOUT)
                self._bots[seat] = cleanup.enter_context(closing(bot)).start(self._rng)
            else:
                self._bots[seat] = maker(self._rng)

    @property
    def you(self) -> int | None:
        return self.opponents.index(None) if None in self.opponents else None

    @property
    def is_finished(self) -> bool:
        you = None if self.you is None else self.table.players[self.you]
        return self.table.is_over or bool(you and you.place)

    def view(self) -> View:
        return self.table.view(self.you)

    def voice(self, lang: Language, names: Sequence[str] | None = None) -> Voice:
        """For the seats of the hand, or for other `names`."""
        names = self.table.names if names is None else names
        spoken = {name.english: name.say(lang) for name in BOT_NAMES}
        you = names.index(HERO) if HERO in names else None
        return Voice([spoken.get(name, name) for name in names], you)

    def mixed_table(self, lang: Language) -> Fact | None:
        """Which bot plays under which name, if they differ."""
        bots = {
            player.name: name
            for player, name in zip(self.table.players, self.opponents, strict=True)
            if player and name
        }
        if len(set(bots.values())) < 2:
            return None
        names = self.voice(lang, list(bots)).names
        each = [f"{name} ({_label(bot)})" for name, bot in zip(names, bots.values(), strict=True)]
        return Phrase("At the table: {bots}.")(bots=Series(each))

    def move_bot(self, seat: int, hand: Hand) -> None:
        # The seed depends on the point of play, so resuming a game does not change it.
        self._rng.seed(f"{self.seed}/{self.table.hands_dealt}/{len(hand.events)}")
        with self._naming_failure(seat):
            play_turn(self._bots[seat], hand, self.table.names)

    def show_result(self, hand: Hand) -> None:
        for hand_seat, seat in enumerate(self.table.dealt):
            if seat in self._bots:
                with self._naming_failure(seat):
                    show_result(self._bots[seat], hand, hand_seat, self.table.names)

    @contextmanager
    def _naming_failure(self, seat: int) -> Iterator[None]:
        try:
            yield
        except BotFailedError as error:
            for line in error.traceback.splitlines():
                print(printable(line), file=sys.stderr)
            facts = {"bot": self.opponents[seat], "hand": self.table.hands_dealt}
            raise UsageError(_FAILED(why=error.cause, **facts)) from None

    def to_json(self) -> str:
        body = {
            "table": json.loads(self.table.to_json()),
            "opponents": self.opponents,
            "buy_ins": self.buy_ins,
            "seed": str(self.seed),
            "unwritten": self.unwritten,
            "taught": self.teacher.taught,
            **save.to_keys(self, _PLAIN_KEYS),
        }
        return _FORMAT.seal(body)

    @classmethod
    def from_json(cls, text: bytes) -> "TerminalGame":
        saved = _FORMAT.unseal(text)
        table = Table.from_json(json.dumps(saved.get("table")))
        with save.reporting_damage():
            game = cls(
                table=table,
                opponents=[None if name is None else str(name) for name in saved["opponents"]],
                buy_ins=[chips(amount, "a buy-in", 1) for amount in saved["buy_ins"]],
                seed=int(saved["seed"]),
                unwritten=[str(hand) for hand in saved["unwritten"] if hand],
                teacher=Teacher({topic: int(times) for topic, times in saved["taught"].items()}),
                **{key: saved[key] for key in _PLAIN_KEYS},
            )
            save.check_types(game)
            if not len(game.table.players) == len(game.opponents) == len(game.buy_ins):
                uneven = Phrase(
                    "its seats do not match its players", context="their numbers differ"
                )
                raise SaveError(uneven)
            return game
