"""The answer of the "who wins?" page."""

from sidepot.errors import SetupError
from sidepot.game.settlement import settle
from sidepot.web.game.payloads import Json, verdicts
from sidepot.web.messages import Question
from sidepot.web.refusals import RefusedError, both
from sidepot.words.hands import hand_name
from sidepot.words.voice import Voice


def who_wins(question: Question) -> Json:
    if not any(question.hands):
        raise RefusedError("cards_missing")
    if not any(question.paid):
        raise SetupError("nobody has put chips in")
    result = settle(question.board, question.hands, question.paid)
    seats = range(len(question.hands))
    names = {hand.seat: both(hand_name(hand.ranking)) for hand in result.shown}
    back = result.returned
    return {
        "verdicts": verdicts(result, Voice(), seats),
        "players": [
            {
                "holding": names.get(seat),
                "payout": result.payouts[seat],
                "returned": back.amount if back and back.seat == seat else 0,
            }
            for seat in seats
        ],
    }
