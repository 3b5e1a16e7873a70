"""An indexed hand and a player's leaks, as the page draws them."""

from collections.abc import Mapping
from typing import Final, cast

from sidepot.game.hand import Hand
from sidepot.game.setup import make_setup
from sidepot.game.tallies import STATS
from sidepot.history.files.parts import TITLES
from sidepot.history.files.sources import SUFFIXES
from sidepot.history.records.event import event_of
from sidepot.history.records.money import SIGNS
from sidepot.history.records.record import Record
from sidepot.history.referee.audit import Audit
from sidepot.history.seats import POSITIONS, Seat, names_of, seats_of
from sidepot.history.tournaments.prizes import Seating, seating_of
from sidepot.language.phrase import translations
from sidepot.replay import replay
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import NoLimit
from sidepot.study.figures import summary_of
from sidepot.study.filters import Filters
from sidepot.study.index.library import Library
from sidepot.study.index.store import Index
from sidepot.study.leaks import COMPARABLE, Comparison, Habits, is_skewing, skewing_filters
from sidepot.study.reviews.facts import KINDS
from sidepot.study.reviews.wording import VERDICTS
from sidepot.study.subsets import subset_text
from sidepot.web.common.hand_payloads import step_payload
from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.responses import Json
from sidepot.web.study.queries import LABELS
from sidepot.words.events import STREET_NAMES
from sidepot.words.positions import position_names, shown_position

_SIGNS: Final = SIGNS | {"USDT": "₮"}


def seat_in(index: Index, number: int, seat: int | None) -> tuple[Audit, Seat]:
    """Without a seat: the history's own, or else the first whose cards are known."""
    try:
        audit = index.audit(number)
        seats = seats_of(audit)
        if seat is None and audit.hand:
            holes = audit.hand.hole_cards
            seats.sort(key=lambda each: (not each.is_hero, None in holes[each.seat]))
        return audit, seats[seat or 0]
    except LookupError:
        raise RefusedError("no_hand") from None


def replay_payload(number: int, audit: Audit, seat: Seat) -> Json:
    record, hand = cast(Record, audit.record), cast(Hand, audit.hand)
    # Within one hand a room's own names will do, without the id that tells its strangers apart.
    names = record.names if record.names and all(record.names) else names_of(record)
    dealt = range(seat.players)
    moments = replay(record, seat=seat.seat, names=names)
    return {
        "summary": summary_of(audit, seat),
        "money": {"decimals": record.decimals, "sign": _SIGNS.get(seat.game.unit, "")},
        "big_blind": seat.game.big_blind,
        "known": [[at, names[at]] for at in dealt if None not in hand.hole_cards[at]],
        "replay": {
            "number": number,
            "seats": seat.players,
            "button": seat.players - 1,
            "seat": seat.seat,
            "steps": [step_payload(moment, names, dealt) for moment in moments],
        },
    }


def open_hand_payload(library: Library, number: int, seat: int | None) -> Json:
    """With all that its own screen shows. Without a seat, it is the user's if they have one."""
    index, own = library.index, library.ownership.seat_in(number)
    audit, found = seat_in(index, number, own if seat is None else seat)
    stacks, unknown = cast(Hand, audit.hand).setup.stacks, cast(Record, audit.record).unknown_stacks
    notes, seating = library.notes.by_player(), seating_to_ask(audit)
    return replay_payload(number, audit, found) | {
        "text": index.text(number).content.strip(),
        "note": library.notes.by_hand().get(number),
        "prizes": seating and library.tournaments.given_prizes(seating),
        "is_mine": own is not None,
        "is_removed": bool(index.removed_among([number])),
        "players": [
            {
                "name": each.player,
                "position": shown_position(POSITIONS[each.position], each.players),
                "stack_bb": None if each.seat in unknown else stack / each.game.big_blind,
                "note": notes.get(each.player),
            }
            for each, stack in zip(seats_of(audit), stacks, strict=True)
        ],
    }


def seating_to_ask(audit: Audit) -> Seating | None:
    """Where the user may give a tournament's prizes. Sidepot's own hands tell theirs."""
    record = cast(Record, audit.record)
    return None if (event := event_of(record)) and event.prizes else seating_of(record)


def names_payload() -> Json:
    """`positions` are by the number of players, from the button's left."""
    streets = {street.name.lower(): name for street, name in STREET_NAMES.items()}
    tables = {n: make_setup(NoLimit(1, 2), [2] * n, "tda") for n in range(2, MAX_SEATS + 1)}
    return {
        "names": {key: translations(name) for key, name in (streets | KINDS | VERDICTS).items()},
        "labels": {name: translations(label) for name, label in LABELS.items()},
        "formats": TITLES,
        "suffixes": SUFFIXES,
        "positions": {players: position_names(setup) for players, setup in tables.items()},
    }


def leaks_payload(library: Library, filters: Filters) -> Json:
    """`rates` are those over all positions, leaks or not.

    Under filters that skew the rates nothing is compared, and `unskewed` is the change to the
    address that takes them off.
    """
    unskewed: dict[str, str | None] = dict.fromkeys(skewing_filters(filters))
    if filters.tags:
        unskewed["tag"] = None
    if any(map(is_skewing, filters.subsets)):
        unskewed["only"] = ",".join(each.text for each in filters.subsets if not is_skewing(each))
    habits = Habits() if unskewed else library.habits(filters)
    overall = {each.stat: each for each in habits.comparisons() if not each.position}
    return {
        "hands": habits.hands,
        "played": len(library.select(filters)),
        "unskewed": unskewed or None,
        "only": _only(COMPARABLE),
        "leaks": [_rate(leak) | {"text": translations(leak.sentence)} for leak in habits.leaks()],
        "rates": [_rate(each) for each in filter(None, map(overall.get, STATS))],
    }


def _rate(rate: Comparison) -> Json:
    told = {"is_leak": rate.is_leak, "is_more": rate.is_more, "only": _only(rate.filters)}
    return rate.to_json() | told | {"sound": translations(rate.sound)}


def _only(filters: Mapping[str, str]) -> str:
    return ",".join(subset_text(name, text) for name, text in filters.items())
