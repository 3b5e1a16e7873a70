"""`sidepot push-fold`, and what it prints."""

from collections.abc import Iterator, Sequence
from math import floor, log10
from textwrap import fill
from typing import TYPE_CHECKING, Annotated, Any, Final

from sidepot.cli.display.action_grid import GridAction, action_grid, grid_key
from sidepot.cli.display.colours import make_console
from sidepot.cli.display.columns import in_columns
from sidepot.cli.display.progress import compile_notice
from sidepot.cli.language import help_text, language
from sidepot.cli.options import (
    Json,
    Lang,
    RulesName,
    Seats,
    amount_from,
    amounts_from,
    bad_flag,
    flag,
    prizes_from,
)
from sidepot.cli.terminal import UsageError, print_json
from sidepot.game.setup import make_setup
from sidepot.language.phrase import Language, Percent, Phrase, decimal, either
from sidepot.rules.chips import MAX_CHIPS
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import NoLimit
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
_STACKS: Final = Phrase(
    "One stack for all, or each seat's from the button's left: 8,12.5,20. "
    "Without --blinds, they are in big blinds."
)
_BLINDS: Final = Phrase("The small and the big blind.")
_BIG_BLIND_ANTE: Final = Phrase("An ante that the big blind pays for all.")
_PRIZES: Final = Phrase("Solve by ICM for the prizes still to be won: 50,30,20.")
_ELSEWHERE: Final = Phrase("The stacks at the tournament's other tables.")
_POSITION: Final = Phrase("Draw only this position's ranges, such as BTN.")
_AGAINST: Final = Phrase("Draw only the calls against these all-ins, such as CO,BTN.")
_ACCURACY: Final = Phrase("Stop when no seat could gain more big blinds a hand than this.")
_NO_SUCH_DECISION: Final = Phrase(
    "Nobody has that decision to make. A player acts after those who are all-in, and folds once "
    "there are {most} of them."
)
_PARTS: Final = 1000
"""The rulebook counts whole chips, so amounts are given to it in thousandths."""

_PUSHES: Final = Phrase("{seat} pushes {share}")
_CALLS: Final = Phrase("{seat} calls {against} with {share}")
_IN_BLINDS: Final = Phrase(
    "Gains are in big blinds a hand. No seat could gain more than {error} by playing otherwise "
    "({n} {n:iteration|iterations})."
)
_IN_PRIZES: Final = Phrase(
    "Gains are by ICM, in the prizes' units. No seat could gain more than {error} by playing "
    "otherwise ({n} {n:iteration|iterations})."
)


def command(
    stacks: Annotated[str, flag("--stacks", _STACKS, "CHIPS")],
    seats: Seats = None,
    blinds: Annotated[str, flag("--blinds", _BLINDS, "S/B")] = "0.5/1",
    ante: Annotated[str, flag("--ante", Phrase("Each player's ante."), "CHIPS")] = "0",
    big_blind_ante: Annotated[str, flag("--big-blind-ante", _BIG_BLIND_ANTE, "CHIPS")] = "0",
    prizes: Annotated[str | None, flag("--prizes", _PRIZES, "PRIZES")] = None,
    elsewhere: Annotated[str | None, flag("--elsewhere", _ELSEWHERE, "CHIPS")] = None,
    position: Annotated[str | None, flag("--position", _POSITION, "NAME")] = None,
    against: Annotated[str | None, flag("--against", _AGAINST, "NAMES")] = None,
    accuracy: Annotated[float, flag("--accuracy", _ACCURACY, "BB")] = 0.0005,
    rules: RulesName = "tda",
    wants_json: Json = False,
    lang: Lang = None,
) -> None:
    spoken, stakes = language(lang), _stakes(blinds, ante, big_blind_ante)
    setup = make_setup(stakes, _stacks(stacks, seats), rules or "tda")
    paid = None if prizes is None else prizes_from(prizes)
    others = [] if elsewhere is None else _chips(elsewhere, "--elsewhere", "15,30")
    names = position_names(setup)
    chosen, pushers = _seats(position, "--position", names), _seats(against, "--against", names)
    from sidepot.solver.preflop.push_fold import MAX_ALL_IN, solve_push_fold

    with compile_notice(spoken):
        solved = solve_push_fold(setup, prizes=paid, elsewhere=others, accuracy=accuracy)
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


def _stakes(blinds: str, ante: str, big_blind_ante: str) -> NoLimit:
    sizes = _chips(blinds, "--blinds", "100/200", 2)
    if len(sizes) != 2 or not sizes[0] <= sizes[1] > 0:
        raise bad_flag("--blinds", Phrase("the small and the big blind, such as 1/2"), blinds)
    return NoLimit(
        *sizes, ante=_one(ante, "--ante"), big_blind_ante=_one(big_blind_ante, "--big-blind-ante")
    )


def _stacks(text: str, seats: int | None) -> list[int]:
    stacks = _chips(text, "--stacks", "8,12.5,20")
    stacks *= (seats or 2) if len(stacks) == 1 else 1
    if not all(stacks):
        raise bad_flag("--stacks", Phrase("stacks above 0"), text)
    if len(stacks) != (seats or min(len(stacks), MAX_SEATS)):
        uneven = Phrase("There are {seats} seats, and --stacks lists {count}.")
        raise UsageError(uneven(seats=seats or MAX_SEATS, count=len(stacks)))
    return stacks


def _one(text: str, name: str) -> int:
    return _in_parts([amount_from(text, name, "0.125")], name, text)[0]


def _chips(text: str, name: str, example: str, count: int | None = None) -> list[int]:
    amounts = amounts_from(text, name, example, count, one_will_do=count is None)
    return _in_parts(amounts, name, text)


def _in_parts(amounts: Sequence[float], name: str, text: str) -> list[int]:
    chips = [round(amount * _PARTS) for amount in amounts]
    if max(chips) > MAX_CHIPS:
        raise bad_flag(name, Phrase("numbers up to {most}")(most=MAX_CHIPS // _PARTS), text)
    return chips


def _seats(text: str | None, name: str, positions: Sequence[str]) -> set[int]:
    words = (text or "").upper().replace(",", " ").split()
    if len(positions) == 2:
        words = ["SB" if word == "BTN" else word for word in words]
    if text is not None and (not words or set(words) - set(positions)):
        raise bad_flag(name, either(list(positions)), text)
    return {positions.index(word) for word in words}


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
    yield Phrase("Position|Stack, bb|Gain|Pushes").say(lang).split("|") + [
        Phrase("v. {seat}")(seat=names[seat]).say(lang) for seat in pushers
    ]
    for seat in seats:
        decisions = [solved.decision(seat), *(solved.decision(seat, [each]) for each in pushers)]
        yield [
            names[seat],
            decimal(round(setup.stacks[seat] / setup.structure.big_blind, 2), ".12g", lang),
            decimal(solved.values[seat], money, lang),
            *(Percent(each.share, 1).say(lang) if each else "" for each in decisions),
        ]
