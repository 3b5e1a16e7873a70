"""`sidepot replay`."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Final

import typer

from sidepot.cli.histories.filter_flags import with_filters
from sidepot.cli.histories.hand_list import list_lines
from sidepot.cli.histories.replay_json import replay_json
from sidepot.cli.histories.search import NO_HAND, Search
from sidepot.cli.histories.verdicts import STATUS, Verdicts, place_of, problem_line
from sidepot.cli.histories.work import Encoding, Paths, audited
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Json, Lang, RulesName, Workers, flag
from sidepot.cli.terminal import UsageError, complain, print_json
from sidepot.history.files.batches import in_batches
from sidepot.history.files.parts import Part, parts_in
from sidepot.history.files.text import check_encoding
from sidepot.history.referee.audit import Audit, chosen_rules
from sidepot.history.repeats.distinct import Batch, Distinct, batch_of
from sidepot.language.phrase import Language, Phrase
from sidepot.replay.records import ending_of, lines_of
from sidepot.rules.house import Rules
from sidepot.study.figures import summary_of
from sidepot.study.filters import Filters
from sidepot.study.finding import with_id

HELP: Final = help_text(
    Phrase("Tell recorded hands in words, and why each pot went where it went.")
)
_PAGE: Final = 5000
"""The hands under one heading of a list, whose columns are fitted to them."""


@with_filters
def command(
    paths: Paths,
    as_list: Annotated[bool, flag("--list", Phrase("Only list the hands, a line each."))] = False,
    *,
    filters: Filters,
    rules: RulesName = None,
    workers: Workers = None,
    as_json: Json = False,
    lang: Lang = None,
    encoding: Encoding = None,
) -> None:
    spoken = language(lang)
    if not filters.tests_seats and not as_list:
        parts = with_id(parts_in(paths, encoding=check_encoding(encoding)), filters.hand)
        count, status = _tell(_every_hand(parts, chosen_rules(rules), spoken), as_json, spoken)
        if not count:
            raise UsageError(NO_HAND(file=", ".join(paths), id=filters.hand))
        raise typer.Exit(status)
    search = Search(paths, filters, rules, workers, encoding, spoken)
    if as_list:
        _list(search, as_json, spoken)
    else:
        _tell(search.audits_as_they_come(), as_json, spoken)
    sys.stdout.flush()
    for remark in search.remarks():
        print(remark, file=sys.stderr)
    raise typer.Exit(search.finish())


def _every_hand(parts: Iterator[Part], rules: Rules | None, lang: Language) -> Iterator[Audit]:
    """Sound or not."""

    def read(some: list[Part]) -> Batch:
        return batch_of(audited(Verdicts(lang), some, rules), bool)

    return Distinct(bool, rules).as_they_come(in_batches(read, parts, workers=1))


def _tell(audits: Iterator[Audit], as_json: bool, lang: Language) -> tuple[int, int]:
    """How many there were, and the exit status that they earn."""
    status = count = 0
    for count, audit in enumerate(audits, 1):
        status = max(status, STATUS[audit.problem.kind] if audit.problem else 0)
        if audit.problem and audit.record is None:
            complain(problem_line(audit, audit.problem, lang))
        if as_json:
            print_json(replay_json(audit, lang))
        elif audit.record or not audit.problem:
            print("\n" * (count > 1) + "\n".join(_lines(audit, lang)))
    return count, status


def _list(search: Search, as_json: bool, lang: Language) -> None:
    summaries = (
        summary_of(search.audit(copies), seats[0]) for copies, seats, _ in search.matches()
    )
    if as_json:
        for summary in summaries:
            print_json(summary)
    else:
        while page := list(islice(summaries, _PAGE)):
            print(*list_lines(page, lang), sep="\n")


def _lines(audit: Audit, lang: Language) -> list[str]:
    notes = [note.message_in(lang) for note in audit.notes]
    if audit.record is None or audit.hand is None:
        if audit.other_game is None:
            return [f"{place_of(audit, audit.line, lang)}: {note}" for note in notes]
        skipped = Phrase("{place}: skipped: {game} is not Texas Hold'em.")
        return [skipped(place=place_of(audit, audit.line, lang), game=audit.other_game).say(lang)]
    told = lines_of(audit.record, audit.hand)
    lines = [*(line.say(lang) for line in told), *notes]
    lines += [line.say(lang) for line in ending_of(audit)]
    return lines + ([problem_line(audit, audit.problem, lang)] if audit.problem else [])
