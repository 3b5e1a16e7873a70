"""The bots' levels, their memory, and the expert's process."""

import os
import time

from sidepot import Action
from tests.web.guests import Guest, gather
from tests.web.servers import until


class Telltale:
    """Shows by its bet which level is playing: the expert raises to 77, and the rest to 33."""

    def __init__(self, level):
        self.level = level

    def act(self, view):
        return Action.raise_to(77 if self.level == "expert" else 33)


class Slow(Telltale):
    def act(self, view):
        if self.level == "expert":
            time.sleep(60)
        return super().act(view)


def bots_raise(guest):
    if guest.wait(lambda table: table["hand"]).me.get("legal"):
        guest.move("call")
    guest.wait(lambda table: table["hand"] and table["hand"]["players"] and guest.me.get("legal"))
    return max(each["bet"] for each in guest.table["hand"]["players"])


def test_levels_are_chosen_for_the_table_and_for_a_seat(serve):
    def levels(guest):
        return [seat and seat["bot_level"] for seat in guest.table["seats"]]

    ann = Guest(serve(), "Ann")
    assert levels(ann.create(against_bots=True, seats=3)) == [None, "strong", "strong"]
    mixed = levels(ann.create(against_bots=True, seats=4, bot_level="mixed"))
    assert set(mixed[1:]) == {"regular", "strong", "expert"}
    ann.create(seats=3, bot_level="regular").do("add_bot", seat=1)
    assert levels(ann.do("add_bot", seat=2, level="expert")) == [None, "regular", "expert"]


def test_an_expert_thinks_in_another_process(serve):
    server = serve(speed=100, bot=Telltale, limits={"expert_seconds": 20})
    ann = Guest(server, "Ann").create(against_bots=True, seats=2, bot_level="expert")
    assert bots_raise(ann) == 77
    (expert,) = server.rooms.thinkers._experts._workers
    assert expert._process.pid != os.getpid()
    server.stop()
    until(lambda: not expert._process.is_alive())


def test_a_slow_or_busy_expert_plays_as_strong(serve):
    server = serve(speed=100, bot=Slow, limits={"experts": 1, "expert_seconds": 0.2})
    terms = {"against_bots": True, "seats": 2, "bot_level": "expert"}
    assert [bots_raise(Guest(server, name).create(**terms)) for name in ("Ann", "Bob")] == [33, 33]
    assert len(server.rooms.thinkers._experts._workers) == 1


def test_a_bot_is_told_each_finished_hand_as_its_seat_saw_it(serve):
    seen = []

    class Learner(Telltale):
        def hand_over(self, view, players):
            ann = players.index("Ann")
            seen.append((self, view.is_over, players[view.seat], view.hole_cards[ann]))

    (ann,) = gather(serve(speed=300, bot=Learner), "Ann", against_bots=True, seats=2)
    while len(seen) < 3:
        ann.move("fold") if "legal" in ann.me else ann.hear()
    assert set(seen) == {(seen[0][0], True, "Fox", (None, None))}
