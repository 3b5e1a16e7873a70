"""CoinPoker's text: the export with `NLH`, `ALLIN` and `RETURN`, and the older one without signs.

The total holds the fees and any money that the house drops. The winnings hold neither.
"""

import re
from datetime import timedelta
from typing import Any, Final

from sidepot.history.formats import common_lines as common
from sidepot.history.formats.amounts import currency_in, read_card_list, structure_in
from sidepot.history.formats.blinds import join_both_blinds
from sidepot.history.formats.lines import not_seated, not_understood
from sidepot.history.formats.positions import Post
from sidepot.history.formats.text_hand import (
    ActionLine,
    ActionWordings,
    Header,
    TextHand,
    pattern,
    start_pattern,
)
from sidepot.history.records.clock import details_of, played_at, time_details
from sidepot.history.records.entry import Cancelled, Entry
from sidepot.history.records.record import SidePayment
from sidepot.rules.blinds import straddle_size

SITE: Final = "CoinPoker"
_HEADER: Final = pattern(
    r"CoinPoker Hand #(?P<id>[\w-]{1,40}): +(?:Tournament #(?P<tournament>\w+),? )?(?P<game>.*)"
    r"\( ?(?P<stakes>$$ ?/ ?$$[^()\n]*(?:\([^()\n]*\))?)\)[ -]*(?P<time>\d{4}.*)\s+"
    r"(?:Tournament '(?P<event>.*)' '(?P<number>\w+)'|Table '(?P<table>.*)')"
    r" (?P<size>\d\d?)-max.{0,30}?(?=Seat #|\n)"
)
_EVENT_AND_GAME: Final = re.compile(
    r"(.*)\b((?<!6\+ )(?<!Deck )Hold'em|6\+ Hold'em|Short Deck|Omaha|NLH|PLO)(.*)"
)
_SHORT_NAME: Final = re.compile(r"\b(NL|PL|FL)HE?\b")
_HOURS_AHEAD: Final = re.compile(r":\d\d (?:GMT|UTC)?([+-])(\d\d?):?(\d\d)?\b")
_ALL_IN: Final = "(?: and is all-in| ALLIN)?"
_RUN: Final = "(?:(?:FIRST|SECOND|THIRD) )?"
_WON: Final = pattern(r"\b(?:won|collected) \($$\)")
_CARDS: Final = pattern(r"\b(?:showed|mucked) @@")
_MOVES_CHIPS: Final = re.compile(r": [^\"]*\d(?!\d* ?sec)")


class _Hand(TextHand):
    START = start_pattern(r"CoinPoker Hand #(?P<id>[\w-]{1,40}):")
    ACTIONS = ActionWordings(
        ("fold", ": folds(?: @@)?"),
        ("check", ": checks"),
        ("call", f": calls $${_ALL_IN}"),
        ("raise_to", f": raises $$ to $${_ALL_IN}"),
        ("add", f": (?:bets|raises) $${_ALL_IN}"),
        ("all_in", ": ALLIN $$"),
        ("ante", f": posts (?:the )?ante $${_ALL_IN}"),
        ("small", f": posts (?:auto )?small blind $${_ALL_IN}"),
        ("big", f": posts big blind $${_ALL_IN}"),
        ("dead", rf": posts (?:small blind \(dead\)|dead(?: small)? blind) $${_ALL_IN}"),
        ("both", f": posts small & big blinds $${_ALL_IN}"),
        ("live", f": (?:posts auto big blind|AUTOBB) $${_ALL_IN}"),
        ("straddle", f": (?:posts (?:the )?)?straddles? $${_ALL_IN}"),
        ("return", ": RETURN $$"),
        ("show", ": shows @@.*"),
        ("muck", ": mucks(?: hand)?(?: @@.*)?"),
        ("collect", r":? collected $$ from (?:main |side[ -])?pot(?:[ -]\d+)?"),
        ("cash_out", r":? cashed out the hand for $$(?: \| Cash Out Fee \S+)?"),
        ("nothing", r":? (?:activated time-bank|joins the table|said,) .*"),
    )
    LINES = (
        common.SEAT_LINE,
        ("nothing", pattern(r"Dealt to [^\[]*|Game (?:started|ended):.*|Hand was run .*")),
        common.DEALT,
        ("street", pattern(rf"\*\*\* {_RUN}(FLOP|TURN|RIVER) \*\*\* *@@(?: *@@)?")),
        common.SECTION,
        common.BUTTON,
        common.RETURNED,
        ("total", pattern(r"Total pot $$(.*)")),
        ("board", pattern(rf"{_RUN}Board @@")),
        ("house_money", pattern(r"(?:\w+ )?SPLASH dropped $$")),
    )
    SEAT = pattern(r"(.*) \($$ in chips(, [^()]*bounty)?\)(?: is sitting out| out of hand.*)?")
    is_cancelled = False

    @staticmethod
    def header(text: str) -> Header | None:
        if not (found := _HEADER.match(text)):
            return None
        game, event, table = found["game"].strip(), found["event"], found["table"] or ""
        tournament = found["tournament"] or found["number"] or ""
        if found["tournament"] and (parts := _EVENT_AND_GAME.fullmatch(game)):
            event, game = parts[1].strip(), parts[2] + parts[3]
        game = _SHORT_NAME.sub(r"Hold'em \1", game)
        details = _time_in(found["time"]) | {"seat_count": int(found["size"])}
        details |= {"table": f"{tournament} {table}".strip()} | ({"event": event} if event else {})
        currency = currency_in(found["stakes"])
        if not currency and "play" not in found["stakes"]:
            currency = "CHP" if "CHP" in table else "USDT"  # the room's own token, or Tether
        stakes = found[5], found[6]
        terms = structure_in(game), found.end(), details, stakes, currency, tournament
        return Header(SITE, found["id"], game, *terms)

    def unknown_line(self, text: str) -> None:
        """Here a name and a colon begin an action, never chat."""
        name, _, _ = text.partition(": ")
        if name in self.names and _MOVES_CHIPS.match(text, len(name)):
            raise not_understood(text, self.line)
        if name not in self.names and self.ACTIONS.read(text[len(name) :], self.decimals):
            raise not_seated(name, self.line)
        super().unknown_line(text)

    def do(self, who: int, action: ActionLine) -> None:
        draft, line = self.draft, self.line
        kind, amounts, _, _ = action
        if kind == "straddle":
            draft.table.posts.append(Post(who, kind, self._straddle(who, amounts[0]), line))
        elif kind == "cash_out":
            # The line is repeated for each pot.
            if (payment := SidePayment(who, kind, amounts[0])) not in draft.payments:
                draft.payments.append(payment)
        else:
            super().do(who, action)

    def _straddle(self, who: int, amount: int) -> int:
        """A player who has posted already may be said to straddle only the rest."""
        blinds = [p.amount for p in self.draft.table.posts if p.kind in ("big", "straddle")]
        due = straddle_size(max(blinds, default=0), 1)
        return due if amount + self.draft.bet_by(who) == due else amount

    def finish(self) -> Entry:
        draft, statement = self.draft, self.draft.statement
        if self.is_cancelled:
            return Cancelled(draft.id, draft.line)
        if statement.pot is None:
            statement.line = 0
        statement.omits_given_up = statement.omits_house_money = True
        join_both_blinds(draft.table)
        return super().finish()

    def seat(self, number: str, name: str, stack: str | None) -> None:
        """A name of one word has the colon of an action joined to it."""
        super().seat(number, name, stack)
        self.by_first_word.setdefault(f"{name.strip()}:", []).append(name.strip())

    def repeated(self, who: int, text: str) -> None:
        """It says "showed" of the hero's unshown cards, and may give just one of several pots."""
        draft = self.draft
        if cards := _CARDS.search(text):
            draft.deal(who, read_card_list(cards[1]), self.line)
        said, due = sum(map(self.units, _WON.findall(text))), self.won_by(who)
        is_part = said < due and sum(each.seat == who for each in draft.statement.awards) > 1
        if said and not is_part and all(each.seat != who for each in draft.payments):
            draft.same_sum(who, said, due, self.line)

    def section(self, name: str) -> None:
        self.is_dealt |= name == "HOLE CARDS"
        self.in_summary |= name == "SUMMARY"
        self.is_cancelled |= name == "HAND CANCELLED"

    def total(self, pot: str, fees: str) -> None:
        draft, self.in_summary = self.draft, True
        draft.table.rake = sum(map(self.units, common.FEE.findall(fees)))
        draft.statement.pot, draft.statement.line = self.units(pot), self.line


def _time_in(text: str) -> dict[str, Any]:
    """A zone without a short name is given by its hours, such as `-05`."""
    details, ahead = details_of(text), _HOURS_AHEAD.search(text)
    if not (ahead and (clock := played_at(details)) and 1 < clock.year < 9999):
        return details
    offset = timedelta(hours=int(ahead[2]), minutes=int(ahead[3] or 0))
    return time_details(clock + offset if ahead[1] == "-" else clock - offset)


split_hands, read_hand = _Hand.split, _Hand.read
