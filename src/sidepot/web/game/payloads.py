"""What a page draws. Cards come only from a `View`, so a payload cannot hold a hidden one."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, Final, TypeAlias, cast

from sidepot.cards import Card
from sidepot.game import events
from sidepot.game.legal import Legal, Phase
from sidepot.game.result import Result
from sidepot.game.sizing import pot_sized
from sidepot.game.table.state import cannot_win
from sidepot.game.table.table import Table
from sidepot.game.view import View
from sidepot.odds import chances_of
from sidepot.web.game.handover import may_stand_in
from sidepot.web.game.state import HostedGame
from sidepot.web.refusals import Text, both
from sidepot.words.hands import holding_name
from sidepot.words.pots import explain_pot
from sidepot.words.voice import Voice

Json: TypeAlias = dict[str, Any]

_PRESETS: Final = (Fraction(1, 2), Fraction(3, 4), Fraction(1))
_MOVES: Final[dict[type, str]] = {
    events.Folded: "fold",
    events.Checked: "check",
    events.Called: "call",
    events.Mucked: "muck",
}
# Not `seat`, which counts within the hand, nor `max_runouts`, as a board is run once here.
_OFFERED: Final = [name for name in Legal._fields if name not in ("seat", "max_runouts")]

# A replay asks again what the table asked, once for each player who looks.
_chances_of: Final = lru_cache(maxsize=1024)(chances_of)


def faces(cards: Iterable[Card | None]) -> list[str | None]:
    return [None if card is None else repr(card) for card in cards]


def hand_payload(view: View, names: Sequence[str], dealt: Sequence[int]) -> Json:
    """A hand, by the table's seats."""
    result, moves = view.result, _last_moves(view)
    shown = {hand.seat: hand.ranking for hand in result.shown} if result else {}
    players = [
        {
            "seat": dealt[seat],
            "name": names[seat],
            "stack": view.stacks[seat],
            "bet": 0 if result else view.bets[seat],
            "cards": faces(view.hole_cards[seat]),
            "live": seat in view.live,
            "all_in": seat in view.all_in_seats and not view.stacks[seat] and not result,
            "last_move": moves.get(seat),
            "payout": result.payouts[seat] if result else 0,
            "category": int(shown[seat].category) if seat in shown else None,
        }
        for seat in range(len(dealt))
    ]
    return {
        "players": players,
        "board": faces(view.board),
        "phase": view.phase.value,
        "to_act": None if view.to_act is None else dealt[view.to_act],
        "pot": view.pot,
        "pots": [pot.amount for pot in view.pots],
        "verdicts": result and verdicts(result, Voice(names, view.seat), dealt),
    }


def verdicts(result: Result, voice: Voice, dealt: Sequence[int]) -> list[Json]:
    """For each pot: who won it, with which cards, and why."""
    fives = {hand.seat: hand.best_five for hand in result.shown}
    return [
        {
            "amount": pot.amount,
            "winners": [dealt[seat] for seat in pot.winners],
            "best_five": faces(dict.fromkeys(c for s in pot.winners for c in fives.get(s, ()))),
            "reason": both(explain_pot(result, number, voice)),
        }
        for number, pot in enumerate(result.pots)
    ]


def _last_moves(view: View) -> dict[int, str]:
    moves: dict[int, str] = {}
    for event in view.events:
        if type(event) is events.BoardDealt:
            moves = {seat: move for seat, move in moves.items() if move == "fold"}
        elif type(event) is events.Raised:
            moves[event.seat] = "bet" if event.is_bet else "raise"
        elif move := _MOVES.get(type(event)):
            moves[cast(events.Folded, event).seat] = move
    return moves


def chances(view: View, dealt: Sequence[int]) -> dict[int, float]:
    """Each hand's share of the boards to come, once all are face up. Slow before the flop."""
    found = _chances_of(tuple(view.hole_cards[seat] for seat in view.live), view.board)
    return {dealt[seat]: round(each.share, 4) for seat, each in zip(view.live, found, strict=True)}


def holding(view: View) -> Text:
    return _named(cast(tuple[Card, ...], view.cards + view.board))


@lru_cache(maxsize=8192)
def _named(cards: tuple[Card, ...]) -> Text:
    """Asked for every player at every action, and new only once a street."""
    return both(holding_name(cards))


def table_payload(game: HostedGame, online: Collection[str], played: float) -> Json:
    """What everyone sees, after `played` seconds of play."""
    table, state = game.table, game.state
    # New stakes wait for the next hand.
    stakes = game.hand.setup.structure if table.in_play else table.structure
    terms = state.terms
    present = {state.members[key].name for key in online if key in state.members}
    calls = _calls(table)
    seats: list[Json | None] = [None] * terms.seats
    for seat, player, member in game.seated():
        seats[seat] = {
            "name": player.name,
            "stack": player.stack,
            "dealt_in": table.hand_seat(seat) is not None,
            "call": calls.get(seat),
            "is_bot": member.is_bot,
            "online": member.is_bot or player.name in present,
            "sitting_out": player.sitting_out,
            "leaving": player.leaving,
            "place": player.place,
        }
    return {
        "moment": game.moment,
        "hands_dealt": table.hands_dealt,
        "host": state.members[state.host].name,
        "stand_in": state.stand_in and state.members[state.stand_in].name,
        "has_host": any(map(game.is_host, online)),
        "structure": stakes.name,
        "small_blind": stakes.small_blind,
        "big_blind": stakes.big_blind,
        "ante": stakes.ante,
        "stack": terms.stack,
        "approval": terms.approval,
        "tournament": _tournament(game.table, played),
        "started": state.started,
        "paused": state.paused,
        "requests": list(state.requests),
        "watching": len(online) - sum(seat["name"] in present for seat in seats if seat),
        "seats": seats,
        "button": table.button,
        "hand": table.hand and hand_payload(table.view(), table.names, table.dealt),
    }


def _calls(table: Table) -> dict[int, int]:
    """For each seat that can still bet, what a call will cost if nobody raises first.

    A copy of the hand is called round, so that the rulebook sets each price.
    """
    if table.hand is None or table.hand.is_betting_over:
        return {}
    trial = table.hand.copy()
    calls = dict.fromkeys(set(trial.live) - set(trial.all_in_seats), 0)
    while trial.phase is Phase.BETTING:
        calls[trial.to_act or 0] = trial.legal.call
        trial.check_or_call()
    return {table.dealt[seat]: call for seat, call in calls.items()}


def _tournament(table: Table, played: float) -> Json | None:
    if table.tournament is None:
        return None
    levels, seconds = table.tournament.levels, table.tournament.seconds_per_level or 0
    is_last = table.level + 1 == len(levels)
    return {
        "level": table.level + 1,
        "rises_in": None if is_last else max(0, (table.level + 1) * seconds - played),
        "is_over": table.is_over,
    }


def own_payload(game: HostedGame, key: str) -> Json:
    """What only this browser sees."""
    table, member = game.table, game.state.members.get(key)
    seat = game.seat_of(member)
    own: Json = {
        "name": member and member.name,
        "seat": seat,
        "is_host": game.is_host(key),
        "may_stand_in": may_stand_in(game, member),
        "rebuying": bool(member and member.rebuying),
    }
    if seat is None or table.hand is None or table.hand_seat(seat) is None:
        return own
    view = table.view(seat)
    own |= {"cards": faces(view.cards), "holding": holding(view)}
    if view.result and any(view.seat in pot.eligible for pot in view.result.pots):
        own["verdicts"] = verdicts(view.result, Voice(table.names, view.seat), table.dealt)
    if view.to_act == view.seat:
        own["legal"] = _offer(view) | {"beaten": cannot_win(table.hand)}
    return own


def _offer(view: View) -> Json:
    legal, seat = view.legal, view.seat or 0
    least, most = legal.min_raise_to, legal.max_raise_to
    return {name: getattr(legal, name) for name in _OFFERED} | {
        "all_in_to": view.bets[seat] + view.stacks[seat],
        "presets": [max(least, min(most, pot_sized(view, part))) for part in _PRESETS]
        if least and most
        else [],
    }


def ledger_payload(game: HostedGame) -> Json:
    ledger = game.table.ledger
    fields = ("name", "bought_in", "cashed_out", "stack", "net")
    return {
        "accounts": [{name: getattr(each, name) for name in fields} for each in ledger.accounts],
        "house": ledger.house,
        # Until a tournament ends, its buy-ins are owed to nobody yet.
        "payments": [] if ledger.house else [each._asdict() for each in ledger.payments],
    }
