"""How a server is set up, and the limits that docs/server.md states."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal, TypeAlias

from sidepot.bots import Bot, make_bot
from sidepot.bots.bot import Maker
from sidepot.cards import DECK, Card
from sidepot.cards.deck import shuffle
from sidepot.language.phrase import Language

MAX_NAME: Final = 16
MAX_CHAT: Final = 300
MAX_TITLE: Final = 40
MAX_CURRENCY: Final = 8
MAX_LEVELS: Final = 30
MAX_CLAIMS: Final = 60
"""At a new address, all of a club ask for their names at once."""
MAX_LISTED: Final = 50
MAX_LISTED_ALONE: Final = 10
MAX_MEMBERS: Final = 100
MAX_PLAYERS: Final = 200
MAX_STACK: Final = 10**9
MAX_ON_TABLE: Final = 10**11
MAX_DOWNLOAD: Final = 2000
EVENING_GAP: Final = 8 * 3600
"""Seconds without play after which it is another evening."""
OWNER_KEY: Final = "owner"
"""Stands for a browser's key in the games, for all of the server's owner's browsers."""

Trusted: TypeAlias = Literal["everyone", "private network", "owner"]


@dataclass(frozen=True)
class Rate:
    burst: int
    per_second: float


@dataclass(frozen=True)
class Limits:
    tables: int = 500
    connections: int = 3000
    connections_per_address: int = 500
    """A whole club may be behind one router."""
    connections_per_table: int = 60
    http_sockets: int = 1000
    request_seconds: float = 10
    answer_seconds: float = 600
    unsent_bytes: int = 500_000
    idle_seconds: float = 300
    thinking_seconds: float = 10
    experts: int = max(1, min(4, (os.cpu_count() or 1) - 1))
    """Processes, which leave the games a core."""
    expert_seconds: float = 5
    own_bots: int = 20
    """Processes, one for each seat."""
    rest_seconds: float = 60
    """How long one of them is left alone after it has kept a table waiting."""
    messages: Rate = Rate(20, 10)
    chat: Rate = Rate(5, 1)
    requests: Rate = Rate(1000, 100)
    new_tables: Rate = Rate(20, 1 / 30)
    downloads: Rate = Rate(10, 1 / 5)
    codes: Rate = Rate(30, 1)
    advice: Rate = Rate(6, 1 / 3)


@dataclass(frozen=True)
class Config:
    url: str | None = None
    """Where friends reach the server, if that is not where the host's browser does."""
    limits: Limits = field(default_factory=Limits)
    speed: float = 1
    """How many of the game's seconds pass in a real one."""
    shuffle: Callable[[], Sequence[Card]] = lambda: shuffle(len(DECK), None)
    bot: Callable[[str], Bot] = make_bot
    """Makes a bot of a level. It is sent to an expert's process, so it must pickle."""
    own_bots: Mapping[str, Maker] = field(default_factory=dict)
    """The owner's, by nickname."""
    lang: Language = "en"
    """Of what the terminal says."""
    owner_secret: str | None = field(default=None, repr=False)
    trusted: Trusted = "private network"
    """Who may create tables and start heavy work. The owner always may."""
    prepares_advice: bool = False
    """Whether the process for hints and reviews starts as soon as a table is opened."""
    is_tunnelled: bool = False
    """Whether `url` is a quick tunnel's."""
