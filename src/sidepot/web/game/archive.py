"""Finished hands: their stored form, their replay and their download."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import BaseModel, Field
from pydantic_core import to_json

from sidepot.game import events
from sidepot.game.hand import Hand
from sidepot.game.view import View
from sidepot.history import Record, record_of, to_phhs, to_pokerstars
from sidepot.history.records.numbers import game_number
from sidepot.rules.state import MAX_SEATS
from sidepot.web.game.dealing import is_runout
from sidepot.web.game.log import narrate
from sidepot.web.game.payloads import Json, chances, faces, hand_payload
from sidepot.web.game.state import HostedGame
from sidepot.web.refusals import RefusedError, both
from sidepot.words.voice import Voice

FileForm: TypeAlias = Literal["phh", "pokerstars"]


class StoredHand(NamedTuple):
    number: int
    text: bytes


class Reader(NamedTuple):
    """Who asks for past hands, which decides the cards that they may know."""

    name: str
    knows_from: int = 1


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
    table = game.table
    past = PastHand(
        number=table.hands_dealt,
        dealt_at=game.state.dealt_at,
        seats=len(table.players),
        button=table.button,
        names=table.names,
        dealt=table.dealt,
        save=game.hand.to_json(),
        level=table.level + 1 if table.tournament else 0,
    )
    return StoredHand(past.number, to_json(past))


def summary(stored: StoredHand, reader: Reader | None) -> Json:
    if (past := read_hand(stored)) is None:
        empty: Json = {key: [] for key in ("cards", "board", "boards", "winners")}
        return empty | {
            "number": stored.number,
            "damaged": True,
            "pot": 0,
            "bomb_pot": 0,
            "net": None,
        }
    view = past.view(reader)
    assert view.result is not None
    return {
        "number": past.number,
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
    seat, told, steps = past.seat_of(reader), 0, []
    for hand in _moments(past.hand):
        view = hand.view(seat)
        if lines := [both(fact) for fact, _ in narrate(view, told, Voice(past.names, seat))]:
            steps.append(
                {
                    "hand": hand_payload(view, past.names, past.dealt),
                    "lines": lines,
                    "chances": chances(view, past.dealt) if is_runout(hand) else None,
                }
            )
        told = len(view.events)
    return {
        "number": past.number,
        "seats": past.seats,
        "button": past.button,
        "seat": None if seat is None else past.dealt[seat],
        "steps": steps,
    }


def _moments(ended: Hand) -> Iterator[Hand]:
    hand = Hand(**ended.setup.arguments(), manual_deal=True, showdown="manual")
    for seat, cards in enumerate(ended.hole_cards):
        hand.deal_hole(seat, cards)
    yield hand
    # What follows from a move is logged with it, so the next event is always the next move.
    while len(hand.events) < len(ended.events):
        match ended.events[len(hand.events)]:
            case events.Folded():
                hand.fold()
            case events.Checked() | events.Called():
                hand.check_or_call()
            case events.Raised(to=amount):
                hand.raise_to(amount)
            case events.Burned():
                board = ended.events[len(hand.events) + 1]
                assert isinstance(board, events.BoardDealt)
                hand.deal_board(board.cards)
            case events.Showed(seat) if hand.is_over:
                hand.expose(seat)
            case events.Showed():
                hand.show()
            case _:
                hand.muck()
        yield hand


def written(
    past: PastHand, reader: Reader | None, form: FileForm, place: int, table_id: str
) -> str:
    """A hand for a download, in which it has this place, counted from 1."""
    record = _record(past, reader, game_number(table_id))
    return "".join(to_phhs([record], first=place)) if form == "phh" else to_pokerstars(record)


def _record(past: PastHand, reader: Reader | None, game: str) -> Record:
    played = datetime.fromtimestamp(past.dealt_at, UTC)
    record = record_of(
        past.view(reader),
        names=past.names,
        id=str(past.number),
        table=f"Sidepot {game}",
        time=played,
        tournament=game if past.level else "",
    )
    seats = {"seats": [seat + 1 for seat in past.dealt], "seat_count": past.seats}
    level = {"level": past.level} if past.level else {}
    return replace(record, details={**record.details, **seats, **level})
