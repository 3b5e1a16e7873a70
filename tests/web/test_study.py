"""The study page's server, and the page in real Chromium."""

import re
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from sidepot.study.filters import NAMES
from sidepot.study.index.importing import import_files
from sidepot.study.index.losses import Losses
from tests.study.hands import annas_year, with_anna, write
from tests.web.browsers import DESKTOP, PHONE, SMALLEST, assert_drawn, button, ready, unreadable
from tests.web.guests import Guest
from tests.web.servers import Study

pytestmark = pytest.mark.usefixtures("compiled")
FOLDS_ACES = with_anna(1, "AsAh", "6 f f f f f", id=107, day="2026-02-01")
FOLDS_THE_NUTS = with_anna(1, "KsTs", "5 c c c c c 10 f", id=1, day="2026-01-01", seats=2)
IN_CENTS = Path(__file__).parents[1] / "history" / "data" / "gg.txt"
NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
DAY = 24 * 3600
SCREENS = "/", "/hands", "/leaks", "/trainer", "/solve", "/equity", "/preflop", "/drills", "/add"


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
    tables = {"seats": pairs, "stacks": odd, "ante": odd, "prizes": amounts}
    forms = {
        "range": {"range": odd},
        "equity": {"ranges": pairs | odd, "board": texts},
        "preflop": {"table": st.fixed_dictionaries(tables), "line": st.lists(odd, max_size=2)},
        "preflop/own": {"players": odd, "seat": odd, "depth": odd, "kinds": pairs},
        "drill": {"table": st.fixed_dictionaries(tables), "kind": texts, "seed": odd},
        "spots": {"name": odd, "fields": ranges},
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
    names = st.sampled_from([*NAMES, "by", "start", "seat", "spot", "only", "order", "type"])
    gets = st.tuples(st.builds(query, paths, names, texts.filter(str.isascii)), st.none())

    @settings(max_examples=300)
    @given(st.one_of(*posts, gets))
    def ask(request):
        reply = guest.http(f"/api/{request[0]}", request[1])
        assert reply.status < 500, reply.text
        assert reply.status == 200 or set(reply.json["text"]) == {"en", "ru"}

    ask()


@pytest.mark.parametrize("query", ["", "player=Nobody", "cards=32o&limit=1", "only=month:,all_in"])
def test_every_route_answers_where_there_are_no_hands(empty, tmp_path, query):
    guest = Guest(empty, cookie="none")
    for hands in [], annas_year():
        if hands:
            import_files(empty.index, [write(tmp_path / "year.phhs", hands)], 1)
        for route in "about", "results", "leaks", "costs", "hands":
            for more in "", "&order=cost&by=month", "&spot=any":
                assert guest.http(f"/api/{route}?{query}{more}").status == 200, route
        for route in "trainer", "reviews/start", "reviews/stop":
            assert guest.http(f"/api/{route}?{query}", {}).status == 200, route


@pytest.mark.parametrize(
    ("harm", "routes"),
    [
        ("blocks SET own = x'00'", ["about", "results", "leaks", "costs", "hands"]),
        ("texts SET texts = x'00'", ["hands/1"]),
    ],
)
def test_damage_is_called_damage(study, harm, routes):
    study.index.query(f"UPDATE {harm}")
    for route in routes:
        reply = Guest(study, cookie="none").http(f"/api/{route}?player=Anna")
        assert "damaged" in reply.json["text"]["en"], route


def test_a_refused_filter_is_called_by_its_label(empty):
    guest = Guest(empty, cookie="none")
    for name in set(NAMES) - {"player", "hand", "site", "unit"}:
        reply = guest.http(f"/api/hands?{name}=zzz").json
        assert (reply["field"], bool(re.match("Фильтр «[А-Я]", reply["text"]["ru"]))) == (
            name,
            True,
        )


def test_practice_does_not_put_a_mistake_off(empty, tmp_path):
    twins = [FOLDS_ACES, FOLDS_ACES.replace("107", "108").replace("AsAh", "AcAd")]
    import_files(empty.index, [write(tmp_path / "twins.phhs", twins)], 1)
    guest, losses = Guest(empty, cookie="none"), Losses(empty.index)
    for number in 1, 2:
        [mistake] = guest.http(f"/api/hands/{number}/1/review", {}).json["decisions"]
    right = [each["loss_bb"] for each in mistake["options"]].index(0)

    def answer(*options):
        dealt = guest.http("/api/trainer?player=Anna&early=true", {}).json["question"]
        number, at = dealt["replay"]["number"], dealt["at"]
        for option in options:
            guest.http(f"/api/trainer/{number}/{at}", {"option": option})
        loss = losses.find(number, at)
        return number, loss.streak, round((loss.due - time.time()) / DAY)

    assert [answer(right) for _ in range(6)] == [(1, 1, 1), (2, 1, 1)] * 3
    assert answer(0, right) == (1, 0, 0), "only the first answer to a deal counts"
    loss = losses.find(2, mistake["at"])
    losses.answer(loss, True, loss.due)
    assert losses.find(2, mistake["at"]).due == loss.due + 3 * DAY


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
    page.reload()
    expect(page.locator(".hand-top h1")).to_contain_text("Hand 101")
    page.keyboard.press("p")
    expect(page.locator(".hand-top h1")).to_contain_text("Hand 106")


def test_a_pasted_hand_is_reviewed_and_explored(empty, visit):
    page = visit(empty.url + "/add")
    page.get_by_label("A hand's text").fill(FOLDS_THE_NUTS)
    button(page, "Add and review").click()
    page.get_by_label("Reviewed player").select_option(label="Anna")
    expect(page.locator(".decisions [aria-pressed=true]")).to_contain_text("blunder")
    button(page, "Explore").click()
    expect(page.locator("dialog")).to_contain_text("Straight")
    assert_drawn(page)
    button(page, "Edit the spot").click()
    expect(page.get_by_label("Start after these moves")).to_have_value(re.compile("bet"))


def test_the_trainer_deals_a_mistake_until_it_is_put_right(study, visit):
    page = visit(study.url + "/trainer?cards=AA&lost=0")
    button(page, "Review 1 hand").click()
    answers = ("Fold", "blunder", "0 of 1"), (re.compile("^Raise"), "best", "1 of 2")
    for move, verdict, score in answers:
        button(page, move).first.click()
        expect(page.locator(".outcome .grade")).to_contain_text(verdict)
        expect(page.locator(".outcome")).to_contain_text(score)
        button(page, "Next mistake").click()
        page.reload()
    expect(page.locator(".screen")).to_contain_text("You have put every mistake right.")


def test_a_phone_shows_the_answers_and_one_name_for_the_heads_up_button(empty, visit, tmp_path):
    import_files(empty.index, [write(tmp_path / "one.phhs", [FOLDS_THE_NUTS])], 1)
    page = visit(empty.url + "/hands/1?seat=1", PHONE)
    expect(page.locator(".felt")).to_contain_text("BTN/SB Anna")
    expect(page.locator(".known h3")).to_contain_text("BTN/SB")
    link(page, "Hands").click()
    expect(page.locator(".screen")).to_contain_text("BTN/SB ·")
    link(page, "Trainer").click()
    expect(page.locator(".asking .moves")).to_be_in_viewport(ratio=1)
    assert_drawn(page)


def test_two_quick_digits_are_one_answer(study, visit):
    page = visit(study.url + "/trainer?cards=AA&lost=0", NARROW, locale="ru")
    button(page, "Разобрать 1 раздачу").click()
    for asked in 1, 2:
        ready(page, ".asking")
        assert_drawn(page)
        page.evaluate("""() => ["Digit1", "Digit3"].forEach(code => document.body.dispatchEvent(
            new KeyboardEvent("keydown", { key: code.at(-1), code, bubbles: true })))""")
        page.locator(".judged").wait_for()
        expect(page.locator(".outcome")).to_contain_text(f"Верных ответов: 0 из {asked}.")
        assert_drawn(page)
        button(page, "Следующая ошибка").click()


def test_an_edited_range_is_marked_shown_and_kept(empty, visit, tmp_path):
    import_files(empty.index, [write(tmp_path / "nuts.phhs", [FOLDS_THE_NUTS])], 1)
    page = visit(empty.url + "/hands/1?seat=1", NARROW, locale="ru")
    heading, field = page.locator(".review h2"), page.locator("[name='ranges.0.river']")
    usual = heading.inner_text()
    page.locator(".judged summary").click()
    for hands in "KcTc", "KdTd, KhTh":  # the same straight, so the fold costs only half the pot
        field.fill(hands)
        button(page, "Разобрать заново").click()
        expect(page.locator(".edited")).to_contain_text("Boris")
        expect(page.locator(".edited")).to_be_in_viewport()
        assert_drawn(page)
    edited = heading.inner_text()
    assert edited != usual
    page.reload()
    expect(heading).to_have_text(edited)
    expect(field).to_have_value(hands)
    button(page, "Отменить мои изменения").click()
    expect(heading).to_have_text(usual)
    page.reload()
    expect(heading).to_have_text(usual)
    expect(page.locator(".edited")).to_have_count(0)
    page.locator(".judged summary").click()
    page.get_by_role("radio", name="Блефует реже").check()
    button(page, "Разобрать заново").click()
    expect(page.locator(".judged")).to_contain_text("который блефует реже")


def test_a_showdown_in_cents_is_told_whole_and_once(empty, visit):
    import_files(empty.index, [IN_CENTS], 1)
    [hand, *_] = Guest(empty, cookie="none").http("/api/hands?street=showdown").json["hands"]
    pots = [pot.amount for pot in empty.index.audit(hand["number"]).hand.result.pots]
    main, total = (f"${cents // 100},{cents % 100:02}" for cents in (pots[0], sum(pots)))
    page = visit(f"{empty.url}/hands/{hand['number']}", NARROW, locale="ru")
    page.locator(".judged").wait_for()
    for step in "В конец", "Шаг назад", "Шаг вперёд":
        button(page, step).click()
        assert_drawn(page)
    assert page.locator(".caption").inner_text().count(main) == 1
    expect(page.locator(".felt .total")).to_contain_text(total)
    assert page.locator(".caption").evaluate("box => box.scrollHeight <= box.clientHeight")


def test_only_a_hand_history_is_added_by_pasting(empty, visit):
    page = visit(empty.url + "/solve")
    paste = """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    page.get_by_label("Board").wait_for()
    page.evaluate(paste, "22+, A2s+,\nKTs+")
    expect(page.get_by_role("alert")).to_contain_text("not a hand history")
    expect(page).to_have_url(empty.url + "/solve")
    page.evaluate(paste, FOLDS_ACES)
    expect(page).to_have_url(empty.url + "/hands/1")


def test_a_solution_outlasts_a_reload_and_no_answer_outlasts_a_refusal(empty, visit):
    page = visit(empty.url + "/solve", NARROW, locale="ru")
    page.get_by_label("Борд").fill("Ks 9d 4c 7h 2s")
    page.get_by_label("Банк").fill("1 500")
    page.get_by_label("Эффективный стек").fill("4k")
    button(page, "Решить").click()
    for _ in range(2):
        expect(page.locator(".spot")).to_contain_text("Банк 1")
        expect(page.locator(".spot")).to_contain_text(re.compile(r"1\s?500.*4\s?000"))
        expect(page.get_by_label("Борд")).to_have_value("Ks 9d 4c 7h 2s")
        assert_drawn(page)
        page.reload()
    for path, go in ("/solve", "Решить"), ("/equity", "Посчитать"):
        page.goto(empty.url + path)
        button(page, go).click()
        expect(page.locator(".screen .panel")).to_have_count(2)
        assert_drawn(page)
        page.get_by_label("Борд").fill("Ks 9d")
        button(page, go).click()
        expect(page.locator("[aria-invalid=true]")).to_have_value("Ks 9d")
        expect(page.locator(".screen .panel")).to_have_count(1)


def test_the_solve_forms_further_settings(empty, visit):
    page = visit(empty.url + "/solve", NARROW)
    page.get_by_text("More settings").click()
    page.get_by_label("Last street's bettor").select_option("second")
    typed = {"ranges.0": "AA,[50.0]33[/50.0]", "ranges.1": "QQ@50", "board": "Ks9d4c7h2s"}
    typed |= {"pot": "6bb", "stack": "10", "donks": "25%, 7bb", "all_in_threshold": "15%"}
    for name, text in typed.items():
        page.locator(f"[name='{name}']").fill(text)
    button(page, "Solve").click()
    expect(page.locator("[aria-invalid=true]")).to_have_value("15%")
    page.get_by_label("All-in threshold").fill("67%")
    button(page, "Solve").click()
    moves = page.locator(".moves button")
    expect(moves).to_have_text([re.compile(each, re.I) for each in ("check", r"1\.5", "all-in 10")])
    page.reload()
    expect(page.get_by_label("Donk bets")).to_be_visible()
    page.get_by_label("Solve on").select_option("cuda")
    button(page, "Solve").click()
    expect(page.locator("form").first).to_contain_text(re.compile("needs .* too small for a card"))
    assert_drawn(page)


def test_stacks_at_other_tables_are_read_as_they_were_meant(empty, visit):
    page = visit(empty.url + "/preflop", NARROW)
    page.get_by_text("Stacks, prizes and sizes").click()
    page.get_by_label("Players").select_option("2")
    page.get_by_label("Big blind", exact=True).fill("1,000")
    page.get_by_label("Each stack").fill("10,000")
    page.get_by_label("Prizes left").fill("$1,500 $900 $600")
    answers = []
    for typed in "15000", "15,000", "15,500":
        page.get_by_label("Stacks at other tables").fill(typed)
        with page.expect_response("**/api/preflop"):
            button(page, "Solve").click()
        if typed != "15,500":
            answers.append(page.locator(".screen .panel").nth(1).inner_text())
            assert_drawn(page)
    assert answers[0] == answers[1]
    expect(page.locator("[aria-invalid=true]")).to_have_value("15,500")
    expect(page.locator(".screen .panel")).to_have_count(1)


def test_the_starting_hands_have_their_figures_on_a_phone(study, visit):
    page = visit(study.url, NARROW, locale="ru")
    for look, figure in ("Итог, бб", "100"), ("Рейзы и коллы", "100"), ("Итог, бб", "100"):
        page.get_by_label(look, exact=True).check()
        shown = page.locator("[data-cell=KK] small")
        expect(shown).to_have_text(figure, use_inner_text=True)
        expect(shown).to_be_visible()
        assert (
            shown.bounding_box()["width"] <= page.locator("[data-cell=KK]").bounding_box()["width"]
        )
        assert_drawn(page)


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
    link(page, "Ranges").click()
    page.get_by_label("Push or fold only").check()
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
