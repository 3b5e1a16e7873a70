"""The hand: what the dealer does next and when, and the players' moves.

Hands are paced, so an all-in is a hand still in play while its board comes out, and no result is
known before it is seen.
"""

from collections.abc import Callable, Sequence
from typing import Final, Literal, NamedTuple

from sidepot.cards import Card
from sidepot.errors import TableError
from sidepot.game.action import Action
from sidepot.game.legal import Phase
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.rules.blinds import straddle_size
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.config import EVENING_GAP
from sidepot.web.table.game import directing, entry, presence, tournaments
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.rabbit import rabbit_cards, rabbit_told
from sidepot.web.table.game.state import LastHand, Member, Play
from sidepot.web.table.messages import Move

CHOICE_SECONDS: Final = 10
"""To show or muck, and to say how often the board is run."""
OFFER_SECONDS: Final = 60
BANK_REFILL: Final = 2
_RABBIT_SECONDS: Final = 8
_RECONNECT_SECONDS: Final = 10
_LATE: Final = Phrase("{who} runs out of time and sits out.")


class Step(NamedTuple):
    """What happens by itself if nobody does anything for `seconds`, and then `bank` more."""

    kind: Literal["deal", "board", "bot", "timeout", "break", "offer"]
    seconds: float
    bank: float = 0


def next_step(game: HostedGame) -> Step | None:
    table, terms = game.table, game.state.terms
    if (learner := game.learner) and learner.unread:
        return None
    if not table.in_play:
        return _between_hands(game)
    hand = game.hand
    if hand.to_act is None:
        return Step("board", 2.2 if is_runout(game.view) else 0.7)
    member = game.named(table.names[hand.to_act])
    if member.bot:
        # Among themselves, bots do not keep anybody waiting.
        is_watched = any(not game.named(table.names[seat]).bot for seat in hand.live)
        return Step("bot", 0.9 if is_watched else 0.4)
    if member.timed_out or game.cannot_see_cards(member):
        return Step("timeout", 0.9)
    if hand.phase is not Phase.BETTING:
        return Step("timeout", CHOICE_SECONDS)
    if terms.turn_seconds:
        return Step("timeout", terms.turn_seconds, member.bank)
    # Even with no clock, an absent player does not hold up what the host has ordered.
    is_overruled = (game.state.closed or member.excused) and not game.is_online(member)
    return Step("timeout", _RECONNECT_SECONDS) if is_overruled else None


def _between_hands(game: HostedGame) -> Step | None:
    state = game.state
    if not state.started or state.closed or not presence.has_players(game):
        return None
    if state.offer:
        return Step("offer", OFFER_SECONDS)
    if left := tournaments.break_left(game):
        return Step("break", left)
    if directing.held(game):
        return None
    return Step("deal", max(_pause(game), _RECONNECT_SECONDS if presence.absent(game) else 0))


def _pause(game: HostedGame) -> float:
    state, hand = game.state, game.table.hand
    if hand is None or hand.result is None:
        return 0.5
    if state.terms.rabbit and rabbit_cards(hand):
        return 5 if game.last.rabbit else _RABBIT_SECONDS
    # The table stays as it is for long enough to read each pot's sentence.
    sentences = len(hand.pots) * len(hand.boards) if hand.result.shown else 0
    return 3 + 5 * min(sentences, 4)


def is_runout(view: View) -> bool:
    """The betting is over, the hands are face up, and cards are still to come."""
    is_due = view.phase is Phase.BOARD and view.is_betting_over
    return is_due and all(None not in view.hole_cards[seat] for seat in view.live)


def take_step(game: HostedGame, step: Step, shuffle: Callable[[], Sequence[Card]]) -> None:
    """Any but a bot's move. `shuffle` gives the deck of a new hand."""
    match step.kind:
        case "board":
            make(game, Play("street"))
        case "timeout":
            _time_out(game, _LATE)
        case "offer":
            tournaments.end_offer(game)
        case "break":
            tournaments.end_break(game)
        case "deal" if not tournaments.break_left(game):  # one may have begun just now
            deal(game, shuffle)


def is_bomb_pot_next(game: HostedGame) -> bool:
    called = game.state.bomb_called
    return is_bomb_pot_due(game) if called is None else called


def is_bomb_pot_due(game: HostedGame) -> bool:
    state = game.state
    return bool(state.terms.bomb_every) and state.since_bomb + 1 >= state.terms.bomb_every


def deal(game: HostedGame, shuffle: Callable[[], Sequence[Card]]) -> None:
    """Among many tables, the director may deal at others too, or hold this one back."""
    whole = game.whole
    level, was_open = whole.level, whole.is_entry_open
    if game.director:
        dealt = directing.deal(game, shuffle)
    else:
        dealt = [game]
        _deal_cash_hand(game, shuffle())
    if whole.level != level:
        stakes, rise = dealt[0].table.structure, Phrase("The blinds go up to {small}/{big}.")
        game.note(rise(small=stakes.small_blind, big=stakes.big_blind))
    if game.state.terms.late_levels and was_open and not whole.is_entry_open:
        game.note(Phrase("Late entry is closed."))
    for each in dealt:
        _begin_hand(each)


def _deal_cash_hand(game: HostedGame, deck: Sequence[Card]) -> None:
    table, state, terms = game.table, game.state, game.state.terms
    is_bomb_pot = is_bomb_pot_next(game)
    presence.sit_out_absent(game)
    entry.wait_for_big_blinds(game)
    if _deals_in_waiting(game):
        game.note(Phrase("There would be no game, so nobody waits for the big blind."))
    table.deal(
        deck=deck,
        paced=True,
        straddles=None if is_bomb_pot else _straddles(game),
        bomb_pot=is_bomb_pot * terms.bomb_blinds * table.structure.big_blind,
        boards=terms.bomb_boards if is_bomb_pot else 1,
    )
    # One that the host called off counts too, or it would come with the hand after.
    was_due = is_bomb_pot_due(game)
    state.since_bomb = 0 if is_bomb_pot or was_due or not terms.bomb_every else state.since_bomb + 1
    state.bomb_called = None


def _begin_hand(game: HostedGame) -> None:
    state = game.state
    state.hands += 1
    if game.now - state.dealt_at > EVENING_GAP:
        state.evening_from = state.hands
    state.dealt_at = game.now
    prizes, other_stacks = tournaments.at_stake(game)
    game.last = state.last_hands[game.number] = LastHand(
        number=state.hands,
        dealt_at=game.now,
        settled=False,
        prizes=prizes,
        other_stacks=other_stacks,
    )
    for member in state.members.values():
        if member.removal and game.entrant(member) is None:
            member.removal = None
    for seat, _, member in game.seated():
        if member.excused and game.is_online(member):
            member.excused = False
        member.has_played |= game.is_playing(seat)
        member.bank = min(state.terms.bank_seconds, member.bank + BANK_REFILL)
    game.note(Phrase("Hand {n}")(n=state.hands), "hand", "title")


def _deals_in_waiting(game: HostedGame) -> bool:
    """Whether the next hand has a player who is waiting for the big blind, in another seat."""
    positions = game.table.next_positions
    return positions is not None and any(
        player.waits_for_big_blind and seat in positions.dealt and seat != positions.big_blind
        for seat, player, _ in game.seated()
    )


def straddle_price(game: HostedGame) -> int:
    return straddle_size(game.table.structure.big_blind, 1)


def _straddles(game: HostedGame) -> int | None:
    """One, if the player left of the big blind has asked to, and would have chips left."""
    table, positions = game.table, game.table.next_positions
    if not game.state.terms.straddles or positions is None or len(positions.dealt) < 3:
        return None
    player = table.players[positions.dealt[positions.dealt.index(positions.big_blind) + 1]]
    assert player is not None
    cost = straddle_price(game) + table.structure.ante
    can_pay = player.stack > cost + table.owed(player.name).dead
    return 1 if can_pay and game.named(player.name).straddles else None


def make(game: HostedGame, play: Play, seat: int | None = None) -> None:
    """`seat` is the hand's, and is given to have a move out of turn refused."""
    hand, game.play = game.hand, play
    match play.kind:
        case "street":
            hand.deal_street()
        case "raise_to":
            hand.raise_to(play.amount, seat=seat)
        case "run_once" | "run_twice":
            hand.choose_runouts(1 if play.kind == "run_once" else 2, seat=seat)
            game.last.chose_once = play.kind == "run_once"
        case _:
            getattr(hand, play.kind)(seat=seat)


def move(game: HostedGame, member: Member, made: Move, waited: float) -> None:
    if game.state.paused:
        raise RefusedError("paused")
    seat, turn = _hand_seat(game, member), game.state.terms.turn_seconds
    step = next_step(game) if waited > turn else None
    make(game, Play(made.type, made.amount), seat)
    if learner := game.learner:
        learner.unread.clear()  # they are about a turn that is over
    if step and step.bank:
        member.bank = max(0, member.bank - (waited - turn))


def expose(game: HostedGame, member: Member, number: int) -> None:
    if number != game.last.number:
        raise RefusedError("stale")
    game.hand.expose(_hand_seat(game, member))


def look_at_rabbit(game: HostedGame, member: Member, number: int) -> None:
    if number != game.last.number:
        raise RefusedError("stale")
    game.last.rabbit = game.shows_more = True
    game.note(Phrase("{who} looks at the cards to come.")(who=member.name), "hand")
    for line in rabbit_told(game.hand):
        game.note(line, "hand", "street")


def bot_move(game: HostedGame, action: Action | None) -> None:
    """A bot always shows, and agrees to run it twice. One that gave no answer is timed out."""
    phase = game.hand.phase
    if phase is not Phase.BETTING:
        make(game, Play("show" if phase is Phase.SHOWDOWN else "run_twice"))
    elif action:
        # The amount is stored, and may be NumPy's, or anything at all beside a fold.
        make(game, Play(action.kind, int(action.amount) if action.kind == "raise_to" else 0))
    else:
        silent = Phrase("{who} gives no move, and checks or folds.")
        game.note(silent(who=game.table.names[game.hand.to_act or 0]), "hand")
        game.table.time_out()


def time_out_by_order(game: HostedGame, moment: str) -> None:
    if moment != game.moment:
        raise RefusedError("stale")
    _time_out(game, Phrase("The host does not wait for {who}, who checks or folds, and sits out."))


def _time_out(game: HostedGame, told: Phrase) -> None:
    member = game.named(game.table.names[game.hand.to_act or 0])
    seat, was_betting = game.seat_and_player(member)[0], game.hand.phase is Phase.BETTING
    game.table.time_out()
    if was_betting and not member.timed_out and not game.cannot_see_cards(member):
        member.timed_out, member.bank = True, 0
        game.table.sit_out(seat)
        game.note_here(told(who=member.name))


def can_time_out(game: HostedGame) -> bool:
    """Whether the host may end this turn: that of a person who is offline, or has no clock."""
    table = game.table
    if table.to_act is None or game.hand.phase is not Phase.BETTING:
        return False
    member = game.named(table.names[game.hand.to_act or 0])
    if member.bot or member.timed_out or game.cannot_see_cards(member):
        return False
    return not (game.is_online(member) and game.state.terms.turn_seconds)


def _hand_seat(game: HostedGame, member: Member) -> int:
    seat = game.table.hand_seat(game.seat_and_player(member)[0])
    if seat is None:
        raise TableError("that seat has not been dealt a hand", "not_dealt_in")
    return seat
