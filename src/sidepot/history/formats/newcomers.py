"""The seat of a player whom a record does not list, found from the order of play."""

from sidepot.history.formats.draft import Draft
from sidepot.history.formats.lines import not_seated
from sidepot.history.records.entry import cut_off
from sidepot.rules.state import MAX_SEATS


def seat_by_turn(draft: Draft, newcomer: int) -> None:
    """The first free seat after that of the player whose turn came before."""
    table = draft.table
    players, posts = table.players, table.posts
    blinds = [next((p.who for p in posts if p.kind == kind), None) for kind in ("small", "big")]
    acted = [move.who for move in draft.moves if move.kind != "board"]
    order = [who for who in dict.fromkeys([*blinds, *acted]) if who is not None]
    if newcomer in order:
        at = order.index(newcomer)
        before = [players[who].number for who in order[at + 1 :] + order[:at]]
        if (previous := max(before[-1:], default=0)) > 0:
            number = previous % draft.details.get("seat_count", MAX_SEATS) + 1
            if number not in before:
                players[newcomer] = players[newcomer]._replace(number=number)
                return
    if not draft.statement.line:
        raise cut_off(draft.line)
    raise not_seated(players[newcomer].name, draft.line)
