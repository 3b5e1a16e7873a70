"""Each event as a sentence. The present tense spares Russian a guess at a player's gender."""

from typing import Final

from sidepot.game import events
from sidepot.game.legal import Street
from sidepot.phrase import Fact, Phrase
from sidepot.words.hands import cards_text
from sidepot.words.pots import BOARD_NAMES
from sidepot.words.voice import Voice

STREET_NAMES: Final = {
    Street.PREFLOP: Phrase("pre-flop", "префлоп"),
    Street.FLOP: Phrase("flop", "флоп"),
    Street.TURN: Phrase("turn", "тёрн"),
    Street.RIVER: Phrase("river", "ривер"),
}
STRUCTURE_NAMES: Final = {
    "no-limit": Phrase("no-limit", "безлимитный холдем"),
    "pot-limit": Phrase("pot-limit", "пот-лимит"),
    "fixed-limit": Phrase("fixed-limit", "фиксированный лимит"),
}
_POSTS: Final[dict[events.PostKind, Phrase]] = {
    "ante": Phrase("the ante", "анте"),
    "small_blind": Phrase("the small blind", "малый блайнд"),
    "big_blind": Phrase("the big blind", "большой блайнд"),
    "big_blind_ante": Phrase("the ante for the table", "анте за весь стол"),
    "straddle": Phrase("a straddle", "стрэддл"),
    "post": Phrase("a blind to come in", "блайнд за вход в игру"),
    "dead": Phrase("a dead blind", "мёртвый блайнд"),
    "bomb_pot": Phrase("the bomb pot's ante", "анте бомб-пота"),
}


def tell(event: events.Event, voice: Voice) -> Fact | None:
    """None for an event that a table does not announce."""
    match event:
        case events.BoardDealt(street, cards, run):
            dealt = Phrase("{Street}: {cards}", "{Street}: {cards}")
            if run:
                dealt = Phrase("{Street}, {board}: {cards}", "{Street}, {board}: {cards}")
            return dealt(
                street=STREET_NAMES[street], board=BOARD_NAMES[run], cards=cards_text(cards)
            )
        case events.Raked(amount):
            return Phrase("The rake is {rake}.", "Рейк: {rake}.")(rake=voice.amount(amount))
        case events.HouseMoneyAdded(amount):
            added = Phrase("The house adds {sum} to the pot.", "Заведение добавляет в банк {sum}.")
            return added(sum=voice.amount(amount))
        case events.StartingPot(amount):
            held = Phrase("The pot holds {sum}.", "В банке {sum}.")
            return held(sum=voice.amount(amount))
        case events.Voided():
            return Phrase(
                "The hand is void, and every chip goes back.",
                "Раздача отменена, все фишки возвращаются.",
            )
        case events.Burned() | events.Ended():
            return None
        case events.HoleDealt(cards=cards) if not any(cards):
            return None
    sentence = Phrase("{Who} {deed}.", "{Who} {deed}.")
    if getattr(event, "all_in", False):
        sentence = Phrase(
            "{Who} {deed} and {who:is|are} all-in.", "{Who} {deed} и {who:идёт|идёте} олл-ин."
        )
    who = voice.who(event.seat)
    deed, facts = _deed(event, voice)
    return sentence(who=who, deed=deed(who=who, **facts))


def _deed(event: events.Event, voice: Voice) -> tuple[Phrase, dict[str, object]]:
    amount = voice.amount(
        event.to if isinstance(event, events.Raised) else getattr(event, "amount", 0)
    )
    facts: dict[str, object] = {"amount": amount, "cards": cards_text(getattr(event, "cards", ()))}
    match event:
        case events.Posted(kind=kind):
            facts["post"] = _POSTS[kind]
            deed = Phrase(
                "{who:posts|post} {post} of {amount}", "{who:ставит|ставите} {post} {amount}"
            )
        case events.HoleDealt():
            deed = Phrase("{who:is|are} dealt {cards}", "{who:получает|получаете} {cards}")
        case events.Folded():
            deed = Phrase("{who:folds|fold}", "{who:сбрасывает|сбрасываете} карты")
        case events.Checked():
            deed = Phrase("{who:checks|check}", "{who:делает|делаете} чек")
        case events.Called():
            deed = Phrase("{who:calls|call} {amount}", "{who:уравнивает|уравниваете} {amount}")
        case events.Raised(is_bet=True):
            deed = Phrase("{who:bets|bet} {amount}", "{who:ставит|ставите} {amount}")
        case events.Raised():
            deed = Phrase("{who:raises|raise} to {amount}", "{who:повышает|повышаете} до {amount}")
        case events.BetReturned():
            deed = Phrase(
                "{who:takes|take} back {amount}, which nobody called",
                "{who:забирает|забираете} обратно {amount}: эту часть ставки никто не уравнял",
            )
        case events.RunoutsChosen(runouts=1):
            # A player who gave no answer has this event too.
            deed = Phrase(
                "{who:does|do} not agree to a second board",
                "не {who:соглашается|соглашаетесь} на второй борд",
            )
        case events.RunoutsChosen(runouts=runouts):
            facts["runs"] = runouts
            deed = Phrase(
                "{who:agrees|agree} to {runs} boards",
                "{who:соглашается|соглашаетесь} на {runs} борда",
            )
        case events.Showed():
            deed = Phrase("{who:shows|show} {cards}", "{who:показывает|показываете} {cards}")
        case events.Mucked():
            deed = Phrase("{who:mucks|muck}", "не {who:показывает|показываете} карты")
        case _:
            deed = Phrase("{who:collects|collect} {amount}", "{who:забирает|забираете} {amount}")
    return deed, facts
