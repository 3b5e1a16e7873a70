"""Players that are programs: a seat's view in, an action out."""

from random import Random
from typing import Final

from sidepot.bots.baselines import CallerBot, FolderBot, NitBot, RaiserBot, RandomBot, ShoverBot
from sidepot.bots.bot import Bot, GivesProbabilities, KnowsPlayers, Maker, SeesResults
from sidepot.bots.expert import ExpertBot
from sidepot.bots.loading import BotFile
from sidepot.bots.programs import PREFIX, Program
from sidepot.bots.regular import RegularBot
from sidepot.bots.strong.bot import StrongBot
from sidepot.errors import SetupError
from sidepot.language.phrase import Phrase

__all__ = [
    "Bot",
    "CallerBot",
    "ExpertBot",
    "GivesProbabilities",
    "KnowsPlayers",
    "RandomBot",
    "RegularBot",
    "SeesResults",
    "StrongBot",
    "make_bot",
]

BUILT_IN: Final[dict[str, Maker]] = {
    "strong": StrongBot,
    "expert": ExpertBot,
    "regular": RegularBot,
    "random": RandomBot,
    "caller": CallerBot,
    "folder": FolderBot,
    "raiser": RaiserBot,
    "shover": ShoverBot,
    "nit": NitBot,
}
LEVELS: Final = ("strong", "regular", "expert")
"""The bots that a player chooses among, the default first. A mixed table seats them in turn."""


def make_bot(name: str, rng: Random | None = None) -> Bot:
    """A built-in bot by its name, `my_bot.py:MyBot`, or `run:COMMAND`.

    Those run users' code, so a name from a stranger must first be found in `BUILT_IN`.
    """
    return maker_of(name)(rng)


def maker_of(name: str) -> Maker:
    if isinstance(name, str) and name in BUILT_IN:
        return BUILT_IN[name]
    if isinstance(name, str) and name.startswith(PREFIX):
        return Program.read(name)
    if isinstance(name, str) and (":" in name or name.endswith(".py")):
        return BotFile.read(name)
    unknown = Phrase("there is no bot called {name}: use {names}, my_bot.py:MyBot or run:COMMAND")
    raise SetupError(unknown(name=repr(name), names=", ".join(BUILT_IN)))


def absolute_name(name: str) -> str:
    """A name that finds the same bot from any working folder."""
    maker = maker_of(name)
    if isinstance(maker, Program):
        return maker.name
    return f"{maker.path}:{maker.name}" if isinstance(maker, BotFile) else name
