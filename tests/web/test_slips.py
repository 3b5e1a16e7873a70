"""In real Chromium, nothing acts unless it was meant."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsers import (
    DESKTOP,
    PHONE,
    assert_drawn,
    button,
    in_an_instant,
    ready,
    seat_of,
    tap_through,
)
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


def test_a_double_click_on_send_loses_no_word(serve, visit):
    page = ready(seat_of(visit, deal(gather(serve(), "Ann", "Bob"))))
    page.get_by_label("Chat message").fill("hm")
    button(page, "Send").dblclick()
    expect(page.locator(".talk li")).to_have_count(1)
    page.keyboard.type("well then")
    expect(page.get_by_label("Chat message")).to_have_value("well then")


def test_words_typed_at_the_table_go_to_the_chat_at_any_pace(serve, visit):
    page = ready(seat_of(visit, deal(gather(serve(), "Ann", "Bob"))))
    sent = sent_by(page)
    page.clock.install()
    lines = ["funny", "really", "can't", "ar", "b 50", "c", "4r"]
    for pause, words in zip([350, 350, 350, 5000, 5000, 5000, 0], lines, strict=True):
        page.locator(".total").click(force=True)
        for key in words + "\n":
            page.keyboard.type(key)
            page.clock.run_for(pause)
        expect(page.get_by_label("Chat message")).to_have_value("")
    assert sent() == ["chat"] * len(lines)
    expect(page.locator(".talk li bdi:last-child")).to_have_text(lines)


@pytest.mark.parametrize("shortcuts", [True, False])
def test_a_click_amid_typing_takes_none_of_the_keys(serve, visit, shortcuts):
    guests = gather(serve(), "Ann", "Bob", "Cy")
    page = seat_of(visit, guests[guests.index(deal(guests)) - 1])
    button(page, "Menu").click()
    page.get_by_label("Keyboard shortcuts").set_checked(shortcuts)
    button(page, "Close").click()
    sent = sent_by(page)
    page.get_by_label("Chat message").fill("I")
    button(page, "Check").click()
    ready(page, ".dock").keyboard.type(" can't fold")
    expect(page.get_by_label("Chat message")).to_have_value("I can't fold")
    expect(page.locator(".ahead[aria-pressed=true]")).to_have_accessible_name("Check")
    assert sent() == []


@pytest.mark.parametrize(
    ("system", "plays", "types"), [("X11", "Alt", "Control+Alt"), ("Macintosh", "Control", "Alt")]
)
def test_going_all_in_by_keys_takes_two_presses_of_what_types_no_letter(
    serve, visit, system, plays, types
):
    actor = deal(gather(serve(), "Ann", "Bob"))
    page = ready(seat_of(visit, actor, DESKTOP | {"user_agent": f"Mozilla/5.0 ({system})"}))
    sent = sent_by(page)
    for keys in f"{types}+c", f"{plays}+a", f"{plays}+r", "Enter", "Space":
        page.keyboard.press(keys)
    expect(page.locator(".toast")).to_contain_text("again to go all-in.")
    assert sent() == []
    page.keyboard.press(f"{plays}+r")
    actor.wait(lambda table: table["hand"] and table["hand"]["pot"] == 1010)


def test_a_call_in_advance_for_the_whole_stack_says_so_and_asks_first(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy")
    first = deal(guests)
    second, third = (guests[(guests.index(first) + step) % 3] for step in (1, 2))
    first.move("raise_to", 1000)
    page = seat_of(visit, third, PHONE)
    call = button(page, "Call all-in 990")
    tap_through(page, "Call all-in 990", "Cancel")
    expect(call).to_have_attribute("aria-pressed", "false")
    call.tap()
    expect(page.locator("dialog")).to_contain_text("you call 990, which is all your chips")
    tap_through(page, "Call all-in")
    expect(call).to_have_attribute("aria-pressed", "true")
    assert_drawn(page)
    second.move("fold")
    third.wait(lambda table: table["hand"] and table["hand"]["pot"] == 2005)


def test_a_move_that_comes_too_late_is_named(serve, visit):
    guests = gather(serve(), "Ann", "Bob")
    actor = deal(guests)
    page = ready(seat_of(visit, actor))
    page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            if (text !== "ping") window.arrive = () => send.call(this, text);
        };
    }""")
    button(page, "Fold").click()
    actor.move("call")
    page.evaluate("arrive()")
    expect(page.get_by_role("alert")).to_have_text("Your fold came too late, and did not count.")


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

    let_in = button(page, "Let in")
    expect(let_in).to_have_count(2)
    tap_twice(page, let_in.first, lambda: expect(let_in).to_have_count(1))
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
