"""In real Chromium, nothing is cut off or covered."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.dealing import deck_for
from tests.web.browsers import PHONE, button, ready, seat_of
from tests.web.guests import deal, finish, gather, next_to_act, shove

CLASHES = Path(__file__).with_name("clashes.js").read_text("utf-8")
SPILLS = """where => [...document.querySelectorAll(`${where}, ${where} *`)]
    .filter((part) => part.clientWidth && part.scrollWidth > part.clientWidth + 1)
    .filter((part) => getComputedStyle(part).textOverflow !== "ellipsis")
    .map((part) => `${part.tagName} ${part.className}`)"""


def test_the_longest_names_and_amounts_fit_a_phone(serve, visit):
    server = serve(shuffle=lambda: deck_for(["AsAh", "KsKh"], "2c2d3c 3d 4c"))
    guests = gather(server, "W" * 16, "Ж" * 16, stack=10**9, ante=10**6)
    actor = deal(guests)
    guests[0].do("make_host", name=actor.name)  # the host has the most icons
    guests.sort(key=lambda guest: guest is not actor)
    page = ready(seat_of(visit, actor, PHONE, locale="ru"))
    button(page, "Олл-ин").tap()
    assert page.evaluate(SPILLS, ".dock") == []
    guests[0].do("chat", text="Ж" * 300)
    notice, icons = (page.locator(part).bounding_box() for part in (".toast", ".bar nav"))
    assert notice["x"] + notice["width"] <= icons["x"]
    finish(guests, shove)
    expect(page.locator(".total")).to_have_text("Банк 2 млрд")
    assert "2\u00a0000\u00a0000\u00a0000" in page.locator(".verdict").text_content()
    for path in ["Раздачи"], ["Меню", "Расчёты"]:
        for name in path:
            button(page, name).tap()
        page.locator("dialog :is(.past, table)").wait_for()
        assert page.evaluate(SPILLS, "dialog") == []
        page.keyboard.press("Escape")


@pytest.mark.usefixtures("last_seat_has_the_button")
@pytest.mark.parametrize("seats", [2, 4, 6, 8, 10])
def test_nothing_on_the_felt_covers_anything_else(serve, visit, seats):
    holes = [f"{rank}s{rank}h" for rank in "AKQJT98765"][:seats]
    server = serve(shuffle=lambda: deck_for(holes, "2c2d3c 3d 4c"))
    guests = gather(server, *(f"Константин {n}" for n in range(seats)), seats=seats, stack=5000)
    for short, guest in enumerate(guests[: max(2, seats - 2)], 1):
        guests[0].do("adjust_stack", name=guest.name, amount=-450 * short)
    page = seat_of(visit, guests[0], locale="ru")

    clashes = []

    def check_every_size():
        hand = guests[0].sync().table["hand"]
        piles = sum(bool(each["bet"] or each["payout"]) for each in hand["players"])
        expect(page.locator(".pile")).to_have_count(piles)
        for width, height in (360, 640), (390, 844), (1280, 800), (740, 360):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")
            clashes.extend(f"{width}: {each}" for each in page.evaluate(CLASHES))

    deal(guests).move("raise_to", 1200)
    for _ in range(seats - 1):
        next_to_act(guests).move("call")
    check_every_size()
    finish(guests, shove)
    expect(page.locator(".verdict").first).to_be_visible()
    check_every_size()
    assert not clashes, clashes
