"""A tournament's buy-in. A record keeps it in its details as the `event`, such as `$5+$0.50`."""

import re
from typing import Final, NamedTuple

from sidepot.history.records.money import currency_code
from sidepot.history.records.record import Record

_PART: Final = r" ?([$€£₹]?) ?([0-9]{1,12}(?:\.[0-9]{1,8})?)"
_BUY_IN: Final = re.compile(rf"{_PART}(?:\+{_PART})?\+{_PART}(?: ([A-Z]{{3}}))?")


class BuyIn(NamedTuple):
    prize: float = 0
    bounty: float = 0
    fee: float = 0
    currency: str = ""


def buy_in_of(record: Record) -> BuyIn:
    """All zeros, if it is not known."""
    if not (found := _BUY_IN.fullmatch(str(record.details.get("event")))):
        return BuyIn()
    sign, prize, _, bounty, _, fee, code = found.groups()
    return BuyIn(float(prize), float(bounty or 0), float(fee), code or currency_code(sign))
