"""The answer of the "who wins?" page."""

from sidepot.cards import Card, parse_cards
from sidepot.cards.card import refuse_repeats
from sidepot.errors import CardError
from sidepot.game.layout import BOARD, BOARD_SIZES, HOLE_CARDS
from sidepot.game.settlement import FoldedTooMuchError, settle
from sidepot.language.phrase import translations
from sidepot.web.common.hand_payloads import verdicts
from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.responses import Json
from sidepot.web.table.messages import Question
from sidepot.words.hands import hand_name
from sidepot.words.refusals import explain_card_error
from sidepot.words.voice import Voice


def who_wins(question: Question) -> Json:
    _check(question)
    try:
        result = settle(question.board, question.hands, question.paid)
    except FoldedTooMuchError as error:
        raise RefusedError("folded_too_much", f"paid.{error.seat}", why=error.cause) from None
    seats = range(len(question.hands))
    names = {hand.seat: translations(hand_name(hand.ranking)) for hand in result.shown}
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


def _check(question: Question) -> None:
    """`settle` refuses the same, but cannot name the field of the form."""
    live = {f"hands.{at}": cards for at, cards in enumerate(question.hands) if cards is not None}
    if not live:
        raise RefusedError("cards_missing", "hands")
    seen: tuple[Card, ...] = ()
    for field, text in {"board": question.board, **live}.items():
        try:
            cards = parse_cards(text)
            refuse_repeats(seen := seen + cards)
        except CardError as error:
            raise RefusedError("bad_cards", field, why=explain_card_error(error)) from None
        boards = (BOARD,) if len(live) > 1 else BOARD_SIZES
        if len(cards) not in (boards if field == "board" else (HOLE_CARDS,)):
            raise RefusedError("cards_missing", field)
    if len(question.paid) != len(question.hands) or not any(question.paid):
        raise RefusedError("nothing_paid", "paid")
