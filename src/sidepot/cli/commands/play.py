"""`sidepot play`."""

import secrets
import sys
from contextlib import ExitStack, suppress
from itertools import cycle, islice
from random import Random
from typing import Annotated, Final

import typer

from sidepot.bots import BUILT_IN, LEVELS, absolute_name
from sidepot.cli.language import help_text, language
from sidepot.cli.options import (
    Ante,
    Lang,
    RulesName,
    Seed,
    Stacks,
    StructureName,
    check_range,
    choice_flag,
    flag,
    number_flag,
    stacks_from,
    structure_from,
)
from sidepot.cli.play.game import TerminalGame
from sidepot.cli.play.loop import GameLoop
from sidepot.cli.play.saved_games import GameFiles
from sidepot.cli.terminal import UsageError
from sidepot.game.table.table import Table
from sidepot.game.table.tournament import Tournament
from sidepot.language.phrase import Phrase
from sidepot.rules.house import home_game_rules, house_rules
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import Structure
from sidepot.system.parallel import MAX_HANDS
from sidepot.teaching.warming import warming_up

HELP: Final = help_text(Phrase("Play against bots."))
_OF_A_NEW_GAME: Final = (
    "bots",
    "level",
    "opponent",
    "structure",
    "blinds",
    "ante",
    "stacks",
    "rules",
    "tournament",
    "level_hands",
    "seed",
)
_UNATTENDED_HANDS: Final = 20
_BOT_LEVEL: Final = Phrase("How well the bots play; regular is the easiest. By default, strong.")
_OPPONENT: Final = Phrase(
    'Instead of a level: {names}, my_bot.py:MyBot or "run:node bot.js". Repeat it to mix them.'
)(names=", ".join(BUILT_IN))
_BLINDS: Final = Phrase("By default 1/2, or 10/20 in a tournament.")
_TOURNAMENT: Final = Phrase("A tournament, not a cash game.")
_LEVEL: Final = Phrase("Hands between rises of the blinds.")
_HANDS: Final = Phrase("Stop after so many hands.")
_PACE: Final = Phrase("A bot's time to think. By default 0.5, or 0 when piped.")


def command(
    context: typer.Context,
    bots: Annotated[int | None, flag("--bots", Phrase("From 1 to 9. By default, 5."), "N")] = None,
    level: Annotated[str | None, choice_flag("--level", _BOT_LEVEL, (*LEVELS, "mixed"))] = None,
    opponent: Annotated[list[str] | None, flag("--opponent --bot", _OPPONENT, "BOT")] = None,
    structure: StructureName = "no-limit",
    blinds: Annotated[str | None, flag("--blinds", _BLINDS, "S/B")] = None,
    ante: Ante = 0,
    stacks: Stacks = None,
    rules: RulesName = None,
    tournament: Annotated[bool, flag("--tournament", _TOURNAMENT)] = False,
    level_hands: Annotated[int, number_flag("--level-hands", _LEVEL, 1, MAX_HANDS)] = 10,
    learn: Annotated[bool | None, flag("--learn/--no-learn", Phrase("Explain each step."))] = None,
    watch: Annotated[bool, flag("--watch", Phrase("Let the bots play alone."))] = False,
    resume: Annotated[bool, flag("--resume", Phrase("Carry on the last game."))] = False,
    hands: Annotated[int | None, number_flag("--hands", _HANDS, 1, MAX_HANDS)] = None,
    pace: Annotated[float | None, number_flag("--pace", _PACE, 0, 60, "SECONDS")] = None,
    seed: Seed = None,
    lang: Lang = None,
) -> None:
    spoken, is_live = language(lang), sys.stdout.isatty()
    if resume:
        _refuse_new_terms(context)
        files, game = GameFiles.latest(watch)
        context.call_on_close(files.close)
        if game.unwritten:
            files.keep(game)
        if game.is_finished:
            raise UsageError(Phrase("The last game is over."))
    else:
        check_range("--bots", bots, 1 + watch, MAX_SEATS - (not watch))
        if _was_given(context, "level_hands") and not tournament:
            raise UsageError(Phrase("Only a tournament has levels: add --tournament."))
        if level and opponent:
            raise UsageError(Phrase("Give either --level or --opponent."))
        if any(map(str.isdigit, opponent or ())):
            raise UsageError(Phrase("The number of bots goes after --bots."))
        stakes = structure_from(structure, blinds or ("10/20" if tournament else "1/2"), ante)
        chips = stacks_from(stacks, bots and bots + (not watch), stakes.big_blind)
        table = _table(stakes, chips, rules, level_hands if tournament else None, seed)
        players: list[str | None] = [] if watch else [None]
        players += islice(
            cycle(map(absolute_name, opponent or _bots_of(level))), len(chips) - len(players)
        )
        if len(opponent or ()) > len(chips) - (not watch):
            raise UsageError(Phrase("There are more opponents than seats for them: raise --bots."))
        game = TerminalGame.begin(
            table, players, chips, secrets.randbits(64) if seed is None else seed
        )
        files = GameFiles.new(watch)
        context.call_on_close(files.close)
    game.learn, game.lang = game.learn if learn is None else learn, spoken if lang else game.lang
    # A bot that cannot be loaded is refused before anything is dealt.
    game.seat_bots(context.with_resource(ExitStack()))
    if hands is None and watch and not is_live and not game.table.tournament:
        hands = _UNATTENDED_HANDS
    if is_live:
        with suppress(ImportError):
            import readline  # noqa: F401  importing it gives input() line editing
    if sys.stdin.isatty() and not watch:  # a person may ask for a hint
        context.with_resource(warming_up())
    GameLoop(game, files, language(game.lang), 0.5 * is_live if pace is None else pace).run(hands)


def _bots_of(level: str | None) -> tuple[str, ...]:
    return LEVELS if level == "mixed" else (level or LEVELS[0],)


def _table(
    stakes: Structure,
    chips: list[int],
    rules: str | None,
    level_hands: int | None,
    seed: int | None,
) -> Table:
    game: Structure | Tournament = stakes
    if level_hands and len(set(chips)) > 1:
        raise UsageError(Phrase("A tournament starts with equal stacks."))
    if level_hands:
        game = Tournament(Tournament.rising(stakes), stack=chips[0], hands_per_level=level_hands)
    house = house_rules(rules) if rules else home_game_rules(bool(level_hands))
    rng = None if seed is None else Random(seed)
    return Table(game, seats=len(chips), rules=house, rng=rng)


def _was_given(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name != "DEFAULT"


def _refuse_new_terms(context: typer.Context) -> None:
    for name in _OF_A_NEW_GAME:
        if _was_given(context, name):
            kept = Phrase("A resumed game keeps its terms, so {flag} cannot go with --resume.")
            raise UsageError(kept(flag="--" + name.replace("_", "-")))
