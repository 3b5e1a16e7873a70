"""`sidepot serve`: what it prints, and what it refuses."""

import signal
import sys

import ifaddr
import pytest

from sidepot.system import extras
from sidepot.web.table import server
from tests.web.guests import gather


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C is not a signal there")
def test_it_listens_on_loopback_and_stops_quietly(serve):
    running = serve(real=True)
    gather(running, "Ann")
    assert running.output.startswith(f"Sidepot is open at {running.url}\nOnly this computer")
    running.process.send_signal(signal.SIGINT)
    assert running.process.communicate(timeout=20)[0] == ""
    assert running.process.returncode == 0


def test_an_address_to_share_comes_with_its_qr_code(sidepot, monkeypatch, tmp_path):
    configs = []
    monkeypatch.setattr(server, "run", lambda config, *rest: configs.append(config))
    run = sidepot("serve", "--port", 0, "--url", "https://Poker.example:443/", "--lang", "ru")
    assert run.out.startswith("Sidepot открыт по адресу https://poker.example\n")
    assert run.out.count("█") > 100
    assert configs[0].url == "https://poker.example"
    assert (tmp_path / "home" / "tables.sqlite3").exists()


def test_an_address_is_written_as_a_browser_does():
    assert server.checked_url("https://Пример.рф:8443") == "https://xn--e1afmkfd.xn--p1ai:8443"
    assert server.checked_url("http://[::1]:80/") == "http://[::1]"


def test_the_address_is_read_from_the_interfaces(monkeypatch):
    own = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "10.0.0.4", "192.168.1.20"]
    adapters = [ifaddr.Adapter("eth", "eth", [ifaddr.IP(ip, 24, "eth") for ip in own])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert server.shared_hosts("0.0.0.0") == ["192.168.1.20", "10.0.0.4", "172.17.0.1"]
    assert server.shared_hosts("10.0.0.4") == ["10.0.0.4"]
    assert server.shared_hosts("::1") == []


def test_refusals(sidepot, serve, monkeypatch, tmp_path):
    def refusal(*options):
        run = sidepot("serve", *options)
        assert (run.status, run.err.count("\n")) == (2, 1)
        return run.err

    port, file = serve().port, tmp_path / "tables.sqlite3"
    assert "try another --host or --port" in refusal("--port", port)
    assert f"не удаётся занять порт {port} " in refusal("--port", port, "--lang", "ru")
    assert "from 0 to 65,535" in refusal("--port", 70000)
    assert "не запущен ли другой" in refusal("--port", 0, "--database", file, "--lang", "ru")
    for rest in "poker.example/table", "poker.example:x", "a b", ":x@a.b", "a." * 3000:
        assert "--url takes" in refusal("--url", f"https://{rest}")
    assert "--url takes" in refusal("--url", "poker.example")
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    assert '-m pip install "fastapi>=' in refusal()
    assert "нужно дополнение web" in refusal("--lang", "ru")
