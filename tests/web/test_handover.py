"""A seat moves to another browser, and the host's role to another player."""

from tests.web.guests import Guest, deal, gather, is_over
from tests.web.servers import until

SECRET, ANOTHER = "5e" * 16, "a7" * 16


def test_a_seat_moves_in_mid_hand_with_its_cards_and_powers_across_a_restart(serve):
    server = serve()
    ann, bob = guests = gather(server, "Ann", "Bob")
    deal(guests)
    before = ann.do("link_seat", secret=SECRET).me
    server.stop()
    ann.server = bob.server = serve()
    ann, bob, phone = (each.open(ann.table_id) for each in (ann, bob, Guest(ann.server)))
    assert phone.do("claim_seat", secret=SECRET).me == before
    assert (before["name"], before["is_host"], len(before["cards"])) == ("Ann", True, 2)
    assert bob.told()[-1] == "Ann moves to another device."
    assert not any(ann.sync().me.values())
    assert ann.ask("pause") == "no_name"
    deal([phone, bob]).move("fold")
    assert phone.get("hands").json[0]["cards"] == before["cards"]
    assert ann.get("hands").json[0]["cards"] == []


def test_a_link_works_once_and_a_new_one_replaces_it(serve):
    server = serve()
    ann, bob = gather(server, "Ann", "Bob")
    phone, thief = (Guest(server).open(ann.table_id) for _ in range(2))
    assert thief.ask("claim_seat", secret="") == "malformed"
    assert thief.ask("link_seat", secret=SECRET) == "no_name"
    bob.do("link_seat", secret=ANOTHER).do("link_seat", secret=SECRET)
    assert thief.ask("claim_seat", secret=ANOTHER) == "bad_link"
    for player in ann, bob:
        assert player.ask("claim_seat", secret=SECRET) == "already_here"
    phone.do("set_name", name="Bobby").do("claim_seat", secret=SECRET)
    assert (phone.me["name"], phone.me["seat"], phone.me["is_host"]) == ("Bob", 1, False)
    assert thief.ask("claim_seat", secret=SECRET) == "bad_link"
    assert thief.ask("set_name", name="Bobby") == "name_taken"


def test_the_host_hands_the_table_to_a_seated_person(serve):
    ann, bob = gather(serve(), "Ann", "Bob")
    Guest(ann.server).open(ann.table_id).do("set_name", name="Cy")
    assert ann.do("add_bot", seat=2).ask("make_host", name="Fox") == "cannot_host"
    assert ann.ask("make_host", name="Cy") == "not_seated"
    assert ann.do("make_host", name="Bob").ask("start") == "host_only"
    assert bob.do("start").table["host"] == "Bob"
    assert bob.told()[-2:] == ["Bob is the host now.", "The host starts the game."]


def test_a_player_stands_in_for_a_host_who_has_gone_until_they_are_back(serve):
    server = serve(speed=100)
    ann, bob = guests = gather(server, "Ann", "Bob", seats=3)
    actor = deal(guests)
    newcomer = Guest(server).open(ann.table_id).do("join", name="Cy")
    if actor is bob:
        bob.move("call")
    assert bob.ask("stand_in") == "host_here"
    # There is no clock, so the hand would wait for Ann for ever.
    ann.socket.close()
    bob.wait(lambda table: not table["has_host"])
    until(lambda: bob.ask("stand_in") == "done")
    assert newcomer.ask("stand_in") == "cannot_stand_in"
    assert bob.ask("make_host", name="Bob") == "host_only"
    assert is_over(bob.do("remove", name="Ann").table)

    assert ann.open(ann.table_id).me["is_host"]
    assert bob.ask("pause") == "host_only"
    assert {"Bob stands in until the host is back.", "Ann is the host again."} <= set(bob.told())
    ann.do("chat", text="not barred")
