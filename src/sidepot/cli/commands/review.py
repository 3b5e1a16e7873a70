"""`sidepot review`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from math import inf
from typing import Annotated, Final, cast

import typer

from sidepot.cli.display.progress import compile_notice, progress_bar
from sidepot.cli.histories.filter_flags import with_filters
from sidepot.cli.histories.review_report import hand_lines, total_lines
from sidepot.cli.histories.search import Search
from sidepot.cli.histories.tournament_prizes import PrizesInFiles
from sidepot.cli.histories.work import Encoding, Paths
from sidepot.cli.language import help_text, language
from sidepot.cli.options import (
    Json,
    Lang,
    RulesName,
    Workers,
    bad_flag,
    flag,
    number_flag,
    prizes_from,
)
from sidepot.cli.preflop.table_flags import OTHER_STACKS, one_or_several
from sidepot.cli.terminal import UsageError, complain, json_line
from sidepot.errors import SetupError
from sidepot.game.legal import Street
from sidepot.history.records.record import Record
from sidepot.history.seats import names_of
from sidepot.history.tournaments.prizes import Seating, seating_of
from sidepot.language.phrase import Phrase
from sidepot.study.filters import Filters
from sidepot.study.groups import GAME_TYPE
from sidepot.study.reviews.store import ReviewStore, usual_path
from sidepot.words.positions import position_names

HELP: Final = help_text(
    Phrase(
        "Say what each decision cost, and what was better.\n\n"
        "For example: sidepot review exports --sort loss --limit 20"
    )
)
_FULL: Final = Phrase("Tell every hand with its decisions. Up to 3 hands are always told so.")
_TOP: Final = Phrase("List the N costliest decisions.")
_RANGE: Final = Phrase(
    "Assume this range for a player or a position: BB=QQ+,AK on the last street, or "
    "BB@turn=QQ+,AK from the turn on. May be repeated."
)
_RIVAL: Final = Phrase(
    "Judge against one kind of rival: bluffs_less, bluffs_more, wider or tighter."
)
_PRIZES: Final = Phrase("Judge by ICM, with these prizes left: 50,30,20.")
_RAY: Final = Phrase("Review on a Ray cluster: HOST:PORT, auto, or local to start one.")
_NOBODY: Final = Phrase("--range: none of these hands has a player or a position called {name}.")
_FEW: Final = 3
_ALL_CHIPS: Final = 0.98
"""Of a tournament's chips. A few go when small chips are taken out of play."""


@with_filters
def command(
    paths: Paths,
    full: Annotated[bool, flag("--full", _FULL)] = False,
    top: Annotated[int, number_flag("--top", _TOP, 0, 1000)] = 10,
    ranges: Annotated[list[str] | None, flag("--range", _RANGE, "WHO=RANGE")] = None,
    prizes: Annotated[str | None, flag("--prizes", _PRIZES, "PRIZES")] = None,
    rival: Annotated[str | None, flag("--rival", _RIVAL, "KIND")] = None,
    *,
    other_stacks: Annotated[str | None, flag("--other-stacks", OTHER_STACKS, "CHIPS")] = None,
    filters: Filters,
    rules: RulesName = None,
    workers: Workers = None,
    ray: Annotated[str | None, flag("--ray", _RAY, "ADDRESS")] = None,
    as_json: Json = False,
    lang: Lang = None,
    encoding: Encoding = None,
) -> None:
    from sidepot.study.reviews.assuming import assumed_from, street_named
    from sidepot.study.reviews.many import recorded_job, review_all
    from sidepot.study.reviews.payloads import in_language
    from sidepot.study.reviews.totals import Totals
    from sidepot.teaching.warming import warm_up

    spoken, typed = language(lang), list(map(_read_range, ranges or ()))
    paid = () if prizes is None else prizes_from(prizes)
    others = []
    if other_stacks is not None:
        others = one_or_several(other_stacks, "--other-stacks", "900,4000", inf)
    assumed = assumed_from(None, paid, rival or "usual", others)
    names = [name for name, _, _ in typed]
    search = Search(paths, filters, rules, workers, encoding, spoken)
    known = PrizesInFiles(paths, workers, encoding)
    jobs, seatings, parts, types, strangers = [], [], [], [], set(names)
    for copies, seats, _ in search.matches():
        audit = search.audit(copies)
        named = list(_seats_named(cast(Record, audit.record), names))
        strangers -= {name for _, name in named}
        held = {
            (s, since): hands for s, name in named for who, since, hands in typed if who == name
        }
        given = tuple((seat, since, hands) for (seat, since), hands in held.items())
        reviewed = sorted(seat.seat for seat in seats)
        seatings.append(seating_of(cast(Record, audit.record)))
        own = () if paid else known.at(seatings[-1])
        taken = assumed._replace(ranges=given).with_own_prizes(own)
        jobs.append(recorded_job(audit, reviewed, taken))
        types.append(GAME_TYPE.group_of(seats[0].game))
        parts += [copies] * (full or len(jobs) <= _FEW)
    if jobs and strangers:
        _, at, street = min(strangers).rpartition("@")
        if at:
            street_named(street)  # nobody has that whole name, so the street is mistyped
        raise UsageError(_NOBODY(name=min(strangers)))
    for early in _before_last_table(seatings) if paid else ():
        if not (job := jobs[early]).assumed.other_stacks:
            jobs[early] = job._replace(assumed=job.assumed._replace(prizes=()))

    totals, is_told = {each: Totals(top) for each in set(types)}, len(parts) == len(jobs)
    label = Phrase("Reviewing").say(spoken)
    with (
        closing(ReviewStore(usual_path(), lambda why: complain(why.say(spoken)))) as store,
        compile_notice(spoken),
        progress_bar(label, len(jobs)) as bar,
        closing(review_all(jobs, store, workers, ray, bar.update)) as reviews,
    ):
        if len(jobs) > 1 and not ray:
            warm_up()
        for number, both in enumerate(reviews):
            totals[types[number]].add(review := in_language(both, spoken))
            if as_json:
                bar.print(json_line(review))
            elif is_told:
                bar.print("\n".join([*hand_lines(search.audit(parts[number]), review, spoken), ""]))
    for line in total_lines(totals, spoken) if len(jobs) > 1 and not as_json else ():
        print(line)
    sys.stdout.flush()
    for remark in search.remarks():
        print(remark, file=sys.stderr)
    raise typer.Exit(search.finish())


def _before_last_table(seatings: Sequence[Seating | None]) -> list[int]:
    """The hands that hold fewer chips than another of their tournament, and so not everyone."""
    known = {at: each for at, each in enumerate(seatings) if each}
    most = {
        (each.site, each.id): each.chips
        for each in sorted(known.values(), key=lambda each: each.chips)
    }
    return [at for at, each in known.items() if each.chips < _ALL_CHIPS * most[each.site, each.id]]


def _read_range(given: str) -> tuple[str, Street | None, str]:
    from sidepot.odds.ranges import Range
    from sidepot.study.reviews.assuming import street_named

    name, _, hands = given.rpartition("=")
    if not name:
        raise bad_flag("--range", "BB=QQ+,AK", given)
    who, _, street = name.rpartition("@")
    with suppress(SetupError):  # a player's name may have an @ of its own
        if who:
            return who, street_named(street), str(Range(hands))
    return name, None, str(Range(hands))


def _seats_named(record: Record, names: Sequence[str]) -> Iterator[tuple[int, str]]:
    """A player's name comes after a position's, and so counts over it."""
    positions: Sequence[str] = position_names(record.setup)
    seats = {code: seat for seat, code in enumerate(positions)}
    if len(positions) == 2:
        seats["BTN"] = seats["BTN/SB"] = record.setup.button
    yield from ((seats[name.upper()], name) for name in names if name.upper() in seats)
    yield from ((seat, name) for seat, name in enumerate(names_of(record)) if name in names)
