"""A table's terms: checking them, making a `Table` of them, and telling what the host changed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from sidepot.errors import AmountError
from sidepot.game.director.director import Director
from sidepot.game.table.table import Table
from sidepot.game.table.tournament import Tournament
from sidepot.language.phrase import Amount, Fact, Formatted, Phrase, in_a_row
from sidepot.rules.house import Rules, home_game_rules
from sidepot.rules.structures import STRUCTURES, Structure
from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.responses import Json
from sidepot.web.table.config import MAX_CURRENCY, MAX_TITLE
from sidepot.web.table.game.names import one_line
from sidepot.web.table.messages import Stakes, Terms
from sidepot.words.amounts import AmbiguousAmountError, read_amount

CASH_TERMS: Final = ("straddles", "run_twice", "bomb_every", "bomb_blinds", "bomb_boards")
SCHEDULE_TERMS: Final = (
    "levels",
    "payouts",
    "break_every",
    "break_minutes",
    "late_levels",
    "reentries",
    "big_blind_ante",
    "bounty",
    "add_on_chips",
    "add_on_price",
)
_CHIP_VALUE: Final = re.compile(r"[0-9]{0,9}(\.[0-9]{1,6})?")
_USUAL: Final = Terms()

_CHANGED: Final = Phrase("The host changes {term}: {value}.")
_NONE: Final = Phrase("none")
_ALLOWED: Final = Phrase("allowed")
_NOT_ALLOWED: Final = Phrase("not allowed")
_TERM_NAMES: Final = {
    "title": Phrase("the table's name"),
    "stack": Phrase("the starting stack"),
    "least_stack": Phrase("the smallest buy-in"),
    "most_stack": Phrase("the largest buy-in"),
    "turn_seconds": Phrase("the seconds for a turn"),
    "bank_seconds": Phrase("the seconds in the time bank"),
    "bot_level": Phrase("the level of new bots"),
    "chip_value": Phrase("the value of a chip"),
    "currency": Phrase("the ledger's unit"),
    "rabbit": Phrase("looking at the cards that would have come"),
    "straddles": Phrase("straddles", context="a rule that the host changes"),
    "run_twice": Phrase("running it twice", context="a rule that the host changes"),
    "bomb_every": Phrase("the number of hands from one bomb pot to the next"),
    "bomb_blinds": Phrase("the big blinds that a bomb pot costs"),
    "bomb_boards": Phrase("the number of boards in a bomb pot"),
    "level_minutes": Phrase("the minutes in a level"),
    "buy_in": Phrase("the buy-in"),
    "levels": Phrase("the blinds"),
    "payouts": Phrase("the shares of the prizes"),
    "break_every": Phrase("the number of levels between breaks"),
    "break_minutes": Phrase("the minutes in a break"),
    "late_levels": Phrase("the levels of late entry"),
    "reentries": Phrase("the number of re-entries"),
    "big_blind_ante": Phrase("the big-blind ante"),
    "bounty": Phrase("the bounty"),
    "add_on_chips": Phrase("the chips in an add-on"),
    "add_on_price": Phrase("the price of an add-on"),
}


def checked(given: Terms) -> Terms:
    """These terms with their text tidied, or a refusal that names the one at fault."""
    terms = Terms.model_construct(**{name: getattr(given, name) for name in Terms.model_fields})
    terms.title = _text(terms.title, "title", MAX_TITLE)
    terms.currency = _text(terms.currency, "currency", MAX_CURRENCY)
    terms.chip_value = _chip_value(terms.chip_value)
    if not terms.has_many_tables:
        terms.seats, terms.players = terms.most_players, None
    if terms.tournament:
        _check_tournament(terms)
    else:
        _refuse_any(terms, (*SCHEDULE_TERMS, "players"), "cash_game")
        if not terms.least_stack <= terms.stack <= terms.most_stack:
            field = "min_stack" if terms.least_stack > terms.stack else "max_stack"
            raise RefusedError("bad_range", field, stack=terms.stack)
    if terms.small_blind > terms.big_blind:
        raise RefusedError("bad_blinds", "small_blind")
    forced = terms.big_blind + (terms.big_blind if terms.big_blind_ante else terms.ante)
    for field, stack in ("stack", terms.stack), ("min_stack", terms.least_stack):
        if stack <= forced:
            raise RefusedError("short_stack", field, forced=forced)
    if terms.late_levels and terms.late_levels >= len(_levels(terms)):
        raise RefusedError("endless_entry", "late_levels")
    return terms


def _check_tournament(terms: Terms) -> None:
    _refuse_any(terms, CASH_TERMS, "tournament")
    for name in "min_stack", "max_stack":
        if getattr(terms, name) not in (None, terms.stack):
            raise RefusedError("tournament", name)
    terms.min_stack = terms.max_stack = None
    for number, level in enumerate(terms.levels or ()):
        if level.small_blind > level.big_blind:
            raise RefusedError("bad_blinds", f"levels.{number}")
    if terms.levels:
        first = terms.levels[0]
        terms.small_blind, terms.big_blind = first.small_blind, first.big_blind
        terms.ante = first.ante
    most = terms.most_players
    if len(terms.payouts) > most or terms.payouts != sorted(terms.payouts, reverse=True):
        raise RefusedError("bad_payouts", "payouts", most=most)
    if terms.big_blind_ante and any(level.ante for level in terms.levels or [terms]):
        raise RefusedError("two_antes", "big_blind_ante")
    if terms.bounty > terms.buy_in:
        raise RefusedError("bad_bounty", "bounty")
    if terms.add_on_price and not terms.add_on_chips:
        raise RefusedError("empty_add_on", "add_on_chips")
    if terms.add_on_chips and not terms.late_levels:
        raise RefusedError("add_on_too_late", "late_levels")
    if terms.reentries and not terms.late_levels:
        raise RefusedError("no_late_entry", "late_levels")


def _refuse_any(terms: Terms, names: Iterable[str], code: str) -> None:
    for name in names:
        if getattr(terms, name) != getattr(_USUAL, name):
            raise RefusedError(code, name)


def _text(given: str, field: str, most: int) -> str:
    if len(text := one_line(given)) > most:
        raise RefusedError("too_long", field, most=most)
    return text


def _chip_value(given: str) -> str:
    if not given.strip():
        return ""
    try:
        text = f"{read_amount(given).normalize():f}"
    except AmbiguousAmountError as error:
        raise RefusedError("malformed", "chip_value", why=error.cause) from None
    except AmountError:
        text = "0"
    if text == "0" or not _CHIP_VALUE.fullmatch(text):
        raise RefusedError("bad_chip_value", "chip_value")
    return text


def structure_of(terms: Terms, stakes: Stakes | None = None) -> Structure:
    stakes = stakes or terms
    return STRUCTURES[terms.structure](
        stakes.small_blind,
        stakes.big_blind,
        ante=stakes.ante,
        big_blind_ante=stakes.big_blind if terms.big_blind_ante else 0,
    )


def _levels(terms: Terms) -> Sequence[Structure]:
    given = [structure_of(terms, level) for level in terms.levels or ()]
    return given or Tournament.rising(structure_of(terms))


def rules_of(terms: Terms) -> Rules:
    return home_game_rules(terms.tournament).replace(runouts=2 if terms.run_twice else 1)


def tournament_of(terms: Terms) -> Tournament:
    return Tournament(
        _levels(terms),
        stack=terms.stack,
        seconds_per_level=60 * terms.level_minutes,
        buy_in=terms.buy_in,
        payouts=terms.payouts,
        break_every=terms.break_every,
        break_seconds=60 * terms.break_minutes,
        late_levels=terms.late_levels,
        reentries=terms.reentries,
        bounty=terms.bounty,
        add_on=terms.add_on_chips,
        add_on_price=terms.add_on_price if terms.add_on_chips else None,
    )


def table_of(terms: Terms) -> Table | Director:
    """A cash game's empty table, or a tournament's director."""
    seats, rules = terms.seats, rules_of(terms)
    if not terms.tournament:
        return Table(structure_of(terms), seats=seats, rules=rules, showdown="manual")
    return Director(
        tournament_of(terms),
        seats=seats,
        max_players=terms.most_players,
        rules=rules,
        showdown="manual",
    )


def terms_payload(terms: Terms) -> Json:
    return terms.model_dump() | {"min_stack": terms.least_stack, "max_stack": terms.most_stack}


def changes_told(before: Terms, after: Terms) -> Iterator[Fact]:
    for name, term in _TERM_NAMES.items():
        follows_stack = name.endswith("_stack") and after.least_stack == after.most_stack
        if follows_stack and before.least_stack == before.most_stack:
            continue
        if getattr(after, name) != getattr(before, name):
            yield _CHANGED(term=term, value=_value(after, name))


def _value(terms: Terms, name: str) -> object:
    value = getattr(terms, name)
    if isinstance(value, bool):
        return _ALLOWED if value else _NOT_ALLOWED
    if name in ("levels", "payouts") and not value:
        return Phrase("the usual ones")
    if name == "levels":
        blinds = ([Amount(level.small_blind), Amount(level.big_blind)] for level in value)
        return in_a_row([in_a_row(each, "/") for each in blinds], ", ")
    if name == "payouts":
        return in_a_row(list(map(Amount, value)), ", ")
    if name == "chip_value" and value:
        return Formatted(float(value), f".{len(value.partition('.')[2])}f")
    return value or _NONE
