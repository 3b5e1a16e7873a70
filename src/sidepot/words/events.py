"""Each event as a sentence. The present tense spares Russian a guess at a player's gender."""

from typing import Final

from sidepot.game import events
from sidepot.game.legal import Street
from sidepot.language.phrase import Fact, Phrase
from sidepot.words.hands import cards_text
from sidepot.words.pots import BOARD_NAMES
from sidepot.words.voice import Voice

STREET_NAMES: Final = {
    Street.PREFLOP: Phrase("pre-flop"),
    Street.FLOP: Phrase("flop"),
    Street.TURN: Phrase("turn"),
    Street.RIVER: Phrase("river"),
}
STRUCTURE_NAMES: Final = {
    "no-limit": Phrase("no-limit"),
    "pot-limit": Phrase("pot-limit"),
    "fixed-limit": Phrase("fixed-limit"),
}
_POSTS: Final[dict[events.PostKind, Phrase]] = {
    "ante": Phrase("the ante"),
    "small_blind": Phrase("the small blind"),
    "big_blind": Phrase("the big blind"),
    "big_blind_ante": Phrase("the ante for the table"),
    "straddle": Phrase("a straddle"),
    "post": Phrase("an extra blind"),
    "dead": Phrase("a dead blind"),
    "bomb_pot": Phrase("the bomb pot's ante"),
}


def tell(event: events.Event, voice: Voice) -> Fact | None:
    """None for an event that a table does not announce."""
    match event:
        case events.BoardDealt(street, cards, run):
            dealt = Phrase("{Street}: {cards}")
            if run:
                dealt = Phrase("{Street}, {board}: {cards}")
            return dealt(
                street=STREET_NAMES[street], board=BOARD_NAMES[run], cards=cards_text(cards)
            )
        case events.Raked(amount):
            return Phrase("The rake is {rake}.")(rake=voice.amount(amount))
        case events.HouseMoneyAdded(amount):
            return Phrase("The house adds {sum} to the pot.")(sum=voice.amount(amount))
        case events.StartingPot(amount):
            return Phrase("The pot holds {sum}.")(sum=voice.amount(amount))
        case events.Voided():
            return Phrase("The hand is void, and every chip goes back.")
        case events.Burned() | events.Ended():
            return None
        case events.HoleDealt(cards=cards) if not any(cards):
            return None
    sentence = Phrase("{Who} {action}.")
    if getattr(event, "all_in", False):
        sentence = Phrase("{Who} {action} and {who:is|are} all-in.")
    who = voice.who(event.seat)
    action, facts = _action_told(event, voice)
    return sentence(who=who, action=action(who=who, **facts))


def _action_told(event: events.Event, voice: Voice) -> tuple[Phrase, dict[str, object]]:
    amount = voice.amount(
        event.to if isinstance(event, events.Raised) else getattr(event, "amount", 0)
    )
    facts: dict[str, object] = {"amount": amount, "cards": cards_text(getattr(event, "cards", ()))}
    match event:
        case events.Posted(kind=kind):
            facts["post"] = _POSTS[kind]
            action = Phrase("{who:posts|post} {post} of {amount}")
        case events.HoleDealt():
            action = Phrase("{who:is|are} dealt {cards}")
        case events.Folded():
            action = Phrase("{who:folds|fold}")
        case events.Checked():
            action = Phrase("{who:checks|check}")
        case events.Called():
            action = Phrase("{who:calls|call} {amount}")
        case events.Raised(is_bet=True):
            action = Phrase("{who:bets|bet} {amount}")
        case events.Raised():
            action = Phrase("{who:raises|raise} to {amount}")
        case events.BetReturned():
            action = Phrase("{who:takes|take} back {amount}, which nobody called")
        case events.RunoutsChosen(runouts=1):
            # A player who gave no answer has this event too.
            action = Phrase("{who:does|do} not agree to a second board")
        case events.RunoutsChosen(runouts=runouts):
            facts["runs"] = runouts
            action = Phrase("{who:agrees|agree} to {runs} boards")
        case events.Showed():
            action = Phrase("{who:shows|show} {cards}")
        case events.Mucked():
            action = Phrase("{who:mucks|muck}")
        case _:
            action = Phrase("{who:collects|collect} {amount}")
    return action, facts
