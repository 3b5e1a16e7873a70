"""A hand as a page draws it. Cards come only from a `View`, so none can be a hidden one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final, cast

from sidepot.cards import DECK, Card
from sidepot.game import events
from sidepot.game.hand import Hand
from sidepot.game.result import Pot, Result
from sidepot.game.view import View
from sidepot.language.phrase import translations
from sidepot.locales import languages
from sidepot.odds.known import Chance
from sidepot.replay import Moment
from sidepot.replay.telling import narrate
from sidepot.rules.structures import Structure
from sidepot.web.common.responses import Json
from sidepot.words.pots import explain_board, explain_pot
from sidepot.words.voice import Voice

_FACES: Final = {None: None} | {card: repr(card) for card in DECK}
_MOVES: Final[dict[type, str]] = {
    events.Folded: "fold",
    events.Checked: "check",
    events.Called: "call",
    events.Mucked: "muck",
}


def faces(cards: Iterable[Card | None]) -> list[str | None]:
    return [_FACES[card] for card in cards]


def hand_payload(
    view: View,
    names: Sequence[str],
    dealt: Sequence[int],
    rabbit: Sequence[Sequence[Card]] | None = None,
    voice: Voice | None = None,
) -> Json:
    """A hand, by the table's seats. `rabbit` is given once somebody has looked."""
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
        "rabbit": rabbit and list(map(faces, rabbit)),
        "phase": view.phase.value,
        "to_act": None if view.to_act is None else dealt[view.to_act],
        "pot": view.pot,
        "pots": [pot.amount for pot in view.pots],
        "verdicts": result and verdicts(result, voice or Voice(names, view.seat), dealt),
    }


def step_payload(moment: Moment, names: Sequence[str], dealt: Sequence[int]) -> Json:
    """One step of a replay."""
    told = zip(*map(moment.sentences, languages()), strict=True)
    return {
        "hand": hand_payload(moment.view, names, dealt, voice=moment.voice),
        "lines": [dict(zip(languages(), line, strict=True)) for line in told],
        "chances": shares(moment.chances, dealt),
        "events": len(moment.view.events),
    }


def verdicts(result: Result, voice: Voice, dealt: Sequence[int]) -> list[Json]:
    """For each pot: who won it, with which cards, and why."""
    fives = {hand.seat: [ranking.best_five for ranking in hand.rankings] for hand in result.shown}

    def won(awards: Sequence[events.Awarded]) -> Json:
        cards = (card for a in awards if a.seat in fives for card in fives[a.seat][a.run])
        winners = [dealt[seat] for seat in sorted({award.seat for award in awards})]
        return {"winners": winners, "best_five": faces(dict.fromkeys(cards))}

    def boards(number: int, pot: Pot) -> Iterator[Json]:
        for run in sorted({award.run for award in pot.awards}):
            awards = [award for award in pot.awards if award.run == run]
            yield {
                "board": run,
                "amount": sum(award.amount for award in awards),
                **won(awards),
                "reason": translations(explain_board(result, number, run, voice)),
            }

    return [
        {
            "amount": pot.amount,
            **won(pot.awards),
            "boards": list(boards(number, pot)),
            "reason": translations(explain_pot(result, number, voice)),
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


def chances(hand: Hand, dealt: Sequence[int]) -> dict[int, float] | None:
    """For the board that is dealt next, once all hands are face up. Slow before the flop.

    `hand` is a copy. Chances are told with the street that follows them, so that is dealt.
    """
    told = len(hand.events)
    hand.deal_street()
    first = next(narrate(hand.view(), Voice(), told, with_chances=True))
    return shares(first.chances, dealt)


def shares(found: Mapping[int, Chance] | None, dealt: Sequence[int]) -> dict[int, float] | None:
    return {dealt[seat]: round(each.share, 4) for seat, each in found.items()} if found else None


def stakes_payload(stakes: Structure) -> Json:
    return {"small_blind": stakes.small_blind, "big_blind": stakes.big_blind, "ante": stakes.ante}
