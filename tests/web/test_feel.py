"""Chips, faces, motion and sound on the felt, in real Chromium."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.dealing import deck_for
from tests.web.browsers import PHONE, assert_drawn, button, ready, seat_of, tap_through
from tests.web.guests import Guest, deal, finish, gather, next_to_act, shove

# Notes each sound and each flight, with the seat where it ends and the worth of its chips.
# Nothing lands until the page stops it, so what a test sees does not hang on the machine's speed.
WATCH = """
window.seen = { flights: [], sounds: 0, sockets: [] };
const { animate } = Element.prototype;
Element.prototype.animate = function (frames, timing) {
    const animation = animate.call(this, frames, timing);
    animation.pause();
    if (!this.matches(".flights > *")) return animation;
    const origin = this.parentElement.getBoundingClientRect();
    const [x, y] = (frames.translate?.at(-1) ?? "").split(" ").map(parseFloat);
    const isEnd = (seat) => {
        const box = seat.getBoundingClientRect();
        const [across, down] = [origin.x + x - box.x, origin.y + y - box.y];
        return across > 0 && across < box.width && down > 0 && down < box.height;
    };
    seen.flights.push({
        what: this.firstChild.getAttribute("class") ?? "card",
        to: [...document.querySelectorAll(".seat")].find(isEnd)?.querySelector("bdi").textContent,
        worth: [...this.querySelectorAll("[data-value]")].reduce((n, c) => n + +c.dataset.value, 0),
    });
    return animation;
};
for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    const { start } = prototype;
    prototype.start = function (...when) { seen.sounds++; start.apply(this, when); };
}
window.AudioContext = class extends AudioContext {
    constructor() { super(); seen.audio = this; }
};
window.WebSocket = class extends WebSocket {
    constructor(address) { super(address); seen.sockets.push(this); }
};
"""


def watched(visit, guest, motion="no-preference"):
    page = seat_of(visit, guest)
    page.emulate_media(reduced_motion=motion)
    page.add_init_script(WATCH)
    page.reload()
    page.locator(".boards").click(force=True)
    page.wait_for_function("() => seen.audio?.state === 'running'")
    return page


def since(page, pot):
    """The flights and the count of sounds since last asked, once the pot is this."""
    expect(page.locator(".total").last).to_have_text(f"Pot {pot:,}")
    return page.evaluate(
        "() => [seen.flights.splice(0), [seen.sounds, (seen.sounds = 0)][0]]",
    )


def chips_to_seats(flights):
    return [(each["to"], each["worth"]) for each in flights if each["worth"] and each["to"]]


def test_stacks_of_chips_make_up_the_amount(serve, visit):
    page = visit(serve().url)

    def stacks(amounts, most, height):
        return page.evaluate(
            """async ([amounts, ...room]) => {
                const { stacksOf } = await import("/static/felt/chips.js");
                return amounts.map((amount) => stacksOf(amount, ...room));
            }""",
            [amounts, most, height],
        )

    assert stacks([0, 1, 15, 135, 7500, 1131], 3, 5) == [
        [],
        [[1]],
        [[5, 5, 5]],
        [[100], [25], [5, 5]],
        [[5000], [1000, 1000], [500]],
        [[1000, 100], [25, 5], [1]],
    ]
    assert stacks([999], 2, 4) == [[[500, 100, 100, 100], [100, 25, 25, 25]]]

    rng = Random(1)
    amounts = [*range(1, 1200), *(rng.randrange(10 ** rng.randint(4, 9)) for _ in range(500))]
    assert [sum(map(sum, each)) for each in stacks(amounts, 20, 5)] == amounts
    for amount, shown in zip(amounts, stacks(amounts, 2, 4), strict=True):
        assert len(shown) <= 2
        assert all(len(stack) <= 4 for stack in shown)
        assert 0.95 * amount <= sum(map(sum, shown)) <= amount
    assert [len(stack) for stack in stacks([2**53 - 1], 3, 5)[0]] == [5, 5, 5]


@pytest.mark.usefixtures("last_seat_has_the_button")
def test_cards_are_dealt_and_each_pot_goes_to_its_winners(serve, visit):
    server = serve(shuffle=lambda: deck_for(["9s9h", "AsKh", "AcKs"], "Kd9c4c 2h 7d"))
    guests = gather(server, "Ann", "Bob", "Cy", seats=3)
    guests[0].do("adjust_stack", name="Ann", amount=-700)
    page = watched(visit, guests[2])
    deal(guests)
    flights, _ = since(page, 15)
    assert [each["to"] for each in flights if each["what"] == "card"] == ["Ann", "Bob", "Cy"] * 2
    assert chips_to_seats(flights) == [("Ann", 5), ("Bob", 10)]

    # The cards are still in the air, and the move counts.
    tap_through(ready(page), "All-in")
    page.locator(".action.raise").click()
    flights, _ = since(page, 1015)
    assert chips_to_seats(flights) == [("Cy", 1000)]
    expect(page.locator(".stamp")).to_have_text("All-in")

    finish(guests, shove)
    page.locator(".verdict").first.wait_for()
    flights, _ = since(page, 2300)
    assert chips_to_seats(flights)[-3:] == [("Ann", 900), ("Bob", 700), ("Cy", 700)]

    face = page.locator(".mine .portrait").evaluate("it => it.outerHTML")
    tap_through(page, "Past hands")
    page.locator(".past button").click()
    assert page.locator(".replay .mine .portrait").evaluate("it => it.outerHTML") == face
    tap_through(page, "Next step")
    flights, sounds = since(page, 1015)
    assert (chips_to_seats(flights), sounds) == ([("Cy", 1000)], 0)
    tap_through(page, "To the end")
    assert since(page, 2300) == [[], 0]
    expect(page.locator(".replay .flights > *")).to_have_count(0)


def test_nothing_moves_or_sounds_when_it_is_unwanted_or_stale(serve, visit):
    guests = gather(serve(), "Ann", "Bob", stack=10_000)
    deal(guests).move("raise_to", 100)
    page = watched(visit, guests[0], motion="reduce")
    bets = iter(range(200, 10_000, 100))

    def raised(meanwhile="0"):
        """Whether anything flew, whether the chips sounded, and whether anything did."""
        next_to_act(guests).move("raise_to", bet := next(bets))
        page.evaluate(meanwhile)
        flights, sounds = since(page, 2 * bet - 100)
        # The viewer's turn has two notes.
        return bool(flights), sounds > 2, sounds > 0

    assert raised()[:2] == (False, True)
    assert page.evaluate("document.getAnimations().length") == 0
    page.emulate_media(reduced_motion="no-preference")
    assert raised()[:2] == (True, True)

    page.evaluate("seen.sockets.at(-1).onmessage = null")
    assert raised(meanwhile="seen.sockets.at(-1).close()")[:2] == (False, False)
    expect(page.locator(".flights > *")).to_have_count(0)

    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    assert raised()[:2] == (False, False)
    page.evaluate("delete document.hidden")

    tap_through(page, "Menu")
    page.get_by_label("Sounds of cards and chips").uncheck()
    assert sorted([raised(), raised()]) == [(True, False, False), (True, False, True)]
    page.get_by_label("Sounds of cards and chips").check()
    page.get_by_label("Sound", exact=True).uncheck()
    assert [raised(), raised()] == [(True, False, False)] * 2


def test_a_phone_on_its_side_has_a_long_table_and_room_for_a_request(serve, visit):
    server = serve()
    guests = gather(server, *"ABCDEFGHI", seats=10, stack=999_999)
    actor = deal(guests)
    guests[0].do("set_approval", on=True)
    if actor is not guests[0]:
        guests[0].do("make_host", name=actor.name)
    page = ready(seat_of(visit, actor, PHONE, locale="ru"))
    for width, height in (844, 390), (667, 320):
        page.set_viewport_size({"width": width, "height": height})
        assert_drawn(page, (width, height))
        cloth = page.locator(".cloth").bounding_box()
        assert cloth["width"] > max(width / 2, 1.25 * cloth["height"])
    fold = button(page, "Фолд").bounding_box()
    Guest(server).open(actor.table_id).do("join", name="Константинович")
    page.locator(".request").wait_for()
    assert_drawn(page, (844, 390))
    assert button(page, "Фолд").bounding_box() == fold
