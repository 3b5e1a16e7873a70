"""A room's hand as its reader collects it, and the one place where it becomes a `Record`."""

from collections.abc import Callable, Collection
from typing import Any, Final, Literal, TypeAlias

from sidepot.cards import Card, format_cards
from sidepot.errors import SidepotError
from sidepot.game.layout import BOARD_SIZES, HOLE_CARDS
from sidepot.game.setup import Setup
from sidepot.history.formats.seating import (
    Player,
    Seating,
    Table,
    round_the_table,
    seating_of,
    setup_of,
)
from sidepot.history.records.money import MAX_DECIMALS, TooFineError
from sidepot.history.records.record import Entry, Record, Step, StepKind, UnreadableError, no_game
from sidepot.history.records.statement import Flaw, SidePayment, Statement, Sum
from sidepot.rules.state import MAX_RUNS, MAX_SEATS
from sidepot.words.phrase import Fact, Phrase

Cards: TypeAlias = tuple[Card | None, ...]
MoveKind: TypeAlias = StepKind | Literal["call_to", "add"]
"""Formats give a call as a total for the street, and a raise as the chips that it adds, too."""
Move: TypeAlias = tuple[MoveKind, int, int, int, bool, Cards, int]
"""The kind, the player or the board, the amount, how much it raises by, all-in, cards, line."""

_BETTING: Final = frozenset(("fold", "check", "call", "call_to", "raise_to", "add"))
_UNKNOWN: Final = (None,) * HOLE_CARDS
_FACE_DOWN: Final = [Step("hole", seat, cards=_UNKNOWN) for seat in range(MAX_SEATS)]
_PLAIN: Final[dict[str, list[Step]]] = {
    "fold": [Step("fold", seat) for seat in range(MAX_SEATS)],
    "check": [Step("check", seat) for seat in range(MAX_SEATS)],
}
NOT_UNDERSTOOD: Final = Phrase(
    'This line may move chips, and is not understood: "{text}".',
    "Эта строка может двигать фишки, но она не распознана: «{text}».",
)
_NOT_SEATED: Final = Phrase("{name} has no seat in this hand.", "{name} в этой раздаче не играет.")


def finest(read: Callable[[int], Entry], line: int, decimals: int = 0) -> Entry:
    """Read a hand in whole chips or in cents, or finer if one of its amounts needs that."""
    try:
        for places in (0, 2, 4, MAX_DECIMALS):
            try:
                if places >= decimals:
                    return read(places)
            except TooFineError:
                continue
        too_fine = Phrase(
            "An amount has more than {most} decimal places.",
            "В одной из сумм больше {most} знаков после запятой.",
        )
        return UnreadableError(too_fine(most=MAX_DECIMALS), line)
    except UnreadableError as error:
        return UnreadableError(error.cause, max(error.line, line))
    except SidepotError as error:
        return no_game(error, line)


def not_understood(text: str, line: int) -> UnreadableError:
    return UnreadableError(NOT_UNDERSTOOD(text=text[:120]), line)


def not_seated(name: object, line: int) -> UnreadableError:
    return UnreadableError(_NOT_SEATED(name=str(name)[:60]), line)


class Draft:
    """Players are known by their place in the record's own list until `record()` seats them."""

    def __init__(self, site: str, id: str, line: int, decimals: int) -> None:
        self.site, self.id, self.line, self.decimals = site, id, line, decimals
        self.currency = self.tournament = ""
        self.table = Table()
        self.statement = Statement()
        self.steps: list[Move] = []
        self.holes: dict[int, Cards] = {}
        self.boards: list[Cards] = [()]
        self.payments: list[SidePayment] = []
        self.details: dict[str, Any] = {}
        self.hero: int | None = None
        self.terms: object = None
        """As Sidepot wrote them. They stand instead of what the posts would tell."""
        self.trusts_button = False
        """A button that disagrees with the blinds is a flaw. Else the blinds decide."""

    def seat(self, number: int, name: str, stack: int) -> int:
        self.table.players.append(Player(number, name, stack))
        return len(self.table.players) - 1

    def flaw(self, cause: Fact, line: int) -> None:
        self.statement.flaw = self.statement.flaw or Flaw(cause, line)

    def deal(self, who: int, cards: Cards, line: int) -> None:
        """Hole cards that the record knows, though the table may never have seen them."""
        known = self.holes.setdefault(who, (*cards, None) if len(cards) == 1 else cards)
        if not set(cards) <= {*known, None}:
            other = Phrase(
                "{name} is dealt {dealt}, and here has {cards}.",
                "{name}: сданы карты {dealt}, а здесь указаны {cards}.",
            )
            name, dealt = self.table.players[who].name, format_cards(known, " ")
            self.flaw(other(name=name, dealt=dealt, cards=format_cards(cards, " ")), line)

    def deal_board(self, street: int, run: int, before: Cards, cards: Cards, line: int) -> None:
        """New cards for a board. `before` is the board so far, where the line repeats it."""
        boards, start = self.boards, BOARD_SIZES[street - 1]
        if run >= min(MAX_RUNS, len(boards) + 1):
            raise UnreadableError(
                Phrase("There are too many boards.", "Бордов слишком много."), line
            )
        if run == len(boards):
            if cards == boards[0][start : BOARD_SIZES[street]] and street < len(BOARD_SIZES) - 1:
                return  # a street that the boards share
            boards.append(boards[0][:start])
        if len(boards[run]) != start:
            astray = Phrase("These cards are not the next street.", "Это не следующая улица.")
            self.flaw(astray, line)
        elif before:
            self.same_board(boards[run], before, line)
        boards[run] += cards
        self.steps.append(("board", run, 0, 0, False, cards, line))

    def same_board(self, dealt: Cards, said: Cards, line: int) -> None:
        if dealt != said and (len(dealt) != len(said) or set(dealt) != set(said)):
            other = Phrase(
                "The board is {dealt}, and here it is given as {said}.",
                "На борде {dealt}, а здесь указано {said}.",
            )
            self.flaw(other(dealt=format_cards(dealt, " "), said=format_cards(said, " ")), line)

    def record(self, absent: Collection[int] = ()) -> Record:
        """`absent` players were dealt no cards, unless they posted or acted after all."""
        table, statement = self.table, self.statement
        if absent:
            busy = {step[1] for step in self.steps if step[0] != "board"}
            absent = set(absent) - busy - {post.who for post in table.posts}
        dealt = [who for who in range(len(table.players)) if who not in absent]
        if not 2 <= len(dealt) <= MAX_SEATS:
            count = Phrase(
                "A hand has 2 to 10 players, and this one has {count}.",
                "В раздаче от 2 до 10 игроков, а здесь их {count}.",
            )
            raise UnreadableError(count(count=len(dealt)), self.line)
        preflop = self._arrange()
        order, setup, live = self._on_own_terms() if self.terms else self._seated(dealt, preflop)
        if len(self.boards) > max(setup.rules.runouts, setup.boards):
            setup = setup._replace(rules=setup.rules.replace(runouts=len(self.boards)))

        seats = {who: seat for seat, who in enumerate(order)}
        for each in (*statement.returns, *statement.awards):
            if each.seat not in seats:
                raise not_seated(table.players[each.seat].name, each.line)
        statement.posts = self._posted(seats)
        for sums in (statement.returns, statement.awards, statement.next_stacks):
            sums[:] = [Sum(seats[each[0]], *each[1:]) for each in sums if each[0] in seats]
        winnings = [0] * len(seats)
        for award in statement.awards:
            winnings[award.seat] += award.amount
        actions, lines = self._actions(seats, live)
        players = [table.players[who] for who in order]
        return Record(
            setup,
            tuple(actions),
            tuple([player.name for player in players]),
            self.id,
            self.site,
            self.decimals,
            self.currency,
            len(self.boards),
            winnings=tuple(winnings) if statement.line else None,
            details=self.details | {"seats": [player.number for player in players]},
            line=self.line,
            line_of=lines.__getitem__,
            tournament=self.tournament,
            hero=None if self.hero is None else seats.get(self.hero),
            side_payments=tuple(
                each._replace(seat=seats[each.seat]) for each in self.payments if each.seat in seats
            ),
            statement=statement,
        )

    def _seated(self, dealt: list[int], preflop: int) -> tuple[list[int], Setup, list[int]]:
        """The players from the button's left, the setup, and each one's live posts."""
        opener = next((s[1] for s in self.steps[preflop:] if s[0] in _BETTING), None)
        seating = seating_of(self.table, dealt, opener)
        if seating.wrong_button and self.trusts_button:
            astray = Phrase(
                "The blinds are not posted from the seats after the button.",
                "Блайнды поставлены не с тех мест, что следуют за баттоном.",
            )
            self.flaw(astray, self.table.posts[0].line)
        setup, live = setup_of(self.table, seating)
        if max(live) < setup.structure.big_blind and self._is_price_lowered(
            seating, live, setup, preflop
        ):
            setup = setup._replace(rules=setup.rules.replace(short_blind_call="posted"))
        return seating.order, setup, live

    def _on_own_terms(self) -> tuple[list[int], Setup, list[int]]:
        from sidepot.history.formats.own_terms import hand_on_terms

        table = self.table
        order = round_the_table(table, range(len(table.players)))
        stacks = [table.players[who].stack for who in order]
        hand = hand_on_terms(self.terms, stacks, table.rake, self.decimals)
        return order, hand.setup, list(hand.bets)

    def _arrange(self) -> int:
        """Tell a bomb pot and side-by-side boards by their shape. Returns where the flop is."""
        table, steps = self.table, self.steps
        deals = [at for at, step in enumerate(steps) if step[0] == "board"]
        preflop = deals[0] if deals else len(steps)
        if table.posts and all(post.kind in ("ante", "dead") for post in table.posts):
            quiet = not any(step[0] in _BETTING - {"check"} for step in steps[:preflop])
            played = not self.tournament or any(step[0] in _BETTING for step in steps)
            table.is_bomb_pot |= quiet and played and any(p.kind == "ante" for p in table.posts)
        if table.is_bomb_pot:
            steps[:preflop] = [step for step in steps[:preflop] if step[0] != "check"]
            deals = [at for at, step in enumerate(steps) if step[0] == "board"]
            preflop = deals[0] if deals else len(steps)
        if len(self.boards) > 1:
            second = next(at for at in deals if steps[at][1])
            if second == deals[1] or any(step[0] in _BETTING for step in steps[second:]):
                table.boards = len(self.boards)
            else:
                in_turn = sorted((steps[at] for at in deals), key=lambda step: step[1])
                for at, step in zip(deals, in_turn, strict=True):
                    steps[at] = step
        return preflop

    def _is_price_lowered(self, seating: Seating, live: list[int], setup: Setup, end: int) -> bool:
        """Rooms differ on what a short big blind costs to call or raise (R9), so the bets say."""
        blind, lowered, raised = setup.structure.big_blind, False, False
        for kind, who, amount, *_ in self.steps[:end]:
            if kind in _BETTING - {"fold"}:
                seat = seating.order.index(who)
                total = amount + live[seat] * (kind in ("check", "call", "add"))
                raises = kind in ("raise_to", "add")
                if not raises and (total == blind or (not raised and total > max(live))):
                    return False
                if total < setup.stacks[seat] - setup.structure.ante:
                    lowered |= total < (2 * blind if raises else blind)
                raised |= raises
        return lowered

    def _posted(self, seats: dict[int, int]) -> list[Sum]:
        """By seat, all that the record says it posted. A straddle includes the blind under it."""
        paid, live, lines = [0] * len(seats), [0] * len(seats), [self.line] * len(seats)
        for who, kind, amount, line in self.table.posts:
            seat = seats[who]
            lines[seat] = line
            if kind in ("straddle", "live", "big"):
                amount = max(0, amount - live[seat])
            paid[seat] += amount
            live[seat] += amount * (kind not in ("ante", "dead"))
        return list(map(Sum, range(len(seats)), paid, lines))

    def _actions(self, seats: dict[int, int], bets: list[int]) -> tuple[list[Step], list[int]]:
        actions = _FACE_DOWN[: len(seats)]
        for who, cards in self.holes.items():
            if who in seats:
                actions[seats[who]] = Step("hole", seats[who], 0, cards)
        lines = [self.line] * len(seats)
        for kind, who, amount, by, all_in, cards, line in self.steps:
            lines.append(line)
            if kind in _PLAIN:
                actions.append(_PLAIN[kind][seats[who]])
                continue
            if kind == "board":
                bets = [0] * len(seats)
                actions.append(Step("board", 0, 0, cards))
                continue
            seat = seats[who]
            if kind == "call_to":
                kind, amount = "call", amount - bets[seat]
            elif kind == "add":
                kind, amount = "raise_to", amount + bets[seat]
            if kind == "raise_to":
                bets[seat] = amount
            else:
                bets[seat] += amount
            actions.append(Step(kind, seat, amount, cards, "", by, all_in))
        return actions, lines
