"""In real Chromium, a tournament at two tables, from its form to its results."""

from random import Random

from playwright.sync_api import expect

from sidepot.cards import DECK
from tests.dealing import deck_for
from tests.web.browsers import PHONE, SMALLEST, assert_drawn, button, seat_of, tap_through
from tests.web.guests import Guest, gather, is_over, shove

FRIENDS = "Bob", "Cy", "<i>Di</i>"


def create(page):
    page.get_by_label("Your nickname").fill("Ann")
    page.get_by_label("Tournament", exact=True).check()
    page.get_by_label("3", exact=True).check()
    page.locator("details").evaluate_all("all => all.forEach(each => { each.open = true; })")
    for name, value in {"players": 4, "bounty": 20, "payouts": "5 2 1", "ante": 3}.items():
        page.locator(f"[name={name}]").fill(str(value))
    for label in "No clock", "I approve each seat", "The big blind antes for the table":
        page.get_by_label(label).check()
    expect(page.get_by_text("2 tables when full")).to_be_visible()
    button(page, "Create a table").click()
    page.wait_for_url("**/t/*")
    return page.url.split("/")[-1]


def play(host, guests, is_so, choose=shove):
    """By default these go all-in. The host hurries the dealer of the table that she is shown."""
    while not is_so(host.sync().table):
        if actor := next((each for each in guests if "legal" in each.sync().me), None):
            actor.move(*choose(actor.me["legal"]))
        else:
            assert host.ask("deal", moment=host.moment) in ("done", "stale")


def play_everywhere(guests, is_so, shoving=()):
    """The others fold. The first is the host, who goes round the tables to hurry them."""
    host = guests[0]
    for _ in range(100):
        if is_so(tournament := host.sync().table["tournament"]):
            return
        if actor := next((each for each in guests if "legal" in each.sync().me), None):
            legal = actor.me["legal"]
            actor.move(*(shove(legal) if actor in shoving else ("fold", 0)))
            continue
        for number in tournament["tables"]:
            host.ask("watch", table=number)
            host.ask("deal", moment=host.sync().moment)
    raise AssertionError(host.told()[-9:])


def test_players_watch_wait_are_moved_and_read_the_results(serve, visit):
    decks, rng = [deck_for(["KsKh", "AsAh"], "2c2d3c 3d 8c")] * 2, Random(1)
    server = serve(shuffle=lambda: decks.pop() if decks else rng.sample(DECK, len(DECK)))
    ann = Guest(server, "Ann")
    page = visit(server.url + "/new", PHONE, ann)
    ann.open(create(page))
    friends = [Guest(server, name).open(ann.table_id).do("join", name=name) for name in FRIENDS]
    tap_through(page, "Let all in")
    dock, notice = page.locator(".dock"), page.locator(".toast")
    expect(dock).to_contain_text("4 of 4 entered.")
    play(ann.do("start"), [], lambda table: table["hand"])
    assert (ann.table["ante"], ann.table["big_blind_ante"]) == (0, 10)
    (rival,) = [each for each in friends if each.sync().me["table"] == ann.me["table"]]
    others = [each for each in friends if each is not rival]
    (aces,) = [each for each in others if "As" in each.me["cards"]]
    there = aces.me["table"]
    other_page = seat_of(visit, aces, locale="ru")
    if "legal" in ann.me:
        ann.move("call")

    page.locator(".stakes").click()
    cards = page.locator(".table-cards > li")
    expect(cards.filter(has_text=f"Table {there}")).to_contain_text(aces.name)
    expect(cards.filter(has_text="<i>Di</i>")).to_have_count(1)
    assert_drawn(page)
    tap_through(page, f"Watch: Table {there}")
    expect(dock).to_contain_text(f"You are watching table {there}")
    expect(page.locator(".felt [data-face]")).to_have_count(0)
    expect(button(page, "Sit out")).to_have_count(0)
    rival.move("raise_to", 30)
    expect(notice).to_contain_text("It is your turn, so you are back at your table.")
    page.locator(".my-turn .action.fold").click()

    play(ann.wait(is_over), [], lambda table: table["tournament"]["held"])
    expect(dock).to_contain_text("Hand for hand: waiting for the other tables.")
    assert_drawn(page)
    play(ann.do("watch", table=there), others, is_over)
    expect(other_page.locator(".toast")).to_contain_text("Вы получаете баунти: 20.")
    play(ann, [], lambda table: len(table["tournament"]["tables"]) == 1)
    expect(notice).to_contain_text("at the final table")
    expect(other_page.locator(".stakes")).to_contain_text("Финальный стол")

    play(ann, [ann, *friends], lambda table: table["tournament"]["is_over"])
    tap_through(page, "Results")
    # Four buy-ins of 100, of which 20 are bounties, are shared 5 : 2 : 1.
    expect(page.locator(".results td:nth-child(2)")).to_have_text(["200", "80", "40", "—"])
    assert_drawn(page)


def test_a_player_who_is_moved_to_balance_the_tables_keeps_their_log(serve, visit):
    server = serve(shuffle=lambda: deck_for(["KsKh", "AsAh"], "2c2d3c 3d 8c"))
    terms = {"seats": 3, "players": 5, "payouts": [1]}
    ann, *_ = guests = gather(server, "Ann", *FRIENDS, "Ed", tournament=True, **terms)
    play(ann.do("start"), [], lambda table: table["hand"])
    tables = {each.name: each.sync().me["table"] for each in guests}
    short = min(tables.values(), key=list(tables.values()).count)
    heads_up = [each for each in guests if tables[each.name] == short]
    play(ann.do("watch", table=short), heads_up, is_over)
    ann.do("deal", moment=ann.moment).do("watch", table=3 - short)
    # Whoever is to post the big blind next is moved, and in this hand they act first.
    (mover,) = [each for each in guests if "legal" in each.sync().me]
    ann.do("watch", table=None if mover is ann else 3 - short)
    page = seat_of(visit, mover, PHONE)
    page.locator(".dock").wait_for()
    play(ann, guests, is_over, lambda legal: ("fold", 0))
    ann.do("deal", moment=ann.moment)
    expect(page.locator(".toast")).to_contain_text("To balance the tables, you move")
    expect(page.locator(".stakes")).to_contain_text(f"Table {short}")
    expect(page.locator(".log")).to_contain_text(f"{mover.name} folds.")
    expect(page.locator(".log")).not_to_contain_text("all-in")


def test_a_deal_ends_the_night_and_the_next_one_begins_afresh(serve, visit):
    server = serve(shuffle=lambda: deck_for(["KsKh", "AsAh"], "2c2d3c 3d 8c"))
    terms = {"seats": 3, "players": 4, "bounty": 20, "payouts": [1, 1], "chip_value": "0.5"}
    ann, *friends = guests = gather(server, "Ann", *FRIENDS, tournament=True, **terms)
    play(ann.do("start"), [], lambda table: table["hand"])
    others = [each for each in guests if each.sync().me["table"] == ann.me["table"]]
    me = next(each for each in guests if each not in others)
    page = seat_of(visit, me, PHONE)
    dock, notice = page.locator(".dock"), page.locator(".toast")
    dock.wait_for()
    play_everywhere(guests, lambda tournament: tournament["results"], shoving=others)
    expect(page.locator(".log")).to_contain_text("finishes 4th.")
    assert "finishes" not in page.locator("#announcer").inner_text()  # a notice is also spoken

    play_everywhere(guests, lambda tournament: len(tournament["tables"]) == 1)
    tap_through(page, "Menu", "Offer a deal", "Offer a deal")
    ann.wait(lambda table: table["tournament"]["offer"])
    play_everywhere(guests, lambda tournament: tournament["offer"].get("shares"))
    tap_through(page, "See the deal")
    expect(page.locator(".toast.rule")).to_have_count(0)  # chat does not replace the new seat
    for size in SMALLEST:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        friends[0].do("chat", text=f"{size} " + "Take it. " * 30)
        expect(notice).to_contain_text(str(size))  # it replaces the notice before it
        over, close = notice.bounding_box(), button(page, "Close").bounding_box()
        assert over["x"] + over["width"] <= close["x"]
    tap_through(page, "Accept")
    for each in guests:
        if each is not me and not each.sync().me["place"]:
            each.do("accept_deal", moment=each.moment)
    prize = me.wait(lambda table: table["tournament"]["is_over"]).me["prize"]
    expect(dock).to_contain_text(
        f"The tournament ends with a deal. Your prize is {prize} ({prize / 2:.2f})."
    )
    assert "You win a bounty" not in page.locator("#announcer").inner_text()
    assert_drawn(page)

    ann.do("set_cohost", name=me.name, on=True)
    settle = "Settle up and start a new evening"
    tap_through(page, "Menu", "Ledger", settle, settle)
    expect(dock.get_by_role("button", name="Enter the tournament")).to_be_visible()
    expect(page.locator(".stakes")).not_to_contain_text("Hand")
    assert "has closed" not in page.locator("#announcer").inner_text()
