"""The game, as pages see it over real sockets."""

import time
import tomllib
from random import Random

import pytest

from sidepot.cards import DECK
from sidepot.history import audit, parse, stats
from sidepot.web.table import api, downloads
from tests.dealing import deck_for
from tests.web.guests import Guest, deal, finish, gather, is_over, next_to_act, random_move

BOARD = "2c7d9h 3s 4d"


pytestmark = pytest.mark.usefixtures("last_seat_has_the_button")


def rigged(*holes, board=BOARD):
    return {"shuffle": lambda: deck_for(holes, board)}


def test_an_all_in_is_dealt_street_by_street_with_chances_and_side_pots(serve):
    server = serve(**rigged("AsAh", "KsKh", "QsQh"))
    ann, bob, cy = guests = gather(server, "Ann", "Bob", "Cy", seats=3)
    ann.do("adjust_stack", name="Ann", amount=-900).do("adjust_stack", name="Bob", amount=-600)
    assert deal(guests) is cy
    assert cy.me["holding"] == {"en": "a pair of queens", "ru": "пара дам"}
    # The pot after calling is 25, on top of a price of 10.
    assert cy.me["legal"]["presets"] == [23, 29, 35]
    cy.move("raise_to", 1000)
    ann.move("call")
    bob.move("call")

    ann.wait(lambda table: table["chances"])
    assert (ann.table["hand"]["board"], ann.table["hand"]["pots"]) == ([], [300, 600])
    assert 0.6 < ann.table["chances"]["0"] < 0.72
    assert not any("wins" in line for line in ann.told())
    for _ in range(2):
        ann.do("deal", moment=ann.moment)
    # With one card to come, each of the others has two outs among 42.
    ann.wait(lambda table: table["chances"])
    assert list(ann.table["chances"].values()) == pytest.approx([38 / 42, 2 / 42, 2 / 42], abs=1e-4)

    finish(guests)
    assert ann.stacks() == {"Ann": 300, "Bob": 600, "Cy": 600}
    main, side = bob.me["verdicts"]
    assert set(main["best_five"]) == {"As", "Ah", "9h", "7d", "4d"}
    assert main["reason"]["en"].startswith("Main pot, 300: Ann wins with a pair of aces")
    assert side["reason"]["en"].startswith("Side pot, 600: you win with a pair of kings")
    ledger = cy.get("ledger").json
    assert [each["net"] for each in ledger["accounts"]] == [200, 200, -400]
    assert {tuple(each.values()) for each in ledger["payments"]} == {
        ("Cy", "Ann", 200),
        ("Cy", "Bob", 200),
    }

    steps = cy.get("hands/1").json["steps"]
    assert [len(step["hand"]["board"]) for step in steps] == [0, 0, 0, 0, 3, 4, 5]
    assert steps[0]["hand"]["players"][0]["cards"] == [None, None]
    assert steps[1]["lines"][0]["en"] == "You raise to 1,000 and are all-in."
    assert cy.get("hands").json[0] | {"board": 0, "boards": 0} == {
        "table": 1,
        "number": 1, "cards": ["Qs", "Qh"], "board": 0, "pot": 900, "winners": ["Ann", "Bob"],
        "net": -400, "damaged": False, "boards": 0, "bomb_pot": 0,
    }  # fmt: skip
    assert cy.get("hands/2").status == 404


def test_a_call_made_ahead_is_priced_by_the_rules(serve):
    ann, bob, cy, di = guests = gather(serve(), "Ann", "Bob", "Cy", "Di", seats=4)
    ann.do("adjust_stack", name="Bob", amount=-997).do("adjust_stack", name="Di", amount=-992)

    def calls():
        return [seat["call"] for seat in bob.sync().table["seats"]]

    # R9: the big blind is all-in for 3, and a call is still 10. R5: Di has only 8.
    assert deal(guests) is cy
    assert calls() == [5, None, 10, 8]
    cy.move("raise_to", 30)
    di.move("fold")
    assert calls() == [25, None, 0, None]
    ann.move("fold")
    assert calls() == [None] * 4


def test_a_download_holds_the_latest_hands_in_order(serve, monkeypatch):
    monkeypatch.setattr(api, "MAX_DOWNLOAD", 3)
    monkeypatch.setattr(downloads, "_READ_AT_ONCE", 2)
    ann, _ = guests = gather(serve(), "Ann", "Bob", seats=2)
    for _ in range(4):
        deal(guests).move("fold")
    for query, numbers in ("", [2, 3, 4]), ("?last=1", [1]):
        reply = ann.get(f"download/phh{query}")
        hands = tomllib.loads(reply.text)
        assert {int(place): int(hands[place]["hand"]) for place in hands} == dict(
            enumerate(numbers, 1)
        )
        assert f"-{numbers[0]}-{numbers[-1]}.phhs" in reply.headers["Content-Disposition"]


@pytest.mark.parametrize("form", ["phh", "pokerstars"])
def test_downloads_add_up_to_each_game_once(serve, form):
    server, records = serve(), []
    for tournament in False, True:
        guests = gather(server, "Ann", "Bob", seats=2, tournament=tournament)
        deal(guests).move("fold")
        for guest in guests:
            records += parse(guest.get(f"download/{form}").text)
    counted = stats(map(audit, records))
    assert {(each.unit, each.hands, each.net) for each in counted if each.player == "Ann"} == {
        ("chips", 1, 5),
        ("tournament chips", 1, 5),
    }


def test_show_muck_and_expose(serve):
    ann, bob = guests = gather(serve(**rigged("AsAh", "KsKh")), "Ann", "Bob", seats=2)
    deal(guests)
    while not (guest := next_to_act(guests)).me["legal"]["can_show"]:
        guest.move("call" if guest.me["legal"]["call"] else "check")
    assert not ann.me["legal"]["beaten"]
    assert bob.ask("expose", number=1) == "stale"
    ann.move("show")
    assert bob.sync().me["legal"]["beaten"]
    bob.move("muck")
    assert ann.sync().table["hand"]["players"][1]["cards"] == [None, None]
    assert "KsKh" not in ann.get("download/phh").text
    bob.do("expose", number=1)
    assert ann.sync().table["hand"]["players"][1]["cards"] == ["Ks", "Kh"]
    assert ann.get("hands/1").json["steps"][-1]["lines"][0]["en"] == "Bob shows K♠ K♥."


def test_removing_a_player_does_not_turn_up_a_beaten_hand(serve):
    ann, _ = guests = gather(serve(**rigged("AsAh", "KsKh")), "Ann", "Bob", seats=2)
    deal(guests)
    while not (guest := next_to_act(guests)).me["legal"]["can_show"]:
        guest.move("call" if guest.me["legal"]["call"] else "check")
    ann.do("remove", name="Bob").move("show")
    assert "Bob mucks." in ann.told()


def test_an_illegal_move_is_explained_and_changes_nothing(serve):
    ann, bob = guests = gather(serve(), "Ann", "Bob", seats=2)
    deal(guests)
    moment = bob.moment
    assert ann.ask("fold", moment=moment) == "illegal"
    assert bob.ask("raise_to", moment=moment, amount=11) == "illegal"
    assert "20" in bob.frames[-1]["text"]["ru"]
    watcher = Guest(ann.server).open(ann.table_id)
    assert watcher.ask("fold", moment=moment) == "no_name"
    assert watcher.do("set_name", name="Cy").ask("fold", moment=moment) == "not_seated"
    assert bob.sync().moment == moment


def test_the_clock_runs_into_the_bank_then_folds_and_sits_out(serve):
    terms = {"seats": 2, "turn_seconds": 5, "bank_seconds": 60}
    ann, bob = guests = gather(serve(speed=25), "Ann", "Bob", **terms)
    deal(guests)
    while bob.table["clock"]["waited"] < 10:
        bob.do("chat", text="hmm")
    bob.move("call")
    ann.move("raise_to", 30)
    assert 0 < bob.sync().table["clock"]["bank"] <= 55
    ann.wait(is_over)
    assert ann.told()[-5:].count("Bob runs out of time and sits out.") == 1
    assert ann.stacks() == {"Ann": 1010, "Bob": 990}
    assert ann.table["seats"][1]["sitting_out"]
    assert ann.table["clock"] is None
    bob.do("sit_in").wait(lambda table: table["hands_dealt"] == 2)


def test_a_timeout_checks_when_it_can_and_never_mucks_a_winner(serve):
    server = serve(speed=200, **rigged("AsAh", "KsKh"))
    ann, _ = gather(server, "Ann", "Bob", seats=2, small_blind=10, turn_seconds=5, bank_seconds=0)
    ann.do("start").wait(is_over)
    assert {"Ann shows A♠ A♥.", "Bob mucks."} <= set(ann.told())
    assert ann.stacks() == {"Ann": 1010, "Bob": 990}


def test_a_pause_stops_the_clock_and_the_moves(serve):
    ann, bob = guests = gather(serve(speed=1), "Ann", "Bob", seats=2, turn_seconds=600)
    deal(guests)
    waited = ann.do("pause").table["clock"]["waited"]
    assert bob.ask("call", moment=ann.moment) == "paused"
    time.sleep(0.6)
    assert ann.do("resume").table["clock"]["waited"] == pytest.approx(waited, abs=0.3)
    bob.move("call")


def test_chips_wait_for_the_end_of_the_hand(serve):
    ann, bob, cy = guests = gather(serve(), "Ann", "Bob", "Cy", seats=3)
    assert bob.ask("rebuy") == "no_rebuy"
    deal(guests)
    ann.do("adjust_stack", name="Cy", amount=500)
    ann.do("change_stakes", small_blind=10, big_blind=20, ante=1)
    assert ann.do("rebuy").do("rebuy").table["big_blind"] == 10
    assert ann.stacks() == {"Ann": 1000, "Bob": 1000, "Cy": 1000}
    finish(guests, lambda legal: ("fold", 0))
    assert ann.stacks() == {"Ann": 1000, "Bob": 1005, "Cy": 1500}
    assert cy.told()[-2:] == [
        "Ann buys 5 more chips.",
        "The host changes a stack by +500: Cy now has 1,500.",
    ]
    deal(guests)
    assert (ann.table["big_blind"], ann.table["hand"]["pot"]) == (20, 33)
    assert ann.ask("adjust_stack", name="Bob", amount=-2000) == "too_many_chips"
    assert ann.ask("change_stakes", small_blind=30, big_blind=20) == "bad_blinds"


def test_the_host_approves_declines_and_removes_in_the_open(serve):
    server = serve()
    ann = Guest(server, "Ann").create(approval=True, seats=3)
    bob, cy = (Guest(server).open(ann.table_id) for _ in range(2))
    assert bob.ask("join", name="Bob", seat=0) == "seat_taken"
    bob.do("join", name="Bob", seat=2)
    cy.do("join", name="Cy")
    assert (ann.sync().table["requests"], bob.me["seat"]) == (["Bob", "Cy"], None)
    ann.do("approve", name="Bob").do("decline", name="Cy").do("add_bot", seat=1)
    assert ann.ask("add_bot", seat=1) == "full"
    assert list(ann.stacks()) == ["Ann", "Fox", "Bob"]
    ann.do("set_approval", on=False).do("remove", name="Bob").do("pause")
    assert bob.ask("chat", text="let me back") == "removed"
    assert bob.do("join").me["seat"] is None
    assert [line for line in cy.told() if line.startswith("The host")] == [
        "The host lets Bob in.",
        "The host turns Cy down.",
        "The host adds a bot.",
        "The host opens the seats to all.",
        "The host removes Bob.",
        "The host pauses the game.",
    ]


def test_one_who_leaves_is_folded_and_stays_in_the_ledger(serve):
    ann, bob, cy = guests = gather(serve(), "Ann", "Bob", "Cy", seats=3)
    deal(guests)
    ann.do("leave")
    cy.move("fold")
    assert bob.stacks() == {"Bob": 1005, "Cy": 1000}
    assert ann.sync().me["is_host"]
    assert ann.ask("set_name", name="Anna") == "name_fixed"
    assert Guest(ann.server).open(ann.table_id).ask("join", name="ann") == "name_taken"
    account = ann.do("join").get("ledger").json["accounts"][0]
    assert (account["bought_in"], account["net"]) == (1000, -5)


@pytest.mark.parametrize(("tournament", "button"), [(False, 1), (True, 0)])
def test_the_button_is_dead_only_in_a_tournament(serve, tournament, button):
    server = serve(**rigged("QsQh", "KsKh", "6s6h", "AsAh"))
    guests = gather(server, "Ann", "Bob", "Cy", "Di", seats=4, tournament=tournament)
    ann, bob, cy, di = guests
    deal(guests)
    for guest, move in (cy, "fold"), (di, "raise_to"), (ann, "call"), (bob, "fold"):
        guest.move(move, 1000 * (move == "raise_to"))
    finish(guests)
    # The small blind has lost everything, and the button would have come to that seat.
    deal(guests)
    assert bob.sync().table["button"] == button


@pytest.mark.parametrize("structure", ["no-limit", "pot-limit", "fixed-limit"])
def test_a_tournament_rises_and_ends_with_its_prizes(serve, structure):
    rng = Random(3)
    server = serve(shuffle=lambda: rng.sample(DECK, 52))
    terms = {"tournament": True, "stack": 60, "level_minutes": 1, "structure": structure}
    guests = gather(server, "Ann", "Bob", "Cy", "Di", seats=4, **terms)
    host = guests[0]
    deal(guests)
    assert host.ask("rebuy") == host.ask("adjust_stack", name="Bob", amount=1) == "tournament"
    server.rooms.loaded[host.table_id].clock.played._before += 60
    while not host.table["tournament"]["is_over"]:
        deal(guests)
        finish(guests, lambda legal: random_move(legal, rng))
    assert "The blinds go up to 10/20." in host.told()
    assert host.told()[-1].endswith(" wins the tournament.")
    ledger = host.get("ledger").json
    assert sorted(each["net"] for each in ledger["accounts"]) == [-100, -100, 40, 160]
    assert sum(each["amount"] for each in ledger["payments"]) == 200


def test_bots_play_at_once_but_not_for_nobody(serve):
    ann = Guest(serve(speed=300), "Ann").create(against_bots=True)
    assert [seat["is_bot"] for seat in ann.table["seats"]] == [False] + [True] * 5
    while ann.table["hands_dealt"] < 3:
        ann.wait(lambda table: "legal" in ann.me).move("fold")
    ann.do("sit_out")
    while ann.table["clock"] or not is_over(ann.table):
        ann.move("fold") if "legal" in ann.me else ann.hear()
    assert sum(each["net"] for each in ann.get("ledger").json["accounts"]) == 0


def test_who_wins(serve):
    guest = Guest(serve())

    def ask(hands, paid, board="Ks9d4c4h2s"):
        return guest.http("/api/who-wins", {"board": board, "hands": hands, "paid": paid})

    answer = ask(["AhKd", "KhQc", None, "9s8s"], [50, 200, 20, 250]).json
    assert [(pot["amount"], pot["winners"]) for pot in answer["verdicts"]] == [
        (170, [0]),
        (300, [1]),
    ]
    assert "the ace kicker beats the queen" in answer["verdicts"][0]["reason"]["en"]
    assert answer["players"][3]["returned"] == 50
    assert ask(["KsKd", "2c2d"], [1, 1]).json["text"]["en"].startswith("Ks appears twice")
    for field, reply in {
        "hands": ask([None, None], [1, 1]),
        "paid": ask(["AhKd", "2c2d"], [1]),
        "paid.1": ask(["AhKd", "2c2d"], [1, 30.5]),
        "hands.0": ask(["Ah", "2c2d"], [1, 1]),
        "hands.2": ask(["AhKd", None, "2cAh"], [1, 1, 1]),
        "board": ask(["AhKd", "2c2d"], [1, 1], "Ks9d4c"),
    }.items():
        assert (reply.status, reply.json["field"]) == (400, field)
