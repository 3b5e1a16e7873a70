"""Who may send what, and when. The same answers refuse a message and choose a page's buttons."""

from functools import cache
from typing import Final, NamedTuple, get_args

from sidepot.game.director.director import Director
from sidepot.game.table.player import Player, debt_of
from sidepot.web.table.game import (
    chips,
    dealing,
    handover,
    members,
    presence,
    tournaments,
    waiting_list,
)
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.rabbit import rabbit_cards
from sidepot.web.table.game.state import Member
from sidepot.web.table.messages import HostOrder, Message, Move

POINTLESS: Final = "pointless"
"""The message is answered `done`, since things are already as it asks."""

_FORMS: Final = {
    kind: form
    for form in get_args(Message)
    for kind in get_args(form.model_fields["type"].annotation)
}
_ORDERS: Final = {kind for kind, form in _FORMS.items() if issubclass(form, HostOrder)}
_MOVES: Final = {kind for kind, form in _FORMS.items() if form is Move}
# A move has `legal`, and the others depend on a secret, on the dealer's pace or on the turn.
_UNLISTED: Final = "claim_seat", "deal", "time_out", "watch"
_LISTED: Final = [kind for kind in _FORMS if kind not in _MOVES and kind not in _UNLISTED]
_NAMELESS: Final = ("set_name", "join", "wait_for_seat", "reclaim", "claim_seat")
_SEATLESS: Final = {*_NAMELESS, "leave", "link_seat", "chat", "stand_in", "mark_paid"}
_REAL_HOST_ONLY: Final = ("make_host", "set_cohost", "delete_table")
_NOT_FOR_STAND_INS: Final = ("close_table", "reopen_table", "settle_up", "new_season")
_CASH_ONLY: Final = (
    *("rebuy", "cancel_rebuy", "set_top_up", "set_straddle", "wait_for_seat"),
    *("change_stakes", "adjust_stack", "bomb_pot"),
)
_TOURNAMENT_ONLY: Final = (
    *("reenter", "offer_deal", "accept_deal", "refuse_deal", "end_break", "play_again"),
    *("add_on", "set_clock"),
)
_NOT_WHEN_REMOVED: Final = ("sit_in", "rebuy", "set_top_up", "reenter", "offer_deal", "add_on")
_WHEN_CLOSED: Final = (
    *("set_name", "reclaim", "claim_seat", "link_seat", "chat", "stand_in", "expose"),
    *("remove", "readmit", "restore", "refuse_claim", "set_terms", "mark_paid"),
    *_REAL_HOST_ONLY,
    *_NOT_FOR_STAND_INS,
)


class _Sender(NamedTuple):
    key: str
    member: Member | None
    seat: int | None
    player: Player | None


def _sender(game: HostedGame, key: str) -> _Sender:
    """`game` is at their table."""
    member = game.state.members.get(key)
    seat = game.seat_of(member)
    player = game.entrant(member) if seat is None else game.table.player(seat)
    return _Sender(key, member, seat, player)


class _Role(NamedTuple):
    """Who asks, and at what kind of table. That alone rules out many types of message."""

    has_name: bool
    is_claiming: bool
    has_powers: bool
    is_host: bool
    is_cohost: bool
    is_host_restored: bool
    is_closed: bool
    is_tournament: bool


def _role(game: HostedGame, key: str) -> _Role:
    state = game.state
    return _Role(
        key in state.members,
        handover.is_claiming(game, key),
        game.is_host(key),
        key == state.host,
        game.is_cohost(key),
        bool(state.former_host),
        game.is_closed,
        game.director is not None,
    )


def may(game: HostedGame, key: str) -> list[str]:
    sender = _sender(game, key)
    return [kind for kind in _open_to(_role(game, key)) if not _present_bar(game, sender, kind)]


@cache
def _open_to(role: _Role) -> list[str]:
    return [kind for kind in _LISTED if not _role_bar(role, kind)]


def can_enter(game: HostedGame) -> bool:
    """Whether a newcomer could play, given a seat."""
    return not game.state.closed and game.whole.is_entry_open


def bar(game: HostedGame, key: str, kind: str) -> str | None:
    """The code of the refusal that this browser's message would meet, whatever its fields."""
    return _role_bar(_role(game, key), kind) or _present_bar(game, _sender(game, key), kind)


def _role_bar(role: _Role, kind: str) -> str | None:
    if not role.has_name and kind not in _NAMELESS:
        return None if kind == "leave" and role.is_claiming else "no_name"
    if kind in _ORDERS and not (role.is_host if kind in _REAL_HOST_ONLY else role.has_powers):
        return "host_only"
    if kind in _NOT_FOR_STAND_INS and not (role.is_host or role.is_cohost):
        return "host_only"
    if role.is_host_restored and kind in _REAL_HOST_ONLY:
        return "host_restored"
    if role.is_closed and kind not in _WHEN_CLOSED:
        return "closed"
    if kind in (_CASH_ONLY if role.is_tournament else _TOURNAMENT_ONLY):
        return "tournament" if role.is_tournament else "cash_game"
    return None


def _present_bar(game: HostedGame, sender: _Sender, kind: str) -> str | None:
    if kind in _ORDERS:
        return _order_bar(game, kind)
    if kind in _SEATLESS:
        return _person_bar(game, sender, kind)
    return _player_bar(game, sender, kind)


def _person_bar(game: HostedGame, sender: _Sender, kind: str) -> str | None:
    key, member, _, player = sender
    is_seated = player is not None
    is_asking = member is not None and member.name in game.state.requests
    is_waiting = waiting_list.place_of(game, member) is not None
    match kind:
        case "join" | "wait_for_seat" if is_seated:
            return "already_seated"
        case "join" | "wait_for_seat" if not can_enter(game):
            return "closed" if game.state.closed else "tournament"
        case "join":
            return POINTLESS if is_asking else seat_bar(game, member)
        case "wait_for_seat" if member and member.removed:
            return "removed"
        case "wait_for_seat" if is_waiting:
            return POINTLESS
        case "wait_for_seat":
            return "not_full" if waiting_list.has_seat_for(game, member) else None
        case "reclaim" | "claim_seat" if is_seated or game.is_host(key):
            return "already_here"
        case "leave" if is_asking or is_waiting or handover.is_claiming(game, key):
            return None
        case "mark_paid" if not game.records.evenings:
            return "no_such_debt"
        case _ if member is None or kind in ("claim_seat", "link_seat", "mark_paid"):
            return None
        case "set_name" | "chat" | "reclaim" if member.removed:
            return "removed"
        case "set_name" if members.is_name_fixed(game, member):
            return "name_fixed"
        case "set_name" | "chat" | "reclaim":
            return None
        case "stand_in" if not handover.may_stand_in(game, member):
            return "cannot_stand_in"
        case "stand_in":
            is_early = game.host_away < handover.HOST_AWAY_SECONDS
            return "host_here" if is_early or game.is_host(key) else None
    return _player_bar(game, sender, kind)


def seat_bar(game: HostedGame, member: Member | None = None) -> str | None:
    if game.free_places:
        return None if waiting_list.has_seat_for(game, member) else "seat_held"
    if game.has_many_tables:
        return "field_full"
    return "all_entered" if any(player.place for player, _ in game.entrants()) else "full"


def _player_bar(game: HostedGame, sender: _Sender, kind: str) -> str | None:
    table, (_, member, seat, player) = game.table, sender
    if member is None or player is None:
        return "not_seated"
    if member.removed and kind in _NOT_WHEN_REMOVED:
        return "removed"
    if game.director and kind in _TOURNAMENT_ONLY:
        return _tournament_bar(game, game.director, player, kind)
    if seat is None:
        return "not_seated"
    match kind:
        case _ if kind in _MOVES:
            return "blind" if game.cannot_see_cards(member) else None
        case "leave" if player.leaving or player.place:  # the seat holds their result
            return POINTLESS
        case "leave" if game.director and game.whole.has_begun:  # that only sits one out
            return POINTLESS if player.sitting_out and not member.timed_out else None
        case "sit_out" if player.sitting_out or player.leaving or player.place:
            return POINTLESS
        case "sit_in" if player.leaving or player.place:
            return POINTLESS
        case "sit_in" if not player.sitting_out and (
            game.is_playing(seat) or not any(debt_of(player))
        ):
            return POINTLESS
        case "rebuy" if not chips.rebuy_range(game, member):
            return "no_rebuy"
        case "cancel_rebuy" if not member.rebuy_to:
            return POINTLESS
        case "set_learning" if not game.is_alone(member.name):
            return "not_alone"
        case "next_lesson" if not (game.learner and game.learner.unread):
            return POINTLESS
        case "set_straddle" if not game.state.terms.straddles:
            return "not_allowed"
        case "rabbit" if not game.state.terms.rabbit:
            return "not_allowed"
        case "expose" | "rabbit" if table.in_play:
            return "stale"
        case "expose" | "rabbit" if table.hand_seat(seat) is None:
            return "not_dealt_in"
        case "expose" if None not in game.view.hole_cards[table.hand_seat(seat) or 0]:
            return POINTLESS
        case "rabbit" if game.last.rabbit or not rabbit_cards(table.hand):
            return POINTLESS
    return "blind" if kind == "expose" and game.cannot_see_cards(member) else None


def _tournament_bar(game: HostedGame, whole: Director, player: Player, kind: str) -> str | None:
    table, offer = game.table, game.state.offer
    match kind:
        case "reenter":
            is_open = player.place and whole.is_entry_open
            return None if is_open and whole.reentries_left(player.name) else "no_reentry"
        case "add_on" if game.named(player.name).adds_on:
            return POINTLESS
        case "add_on":
            return None if whole.can_add_on(player.name) else "no_add_on"
        case _ if not player.stack or whole.is_over or whole.is_entry_open:
            return "no_deal"
        case _ if len(game.tables) > 1:
            return "not_final_table"
        case "offer_deal":
            return "no_deal" if offer or game.state.offered_at == game.state.hands else None
        case _ if offer is None or (kind == "accept_deal" and table.in_play):
            return "stale"
    return POINTLESS if kind == "accept_deal" and offer and player.name in offer.accepted else None


def _order_bar(game: HostedGame, kind: str) -> str | None:
    state, whole = game.state, game.whole
    match kind:
        case "start" if state.started:
            return POINTLESS
        case "start" if not presence.can_deal(game):
            return "too_few"
        case "pause" if state.paused:
            return POINTLESS
        case "resume" if not state.paused and not presence.waiting_for(game):
            return POINTLESS
        case "deal" | "time_out" if state.paused:
            return "paused"
        case "time_out" if not dealing.can_time_out(game):
            return "no_time_out"
        case "approve" | "approve_all" if state.closed:
            return "closed"
        case "approve_all" if not state.requests:
            return POINTLESS
        case "set_clock" if not whole.has_begun or whole.is_over:
            return "not_under_way"
        case "end_break" if not tournaments.break_left(game):
            return POINTLESS
        case "play_again" if not whole.is_over:
            return "not_over"
        case "close_table" if state.closed:
            return POINTLESS
        case "reopen_table" if not state.closed:
            return POINTLESS
        case "add_bot" | "fill_seats" if not can_enter(game):
            return "closed" if state.closed else "tournament"
        case "add_bot" | "fill_seats":
            return seat_bar(game)
        case "settle_up" if game.has_hand_in_play:
            return "hand_first"
        case "settle_up" if game.director and whole.has_begun and not whole.is_over:
            return "not_over"
        case "new_season" if state.season_from == state.evening:
            return POINTLESS
    return None
