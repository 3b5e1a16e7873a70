"""The page shows a price before it is paid, and a way on when somebody is missing."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsers import PHONE, assert_drawn, button, seat_of, tap_through
from tests.web.guests import Guest, deal, finish, gather, shove

pytestmark = pytest.mark.usefixtures("last_seat_has_the_button")


def fold(legal):
    return "fold", 0


def test_a_rebuy_shows_the_missed_blinds(serve, visit):
    ann, _, cy, _ = guests = gather(serve(), "Ann", "Bob", "Cy", "Di", seats=4, rabbit=True)
    for number in range(3):
        deal(guests)
        finish(guests, fold)
        ann.do("adjust_stack", name="Cy", amount=0 if number else -1000)
    page = seat_of(visit, cy, PHONE, locale="ru")
    tap_through(page, "Докупить фишки")
    expect(page.locator("dialog")).to_contain_text("поставьте 15")
    assert_drawn(page)
    tap_through(page, "Докупить фишки")
    expect(page.locator(".dock")).to_contain_text("Вы ждёте большого блайнда")
    assert_drawn(page)

    page = seat_of(visit, ann.do("sit_out"), PHONE, locale="ru")
    expect(button(page, "Какие карты пришли бы")).to_be_visible()
    assert_drawn(page)


def test_the_log_says_why_nobody_waits_or_posts_when_one_player_is_left(serve):
    ann, bob, cy, di = guests = gather(serve(), "Ann", "Bob", "Cy", "Di", seats=4)
    deal(guests)
    finish(guests, fold)
    bob.do("sit_out")
    cy.do("sit_out")
    for _ in range(2):
        deal(guests)
        finish(guests, fold)
    deal(guests)
    bob.do("sit_in", wait=True)
    cy.do("sit_in", wait=True)
    di.do("leave")
    assert "Di leaves when this hand ends." in ann.told()
    finish(guests, fold)
    deal(guests)
    told = ann.told()
    since = told[told.index("There would be no game, so nobody waits for the big blind.") :]
    assert len([line for line in since if " posts " in line]) == 2


def test_a_friend_chooses_to_play_again_and_still_sees_the_payments(serve, visit):
    ann, bob = guests = gather(serve(), "Ann", "Bob", tournament=True)
    while not ann.table["tournament"]["is_over"]:
        deal(guests)
        finish(guests, shove)
    host, friend = seat_of(visit, ann, PHONE), seat_of(visit, bob, PHONE, locale="ru")
    tap_through(host, "Play again")
    expect(host.locator("dialog")).to_contain_text("You pay a buy-in of 100")
    assert_drawn(host)
    tap_through(host, "Play again")
    expect(host.locator(".dock")).to_contain_text("Not seated yet: Bob.")
    assert_drawn(host)
    expect(friend.locator(".dock")).to_contain_text("Хозяин объявил новый турнир")
    assert_drawn(friend)
    tap_through(friend, "Сыграть ещё")
    expect(friend.locator("dialog")).to_contain_text("Вы платите бай-ин 100")
    assert_drawn(friend)
    tap_through(friend, "Сесть за стол")
    ann.wait(lambda table: table["seats"][1])
    tap_through(host, "Menu", "Ledger")
    expect(host.locator(".payments")).to_contain_text(re.compile(r"pays \w+ 100"))
    assert_drawn(host)


def test_the_host_acts_for_an_absent_friend(serve, visit):
    ann, _, friend = guests = gather(serve(), "Ann", "Bob", "Константинович", seats=3)
    deal(guests)
    friend.socket.close()
    page = seat_of(visit, ann, PHONE, locale="ru")
    button(page, re.compile("^Чек или фолд")).wait_for()
    assert_drawn(page)
    tap_through(page, re.compile("^Чек или фолд"), "Чек или фолд")
    assert ann.wait(lambda table: table["hand"] and table["hand"]["to_act"] == 0).table["seats"][2][
        "sitting_out"
    ]


def test_one_who_asks_is_told_that_the_host_is_away(serve, visit):
    ann = Guest(serve(), "Ann").create(approval=True)
    bob = Guest(ann.server).open(ann.table_id).do("join", name="Bob")
    ann.socket.close()
    page = seat_of(visit, bob, PHONE, locale="ru")
    expect(page.locator(".dock")).to_contain_text("Хозяина нет на месте. Через минуту")
    expect(button(page, "Заменить хозяина")).to_have_count(0)
    assert_drawn(page)
