"""A hand as a page draws it. Cards come only from a `View`, so none can be a hidden one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

from sidepot.cards import Card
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
from sidepot.words.hands import faces
from sidepot.words.pots import explain_board, explain_pot
from sidepot.words.voice import Voice

_MOVES: Final[dict[type, str]] = {
    events.Folded: "fold",
    events.Checked: "check",
    events.Called: "call",
    events.Raised: "raise",
    events.Mucked: "muck",
}


def hand_payload(
    view: View,
    names: Sequence[str],
    dealt: Sequence[int],
    rabbit: Sequence[Sequence[Card]] | None = None,
    voice: Voice | None = None,
) -> Json:
    """A hand, by the table's seats. `rabbit` is given once somebody has looked."""
    moves = last_moves({}, view.events)
    players = [player_payload(*facts) for facts in players_of(view, names, dealt, moves)]
    middle = middle_payload(view, dealt, rabbit, voice or Voice(names, view.seat))
    return {"players": players, **middle}


def players_of(
    view: View, names: Sequence[str], dealt: Sequence[int], moves: Mapping[int, str]
) -> list[tuple[Any, ...]]:
    """The arguments of each `player_payload`. A move changes few, so they can be a cache's key."""
    result, live, all_in = view.result, view.live, view.all_in_seats
    nothing, unranked = (0,) * len(dealt), (None,) * len(view.boards)
    bets, payouts = (nothing, result.payouts) if result else (view.bets, nothing)
    shown = {}
    for hand in result.shown if result else ():
        shown[hand.seat] = tuple(int(ranking.category) for ranking in hand.rankings)
    return [
        (
            dealt[seat],
            names[seat],
            stack,
            bets[seat],
            view.hole_cards[seat],
            seat in live,
            not stack and not result and seat in all_in,
            moves.get(seat),
            payouts[seat],
            shown.get(seat, unranked),
        )
        for seat, stack in enumerate(view.stacks)
    ]


def player_payload(
    seat: int,
    name: str,
    stack: int,
    bet: int,
    cards: Iterable[Card | None],
    is_live: bool,
    is_all_in: bool,
    last_move: str | None,
    payout: int,
    categories: Sequence[int | None],
) -> Json:
    return {
        "seat": seat,
        "name": name,
        "stack": stack,
        "bet": bet,
        "cards": faces(cards),
        "live": is_live,
        "all_in": is_all_in,
        "last_move": last_move,
        "payout": payout,
        "category": categories[0],
        "categories": list(categories),
    }


def middle_payload(
    view: View, dealt: Sequence[int], rabbit: Sequence[Sequence[Card]] | None, voice: Voice
) -> Json:
    """All of a hand but its players."""
    result, to_act, boards = view.result, view.to_act, list(map(faces, view.boards))
    return {
        "board": boards[0],
        "boards": boards,
        "bomb_pot": view.setup.bomb_pot,
        "straddles": [dealt[seat] for seat, _ in view.setup.straddles],
        "rabbit": rabbit and list(map(faces, rabbit)),
        "phase": view.phase.value,
        "to_act": None if to_act is None else dealt[to_act],
        "pot": view.pot,
        "pots": [pot.amount for pot in view.pots],
        "verdicts": result and verdicts(result, voice, dealt),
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

    def verdict(number: int, pot: Pot) -> Json:
        whole = won(pot.awards) | {"reason": translations(explain_pot(result, number, voice))}
        runs, boards = sorted({award.run for award in pot.awards}), []
        for run in runs:
            awards, part = [award for award in pot.awards if award.run == run], whole
            if len(runs) > 1:
                reason = translations(explain_board(result, number, run, voice))
                part = won(awards) | {"reason": reason}
            boards.append({"board": run, "amount": sum(award.amount for award in awards), **part})
        return {"amount": pot.amount, **whole, "boards": boards}

    return [verdict(number, pot) for number, pot in enumerate(result.pots)]


def last_moves(before: Mapping[int, str], since: Iterable[Any]) -> dict[int, str]:
    """By seat, after these further events."""
    moves = dict(before)
    for event in since:
        if move := _MOVES.get(type(event)):
            moves[event.seat] = "bet" if move == "raise" and event.is_bet else move
        elif type(event) is events.BoardDealt:
            moves = {seat: move for seat, move in moves.items() if move == "fold"}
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
    names = "small_blind", "big_blind", "ante", "big_blind_ante"
    return {name: getattr(stakes, name) for name in names}
