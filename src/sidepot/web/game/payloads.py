"""A hand as a page draws it. Cards come only from a `View`, so none can be a hidden one."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Final, TypeAlias, cast

from sidepot.cards import Card
from sidepot.game import events
from sidepot.game.result import Pot, Result
from sidepot.game.view import View
from sidepot.odds import chances_of
from sidepot.rules.structures import Structure
from sidepot.web.refusals import both
from sidepot.words.pots import explain_pot
from sidepot.words.voice import Voice

Json: TypeAlias = dict[str, Any]

_MOVES: Final[dict[type, str]] = {
    events.Folded: "fold",
    events.Checked: "check",
    events.Called: "call",
    events.Mucked: "muck",
}

# A replay asks again what the table asked, once for each player who looks.
_chances_of: Final = lru_cache(maxsize=1024)(chances_of)


def faces(cards: Iterable[Card | None]) -> list[str | None]:
    return [None if card is None else repr(card) for card in cards]


def hand_payload(view: View, names: Sequence[str], dealt: Sequence[int]) -> Json:
    """A hand, by the table's seats."""
    result, moves = view.result, _last_moves(view)
    shown = {hand.seat: hand.rankings for hand in result.shown} if result else {}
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
            "category": int(shown[seat][0].category) if seat in shown else None,
            "categories": [int(ranking.category) for ranking in shown[seat]]
            if seat in shown
            else [None] * len(view.boards),
        }
        for seat in range(len(dealt))
    ]
    return {
        "players": players,
        "board": faces(view.board),
        "boards": [faces(board) for board in view.boards],
        "bomb_pot": view.setup.bomb_pot,
        "straddles": [dealt[seat] for seat, _ in view.setup.straddles],
        "phase": view.phase.value,
        "to_act": None if view.to_act is None else dealt[view.to_act],
        "pot": view.pot,
        "pots": [pot.amount for pot in view.pots],
        "verdicts": result and verdicts(result, Voice(names, view.seat), dealt),
    }


def verdicts(result: Result, voice: Voice, dealt: Sequence[int]) -> list[Json]:
    """For each pot: who won it, with which cards, and why."""
    fives = {hand.seat: [ranking.best_five for ranking in hand.rankings] for hand in result.shown}

    def won(awards: Sequence[events.Awarded]) -> Json:
        cards = (card for a in awards if a.seat in fives for card in fives[a.seat][a.run])
        winners = [dealt[seat] for seat in sorted({award.seat for award in awards})]
        return {"winners": winners, "best_five": faces(dict.fromkeys(cards))}

    def boards(pot: Pot) -> Iterator[Json]:
        for run in sorted({award.run for award in pot.awards}):
            awards = [award for award in pot.awards if award.run == run]
            yield {"board": run, "amount": sum(award.amount for award in awards), **won(awards)}

    return [
        {
            "amount": pot.amount,
            **won(pot.awards),
            "boards": list(boards(pot)),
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


def stakes_payload(stakes: Structure) -> Json:
    return {"small_blind": stakes.small_blind, "big_blind": stakes.big_blind, "ante": stakes.ante}
