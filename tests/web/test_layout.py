"""In real Chromium, every amount can be read: nothing is covered, cut off or under 11 px."""

import re

import pytest
from playwright.sync_api import expect

from tests.dealing import deck_for
from tests.web.browsers import (
    PHONE,
    SMALLEST,
    button,
    faces,
    ready,
    seat_of,
    tap_through,
    unreadable,
)
from tests.web.guests import deal, finish, gather, next_to_act, shove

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
        bright = page.locator(".felt [data-face]").evaluate_all(
            "all => all.filter(c => getComputedStyle(c).filter === 'none').map(c => c.dataset.face)"
        )
        assert sorted(bright) == sorted(five.split())
    assert len(faces(page, ".felt")) == 11


@pytest.mark.parametrize(("lang", "add"), [("en", "Add a player"), ("ru", "Ещё игрок")])
def test_who_wins_keeps_its_buttons_clear_of_the_deck(serve, visit, lang, add):
    page = visit(serve().url + "/who-wins#-" + "-".join([".123456"] * 9), locale=lang)
    for size in SMALLEST:
        assert unreadable(page, size) == []
        expect(button(page, add)).to_be_in_viewport(ratio=1)
        button(page, add).click(trial=True)
