"""Cards in the language of a client's user. 888poker translates them, and nothing else.

One hand cannot always tell its language: `Dc` is the queen of clubs in Swedish, and the ten of
hearts in Spanish. The hands around it can.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Final, TypeAlias

from sidepot.history.records.entry import UnreadableError
from sidepot.language.phrase import Phrase

HandText: TypeAlias = tuple[str | UnreadableError, int]
"""A hand as it is cut out of a file, and its first line."""
Languages: TypeAlias = frozenset[str]


def _deck(suits: str = "c d h s", **ranks: str) -> dict[str, str]:
    """From each card's spelling to English. The suits are clubs, diamonds, hearts and spades."""
    spellings = {rank: rank for rank in "23456789TJQKA"} | {"10": "T"}
    spellings |= {word: rank for rank, words in ranks.items() for word in words.split()}
    return {
        word + name: rank + suit
        for word, rank in spellings.items()
        for name, suit in zip(suits.split(), "cdhs", strict=True)
    }


_DECKS: Final = {
    "English": _deck(),
    "German": _deck("Kreuz Karo Herz Pik", J="B", Q="D"),
    "Dutch": _deck(J="B", Q="V", K="H"),
    "Swedish": _deck(J="Kn", Q="D", A="E"),
    # The second letter of each is the first, read in the Western code page.
    "Russian": _deck(J="В Â", Q="Д Ä", K="К Ê", A="Т Ò"),
    "Spanish": _deck("t d c p", T="D"),
    "Portuguese": _deck("p o c e", T="D"),
}
_ALL: Final = frozenset(_DECKS)
_ENGLISH_SUITS: Final = frozenset(name for name, deck in _DECKS.items() if "2h" in deck)
_WORD: Final = r"\w{1,2}[A-Za-z]{1,5}"
_IN_BRACKETS: Final = re.compile(rf"\[ *{_WORD}(?:[, ]+{_WORD}){{0,6}} *\]")
_FOREIGN: Final = re.compile(
    rf"\[ *(?:[2-9TJQKA][cdhs][, ]+){{0,6}}(?![2-9TJQKA][cdhs]\b){_WORD}[], ]"
)
_CARD: Final = re.compile(r"\w+")
_MOST_WAITING: Final = 50
"""How many hands may wait for a later one to tell their language."""
_AMBIGUOUS: Final = Phrase(
    "The cards {cards} can be read in more than one language, and no other hand in the file "
    "tells which is meant."
)


def with_english_cards(hands: Iterable[HandText]) -> Iterator[HandText]:
    """A language holds until a hand cannot be read in it, as where files were joined."""
    possible = _ALL
    waiting: list[tuple[HandText, list[str]]] = []
    for hand in hands:
        is_plain = isinstance(hand[0], str) and not _FOREIGN.search(hand[0])
        if is_plain and possible <= _ENGLISH_SUITS and not waiting:
            yield hand  # most hands, and quickly
            continue
        groups = _IN_BRACKETS.findall(hand[0]) if isinstance(hand[0], str) else []
        own = _ALL.intersection(*map(_languages_of, groups))
        if own and not own & possible:
            yield from (_translated(*each, possible) for each in waiting)
            waiting, possible = [], own
        possible &= own or _ALL
        waiting.append((hand, groups))
        if len(waiting) >= _MOST_WAITING or all(_agree(groups, possible) for _, groups in waiting):
            yield from (_translated(*each, possible) for each in waiting)
            waiting = []
    yield from (_translated(*each, possible) for each in waiting)


def _translated(hand: HandText, groups: list[str], possible: Languages) -> HandText:
    text, line = hand
    if "English" in possible or not isinstance(text, str):
        return hand
    if not _agree(groups, possible):
        return UnreadableError(_AMBIGUOUS(cards=" ".join(groups)[:60]), line), line
    in_english = partial(_in_english, min(possible))
    return _IN_BRACKETS.sub(lambda group: in_english(group[0]), text), line


def _agree(groups: list[str], languages: Languages) -> bool:
    return all(_has_one_reading(group, languages) for group in groups)


@lru_cache(maxsize=2**14)
def _has_one_reading(group: str, languages: Languages) -> bool:
    return len({_in_english(language, group) for language in languages}) == 1


@lru_cache(maxsize=2**14)
def _languages_of(group: str) -> Languages:
    """What no language can read tells nothing, and is left for the hand's reader to refuse."""
    cards = _CARD.findall(group)
    fits = (name for name, deck in _DECKS.items() if all(card in deck for card in cards))
    return frozenset(fits) or _ALL


def _in_english(language: str, group: str) -> str:
    return _CARD.sub(lambda card: _DECKS[language].get(card[0], card[0]), group)
