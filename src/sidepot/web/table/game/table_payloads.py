"""What everyone at a table sees."""

from sidepot.game.legal import Phase
from sidepot.web.common.hand_payloads import stakes_payload
from sidepot.web.common.responses import Json
from sidepot.web.table.game import dealing, explanations, presence, runouts, waiting_list
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.ledger import books_version
from sidepot.web.table.game.state import Member
from sidepot.web.table.game.terms import terms_payload


def fixed_part(game: HostedGame) -> Json:
    """The part that no move within a hand can change."""
    table, state, terms = game.table, game.state, game.state.terms
    # New stakes wait for the next hand.
    stakes = game.hand.setup.structure if table.in_play else table.structure
    persons = people(game, is_brief=game.has_many_tables)
    entered = {member.name for _, member in game.entrants()}
    playing = sum(
        key in game.online and each.name in entered for key, each in state.members.items()
    )
    return {
        "number": game.number,
        "hands_dealt": game.last.number,
        "host": state.members[state.host].name,
        "stand_in": state.stand_in and state.members[state.stand_in].name,
        "has_host": any(map(game.is_host, game.online)),
        "structure": stakes.name,
        **stakes_payload(stakes),
        "next_stakes": None if stakes == table.structure else stakes_payload(table.structure),
        "stack": terms.stack,
        "approval": terms.approval,
        "terms": terms_payload(terms),
        "bomb_next": dealing.is_bomb_pot_next(game),
        "straddle": dealing.straddle_price(game),
        "hand_rule": explanations.hand_rule(game),
        "started": state.started,
        "paused": state.paused,
        "closed": game.is_closed,
        "closing": state.closed and not game.is_closed,
        "waiting_for": [member.name for member in presence.waiting_for(game)],
        "requests": list(state.requests),
        "claims": [
            {"name": claim.name, "code": claim.code}
            for claim in state.claims.values()
            if claim.status == "claiming"
        ],
        "people": persons,
        "watching": len(game.online) - playing,
        "button": table.button,
        "evening": state.evening,
        "books": books_version(game),
    }


def people(game: HostedGame, is_brief: bool = False) -> list[Json]:
    """The brief list leaves out a tournament's entrants who do not sit at this table."""
    state, keys, here = game.state, game.people, game.table.seats
    tables = [game.table] if is_brief else game.tables.values()
    seats = {name: seat for table in tables for name, seat in table.seats.items()}
    left_out = {each.name for each, _ in game.entrants()} - here.keys() if is_brief else set()
    return [
        {"name": member.name, "seat": seats.get(member.name), **_person(game, key, member)}
        | {"removed": bool(member.removed), "asking": member.name in state.requests}
        | {"declined": member.turned_down == "declined", "invited": member.invited}
        | {"is_cohost": member.is_cohost}
        for key, member in state.members.items()
        if key in keys and member.name not in left_out
    ]


def _person(game: HostedGame, key: str, member: Member) -> Json:
    return {
        "online": bool(member.bot) or key in game.online,
        "is_host": key == game.state.host,
        "stands_in": key == game.state.stand_in,
        "pending": member.adjustment,
    }


def seats(game: HostedGame) -> list[Json | None]:
    """But for the price of a call, which changes with each move."""
    found: list[Json | None] = [None] * game.state.terms.seats
    for seat, player, member in game.seated():
        found[seat] = _person(game, game.key_of(member), member) | {
            "name": player.name,
            "stack": player.stack,
            "dealt_in": game.table.hand_seat(seat) is not None,
            "is_bot": bool(member.bot),
            "bot_level": member.bot,
            "own_bot": None if member.is_replaced else member.own_bot,
            "sitting_out": player.sitting_out,
            "waiting": player.waits_for_big_blind and not player.sitting_out,
            "leaving": player.leaving,
            "rebuy_to": member.rebuy_to,
            "straddling": member.straddles and game.state.terms.straddles,
            "place": player.place,
            "prize": player.prize,
        }
    return found


def changing_part(game: HostedGame) -> Json:
    """The part that changes with each move, but for the hand."""
    return {
        "moment": game.moment,
        "can_time_out": dealing.can_time_out(game),
        "queue": waiting_list.payload(game),
        "runouts": runouts.answers(game),
    }


def calls(game: HostedGame) -> dict[int, int]:
    """For each seat that can still bet, what a call will cost if nobody raises first.

    A copy of the hand is called round, so that the rulebook sets each price.
    """
    if game.table.hand is None or (view := game.view).is_betting_over:
        return {}
    dealt = game.table.dealt
    prices = {dealt[seat]: 0 for seat in view.live if seat not in view.all_in_seats}
    if any(view.bets):
        trial = game.hand.copy()
        while trial.phase is Phase.BETTING:
            prices[dealt[trial.to_act or 0]] = trial.legal.call
            trial.check_or_call()
    return prices
