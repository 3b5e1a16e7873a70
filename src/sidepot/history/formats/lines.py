"""What the readers share: limits on a hand's size, amounts and cards, and refusing a line."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Final

from sidepot.cards.card import parse_as_written
from sidepot.errors import CardError, SidepotError
from sidepot.game.dealer import Held
from sidepot.game.layout import STREET_CARDS
from sidepot.game.legal import Street
from sidepot.history.records.entry import Entry, UnreadableError, no_game
from sidepot.history.records.money import MAX_DECIMALS
from sidepot.language.phrase import Phrase, in_a_row
from sidepot.words.refusals import explain_card_error

CURRENCY: Final = r"(?:[A-Z]{0,2}\$|[€£₹¥₩₽₱₮Ђˆ]|Rs\. ?)"
NOT_SECONDS: Final = r"(?! (?i:se[cgk]|сек))"
"""After a number: notices of the time left to act move no chips."""
_GROUPED: Final = re.compile(
    r"([0-9]+(?:[,\xa0\u202f][0-9]{2,3})*(?<![,\xa0\u202f][0-9]{2}))(?:[.,]([0-9]+))?"
)
_NOT_UNDERSTOOD: Final = Phrase('This line may move chips, and is not understood: "{text}".')
_NOT_SEATED: Final = Phrase("{name} has no seat in this hand.")

MAX_HAND: Final = 2**20
"""In characters. Real hands stay under 10,000."""
MAX_STEPS: Final = 5000
"""The lines, rows or actions of a room's hand. Some are compared with all the others."""
MAX_LINE: Final = 1500
"""The characters of a line that a room's wordings are tried on: patterns backtrack on more."""


class TooFineError(Exception):
    """An amount is not a whole number of the units that a hand is being read in."""


@lru_cache(maxsize=2**14)
def read_units(text: str, decimals: int) -> int:
    """An amount as rooms write it: `1,250`, `0.5`, or `0,50` in some languages."""
    if not (found := _GROUPED.fullmatch(text)):
        raise no_amount(text)
    part = (found[2] or "").rstrip("0")
    if len(part) > decimals:
        raise TooFineError
    return int(re.sub(r"\D", "", found[1]) + part.ljust(decimals, "0"))


@lru_cache(maxsize=2**14)
def read_cards(text: str) -> Held:
    return parse_as_written(text.replace(" ", "").replace(",", ""))


def read_street(street: int, groups: Iterable[Held]) -> tuple[Held, Held]:
    """The board so far and the new cards, from a line's groups in brackets. The last is new."""
    given = list(groups)
    cards = sum(given, ())
    new = len(given[-1]) if len(given) > 1 else STREET_CARDS[street - 1]
    before = cards[:-new] if street > Street.FLOP else ()
    return before, cards[len(before) :]


def in_fewest_decimals(read: Callable[[int], Entry], id: str, line: int, decimals: int) -> Entry:
    """Read a hand in whole chips or in cents, or finer if one of its amounts needs that."""
    try:
        for places in (0, 2, 4, MAX_DECIMALS):
            try:
                if places >= decimals:
                    return read(places)
            except TooFineError:
                continue
        too_fine = Phrase("An amount has more than {most} decimal places.")
        refusal = UnreadableError(too_fine(most=MAX_DECIMALS), line)
    except UnreadableError as error:
        refusal = UnreadableError(error.cause, max(error.line, line), error.kind)
    except SidepotError as error:
        refusal = no_game(error, line)
    refusal.id = id
    return refusal


def not_understood(text: str, line: int) -> UnreadableError:
    return UnreadableError(_NOT_UNDERSTOOD(text=text[:120]), line)


def not_seated(name: object, line: int) -> UnreadableError:
    return UnreadableError(_NOT_SEATED(name=str(name)[:60]), line)


def seated_twice(line: int) -> UnreadableError:
    return UnreadableError(Phrase("Two lines give the same seat or the same name."), line)


def no_amount(text: str) -> UnreadableError:
    return UnreadableError(Phrase('"{text}" is no amount.')(text=text))


def no_cards(error: CardError, line: int) -> UnreadableError:
    unread = Phrase("These cards cannot be read.")
    return UnreadableError(in_a_row([unread, explain_card_error(error)]), line)


def no_header(line: int) -> UnreadableError:
    headless = Phrase(
        "This hand has no first line with the room, the hand's number and the stakes."
    )
    return UnreadableError(headless, line)


def wrong_field(name: str, line: int = 1) -> UnreadableError:
    return UnreadableError(Phrase("The field {name} is missing or wrong.")(name=name), line)


def hand_too_long(line: int) -> UnreadableError:
    too_long = Phrase("A hand is longer than the limit of {most} characters.")
    return UnreadableError(too_long(most=MAX_HAND), line)


def too_many_steps(line: int) -> UnreadableError:
    too_many = Phrase("A hand has more than the limit of {most} lines or actions.")
    return UnreadableError(too_many(most=MAX_STEPS), line)
