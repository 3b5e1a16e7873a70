"""One open page. Sending to it never waits, so it cannot hold up its table."""

import asyncio
from collections import deque

from fastapi import WebSocket, WebSocketDisconnect


class Client:
    def __init__(self, socket: WebSocket, key: str, most_unsent: int) -> None:
        self.key = key
        self.dropped = asyncio.Event()
        """Set when the page has fallen too far behind, or has gone."""
        self._socket, self._most_unsent = socket, most_unsent
        self._unsent: deque[bytes] = deque()
        self._has_frames = asyncio.Event()
        self._is_dismissed = False

    def send(self, frame: bytes) -> None:
        if len(self._unsent) >= self._most_unsent:
            self.dropped.set()
        if not self.dropped.is_set():
            self._unsent.append(frame)
            self._has_frames.set()

    def dismiss(self, frame: bytes) -> None:
        """Send this, and then hang up."""
        self.send(frame)
        self._is_dismissed = True

    async def deliver(self) -> None:
        try:
            while (self._unsent or not self._is_dismissed) and await self._has_frames.wait():
                self._has_frames.clear()
                while self._unsent:
                    await self._socket.send_text(self._unsent.popleft().decode())
        except (WebSocketDisconnect, RuntimeError, OSError):
            self.dropped.set()
