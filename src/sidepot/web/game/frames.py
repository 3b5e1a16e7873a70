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
        seats = {key: own_payloads.seat_with_cards(game, key) for key in game.online}
        self._views = {key: game.table.view(at) for key, at in seats.items() if at is not None}
        self._cards: dict[str, bytes] = {}
        self._boards: object = None

    def of_now(
        self, extras: Json, lines: Sequence[Line], played: float, is_running: bool
    ) -> dict[str, bytes]:
        """By browser. `extras` go into the part that everyone sees."""
        game, table = self._game, self._game.table
        boards = table.hand.boards if table.hand else ()
        if boards != self._boards:
            self._boards, self._cards = boards, dict(self._own)
            for key, view in self._views.items():
                self._cards[key] += b"," + _fields(own_payloads.cards(view, game.view, table))
        tournament = self._tournament and self._tournament | tournament_payloads.times(
            table, played, is_running
        )
        moving = _fields(
            table_payloads.moving(game, self._seats) | extras | {"tournament": tournament}
        )
        common = b'{"type":"state","table":{%b,%b},"log":%b' % (moving, self._table, to_json(lines))
        frames, to_act = {}, game.view.to_act if table.hand else None
        for key, own in self._cards.items():
            turn = b""
            if key in self._views and self._views[key].seat == to_act:
                turn = b',"legal":%b' % to_json(own_payloads.legal(game))
            frames[key] = b'%b,"me":{%b%b}}' % (common, own, turn)
        return frames


def _fields(payload: Json) -> bytes:
    """Without the braces, so that parts can be joined."""
    return to_json(payload)[1:-1]
