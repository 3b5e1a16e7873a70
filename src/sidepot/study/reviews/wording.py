"""A decision's facts and judgement in words."""

from collections.abc import Iterator
from typing import Final

from sidepot.game.action import Action
from sidepot.game.legal import Street
from sidepot.game.view import View
from sidepot.language.phrase import Fact, Formatted, Percent, Phrase, in_a_row
from sidepot.study.reviews.facts import Facts
from sidepot.study.reviews.judgement import MIXED, Basis, Judgement, Verdict
from sidepot.words.hands import cards_text
from sidepot.words.positions import position_word
from sidepot.words.voice import Voice

VERDICTS: Final = {
    Verdict.BEST: Phrase("best"),
    Verdict.GOOD: Phrase("good"),
    Verdict.INACCURACY: Phrase("inaccuracy"),
    Verdict.MISTAKE: Phrase("mistake"),
    Verdict.BLUNDER: Phrase("blunder"),
}
NOT_JUDGED: Final = Phrase("not judged")
NO_GROUND: Final = Phrase(
    "There is no judgement, since the player's cards, the board or the stacks are not known."
)
_BASES: Final = {
    Basis.SOLVED: Phrase("Solved for these ranges"),
    Basis.PREFLOP: Phrase("By the pre-flop strategy"),
    Basis.PUSH_FOLD: Phrase("By push or fold"),
    Basis.ESTIMATE: Phrase("An estimate, not solved"),
}
_AHEAD: Final = 1.1
"""Times an even share of the pot."""
_SELDOM: Final = 0.1


def label(action: Action, view: View, voice: Voice) -> Fact:
    if action.kind == "fold":
        return Phrase("fold")
    if action.kind == "check_or_call":
        call = Phrase("call {n}")(n=voice.amount(view.legal.call))
        return call if view.legal.call else Phrase("check")
    seat, name = view.to_act or 0, Phrase("bet {n}")
    if action.amount == view.stacks[seat] + view.bets[seat]:
        name = Phrase("all-in for {n}")
    elif view.price_to_stay:
        name = Phrase("raise to {n}")
    return name(n=voice.amount(action.amount))


def blinds(size: float, sign: str = "") -> Fact:
    return Phrase("{n} bb")(
        n=Formatted(round(size, 2) + 0.0, f"{sign},.{2 if abs(size) < 1 else 1}f")
    )


def told_facts(facts: Facts, voice: Voice) -> Iterator[Fact]:
    pot = voice.amount(facts.pot)
    if facts.needed:
        yield Phrase("The pot is {pot}. A call costs {price}, and needs {needed} equity.")(
            pot=pot, price=voice.amount(facts.price), needed=_whole(facts.needed)
        )
    else:
        yield Phrase("The pot is {pot}.")(pot=pot)
    if facts.unmatched:
        yield Phrase("The pot leaves out {more} in bets that this stack cannot match.")(
            more=voice.amount(facts.unmatched)
        )
    if facts.holdings:
        held = in_a_row([each.words for each in facts.holdings], "; ")
        yield Phrase("The hand: {held}.")(held=held)
    if (share := facts.shown_equity) is not None:
        yield Phrase("Against the cards that were shown ({cards}), it had {share}.")(
            cards="; ".join(map(cards_text, facts.shown.values())), share=_whole(share)
        )


def told_basis(judgement: Judgement) -> Fact:
    told = Phrase("{basis}{icm}. A cost under {error} is not counted.")
    icm = Phrase(", with ICM") if judgement.by_prizes else ""
    return told(basis=_BASES[judgement.basis], icm=icm, error=blinds(judgement.error_bb))


def reason(view: View, facts: Facts, judgement: Judgement | None, voice: Voice) -> Fact:
    if judgement is None:
        return NO_GROUND
    return in_a_row([_why(view, facts, judgement), _outcome(view, judgement, voice)])


def _outcome(view: View, judgement: Judgement, voice: Voice) -> Fact:
    best, chosen = judgement.best, judgement.chosen
    said = {"best": label(best.action, view, voice), "worth": blinds(best.value_bb, "+")}
    valued = Phrase("{best}, worth {worth}")(**said)
    said["valued"] = said["best"] if best.action.kind == "fold" else valued
    if chosen is None or chosen == best:
        return Phrase("Best is {valued}.")(**said)
    told = Phrase("Best is {valued}; {played} is worth {less}.")
    if chosen.frequency >= MIXED:
        told = Phrase(
            "The usual play is {best}, but {played} is right too: it is mixed in {often} of the "
            "time."
        )
    elif not judgement.loss_bb:
        told = Phrase(
            "The usual play is {best}, worth {worth}; {played} is too close to tell apart, at "
            "{less}."
        )
    return told(
        **said,
        played=label(chosen.action, view, voice),
        less=blinds(chosen.value_bb, "+"),
        often=_whole(chosen.frequency),
    )


def _why(view: View, facts: Facts, judgement: Judgement) -> Fact:
    """What in the numbers speaks for the best action."""
    best, equity = judgement.best, judgement.equity
    if equity is None:
        told = _unopened(best.action)
    elif best.action.kind == "raise_to":
        told = _for_raising(view.to_act or 0, facts, judgement, equity)
    elif facts.needed is None:
        told = _for_checking(equity)
    elif best.action.kind == "fold":
        told = _for_folding(view, judgement, equity < facts.needed)
    else:
        told = _for_calling(view, equity >= facts.needed)
    return told(
        equity=_whole(equity or 0),
        needed=_whole(facts.needed or 0),
        folds=_whole(best.folds or 0),
        position=position_word(facts.position),
        n=len(view.live) - 1,
    )


def _unopened(best: Action) -> Phrase:
    if best.kind == "fold":
        return Phrase(
            "From {position}, with {n} {n:player|players} left to speak, this hand is too weak to "
            "play."
        )
    return Phrase(
        "From {position}, with {n} {n:player|players} left to speak, this hand is worth playing."
    )


def _for_raising(seat: int, facts: Facts, judgement: Judgement, equity: float) -> Phrase:
    best = judgement.best
    if equity >= _AHEAD / max(2, len({*judgement.seats, seat})):
        return Phrase("With {equity} equity the hand is ahead, and gains from a larger pot.")
    if best.folds is None:
        return Phrase("The hand has {equity} equity, and a raise can also win the pot at once.")
    if best.folds < _SELDOM:
        return Phrase(
            "With {equity} equity the hand can afford to put in more, though hardly anyone folds."
        )
    if any(each.outs for each in facts.holdings):
        return Phrase(
            "This is a semi-bluff: it wins at once {folds} of the time, and otherwise the draw "
            "can still come."
        )
    return Phrase(
        "The hand has {equity} equity, and putting in more wins the pot at once {folds} of the "
        "time."
    )


def _for_checking(equity: float) -> Phrase:
    if equity >= 0.75:
        return Phrase(
            "The hand has {equity} equity, and a check keeps worse hands in and lets them bet."
        )
    if equity >= 0.35:
        return Phrase(
            "With {equity} equity the hand can win a showdown, and gains little from a bet."
        )
    return Phrase(
        "With {equity} equity the hand is behind, and a bluff gains no more than a check."
    )


def _for_folding(view: View, judgement: Judgement, is_short: bool) -> Phrase:
    if is_short:
        return Phrase("A call needs {needed} equity, and the hand has only {equity}.")
    if judgement.by_prizes:
        return Phrase(
            "The hand has {equity} equity where {needed} would do in chips, but by ICM the chips "
            "at risk are worth more than those to be won."
        )
    if _is_last_call(view):
        return _CLOSE
    return Phrase(
        "The hand has {equity} equity and a call needs {needed}, but later bets will often drive "
        "it out."
    )


def _for_calling(view: View, is_enough: bool) -> Phrase:
    if is_enough:
        return Phrase("A call needs {needed} equity, and the hand has {equity}.")
    if _is_last_call(view):
        return _CLOSE
    return Phrase(
        "The hand has {equity} equity and a call needs {needed}, but it wins more later when it "
        "improves."
    )


_CLOSE: Final = Phrase(
    "A call needs {needed} equity, and the hand has about {equity}: it is close."
)


def _is_last_call(view: View) -> bool:
    return view.street == Street.RIVER or not view.legal.min_raise_to


def _whole(part: float) -> Percent:
    return Percent(min(max(part, 0.0), 1.0), 0)
