"""Advice for the guided hand. Its bots only check and call, so they may hold any cards."""

from collections.abc import Iterator
from typing import Final

from sidepot.game.view import View
from sidepot.language.phrase import Fact, Percent, Phrase, in_a_row
from sidepot.words.events import STREET_NAMES
from sidepot.words.voice import Voice

_CLEARLY: Final = 0.03
"""A share that is nearer than this to an even one is no reason to put in more."""
_ERROR: Final = 0.004
_STANDING: Final = Phrase(
    "These bots never fold, so a bluff cannot work. Against {n} {n:player|players} with any cards "
    "your hand wins {share} of the time, and an even share is {even}."
)


def hint(view: View, voice: Voice) -> Fact:
    """Every chip that is bet is matched by all, so it gains when the hand has over its share."""
    share, even, legal = _share(view), 1 / len(view.live), view.legal
    if legal.min_raise_to and share >= even + _CLEARLY:
        move = Phrase("Raise: all will call, and your hand wins more than its share.")
        if not any(view.bets):
            move = Phrase("Bet: all will call, and your hand wins more than its share.")
    elif not legal.call:
        move = Phrase("Check: it is free, and a bet would gain little or lose.")
    elif legal.call < view.stacks[view.seat or 0]:
        move = Phrase("Call {call}: the cards to come are free, and you can bet if they help.")
    elif share * (view.pot_after_call + _owed(view)) >= legal.call:
        move = Phrase("Call {call}: your share of the pot is more than that.")
    else:
        move = Phrase("Fold: your share of the pot is less than the {call} that a call costs.")
    return in_a_row([move(call=voice.amount(legal.call)), _standing(view, share)])


def after_costly_hand(view: View) -> Fact:
    """The bet that lost the most on average, or that none did."""
    lost, turn, share = max(_bets(view), key=lambda each: each[0], default=(0, view, 0))
    if lost <= 0:
        return Phrase(
            "That hand was costly, but you made no bet with a weak hand. Good play loses pots too."
        )
    told = Phrase("Your costliest bet ({street}) was made with a weak hand.")
    return in_a_row([told(street=STREET_NAMES[turn.street]), _standing(turn, share)])


def _bets(view: View) -> Iterator[tuple[float, View, float]]:
    """Of each of the viewer's bets and raises: the chips that it lost, its turn and the share."""
    from sidepot.study.reviews.turns import turns_of

    for turn, played in turns_of(view):
        if played and played.kind == "raise_to":
            share, players = _share(turn), len(turn.live)
            lost = (played.amount - turn.price_to_stay) * (1 - players * share)
            yield (lost if share <= 1 / players - _CLEARLY else 0), turn, share


def _owed(view: View) -> int:
    """What the bots have still to call, as far as the viewer can win it."""
    level = view.bets[view.seat or 0] + view.legal.call
    rivals = (seat for seat in view.live if seat != view.seat)
    return sum(min(view.stacks[seat], max(0, level - view.bets[seat])) for seat in rivals)


def _share(view: View) -> float:
    from sidepot.odds import equity

    players = [view.cards, *["random"] * (len(view.live) - 1)]
    boards = [[card for card in board if card] for board in view.boards] or [[]]
    shares = [equity(players, board, error=_ERROR, seed=0).shares[0] for board in boards]
    return sum(shares) / len(shares)


def _standing(view: View, share: float) -> Fact:
    players = len(view.live)
    return _STANDING(n=players - 1, share=Percent(share, 0), even=Percent(1 / players, 0))
