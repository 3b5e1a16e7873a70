"""PHH's action strings, such as `p3 cbr 600 # a pot-sized bet`."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Final

from sidepot.cards import format_cards
from sidepot.cards.card import parse_as_written
from sidepot.errors import CardError
from sidepot.game.dealer import Held
from sidepot.game.layout import HOLE_CARDS
from sidepot.history.records.entry import UnreadableError
from sidepot.history.records.money import from_units
from sidepot.history.records.record import Step, StepKind
from sidepot.language.phrase import Phrase, in_a_row
from sidepot.words.refusals import explain_card_error

_PLAYER: Final = re.compile(r"p[0-9]{1,4}")
_AMOUNT: Final = re.compile(r"[-+]?[0-9]{1,24}(\.[0-9]{1,24})?")
# Cards that are turned up outside a showdown, which PHH has no action for.
_SHOWN: Final = re.compile(r"p([0-9]{1,2}) shows ((?:[2-9TJQKA][cdhs]|\?\?){2})")
_PLAIN: Final[dict[str, StepKind]] = {"f": "fold", "cc": "check_or_call", "sm": "muck"}
_CODES: Final = {kind: code for code, kind in _PLAIN.items()} | {"check": "cc", "call": "cc"}
_NOT_AN_ACTION: Final = Phrase('"{text}" is not a Hold\'em action.')
_CACHE_SIZE: Final = 2**15
_CACHE: Final[dict[str, Step]] = {}  # an `lru_cache` of this size is slower
_HOLE_DEALS: Final = {f"d dh p{seat + 1} ": seat for seat in range(9)}
_HOLES: Final[dict[str, Held]] = {}


def read_action(text: str) -> Step:
    """An amount with a decimal point is left as a `Decimal`, for the reader to scale."""
    if (step := _CACHE.get(text)) is None:
        # Deals are too many to keep, so their usual spelling is read directly.
        if (seat := _HOLE_DEALS.get(text[:8])) is not None and (cards := _HOLES.get(text[8:])):
            return Step("hole", seat, 0, cards)
        if len(_CACHE) >= _CACHE_SIZE:
            _CACHE.clear()
        step = _CACHE[text] = _parsed(text)
    return step


def _parsed(text: str) -> Step:
    command, _, comment = text.partition("#")
    words, comment = command.split(), comment and comment.strip()
    try:
        if not words:
            return _comment(comment)
        if step := _deal(words, comment) or _players_action(words, comment):
            return step
    except CardError as error:
        cause = in_a_row([_NOT_AN_ACTION(text=text[:80]), explain_card_error(error)])
        raise UnreadableError(cause) from None
    raise UnreadableError(_NOT_AN_ACTION(text=text[:80]))


def _comment(comment: str) -> Step:
    if shown := _SHOWN.fullmatch(comment):
        return Step("comment", int(shown[1]) - 1, 0, parse_as_written(shown[2]), comment)
    return Step("comment", comment=comment)


def _deal(words: list[str], comment: str) -> Step | None:
    if words[0] != "d":
        return None
    if len(words) > 3 and words[1] == "dh" and (seat := _seat(words[2])) is not None:
        return Step("hole", seat, 0, _hole_cards("".join(words[3:])), comment)
    if len(words) > 2 and words[1] == "db":
        return Step("board", 0, 0, parse_as_written("".join(words[2:])), comment)
    return None


def _hole_cards(text: str) -> Held:
    cards = parse_as_written(text)
    if len(text) == 2 * HOLE_CARDS:
        _HOLES[text] = cards
    return cards


def _players_action(words: list[str], comment: str) -> Step | None:
    if len(words) < 2 or (seat := _seat(words[0])) is None:
        return None
    code, rest = words[1], words[2:]
    if not rest:
        return Step(_PLAIN[code], seat, 0, (), comment) if code in _PLAIN else None
    if code == "cbr" and len(rest) == 1 and _AMOUNT.fullmatch(amount := rest[0]):
        number = Decimal(amount) if "." in amount else int(amount)
        return Step("raise_to", seat, number, (), comment)  # type: ignore[arg-type]
    if code == "sm":
        return Step(
            "show", seat, 0, () if rest == ["-"] else parse_as_written("".join(rest)), comment
        )
    return None


@lru_cache(maxsize=64)
def _seat(player: str) -> int | None:
    return int(player[1:]) - 1 if _PLAYER.fullmatch(player) else None


def write_action(step: Step, decimals: int) -> str:
    player, cards = f"p{step.seat + 1}", format_cards(step.cards)
    match step.kind:
        case "comment":
            command = ""
        case "hole":
            command = f"d dh {player} {cards}"
        case "board":
            command = f"d db {cards}"
        case "raise_to":
            command = f"{player} cbr {Decimal(str(from_units(step.amount, decimals))):f}"
        case "show":
            command = f"{player} sm {cards or '-'}"
        case kind:
            command = f"{player} {_CODES[kind]}"
    return f"{command} # {step.comment}".lstrip() if step.comment else command
