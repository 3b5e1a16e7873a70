"""The `state` frames of a table. Its parts are encoded once, and kept until they can change."""

from collections.abc import Collection, Sequence

from pydantic_core import to_json

from sidepot.game.view import View
from sidepot.web.common.hand_payloads import last_moves, middle_payload, player_payload, players_of
from sidepot.web.common.responses import Json
from sidepot.web.table.game import own_payloads, table_payloads, tournament_payloads
from sidepot.web.table.game.hosted import HostedGame, Line
from sidepot.web.table.game.rabbit import rabbit_cards
from sidepot.words.voice import Voice


class Frames:
    """Good for as long as nothing happens but the moves and cards of one hand.

    `keys` are the browsers that look at this table. By default they are all that are online.
    """

    def __init__(self, game: HostedGame, keys: Collection[str] | None = None) -> None:
        keys = game.online if keys is None else keys
        self._game, self._voice = game, Voice(game.table.names)
        self._table = _fields(table_payloads.fixed_part(game))
        self._seats = [seat and _fields(seat) for seat in table_payloads.seats(game)]
        self._tournament = tournament_payloads.fixed_part(game)
        self._own = {key: _fields(own_payloads.fixed_part(game, key)) for key in keys}
        seats = {key: game.seat_with_cards(game.state.members.get(key)) for key in keys}
        self._views = {key: game.table.view(at) for key, at in seats.items() if at is not None}
        self._keys = {view.seat: key for key, view in self._views.items()}
        self._ends: dict[str, bytes] = {}
        self._boards: object = None
        self._players: dict[object, bytes] = {}
        self._moves: dict[int, str] = {}
        self._events_seen = 0

    def of_now(
        self, extras: Json, lines: Sequence[Line], played: float, is_running: bool
    ) -> tuple[bytes, dict[str, bytes]]:
        """How every frame starts, and by browser how it ends. `extras` are seen by everyone."""
        game, table = self._game, self._game.table
        view = game.view if table.hand else None
        rabbit = rabbit_cards(table.hand) if game.last.rabbit else None
        middle = middle_payload(view, table.dealt, rabbit, self._voice) if view else {}
        if (boards := middle.get("boards", ())) != self._boards:
            self._boards = boards
            self._ends = {key: self._end(key, middle.get("verdicts")) for key in self._own}
        if tournament := self._tournament:
            clock = tournament_payloads.clock_payload(game, played, is_running)
            tournament = tournament | {"clock": clock}
        changing = _fields(table_payloads.changing_part(game) | extras | {"tournament": tournament})
        hand = (
            b'{"players":[%b],%b}' % (self._players_in(view), _fields(middle)) if view else b"null"
        )
        parts = changing, hand, self._with_calls(), self._table, to_json(lines)
        common = b'{"type":"state","table":{%b,"hand":%b,"seats":[%b],%b},"log":%b,"me":{' % parts
        if actor := self._keys.get(view.to_act if view else None):
            legal = b',"legal":%b}}' % to_json(own_payloads.legal(game))
            return common, self._ends | {actor: self._ends[actor].removesuffix(b"}}") + legal}
        return common, self._ends

    def _end(self, key: str, verdicts: list[Json] | None) -> bytes:
        if key not in self._views:
            return self._own[key] + b"}}"
        cards = own_payloads.cards(self._views[key], self._game, verdicts)
        return b"%b,%b}}" % (self._own[key], _fields(cards))

    def _players_in(self, view: View) -> bytes:
        table, known = self._game.table, self._players
        self._moves = last_moves(self._moves, view.events[self._events_seen :])
        self._events_seen = len(view.events)
        self._players = {
            facts: known.get(facts) or to_json(player_payload(*facts))
            for facts in players_of(view, table.names, table.dealt, self._moves)
        }
        return b",".join(self._players.values())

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
