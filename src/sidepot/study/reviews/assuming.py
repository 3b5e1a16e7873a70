"""What a review takes as given: the user's ranges, prizes and kind of rival, and the rake."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Final, NamedTuple, TypeAlias, cast

from sidepot.base.checks import check_kind, quoted, whole
from sidepot.errors import SetupError
from sidepot.game.legal import Street
from sidepot.game.view import View
from sidepot.history.records.event import event_of
from sidepot.history.records.money import has_bounties
from sidepot.history.records.record import Record, is_tournament
from sidepot.history.referee.audit import Audit
from sidepot.language.phrase import Phrase, either
from sidepot.odds.ranges import Range
from sidepot.strategy import Assumptions, GivenRange, Rival
from sidepot.study.reviews.rake import Rake, recorded_rake

Ranges: TypeAlias = Mapping[int, Range | str | Mapping[str, Range | str]]
"""By seat: a range, or ranges by the name of the street from which each holds."""

STREETS: Final = {street.name.lower(): street for street in Street}
_NO_STREET: Final = Phrase("a range holds from {streets}, not from {given}")
_NO_RIVAL: Final = Phrase("a kind of rival is {kinds}, not {given}")


class Assumed(NamedTuple):
    ranges: tuple[tuple[int, Street | None, Range | str], ...] = ()
    """Each with its seat and its first street."""
    prizes: tuple[float, ...] = ()
    rival: Rival = Rival.USUAL
    rake: Rake | None = None
    is_tournament: bool = False
    has_bounties: bool = False
    other_stacks: tuple[float, ...] = ()
    """Of a tournament's players at other tables."""
    has_own_prizes: bool = False
    """The prizes are those that the tournament's files tell, and not the user's."""

    def with_own_prizes(self, prizes: tuple[float, ...]) -> "Assumed":
        """Those that the user gave count over them."""
        if self.prizes or not prizes:
            return self
        return self._replace(prizes=prizes, has_own_prizes=True)

    def with_record(self, audit: Audit) -> "Assumed":
        """With what a hand's record tells of its game, and its rules do not."""
        record = cast(Record, audit.record)
        return self._with_event(record)._replace(
            rake=recorded_rake(audit),
            is_tournament=is_tournament(record),
            has_bounties=has_bounties(record),
        )

    def _with_event(self, record: Record) -> "Assumed":
        """A hand from Sidepot's own table tells its prizes and the other tables' stacks."""
        told, others = self, self.other_stacks
        if (event := event_of(record)) and event.prizes:
            with suppress(SetupError):  # an edited file is judged as one that tells nothing
                own = Assumptions(
                    [each / 100 for each in event.prizes], filter(None, event.other_stacks)
                )
                others = others or own.other_stacks
                if self.has_own_prizes or not self.prizes:
                    told = self._replace(prizes=own.prizes, has_own_prizes=True)
        return told._replace(other_stacks=tuple(each * 10**record.decimals for each in others))

    def at(self, turns: Sequence[View]) -> Assumptions:
        """For one player's turns. A range with no street is for the last on which the two met."""
        ranges = []
        for seat, since, hands in self.ranges if turns else ():
            whole(seat, "a range's seat", 0, len(turns[0].stacks) - 1)
            met = [turn.street for turn in turns if seat in turn.live]
            if met:
                ranges.append(GivenRange(seat, hands, met[-1] if since is None else since))
        ranges.sort(key=lambda each: each.since)
        return Assumptions(self.prizes, self.other_stacks, rival=self.rival, ranges=tuple(ranges))


def assumed_from(
    ranges: Ranges | None = None,
    prizes: Iterable[float] = (),
    rival: Rival | str = Rival.USUAL,
    other_stacks: Iterable[float] = (),
) -> Assumed:
    check_kind(ranges, Mapping | None, "ranges are given by seat, such as {1: 'QQ+'}")
    given = [
        (seat, None if street is None else street_named(street), hands)
        for seat, each in (ranges or {}).items()
        for street, hands in _by_street(each)
    ]
    stakes = Assumptions(prizes, other_stacks)
    return Assumed(
        tuple(given), stakes.prizes, rival_named(rival), other_stacks=stakes.other_stacks
    )


def _by_street(
    given: Range | str | Mapping[str, Range | str],
) -> Iterable[tuple[str | None, Range | str]]:
    # A Range is a mapping too.
    if isinstance(given, Range) or not isinstance(given, Mapping):
        return [(None, given)]
    return cast(Mapping[str, Range | str], given).items()


def street_named(name: Street | str) -> Street:
    if isinstance(name, Street):
        return name
    if (street := STREETS.get(str(name).strip().lower().replace("-", ""))) is None:
        raise SetupError(_NO_STREET(streets=either(list(STREETS)), given=quoted(name)))
    return street


def rival_named(name: Rival | str) -> Rival:
    try:
        return Rival(str(name).strip().lower().replace("-", "_"))
    except ValueError:
        kinds = either([rival.value for rival in Rival])
        raise SetupError(_NO_RIVAL(kinds=kinds, given=quoted(name))) from None
