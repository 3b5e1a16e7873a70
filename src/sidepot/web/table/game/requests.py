"""Doing what a page asks."""

from typing import Final

from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.config import MAX_CHAT
from sidepot.web.table.game import (
    allowed,
    chips,
    dealing,
    entry,
    handover,
    hosting,
    learning,
    members,
    seating,
    settling,
    tournaments,
    waiting_list,
)
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.names import one_line
from sidepot.web.table.game.state import Member
from sidepot.web.table.messages import (
    AcceptDeal,
    AddOn,
    Chat,
    Deal,
    Expose,
    HostOrder,
    Join,
    MarkPaid,
    Message,
    Move,
    NextLesson,
    Rebuy,
    SeatLink,
    SeatRequest,
    SetLearning,
    SetName,
    SetStraddle,
    SetTopUp,
    SitIn,
    StandIn,
    WaitForSeat,
    Watch,
)

_NAMING: Final = SetName, Join, WaitForSeat
_TIMED: Final = Move, Deal


def is_repeat(game: HostedGame, key: str, message: Message) -> bool:
    member = game.state.members.get(key)
    return member is not None and str(message.id) in member.done


def addressed(game: HostedGame, key: str, message: Message, shown: int | None) -> HostedGame:
    """The game at the table that a message is about: the sender's own, or else the one shown."""
    if not game.has_many_tables:
        return game
    own = None if isinstance(message, HostOrder) else game.table_of(game.state.members.get(key))
    return game.at(shown if own is None else own)


def refuse_early(game: HostedGame, key: str, message: Message) -> None:
    """The usual refusals. They change nothing, so the game need not be read back."""
    if isinstance(message, _TIMED):
        if message.moment != game.moment:  # players often race the dealer
            raise RefusedError(allowed.bar(game, key, message.type) or "stale")
    elif not isinstance(message, _NAMING):
        bar = allowed.bar(game, key, message.type)
        if bar and bar != allowed.POINTLESS:
            raise RefusedError(bar)


def handle(game: HostedGame, key: str, message: Message, waited: float = 0) -> None:
    """Do what the browser with this key asks. After an error the game must be read back.

    It has passed `refuse_early`. The turn has lasted `waited` seconds.
    """
    if isinstance(message, _NAMING) and message.type != "reclaim":
        if message.name is not None:
            members.introduce(game, key, message.name)
        elif key not in game.state.members:
            raise RefusedError("no_name")
    # `introduce` has judged a name already, and accepts one that does not change.
    bar = message.type != "set_name" and allowed.bar(game, key, message.type)
    if bar and bar != allowed.POINTLESS:
        raise RefusedError(bar)
    if not bar:
        _do(game, key, message, waited)
    if member := game.state.members.get(key):
        member.remember(str(message.id))


def _do(game: HostedGame, key: str, message: Message, waited: float) -> None:
    match message:
        case Move():  # first, as most messages are
            dealing.move(game, game.state.members[key], message, waited)
        case SetName(type="reclaim"):
            handover.reclaim(game, key, message.name)
        case SeatLink(type="claim_seat"):
            handover.claim_seat(game, key, message.secret)
        case SeatRequest(type="leave") if handover.is_claiming(game, key):
            del game.state.claims[key]
        case Join():
            seating.join(game, key, message)
        case _:
            _do_as(game, game.state.members[key], message)


def _do_as(game: HostedGame, member: Member, message: Message) -> None:
    match message:
        case SetName() | Join() | Watch() | Move():
            pass
        case SeatLink():
            handover.link_seat(member, message.secret)
        case WaitForSeat():
            waiting_list.add(game, member)
        case MarkPaid():
            settling.mark_paid(game, member, message)
        case StandIn():
            handover.stand_in(game, member)
        case SeatRequest(type="leave"):
            seating.leave(game, member)
        case SeatRequest(type="sit_out"):
            seating.sit_out(game, member)
        case SeatRequest(type="reenter"):
            entry.reenter(game, member)
        case SeatRequest(type="offer_deal"):
            tournaments.offer_deal(game, member)
        case SeatRequest(type="refuse_deal"):
            tournaments.end_offer(game, member)
        case AcceptDeal():
            tournaments.accept_deal(game, member, message.moment)
        case AddOn():
            entry.add_on(game, member)
        case SetLearning():
            learning.set_learning(game, member, message.on)
        case NextLesson():
            learning.next_lesson(game)
        case SetStraddle():
            member.straddles = message.on
        case SeatRequest():
            member.rebuy_to = None
        case SitIn():
            entry.sit_in(game, member, message.wait)
        case Rebuy():
            entry.rebuy(game, member, message.to, message.wait)
        case SetTopUp():
            chips.set_top_up(game, member, message.to)
        case Chat():
            if not 0 < len(text := one_line(message.text)) <= MAX_CHAT:
                raise RefusedError("bad_chat", "text", most=MAX_CHAT)
            game.log("chat", who=member.name, said=text)
        case Expose(type="rabbit"):
            dealing.look_at_rabbit(game, member, message.number)
        case Expose():
            dealing.expose(game, member, message.number)
        case Deal():
            step = dealing.next_step(game)
            if not step or step.kind not in ("deal", "board"):
                raise RefusedError("stale")
        case _:
            hosting.obey(game, member, message)
