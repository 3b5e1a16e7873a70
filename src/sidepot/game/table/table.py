"""`Table`: players come and go, and hands follow one another."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random, SystemRandom
from types import MappingProxyType
from typing import Any, Self, TypeVar

from sidepot.base.checks import whole
from sidepot.base.maybe_none import MaybeNone
from sidepot.cards import Cards
from sidepot.cards.deck import check_rng
from sidepot.errors import SetupError, TableError
from sidepot.game import save
from sidepot.game.action import Action
from sidepot.game.dealer import ShowdownMode
from sidepot.game.hand import Hand, Listener, set_listener
from sidepot.game.legal import Phase
from sidepot.game.picture import draw_table
from sidepot.game.setup import check_seat, make_setup
from sidepot.game.table import schedule, standings
from sidepot.game.table.bookkeeper import Bookkeeper
from sidepot.game.table.books import Books
from sidepot.game.table.news import News, NewsLog
from sidepot.game.table.notices import (
    AddedOn,
    Busted,
    HandBegan,
    Joined,
    Knockout,
    Left,
    Moved,
    Undone,
)
from sidepot.game.table.player import Departure, Player, check_name, debt_of
from sidepot.game.table.save import table_from_json, table_to_json
from sidepot.game.table.state import TableState
from sidepot.game.table.tournament import Tournament
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.rules import button
from sidepot.rules.button import Debt, Lineup, Positions, Posts
from sidepot.rules.chips import MAX_CHIPS, chips
from sidepot.rules.house import Rules
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import Structure

P = TypeVar("P", Player, Departure)


class Table(Bookkeeper):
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

    __slots__ = ("__weakref__", "_draw", "_state")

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
        tournament, stakes = (
            (game, game.levels[0]) if isinstance(game, Tournament) else (None, game)
        )
        house = checked_rules(stakes, tournament, rules, showdown)
        self._draw = SystemRandom().getrandbits(64)  # for the first button, where there is no key
        self._state = TableState(
            seats,
            stakes,
            house,
            showdown,
            tournament=tournament,
            first_button=None if button is None else check_seat(button, seats),
            key=key_from(rng),
        )

    def __repr__(self) -> str:
        seated = {player.name: player.stack for player in self.players if player}
        return f"<Table {self.structure.name}, hands dealt {self.hands_dealt}, {seated}>"

    def _repr_svg_(self) -> str | None:
        return draw_table(self.view(), self.names) if self.hand else None

    # Reading.

    @property
    def _books(self) -> Books[Any]:
        return self._state

    @property
    def players(self) -> tuple[Player | None, ...]:
        """By seat, with None for an empty one."""
        state = self._state
        return tuple(map(state.players.get, range(state.size)))

    @property
    def seats(self) -> Mapping[str, int]:
        """By name, the seat of everyone at the table, in the order of the seats."""
        return {player.name: seat for seat, player in sorted(self._state.players.items())}

    def seat_of(self, name: str) -> int:
        seat = self.seats.get(check_name(name))
        if seat is None:
            raise TableError(f"{name!r} is not at the table", "not_seated")
        return seat

    def player(self, seat: int) -> Player:
        player = self._state.players.get(check_seat(seat, self._state.size))
        if player is None:
            raise TableError(f"nobody sits at seat {seat}", "empty_seat")
        return player

    @property
    def structure(self) -> Structure:
        return self._state.structure

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def tournament(self) -> Tournament | None:
        return self._state.tournament

    @property
    def level(self) -> int:
        """The index in `tournament.levels` of the stakes last dealt."""
        return self._state.level

    @property
    def hands_dealt(self) -> int:
        return self._state.hands

    @property
    def hand(self) -> Hand | MaybeNone:
        """The hand in play, or else the last one."""
        return self._state.hand

    @property
    def in_play(self) -> bool:
        return self._state.in_play

    @property
    def can_deal(self) -> bool:
        return not self.in_play and len(self._lineup().ready) >= 2

    @property
    def next_positions(self) -> Positions | MaybeNone:
        """The button, blinds and seats that `deal()` would deal now. None when it cannot."""
        lineup = self._lineup()
        return None if self.in_play or len(lineup.ready) < 2 else self._positions_for(lineup)

    def _positions_for(self, lineup: Lineup) -> Positions:
        state = self._state
        last, is_moving = state.positions, state.rules.button == "moving"
        if last is None:
            drawn = (self._rng(0) or Random(self._draw)).choice(sorted(lineup.ready))
            first = drawn if state.first_button is None else state.first_button
            return button.first_positions(lineup, first)
        if state.hand and state.hand.is_void and lineup.stayed >= set(last.dealt):
            return last  # R33
        if state.last_blinds is None:  # R28: the blinds have not gone round yet
            return button.first_positions(lineup, last.button)
        return button.next_positions(lineup, state.last_blinds, is_moving)

    @property
    def button(self) -> int | None:
        """The button's seat in the last hand dealt. A dead button's seat may be empty."""
        positions = self._state.positions
        return None if positions is None else positions.button

    @property
    def dealt(self) -> tuple[int, ...]:
        """The table's seat for each of the hand's seats, which count from the button's left."""
        positions = self._state.positions
        return () if positions is None else positions.dealt

    @property
    def names(self) -> tuple[str, ...]:
        """The player's name for each of the hand's seats."""
        return self._state.names

    @property
    def to_act(self) -> int | MaybeNone:
        """The table's seat whose decision the hand is waiting for."""
        hand = self.hand
        return None if hand is None or hand.to_act is None else self.dealt[hand.to_act]

    def hand_seat(self, seat: int) -> int | None:
        """The hand's seat of the player who sits at `seat`, or None if they were not dealt in."""
        seat = check_seat(seat, self._state.size)
        player, dealt = self._state.players.get(seat), self.dealt
        # A player who took the seat after the deal has no part in that hand.
        if player is None or player.is_new or seat not in dealt:
            return None
        return dealt.index(seat) if self.names[dealt.index(seat)] == player.name else None

    @property
    def departed(self) -> Mapping[str, Departure]:
        """By name, the cash players who were dealt in and have left, with their seat and stack."""
        return MappingProxyType(self._state.departed)

    def owed(self, name: str, seat: int | None = None) -> Posts:
        """What this player would post to come in now. `seat` is where one who left would sit."""
        stakes = self._state.structure
        return button.price_of(self._debt(name, seat), stakes.small_blind, stakes.big_blind)

    def view(self, seat: int | None = None) -> View:
        """The hand as the player at `seat` may know it. Anyone not dealt in is a spectator."""
        return self._last_hand().view(None if seat is None else self.hand_seat(seat))

    # News.

    def keep_news(self) -> None:
        """From now on, and from the start of a hand in play, remember what `news()` is to give."""
        state = self._state
        if state.news is None:
            past = len(state.hand.events) if state.hand and not state.in_play else 0
            state.news = NewsLog(places=dict.fromkeys([None, *self.seats], 0), events_logged=past)

    def news(self, player: str | int | None = None) -> list[News]:
        """What a player, by name or by seat, has not yet been given. None is the spectators."""
        state = self._state
        if state.news is None:
            raise SetupError("this table keeps no news: call keep_news() before the players join")
        name = player if player is None or isinstance(player, str) else self.player(player).name
        state.log_events()
        return state.news.read(name, has_left=name is not None and name not in self.seats)

    def _announce_entry(
        self, seat: int, as_newcomer: bool = False, move: Moved | None = None
    ) -> None:
        state, player = self._state, self._state.players[seat]
        if state.news:
            state.log_events()
            if as_newcomer:  # perhaps another person, who must not read the old cards
                state.news.places.pop(player.name, None)
            state.news.add_reader(player.name)
            state.announce(move or Joined(player.name, player.stack))

    # Players.

    def join(
        self,
        name: str,
        stack: int | None = None,
        *,
        seat: int | None = None,
        wait_for_big_blind: bool = False,
        as_newcomer: bool = False,
    ) -> int:
        """Seat a player, even during a hand, and return the seat.

        A cash player buys in for `stack`, by default 100 big blinds. The ledger goes by name,
        and so do missed blinds. Chips that a player cashed out and brings back are no second
        buy-in. One who comes back `as_newcomer` owes nothing, and buys all their chips.
        """
        state, tournament = self._state, self.tournament
        if tournament and (not self.is_entry_open or stack not in (None, tournament.stack)):
            message = "a tournament is joined while entry is open, for its own starting stack"
            raise TableError(message, "tournament")
        if check_name(name) in self.seats:
            raise TableError(f"{name!r} is already at the table", "name_taken")
        seat = self._free_seat(seat)
        usual = tournament.stack if tournament else 100 * state.structure.big_blind
        left = None if as_newcomer else state.departed.get(name)
        least = 0 if left and not left.stack else 1
        stack = self._room_for(usual if stack is None else stack, least)
        if tournament:
            standings.enter(state, tournament, seat, name)
            self._announce_entry(seat, as_newcomer)
            return seat
        if as_newcomer:
            state.departed.pop(name, None)
        debt = self._debt(name, seat)
        is_new = state.departed.pop(name, None) is None
        state.missing_blinds.discard(name)
        state.players[seat] = Player(
            name,
            stack,
            is_new=is_new,
            waits_for_big_blind=bool(wait_for_big_blind and (is_new or any(debt))),
            owes_small_blind=debt.small_blind,
            owes_big_blind=debt.big_blind,
        )
        account = None if as_newcomer else state.accounts.get(name)
        own = min(stack, account.cashed_out) if account else 0
        state.book(name, bought_in=stack - own, cashed_out=-own)
        self._announce_entry(seat, as_newcomer)
        return seat

    def leave(self, seat: int) -> None:
        """Cash out. A player in a hand is folded in turn, and leaves when it ends.

        Once a tournament has begun its chips cannot leave, so the player sits out.
        """
        state = self._state
        player = self.player(seat)
        if state.tournament and self.has_begun:
            state.change(seat, sitting_out=True)
        elif state.tournament:
            standings.withdraw(state, state.tournament, int(seat))
            state.announce(Left(player.name, 0))
        elif self._is_playing(seat):
            state.change(seat, leaving=True)
        else:
            state.free(int(seat))
        self._catch_up()

    def stay(self, seat: int) -> None:
        """Take back `leave()` before the hand has ended. A hand that was folded stays folded."""
        self.player(seat)
        self._state.change(seat, leaving=False)

    def sit_out(self, seat: int) -> None:
        """A cash player is dealt no further hands. A tournament player posts, and is folded."""
        self.player(seat)
        self._state.change(seat, sitting_out=True)
        self._catch_up()

    def sit_in(self, seat: int, *, wait_for_big_blind: bool = False) -> None:
        """Come back. A cash player who missed blinds posts them, or waits for the big blind."""
        player = self.player(seat)
        is_out = player.is_new or any(debt_of(player))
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
        checked_rules(structure, None, self.rules, self._state.showdown)
        self._state.structure = structure

    def change_rules(self, rules: Rules | str) -> None:
        """Play the next hands under other house rules."""
        state = self._state
        state.rules = checked_rules(self.structure, self.tournament, rules, state.showdown)

    # A tournament.

    @property
    def knockouts(self) -> tuple[Knockout, ...]:
        """The bounties that were won in the last hand, once it is over."""
        terms, hand = self.tournament, self.hand
        return standings.knockouts(terms, self.names, hand) if terms and hand else ()

    def reentries_left(self, seat: int) -> int:
        return standings.reentries_left(self._tournament(), self.player(seat))

    def reenter(self, seat: int) -> None:
        """A player who is out buys in again, and gives up their place."""
        tournament, _ = self._tournament(), self.player(seat)
        standings.reenter(self._state, tournament, int(seat))
        self._announce_entry(int(seat))

    def can_add_on(self, seat: int) -> bool:
        """Whether the add-on is on offer to this player, now or when their hand ends."""
        return standings.can_add_on(self._books, self._tournament(), self.player(seat))

    def add_on(self, seat: int) -> None:
        """Buy the tournament's add-on, between the player's hands."""
        tournament, player = self._tournament(), self.player(seat)
        standings.add_on(self._state, tournament, int(seat), self._is_playing(seat))
        self._state.announce(AddedOn(player.name, tournament.add_on))

    def split_prizes(self, shares: Mapping[int, int]) -> None:
        """End by a deal: each seat with chips takes this share of the prizes that are left."""
        state = self._state
        seats = standings.split_prizes(state, self._tournament(), shares, state.in_play, "seat")
        state.announce_places(seats)

    def restart(self, tournament: Tournament | None = None) -> None:
        """Enter the same players afresh, on these terms or the same. The ledger goes on.

        A tournament that is not over is called off, and its buy-ins are given back.
        """
        state, before = self._state, self._tournament()
        terms = before if tournament is None else tournament
        standings.check_restart(state, terms, state.in_play)
        standings.restart(state, before, terms)
        self._put_hand_away()
        state.forget_hand()
        state.structure = terms.levels[0]
        for seat in state.players:
            self._announce_entry(seat)

    # Hands.

    def deal(
        self,
        *,
        now: float | None = None,
        straddles: int | Mapping[int, int] | None = None,
        deck: Cards | None = None,
        manual_deal: bool = False,
        paced: bool = False,
        bomb_pot: int = 0,
        boards: int = 1,
    ) -> Hand:
        """Move the button and deal the next hand. The arguments after `now` are as for `Hand`.

        `now` is the time in seconds on any clock, for a tournament whose levels go by time.
        """
        state, positions = self._state, self.next_positions
        if state.in_play:
            raise TableError("the hand in play must end before the next is dealt", "in_play")
        if positions is None:
            raise TableError(
                "a hand needs two players with chips who are not sitting out", "too_few"
            )
        level, started_at = self._level_at(now)
        stakes = state.tournament.levels[level] if state.tournament else state.structure
        players = [state.players[seat] for seat in positions.dealt]
        hand = Hand(
            stacks=[player.stack for player in players],
            **self._forced_bets(stakes, positions, straddles, bomb_pot),
            rules=state.rules,
            showdown=state.showdown,
            rng=self._rng(state.hands + 1) if deck is None and not manual_deal else None,
            deck=deck,
            manual_deal=manual_deal,
            paced=paced,
            boards=boards,
        )
        # The hand has accepted its terms, so the table may change.
        state.announce(HandBegan(state.hands + 1))
        self._put_hand_away()
        state.structure, state.level, state.started_at = stakes, level, started_at
        state.positions, state.hand, state.in_play = positions, hand, True
        state.last_blinds = state.last_blinds if bomb_pot else positions
        state.names = tuple(player.name for player in players)
        state.hands += 1
        self._note_blinds(positions, is_bomb_pot=bool(bomb_pot))
        self._follow_hand()
        return hand

    def act(self, action: Action, *, seat: int | None = None) -> None:
        """Bet for the seat to act. Pass `seat=` to have an action out of turn refused."""
        hand, speaker = self._last_hand(), None if seat is None else self.hand_seat(seat)
        if seat is not None and speaker is None:
            raise TableError("that seat has not been dealt a hand", "not_dealt_in")
        hand.act(action, seat=speaker)

    def time_out(self) -> None:
        """Decide for a player who has run out of time: check if that is free, or else fold.

        The board is run once, and a hand that could still win is shown.
        """
        hand = self._last_hand()
        if hand.legal.can_check:
            hand.check()
        else:
            _move_for_absentee(hand)

    def undo(self) -> None:
        """Take back the last move, with any that were then made for absent players.

        A hand that is over opens again, unless players or stacks have changed since.
        """
        self._last_hand().undo()

    def void(self) -> None:
        """Call off the hand in play (R33). The next is dealt with the same button."""
        self._last_hand().void()

    def to_json(self) -> str:
        """The table at this moment, with its hand and its shuffles to come, for `from_json()`."""
        return table_to_json(self._state)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        table = object.__new__(cls)
        table._state = table_from_json(text)
        table._draw = SystemRandom().getrandbits(64)
        with save.reporting_damage():
            table._follow_hand()
        return table

    # Before a hand.

    def _lineup(self) -> Lineup:
        state = self._state
        # R23: an absent tournament player is still dealt in.
        ready = {
            seat: player
            for seat, player in state.players.items()
            if player.stack and not player.place and (state.tournament or not player.sitting_out)
        }
        return Lineup(
            state.size,
            set(ready),
            stayed={seat for seat in ready if self.hand_seat(seat) is not None},
            owing={seat for seat, player in ready.items() if any(debt_of(player))},
            waiting={seat for seat, player in ready.items() if player.waits_for_big_blind},
        )

    def _rng(self, number: int) -> Random | None:
        """Each hand has a generator of its own, so a save need not hold one."""
        key = self._state.key
        return None if key is None else Random(key << 64 | number)

    def _level_at(self, now: float | None) -> tuple[int, float]:
        """The level of a hand that is dealt now, and when the first one was dealt."""
        state, tournament = self._state, self.tournament
        if tournament is None:
            return state.level, state.started_at
        found = schedule.for_next_hand(state, tournament, now)
        if found is None:
            raise TableError("the tournament is on a break", "on_break")
        return found

    def _debt(self, name: str, seat: int | None) -> Debt:
        state = self._state
        for player in state.players.values():
            if player.name == name:
                return debt_of(player)
        left = state.departed.get(name)
        if left is None:
            return Debt(
                big_blind=bool(
                    state.hands and state.rules.new_player_posts and not state.tournament
                )
            )
        if seat is None or state.last_blinds is None:
            return debt_of(left)
        taken = check_seat(seat, state.size)
        return button.debt_on_return(state.size, state.last_blinds, left.seat, taken, debt_of(left))

    def _forced_bets(
        self,
        stakes: Structure,
        positions: Positions,
        straddles: int | Mapping[int, int] | None,
        bomb_pot: int,
    ) -> dict[str, Any]:
        """As arguments of `Hand`, by the hand's seats."""
        state, dealt = self._state, positions.dealt
        if isinstance(straddles, Mapping):
            if not straddles.keys() <= set(dealt):
                raise SetupError(f"only a seat that is dealt in can straddle: {dealt}")
            straddles = {dealt.index(seat): amount for seat, amount in straddles.items()}
        if bomb_pot:  # R28: there is no big blind to pay its ante, and debts wait for a later hand
            stakes = replace(stakes, big_blind_ante=0)
            return {"structure": stakes, "bomb_pot": bomb_pot, "straddles": straddles}
        dead_small_blind = positions.small_blind not in dealt
        # One who chose to wait never pays to come in.
        debts = {s: debt_of(p) for s, p in state.players.items() if not p.waits_for_big_blind}
        last, is_moving = state.last_blinds, state.rules.button == "moving"
        if last and button.begins_afresh(self._lineup(), last, is_moving):
            debts = {}
        live, dead = button.entry_posts(positions, debts, stakes.small_blind, stakes.big_blind)
        if straddles and live:  # R23: a straddle covers the live post
            trial = make_setup(stakes, [1] * len(dealt), state.rules, dead_small_blind, straddles)
            for at, _ in trial.straddles:
                live.pop(dealt[at], None)
        return {
            "structure": stakes,
            "dead_small_blind": dead_small_blind,
            "straddles": straddles,
            "posts": {dealt.index(seat): amount for seat, amount in live.items()},
            "dead_posts": {dealt.index(seat): amount for seat, amount in dead.items()},
        }

    def _note_blinds(self, positions: Positions, is_bomb_pot: bool) -> None:
        """Being dealt in clears a player's debts, and a blind that passes makes one."""
        state = self._state
        for seat, player in state.players.items():
            if seat in positions.dealt:
                if player.is_new or player.waits_for_big_blind:
                    state.change(seat, is_new=False, waits_for_big_blind=False)
                pays = not is_bomb_pot or player.waits_for_big_blind or seat == positions.big_blind
                if pays and any(debt_of(player)):
                    state.change(seat, owes_small_blind=False, owes_big_blind=False)
            elif not (player.is_new or state.tournament or is_bomb_pot):
                is_absent = player.sitting_out or not player.stack
                state.players[seat] = self._after_missing(player, positions, seat, is_absent)
        for name in () if is_bomb_pot else tuple(state.missing_blinds):
            left = state.departed[name]
            left = state.departed[name] = self._after_missing(left, positions, left.seat, True)
            if all(debt_of(left)):
                state.missing_blinds.remove(name)

    def _after_missing(self, player: P, positions: Positions, seat: int, is_absent: bool) -> P:
        missed = button.blinds_missed(self._state.size, positions, seat, is_absent)
        return replace(
            player,
            owes_small_blind=player.owes_small_blind or missed.small_blind,
            owes_big_blind=player.owes_big_blind or missed.big_blind,
        )

    # Keeping in step with the hand.

    def _follow_hand(self) -> None:
        if self._state.hand is not None:
            set_listener(self._state.hand, Listener(self._catch_up, self._prepare_undo))
        self._catch_up()

    def _put_hand_away(self) -> None:
        state = self._state
        if state.hand:
            set_listener(state.hand, None)
        if state.news:
            state.log_events()
            state.news.events_logged = 0

    def _catch_up(self) -> None:
        """Move for a player who is away, and when the hand is over, take its chips to the stacks.

        Each move made for an absent player calls this method again.
        """
        hand = self._state.hand
        if hand is None or not self.in_play:
            return
        if self._waits_for_absentee(hand):
            _move_for_absentee(hand)
        elif hand.is_over:
            self._collect(hand)

    def _waits_for_absentee(self, hand: Hand) -> bool:
        seat = hand.to_act
        if seat is None or (hand.phase is Phase.SHOWDOWN and None in hand.hole_cards[seat]):
            return False  # only the caller can name unknown cards
        player = self._state.players[self.dealt[seat]]
        return player.leaving or (player.sitting_out and self.tournament is not None)

    def _collect(self, hand: Hand) -> None:
        state = self._state
        state.in_play = False
        state.house += sum(hand.setup.stacks) - sum(hand.stacks)
        if hand.is_void:
            self._mark_posts(hand, owed=True)
        for seat, stack in zip(self.dealt, hand.stacks, strict=True):
            state.change(seat, stack=stack)
            if not stack:
                state.announce(Busted(state.players[seat].name))
            if state.players[seat].leaving:
                state.free(seat)
        if state.tournament:
            for knockout in self.knockouts:
                state.announce(knockout)
            self._place_players(hand)

    def _place_players(self, hand: Hand) -> None:
        state, out = self._state, standings.knocked_out(self.dealt, hand)
        standings.pay_bounties(state, self.dealt, self.knockouts)
        state.announce_places(standings.place(state, self._tournament(), out))

    def _mark_posts(self, hand: Hand, owed: bool) -> None:
        """R33: what was posted to come into a void hand is owed again."""
        for at, _ in hand.setup.posts:
            self._state.change(self.dealt[at], owes_big_blind=owed)
        for at, _ in hand.setup.dead_posts:
            self._state.change(self.dealt[at], owes_small_blind=owed)

    def _prepare_undo(self) -> int:
        """The last step at which a player who is here was to move."""
        hand = self._last_hand()
        if not self.in_play:
            for seat, stack in zip(self.dealt, hand.stacks, strict=True):
                is_gone = self.hand_seat(seat) is None or self._state.by_deal
                if is_gone or self._state.players[seat].stack != stack:
                    message = "players or stacks have changed since the hand ended"
                    raise TableError(message, "moved_on")
        step = hand.step - 1
        while step >= 0 and self._waits_for_absentee(hand.at(step)):
            step -= 1
        if step >= 0 and not self.in_play:
            self._reopen(hand)
        if step >= 0 and self._state.news:
            self._state.announce(Undone())
            self._state.news.events_logged = len(hand.at(step).events)
        return step

    def _reopen(self, hand: Hand) -> None:
        """The reverse of `_collect`."""
        state = self._state
        state.in_play = True
        state.house -= sum(hand.setup.stacks) - sum(hand.stacks)
        if hand.is_void:
            self._mark_posts(hand, owed=False)
        if state.tournament:
            standings.take_back(state, state.tournament, self.dealt, self.knockouts)
        for seat, stack in zip(self.dealt, hand.setup.stacks, strict=True):
            state.change(seat, stack=stack)

    # Checking a request.

    def _last_hand(self) -> Hand:
        if self._state.hand is None:
            raise TableError("no hand has been dealt yet", "no_hand")
        return self._state.hand

    def _free_seat(self, seat: int | None) -> int:
        state = self._state
        free = [place for place in range(state.size) if place not in state.players]
        if not free:
            raise TableError(f"all {state.size} seats are taken", "full")
        seat = free[0] if seat is None else check_seat(seat, state.size)
        if seat not in free:
            raise TableError(f"seat {seat} is taken, and these are free: {free}", "seat_taken")
        return seat

    def _is_playing(self, seat: int) -> bool:
        return self.in_play and self.hand_seat(seat) is not None

    def _between_hands(self, seat: int) -> Player:
        player = self.player(seat)
        if self.tournament:
            raise TableError("a tournament's chips cannot be bought or sold", "tournament")
        if self._is_playing(seat):
            raise TableError("a stack can change only between hands", "in_play")
        return player

    def _room_for(self, amount: int, least: int = 1) -> int:
        """One player could win them all, and a stack has its limit."""
        amount = chips(amount, "a buy-in", least)
        if amount + sum(player.stack for player in self._state.players.values()) > MAX_CHIPS:
            raise TableError("a table holds at most 10^12 chips", "too_many_chips")
        return amount


def _move_for_absentee(hand: Hand) -> None:
    """R23: the move of a player who is not there."""
    if hand.phase is Phase.RUNOUTS:
        hand.choose_runouts(1)
    elif hand.phase is Phase.SHOWDOWN:
        hand.muck() if hand.is_beaten else hand.show()
    elif hand.legal.can_fold:
        hand.fold()
    else:
        hand.check()


def checked_rules(
    stakes: Structure, tournament: Tournament | None, rules: Rules | str, showdown: ShowdownMode
) -> Rules:
    """The rules as a value, once a trial hand has accepted these terms."""
    house = Hand(stakes, [1, 1], rules=rules, showdown=showdown, manual_deal=True).setup.rules
    if tournament and (house.rake_percent or house.runouts > 1):
        raise SetupError(Phrase("a tournament has no rake, and runs the board once"))
    return house


def key_from(rng: Random | None) -> int | None:
    """What every shuffle and draw is seeded from. None leaves them to the operating system."""
    check_rng(rng)
    return None if rng is None or isinstance(rng, SystemRandom) else rng.getrandbits(256)
