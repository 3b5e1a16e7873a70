"""Asking a bot, which may be anyone's code. Whatever goes wrong becomes a `BotFailedError`."""

from collections.abc import Callable, Sequence
from traceback import format_exception
from typing import Any, Final, Literal, TypeAlias

from sidepot.base.checks import quoted
from sidepot.bots.bot import Bot
from sidepot.errors import SidepotError
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.refusals import IllegalActionError
from sidepot.game.view import View
from sidepot.language.phrase import Fact, Phrase, Verbatim, printable
from sidepot.words.refusals import explain_refusal
from sidepot.words.voice import Voice

FaultKind: TypeAlias = Literal["exception", "illegal", "timeout", "died", "unreadable"]

_NO_ACTION: Final = Phrase(
    "an action is Action.fold(), Action.check_or_call() or Action.raise_to(n), not {answer}"
)


class BotFailedError(SidepotError):
    """A bot gave no usable answer. Nothing was played for it."""

    def __init__(self, kind: FaultKind, cause: Fact, traceback: str = "") -> None:
        super().__init__(cause)
        self.kind = kind
        self.traceback = traceback

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.kind, self.cause, self.traceback)


def play_turn(bot: Bot, hand: Hand, players: Sequence[str] = ()) -> Action:
    """Ask the bot for the move of the seat to act, and make it. `players` is by hand seat."""
    introduce(bot, players)
    action = ask_for_action(bot, hand.view(hand.to_act))
    try:
        hand.act(action)
    except IllegalActionError as error:
        refusal = explain_refusal(error.refusal, Voice())
        raise BotFailedError("illegal", Verbatim(str(error), refusal)) from error
    except SidepotError as error:
        raise BotFailedError("illegal", error.cause) from error
    return action


def ask_for_action(bot: Bot, view: View) -> Action:
    """An action, though perhaps not a legal one."""
    match answer := guarded(bot.act, view):
        case Action("fold" | "check_or_call" | "raise_to"):
            return answer if type(answer) is Action else Action(answer.kind, answer.amount)
    raise BotFailedError("illegal", _NO_ACTION(answer=quoted(answer)))


def introduce(bot: Any, players: Sequence[str]) -> None:
    if players and hasattr(bot, "meet"):
        guarded(bot.meet, tuple(players))


def sees_results(bot: Bot) -> bool:
    """`isinstance(bot, SeesResults)` would slow the arena down."""
    return hasattr(bot, "hand_over")


def show_result(bot: Any, hand: Hand, seat: int, players: Sequence[str]) -> None:
    """Let a bot that wants to see the finished hand as its seat did. `players` is by hand seat."""
    if sees_results(bot):
        guarded(bot.hand_over, hand.view(seat), tuple(players))


def guarded(method: Callable[..., Any], *arguments: object) -> Any:
    try:
        return method(*arguments)
    except (KeyboardInterrupt, BotFailedError):
        raise
    except BaseException as error:  # also an exit, or a cancelled task
        inside = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(format_exception(type(error), error, inside))
        said = "\n".join(map(printable, f"{type(error).__name__}: {error}".splitlines()))
        raise BotFailedError("exception", Verbatim(said), trace) from error
