"""End to end, in real Chromium."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pokerkit import StandardHighHand

from tests.dealing import deck_for
from tests.web.browsers import DESKTOP, PHONE, adopt
from tests.web.servers import deal, finish, gather, next_to_act, passive, until

expect.set_options(timeout=20_000)


@pytest.fixture
def visit(browser):
    """Opens a page as a new person. No page may meet an error, or ask another host for anything."""
    contexts, faults = [], []

    def open_page(url, size=DESKTOP, guest=None, locale="en"):
        context = browser.new_context(locale=locale, reduced_motion="reduce", **size)
        contexts.append(context)
        context.set_default_timeout(20_000)
        if guest:
            adopt(context, guest)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def seat_of(visit, guest, size=DESKTOP, **options):
    return visit(f"{guest.server.url}/t/{guest.table_id}", size, guest, **options)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def ready(page, look=".dock.my-turn"):
    """The controls ignore clicks for a moment after they change."""
    page.locator(f"{look} [aria-busy=false]").wait_for()
    return page


def faces(page, where):
    return page.locator(f"{where} [data-face]").evaluate_all("all => all.map(c => c.dataset.face)")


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
        ann.locator(".roster li", has_text=name).get_by_text("Stack").click()
        ann.get_by_label("Chips").fill(str(taken))
        button(ann, "Take away").dblclick()
        expect(stack_of(pages[name], name)).to_have_text(str(1000 - taken))
        while ann.locator("dialog[open]").count():
            ann.keyboard.press("Escape")
    button(ann, "Start the game").click()

    def all_in():
        page = until(lambda: next((p for p in pages.values() if "Your turn" in p.title()), None))
        if button(ready(page), "All-in").count():
            button(page, "All-in").click()
            page.locator(".action.raise").click()
        else:
            page.locator(".action.call").click()
        expect(page.locator(".dock.my-turn")).to_have_count(0)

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
    button(cy, "Hands").click()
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


def test_the_controls_by_keyboard(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy")
    actor = deal(guests)
    page = ready(seat_of(visit, actor))
    expect(page.locator(".action")).to_have_text(["FoldF", "Call 10C", "Raise to 20R"])
    expect(page.locator("#announcer")).to_contain_text("Your turn.")
    raising = page.locator(".action.raise")
    for key, label in ("4", "Raise to 35"), ("a", "All-in 1,000"):
        page.keyboard.press(key)
        expect(raising).to_have_accessible_name(label)
    page.get_by_role("slider").press("Home")
    expect(raising).to_have_accessible_name("Raise to 20")
    page.keyboard.press("b")
    for typed, label in ("19", "At least 20"), ("1 001", "At most 1,000"), ("12,5", "At least 20"):
        page.get_by_label("Amount").fill(typed)
        page.keyboard.press("Enter")
        expect(raising).to_have_accessible_name(label)
        expect(raising).to_be_disabled()
    page.get_by_label("Amount").fill("47")
    page.keyboard.press("Enter")
    actor.wait(lambda table: table["hand"]["pot"] == 62)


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
    second.sync().wait(lambda table: table["hand"]["pot"] == 90)
    third.move("raise_to", 100)
    button(ready(page, ".dock:has(.ahead)"), "Call 60").tap()
    first.move("call")
    second.wait(lambda table: table["hand"]["pot"] == 300)


def test_a_slip_of_the_finger_costs_no_chips(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy")
    first = deal(guests)
    last = guests[guests.index(first) - 1]
    page = ready(seat_of(visit, last, PHONE), ".dock")
    # A tap aimed at Check lands at the instant that a dear call takes its place.
    page.evaluate("""new MutationObserver((_, self) => {
        const call = document.querySelector(".ahead b");
        if (call) self.disconnect(), call.click();
    }).observe(document.querySelector(".dock"), { subtree: true, childList: true })""")
    first.move("raise_to", 900)
    expect(button(page, "Call 890")).to_have_attribute("aria-pressed", "false")
    button(page, "Menu").tap()
    button(page, "Leave the seat").tap()
    expect(page.get_by_text("You give up the hand in play.")).to_be_visible()
    assert "leaves the table" not in last.told()[-1]
    button(page, "Leave the seat").tap()
    expect(page.get_by_text("You leave when this hand ends.")).to_be_visible()


SPILLS = """where => [...document.querySelectorAll(`${where}, ${where} *`)]
    .filter((part) => part.clientWidth && part.scrollWidth > part.clientWidth + 1)
    .filter((part) => getComputedStyle(part).textOverflow !== "ellipsis")
    .map((part) => `${part.tagName} ${part.className}`)"""


def test_the_longest_names_and_amounts_fit_a_phone(serve, visit):
    server = serve(shuffle=lambda: deck_for(["AsAh", "KsKh"], "2c2d3c 3d 4c"))
    guests = gather(server, "W" * 16, "Ж" * 16, stack=10**9, ante=10**6)
    actor = deal(guests)
    page = ready(seat_of(visit, actor, PHONE, locale="ru"))
    button(page, "Олл-ин").tap()
    assert page.evaluate(SPILLS, ".dock") == []
    finish(
        guests,
        lambda legal: ("raise_to", m) if (m := legal["max_raise_to"]) else (passive(legal), 0),
    )
    expect(page.locator(".total")).to_have_text("Банк 2 млрд")
    assert "2\u00a0000\u00a0000\u00a0000" in page.locator(".verdict").text_content()
    for path in ["Раздачи"], ["Меню", "Расчёты"]:
        for name in path:
            button(page, name).tap()
        page.locator("dialog :is(.past, table)").wait_for()
        assert page.evaluate(SPILLS, "dialog") == []
        page.keyboard.press("Escape")


def test_names_and_chat_stay_text(serve, visit):
    name, said = "<img src=x><b>", "<script>document.title=1</script> &amp; {who}"
    guests = gather(serve(), name, "Bob")
    page = seat_of(visit, guests[1])
    deal(guests)
    finish(guests)
    guests[0].do("chat", text=said)
    expect(page.locator(".talk li")).to_have_text(f"{name} {said}")
    expect(page.locator(".seat bdi").first).to_have_text(name)
    page.keyboard.press("t")
    page.keyboard.type("fold a call\n")
    expect(page.locator(".talk li").last).to_have_text("Bob fold a call")
    assert page.locator("main img, aside img, body script").count() == 0


def test_bots_from_the_home_page_in_russian_with_four_colours(serve, visit):
    page = visit(serve(speed=10).url, PHONE, locale="ru")
    button(page, re.compile("Сыграть с ботами")).tap()
    button(ready(page), re.compile("^(Колл|Чек)")).tap()
    expect(page.locator(".log")).to_contain_text(re.compile("Гость (уравнивает|делает чек)"))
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
    expect(page.locator(".answer")).to_contain_text("Give what each player put in")


CLASHES = Path(__file__).with_name("clashes.js").read_text("utf-8")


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
    finish(
        guests,
        lambda legal: ("raise_to", m) if (m := legal["max_raise_to"]) else (passive(legal), 0),
    )
    expect(page.locator(".verdict").first).to_be_visible()
    check_every_size()
    assert not clashes, clashes


def test_a_dead_link_says_so(serve, visit):
    page = visit(serve().url + "/t/nowhere")
    expect(page.get_by_role("heading")).to_have_text("There is no such table. Check the link.")
