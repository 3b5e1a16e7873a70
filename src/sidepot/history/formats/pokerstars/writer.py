"""Writing a hand as PokerStars text, which trackers import."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, Final

from sidepot.cards import format_cards
from sidepot.game import events
from sidepot.game.dealer import Held
from sidepot.game.layout import BOARD_SIZES
from sidepot.game.legal import Street
from sidepot.history.formats.own_terms import with_terms_if_needed
from sidepot.history.formats.pokerstars import (
    OWN_CARDS,
    OWN_EVENT,
    OWN_NAMES,
    OWN_NUMBER,
    OWN_TERMS,
)
from sidepot.history.formats.pokerstars.header import level_numeral
from sidepot.history.formats.writing import (
    HOUSE_MONEY,
    ONLY_SIDEPOT_READS,
    Export,
    PaidHand,
    Writable,
    losses_of,
)
from sidepot.history.records.clock import NO_DATE, eastern, played_at
from sidepot.history.records.event import event_json
from sidepot.history.records.money import SIGNS, currency_code
from sidepot.history.records.record import CASHING_OUT, NUMBER, UNNAMED, Figure
from sidepot.history.referee.audit import Audit
from sidepot.language.phrase import Phrase, printable
from sidepot.rules.structures import FixedLimit, NoLimit, PotLimit
from sidepot.words.hands import hand_name

_GAMES: Final = {NoLimit.name: "No Limit", PotLimit.name: "Pot Limit", FixedLimit.name: "Limit"}
_RUNS: Final = ("FIRST ", "SECOND ", "THIRD ")
_POSTS: Final[dict[events.PostKind, str]] = {
    "ante": "the ante",
    "big_blind_ante": "the ante",
    "bomb_pot": "the ante",
    "small_blind": "small blind",
    "big_blind": "big blind",
    "straddle": "straddle",
    "post": "big blind",
    "dead": "small blind",
}
_BUY_IN: Final = r"Freeroll|[$€£₹]?[0-9.]+(?:\+[$€£₹]?[0-9.]+){1,2}(?: [A-Z]{3})?"

_LONGEST_NAME: Final = 60
_MISLEADING: Final = re.compile(
    r"\*\*|\[[2-9TJQKA][cdhs]|\| |[№\ufeff]|#\S*:|:(?!\S)|(?:Hand|Game|Tournament) #"
    r"|(?:#|[º°]|Nr\.)[\w -]*:|said[,:]|\bin chips"
    r"|(?:won|collected|bet|Risk|Cashout) \(|\((?:button|small blind|big blind)"
    r"|(?:^|\s)(?:collected|cashed out|showed|mucked|folded|(?:is )?sit(?:s|ting) out)\b"
    r"|^(?:Seat|Dealt|Uncalled|Total|Sidepot|Table|Cash|Hand) |Seat #?\d|Total pot|Dealt to"
    r"|Uncalled bet|^(?:Dealt|Seat)$",
    re.IGNORECASE,
)


def to_pokerstars(hand: Writable) -> str:
    """One finished hand, with the blank lines that part it from the next."""
    return _text(PaidHand(hand))


def export(found: Audit) -> Export:
    paid = PaidHand(found)
    text = _text(paid)
    losses = list(losses_of(paid, f"\n{OWN_TERMS}" in text))
    if any(each.kind not in CASHING_OUT for each in paid.side_payments):
        losses.append(Phrase("bonuses, bounties, insurance and time bank payments: left out"))
    if f"\n{OWN_CARDS}" in text:
        losses.append(ONLY_SIDEPOT_READS(what=Phrase("other players' unshown cards")))
    if f"\n{OWN_NAMES}" in text:
        losses.append(Phrase("names that read as a part of the format: written with underscores"))
    if paid.hand.setup.house_money:
        losses.append(ONLY_SIDEPOT_READS(what=HOUSE_MONEY))
    return Export(text, paid.net_with(CASHING_OUT), losses)


def _text(paid: PaidHand) -> str:
    lines = list(_Writer(paid).lines())

    def write(terms: object) -> str:
        return "\n".join([*lines, OWN_TERMS + json.dumps(terms)] if terms else lines) + "\n" * 4

    return with_terms_if_needed(paid, "pokerstars", write)


class _Writer:
    def __init__(self, paid: PaidHand) -> None:
        self.paid, self.record, self.result = paid, paid.record, paid.result
        self.setup, self.names = paid.hand.setup, _safe_names(paid.names)
        self.events = paid.hand.events
        self.code = "" if self.record.tournament else currency_code(self.record.currency)
        self.sign = SIGNS.get(self.code, "$" if self.code else "")
        self.by_number = sorted(range(len(self.names)), key=paid.seat_numbers.__getitem__)
        self.is_showdown = len(self.names) - len(self.result.folded) > 1
        self.folds: dict[int, Street] = {}

    def lines(self) -> Iterator[str]:
        paid = self.paid
        numbers, stacks = paid.seat_numbers, paid.stacks
        yield self._header()
        table = _safe_name(printable(str(self.record.details.get("table", UNNAMED))))
        play = "" if self.code or self.record.tournament else " (Play Money)"
        yield f"Table '{table}' {paid.table_size}-max{play} Seat #{numbers[-1]} is the button"
        for seat in self.by_number:
            yield f"Seat {numbers[seat]}: {self.names[seat]} ({self.money(stacks[seat])} in chips)"
        yield from self._posts()
        yield "*** HOLE CARDS ***"
        yield from self._hole_cards()
        yield from self._streets()
        yield from self._payout()
        yield from self._summary()
        yield from self._own_lines()

    def money(self, units: Figure) -> str:
        amount = Fraction(units, 10**self.record.decimals)
        if amount.denominator == 1:
            return f"{self.sign}{amount.numerator}"
        whole, _, part = f"{Decimal(amount.numerator) / amount.denominator:f}".partition(".")
        return f"{self.sign}{whole}.{part:0<2}"

    def _header(self) -> str:
        record, structure = self.record, self.setup.structure
        own = record.site == "PokerStars" and re.fullmatch("[0-9]{1,18}", record.id)
        number = record.id if own else self.paid.stable_number()
        sizes = structure.small_blind, structure.big_blind
        sizes = structure.bet_sizes if isinstance(structure, FixedLimit) else sizes
        stakes = "/".join(map(self.money, sizes))
        stakes += f" - {self.money(self.setup.cap)} Cap - " if self.setup.cap else ""
        stakes += f" {self.code}" if re.fullmatch("[A-Z]{3}", self.code) else ""
        game = f" Hold'em {_GAMES[structure.name]} "
        if record.tournament:
            event = str(record.details.get("event"))
            buy_in = event if re.fullmatch(_BUY_IN, event) else "0+0"
            tournament = re.sub("[^0-9]", "", record.tournament) or "1"
            level = level_numeral(record.details.get("level"))
            game = f"Tournament #{tournament}, {buy_in}{game}- Level {level} "
        played = (played_at(record.details) or NO_DATE).astimezone(eastern())
        return f"PokerStars Hand #{number}: {game}({stakes}) - {played:%Y/%m/%d %H:%M:%S} ET"

    def _posts(self) -> Iterator[str]:
        setup, blind = self.setup, self.setup.structure.big_blind
        if setup.house_money:
            yield f"Cash Drop to Pot : total {self.money(setup.house_money)}"
        said: dict[tuple[int, str], tuple[int, bool]] = {}
        live = [0] * len(self.names)
        for event in self.events:
            if isinstance(event, events.Posted):
                seat, words, amount = event.seat, _POSTS[event.kind], event.amount
                if words == "the ante":
                    amount += said.get((seat, words), (0,))[0]
                elif event.kind != "dead":
                    live[seat] = amount = live[seat] + amount
                elif dict(setup.posts).get(seat) == live[seat] == blind and seat > 1:
                    del said[seat, "big blind"]
                    words, amount = "small & big blinds", amount + blind
                elif (seat, words) in said:
                    words = "missed blind"
                said[seat, words] = amount, event.all_in
        if setup.small_blind_seat is not None and not setup.structure.small_blind:
            said = {(setup.small_blind_seat, "small blind"): (0, False)} | said
        for (seat, words), (amount, all_in) in said.items():
            yield (
                f"{self.names[seat]}: posts {words} {self.money(amount)}"
                + " and is all-in" * all_in
            )

    def _hole_cards(self) -> Iterator[str]:
        """Trackers take whoever is dealt to for the hero."""
        hero = self.record.hero
        if hero is not None and any(cards := self.paid.hand.hole_cards[hero]):
            yield f"Dealt to {self.names[hero]} {_cards(cards)}"

    def _own_lines(self) -> Iterator[str]:
        """What the lines above have no place for, such as the cards that were never shown."""
        paid, numbers = self.paid, self.paid.seat_numbers
        seen = paid.hand.view().hole_cards
        hidden = {
            numbers[seat]: format_cards(cards)
            for seat, cards in enumerate(paid.hand.hole_cards)
            if seat != self.record.hero and seat not in self.result.mucked
            if not set(cards) <= {*seen[seat], None}
        }
        if hidden:
            yield OWN_CARDS + json.dumps(hidden)
        pairs = zip(numbers, paid.names, self.names, strict=True)
        if changed := {number: name for number, name, written in pairs if name != written}:
            yield OWN_NAMES + _escaped_json(changed)
        if event := event_json(self.record):
            yield OWN_EVENT + _escaped_json(event)
        # The first line has a made-up id, and players know a hand by its number at their table.
        at_table = self.record.details.get(NUMBER, "" if self.record.site else self.record.id)
        if re.fullmatch("[1-9][0-9]{0,8}", str(at_table)):
            yield f"{OWN_NUMBER}{at_table}"

    def _streets(self) -> Iterator[str]:
        street, boards = Street.PREFLOP, self.result.boards
        for event in self.events:
            name = self.names[getattr(event, "seat", 0)]
            match event:
                case events.Folded(seat):
                    self.folds[seat] = street
                    yield f"{name}: folds"
                case events.Checked():
                    yield f"{name}: checks"
                case events.Called(amount=amount):
                    yield f"{name}: calls {self.money(amount)}{self._all_in(event)}"
                case events.Raised(to=to, by=by):
                    action = "bets" if event.is_bet else f"raises {self.money(by)} to"
                    yield f"{name}: {action} {self.money(to)}{self._all_in(event)}"
                case events.BetReturned(amount=amount):
                    yield f"Uncalled bet ({self.money(amount)}) returned to {name}"
                case events.BoardDealt(street, cards, run):
                    before = boards[run][: BOARD_SIZES[street - 1]]
                    parted = len({board[: BOARD_SIZES[street]] for board in boards}) > 1
                    title = f"{_RUNS[run] if parted or run else ''}{street.name}"
                    yield f"*** {title} *** {_cards(before) + ' ' if before else ''}{_cards(cards)}"

    def _all_in(self, event: events.Called | events.Raised) -> str:
        cap, setup = self.setup.cap, self.setup
        if event.all_in and cap and setup.stacks[event.seat] > cap + setup.structure.ante:
            return f" and has reached the {self.money(cap)} cap"
        return " and is all-in" * event.all_in

    def _payout(self) -> Iterator[str]:
        paid, result, names = self.paid, self.result, self.names
        runs = sorted({share.run for share in paid.shares})
        gone = {*result.folded, *(hand.seat for hand in result.shown)}
        gone.update(share.seat for share in paid.shares)
        # R20: the order of the mucks can decide a side pot.
        losers = [event.seat for event in self.events if isinstance(event, events.Mucked)]
        losers += sorted({*range(len(names))} - gone - {*losers})
        for run in runs:
            if self.is_showdown:
                yield f"*** {_RUNS[run] if len(runs) > 1 else ''}SHOW DOWN ***"
            for shown in result.shown if self.is_showdown else ():
                what = hand_name(shown.rankings[run])
                yield f"{names[shown.seat]}: shows {_cards(shown.cards)} ({what})"
            yield from (f"{names[seat]}: mucks hand" for seat in losers if not run)
            for seat, amount, pot, on in sorted(paid.shares, key=lambda share: -share.pot):
                if on == run and paid.cash_out(seat) is None:
                    yield f"{names[seat]} collected {self.money(amount)} from {self._pot(pot)}"
        for seat, name in enumerate(names):
            if (price := paid.cash_out(seat)) is not None:
                # The price is what the player got. Trackers need to see a fee after it.
                fee = f"Cash Out Fee {self.money(0)}"
                yield f"{name} cashed out the hand for {self.money(price)} | {fee}"
        at_showdown = {shown.seat for shown in result.shown if self.is_showdown}
        for seat, cards in enumerate(paid.hand.view().hole_cards):
            if any(cards) and seat not in at_showdown:
                yield f"{names[seat]}: shows {_cards(tuple(filter(None, cards)))}"

    def _pot(self, number: int) -> str:
        pots = len(self.result.pots)
        if not number:
            return "pot" if pots == 1 else "main pot"
        return "side pot" if pots == 2 else f"side pot-{number}"

    def _summary(self) -> Iterator[str]:
        paid, pots, boards = self.paid, self.result.pots, self.result.boards
        total = sum(pot.amount for pot in pots)
        sizes = [
            f" {self._pot(pot).capitalize()} {self.money(paid.pot_paid(pot))}."
            for pot in range(len(pots) if len(pots) > 1 else 0)
        ]
        rake = self.money(total - sum(paid.payouts))
        yield "*** SUMMARY ***"
        yield f"Total pot {self.money(total)}{''.join(sizes)} | Rake {rake}"
        if len(boards) > 1:
            yield f"Hand was run {'twice' if len(boards) == 2 else 'three times'}"
        for run, board in enumerate(filter(None, boards)):
            yield f"{_RUNS[run] if len(boards) > 1 else ''}Board {_cards(board)}"
        for seat in self.by_number:
            name = self.names[seat] + self._positions(seat)
            yield f"Seat {paid.seat_numbers[seat]}: {name} {self._fate(seat)}"

    def _positions(self, seat: int) -> str:
        setup = self.setup
        places: dict[str, int | None] = {"button": setup.button}
        if not setup.bomb_pot:
            places |= {"small blind": setup.small_blind_seat, "big blind": setup.big_blind_seat}
        return "".join(f" ({name})" for name, holder in places.items() if holder == seat)

    def _fate(self, seat: int) -> str:
        paid, result = self.paid, self.result
        if seat in self.folds:
            if street := self.folds[seat]:
                return f"folded on the {street.name.capitalize()}"
            idle = result.paid[seat] <= self.setup.structure.ante
            return "folded before Flop" + " (didn't bet)" * idle
        own = [share for share in paid.shares if share.seat == seat]
        shown = next((hand for hand in result.shown if hand.seat == seat), None)
        if shown is None or not self.is_showdown:
            cards = paid.hand.hole_cards[seat]
            fate = f"collected ({self.money(paid.payouts[seat])})" if own else "mucked"
            if seat in result.mucked and any(cards):
                fate = f"mucked {_cards(tuple(filter(None, cards)))}" + f" and {fate}" * bool(own)
        else:
            outcomes = []
            for run, ranking in enumerate(shown.rankings):
                won = [share.amount for share in own if share.run == run]
                outcome = f"won ({self.money(sum(won))})" if won else "lost"
                outcomes.append(f"and {outcome} with {hand_name(ranking)}")
            fate = f"showed {_cards(shown.cards)} {', '.join(outcomes)}"
        if paid.cash_out(seat) is None:
            return fate
        return fate + (" (pot not awarded as player cashed out)" if own else " (cashed out).")


def _cards(cards: Held) -> str:
    return f"[{format_cards(cards, ' ')}]"


def _safe_name(name: str) -> str:
    """The name as it is, or with underscores for its spaces and signs."""
    name = name[:_LONGEST_NAME].strip()
    return re.sub(r"\W", "_", name) + "_" if _MISLEADING.search(name) else name


def _safe_names(names: Sequence[str]) -> list[str]:
    """No two alike. A name that needs no change keeps its place before one that does."""
    written = [_safe_name(name) for name in names]
    for seat, name in enumerate(names):
        while written[seat] != name and written.count(written[seat]) > 1:
            written[seat] += "_"
    return written


def _escaped_json(values: Mapping[Any, object]) -> str:
    """JSON in which no word or sign of a name is left for another program to find."""

    def escaped(value: object) -> str:
        if not isinstance(value, str):
            return json.dumps(value)
        units = value.encode("utf-16-be", "replace").hex()
        return '"' + "".join(f"\\u{units[at : at + 4]}" for at in range(0, len(units), 4)) + '"'

    pairs = (f'"{key}": {escaped(value)}' for key, value in values.items())
    return f"{{{', '.join(pairs)}}}"
