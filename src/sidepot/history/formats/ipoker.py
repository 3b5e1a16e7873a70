"""iPoker's XML, read one game at a time.

A game gives no pot and seldom the rake, and its actions are not in order.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from html import unescape
from typing import Any, Final, NamedTuple
from xml.parsers import expat

from sidepot.errors import CardError
from sidepot.game.dealer import Held
from sidepot.game.legal import Street
from sidepot.history.formats.amounts import (
    MONEY,
    buy_in_from,
    currency_in,
    is_holdem,
    read_amount,
    structure_in,
)
from sidepot.history.formats.blinds import (
    find_big_blind,
    follow_the_posts,
    join_both_blinds,
    name_all_in_posts,
    nobody_took_the_big_blind,
    split_both_blinds,
    take_stakes,
)
from sidepot.history.formats.cutting import pieces_of, starts_of
from sidepot.history.formats.draft import Draft, Move
from sidepot.history.formats.lines import (
    MAX_STEPS,
    in_fewest_decimals,
    no_cards,
    not_seated,
    not_understood,
    read_cards,
    seated_twice,
    too_many_steps,
    wrong_field,
)
from sidepot.history.formats.positions import UNCAPPED_RULES, Post
from sidepot.history.records.clock import details_of
from sidepot.history.records.entry import Cancelled, Entry, OtherGame, UnreadableError, cut_off
from sidepot.history.records.record import SidePayment
from sidepot.history.records.statement import SeatAmount
from sidepot.language.phrase import Phrase

_START: Final = re.compile(r"<game\s")
_END: Final = "</game>"
_FIELD: Final = re.compile(r"<(\w{1,30})>([^<]{0,200})")
_CODE: Final = re.compile(r"""sessioncode=["'](\w{0,40})""")
_KEPT: Final = frozenset(
    "mode gametype tablename tablecurrency currency nickname tablesize client_version".split()  # noqa: SIM905
) | {
    *("uncalled_bet_enabled", "tournamentcode", "tournamentname"),
    *("buyin", "totalbuyin", "place", "win"),
}


class SessionHand(NamedTuple):
    text: str
    session: dict[str, str]
    """What the session's own `general` says."""


def split_hands(blocks: Iterable[str]) -> Iterator[tuple[SessionHand | UnreadableError, int]]:
    session: dict[str, str] = {}
    for piece in pieces_of(blocks, starts_of(_START)):
        if isinstance(piece, UnreadableError):
            yield piece, piece.line
            continue
        text, line, is_hand = piece
        if is_hand:
            end = re.search(rf"{_END}|(?=<session\b)|\Z", text) if _END not in text else None
            at = end.end() if end else text.index(_END) + len(_END)
            yield SessionHand(text[:at], session), line
            text, line = text[at:], line + text.count("\n", 0, at)
        if (stray := text.find("<players")) >= 0:  # a game whose first tag is damaged
            yield SessionHand(text[stray:], session), line + text.count("\n", 0, stray)
        if "<gametype>" in text:
            fields = _FIELD.findall(text, max(0, text.rfind("<session")))
            session = {name: unescape(value).strip() for name, value in fields if name in _KEPT}
            session["sessioncode"] = ["", *_CODE.findall(text)][-1]


_POSTS: Final[dict[str, Any]] = {"1": "small", "2": "big", "15": "ante"}
_BETS: Final[dict[str, Any]] = {
    "0": "fold", "3": "call", "4": "check", "5": "add", "6": "add", "7": "add", "23": "raise_to",
}  # fmt: skip
_ALL_IN: Final = "7"
_SITTING_OUT: Final = ("8", "9")
_STREETS: Final = {"Flop": Street.FLOP, "Turn": Street.TURN, "River": Street.RIVER}
_STAKES: Final = re.compile(rf"{MONEY} ?/ ?{MONEY}(?!.*/)")
_AROUND_NUMBER: Final = re.compile(r"^[^\d-]+|\D+$")
_A_DIGIT: Final = re.compile("[0-9]")
_BARE_AMPERSAND: Final = re.compile(r"&(?!\w+;|#)")
_ID: Final = re.compile(r"""gamecode=["'](\w{1,40})""")
_FIRST_WITHOUT_UNCALLED: Final = 20
"""From this version of the client on, winnings leave out an uncalled bet."""


class Element(NamedTuple):
    tag: str
    fields: dict[str, str]
    line: int
    text: list[str]


def read_hand(hand: SessionHand, line: int) -> Entry:
    text, session = hand
    id = found[1] if (found := _ID.search(text, 0, 500)) else ""
    game = session.get("gametype")
    if game and not is_holdem(game):
        return OtherGame(_STAKES.sub("", game).strip()[:60], line, id)
    try:
        if not game:
            raise wrong_field("gametype", line)
        read = partial(_read, _elements(text, line), session, id, line)
        return in_fewest_decimals(read, id, line, 2 * bool(_currency(session)))
    except UnreadableError as error:
        error.id = id
        return error


def _elements(text: str, line: int) -> list[Element]:
    """The text begins with its element, so it cannot declare an entity or name a file to fetch."""
    parser = expat.ParserCreate()
    elements: list[Element] = []

    def start(tag: str, fields: dict[str, str]) -> None:
        elements.append(Element(tag, fields, line + parser.CurrentLineNumber - 1, []))
        parser.CharacterDataHandler = (
            None if fields and tag != "cards" else elements[-1].text.append
        )

    if text.count("<") > 2 * MAX_STEPS:
        raise too_many_steps(line)
    parser.StartElementHandler, parser.buffer_text = start, True
    try:
        parser.Parse(_BARE_AMPERSAND.sub("&amp;", text) if "&" in text else text, True)
    except expat.ExpatError as error:
        if text.startswith("<game") and not text.endswith("</game>"):
            raise cut_off(line) from None
        not_xml = Phrase("This is not valid XML: {why}.")
        why = expat.ErrorString(error.code)
        raise UnreadableError(not_xml(why=why), line + error.lineno - 1) from None
    return elements


def _tournament(session: dict[str, str]) -> str:
    if not session.keys() & {"tournamentcode", "tournamentname", "place"}:
        return ""
    numbers = re.findall(r", (\d+)", session.get("tablename", ""))
    return session.get("tournamentcode") or ["?", *numbers][-1]


def _currency(session: dict[str, str]) -> str:
    if _tournament(session) or session.get("mode", "real") != "real":
        return ""
    named = session.get("tablecurrency") or currency_in(session["gametype"])
    return named or session.get("currency", "")


def _read(
    elements: list[Element], session: dict[str, str], id: str, line: int, decimals: int
) -> Entry:
    game = _Game(Draft("iPoker", id, line, decimals), session)
    try:
        game.read(elements)
    except CardError as error:
        raise no_cards(error, game.line) from None
    except UnreadableError as error:
        raise UnreadableError(error.cause, game.line) from None
    return game.record()


class _Game:
    def __init__(self, draft: Draft, session: dict[str, str]) -> None:
        self.draft, self.session, self.line = draft, session, draft.line
        self.names: dict[str, int] = {}
        self.general: dict[str, str] = {}
        self.dealt_in: set[int] = set()
        self.sitting_out: set[int | None] = set()
        self.all_in_posts: list[Post] = []
        self.rakes: dict[int, int] = {}
        """Later clients give the rake beside the winner. How two winners share it is not known."""
        self.round = ""
        self.streets = [0] * len(Street)
        draft.currency, draft.tournament = _currency(session), _tournament(session)
        draft.table.small_blinds_play = True
        draft.table.structure, draft.table.rules = structure_in(session["gametype"]), UNCAPPED_RULES

    def read(self, elements: list[Element]) -> None:
        actions: list[Element] = []
        for element in elements:
            tag, fields, self.line, text = element
            if tag == "action":
                actions.append(element)
            elif tag == "cards":
                self._cards(fields, _cards("".join(text)))
            elif tag == "player":
                self._player(fields)
            elif tag == "round":
                self._actions(actions)
                actions, self.round = [], fields.get("no", "")
            else:
                self.general[tag] = "".join(text).strip()
        self._actions(actions)

    def record(self) -> Entry:
        draft, session, statement = self.draft, self.session, self.draft.statement
        name, size = session.get("tablename", ""), session.get("tablesize", "")
        draft.details = details_of(self.general.get("startdate", ""))
        draft.details |= {"table": name.rpartition(", ")[0] or name} if name else {}
        draft.details |= {"seat_count": int(size)} if re.fullmatch("[0-9]{1,2}", size) else {}
        if draft.tournament and session.get("buyin", "").count("+") == 1:
            draft.details |= buy_in_from(session["buyin"])
        draft.hero = self.names.get(session.get("nickname", ""))
        statement.omits_returns = statement.omits_mucks = statement.omits_given_up = True
        statement.omits_rake, statement.pays_uncalled = not draft.tournament, self._pays_uncalled()
        if nobody_took_the_big_blind(draft):
            return Cancelled(draft.id, draft.line)
        self._totals()
        name_all_in_posts(draft.table, self.all_in_posts)
        statement.line = statement.line or draft.line
        self._blinds()
        draft.allow_unknown_stacks()
        absent = draft.idle() | {who for who in self.sitting_out if who is not None}
        return draft.record(absent - self.dealt_in)

    def _totals(self) -> None:
        draft, statement = self.draft, self.draft.statement
        if not any(each.amount for each in statement.put_in):
            statement.put_in.clear()  # converters leave them all at 0
        elif self.session.get("sessioncode") == "0":
            raisers = {move.who for move in draft.moves if move.kind == "raise_to"}
            statement.put_in[:] = [
                bet for bet in statement.put_in if not (bet.seat in raisers and self._is_twice(bet))
            ]
        if len(self.rakes) == 1 and [award.seat for award in statement.awards] == [*self.rakes]:
            draft.table.rake, statement.omits_rake = sum(self.rakes.values()), False

    def _is_twice(self, bet: SeatAmount) -> bool:
        """Programs that record from the screen count a bet again when its player raises."""
        draft, who = self.draft, bet.seat
        sums = [post.amount for post in draft.table.posts if post.who == who]
        sums += [move.amount for move in draft.moves if move.who == who]
        return draft.paid_by(who) < bet.amount <= sum(sums)

    def _pays_uncalled(self) -> bool:
        if "uncalled_bet_enabled" in self.session:
            return self.session["uncalled_bet_enabled"] != "true"
        version = re.match("[0-9]{1,4}", self.session.get("client_version", ""))
        if not version:
            return "smallblind" not in self.general  # only the later ones state a hand's blinds
        return int(version[0]) < _FIRST_WITHOUT_UNCALLED

    def _blinds(self) -> None:
        draft, table = self.draft, self.draft.table
        if self.general.get("smallblind") and self.general.get("bigblind"):
            table.small_blind = self._units(self.general, "smallblind")
            table.big_blind = self._units(self.general, "bigblind")
            follow_the_posts(table)
        elif not draft.tournament and (stakes := _STAKES.search(self.session["gametype"])):
            low, high = (read_amount(size, draft.decimals) for size in stakes.groups())
            take_stakes(table, low, high, are_bets=True)
        else:
            find_big_blind(draft)
        split_both_blinds(table, "big")
        join_both_blinds(table)

    def _player(self, fields: dict[str, str]) -> None:
        draft, name, line = self.draft, fields.get("name", ""), self.line
        if name in self.names:
            raise seated_twice(line)
        number, statement = _whole(fields, "seat"), draft.statement
        self.names[name] = who = draft.seat(number, name, self._units(fields, "chips"))
        if fields.get("dealer") == "1":
            draft.table.button = number
        if _A_DIGIT.search(fields.get("bet", "")):
            statement.put_in.append(SeatAmount(who, self._units(fields, "bet"), line))
        if "rakeamount" in fields and not draft.tournament:
            self.rakes[who] = self._units(fields, "rakeamount")
        if won := self._units(fields, "win"):
            statement.line = statement.line or line
            if fields.get("cashout") == "1":
                draft.payments.append(SidePayment(who, "cash_out", won))
            else:
                statement.awards.append(SeatAmount(who, won, line))

    def _cards(self, fields: dict[str, str], cards: Held) -> None:
        if street := _STREETS.get(fields.get("type", "")):
            self.draft.deal_board(street, self.streets[street], (), cards, self.line)
            self.streets[street] += 1
        else:
            self.dealt_in.add(who := self._who(fields))
            if any(card is not None for card in cards):
                self.draft.deal(who, cards, self.line)

    def _actions(self, actions: list[Element]) -> None:
        draft = self.draft
        for _, fields, self.line, _ in sorted(actions, key=lambda each: _whole(each.fields, "no")):
            kind, amount = fields.get("type", ""), self._units(fields, "sum")
            if kind in _SITTING_OUT and not amount:
                self.sitting_out.add(self.names.get(fields.get("player", "")))
                continue
            who = self._who(fields)
            if kind in _POSTS:
                draft.table.posts.append(Post(who, _POSTS[kind], amount, self.line))
            elif kind == _ALL_IN and self.round == "0":
                self.all_in_posts.append(Post(who, "live", amount, self.line))
            elif kind in _BETS and (_BETS[kind] not in ("fold", "check") or not amount):
                draft.moves.append(Move(_BETS[kind], who, self.line, amount, 0, kind == _ALL_IN))
            else:
                raise not_understood(f'action type="{kind}" sum="{fields.get("sum")}"', self.line)

    def _who(self, fields: dict[str, str]) -> int:
        if (who := self.names.get(fields.get("player", ""))) is None:
            raise not_seated(fields.get("player"), self.line)
        return who

    def _units(self, fields: dict[str, str], name: str) -> int:
        return _amount(fields.get(name, "")[:40], self.draft.decimals)


@lru_cache(maxsize=2**14)
def _amount(text: str, decimals: int) -> int:
    """The currency's sign or name may stand on either side."""
    return read_amount(_AROUND_NUMBER.sub("", text) or "0", decimals)


def _whole(fields: dict[str, str], name: str) -> int:
    text = fields.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise wrong_field(name)
    return int(text)


@lru_cache(maxsize=2**14)
def _cards(text: str) -> Held:
    """The suit comes first, and `X` is a card face down."""
    words = text[:80].split()
    return read_cards("".join("??" if w in "Xx" else w[1:].upper() + w[0].lower() for w in words))
