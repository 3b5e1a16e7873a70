"""Finished hands: their stored form, their list and their replay."""

from contextlib import suppress
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field
from pydantic_core import to_json

from sidepot.game.hand import Hand
from sidepot.game.view import View
from sidepot.language.phrase import translations
from sidepot.replay import replay as moments_of
from sidepot.rules.state import MAX_SEATS
from sidepot.web.common.hand_payloads import hand_payload, step_payload
from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.responses import Json
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.rabbit import rabbit_cards, rabbit_told
from sidepot.web.table.game.state import FIRST_TABLE, Member
from sidepot.words.hands import faces


class StoredHand(NamedTuple):
    number: int
    text: bytes


class Reader(NamedTuple):
    """Who asks for past hands, which decides the cards that they may know."""

    name: str
    knows_from: int = 1

    @classmethod
    def of(cls, member: Member | None) -> "Reader | None":
        return cls(member.name, member.knows_from) if member else None


class PastHand(BaseModel):
    """The fields are the stored keys."""

    number: int
    dealt_at: Annotated[float, Field(ge=0, lt=2**34)]
    seats: Annotated[int, Field(ge=2, le=MAX_SEATS)]
    button: int | None
    names: tuple[str, ...]
    dealt: tuple[int, ...]
    save: str
    level: int = 0
    """Of a tournament, from 1."""
    tournament: int = 1
    """Which of the table's tournaments it was."""
    rabbit: bool = False
    """Somebody looked at the cards to come."""
    sitting_out: dict[str, int] = {}
    """By name, the stacks of those who had a seat and were not dealt in."""
    table: int = FIRST_TABLE
    prizes: tuple[int, ...] | None = None
    """Those left to win when it was dealt. Earlier versions did not keep them."""
    other_stacks: tuple[int, ...] = ()
    """Of the players at other tables, then."""
    has_bounties: bool = False

    @cached_property
    def hand(self) -> Hand:
        return Hand.from_json(self.save)

    def seat_of(self, reader: Reader | None) -> int | None:
        if reader is None or reader.name not in self.names or self.number < reader.knows_from:
            return None
        return self.names.index(reader.name)

    def view(self, reader: Reader | None) -> View:
        return self.hand.view(self.seat_of(reader))


def read_hand(stored: StoredHand) -> PastHand | None:
    """None if it is damaged."""
    with suppress(ValueError):
        past = PastHand.model_validate_json(stored.text)
        seats = set(past.dealt) & set(range(past.seats))
        counts = len(seats), len(past.dealt), len(set(past.names)), len(past.names)
        is_whole = set(counts) == {len(past.hand.stacks)} and past.hand.is_over
        if is_whole and past.number == stored.number:
            return past
    return None


def last_hand(game: HostedGame) -> StoredHand:
    table, last = game.table, game.last
    past = PastHand(
        number=last.number,
        table=game.number,
        prizes=tuple(last.prizes) or None,
        other_stacks=tuple(last.other_stacks),
        has_bounties=bool(game.state.terms.bounty),
        dealt_at=last.dealt_at,
        seats=len(table.players),
        button=table.button,
        names=table.names,
        dealt=table.dealt,
        save=game.hand.to_json(),
        level=table.level + 1 if table.tournament else 0,
        tournament=game.state.tournaments,
        rabbit=last.rabbit,
        sitting_out={p.name: p.stack for p in table.players if p and p.name not in table.names},
    )
    return StoredHand(past.number, to_json(past))


def summary(stored: StoredHand, reader: Reader | None) -> Json:
    if (past := read_hand(stored)) is None:
        empty: Json = {key: [] for key in ("cards", "board", "boards", "winners")}
        return empty | {
            "number": stored.number,
            "table": None,
            "damaged": True,
            "pot": 0,
            "bomb_pot": 0,
            "net": None,
        }
    view = past.view(reader)
    assert view.result is not None
    return {
        "number": past.number,
        "table": past.table,
        "damaged": False,
        "cards": faces(view.cards),
        "board": faces(view.board),
        "boards": [faces(board) for board in view.boards],
        "bomb_pot": view.setup.bomb_pot,
        "pot": sum(view.result.payouts),
        "winners": [past.names[seat] for seat, won in enumerate(view.result.payouts) if won],
        "net": None if view.seat is None else view.result.net[view.seat],
    }


def replay(stored: StoredHand, reader: Reader | None) -> Json:
    """The hand after each move, as this reader saw it."""
    if (past := read_hand(stored)) is None:
        raise RefusedError("damaged_hand", number=stored.number)
    seat, dealt = past.seat_of(reader), past.dealt
    moments = moments_of(past.hand, seat=seat, names=past.names)
    steps = [step_payload(moment, past.names, dealt) for moment in moments]
    if past.rabbit:
        hand = hand_payload(moments[-1].view, past.names, dealt, rabbit_cards(past.hand))
        lines = list(map(translations, rabbit_told(past.hand)))
        steps.append(steps[-1] | {"hand": hand, "lines": lines, "chances": None})
    return {
        "number": past.number,
        "table": past.table,
        "seats": past.seats,
        "button": past.button,
        "seat": None if seat is None else past.dealt[seat],
        "steps": steps,
    }
