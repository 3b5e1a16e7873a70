"""How often an address may ask, how many connections it may hold, and what a guest may not do."""

import ipaddress
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final
from urllib.parse import urlsplit

from fastapi.requests import HTTPConnection
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from sidepot.language.phrase import Phrase
from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.requests import check_origin
from sidepot.web.table.config import Config, Rate
from sidepot.web.table.messages import Message
from sidepot.web.table.store import logger

IS_OWNER: Final = "sidepot.is_owner"
"""In a request's scope."""
_HEAVY_RATES: Final = "new_tables", "downloads", "advice"
_HEAVY_LEVELS: Final = "expert", "mixed"
_MOST_ALLOWANCES: Final = 20_000
_PRIVATE_NAMES: Final = ".local", ".localhost", ".lan", ".internal", ".home.arpa"
_PROXY_HEADERS: Final = (
    *("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto"),
    *("x-real-ip", "cf-connecting-ip"),
)
_FROM_OUTSIDE: Final = Phrase(
    "A visitor came through a proxy or from the internet, and so cannot create tables or start "
    "heavy work. Restart with --url to get your private link, or with --trust-guests."
)


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = float(rate.burst)
        self._at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._rate.burst, self._left + (now - self._at) * self._rate.per_second)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Access:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._allowances: dict[tuple[str, str], Allowance] = {}
        self._connections: Counter[str] = Counter()
        self._has_warned = False

    def check_origin(self, connection: HTTPConnection) -> None:
        check_origin(connection, self._config.url or "")

    def is_trusted(self, connection: HTTPConnection) -> bool:
        config = self._config
        if config.trusted == "everyone" or IS_OWNER in connection.scope:
            return True
        if config.trusted == "owner":
            return False
        if (is_outside := _is_from_outside(connection)) and not self._has_warned:
            self._has_warned = True
            logger.warning("%s", _FROM_OUTSIDE.say(config.lang))
        return not is_outside

    def check_owner(self, connection: HTTPConnection) -> None:
        if not self.is_trusted(connection):
            raise RefusedError("owner_only")

    def check_message(self, connection: HTTPConnection, message: Message) -> None:
        """A guest may be a table's host, but cannot ask for a bot that needs a process."""
        if not self.is_trusted(connection):
            given = message.model_dump(exclude_unset=True)
            given |= given.get("terms") or {}
            levels = given.get("level"), given.get("bot_level")
            if given.get("bot") or any(level in _HEAVY_LEVELS for level in levels):
                raise RefusedError("owner_only")

    def count(self, connection: HTTPConnection, what: str = "requests") -> None:
        """Refuse an address that is past one of the rates in `Limits`, and a guest's heavy work."""
        if what in _HEAVY_RATES:
            self.check_owner(connection)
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


class BehindTunnel:
    """Gives a request from the tunnel its visitor's address and scheme.

    Cloudflare sets both headers itself, whereas it only adds to a visitor's `X-Forwarded-For`.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client, server = scope.get("client"), scope.get("server")
        if client and server and client[0] in ("127.0.0.1", server[0]):
            headers = Headers(scope=scope)
            if visitor := headers.get("cf-connecting-ip"):
                scope["client"] = visitor, 0
            if headers.get("x-forwarded-proto") == "https":
                scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        await self._app(scope, receive, send)


def is_on_internet(url: str) -> bool:
    """Unless its address or its name is of a kind that only a private network has."""
    try:
        host = (urlsplit(url).hostname or "").removesuffix(".")
    except ValueError:
        return True
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_PRIVATE_NAMES)


def _is_from_outside(connection: HTTPConnection) -> bool:
    """Through a proxy, under a public name, or from a public address as by a forwarded port."""
    headers = connection.headers
    if any(name in headers for name in _PROXY_HEADERS):
        return True
    with suppress(ValueError):
        address = ipaddress.ip_address(connection.client.host if connection.client else "")
        if (getattr(address, "ipv4_mapped", None) or address).is_global:
            return True
    return is_on_internet(f"//{headers.get('host', '')}")


def _address(connection: HTTPConnection) -> str:
    host = connection.client.host if connection.client else ""
    if ":" in host:
        with suppress(ValueError):
            # A home has a whole IPv6 network, and can pick any address in it.
            address = ipaddress.IPv6Address(host)
            return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), False))
    return host
