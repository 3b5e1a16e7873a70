"""The ledger as a page draws it, in chips and in the players' own units."""

import zlib
from collections.abc import Sequence
from fractions import Fraction

from pydantic_core import to_json

from sidepot.game.table.ledger import Account, Ledger
from sidepot.language.phrase import Fact, Formatted, in_a_row
from sidepot.web.common.responses import Json
from sidepot.web.table.game.hosted import HostedGame


def ledger_payload(game: HostedGame) -> Json:
    # Until a tournament ends its buy-ins are owed to nobody, so the payments leave them out.
    ledger, settled, terms = game.whole.ledger, game.whole.settled_ledger, game.state.terms
    fields = ("name", "bought_in", "cashed_out", "stack", "net")
    bots = {member.name for member in game.state.members.values() if member.bot}
    in_money = None
    if terms.chip_value:
        cents = in_cents(ledger, Fraction(terms.chip_value))
        paid = _payments(in_cents(settled, Fraction(terms.chip_value)))
        in_money = {
            "currency": terms.currency,
            "chip_value": terms.chip_value,
            "nets": [
                {"name": each.name, "amount": cents_text(each.net)} for each in cents.accounts
            ],
            "payments": [each | {"amount": cents_text(each["amount"])} for each in paid],
        }
    return {
        "accounts": [{name: getattr(each, name) for name in fields} for each in ledger.accounts],
        "house": ledger.house,
        "bots": [each.name for each in ledger.accounts if each.name in bots],
        "payments": _payments(settled),
        "money": in_money,
    }


def books_version(game: HostedGame) -> int:
    """A number that changes with the ledger, the list of finished hands and the season."""
    table, terms = game.table, game.state.terms
    finished = game.last.number - table.in_play
    shown = 0 if table.in_play else game.last.told
    accounts = [(a.name, a.bought_in, a.cashed_out, a.stack) for a in game.whole.ledger.accounts]
    season = game.state.season, game.state.records_written
    books = accounts, terms.chip_value, terms.currency, finished, shown, season
    return zlib.crc32(to_json(books))


def in_cents(ledger: Ledger, chip_value: Fraction) -> Ledger:
    """The nets rounded so that they still sum to zero."""
    exact = [net * chip_value * 100 for net in (*(a.net for a in ledger.accounts), ledger.house)]
    *nets, house = keeping_sum(exact, 0)
    accounts = (
        Account(each.name, bought_in=max(0, -net), cashed_out=max(0, net))
        for each, net in zip(ledger.accounts, nets, strict=True)
    )
    return Ledger(tuple(accounts), house)


def keeping_sum(exact: Sequence[Fraction], total: int) -> list[int]:
    """Whole numbers that add up to `total`, as the exact ones do. The largest remainders go up."""
    whole = [amount // 1 for amount in exact]
    by_remainder = sorted(range(len(exact)), key=lambda at: -(exact[at] % 1))
    for at in by_remainder[: total - sum(whole)]:
        whole[at] += 1
    return whole


def _payments(ledger: Ledger) -> list[Json]:
    return [each._asdict() for each in ledger.payments]


def money(cents: int, unit: str) -> Fact:
    """As the page writes it: always with its hundredths, and with the unit after it."""
    return in_a_row([Formatted(cents / 100, ",.2f"), *filter(None, [unit])])


def cents_text(cents: int) -> str:
    whole, part = divmod(abs(cents), 100)
    return f"{'-' * (cents < 0)}{whole}.{part:02}"
