"""`sidepot solve`."""

from pathlib import Path
from typing import Annotated, Any, Final

import typer

from sidepot.cli import solver_flags
from sidepot.cli.language import help_text, language
from sidepot.cli.options import (
    Json,
    Lang,
    RulesName,
    Seats,
    Threads,
    Workers,
    argument,
    check_flags,
    choice_flag,
    flag,
    number_flag,
    part_from,
    prizes_from,
    rake_percent_from,
    structure_from,
)
from sidepot.cli.output import check_outputs
from sidepot.cli.preflop.table_flags import (
    Ante,
    BigBlindAnte,
    Blinds,
    Rake,
    RakeCap,
    Straddles,
    TableFlags,
)
from sidepot.cli.solve.lineup import Lineup
from sidepot.cli.solve.spot_flags import (
    EXAMPLE,
    TypedAmounts,
    check_complete,
    lock_from,
    naming_file,
    optional_amount,
    runouts_from,
    spot_from,
    values_in_file,
)
from sidepot.cli.terminal import INTERRUPTED
from sidepot.language.phrase import Phrase
from sidepot.odds.ranges import Range
from sidepot.rules.state import MAX_SEATS
from sidepot.solver.decimals import scaled
from sidepot.solver.effort import ACCURACY, DEVICES, ITERATIONS, MAX_ITERATIONS
from sidepot.solver.sizes import STREETS, read_threshold

HELP: Final = help_text(
    Phrase("The best play for two to ten players after the flop.\n\nFor example: {example}")(
        example=EXAMPLE
    )
)

# The spot.
_RANGES: Final = Phrase("The players' ranges, in the order of play.")
_BOARD: Final = Phrase("Three, four or five cards.")
_POT: Final = Phrase("As the street begins: in chips, or in big blinds, such as 5.5 or 6bb.")
_STACKS: Final = Phrase(
    "The chips behind: one figure for all, or 170,90,0, where 0 is all-in. With --preflop, the "
    "stacks before the hand."
)
_MAIN_POTS: Final = Phrase("How much of the pot each all-in player can win; by default all of it.")
_SECOND_BOARD: Final = Phrase("The other board of a hand with two.")
_MAX_PLAYERS: Final = Phrase("On later streets, more players than this only check.")
_MAX_CALLERS: Final = Phrase("Once so many have called a bet, the rest only fold.")
_PREFLOP: Final = Phrase(
    'Solve for the ranges, the pot and the stacks after this line: "BTN raises, BB calls".'
)
_BIG_BLIND: Final = Phrase("The smallest bet; by default 1. In fixed-limit, the bet on the flop.")
_BETS: Final = Phrase(
    'Sizes of bets: 33%,pot,"300 chips",all-in, the geometric e,2e,3e150%, or none. Repeat it for '
    'a street or a player: "river second: 150%".'
)
_RAISES: Final = Phrase("The same for raises, which may also be multiples: 2.5x.")
_DONKS: Final = Phrase("The same for bets into the last street's bettor; by default, as --bets.")
_LAST_BETTOR: Final = Phrase("Who bet or raised last on the street before: first, second… or none.")
_THRESHOLD: Final = Phrase("A bet that would put in more of the stack than this is all-in: 67%.")
_MAX_RAISES: Final = Phrase("At most so many raises on a street.")
_AFTER: Final = Phrase('Start after these actions: "check, bet 40".')
_PRIZES: Final = Phrase("Play for these prizes, by ICM: 50,30,20.")
_OTHERS: Final = Phrase("The stacks of the tournament's other players.")
_LOCK: Final = Phrase(
    'Fix a play: "LINE | HANDS | MOVE", such as "check | no made hand | check". Can be repeated.'
)
_SPOT: Final = Phrase("Read the spot from a JSON file. Flags change it.")
_HISTORY: Final = Phrase("Take the spot from a recorded hand. Without ranges, they are solved for.")
_STREET: Final = Phrase("Where in that hand to start; by default, as early as can be.")

# The effort.
_ACCURACY: Final = Phrase("Stop when a best response gains this part of the pot; by default 0.005.")
_ITERATIONS: Final = Phrase("Or after so many; by default 10,000.")
_RUNOUTS: Final = Phrase(
    "With three or more players, play so many ways for the later cards to come, or all; by "
    "default, as many as there is time for."
)
_MEMORY: Final = Phrase("Refuse a tree that needs more; by default, what is free.")
_DEVICE: Final = Phrase("Solve on the processor, or on an NVIDIA card with cuda.")
_ESTIMATE: Final = Phrase("Only say how large the tree is.")

# The result.
_AT: Final = Phrase('Show the decision after this line: "check, bet 33%, call, 7h".')
_CSV: Final = Phrase("Write the decision's hands, or the table of flops.")
_SMALL: Final = Phrase(
    "Save it without rivers, to be solved again when read. With --flops, save each in --results."
)

# Many flops.
_FLOPS: Final = Phrase(
    "Solve on many flops: a list (Ks7h2d,Th9h4c), a number of typical ones, or all."
)
_RESULTS: Final = Phrase("Keep each flop's result in this folder, and skip those that are there.")
_RAY: Final = Phrase("Solve the flops on a Ray cluster: HOST:PORT, auto, or local to start one.")


_NEEDS: Final = {
    "--hand": "--history",
    "--street": "--history",
    "--small": "--save --results",
    "--results": "--flops",
    "--workers": "--flops",
    "--ray": "--flops",
    **dict.fromkeys(
        ["--seats", "--blinds", "--ante", "--big-blind-ante", "--straddles"], "--preflop"
    ),
}
_RULES_OUT: Final = {
    "--load": "ranges --board --pot --stacks --structure --big-blind --rules --bets --raises "
    "--max-raises --after --rake --rake-cap --prizes --other-stacks --lock --spot --history "
    "--accuracy --iterations --memory --estimate --flops --device --runouts "
    "--preflop --main-pots --second-board --max-players --max-callers --donks --last-bettor "
    "--all-in-threshold",
    "--flops": "--board --second-board --history --at --show --ranges --walk --save --threads "
    "--runouts",
    "--history": "--spot --board --second-board --pot --stacks --main-pots --after",
    "--preflop": "ranges --spot --history --second-board --pot --main-pots --big-blind",
    "--json": "--walk --show --ranges",
}


def command(
    context: typer.Context,
    ranges: Annotated[list[str] | None, argument("RANGE", _RANGES)] = None,
    board: Annotated[str | None, flag("--board", _BOARD, "CARDS")] = None,
    second_board: Annotated[str | None, flag("--second-board", _SECOND_BOARD, "CARDS")] = None,
    pot: Annotated[str | None, flag("--pot", _POT, "CHIPS")] = None,
    stacks: Annotated[str | None, flag("--stacks", _STACKS, "CHIPS")] = None,
    main_pots: Annotated[str | None, flag("--main-pots", _MAIN_POTS, "CHIPS")] = None,
    structure: solver_flags.Limit = None,
    big_blind: Annotated[str | None, flag("--big-blind", _BIG_BLIND, "CHIPS")] = None,
    rules: RulesName = None,
    bets: Annotated[list[str] | None, flag("--bets", _BETS, "SIZES")] = None,
    raises: Annotated[list[str] | None, flag("--raises", _RAISES, "SIZES")] = None,
    donks: Annotated[list[str] | None, flag("--donks", _DONKS, "SIZES")] = None,
    last_bettor: Annotated[str | None, flag("--last-bettor", _LAST_BETTOR, "PLAYER")] = None,
    threshold: Annotated[str | None, flag("--all-in-threshold", _THRESHOLD, "PART")] = None,
    max_raises: Annotated[int | None, number_flag("--max-raises", _MAX_RAISES, 0, 1000)] = None,
    max_players: Annotated[
        int | None, number_flag("--max-players", _MAX_PLAYERS, 1, MAX_SEATS)
    ] = None,
    max_callers: Annotated[
        int | None, number_flag("--max-callers", _MAX_CALLERS, 1, MAX_SEATS)
    ] = None,
    after: Annotated[str | None, flag("--after", _AFTER, "LINE")] = None,
    rake: Rake = None,
    rake_cap: RakeCap = None,
    prizes: Annotated[str | None, flag("--prizes", _PRIZES, "PRIZES")] = None,
    other_stacks: Annotated[str | None, flag("--other-stacks", _OTHERS, "CHIPS")] = None,
    locks: Annotated[list[str] | None, flag("--lock", _LOCK, "LOCK")] = None,
    spot: Annotated[str | None, flag("--spot", _SPOT, "FILE")] = None,
    preflop: Annotated[str | None, flag("--preflop", _PREFLOP, "LINE")] = None,
    seats: Seats = None,
    blinds: Blinds = None,
    ante: Ante = None,
    big_blind_ante: BigBlindAnte = None,
    straddles: Straddles = None,
    history: Annotated[str | None, flag("--history", _HISTORY, "PATH")] = None,
    hand: solver_flags.HandId = None,
    street: Annotated[str | None, choice_flag("--street", _STREET, STREETS)] = None,
    accuracy: Annotated[str | None, flag("--accuracy", _ACCURACY, "PART")] = None,
    iterations: Annotated[
        int | None, number_flag("--iterations", _ITERATIONS, 1, MAX_ITERATIONS)
    ] = None,
    runouts: Annotated[str | None, flag("--runouts", _RUNOUTS, "N|all")] = None,
    threads: Threads = None,
    device: Annotated[str | None, choice_flag("--device", _DEVICE, DEVICES)] = None,
    memory: Annotated[int | None, number_flag("--memory", _MEMORY, 1, 10**8, "MB")] = None,
    estimate: Annotated[bool, flag("--estimate", _ESTIMATE)] = False,
    at: Annotated[str | None, flag("--at", _AT, "LINE")] = None,
    show: solver_flags.Show = None,
    both: solver_flags.DrawRanges = False,
    walk: solver_flags.Walk = False,
    csv: Annotated[Path | None, flag("--csv", _CSV, "FILE")] = None,
    save: solver_flags.Save = None,
    small: Annotated[bool, flag("--small", _SMALL)] = False,
    load: solver_flags.Load = None,
    force: solver_flags.Replace = False,
    flops: Annotated[str | None, flag("--flops", _FLOPS, "FLOPS")] = None,
    results: Annotated[Path | None, flag("--results", _RESULTS, "FOLDER")] = None,
    workers: Workers = None,
    ray: Annotated[str | None, flag("--ray", _RAY, "ADDRESS")] = None,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    spoken = language(lang)
    check_flags(context, _NEEDS, _RULES_OUT)
    check_outputs([csv, save], force)
    target = ACCURACY if accuracy is None else part_from(accuracy, "--accuracy", "0.005, 0.5%")
    limit, listed = memory and memory * 10**6, None if show is None else Range(show)
    table = TableFlags(
        seats, stacks, blinds, ante, big_blind_ante, straddles, structure, rules, rake, rake_cap,
        prizes, other_stacks,
    )  # fmt: skip
    in_file = values_in_file(spot) if spot else {}
    flags: dict[str, Any] = {
        "limit": structure and structure_from(structure, "1/2").name,
        "rules": rules,
        "rake_percent": rake and rake_percent_from(rake),
    }
    amounts: dict[str, Any] = {
        "big_blind": optional_amount(big_blind, "--big-blind"),
        "rake_cap": optional_amount(rake_cap, "--rake-cap", may_be_zero=True),
    }
    lineup = Lineup()
    if preflop is not None:
        from sidepot.cli.solve.from_play import values_of_line

        check_flags(context, {"--preflop": "--board --flops"}, {"--flops": "--after"})
        values, lineup = values_of_line(preflop, board, after, table, spoken)
        flags = {}
    elif history:
        from sidepot.cli.solve.from_play import values_of_record

        values, lineup = values_of_record(history, hand, street, ranges, table, spoken)
        values |= {key: each for key, each in scaled(amounts, 0).items() if each is not None}
    else:
        sizes = *(bets or ()), *(raises or ()), *(donks or ())
        typed = TypedAmounts(pot, stacks, main_pots, other_stacks)
        values = typed.over(in_file, amounts, sizes)
        flags |= {
            "ranges": ranges or None,
            "board": board,
            "second_board": second_board,
            "after": after,
            "prizes": prizes and prizes_from(prizes),
        }
    flags |= {
        "all_in_threshold": None if threshold is None else read_threshold(threshold),
        "max_raises": max_raises,
        "max_players": max_players,
        "max_callers": max_callers,
        "locks": [lock_from(lock) for lock in locks] if locks else None,
    }
    lines = {key: flags.pop(key, None) for key in ("after", "locks")}
    flags |= scaled(lines, values.get("decimals", 0), values.get("big_blind", 1))
    values |= {key: value for key, value in flags.items() if value is not None}
    if not load:
        check_complete(values if flops is None else values | {"board": flops})

    # Only now is NumPy loaded, so that a mistake in the flags is reported at once.
    from sidepot.cli.solve import many_flops, one_spot

    with naming_file(spot, in_file):
        chosen = {} if flops is None else many_flops.flops_from(flops, values["ranges"])
    if chosen:
        values["board"] = next(iter(chosen))
    effort = one_spot.Effort(
        target, iterations or ITERATIONS, threads, limit, device or "cpu", runouts_from(runouts)
    )
    if load:
        solved = one_spot.load_solution(load, threads)
    else:
        with naming_file(spot, in_file):
            given = spot_from(values, bets or (), raises or (), donks or (), last_bettor)
        if last_bettor is None and not history and preflop is None:
            one_spot.note_unused_donks(given, spoken)
        if estimate:
            one_spot.print_estimate(given, effort, as_json, spoken)
            return
        if chosen:
            rows = many_flops.FlopTable(given, chosen, effort, results, small)
            many_flops.solve_and_print(rows, workers, ray, csv, as_json, spoken)
            return
        solved = one_spot.solve_spot(given, effort, at or "", spoken)
    wanted = one_spot.Outputs(at, listed, both, walk, csv, as_json, save, small, lineup)
    one_spot.print_solved(solved, wanted, spoken)
    if solved.was_stopped:
        raise typer.Exit(INTERRUPTED)
