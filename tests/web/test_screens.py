"""In real Chromium, a screen shows the present state, and the page says what happened."""

import re

from playwright.sync_api import expect

from tests.web.browsers import PHONE, assert_drawn, button, ready, seat_of, tap_through
from tests.web.guests import Guest, deal, finish, gather, is_over, next_to_act, shove


def test_who_wins_pays_what_is_typed_whatever_came_before(serve, visit):
    url = serve().url + "/who-wins"
    page = visit(url)
    tap_through(page, "Clear", "Example", "Example")
    # The nines and eights lose to both others, and the ace beats the queen.
    page.get_by_label("Put in").first.fill("120")
    wins = page.locator(".outcome b")
    expect(wins).to_have_text(["Wins 360", "Wins 160"])

    page.goto(url + "#Ks9d4c4h2s-AhKd.7-KhQc.7")
    expect(wins).to_have_text(["Wins 14"])
    tap_through(page, "Clear", "Undo", "Undo")
    expect(wins).to_have_text(["Wins 360", "Wins 160"])


def test_who_wins_marks_the_wrong_field_and_owns_up_to_a_failed_request(serve, visit):
    page = visit(serve().url + "/who-wins#Ks9d4c4h2s-AhKd.50-KhQc.50")
    amounts = page.get_by_label("Put in")
    amounts.last.fill("30.5")
    expect(page.get_by_role("group", name="Player 2")).to_contain_text("Whole numbers only")
    expect(page.locator("[aria-invalid=true]")).to_have_value("30.5")
    page.route("**/api/who-wins", lambda route: route.abort(), times=1)
    amounts.last.fill("30")
    expect(page.locator(".answer")).to_contain_text("The server cannot be reached.")
    expect(page.locator("[aria-invalid=true]")).to_have_count(0)
    button(page, "Try again").click()
    expect(page.locator(".outcome b")).to_have_text("Wins 60")


def test_who_wins_marks_a_folded_amount_that_no_hand_can_give(serve, visit):
    page = visit(serve().url + "/who-wins#Ks9d4c4h2s-KhKd.50-AhQc.50-fold.200", PHONE)
    expect(page.locator(".answer")).to_contain_text("Player 3 folded after putting in 200")
    expect(page.locator("[aria-invalid=true]")).to_have_value("200")
    assert_drawn(page)
    page.get_by_label("Put in").last.fill("20")
    expect(page.locator(".outcome b")).to_have_text("Wins 120")
    assert_drawn(page)


def test_prize_shares_with_commas_inside_them_are_refused(serve, visit):
    page = visit(serve().url + "/new")
    page.get_by_label("Your nickname").fill("Ann")
    page.get_by_label("Tournament", exact=True).check()
    page.get_by_text("Prizes, late entry and re-entry").click()
    for typed in "1,500 400", "66,6 3,3", "100,050":
        page.get_by_label("Shares of the prize pool").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".form-end .fault")).to_contain_text("whole shares")


def test_the_host_can_end_an_absent_friends_turn(serve, visit):
    ann, *_ = guests = gather(serve(), "Ann", "Константинович", "Cy")
    deal(guests)
    while (actor := next_to_act(guests)) is not guests[1]:
        actor.move("call")
    actor.socket.close()
    page = seat_of(visit, ann, PHONE, locale="ru")
    time_out = button(page, "Чек или фолд: Константинович")
    time_out.wait_for()
    assert_drawn(page)
    time_out.tap()
    tap_through(page, "Чек или фолд")
    ann.wait(lambda table: table["seats"][1]["sitting_out"])


def test_the_host_sheet_keeps_a_change_of_blinds_that_waits(serve, visit):
    ann, _ = guests = gather(serve(), "Ann", "Bob")
    deal(guests)
    page = seat_of(visit, ann)
    button(page, "Host").click()
    page.get_by_label("Ante").fill("2")
    ann.do("change_stakes", small_blind=25, big_blind=50, ante=0)
    ann.do("adjust_stack", name="Bob", amount=500)
    expect(page.get_by_label("Big blind")).to_have_value("50")
    expect(page.locator(".roster")).to_contain_text("+500 after this hand")

    page.get_by_label("Small blind").fill("60")
    button(page, "Change the blinds").click()
    expect(page.locator("form [role=alert]")).to_be_visible()
    expect(page.locator("[aria-invalid=true]")).to_have_count(1)
    page.get_by_label("Small blind").fill("25")
    button(page, "Change the blinds").click()
    expect(page.locator(".stakes")).to_contain_text("Next hand: 25/50, ante 2")


def test_open_books_follow_the_game(serve, visit):
    guests = gather(serve(), "Ann", "Bob")
    page = seat_of(visit, guests[1])
    for name, part, before, after in [
        ("Past hands", ".sheet-body", "No hand has finished yet.", "#1"),
        ("Ledger", ".payments", "5", "Everyone is even."),
        ("Statistics", "legend", "2 hands", "3 hands"),
    ]:
        button(page, name).click()
        expect(page.locator(f"dialog {part}")).to_contain_text(before)
        deal(guests).move("fold")
        expect(page.locator("dialog")).to_contain_text(after)
        button(page, "Close").click()
    expect(page.locator("dialog")).to_have_count(0)


def test_your_tables_follow_the_language_and_keep_friends_apart(serve, visit):
    server = serve()
    ann, _ = gather(server, "Ann", "Bob", structure="pot-limit")
    for _ in range(6):
        assert ann.http("/api/tables", {"name": "Ann", "against_bots": True}).status == 201
    page = visit(server.url, guest=ann)
    friends = page.locator(".recent").first.get_by_role("link")
    expect(friends).to_have_text(re.compile("5/10 · Pot-limit.*Bob"))
    button(page, "Русский").click()
    expect(friends).to_have_text(re.compile("5/10 · Пот-лимит.*Bob"))


def test_a_move_on_a_dead_line_is_told_and_sent_again(serve, visit):
    actor = deal(gather(serve(), "Ann", "Bob"))
    page = ready(seat_of(visit, actor, PHONE))
    # The line swallows one message, as it does when a phone changes network.
    page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function () {
            window.breakLine = () => {
                WebSocket.prototype.send = send;
                this.close();
            };
        };
    }""")
    button(page, "Call 5").tap()
    expect(page.get_by_text("The table has not confirmed your last action yet.")).to_be_visible()
    page.evaluate("breakLine()")
    actor.wait(lambda table: table["hand"] and table["hand"]["pot"] == 20)
    expect(page.locator(".trouble")).to_be_empty()


def test_a_dropped_advance_move_is_told(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy")
    first = deal(guests)
    page = seat_of(visit, guests[guests.index(first) - 1], PHONE)
    button(page, "Check").tap()
    first.move("raise_to", 40)
    expect(page.get_by_role("alert")).to_have_text("It now costs 30 to call. Choose again.")
    expect(page.get_by_role("alert")).to_be_in_viewport()


def test_one_who_is_declined_or_removed_is_told_and_can_be_let_back(serve, visit):
    server = serve()
    ann = Guest(server, "Ann").create(approval=True)
    page = visit(f"{server.url}/t/{ann.table_id}", PHONE)
    dock = page.locator(".dock")

    def ask():
        button(page, "Ask for a seat").tap()
        page.get_by_label("Your nickname").fill("Bob")
        page.keyboard.press("Enter")
        expect(dock).to_contain_text("You have asked the host for a seat.")

    ask()
    ann.do("decline", name="Bob")
    expect(dock).to_contain_text("The host has turned down your request")
    ask()
    ann.do("set_approval", on=False)
    expect(dock).to_contain_text("Waiting for the host to start.")
    ann.do("remove", name="Bob")
    expect(dock).to_contain_text("The host has removed you.")
    expect(page.get_by_label("Chat message")).to_be_disabled()

    host = seat_of(visit, ann)
    tap_through(host, "Host", re.compile("^Bob"), "Undo the removal")
    expect(page.locator(".mine .stack")).to_have_text("1,000")


def test_a_pause_keeps_the_pots_sentences(serve, visit):
    guests = gather(serve(), "Ann", "Bob")
    deal(guests)
    finish(guests, shove)
    assert is_over(guests[0].do("pause").table)
    page = seat_of(visit, guests[1], PHONE)
    expect(page.get_by_text("The game is paused.")).to_be_visible()
    expect(page.locator(".verdict")).to_be_visible()


def test_back_closes_a_sheet_before_it_leaves_the_table(serve, visit):
    server = serve()
    guests = gather(server, "Ann", "Bob")
    deal(guests).move("fold")
    page = visit(server.url, PHONE, guests[1])
    page.locator(".recent a").tap()
    tap_through(page, "Menu", "Past hands", re.compile("^#1"))
    for left in 2, 1:
        expect(page.locator("dialog")).to_have_count(left)
        page.go_back()
    button(page, "Log and chat").tap()
    page.go_back()
    expect(page.locator(".side")).to_be_hidden()
    # A sheet that its own button closes leaves no entry behind.
    tap_through(page, "Menu", "Close")
    page.wait_for_function("() => !history.state")
    page.go_back()
    expect(page).to_have_url(server.url + "/")


def test_a_guest_is_told_who_creates_tables_and_the_owners_link_lets_in(serve, visit):
    secret = "5" * 32
    url = serve(owner_secret=secret, trusted="owner").url
    page = visit(f"{url}/new", PHONE)
    page.get_by_text("Only this server's owner creates tables.").wait_for()
    assert page.locator("form").count() == 0
    page.goto(f"{url}/#owner=55")
    page.get_by_text("This is not the owner's link.").wait_for()
    with page.expect_event("load"):
        page.goto(f"{url}/#owner={secret}")
    assert page.url == f"{url}/"
    button(page, re.compile("Play against bots now")).click()
    page.wait_for_url("**/t/*")
