"""The facts of one player's part in one hand, which statistics count and filters test."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import Final, NamedTuple, cast

from sidepot.game.hand import Hand
from sidepot.game.legal import Street
from sidepot.game.result import Result
from sidepot.game.setup import Setup
from sidepot.game.tallies import TAKEN, play_of
from sidepot.history.records.anonymous import lasting_names
from sidepot.history.records.clock import NO_DATE, played_at
from sidepot.history.records.money import currency_code
from sidepot.history.records.record import (
    CASHING_OUT,
    Figure,
    Record,
    is_tournament,
    site_and_table,
)
from sidepot.history.referee.audit import Audit
from sidepot.odds.all_in import expected_payouts
from sidepot.odds.combos import COMBOS, combo_of
from sidepot.rules.structures import NoLimit

CHIPS: Final = "chips"
TOURNAMENT_CHIPS: Final = "tournament chips"
# An index stores places in these two.
POSITIONS: Final = ("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB")
POTS: Final = ("walk", "limped", "raised", "3bet", "4bet", "bomb")
NO_CARDS: Final = len(COMBOS)
NO_TIME: Final = -(2**62)
EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)

_LOJACK, _BUTTON, _SMALL_BLIND, _BIG_BLIND = map(POSITIONS.index, ("LJ", "BTN", "SB", "BB"))
_WALK, _LIMPED, _FOUR_BET, _BOMB = map(POTS.index, ("walk", "limped", "4bet", "bomb"))
_ENTERED: Final = TAKEN["vpip"]


class Game(NamedTuple):
    """Where a hand was played, and for what."""

    site: str
    unit: str
    """A currency's code, `CHIPS` or `TOURNAMENT_CHIPS`."""
    small_blind: int
    big_blind: int
    decimals: int
    is_plain: bool
    """No-limit, without antes, straddles or a bomb pot."""

    @property
    def blinds(self) -> tuple[Decimal, Decimal]:
        small, big = Decimal(self.small_blind), Decimal(self.big_blind)
        return small.scaleb(-self.decimals), big.scaleb(-self.decimals)

    @property
    def stakes(self) -> str:
        """Such as `0.05/0.10` or `1/2`, however many decimals the record has."""
        places = (max(0, -int(blind.normalize().as_tuple().exponent)) for blind in self.blinds)
        return "/".join(
            f"{blind:.{needed and max(2, needed)}f}"
            for blind, needed in zip(self.blinds, places, strict=True)
        )


class Seat(NamedTuple):
    seat: int
    player: str
    is_hero: bool
    game: Game
    time: int
    """Seconds since 1970, or `NO_TIME`."""
    players: int
    pot: int
    """Its kind: a place in `POTS`."""
    pot_bb: float
    position: int
    """A place in `POSITIONS`."""
    combo: int
    """The hole cards, or `NO_CARDS`."""
    stack_bb: float
    """At the start, as far as another player could match it."""
    street: int
    flags: int
    bets: int
    calls: int
    """These four are as in `Play`."""
    net: Figure
    """In minor units, after the rake, with cash-outs and other side payments."""
    net_bb: float

    @property
    def played(self) -> datetime | None:
        """`time`, in UTC."""
        return None if self.time == NO_TIME else EPOCH + timedelta(seconds=self.time)


def seats_of(audit: Audit) -> list[Seat]:
    """Nothing, unless the hand is sound."""
    if (net := audit.net) is None:
        return []
    record, hand = cast(Record, audit.record), cast(Hand, audit.hand)
    setup, players = hand.setup, len(net)
    game, played = _game_of(record, setup), played_at(record.details)
    time = NO_TIME if played in (None, NO_DATE) or not played else int(played.timestamp())
    flags, bets, calls, streets, raises = play_of(hand.events, players)
    if setup.bomb_pot:
        pot = _BOMB
    elif raises or any(streets) or any(each & _ENTERED for each in flags):
        pot = min(_LIMPED + raises, _FOUR_BET)
    else:
        pot = _WALK
    blind, names, holes = game.big_blind, names_of(record), hand.hole_cards
    pot_bb = sum(cast(Result, hand.result).paid) / blind
    positions = positions_of(players, setup.small_blind_seat, setup.big_blind_seat)
    deepest = sorted(setup.stacks)[-2]
    return [
        Seat(
            seat,
            names[seat],
            seat == record.hero or seat in record.other_heroes,
            game,
            time,
            players,
            pot,
            pot_bb,
            positions[seat],
            combo_of(*hole) if len(hole := holes[seat]) == 2 and None not in hole else NO_CARDS,  # type: ignore[arg-type]
            min(stack, deepest) / blind,
            streets[seat],
            flags[seat],
            bets[seat],
            calls[seat],
            net[seat],
            float(net[seat] / blind),
        )
        for seat, stack in enumerate(setup.stacks)
    ]


def names_of(record: Record) -> tuple[str, ...]:
    """By seat, with `Player 1` and so on for those that the record lacks."""
    names = lasting_names(record) or ("",) * len(record.setup.stacks)
    if all(names):
        return names
    return tuple(name or f"Player {seat + 1}" for seat, name in enumerate(names))


@cache
def positions_of(players: int, small_blind: int | None, big_blind: int) -> tuple[int, ...]:
    """By seat. They count back from the button, but a lojack who speaks first is under the gun."""
    others = [seat for seat in range(players) if seat not in (small_blind, big_blind)]
    late = list(range(_LOJACK + (len(others) == 4), _BUTTON + 1))[-len(others) :]
    named = dict(zip(others, [*range(len(others) - len(late)), *late], strict=False))
    named[big_blind] = _BIG_BLIND
    if small_blind is not None:
        named[small_blind] = _BUTTON if small_blind == players - 1 else _SMALL_BLIND
    return tuple(named[seat] for seat in range(players))


def luck_of(audit: Audit) -> list[float]:
    """By seat, in whole units: what an all-in of known hands brought above its expected value."""
    record, hand = cast(Record, audit.record), cast(Hand, audit.hand)
    result = cast(Result, hand.result)
    luck = [0.0] * len(result.payouts)
    if hand.last_betting_street == Street.RIVER or len(result.pots[0].eligible) < 2:
        return luck
    if (expected := expected_payouts(hand, compiled=False)) is None:
        return luck
    paid = zip(result.payouts, expected.payouts, strict=True)
    luck = [(won - due) / 10**record.decimals for won, due in paid]
    for seat, kind, _ in audit.side_payments:
        if kind in CASHING_OUT:
            luck[seat] = 0  # the hand was sold before the cards came
    return luck


_shared_game: Final = lru_cache(maxsize=256)(Game)  # one object pickles and compares faster


def _game_of(record: Record, setup: Setup) -> Game:
    stakes = setup.structure
    has_extras = stakes.ante or stakes.big_blind_ante or setup.straddles or setup.bomb_pot
    return _shared_game(
        site_and_table(record)[0],
        TOURNAMENT_CHIPS if is_tournament(record) else currency_code(record.currency) or CHIPS,
        stakes.small_blind,
        stakes.big_blind,
        record.decimals,
        isinstance(stakes, NoLimit) and not has_extras,
    )
