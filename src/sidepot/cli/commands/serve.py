"""`sidepot serve`."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, Final

from sidepot.cli.language import help_text, language
from sidepot.cli.options import Lang, flag, number_flag
from sidepot.cli.terminal import UsageError
from sidepot.language.phrase import Fact, Phrase, Series
from sidepot.system.extras import require
from sidepot.system.home import data_folder

HELP: Final = help_text(Phrase("Host a table in the browser, for friends with a link."))
_HOST: Final = Phrase("Where to listen. 0.0.0.0 lets other devices in.")
_URL: Final = Phrase("The address that friends open, behind a proxy or a tunnel.")
_DATABASE: Final = Phrase("Where games are kept. By default, in your data folder.")
_BOT: Final = Phrase(
    'A bot that hosts can seat: my_bot.py:MyBot or "run:node bot.js". Repeat it for more.'
)
_BACKUP: Final = Phrase("Copy the database to this new file and exit. A server may be running.")
_SHARE: Final = Phrase("Let friends in from anywhere, through a tunnel made by your cloudflared.")
_TRUST: Final = Phrase("On the internet too, let anyone create tables and start heavy work.")
_GUARDED: Final = Phrase(
    "On the internet only you create tables and start heavy work, unless you add --trust-guests."
)


def command(
    host: Annotated[str, flag("--host", _HOST, "ADDRESS")] = "127.0.0.1",
    port: Annotated[int, number_flag("--port", Phrase("0 takes a free port."), 0, 65535)] = 8000,
    url: Annotated[str | None, flag("--url", _URL, "URL")] = None,
    database: Annotated[Path | None, flag("--database", _DATABASE, "FILE")] = None,
    backup: Annotated[Path | None, flag("--backup", _BACKUP, "FILE")] = None,
    lang: Lang = None,
    bot: Annotated[list[str] | None, flag("--bot", _BOT, "[NAME=]BOT")] = None,
    share: Annotated[bool, flag("--share", _SHARE)] = False,
    trust_guests: Annotated[bool, flag("--trust-guests", _TRUST)] = False,
) -> None:
    spoken = language(lang)
    require("web", "fastapi", "uvicorn", "websockets", "segno", "ifaddr")
    from sidepot.teaching.warming import warming_up
    from sidepot.web.common.serving import listen
    from sidepot.web.table import access, owner, server, tunnel
    from sidepot.web.table.config import Config, Limits, Trusted
    from sidepot.web.table.database import back_up
    from sidepot.web.table.own_bots import read_own_bots
    from sidepot.web.table.store import Store

    def say(fact: Fact) -> None:
        print(fact.say(spoken), flush=True)

    if share and url is not None:
        raise UsageError(Phrase("--share makes its own address, so leave out --url"))
    shared = [] if url is None else [server.checked_url(url)]
    database = database or data_folder() / "tables.sqlite3"
    if backup:
        back_up(database, backup)
        say(Phrase("{file} is copied to {copy}")(file=str(database), copy=str(backup)))
        return
    cloudflared = tunnel.find_cloudflared() if share else None
    bots = read_own_bots(bot or ())
    with listen(host, port) as listener, closing(Store(database)) as store, ExitStack() as opened:
        bound, port = listener.getsockname()[:2]
        local = server.own_url(bound, port)
        shared = shared or [server.url_of(each, port) for each in server.shared_hosts(bound)]
        if cloudflared:
            say(Phrase("Opening a tunnel. Cloudflare carries its traffic, and can read it."))
            shared.insert(0, opened.enter_context(tunnel.quick_tunnel(cloudflared, local, say)))
        own = shared[0] if shared else local
        say(Phrase("Sidepot is open at {url}")(url=own))
        if shared:
            _print_qr_code(own)
        else:
            say(
                Phrase(
                    "Only this computer can reach it. For friends, add --host 0.0.0.0 or --share"
                )
            )
        for other in [*shared[1:], local] if share and local not in shared else shared[1:]:
            say(Phrase("Also at {url}")(url=other))
        is_guarded = not trust_guests and any(map(access.is_on_internet, shared))
        trusted: Trusted = (
            "everyone" if trust_guests else "owner" if is_guarded else "private network"
        )
        secret, file = None, owner.link_file(database)
        # Once there is an owner's link, it may be the way to some of the tables.
        if share or is_guarded or (url and not trust_guests) or file.exists():
            secret = owner.read_secret(file)
            link = owner.write_link(file, own, secret)
            print()
            if is_guarded:
                say(_GUARDED)
            _tell_owner(link, file, say, with_code=bool(shared))
        limits = server.within_open_files(Limits())
        if limits.connections < Limits.connections:
            fewer = Phrase(
                "The system's limit on open files leaves room for {n} {n:connection|connections}."
            )
            say(fewer(n=limits.connections))
        if bots:
            say(Phrase("A table's host can seat {bots}.")(bots=Series(list(bots))))
        say(Phrase("Games are kept in {file}. Ctrl+C stops the server.")(file=str(database)))
        config = Config(
            shared[0] if shared else None,
            limits,
            own_bots=bots,
            lang=spoken,
            owner_secret=secret,
            trusted=trusted,
            prepares_advice=not os.environ.get("SIDEPOT_NO_WARM_UP"),
            is_tunnelled=share,
        )
        with warming_up():
            server.run(config, store, listener)


def _tell_owner(link: str, file: Path, say: Callable[[Fact], None], *, with_code: bool) -> None:
    if not sys.stdout.isatty():  # the output may be a log
        say(Phrase("Your private link is in {file}")(file=str(file)))
    elif with_code:
        _print_qr_code(link)
        say(Phrase("This code and this link are for you alone: {url}")(url=link))
    else:
        say(Phrase("This link is for you alone: {url}")(url=link))
    say(Phrase("Open it to see your tables or create one. Send friends the table's link."))


def _print_qr_code(url: str) -> None:
    import segno

    # Half blocks make it small, where the console has them.
    is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(sys.stdout, border=2, compact=is_unicode)
