"""Reading one OHH object."""

import json
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Any, Final

from sidepot.errors import CardError
from sidepot.game.dealer import Held
from sidepot.game.layout import BOARD_SIZES
from sidepot.history.formats.draft import Draft, Move
from sidepot.history.formats.lines import (
    MAX_STEPS,
    TooFineError,
    in_fewest_decimals,
    not_seated,
    not_understood,
    read_cards,
    too_many_steps,
    wrong_field,
)
from sidepot.history.formats.ohh import BET_TYPES, OURS, PLAY_MONEY, STREETS
from sidepot.history.formats.positions import UNCAPPED_RULES, Post
from sidepot.history.records.clock import utc_details
from sidepot.history.records.entry import Entry, OtherGame, UnreadableError
from sidepot.history.records.event import EVENT
from sidepot.history.records.money import BOUNTIES, currency_code
from sidepot.history.records.record import PAYMENT_KINDS, SidePayment
from sidepot.history.records.statement import SeatAmount
from sidepot.language.phrase import Phrase
from sidepot.rules.structures import FixedLimit
from sidepot.words.refusals import explain_card_error

_POSTS: Final[dict[str, Any]] = {
    "post ante": "ante",
    "post sb": "small",
    "post bb": "big",
    "straddle": "straddle",
    "post dead": "dead",
    "post extra blind": "live",
}
_BETS: Final[dict[str, Any]] = {
    "fold": "fold", "check": "check", "call": "call", "bet": "add", "raise": "add",
}  # fmt: skip
_AS_TOTALS: Final[dict[str, Any]] = {"call": "call_to", "add": "raise_to"}
# Chips that are added play from the next hand, and a payout repeats what the pots say.
_OUTSIDE: Final = ("added chips", "sits down", "stands up", "payout")
_NOT_MONEY: Final = ("", "CHIPS", "PLAY", "PM", "T$", "XXX", "NONE", PLAY_MONEY, "PPC")
_NOISE: Final = Decimal("1e-9")  # of binary floats, as in 0.30000000000000004


def read_hand(text: str, line: int) -> Entry:
    try:
        whole = json.loads(text, parse_float=Decimal, strict=False)
    except (ValueError, RecursionError) as error:
        why, lines = getattr(error, "msg", str(error)[:80]), getattr(error, "lineno", 1)
        not_json = Phrase("This is not valid OHH (JSON): {why}.")
        return UnreadableError(not_json(why=why), line + lines - 1)
    fields = whole.get("ohh", whole)
    if not isinstance(fields, dict) or not isinstance(game := fields.get("game_type"), str):
        return wrong_field("game_type", line)
    id = str(fields.get("game_number") or whole.get("id") or "")
    if re.sub("[^a-z0-9]", "", game.lower()) not in ("holdem", "texasholdem"):
        return OtherGame(game[:60], line, id)
    currency = str(fields.get("currency") or "")
    if currency.upper() in _NOT_MONEY or fields.get("tournament") is True:
        currency = ""
    read = partial(_read, fields, text, line, id, currency_code(currency))
    ours = fields.get(OURS)
    decimals = ours.get("decimals") if isinstance(ours, dict) else None
    return in_fewest_decimals(
        read, id, line, decimals if type(decimals) is int else 2 * bool(currency)
    )


def _read(fields: Any, text: str, line: int, id: str, currency: str, decimals: int) -> Entry:
    draft = Draft(str(fields.get("site_name") or ""), id, line, decimals)
    draft.currency = currency
    hand = _HandObject(draft, text)
    try:
        hand.read(fields)
    except CardError as error:
        raise UnreadableError(explain_card_error(error), hand.line) from None
    # Exports list the players who sit out, and not all of them say so.
    return draft.record(hand.absent if draft.statement.line else ())


def _whole(value: object) -> object:
    """A seat or an id that was written as `3.0` or `"3"`."""
    found = re.fullmatch(r"([0-9]{1,9})(\.0)?", str(value)) if type(value) is not int else None
    return int(found[1]) if found else value


class _HandObject:
    def __init__(self, draft: Draft, text: str) -> None:
        self.draft, self.text, self.line = draft, text, draft.line
        self.ids: dict[str, int] = {}
        self.absent: list[int] = []
        self._blinds: Counter[int] = Counter()
        self._breaks = [found.start() for found in re.finditer("\n", text)]

    def read(self, fields: dict[str, Any]) -> None:
        draft, table = self.draft, self.draft.table
        limit = self._object(fields, "bet_limit")
        bet_type = str(limit.get("bet_type", "NL")).upper()
        if bet_type not in BET_TYPES:
            raise self._wrong("bet_type")
        table.structure, table.cap = BET_TYPES[bet_type], self._units(limit, "bet_cap") or None
        table.small_blind = self._units(fields, "small_blind_amount")
        table.big_blind = self._units(fields, "big_blind_amount")
        table.button = seat if type(seat := _whole(fields.get("dealer_seat"))) is int else None
        table.rules, said = UNCAPPED_RULES, draft.statement
        said.omits_returns = said.omits_given_up = said.trims_bets = True
        size, name = fields.get("table_size"), fields.get("table_name")
        draft.details = utc_details(fields.get("start_date_utc"))
        draft.details |= {"seat_count": size} if type(size) is int else {}
        draft.details |= {"table": name} if name and isinstance(name, str) else {}
        if fields.get("tournament") is True:
            info = self._object(fields, "tournament_info")
            draft.tournament = str(info.get("tournament_number") or "?")
            if info.get("bounty_fee_amount") or "Bounty" in str(info.get("flags")):
                draft.details[BOUNTIES] = True
        self._players(fields)
        draft.hero = self.ids.get(str(_whole(fields.get("hero_player_id"))))
        self._rounds(fields, as_totals="ten-four" in draft.site.lower())
        self._pots(fields)
        self._ours(self._object(fields, OURS))
        if table.structure == FixedLimit.name and self._blinds_are_bet_sizes():
            table.small_blind, table.big_blind = 0, table.small_blind

    def _blinds_are_bet_sizes(self) -> bool:
        """Some exports give the stakes of a limit game where the blinds belong."""
        table = self.draft.table
        bigs = [
            amount
            for who, kind, amount, _ in table.posts
            if kind == "big" and table.players[who].stack > 2 * table.big_blind
        ]
        return bigs[:1] == [table.small_blind] and table.small_blind < table.big_blind

    def _players(self, fields: dict[str, Any]) -> None:
        for player in self._objects(fields, "players"):
            id, seat = str(_whole(player.get("id"))), _whole(player.get("seat"))
            if type(seat) is not int or id in self.ids or "starting_stack" not in player:
                raise self._wrong("players")
            stack = self._units(player, "starting_stack")
            self.ids[id] = who = self.draft.seat(seat, str(player.get("name") or ""), stack)
            self.absent.append(who)
            if cards := self._cards(player):
                self.draft.deal(who, cards, self.line)

    def _rounds(self, fields: dict[str, Any], as_totals: bool) -> None:
        draft, lines, dealt = self.draft, self._lines("action"), [0] * len(STREETS)
        streets = self._lines("street")
        for each in self._objects(fields, "rounds"):
            self.line = next(streets)
            if (name := str(each.get("street")).capitalize()) not in STREETS:
                raise self._wrong("street")
            street, cards = STREETS.index(name), self._cards(each)
            if cards and name in STREETS[1:-1]:
                # Some exports repeat the board so far. A street that comes again is another board.
                old = BOARD_SIZES[street - 1] if len(cards) == BOARD_SIZES[street] else 0
                run = dealt[street]
                draft.deal_board(street, run, cards[:old], cards[old:], self.line)
                dealt[street] += 1
            for action in self._objects(each, "actions"):
                self.line = next(lines)
                self._action(action, as_totals)
                if len(draft.moves) + len(draft.table.posts) > MAX_STEPS:
                    raise too_many_steps(self.line)

    def _action(self, action: dict[str, Any], as_totals: bool) -> None:
        draft, line, name = self.draft, self.line, str(action.get("action")).lower().strip(" .")
        if name == "player adjustment":
            amount = self._units(action, "amount", signed=True)
            draft.payments.append(SidePayment(self._who(action), "adjustment", amount))
            return
        amount, cards = self._units(action, "amount"), self._cards(action)
        if name == "add to pot":
            draft.table.house_money += amount
            return
        if name in _OUTSIDE:
            return
        who = self._who(action)
        if name in _BETS:
            kind = _BETS[name]
            if amount and kind in ("fold", "check") and not as_totals:
                raise not_understood(f"{action['action']} {action['amount']}", line)
            kind = _AS_TOTALS.get(kind, kind) if as_totals else kind
            draft.moves.append(Move(kind, who, line, amount, all_in=action.get("is_allin") is True))
        elif name in _POSTS:
            kind = _POSTS[name]
            if kind in ("straddle", "live") and not as_totals:
                amount += self._blinds[who]
            if kind in ("small", "big", "straddle"):
                self._blinds[who] = max(self._blinds[who], amount)
            if kind in ("dead", "live") and amount > draft.table.big_blind:
                kind = "both"
            draft.table.posts.append(Post(who, kind, amount, line))
        elif name == "shows cards":
            draft.moves.append(Move("show", who, line, cards=cards))
        elif name in ("dealt cards", "dealt card", "mucks cards"):
            if any(cards):
                draft.deal(who, cards, line)
            if name == "mucks cards":
                draft.moves.append(Move("muck", who, line))
        elif name.startswith("uncalled"):
            draft.statement.returns.append(SeatAmount(who, amount, line))
        elif amount or cards or name == "none":
            raise not_understood(f"{action.get('action')} {action.get('amount', '')}", line)

    def _pots(self, fields: dict[str, Any]) -> None:
        draft, statement = self.draft, self.draft.statement
        pots, lines, left = self._objects(fields, "pots"), self._lines("win_amount"), []
        self.line = next(self._lines("pots"))
        statement.line = self.line if any(pot.get("player_wins") for pot in pots) else 0
        statement.pot = 0
        if all(type(pot.get("number")) is int for pot in pots):
            pots.sort(key=lambda pot: pot["number"])
        for number, pot in enumerate(pots):
            rake = self._units(pot, "rake") + self._units(pot, "jackpot")
            statement.pot += self._units(pot, "amount")
            draft.table.rake += rake
            left.append(self._units(pot, "amount") - rake)
            for win in self._objects(pot, "player_wins"):
                self.line = next(lines)
                who, amount = self._who(win), self._units(win, "win_amount")
                statement.awards.append(SeatAmount(who, amount, self.line, number))
                if bonus := self._units(win, "bonus_amount"):
                    draft.payments.append(SidePayment(who, "bonus", bonus))
                if cash_out := self._units(win, "cashout_amount"):
                    draft.payments.append(SidePayment(who, "cash_out", cash_out))
                    draft.payments += [SidePayment(who, "given_up", -amount)] * bool(amount)
        if len(left) > 1:
            statement.pots = tuple(left)

    def _ours(self, ours: dict[str, Any]) -> None:
        table = self.draft.table
        table.house_money += self._units(ours, "house_money")  # as release 1 wrote it
        table.big_bet = self._units(ours, "big_bet")
        self.draft.terms = ours.get("terms")
        if event := self._object(ours, "event"):
            self.draft.details[EVENT] = event
        if "side_payments" in ours:  # the same money as above, with what it was paid for
            self.draft.payments = [
                SidePayment(
                    self._who(each), each.get("kind", ""), self._units(each, "amount", True)
                )
                for each in self._objects(ours, "side_payments")
            ]
            if not all(each.kind in PAYMENT_KINDS for each in self.draft.payments):
                raise self._wrong("side_payments")

    def _who(self, fields: dict[str, Any]) -> int:
        if (who := self.ids.get(str(_whole(fields.get("player_id"))))) is None:
            raise not_seated(f"player_id {fields.get('player_id')}", self.line)
        return who

    def _units(self, fields: dict[str, Any], name: str, signed: bool = False) -> int:
        value = fields.get(name) or 0
        if isinstance(value, str) and re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,20})?", value):
            value = Decimal(value)
        if type(value) not in (int, Decimal) or not -(10**15) * signed <= value <= 10**15:
            raise self._wrong(name)
        scale = 10**self.draft.decimals
        units: int = round(value * scale)
        if abs(units - value * scale) > _NOISE * scale:
            raise TooFineError
        return units

    def _cards(self, fields: dict[str, Any]) -> Held:
        cards = fields.get("cards") or ""
        if isinstance(cards, list):
            cards = " ".join(str(card or "??") for card in cards)
        return read_cards(str(cards)[:80].replace("XX", "??").replace("xx", "??"))

    def _object(self, fields: dict[str, Any], name: str) -> dict[str, Any]:
        if not isinstance(value := fields.get(name) or {}, dict):
            raise self._wrong(name)
        return value

    def _objects(self, fields: dict[str, Any], name: str) -> list[dict[str, Any]]:
        values = fields.get(name) or []
        if not isinstance(values, list) or not all(isinstance(each, dict) for each in values):
            raise self._wrong(name)
        if len(values) > MAX_STEPS:
            raise too_many_steps(self.line)
        return values.copy()

    def _lines(self, key: str) -> Iterator[int]:
        """The line of each use of a key, and then the hand's first for ever."""
        for found in re.finditer(rf'"{key}"\s*:', self.text) if self._breaks else ():
            yield self.draft.line + bisect(self._breaks, found.start())
        while True:
            yield self.draft.line

    def _wrong(self, name: str) -> UnreadableError:
        line = max(self.line, next(self._lines(name)))
        return wrong_field(name, line)
