"""What a cash game adds: buy-ins, missed blinds, straddles, bomb pots and running it twice."""

import time
import tomllib

import pytest

from sidepot.cards import DECK, parse_cards
from tests.web.guests import Guest, deal, finish, gather, next_to_act, passive

pytestmark = pytest.mark.usefixtures("last_seat_has_the_button")


def fold(legal):
    return "fold", 0


def test_a_buy_in_range_and_an_automatic_top_up(serve):
    server = serve()
    ann = Guest(server, "Ann").create(seats=2, min_stack=400, max_stack=2000)
    bob = Guest(server).open(ann.table_id)
    assert bob.me["buy_in"] == {"least": 400, "most": 2000, "usual": 1000, "returning": False}
    assert bob.ask("join", name="Bob", stack=399) == "bad_stack"
    assert bob.do("join", name="Bob", stack=400).me["rebuy"] == {"least": 401, "most": 2000}
    assert bob.ask("rebuy", to=2001) == bob.ask("set_top_up", to=5) == "bad_stack"
    assert bob.do("set_top_up", to=500).stacks()["Bob"] == 500
    deal([ann, bob])
    finish([ann, bob], fold)
    assert bob.stacks() == {"Ann": 1005, "Bob": 500}
    assert ann.do("rebuy").stacks()["Ann"] == 2000
    assert [each["bought_in"] for each in ann.get("ledger").json["accounts"]] == [1995, 505]


def play_hands(guests, count):
    for _ in range(count):
        deal(guests)
        finish(guests, fold)


def test_one_who_comes_back_has_their_stack_and_is_told_the_price(serve, monkeypatch):
    ann, _, cy, _ = guests = gather(serve(), "Ann", "Bob", "Cy", "Di", seats=4)
    ann.do("adjust_stack", name="Cy", amount=700)
    play_hands(guests, 1)
    cy.do("leave")  # just before the big blind
    play_hands(guests, 2)
    assert cy.me["buy_in"] == {"least": 1700, "most": 1700, "usual": 1700, "returning": True}
    assert cy.me["owes"] == {"live": 10, "dead": 5}
    assert cy.ask("join", stack=1000) == "bad_stack"
    assert cy.do("join", wait=True).table["seats"][2]["waiting"]
    cy.do("sit_in")
    deal(guests)
    assert (cy.sync().table["hand"]["pot"], cy.me["owes"]) == (30, None)
    finish(guests, fold)

    cy.do("leave")
    play_hands(guests, 2)
    tomorrow = time.time() + 20 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert (cy.open(cy.table_id).me["owes"], cy.me["buy_in"]["returning"]) == (None, False)
    assert (cy.do("join").stacks()["Cy"], cy.me["owes"]) == (1000, None)


def test_nobody_waits_for_the_big_blind_who_owes_nothing(serve):
    ann, _ = gather(serve(), "Ann", "Bob")
    cy = Guest(ann.server).open(ann.table_id).do("join", name="Cy", wait=True)
    assert not cy.table["seats"][2]["waiting"]
    assert not cy.do("sit_out").do("sit_in", wait=True).table["seats"][2]["waiting"]


def test_a_seat_that_costs_more_than_was_shown_is_waited_for(serve):
    *_, di = guests = gather(serve(), "Ann", "Bob", "Cy", "Di", seats=5)
    play_hands(guests, 1)
    assert di.do("leave").me["owes"] is None  # the big blind comes to this seat next
    assert di.do("join", seat=4).table["seats"][4]["waiting"]
    assert di.me["owes"] == {"live": 10, "dead": 5}


def test_a_straddle_is_posted_only_left_of_the_big_blind(serve):
    ann, _, cy, di = guests = gather(serve(), "Ann", "Bob", "Cy", "Di", seats=4)
    assert cy.ask("set_straddle", on=True) == "not_allowed"
    ann.do("set_terms", straddles=True)
    cy.do("set_straddle", on=True)
    assert deal(guests) is di
    assert (di.table["hand"]["straddles"], di.me["legal"]["min_raise_to"]) == ([2], 40)
    finish(guests, fold)
    assert any("straddle" in line for line in ann.told())
    assert "blinds_or_straddles = [5, 10, 20, 0]" in ann.get("download/phh").text
    assert deal(guests).table["hand"]["straddles"] == []


def stacked(cards):
    """A deck that begins with these cards."""
    top = parse_cards(cards)
    return {"shuffle": lambda: [*top, *(card for card in DECK if card not in top)]}


def test_running_it_twice_needs_everyones_consent(serve):
    # Ann has aces and Bob kings, and the second river is a king. The threes are burnt.
    server = serve(**stacked("AsKsAhKh 3c2c7d9h 3d4d 3h8s 3sKd"))
    ann, bob = guests = gather(server, "Ann", "Bob", seats=2, run_twice=True)

    def all_in_on_the_turn():
        deal(guests)
        while len((guest := next_to_act(guests)).table["hand"]["board"]) < 4:
            guest.move(passive(guest.me["legal"]))
        guest.move("raise_to", 990)
        next_to_act(guests).move("call")
        assert next_to_act(guests).move("run_twice").table["hand"]["phase"] == "runouts"
        return next_to_act(guests)

    all_in_on_the_turn().move("run_twice")
    assert ann.wait(lambda table: table["chances"]).table["chances"]["1"] == round(2 / 44, 4)
    ann.do("deal", moment=ann.moment).wait(lambda table: table["chances"])
    assert ann.table["chances"]["1"] == round(2 / 43, 4)
    finish(guests)
    hand = bob.table["hand"]
    assert [board[-1] for board in hand["boards"]] == ["8s", "Kd"]
    assert [(each["amount"], each["winners"]) for each in hand["verdicts"][0]["boards"]] == [
        (1000, [0]),
        (1000, [1]),
    ]
    assert bob.get("hands/1").json["steps"][-1]["hand"]["boards"] == hand["boards"]
    assert "*** SECOND RIVER ***" in bob.get("download/pokerstars").text

    all_in_on_the_turn().move("run_once")
    finish(guests)
    assert sorted(ann.stacks().values()) == [0, 2000]


def test_bomb_pots_come_when_due_or_called(serve):
    ann, *_ = guests = gather(serve(), "Ann", "Bob", "Cy", bomb_every=3, bomb_boards=2)
    seen = []
    for number in range(1, 10):
        if number in (4, 7):
            ann.do("bomb_pot", on=number == 4)
        announced = ann.sync().table["bomb_next"]
        hand = deal(guests).table["hand"]
        assert announced == bool(hand["bomb_pot"])
        if announced:
            assert (hand["pot"], list(map(len, hand["boards"]))) == (60, [3, 3])
            seen.append(number)
        finish(guests, fold)
    assert seen == [3, 4]
    assert [each["bomb_pot"] for each in ann.get("hands").json[5:7]] == [20, 20]


def test_the_cards_that_would_have_come(serve):
    server = serve(**stacked("AsKsAhKh 3c2c7d9h 3d4d 3h8s"))
    ann, bob = guests = gather(server, "Ann", "Bob", seats=2, rabbit=True)
    watcher = Guest(server).open(ann.table_id).do("set_name", name="Cy")
    deal(guests).move("call")
    next_to_act(guests).move("check")
    assert next_to_act(guests).ask("rabbit", number=1) == "stale"
    assert ann.move("fold").table["hand"]["rabbit"] is None
    assert watcher.ask("rabbit", number=1) == "not_seated"
    assert "4d8s" not in bob.get("download/phh").text
    ann.do("rabbit", number=1)
    assert watcher.told()[-1] == "Would have come: 4♦ 8♠"
    assert watcher.table["hand"]["rabbit"] == [["4d", "8s"]]
    assert bob.get("hands/1").json["steps"][-1]["hand"]["rabbit"] == [["4d", "8s"]]
    assert tomllib.loads(bob.get("download/phh").text)["1"]["_cards_to_come"] == ["4d8s"]
    assert deal(guests).table["hand"]["rabbit"] is None
