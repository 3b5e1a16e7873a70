"""What only one browser sees: `me` in a frame."""

from typing import Final

from sidepot.cards import Card
from sidepot.cards.ranking import card_set, value_of
from sidepot.game.legal import Legal
from sidepot.game.view import View
from sidepot.language.phrase import Phrase, translations
from sidepot.web.common.hand_payloads import verdicts
from sidepot.web.common.refusals import Text, said
from sidepot.web.common.responses import Json
from sidepot.web.table.game import allowed, chips, entry, explanations, handover, learning, seating
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.state import Member
from sidepot.words.hands import faces, holding_name
from sidepot.words.pots import named_in
from sidepot.words.voice import Voice

_PRESETS: Final = (0.5, 0.75, 1)
_NAMED: Final[dict[int | tuple[int, ...], Text]] = {}
_CANNOT_JOIN: Final = {
    "full": said("full"),
    "seat_held": said("seat_held"),
    "all_entered": said("all_entered"),
    "field_full": said("field_full"),
    "closed": said("closed"),
    "tournament": translations(Phrase("Entry to this tournament is closed.")),
}
_NOTICES: Final = {
    "asking": Phrase("You have asked the host for a seat."),
    "declined": Phrase("The host has turned down your request for a seat."),
    "too_late": Phrase("Your request has lapsed: there is no seat to give now."),
    "lapsed": Phrase("A seat was held for you, but the time to take it has run out."),
    "removed": Phrase("The host has removed you. You can watch, but not chat."),
    "claiming": Phrase("You have asked the host for your name and seat. Tell them your code."),
    "claim_declined": Phrase("The host has not given you that name."),
    "replaced": Phrase("Your name and seat have been given to another device."),
}


def fixed_part(shown: HostedGame, key: str) -> Json:
    """The part that no move within a hand can change. Only `seat` is about the table shown."""
    member, claim = shown.state.members.get(key), shown.state.claims.get(key)
    game, player = shown.of(member), shown.entrant(member)
    seat, status = game.seat_of(member), claim.status if claim else _status(game, member)
    is_cash, moved = not game.director, member and member.moved
    why_not = None if player else allowed.bar(game, key, "join")
    rebuy = chips.rebuy_range(game, member) if member and seat is not None and is_cash else None
    owes = entry.owed(game, member) if member else None
    return {
        "name": member and member.name,
        "seat": seat if game is shown else None,
        "table": None if seat is None else game.number,
        "entered": player is not None,
        "place": player and player.place,
        "prize": player.prize if player else 0,
        "bounties": player.bounties if player else 0,
        "moved": moved and {"n": moved.n, "from": moved.left, "to": moved.to, "text": moved.text},
        "is_host": game.is_host(key),
        "may_stand_in": handover.may_stand_in(game, member),
        "may": allowed.may(game, key),
        "status": status,
        "notice": translations(_NOTICES[status]) if status in _NOTICES else None,
        "cannot_join": _CANNOT_JOIN.get(why_not or ""),
        "needs_approval": player is None and seating.needs_approval(game, key),
        "claim_code": claim.code if claim and status == "claiming" else None,
        "buy_in": chips.buy_in(game, member)._asdict() if seat is None and is_cash else None,
        "rebuy": rebuy and {"least": rebuy.least, "most": rebuy.most},
        "owes": owes._asdict() if owes and any(owes) else None,
        "reentries_left": game.director.reentries_left(player.name)
        if game.director and player
        else 0,
        "teaching": learning.payload(game, member),
        "rebuying": bool(member and member.rebuy_to),
        "top_up": member.top_up if member and seat is not None else 0,
        "blind": bool(
            member and seat is not None and game.is_playing(seat) and game.cannot_see_cards(member)
        ),
    }


def _status(game: HostedGame, member: Member | None) -> str | None:
    if member is None:
        return None
    if member.name in game.state.requests:
        return "asking"
    if member.invited and not allowed.bar(game, game.key_of(member), "join"):
        return "invited"
    return member.turned_down or (member.removed and "removed")


def cards(own: View, game: HostedGame, public: list[Json] | None) -> Json:
    """`own` is the seat's view from any moment of this hand. `public` are a watcher's verdicts."""
    now, table, hole = game.view, game.table, own.cards
    holdings = [_named(hole + board) for board in now.boards]
    seen: Json = {"cards": faces(hole), "holding": holdings[0], "holdings": holdings}
    if (result := now.result) and any(own.seat in pot.eligible for pot in result.pots):
        voice = Voice(table.names, own.seat)
        is_named = any(own.seat in named_in(result, pot) for pot in range(len(result.pots)))
        seen["verdicts"] = verdicts(result, voice, table.dealt) if is_named else public
    return seen


def _named(cards: tuple[Card, ...]) -> Text:
    """Hands of equal value have one name, and there are only some thousands of values."""
    value = value_of(card_set(cards)) if cards[2:] else (cards[0].rank, cards[1].rank)
    if value not in _NAMED:
        _NAMED[value] = translations(holding_name(cards))
    return _NAMED[value]


def legal(game: HostedGame) -> Json:
    """For the seat to act."""
    view, hand = game.view, game.hand
    offered = view.legal
    payload = dict(zip(Legal._fields, offered, strict=True))
    seat = payload.pop("seat")  # it counts within the hand
    return payload | {
        "raise_rule": explanations.raise_rule(game),
        "beaten": offered.can_muck and hand.is_beaten,
        "all_in_to": hand.all_in_to(seat or 0),
        "presets": list(map(view.pot_sized, _PRESETS)) if offered.min_raise_to else [],
    }
