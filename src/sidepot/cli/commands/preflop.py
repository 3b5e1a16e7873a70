"""`sidepot preflop`."""

from pathlib import Path
from typing import Annotated, Final

import typer

from sidepot.cli import solver_flags
from sidepot.cli.language import help_text, language
from sidepot.cli.options import (
    Json,
    Lang,
    RulesName,
    Seats,
    amount_from,
    bad_flag,
    check_flags,
    choice_flag,
    flag,
    number_flag,
)
from sidepot.cli.output import check_outputs
from sidepot.cli.preflop import table_flags
from sidepot.cli.preflop.spot_flags import (
    check_opens,
    preflop_spot,
    recorded_spot,
    sizes_from,
    with_lines,
)
from sidepot.cli.preflop.table_flags import TableFlags, seats_from
from sidepot.cli.preflop.views import lines_shown
from sidepot.language.phrase import Phrase
from sidepot.odds.ranges import Range
from sidepot.rules.state import MAX_SEATS
from sidepot.solver.effort import MAX_ITERATIONS
from sidepot.solver.preflop.accuracy import ACCURACY, ITERATIONS, check_accuracy
from sidepot.solver.preflop.export import FORMS
from sidepot.solver.preflop.lines import check_words

HELP: Final = help_text(
    Phrase(
        "The best play before the flop, at any table. With no flags, each seat's opening range "
        "for six seats at 100 big blinds.\n\n"
        'For example: sidepot preflop --rake 5% --rake-cap 3 --at "BTN raises, BB"'
    )
)

# The tree.
_HISTORY: Final = Phrase("Take the table and the line from a recorded hand.")
_OPENS: Final = Phrase("Sizes of the first raise: 2.2,3,all-in.")
_ISOLATIONS: Final = Phrase("Sizes of a raise over limpers.")
_THREE_BETS: Final = Phrase("Sizes of a re-raise: 9,3.5x,75%,all-in or none.")
_SQUEEZES: Final = Phrase("Sizes of a re-raise over a raise and a call.")
_FOUR_BETS: Final = Phrase("Sizes of the third raise.")
_LIMPS: Final = Phrase("Let every seat limp, or none.")
_MAX_PLAYERS: Final = Phrase("Once so many are in a pot, others have fewer choices; by default 3.")
_LOCK: Final = Phrase(
    'Fix a play: "LINE | HANDS | MOVE", such as "BTN raises, BB | 22-55 | fold". Can be repeated.'
)
_ITERATIONS: Final = Phrase("Or after so many.")

# The result.
_AT: Final = Phrase(
    'Show the decision after this line: "UTG raises to 2.2, BTN calls". Seats left out fold.'
)
_EXPORT: Final = Phrase("Print the ranges as text for that program.")
_RANGE_OF: Final = Phrase("Print only this position's range after the line, as text.")
_CSV: Final = Phrase("Write each hand's frequencies and values.")

_NEEDS: Final = {"--hand": "--history", "--range-of": "--at --history --load"}
_TABLE: Final = "--seats --stacks --blinds --ante --big-blind-ante --straddles --structure"
_RULES_OUT: Final = {
    "--load": f"{_TABLE} --rules --rake --rake-cap --prizes --other-stacks --bounties --history "
    "--opens --isolations --three-bets --squeezes --four-bets --limps --max-players --lock "
    "--accuracy --iterations",
    "--history": _TABLE,
    "--json": "--walk --show --ranges --export --range-of",
    "--export": "--walk --show --ranges",
    "--range-of": "--walk --show --ranges --position",
}


def command(
    context: typer.Context,
    at: Annotated[str | None, flag("--at", _AT, "LINE")] = None,
    position: Annotated[str | None, flag("--position", solver_flags.POSITION, "NAMES")] = None,
    show: solver_flags.Show = None,
    ranges: solver_flags.DrawRanges = False,
    walk: solver_flags.Walk = False,
    seats: Seats = None,
    stacks: Annotated[str | None, flag("--stacks", table_flags.STACKS, "CHIPS")] = None,
    blinds: table_flags.Blinds = None,
    ante: table_flags.Ante = None,
    big_blind_ante: table_flags.BigBlindAnte = None,
    straddles: table_flags.Straddles = None,
    structure: solver_flags.Limit = None,
    rules: RulesName = None,
    rake: table_flags.Rake = None,
    rake_cap: table_flags.RakeCap = None,
    prizes: table_flags.Prizes = None,
    others: Annotated[str | None, flag("--other-stacks", table_flags.OTHER_STACKS, "CHIPS")] = None,
    bounties: table_flags.Bounties = None,
    history: Annotated[str | None, flag("--history", _HISTORY, "PATH")] = None,
    hand: solver_flags.HandId = None,
    opens: Annotated[str | None, flag("--opens", _OPENS, "SIZES")] = None,
    isolations: Annotated[str | None, flag("--isolations", _ISOLATIONS, "SIZES")] = None,
    three_bets: Annotated[str | None, flag("--three-bets", _THREE_BETS, "SIZES")] = None,
    squeezes: Annotated[str | None, flag("--squeezes", _SQUEEZES, "SIZES")] = None,
    four_bets: Annotated[str | None, flag("--four-bets", _FOUR_BETS, "SIZES")] = None,
    limps: Annotated[str | None, choice_flag("--limps", _LIMPS, ("all", "none"))] = None,
    max_players: Annotated[
        int | None, number_flag("--max-players", _MAX_PLAYERS, 2, MAX_SEATS)
    ] = None,
    locks: Annotated[list[str] | None, flag("--lock", _LOCK, "LOCK")] = None,
    accuracy: Annotated[str | None, flag("--accuracy", solver_flags.PREFLOP_ACCURACY, "BB")] = None,
    iterations: Annotated[
        int | None, number_flag("--iterations", _ITERATIONS, 1, MAX_ITERATIONS)
    ] = None,
    export: Annotated[str | None, choice_flag("--export", _EXPORT, FORMS)] = None,
    range_of: Annotated[str | None, flag("--range-of", _RANGE_OF, "NAME")] = None,
    csv: Annotated[Path | None, flag("--csv", _CSV, "FILE")] = None,
    save: solver_flags.Save = None,
    load: solver_flags.Load = None,
    force: solver_flags.Replace = False,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    spoken = language(lang)
    check_flags(context, _NEEDS | ({} if history else {"--rake-cap": "--rake"}), _RULES_OUT)
    check_outputs([csv, save], force)
    check_words(at or "")
    hands = None if show is None else Range(show)
    target = ACCURACY if accuracy is None else amount_from(accuracy, "--accuracy", "0.01")
    check_accuracy(target)
    record = None
    if history is not None:
        from sidepot.cli.solve.recorded import read_recorded

        record = read_recorded(history, hand)
    if load:
        from sidepot.cli.preflop import showing

        solution = showing.load(load, spoken)
        spot, unit = solution.spot, solution.spot.setup.structure.big_blind
        line = None if at is None else spot.choices.read(at, unit)
    else:
        flags = TableFlags(
            seats, stacks, blinds, ante, big_blind_ante, straddles, structure, rules, rake,
            rake_cap, prizes, others, bounties,
        )  # fmt: skip
        if record is None:
            spot = preflop_spot(table := flags.table())
        else:  # the flags' amounts are in its chips, but the sizes of raises in big blinds
            table = record.table(flags, spoken)._replace(unit=record.hand.setup.structure.big_blind)
            spot = recorded_spot(table, record.hand)
        typed = {"opens": opens, "isolations": isolations, "three_bets": three_bets}
        typed |= {"squeezes": squeezes, "four_bets": four_bets}
        sizes = sizes_from(typed, table, limps=limps and limps == "all", max_players=max_players)
        spot, line = with_lines(spot.replace(sizes=sizes), at, locks or (), unit := table.unit)
        check_opens(spot, opens)

    holder = seats_from(range_of, "--range-of", spot.setup)
    if len(holder) > 1:
        raise bad_flag("--range-of", Phrase("one position"), range_of or "")
    if line is None and (holder or (walk and position is None)):
        line = spot.played if holder else ()
    shown = lines_shown(spot, line, seats_from(position, "--position", spot.setup))
    if not load:
        # Only now is NumPy loaded, so that a mistake in the flags is reported at once.
        from sidepot.cli.preflop import showing

        solution = showing.solve(spot, target, iterations or ITERATIONS, spoken)
    wanted = showing.Outputs(
        shown, record, unit, hands, ranges, walk, export,
        holder[0] if holder else None, as_json, csv, save,
    )  # fmt: skip
    showing.show(solution, wanted, spoken)
