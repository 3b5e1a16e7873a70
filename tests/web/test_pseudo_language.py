"""With one more catalogue and no more code, the pages speak a third language throughout."""

import re
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from sidepot.study.index.importing import import_files
from sidepot.study.index.store import Index
from tests import pseudo_language
from tests.pseudo_language import LANGUAGES, translated, unmarked
from tests.study.hands import NAMES, annas_year, write
from tests.web.browsers import button, seat_of
from tests.web.guests import deal, finish, gather

# Also what is folded away, and what only a screen reader or a tooltip says.
ALL_TEXT = """() => {
    const texts = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) {
        const { data, parentElement } = texts.currentNode;
        if (!parentElement.closest("noscript, .languages")) found.push(data);
    }
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"]) {
        for (const each of document.querySelectorAll(`[${name}]`)) {
            found.push(each.getAttribute(name));
        }
    }
    return found.join(" ");
}"""


# As the browser writes them in Slovene.
MONTHS = "jan feb mar apr maj jun jul avg sep okt nov dec"
SERVE = """
import pathlib, sys
from tests.web.servers import Server, Study
file = pathlib.Path(sys.argv[2])
server = Study(file) if sys.argv[1] == "study" else Server(file, speed=0.001)
print(server.port, flush=True)
sys.stdin.read()
server.stop()
"""


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return pseudo_language.installed(tmp_path_factory.mktemp("pseudo"))


@contextmanager
def serving(what, file, env):
    """In a process of its own, which has the one more language."""
    command, root = [sys.executable, "-c", SERVE, what, file], Path(__file__).parents[2]
    with subprocess.Popen(command, env=env, cwd=root, stdin=PIPE, stdout=PIPE) as process:
        port = int(process.stdout.readline())
        yield SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}")


@pytest.fixture(scope="module")
def server(env, tmp_path_factory):
    with serving("tables", tmp_path_factory.mktemp("tables") / "tables.sqlite3", env) as running:
        yield running


def text_of(page):
    page.wait_for_load_state("networkidle")
    expect(page.get_by_text(translated("Loading…"))).to_have_count(0)
    text = page.evaluate(ALL_TEXT)
    assert len(re.findall("[α-ω]{3,}", text)) > 5
    return re.sub(r"http://\S+", "", text)


def test_the_server_sends_every_language_and_the_page_offers_each(server, visit):
    ann, _ = guests = gather(server, "Ann", "Bob", stack=12000)
    deal(guests)
    assert {tuple(line["text"]) for line in ann.log} == {tuple(LANGUAGES)}

    page = visit(server.url, guest=ann, locale="sl-SI")
    expect(page.locator(".languages button")).to_have_count(len(LANGUAGES))
    expect(page.locator("html")).to_have_attribute("lang", "sl")
    numbers = """async () => {
        const { chips, counted, ordinal, say, t } = await import("/static/common/words.js");
        const hands = [1, 102, 3, 5].map((n) => counted(t("{n} {n:hand|hands}"), n));
        return [hands.join(" "), chips(12345.5), ordinal(2), say({ en: "stored", ru: "" })];
    }"""
    assert page.evaluate(numbers) == [
        translated("1\u00a0hand¹ 102\u00a0hands² 3\u00a0hands³ 5\u00a0hands⁴"),
        "12.345,5",
        translated("2. place"),
        "stored",
    ]
    button(page, "English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    button(page, "Slovenščina").click()
    expect(page.locator("html")).to_have_attribute("lang", "sl")


def test_a_table_is_made_in_a_language_that_there_is(server):
    (ann,) = gather(server, "Ann", against_bots=True, seats=2, lang="sl")
    assert {seat["name"] for seat in ann.table["seats"]} == {"Ann", translated("Fox")}
    assert ann.http("/api/tables", {"name": "Ann", "lang": "xx"}).json["code"] == "malformed"


@pytest.mark.parametrize("terms", [{}, {"tournament": True}], ids=["cash", "tournament"])
def test_the_table_shows_no_unmarked_text(server, visit, terms):
    ann, _ = guests = gather(server, "Ann", "Bob", turn_seconds=0, **terms)
    deal(guests)
    finish(guests)
    page = seat_of(visit, ann, locale="sl")
    deal(guests)
    seen = ""
    for name in "Invite", "Past hands", "Ledger", "Statistics", "Host", "Menu":
        button(page.locator(".bar"), translated(name)).click()
        page.locator("dialog[open]").wait_for()
        seen += text_of(page)
        page.keyboard.press("Escape")
        expect(page.locator("dialog[open]")).to_have_count(0)
    assert unmarked(seen, f"Sidepot Ann Bob Alt {MONTHS}") == ""


def test_the_other_pages_show_no_unmarked_text(server, visit):
    (ann,) = gather(server, "Ann")
    page = visit(server.url, guest=ann, locale="sl")
    seen = text_of(page)
    for path in "/new", "/who-wins#Ks9d4c4h2s-AhKd.50-KhQc.70", "/nowhere":
        page.goto(server.url + path)
        seen += text_of(page)
    assert unmarked(seen, f"Sidepot Ann {MONTHS}") == ""


@pytest.mark.usefixtures("compiled")
def test_the_study_page_shows_no_unmarked_text(visit, env, tmp_path):
    with closing(Index(tmp_path / "index")) as index:
        import_files(index, [write(tmp_path / "1.phhs", annas_year())], 1)
    with serving("study", tmp_path / "index", env) as study:
        page, seen = visit(study.url, locale="sl"), ""
        for path in (
            "",
            "hands",
            "hands/1",
            "leaks",
            "trainer",
            "solve",
            "equity",
            "preflop",
            "drills",
            "add",
        ):
            page.goto(f"{study.url}/{path}")
            seen += text_of(page)
    rooms = "Alpha Beta Poker Stars Now Winamax partypoker poker Ignition Bovada Coin"
    seen = re.sub(" ?".join(map(re.escape, str(tmp_path / "1.phhs"))), "", seen)
    assert unmarked(seen, f"Sidepot strong {' '.join(NAMES)} {rooms} {MONTHS}") == ""
