"""A seat moves to another browser, and the host's role to another player."""

from tests.web.guests import Guest, deal, gather, is_over, is_stranger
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
    assert is_stranger(ann.sync())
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


def stand_in(guest):
    guest.wait(lambda table: not table["has_host"])
    until(lambda: guest.ask("stand_in") == "done")


def test_a_friend_stands_in_for_a_host_who_went_before_the_start(serve):
    server = serve(speed=300)
    ann, bob, _ = gather(server, "Ann", "Bob", "Cy")
    watcher = Guest(server).open(ann.table_id).do("set_name", name="Di")
    ann.socket.close()
    assert watcher.ask("stand_in") == "cannot_stand_in"
    stand_in(bob)
    assert bob.do("start").ask("close_table") == bob.ask("delete_table") == "host_only"


def test_a_friend_who_has_left_their_seat_can_still_stand_in(serve):
    ann, bob = guests = gather(serve(speed=300), "Ann", "Bob")
    deal(guests)
    ann.do("pause").socket.close()
    stand_in(bob.do("leave"))
    bob.do("remove", name="Ann").do("resume")


def test_the_host_gives_a_seat_back_to_a_new_device_which_sees_no_earlier_card(serve):
    server = serve()
    ann, bob = guests = gather(server, "Ann", "Bob")
    deal(guests).move("fold")
    if deal(guests) is ann:
        ann.move("call")
    phone, thief = (Guest(server).open(ann.table_id) for _ in range(2))
    assert phone.ask("join", name="bob") == "name_taken"
    assert phone.ask("reclaim", name="Rob") == "no_such_name"
    code, other = (each.do("reclaim", name="bob").me["claim_code"] for each in (phone, thief))
    assert ann.sync().table["claims"] == [{"name": "Bob", "code": each} for each in (code, other)]
    assert (
        ann.do("refuse_claim", name="Bob", code=other).ask("restore", name="Bob", code=other)
        == "stale"
    )
    assert thief.sync().me["status"] == "claim_declined"

    ann.do("restore", name="Bob", code=code)
    me = phone.sync().me
    assert (me["name"], me["seat"], me["blind"], me.get("cards")) == ("Bob", 1, True, None)
    assert (bob.sync().me["status"], is_stranger(bob)) == ("replaced", True)
    assert ann.told()[-1].startswith("The host gives the name and seat of Bob to another device")
    assert phone.ask("call", moment=phone.moment) == "blind"
    assert phone.table["clock"]["seconds"] < 1
    server.stop()
    ann.server = phone.server = serve(speed=5)
    ann.open(ann.table_id), phone.open(ann.table_id)
    while not is_over(ann.table):
        ann.move("raise_to", 50) if "legal" in ann.me else ann.hear()
    assert phone.ask("expose", number=2) in ("blind", "stale")
    assert [each["cards"] for each in phone.get("hands").json] == [[], []]
    assert len(phone.wait(lambda table: table["hands_dealt"] == 3).me["cards"]) == 2


def test_a_stand_in_cannot_take_the_table_by_claiming_the_hosts_name(serve):
    server = serve(speed=300)
    ann, bob = gather(server, "Ann", "Bob")
    ann.socket.close()
    stand_in(bob)
    phone = Guest(server).open(ann.table_id).do("reclaim", name="Ann")
    bob.do("restore", name="Ann", code=phone.me["claim_code"])
    assert phone.do("pause").ask("delete_table") == "host_restored"
    assert phone.ask("make_host", name="Bob") == "host_restored"
    assert ann.open(ann.table_id).do("reclaim", name="Ann").me["is_host"]
    assert is_stranger(phone.sync())
    ann.do("make_host", name="Bob")
