"""Removing hands, and restoring them.

A removed hand loses its rows. Its text and its fingerprint stay, so reading its file again does
not bring it back, and the user can.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from sidepot.history.seats import Game
from sidepot.study.index.origins import hands_of, hands_only_of
from sidepot.study.index.packing import packed_hand, player_key, players_in
from sidepot.study.index.store import Index, hand_of
from sidepot.study.index.tournaments import outdate_all_reviews, remove_summaries


def remove_hands(index: Index, hands: Iterable[int]) -> None:
    """Raises `LookupError` if there is no such hand."""
    with index.writing():
        _remove(index, hands)


def remove_player(index: Index, site: str, name: str, hands: Iterable[int]) -> None:
    """These hands of theirs, and the summaries that they saved."""
    with index.writing():
        _remove(index, hands)
        remove_summaries(index, site, name)
        outdate_all_reviews(index)


def restore_hands(index: Index, hands: Iterable[int]) -> int:
    """How many had been removed."""
    removed = index.removed_among(hands)
    for first, numbers in _by_block(index, removed):
        with index.writing() as db:
            block = index.block_of(first)
            for place in (number - block.first for number in numbers):
                packed = packed_hand(hand_of(block.copies[place]), place, dict[int, Game]())
                block.own[place], block.others[place] = packed.own, packed.others
            index.put_block(block)
            db.executemany("DELETE FROM removed WHERE hand = ?", zip(numbers))
    return len(removed)


def remove_import(index: Index, number: int) -> None:
    """A hand that another import brought too stays."""
    with index.writing():
        _remove(index, hands_only_of(index, number))
        _set_removed(index, number, is_removed=True)
        outdate_all_reviews(index)


def restore_import(index: Index, number: int) -> None:
    restore_hands(index, hands_of(index, number))
    with index.writing():
        _set_removed(index, number, is_removed=False)
        outdate_all_reviews(index)


def _remove(index: Index, hands: Iterable[int]) -> None:
    seats = Counter[int]()
    regulars = {player_key(name): name for name in index.regulars(-1)}
    for first, numbers in _by_block(index, hands):
        block = index.block_of(first)
        for number in numbers:
            place = number - block.first
            if rows := block.own.pop(place, b"") + block.others.pop(place, b""):
                seats.update(key for key in players_in(rows) if key in regulars)
                index.query("INSERT OR IGNORE INTO removed VALUES (?)", number)
        index.put_block(block)
    index.count_regulars({regulars[key]: -count for key, count in seats.items()})


def _set_removed(index: Index, number: int, *, is_removed: bool) -> None:
    source, target = ("tournament_reports", "removed_reports")[:: 1 if is_removed else -1]
    index.query(f"INSERT OR IGNORE INTO {target} SELECT * FROM {source} WHERE added = ?", number)
    index.query(f"DELETE FROM {source} WHERE added = ?", number)
    index.query("UPDATE imports SET is_removed = ? WHERE number = ?", is_removed, number)
    index.next_revision()


def _by_block(index: Index, hands: Iterable[int]) -> Iterator[tuple[int, list[int]]]:
    """Each block's first number, with those of the hands that it holds."""
    return ((first, list(run)) for first, run in groupby(sorted(hands), index.first_in_block))
