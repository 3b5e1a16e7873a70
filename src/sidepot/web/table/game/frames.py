"""The `state` frames of a table. Its parts are encoded once, and kept until they can change."""

from collections.abc import Sequence

from pydantic_core import to_json

from sidepot.web.common.responses import Json
from sidepot.web.table.game import own_payloads, table_payloads, tournament_payloads
from sidepot.web.table.game.state import HostedGame, Line


class Frames:
    """Good for as long as nothing happens but the moves and cards of one hand."""

    def __init__(self, game: HostedGame) -> None:
        self._game = game
        self._table = _fields(table_payloads.standing(game))
        self._seats = [seat and _fields(seat) for seat in table_payloads.seats(game)]
        self._tournament = tournament_payloads.standing(game)
        self._own = {key: _fields(own_payloads.standing(game, key)) for key in game.online}
        seats = {key: game.seat_with_cards(game.state.members.get(key)) for key in game.online}
        self._views = {key: game.table.view(at) for key, at in seats.items() if at is not None}
        self._keys = {view.seat: key for key, view in self._views.items()}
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
        moving = _fields(table_payloads.moving(game) | extras | {"tournament": tournament})
        parts = moving, self._with_calls(), self._table, to_json(lines)
        common = b'{"type":"state","table":{%b,"seats":[%b],%b},"log":%b,"me":{' % parts
        frames = {key: b"".join((common, own, b"}}")) for key, own in self._cards.items()}
        if actor := self._keys.get(game.view.to_act if table.hand else None):
            legal = to_json(own_payloads.legal(game))
            frames[actor] = b'%b%b,"legal":%b}}' % (common, self._cards[actor], legal)
        return frames

    def _with_calls(self) -> bytes:
        calls = table_payloads.calls(self._game)
        return b",".join(
            [
                b'{%b,"call":%b}' % (seat, b"%d" % calls[at] if at in calls else b"null")
                if seat
                else b"null"
                for at, seat in enumerate(self._seats)
            ]
        )


def _fields(payload: Json) -> bytes:
    """Without the braces, so that parts can be joined."""
    return to_json(payload)[1:-1]
