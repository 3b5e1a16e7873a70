"""In real Chromium, nothing acts unless it was meant."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsers import PHONE, button, in_an_instant, ready, seat_of, tap_through
from tests.web.guests import Guest, deal, finish, gather


def tap_twice(page, control, answered):
    """The second tap comes once the page has changed, and lands on whatever is there now."""
    control.wait_for()
    ready(page, "main")
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with in_an_instant(page):
        page.touchscreen.tap(*spot)
        answered()
        page.touchscreen.tap(*spot)


def sent_by(page):
    """The types of the messages that the page sends from now on."""
    page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        window.sent = [];
        WebSocket.prototype.send = function (text) {
            if (text !== "ping") sent.push(JSON.parse(text).type);
            send.call(this, text);
        };
    }""")
    return lambda: page.evaluate("sent")


def test_words_typed_after_sending_a_line_go_to_the_chat(serve, visit):
    page = ready(seat_of(visit, deal(gather(serve(), "Ann", "Bob"))))
    sent = sent_by(page)
    page.get_by_label("Chat message").fill("hm")
    button(page, "Send").click()
    expect(page.get_by_label("Chat message")).to_have_value("")
    page.keyboard.type("are you bluffing?")
    expect(page.get_by_label("Chat message")).to_have_value("are you bluffing?")
    assert sent() == ["chat"]


@pytest.mark.parametrize("words", ["are you bluffing?\n", "call me\n", "ff", "r u in\n"])
def test_words_typed_at_the_table_play_nothing(serve, visit, words):
    page = ready(seat_of(visit, deal(gather(serve(), "Ann", "Bob"))))
    sent = sent_by(page)
    with in_an_instant(page):
        page.keyboard.type(words)
    expect(page.get_by_role("alert")).to_contain_text("nothing was played")
    page.evaluate("new Promise((later) => setTimeout(later, 400))")
    assert sent() == []


def test_going_all_in_by_keys_takes_enter(serve, visit):
    actor = deal(gather(serve(), "Ann", "Bob"))
    page = ready(seat_of(visit, actor))
    sent = sent_by(page)
    page.keyboard.type("ar")
    expect(page.locator(".toast")).to_have_text("Press Enter to go all-in.")
    assert sent() == []
    page.keyboard.press("Enter")
    actor.wait(lambda table: table["hand"]["pot"] == 1010)


def test_a_hosts_double_taps_act_once(serve, visit):
    server = serve()
    guests = gather(server, "Ann", "Bob")
    ann = guests[0].do("set_approval", on=True)
    for name in "Cy", "Dee":
        Guest(server, name).open(ann.table_id).do("join", name=name)
    deal(guests)
    finish(guests)
    page = seat_of(visit, ann, PHONE)
    sent = sent_by(page)

    tap_twice(page, button(page, "Let in"), page.get_by_text("Dee asks for a seat").first.wait_for)
    tap_twice(page, button(page, "Next hand"), page.locator(".action").first.wait_for)
    button(page, "Host").tap()
    tap_twice(page, button(page, "Add a bot"), page.locator(".bot-icon").wait_for)
    assert sent() == ["approve", "deal", "add_bot"]


def test_a_double_tap_does_not_go_through_a_sheet_that_closes(serve, visit):
    page = ready(seat_of(visit, deal(gather(serve(), "Ann", "Bob")), PHONE))
    sent = sent_by(page)
    tap_through(page, "Menu", "Leave the seat")
    expect(page.get_by_text("You give up the hand in play.")).to_be_visible()
    # Cancel lies over Fold.
    tap_twice(page, button(page, "Cancel"), lambda: expect(page.locator("dialog")).to_have_count(0))
    assert sent() == []


def test_a_tap_just_as_the_price_changes_is_ignored(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy")
    first = deal(guests)
    page = ready(seat_of(visit, guests[guests.index(first) - 1], PHONE), ".ahead >> nth=0")
    with in_an_instant(page):
        first.move("raise_to", 900)
        button(page, "Call 890").tap(force=True)
    expect(button(ready(page, ".dock"), "Call 890")).to_have_attribute("aria-pressed", "false")


def test_leaving_asks_first_between_hands_too(serve, visit):
    ann, bob = gather(serve(), "Ann", "Bob")
    page = seat_of(visit, bob, PHONE)
    tap_through(page, "Menu", "Leave the seat")
    expect(page.get_by_text("Your chips go into the ledger.")).to_be_visible()
    assert "Bob" in ann.stacks()
    button(page, "Leave the seat").tap()
    expect(page.get_by_text("You are watching")).to_be_visible()


def test_a_double_tap_removes_one_player_from_who_wins(serve, visit):
    page = visit(serve().url + "/who-wins#-.1-.2-.3-.4", PHONE)
    players = page.get_by_role("group", name=re.compile("^Player"))
    tap_twice(page, button(page, "Remove").first, lambda: expect(players).to_have_count(3))
    assert page.url.endswith("-____.2-____.3-____.4")
