"""Finished hands: their stored form, their replay and their download."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal, TypeAlias

from pydantic import BaseModel

from sidepot.game import events
from sidepot.game.hand import Hand
from sidepot.game.view import View
from sidepot.history import Record, record_of, to_phhs, to_pokerstars
from sidepot.history.records.numbers import game_number
from sidepot.web.game.dealing import is_runout
from sidepot.web.game.log import narrate
from sidepot.web.game.payloads import Json, chances, faces, hand_payload
from sidepot.web.game.state import HostedGame
from sidepot.web.refusals import both
from sidepot.words.voice import Voice

FileForm: TypeAlias = Literal["phh", "pokerstars"]


class PastHand(BaseModel):
    number: int
    dealt_at: float
    seats: int
    button: int | None
    names: tuple[str, ...]
    dealt: tuple[int, ...]
    save: str
    level: int = 0
    """Of a tournament, from 1."""

    def seat_of(self, name: str | None) -> int | None:
        return self.names.index(name) if name in self.names else None

    def view(self, name: str | None) -> View:
        return Hand.from_json(self.save).view(self.seat_of(name))


def last_hand(game: HostedGame) -> PastHand:
    table = game.table
    return PastHand(
        number=table.hands_dealt,
        dealt_at=game.state.dealt_at,
        seats=len(table.players),
        button=table.button,
        names=table.names,
        dealt=table.dealt,
        save=game.hand.to_json(),
        level=table.level + 1 if table.tournament else 0,
    )


def summary(past: PastHand, name: str | None) -> Json:
    view = past.view(name)
    assert view.result is not None
    return {
        "number": past.number,
        "cards": faces(view.cards),
        "board": faces(view.board),
        "pot": sum(view.result.payouts),
        "winners": [past.names[seat] for seat, won in enumerate(view.result.payouts) if won],
        "net": None if view.seat is None else view.result.net[view.seat],
    }


def replay(past: PastHand, name: str | None) -> Json:
    """The hand after each move, as the player called `name` saw it."""
    seat, told, steps = past.seat_of(name), 0, []
    for hand in _moments(Hand.from_json(past.save)):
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


def written(past: PastHand, name: str | None, form: FileForm, place: int, table_id: str) -> str:
    """A hand for a download, in which it has this place, counted from 1."""
    record = _record(past, name, game_number(table_id))
    return "".join(to_phhs([record], first=place)) if form == "phh" else to_pokerstars(record)


def _record(past: PastHand, name: str | None, game: str) -> Record:
    played = datetime.fromtimestamp(past.dealt_at, UTC)
    record = record_of(
        past.view(name),
        names=past.names,
        id=str(past.number),
        table=f"Sidepot {game}",
        time=played,
        tournament=game if past.level else "",
    )
    seats = {"seats": [seat + 1 for seat in past.dealt], "seat_count": past.seats}
    level = {"level": past.level} if past.level else {}
    return replace(record, details={**record.details, **seats, **level})
