"""Bots in any language: programs that answer each line of JSON with one. See docs/bots.md."""

import json
import shlex
import subprocess
import weakref
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import IO, Any, Final, cast

from sidepot.bots.asking import BotFailedError
from sidepot.bots.bot import Holding, Probabilities, check_turn
from sidepot.bots.loading import NO_START
from sidepot.cards import format_cards
from sidepot.errors import SetupError
from sidepot.game.action import Action
from sidepot.game.view import View
from sidepot.language.phrase import Fact, Phrase
from sidepot.spread.worker import kill_descendants
from sidepot.words.system import cause_of

PREFIX: Final = "run:"
PROTOCOL: Final = 1
_MAX_LINE: Final = 4 * 2**20
_EXIT_TIMEOUT: Final = 1

_NO_COMMAND: Final = Phrase('give a command after run:, as in "run:node bot.js", not {text}')
_ENDED: Final = Phrase("the program ended with status {status}")
_NOT_JSON: Final = Phrase(
    "it printed {line}, which is not a JSON object: other text belongs on standard error"
)
_UNEXPECTED: Final = Phrase("it printed {line}, and an answer looks like {example}")
_ACTIONS: Final = Phrase("{a}, {b} or {c}")(
    a='{"action": "fold"}', b='{"action": "check_or_call"}', c='{"action": "raise_to", "amount": 6}'
)


@dataclass(frozen=True, slots=True)
class Program:
    """A command that starts a bot. It is run directly, not by a shell."""

    command: tuple[str, ...]

    @classmethod
    def read(cls, text: str) -> "Program":
        """From `run:node bot.js`. Files get their full paths, so any working folder will do."""
        words = shlex.shlex(text.removeprefix(PREFIX), posix=True)
        words.whitespace_split, words.commenters, words.escape = True, "", ""  # for C:\bots
        with suppress(ValueError):  # an open quote
            if command := tuple(map(_in_full, words)):
                return cls(command)
        raise SetupError(_NO_COMMAND(text=repr(text)))

    @property
    def name(self) -> str:
        return PREFIX + shlex.join(self.command)

    @property
    def label(self) -> str:
        """Without its folders."""
        return " ".join(Path(word).name or word for word in self.command)

    def __call__(self, rng: Random | None) -> "ProgramBot":
        try:
            return ProgramBot(self.command, rng or Random())
        except (OSError, ValueError) as error:  # a `BotFailedError` too
            raise SetupError(NO_START(bot=self.label, why=cause_of(error))) from None


class ProgramBot:
    """It waits for each answer however long that takes. `IsolatedBot` adds a time limit."""

    def __init__(self, command: Sequence[str], rng: Random) -> None:
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.close = weakref.finalize(self, _end, self._process)
        self._players: Sequence[str] = ()
        self.start(rng)

    def start(self, rng: Random) -> None:
        """Tell the program to begin afresh, which is quicker than running it again."""
        answer = self._ask("start", protocol=PROTOCOL, seed=rng.getrandbits(32))
        if answer.get("hand_over"):
            self.hand_over = self._hand_over
        if answer.get("probabilities"):
            self.probabilities = self._probabilities

    def meet(self, players: Sequence[str]) -> None:
        self._players = players

    def act(self, view: View) -> Action:
        check_turn(view)
        return _action_in(self._ask_about(view, "act"))

    def _hand_over(self, view: View, players: Sequence[str]) -> None:
        self.meet(players)
        self._ask_about(view, "hand_over")

    def _probabilities(self, view: View, holdings: Sequence[Holding]) -> Probabilities:
        cards = list(map(format_cards, holdings))
        answer = self._ask_about(view, "probabilities", holdings=cards)
        try:
            return {_action_in(each): each["probabilities"] for each in answer["actions"]}
        except (LookupError, TypeError):
            example = '{"actions": [{"action": "fold", "probabilities": [...]}, ...]}'
            raise _unexpected(answer, example) from None

    def _ask_about(self, view: View, kind: str, **more: object) -> dict[str, Any]:
        return self._ask(kind, view=json.loads(view.to_json()), players=self._players, **more)

    def _ask(self, kind: str, **fields: object) -> dict[str, Any]:
        into, out = cast(tuple[IO[bytes], IO[bytes]], (self._process.stdin, self._process.stdout))
        with suppress(OSError):  # it has ended, which the reading will show
            into.write(json.dumps({"type": kind, **fields}).encode() + b"\n")
            into.flush()
        if not (line := out.readline(_MAX_LINE)):
            self.close()
            raise BotFailedError("died", _ENDED(status=str(self._process.returncode)))
        with suppress(ValueError, RecursionError):
            if isinstance(answer := json.loads(line), dict):
                return answer
        shown = repr(line[:80].decode(errors="replace").strip())
        raise BotFailedError("unreadable", _NOT_JSON(line=shown))


def _action_in(answer: object) -> Action:
    match answer:
        case {"action": "fold"}:
            return Action.fold()
        case {"action": "check_or_call"}:
            return Action.check_or_call()
        case {"action": "raise_to", "amount": int(amount)}:
            return Action.raise_to(amount)
        case {"action": "raise_to", "amount": float(amount)} if amount.is_integer():
            return Action.raise_to(int(amount))
    raise _unexpected(answer, _ACTIONS)


def _unexpected(answer: object, example: Fact | str) -> BotFailedError:
    line = json.dumps(answer, ensure_ascii=False)[:80]
    return BotFailedError("unreadable", _UNEXPECTED(line=line, example=example))


def _in_full(word: str) -> str:
    with suppress(OSError, ValueError, RuntimeError):
        if (path := Path(word).expanduser()).is_file() and (path.suffix or path.name != word):
            return str(path.absolute())  # not resolved: a virtual environment's Python is a link
    return word


def _end(process: subprocess.Popen[bytes]) -> None:
    """Closing its input asks it to exit."""
    with process, suppress(OSError):
        try:
            with suppress(OSError):
                cast(IO[bytes], process.stdin).close()
            process.wait(_EXIT_TIMEOUT)
        except subprocess.TimeoutExpired:
            kill_descendants(process.pid)  # it may be only a launcher
            process.kill()
