"""The hand that `--history` names, for `solve` and `preflop`."""

import sys
from typing import NamedTuple

from sidepot.cards import Card
from sidepot.cli.preflop.table_flags import TableFlags, TypedTable
from sidepot.cli.terminal import UsageError
from sidepot.game.hand import Hand
from sidepot.history.records.record import Record, is_tournament, voice_of
from sidepot.history.referee.audit import Audit
from sidepot.language.phrase import Language, Phrase
from sidepot.study.reviews.rake import recorded_rake, with_rake
from sidepot.words.amounts import prizes_told


class Recorded(NamedTuple):
    path: str
    audit: Audit
    record: Record
    hand: Hand

    def table(self, flags: TableFlags, lang: Language) -> TypedTable:
        """With the rake, prizes and other stacks that a review takes, unless flags give them."""
        if not is_tournament(self.record):
            return self._cash_table(flags, lang)
        table = flags.beside(self.hand.setup, 1)
        from sidepot.cli.histories.tournament_prizes import PrizesInFiles
        from sidepot.history.tournaments.prizes import seating_of
        from sidepot.study.reviews.assuming import Assumed

        own = (
            () if table.prizes else PrizesInFiles([self.path], 1, None).at(seating_of(self.record))
        )
        known = Assumed(prizes=tuple(table.prizes)).with_own_prizes(own).with_record(self.audit)
        if not known.prizes:
            unknown = Phrase("The prizes are not known, so it is solved by chips: give --prizes.")
            print(unknown.say(lang), file=sys.stderr)
            return table
        others = table.other_stacks or [int(stack) for stack in known.other_stacks]
        print(prizes_told(known.prizes, others).say(lang), file=sys.stderr)
        return table._replace(prizes=list(known.prizes), other_stacks=others)

    def _cash_table(self, flags: TableFlags, lang: Language) -> TypedTable:
        """A rate that is typed replaces all of the record's terms, and a cap only their cap."""
        setup = self.hand.setup
        if flags.rake is not None or not (rake := recorded_rake(self.audit)):
            return flags.beside(setup, 1)
        table = flags.beside(with_rake(setup, rake), 1)
        rake = rake._replace(cap=table.setup.rules.rake_cap or 0)
        print(rake.told(voice_of(self.record)).say(lang), file=sys.stderr)
        return table

    def hole_cards(self, seat: int) -> tuple[Card, Card] | None:
        """None unless the record shows both."""
        cards = [card for card in self.hand.hole_cards[seat] if card is not None]
        return (max(cards), min(cards)) if len(cards) == 2 else None


def read_recorded(path: str, hand_id: str | None) -> Recorded:
    from sidepot.study.finding import audits_with_id

    audits = audits_with_id([path], (hand_id or "").lstrip("#№"), None, None)
    audit, another = next(audits, None), hand_id is None and next(audits, None)
    if audit is None:
        raise UsageError(Phrase("{file} has no hand {id}")(file=path, id=hand_id or ""))
    if another:
        several = Phrase("{file} has several hands: choose one with --hand, such as --hand {id}")
        raise UsageError(several(file=path, id=audit.id))
    if audit.hand is None or audit.record is None:
        unplayable = Phrase("this hand cannot be replayed: sidepot check {file} says why")
        raise UsageError(unplayable(file=path))
    return Recorded(path, audit, audit.record, audit.hand)
