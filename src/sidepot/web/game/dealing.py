"""The hand: what the dealer does next and when, and the players' moves.

The server hands the `Table` its cards street by street, so that an all-in is a hand still in play
while its board comes out, and no result is known before it is seen.
"""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from sidepot.cards import Card, format_cards, parse_cards
from sidepot.errors import TableError
from sidepot.game.action import Action, check_or_fold
from sidepot.game.hand import Hand
from sidepot.game.layout import HOLE_CARDS, STREET_CARDS, cards_needed, hole_cards
from sidepot.game.legal import Phase
from sidepot.web.config import EVENING_GAP
from sidepot.web.game.state import HostedGame, Member, Play
from sidepot.web.messages import Move
from sidepot.web.refusals import RefusedError
from sidepot.words.phrase import Phrase

SHOWDOWN_SECONDS: Final = 10
BANK_REFILL: Final = 2


class Step(NamedTuple):
    """What happens by itself if nobody does anything for `seconds`, and then `bank` more."""

    kind: Literal["deal", "board", "bot", "timeout"]
    seconds: float
    bank: float = 0


def next_step(game: HostedGame) -> Step | None:
    table, terms = game.table, game.state.terms
    hand = table.hand
    if hand is None or hand.result is not None:
        if not game.state.started or game.state.closed or not _has_players(game):
            return None
        # A showdown stays up for long enough to read each pot's sentence.
        pots = len(hand.pots) if hand and hand.result and hand.result.shown else 0
        return Step("deal", 3 + 4 * min(pots, 3) if hand else 0.5)
    if hand.to_act is None:
        return Step("board", 2.2 if is_runout(hand) else 0.7)
    member = game.named(table.names[hand.to_act])
    if member.bot:
        # Among themselves, bots do not keep anybody waiting.
        is_watched = any(not game.named(table.names[seat]).bot for seat in hand.live)
        return Step("bot", 0.9 if is_watched else 0.4)
    if member.timed_out or game.is_blind(member):
        return Step("timeout", 0.9)
    if hand.phase is Phase.SHOWDOWN:
        return Step("timeout", SHOWDOWN_SECONDS)
    return Step("timeout", terms.turn_seconds, member.bank) if terms.turn_seconds else None


def _has_players(game: HostedGame) -> bool:
    """Bots finish a tournament alone, but do not play a cash game for nobody."""
    return game.table.can_deal and any(
        player.stack and not player.sitting_out and (game.table.tournament or not member.bot)
        for _, player, member in game.seated()
    )


def is_runout(hand: Hand) -> bool:
    """The betting is over, the hands are face up, and cards are still to come."""
    if hand.phase is not Phase.BOARD or not hand.is_betting_over:
        return False
    seen = hand.view().hole_cards
    return all(None not in seen[seat] for seat in hand.live)


def deal(game: HostedGame, deck: Sequence[Card]) -> None:
    table, state = game.table, game.state
    level = table.level
    hand = table.deal(now=state.played, manual_deal=True)
    seats = len(table.dealt)
    for seat, cards in enumerate(hole_cards(list(deck), seats)):
        hand.deal_hole(seat, cards)
    state.deck = format_cards(deck[HOLE_CARDS * seats : cards_needed(seats, 1)])
    if game.now - state.dealt_at > EVENING_GAP:
        state.evening_from = table.hands_dealt
    state.told, state.settled, state.dealt_at = 0, False, game.now
    for seat, _, member in game.seated():
        member.excused &= game.key_of(member) not in game.online
        member.has_played |= game.is_playing(seat)
        member.bank = min(state.terms.bank_seconds, member.bank + BANK_REFILL)
    if table.level != level:
        rise = Phrase("The blinds go up to {small}/{big}.", "Блайнды растут до {small}/{big}.")
        game.note(rise(small=table.structure.small_blind, big=table.structure.big_blind))
    game.note(Phrase("Hand {n}", "Раздача {n}")(n=table.hands_dealt), "hand", "title")


def make(game: HostedGame, play: Play, seat: int | None = None) -> None:
    """`seat` is the hand's, and is given to have a move out of turn refused."""
    hand, game.play = game.hand, play
    match play.kind:
        case "street":
            _burnt, *cards = parse_cards(game.state.deck)
            due = STREET_CARDS[hand.street]
            hand.deal_board(cards[:due])
            game.state.deck = format_cards(cards[due:])
        case "raise_to":
            hand.raise_to(play.amount, seat=seat)
        case "run_once" | "run_twice":
            hand.choose_runouts(1 if play.kind == "run_once" else 2, seat=seat)
        case _:
            getattr(hand, play.kind)(seat=seat)


def deal_board(game: HostedGame) -> None:
    make(game, Play("street"))


def move(game: HostedGame, member: Member, made: Move, waited: float) -> None:
    if made.moment != game.moment:
        raise RefusedError("stale")
    if game.state.paused:
        raise RefusedError("paused")
    seat, step = _hand_seat(game, member), next_step(game)
    make(game, Play(made.type, made.amount), seat)
    if step and step.bank:
        member.bank = max(0, member.bank - max(0, waited - step.seconds))


def expose(game: HostedGame, member: Member, number: int) -> None:
    if number != game.table.hands_dealt:
        raise RefusedError("stale")
    game.hand.expose(_hand_seat(game, member))


def bot_move(game: HostedGame, action: Action | None) -> None:
    """A bot always shows, and agrees to run it twice. One that gave no answer checks or folds."""
    hand = game.hand
    if hand.phase is Phase.BETTING:
        action = action or check_or_fold(hand.view())
        make(game, Play(action.kind, action.amount or 0))
    else:
        make(game, Play("show" if hand.phase is Phase.SHOWDOWN else "run_twice"))


def time_out(game: HostedGame) -> None:
    hand = game.hand
    if hand.phase is Phase.SHOWDOWN:
        hand.muck() if hand.is_beaten else hand.show()
        return
    member = game.named(game.table.names[hand.to_act or 0])
    seat, _ = game.seat_and_player(member)
    hand.act(check_or_fold(hand.view()))
    if not member.timed_out and not game.is_blind(member):
        member.timed_out, member.bank = True, 0
        game.table.sit_out(seat)
        late = Phrase(
            "{who} runs out of time and sits out.",
            "{who} не успевает с ходом и пропускает раздачи.",
        )
        game.note(late(who=member.name))


def _hand_seat(game: HostedGame, member: Member) -> int:
    seat = game.table.hand_seat(game.seat_and_player(member)[0])
    if seat is None:
        raise TableError("that seat has not been dealt a hand", "no_hand")
    return seat
