"""The `state` frames of a table. Its parts are encoded once, and kept until they can change."""

from collections.abc import Sequence

from pydantic_core import to_json

from sidepot.web.game import own_payloads, table_payloads, tournament_payloads
from sidepot.web.game.payloads import Json
from sidepot.web.game.state import HostedGame, Line


class Frames:
    """Good for as long as nothing happens but the moves and cards of one hand."""

    def __init__(self, game: HostedGame) -> None:
        self._game = game
        self._table = _fields(table_payloads.standing(game))
        self._seats = table_payloads.seats(game)
        self._tournament = tournament_payloads.standing(game)
        self._own = {key: _fields(own_payloads.standing(game, key)) for key in game.online}
        self._seat_of = {key: own_payloads.seat_with_cards(game, key) for key in game.online}
        self._cards: dict[str, bytes] = {}
        self._boards: object = None

    def of_now(
        self, extras: Json, lines: Sequence[Line], played: float, is_running: bool
    ) -> dict[str, bytes]:
        """By browser. `extras` go into the part that everyone sees."""
        game, table = self._game, self._game.table
        boards = table.hand.boards if table.hand else ()
        if boards != self._boards:
            self._boards, self._cards = boards, {}
            for key, seat in self._seat_of.items():
                cards = seat is not None and _fields(own_payloads.cards(table, seat))
                self._cards[key] = b"%b,%b" % (self._own[key], cards) if cards else self._own[key]
        tournament = self._tournament and self._tournament | tournament_payloads.times(
            table, played, is_running
        )
        moving = _fields(
            table_payloads.moving(game, self._seats) | extras | {"tournament": tournament}
        )
        common = b'{"type":"state","table":{%b,%b},"log":%b' % (moving, self._table, to_json(lines))
        frames, to_act = {}, table.to_act
        for key, own in self._cards.items():
            turn = b""
            if to_act is not None and self._seat_of[key] == to_act:
                turn = b',"legal":%b' % to_json(own_payloads.legal(table, to_act))
            frames[key] = b'%b,"me":{%b%b}}' % (common, own, turn)
        return frames


def _fields(payload: Json) -> bytes:
    """Without the braces, so that parts can be joined."""
    return to_json(payload)[1:-1]
