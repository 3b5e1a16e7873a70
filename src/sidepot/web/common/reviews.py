"""What either page may change in a review."""

from collections.abc import Iterable, Mapping

from sidepot.odds import Range
from sidepot.study.reviews.assuming import Assumed, assumed_from, rival_named, street_named
from sidepot.web.common.form_errors import about


def assumed_in(
    ranges: Mapping[int, str | dict[str, str]], prizes: Iterable[float], rival: str
) -> Assumed:
    """A refusal names the field at fault."""
    for seat, given in ranges.items():
        with about(f"ranges.{seat}"):
            for street, text in given.items() if isinstance(given, dict) else [("river", given)]:
                street_named(street)
                Range(text)
    with about("rival"):
        kind = rival_named(rival)
    with about("prizes"):
        return assumed_from(ranges, prizes, kind)
