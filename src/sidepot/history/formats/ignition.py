"""The text of Ignition, Bovada and Bodog, with Zone Poker.

Players are named by their positions, and `[ME]` marks the one whose history it is. Most exports
give everybody's cards, but a hand is shown to the table only where a line says so.
"""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Final

from sidepot.errors import SidepotError
from sidepot.game.dealer import Held
from sidepot.game.hand import Hand
from sidepot.game.layout import BOARD_SIZES
from sidepot.game.legal import Phase, Street
from sidepot.history.formats import common_lines as common
from sidepot.history.formats.amounts import buy_in_from, read_card_list, structure_in
from sidepot.history.formats.card_languages import HandText
from sidepot.history.formats.draft import Move
from sidepot.history.formats.lines import not_understood
from sidepot.history.formats.positions import PostKind
from sidepot.history.formats.spacing import plain_spaces
from sidepot.history.formats.text_hand import (
    ActionLine,
    ActionWordings,
    Header,
    TextHand,
    pattern,
    start_pattern,
)
from sidepot.history.records.clock import details_of
from sidepot.history.records.entry import Cancelled, Entry
from sidepot.rules.state import MAX_SEATS

HERO: Final = "[ME]"
_ROOM: Final = r"(Ignition|Bovada|Bodog)[\w.]{0,8}(?: (?:UK|Canada|Casino|Poker))?"
_HEADER: Final = pattern(
    rf"{_ROOM} Hand #(?P<id>C?\d{{1,40}}):? +(?:(?:TBL|Zone Poker ID)#(?P<table>\S+) +)?"
    r"(?P<game>[\w+]+(?: HiLo\w*| ?6 ?\+)?) +"
    r"(?:Tournament #(?P<tournament>[\w-]+) TBL#(?P<number>\w+), )?(?P<terms>.{0,120}?)"
    r"- (?P<time>\d{4}-\d\d-\d\d.*)(?:\s+Table Info:(?P<info>.*))?"
)
_LEVEL: Final = pattern(r"Level (\d{1,3}) \($$/$$")
_STAKES: Final = pattern(r"Stakes: $$-$$")
_BUY_IN: Final = pattern(r"Buyin: (.*?)(?:, |$)")
_FEE: Final = pattern(r"\| [a-z ]{1,20}\($$\)")
_NEXT_HAND: Final = re.compile(r"^[^\S\n]*Seat +\d+: [^\n]{1,60} in +chips\)", re.MULTILINE)
_WHY: Final = r"(?: chip info)?(?: ?\([a-z -]{1,30}\))?"
"""Such as `(timeout)`, `(disconnect)` or `(auth)`."""
_WORDINGS: Final = (
    ("fold", f"Folds?{_WHY}(?: & shows?{_WHY} @@.*)?"),
    ("hole", "Card dealt to a spot @@"),
    ("check", f"Checks?{_WHY}"),
    ("call", f"Calls?{_WHY} $$"),
    ("add", f"(?:Double )?Bets?{_WHY} $$"),
    ("add_to", f"Raises?{_WHY} $$ to $$"),
    ("raise_to", f"Raises?{_WHY} $$"),  # until August 2012 a raise had only its total
    ("all_in_add_to", r"All-in ?\(raise[a-z -]{0,20}\) $$ to $$"),
    ("all_in_raise_to", r"All-in ?\(raise[a-z -]{0,20}\) $$"),
    ("all_in", f"All-in{_WHY} $$"),
    ("ante", f"Ante chip{_WHY} $$"),
    ("small", f"(?:Ante/)?Small blind{_WHY} $$"),
    ("big", f"Big blind(?:/Bring in)?{_WHY} $$"),
    ("live", "Posts? chip $$"),
    ("both", "Posts? dead chip $$"),
    ("straddle", "(?:Posts? )?Straddles?(?: chip)? $$"),
    ("return", "Return uncalled portion of bet $$"),
    ("showdown", f"(?:Showdown|Shows?){_WHY}(?: @@.*)?"),
    ("muck", f"Mucks?{_WHY}(?: @@.*)?"),
    ("hole", f"Do(?:es)? not show{_WHY} @@.*"),
    ("collect", r"Hand result(?: ?- ?(?:Side|Main) pot)? $$"),
    ("prize", "(?:Ranking|Prize) .*"),
    ("bounty", "Bounty .*"),
    ("nothing", "(?:Set dealer|Draw for dealer|Table deposit|Re-?buy|Add-?on).*"),
)
_ODD_SMALL_BLINDS: Final = {25: 10}
"""In cents, by the big blind: those that are not half of it."""


class _Hand(TextHand):
    START = start_pattern(rf"{_ROOM} Hand #(?P<id>C?\d+)")
    ACTIONS = ActionWordings(*((kind, f" ?: {wording}") for kind, wording in _WORDINGS))
    LINES = (
        ("seat", pattern(r"Seat (\d{1,6}): (.{1,40}) \($$ in chips\)")),
        common.STREET,
        ("cards_dealt", pattern(r"\*\*\* HOLE CARDS \*\*\*")),
        common.SUMMARY,
        ("next_street", pattern(r"Card (?:dealt )?to (?:the )?table @@")),
        ("total", pattern(r"Total Pot ?\($$\)(.*)")),
        common.BOARD,
        ("result_line", pattern(r"Seat[+ ]\d{1,6}: (.*)")),
    )
    _WON = pattern(r" $$(?: |$)")
    _HOLE = pattern(r"\[(\w\w \w\w) ?[]-]")
    limit_stakes_are_bets = True

    @classmethod
    def split(cls, blocks: Iterable[str]) -> Iterator[HandText]:
        """Seats after a summary begin a hand whose header is damaged. It must not vanish."""
        for text, line in cls._hands_in(map(plain_spaces, blocks)):
            summary = text.find("SUMMARY") if isinstance(text, str) else -1
            if isinstance(text, str) and summary > 0 and (at := _NEXT_HAND.search(text, summary)):
                yield text[: at.start()], line
                yield text[at.start() :], line + text.count("\n", 0, at.start())
            else:
                yield text, line

    @staticmethod
    def header(text: str) -> Header | None:
        if not (found := _HEADER.match(text)):
            return None
        tournament, terms, info = found["tournament"] or "", found["terms"], found["info"] or ""
        level = _LEVEL.search(terms)
        if not tournament and (level or "ournament" in terms):
            return None
        table = f"{tournament} {found['number']}" if tournament else found["table"]
        details = details_of(found["time"]) | ({"table": table} if table else {})
        stakes = (said[1], said[2]) if (said := _STAKES.search(info)) else None
        if level:
            details["level"], stakes = int(level[1]), (level[2], level[3])
        if tournament and (buy_in := _BUY_IN.search(info)):
            details |= buy_in_from(buy_in[1])
        currency = "USD" if "$" in text[found.end() :].partition("in chips")[0] else ""
        rest = structure_in(terms), found.end(), details, stakes, currency, tournament
        return Header(found[1].capitalize(), found["id"], found["game"], *rest)

    def __init__(self, header: Header, line: int, decimals: int) -> None:
        super().__init__(header, line, decimals)
        self.has_rake = False
        self.best_hands: list[tuple[int, Held, int]] = []
        self.untold_board: Held = ()

    def read_line(self, text: str) -> bool:
        before, mark, after = text.partition(HERO)
        if not mark:
            return super().read_line(text)
        seated = len(self.names)
        is_read = super().read_line(f"{before.rstrip()} {after.lstrip()}")
        if len(self.names) > seated:
            self.draft.hero = seated
        return is_read

    def unknown_line(self, text: str) -> None:
        super().unknown_line(text.replace(f" {HERO}", ""))

    def do(self, who: int, action: ActionLine) -> None:
        draft, line = self.draft, self.line
        kind, amounts, cards, all_in = action
        if kind.startswith("all_in_"):
            kind, all_in = kind.removeprefix("all_in_"), True
        if kind == "hole":
            draft.deal(who, cards, line)
        elif kind == "showdown":
            self.best_hands.append((who, cards, line))
            draft.moves.append(Move("show", who, line))
        elif kind == "prize":
            draft.statement.has_prizes = True
        elif kind == "bounty":
            draft.note_bounties()
        else:
            super().do(who, ActionLine(kind, amounts, cards, all_in))

    def finish(self) -> Entry:
        draft = self.draft
        if not self.in_summary:  # Zone Poker may leave it empty, but has its heading
            draft.statement.line = 0
        elif not (draft.holes or draft.moves):
            return Cancelled(draft.id, draft.line)
        if not self.has_rake:
            self.derive_rake()
        self._number_the_seats()
        self.find_blinds()
        if self.untold_board and not draft.boards[0]:
            self._place_the_streets()
        self._show_hole_cards()
        if (hero := draft.hero) is not None:
            draft.table.players[hero] = draft.table.players[hero]._replace(name=HERO)
        return draft.record(self.absent())

    def find_blinds(self) -> None:
        super().find_blinds()
        table = self.draft.table
        posted = {post.kind: post.amount for post in reversed(table.posts)}
        big = table.big_blind or posted.get("big", 0)
        if not (table.small_blind or "small" in posted) and self.draft.currency:
            table.small_blind = _ODD_SMALL_BLINDS.get(big, 0) * (self.decimals == 2)
        # A dead chip is both missed blinds, or the small one alone.
        table.posts[:] = [
            post._replace(kind="dead") if post.kind == "both" and post.amount < big else post
            for post in table.posts
        ]

    def _number_the_seats(self) -> None:
        """A tournament numbers its entrants, not the seats. The list still goes round the table."""
        table = self.draft.table
        numbers = [player.number for player in table.players]
        if numbers != sorted(numbers) or max(numbers, default=0) > MAX_SEATS:
            table.players[:] = [p._replace(number=at) for at, p in enumerate(table.players, 1)]
        if "Dealer" in self.names:
            table.button = table.players[self.names["Dealer"]].number

    def name_all_in_posts(self) -> None:
        """A post of a whole stack is written as just an all-in. The position tells its kind."""
        table = self.draft.table
        antes = {post.who for post in table.posts if post.kind == "ante"}
        blinds: dict[str, PostKind] = {"Small Blind": "small", "Big Blind": "big"}
        if len(self.draft.active() | {post.who for post in self.all_in_posts}) == 2:
            blinds["Dealer"] = "small"
        for post in self.all_in_posts:
            kind = blinds.get(table.players[post.who].name, "live")
            table.posts.append(
                post._replace(kind="ante" if antes and post.who not in antes else kind)
            )

    def _place_the_streets(self) -> None:
        """Some exports give the board only in the summary. The rules tell where each street is."""
        draft, board, absent = self.draft, self.untold_board, self.absent()
        trial = deepcopy(draft).record(absent)
        seats = {
            who: trial.names.index(player.name)
            for who, player in enumerate(draft.table.players)
            if player.name in trial.names
        }
        hand, moves, draft.moves = Hand.for_record(trial.setup), draft.moves, []
        hand.deal_holes([(None, None)] * len(seats))
        for move in moves:
            try:
                while hand.phase is not Phase.BETTING and len(draft.boards[0]) < len(board):
                    cards = board[len(draft.boards[0]) : BOARD_SIZES[self._street_to_come()]]
                    draft.deal_board(self._street_to_come(), 0, (), cards, self.line)
                    hand.deal_board(cards)
                _play(hand, seats[move.who], move)
            except SidepotError:
                board = ()  # the referee will find what is wrong, and name its line
            draft.moves.append(move)

    def _street_to_come(self) -> int:
        return min(sum(size <= len(self.draft.boards[0]) for size in BOARD_SIZES), Street.RIVER)

    def _show_hole_cards(self) -> None:
        """A showdown's line has the best five cards, in which the hole cards need not be."""
        draft = self.draft
        for who, cards, line in self.best_hands:
            if own := tuple(card for card in cards if card not in draft.boards[0]):
                draft.deal(who, own, line)
        draft.moves[:] = [
            move._replace(cards=draft.holes.get(move.who, ()))
            if move.kind == "show" and not move.cards
            else move
            for move in draft.moves
        ]

    def next_street(self, cards: str) -> None:
        self.draft.deal_board(self._street_to_come(), 0, (), read_card_list(cards), self.line)

    def total(self, pot: str, rest: str) -> None:
        draft, fees = self.draft, _FEE.findall(rest)
        draft.statement.pot, draft.statement.line = self.units(pot), self.line
        draft.table.rake, self.has_rake = sum(map(self.units, fees)), bool(fees)

    def board(self, cards: str) -> None:
        if self.draft.boards[0]:
            super().board(cards)
        else:
            self.untold_board = read_card_list(cards)

    def result_line(self, text: str) -> None:
        if not self.in_summary:
            raise not_understood(text, self.line)
        if not (named := self.named_in(text)):
            return
        who, rest = named
        if hole := self._HOLE.search(rest):
            self.draft.deal(who, read_card_list(hole[1]), self.line)
        if (won := self._WON.match(rest)) and self.has_collected:
            self.draft.same_sum(who, self.units(won[1]), self.won_by(who), self.line)
        elif won:
            self.award(who, self.units(won[1]))


def _play(hand: Hand, seat: int, move: Move) -> None:
    to = move.amount + hand.bet_of(seat) * (move.kind == "add")
    if move.kind == "fold":
        hand.fold(seat=seat)
    elif move.kind in ("add", "raise_to") and to > hand.price:
        hand.raise_to(to, seat=seat)
    elif move.kind not in ("show", "muck"):
        hand.check_or_call(seat=seat)


split_hands, read_hand = _Hand.split, _Hand.read
