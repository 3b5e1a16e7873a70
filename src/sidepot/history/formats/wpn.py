"""The text of the Winning Poker Network (Americas Cardroom), in its wording since 2019.

The total is after the fees. A pot that nobody contests is paid only in the summary.
"""

from typing import Final

from sidepot.history.formats import common_lines as common
from sidepot.history.formats.amounts import currency_in, structure_in
from sidepot.history.formats.blinds import split_both_blinds
from sidepot.history.formats.text_hand import (
    WON,
    ActionLine,
    ActionWordings,
    Header,
    TextHand,
    pattern,
    start_pattern,
)
from sidepot.history.records.clock import details_of
from sidepot.history.records.entry import Entry
from sidepot.history.records.statement import SeatAmount

SITE: Final = "WPN"
_HEADER: Final = pattern(
    r"(?:Game )?Hand #(?P<id>\d{1,40}) - (?:.*?Tournament #(?P<tournament>\d+) - )?"
    r"(?P<game>[^(\n]*)\((?P<limit>[^)\n]*)\) - (?:Level (?P<level>\d{1,3}) ?)?"
    r"\(?(?P<stakes>$$/$$)[^-\n]*- (?P<time>.*)\s+"
    r"(?:Table '(?P<number>.*)'|(?P<table>.*?)) ?(?P<size>\d\d?)-max.{0,30}?(?=Seat #)"
)


class WpnHand(TextHand):
    """What the network's two wordings share."""

    limit_stakes_are_bets = True

    def do(self, who: int, action: ActionLine) -> None:
        if action.kind == "cap":
            # A table's cap is not stated, but this player has now put in just that much.
            super().do(who, action._replace(kind="add", all_in=True))
            self.draft.table.cap = self.draft.bet_by(who)
        else:
            super().do(who, action)


class _Hand(WpnHand):
    START = start_pattern(r"(?:Game )?Hand #(?P<id>\d+) - (?=[^\n]{0,300}\d:\d\d)")
    ACTIONS = ActionWordings(
        ("fold", " folds(?: @@)?"),
        ("check", " checks"),
        ("call", f" calls $${common.ALL_IN}"),
        ("add", f" bets $${common.ALL_IN}"),
        ("add_to", f" raises $$ to $${common.ALL_IN}"),
        ("cap", " caps $$"),
        ("ante", f" posts (?:the )?ante $${common.ALL_IN}"),
        ("small", f" posts the small blind $${common.ALL_IN}"),
        ("big", f" posts the big blind $${common.ALL_IN}"),
        ("dead", f" posts dead $${common.ALL_IN}"),
        ("live", f" posts $${common.ALL_IN}"),
        ("straddle", f" (?:posts (?:the )?straddle|straddles?) $${common.ALL_IN}"),
        ("show", " shows @@.*"),
        ("muck", " mucks(?: hand| cards)?(?: @@)?"),
        ("collect", r" collected $$ from (?:main |side )?pot[\d() -]{0,8}"),
        ("nothing", " (?:does not show|waits for big blind|sits out)"),
    )
    LINES = (
        common.SEAT_LINE,
        ("pot_so_far", pattern(r"(?:(Main) pot|Side pot\(\d\)) $$(?: \|.*)?")),
        ("street", pattern(r"\*\*\* (FLOP|TURN|RIVER)(?: \d)? \*\*\* *@@(?: *@@)?")),
        common.SUMMARY,
        common.SECTION,
        common.BUTTON,
        common.DEALT,
        common.RETURNED,
        ("total", pattern(r"Total pot $$((?: \| [a-z ]{1,20} \S{1,20})*)")),
        ("board", pattern(r"Board(?: \d)?:? @@")),
        ("nothing", pattern(r"(?:Main|Side) pot.*")),
    )
    SEAT = pattern(r"(.*) \($$\)(?: is sitting out)?")
    in_showdown = False
    last_pots: SeatAmount | None = None

    @staticmethod
    def header(text: str) -> Header | None:
        if not (found := _HEADER.match(text)):
            return None
        tournament = found["tournament"] or ""
        table = found["table"] or f"{tournament} {found['number']}".strip()
        details = details_of(found["time"]) | {"table": table, "seat_count": int(found["size"])}
        details |= {"level": int(found["level"])} if found["level"] else {}
        stakes, currency = (found[7], found[8]), currency_in(found["stakes"])
        terms = structure_in(found["limit"]), found.end(), details, stakes, currency, tournament
        return Header(SITE, found["id"], found["game"].strip(), *terms)

    def finish(self) -> Entry:
        if not self.in_summary or not self.draft.statement.awards:
            self.draft.statement.line = 0
        return super().finish()

    def find_blinds(self) -> None:
        super().find_blinds()
        split_both_blinds(self.draft.table, "dead")

    def seat_line(self, number: str, text: str) -> None:
        is_waiting = text.endswith(("after the button", "is sitting out", "big blind"))
        if self.in_summary or not is_waiting or self.SEAT.fullmatch(text):
            super().seat_line(number, text)

    def repeated(self, who: int, text: str) -> None:
        if not self.has_collected and (won := WON.search(text)):
            self.draft.statement.awards.append(SeatAmount(who, self.units(won[1]), self.line))
        elif len(self.draft.boards) == 1:  # else the seats are listed for each board
            super().repeated(who, text)

    def section(self, name: str) -> None:
        self.in_showdown = name == "SHOW DOWN"

    def pot_so_far(self, main: str | None, amount: str) -> None:
        """The pots are listed on each street. Those of the showdown make up the total."""
        if self.in_showdown:
            before = self.last_pots.amount if self.last_pots and not main else 0
            self.last_pots = SeatAmount(0, before + self.units(amount), self.line)

    def total(self, pot: str, fees: str) -> None:
        draft = self.draft
        self.summary()  # some files have no heading for it
        draft.table.rake = sum(map(self.units, common.FEE.findall(fees)))
        draft.statement.pot, draft.statement.line = self.units(pot) + draft.table.rake, self.line
        if self.last_pots and len(draft.boards) == 1:
            draft.same_pot(self.last_pots.amount, self.units(pot), self.last_pots.line)


split_hands, read_hand = _Hand.split, _Hand.read
