"""A page's WebSocket, from the handshake to the end."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final, TypeAlias

from fastapi import WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from sidepot.web.common.cookie import key_of
from sidepot.web.common.refusals import RefusedError, refusal
from sidepot.web.common.requests import read
from sidepot.web.table.access import Access, Allowance
from sidepot.web.table.client import Client
from sidepot.web.table.config import Limits
from sidepot.web.table.messages import MESSAGE, Chat, Message, id_in
from sidepot.web.table.room import Room
from sidepot.web.table.rooms import Rooms

POLICY_VIOLATION: Final = 1008
_MOST_FAULTS: Final = 50
_Check: TypeAlias = Callable[[Message], None]


async def attend(socket: WebSocket, table_id: str, rooms: Rooms, access: Access) -> None:
    try:
        access.check_origin(socket)
    except RefusedError:
        await socket.close(POLICY_VIOLATION)  # before the handshake, this is a 403
        return
    limits = rooms.config.limits
    with suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        try:
            access.count(socket)
            client = Client(socket, key_of(socket), limits.unsent_bytes, rooms.outbox)
            with access.admit(socket):
                async with rooms.visit(table_id) as room:
                    await _converse(client, room, limits, partial(access.check_message, socket))
        except RefusedError as error:
            await socket.send_text(to_json(refusal(error) | {"final": True}).decode())
        with suppress(RuntimeError):  # it is closed already
            await asyncio.wait_for(socket.close(POLICY_VIOLATION), 1)


async def _converse(client: Client, room: Room, limits: Limits, check: _Check) -> None:
    await room.enter(client)
    try:
        # As a task, so that each message does not pass down through the framework's frames.
        await asyncio.create_task(_listen(client, room, limits, check))
    finally:
        await room.exit(client)


async def _listen(client: Client, room: Room, limits: Limits, check: _Check) -> None:
    messages, chat = Allowance(limits.messages), Allowance(limits.chat)
    faults = 0
    while faults < _MOST_FAULTS and (text := await client.receive()) is not None:
        message = None
        try:
            is_allowed = messages.take()
            message = None if text == "ping" else read(MESSAGE, text, is_tagged=True)
            if not is_allowed or (isinstance(message, Chat) and not chat.take()):
                raise RefusedError("too_fast")
            if message:
                check(message)
        except RefusedError as error:
            faults += 1
            client.send(to_json(refusal(error) | {"id": message.id if message else id_in(text)}))
            await asyncio.sleep(0.01)
        else:
            faults = max(0, faults - 1)
            if message is None:
                client.send(b'{"type":"pong"}')
            else:
                await room.receive(client, message)
