"""The stored form of a director. docs/saves.md describes it."""

import json
from collections.abc import Mapping
from operator import attrgetter
from typing import Final

from sidepot.base.checks import whole
from sidepot.errors import SaveError
from sidepot.game import save
from sidepot.game.director.state import DirectorState
from sidepot.game.director.table import DirectedTable
from sidepot.game.save import from_keys, to_keys
from sidepot.game.table import save as table_save
from sidepot.game.table.news_save import MOVE_KEYS, check_notice
from sidepot.game.table.notices import Moved
from sidepot.game.table.player import Player
from sidepot.game.table.table import checked_rules
from sidepot.game.table.tournament import MAX_ENTRANTS, is_time
from sidepot.language.phrase import Phrase

# It holds the saves of up to 2,500 tables, each with its levels and its unread news.
DIRECTOR: Final = save.Format("director", max_size=256 * 2**20)

_KEYS: Final = (
    *("size", "max_players", "showdown", "draws", "opened", "is_drawn", "paused_at"),
    *("skipped_hands", *table_save.BOOKS_KEYS),
)
_PLAYER_KEYS: Final = (
    *("name", "stack", "sitting_out", "is_new", "place", "prize", "entries", "has_add_on"),
    "bounties",
)
# A table marks a player as new to its own seat, and the director as new to the tournament.
_SHARED: Final = attrgetter(*(key for key in _PLAYER_KEYS if key != "is_new"))


def director_to_json(field: DirectorState, with_tables: bool) -> str:
    """Players and moves are rows, since a server writes them at every hand."""
    tables = [
        {
            "number": number,
            "missed": table._missed,
            "hands": table.hands_dealt,
            "busy": number in field.busy,
            "to_deal": number in field.to_deal,
            "table": json.loads(table.to_json()) if with_tables else None,
        }
        for number, table in field.tables.items()
    ]
    return DIRECTOR.seal(
        to_keys(field, _KEYS)
        | {
            "tournament": table_save.tournament_to_json(field.tournament),
            "rules": save.rules_to_json(field.rules),
            "key": table_save.key_to_json(field.key),
            "players": list(map(attrgetter(*_PLAYER_KEYS), field.players.values())),
            "accounts": table_save.accounts_to_json(field),
            "moves": list(map(attrgetter(*MOVE_KEYS), field.moves)),
            "unplaced": [[at, list(out.items())] for at, out in sorted(field.unplaced.items())],
            "tables": tables,
        }
    )


def director_from_json(text: str | bytes, apart: Mapping[int, str | bytes]) -> DirectorState:
    saved = DIRECTOR.unseal(text)
    with save.reporting_damage():
        players = [Player(**dict(zip(_PLAYER_KEYS, row, strict=True))) for row in saved["players"]]
        field = DirectorState(
            **from_keys(saved, _KEYS),
            tournament=table_save.tournament_from_json(saved["tournament"]),
            rules=save.rules_from_json(saved["rules"]),
            key=table_save.key_from_json(saved["key"]),
            players={player.name: player for player in players},
            accounts=table_save.accounts_from_json(saved["accounts"]),
            moves=[Moved(**dict(zip(MOVE_KEYS, row, strict=True))) for row in saved["moves"]],
            unplaced={number: dict(out) for number, out in saved["unplaced"]},
        )
        table_save.check_books(field)
        for each in saved["tables"]:
            _add_table(field, each, apart)
        _check(field)
        for table in field.tables.values():
            table._follow_hand()
    return field


def _add_table(field: DirectorState, saved: save.Saved, apart: Mapping[int, str | bytes]) -> None:
    number = whole(saved["number"], "a table's number", max(field.tables, default=0) + 1, 10**9)
    if saved["table"] is None and number not in apart:
        raise SaveError(Phrase("table {number} is stored apart, and was not given")(number=number))
    state = table_save.table_from_json(
        apart[number] if saved["table"] is None else json.dumps(saved["table"])
    )
    missed = whole(saved["missed"], "missed", 0, field.hands - state.hands)
    table = DirectedTable._join_field(field, number, state, missed)
    field.busy |= {number} if saved["busy"] else set()
    field.to_deal |= {number} if saved["to_deal"] else set()
    fits = (
        (state.hands, state.size, state.showdown) == (saved["hands"], field.size, field.showdown)
        and (state.tournament, state.rules) == (field.tournament, field.rules)
        and all(_SHARED(p) == _SHARED(field.players[p.name]) for p in state.players.values())
        and (saved["busy"] or not state.in_play)
        and (not state.in_play or state.names == tuple(table.player(s).name for s in table.dealt))
        and not (saved["to_deal"] and (saved["busy"] or field.counts[number] < 2))
    )
    if not fits:
        raise SaveError(Phrase("table {number} does not match the rest of it")(number=number))


def _check(field: DirectorState) -> None:
    terms, players = field.tournament, field.players
    checked_rules(terms.levels[0], terms, field.rules, field.showdown)
    whole(field.max_players, "max_players", max(2, len(players)), MAX_ENTRANTS)
    for move in field.moves:
        check_notice(move)
    unplaced = {name for out in field.unplaced.values() for name in out}
    for number, out in field.unplaced.items():
        for amount in (number, *out.values()):
            whole(amount, "unplaced", 1, 10**12)
    with_chips = {name for name, player in players.items() if player.stack}
    in_stacks = sum(player.stack for player in players.values())
    is_whole = (
        0 < len(field.tables) <= max(field.tables, default=0) <= field.opened
        and len(field.seats) == sum(len(table.seats) for table in field.tables.values())
        and with_chips <= field.seats.keys()
        and (field.is_over or players.keys() - field.placed - with_chips == unplaced)
        and (field.is_over or not field.placed & with_chips)
        and (field.in_play or not unplaced)
        and in_stacks == terms.stack * field.entries + terms.add_on * field.add_ons
        and (field.is_drawn or field.is_one_table or not field.has_begun)
        and is_time(field.started_at)
        and is_time(field.paused_at or 0)
    )
    if not is_whole:
        raise SaveError(table_save.MISMATCH)
