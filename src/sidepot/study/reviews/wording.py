"""A decision's facts and judgement in words. The figures choose each sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from sidepot.game.action import Action
from sidepot.game.legal import Street
from sidepot.game.view import View
from sidepot.language.phrase import Fact, Language, Percent, Phrase, decimal, in_a_row
from sidepot.strategy import Ground, Rival
from sidepot.study.reviews.assuming import Assumed
from sidepot.study.reviews.facts import Facts, bettor_in
from sidepot.study.reviews.judgement import MIXED, Judgement, Measure, TurningPoint, Verdict
from sidepot.words.amounts import prizes_told
from sidepot.words.hands import cards_text
from sidepot.words.positions import position_word, shown_position
from sidepot.words.voice import Voice

VERDICTS: Final = {
    Verdict.BEST: Phrase("best"),
    Verdict.GOOD: Phrase("good"),
    Verdict.INACCURACY: Phrase("inaccuracy"),
    Verdict.MISTAKE: Phrase("mistake"),
    Verdict.BLUNDER: Phrase("blunder"),
}
NOT_JUDGED: Final = Phrase("not judged")
NO_GROUND: Final = Phrase("There is no judgement: {why}.")
RIVALS: Final = {
    Rival.USUAL: Phrase("any reasonable rival"),
    Rival.BLUFFS_LESS: Phrase("a rival who bluffs less often"),
    Rival.BLUFFS_MORE: Phrase("a rival who bluffs twice as often"),
    Rival.WIDER: Phrase("a rival who plays more hands"),
    Rival.TIGHTER: Phrase("a rival who plays fewer hands"),
}
_GROUNDS: Final = {
    Ground.PREFLOP: Phrase("Solved for this table before the flop"),
    Ground.HEADS_UP: Phrase("Solved for these ranges"),
    Ground.THREE_WAY: Phrase("Solved for three players"),
    Ground.CROWD: Phrase("Solved roughly, as a smaller game"),
}
_ELSEWHERE: Final = Phrase("{n} more {n:player is|players are} left at other tables.")
_MOST_STACKS_LISTED: Final = 12
_CLEARLY: Final = 0.1
"""An equity that is this part of an even share above it is ahead, and as far below it behind."""
_HOPELESS: Final = -0.6
"""An equity that lacks this part of an even share can be bet only as a bluff."""
_CLOSE: Final = 0.015
"""Equities that are nearer than this could be shown as the same whole percent."""
_NEAR: Final = 0.05
"""An equity that is nearer than this to the price needs no other reason for a close call."""
_SELDOM: Final = 0.1
_NO_EQUITY: Final = 0.01


@dataclass(slots=True, unsafe_hash=True, repr=False)
class _Number(Fact):
    """With the minus sign that the pages' tables have."""

    number: float
    form: str

    def say(self, lang: Language, case: str = "") -> str:
        return decimal(self.number, self.form, lang).replace("-", "\N{MINUS SIGN}")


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
    places = 2 if abs(size) < 10 else 1
    size = round(round(size, 3), places) + 0.0  # as a table does, from the JSON's three places
    return Phrase("{n} bb")(n=_Number(size, f"{sign if size else ''},.{places}f"))


def told_verdict(judgement: Judgement | None) -> Fact:
    if judgement is None or judgement.verdict is None:
        return NOT_JUDGED
    return Phrase("hangs on a read") if judgement.hangs_on_read else VERDICTS[judgement.verdict]


def told_assumed(assumed: Assumed, voice: Voice) -> Iterator[Fact]:
    if assumed.rake:
        yield assumed.rake.told(voice)
    if assumed.is_tournament and not assumed.prizes:
        yield Phrase(
            "The prizes or the stacks at other tables are not known, so it is judged by chips, "
            "without ICM."
        )
    if assumed.has_own_prizes:
        yield Phrase("It is judged by the tournament's own prizes.")
        yield prizes_told(assumed.prizes)
    if assumed.prizes and assumed.other_stacks:
        yield _ELSEWHERE(n=len(assumed.other_stacks))
    elif assumed.prizes:
        yield Phrase("Everyone who is left in the tournament is taken to be in this hand.")
    if assumed.has_bounties:
        yield Phrase("Bounties are not counted.")
    if assumed.rival is not Rival.USUAL:
        yield Phrase("It is judged only against {rival}.")(rival=RIVALS[assumed.rival])


def told_prizes_left(
    prizes: Sequence[float], other_stacks: Sequence[float], voice: Voice
) -> Iterator[Fact]:
    """What a player knows of a tournament and cannot see on the table."""
    if prizes and len(other_stacks) > _MOST_STACKS_LISTED:
        yield in_a_row([prizes_told(prizes), _ELSEWHERE(n=len(other_stacks))])
    elif prizes:
        yield prizes_told(prizes, [each / 10**voice.decimals for each in other_stacks])


def told_bounty(view: View, judgement: Judgement, voice: Voice) -> Fact:
    """Why there is no judgement."""
    told = Phrase(
        "a bounty could turn it, and bounties are not counted. Without them, best is {best}"
    )
    return told(best=label(judgement.best.action, view, voice))


def told_facts(facts: Facts, voice: Voice, *, by_prizes: bool = False) -> Iterator[Fact]:
    """Where the judgement is `by_prizes`, the price in chips is not the one that counts."""
    pot = voice.amount(facts.pot)
    if facts.needed:
        told = Phrase("The pot is {pot}. A call costs {price}, and needs {needed} equity.")
        if by_prizes:
            told = Phrase(
                "The pot is {pot}. A call costs {price}, and by chips alone needs {needed} equity."
            )
        yield told(pot=pot, price=voice.amount(facts.price), needed=_whole(facts.needed))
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
    told = Phrase("{basis}{icm}. Values within {error} of the highest count as equal.")
    icm = Phrase(", with ICM") if judgement.by_prizes else ""
    error = judgement.error_of(judgement.chosen or judgement.best)
    said: list[Fact] = [told(basis=_GROUNDS[judgement.ground], icm=icm, error=blinds(error))]
    if judgement.by_prizes:
        said.append(Phrase("Here 1 bb is what an average big blind is worth in prizes."))
    if judgement.loss_bb:
        scale = Phrase("In this pot a mistake costs {mistake} or more, and a blunder {blunder}.")
        least = {
            v.value: blinds(judgement.least_cost(v)) for v in (Verdict.MISTAKE, Verdict.BLUNDER)
        }
        said.append(scale(**least))
    return in_a_row([*said, *judgement.assumed])


def reason(view: View, facts: Facts, judgement: Judgement, voice: Voice) -> Fact:
    told = [_why(view, facts, judgement), *_outcome(view, judgement, voice)]
    if turning := judgement.turning_point:
        told.append(_told_turning(turning, view, judgement, voice))
    return in_a_row(told)


def _outcome(view: View, judgement: Judgement, voice: Voice) -> Iterator[Fact]:
    best, chosen = judgement.best, judgement.chosen
    said = {"best": label(best.action, view, voice), "worth": blinds(best.value_bb, "+")}
    valued = Phrase("{best}, worth {worth}")(**said)
    said["valued"] = said["best"] if best.action.kind == "fold" else valued
    if chosen is None or chosen == best:
        yield Phrase("Best is {valued}.")(**said)
        return
    assumed, sure = judgement.assumed_loss_of(chosen), judgement.loss_of(chosen)
    is_apart = not chosen.action.amount and best.value_bb - chosen.value_bb > judgement.error_bb
    if sure:
        told = Phrase("Best is {valued}; {played} is worth {less}.")
    elif assumed:
        told = Phrase("Against the assumed ranges, best is {valued}; {played} is worth {less}.")
    elif chosen.frequency >= MIXED:
        told = Phrase(
            "The usual play is {best}, but {played} is right too: it is mixed in {often} of the "
            "time."
        )
    elif is_apart and best.action.amount and not judgement.is_flat_call(chosen):
        told = Phrase(
            "The usual play is {valued}, and {played} is worth {less}. That is not counted as a "
            "loss, since the bluff gains little or loses if the rival folds a third less often."
        )
    elif is_apart and judgement.is_flat_call(chosen):
        told = Phrase(
            "The usual play is {valued}, and {played} is worth {less}. That is not counted as a "
            "loss, since the raise's value rests on how the rival answers it."
        )
    else:
        told = Phrase("The usual play is {valued}; {played} is too close to tell apart, at {less}.")
    yield told(
        **said,
        played=label(chosen.action, view, voice),
        less=blinds(chosen.value_bb, "+"),
        often=_whole(chosen.frequency),
    )
    if sure and chosen.folds is not None:
        yield Phrase("The bet that was made wins the pot at once {folds} of the time.")(
            folds=_whole(chosen.folds)
        )
    if sure and str(blinds(sure)) != str(blinds(assumed)):
        yield Phrase("Against any reasonable rival it loses at least {loss}.")(loss=blinds(sure))


def _told_turning(turning: TurningPoint, view: View, judgement: Judgement, voice: Voice) -> Fact:
    read, option, at = turning
    action = label(option.action, view, voice)
    if at is None or read.assumed is None or read.actual is None:
        told = Phrase("Against {rival}, {action} does as well, within the error.")
        if read.shortfall(option) > judgement.error_of(option):
            told = Phrase(
                "Against {rival}, another play is better, but between that rival and the assumed "
                "one, {action} does as well."
            )
        return told(action=action, rival=RIVALS[read.rival])
    more, less = {
        Measure.BLUFFS: (
            Phrase("{who} bluffs more than {at} of the time"),
            Phrase("{who} bluffs less than {at} of the time"),
        ),
        Measure.WIDTH: (
            Phrase("{who} plays more than {at} of hands this way"),
            Phrase("{who} plays less than {at} of hands this way"),
        ),
        Measure.EQUITY: (
            Phrase("the hand has more than {at} equity, as against {rival}"),
            Phrase("the hand has less than {at} equity, as against {rival}"),
        ),
    }[read.measure]
    places = int(abs(at - read.assumed) < _CLOSE or at < 0.1)
    condition = (more if read.actual > read.assumed else less)(
        who=voice.who(bettor_in(view) or 0), at=Percent(at, places), rival=RIVALS[read.rival]
    )
    told = Phrase("It hangs on a read: {action} is right if {condition} ({assumed} is assumed).")
    assumed = Percent(read.assumed, places)
    if str(assumed) == str(Percent(at, places)):
        told = Phrase(
            "It hangs on a read: {action} is right if {condition}; that very figure is assumed."
        )
    return told(action=action, condition=condition, assumed=assumed)


def _why(view: View, facts: Facts, judgement: Judgement) -> Fact:
    """What in the numbers speaks for the best action."""
    kind, equity = judgement.best.action.kind, judgement.equity
    if equity is None:
        position = position_word(shown_position(facts.position, len(view.setup.stacks)))
        return _unopened(judgement)(position=position, n=len(view.live) - 1)
    if judgement.needed is not None and (kind == "fold" or judgement.best == judgement.call):
        needed = judgement.needed_by_prizes or judgement.needed
        said = [_by_price(view, facts, judgement, equity, needed)]
        if str(_whole(needed)) != str(_whole(judgement.needed)):
            by_chips = Phrase("By chips alone it would need {needed}.")
            said.append(by_chips(needed=_whole(judgement.needed)))
        return in_a_row(said)
    rivals = len(set(judgement.seats) - {view.to_act})
    lead = equity * (rivals + 1) - 1
    standing = Phrase("The hand has {equity} equity.")
    if rivals > 1:
        standing = Phrase(
            "The hand has {equity} equity against {n} {n:player|players}, where an even share is "
            "{even}."
        )
    told = _for_raising(facts, judgement, lead) if kind == "raise_to" else _for_checking(view, lead)
    return in_a_row(
        [
            standing(equity=_whole(equity), n=rivals, even=_whole(1 / (rivals + 1))),
            told(folds=_whole(judgement.best.folds or 0)),
        ]
    )


def _unopened(judgement: Judgement) -> Phrase:
    kinds = {option.action.kind for option in judgement.options if option.frequency >= MIXED}
    if "fold" in kinds and len(kinds) > 1:
        return Phrase(
            "From {position}, with {n} {n:player|players} left to speak, this hand is on the "
            "border between playing and folding."
        )
    if judgement.best.action.kind == "fold":
        return Phrase(
            "From {position}, with {n} {n:player|players} left to speak, this hand is too weak to "
            "play."
        )
    return Phrase(
        "From {position}, with {n} {n:player|players} left to speak, this hand is worth playing."
    )


def _for_raising(facts: Facts, judgement: Judgement, lead: float) -> Phrase:
    folds = judgement.best.folds
    if lead >= _CLEARLY:
        return Phrase("It is ahead, and gains from a larger pot.")
    if folds is None:
        return Phrase("Putting in more can also win the pot at once.")
    if folds < _SELDOM:
        return Phrase("It can afford to put in more, though that seldom wins the pot at once.")
    if lead <= -_CLEARLY and any(each.draws and each.outs for each in facts.holdings):
        return Phrase(
            "This is a semi-bluff: it wins at once {folds} of the time, and otherwise the draw "
            "can still come."
        )
    return Phrase("Putting in more wins the pot at once {folds} of the time.")


def _for_checking(view: View, lead: float) -> Phrase:
    if view.street == Street.PREFLOP:
        return Phrase("It sees the flop for nothing, and a raise gains little or loses.")
    if lead >= _CLEARLY and view.to_act != view.turn_order[-1]:
        return Phrase("It is ahead, but a check lets a rival bet, and does as well or better.")
    if lead >= _CLEARLY:
        return Phrase("It is ahead, but a bet gains little or loses against a check.")
    if lead > _HOPELESS:
        return Phrase("It can win a showdown, and gains little from a bet.")
    return Phrase("It is behind, and a bluff gains little or loses.")


def _by_price(view: View, facts: Facts, judgement: Judgement, equity: float, needed: float) -> Fact:
    is_raked = str(_whole(needed)) != str(_whole(facts.needed or 0))
    price = Phrase("A call needs {needed} equity")
    if judgement.needed_by_prizes:
        price = Phrase("By ICM a call needs {needed} equity")
    elif judgement.by_prizes:
        price = Phrase("By chips a call needs {needed} equity")
    elif is_raked:
        price = Phrase("After the rake a call needs {needed} equity")
    is_fold = judgement.best.action.kind == "fold"
    is_near = abs(judgement.call.value_bb) <= judgement.error_bb
    is_dead = equity < min(_NO_EQUITY, needed / 2)
    if is_dead:
        told = Phrase("{price}, and the hand has next to none.")
    elif abs(equity - needed) < _CLOSE:
        told = Phrase("{price}, and the hand has about that much.")
    elif equity < needed:
        told = Phrase("{price}, and the hand has only {equity}.")
    else:
        told = Phrase("{price}, and the hand has {equity}.")
    said: list[Fact] = [told(price=price(needed=_whole(needed)), equity=_whole(equity))]
    is_plain = (is_dead or equity <= needed - _CLOSE) if is_fold else equity >= needed + _CLOSE
    if is_plain and is_fold and judgement.by_prizes and not judgement.needed_by_prizes:
        said.append(
            Phrase("By ICM it usually needs more, as lost chips count for more than won ones.")
        )
    if is_plain:
        return in_a_row(said)
    beyond = _beyond_price(view, judgement, is_fold)
    if beyond and not (is_near and abs(equity - needed) < _NEAR):
        said.append(beyond)
    return in_a_row([*said, *[Phrase("A call and a fold are close.")] * is_near])


def _beyond_price(view: View, judgement: Judgement, is_fold: bool) -> Phrase | None:
    """Why the price alone does not decide it."""
    if judgement.by_prizes and is_fold and not judgement.needed_by_prizes:
        if judgement.is_last_call:
            return Phrase("But by ICM the chips at risk are worth more than those to be won.")
        return Phrase("But there is more betting to come, and by ICM lost chips count for more.")
    if judgement.is_last_call:
        has_side_pot = any(view.bets[seat] < view.price_to_stay for seat in view.all_in_seats)
        return Phrase("But a side pot is played for apart.") if has_side_pot else None
    rivals = set(judgement.seats) - {view.to_act, *view.all_in_seats}
    if not is_fold and any(view.bets[seat] < view.price_to_stay for seat in rivals):
        return Phrase("But that is against players who have still to fold or add to the pot.")
    if view.street == Street.RIVER or not view.legal.min_raise_to:
        return Phrase("But others have still to act.")
    if is_fold:
        return Phrase("But later bets will often drive it out.")
    return Phrase("But it can win more from later bets.")


def _whole(part: float) -> Percent:
    return Percent(min(max(part, 0.0), 1.0), 0)
