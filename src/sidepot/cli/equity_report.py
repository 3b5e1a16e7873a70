"""What `sidepot equity` prints: a table, the outs, and a grid for each range."""

from collections.abc import Iterator, Mapping, Sequence
from math import floor, log10
from typing import Any, Final, NamedTuple, TypeAlias

from rich.text import Text

from sidepot.cards import Card, format_cards
from sidepot.cards.card import RANKS, SUIT_SIGNS
from sidepot.cli.cards import make_console
from sidepot.cli.columns import in_columns
from sidepot.cli.terminal import print_json
from sidepot.language.phrase import Language, Percent, Phrase, printable
from sidepot.odds import Equity, NextCard, Range
from sidepot.odds.combos import CELL_NAMES, SIDE
from sidepot.odds.notation import in_latin, shortened
from sidepot.words.hands import cards_text

_Line: TypeAlias = list[str | tuple[str, str]]
"""Pieces of text, some with a style."""

_RANKS: Final = RANKS[::-1]
_NAMED_CELL: Final = 7
_COLOURS: Final = (203, 209, 215, 221, 227, 191, 155, 119, 83, 47)
"""Of the terminal's 256, from red through yellow to green."""


class Report(NamedTuple):
    ranges: Sequence[Range]
    board: tuple[Card, ...]
    dead: tuple[Card, ...]
    equity: Equity
    next_cards: Sequence[NextCard]

    def combos(self, player: int) -> int:
        """Those that the board and the dead cards leave."""
        seen = {*self.board, *self.dead}
        return sum(map(seen.isdisjoint, self.ranges[player]))

    def outs(self, player: int) -> list[Card]:
        return [turn.card for turn in reversed(self.next_cards) if player in turn.out_for]

    def name(self, player: int) -> str:
        hands = self.ranges[player]
        if len(hands) == 1:
            return cards_text(*hands)
        return printable(shortened(" ".join(str(hands).split()), 32))


def print_as_json(report: Report) -> None:
    equity = report.equity
    players = []
    for player, hands in enumerate(report.ranges):
        told: dict[str, Any] = {
            "player": player + 1,
            "range": str(hands),
            "combos": report.combos(player),
            "share": equity.shares[player],
            "win": equity.wins[player],
            "tie": equity.ties[player],
            "error": equity.errors[player],
        }
        if player in equity.grids:
            told["grid"] = equity.grids[player]
        if report.next_cards:
            told["outs"] = list(map(repr, report.outs(player)))
            told["next"] = {repr(turn.card): turn.shares[player] for turn in report.next_cards}
        players.append(told)
    cards = {"board": format_cards(report.board), "dead": format_cards(report.dead)}
    how = {"exact": equity.exact, "samples": equity.samples, "seed": equity.seed}
    print_json(cards | how | {"shares": equity.shares, "players": players})


def print_report(report: Report, lang: Language) -> None:
    """The table comes last, so that a long report does not scroll it away."""
    console = make_console()
    wide = console.is_terminal and console.width > SIDE * _NAMED_CELL
    lines: list[_Line] = []
    for player, grid in report.equity.grids.items():
        title = Phrase("Player {n}, {name}: equity by hand, %")
        lines.append([title(n=player + 1, name=report.name(player)).say(lang)])
        lines += *(_named_grid(grid) if wide else _grid(grid, lang)), []
    # Heads-up, the second player's would only mirror the first's.
    for player in range(len(report.ranges)) if len(report.ranges) > 2 else (0,):
        if report.next_cards:
            lines += *_by_next_card(report, player, lang), []
    lines += ([line] for line in _summary(report, lang))
    for line in lines:
        console.print(Text.assemble(*line), soft_wrap=True)


def _summary(report: Report, lang: Language) -> Iterator[str]:
    equity = report.equity
    if report.board:
        yield Phrase("Board: {cards}")(cards=cards_text(report.board)).say(lang)
    if report.dead:
        yield Phrase("Dead: {cards}")(cards=cards_text(report.dead)).say(lang)
    # Cyrillic Т and Latin T look alike. A single hand is shown as cards in any case.
    for typed in [str(hands) for hands in report.ranges if len(hands) > 1]:
        if latin := in_latin(typed):
            yield Phrase("Read: {typed} is {latin}")(typed=shortened(typed), latin=latin).say(lang)
    rows = [Phrase("Player|Hands|Combos|Equity|Win|Tie").say(lang).split("|")]
    for player, parts in enumerate(zip(equity.shares, equity.wins, equity.ties, strict=True)):
        percents = [Percent(part, 2).say(lang) for part in parts]
        rows.append([str(player + 1), report.name(player), str(report.combos(player)), *percents])
    yield from in_columns(rows, names=2)
    for player in range(len(report.ranges)):
        if outs := report.outs(player):
            line = Phrase("Player {n} has {count} {count:out|outs}: {cards}")
            yield line(n=player + 1, count=len(outs), cards=cards_text(outs)).say(lang)
    if equity.exact:
        yield Phrase("Exact: every deal is counted.").say(lang)
        return
    error = max(equity.errors)
    sampled = Phrase("Sampled: {deals} {deals:deal|deals}, standard error {error}, seed {seed}.")
    decimals = min(6, max(2, -1 - floor(log10(error or 1))))
    size = Percent(error, decimals)
    yield sampled(deals=equity.samples, error=size, seed=str(equity.seed)).say(lang)


def _grid(grid: Mapping[str, float], lang: Language) -> Iterator[_Line]:
    yield _rank_heads()
    for row, rank in enumerate(_RANKS):
        yield [f"{rank} ", *(_cell(grid.get(name)) for name in _row(row))]
    yield [Phrase("Suited hands are above the diagonal, and offsuit hands below it.").say(lang)]


def _named_grid(grid: Mapping[str, float]) -> Iterator[_Line]:
    for row in range(SIDE):
        yield [_cell(grid.get(name), name.ljust(3)) for name in _row(row)]


def _by_next_card(report: Report, player: int, lang: Language) -> Iterator[_Line]:
    title = Phrase("Player {n}, {name}: equity by next card, %")
    yield [title(n=player + 1, name=report.name(player)).say(lang)]
    yield _rank_heads()
    shares = {int(turn.card): turn.shares[player] for turn in report.next_cards}
    for suit in reversed(range(len(SUIT_SIGNS))):
        cards = reversed(range(suit, SIDE * len(SUIT_SIGNS), len(SUIT_SIGNS)))
        yield [f"{SUIT_SIGNS[suit]} ", *(_cell(shares.get(card)) for card in cards)]


def _rank_heads() -> _Line:
    return ["  " + "".join(f"{rank:>3} " for rank in _RANKS)]


def _row(row: int) -> Sequence[str]:
    return CELL_NAMES[row * SIDE : (row + 1) * SIDE]


def _cell(share: float | None, name: str = "") -> tuple[str, str]:
    if share is None:
        return f"{name}    " if name else "  · ", "dim"
    colour = _COLOURS[min(int(share * len(_COLOURS)), len(_COLOURS) - 1)]
    return f"{name}{100 * share:3.0f} ", f"color(16) on color({colour})"
