"""A tournament's entries, places and prizes, kept in step with the ledger. Nothing here refuses."""

from collections.abc import Mapping

from sidepot.game.table.player import Player
from sidepot.game.table.state import TableState
from sidepot.game.table.tournament import Tournament
from sidepot.rules import places


def prizes(state: TableState, terms: Tournament) -> list[int]:
    if not state.players:
        return []
    return terms.prizes(len(state.players), sum(each.entries for each in state.players.values()))


def enter(state: TableState, terms: Tournament, seat: int, name: str) -> None:
    """A first entry, or another by the player who is out in this seat."""
    before = state.players.get(seat)
    if before:
        _finish(state, seat, None, 0)
    state.players[seat] = Player(name, terms.stack, entries=before.entries + 1 if before else 1)
    state.book(name, bought_in=terms.buy_in)
    state.house += terms.buy_in
    out = {seat: player.place for seat, player in sorted(state.players.items()) if player.place}
    record(state, places.after_entry(out, prizes(state, terms)))


def withdraw(state: TableState, terms: Tournament, seat: int) -> None:
    """As if the player had never entered."""
    _finish(state, seat, None, 0)
    player = state.players.pop(seat)
    state.book(player.name, bought_in=-terms.buy_in * player.entries)
    state.house -= terms.buy_in * player.entries
    account = state.accounts[player.name]
    if not (account.bought_in or account.cashed_out):
        del state.accounts[player.name]


def after_hand(state: TableState, terms: Tournament, began_with: Mapping[int, int]) -> None:
    """`began_with` has the stacks of the seats that were dealt in, from the button's left."""
    survivors = [seat for seat, player in state.players.items() if player.stack]
    out = {seat: stack for seat, stack in began_with.items() if seat not in survivors}
    if out:
        paid = prizes(state, terms)
        record(state, places.finish_together(out, len(survivors), paid))
        if len(survivors) == 1:
            _finish(state, survivors[0], 1, paid[0])


def record(state: TableState, finishes: Mapping[int, tuple[int | None, int]]) -> None:
    for seat, (place, prize) in finishes.items():
        _finish(state, seat, place, prize)


def _finish(state: TableState, seat: int, place: int | None, prize: int) -> None:
    """In place of any place and prize that the player had."""
    player = state.players[seat]
    state.change(seat, place=place, prize=prize)
    state.book(player.name, cashed_out=prize - player.prize)
    state.house -= prize - player.prize
