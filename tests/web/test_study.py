"""The study page's server, and the page in real Chromium."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from sidepot.study.filters import NAMES
from sidepot.study.index.importing import import_files
from tests.study.hands import annas_year, with_anna, write
from tests.web.browsers import DESKTOP, PHONE, SMALLEST, button, unreadable
from tests.web.guests import Guest
from tests.web.servers import Study

pytestmark = pytest.mark.usefixtures("compiled")
FOLDS_ACES = with_anna(1, "AsAh", "6 f f f f f", id=107, day="2026-02-01")
SCREENS = "/", "/hands", "/leaks", "/trainer", "/solve", "/equity", "/push-fold", "/add"


@pytest.fixture
def empty(tmp_path):
    server = Study(tmp_path / "index.sqlite3")
    yield server
    server.stop()


@pytest.fixture
def study(empty, tmp_path):
    import_files(empty.index, [write(tmp_path / "year.phhs", [*annas_year(), FOLDS_ACES])], 1)
    return empty


def link(page, name):
    return page.get_by_role("link", name=name, exact=isinstance(name, str)).first


@pytest.mark.parametrize(
    "headers",
    [{"Host": "elsewhere.example"}, {"Origin": "http://elsewhere.example"}]
    + [{"Sec-Fetch-Site": site} for site in ("cross-site", "same-site")],
)
def test_other_sites_can_neither_read_nor_add(study, headers):
    guest = Guest(study, cookie="none")
    assert guest.http("/api/hands").json["count"] == 7
    assert guest.http("/api/hands", **headers).status == 403
    assert guest.http("/api/files", FOLDS_ACES.encode(), **headers).status == 403


def test_any_request_gets_an_answer_or_a_refusal_in_both_languages(study):
    guest = Guest(study, cookie="none")
    texts = st.sampled_from(
        ["", "AA", "KK,22", "AsKd2c7h9d", "-1", "0", "3x", "2025", "é", "1e999"]
    )
    odd = st.none() | st.booleans() | st.integers(-2, 12) | st.floats(0, 1e12) | texts
    odd |= st.lists(odd, max_size=3)
    pairs, amounts = st.lists(texts, min_size=2, max_size=2), st.lists(st.floats(0, 30), max_size=3)
    spots = {"board": texts, "ranges": pairs, "pot": odd, "stack": odd, "bets": texts}
    ranges = st.dictionaries(st.sampled_from("0179x"), texts, max_size=2)
    forms = {
        "range": {"range": odd},
        "equity": {"ranges": pairs | odd, "board": texts},
        "push-fold": {"stacks": amounts, "ante": odd, "prizes": amounts},
        "solve": {"spot": st.fixed_dictionaries(spots), "line": pairs},
        "hands/1/5/review": {"ranges": ranges, "prizes": amounts},
        "hands/3/9/review": {},
        "hands/99/0/review": {},
        "hands/7/1/explore": {"at": odd, "line": pairs},
        "trainer/7/3": {"option": odd},
    }
    posts = [st.tuples(st.just(to), st.fixed_dictionaries(form)) for to, form in forms.items()]
    query = "{}?{}={}".format
    paths = st.sampled_from(["about", "results", "leaks", "costs", "hands", "hands/1", "hands/0"])
    names = st.sampled_from([*NAMES, "by", "start", "seat", "spot"])
    gets = st.tuples(st.builds(query, paths, names, texts.filter(str.isascii)), st.none())

    @settings(max_examples=300)
    @given(st.one_of(*posts, gets))
    def ask(request):
        reply = guest.http(f"/api/{request[0]}", request[1])
        assert reply.status < 500, reply.text
        assert reply.status == 200 or set(reply.json["text"]) == {"en", "ru"}

    ask()


def test_files_are_added_and_every_figure_leads_to_its_hands(empty, visit, tmp_path):
    (notes := tmp_path / "<b>notes.txt").write_text("Buy milk")
    page = visit(empty.url)
    page.locator("[type=file]").set_input_files([write(tmp_path / "y.phhs", annas_year()), notes])
    expect(page.get_by_role("status").first).to_contain_text("Hands added: 6.")
    expect(page.locator(".problems")).to_contain_text("<b>notes.txt")
    link(page, "See the results").click()
    page.get_by_role("row", name=re.compile("^BTN")).get_by_role("link").first.click()
    expect(page.locator(".found .net small")).to_have_text(["+100.0 bb", "+1.5 bb"])
    link(page, re.compile("106")).click()
    expect(page.locator(".review h2")).to_be_visible()
    page.keyboard.press("n")
    expect(page.locator(".hand-top h1")).to_contain_text("Hand 101")


def test_a_pasted_hand_is_reviewed_and_explored(empty, visit):
    page = visit(empty.url + "/add")
    folds_the_nuts = with_anna(1, "KsTs", "5 c c c c c 10 f", id=1, day="2026-01-01", seats=2)
    page.get_by_label("A hand's text").fill(folds_the_nuts)
    button(page, "Add and review").click()
    page.get_by_label("Reviewed player").select_option(label="Anna")
    expect(page.locator(".decisions [aria-pressed=true]")).to_contain_text("blunder")
    button(page, "Explore").click()
    expect(page.locator("dialog")).to_contain_text("Straight")


def test_the_trainer_deals_a_mistake_until_it_is_put_right(study, visit):
    page = visit(study.url + "/trainer?cards=AA&lost=0")
    button(page, "Review 1 hand").click()
    for move, verdict in ("Fold", "blunder"), (re.compile("^Raise"), "best"):
        button(page, move).first.click()
        expect(page.locator(".outcome .grade")).to_contain_text(verdict)
        button(page, "Next mistake").click()
    expect(page.locator(".screen")).to_contain_text("You have put every mistake right.")


def test_the_forms(empty, visit):
    page = visit(empty.url + "/equity", DESKTOP)
    page.get_by_label("Player 2").first.fill("QsQd")
    button(page, "Calculate").click()
    expect(page.get_by_role("row", name="AhKh")).to_contain_text("46.2%")
    link(page, "Solver").click()
    page.get_by_label("Board").fill("Ks Ks 4c")
    button(page, "Solve").click()
    expect(page.locator("[aria-invalid=true]")).to_have_value("Ks Ks 4c")
    page.get_by_label("Board").fill("Ks 9d 4c 7h 2s")
    button(page, "Solve").click()
    expect(page.locator(".reviewing")).to_contain_text("of the pot of an equilibrium")
    link(page, "Push/fold").click()
    page.get_by_label("Players").select_option("2")
    page.get_by_label("Each stack").fill("10")
    button(page, "Solve").click()
    expect(page.get_by_role("row", name=re.compile("SB|BTN"))).to_contain_text("58")


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_every_screen_can_be_read_on_a_phone(study, visit, locale):
    page = visit(study.url, PHONE, locale=locale)
    for path in (*SCREENS, "/hands/7"):
        page.goto(study.url + path)
        page.locator(".screen :is(h2, .judged)").first.wait_for()
        assert unreadable(page, *SMALLEST) == [], path
