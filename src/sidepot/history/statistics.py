"""Each player's results and style over many hands."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from typing import Final, TypeAlias, cast

from sidepot.game.hand import Hand
from sidepot.game.legal import Street
from sidepot.game.result import Result
from sidepot.game.tallies import Tally, tally_hand
from sidepot.history.records.money import MAX_DECIMALS, currency_code
from sidepot.history.records.record import Record
from sidepot.history.referee.audit import Audit
from sidepot.history.repeats import Repeats, mark_of

CHIPS: Final = "chips"
TOURNAMENT_CHIPS: Final = "tournament chips"
_PLACES: Final = MAX_DECIMALS + 2  # and a split chip
_preflop: Final = count()

Notice: TypeAlias = Callable[[], AbstractContextManager[None]]


@dataclass(slots=True)
class PlayerStats:
    """One name's hands in one unit: a currency's code, `chips` or `tournament chips`."""

    player: str
    unit: str
    tally: Tally = field(default_factory=Tally)
    """VPIP, PFR, 3-bet, aggression and the showdown rates, with the counts behind them."""
    big_blinds: float = 0
    """The net, with each hand's counted in its own big blinds."""
    luck: float = 0
    """What all-ins brought above their expected value."""
    _net: int = field(default=0, repr=False)

    @property
    def hands(self) -> int:
        return self.tally.hands

    @property
    def net(self) -> Decimal:
        """Exact, after the rake, with cash-outs and other side payments."""
        whole, part = divmod(abs(self._net), 10**_PLACES)
        digits = f"{whole}.{part:0{_PLACES}}".rstrip("0").rstrip(".")
        return Decimal(f"-{digits}" if self._net < 0 else digits)

    @property
    def adjusted_net(self) -> float:
        """The net if every all-in had paid its expected value."""
        return float(self.net) - self.luck

    @property
    def bb_per_100(self) -> float:
        return 100 * self.big_blinds / self.hands if self.hands else 0

    def __iadd__(self, other: "PlayerStats") -> "PlayerStats":
        self.tally += other.tally
        self.big_blinds += other.big_blinds
        self.luck += other.luck
        self._net += other._net
        return self


class Ledger(dict[tuple[str, str], PlayerStats]):
    """By unit and name."""

    def add(self, more: Iterable[PlayerStats]) -> None:
        for each in more:
            key = each.unit, each.player
            if key not in self:
                self[key] = PlayerStats(each.player, each.unit)
            self[key] += each

    def in_order(self) -> list[PlayerStats]:
        return sorted(self.values(), key=lambda each: (each.unit, -each.hands, each.player))


def stats(audits: Iterable[Audit]) -> list[PlayerStats]:
    """By unit, the most hands first. Each sound hand counts once: `stats(check("folder"))`."""
    ledger, repeats = Ledger(), Repeats()
    for audit in audits:
        if audit.ok and audit.record and repeats.is_new(mark_of(audit.record)):
            ledger.add(stats_of(audit))
    return ledger.in_order()


def stats_of(audit: Audit, compiling: Notice = nullcontext) -> Iterator[PlayerStats]:
    """Of one hand, by seat. `compiling` is entered around work that may have to be compiled."""
    if (net := audit.net) is None:
        return
    record, hand = cast(Record, audit.record), cast(Hand, audit.hand)
    is_tournament = record.tournament or "level" in record.details  # as PHH tells one
    unit = TOURNAMENT_CHIPS if is_tournament else currency_code(record.currency) or CHIPS
    scale, blind = 10 ** (_PLACES - record.decimals), hand.setup.structure.big_blind
    luck = _luck(audit, hand, compiling)
    for seat, tally in enumerate(tally_hand(hand.events, len(net))):
        name = (record.names and record.names[seat]) or f"Player {seat + 1}"
        lucky = luck[seat] / 10**record.decimals if luck else 0
        yield PlayerStats(
            name, unit, tally, float(net[seat] / blind), lucky, round(net[seat] * scale)
        )


def _luck(audit: Audit, hand: Hand, compiling: Notice) -> list[float] | None:
    """By seat. None unless known hands were all-in with cards to come."""
    result = cast(Result, hand.result)
    if hand._state.last_street_bet == Street.RIVER or len(result.pots[0].eligible) < 2:
        return None
    from sidepot.odds.all_in import PLAIN_ALL_INS, expected_payouts

    compiled = hand._state.last_street_bet == Street.PREFLOP and next(_preflop) >= PLAIN_ALL_INS
    with compiling() if compiled else nullcontext():
        expected = expected_payouts(hand, compiled=compiled)
    if expected is None:
        return None
    luck = [won - due for won, due in zip(result.payouts, expected.payouts, strict=True)]
    for seat, kind, _ in audit.side_payments:
        if kind in ("cash_out", "given_up"):
            luck[seat] = 0  # the hand was sold before the cards came
    return luck
