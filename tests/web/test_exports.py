"""Downloaded hands go into study with nothing typed again."""

import json
import re
from decimal import Decimal
from urllib.parse import unquote

import pytest

from sidepot.history import tournament_results
from sidepot.web.table import api
from sidepot.web.table.game import archive
from sidepot.web.table.game.exports import Export, events_of
from tests.web.guests import deal, finish, gather, shove
from tests.web.test_many_tables import play_until

pytestmark = pytest.mark.usefixtures("last_seat_has_the_button")
FRIENDS = ["Bob", "Cy", "Di"]
CLUB = {"tournament": True, "seats": 3, "players": 4, "stack": 100, "turn_seconds": 0}


def open_club(open_home, **terms):
    home, hands = open_home(**CLUB, **terms), {}
    home.on_change = lambda change: hands.update({each.number: each for each in change.hands})
    return home, hands


def download(home, hands, name, form):
    export = Export("id", archive.Reader(name), form, events_of(home.game))
    own = [past for past in map(archive.read_hand, hands.values()) if name in past.names]
    return "".join(export.text_of(past, place) for place, past in enumerate(own, 1))


def play_to_the_end(home):
    play_until(home, lambda: home.game.whole.is_over, lambda page, legal: shove(legal))


@pytest.mark.parametrize(("form", "suffix"), [("phh", "phhs"), ("pokerstars", "txt")])
def test_each_players_result_is_the_ledgers(open_home, tmp_path, sidepot, form, suffix):
    late = {"late_levels": 1, "add_on_chips": 100, "add_on_price": 40, "bounty": 20}
    home, hands = open_club(open_home, title="Пятница", payouts=[3, 1], **late)
    home.begin_club(FRIENDS)
    home.do("Bob", "add_on")
    play_until(home, lambda: home.game.tournament.player("Bob").has_add_on)
    play_to_the_end(home)
    accounts, places = home.accounts, {name: page.me["place"] for name, page in home.pages.items()}
    home.do("Ann", "play_again")
    home.do("Ann", "set_terms", chip_value="0.25", currency="EUR", buy_in=500)
    home.do("Ann", "settle_up", terms={})
    home.restart()
    for name, account in accounts.items():
        (file := tmp_path / f"{name}.{suffix}").write_text(
            download(home, hands, name, form), "utf-8"
        )
        (result,) = tournament_results(file)
        assert (result.player, result.name, result.unit) == (name, "Пятница", "EUR")
        assert (result.buy_in, result.entrants) == (35 if name == "Bob" else 25, 4)
        assert (result.place, result.net) == (places[name], Decimal(account["net"]) / 4)
    assert json.loads(sidepot("check", tmp_path / f"Bob.{suffix}", "--json").out)["problems"] == []


def test_a_hand_has_the_prizes_and_the_other_tables_stacks(open_home):
    home, hands = open_club(open_home, payouts=[3, 1])
    home.begin_club(FRIENDS)
    play_until(home, lambda: len(hands) > 1)
    text = download(home, hands, "Ann", "pokerstars")
    event = json.loads(text.split("Sidepot event: ")[1].splitlines()[0])
    assert (event["prizes"], event["other_stacks"]) == ([30_000, 10_000], [100, 100])
    assert (event["unit"], "place" in event, ", 100+0 Hold'em" in text) == (
        "play money",
        False,
        True,
    )


def test_a_tournament_that_was_called_off_is_no_part_of_the_next(open_home):
    home, hands = open_club(open_home)
    home.begin_club(FRIENDS)
    home.do("Ann", "close_table")
    play_until(home, lambda: home.game.is_closed)
    first = {archive.read_hand(each).tournament for each in hands.values()}
    assert (first, list(events_of(home.game))) == ({1}, [2])


def test_a_long_history_comes_in_files_that_do_not_overlap(serve, monkeypatch):
    monkeypatch.setattr(api, "MAX_DOWNLOAD", 2)
    ann, _ = guests = gather(serve(), "Ann", "Bob", title='Клуб: "A/B"')
    for _ in range(4):
        deal(guests)
        finish(guests, lambda legal: ("fold", 0))
    replies = ann.get("download/phh"), ann.get("download/phh?last=2")
    assert [each.headers["Sidepot-Earlier-Hand"] for each in replies] == ["2", None]
    assert [each.text.count("variant") for each in replies] == [2, 2]
    name = unquote(replies[0].headers["Content-Disposition"].split("''")[1])
    assert re.fullmatch(r"Клуб-A-B-\d{4}-\d\d-\d\d-3-4\.phhs", name)
