"""How often an address may ask, and how many connections it may hold."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from fastapi.requests import HTTPConnection

from sidepot.web.common.refusals import RefusedError
from sidepot.web.common.requests import check_origin
from sidepot.web.table.config import Allowance, Config, Rate

_MOST_ALLOWANCES: Final = 20_000


class Access:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._allowances: dict[tuple[str, str], Allowance] = {}
        self._connections: Counter[str] = Counter()

    def check_origin(self, connection: HTTPConnection) -> None:
        check_origin(connection, self._config.url or "")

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
