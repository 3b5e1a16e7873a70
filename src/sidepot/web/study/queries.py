"""The filters in an address of the study page, and what the page calls them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from sidepot.phrase import Fact, Phrase
from sidepot.study.filters import Filters, read_filters
from sidepot.study.subsets import read_subsets

LABELS: Final = {
    "player": Phrase("Player", "Игрок"),
    "hand": Phrase("Hand number", "Номер раздачи"),
    "since": Phrase("From", "С даты"),
    "until": Phrase("Until", "По дату"),
    "site": Phrase("Site", "Рум"),
    "unit": Phrase("Currency", "Валюта"),
    "stakes": Phrase("Stakes", "Блайнды"),
    "game": Phrase("Game", "Игра"),
    "position": Phrase("Position", "Позиция"),
    "cards": Phrase("Cards", "Карты"),
    "players": Phrase("Players", "Игроков"),
    "stack": Phrase("Stack, bb", "Стек, бб"),
    "pot": Phrase("Pot", "Банк"),
    "street": Phrase("Got as far as", "Дошёл до улицы"),
    "won": Phrase("Won at least, bb", "Выигрыш от, бб"),
    "lost": Phrase("Lost at least, bb", "Проигрыш от, бб"),
    "chance": Phrase("Had the chance", "Была возможность"),
    "did": Phrase("Did", "Сделал"),
    "missed": Phrase("Did not", "Не сделал"),
    "sort": Phrase("Sort", "Порядок"),
    "limit": Phrase("At most, hands", "Не больше, раздач"),
}
_NOT_FILTERS: Final = ("by", "start", "order", "spot", "type", "early", "only")


def filters_in(query: Mapping[str, str]) -> Filters:
    """`only` names the subsets."""
    texts = {name: text for name, text in query.items() if name not in _NOT_FILTERS}
    return replace(read_filters(texts, _called), subsets=read_subsets(query.get("only", "")))


def _called(name: str) -> Fact:
    return Phrase('the filter "{label}"', "фильтр «{label}»")(label=LABELS[name])
