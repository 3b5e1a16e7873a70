"""A game as the database holds it. docs/protocol.md describes it.

A key that is added, dropped or given a new meaning needs a step in `_UPGRADES`.
"""

import json
from typing import Any, Final, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from sidepot.errors import SaveError
from sidepot.game.director.director import Director
from sidepot.game.table.table import Table
from sidepot.web.table.game import dealing, upgrades
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.state import FIRST_TABLE, HostedState, Play

GAME_KEYS: Final = (
    *("terms", "host", "stand_in", "former_host", "members", "requests", "claims", "started"),
    *(
        "paused",
        "closed",
        "played",
        "dealt_at",
        "evening_from",
        "hands",
        "last_hands",
        "moves_told",
        "lines",
    ),
    *("bomb_called", "since_bomb", "offer", "offered_at", "tournaments", "learner"),
    *("last_results", "queue", "evening", "books_from", "season", "season_from"),
    "records_written",
)
MEMBER_KEYS: Final = (
    *("name", "bank", "bot", "has_played", "timed_out", "excused", "removed", "turned_down"),
    *("seated_at", "rebuy_to", "top_up", "adjustment", "straddles", "knows_from", "done"),
    *("seat_link", "removal", "invited", "last_seat", "posts", "own_bot", "is_replaced"),
    *("is_cohost", "moved", "is_out", "adds_on"),
)
_UPGRADES: Final = (upgrades.from_version_1, upgrades.from_version_2)
VERSION: Final = len(_UPGRADES) + 1
_PLAY: Final = TypeAdapter(Play)


class Saved(NamedTuple):
    """JSON of the `HostedState` and of the `Table` or `Director`, and of each play made since."""

    game: bytes
    save: bytes
    plays: tuple[bytes, ...] = ()


def after_change(game: HostedGame, before: Saved, sender: str | None = None) -> Saved:
    """Most changes are one play within a hand, and for those only the play is written."""
    if game.play is None or not game.is_within_hand:
        return save(game)
    state = game.state
    stored: dict[str, object] = {"kind": game.play.kind, "amount": game.play.amount}
    stored |= {"played": state.played, "told": game.last.told, "lines": state.lines}
    if game.number != FIRST_TABLE:
        stored["table"] = game.number
    if sender:
        member = state.members[sender]
        stored |= {"sender": sender, "id": member.done[-1], "bank": member.bank}
    return Saved(before.game, before.save, (*before.plays, to_json(stored)))


def _repeat(game: HostedGame, stored: dict[str, Any]) -> None:
    state, play = game.state, _PLAY.validate_python((stored["kind"], stored["amount"]))
    if (number := stored.get("table", FIRST_TABLE)) not in game.tables:
        raise KeyError(number)
    game = game.at(number)
    dealing.make(game, play)
    state.played = float(stored["played"])
    game.last.told, state.lines = int(stored["told"]), int(stored["lines"])
    if "sender" in stored:
        member = state.members[stored["sender"]]
        member.bank = float(stored["bank"])
        member.remember(str(stored["id"]))
    game.begin_change()


def save(game: HostedGame) -> Saved:
    state = game.state
    stored = {key: getattr(state, key) for key in GAME_KEYS}
    stored["members"] = {
        key: {name: getattr(member, name) for name in MEMBER_KEYS}
        for key, member in state.members.items()
    }
    return Saved(to_json({"version": VERSION, **stored}), _save_tables(game))


def _save_tables(game: HostedGame) -> bytes:
    """A change touches few of a tournament's tables, so the saves of the others are used again."""
    if game.director is None:
        return game.table.to_json().encode()
    saves, parts = game.table_saves, []
    for table in game.director.tables:
        hand = table.hand
        mark = table, table.revision, table.players, hand and (hand.step, len(hand.events))
        if table.number not in saves or saves[table.number][0] != mark:
            saves[table.number] = mark, table.to_json().encode()
        parts.append(b'"%d":%b' % (table.number, saves[table.number][1]))
    own = game.director.to_json(tables=False).encode()
    return b'{"director":%b,"tables":{%b}}' % (own, b",".join(parts))


def _restore_director(text: bytes) -> Director:
    parts = json.loads(text)
    tables = {int(number): json.dumps(table) for number, table in parts["tables"].items()}
    return Director.from_json(json.dumps(parts["director"]), tables=tables)


def restore(saved: Saved) -> HostedGame:
    try:
        stored = from_json(saved.game)
        version = stored.get("version", 1)
        if not 1 <= version <= VERSION:
            raise SaveError(f"its version is {version}")
        whole: Table | Director
        if version < VERSION:
            table = Table.from_json(saved.save)
            for upgrade in _UPGRADES[version - 1 :]:
                table = upgrade(stored, table)
            whole = Director.from_table(table) if table.tournament else table
        elif stored["terms"]["tournament"]:
            whole = _restore_director(saved.save)
        else:
            whole = Table.from_json(saved.save)
        game = HostedGame(whole, HostedState(**{key: stored[key] for key in GAME_KEYS}))
        game.entrants()  # every player must be a member
        for play in saved.plays:
            _repeat(game, from_json(play))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        # The error's own text could quote the deck.
        raise SaveError(f"a stored table is damaged ({type(error).__name__})") from None
    return game
