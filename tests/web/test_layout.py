"""In real Chromium, every amount can be read: nothing is covered, cut off or under 11 px."""

import re

import pytest
from playwright.sync_api import expect

from tests.dealing import deck_for
from tests.web.browsers import (
    PHONE,
    SMALLEST,
    assert_drawn,
    button,
    faces,
    lit,
    ready,
    seat_of,
    tap_through,
    unreadable,
)
from tests.web.guests import Guest, deal, finish, gather, next_to_act, shove

# Between them, these bring out every form of the felt.
SIZES = (*SMALLEST, (390, 750), (1280, 720))
WAY_TO_HANDS = {"en": ("Menu", "Past hands"), "ru": ("Меню", "Прошлые раздачи")}


@pytest.mark.parametrize("seats", range(2, 11))
def test_the_felt_can_be_read_in_play_at_a_showdown_and_in_a_replay(serve, visit, seats):
    holes = [f"{rank}s{rank}h" for rank in "AKQJT98765"][:seats]
    server = serve(shuffle=lambda: deck_for(holes, "2c2d3c 3d 4c"))
    names = ["W" * 16, "Ж" * 15 + "а", "Ж" * 15 + "б", *(f"Константинович {n}" for n in range(7))]
    guests = gather(server, *names[:seats], seats=seats, stack=999_999, ante=1000)
    for short, guest in enumerate(guests[:-1], 1):
        guests[0].do("adjust_stack", name=guest.name, amount=-45_000 * short)
    deal(guests).move("raise_to", 123_456)
    for _ in range(seats - 2):
        next_to_act(guests).move("call")
    pages = {lang: seat_of(visit, next_to_act(guests), locale=lang) for lang in WAY_TO_HANDS}

    faults = []
    for page in pages.values():
        expect(page.locator(".pile")).to_have_count(seats)
        faults += unreadable(page, *SIZES)
    finish(guests, shove)
    for lang, page in pages.items():
        expect(page.locator(".pile.won").first).to_be_visible()
        faults += unreadable(page, *SIZES)
        if seats in (2, 6, 10):
            tap_through(page, *WAY_TO_HANDS[lang])
            page.locator(".past button").click()
            page.locator(".stepper button").last.click()
            faults += unreadable(page, *SMALLEST)
            expect(page.locator(".replay .verdict").first).to_be_in_viewport(ratio=0.99)
            page.set_viewport_size(PHONE["viewport"])
            assert page.locator(".caption").evaluate("it => it.scrollHeight <= it.clientHeight")
    assert faults == []


def test_two_boards_fit_a_full_table(serve, visit):
    guests = gather(serve(), *"ABCDEFGHIJ", seats=10, stack=123_456, bomb_boards=2)
    guests[0].do("bomb_pot", on=True)
    deal(guests)
    finish(guests, shove)
    page = seat_of(visit, guests[0], locale="ru")
    expect(page.locator(".board .card")).to_have_count(10)
    assert unreadable(page, *SIZES) == []


def test_the_largest_amounts_fit_the_smallest_phone(serve, visit):
    server = serve(shuffle=lambda: deck_for(["AsAh", "KsKh"], "2c2d3c 3d 4c"))
    guests = gather(server, "W" * 16, "Ж" * 16, stack=10**9, ante=10**6)
    actor = deal(guests)
    if actor is not guests[0]:
        guests[0].do("make_host", name=actor.name)  # the host has the most icons
        guests.reverse()
    page = ready(seat_of(visit, actor, PHONE, locale="ru"))
    button(page, "Олл-ин").tap()
    faults = unreadable(page, SMALLEST[0])
    guests[0].do("chat", text="Ж" * 300)
    notice, icons = (page.locator(part).bounding_box() for part in (".toast", ".bar nav"))
    assert notice["x"] + notice["width"] <= icons["x"] + 1
    finish(guests, shove)
    expect(page.locator(".total")).to_have_text("Банк 2 000 000 000")
    faults += unreadable(page, SMALLEST[0])
    for name in "Прошлые раздачи", "Расчёты", "Статистика":
        tap_through(page, "Меню", name)
        page.locator("dialog :is(.past, table, .chart)").wait_for()
        faults += unreadable(page, SMALLEST[0])
        page.keyboard.press("Escape")
    assert faults == []


@pytest.mark.usefixtures("last_seat_has_the_button")
def test_only_the_chosen_pots_five_cards_stand_out(serve, visit):
    server = serve(shuffle=lambda: deck_for(["9s9h", "AsKh", "KsQh"], "Kd9c4c 2h Ad"))
    guests = gather(server, "Ann", "Bob", "Cy", seats=3)
    guests[0].do("adjust_stack", name="Ann", amount=-700)
    deal(guests)
    finish(guests, shove)
    page = seat_of(visit, guests[2], PHONE)
    for pot, winner, five in (1, "Bob", "As Ad Kh Kd 9c"), (0, "Ann", "9s 9h 9c Ad Kd"):
        page.locator(".verdict").nth(pot).tap()
        expect(page.locator(".winner")).to_have_text(re.compile(f"^{winner}"))
        assert sorted(lit(page)) == sorted(five.split())
    assert len(faces(page, ".felt")) == 11


@pytest.mark.parametrize(("lang", "add"), [("en", "Add a player"), ("ru", "Ещё игрок")])
def test_who_wins_keeps_its_buttons_clear_of_the_deck(serve, visit, lang, add):
    page = visit(serve().url + "/who-wins#-" + "-".join([".123456"] * 9), locale=lang)
    for size in SMALLEST:
        assert unreadable(page, size) == []
        expect(button(page, add)).to_be_in_viewport(ratio=1)
        button(page, add).click(trial=True)


def test_who_wins_shows_every_digit_of_an_amount(serve, visit):
    address = "/who-wins#Ks9d4c4h2s-AhKd.201000-KhQc.1000000000-fold.201000"
    page = visit(serve().url + address, PHONE, locale="ru")
    page.locator(".verdict").wait_for()
    assert_drawn(page)


def test_the_ledger_keeps_names_whole(serve, visit):
    names = "Константинович", "Maximiliane", "Александра"
    guests = gather(serve(), *names, stack=20_000, chip_value="0.05", currency="EUR")
    deal(guests)
    finish(guests, shove)
    page = seat_of(visit, guests[0], PHONE, locale="ru")
    tap_through(page, "Меню", "Расчёты")
    page.locator(".figures").wait_for()
    assert_drawn(page)


def test_a_full_table_says_who_is_all_in_beside_the_bet(serve, visit):
    guests = gather(serve(), *"ABCDEFGHIJ", seats=10)
    first = deal(guests).move("raise_to", 1000)
    for lang, word in ("en", "All-in"), ("ru", "Олл-ин"):
        page = seat_of(visit, next_to_act(guests), PHONE, locale=lang)
        seat = page.locator(f"[data-seat='{first.me['seat']}']")
        expect(seat).to_contain_text(re.compile(f"{word}.*1,?000"))
        assert_drawn(page)


def test_big_blinds_are_the_unit_of_the_whole_felt(serve, visit):
    guests = gather(serve(), "Ann", "Bob", stack=1_234_567)
    deal(guests).move("raise_to", 35)
    page = ready(seat_of(visit, next_to_act(guests), PHONE, locale="ru"))
    expect(page.locator(".mine .stack")).to_have_text("1,23 млн")
    tap_through(page, "Меню")
    page.get_by_label("Стеки в больших блайндах").check()
    tap_through(page, "Закрыть")
    expect(page.locator(".mine .stack")).to_have_text("123 тыс. ББ")
    expect(page.locator(".total")).to_have_text("Банк 4,5 ББ")
    expect(page.locator(".mine .pile")).to_have_text("ставка 1 ББ")
    expect(page.locator(".action.call")).to_have_accessible_name("Колл 25 2,5 ББ")
    assert_drawn(page)
    tap_through(page, "Олл-ин")
    assert_drawn(page)


def test_a_lesson_leaves_the_felt_whole_on_a_short_phone(serve, visit):
    ann = Guest(serve(speed=200), "Ann").create(against_bots=True, learn=True)
    page = seat_of(visit, ann, PHONE, locale="ru")
    for _ in range(3):
        ann.wait(lambda _: ann.me["teaching"]["unread"])
        expect(page.locator(".coach-text")).to_contain_text(ann.me["teaching"]["lesson"]["ru"][:20])
        assert_drawn(page, (375, 553), *SMALLEST)
        ann.do("next_lesson")
    while "legal" not in ann.me:
        ann.do("next_lesson") if ann.me["teaching"]["unread"] else ann.hear()
    assert_drawn(ready(page), (375, 553), *SMALLEST)


def test_the_latest_table_is_in_sight_on_the_home_page(serve, visit):
    server = serve()
    ann = Guest(server, "Ann")
    for title in "Monday", "Tuesday", "Friday", "Saturday":
        assert ann.http("/api/tables", {"name": "Ann", "title": title}).status == 201
    page = visit(server.url, PHONE | {"viewport": {"width": 320, "height": 568}}, ann, "ru")
    for name in "Saturday", "Создать стол":
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    assert_drawn(page)


def test_every_sheet_can_be_read_in_russian_on_the_smallest_phone(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy", straddles=True)
    deal(guests)
    finish(guests)
    page = seat_of(
        visit, guests[0], PHONE | {"viewport": {"width": 320, "height": 568}}, locale="ru"
    )
    for way, part in [
        (["Меню"], ".toggle"),
        (["Меню", "Позвать друзей"], ".qr svg"),
        (["Меню", "Об игре"], ".facts"),
        (["Меню", "Статистика"], ".chart"),
        (["Меню", "Правила и комбинации"], ".rankings"),
        (["Управление"], ".roster"),
    ]:
        tap_through(page, *way)
        page.locator(f"dialog {part}").first.wait_for()
        assert unreadable(page, SMALLEST[0]) == []
        page.keyboard.press("Escape")
    tap_through(page, "Ход игры и чат")
    assert unreadable(page, SMALLEST[0]) == []
    page.goto(guests[0].server.url + "/new")
    page.locator("details").evaluate_all("all => all.forEach(each => { each.open = true; })")
    assert_drawn(page)


def test_the_check_finds_each_kind_of_fault(serve, visit):
    page = ready(seat_of(visit, deal(gather(serve(), "Maximiliane", "Bob")), PHONE))
    for part, style, fault in [
        (".stage", "display: none", "the felt is blank"),
        (".nudge", "height: 0", "has no size"),
        (".amount", "width: 20px", "is cut off"),
        (".holding", "font-size: 9px", "is 9.0 px"),
        (".action.call", "background: #d9734e", "has a contrast of 2.9"),
        (
            ".turn-clock",
            "width: 9px; white-space: normal; overflow-wrap: anywhere",
            "breaks inside",
        ),
        (".action.fold", "translate: 0 -70px", "is covered by"),
    ]:
        spoilt = page.locator(part).first
        before = spoilt.evaluate("part => part.style.cssText")
        spoilt.evaluate("(part, style) => { part.style.cssText += style; }", style)
        assert fault in " ".join(unreadable(page, (360, 640)))
        spoilt.evaluate("(part, style) => { part.style.cssText = style; }", before)
    assert_drawn(page)
