"""`sidepot push-fold`, and what it prints."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from sidepot.cli import solver_flags
from sidepot.cli.display.action_grid import GridAction, action_grid, grid_key
from sidepot.cli.display.colours import make_console
from sidepot.cli.display.columns import in_columns
from sidepot.cli.display.progress import compile_notice
from sidepot.cli.display.wrapping import print_wrapped
from sidepot.cli.language import help_text, language
from sidepot.cli.options import (
    Json,
    Lang,
    RulesName,
    Seats,
    check_flags,
    flag,
)
from sidepot.cli.preflop.report import (
    error_told,
    gain,
    order_of_play,
    stack_in_blinds,
)
from sidepot.cli.preflop.table_flags import (
    OTHER_STACKS,
    STACKS,
    Ante,
    BigBlindAnte,
    Blinds,
    Bounties,
    Prizes,
    Rake,
    RakeCap,
    Straddles,
    TableFlags,
    seats_from,
)
from sidepot.cli.terminal import UsageError, print_json
from sidepot.language.phrase import Language, Percent, Phrase
from sidepot.words.amounts import prizes_told
from sidepot.words.positions import position_names

if TYPE_CHECKING:
    from sidepot.solver.preflop.push_fold import PushFold, PushOrFold

HELP: Final = help_text(
    Phrase(
        "Solve all-in or fold for short stacks, in chips or by ICM.\n\n"
        "For example: sidepot push-fold --stacks 10 --seats 6"
    )
)
_ELSEWHERE: Final = Phrase("The same as --other-stacks.")
_AGAINST: Final = Phrase("Draw only the calls against these all-ins, such as CO,BTN.")
_NO_SUCH_DECISION: Final = Phrase(
    "Nobody has that decision to make. A player acts after those who are all-in, and folds once "
    "there are {most} of them."
)
_PARTS: Final = 1000
"""Amounts may have three decimals."""

_PUSHES: Final = Phrase("{seat} pushes {share}")
_CALLS: Final = Phrase("{seat} calls {against} with {share}")


def command(
    context: typer.Context,
    stacks: Annotated[str, flag("--stacks", STACKS, "CHIPS")],
    seats: Seats = None,
    blinds: Blinds = None,
    ante: Ante = None,
    big_blind_ante: BigBlindAnte = None,
    straddles: Straddles = None,
    rake: Rake = None,
    rake_cap: RakeCap = None,
    prizes: Prizes = None,
    bounties: Bounties = None,
    other_stacks: Annotated[str | None, flag("--other-stacks", OTHER_STACKS, "CHIPS")] = None,
    elsewhere: Annotated[str | None, flag("--elsewhere", _ELSEWHERE, "CHIPS")] = None,
    position: Annotated[str | None, flag("--position", solver_flags.POSITION, "NAME")] = None,
    against: Annotated[str | None, flag("--against", _AGAINST, "NAMES")] = None,
    accuracy: Annotated[float, flag("--accuracy", solver_flags.PREFLOP_ACCURACY, "BB")] = 0.0005,
    rules: RulesName = "tda",
    wants_json: Json = False,
    lang: Lang = None,
) -> None:
    spoken = language(lang)
    check_flags(context, {"--rake-cap": "--rake"}, {"--elsewhere": "--other-stacks"})
    flags = TableFlags(
        seats, stacks, blinds, ante, big_blind_ante, straddles, None, rules, rake, rake_cap, prizes,
        elsewhere or other_stacks, bounties, "--elsewhere" if elsewhere else "--other-stacks",
    )  # fmt: skip
    table = flags.table(usual_seats=2, unit=_PARTS)
    setup, paid, others = table.setup, table.prizes or None, table.other_stacks
    chosen = seats_from(position, "--position", setup)
    pushers = set(seats_from(against, "--against", setup))
    from sidepot.solver.preflop.push_fold import solve_push_fold
    from sidepot.solver.preflop.sizes import MAX_ALL_IN

    with compile_notice(spoken):
        solved = solve_push_fold(
            setup, prizes=paid, elsewhere=others, bounties=table.bounties, accuracy=accuracy
        )
    shown = [
        each
        for each in solved.decisions
        if (not chosen or each.seat in chosen)
        and (set(each.against) == pushers if pushers else wants_json or len(each.against) < 2)
    ]
    if (chosen or pushers) and not shown:
        raise UsageError(_NO_SUCH_DECISION(most=MAX_ALL_IN))
    if wants_json:
        print_json(_as_json(solved, shown, paid is not None))
    else:
        _print_report(solved, shown, paid is not None, spoken)
        if paid:
            print(prizes_told(paid, [each / _PARTS for each in others]).say(spoken))


def _as_json(solved: "PushFold", shown: Sequence["PushOrFold"], is_icm: bool) -> dict[str, Any]:
    return {
        "unit": "prizes" if is_icm else "big_blinds",
        "positions": position_names(solved.setup),
        "values": solved.values,
        "errors": solved.errors,
        "error": max(solved.errors),
        "iterations": solved.iterations,
        "decisions": [
            {
                name: getattr(each, name)
                for name in ("seat", "against", "share", "hands", "frequencies", "gains")
            }
            for each in shown
        ],
    }


def _print_report(
    solved: "PushFold", shown: Sequence["PushOrFold"], is_icm: bool, lang: Language
) -> None:
    """The summary comes last, where it stays on the screen."""
    console, names = make_console(), position_names(solved.setup)
    fold, all_in = Phrase("fold|all-in").say(lang).split("|")
    choices = GridAction("fold", "-", fold), GridAction("raise", "A", all_in)
    for each in shown:
        against = " + ".join(names[seat] for seat in each.against)
        facts = {"seat": names[each.seat], "share": Percent(each.share, 1)}
        heading = _CALLS(against=against, **facts) if against else _PUSHES(**facts)
        console.print(heading.say(lang), style="bold")
        cells = {cell: (1 - often, often) for cell, often in each.frequencies.items()}
        console.print(*action_grid(choices, cells, console), sep="\n")
        print_wrapped(each.hands, console)
        print()
    if shown:
        console.print(*grid_key(choices, console, lang), "", sep="\n")
    print(*in_columns(list(_summary(solved, lang))), sep="\n")
    told = error_told(solved.errors, solved.iterations, solved.big_blind, is_icm, lang)
    print_wrapped(told, console)


def _summary(solved: "PushFold", lang: Language) -> Iterator[list[str]]:
    """A row for each seat in the order of play, with its calls against each single push."""
    setup, names = solved.setup, position_names(solved.setup)
    seats = order_of_play(setup)
    pushers = [seat for seat in seats if any(one.against == (seat,) for one in solved.decisions)]
    yield Phrase("Position|Stack, bb|Gain|Pushes").say(lang).split("|") + [
        Phrase("v. {seat}")(seat=names[seat]).say(lang) for seat in pushers
    ]
    for seat in seats:
        decisions = [solved.decision(seat), *(solved.decision(seat, [each]) for each in pushers)]
        yield [
            names[seat],
            stack_in_blinds(setup.stacks[seat], setup, lang),
            gain(solved.values[seat], solved.big_blind, lang),
            *(Percent(each.share, 1).say(lang) if each else "" for each in decisions),
        ]
