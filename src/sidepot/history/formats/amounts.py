"""Amounts, games and cards as the rooms other than PokerStars write them."""

import re
from functools import lru_cache
from typing import Final

from sidepot.game.dealer import Held
from sidepot.history.formats.lines import CURRENCY, no_amount, read_cards, read_units
from sidepot.history.formats.spacing import single_spaced
from sidepot.history.records.money import currency_code
from sidepot.rules.structures import FixedLimit, NoLimit, PotLimit

_GAP: Final = "[,.' \xa0\u202f]"
_NUMBER: Final = rf"[0-9]{{1,15}}(?:{_GAP}[0-9]{{3}}){{0,4}}(?:[.,][0-9]{{1,8}})?"
MONEY: Final = rf"(?:{CURRENCY}\s?)?({_NUMBER})(?:\s?(?:{CURRENCY}|(?-i:[A-Z]{{3}})\b|chips))?"
_PARTS: Final = re.compile(rf"([1-9][0-9]{{0,2}}(?:{_GAP}[0-9]{{3}})+|[0-9]+)(?:[.,]([0-9]+))?")
_SIGN: Final = re.compile(CURRENCY)
_CODE: Final = re.compile(r"[0-9] (USD|EUR|GBP|CAD|SEK|DKK|RUB)\b")
_HOLDEM: Final = re.compile(r"Hold ?['’`]?em|^LH\b", re.IGNORECASE)
_VARIANT: Final = re.compile(r"6 ?\+|Six|Short|Double|Omaha", re.IGNORECASE)
_STRUCTURES: Final = {
    NoLimit.name: re.compile(r"No[ -]?Limit|\b(?:NL|SL|БЛ)\b", re.IGNORECASE),
    PotLimit.name: re.compile(r"Pot[ -]?Limit|\b(?:PL|LP|ПЛ)\b", re.IGNORECASE),
    FixedLimit.name: re.compile(r"Limit|Fixed|\b(?:FL|L|LZ|Л)\b", re.IGNORECASE),
}


@lru_cache(maxsize=2**14)
def read_amount(text: str, decimals: int) -> int:
    """Clients use their country's signs, so `1.500` and `1,500` are both fifteen hundred."""
    if not (found := _PARTS.fullmatch(text)):
        raise no_amount(text)
    return read_units(f"{re.sub(_GAP, '', found[1])}.{found[2] or 0}", decimals)


def currency_in(text: str) -> str:
    if code := _CODE.search(text):
        return code[1]
    return currency_code(sign[0].strip()) if (sign := _SIGN.search(text)) else ""


def buy_in_from(text: str) -> dict[str, str]:
    """As a record's details, from parts such as `4,50€ + 0,50€`. Nothing, if it has no fee."""
    parts = re.findall(_NUMBER, text)
    if not 2 <= len(parts) <= 3:
        return {}
    sign = {"USD": "$", "EUR": "€", "GBP": "£"}.get(currency_in(text), "")
    cents = [read_amount(part, 8) // 10**6 for part in parts]
    return {"event": "+".join(f"{sign}{each // 100}.{each % 100:02}" for each in cents)}


def is_holdem(game: str) -> bool:
    game = single_spaced(game)
    return bool(_HOLDEM.search(game)) and not _VARIANT.search(game)


def structure_in(game: str, unsaid: str = NoLimit.name) -> str:
    game = single_spaced(game)
    return next((name for name, words in _STRUCTURES.items() if words.search(game)), unsaid)


@lru_cache(maxsize=2**14)
def read_card_list(text: str) -> Held:
    """WPN writes a dash for a card face down."""
    return read_cards(text.replace("-", ""))
