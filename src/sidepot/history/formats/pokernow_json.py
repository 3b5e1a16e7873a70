"""PokerNow's JSON download. Calls, bets and raises are all totals for the street."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial
from typing import Any, Final, NamedTuple

from sidepot.errors import CardError
from sidepot.game.dealer import Held
from sidepot.history.formats.cutting import pieces_of, starts_of
from sidepot.history.formats.draft import Draft, Move
from sidepot.history.formats.lines import (
    MAX_STEPS,
    TooFineError,
    in_fewest_decimals,
    no_cards,
    not_seated,
    not_understood,
    read_cards,
    seated_twice,
    too_many_steps,
    wrong_field,
)
from sidepot.history.formats.pokernow import SITE
from sidepot.history.formats.pokernow.players import (
    FirstNames,
    Named,
    names_in_hand,
    waiting_for_the_button,
)
from sidepot.history.formats.positions import Post
from sidepot.history.records.clock import time_details
from sidepot.history.records.entry import Entry, OtherGame, UnreadableError
from sidepot.history.records.record import NUMBER
from sidepot.history.records.statement import SeatAmount
from sidepot.language.phrase import Phrase
from sidepot.rules.state import MAX_SEATS

# A quote inside a JSON string is escaped, so no name can imitate these.
_START: Final = re.compile(
    r'\{\s{0,99}(?:"id":\s?"[^"]{0,60}",\s{0,99})?'
    r'"(?:handVersion|number|gameType|ante|cents|smallBlind|bigBlind|dealerSeat|straddleSeat'
    r'|startedAt|doubleBoard|sevenDeuceBounty|players|events)"\s?:'
)
_HERO: Final = re.compile(r'"playerId"\s?:\s?"([^"]{1,60})"')
_PLAYERS: Final = re.compile(r'"players"\s?:\s{0,99}(?=\[)')
_DECODER: Final = json.JSONDecoder(parse_float=Decimal, strict=False)

# The types of events.
_CHECK, _ANTE, _BIG, _SMALL, _MISSED_BIG, _MISSED_SMALL, _STRADDLE, _CALL, _RAISE = range(9)
_BOARD, _AWARD, _FOLD, _SHOW = range(9, 13)
_RETURN: Final = 16
_POSTS: Final[dict[int, Any]] = {
    _ANTE: "ante",
    _BIG: "big",
    _SMALL: "small",
    _MISSED_BIG: "live",
    _MISSED_SMALL: "dead",
    _STRADDLE: "straddle",
}


class DownloadedHand(NamedTuple):
    text: str
    hero: str
    """The id of the player who made the download."""
    first_names: dict[str, str]
    """By id, of those who have taken other names since."""


def split_hands(blocks: Iterable[str]) -> Iterator[tuple[DownloadedHand | UnreadableError, int]]:
    hero, first_names = "", FirstNames()
    for piece in pieces_of(blocks, starts_of(_START)):
        if isinstance(piece, UnreadableError):
            yield piece, piece.line
            continue
        if piece.is_hand:
            renamed = first_names.changed(_players_in(piece.text))
            yield DownloadedHand(piece.text, hero, renamed), piece.line
        if '"hands"' in piece.text and (found := _HERO.search(piece.text)):
            hero = found[1]


def _players_in(text: str) -> list[Named]:
    """Nothing, if they cannot be read. The hand's reader then says why."""
    with suppress(ValueError, RecursionError, AttributeError):
        if found := _PLAYERS.search(text):
            return list(map(_named, _DECODER.raw_decode(text, found.end())[0]))
    return []


def _named(player: dict[str, Any]) -> Named:
    return str(player.get("name") or ""), str(player.get("id") or "")


def read_hand(hand: DownloadedHand, line: int) -> Entry:
    try:
        fields = _DECODER.raw_decode(hand.text)[0]
    except (ValueError, RecursionError) as error:
        why, lines = getattr(error, "msg", str(error)[:80]), getattr(error, "lineno", 1)
        return UnreadableError(Phrase("This is not valid JSON: {why}.")(why=why), line + lines - 1)
    id, game = str(fields.get("id") or fields.get("number") or "")[:40], fields.get("gameType")
    if isinstance(game, str) and game != "th":
        return OtherGame(game[:60], line, id)
    read = partial(_read, fields, hand, id, line)
    return in_fewest_decimals(read, id, line, 2 * (fields.get("cents") is True))


def _read(
    fields: dict[str, Any], download: DownloadedHand, id: str, line: int, decimals: int
) -> Entry:
    hand = _HandObject(Draft(SITE, id, line, decimals), fields)
    try:
        hand.read(download.hero, download.first_names)
    except CardError as error:
        raise no_cards(error, line) from None
    return hand.draft.record(waiting_for_the_button(hand.draft))


class _HandObject:
    def __init__(self, draft: Draft, fields: dict[str, Any]) -> None:
        self.draft, self.fields = draft, fields
        self.scale = 10 ** (draft.decimals - 2 * (fields.get("cents") is True))
        self.seats: dict[int, int] = {}
        self.price = 0

    def read(self, hero: str, first_names: dict[str, str]) -> None:
        draft, fields, table = self.draft, self.fields, self.draft.table
        draft.statement.trims_bets = True
        table.small_blind = self._units(fields, "smallBlind")
        table.big_blind = self._units(fields, "bigBlind")
        table.button = _whole(fields, "dealerSeat") if fields.get("dealerSeat") else None
        with suppress(LookupError, TypeError, ValueError, OverflowError, OSError):
            draft.details = time_details(
                datetime.fromtimestamp(float(fields["startedAt"]) // 1000, UTC)
            )
        with suppress(LookupError, TypeError, ValueError):
            draft.details[NUMBER] = int(str(fields["number"])[:9])
        players = _objects(fields, "players")
        if len(players) > 2 * MAX_SEATS:
            raise wrong_field("players")
        names = names_in_hand(list(map(_named, players)), first_names)
        for player, name in zip(players, names, strict=True):
            self._player(player, name, hero)
        for event in _objects(fields, "events"):
            if not isinstance(payload := event.get("payload"), dict):
                raise wrong_field("payload")
            self._event(_whole(payload, "type"), payload)

    def _player(self, player: dict[str, Any], name: str, hero: str) -> None:
        draft, number = self.draft, _whole(player, "seat")
        if number in self.seats:
            raise seated_twice(draft.line)
        self.seats[number] = who = draft.seat(number, name, self._units(player, "stack"))
        if player.get("id") == hero:
            draft.hero = who
        if cards := _cards(player, "hand"):
            draft.deal(who, cards, draft.line)

    def _event(self, kind: int, event: dict[str, Any]) -> None:
        draft, line = self.draft, self.draft.line
        if kind in (_FOLD, _CHECK):
            draft.moves.append(Move("fold" if kind == _FOLD else "check", self._who(event), line))
        elif kind == _BOARD:
            street, run = _whole(event, "turn"), _whole(event, "run") if "run" in event else 1
            if not (1 <= street <= 3 and run):
                raise wrong_field("turn" if run else "run")
            draft.deal_board(street, run - 1, (), _cards(event, "cards"), line)
            self.price = 0
        elif kind == _SHOW:
            self._show(event)
        elif kind == _AWARD:
            self._show(event)
            draft.statement.awards.append(
                SeatAmount(self._who(event), self._units(event, "value"), line)
            )
            draft.statement.line = line
        elif kind == _RETURN:
            draft.statement.returns.append(
                SeatAmount(self._who(event), self._units(event, "value"), line)
            )
        elif kind <= _RAISE:
            self._bet(kind, self._who(event), self._units(event, "value"), event)
        elif event.get("value"):
            raise not_understood(json.dumps(event, default=str, ensure_ascii=False), line)

    def _bet(self, kind: int, who: int, amount: int, event: dict[str, Any]) -> None:
        draft, line = self.draft, self.draft.line
        if event.get("bombPot") is True:
            draft.table.is_bomb_pot = True
            draft.table.posts.append(Post(who, "bomb_pot", amount, line))
        elif kind in _POSTS:
            draft.table.posts.append(Post(who, _POSTS[kind], amount, line))
        else:
            # After the flop, a first bet of the least size can come as a call.
            opens = kind == _RAISE or (draft.boards[0] and not self.price)
            all_in = event.get("allIn") is True
            draft.moves.append(
                Move("raise_to" if opens else "call_to", who, line, amount, 0, all_in)
            )
            self.price = max(self.price, amount)

    def _show(self, event: dict[str, Any]) -> None:
        if cards := _cards(event, "cards"):
            self.draft.moves.append(Move("show", self._who(event), self.draft.line, cards=cards))

    def _who(self, event: dict[str, Any]) -> int:
        if (who := self.seats.get(_whole(event, "seat"))) is None:
            raise not_seated(f"seat {event['seat']}", self.draft.line)
        return who

    def _units(self, fields: dict[str, Any], name: str) -> int:
        value = fields.get(name)
        if not isinstance(value, int | Decimal) or not 0 <= value <= 10**15:
            raise wrong_field(name)
        if (units := value * self.scale) != int(units):
            raise TooFineError
        return int(units)


def _whole(fields: dict[str, Any], name: str) -> int:
    if type(value := fields.get(name)) not in (int, Decimal) or value not in range(100):
        raise wrong_field(name)
    return int(value)  # type: ignore[arg-type]


def _objects(fields: dict[str, Any], name: str) -> list[dict[str, Any]]:
    values = fields.get(name)
    if not isinstance(values, list) or not all(isinstance(each, dict) for each in values):
        raise wrong_field(name)
    if len(values) > MAX_STEPS:
        raise too_many_steps(1)
    return values


def _cards(fields: dict[str, Any], name: str) -> Held:
    """A card that stays face down is null."""
    cards = fields.get(name) or []
    if not isinstance(cards, list):
        raise wrong_field(name)
    return read_cards("".join(str(card)[:3] for card in cards[:10] if card))
