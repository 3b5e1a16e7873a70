"""Each figure that the study page draws is counted again from the hands that its link opens."""

import json
import re
from random import Random
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from sidepot.study.index.importing import import_files
from sidepot.study.index.losses import Losses
from tests.study.hands import mixed_bag, played_by, write
from tests.web.browsers import DESKTOP
from tests.web.guests import Guest
from tests.web.servers import Study

FILTERS = {
    "street": ["flop", "turn-river"],
    "position": ["late", "blinds"],
    "cards": ["22+,A2+,K2+,Q2+", "AhKh,KsQs,J2+,T2+,92+"],
    "since": ["2025-02-09"],
    "until": ["2025-02"],
    "site": ["alpha"],
    "unit": ["USD"],
    "stack": ["10-60", "100+"],
    "lost": ["0"],
    "did": ["vpip"],
    "missed": ["pfr"],
    "limit": ["70"],
    "sort": ["loss", "newest"],
    "by": ["stakes", "month", "site", "players", "pot"],
    "type": ["tournament"],
}
LINKS = """all => all.map(link => {
    const cell = link.closest("td");
    const head = cell?.closest("table").tHead.rows[0].cells[cell.cellIndex];
    return [head?.textContent ?? "", link.textContent, link.href];
})"""


@pytest.fixture(scope="module")
def bag(tmp_path_factory):
    return write(tmp_path_factory.mktemp("bag") / "bag.phhs", mixed_bag(300))


@pytest.fixture
def study(bag, tmp_path):
    server = Study(tmp_path / "index.sqlite3")
    import_files(server.index, [bag], 1)
    yield server
    server.stop()


def get(study, route, **query):
    reply = Guest(study, cookie="none").http(f"/api/{route}?{urlencode(query)}")
    assert reply.status == 200, reply.text
    return reply.json


def listed(study, query):
    first = get(study, "hands", **query)
    rest = (get(study, "hands", **query, start=at) for at in range(50, first["count"], 50))
    return [hand for page in (first, *rest) for hand in page["hands"]]


def plant_mistakes(study):
    """As if each hand were reviewed: two in three had a mistake, and some had two."""
    rng, losses = Random(2), Losses(study.index)
    for hand in listed(study, {"player": "Anna"}):
        found = [
            {"at": at, "seat": hand["seat"], "verdict": "mistake", "loss_bb": rng.randint(1, 9)}
            | {
                "street": rng.choice(["flop", "river"]),
                "kind": rng.choice(["limped", "checked_to"]),
                "played": rng.choice(["check", "bet 20"]),
            }
            for at in range(rng.randrange(3))
        ]
        losses.keep(hand["number"], hand["seat"], found)


def numbers_in(text):
    found = re.findall(r"(−?)[$€]?([0-9][0-9,]*\.?[0-9]*)", text)
    return [float(digits.replace(",", "")) * (-1 if minus else 1) for minus, digits in found]


def drawn(page, url):
    page.goto(url)
    page.locator(".answer").first.wait_for()
    expect(page.locator(".answer[aria-busy=true]")).to_have_count(0)
    return page


def check_link(study, head, text, href):
    """Returns the hands that it opens."""
    query = dict(parse_qsl(urlsplit(href).query))
    if urlsplit(href).path == "/leaks":  # its list is of the type of game that it shows
        query["only"] = get(study, "costs", **query)["only"]
    hands = listed(study, query)
    net_bb = sum(hand["net_bb"] for hand in hands)
    near = {"abs": 0.051 + 0.005 * len(hands)}

    if "spot" in query:
        lost = sum(hand["decision"]["loss_bb"] for hand in hands)
        if numbers_in(text):
            assert numbers_in(text)[0] == (len(hands) if head == "Costly decisions" else lost)
    elif "%" in text:
        only = query["only"].split(",")
        [way] = [each for each in only if re.match("did:|missed:", each)]
        only[only.index(way)] = "chance:" + way.partition(":")[2]
        chances = get(study, "hands", **query | {"only": ",".join(only)})["count"]
        times = len(hands) if way.startswith("did") else chances - len(hands)
        assert float(re.search(r"(\d+)%", text)[1]) == pytest.approx(100 * times / chances, abs=1)
        assert re.findall(r"of (\d+) chances", text) in ([], [str(chances)])
    elif head in ("Hands", "Chances") or re.match(r"Hands|\d+\sall-in", text):
        assert numbers_in(text) == [len(hands)]
        assert "all-in" not in text or all(hand["adjusted_net"] is not None for hand in hands)
    elif "bb/100" in head + text:
        assert numbers_in(text.removeprefix("bb/100"))[0] == pytest.approx(
            100 * net_bb / len(hands), abs=0.6
        )
    elif head == "Rate":  # the aggression factor
        assert get(study, "results", **query)["whole"]["aggression"] == pytest.approx(
            numbers_in(text)[0], abs=0.051
        )
    else:
        assert re.match("Net|All-in adjusted|At showdown|Without it", head + text)
        total = 0
        for hand in hands:
            is_adjusted = "adjusted" in text and hand["adjusted_net"] is not None
            blind = int(hand["stakes"].partition("/")[2]) if text.endswith("bb") else 1
            total += hand["adjusted_net" if is_adjusted else "net"] / blind
        assert numbers_in(text)[0] == pytest.approx(total, **near)
    if re.search("bb|[$€]", head + text):
        assert len({hand["unit"] == "tournament chips" for hand in hands}) < 2
    return hands


def test_every_link_opens_the_hands_of_its_figure(study, visit):
    plant_mistakes(study)
    rng, page, checked = Random(1), visit(study.url, DESKTOP), 0
    queries = [{}, {"street": "flop"}, {"sort": "loss", "limit": "70", "by": "site"}]
    queries += [
        {name: rng.choice(FILTERS[name]) for name in rng.sample(list(FILTERS), 3)} for _ in range(3)
    ]
    for query in queries:
        query["player"] = "Anna"
        passing = {hand["number"] for hand in listed(study, query)}
        for path in "/", "/leaks":
            drawn(page, f"{study.url}{path}?{urlencode(query)}")
            for link in page.locator("a.figure").evaluate_all(LINKS):
                hands = check_link(study, *link)
                assert {hand["number"] for hand in hands} <= passing, link
                checked += 1
        cell = drawn(page, f"{study.url}/?{urlencode(query)}").locator("[data-cell]:not(.absent)")
        count = re.search(r": (\d+)", cell.first.get_attribute("aria-label"))[1]
        cell.first.click()
        expect(page.locator(".screen h2")).to_have_text(re.compile(rf"^{count}\shands?$"))
    assert checked > 600


def test_the_page_and_the_command_give_the_same_figures(study, bag, sidepot):
    rng, compared = Random(3), 0
    for by in "position", "stakes", "month", "site", "players", "pot", "hand":
        name = rng.choice(["street", "position", "stack", "did", "until"])
        query = {"player": "Anna", "unit": "USD", name: rng.choice(FILTERS[name])}
        flags = [f"--{name}={text}" for name, text in query.items()]
        rows = json.loads(sidepot("stats", bag, *flags, "--by", by, "--json").out)["players"]
        groups = get(study, "results", **query, by=by)["groups"]
        for row, group in zip(rows, groups, strict=True):
            assert (row[by], row["hands"], row["net"]) == (
                group["name"],
                group["hands"],
                group["net"],
            )
            assert row["chances"] == {stat: count[1] for stat, count in group["counts"].items()}
            compared += 1
    assert compared > 30


def test_cash_games_and_tournaments_are_never_added(study, visit):
    plant_mistakes(study)
    hands = listed(study, {"player": "Anna"})
    page = drawn(visit(study.url, DESKTOP), study.url + "/?player=Anna")
    for name, is_tournament in ("Cash", False), ("Tournaments", True), ("Cash", False):
        own = [hand for hand in hands if (hand["unit"] == "tournament chips") == is_tournament]
        page.get_by_label(name, exact=True).check()
        expect(page.locator(".totals b").first).to_have_text(str(len(own)))
        game_type = "tournament" if is_tournament else "cash"
        curve = get(study, "results", player="Anna", type=game_type)["curve"]
        assert curve["net_bb"][-1] == pytest.approx(sum(hand["net_bb"] for hand in own), abs=0.01)
        lost = get(study, "costs", player="Anna", type=game_type)["loss_bb"]
        assert lost == sum(hand["loss_bb"] for hand in own)


def test_the_costliest_habit_is_first_and_opens_its_decisions(study, visit):
    page = drawn(visit(study.url, DESKTOP), study.url + "/leaks?player=Anna")
    expect(page.locator(".screen")).to_contain_text("No hand is reviewed yet")
    plant_mistakes(study)
    links = drawn(page, study.url + "/leaks?player=Anna").locator(".habits a")
    habits = links.evaluate_all("all => all.map(link => [link.textContent, link.href])")
    for text, href in habits:
        lost = [each["decision"] for each in listed(study, dict(parse_qsl(urlsplit(href).query)))]
        assert numbers_in(text) == [len(lost), sum(each["loss_bb"] for each in lost)]
        assert len({(each["street"], each["kind"], each["move"]) for each in lost}) == 1
    costs = [numbers_in(text)[1] for text, _ in habits]
    assert len(costs) == 8
    assert costs == sorted(costs, reverse=True)


def test_an_unknown_player_has_no_hands_to_find_leaks_in(study, visit):
    page = drawn(visit(study.url, DESKTOP), study.url + "/leaks?player=Nobody")
    expect(page.locator(".screen")).to_contain_text("No hand passes the filters.")
    expect(page.locator(".screen")).not_to_contain_text("no-limit")


def test_leaks_are_not_looked_for_in_hands_chosen_by_their_play(study, visit, tmp_path):
    calls = (hand + 'venue = "Alpha"\n' for hand in played_by(["caller"] + ["nit"] * 5, 90))
    import_files(study.index, [write(tmp_path / "caller.phhs", calls)], 1)
    page = drawn(visit(study.url, DESKTOP), study.url + "/leaks?player=Anna&site=alpha")
    for link in page.locator(".leaks li > a").evaluate_all(LINKS):
        check_link(study, *link)
    leaks = page.locator(".leaks").inner_text()
    for skewing in "cards=22%2B,A2%2B", "only=did:vpip", "sort=win&limit=150":
        drawn(page, f"{study.url}/leaks?player=Anna&site=alpha&{skewing}")
        expect(page.locator(".leaks")).to_have_count(0)
        page.get_by_role("link", name="Look for leaks without those filters").click()
        expect(page.locator(".leaks")).to_have_text(leaks, use_inner_text=True)


@pytest.mark.parametrize("path", ["/hands?player=Anna", "/leaks?player=Anna"])
def test_the_next_hand_is_found_beyond_a_page(study, visit, path):
    plant_mistakes(study)
    page = drawn(visit(study.url, DESKTOP), f"{study.url}{path}&start=50")
    page.route("**/review", lambda route: route.abort())  # only the way through the list matters
    first = page.locator(".found a").first.get_attribute("href")
    drawn(page, study.url + path)
    last = page.locator(".found a").last.get_attribute("href")
    page.locator(".found a").last.click()
    page.locator(".hand-top").wait_for()
    for key, href in ("n", first), ("p", last):
        page.keyboard.press(key)
        expect(page).to_have_url(study.url + href)


def test_a_player_is_found_in_any_letter_case(study, bag, sidepot):
    assert get(study, "hands", player="aNNA")["count"] == 300
    [row] = json.loads(sidepot("stats", bag, "--player=aNNA", "--unit=EUR", "--json").out)[
        "players"
    ]
    assert row["player"] == "Anna"
