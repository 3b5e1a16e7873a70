"""Tournaments on the study page."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from sidepot.history import to_ohh, to_phh, to_pokerstars
from sidepot.study.index.importing import import_files
from sidepot.study.index.library import Library
from sidepot.study.index.removing import remove_hands, remove_import, restore_import
from sidepot.study.index.store import Index
from tests.history.test_tournaments import IGNITION, own_hand
from tests.history.tournaments import BUBBLE, GG, STARS, SUMMARIES, all_in
from tests.study.hands import with_anna
from tests.web.browsers import PHONE, SMALLEST, assert_drawn, button, unreadable
from tests.web.guests import Guest
from tests.web.servers import Study, until

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture
def study(tmp_path):
    server = Study(tmp_path / "index.sqlite3")
    yield server
    server.stop()


def test_a_hand_is_reviewed_again_when_its_summary_comes(study):
    guest = Guest(study, cookie="none")
    guest.http("/api/files", BUBBLE.encode())
    assert "judged by chips" in guest.http("/api/hands/1/2/review", {}).text
    assert guest.http("/api/costs").json["left"] == 0
    assert guest.http("/api/tournaments").json["shown"]["totals"]["unknown"] == 1
    for _ in range(2):
        guest.http("/api/files?name=summary", STARS.encode())
    assert guest.http("/api/costs").json["left"] == 1
    assert "Prizes: 35.1; 18.9." in guest.http("/api/hands/1/2/review", {}).text
    totals = guest.http("/api/tournaments").json["shown"]["totals"]
    assert (totals["tournaments"], totals["unknown"], totals["net"]) == (1, 0, 8.9)
    assert guest.http("/api/costs").json["left"] == 0
    guest.http("/api/imports/2/remove", {})
    assert guest.http("/api/costs").json["left"] == 1


def test_the_trainer_tells_the_prizes_that_an_answer_is_judged_by(study):
    guest = Guest(study, cookie="none")
    text = all_in(501, {"Clara": 4000, "Boris": 3000, "Anna": 2000}).replace("Ks Kh", "8s 3h")
    guest.http("/api/files", text.replace("a pair of Kings", "high card Jack").encode())

    def asked():
        guest.http("/api/hands/1/1/review", {})
        question = guest.http("/api/trainer", {}).json["question"]
        return " ".join(each["en"] for each in question["facts"])

    assert re.fullmatch(r".* A call costs 1,800, and needs 44% equity\.[^:]*", asked())
    guest.http("/api/hands/1/prizes", {"prizes": "65; 35"})
    assert re.fullmatch(r".* by chips alone needs 44% equity\..* Prizes: 65; 35\.", asked())


def test_prizes_are_given_once_for_the_hands_with_everybody_at_the_table(study, visit):
    guest = Guest(study, cookie="none")
    same_chips = all_in(502, {"Anna": 5000, "Boris": 3000, "Clara": 1000})
    other_table = all_in(500, {"Anna": 4000, "Boris": 1000, "Clara": 1000})
    guest.http("/api/files", (BUBBLE + same_chips + other_table).encode())
    assert "judged by chips" in guest.http("/api/hands/2/2/review", {}).text
    page = visit(study.url + "/hands/1", PHONE)
    expect(page.locator(".review")).to_contain_text("judged by chips")
    button(page, "Prizes").click()
    page.get_by_role("dialog").get_by_role("textbox").press_sequentially("65, 35\n")
    expect(page.locator(".review")).to_contain_text("Prizes: 65; 35.")
    assert_drawn(page)
    until(lambda: not guest.http("/api/costs").json["is_running"])
    assert guest.http("/api/costs").json.items() >= {"reviewed": 2, "stale": 0}.items()
    assert "Prizes: 65; 35." in guest.http("/api/hands/2/2/review", {}).text
    assert guest.http("/api/hands/3").json["prizes"] == []
    assert guest.http("/api/hands/1/prizes", {"prizes": "35; 65"}).json["field"] == "prizes"
    guest.http("/api/hands/1/prizes", {"prizes": ""})
    assert "judged by chips" in guest.http("/api/hands/2/2/review", {}).text


def test_the_screen_shows_one_currency_at_a_time(study, visit, tmp_path):
    marked_up = GG.replace("#8001, Alder", "#8002, <i>Alder</i>").replace("$1,017.5", "$0")
    (file := tmp_path / "summaries.txt").write_text("".join([*SUMMARIES, marked_up]), "utf-8")
    import_files(study.index, [file], 1)
    page = visit(study.url + "/tournaments", PHONE)
    expect(page.locator(".totals")).to_contain_text("+$1,490.65")
    expect(page.get_by_role("row", name="<i>Alder</i>")).to_contain_text("−$30.00")
    assert unreadable(page, *SMALLEST) == []
    page.get_by_label("Currency").select_option("EUR")
    expect(page.locator(".totals")).to_contain_text("+€16.10")
    page.get_by_label("Site").select_option("Winamax")
    expect(page.locator(".totals")).to_contain_text("+57.5%")
    page.get_by_label("From").press_sequentially("2026\n")
    expect(page.get_by_text("No tournament was found.")).to_be_visible()


def test_only_the_chosen_names_tournaments_are_the_users(study):
    guest = Guest(study, cookie="none")
    guest.http("/api/files", STARS.encode())
    assert guest.http("/api/names", {"site": "PokerStars", "names": ["Anna"]}).status == 200
    assert guest.http("/api/tournaments").json["shown"]["count"] == 1
    guest.http("/api/files", BUBBLE.encode())
    guest.http("/api/names", {"site": "PokerStars", "names": ["Boris"]})
    assert guest.http("/api/tournaments").json["shown"] is None
    assert guest.http("/api/tournaments?player=Anna").json["shown"]["count"] == 1


@pytest.mark.parametrize("write", [to_phh, to_ohh, to_pokerstars])
def test_sidepots_own_tournament_goes_by_its_title(study, sidepot, tmp_path, write):
    (file := tmp_path / "own.txt").write_text(write(own_hand(name="Friday game")), "utf-8")
    assert "Friday game" in sidepot("stats", file, "--tournaments").out
    import_files(study.index, [file], 1)
    (result,) = Guest(study, cookie="none").http("/api/tournaments").json["shown"]["results"]
    assert result["name"] == "Friday game"


def test_sidepots_own_hands_are_not_said_to_be_from_pokerstars(study):
    guest = Guest(study, cookie="none")
    guest.http("/api/files", to_pokerstars(own_hand()).encode())
    assert guest.http("/api/names").json[0]["dealers"] == ["Sidepot"]
    guest.http("/api/files", BUBBLE.encode())
    assert guest.http("/api/names").json[0]["dealers"] == ["PokerStars", "Sidepot"]


def test_a_tournament_goes_and_comes_back_with_what_told_of_it(tmp_path):
    seats = {"Boris": 4000, "Clara": 3000, "Anna": 2000}
    last = all_in(502, seats, "Anna finished the tournament in 3rd place")
    zoyas = (BUBBLE + STARS).replace("Anna", "Zoya").replace("7001", "7005").replace("#501", "#9")
    texts = {"a.txt": BUBBLE + last, "b.txt": zoyas[: zoyas.index("PokerStars Tournament")]}
    texts["c.txt"] = zoyas[len(texts["b.txt"]) :]
    with closing(Index(tmp_path / "index.sqlite3")) as index:
        library = Library(index)

        def places(*, after_reading=""):
            for name, text in texts.items() if after_reading else ():
                (tmp_path / name).write_text(text + after_reading, "utf-8")
                import_files(index, [tmp_path / name], 1)
            return {each.player: each.place for each in library.tournaments.results()}

        assert places(after_reading="\n") == {"Anna": 3, "Zoya": 2}
        remove_hands(index, [2])
        assert places() == {"Anna": None, "Zoya": 2}
        library.remove_name("PokerStars", "Zoya")
        remove_hands(index, [1])
        assert places() == places(after_reading="\n\n") == {}
        told = [(each["tournaments"], each["removed"]) for each in library.imports()]
        assert sorted(told) == [(0, 1), (0, 1), (0, 2)]
        numbers = [each["number"] for each in library.imports()]
        for number in numbers:
            restore_import(index, number)
        assert places() == {"Anna": 3, "Zoya": 2}
        for number in numbers:
            remove_import(index, number)
        assert places() == places(after_reading="\n\n\n") == {}


def test_tether_has_its_sign(study, visit):
    text = with_anna(5, "AsKs", "f f f 6 f f", id=1, day="2025-01-10") + 'currency = "USDT"\n'
    Guest(study, cookie="none").http("/api/files", text.encode())
    page = visit(study.url + "/hands/1?seat=5", PHONE)
    expect(page.locator(".hand-top .net")).to_contain_text("+₮3.00")
    expect(page.locator(".felt")).to_contain_text("₮200")


def test_a_dropped_ignition_file_keeps_the_buy_in_of_its_name(study, visit):
    name = "HH20250301-100000 - 1 - STT - Türbo - $25-$2.50 - HOLDEM - NL.txt"
    text = IGNITION.replace("Buyin: $10+$1, ", "").encode()
    page = visit(study.url + "/add", PHONE)
    file = {"name": name, "mimeType": "text/plain", "buffer": text}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".felt").get_by_text("BB Big Blind", exact=True)).to_be_visible()
    page.goto(study.url + "/add")
    expect(page.get_by_text("1 hand · 1 tournament")).to_be_visible()
    assert (
        Guest(study, cookie="none").http("/api/tournaments").json["shown"]["totals"]["net"] == -6.5
    )
