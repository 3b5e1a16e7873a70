"""Reading a request: where it comes from, its body, and its JSON."""

from contextlib import suppress
from typing import Annotated, Final, TypeAlias, TypeVar
from urllib.parse import urlsplit

from fastapi import Request
from fastapi.requests import HTTPConnection
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from starlette.requests import ClientDisconnect

from sidepot.rules.state import MAX_SEATS
from sidepot.web.common.refusals import RefusedError

MAX_MESSAGE: Final = 4096

T = TypeVar("T")
Seat: TypeAlias = Annotated[int, Field(ge=0, lt=MAX_SEATS)]


async def body_of(request: Request, most: int = MAX_MESSAGE) -> bytes:
    body = b""
    with suppress(ClientDisconnect):
        async for piece in request.stream():
            body += piece
            if len(body) > most:
                raise RefusedError("too_large", most=most)
        return body
    raise RefusedError("malformed", why="the request was cut short")


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


def read(
    form: TypeAdapter[T], text: str | bytes, most: int = MAX_MESSAGE, *, is_tagged: bool = False
) -> T:
    data = text.encode() if isinstance(text, str) else text
    if len(data) > most:
        raise RefusedError("too_large", most=most)
    try:
        return form.validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        # A tagged message's place begins with its type, and a union adds the name of its member.
        place = first["loc"][is_tagged:]
        field = ".".join(str(p) for at, p in enumerate(place) if not at or isinstance(p, int))[:40]
        why = f"{field}: {first['msg']}" if field else first["msg"]
        raise RefusedError("malformed", field, why=why[:120]) from None


def check_origin(connection: HTTPConnection, public_url: str = "") -> None:
    origin = connection.headers.get("origin", "").lower()
    host = connection.headers.get("host", "").lower()
    url = urlsplit(public_url)
    own = f"http://{host}", f"https://{host}", f"{url.scheme}://{url.netloc}".lower()
    if origin not in own:
        raise RefusedError("wrong_origin")
