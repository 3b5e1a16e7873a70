"""What `sidepot push-fold` prints."""

from collections.abc import Iterator, Sequence
from math import floor, log10
from textwrap import fill
from typing import TYPE_CHECKING, Any, Final

from sidepot.cli.action_grid import Choice, action_grid, grid_key
from sidepot.cli.cards import make_console
from sidepot.cli.columns import in_columns
from sidepot.language.phrase import Language, Percent, Phrase, decimal
from sidepot.words.positions import position_names

if TYPE_CHECKING:
    from sidepot.solver.preflop.push_fold import PushFold, PushOrFold

_PUSHES: Final = Phrase("{seat} pushes {share}")
_CALLS: Final = Phrase("{seat} calls {against} with {share}")
_HEADS: Final = Phrase("Position|Stack, bb|Gain|Pushes")
_VERSUS: Final = Phrase("v. {seat}")
_IN_BLINDS: Final = Phrase(
    "Gains are in big blinds a hand. No seat could gain more than {error} by playing otherwise "
    "({n} {n:iteration|iterations})."
)
_IN_PRIZES: Final = Phrase(
    "Gains are by ICM, in the prizes' units. No seat could gain more than {error} by playing "
    "otherwise ({n} {n:iteration|iterations})."
)


def as_json(solved: "PushFold", shown: Sequence["PushOrFold"], is_icm: bool) -> dict[str, Any]:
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


def print_report(
    solved: "PushFold", shown: Sequence["PushOrFold"], is_icm: bool, lang: Language
) -> None:
    """The summary comes last, where it stays on the screen."""
    console, names = make_console(), position_names(solved.setup)
    fold, all_in = Phrase("fold|all-in").say(lang).split("|")
    choices = Choice("fold", "-", fold), Choice("raise", "A", all_in)
    for each in shown:
        against = " + ".join(names[seat] for seat in each.against)
        facts = {"seat": names[each.seat], "share": Percent(each.share, 1)}
        heading = _CALLS(against=against, **facts) if against else _PUSHES(**facts)
        console.print(heading.say(lang), style="bold")
        cells = {cell: (1 - often, often) for cell, often in each.frequencies.items()}
        console.print(*action_grid(choices, cells, console), sep="\n")
        print(fill(each.hands, min(console.width, 90), break_on_hyphens=False), end="\n\n")
    if shown:
        console.print(*grid_key(choices, console, lang), "", sep="\n")
    digits = 3 - floor(log10(solved.big_blind))
    print(*in_columns(list(_summary(solved, f"+.{max(digits, 0)}f", lang))), sep="\n")
    error = decimal(max(solved.errors), f".{max(digits + 2, 0)}f", lang)
    said = (_IN_PRIZES if is_icm else _IN_BLINDS)(error=error, n=solved.iterations).say(lang)
    print(fill(said, min(console.width, 90)))


def _summary(solved: "PushFold", money: str, lang: Language) -> Iterator[list[str]]:
    """A row for each seat in the order of play, with its calls against each single push."""
    setup, names = solved.setup, position_names(solved.setup)
    seats = sorted(
        range(len(names)), key=lambda seat: (seat - setup.big_blind_seat - 1) % len(names)
    )
    pushers = [seat for seat in seats if any(one.against == (seat,) for one in solved.decisions)]
    yield _HEADS.say(lang).split("|") + [_VERSUS(seat=names[seat]).say(lang) for seat in pushers]
    for seat in seats:
        decisions = [solved.decision(seat), *(solved.decision(seat, [each]) for each in pushers)]
        yield [
            names[seat],
            decimal(round(setup.stacks[seat] / setup.structure.big_blind, 2), ".12g", lang),
            decimal(solved.values[seat], money, lang),
            *(Percent(each.share, 1).say(lang) if each else "" for each in decisions),
        ]
