"""Each player's results and style over many hands."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Final, cast

from sidepot.checks import check_kind
from sidepot.game.hand import Hand
from sidepot.game.legal import Street
from sidepot.game.result import Result
from sidepot.game.tallies import Tally, tally_hand
from sidepot.history.records.money import MAX_DECIMALS, currency_code
from sidepot.history.records.record import CASHING_OUT, Record
from sidepot.history.referee.audit import Audit
from sidepot.history.repeats import Repeats, mark_of
from sidepot.odds.all_in import expected_payouts
from sidepot.odds.warm_up import Notice, compiled_if_it_pays

CHIPS: Final = "chips"
TOURNAMENT_CHIPS: Final = "tournament chips"
_PLACES: Final = MAX_DECIMALS + 2  # and a split chip


@dataclass(slots=True, repr=False)
class PlayerStats:
    """One name's hands in one unit: a currency's code, `chips` or `tournament chips`.

    A rate is None where the player never had the chance.
    """

    player: str
    unit: str
    _tally: Tally = field(default_factory=Tally)
    _net: int = 0
    _big_blinds: float = 0
    """The net, with each hand's counted in its own big blinds."""
    _luck: float = 0
    """What all-ins brought above their expected value."""

    def __repr__(self) -> str:
        return f"<PlayerStats {self.player!r}, hands {self.hands}, net {self.net} {self.unit}>"

    @property
    def hands(self) -> int:
        return self._tally.hands

    @property
    def net(self) -> Decimal:
        """Exact, after the rake, with cash-outs and other side payments."""
        whole, part = divmod(abs(self._net), 10**_PLACES)
        digits = f"{whole}.{part:0{_PLACES}}".rstrip("0").rstrip(".")
        return Decimal(f"-{digits}" if self._net < 0 else digits)

    @property
    def adjusted_net(self) -> float:
        """The net if every all-in had paid its expected value."""
        return float(self.net) - self._luck

    @property
    def bb_per_100(self) -> float:
        return 100 * self._big_blinds / self.hands if self.hands else 0

    @property
    def vpip(self) -> float | None:
        """How often the player called or raised before the flop. Rates run from 0 to 1."""
        return self._tally.vpip

    @property
    def pfr(self) -> float | None:
        return self._tally.pfr

    @property
    def three_bet(self) -> float | None:
        return self._tally.three_bet

    @property
    def aggression(self) -> float | None:
        """Bets and raises for each call, after the flop."""
        return self._tally.aggression

    @property
    def went_to_showdown(self) -> float | None:
        return self._tally.went_to_showdown

    @property
    def won_at_showdown(self) -> float | None:
        return self._tally.won_at_showdown


class Totals:
    """By unit and name."""

    def __init__(self) -> None:
        self._players: dict[tuple[str, str], PlayerStats] = {}

    def add(self, more: Iterable[PlayerStats]) -> None:
        for each in more:
            if (total := self._players.get((each.unit, each.player))) is None:
                total = self._players[each.unit, each.player] = PlayerStats(each.player, each.unit)
            total._tally += each._tally
            total._net += each._net
            total._big_blinds += each._big_blinds
            total._luck += each._luck

    def in_order(self) -> list[PlayerStats]:
        return sorted(
            self._players.values(), key=lambda each: (each.unit, -each.hands, each.player)
        )


def stats(audits: Iterable[Audit]) -> list[PlayerStats]:
    """By unit, the most hands first. Each sound hand counts once: `stats(check("folder"))`."""
    totals, repeats = Totals(), Repeats()
    for audit in audits:
        check_kind(audit, Audit, "stats takes audits, as check gives them")
        if audit.ok and audit.record and repeats.is_new(mark_of(audit.record)):
            totals.add(stats_of(audit))
    return totals.in_order()


def stats_of(audit: Audit, compiling: Notice = nullcontext) -> Iterator[PlayerStats]:
    """Of one hand, by seat."""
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
            name, unit, tally, round(net[seat] * scale), float(net[seat] / blind), lucky
        )


def _luck(audit: Audit, hand: Hand, compiling: Notice) -> list[float] | None:
    """By seat. None unless known hands were all-in with cards to come."""
    result = cast(Result, hand.result)
    if hand.last_betting_street == Street.RIVER or len(result.pots[0].eligible) < 2:
        return None
    with compiled_if_it_pays(hand.last_betting_street == Street.PREFLOP, compiling) as compiled:
        expected = expected_payouts(hand, compiled=compiled)
    if expected is None:
        return None
    luck = [won - due for won, due in zip(result.payouts, expected.payouts, strict=True)]
    for seat, kind, _ in audit.side_payments:
        if kind in CASHING_OUT:
            luck[seat] = 0  # the hand was sold before the cards came
    return luck
