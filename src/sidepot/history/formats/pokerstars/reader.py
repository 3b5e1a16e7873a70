"""Reading one hand, up to its summary."""

import json
import re
from functools import partial
from typing import Any, Final

from sidepot.errors import CardError
from sidepot.history.formats.blinds import follow_the_posts
from sidepot.history.formats.draft import Draft, Move
from sidepot.history.formats.lines import (
    MAX_LINE,
    MAX_STEPS,
    in_fewest_decimals,
    no_cards,
    no_header,
    not_seated,
    not_understood,
    read_cards,
    read_street,
    read_units,
    seated_twice,
    too_many_steps,
)
from sidepot.history.formats.pokerstars import (
    OWN_CARDS,
    OWN_EVENT,
    OWN_LINES,
    OWN_NUMBER,
    OWN_TERMS,
)
from sidepot.history.formats.pokerstars.header import GG, Header, read_header
from sidepot.history.formats.pokerstars.languages import language_of
from sidepot.history.formats.pokerstars.splitter import SUMMARY
from sidepot.history.formats.pokerstars.summary import Summary
from sidepot.history.formats.pokerstars.wording import (
    ActionLine,
    Wording,
    pair_in,
    which,
    wording_of,
)
from sidepot.history.formats.positions import ROOM_RULES, UNCAPPED_RULES, Post
from sidepot.history.formats.spacing import single_spaced
from sidepot.history.records.entry import Cancelled, Entry, OtherGame, UnreadableError
from sidepot.history.records.event import EVENT
from sidepot.history.records.record import NUMBER, SidePayment
from sidepot.history.records.statement import SeatAmount
from sidepot.language.phrase import Phrase
from sidepot.rules.structures import FixedLimit

_BETS: Final = frozenset(("fold", "check", "call", "add", "raise_to"))
_PAYMENTS: Final[dict[str, tuple[Any, int]]] = {
    "cash_out": ("cash_out", 1),
    "cashed_out": ("cash_out", 1),
    "risk": ("given_up", -1),
    "premium": ("insurance", -1),
    "insured": ("insurance", 1),
}
_POINTED_THOUSANDS: Final = re.compile(r"(?<=[ (/$€£])[1-9]\d{0,2}(?:\.\d{3})+(?!\w)")
"""In a translated hand `1.500` is fifteen hundred: no currency there has three decimals."""
_OTHER_LANGUAGE: Final = Phrase(
    "The hand is in a language that is not read. Set the client to save hands in English."
)


def read_hand(text: str, line: int) -> Entry:
    if not text.startswith("Poker") and language_of(text):
        text = _POINTED_THOUSANDS.sub(lambda number: number[0].replace(".", ""), text)
    header = read_header(text[: text.find("\n")])
    if header is None:
        return no_header(line)
    if header.game.other:
        return OtherGame(header.game.other, line, header.id)
    read = partial(_read, header, text, line)
    return in_fewest_decimals(read, header.id, line, 2 * bool(header.game.currency))


def _read(header: Header, text: str, line: int, decimals: int) -> Entry:
    summary = SUMMARY.search(text)
    body = text[: summary.start()] if summary else text
    if (language := language_of(text)) is None:
        raise UnreadableError(_OTHER_LANGUAGE, line)
    wording = wording_of(language)
    hand = _HandText(header, wording, line, decimals)
    lines = body.split("\n") if summary else body.rstrip().split("\n")
    seats_again = text.count(": ", len(body))
    if len(lines) + seats_again > MAX_STEPS:
        raise too_many_steps(line)
    try:
        hand.read(lines)
        if hand.is_cancelled:
            return Cancelled(header.id, line)
        if summary:
            hand.line += 1
            read_summary = Summary(hand.draft, wording).read
            for hand.line, said in enumerate(text[summary.end() :].split("\n"), hand.line):  # noqa: B020
                if "  " in (said := said.strip()):
                    said = single_spaced(said, hand.names)
                if said.startswith(OWN_LINES):
                    hand.read_own_line(said)
                elif said:
                    read_summary(said, hand.line)
    except CardError as error:
        raise no_cards(error, hand.line) from None
    except UnreadableError as error:
        if not summary and error.line == line + len(lines) - 1:
            return hand.draft.record(hand.absent)  # the file is cut off in this line
        raise UnreadableError(error.cause, max(error.line, hand.line)) from None
    if header.game.tournament:
        follow_the_posts(hand.draft.table)
    return hand.draft.record(hand.absent)


class _HandText:
    def __init__(self, header: Header, wording: Wording, line: int, decimals: int) -> None:
        self.wording, self.line, self.decimals = wording, line, decimals
        self.draft = draft = Draft(header.site, header.id, line, decimals)
        self.names: dict[str, int] = {}
        self.taken: set[int] = set()
        self.absent: list[int] = []
        self.is_cancelled = False
        self.run: int | None = None
        game, table = header.game, draft.table
        if game.stakes is None:
            raise UnreadableError(Phrase("The first line gives no stakes."), line)
        draft.details, draft.tournament = dict(header.details), game.tournament
        draft.currency = "" if game.tournament else game.currency
        draft.trusts_button = True
        draft.statement.omits_returns = header.site != GG
        low, high = (read_units(size, decimals) for size in game.stakes)
        table.structure = game.structure
        if game.structure == FixedLimit.name:
            table.big_blind, table.big_bet = low, high
        else:
            table.small_blind, table.big_blind = low, high
        table.cap = read_units(game.cap, decimals) if game.cap else None
        table.rules = UNCAPPED_RULES if game.tournament else ROOM_RULES

    def read(self, lines: list[str]) -> None:
        names, decimals, action_of = self.names, self.decimals, self.wording.action_of
        for self.line, text in enumerate(lines[1:], self.line + 1):  # noqa: B020
            text = text.strip()
            name, colon, tail = text.partition(":")
            is_named = name in names and len(text) <= MAX_LINE
            action = action_of(colon + tail, decimals) if is_named else None
            # These three can also be read as the action of a longer name, such as `Anna:`.
            if action and action.kind not in ("nothing", "show", "collect"):
                self._do(names[name], action)
            elif text[:9] == "Dealt to " and text[9:] in names and text[-1] != "]":
                continue  # GGPoker has such a line for each player whose cards it does not give
            elif text:
                self._other_line(text)

    def read_own_line(self, text: str) -> None:
        draft, (title, _, rest) = self.draft, text.partition(": ")
        players = draft.table.players
        try:
            said = json.loads(rest)
            if text.startswith(OWN_TERMS):
                draft.terms = said
                return
            if text.startswith(OWN_NUMBER) and type(said) is int and 0 <= said < 10**9:
                draft.details[NUMBER] = said
                return
            if text.startswith(OWN_EVENT):
                draft.details[EVENT] = dict(said.items())
                return
            for who, player in enumerate(players):
                if (value := said.get(str(player.number))) is None:
                    continue
                if OWN_CARDS.startswith(title):
                    draft.deal(who, read_cards(str(value)[:20]), self.line)
                else:
                    players[who] = player._replace(name=str(value))
        except (ValueError, RecursionError, AttributeError):
            raise not_understood(text, self.line) from None

    def _other_line(self, text: str) -> None:
        draft, line, names, wording = self.draft, self.line, self.names, self.wording
        if "  " in text and len(text) <= MAX_LINE:
            text = single_spaced(text, names)
        if len(text) > MAX_LINE:
            if not wording.chat.search(text, 0, MAX_LINE):
                raise not_understood(text, line)
        elif not draft.moves and text[0] != "*" and (found := wording.seat.fullmatch(text)):
            self._seat(*found.groups())
        elif text[0] == "*" and (found := wording.section.fullmatch(text)):
            self._section(text, found.groups())
        elif (found := wording.dealt.fullmatch(text)) and (dealt := pair_in(found))[0] in names:
            if cards := read_cards(dealt[1]):
                draft.hero = None if draft.holes else names[dealt[0]]
                draft.deal(names[dealt[0]], cards, line)
        elif found := wording.returned.fullmatch(text):
            amount, name = pair_in(found)
            if (who := names.get(name.strip())) is None:
                raise not_seated(name, line)
            draft.statement.returns.append(SeatAmount(who, read_units(amount, self.decimals), line))
        elif not names and (found := wording.table.fullmatch(text)):
            draft.table.button = int(found[3] or found[4])
            details = {"table": found[1], "seat_count": found[2] and int(found[2])}
            draft.details |= {name: value for name, value in details.items() if value}
        elif not self._is_action(text):
            self._odd_line(text)

    def _is_action(self, text: str) -> bool:
        """Names may hold spaces and colons, and begin with one another. The longest goes first."""
        for name in sorted(filter(text.startswith, self.names), key=len, reverse=True):
            if action := self.wording.action_of(text[len(name) :], self.decimals):
                self._do(self.names[name], action)
                return True
        return False

    def _odd_line(self, text: str) -> None:
        wording = self.wording
        if wording.harmless.search(text):
            return
        if wording.prize.search(text):
            self.draft.statement.has_prizes = True
            return
        if found := wording.house_money.fullmatch(text):
            self.draft.table.house_money += read_units(found[1], self.decimals)
            return
        if wording.cancelled.fullmatch(text):
            self.is_cancelled = True
            return
        name, colon, tail = text.rpartition(":")
        if (action := wording.action_of(colon + tail, self.decimals)) and name:
            if action.kind in ("nothing", "sit_out"):
                return
            raise not_seated(name, self.line)
        if (found := wording.dealt.fullmatch(text)) and pair_in(found)[1]:
            raise not_seated(pair_in(found)[0], self.line)
        speaker = max(filter(text.startswith, self.names), key=len, default="")
        tail = text[len(speaker) :]
        # Not every notice of the other languages is known. Without an amount it moves no chips.
        is_action = (
            wording is wording_of(0) and tail.isascii() and (tail[:2] == ": " or "all-in" in tail)
        )
        if wording is not wording_of(0) and self.draft.tournament and self.draft.statement.awards:
            # A place or a bounty. Were it an award, the summary's pot would show it missing.
            self.draft.statement.has_prizes |= bool(wording.an_amount.search(tail))
        elif wording.an_amount.search(tail) or (speaker and is_action):
            raise not_understood(text, self.line)

    def _seat(self, number: str, name: str, stack: str, bounty: str | None, status: str) -> None:
        name, seat = name.strip(), int(number)
        if name in self.names or seat in self.taken:
            raise seated_twice(self.line)
        chips = read_units(stack, self.decimals)
        self.names[name] = who = self.draft.seat(seat, name, chips)
        self.taken.add(seat)
        if bounty:
            self.draft.note_bounties()
        if status.strip() or not chips:
            self.absent.append(who)

    def _section(self, text: str, parts: tuple[str | None, ...]) -> None:
        run, street, boards = which(*parts[:3]), which(None, *parts[3:6]), parts[6:]
        if street:
            before, dealt = read_street(street, [read_cards(b) for b in boards if b is not None])
            self.draft.deal_board(street, run or 0, before, dealt, self.line)
        elif any(boards):
            raise not_understood(text, self.line)
        else:
            self.run = run

    def _do(self, who: int, action: ActionLine) -> None:
        draft, line = self.draft, self.line
        kind: Any = action.kind
        if kind in _BETS or kind == "muck":
            draft.moves.append(Move(kind, who, line, action.amount, action.other, action.all_in))
            if action.cards:
                draft.moves.append(Move("show", who, line, cards=action.cards))
        elif kind == "show":
            draft.moves.append(Move(kind, who, line, cards=action.cards))
        elif kind == "collect":
            pot = None if action.other < 0 else action.other
            draft.statement.awards.append(SeatAmount(who, action.amount, line, pot, self.run))
        elif kind in _PAYMENTS:
            kind, sign = _PAYMENTS[kind]
            draft.payments.append(SidePayment(who, kind, sign * action.amount))
        elif kind == "sit_out":
            if not draft.moves and not draft.tournament:  # rather than post a blind
                self.absent.append(who)
        elif kind != "nothing":
            draft.table.is_bomb_pot |= kind == "bomb_pot"
            draft.table.posts.append(Post(who, kind, action.amount, line))
