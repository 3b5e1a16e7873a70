"""What Sidepot's own table says of its tournament, in the details of each hand that it dealt."""

from typing import Any, Final, NamedTuple

from sidepot.history.records.record import Record

EVENT: Final = "_sidepot_event"
_MOST: Final = 10**18


class TournamentEvent(NamedTuple):
    """Money is in hundredths. The fields from `entries` on are the hero's, as of the download."""

    name: str = ""
    unit: str = ""
    price: int | None = None
    entrants: int | None = None
    prizes: tuple[int, ...] = ()
    """Those that were left when the hand was dealt."""
    other_stacks: tuple[int, ...] = ()
    """The chips at the other tables when the hand was dealt."""
    entries: int = 1
    add_ons: int = 0
    extras: int = 0
    """What the add-ons cost."""
    bounties: int = 0
    place: int | None = None
    prize: int | None = None
    """Without the bounties."""


def event_of(record: Record) -> TournamentEvent | None:
    """None for a hand from elsewhere, and where a value is of the wrong kind."""
    told = record.details.get(EVENT)
    if not record.tournament or not isinstance(told, dict):
        return None
    fields: dict[str, Any] = {}
    for name, usual in TournamentEvent._field_defaults.items():
        if (value := told.get(name)) is None:
            continue
        if isinstance(usual, tuple):
            fits = isinstance(value, list | tuple) and all(map(_is_count, value))
        else:
            fits = isinstance(value, str) if isinstance(usual, str) else _is_count(value)
        if not fits:
            return None
        fields[name] = tuple(value) if isinstance(value, list) else value
    return TournamentEvent(**fields)


def event_json(record: Record) -> dict[str, Any]:
    """The event as a format without details keeps it. Empty if there is none."""
    if (event := event_of(record)) is None:
        return {}
    usual = TournamentEvent._field_defaults
    return {name: value for name, value in event._asdict().items() if value != usual[name]}


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < _MOST
