"""In real Chromium: what a home game plays, and the ways out of being stuck."""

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
    seat_of,
    tap_through,
    unreadable,
)
from tests.web.guests import Guest, deal, finish, gather, next_to_act, shove

pytestmark = pytest.mark.usefixtures("last_seat_has_the_button")


def create(page, name, *switches, **fields):
    """Fills in the form for a table of three, and returns the table's id."""
    page.get_by_label("Your nickname").fill(name)
    page.get_by_label("3", exact=True).check()
    for summary in page.locator("summary").all():
        summary.click()
    for label in switches:
        page.get_by_label(label).check()
    for field, text in fields.items():
        page.locator(f"[name={field}]").fill(text)
    assert unreadable(page, SMALLEST[0]) == []
    button(page, "Create a table").click()
    page.wait_for_url("**/t/*")
    return page.url.rpartition("/")[2]


def test_a_cash_game_with_everything(serve, visit):
    server = serve(shuffle=lambda: deck_for(["AsAh", "KsKh", "QsQh"], "2c7d9h 3s 4d Kd8c6h 5s Td"))
    ann = Guest(server, "Ann")
    page = visit(server.url + "/new", PHONE, ann)
    switches = "Players may straddle", "Run it twice", "cards that would have come"
    terms = {"min_stack": "400", "max_stack": "2 000", "chip_value": "0,05", "currency": "€"}
    ann.open(create(page, "Ann", *switches, **terms))
    bob, cy = (Guest(server, name).open(ann.table_id).do("join", name=name) for name in ("B", "C"))
    guests = [ann, bob, cy.do("set_straddle", on=True)]

    deal(guests)
    expect(page.locator(".seat", has_text="Straddle").locator(".pile")).to_have_text("bet 20")
    for guest in ann, bob:
        guest.move(*shove(guest.sync().me["legal"]))
    cy.move("fold")
    while guest := next_to_act(guests):
        if guest is ann and guest.me["legal"]["max_runouts"]:
            button(page, "Twice").tap()
            ann.wait(lambda table: "legal" not in ann.me)
        else:
            guest.move(*shove(guest.me["legal"]))
    # The aces hold on the first board, and a king comes on the second.
    expect(page.locator(".pile.won")).to_have_text(["wins +1,010", "wins +1,010"])
    expect(page.get_by_role("group", name="Board 2").locator(".card")).to_have_count(5)
    tap_through(page, "Menu", "Ledger")
    expect(page.locator(".payments b")).to_have_text(["0.50 €", "0.50 €"])

    tap_through(page, "Close", "Menu")
    page.get_by_label("Stacks in big blinds").check()
    expect(page.locator(".mine .stack")).to_have_text("101 BB")
    page.get_by_label("Top up automatically").click()
    page.get_by_label("Before each hand").fill("1500")
    tap_through(page, "Top up automatically")
    expect(page.get_by_label("Top up automatically, to 1,500")).to_be_checked()
    tap_through(page, "Close", "Host")
    page.get_by_label("Bomb pot next hand").click()
    expect(page.locator(".stakes")).to_contain_text("Bomb pot next")
    button(page, "Close").tap()

    deal(guests)
    expect(page.locator(".total")).to_have_text("Bomb pot 6 BB")
    expect(page.locator(".mine .stack")).to_have_text("148 BB")
    next_to_act(guests).move("raise_to", 10)
    finish(guests, lambda legal: ("fold", 0))
    button(page, "See the rest of the board").tap()
    expect(page.locator(".missed .card")).to_have_count(2)
    assert faces(page, ".missed") == ["3s", "4d"]
    assert_drawn(page)


def test_coming_back_names_the_price_of_the_missed_blinds(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy", "Di", seats=4)
    deal(guests)
    finish(guests, lambda legal: ("fold", 0))
    cy = guests[2].do("sit_out")  # the big blind passes over this seat next
    deal(guests)
    page = seat_of(visit, cy, PHONE)
    tap_through(page, "I'm back")
    expect(button(page, "Post 15")).to_be_visible()
    assert unreadable(page, *SMALLEST) == []
    tap_through(page, "Wait for the big blind")
    expect(page.get_by_text("You are waiting for the big blind.")).to_be_visible()
    assert cy.stacks()["Cy"] == 1000


def test_a_tournament_from_its_schedule_to_a_deal_and_another_game(serve, visit):
    server = serve(shuffle=lambda: deck_for(["AsAh", "KsKh", "QsQh"], "2c7d9h 3s 4d"))
    ann = Guest(server, "Ann")
    page = visit(server.url + "/new", PHONE, ann)
    page.get_by_label("Tournament", exact=True).check()
    expect(page.locator(".preview .levels")).to_contain_text("5/10")
    terms = {"payouts": "70, 30", "break_every": "1", "late_levels": "1", "reentries": "1"}
    ann.open(create(page, "Ann", **terms))
    bob = Guest(server, "Bob").open(ann.table_id).do("join", name="Bob")

    cy = Guest(server, "Cy").open(ann.table_id)
    other = seat_of(visit, cy, PHONE, locale="ru")
    tap_through(other, "Сесть за стол")
    expect(other.locator(".prizes b")).to_have_text(["140", "60"])
    expect(other.locator(".levels")).to_contain_text("Перерыв")
    assert unreadable(other, SMALLEST[0]) == []
    other.get_by_label("Ваше имя").fill("Cy")
    other.keyboard.press("Enter")
    cy.wait(lambda table: cy.me["seat"] is not None)

    guests = [ann, bob, cy]
    deal(guests)
    expect(page.locator(".stakes")).to_contain_text(re.compile(r"Level 1 \(\d+:\d\d\) Break next"))
    while guest := next_to_act(guests):
        guest.move(*("fold", 0) if guest is bob else shove(guest.me["legal"]))
    tap_through(other, "Войти снова")
    expect(other.get_by_text("Вы платите бай-ин 100")).to_be_visible()
    tap_through(other, "Войти снова")
    expect(other.locator(".mine .stack")).to_have_text("1000")

    server.rooms.loaded[ann.table_id].clock.played.skip(600)
    ann.do("chat", text="time for tea")
    tap_through(page, "End the break")
    ann.wait(lambda table: not table["tournament"]["clock"]["on_break"])
    deal(guests)
    finish(guests, lambda legal: ("fold", 0))
    tap_through(page, "Menu", "Offer a deal", "Offer a deal", "See the deal", "Accept")
    tap_through(other, "Посмотреть условия")
    assert unreadable(other, SMALLEST[0]) == []
    tap_through(other, "Согласиться")
    bob.sync().do("accept_deal", moment=bob.moment)
    tap_through(page, "Results")
    expect(page.locator(".results tbody tr").first).to_contain_text("1Ann")
    assert sum(map(int, page.locator(".results b").all_inner_texts())) == 400
    tap_through(page, "Close", "Play again", "Play again")
    expect(other.get_by_text("Вас приглашают за стол.")).to_be_visible()
    assert_drawn(other)
    tap_through(page, "Menu", "Tournament")
    expect(page.locator(".results")).to_contain_text(re.compile("Last tournament.*1Ann"))
    assert_drawn(page)


def test_the_host_gives_a_seat_back_to_a_new_device(serve, visit):
    server = serve()
    ann, bob = gather(server, "Ann", "Bob", seats=2)
    bob.socket.close()
    host = seat_of(visit, ann)
    expect(host.get_by_role("img", name="Ann, host")).to_be_visible()
    expect(host.get_by_role("img", name="Bob, offline")).to_be_visible()
    phone = visit(host.url, PHONE)
    tap_through(phone, "I had a seat here", "Bob")
    code = re.search(r"\d{4}", phone.get_by_text("Your code is").inner_text())[0]
    tap_through(host, "Check")
    expect(host.locator("dialog")).to_contain_text(code)
    tap_through(host, "Give it back")
    expect(phone.locator(".mine .name")).to_have_text("Bob")

    tap_through(host, "Host", "Close the table", "Close the table")
    expect(phone.locator(".dock")).to_contain_text("The table is closed.")
    tap_through(host, "Delete the table", "Delete the table")
    for page in host, phone:
        expect(page.locator(".dead-end")).to_be_visible()
        expect(page.locator("dialog")).to_have_count(0)


def test_the_home_page_starts_bots_of_the_chosen_level(serve, visit):
    server = serve()
    guest = Guest(server)
    page = visit(server.url, PHONE, guest)
    page.get_by_label("Easy").check()
    tap_through(page, re.compile("^Play against bots"))
    page.wait_for_url("**/t/*")
    seats = guest.open(page.url.rpartition("/")[2]).table["seats"]
    assert [seat["bot_level"] for seat in seats if seat["is_bot"]] == ["regular"] * 5
