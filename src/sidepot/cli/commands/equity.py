"""`sidepot equity`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Final

import typer

from sidepot.cards import Cards, parse_cards
from sidepot.cli.equity_report import Report, print_as_json, print_report
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Json, Lang, Seed, Threads, flag
from sidepot.cli.progress import compile_notice, progress_bar
from sidepot.cli.terminal import UsageError
from sidepot.errors import CardError, SetupError
from sidepot.game.layout import BOARD
from sidepot.language.phrase import Phrase
from sidepot.odds import Range, RangeError, chances_of, next_cards
from sidepot.odds.answer import DEFAULT_ERROR, Equity, check_error
from sidepot.odds.combos import CELL_OF_COMBO, COMBOS, combo_of
from sidepot.odds.known import read_table
from sidepot.odds.notation import is_one_card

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
_ONE_PLAYER: Final = Phrase("equity is for 2 to 10 players, not 1; a space goes between players")
_IS_BOARD: Final = Phrase("'{cards}' is too many cards for a hand; a board goes after --board")
_NO_ERROR: Final = Phrase(
    "--error takes a number from 0.000001 to below 1, such as 0.0005 or 0.05%, not '{text}'"
)


def command(
    players: Annotated[list[str], typer.Argument(metavar="PLAYER", help=help_text(_PLAYERS))],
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
        raise UsageError(_ONE_PLAYER)
    shown, gone = read_table(len(ranges), board, dead)
    holes = [hole for hands in ranges if len(hands) == 1 for hole in hands]
    known = len(holes) == len(ranges)
    if known and exact is not False:
        found = _between_known_hands(holes, shown, gone)
    else:
        from sidepot.odds import equity

        grids = [player for player, hands in enumerate(ranges) if _gets_grid(hands, grid)]
        label = Phrase("Dealing").say(spoken)
        with compile_notice(spoken), progress_bar(label, 1) as bar:
            found = equity(
                ranges, shown, gone, exact=exact, error=size, grid=grids, seed=seed,
                threads=threads, progress=bar.update,
            )  # fmt: skip
    turns = next_cards(holes, shown, gone) if known and len(shown) in (3, 4) else ()
    report = Report(ranges, shown, gone, found, turns)
    if as_json:
        print_as_json(report)
    else:
        print_report(report, spoken)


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
    number = text.strip().replace(",", ".")
    try:
        return check_error(float(number.removesuffix("%")) / (100 if number.endswith("%") else 1))
    except (ValueError, SetupError):
        raise UsageError(_NO_ERROR(text=text)) from None
