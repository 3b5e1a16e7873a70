"""All that a table remembers, and the dealer's work between hands. Nothing here refuses."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from sidepot.errors import SetupError
from sidepot.game.dealer import ShowdownMode
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase
from sidepot.game.result import Result
from sidepot.game.table.ledger import Account
from sidepot.game.table.player import Player
from sidepot.game.table.seated_hand import SeatedHand
from sidepot.game.table.tournament import Tournament
from sidepot.rules import button
from sidepot.rules.button import Positions, Seating
from sidepot.rules.house import Rules
from sidepot.rules.places import finish_together
from sidepot.rules.showdown import is_beaten
from sidepot.rules.structures import Structure


def cannot_win(hand: Hand) -> bool:
    """Whether the hands already shown beat the one that is to show or muck."""
    return hand.legal.can_muck and is_beaten(hand._state, hand.to_act or 0)


@dataclass
class TableState:
    size: int
    structure: Structure
    tournament: Tournament | None
    rules: Rules
    showdown: ShowdownMode
    key: int | None  # seeds every shuffle; None when the operating system shuffles
    first_button: int | None
    players: dict[int, Player] = field(default_factory=dict)
    accounts: dict[str, Account] = field(default_factory=dict)
    house: int = 0
    hands: int = 0
    level: int = 0
    started_at: float = 0
    positions: Positions | None = None
    names: tuple[str, ...] = ()  # of the last hand's players, in its order
    hand: SeatedHand | None = None
    in_play: bool = False  # the hand's chips are not yet back in the stacks

    def change(self, seat: int, **changes: Any) -> None:
        self.players[seat] = replace(self.players[seat], **changes)

    def book(self, name: str, bought_in: int = 0, cashed_out: int = 0) -> None:
        was = self.accounts.get(name) or Account(name)
        self.accounts[name] = Account(name, was.bought_in + bought_in, was.cashed_out + cashed_out)

    def free(self, seat: int) -> None:
        player = self.players.pop(seat)
        self.book(player.name, cashed_out=player.stack)

    def hand_seat(self, seat: int) -> int | None:
        """A player who took the seat after the deal has no part in that hand."""
        player = self.players.get(seat)
        if (
            player is None
            or player.is_new
            or not self.positions
            or seat not in self.positions.dealt
        ):
            return None
        return self.positions.dealt.index(seat)

    def seating(self) -> Seating:
        # R23: an absent tournament player is still dealt in.
        ready = {
            seat: player
            for seat, player in self.players.items()
            if player.stack and (self.tournament or not player.sitting_out)
        }
        return Seating(
            self.size,
            set(ready),
            stayed={seat for seat in ready if self.hand_seat(seat) is not None},
            owing={
                s for s, player in ready.items() if player.owes_small_blind or player.owes_big_blind
            },
            waiting={seat for seat, player in ready.items() if player.waits_for_big_blind},
        )

    def rng(self, number: int) -> Random | None:
        """Each hand has a generator of its own, so a save need not hold one."""
        return None if self.key is None else Random(self.key << 64 | number)

    def deal(self, structure: Structure, options: dict[str, Any]) -> SeatedHand:
        seating = self.seating()
        if self.positions:
            positions = button.next_positions(
                seating, self.positions, self.rules.button == "moving"
            )
        else:
            drawn = (self.rng(0) or Random()).choice(sorted(seating.ready))
            positions = button.first_positions(
                seating, drawn if self.first_button is None else self.first_button
            )
        players = [self.players[seat] for seat in positions.dealt]
        posts, dead_posts = {}, {}
        for at, (seat, player) in enumerate(zip(positions.dealt, players, strict=True)):
            # One who chose to wait is dealt in only when a game begins afresh, and owes nothing.
            is_blind = seat in (positions.small_blind, positions.big_blind)
            if not is_blind and not player.waits_for_big_blind:
                posts[at], dead_posts[at] = button.entry_posts(
                    structure.small_blind,
                    structure.big_blind,
                    player.owes_small_blind,
                    player.owes_big_blind,
                )
        if isinstance(straddles := options["straddles"], Mapping):
            if not straddles.keys() <= set(positions.dealt):
                raise SetupError(f"only a seat that is dealt in can straddle: {positions.dealt}")
            options["straddles"] = {positions.dealt.index(s): n for s, n in straddles.items()}
        if options["deck"] is None and not options["manual_deal"]:
            options["rng"] = self.rng(self.hands + 1)
        hand = SeatedHand(
            structure,
            [player.stack for player in players],
            rules=self.rules,
            showdown=self.showdown,
            dead_small_blind=positions.small_blind not in positions.dealt,
            posts={at: amount for at, amount in posts.items() if amount},
            dead_posts={at: amount for at, amount in dead_posts.items() if amount},
            **options,
        )
        # The hand has accepted its terms, so the table may change.
        self.structure, self.positions, self.hand, self.in_play = structure, positions, hand, True
        self.names = tuple(player.name for player in players)
        self.hands += 1
        self._note_blinds(positions)
        self.follow_hand()
        return hand

    def follow_hand(self) -> None:
        if self.hand is not None:
            self.hand._after_move = self.catch_up
        self.catch_up()

    def catch_up(self) -> None:
        """Fold for those who are away, and when the hand is over, take its chips to the stacks.

        A move that is made here brings the hand back here.
        """
        hand = self.hand
        if not self.in_play or hand is None or self.positions is None:
            return
        dealt = self.positions.dealt
        if hand.to_act is not None and self._is_away(self.players[dealt[hand.to_act]]):
            if hand.phase is Phase.RUNOUTS:
                hand.choose_runouts(1)
            elif hand.phase is Phase.BETTING:
                hand.fold() if hand.legal.can_fold else hand.check()
            elif None not in hand.hole_cards[hand.to_act]:
                hand.muck() if cannot_win(hand) else hand.show()
        if self.in_play and hand.result is not None:
            self._collect(hand.result, hand.setup.stacks, dealt)

    def _is_away(self, player: Player) -> bool:
        return player.leaving or (player.sitting_out and self.tournament is not None)

    def _note_blinds(self, positions: Positions) -> None:
        """R23: being dealt in clears a player's debts, and a blind that passes makes one."""
        passed_by_small, passed_by_big = button.blinds_passing(self.size, positions)
        for seat, player in self.players.items():
            if seat in positions.dealt:
                self.players[seat] = Player(
                    player.name, player.stack, player.sitting_out, is_new=False
                )
            elif player.is_new or self.tournament:
                continue
            elif seat in passed_by_big:
                self.change(seat, owes_small_blind=True, owes_big_blind=True)
            elif seat in passed_by_small and (player.sitting_out or not player.stack):
                self.change(seat, owes_small_blind=True)

    def _collect(self, result: Result, began_with: tuple[int, ...], dealt: tuple[int, ...]) -> None:
        self.in_play = False
        self.house += result.rake
        for seat, stack in zip(dealt, result.stacks, strict=True):
            self.change(seat, stack=stack)
            if self.players[seat].leaving:
                self.free(seat)
        if self.tournament is None:
            return
        prizes = self.tournament.prizes(len(self.players))
        survivors = [seat for seat in dealt if self.players[seat].stack]
        out = {
            seat: began
            for seat, began in zip(dealt, began_with, strict=True)
            if seat not in survivors
        }
        finishes = finish_together(out, len(survivors), prizes)
        if len(survivors) == 1:
            finishes[survivors[0]] = 1, prizes[0]
        for seat, (place, prize) in finishes.items():
            self.change(seat, place=place, prize=prize)
            self.book(self.players[seat].name, cashed_out=prize)
            self.house -= prize
