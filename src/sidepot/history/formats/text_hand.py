"""Reading a room's text line by line. Each room gives its wordings, and what is special to it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Any, ClassVar, Final, NamedTuple

from sidepot.errors import CardError
from sidepot.game.dealer import Held
from sidepot.game.legal import Street
from sidepot.history.formats.amounts import MONEY, is_holdem, read_amount, read_card_list
from sidepot.history.formats.blinds import (
    find_big_blind,
    follow_the_posts,
    name_all_in_posts,
    nobody_took_the_big_blind,
    take_stakes,
)
from sidepot.history.formats.card_languages import HandText, with_english_cards
from sidepot.history.formats.cutting import pieces_of, starts_of
from sidepot.history.formats.draft import Draft, Move
from sidepot.history.formats.lines import (
    MAX_LINE,
    MAX_STEPS,
    NOT_SECONDS,
    in_fewest_decimals,
    no_cards,
    no_header,
    not_seated,
    not_understood,
    read_street,
    seated_twice,
    too_many_steps,
)
from sidepot.history.formats.positions import POST_KINDS, UNCAPPED_RULES, Post
from sidepot.history.formats.spacing import plain_spaces, single_spaced
from sidepot.history.records.entry import Cancelled, Entry, OtherGame, UnreadableError, cut_off
from sidepot.history.records.statement import SeatAmount

_CARDS: Final = r"\[([^\[\]]{0,40})\]"
_AN_AMOUNT: Final = re.compile(rf"(?<![^\s(\[]){MONEY}(?![^\s)\].,|]){NOT_SECONDS}")
_A_SEAT: Final = re.compile(r"\bSeat ?\d+:", re.IGNORECASE)
_FIRST_SEAT: Final = re.compile(r"^[^\S\n]*Seat \d+ is the button|Seat #\d+ is the button", re.M)


def pattern(text: str) -> re.Pattern[str]:
    """`$$` stands for an amount, and `@@` for cards in brackets."""
    return re.compile(text.replace("$$", MONEY).replace("@@", _CARDS), re.IGNORECASE)


def start_pattern(text: str) -> re.Pattern[str]:
    """Of a hand's beginning, however it is spaced."""
    return re.compile(text.replace(" ", " +"))


WON: Final = pattern(r"\bwon $$")
_SHOWED: Final = pattern(r"\bshowed @@")


class ActionLine(NamedTuple):
    kind: Any
    amounts: tuple[int, ...]
    cards: Held
    all_in: bool


class ActionWordings:
    """What can follow a player's name, as pairs of a kind and a pattern."""

    def __init__(self, *wordings: tuple[str, str]) -> None:
        self._wordings = [
            (kind, pattern(text), re.findall(r"\$\$|@@", text)) for kind, text in wordings
        ]
        self.read = lru_cache(maxsize=2**14)(self._read)

    def _read(self, tail: str, decimals: int) -> ActionLine | None:
        for kind, wording, fields in self._wordings:
            if found := wording.fullmatch(tail):
                parts = list(zip(fields, found.groups(), strict=True))
                amounts = [read_amount(text or "0", decimals) for of, text in parts if of == "$$"]
                cards = next((text for of, text in parts if of == "@@" and text), "")
                all_in = kind == "all_in" or tail.endswith("all-in")
                return ActionLine(kind, tuple(amounts), read_card_list(cards), all_in)
        return None


class Header(NamedTuple):
    site: str
    id: str
    game: str
    structure: str
    end: int
    """Where the header stops in the hand's text."""
    details: dict[str, Any]
    stakes: tuple[str, str] | None = None
    currency: str = ""
    tournament: str = ""


class TextHand:
    """One hand as it is read. A room's subclass gives the three tables, and the header's reader."""

    START: ClassVar[re.Pattern[str]]
    """The beginning of a hand. Its group `id` takes part if the first line gets that far."""
    ACTIONS: ClassVar[ActionWordings]
    LINES: ClassVar[tuple[tuple[str, re.Pattern[str]], ...]]
    """The lines that begin with no name, each with the method that is given its groups."""
    SEAT: ClassVar[re.Pattern[str]]
    """For `seat_line`, what follows a seat's number: the name, the stack and any bounty."""
    limit_stakes_are_bets = False

    @staticmethod
    def header(text: str) -> Header | None:
        raise NotImplementedError

    @classmethod
    def split(cls, blocks: Iterable[str]) -> Iterator[HandText]:
        return with_english_cards(cls._hands_in(map(plain_spaces, blocks)))

    @classmethod
    def _hands_in(cls, blocks: Iterable[str]) -> Iterator[HandText]:
        for piece in pieces_of(blocks, starts_of(cls.START)):
            if isinstance(piece, UnreadableError):
                yield piece, piece.line
                continue
            # A second table in one piece is a hand whose header is damaged. It must not vanish.
            text, line, is_hand = piece
            strays = (
                [*_FIRST_SEAT.finditer(text)][is_hand:]
                if text.count("the button") > is_hand
                else []
            )
            end = text.rfind("\n", 0, strays[0].start() + 1) + 1 if strays else len(text)
            if is_hand:
                yield text[:end], line
            if strays:
                yield text[end:], line + text.count("\n", 0, end)

    @classmethod
    def read(cls, text: str, line: int) -> Entry:
        try:
            header = cls.header(text[: 2 * MAX_LINE])
        except UnreadableError as error:
            return UnreadableError(error.cause, line)
        if header is None:
            if (spaced := single_spaced(text)) != text:
                return cls.read(spaced, line)
            start = cls.START.match(text)
            is_cut_off = start and start["id"] is not None and not _A_SEAT.search(text)
            return cut_off(line, start["id"]) if start and is_cut_off else no_header(line)
        if not is_holdem(header.game):
            return OtherGame(header.game[:60], line, header.id)
        is_cash = bool(header.currency) and not header.tournament
        read = partial(cls._read, header, text, line)
        return in_fewest_decimals(read, header.id, line, 2 * is_cash)

    @classmethod
    def _read(cls, header: Header, text: str, line: int, decimals: int) -> Entry:
        hand = cls(header, line, decimals)
        lines = text[header.end :].rstrip().split("\n")
        if len(lines) > MAX_STEPS:
            raise too_many_steps(line)
        first = line + text.count("\n", 0, header.end)
        try:
            hand.read_lines(lines, first)
        except CardError as error:
            raise no_cards(error, hand.line) from None
        except UnreadableError as error:
            is_cut_off = hand.line == first + len(lines) - 1 and not hand.draft.statement.line
            if not is_cut_off:
                raise UnreadableError(error.cause, hand.line) from None
        if nobody_took_the_big_blind(hand.draft):
            return Cancelled(header.id, line)
        hand.name_all_in_posts()
        return hand.finish()

    def __init__(self, header: Header, line: int, decimals: int) -> None:
        self.head, self.line, self.decimals = header, line, decimals
        self.draft = draft = Draft(header.site, header.id, line, decimals)
        draft.details, draft.tournament = dict(header.details), header.tournament
        draft.currency = "" if header.tournament else header.currency
        draft.table.structure, draft.table.rules = header.structure, UNCAPPED_RULES
        draft.statement.omits_returns = draft.statement.omits_mucks = True
        self.names: dict[str, int] = {}
        self.by_first_word: dict[str, list[str]] = {}
        self.is_dealt = self.in_summary = self.has_collected = False
        self.all_in_posts: list[Post] = []
        self.streets = [0] * len(Street)

    def read_lines(self, lines: list[str], first: int) -> None:
        for self.line, text in enumerate(lines, first):
            if "  " in (text := text.strip()):
                text = single_spaced(text, self.names)
            if text and not (len(text) <= MAX_LINE and self.read_line(text)):
                self.unknown_line(text[:MAX_LINE])

    def read_line(self, text: str) -> bool:
        """False if it is in none of the room's wordings."""
        return (
            self.read_action(text)
            or self.read_table_line(text)
            or ("" in self.names and self.read_action(f" {text}"))
        )

    def read_table_line(self, text: str) -> bool:
        for method, wording in self.LINES:
            if found := wording.fullmatch(text):
                getattr(self, method)(*found.groups())
                return True
        return False

    def read_action(self, text: str) -> bool:
        """Names may hold spaces, and begin with one another. The longest goes first."""
        for name in self.by_first_word.get(text.partition(" ")[0], ()):
            if text.startswith(name) and (
                action := self.ACTIONS.read(text[len(name) :], self.decimals)
            ):
                self.do(self.names[name], action)
                return True
        return False

    def unknown_line(self, text: str) -> None:
        """Rooms mix chat and notices into a hand. Only what may move chips is refused."""
        draft = self.draft
        speaker = max(filter(text.startswith, self.names), key=len, default="")
        if speaker and text[len(speaker) :].startswith(":"):
            return
        if unseated := self.unseated_action(text):
            raise not_seated(unseated[0], self.line)
        if (
            speaker
            and text[len(speaker) :].startswith(" ")
            and _AN_AMOUNT.search(text, len(speaker))
        ):
            if not (draft.tournament and draft.statement.line):
                raise not_understood(text, self.line)
            draft.statement.has_prizes = True
        elif not draft.moves and text.startswith("Seat ") and _AN_AMOUNT.search(text, 7):
            raise not_understood(text, self.line)

    def unseated_action(self, text: str) -> tuple[str, ActionLine] | None:
        """The name and the bet or post of a player who has no seat."""
        for space in re.finditer(" ", text[:60]):
            name, action = (
                text[: space.start()],
                self.ACTIONS.read(text[space.start() :], self.decimals),
            )
            if action and action.kind != "nothing" and ":" not in name:
                return (
                    (name, action)
                    if any(action.amounts) or action.kind in ("fold", "check")
                    else None
                )
        return None

    def do(self, who: int, action: ActionLine) -> None:
        draft, line = self.draft, self.line
        kind, amounts, cards, all_in = action
        if kind in ("fold", "check"):
            draft.moves.append(Move(kind, who, line))
        elif kind in ("call", "add"):
            draft.moves.append(Move(kind, who, line, amounts[0], 0, all_in))
        elif kind == "all_in" and not self.is_dealt:
            self.all_in_posts.append(Post(who, "live", amounts[0], line))
        elif kind == "all_in":
            draft.moves.append(Move("add", who, line, amounts[0], 0, True))
        elif kind == "raise_to":  # by so much, if that is given, and to so much
            draft.moves.append(Move(kind, who, line, amounts[-1], sum(amounts[:-1]), all_in))
        elif kind == "add_to":
            draft.moves.append(Move("add", who, line, amounts[0], 0, all_in, to=amounts[1]))
        elif kind in POST_KINDS:
            draft.table.posts.append(Post(who, kind, sum(amounts), line))
        elif kind == "return":
            draft.statement.returns.append(SeatAmount(who, amounts[0], line))
        elif kind == "collect":
            self.award(who, amounts[0])
        elif kind == "muck":
            if cards:
                draft.deal(who, cards, line)
            draft.moves.append(Move(kind, who, line))
        if cards and kind in ("show", "fold"):
            draft.moves.append(Move("show", who, line, cards=cards))

    def name_all_in_posts(self) -> None:
        name_all_in_posts(self.draft.table, self.all_in_posts)

    def finish(self) -> Entry:
        self.find_blinds()
        moves = self.draft.moves
        if any(move.kind == "muck" and self.won_by(move.who) for move in moves):
            # 888poker says "mucks" of each hand that loses the main pot, and still compares them.
            moves[:] = [move for move in moves if move.kind != "muck"]
        return self.draft.record(self.absent())

    def find_blinds(self) -> None:
        table, stakes = self.draft.table, self.head.stakes
        if stakes is None:
            find_big_blind(self.draft)
            return
        low, high = map(self.units, stakes)
        take_stakes(table, low, high, self.limit_stakes_are_bets)
        if self.draft.tournament:
            follow_the_posts(table)

    def derive_rake(self, has_other_fees: bool = False) -> None:
        """These rooms rake no hand without a flop, but euro tables may have to pay a tax on it."""
        draft = self.draft
        draft.statement.omits_rake = not draft.tournament
        draft.statement.no_flop_no_drop = draft.currency != "EUR" and not has_other_fees

    def absent(self) -> Iterable[int]:
        """These rooms list players who are not dealt in, and seldom say so."""
        return self.draft.idle()

    def units(self, amount: str | None) -> int:
        return read_amount(amount or "0", self.decimals)

    def who(self, name: str) -> int:
        if (who := self.names.get(name.strip())) is None:
            raise not_seated(name, self.line)
        return who

    def award(self, who: int, amount: int, run: int | None = None) -> None:
        statement = self.draft.statement
        statement.awards.append(SeatAmount(who, amount, self.line, None, run))
        statement.line = statement.line or self.line

    def won_by(self, who: int) -> int:
        return sum([each.amount for each in self.draft.statement.awards if each.seat == who])

    def named_in(self, text: str) -> tuple[int, str] | None:
        """The player whose name begins the text, and the rest of it."""
        for name in self.by_first_word.get(text.partition(" ")[0], ()):
            if text.startswith(name):
                return self.names[name], text[len(name) :]
        return None

    def repeated(self, who: int, text: str) -> None:
        """A summary's words about a player must agree with the hand."""
        draft = self.draft
        if won := WON.search(text):
            draft.same_sum(who, self.units(won[1]), self.won_by(who), self.line)
        if shown := _SHOWED.search(text):
            draft.moves.append(Move("show", who, self.line, cards=read_card_list(shown[1])))

    # The methods that `LINES` names in more than one room.

    def seat(self, number: str, name: str, stack: str | None) -> None:
        name, players = name.strip(), self.draft.table.players
        if name in self.names or int(number) in [player.number for player in players]:
            raise seated_twice(self.line)
        self.names[name] = self.draft.seat(int(number), name, self.units(stack))
        alike = self.by_first_word.setdefault(name.partition(" ")[0], [])
        alike.append(name)
        if len(alike) > 1:
            alike.sort(key=len, reverse=True)

    def seat_line(self, number: str, text: str) -> None:
        """Where the seats and the summary's lines begin alike."""
        if self.in_summary:
            if named := self.named_in(text):
                self.repeated(*named)
        elif found := self.SEAT.fullmatch(text):
            name, stack, *bounty = found.groups()
            self.seat(number, name, stack)
            if any(bounty):
                self.draft.note_bounties()
        else:
            self.unknown_line(f"Seat {number}: {text}")

    def button(self, number: str) -> None:
        self.draft.table.button = int(number)

    def cards_dealt(self) -> None:
        self.is_dealt = True

    def dealt(self, name: str, cards: str) -> None:
        draft, who = self.draft, self.who(name)
        draft.hero = None if draft.holes else who
        draft.deal(who, read_card_list(cards), self.line)

    def street(self, name: str, *boards: str | None) -> None:
        """A street that comes again begins another board."""
        street = Street[name.upper()]
        groups = (read_card_list(board) for board in boards if board is not None)
        self.draft.deal_board(street, self.streets[street], *read_street(street, groups), self.line)
        self.streets[street] += 1

    def board(self, cards: str) -> None:
        if (said := read_card_list(cards)) and said not in self.draft.boards:
            self.draft.same_board(self.draft.boards[0], said, self.line)

    def returned(self, amount: str, name: str) -> None:
        self.draft.statement.returns.append(
            SeatAmount(self.who(name), self.units(amount), self.line)
        )

    def house_money(self, amount: str) -> None:
        self.draft.table.house_money += self.units(amount)

    def summary(self) -> None:
        self.in_summary, self.has_collected = True, bool(self.draft.statement.awards)

    def nothing(self, *_: str | None) -> None:
        """The line moves no chips."""
