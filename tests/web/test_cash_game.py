"""What a cash game adds: buy-ins, missed blinds, straddles, bomb pots and running it twice."""

import pytest

from tests.web.guests import Guest, deal, finish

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
