"""`Table`: players come and go, and hands follow one another."""

from collections.abc import Mapping
from random import Random, SystemRandom

from sidepot.cards import Cards
from sidepot.cards.deck import check_rng
from sidepot.checks import quoted, whole
from sidepot.errors import SetupError, TableError
from sidepot.game.action import Action
from sidepot.game.dealer import ShowdownMode
from sidepot.game.hand import Hand
from sidepot.game.setup import check_seat
from sidepot.game.table.player import Player, check_name
from sidepot.game.table.readings import TableReadings
from sidepot.game.table.save import table_from_json, table_to_json
from sidepot.game.table.state import TableState
from sidepot.game.table.tournament import Tournament, is_time
from sidepot.rules.chips import MAX_CHIPS, chips
from sidepot.rules.house import Rules
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import Structure


class Table(TableReadings):
    """A cash game or a single-table tournament. It does no I/O and has no clock.

    Seats count clockwise from 0, and keep their numbers from hand to hand.

    Args:
        game: The stakes of a cash game, or a `Tournament`.
        seats: From 2 to 10.
        rules: A `Rules`, or the name of a preset. `button` and `new_player_posts` apply here.
        rng: Seeds every shuffle, and the draw for the button. Without it the system does.
        button: The button's seat in the first hand, instead of a draw.
        showdown: As for `Hand`.
    """

    __slots__ = ()

    def __init__(
        self,
        game: Structure | Tournament,
        *,
        seats: int = 6,
        rules: Rules | str = "tda",
        rng: Random | None = None,
        button: int | None = None,
        showdown: ShowdownMode = "show_all",
    ) -> None:
        seats = whole(seats, "seats", 2, MAX_SEATS)
        check_rng(rng)
        tournament, stakes = (
            (game, game.levels[0]) if isinstance(game, Tournament) else (None, game)
        )
        house = _checked(stakes, rules, showdown)
        if tournament and (house.rake_percent or house.runouts > 1):
            raise SetupError("a tournament has no rake, and runs the board once")
        self._state = TableState(
            seats,
            stakes,
            tournament,
            house,
            showdown,
            first_button=None if button is None else check_seat(button, seats),
            key=None if rng is None or isinstance(rng, SystemRandom) else rng.getrandbits(256),
        )

    def __repr__(self) -> str:
        seated = {player.name: player.stack for player in self.players if player}
        return f"<Table {self.structure.name}, {self.hands_dealt} hands dealt, {seated}>"

    def join(
        self,
        name: str,
        stack: int | None = None,
        *,
        seat: int | None = None,
        wait_for_big_blind: bool = False,
    ) -> int:
        """Seat a player, even during a hand, and return the seat.

        A cash player buys in for `stack`, by default 100 big blinds. The ledger goes by name.
        """
        state, tournament = self._state, self.tournament
        if tournament and (state.hands or stack not in (None, tournament.stack)):
            message = "a tournament is joined before its first hand, for its own starting stack"
            raise TableError(message, "tournament")
        if check_name(name) in (player.name for player in state.players.values()):
            raise TableError(f"{name!r} is already at the table", "name_taken")
        free = [place for place in range(state.size) if place not in state.players]
        if not free:
            raise TableError(f"all {state.size} seats are taken", "full")
        seat = free[0] if seat is None else check_seat(seat, state.size)
        if seat not in free:
            raise TableError(f"seat {seat} is taken, and these are free: {free}", "seat_taken")
        usual = tournament.stack if tournament else 100 * state.structure.big_blind
        stack = self._room_for(usual if stack is None else stack)
        state.players[seat] = Player(
            name,
            stack,
            waits_for_big_blind=bool(wait_for_big_blind and not tournament),
            owes_big_blind=bool(state.hands and state.rules.new_player_posts),
        )
        state.book(name, bought_in=tournament.buy_in if tournament else stack)
        state.house += tournament.buy_in if tournament else 0
        return seat

    def leave(self, seat: int) -> None:
        """Cash out. A player in a hand is folded in turn, and leaves when it ends.

        Once a tournament has begun its chips cannot leave, so the player sits out.
        """
        state, player = self._state, self._player(seat)
        if state.tournament and state.hands:
            state.change(seat, sitting_out=True)
        elif state.tournament:
            del state.players[seat], state.accounts[player.name]
            state.house -= state.tournament.buy_in
        elif self._is_playing(seat):
            state.change(seat, leaving=True)
        else:
            state.free(int(seat))
        state.catch_up()

    def sit_out(self, seat: int) -> None:
        """A cash player is dealt no further hands. A tournament player posts, and is folded."""
        self._player(seat)
        self._state.change(seat, sitting_out=True)
        self._state.catch_up()

    def sit_in(self, seat: int, *, wait_for_big_blind: bool = False) -> None:
        """Come back. A cash player who missed blinds posts them, or waits for the big blind."""
        player = self._player(seat)
        is_out = player.is_new or player.owes_small_blind or player.owes_big_blind
        waits = bool(wait_for_big_blind and is_out and not self.tournament)
        self._state.change(seat, sitting_out=False, waits_for_big_blind=waits)

    def add_chips(self, seat: int, amount: int) -> None:
        """Rebuy or top up, between the player's hands."""
        player, amount = self._between_hands(seat), self._room_for(amount)
        self._state.change(seat, stack=player.stack + amount)
        self._state.book(player.name, bought_in=amount)

    def remove_chips(self, seat: int, amount: int) -> None:
        """Cash out a part of a stack, between the player's hands."""
        player, amount = self._between_hands(seat), chips(amount, "the amount", 1)
        if amount > player.stack:
            raise TableError(f"{amount} is more than the stack of {player.stack}", "too_many_chips")
        self._state.change(seat, stack=player.stack - amount)
        self._state.book(player.name, cashed_out=amount)

    def change_stakes(self, structure: Structure) -> None:
        """Play a cash game's next hands for other stakes."""
        if self.tournament:
            raise TableError("a tournament's stakes follow its levels", "tournament")
        _checked(structure, self.rules, self._state.showdown)
        self._state.structure = structure

    def deal(
        self,
        *,
        now: float | None = None,
        straddles: int | Mapping[int, int] | None = None,
        deck: Cards | None = None,
        manual_deal: bool = False,
    ) -> Hand:
        """Move the button and deal the next hand. The last three arguments are as for `Hand`.

        `now` is the time in seconds on any clock, for a tournament whose levels go by time.
        """
        state, tournament = self._state, self.tournament
        if state.in_play:
            raise TableError("the hand in play must end before the next is dealt", "in_play")
        if not self.can_deal:
            raise TableError(
                "a hand needs two players with chips who are not sitting out", "too_few"
            )
        level, started_at = state.level, state.started_at
        if tournament:
            if tournament.seconds_per_level and not is_time(now):
                raise SetupError(f"these levels go by time: now must be seconds, not {quoted(now)}")
            seconds = float(now or 0) if tournament.seconds_per_level else 0.0
            started_at = started_at if state.hands else seconds
            level = max(level, tournament._level_at(state.hands, seconds - started_at))
        options = {"straddles": straddles, "deck": deck, "manual_deal": manual_deal}
        hand = state.deal(tournament.levels[level] if tournament else state.structure, options)
        state.level, state.started_at = level, started_at
        return hand

    def act(self, action: Action, *, seat: int | None = None) -> None:
        """Bet for the seat to act. Pass `seat=` to have an action out of turn refused."""
        hand, speaker = self.hand, None if seat is None else self.hand_seat(seat)
        if hand is None or (seat is not None and speaker is None):
            raise TableError("that seat has not been dealt a hand", "no_hand")
        hand.act(action, seat=speaker)

    def to_json(self) -> str:
        """The table at this moment, with its hand and its shuffles to come, for `from_json()`."""
        return table_to_json(self._state)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Table":
        table = object.__new__(cls)
        table._state = table_from_json(text)
        return table

    def _player(self, seat: int) -> Player:
        player = self._state.players.get(check_seat(seat, self._state.size))
        if player is None:
            raise TableError(f"nobody sits at seat {seat}", "empty_seat")
        return player

    def _is_playing(self, seat: int) -> bool:
        return self.in_play and self.hand_seat(seat) is not None

    def _between_hands(self, seat: int) -> Player:
        player = self._player(seat)
        if self.tournament:
            raise TableError("a tournament's chips cannot be bought or sold", "tournament")
        if self._is_playing(seat):
            raise TableError("a stack can change only between hands", "in_play")
        return player

    def _room_for(self, amount: int) -> int:
        """One player could win them all, and a stack has its limit."""
        amount = chips(amount, "a buy-in", 1)
        if amount + sum(player.stack for player in self._state.players.values()) > MAX_CHIPS:
            raise TableError("a table holds at most 10^12 chips", "too_many_chips")
        return amount


def _checked(structure: Structure, rules: Rules | str, showdown: ShowdownMode) -> Rules:
    """The rules as a value, once a trial hand has accepted these terms."""
    return Hand(structure, [1, 1], rules=rules, showdown=showdown, manual_deal=True).setup.rules
