"""A server that is open to the internet: its tunnel, its owner and its guests' limits."""

import json
import os
import re
import signal
import sys
from pathlib import Path
from pkgutil import resolve_name
from types import SimpleNamespace

import psutil
import pytest
from fastapi.requests import HTTPConnection

from sidepot.errors import SetupError
from sidepot.web.common.processes import Process
from sidepot.web.table import server, tunnel
from sidepot.web.table.access import Access
from sidepot.web.table.config import Config, Rate
from tests.web.guests import Guest, deal, finish
from tests.web.servers import until

SECRET = "0123456789abcdef" * 2
GUARDED = {"owner_secret": SECRET, "trusted": "owner"}
LOCAL = "http://127.0.0.1:1"


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Makes it the only program on the PATH, and gives a way to read what it last noted."""
    if sys.platform == "win32":
        pytest.skip("the stand-in is started by a shell script")
    program, facts = tmp_path / "cloudflared", tmp_path / "facts.json"
    script = Path(__file__).with_name("cloudflared.py")
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("STAND_IN_FACTS", str(facts))
    return lambda: SimpleNamespace(**json.loads(facts.read_text()))


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def sign_in(guest, secret=SECRET):
    reply = guest.http("/api/owner", {"secret": secret})
    assert reply.status == 200, reply.text
    guest.cookie += "; " + reply.headers["Set-Cookie"].split(";")[0]
    return guest


def test_two_evenings_at_two_addresses(serve, stand_in, monkeypatch, tmp_path):
    monkeypatch.setenv("TUNNEL_NAME", "the-users-own")
    monkeypatch.setenv("TUNNEL_TRANSPORT_PROTOCOL", "http2")
    running, edge = serve(real=True, options=["--share"]), stand_in()
    file = tmp_path / "tables.sqlite3-owner"
    url, secret = file.read_text().strip().split("/#owner=")
    assert f"Sidepot is open at {edge.url}\n" in running.output
    assert running.output.count("█") > 100
    assert (url, file.stat().st_mode & 0o777) == (edge.url, 0o600)
    assert edge.arguments[:4] == ["tunnel", "--config", os.devnull, "--no-autoupdate"]
    assert edge.settings == ["TUNNEL_TRANSPORT_PROTOCOL"]
    for way in edge, running:
        assert Guest(way).http("/api/tables", {"name": "Eve"}).json["code"] == "owner_only"
    cookie = Guest(edge).http("/api/owner", {"secret": secret}).headers["Set-Cookie"]
    assert {"HttpOnly", "Secure"} <= set(cookie.split("; "))
    ann = sign_in(Guest(edge, "Ann"), secret).create()
    bob = Guest(edge, "Bob").open(ann.table_id).do("join", name="Bob")
    deal([ann, bob])
    cards, seat = ann.sync().me["cards"], bob.me["seat"]
    running.stop()
    until(lambda: has_ended(edge.pid), "the tunnel's end after kill -9")
    assert secret not in running.output

    running, edge = serve(real=True, options=["--share"]), stand_in()
    assert edge.url != url
    assert file.read_text() == f"{edge.url}/#owner={secret}\n"
    ann = sign_in(Guest(edge), secret)
    (listed,) = ann.http("/api/tables").json
    assert (ann.open(listed["id"]).me["name"], ann.me["is_host"]) == ("Ann", True)
    assert ann.me["cards"] == cards
    bob = Guest(edge).open(listed["id"]).do("reclaim", name="Bob")
    ann.do("restore", name="Bob", code=bob.me["claim_code"])
    assert (bob.sync().me["name"], bob.me["seat"]) == ("Bob", seat)
    running.process.send_signal(signal.SIGINT)
    assert (running.process.communicate(timeout=20)[0], running.process.returncode) == ("", 0)
    until(lambda: has_ended(edge.pid), "the tunnel's end after Ctrl+C")


def test_limits_go_by_each_visitors_own_address(serve, stand_in):
    limits = {"requests": Rate(1, 0), "connections_per_address": 1}
    running, said = serve(limits=limits, is_tunnelled=True), []

    def status(address, **headers):
        return guest.http("/api/tables", **{"Test-Visitor": address}, **headers).status

    with tunnel.quick_tunnel(tunnel.find_cloudflared(), running.url, said.append):
        guest = Guest(edge := stand_in())
        assert [status("203.0.113.7"), status("203.0.113.8")] == [200, 200]
        for header in "X-Forwarded-For", "CF-Connecting-IP", "X-Real-IP":
            assert status("203.0.113.7", **{header: "198.51.100.1"}) == 429
        homes = "2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:2::1"
        assert list(map(status, homes)) == [200, 429, 200]
        table_id = Guest(running).http("/api/tables", {"name": "Ann"}).json["id"]
        visitors = ({"Cookie": guest.cookie, "Test-Visitor": f"203.0.113.{n}"} for n in (20, 21))
        both = [Guest(edge).dial(table_id, additional_headers=each) for each in visitors]
        assert [each.hear()["type"] for each in both] == ["welcome"] * 2

        os.kill(edge.pid, signal.SIGUSR1)
        until(lambda: len(said) == 2)
        os.kill(edge.pid, signal.SIGKILL)
        until(lambda: len(said) == 3)
    lost, back, ended = (each.say("en") for each in said)
    assert ("lost its connection" in lost, "connected again" in back) == (True, True)
    assert "no longer works (cloudflared: it stopped)" in ended


def test_without_a_tunnel_its_header_is_not_believed(serve):
    guest = Guest(serve(limits={"requests": Rate(1, 0)}))
    claimed = ({"CF-Connecting-IP": f"203.0.113.{n}"} for n in (1, 2))
    assert [guest.http("/api/tables", **each).status for each in claimed] == [200, 429]


@pytest.mark.parametrize(
    ("mode", "seconds", "why"),
    [
        ("offline", 60, "it stopped, and its last error was: failed to request quick Tunnel"),
        ("blocked", 2, "it did not connect within 2 s"),
    ],
)
def test_a_tunnel_that_does_not_open(stand_in, monkeypatch, tmp_path, mode, seconds, why):
    monkeypatch.setenv("STAND_IN_MODE", mode)
    monkeypatch.setattr(tunnel, "OPENING_SECONDS", seconds)
    with pytest.raises(SetupError, match=re.escape(why)) as refused:
        tunnel.quick_tunnel(tunnel.find_cloudflared(), LOCAL, print).__enter__()
    assert str(refused.value).isprintable()
    if (tmp_path / "facts.json").exists():  # a busy machine may not have got so far
        until(lambda: has_ended(stand_in().pid))


def test_share_is_refused(sidepot, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    run = sidepot("serve", "--share")
    assert (run.status, "Install it" in run.err, run.out) == (2, True, "")
    assert "Установите" in sidepot("serve", "--share", "--lang", "ru").err
    assert "leave out --url" in sidepot("serve", "--share", "--url", "https://poker.example").err


def test_which_servers_are_guarded(sidepot, monkeypatch, tmp_path):
    configs = []
    monkeypatch.setattr(server, "run", lambda config, *rest: configs.append(config))

    def start(*options):
        return sidepot("serve", "--port", 0, *options).out, configs[-1]

    assert (start()[1].trusted, configs[-1].owner_secret) == ("private network", None)
    assert start("--url", "https://poker.example", "--trust-guests")[1].trusted == "everyone"
    for url in "http://192.168.1.20:8000", "http://den.local", "http://den:8000":
        config = start("--url", url)[1]  # its proxy brings guests, so the owner needs a link
        assert (config.trusted, bool(config.owner_secret)) == ("private network", True)
    out, config = start("--url", "https://poker.example")
    assert (config.trusted, config.owner_secret in out + repr(config)) == ("owner", False)
    assert start()[1].owner_secret == config.owner_secret
    (tmp_path / "home" / "tables.sqlite3-owner").unlink()
    monkeypatch.setattr(server, "shared_hosts", lambda bound: ["10.0.0.4", "93.184.216.34"])
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda stream: True)
    out, fresh = start()
    assert (fresh.trusted, fresh.owner_secret == config.owner_secret) == ("owner", False)
    assert f"/#owner={fresh.owner_secret}\n" in out


def test_a_proxy_that_the_server_was_not_told_of_brings_guests(serve, caplog):
    ann = Guest(serve(owner_secret=SECRET), "Ann")

    def status(**headers):
        origin = {"Origin": f"http://{headers['Host']}"} if "Host" in headers else {}
        return ann.http("/api/tables", {"name": "Ann"}, **origin, **headers).status

    for host in "localhost:8000", "192.168.1.20:8000", "[::1]:8000", "den", "den.local.":
        assert status(Host=host) == 201
    assert not caplog.records
    for host in "poker.example", "93.184.216.34:8000", "[2606:2800::1]", "[":
        assert status(Host=host) == 403
    for header in "X-Forwarded-For", "X-Real-IP", "CF-Connecting-IP", "Forwarded", "Via":
        assert status(**{header: "192.168.1.7"}) == 403
    assert caplog.text.count("Restart with --url") == 1
    sign_in(ann)
    assert status(Host="poker.example") == 201


@pytest.mark.parametrize("address", ["93.184.216.34", "::ffff:93.184.216.34", "2606:2800::1"])
def test_a_forwarded_port_brings_guests(address):
    def is_trusted(client):
        scope = {"type": "http", "headers": [(b"host", b"localhost")], "client": (client, 1)}
        return Access(Config()).is_trusted(HTTPConnection(scope))

    assert not is_trusted(address)
    assert all(map(is_trusted, ["127.0.0.1", "::1", "::ffff:192.168.1.7", "fe80::1%eth0"]))


def test_advice_is_prepared_once_and_not_for_a_guest(serve, monkeypatch):
    jobs = []
    monkeypatch.setattr(Process, "prepare", lambda process, name: jobs.append(name))
    ann = sign_in(Guest(serve(**GUARDED, prepares_advice=True)))
    table_id = ann.http("/api/tables", {"name": "Ann"}).json["id"]
    Guest(ann.server).open(table_id)
    assert not jobs
    (job,) = ann.open(table_id).open(table_id) and jobs
    assert callable(resolve_name(f"sidepot.{job}"))


def test_a_guest_plays_but_starts_no_heavy_work(serve):
    running = serve(**GUARDED)
    ann, bob = sign_in(Guest(running, "Ann")).create(), Guest(running, "Bob")
    for wrong in "", SECRET[:-1], "я":
        assert bob.http("/api/owner", {"secret": wrong}).json["code"] == "bad_owner_link"
    bob.cookie += "; sidepot-owner=" + SECRET[::-1]
    assert [each.http("/api/owner").json["may_create"] for each in (ann, bob)] == [True, False]
    bob.open(ann.table_id).do("join", name="Bob")
    deal([ann, bob])
    finish([ann, bob])
    assert [bob.get(path).status for path in ("ledger", "stats", "hands/1")] == [200] * 3
    assert (ann.get("download/phh").status, bob.get("download/phh").status) == (200, 403)
    for path in "review", "lesson":
        reply = bob.http(f"/api/tables/{bob.table_id}/hands/1/{path}", {})
        assert reply.json["code"] == "owner_only"
    ann.do("add_bot", seat=2, level="expert").do("make_host", name="Bob")
    for wish in {"level": "expert"}, {"bot": "Learner"}:
        assert bob.ask("add_bot", seat=3, **wish) == "owner_only"
    assert bob.ask("set_terms", bot_level="mixed") == "owner_only"
    assert bob.ask("settle_up", terms={"bot_level": "expert"}) == "owner_only"
    bob.do("add_bot", seat=3).do("set_terms", title="Friday")


def test_the_owner_keeps_and_regains_earlier_tables(serve):
    running = serve(owner_secret=SECRET)
    ann = Guest(running, "Ann").create()
    assert [each["id"] for each in sign_in(ann).http("/api/tables").json] == [ann.table_id]
    phone = sign_in(Guest(running)).open(ann.table_id)
    assert not phone.do("reclaim", name="Ann").sync().me["is_host"]
    ann.socket.close()
    phone.wait(lambda table: not table["seats"][0]["online"])
    assert not Guest(running).open(ann.table_id).do("reclaim", name="Ann").sync().me["is_host"]
    assert phone.do("reclaim", name="Ann").sync().me["is_host"]
