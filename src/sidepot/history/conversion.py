"""Writing an audited hand in another format, and saying what that format cannot hold."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Final, NamedTuple, cast

from sidepot.history.formats.ohh.writer import to_ohh
from sidepot.history.formats.paid_hand import PaidHand, read_back
from sidepot.history.formats.phh.writer import to_phh
from sidepot.history.formats.pokerstars import OWN_TERMS
from sidepot.history.formats.pokerstars.writer import to_pokerstars
from sidepot.history.records.clock import played_at
from sidepot.history.records.record import CASHING_OUT, Figure, Record
from sidepot.history.referee.audit import Audit
from sidepot.rules.structures import PotLimit
from sidepot.words.phrase import Fact, Phrase

WRITERS: Final = {"phh": to_phh, "ohh": to_ohh, "pokerstars": to_pokerstars}

_SIDEPOTS_OWN: Final = Phrase(
    "{what}: kept in a form that only Sidepot reads",
    "{what}: сохранено в виде, который читает только Sidepot",
)
_PAYMENTS: Final = Phrase("payments outside the pot", "выплаты помимо банка")
_HOUSE_MONEY: Final = Phrase("house money", "деньги заведения в банке")
_HOUSE_RULES: Final = Phrase("house rules and unusual posts", "особые правила и необычные блайнды")
_PRIZES: Final = Phrase(
    "a tournament's bounties, prizes and places: left out",
    "турнирные баунти, призы и места: пропущены",
)
_NO_FORM: Final = Phrase(
    "The format has no way to hold this hand. {why}", "В этом формате раздачу не записать. {why}"
)


class Converted(NamedTuple):
    text: str
    losses: list[Fact]
    refusal: Fact | None = None
    """Why there is no text."""


def convert(found: Audit, target: str) -> Converted:
    """The text is read back, and given only if it brings the same money to every player."""
    record = cast(Record, found.record)
    text = WRITERS[target](found)
    if target == "phh":
        losses, net = _phh_losses(found, record), found.net or ()
    else:
        paid = PaidHand(found)
        losses, net = _losses(paid, target, text), _net_as_written(paid, target)
    again = read_back(text, target)
    if again.problem and found.ok:
        return Converted("", [], _NO_FORM(why=again.problem._cause))
    if _money(again.net or (), again.record or record) != _money(net, record):
        differs = Phrase("It would not keep the money.", "Суммы бы не сошлись.")
        return Converted("", [], _NO_FORM(why=differs))
    has_prizes = record._statement and record._statement.has_prizes
    return Converted(text, [*losses, _PRIZES] if has_prizes else list(losses))


def _net_as_written(paid: PaidHand, target: str) -> tuple[Figure, ...]:
    net = [won - put_in for won, put_in in zip(paid.payouts, paid.result.paid, strict=True)]
    for seat, kind, amount in paid.side_payments:
        if target == "ohh" or kind in CASHING_OUT:
            net[seat] += amount
    return tuple(net)


def _money(net: Sequence[Figure], record: Record) -> list[Fraction]:
    return [Fraction(units, 10**record.decimals) for units in net]


def _phh_losses(found: Audit, record: Record) -> Iterator[Fact]:
    setup = record.setup
    kept = [
        (isinstance(setup.structure, PotLimit), Phrase("pot-limit", "пот-лимит")),
        (record.runouts > 1, Phrase("further boards", "дополнительные борды")),
        (setup.cap, Phrase("the cap", "кэп")),
        (setup.bomb_pot, Phrase("the bomb pot", "бомб-пот")),
        (setup.reverse_blinds, Phrase("reversed blinds", "обратный порядок блайндов")),
        (setup.house_money, _HOUSE_MONEY),
        (found.side_payments, _PAYMENTS),
    ]
    return (_SIDEPOTS_OWN(what=what) for holds, what in kept if holds)


def _losses(paid: PaidHand, target: str, text: str) -> Iterator[Fact]:
    record, setup = paid.record, paid.hand.setup
    kinds = {each.kind for each in paid.side_payments} - {*CASHING_OUT}
    if kinds and target == "ohh":
        yield _SIDEPOTS_OWN(what=_PAYMENTS)
    elif kinds:
        yield Phrase(
            "bounties, insurance and time bank payments: left out",
            "баунти, страховка и плата за тайм-банк: пропущены",
        )
    if target == "ohh" and "level" in record.details:
        yield Phrase("the tournament's level: left out", "уровень турнира: пропущен")
    if setup.house_money:
        yield _SIDEPOTS_OWN(what=_HOUSE_MONEY)
    if f"\n{OWN_TERMS}" in text or '"terms": {' in text:
        yield _SIDEPOTS_OWN(what=_HOUSE_RULES)
    if setup.bomb_pot:
        yield Phrase(
            "the bomb pot: written as antes without blinds",
            "бомб-пот: записан как анте без блайндов",
        )
    if record.unknown_stacks:
        yield Phrase(
            "unknown stacks: written as more than was bet",
            "неизвестные стеки: записаны как заведомо большие",
        )
    if not paid.is_exact:
        yield Phrase(
            "winnings that the bets do not add up to: written as the rules give them",
            "выигрыши, не сходящиеся со ставками: записаны по правилам",
        )
    if any(step.comment and not step.cards for step in record.steps):
        yield Phrase("commentary: left out", "комментарии: пропущены")
    if played_at(record.details) is None:
        yield Phrase("no date: written as 1 January 2000", "нет даты: записано 1 января 2000 года")
