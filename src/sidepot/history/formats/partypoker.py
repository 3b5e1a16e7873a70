"""partypoker text, and its skins', in the client's wording and in the one with a summary.

An uncalled bet is paid out with the pot. Only a summary gives the rake.
"""

import re
from typing import Final

from sidepot.history.formats import common_lines as common
from sidepot.history.formats.amounts import buy_in_from, currency_in, structure_in
from sidepot.history.formats.blinds import post_before_a_check, post_implied_blinds
from sidepot.history.formats.draft import Draft
from sidepot.history.formats.lines import not_seated
from sidepot.history.formats.spacing import single_spaced
from sidepot.history.formats.text_hand import (
    ActionLine,
    ActionWordings,
    Header,
    TextHand,
    pattern,
    start_pattern,
)
from sidepot.history.records.clock import details_of
from sidepot.history.records.entry import Entry, cut_off
from sidepot.history.records.record import SidePayment
from sidepot.history.records.statement import SeatAmount
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import FixedLimit

_SITE: Final = "partypoker"
_TITLE: Final = r"\*{5} Hand History [Ff]or Game "
_HEADER: Final = pattern(
    _TITLE + r"(?P<id>\w{1,40}) \*{5}(?: \((?P<site>.{1,30})\))?\s+"
    r"(?P<game>.*?) *- *(?P<time>(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun).*|[^\W\d]+, ?[^-\n]*)\s+"
    r"Table +(?P<table>.*?) *(?:\( ?(?P<money>Real|Play) ?(?:Money)? ?\)(?: --)? *|(?=\n))"
)
_STAKES: Final = pattern(r"(?:^|Blinds(?:-Antes)? ?\(|Stakes ?\()$$ ?/ ?$$")
_TOURNAMENT: Final = re.compile(r"(?:Trny: ?|Tournament #)(\d+)")
_LEVEL: Final = re.compile(r"Level: ?([1-9]\d?)\b")
_BUY_IN: Final = re.compile(r"\(Buyin ([^)]*)\)|(\S+ (?:\w+ )?Buy-in +\+ \S+)")
_GAME: Final = re.compile(
    r"\(.*?\)|Trny:.*|Tourney|Game Table|(?<!\S)(?!6\+)\S*\d\S*|USD|EUR|GBP|Buy-in"
)
_IN_BRACKETS: Final = r"(?: ?[\[(]| ) ?$$ ?[\])]?\.?"
_VERB: Final = re.compile(
    r" (?:folds|checks|calls|bets|raises|posts|is all-In|wins|shows|does(?:n't| not) show)\b"
)
_JOINS_OR_LEAVES: Final = re.compile(r"[^:]* has (?:joined|left) the table\.?")
_BARE_WINNINGS: Final = re.compile(r" wins \D[\d.,]{0,30}(?<![.,]\d\d)$")
_STACK_WITH_CODE: Final = re.compile(r"\d +[A-Z]{3} +\)")
_EXACT_BITS: Final = 22
"""A tournament's figures have the precision of 32-bit floats, and their errors add up."""
_POT: Final = pattern(r"Pot(?: ?\d+)?: $$")
_RAKE: Final = pattern(r"(?:Rake|Jackpot[\w ]{0,15}|Fee): $$")


class _Hand(TextHand):
    START = start_pattern(_TITLE + r"(?:(?P<id>\w{1,40}) \*)?")
    limit_stakes_are_bets = True
    ACTIONS = ActionWordings(
        ("fold", r" folds\.?"),
        ("check", r" checks\.?"),
        ("call", f" calls{_IN_BRACKETS}"),
        ("add", f" (?:bets|raises){_IN_BRACKETS}"),
        ("add_to", r" raises \(?$$\)? to $$\.?"),
        ("all_in", f" is all-In{_IN_BRACKETS}"),
        ("was_all_in", r" is all-In\.?"),
        ("ante", f" posts ante(?: of)?{_IN_BRACKETS}"),
        ("small", f" posts small blind{_IN_BRACKETS}"),
        ("big", f" posts big blind{_IN_BRACKETS}"),
        ("both", rf" posts big blind \+ dead{_IN_BRACKETS}"),
        ("straddle", f" (?:posts (?:the )?straddle|straddles){_IN_BRACKETS}"),
        ("show", " shows @@.*"),
        ("muck", " doesn't show @@.*"),
        ("collect", r" wins $$(?: +from +(?:the )?(?:main|side) pot.*| with .*)?\.?"),
        (
            "result",
            r"(?: Cashed out)? +balance $$,(?: (?:bet|lost) $$,?)?(?: collected $$,?)?"
            r"(?: (?:net|lost) [+-]?$$)?[^\[]*(?:@@.*)?",
        ),
        ("cash_out", " Cashout Amount is $$"),
        (
            "nothing",
            r" (?:does not show cards|has (?:joined|left|been)|is (?:sitting|disconnected)"
            r"|will be using|(?:did|could) not respond|Cash-out Premium|opted for|probabil).*",
        ),
    )
    LINES = (
        ("seat", pattern(r"Seat ?(\d\d?): (.*?) \( ?$$ ?\)(?: - .*)?")),
        ("street", pattern(r"\*\* ?Dealing (Flop|Turn|River) ?\*\*[ :]*@@")),
        common.DOWN_CARDS,
        common.BUTTON,
        common.DEALT,
        ("table_size", pattern(r"Total number of players ?: \d+(?:/(\d\d?))?")),
        ("level", pattern(r"(Blinds|Stakes)(?:-Antes)? ?\($$ ?/ ?$$.*")),
        ("tournament", pattern(r"Trny: ?(\d+)(?: +Level: ?([1-9]\d?))?.*")),
        ("pots", pattern(r"(Main Pot: .*)")),
        common.BOARD,
        ("no_small_blind", pattern(r"There is no Small Blind.*")),
        ("place", pattern(r"Player .* finished in .*")),
        ("nothing", pattern(r"\*\* .*|#?Game .*|Creating (?:Main|Side) Pot.*")),
    )

    def __init__(self, header: Header, line: int, decimals: int) -> None:
        super().__init__(header, line, decimals)
        self.draft.statement.pays_uncalled = self.draft.statement.omits_given_up = True
        self.draft.table.small_blinds_play = True
        self.derive_rake(has_other_fees=header.site != _SITE)  # converters name their room
        self.dead_small_blind = False
        self.newcomers: list[int] = []

    @staticmethod
    def header(text: str) -> Header | None:
        if not (found := _HEADER.match(text)):
            return None
        title, table = single_spaced(found["game"]), found["table"]
        details = details_of(found["time"]) | {"table": table}
        number, tournament = _TOURNAMENT.search(text), ""
        if number or re.search("Buy-in|Tourney|Freeroll", title):
            tournament = number[1] if number else table.partition(" ")[0] or "?"
            details |= {"level": int(level[1])} if (level := _LEVEL.search(title)) else {}
            details |= buy_in_from(buy_in[0]) if (buy_in := _BUY_IN.search(title)) else {}
        # The wording with a summary gives its stakes without a sign.
        currency = currency_in(title) or currency_in(
            "".join(re.findall(r"\d: .*( \(.*)", text)[:1])
        )
        currency = "" if (found["money"] or "").lower() == "play" else currency
        stakes = _STAKES.search(title)
        game = " ".join(_GAME.sub("", title).split())
        structure = structure_in(title, FixedLimit.name)
        terms = found.end(), details, stakes and (stakes[1], stakes[2]), currency, tournament
        return Header(found["site"] or _SITE, found["id"], game, structure, *terms)

    def do(self, who: int, action: ActionLine) -> None:
        draft = self.draft
        if action.kind == "was_all_in":
            if draft.moves and draft.moves[-1].who == who and draft.moves[-1].amount:
                draft.moves[-1] = draft.moves[-1]._replace(all_in=True)
        elif action.kind == "cash_out":
            draft.payments.append(SidePayment(who, "cash_out", action.amounts[0]))
        elif action.kind == "result":
            self._result(who, action)
        else:
            super().do(who, action)

    def _result(self, who: int, action: ActionLine) -> None:
        draft, (balance, bet, collected, net) = self.draft, action.amounts
        won = collected - sum(each.amount for each in draft.payments if each.seat == who)
        if won and not self.won_by(who):
            self.award(who, won)
        if action.cards and not draft.shown_by(who):
            super().do(who, action._replace(kind="show"))
        # An all-in winner's balance may be given as it was before the payout.
        if draft.stack(who) and (balance or not collected):
            draft.statement.balances.append(SeatAmount(who, balance, self.line))
        if bet:
            draft.statement.put_in.append(SeatAmount(who, bet, self.line))
        if net and bet and collected:
            draft.same_sum(who, net, abs(collected - bet), self.line)

    @classmethod
    def read(cls, text: str, line: int) -> Entry:
        """Last winnings that lack their cents and the stacks' currency code were cut short."""
        if _BARE_WINNINGS.search(text) and _STACK_WITH_CODE.search(text):
            text = text.rstrip().rpartition("\n")[0]
        return super().read(text, line)

    def read_line(self, text: str) -> bool:
        """Clients run one sentence on after another."""
        if " is sitting out" in text:
            text = text.partition(" is sitting out")[2].lstrip(". ") or text
        while at := self._next_sentence(text):
            text = text[at:]
        return super().read_line(text)

    def _next_sentence(self, text: str) -> int:
        """Reads the first of two sentences, and gives where the second begins. Else 0."""
        for verb in _VERB.finditer(text):
            before = text[: verb.start()]
            if before in self.names:
                continue
            names = [name for name in self.names if before.endswith(name)]
            if at := names and verb.start() - max(map(len, names)):
                first = text[:at].rstrip(", ")
                if self.read_action(first) or _JOINS_OR_LEAVES.fullmatch(first):
                    return at
        return 0

    def unknown_line(self, text: str) -> None:
        """A player who sits down as the hand begins may post and play without a seat's line."""
        draft, unseated = self.draft, self.unseated_action(text)
        firsts = ("check",) * (not draft.boards[0]) + ("big", "both", "small") * (not draft.moves)
        if unseated and unseated[1].kind in firsts:
            self.seat(str(-1 - len(self.newcomers)), unseated[0], None)
            self.newcomers.append(self.names[unseated[0]])
            self.do(self.newcomers[-1], unseated[1])
        else:
            super().unknown_line(text)

    def finish(self) -> Entry:
        if not self.draft.tournament:
            post_before_a_check(self.draft, self._big_blind())
        for who in self.newcomers:
            _seat_by_turn(self.draft, who)
        self.draft.allow_unknown_stacks()
        return super().finish()

    def _big_blind(self) -> int:
        """As it is posted, or else as the header has it. 0 if neither tells."""
        table, stakes = self.draft.table, self.head.stakes
        named = self.units(stakes[table.structure != FixedLimit.name]) if stakes else 0
        return max((post.amount for post in table.posts if post.kind == "big"), default=named)

    def find_blinds(self) -> None:
        super().find_blinds()
        draft, table = self.draft, self.draft.table
        if draft.tournament and self.head.stakes and all(p.kind == "ante" for p in table.posts):
            table.small_blind = table.small_blind or table.big_blind // 2
            post_implied_blinds(draft, self.dead_small_blind)

    def cards_dealt(self) -> None:
        super().cards_dealt()
        if self.draft.tournament:
            chips = sum(player.stack for player in self.draft.table.players)
            self.draft.statement.margin = chips >> _EXACT_BITS

    def table_size(self, size: str | None) -> None:
        self.draft.details |= {"seat_count": int(size)} if size else {}

    def level(self, word: str, small: str, big: str) -> None:
        """Where the level goes up as the hand begins, this line is right and the header is not."""
        self.head = self.head._replace(stakes=(small, big))
        self.limit_stakes_are_bets = word == "Stakes"

    def tournament(self, _: str, level: str | None) -> None:
        self.draft.details |= {"level": int(level)} if level else {}

    def pots(self, text: str) -> None:
        draft, statement = self.draft, self.draft.statement
        draft.table.rake = sum(map(self.units, _RAKE.findall(text)))
        statement.pot = sum(map(self.units, _POT.findall(text))) + draft.table.rake
        statement.omits_rake, statement.line = False, self.line

    def no_small_blind(self) -> None:
        self.dead_small_blind = True

    def place(self) -> None:
        self.draft.statement.has_prizes = True


def _seat_by_turn(draft: Draft, newcomer: int) -> None:
    """A player whom the record does not list gets the first free seat after the one before."""
    table = draft.table
    players, posts = table.players, table.posts
    blinds = [next((p.who for p in posts if p.kind == kind), None) for kind in ("small", "big")]
    acted = [move.who for move in draft.moves if move.kind != "board"]
    order = [who for who in dict.fromkeys([*blinds, *acted]) if who is not None]
    if newcomer in order:
        at = order.index(newcomer)
        before = [players[who].number for who in order[at + 1 :] + order[:at]]
        if (previous := max(before[-1:], default=0)) > 0:
            number = previous % draft.details.get("seat_count", MAX_SEATS) + 1
            if number not in before:
                players[newcomer] = players[newcomer]._replace(number=number)
                return
    if not draft.statement.line:
        raise cut_off(draft.line)
    raise not_seated(players[newcomer].name, draft.line)


split_hands, read_hand = _Hand.split, _Hand.read
