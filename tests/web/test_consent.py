"""Nobody pays, or is dealt in, without having chosen to. And the game is never stuck."""

import pytest

from sidepot.web.table.game.listing import listed
from tests.web.guests import passive, shove

pytestmark = pytest.mark.usefixtures("last_seat_has_the_button")
DAY = 86_400


@pytest.fixture
def gather(open_home):
    """A started game with these friends of Ann's, whose first hand has been dealt."""

    def start(*friends, **terms):
        home = open_home(**{"turn_seconds": 0, "seats": len(friends) + 1} | terms)
        home.open("Ann", *friends)
        for name in friends:
            home.do(name, "join", name=name)
        home.do("Ann", "start")
        home.wait(1)
        return home

    return start


def fold(legal):
    return "fold", 0


def move(home, choose=fold):
    """The next thing that happens in the hand."""
    for name, page in home.pages.items():
        if legal := page.me.get("legal"):
            kind, amount = choose(legal)
            return home.do(name, kind, amount=amount, moment=page.table["moment"])
    return home.do("Ann", "deal", moment=home.game.moment)


def finish(home, choose=fold):
    while home.game.table.in_play:
        move(home, choose)


def next_hand(home):
    finish(home)
    move(home)
    return home.game.table


def bust(home, name):
    finish(home)
    home.do("Ann", "adjust_stack", name=name, amount=-home.accounts[name]["stack"])


def busted_with_blinds_owed(gather):
    home = gather("Bob", "Cy", "Di", "Ed")
    bust(home, "Cy")
    for _ in range(3):
        next_hand(home)
    finish(home)
    assert home.pages["Cy"].me["owes"] == {"live": 10, "dead": 5}
    return home


@pytest.mark.parametrize(
    "way",
    [
        ("Cy", "rebuy", {}),
        ("Cy", "set_top_up", {"to": 1000}),
        ("Ann", "adjust_stack", {"name": "Cy", "amount": 1000}),
    ],
    ids=lambda way: way[1],
)
def test_new_chips_do_not_post_missed_blinds_unasked(gather, way):
    home = busted_with_blinds_owed(gather)
    home.do(way[0], way[1], **way[2])
    assert home.pages["Cy"].table["seats"][2]["waiting"]
    while "Cy" not in next_hand(home).names:
        pass
    table = home.game.table
    assert table.names[table.hand.setup.big_blind_seat] == "Cy"
    assert table.hand.pot == 15


def test_a_rebuy_posts_the_price_that_was_shown_and_no_more(gather):
    home = busted_with_blinds_owed(gather)
    home.do("Cy", "rebuy", wait=False)
    assert not home.pages["Cy"].table["seats"][2]["waiting"]
    home.do("Ann", "change_stakes", small_blind=50, big_blind=100)
    assert home.pages["Cy"].table["seats"][2]["waiting"]


def test_a_seat_that_has_become_dearer_is_offered_again(open_home):
    home = open_home(approval=True)
    bob = home.open("Bob", "Ann")
    home.do("Bob", "join", name="Bob")
    home.do("Ann", "set_terms", stack=5000)
    home.do("Ann", "approve", name="Bob")
    assert (bob.me["status"], bob.me["buy_in"]["usual"]) == ("invited", 5000)
    assert "Bob" not in home.accounts
    home.do("Bob", "join")
    assert bob.me["seat"] == 1


def test_a_removal_undone_within_the_hand_changes_nothing(gather):
    home = gather("Bob", "Cy")
    home.do("Ann", "remove", name="Bob")
    home.do("Ann", "readmit", name="Bob")
    finish(home)
    assert home.accounts["Bob"] == {
        "name": "Bob", "bought_in": 1000, "cashed_out": 0, "stack": 1005, "net": 5,
    }  # fmt: skip


def test_an_undone_removal_buys_nothing(gather):
    home = gather("Bob", "Cy")
    bust(home, "Bob")
    before = home.accounts
    home.do("Ann", "remove", name="Bob")
    home.do("Ann", "readmit", name="Bob")
    assert (home.accounts, home.pages["Bob"].me["seat"]) == (before, 1)
    home.do("Ann", "remove", name="Bob")
    next_hand(home)
    home.do("Ann", "readmit", name="Bob")
    me = home.pages["Bob"].me
    assert (me["seat"], me["status"], me["needs_approval"]) == (None, "invited", False)
    assert home.accounts["Bob"]["bought_in"] == 1000


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("away", [5, DAY])
@pytest.mark.parametrize("is_mid_hand", [False, True])
def test_reading_the_ledger_changes_no_debt(gather, is_mid_hand, away, restarts):
    home = gather("Bob", "Cy", turn_seconds=30)
    if not is_mid_hand:
        finish(home)
    before = home.accounts, home.game.moment
    home.restart() if restarts else home.close("Ann", "Bob", "Cy")
    home.wait(away)
    home.open("Bob")
    home.wait(600)
    assert (home.accounts, home.game.moment) == before


def test_on_another_day_each_player_chooses_to_play(gather):
    home = gather("Bob", "Cy")
    finish(home)
    home.close("Ann", "Bob", "Cy")
    home.wait(DAY)
    home.open("Ann", "Bob")
    home.wait(600)
    assert home.game.table.hands_dealt == 1
    home.do("Ann", "sit_in")
    home.do("Bob", "sit_in")
    home.wait(5)
    assert set(home.game.table.names) == {"Ann", "Bob"}


def test_on_another_day_a_tournament_waits_for_one_who_sat_out(gather):
    home = gather("Bob", tournament=True)
    home.do("Bob", "sit_out")
    home.close("Ann", "Bob")
    home.wait(DAY)
    assert home.open("Ann").table["waiting_for"] == ["Bob"]
    home.wait(600)
    assert home.game.table.hands_dealt == 1


def test_a_locked_phone_is_dealt_in_for_two_minutes(gather):
    home = gather("Bob", "Cy")
    finish(home)
    home.close("Cy")
    assert "Cy" in next_hand(home).names
    home.open("Cy")
    finish(home)
    home.close("Cy")
    home.do("Ann", "pause")
    home.wait(121)
    home.do("Ann", "resume")
    assert "Cy" not in next_hand(home).names
    assert "Cy is offline and sits out." in home.pages["Bob"].log


def test_the_seat_of_a_player_who_is_out_is_not_said_to_be_free(gather):
    home = gather("Bob", "Cy", tournament=True, late_levels=2)
    for choose in shove, shove, fold:
        move(home, choose)
    finish(home, lambda legal: (passive(legal), 0))
    (out,) = [each["name"] for each in home.pages["Ann"].table["tournament"]["results"]]
    assert "leave" not in home.pages[out].me["may"]
    assert "a player who is out keeps their seat" in home.open("Di").me["cannot_join"]["en"]


def test_playing_again_charges_only_those_who_ask(gather):
    home = gather("Bob", "Cy", tournament=True)
    while not home.game.table.is_over:
        move(home, shove)
    home.close("Cy")
    home.do("Ann", "set_approval", on=True)
    home.do("Ann", "play_again")
    home.do("Bob", "join")
    assert [each["bought_in"] for each in home.accounts.values()] == [200, 200, 100]


def test_coming_back_with_ones_own_stack_is_no_buy_in(gather):
    home = gather("Bob", "Cy", max_stack=2000)
    finish(home)
    for stack in None, None, 1500:
        home.do("Bob", "leave")
        home.do("Bob", "join", stack=stack)
    assert home.accounts["Bob"]["bought_in"] == 1000 + 1500 - 1005


@pytest.mark.parametrize("answer", ["run_once", "leave", None])
def test_silence_about_running_it_twice_is_told_as_silence(gather, answer):
    home = gather("Bob", run_twice=True)
    move(home, shove)
    move(home, shove)
    asked = home.game.table.players[home.game.table.to_act].name
    if answer:
        home.do(asked, answer, **{"moment": home.game.moment} if answer == "run_once" else {})
    else:
        home.wait(10.5)
    is_silent = f"{asked} gives no answer, so there is one board." in home.pages["Ann"].log
    assert is_silent == (answer != "run_once")
    home.restart()
    told = [{"name": asked, "answer": "silent" if is_silent else "once"}]
    assert home.open("Ann").table["runouts"] == told


def test_one_who_asked_for_a_seat_stands_in_when_it_is_offered(open_home):
    home = open_home(approval=True)
    bob = home.open("Bob")
    home.do("Bob", "join", name="Bob")
    home.wait(59)
    assert (bob.me["may_stand_in"], "stand_in" in bob.me["may"]) == (True, False)
    home.wait(2)
    assert "stand_in" in bob.me["may"]
    home.do("Bob", "stand_in")
    assert bob.me["seat"] == 1


@pytest.mark.parametrize("order", ["close_table", "time_out", "sit_out_player"])
def test_with_no_clock_the_host_need_not_wait_for_an_absent_friend(gather, order):
    home = gather("Bob")
    home.close("Bob")
    home.wait(3600)
    assert home.game.table.to_act == 1
    fields = {"time_out": {"moment": home.game.moment}, "sit_out_player": {"name": "Bob"}}
    home.do("Ann", order, **fields.get(order, {}))
    home.wait(11)
    assert (home.game.table.in_play, home.accounts["Bob"]["net"]) == (False, -5)


def test_the_host_does_not_act_for_one_who_is_here_and_has_time(gather):
    home = gather("Bob", turn_seconds=30)
    assert home.ask("Ann", "time_out", moment=home.game.moment) == "no_time_out"
    assert home.ask("Ann", "sit_out_player", name="Bob") == "not_absent"


@pytest.mark.parametrize("away", [["Bob"], ["Ann", "Bob"]])
def test_the_levels_clock_moves_on_and_a_break_runs_with_phones_away(gather, away):
    home = gather("Bob", tournament=True, level_minutes=1, break_every=2)
    home.wait(61)
    clock = home.pages["Ann"].table["tournament"]["clock"]
    assert (clock["level"], round(clock["left"])) == (2, 60)
    home.wait(60)
    finish(home)
    home.close(*away)
    home.wait(3600)
    clock = home.open("Ann").table["tournament"]["clock"]
    assert (clock["level"], clock["on_break"], round(clock["left"])) == (3, False, 60)
    assert home.game.table.hands_dealt == 1


def test_a_closed_table_has_no_change_of_stack_waiting(gather):
    home = gather("Bob", "Cy")
    home.do("Ann", "adjust_stack", name="Bob", amount=-938)
    home.do("Bob", "leave")
    home.do("Ann", "close_table")
    finish(home)
    assert [each["pending"] for each in home.pages["Ann"].table["people"]] == [0, 0, 0]


def test_a_friend_who_was_turned_down_is_not_listed_as_a_player(gather):
    home = gather("Bob", seats=3)
    home.do("Ann", "set_approval", on=True)
    home.do(home.open("Cy").key, "join", name="Cy")
    home.do("Ann", "decline", name="Cy")
    assert listed(home.game, "Ann")["players"] == ["Bob"]


def test_there_is_time_to_look_at_the_cards_to_come(gather):
    home = gather("Bob", "Cy", rabbit=True)
    finish(home)
    home.wait(7)
    home.do("Bob", "rabbit", number=1)


def test_bots_have_names_in_the_tables_language(open_home):
    home = open_home(against_bots=True, seats=3, lang="ru")
    assert list(home.accounts) == ["Ann", "Лис", "Сова"]
