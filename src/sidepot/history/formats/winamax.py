"""Winamax text. An uncalled bet is paid out with the pot, and the total is after the rake."""

import re
from typing import Final

from sidepot.history.formats import common_lines as common
from sidepot.history.formats.amounts import buy_in_from, currency_in, structure_in
from sidepot.history.formats.text_hand import (
    ActionLine,
    ActionWordings,
    Header,
    TextHand,
    pattern,
    start_pattern,
)
from sidepot.history.records.clock import details_of
from sidepot.history.records.entry import Entry

_HEADER: Final = pattern(
    r"Winamax Poker - (?P<kind>.*?) - HandId: #(?P<id>[\d-]{1,60}) - (?P<game>[^(\n]*?) ?"
    r"\((?P<stakes>[^)\n]*)\) - (?P<time>.*)\s+"
    r"Table:? '(?P<table>.*)' (?P<size>\d\d?)-max(?P<money>.{0,30}?) ?(?=Seat #)"
)
_BLINDS: Final = pattern(r"(?:$$/)??$$/$$")
_PREFIXES: Final = {"k": 10**3, "m": 10**6}


class _Hand(TextHand):
    START = start_pattern(r"Winamax Poker - (?=[^\n]{0,300} - HandId: #(?P<id>[\d-]{0,60}))")
    ACTIONS = ActionWordings(
        ("fold", " folds"),
        ("check", " checks"),
        ("call", f" calls $${common.ALL_IN}"),
        ("add", f" bets $${common.ALL_IN}"),
        ("raise_to", f" raises(?: $$)? to $${common.ALL_IN}"),
        ("ante", f" posts ante $${common.ALL_IN}"),
        ("small", f" posts small blind $${common.ALL_IN}"),
        ("big", f" posts big blind $${common.ALL_IN}"),
        ("dead", f" posts small blind $${common.ALL_IN} out of position{common.ALL_IN}"),
        ("live", f" posts big blind $${common.ALL_IN} out of position{common.ALL_IN}"),
        ("straddle", f" (?:posts straddle|straddles) $${common.ALL_IN}"),
        ("show", r" shows @@.*"),
        ("collect", r" collected $$ from (?:main |side )?pot(?: \d+)?"),
    )
    LINES = (
        common.SEAT_LINE,
        common.STREET,
        common.SUMMARY,
        ("nothing", pattern(r"\*\*\* [\w/ -]+ \*\*\*")),
        common.BUTTON,
        common.DEALT,
        ("total", pattern(r"Total pot $$([kM]?) \| (?:No rake|Rake $$)")),
        common.BOARD,
        ("house_money", pattern(r"[\w -]{1,20} to Pot ?: total $$")),
        common.RETURNED,
    )
    SEAT = pattern(r"(.*) \($$(, [^()]*bounty)?\)")

    @staticmethod
    def header(text: str) -> Header | None:
        if not (found := _HEADER.match(text)) or not (blinds := _BLINDS.fullmatch(found["stakes"])):
            return None
        kind, table, tournament = found["kind"], found["table"], ""
        details = details_of(found["time"]) | {"table": table, "seat_count": int(found["size"])}
        if kind.startswith("Tournament"):
            tournament = [found["id"].partition("-")[0], *re.findall(r"\((\d+)\)#", table)][-1]
            buy_in, _, level = kind.rpartition("buyIn:")[2].partition("level:")
            details |= buy_in_from(buy_in)
            details |= {"level": int(level)} if re.fullmatch(" ?[1-9][0-9]?", level) else {}
        currency = "" if "play" in found["money"].lower() else currency_in(found["stakes"])
        game, stakes = found["game"], (blinds[2], blinds[3])
        terms = structure_in(game), found.end(), details, stakes, currency, tournament
        return Header("Winamax", found["id"], game, *terms)

    def do(self, who: int, action: ActionLine) -> None:
        # The room counts a dead blind into the bet that a raise is measured from.
        is_first_round_raise = action.kind == "raise_to" and not self.draft.boards[0]
        if is_first_round_raise and any(post.kind == "dead" for post in self.draft.table.posts):
            action = action._replace(amounts=action.amounts[1:])
        super().do(who, action)

    def finish(self) -> Entry:
        self.draft.statement.pays_uncalled = True
        self.draft.statement.rounds_payouts = self.has_split_chips()
        if not self.in_summary:
            self.draft.statement.line = 0
        self._split_both_blinds()
        return super().finish()

    def _split_both_blinds(self) -> None:
        """For a time, both missed blinds were written as a small blind, then a big blind of 0."""
        posts = self.draft.table.posts
        for at in reversed(range(1, len(posts))):
            if posts[at][1:3] == ("live", 0) and posts[at - 1][:2] == (posts[at].who, "dead"):
                posts[at - 1 : at + 1] = [posts[at - 1]._replace(kind="both")]

    def summary(self) -> None:
        super().summary()
        self.draft.statement.line = 0

    def has_split_chips(self) -> bool:
        return bool(self.draft.tournament and self.decimals)

    def total(self, pot: str, prefix: str, rake: str | None) -> None:
        """Older hands give a large pot in round figures, such as `15.52k`."""
        draft, statement, chip = self.draft, self.draft.statement, 10**self.decimals
        draft.table.rake, statement.line = self.units(rake), self.line
        if prefix:
            whole, part = [*re.split("[.,]", pot.replace(" ", "")), ""][:2]
            step = chip * _PREFIXES[prefix.lower()] // 10 ** len(part)
            statement.pot, statement.pot_margin = int(re.sub(r"\D", "", whole + part)) * step, step
        else:
            statement.pot = self.units(pot)
            statement.pot_margin = chip * len(statement.awards) * self.has_split_chips()
        statement.pot += draft.table.rake


split_hands, read_hand = _Hand.split, _Hand.read
