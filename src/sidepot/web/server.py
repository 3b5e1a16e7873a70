"""Listening, running a server, and finding the address to share."""

import gc
import ipaddress
import os
import signal
import socket
import sys
from collections.abc import Generator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from threading import current_thread, main_thread
from typing import Any, Final
from urllib.parse import urlsplit

import ifaddr
import uvicorn
from fastapi import FastAPI

from sidepot.errors import SetupError
from sidepot.phrase import Phrase
from sidepot.web.app import create_app
from sidepot.web.client import DirectProtocol
from sidepot.web.config import MAX_MESSAGE, Config, Limits
from sidepot.web.sockets import limited_protocol
from sidepot.web.store import Store
from sidepot.words.system import cause_of

_OWN_FILES: Final = 32
_CANNOT_LISTEN: Final = Phrase(
    "cannot listen on {host} port {port} ({why}): try another --host or --port"
)
_BAD_URL: Final = Phrase(
    '--url takes a site without a path, such as https://poker.example.com, not "{url}"'
)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None) or 0
        # Python's own text repeats the address.
        why = cause_of(OSError(number, os.strerror(number)) if number > 0 else error)
        raise SetupError(_CANNOT_LISTEN(host=host, port=str(port), why=why)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def checked_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        is_bare = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and is_bare and parts.port != 0:
            usual = ":443" if parts.scheme == "https" else ":80"
            return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}"
    raise SetupError(_BAD_URL(url=url[:80]))


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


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


class Server(uvicorn.Server):
    """On a signal it finishes its requests, and then passes the signal on to the command."""

    def __init__(self, app: FastAPI, **options: Any) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                access_log=False,  # a table's link is its invitation
                log_level="warning",
                server_header=False,
                timeout_graceful_shutdown=3,
                **options,
            )
        )

    def run_until_stopped(self, listener: socket.socket) -> None:
        with suppress(KeyboardInterrupt):
            self.run([listener])

    @contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        """Uvicorn leaves out the hang-up. Under `nohup` that is ignored, and stays so."""
        hang_up = getattr(signal, "SIGHUP", None) if current_thread() is main_thread() else None
        with super().capture_signals(), ExitStack() as restoring:
            if hang_up and signal.getsignal(hang_up) is not signal.SIG_IGN:
                restoring.callback(signal.signal, hang_up, signal.signal(hang_up, self.handle_exit))
            yield


def make_server(config: Config, store: Store) -> Server:
    return Server(
        create_app(config, store),
        http=limited_protocol(config.limits),
        ws=DirectProtocol,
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
