"""`sidepot equity`, and what it prints: a table, the outs, and a grid for each range."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from math import floor, log10
from typing import Annotated, Any, Final, NamedTuple, TypeAlias

from rich.text import Text

from sidepot.cards import Card, Cards, format_cards, parse_cards
from sidepot.cards.card import RANKS, SUIT_SIGNS
from sidepot.cli.display.colours import make_console
from sidepot.cli.display.columns import in_columns
from sidepot.cli.display.progress import compile_notice, progress_bar
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Json, Lang, Seed, Threads, argument, flag, part_from
from sidepot.cli.terminal import UsageError, print_json
from sidepot.errors import CardError, SetupError
from sidepot.game.layout import BOARD
from sidepot.language.phrase import Language, Percent, Phrase, printable
from sidepot.odds import NextCard, Range, RangeError, chances_of, next_cards
from sidepot.odds.answer import DEFAULT_ERROR, Equity, check_error
from sidepot.odds.combos import CELL_NAMES, CELL_OF_COMBO, COMBOS, SIDE, combo_of
from sidepot.odds.known import read_table
from sidepot.odds.notation import in_latin, is_one_card, shortened
from sidepot.words.hands import cards_text

HELP: Final = help_text(
    Phrase(
        "The chances of 2 to 10 hands or ranges.\n\n"
        "For example: sidepot equity AhKh QQ+,AKs random --board 2c7dJh"
    )
)
_PLAYERS: Final = Phrase(
    "For each player a hand (AhKh), a range (TT+,A2s-A5s,KQo:0.5 or 15%) or random."
)
_EXACT: Final = Phrase("Count every deal, or sample. By default, counts if that is quick.")
_ERROR: Final = Phrase("The standard error of a sample, as 0.0005 or 0.05%, which is the default.")
_GRID: Final = Phrase("Equity for each hand of a range. By default, for every range but random.")
_VERSUS: Final = ("v", "vs", "vs.", "против")
_IS_BOARD: Final = Phrase("'{cards}' is too many cards for a hand; a board goes after --board")
_NO_ERROR: Final = Phrase(
    "--error takes a number from 0.000001 to below 1, such as 0.0005 or 0.05%, not '{text}'"
)

_Line: TypeAlias = list[str | tuple[str, str]]
"""Pieces of text, some with a style."""

_RANKS: Final = RANKS[::-1]
_NAMED_CELL: Final = 7
_COLOURS: Final = (203, 209, 215, 221, 227, 191, 155, 119, 83, 47)
"""Of the terminal's 256, from red through yellow to green."""


def command(
    players: Annotated[list[str], argument("PLAYER", _PLAYERS)],
    board: Annotated[str, flag("--board", Phrase("Up to five cards."), "CARDS")] = "",
    dead: Annotated[str, flag("--dead", Phrase("Cards that are out of play."), "CARDS")] = "",
    exact: Annotated[bool | None, flag("--exact/--sample", _EXACT)] = None,
    error: Annotated[str | None, flag("--error", _ERROR, "SIZE")] = None,
    grid: Annotated[bool | None, flag("--grid/--no-grid", _GRID)] = None,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    spoken = language(lang)
    size = DEFAULT_ERROR if error is None else _error_from(error)
    ranges = [_range_from(hands) for hands in _players_in(players)]
    if len(ranges) == 1:
        raise UsageError(
            Phrase("equity is for 2 to 10 players, not 1; a space goes between players")
        )
    shown, gone = read_table(len(ranges), board, dead)
    holes = [hole for hands in ranges if len(hands) == 1 for hole in hands]
    known = len(holes) == len(ranges)
    if known and exact is not False:
        found = _between_known_hands(holes, shown, gone)
    else:
        from sidepot.odds import equity
        from sidepot.odds.heads_up import is_in_table

        grids = [player for player, hands in enumerate(ranges) if _gets_grid(hands, grid)]
        label = Phrase("Dealing").say(spoken)
        needs_numba = exact is False or not is_in_table(len(ranges), shown, gone)
        with (
            compile_notice(spoken) if needs_numba else nullcontext(),
            progress_bar(label, 1) as bar,
        ):
            found = equity(
                ranges, shown, gone, exact=exact, error=size, grid=grids, seed=seed,
                threads=threads, progress=bar.update,
            )  # fmt: skip
    turns = next_cards(holes, shown, gone) if known and len(shown) in (3, 4) else ()
    report = _Report(ranges, shown, gone, found, turns)
    if as_json:
        _print_as_json(report)
    else:
        _print_report(report, spoken)


def _players_in(words: Sequence[str]) -> Iterator[str]:
    """The shell cuts `Ah Kh vs QQ+, AK` at each space. No range can be read the other way."""
    player = ""
    for word in words:
        if word.lower() not in _VERSUS:
            player = f"{player} {word}" if player else word
            if not player.endswith(",") and not is_one_card(player):
                yield player
                player = ""
    if player:
        yield player


def _range_from(text: str) -> Range:
    try:
        return Range(text)
    except RangeError:
        with suppress(CardError):
            if 3 <= len(parse_cards(text)) <= BOARD:
                raise UsageError(_IS_BOARD(cards=text)) from None
        raise


def _between_known_hands(holes: Sequence[Cards], board: Cards, dead: Cards) -> Equity:
    """Plain Python has this answer sooner than Numba can be loaded."""
    wins, ties, shares = zip(*chances_of(holes, board, dead), strict=True)
    return Equity(shares, wins, ties, exact=True, errors=(0.0,) * len(holes))


def _gets_grid(hands: Range, asked: bool | None) -> bool:
    if asked is not None:
        return asked and len(hands) > 1
    cells = {CELL_OF_COMBO[combo_of(*hole)] for hole in hands}
    return len(cells) > 1 and len(hands) < len(COMBOS)


def _error_from(text: str) -> float:
    try:
        return check_error(part_from(text, "--error", "0.0005"))
    except (UsageError, SetupError):
        raise UsageError(_NO_ERROR(text=text)) from None


class _Report(NamedTuple):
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


def _print_as_json(report: _Report) -> None:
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


def _print_report(report: _Report, lang: Language) -> None:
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


def _summary(report: _Report, lang: Language) -> Iterator[str]:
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


def _by_next_card(report: _Report, player: int, lang: Language) -> Iterator[_Line]:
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
