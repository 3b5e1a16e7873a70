"""Timing out and counting the sockets that are not WebSockets, which Uvicorn does not do.

Each is an open file, so without this a few hundred silent ones would shut everybody out.
"""

import asyncio
from collections.abc import Iterator

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from sidepot.web.table.config import Limits


def limited_protocol(limits: Limits) -> type[asyncio.Protocol]:
    # Both hold each socket's timer, the oldest first.
    asking: dict[HttpToolsProtocol, asyncio.TimerHandle] = {}
    answered: dict[HttpToolsProtocol, asyncio.TimerHandle] = {}

    def oldest_first() -> Iterator[HttpToolsProtocol]:
        yield from asking
        yield from answered

    def forget(socket: HttpToolsProtocol) -> None:
        if timer := asking.pop(socket, None) or answered.pop(socket, None):
            timer.cancel()

    def drop(socket: HttpToolsProtocol) -> None:
        forget(socket)
        socket.transport.abort()

    class LimitedProtocol(HttpToolsProtocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            if len(asking) + len(answered) >= limits.http_sockets:
                drop(next(oldest_first()))
            self._await_request()

        def on_message_complete(self) -> None:
            super().on_message_complete()
            if self.cycle and not self.cycle.response_complete:
                forget(self)
                answered[self] = self.loop.call_later(limits.answer_seconds, drop, self)

        def on_response_complete(self) -> None:
            super().on_response_complete()
            self._await_request()

        def handle_websocket_upgrade(self) -> None:
            forget(self)
            super().handle_websocket_upgrade()

        def connection_lost(self, exc: Exception | None) -> None:
            forget(self)
            super().connection_lost(exc)

        def _await_request(self) -> None:
            forget(self)
            asking[self] = self.loop.call_later(limits.request_seconds, drop, self)

    return LimitedProtocol
