"""Running the table's server, and finding the address to share."""

import gc
import ipaddress
import re
import socket
import sys
from contextlib import suppress
from dataclasses import replace
from typing import Final
from urllib.parse import urlsplit

import ifaddr

from sidepot.errors import SetupError
from sidepot.language.phrase import Phrase
from sidepot.web.common.requests import MAX_MESSAGE
from sidepot.web.common.serving import Server
from sidepot.web.table.app import create_app
from sidepot.web.table.client import DirectProtocol
from sidepot.web.table.config import Config, Limits
from sidepot.web.table.sockets import limited_protocol
from sidepot.web.table.store import Store

_OWN_FILES: Final = 32
_USUAL_PORTS: Final = {"http": 80, "https": 443}
_HOST: Final = re.compile(r"[a-z0-9._:-]{1,253}")
_BAD_URL: Final = Phrase(
    '--url takes a site without a path, such as https://poker.example.com, not "{url}"'
)


def checked_url(url: str) -> str:
    """As a browser writes it in `Origin`."""
    with suppress(ValueError):
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        is_bare = parts.path in ("", "/") and not (parts.query or parts.fragment or "@" in url)
        if parts.scheme in _USUAL_PORTS and _HOST.fullmatch(host) and is_bare and port != 0:
            host = f"[{host}]" if ":" in host else host
            ending = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
            return f"{parts.scheme}://{host}{ending}"
    raise SetupError(_BAD_URL(url=url[:80]))


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_url(bound: str, port: int) -> str:
    """Where this computer reaches a server that is bound to this address."""
    return url_of("127.0.0.1" if ipaddress.ip_address(bound).is_unspecified else bound, port)


def shared_hosts(bound: str) -> list[str]:
    """Where other devices can reach a server bound to this address, the likeliest first."""
    address = ipaddress.ip_address(bound)
    if not address.is_unspecified:
        return [] if address.is_loopback else [bound]
    # Read from the interfaces, so that nothing is sent anywhere.
    own = [
        ipaddress.ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [str(each) for each in own if not each.is_loopback and not each.is_link_local]
    # Home networks are mostly 192.168, and containers' bridges 172.
    return sorted(
        usable, key=lambda host: (not host.startswith("192.168."), host.startswith("172."))
    )


def within_open_files(limits: Limits) -> Limits:
    """These limits, lowered to what the system allows once asked for more. A socket is a file."""
    if sys.platform == "win32":
        return limits
    import resource

    wanted = limits.connections
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return limits
    raised = 2 * wanted if hard == resource.RLIM_INFINITY else min(2 * wanted, hard)
    if soft < raised:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
    # A quarter is for pages that are loading, and for telling latecomers why they are refused.
    quarter = max(1, (soft - _OWN_FILES) // 4)
    return replace(
        limits, connections=min(wanted, 3 * quarter), http_sockets=min(limits.http_sockets, quarter)
    )


def make_server(config: Config, store: Store) -> Server:
    return Server(
        create_app(config, store),
        http=limited_protocol(config.limits),
        ws=DirectProtocol,
        proxy_headers=not config.is_tunnelled,
        # A message a little too large is told so. A far larger one is cut off unread.
        ws_max_size=4 * MAX_MESSAGE,
        ws_per_message_deflate=False,
    )


def run(config: Config, store: Store, listener: socket.socket) -> None:
    server = make_server(config, store)
    # A thread that is counting chances gives way to the games sooner.
    sys.setswitchinterval(0.001)
    # With thousands of connections a full collection is a pause that every table feels.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    server.run_until_stopped(listener)
