"""Players that are programs: a seat's view in, an action out."""

from collections.abc import Callable
from random import Random
from typing import Final, TypeAlias

from sidepot.bots.bot import Bot
from sidepot.bots.loading import BotFile
from sidepot.bots.regular import RegularBot
from sidepot.bots.yardsticks import CallerBot, FolderBot, NitBot, RaiserBot, RandomBot, ShoverBot
from sidepot.words.phrase import Phrase, WordedSetupError

__all__ = ["Bot", "CallerBot", "RandomBot", "RegularBot", "make_bot"]

Maker: TypeAlias = Callable[[Random | None], Bot]

BUILT_IN: Final[dict[str, Maker]] = {
    "regular": RegularBot,
    "random": RandomBot,
    "caller": CallerBot,
    "folder": FolderBot,
    "raiser": RaiserBot,
    "shover": ShoverBot,
    "nit": NitBot,
}


def make_bot(name: str, rng: Random | None = None) -> Bot:
    """A built-in bot by its name, or `my_bot.py:MyBot`.

    That runs the file, so a name from a stranger must first be found in `BUILT_IN`.
    """
    return maker_of(name)(rng)


def maker_of(name: str) -> Maker:
    if isinstance(name, str) and name in BUILT_IN:
        return BUILT_IN[name]
    if isinstance(name, str) and (":" in name or name.endswith(".py")):
        return BotFile.read(name)
    unknown = Phrase(
        "there is no bot called {name}: use {names}, or my_bot.py:MyBot",
        "бота {name} нет: выберите {names} или my_bot.py:MyBot",
    )
    raise WordedSetupError(unknown(name=repr(name), names=", ".join(BUILT_IN)))


def lasting_name(name: str) -> str:
    """A name that finds the same bot from any working folder."""
    maker = maker_of(name)
    return f"{maker.path}:{maker.name}" if isinstance(maker, BotFile) else name
