"""Going through files for the hands that pass the filters, on all cores and with progress."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Final, NamedTuple, TypeVar

from sidepot.cli.histories.verdicts import Verdicts
from sidepot.cli.histories.work import audited, reading
from sidepot.cli.terminal import UNUSABLE, complain
from sidepot.history.files.batches import in_batches
from sidepot.history.files.parts import Part, parts_in
from sidepot.history.files.text import OnRead, check_encoding
from sidepot.history.referee.audit import Audit, chosen_rules
from sidepot.history.repeats.distinct import Batch, Copies, Distinct, batch_of
from sidepot.history.repeats.merging import merged
from sidepot.history.seats import names_of
from sidepot.language.phrase import Language, Phrase
from sidepot.rules.house import Rules
from sidepot.study.filters import Filters
from sidepot.study.finding import Match, Passed, distinct_passing, in_order, with_id

T = TypeVar("T")

NO_HAND: Final = Phrase("{file} has no hand {id}.")
_LEFT_OUT: Final = Phrase("Hands with a problem are not counted; `sidepot check` lists them.")
_REPEATED: Final = Phrase("{n} repeated {n:hand is|hands are} counted only once.")


class _Job(NamedTuple):
    filters: Filters
    rules: Rules | None
    lang: Language


class Search:
    """Run it with `matches` or `audits_as_they_come`, and then `finish` it."""

    def __init__(
        self,
        paths: Sequence[str],
        filters: Filters,
        rules: str | None,
        workers: int | None,
        encoding: str | None,
        lang: Language,
        *,
        keeps_problems: bool = False,
    ) -> None:
        """`keeps_problems` leaves them in `verdicts`, for a report in JSON."""
        self.verdicts, self.repeated = Verdicts(lang), 0
        self._paths, self._workers, self._encoding = paths, workers, encoding
        self._job = _Job(filters, chosen_rules(rules), lang)
        self._keeps_problems = keeps_problems
        self._players_not_met = set(filters.players)
        self._count = 0

    def audits_as_they_come(self) -> Iterator[Audit]:
        """The hands of `matches`. Unless they are sorted or limited, the first come early."""
        filters, rules, _ = self._job
        if filters.order or filters.limit:
            yield from (self.audit(match.copies) for match in self.matches())
            return
        hands = distinct_passing(filters, rules, self._workers)
        yield from self._counted(hands.as_they_come(self._batches(hands)))
        self.repeated = hands.repeated

    def audit(self, copies: Copies) -> Audit:
        return merged(copies, self._job.rules)

    def matches(
        self,
        label: Phrase | None = None,
        extra_of: Callable[[Audit], Any] | None = None,
        *,
        everyone: bool = False,
    ) -> Iterator[Match]:
        """It reads all the files first. Each has what a worker's `extra_of` made of it."""
        filters, rules, lang = self._job
        hands = distinct_passing(filters, rules, self._workers, extra_of, everyone=everyone)
        with reading((label or Phrase("Searching")).say(lang), self._paths) as (_, advance):
            for batch in self._batches(hands, advance):
                hands.add(batch)
        self.repeated = hands.repeated
        return self._counted(in_order(hands, filters))

    def _counted(self, hands: Iterator[T]) -> Iterator[T]:
        for hand in hands:
            self._count += 1
            yield hand

    def _batches(self, hands: Distinct[Passed], on_read: OnRead | None = None) -> Iterator[Batch]:
        work, verdicts = partial(_search, self._job, hands.work), self.verdicts
        parts = parts_in(self._paths, on_read, check_encoding(self._encoding))
        for more, players, batch in in_batches(work, hands.worth_reading(parts), self._workers):
            if not hands.has_enough:
                verdicts.add(more, self._keeps_problems)
                self._players_not_met -= players
                # Where nothing can be counted, the cause is all that there is to say.
                for line in () if self._keeps_problems or verdicts.counts["ok"] else more.lines:
                    print(line, file=sys.stderr)
            yield batch

    def remarks(self) -> list[str]:
        """What was left out."""
        counts, lang = self.verdicts.counts, self._job.lang
        said = [_REPEATED(n=self.repeated).say(lang)] * bool(self.repeated)
        if counts["ok"] and counts.total() > counts["ok"] + counts["skipped"]:
            said.append(_LEFT_OUT.say(lang))
        return said

    def finish(self) -> int:
        """Says what was asked for and not found, and gives the exit status."""
        filters, lang = self._job.filters, self._job.lang
        if filters.hand and not self.verdicts.counts.total():
            complain(NO_HAND(file=", ".join(self._paths), id=filters.hand).say(lang))
            return UNUSABLE
        # A search that stopped at its limit may not have come to every player.
        is_cut_short = not filters.order and self._count == filters.limit
        if self._players_not_met and not is_cut_short:
            for name in sorted(self._players_not_met):
                complain(Phrase("{name} played none of these hands.")(name=name).say(lang))
            return UNUSABLE
        if not self._count and filters.tests_seats and self.verdicts.counts["ok"]:
            complain(Phrase("No hand passes the filters.").say(lang))
        return self.verdicts.status


def _search(
    job: _Job, work: Callable[[Audit], Passed | None], parts: list[Part]
) -> tuple[Verdicts, set[str], Batch]:
    """With the verdicts, which of the named players were met."""
    verdicts, filters = Verdicts(job.lang), job.filters
    hands = audited(verdicts, list(with_id(parts, filters.hand)), job.rules)
    players: set[str] = set()
    for _, audit in hands:
        if filters.players and audit.ok and audit.record:
            players |= filters.players_among(names_of(audit.record))
    return verdicts, players, batch_of(hands, work)
