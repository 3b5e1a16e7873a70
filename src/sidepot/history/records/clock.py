"""When a hand was played. A record keeps that in its details, under PHH's names."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Any, Final

NO_DATE: Final = datetime(2000, 1, 1, 5, tzinfo=UTC)
"""For a format that needs a date: 1 January 2000, in UTC and in ET."""
_CLOCK: Final = re.compile(r"([0-9]{1,2}):([0-9]{1,2})(?::([0-9]{1,2}))?(?: ([A-Z]{2,5})\b)?")
_MONTHS: Final = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
_HOURS_AHEAD: Final = {
    "PST": -8, "PDT": -7, "MST": -7, "MDT": -6, "BRT": -3, "BST": 1, "WEST": 1, "CET": 1, "MEZ": 1,
    "CEST": 2, "MESZ": 2, "EET": 2, "EEST": 3, "MSK": 3, "MSD": 4, "JST": 9, "AEST": 10, "AEDT": 11,
}  # fmt: skip
"""Of UTC. Short names that stand for several zones, such as CST and IST, are left out."""


def time_details(played: datetime, zone: str | None = None) -> dict[str, Any]:
    if played.tzinfo is not None:
        played, zone = played.astimezone(UTC), "UTC"
    clock = time(played.hour, played.minute, played.second)
    details = {"year": played.year, "month": played.month, "day": played.day, "time": clock}
    return details | {"time_zone_abbreviation": zone} if zone else details


def utc_details(text: object) -> dict[str, Any]:
    """From a time such as `2024-03-10T20:00:00Z`. Nothing, if it is not one."""
    try:
        return time_details(datetime.fromisoformat(str(text)), "UTC")
    except (ValueError, OverflowError):
        return {}


def details_of(text: str) -> dict[str, Any]:
    """From a room's time: year first, day first, or with the month's name. Else nothing."""
    if not (clock := _CLOCK.search(text)):
        return {}
    date = text[: clock.start()] + " " + text[clock.end() :]
    numbers = re.findall("[0-9]{1,4}", date)
    months = [name for name in re.findall("[A-Z][a-z]{2}", date) if name in _MONTHS]
    with suppress(ValueError, IndexError):
        if months:
            numbers[1:1] = [str(_MONTHS.index(months[0]) + 1)]
        year, month, day = map(int, numbers[:3] if len(numbers[0]) == 4 else numbers[2::-1])
        hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
        return time_details(datetime(year, month, day, hour, minute, second), clock[4])
    return {}


def played_at(details: Mapping[str, Any]) -> datetime | None:
    """In UTC. A time in no zone, or in one that is not known, is taken for UTC."""
    short = str(details.get("time_zone_abbreviation"))
    zone = _zone_named(str(details["time_zone"])) if "time_zone" in details else None
    if zone is None and short in _HOURS_AHEAD:
        zone = timezone(timedelta(hours=_HOURS_AHEAD[short]))
    return _moment(details, zone or _eastern_or_utc(details))


def time_for_numbering(details: Mapping[str, Any]) -> datetime | None:
    """Exported ids are made from this, and must never change, so it knows no zone but ET."""
    return _moment(details, _eastern_or_utc(details))


def _eastern_or_utc(details: Mapping[str, Any]) -> tzinfo:
    return eastern() if details.get("time_zone_abbreviation") in ("ET", "EST", "EDT") else UTC


def _moment(details: Mapping[str, Any], zone: tzinfo) -> datetime | None:
    with suppress(LookupError, TypeError, ValueError, OverflowError):
        day = datetime(details["year"], details["month"], details["day"])
        return datetime.combine(day, details.get("time", time()), zone).astimezone(UTC)
    return None


def eastern() -> tzinfo:
    return _zone_named("America/New_York") or timezone(timedelta(hours=-5))


@lru_cache(maxsize=64)
def _zone_named(name: str) -> tzinfo | None:
    from zoneinfo import ZoneInfo

    with suppress(LookupError, ValueError, OSError):
        return ZoneInfo(name)
    return None
