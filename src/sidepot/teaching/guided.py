"""Advice for the guided hand. Its bots only check and call, so they may hold any cards."""

from collections.abc import Iterator
from typing import Any, Final

from sidepot.game.action import Action
from sidepot.game.legal import Street
from sidepot.game.view import View
from sidepot.language.phrase import Fact, Percent, Phrase, in_a_row, translations
from sidepot.words.events import STREET_NAMES
from sidepot.words.voice import Voice

_MARGIN: Final = 0.03
"""A share that is nearer than this to an even one is no reason to put in more."""
_ERROR: Final = 0.004
_STANDING: Final = Phrase(
    "These bots never fold, so a bluff cannot work. Against {n} {n:player|players} with any cards "
    "your hand wins {share} of the time, and an even share is {even}."
)


def hint(view: View, voice: Voice) -> Fact:
    """Every chip that is bet is matched by all, so it gains when the hand has over its share."""
    return _advice(view, _share(view), voice)[1]


def review(view: View, voice: Voice) -> dict[str, Any]:
    """A review's JSON, in every language. It has the hints, where others have a solver's table."""
    from sidepot.study.reviews import payloads, wording
    from sidepot.study.reviews.facts import facts_of
    from sidepot.study.reviews.judgement import Verdict, verdict_of_loss

    decisions: list[dict[str, Any]] = []
    blind = view.setup.structure.big_blind
    for turn, played, share in _moves(view):
        (kind, told), loss = _advice(turn, share, voice), _loss(turn, played, share) / blind
        verdict = Verdict.BEST if played.kind == kind else Verdict.GOOD
        if loss := round(loss, 3):
            verdict = verdict_of_loss(loss, turn.pot_after_call / blind)
        found = payloads.decision_json(turn, played, facts_of(turn, view), None, told, voice)
        found["text"]["verdict"] = translations(wording.VERDICTS[verdict])
        decisions.append(found | {"verdict": verdict.value, "loss_bb": loss})
    lost = round(sum(each["loss_bb"] for each in decisions), 3)
    return {"hand": "", "loss_bb": lost, "decisions": decisions}


def after_costly_hand(view: View) -> Fact:
    """The bet that lost the most on average, or that none did."""
    bets = [move for move in _moves(view) if move[1].amount and _loss(*move)]
    if not bets:
        return Phrase(
            "That hand was costly, but you made no bet with a weak hand. Good play loses pots too."
        )
    turn, _, share = max(bets, key=lambda move: _loss(*move))
    told = Phrase("Your costliest bet ({street}) was made with a weak hand.")
    return in_a_row([told(street=STREET_NAMES[turn.street]), _standing(turn, share)])


def _advice(view: View, share: float, voice: Voice) -> tuple[str, Fact]:
    """The kind of action to take, and the hint."""
    legal, kind = view.legal, "check_or_call"
    if _is_worth_a_bet(view, share):
        kind = "raise_to"
        move = Phrase("Raise: all will call, and your hand wins more than its share.")
        if not any(view.bets):
            move = Phrase("Bet: all will call, and your hand wins more than its share.")
    elif not legal.call:
        move = Phrase("Check: it is free, and a bet would gain little or lose.")
    elif legal.call < view.stacks[view.seat or 0]:
        move = Phrase("Call {call}: the cards to come are free, and you can bet if they help.")
    elif _call_value(view, share) >= 0:
        move = Phrase("Call {call}: your share of the pot is more than that.")
    else:
        kind = "fold"
        move = Phrase("Fold: your share of the pot is less than the {call} that a call costs.")
    return kind, in_a_row([move(call=voice.amount(legal.call)), _standing(view, share)])


def _moves(view: View) -> Iterator[tuple[View, Action, float]]:
    """Each of the viewer's, with its turn and the hand's share then."""
    from sidepot.study.reviews.turns import turns_of

    return ((turn, played, _share(turn)) for turn, played in turns_of(view) if played)


def _loss(view: View, played: Action, share: float) -> float:
    """The chips that are surely lost. A bet that is missed before the river can still be made."""
    gain = len(view.live) * share - 1  # of each chip that is bet
    if played.kind == "fold":
        return max(_call_value(view, share), 0)
    if played.amount and share <= 1 / len(view.live) - _MARGIN:
        return (view.price_to_stay - played.amount) * gain
    if not played.amount and view.street == Street.RIVER and _is_worth_a_bet(view, share):
        return view.pot_sized() * gain
    return 0


def _is_worth_a_bet(view: View, share: float) -> bool:
    return bool(view.legal.min_raise_to) and share >= 1 / len(view.live) + _MARGIN


def _call_value(view: View, share: float) -> float:
    """If nobody bets again."""
    return share * (view.pot_after_call + _owed(view)) - view.legal.call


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
