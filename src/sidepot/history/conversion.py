"""Writing an audited hand in another format, and saying what that format cannot hold."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Final, NamedTuple, cast

from sidepot.game.hand import Hand
from sidepot.game.setup import TERMS, Setup
from sidepot.history.formats.ohh.writer import to_ohh
from sidepot.history.formats.paid_hand import Settled, as_dealt
from sidepot.history.formats.phh.writer import to_phh
from sidepot.history.formats.pokerstars import OWN_TERMS
from sidepot.history.formats.pokerstars.writer import to_pokerstars
from sidepot.history.formats.registry import load
from sidepot.history.records.clock import played_at
from sidepot.history.records.record import Record
from sidepot.history.referee.audit import Audit, audit_entry
from sidepot.rules.structures import PotLimit
from sidepot.words.phrase import Fact, Phrase

TARGETS: Final = ("phh", "ohh", "pokerstars")

_SIDEPOTS_OWN: Final = Phrase(
    "{what}: kept in a form that only Sidepot reads",
    "{what}: сохранено в виде, который читает только Sidepot",
)
_PAYMENTS: Final = Phrase("payments outside the pot", "выплаты помимо банка")
_HOUSE_MONEY: Final = Phrase("house money", "деньги заведения в банке")
_HOUSE_RULES: Final = Phrase("house rules and unusual posts", "особые правила и необычные блайнды")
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
    record, hand = cast(Record, found.record), cast(Hand, found.hand)
    if target == "phh":
        written = as_dealt(found) if found.ok and record.statement else record
        text, losses = to_phh(written), list(_phh_losses(written, hand.setup))
        expected = _money(found)
    else:
        settled = Settled(found)
        text = to_pokerstars(found) if target == "pokerstars" else to_ohh(found)
        losses = list(_losses(settled, target, text))
        net = [won - paid for won, paid in zip(settled.payouts, settled.result.paid, strict=True)]
        for seat, kind, amount in found.side_payments:
            net[seat] += amount * (target == "ohh" or kind in ("cash_out", "given_up"))
        expected = [Fraction(each, 10**record.decimals) for each in net]
    again = audit_entry(load(target).read(text, 1), None, "")
    if again.problem and found.ok:
        return Converted("", [], _NO_FORM(why=again.problem._cause))
    if _money(again) != expected:
        differs = Phrase("It would not keep the money.", "Суммы бы не сошлись.")
        return Converted("", [], _NO_FORM(why=differs))
    return Converted(text, losses)


def _money(found: Audit) -> list[Fraction]:
    scale = 10**found.record.decimals if found.record else 1
    return [Fraction(net, scale) for net in found.net or ()]


def _phh_losses(record: Record, setup: Setup) -> Iterator[Fact]:
    terms = {name for name in TERMS if getattr(setup, name) != Setup._field_defaults[name]}
    kept = [
        (isinstance(setup.structure, PotLimit), Phrase("pot-limit", "пот-лимит")),
        (record.runouts > 1, Phrase("further boards", "дополнительные борды")),
        ("cap" in terms, Phrase("the cap", "кэп")),
        ("bomb_pot" in terms, Phrase("the bomb pot", "бомб-пот")),
        ("reverse_blinds" in terms, Phrase("reversed blinds", "обратный порядок блайндов")),
        ("house_money" in terms, _HOUSE_MONEY),
        (bool(record.side_payments), _PAYMENTS),
    ]
    return (_SIDEPOTS_OWN(what=what) for holds, what in kept if holds)


def _losses(settled: Settled, target: str, text: str) -> Iterator[Fact]:
    record, setup = settled.record, settled.hand.setup
    kinds = {each.kind for each in settled.side_payments} - {"cash_out", "given_up"}
    if kinds and target == "ohh":
        yield _SIDEPOTS_OWN(what=_PAYMENTS)
    elif kinds:
        yield Phrase(
            "bounties, insurance and time bank payments: left out",
            "баунти, страховка и плата за тайм-банк: пропущены",
        )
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
    if not settled.is_exact:
        yield Phrase(
            "winnings that the bets do not add up to: written as the rules give them",
            "выигрыши, не сходящиеся со ставками: записаны по правилам",
        )
    if any(action.note and not action.cards for action in record.actions):
        yield Phrase("commentary: left out", "комментарии: пропущены")
    if played_at(record.details) is None:
        yield Phrase("no date: written as 1 January 2000", "нет даты: записано 1 января 2000 года")
