"""End to end, in real Chromium."""

import json
import re
from itertools import product

import segno
from playwright.sync_api import expect
from pokerkit import StandardHighHand

from sidepot.words.amounts import read_amount
from tests.web.browsers import PHONE, assert_drawn, button, faces, ready, seat_of, tap_through
from tests.web.guests import deal, finish, gather
from tests.web.servers import until


def stack_of(page, name):
    return page.locator(".seat", has_text=name).locator(".stack")


def test_three_friends_play_a_side_pot_through_a_reload_and_a_crash(
    serve, visit, sidepot, tmp_path
):
    server = serve(real=True)
    ann = visit(server.url)
    ann.get_by_role("link", name="Create a table").click()
    ann.get_by_label("Your nickname").fill("Ann")
    ann.get_by_label("No clock").check()
    button(ann, "Create a table").click()
    button(ann, "Invite friends").click()
    link = ann.get_by_label("Link", exact=True).input_value()
    ann.keyboard.press("Escape")
    pages = {"Ann": ann, "Bob": visit(link, PHONE), "Cy": visit(link)}
    for name, taken in ("Bob", 700), ("Cy", 400):
        button(pages[name], "Take a seat").click()
        pages[name].get_by_label("Your nickname").fill(name)
        pages[name].keyboard.press("Enter")
        button(ann, "Host").click()
        ann.locator(".roster button", has_text=name).click()
        ann.get_by_label("Take away").check()
        ann.get_by_label("Chips").fill(str(taken))
        button(ann, "Change the stack").dblclick()
        expect(stack_of(pages[name], name)).to_have_text(str(1000 - taken))
        expect(ann.locator("dialog")).to_have_count(1)
        button(ann, "Close").click()
    button(ann, "Start the game").click()

    def all_in():
        page = until(lambda: next((p for p in pages.values() if "Your turn" in p.title()), None))
        if button(ready(page), "All-in").count():
            button(page, "All-in").click()
            page.locator(".action.raise").click()
        else:
            page.locator(".action.call").click()
        expect(page.locator(".dock.my-turn")).to_have_count(0)
        assert_drawn(page)

    all_in()
    held = {name: faces(page, ".mine") for name, page in pages.items()}
    assert [faces(page, ".seats") for page in pages.values()] == list(held.values())
    pot = ann.locator(".total").inner_text()
    pages["Bob"].reload()
    expect(pages["Bob"].locator(".total")).to_have_text(pot)
    server.stop()
    for page in pages.values():
        expect(page.get_by_text("Reconnecting…")).to_be_visible()
    serve(real=True, port=server.port)
    for name, page in pages.items():
        expect(page.get_by_text("Reconnecting…")).to_be_hidden()
        assert faces(page, ".mine") == held[name]
        expect(page.locator(".total")).to_have_text(pot)
    all_in()
    all_in()

    expect(pages["Bob"].locator(".tag", has_text="%")).to_have_count(3)
    for page in pages.values():
        expect(page.locator(".verdict")).to_have_text(
            [re.compile("^Main pot, 900: "), re.compile("^Side pot, 600: .*all-in for 300")]
        )
    # The cards are random, so an independent evaluator says who should have won.
    board = "".join(faces(ann, ".board"))
    ranks = {name: StandardHighHand.from_game("".join(held[name]), board) for name in held}
    stacks = {"Ann": 400, "Bob": 0, "Cy": 0}
    for amount, rivals in (900, list(pages)), (600, ["Ann", "Cy"]):
        winners = [name for name in rivals if ranks[name] == max(ranks[each] for each in rivals)]
        for name in winners:
            stacks[name] += amount // len(winners)
    lit = ann.locator(".stage .plays").count()
    assert lit == 5 or list(ranks.values()).count(max(ranks.values())) > 1

    cy = pages["Cy"]
    button(cy, "Ledger").click()
    for name, stack in stacks.items():
        net = stack - {"Ann": 1000, "Bob": 300, "Cy": 600}[name]
        cell = cy.locator("tr", has_text=name).locator("td").last
        expect(cell).to_have_text(f"{net:+,}".replace("-", "−") if net else "0")
    cy.keyboard.press("Escape")
    button(cy, "Past hands").click()
    for label in "Download PHH", "PokerStars text":
        with cy.expect_download() as download:
            button(cy, label).click()
        file = tmp_path / download.value.suggested_filename
        download.value.save_as(file)
        assert json.loads(sidepot("check", file, "--json").out)["ok"] == 1
    cy.locator(".past button").last.click()
    expect(cy.locator(".replay .total")).to_have_text("Pot 15")
    button(cy, "To the end").click()
    expect(cy.locator(".replay .verdict")).to_have_count(2)
    assert_drawn(cy)


def test_the_controls_by_keyboard(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy")
    actor = deal(guests)
    page = ready(seat_of(visit, actor))
    expect(page.locator(".action")).to_have_text(["FoldAlt+F", "Call 10Alt+C", "Raise to 20Alt+R"])
    expect(page.locator("#announcer")).to_contain_text("Your turn.")
    raising = page.locator(".action.raise")
    for key, label in ("4", "Raise to 35"), ("a", "All-in 1,000"):
        page.keyboard.press(f"Alt+{key}")
        expect(raising).to_have_accessible_name(label)
    page.get_by_role("slider").press("Home")
    expect(raising).to_have_accessible_name("Raise to 20")
    page.keyboard.press("Alt+b")
    for typed, label in [
        ("19", "At least 20"),
        ("1 001", "At most 1,000"),
        ("30.5", "Whole numbers only"),
        ("", "Type a number"),
    ]:
        page.get_by_label("Amount").fill(typed)
        page.keyboard.press("Enter")
        expect(raising).to_have_accessible_name(label)
        expect(raising).to_be_disabled()
    page.get_by_label("Amount").fill("47")
    page.keyboard.press("Enter")
    actor.wait(lambda table: table["hand"] and table["hand"]["pot"] == 62)


def test_a_move_made_ahead_holds_only_at_its_price(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy")
    first = deal(guests)
    second, third = (guests[(guests.index(first) + step) % 3] for step in (1, 2))
    page = ready(seat_of(visit, second, PHONE), ".dock")
    button(page, "Call 5").tap()
    expect(button(page, "Call 5")).to_have_attribute("aria-pressed", "true")
    first.move("raise_to", 40)
    # A double tap on a button that gives way to another acts once.
    button(ready(page), "Call 35").dblclick()
    second.sync().wait(lambda table: table["hand"] and table["hand"]["pot"] == 90)
    third.move("raise_to", 100)
    button(ready(page, ".dock:has(.ahead)"), "Call 60").tap()
    first.move("call")
    second.wait(lambda table: table["hand"] and table["hand"]["pot"] == 300)


def test_a_seat_moves_to_a_phone_which_hands_the_table_on(serve, visit):
    ann, bob = guests = gather(serve(), "Ann", "Bob")
    deal(guests)
    desk = seat_of(visit, ann)
    button(desk, "Menu").click()
    button(desk, "Move my seat").click()
    link = desk.get_by_label("Link", exact=True).input_value()
    dark = sum(map(sum, segno.make_qr(link).matrix))
    assert desk.locator(".qr path").get_attribute("d").count("M") == dark

    phone = visit(link, PHONE, locale="ru")
    button(phone, "Перенести место сюда").tap()
    expect(desk.get_by_text("You are watching")).to_be_visible()
    expect(phone.locator("dialog")).to_have_count(0)
    assert phone.url == link.partition("#")[0]
    assert (len(faces(phone, ".mine")), faces(desk, ".seats")) == (2, [])
    expect(desk.locator("dialog")).to_have_count(0)

    tap_through(phone, "Управление", re.compile("^Bob"), "Передать стол", "Передать стол")
    expect(phone.locator("dialog")).to_have_count(0)
    bob.do("pause").socket.close()
    expect(phone.locator(".dock")).to_contain_text("Через минуту его можно будет заменить.")
    expect(button(phone, "Заменить хозяина")).to_have_count(0)
    bob.server.rooms.loaded[bob.table_id].clock.host_away.skip(60)
    phone.reload()
    button(phone, "Заменить хозяина").tap()
    expect(button(phone, "Продолжить")).to_be_visible()


def test_names_and_chat_stay_text(serve, visit):
    name, said = "<img src=x><b>", "<script>document.title=1</script> &amp; {who}"
    guests = gather(serve(), name, "Bob")
    page = seat_of(visit, guests[1])
    deal(guests)
    finish(guests)
    guests[0].do("chat", text=said)
    expect(page.locator(".talk li")).to_have_text(f"{name} {said}")
    expect(page.locator(".seat bdi").first).to_contain_text("<img src")
    page.keyboard.type("fold a call\n")
    expect(page.locator(".talk li").last).to_have_text("Bob fold a call")
    assert page.locator("main img, aside img, body script").count() == 0


def test_bots_from_the_home_page_in_russian_with_four_colours(serve, visit):
    page = visit(serve(speed=10).url, PHONE, locale="ru")
    button(page, re.compile("Сыграть с ботами")).tap()
    button(ready(page), re.compile("^(Колл|Чек)")).tap()
    expect(page.locator(".log")).to_contain_text(re.compile("Гость (уравнивает|делает чек)"))
    expect(page.locator(".seats")).not_to_contain_text(re.compile("[a-z]"))
    button(page, "Меню").tap()
    page.get_by_label("Четырёхцветная колода").check()
    button(page, "English").tap()
    expect(button(page, "Menu")).to_be_visible()
    page.goto(page.url.split("/t/")[0] + "/who-wins")
    colours = page.locator(".deck .card").evaluate_all(
        "all => all.map(c => getComputedStyle(c).color)"
    )
    assert len(set(colours)) == 4


def test_who_wins(serve, visit):
    page = visit(serve().url + "/who-wins", PHONE)
    for card in [
        "king of spades",
        "nine of diamonds",
        "four of clubs",
        "four of hearts",
        "two of spades",
        "ace of hearts",
        "king of diamonds",
        "king of hearts",
        "queen of clubs",
    ]:
        page.get_by_role("group", name="Deck").get_by_role("button", name=card).tap()
    expect(page.locator(".verdict")).to_contain_text("Pot, 200: Player 1 wins with two pair")
    page.get_by_label("Put in").first.fill("30")
    expect(page.locator(".verdict")).to_contain_text("Pot, 60:")
    page.reload()
    expect(page.locator(".entries .plays")).to_have_count(5)
    page.get_by_label("Put in").first.fill("0")
    expect(page.locator(".answer")).to_have_text("")
    expect(page.get_by_role("group", name="Player 1")).to_contain_text("At least 1")


def test_a_dead_link_says_so(serve, visit):
    page = visit(serve().url + "/t/nowhere")
    expect(page.get_by_role("heading")).to_have_text("There is no such table. Check the link.")


def test_the_page_reads_a_whole_amount_as_the_library_does(serve, visit):
    whole = ["0", " 15000 ", "15,000", "15 000", "15\u00a0000", "1,500,000", "15k", "15К", "1,500k"]
    whole += ["1.5k", "0,25k"]
    others = ["", "k", "12,5", "12.5", "1.500", "0,500", "1,50", "1,000 000", "1e3", "-5", "15kk"]
    # And every text of up to six of these signs, so that no case is left for the two to differ on.
    typed = ["".join(signs) for n in range(7) for signs in product("01,. k", repeat=n)]
    read = visit(serve().url).evaluate(
        """async lines => {
            const { wholeNumber } = await import("/static/common/forms.js");
            return JSON.stringify(lines.split("|").map(wholeNumber));
        }""",
        "|".join(whole + others + typed),
    )
    read = dict(zip(whole + others + typed, json.loads(read), strict=True))
    assert [read[text] for text in whole + others] == [*map(read_amount, whole), *[None] * 11]
    for text in (text for text in typed if read[text] is not None):
        # A form's field may have held a 0 before the digits were typed.
        assert read[text] == read_amount(re.sub(r"^ *0+(?=\d)", "", text)), text
