"""`sidepot arena`."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from sidepot.bots import BUILT_IN
from sidepot.cli.display.plots import check_plot_path, save_plot
from sidepot.cli.display.progress import compile_notice, progress_bar
from sidepot.cli.language import help_text, language
from sidepot.cli.options import (
    Ante,
    Blinds,
    Force,
    Hands,
    Json,
    Lang,
    RulesName,
    Seats,
    Seed,
    Stacks,
    StructureName,
    Workers,
    argument,
    bad_flag,
    choice_flag,
    flag,
    number_flag,
    stacks_from,
    structure_from,
)
from sidepot.cli.output import already_there, atomic_write
from sidepot.cli.terminal import BROKEN_RULE, INTERRUPTED, print_json
from sidepot.errors import SidepotError
from sidepot.language.phrase import Phrase
from sidepot.system.parallel import MAX_GAME_HANDS, check_seed

if TYPE_CHECKING:
    from sidepot.arena import Match

HELP: Final = help_text(
    Phrase(
        "Measure bots against each other.\n\n"
        'A BOT is {names}, my_bot.py:MyBot, or a program in any language: "run:node bot.js". '
        "With more --seats than bots, the last bot fills the table. "
        "Bots are trusted code: they run with all your rights."
    )(names=", ".join(BUILT_IN))
)
_BOTS: Final = Phrase("From 2 to 10 bots.")
_RAY: Final = Phrase("Play on a Ray cluster: HOST:PORT, auto, or local to start one.")
_ON_FAULT: Final = Phrase(
    "When a bot fails or acts illegally: stop, or check or fold for it and count that."
)
_AGAINST: Final = Phrase(
    "Compare two bots: each plays the same deals against this field. Repeat it to mix the field."
)
_DEALING: Final = Phrase(
    "Play each deal from every seat, or once. auto takes what gives the narrower interval."
)
_GAME_HANDS: Final = Phrase("Play games of so many hands, through which bots keep their memory.")
_AIVAT: Final = Phrase("Take more luck out of the results. A bot must give its probabilities.")
_TIME_LIMIT: Final = Phrase("For each answer of each bot. By default none, or 10 for a program.")
_PLOT: Final = Phrase("Plot the win rates: .png, .svg or .pdf.")
_PHH: Final = Phrase("Write the hands to a .phhs file.")


def command(
    bots: Annotated[list[str], argument("BOT", _BOTS)],
    hands: Hands = 20_000,
    structure: StructureName = "no-limit",
    blinds: Blinds = "1/2",
    ante: Ante = 0,
    seats: Seats = None,
    stacks: Stacks = None,
    rules: RulesName = "tda",
    seed: Seed = None,
    against: Annotated[list[str] | None, flag("--against", _AGAINST, "BOT")] = None,
    dealing: Annotated[
        str, choice_flag("--dealing", _DEALING, ("auto", "duplicate", "plain"))
    ] = "auto",
    game_hands: Annotated[
        int | None, number_flag("--game-hands", _GAME_HANDS, 1, MAX_GAME_HANDS)
    ] = None,
    aivat: Annotated[bool, flag("--aivat", _AIVAT)] = False,
    time_limit: Annotated[float | None, flag("--time-limit", _TIME_LIMIT, "SECONDS")] = None,
    workers: Workers = None,
    ray: Annotated[str | None, flag("--ray", _RAY, "ADDRESS")] = None,
    on_fault: Annotated[str, choice_flag("--on-fault", _ON_FAULT, ("stop", "fold"))] = "stop",
    plot: Annotated[Path | None, flag("--plot", _PLOT, "FILE")] = None,
    phh: Annotated[Path | None, flag("--phh", _PHH, "FILE")] = None,
    force: Force = False,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    from sidepot.arena import BotError, play_match
    from sidepot.cli.display.match_report import Curve, fault_lines, match_json, match_lines

    spoken, stakes = language(lang), structure_from(structure, blinds, ante)
    chips = stacks_from(stacks, seats, stakes.big_blind, 1 + len(against) if against else len(bots))
    if plot:
        check_plot_path(plot)
        plot = plot.absolute()  # a bot may change the working folder
    if phh and phh.suffix.lower() != ".phhs":
        raise bad_flag("--phh", Phrase("a .phhs file"), phh.name)
    if phh and not force and phh.is_file() and phh.stat().st_size:
        raise already_there(phh)
    curve = Curve()
    terms: dict[str, Any] = {
        "hands": hands,
        "stacks": chips,
        "rules": rules or "tda",
        "seed": check_seed(seed),
        "against": against or (),
        "dealing": dealing,
        "game_hands": game_hands,
        "aivat": aivat,
        "time_limit": time_limit,
        "workers": workers,
        "ray": ray,
        "on_fault": on_fault,
    }

    def note(match: "Match") -> None:
        curve.add(match)
        bar.update(match.hands)

    stop: BaseException | None = None
    try:
        with ExitStack() as stack:
            if phh:
                file = stack.enter_context(atomic_write(phh))
                terms["phh"] = lambda text: file.write(text.encode())
            stack.enter_context(_stdout_kept_clear())
            stack.enter_context(compile_notice(spoken))
            label = Phrase("Playing", context="a match").say(spoken)
            bar = stack.enter_context(progress_bar(label, hands))
            try:
                play_match(bots, stakes, progress=note, **terms)
            except (KeyboardInterrupt, SidepotError) as error:
                stop = error
                if curve.latest is None:
                    raise  # no hand was finished, so an older file stays
    except (KeyboardInterrupt, BotError) as error:
        stop = error
    except SidepotError as error:
        if curve.latest is None:
            raise
        stop = error  # such as a full disk: the results so far are still good

    match = curve.latest
    fault = stop.fault if isinstance(stop, BotError) else None
    if as_json:
        print_json(match_json(match, stakes, terms["seed"], stop is None, fault))
    else:
        for line in match_lines(match, stakes, stop is None, spoken) if match else ():
            print(line)
        sys.stdout.flush()
        for each in [fault] if fault else match.first_faults if match else ():
            print(*fault_lines(each, terms["seed"], spoken), sep="\n", file=sys.stderr)
    if plot and match:
        save_plot(plot, curve.chart(spoken))
    if isinstance(stop, SidepotError) and not fault:
        raise stop
    if stop:
        raise typer.Exit(BROKEN_RULE if fault else INTERRUPTED)


@contextmanager
def _stdout_kept_clear() -> Iterator[None]:
    """A bot's native libraries and child processes write to descriptor 1, past `sys.stdout`."""
    with ExitStack() as stack:
        with suppress(OSError):  # either may be closed
            kept = os.dup(1)
            stack.callback(os.close, kept)
            os.dup2(2, 1)
            stack.callback(os.dup2, kept, 1)
        yield
