"""A tournament's entries, places, bounties and prizes, kept in step with the ledger."""

from collections.abc import Mapping, Sequence
from typing import Any

from sidepot.base.checks import check_kind
from sidepot.errors import SetupError, TableError
from sidepot.game.hand import Hand
from sidepot.game.table.books import Books, Key
from sidepot.game.table.ledger import Ledger
from sidepot.game.table.notices import Knockout
from sidepot.game.table.player import Player
from sidepot.game.table.tournament import Tournament
from sidepot.rules import places
from sidepot.rules.bounties import bounty_shares
from sidepot.rules.chips import MAX_CHIPS, chips
from sidepot.rules.entries import may_add_on


def prizes(books: Books[Any], terms: Tournament) -> tuple[int, ...]:
    if books.prizes is None:
        entrants = len(books.players)
        paid = terms.prizes(entrants, books.entries, books.add_ons) if entrants else []
        books.prizes = tuple(paid)
    return books.prizes


def prizes_left(books: Books[Any], terms: Tournament) -> int:
    return sum(prizes(books, terms)[: len(books.players) - len(books.placed)])


def settled_ledger(books: Books[Any], terms: Tournament) -> Ledger:
    """The ledger as it would be if the tournament were called off."""
    players, accounts = dict(books.players), dict(books.accounts)
    trial = Books(tournament=terms, players=players, accounts=accounts, house=books.house)
    for key in books.players:
        withdraw(trial, terms, key)
    return trial.ledger()


# Entries.


def enter(books: Books[Key], terms: Tournament, key: Key, name: str) -> None:
    """A first entry, or another by the player who is out."""
    _check_room(terms, books.entries + 1, books.add_ons)
    before = books.players.get(key)
    if before:
        _finish(books, key, None, 0)
        afresh = {"sitting_out": False, "is_new": True}
        books.change(key, stack=terms.stack, entries=before.entries + 1, **afresh)
    else:
        books.players[key] = Player(name, terms.stack)
    books.entries += 1
    _pay_in(books, name, terms.buy_in)
    _revise_finishes(books, terms, moved_down=(before and before.place) or len(books.players))


def reentries_left(terms: Tournament, player: Player) -> int:
    return terms.reentries + 1 - player.entries


def reenter(books: Books[Key], terms: Tournament, key: Key) -> None:
    player = books.players[key]
    if not (player.place and books.is_entry_open and reentries_left(terms, player) > 0):
        message = "only a player who is out can re-enter, as the tournament's terms allow"
        raise TableError(message, "tournament")
    enter(books, terms, key, player.name)


def can_add_on(books: Books[Any], terms: Tournament, player: Player) -> bool:
    return terms.add_on > 0 and may_add_on(
        player.stack, player.has_add_on, books.has_begun, books.is_entry_open
    )


def add_on(books: Books[Key], terms: Tournament, key: Key, is_in_hand: bool) -> None:
    player = books.players[key]
    if not can_add_on(books, terms, player):
        message = "a player with chips can add on once, between the first hand and the end of entry"
        raise TableError(message if terms.add_on else "the terms have no add-on", "tournament")
    if is_in_hand:
        raise TableError("a stack can change only between hands", "in_play")
    _check_room(terms, books.entries, books.add_ons + 1)
    books.change(key, stack=player.stack + terms.add_on, has_add_on=True)
    books.add_ons += 1
    _pay_in(books, player.name, terms.add_on_cost)
    _revise_finishes(books, terms, moved_down=0)


def withdraw(books: Books[Key], terms: Tournament, key: Key) -> None:
    """As if the player had never entered."""
    _finish(books, key, None, 0)
    _pay_bounty(books, key, -books.players[key].bounties)
    player = books.players.pop(key)
    paid = terms.buy_in * player.entries + terms.add_on_cost * player.has_add_on
    books.book(player.name, bought_in=-paid)
    books.house -= paid
    books.entries -= player.entries
    books.add_ons -= player.has_add_on
    books.prizes = None
    account = books.accounts[player.name]
    if not (account.bought_in or account.cashed_out):
        del books.accounts[player.name]


def check_restart(books: Books[Any], terms: Tournament, in_play: bool) -> None:
    check_kind(terms, Tournament, "restart takes the terms of a tournament")
    if in_play:
        raise TableError("the hand in play must end first", "in_play")
    _check_room(terms, len(books.players), 0)


def restart(books: Books[Key], before: Tournament, terms: Tournament) -> None:
    """Enter the same players afresh. A tournament that is not over is refunded."""
    names = {key: player.name for key, player in books.players.items()}
    order = list(books.accounts)
    for key in () if books.is_over else names:
        withdraw(books, before, key)
    books.tournament, books.level, books.players = terms, 0, {}
    books.earlier_hands, books.by_deal = books.hands, False
    books.recount()
    for key, name in names.items():
        enter(books, terms, key, name)
    books.accounts = {name: books.accounts[name] for name in order}


def _check_room(terms: Tournament, entries: int, add_ons: int) -> None:
    """One player will win them all, and a stack has its limit."""
    if terms.stack * entries + terms.add_on * add_ons > MAX_CHIPS:
        raise TableError("a table holds at most 10^12 chips", "too_many_chips")


def _pay_in(books: Books[Any], name: str, amount: int) -> None:
    books.book(name, bought_in=amount)
    books.house += amount
    books.prizes = None


def _revise_finishes(books: Books[Key], terms: Tournament, moved_down: int) -> None:
    """After the pool has grown, and the places up to `moved_down` have each fallen by one.

    Unpaid places behind those stay as they are, and in a large field they are most.
    """
    players = books.players
    last = max(moved_down, terms.places_paid(len(players))) if books.placed else 0
    out = {key: place for key in books.placed if (place := players[key].place or 0) <= last}
    if out:
        paid = prizes(books, terms)[: len(players) - len(books.placed) + len(out)]
        _record(books, places.after_entry(dict(sorted(out.items())), paid))


# After a hand. `dealt` has the player in each of its seats.


def knocked_out(dealt: Sequence[Key], hand: Hand) -> dict[Key, int]:
    """The stack that each began it with, from the button's left."""
    stacks = zip(dealt, hand.setup.stacks, hand.stacks, strict=True)
    return {key: began_with for key, began_with, left in stacks if not left}


def knockouts(terms: Tournament, names: Sequence[str], hand: Hand) -> tuple[Knockout, ...]:
    if not terms.bounty or all(hand.stacks) or hand.result is None:
        return ()
    pots = [(pot.eligible, pot.winners) for pot in hand.result.pots]
    return tuple(
        Knockout(names[seat], names[winner], amount)
        for seat, stack in enumerate(hand.stacks)
        if not stack
        for winner, amount in bounty_shares(seat, pots, terms.bounty).items()
    )


def pay_bounties(
    books: Books[Key], dealt: Sequence[Key], won: Sequence[Knockout], times: int = 1
) -> None:
    for knockout in won:
        key = next(key for key in dealt if books.players[key].name == knockout.by)
        _pay_bounty(books, key, knockout.bounty * times)


def place(books: Books[Key], terms: Tournament, out: Mapping[Key, int]) -> list[Key]:
    """Of those who went out together, the higher number places higher. Returns all who finish."""
    if not out:
        return []
    survivors = len(books.players) - len(books.placed) - len(out)
    paid = prizes(books, terms)
    _record(books, places.finish_together(out, survivors, paid))
    finished = list(out)
    if survivors == 1:
        winners = [key for key in books.players if key not in books.placed]
        _end(books, terms, dict.fromkeys(winners, (1, paid[0])))
        finished += winners
    return finished


def take_back(
    books: Books[Key], terms: Tournament, dealt: Sequence[Key], won: Sequence[Knockout]
) -> None:
    """The places and the bounties of a hand that opens again."""
    pay_bounties(books, dealt, won, times=-1)
    for key in dealt:
        if books.players[key].place and books.players[key].stack:
            _pay_bounty(books, key, -terms.bounty)
        _finish(books, key, None, 0)


def split_prizes(
    books: Books[Key], terms: Tournament, shares: Mapping[Key, int], in_play: bool, each: str
) -> list[Key]:
    """End by a deal, and return those who share. `each` is what a key is called."""
    if in_play:
        raise TableError("a deal is made between hands", "in_play")
    stacks = {key: player.stack for key, player in books.players.items() if player.stack}
    if not books.has_begun or books.is_over:
        raise TableError("a deal is made in a tournament that is under way", "tournament")
    if not isinstance(shares, Mapping) or shares.keys() != stacks.keys():
        raise SetupError(f"give a share for each {each} that has chips: {sorted(stacks)}")
    amounts = {key: chips(shares[key], "a share") for key in stacks}
    if sum(amounts.values()) != (left := prizes_left(books, terms)):
        raise SetupError(f"the shares must add up to the {left} that is left to win")
    by_chips = places.finish_together(stacks, 0, prizes(books, terms))
    _end(books, terms, {key: (by_chips[key][0], amounts[key]) for key in stacks})
    books.by_deal = True
    return list(stacks)


def _end(books: Books[Key], terms: Tournament, finishes: Mapping[Key, tuple[int, int]]) -> None:
    """R39: nobody has knocked these players out, so they keep their own bounties."""
    _record(books, finishes)
    for key in finishes:
        _pay_bounty(books, key, terms.bounty)


def _record(books: Books[Key], finishes: Mapping[Key, tuple[int, int]]) -> None:
    for key, (place, prize) in finishes.items():
        _finish(books, key, place, prize)


def _finish(books: Books[Key], key: Key, place: int | None, prize: int) -> None:
    """In place of any place and prize that the player had."""
    player = books.players[key]
    books.change(key, place=place, prize=prize)
    books.placed.add(key) if place else books.placed.discard(key)
    if prize != player.prize:
        _pay_out(books, player.name, prize - player.prize)


def _pay_bounty(books: Books[Key], key: Key, amount: int) -> None:
    player = books.players[key]
    books.change(key, bounties=player.bounties + amount)
    _pay_out(books, player.name, amount)


def _pay_out(books: Books[Any], name: str, amount: int) -> None:
    books.book(name, cashed_out=amount)
    books.house -= amount
