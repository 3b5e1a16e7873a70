"""Reading one hand of a log. Calls, bets and raises are all totals for the street."""

import re
from collections import Counter
from functools import partial
from typing import Any, Final

from sidepot.cards import format_cards
from sidepot.errors import CardError
from sidepot.game.layout import HOLE_CARDS
from sidepot.game.legal import Street
from sidepot.history.formats.draft import Draft, Move
from sidepot.history.formats.lines import (
    MAX_LINE,
    MAX_STEPS,
    in_fewest_decimals,
    not_seated,
    not_understood,
    read_cards,
    read_units,
    too_many_steps,
)
from sidepot.history.formats.pokernow import SITE
from sidepot.history.formats.pokernow.players import names_in_hand, waiting_for_the_button
from sidepot.history.formats.pokernow.rows import START
from sidepot.history.formats.pokernow.splitter import (
    AMOUNT,
    STACKS,
    YOUR_HAND,
    LoggedHand,
    seats_in,
    seats_of,
)
from sidepot.history.formats.positions import Post
from sidepot.history.records.clock import utc_details
from sidepot.history.records.entry import Entry, OtherGame, UnreadableError
from sidepot.history.records.record import NUMBER, SidePayment
from sidepot.history.records.statement import SeatAmount
from sidepot.language.phrase import Phrase, in_a_row
from sidepot.rules.structures import FixedLimit, PotLimit
from sidepot.words.refusals import explain_card_error

_START: Final = re.compile(
    rf"{START}(\d{{1,9}}) *+(?:\(id: ([^)]*)\))? *+(?:\((?!dealer: |dead button))?(.*?)\)? *+"
    r'(?:\(dealer: "(.*)"\)|\(dead button\))? *--',
    re.DOTALL,
)
_BOARD: Final = re.compile(
    r"(flop|turn|river)(?: \((second|third) (?:run|board)\))?: *([^\[]*)\[(.*)\]", re.IGNORECASE
)
_RETURNED: Final = re.compile(rf'Uncalled bet of {AMOUNT} returned to "(.*)"', re.DOTALL)
_MARKS: Final = r"((?: and go all in| \(bomb pot bet\))*) *"
_ACTIONS: Final = [
    (kind, re.compile(words, re.DOTALL))
    for kind, words in {
        "fold": "folds",
        "check": r"checks(?: \(bomb pot bet\))?",
        "call_to": rf"calls (?:with )?{AMOUNT}{_MARKS}",
        "raise_to": rf"(?:bets|raises to|raises with|posts a bet of) {AMOUNT}{_MARKS}",
        "all_in": rf"(?:goes |raises and |calls and )?all in with {AMOUNT}{_MARKS}",
        "small": rf"posts a small blind of {AMOUNT}{_MARKS}",
        "big": rf"posts a big blind of {AMOUNT}{_MARKS}",
        "ante": rf"posts an? ante of {AMOUNT}{_MARKS}",
        "straddle": rf"posts a (?:re-?)?straddle of {AMOUNT}{_MARKS}",
        "dead": rf"posts a miss(?:ing|ed) small blind of {AMOUNT}{_MARKS}",
        "live": rf"posts a miss(?:ing|ed) big blind of {AMOUNT}{_MARKS}",
        "collect": rf"(?:collected|gained|wins) {AMOUNT}(?: from (?:the )?pot)?"
        r"((?: with .*| on the .*)?)",
        "show": r"shows a (.{2,40}?)\.?",
        "pay": rf'paid {AMOUNT} (?:for|from|in) [^"]* to "(.*)"\.?',
        # The sum of the payments above it.
        "nothing": rf"collected {AMOUNT} from the .*(?:bounty|game).*"
        "|chooses (?:not )?to .*|mucks.*|does not show.*|will be playing .*",
    }.items()
]
_COMBINATION: Final = re.compile(r"\((combination|hand): ([^)]*)\)")
_AN_AMOUNT: Final = re.compile(r"(?<![\w#-])\d")
_NEWS: Final = ("The ", "WARNING", "IMPORTANT", "Game ", "Undealt", "-- ending", "Asking ")
_RUNS: Final = {None: 0, "second": 1, "third": 2}


def read_hand(hand: LoggedHand, line: int) -> Entry:
    if not hand.rows[0].entry.startswith(START):
        late = Phrase("The log begins in the middle of a hand.")
        return UnreadableError(late, line, "unfinished")
    if len(hand.rows) > MAX_STEPS:
        return too_many_steps(line)
    if not (start := _START.fullmatch(hand.rows[0].entry)):
        return not_understood(hand.rows[0].entry, line)
    number, id, game, dealer = start.groups()
    if game and ("hold" not in game.lower() or re.search(r"short|6\+|pineapple", game, re.I)):
        return OtherGame(game, line, id or number)
    in_cents = any(not seat.stack.isdigit() for seat in seats_of(hand.rows))
    read = partial(_read, hand, id or number, int(number), game, dealer)
    # Rows run backwards, so an error's line may lie before the hand's first.
    entry = in_fewest_decimals(read, id or number, 1, 2 * in_cents)
    if isinstance(entry, UnreadableError) and entry.line == 1:
        entry.line = line
    return entry


def _read(
    hand: LoggedHand, id: str, number: int, game: str, dealer: str | None, decimals: int
) -> Entry:
    log = _HandLog(Draft(SITE, id, hand.rows[0].line, decimals), hand)
    draft, table = log.draft, log.draft.table
    draft.statement.trims_bets = True
    draft.details = utc_details(hand.rows[0].at) | {NUMBER: number}
    if game.lower().startswith(("pot", "fixed", "limit")):
        table.structure = PotLimit.name if game.lower().startswith("pot") else FixedLimit.name
    for entry, _, _, line in hand.rows[1:]:
        try:
            log.read(entry, line)
        except CardError as error:
            lost = Phrase(
                "The cards cannot be read; saving a log in another encoding than UTF-8 loses "
                "their suits."
            )
            raise UnreadableError(in_a_row([lost, explain_card_error(error)]), line) from None
        except UnreadableError as error:
            raise UnreadableError(error.cause, line) from None
    if not log.players or not table.posts:
        cut = Phrase("The log gives no stacks or no blinds for this hand.")
        raise UnreadableError(cut, draft.line, "unreadable" if draft.moves else "unfinished")
    if dealer in log.players:
        table.button = table.players[log.players[dealer]].number
    draft.tournament = hand.tournament
    log.find_blinds(hand.blinds)
    if len(hand.steady) == 2 and not log.is_reset:
        table.small_blind, table.big_blind = (log.units(hand.steady[n]) for n in ("small", "big"))
    if hand.next_stacks and not log.is_reset:
        for _, player, stack in seats_in(hand.next_stacks.entry):
            if (
                player in log.players
                and player not in log.in_the_news
                and (decimals or stack.isdigit())
            ):
                said = SeatAmount(log.players[player], log.units(stack), hand.next_stacks.line)
                draft.statement.next_stacks.append(said)
    return draft.record(waiting_for_the_button(draft))


class _HandLog:
    def __init__(self, draft: Draft, hand: LoggedHand) -> None:
        self.draft, self.hero, self.first_names = draft, hand.hero, hand.first_names
        self.players: dict[str, int] = {}
        self.in_the_news: set[str] = set()
        """Those whose stacks the host or they themselves may have changed."""
        self.is_reset = False
        self.short: set[str] = set()
        self.posted: Counter[int] = Counter()
        self.price = 0

    def units(self, amount: str) -> int:
        return read_units(amount, self.draft.decimals)

    def read(self, entry: str, line: int) -> None:
        draft = self.draft
        if entry.startswith('"'):
            if len(entry) > MAX_LINE:
                raise not_understood(entry, line)
            self._players_line(entry, line)
        elif found := _BOARD.fullmatch(entry):
            street, run = Street[found[1].upper()], _RUNS[found[2] and found[2].lower()]
            draft.deal_board(street, run, read_cards(found[3]), read_cards(found[4]), line)
            self.price = 0
        elif found := _RETURNED.fullmatch(entry):
            draft.statement.returns.append(
                SeatAmount(self._who(found[2], line), self.units(found[1]), line)
            )
        elif entry.startswith(STACKS):
            self._seat(entry, line)
        elif entry.startswith(YOUR_HAND):
            if seated := [player for player in self.hero if player in self.players]:
                draft.hero = self.players[seated[0]]
                draft.deal(draft.hero, read_cards(entry[len(YOUR_HAND) :]), line)
        elif entry.startswith(_NEWS) or not _AN_AMOUNT.search(entry):
            self.in_the_news.update(player for player in self.players if player in entry)
            self.is_reset |= "Cents Mode" in entry
            if entry.startswith("-- ending hand"):
                draft.statement.line = draft.statement.line or line
        elif not draft.statement.line:
            raise not_understood(entry, line)
        else:
            self.is_reset = True

    def find_blinds(self, known: dict[str, str]) -> None:
        """A log states no stakes. A short blind is taken from the calls, or from earlier hands."""
        table = self.draft.table
        bigs = [post.amount for post in table.posts if post.kind == "big"]
        if bigs and "big" not in self.short:
            return
        least = max(
            (post.amount for post in table.posts if post.kind in ("small", "big")), default=0
        )
        earlier = self.units(known["big"]) if "big" in known else 0
        first = next((move for move in self.draft.moves if move.kind != "fold"), None)
        called = first.amount if first and first.kind == "call_to" and not first.all_in else 0
        smalls = [post.amount for post in table.posts if post.kind == "small"]
        if (
            smalls
            and "small" not in self.short
            and ("small" not in known or self.units(known["small"]) != smalls[0])
        ):
            earlier = 2 * smalls[0]  # the blinds have gone up
        if any(post.kind == "straddle" for post in table.posts):
            called = 0
        table.big_blind = called if called > least else max(least, earlier)
        if table.is_bomb_pot and not table.big_blind:
            table.big_blind = 1

    def _seat(self, entry: str, line: int) -> None:
        if not (seats := seats_in(entry)) or self.players:
            raise not_understood(entry, line)
        names = names_in_hand([seat.named for seat in seats], self.first_names)
        for (number, player, stack), name in zip(seats, names, strict=True):
            self.players[player] = self.draft.seat(number, name, self.units(stack))

    def _who(self, player: str, line: int) -> int:
        if player not in self.players:
            # Logging in changes a player's id, and a player may take another name, in mid-hand.
            name, _, id = player.rpartition(" @ ")
            alike = [
                p for p in self.players if p.startswith(f"{name} @ ") or p.endswith(f" @ {id}")
            ]
            if len(alike) != 1:
                raise not_seated(player, line)
            return self.players[alike[0]]
        return self.players[player]

    def _players_line(self, entry: str, line: int) -> None:
        at = entry.find('" ', 1)
        while at > 0:  # a name may hold quotes itself
            for kind, pattern in _ACTIONS:
                if found := pattern.fullmatch(entry, at + 2):
                    if kind != "nothing" and (kind != "show" or self._is_seated(entry[1:at])):
                        self._do(kind, self._who(entry[1:at], line), found, line)
                    return
            at = entry.find('" ', at + 1)
        self.in_the_news.update(player for player in self.players if player in entry)
        words = re.sub(r'".*"', "", entry, flags=re.DOTALL)
        if _AN_AMOUNT.search(words) or not self.draft.statement.line:
            raise not_understood(entry, line)

    def _is_seated(self, player: str) -> bool:
        return player in self.players or not self.draft.statement.line

    def _do(self, kind: Any, who: int, found: re.Match[str], line: int) -> None:
        draft = self.draft
        if kind in ("fold", "check"):
            draft.moves.append(Move(kind, who, line))
            return
        if kind == "show":
            draft.moves.append(Move(kind, who, line, cards=read_cards(found[1])))
            return
        amount, rest = self.units(found[1]), found[2]
        if kind == "collect":
            self._collect(who, amount, found, line)
        elif kind == "pay":
            draft.payments.append(SidePayment(who, "bounty", -amount))
            draft.payments.append(SidePayment(self._who(rest, line), "bounty", amount))
        elif "bomb pot" in rest:
            draft.table.is_bomb_pot = True
            draft.table.posts.append(Post(who, "bomb_pot", amount, line))
        elif kind in ("call_to", "raise_to", "all_in"):
            all_in = kind == "all_in" or "all in" in rest
            if kind == "all_in":
                kind = "raise_to" if amount > self.price else "call_to"
            draft.moves.append(Move(kind, who, line, amount, all_in=all_in))
        else:
            draft.table.posts.append(Post(who, kind, amount, line))
            self.posted[who] += amount
            if self.posted[who] >= draft.table.players[who].stack:
                self.short.add(kind)
        if kind not in ("ante", "dead", "collect", "pay"):
            self.price = max(self.price, amount)

    def _collect(self, who: int, amount: int, found: re.Match[str], line: int) -> None:
        draft, run = self.draft, 1 if "second" in found[2] else None
        draft.statement.awards.append(SeatAmount(who, amount, line, None, run))
        draft.statement.omits_returns |= not found[0].startswith("collected")
        draft.statement.line = draft.statement.line or line
        if not (named := _COMBINATION.search(found[2])):
            return
        cards = read_cards(named[2])
        boards = {card for board in draft.boards for card in board}
        own = tuple(card for card in cards if card not in boards)
        shown = draft.shown_by(who)
        if len(shown | set(own)) > HOLE_CARDS:
            astray = Phrase(
                "The winning hand {cards} is not made of the winner's cards and the board."
            )
            draft.contradict(astray(cards=format_cards(cards, " ")), line)
        elif not shown.issuperset(own):
            draft.moves.append(Move("show", who, line, cards=own))
