"""Who may ask what."""

from typing import Final

from sidepot.web.config import MAX_CHAT
from sidepot.web.game import dealing, handover, hosting, seating
from sidepot.web.game.names import one_line
from sidepot.web.game.state import HostedGame, Member
from sidepot.web.messages import (
    Chat,
    Deal,
    Expose,
    Join,
    Message,
    Move,
    SeatLink,
    SeatRequest,
    SetName,
    StandIn,
)
from sidepot.web.refusals import RefusedError

_REMEMBERED: Final = 16


def is_repeat(game: HostedGame, key: str, message: Message) -> bool:
    member = game.state.members.get(key)
    return member is not None and message.id in member.done


def handle(
    game: HostedGame, key: str, message: Message, waited: float = 0, host_away: float = 0
) -> None:
    """Do what the browser with this key asks. After an error the game must be read back.

    The turn has lasted `waited` seconds, and the table has been without a host for `host_away`.
    """
    if isinstance(message, SetName | Join) and message.name is not None:
        seating.introduce(game, key, message.name)
    elif isinstance(message, SeatLink) and message.type == "claim_seat":
        handover.claim_seat(game, key, message.secret)
    member, is_host = game.state.members.get(key), game.is_host(key)
    if member is None:
        raise RefusedError("no_name")
    match message:
        case SetName() | SeatLink(type="claim_seat"):
            pass
        case SeatLink(secret=secret):
            handover.link_seat(member, secret)
        case StandIn():
            handover.stand_in(game, member, host_away)
        case Join(seat=seat):
            seating.join(game, member, seat, is_host)
        case SeatRequest(type=wish):
            getattr(seating, wish)(game, member)
        case Chat(text=text):
            _chat(game, member, one_line(text))
        case Move():
            dealing.move(game, member, message, waited)
        case Expose(number=number):
            dealing.expose(game, member, number)
        case _ if not is_host:
            raise RefusedError("host_only")
        case Deal(moment=moment):
            step = dealing.next_step(game)
            if game.state.paused:
                raise RefusedError("paused")
            if moment != game.moment or step is None or step.kind not in ("deal", "board"):
                raise RefusedError("stale")
        case _:
            hosting.obey(game, key, message)
    member.done = [*member.done, message.id][-_REMEMBERED:]


def _chat(game: HostedGame, member: Member, text: str) -> None:
    if member.removed:
        raise RefusedError("removed")
    if not 0 < len(text) <= MAX_CHAT:
        raise RefusedError("bad_chat", most=MAX_CHAT)
    game.log("chat", who=member.name, said=text)
