"""Who is asking, from where, and how often."""

import hashlib
import re
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.requests import HTTPConnection
from starlette.requests import ClientDisconnect

from sidepot.web.config import MAX_MESSAGE, Allowance, Config, Rate
from sidepot.web.refusals import RefusedError

COOKIE: Final = "sidepot"
_TOKEN: Final = re.compile(r"[A-Za-z0-9_-]{43}")
_YEAR: Final = 365 * 24 * 3600
_MOST_ALLOWANCES: Final = 20_000


def give_token(request: Request, response: Response) -> None:
    """A browser's token stays in a cookie, which no script can read and no link carries."""
    token = request.cookies.get(COOKIE, "")
    response.set_cookie(
        COOKIE,
        token if _TOKEN.fullmatch(token) else secrets.token_urlsafe(32),
        max_age=_YEAR,
        httponly=True,
        samesite="lax",  # a link opened from a chat must still bring it
        secure=request.url.scheme == "https",
    )


def key_of(connection: HTTPConnection) -> str:
    """The digest of the token, which is all that the server keeps of it."""
    token = connection.cookies.get(COOKIE, "")
    if not _TOKEN.fullmatch(token):
        raise RefusedError("no_cookie")
    return hashlib.sha256(token.encode()).hexdigest()


async def body_of(request: Request, most: int = MAX_MESSAGE) -> bytes:
    body = b""
    with suppress(ClientDisconnect):
        async for piece in request.stream():
            body += piece
            if len(body) > most:
                raise RefusedError("too_large", most=most)
        return body
    raise RefusedError("malformed", why="the request was cut short")


class Access:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._allowances: dict[tuple[str, str], Allowance] = {}
        self._connections: Counter[str] = Counter()

    def check_origin(self, connection: HTTPConnection) -> None:
        origin = connection.headers.get("origin", "").lower()
        host = connection.headers.get("host", "").lower()
        url = urlsplit(self._config.url or "")
        own = f"http://{host}", f"https://{host}", f"{url.scheme}://{url.netloc}".lower()
        if origin not in own:
            raise RefusedError("wrong_origin")

    def count(self, connection: HTTPConnection, what: str = "requests") -> None:
        """Refuse an address that is past one of the rates in `Limits`."""
        key = _address(connection), what
        if key not in self._allowances:
            if len(self._allowances) >= _MOST_ALLOWANCES:
                del self._allowances[next(iter(self._allowances))]
            rate: Rate = getattr(self._config.limits, what)
            self._allowances[key] = Allowance(rate)
        if not self._allowances[key].take():
            raise RefusedError("too_fast")

    @contextmanager
    def admit(self, connection: HTTPConnection) -> Iterator[None]:
        limits = self._config.limits
        counts = {
            "all": limits.connections,
            f"address {_address(connection)}": limits.connections_per_address,
        }
        for name, most in counts.items():
            if self._connections[name] >= most:
                raise RefusedError("too_many_connections", most=most)
        self._connections.update(counts.keys())
        try:
            yield
        finally:
            for name in counts:
                self._connections[name] -= 1
                if not self._connections[name]:
                    del self._connections[name]


def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
