"""The rules, told as they come up in a hand. They follow the order of play."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Final, NamedTuple, TypeAlias

from sidepot.game import events
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase, Street
from sidepot.game.refusals import IllegalActionError
from sidepot.game.view import View
from sidepot.language.phrase import Fact, Language, Phrase
from sidepot.teaching.explaining import Term, terms_in
from sidepot.words.refusals import explain_refusal
from sidepot.words.voice import Voice

_Told: TypeAlias = Iterator[tuple[str, Fact]]

_STREETS: Final = {
    Street.FLOP: Phrase(
        "The dealer burns a card and turns up the flop: three cards that everyone shares."
    ),
    Street.TURN: Phrase("After another burn comes the turn, the fourth shared card."),
    Street.RIVER: Phrase("The river is the fifth shared card, and the last."),
}
_LIMITS: Final = {
    "no-limit": Phrase(
        "A bet is at least the big blind, and a raise adds at least the last bet or raise: "
        "to {least} now. In no-limit it may be the whole stack, {most}."
    ),
    "pot-limit": Phrase(
        "A bet or raise goes to at least {least}. In pot-limit it adds at most the whole pot "
        "after the call, which with this stack makes {most}."
    ),
    "fixed-limit": Phrase(
        "In fixed-limit the size is set, and doubles from the turn on: a bet or raise is to "
        "{least}."
    ),
}

# These are the rules that learners most often get wrong. The others are told once.
_TOLD_TWICE: Final = frozenset({"blinds", "call", "raise", "showdown", "side-pot-1"})


class Lesson(NamedTuple):
    topic: str
    text: Fact
    at: int
    """The index of the event that it comes before. It may be one past the last."""


def lessons_from(view: View, start: int, voice: Voice) -> Iterator[Lesson]:
    """Every lesson that the events from `start` on call for, and then the viewer's turn."""
    end = len(view.events)
    if not start:
        yield from (Lesson(*told, 0) for told in _on_the_button(view, voice))
    for at in range(start, end):
        yield from (Lesson(*told, at) for told in _before_event(view, at, voice))
        yield from (Lesson(*told, at + 1) for told in _after_event(view, at, voice))
    for told in *_on_first_to_speak(view, voice), *_on_your_turn(view, voice):
        yield Lesson(*told, end)


def rules_now(view: View, voice: Voice) -> list[Fact]:
    """For a player who asks: the lessons of this round of betting, or of the hand's end."""
    start, has_betting = 0, False
    for at, event in enumerate(view.events):
        has_betting |= isinstance(event, events.DECISIONS)
        if has_betting and type(event) is events.BoardDealt:
            start = at
    lessons = lessons_from(view, start, voice)
    return list({lesson.topic: lesson.text for lesson in lessons}.values())


def _on_the_button(view: View, voice: Voice) -> _Told:
    """What a hand is, who posts, and why."""
    setup = view.setup
    yield (
        "aim",
        Phrase(
            "You get two cards of your own, and up to five more are shared by everyone. There is a "
            "round of betting at each stage. The pot goes to the best five cards, or to the last "
            "player who has not folded."
        ),
    )
    yield (
        "button",
        Phrase("The button, or BTN, marks the dealer's place. Play goes clockwise from it."),
    )
    if setup.structure.ante and not setup.board:
        yield (
            "ante",
            Phrase(
                "Before the blinds everyone pays an ante. It goes into the pot, and does not count "
                "toward a call."
            ),
        )
    if setup.board:
        return
    if setup.bomb_pot:
        bomb_pot = Phrase(
            "This is a bomb pot: instead of the blinds everyone puts in {amount}, and the "
            "betting starts on the flop."
        )
        if setup.boards > 1:
            bomb_pot = Phrase(
                "This is a bomb pot: instead of the blinds everyone puts in {amount}. The best "
                "hand on each board wins an equal share."
            )
        yield "bomb-pot", bomb_pot(amount=voice.amount(setup.bomb_pot))
        return
    topic = "blinds"
    if setup.small_blind_seat is None:
        topic = "no-small-blind"
        posts = Phrase(
            "The small blind's seat is empty, so nobody posts it. {Big} {big:posts|post} the big "
            "blind, which nobody may skip."
        )
    elif setup.reverse_blinds:
        posts = Phrase(
            "In this hand the button posts the big blind: that is {big}. "
            "{Small} {small:posts|post} the small blind."
        )
    elif len(setup.stacks) == 2:
        topic = "heads-up"
        posts = Phrase(
            "With two players the button posts the small blind: that is {small}. "
            "{Big} {big:posts|post} the big blind."
        )
    else:
        posts = Phrase(
            "The blinds are two forced bets. Left of the button, {small} {small:posts|post} the "
            "small blind, and next {big} {big:posts|post} the big blind."
        )
    yield (
        topic,
        posts(small=voice.who(setup.small_blind_seat or 0), big=voice.who(setup.big_blind_seat)),
    )
    if setup.straddles:
        yield (
            "straddle",
            Phrase(
                "A straddle is a further blind, posted by choice. The last one, of {amount}, "
                "takes the big blind's place: {who} {who:speaks|speak} last before the flop."
            )(amount=voice.amount(setup.straddles[-1][1]), who=voice.who(setup.last_blind_seat)),
        )


def _before_event(view: View, index: int, voice: Voice) -> _Told:
    event, earlier = view.events[index], view.events[:index]
    is_first = not any(type(other) is type(event) for other in earlier)
    if isinstance(event, events.Burned | events.Showed | events.Awarded):
        yield from _on_side_pots(view, voice)
    if isinstance(event, events.HoleDealt) and is_first:
        yield (
            "hole-cards",
            Phrase("Everyone gets hole cards: two cards that nobody else sees."),
        )
    elif isinstance(event, events.BoardDealt):
        if not event.run and event.street > view.setup.street:
            yield event.street.name.lower(), _STREETS[event.street]
    elif isinstance(event, events.Showed) and is_first:
        if not any(isinstance(e, events.BoardDealt) and e.street is Street.RIVER for e in earlier):
            yield (
                "face-up",
                Phrase(
                    "Nobody is left to bet against, so the hands are turned up and the rest of the "
                    "board is dealt."
                ),
            )
        else:
            yield (
                "showdown",
                Phrase(
                    "The showdown. The river's last bettor shows first, or else the first player "
                    "left of the button. A hand is the best five of seven cards, with two, one or "
                    "no hole cards."
                ),
            )


def _after_event(view: View, index: int, voice: Voice) -> _Told:
    event = view.events[index]
    if isinstance(event, events.Posted | events.Called | events.Raised) and event.all_in:
        all_in = Phrase(
            "With no chips left, {who} {who:stays|stay} in the hand, for the part of the pot that "
            "those chips cover."
        )
        yield "all-in", all_in(who=voice.who(event.seat))
    if isinstance(event, events.Mucked):
        mucks = Phrase("A beaten player may muck: give up at the end without showing the cards.")
        yield "muck", mucks
    if not isinstance(event, events.Ended) or not view.result or view.result.is_void:
        return
    if not view.result.shown:
        yield (
            "last-one-in",
            Phrase(
                "When everyone else has folded, the last player takes the pot, and need not show."
            ),
        )
    elif len(view.result.shown) > 1:
        yield (
            "rankings",
            Phrase(
                "Any hand of a higher kind beats any of a lower one. Within a kind the ranks "
                "decide, and suits never do. Hands that are equal in all five ranks share the pot."
            ),
        )
    yield (
        "next-hand",
        Phrase(
            "Now the button moves one seat clockwise, the blinds move with it, and a new hand "
            "begins."
        ),
    )


def _on_side_pots(view: View, voice: Voice) -> _Told:
    pots = view.pots
    opened = Phrase(
        "A side pot opens, because {short} {short:is|are} all-in and cannot match the rest. "
        "It holds {amount}, and only {rest} can win it."
    )
    for number in range(1, len(pots)):
        rest = pots[number].eligible
        yield (
            f"side-pot-{number}",
            opened(
                short=voice.who(*(seat for seat in pots[number - 1].eligible if seat not in rest)),
                amount=voice.amount(pots[number].amount),
                rest=voice.who(*rest),
            ),
        )


def _on_first_to_speak(view: View, voice: Voice) -> _Told:
    """Nothing unless the seat to act opens the round."""
    if view.to_act is None or not isinstance(view.events[-1], events.HoleDealt | events.BoardDealt):
        return
    topic = "first-after-flop"
    why = Phrase(
        "{Who} {who:speaks|speak} first: after the flop that is the first player left of the "
        "button who has cards and chips."
    )
    if view.street is Street.PREFLOP and view.setup.straddles:
        topic = "first-after-straddle"
        why = Phrase(
            "{Who} {who:speaks|speak} first: the straddle counts as a bet, so the player on its "
            "left must answer it."
        )
    elif view.street is Street.PREFLOP:
        topic = "first-after-blinds"
        why = Phrase(
            "{Who} {who:speaks|speak} first: the big blind counts as a bet, so the player on its "
            "left must answer it."
        )
    yield topic, why(who=voice.who(view.to_act))


def _on_your_turn(view: View, voice: Voice) -> _Told:
    """The moves on offer, and where the sizes of a raise come from."""
    legal, seat = view.legal, view.seat
    if view.phase is not Phase.BETTING or seat is None or seat != view.to_act:
        return
    if legal.call:
        facing = Phrase("The bet is {price}, and a call costs {call}. You may also raise or fold.")
        if not legal.max_raise_to:
            facing = Phrase("The bet is {price}, and a call costs {call}. You may also fold.")
        price = max(view.price_to_stay, *view.bets)
        yield "call", facing(call=voice.amount(legal.call), price=voice.amount(price))
    elif any(view.bets):
        yield (
            "option",
            Phrase(
                "Nobody has raised your blind, and posting it was not a turn: you may check or "
                "raise."
            ),
        )
    else:
        yield (
            "check",
            Phrase("Nobody has bet in this round, so you may check: stay in without betting."),
        )
    least, most = legal.min_raise_to, legal.max_raise_to
    if not least or not most:
        try:
            Hand.from_view(view, rng=Random(0)).raise_to(0)  # the rulebook says why not
        except IllegalActionError as error:
            yield f"no-raise-{error.refusal.reason}", explain_refusal(error.refusal, voice)
    elif least == view.bets[seat] + view.stacks[seat]:
        yield "short-raise", Phrase("Any raise would be all-in.")
    else:
        limits = _LIMITS[view.setup.structure.name]
        yield "raise", limits(least=voice.amount(least), most=voice.amount(most))


@dataclass
class Teacher:
    """Gives each lesson in the first hand or two that call for it, and then leaves it out."""

    taught: dict[str, int] = field(default_factory=dict)
    """By topic, in how many hands it has been told. A game keeps this with its save."""
    _in_this_hand: set[str] = field(default_factory=set, repr=False)

    def lessons(self, view: View, start: int, voice: Voice) -> list[Lesson]:
        """What is still worth saying of the events from `start` on, and of the viewer's turn."""
        if not start:
            self._in_this_hand.clear()
        due = []
        for lesson in lessons_from(view, start, voice):
            topic, times = lesson.topic, self.taught.get(lesson.topic, 0)
            if topic not in self._in_this_hand and times < 1 + (topic in _TOLD_TWICE):
                self._in_this_hand.add(topic)
                self.taught[topic] = times + 1
                due.append(lesson)
        return due

    def new_terms(self, text: str, lang: Language) -> list[Term]:
        """Those that a text about to be shown is the first to use, unless it explains them."""
        met = {f"term {lang} {term.name}": term for term in terms_in(text, lang)}
        new = [term for topic, term in met.items() if topic not in self.taught]
        self.taught |= dict.fromkeys(met, 1)
        return [term for term in new if not term.is_explained_by(text)]
