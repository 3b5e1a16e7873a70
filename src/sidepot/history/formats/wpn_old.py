"""The text of the Winning Poker Network until 2019. It names no currency and no betting limit."""

import re
from collections.abc import Iterable
from typing import Final

from sidepot.game.dealer import Held
from sidepot.history.formats import common_lines as common
from sidepot.history.formats.amounts import structure_in
from sidepot.history.formats.lines import seated_twice
from sidepot.history.formats.text_hand import (
    ActionLine,
    ActionWordings,
    Header,
    pattern,
    start_pattern,
)
from sidepot.history.formats.wpn import SITE, WpnHand
from sidepot.history.records.clock import details_of
from sidepot.history.records.entry import Cancelled, Entry
from sidepot.history.records.statement import SeatAmount
from sidepot.rules.structures import FixedLimit

_HEADER: Final = pattern(
    r"Game started at: (?P<time>.*)\s+Game ID: (?P<id>\d{1,40}) $$/$$ (?P<table>.*?) ?"
    r"\((?P<game>[^()\n]*)\)(?: (?P<size>\d\d?)-max)?(?=[^\S\n]*\n)"
)
_TOURNAMENT: Final = re.compile(r"^$|Table \d+$|Freeroll|\bGTD\b")
_RESULT: Final = r"\. ?Bets: $$\. Collects: $$\. (?:Wins|Loses): $$\.?"
_FEE: Final = pattern(r"\. [a-z ]{1,20}:? $$")
_JACKPOT_FEE: Final = 25
"""In cents. Tables marked JP take it from a pot, and the summary does not say so."""


class _Hand(WpnHand):
    START = start_pattern(
        r"Game started at: (?=\d(?:[^\n]{0,40}\s{1,9}Game ID:\s)?(?P<id>(?<=\s)\d+|))"
    )
    ACTIONS = ActionWordings(
        ("card", r" received (?:a card\.|card: @@)"),
        ("fold", " folds"),
        ("check", " checks"),
        ("call", r" calls \($$\)"),
        ("add", r" (?:bets|raises) \($$\)"),
        ("all_in", r" allin \($$\)"),
        ("cap", r" caps \($$\)"),
        ("ante", r" (?:posts )?ante \($$\)"),
        ("small", r" has small blind \($$\)"),
        ("big", r" has big blind \($$\)"),
        ("dead", r" posts \($$\) as a dead bet"),
        ("live", r" posts \($$\)"),
        ("straddle", r" straddles? \($$\)"),
        ("show", rf" shows:[^\[]*@@[^\[]*?{_RESULT}"),
        ("muck", rf" mucks \(does not show: @@\){_RESULT}"),
        ("result", rf" (?:does(?: not|n't) show cards|mucks \(does not show cards\)){_RESULT}"),
        ("nothing", r" (?:mucks cards|sitting out|wait BB|is timed out\.)"),
    )
    LINES = (
        ("seat", pattern(r"Seat (\d\d?): (.*) \($$\)\.?")),
        common.STREET,
        common.BUTTON,
        common.RETURNED,
        ("total", pattern(r"Pot: $$((?:\. [a-z ]{1,20}:? [\d,]{1,20}(?:\.\d+)?)*)\.?")),
        common.BOARD,
        ("ended", pattern(r"Game ended at: .*")),
        ("nothing", pattern(r"-+ Summary -+")),
    )

    def __init__(self, header: Header, line: int, decimals: int) -> None:
        super().__init__(header, line, decimals)
        self.cards: dict[int, Held] = {}
        self.summed_up: set[int] = set()
        self.has_ended = False

    @staticmethod
    def header(text: str) -> Header | None:
        if not (found := _HEADER.match(text)):
            return None
        table = " ".join(found["table"].split())
        details = details_of(found["time"]) | ({"table": table} if table else {})
        details |= {"seat_count": int(found["size"])} if found["size"] else {}
        tournament = "?" if _TOURNAMENT.search(table) else ""
        stakes = found[3], found[4]
        terms = structure_in(found["game"]), found.end(), details, stakes, "USD", tournament
        return Header(SITE, found["id"], found["game"], *terms)

    def read_line(self, text: str) -> bool:
        if not text.startswith(("Player ", "*Player ")):
            return self.read_table_line(text)
        if not self.read_action(text := text.partition(" ")[2]):
            self.unknown_line(text)
        return True

    def do(self, who: int, action: ActionLine) -> None:
        if action.kind == "card":
            self.is_dealt = True
            self.cards[who] = self.cards.get(who, ()) + action.cards
            return
        if action.kind in ("show", "muck", "result"):
            if who in self.summed_up:
                raise seated_twice(self.line)
            self.summed_up.add(who)
            bets, collects, net = action.amounts
            if collects:
                self.award(who, collects)
            if bets:  # converters leave this figure at 0
                self.draft.statement.put_in.append(SeatAmount(who, bets, self.line))
                self.draft.same_sum(who, net, abs(collects - bets), self.line)
        super().do(who, action)

    def find_blinds(self) -> None:
        """Only a limit game has a big blind of the lower of its stakes."""
        draft, (low, high) = self.draft, map(self.units, self.head.stakes or ("", ""))
        blinds = [(p.amount, draft.stack(p.who)) for p in draft.table.posts if p.kind == "big"]
        if not draft.tournament and blinds and blinds[0][0] == low < min(high, blinds[0][1]):
            draft.table.structure = FixedLimit.name
        super().find_blinds()

    def finish(self) -> Entry:
        draft, statement = self.draft, self.draft.statement
        if self.has_ended and not (self.cards or draft.moves or statement.awards):
            return Cancelled(draft.id, draft.line)
        for who, cards in self.cards.items():
            if cards:
                draft.hero = who if draft.hero is None else draft.hero
                draft.deal(who, cards, draft.line)
        if not self.has_ended:
            statement.line = 0
        if statement.pot is not None and "JP" in draft.details.get("table", ""):
            unsaid = sum(each.amount for each in statement.put_in) - statement.pot
            if unsaid == _JACKPOT_FEE:
                draft.table.rake += unsaid
                statement.pot += unsaid
        return super().finish()

    def absent(self) -> Iterable[int]:
        return self.names.values() - self.cards.keys() if self.cards else super().absent()

    def total(self, pot: str, fees: str) -> None:
        draft = self.draft
        draft.table.rake = sum(map(self.units, _FEE.findall(fees)))
        draft.statement.pot, draft.statement.line = self.units(pot) + draft.table.rake, self.line

    def ended(self) -> None:
        self.has_ended = True


split_hands, read_hand = _Hand.split, _Hand.read
