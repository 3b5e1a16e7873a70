"""When a hand was played. A record keeps that in its details, under PHH's names."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import Any, Final

NO_DATE: Final = datetime(2000, 1, 1, 5, tzinfo=UTC)
"""For a format that needs a date: 1 January 2000, in UTC and in ET."""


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


def played_at(details: Mapping[str, Any]) -> datetime | None:
    """A time in another zone than PokerStars' own, or in none, is taken for UTC."""
    zone = eastern() if details.get("time_zone_abbreviation") in ("ET", "EST", "EDT") else UTC
    with suppress(LookupError, TypeError, ValueError, OverflowError):
        day = datetime(details["year"], details["month"], details["day"])
        return datetime.combine(day, details.get("time", time()), zone).astimezone(UTC)
    return None


@cache
def eastern() -> tzinfo:
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    try:
        return ZoneInfo("America/New_York")
    except ZoneInfoNotFoundError:  # Windows has no database of zones
        return timezone(timedelta(hours=-5))
