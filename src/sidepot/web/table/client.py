"""One open page. Sending to it never waits, so it cannot hold up its table."""

from typing import Any, cast

from fastapi import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import OPEN


class DirectProtocol(WebSocketsSansIOProtocol):
    """Lets a `Client` write to the socket itself.

    Through ASGI each frame needs a task to wake and send it, which is a fifth of a move's cost.
    """

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            cast(dict[str, Any], self.scope)["sidepot.protocol"] = self


class Client:
    def __init__(self, socket: WebSocket, key: str, most_unsent: int) -> None:
        self.key, self._most_unsent = key, most_unsent
        self._protocol: DirectProtocol = socket.scope["sidepot.protocol"]

    @property
    def _is_open(self) -> bool:
        return self._protocol.conn.state is OPEN and not self._protocol.transport.is_closing()

    def send(self, frame: bytes) -> None:
        """A page that has fallen too far behind is dropped."""
        transport = self._protocol.transport
        if not self._is_open:
            return
        if transport.get_write_buffer_size() > self._most_unsent:
            transport.abort()
        else:
            transport.write(Frame(Opcode.TEXT, frame).serialize(mask=False))

    def dismiss(self, frame: bytes) -> None:
        """Send this, and then hang up."""
        self.send(frame)
        if self._is_open:
            self._protocol.shutdown()
