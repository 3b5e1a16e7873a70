"""In real Chromium, on a phone, the table explains what is unusual about a hand."""

import re

import pytest
from playwright.sync_api import expect

from tests.dealing import deck_for
from tests.web.browsers import PHONE, assert_drawn, button, lit, ready, seat_of, tap_through
from tests.web.guests import deal, finish, gather, next_to_act, shove

pytestmark = pytest.mark.usefixtures("last_seat_has_the_button")


def in_both_languages(visit, guest):
    return [seat_of(visit, guest, PHONE, locale=lang) for lang in ("en", "ru")]


def assert_told(pages, where, *texts):
    for page, text in zip(pages, texts, strict=True):
        expect(page.locator(where)).to_contain_text(text)
    for page in pages:
        assert_drawn(page)


@pytest.mark.parametrize(
    ("boards", "told"),
    [
        (1, ("everyone puts in 20", "каждый вносит 20")),
        (2, ("each board wins an equal share", "на каждом борде")),
    ],
)
def test_a_bomb_pot_is_explained(serve, visit, boards, told):
    guests = gather(serve(), "Ann", "Bob", bomb_boards=boards)
    pages = in_both_languages(visit, guests[1])
    guests[0].do("bomb_pot", on=True)
    deal(guests)
    assert_told(pages, ".toast", *told)


def test_a_straddle_has_its_price_before_it_is_posted(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy", seats=3, straddles=True)
    ann, cy = seat_of(visit, guests[0], PHONE), seat_of(visit, guests[2], PHONE, locale="ru")
    tap_through(cy, "Меню")
    cy.get_by_label("Ставить стрэддл 20").click()
    expect(cy.locator(".toast")).to_contain_text("вы ставите 20 до раздачи")
    tap_through(cy, "Закрыть")
    deal(guests)
    assert_told([ann, cy], ".toast", "The last one, of 20,", "Последний из них, 20,")
    expect(button(cy, "Стрэддл 20")).to_have_attribute("aria-pressed", "true")


def test_fixed_limit_says_what_sets_the_size_and_the_cap(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy", seats=3, structure="fixed-limit")
    first = deal(guests)
    pages = in_both_languages(visit, first)
    assert_told(pages, ".turn", "the size is set", "размер задан")
    for amount in 20, 30, 40:
        next_to_act(guests).move("raise_to", amount)
    assert_told(pages, ".turn", "capped at 4 bets", "4 ставки, и это предел")


def test_the_pot_limit_is_explained_to_one_who_reaches_it(serve, visit):
    actor = deal(gather(serve(), "Ann", "Bob", "Cy", structure="pot-limit"))
    english, russian = pages = in_both_languages(visit, actor)
    ready(english).get_by_label("Amount").fill("100")
    button(russian, "Лимит").tap()
    # The call of 10 makes the pot 25, and the raise adds that.
    assert_told(pages, ".toast", re.compile("whole pot.*35"), re.compile("всего банка.*35"))


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("run_twice", ("a second board follows", "последует второй")),
        ("run_once", ("{} does not agree", "{} не соглашается")),
        (None, ("{} gives no answer", "{} не отвечает")),
    ],
)
def test_a_phone_says_how_often_the_board_is_run_and_why(serve, visit, answer, told):
    guests = gather(serve(), "Ann", "Bob", run_twice=True)
    deal(guests).move("raise_to", 1000)
    next_to_act(guests).move("call")
    next_to_act(guests).move("run_twice")
    last = next_to_act(guests)
    if answer:
        last.move(answer)
    else:
        room = last.server.rooms.loaded[last.table_id]
        room.clock.waits[1].waited.skip(11)
        last.do("chat", text="hm").wait(
            lambda table: table["hand"] and table["hand"]["phase"] != "runouts"
        )
    pages = in_both_languages(visit, guests[0])
    assert_told(pages, ".dock", *(text.format(last.name) for text in told))


def test_two_boards_lie_in_two_rows_and_win_in_turn(serve, visit):
    deck = deck_for(["AsAh", "KsKh"], "2c7d9h 3s 4d Kd8c6h 5s Td")
    guests = gather(serve(shuffle=lambda: deck), "Ann", "Bob", seats=2, run_twice=True)
    deal(guests)
    finish(guests, shove)
    page = seat_of(visit, guests[1], PHONE)
    first, second = (page.get_by_label(f"Board {n}").bounding_box() for n in (1, 2))
    assert second["y"] >= first["y"] + first["height"]
    for at, winner, five in (1, "Bob", "Ks Kh Kd Td 8c"), (0, "Ann", "As Ah 9h 7d 4d"):
        verdict = page.locator(".verdict").nth(at)
        verdict.tap()
        assert len(verdict.inner_text().split()) <= 22
        expect(verdict).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".winner .name")).to_have_text(winner)
        assert sorted(lit(page)) == sorted(five.split())
        assert_drawn(page)


def test_the_rest_of_the_board_is_offered_to_one_who_has_sat_out(serve, visit):
    guests = gather(serve(), "Ann", "Bob", "Cy", rabbit=True)
    deal(guests)
    guests[0].do("sit_out")
    finish(guests, lambda legal: ("fold", 0))
    assert guests[0].table["clock"]["seconds"] >= 8
    page = seat_of(visit, guests[0], PHONE, locale="ru")
    look = button(page, "Какие карты пришли бы")
    look.wait_for()
    assert_drawn(page)
    look.tap()
    expect(page.locator(".missed .card")).to_have_count(5)
    assert_drawn(page)
