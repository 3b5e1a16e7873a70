"""The teaching mode, hints and reviews at the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsers import PHONE, SMALLEST, assert_drawn, button, ready, seat_of, unreadable
from tests.web.guests import Guest, deal, finish, gather, is_over, passive

pytestmark = pytest.mark.usefixtures("compiled")


def post(guest, what, **body):
    return guest.http(f"/api/tables/{guest.table_id}/{what}", body)


def test_no_advice_is_given_during_a_hand_against_another_person(serve):
    ann, bob = guests = gather(server := serve(), "Ann", "Bob")
    deal(guests).move("fold")
    assert [post(each, "hands/1/review").status for each in guests] == [200, 200]
    assert post(Guest(server).open(ann.table_id), "hands/1/review").json["code"] == "not_your_hand"
    actor = deal(guests)
    for guest in guests:
        assert post(guest, "hands/1/review").json["code"] == "no_advice"
        assert post(guest, "hands/1/lesson").json["code"] == "no_advice"
        assert guest.ask("set_learning", on=True) == "not_alone"
    assert post(actor, "hint", moment=actor.moment).json["code"] == "not_alone"
    assert post(bob, "hands/2/review").status == 403


def test_a_review_shows_no_card_that_was_hidden(serve):
    guests = gather(serve(), "Ann", "Bob")
    folder = deal(guests)
    [other] = [each.sync() for each in guests if each is not folder]
    hidden = other.me["cards"]
    folder.move("fold")
    reply = post(folder, "hands/1/review")
    assert [each["played"] for each in reply.json["decisions"]] == ["fold"]
    assert not any(f'"{card}"' in reply.text for card in hidden)


def test_the_guided_hand_goes_through_every_street_and_survives_a_restart(serve):
    server, lessons = serve(speed=200), []
    ann = Guest(server, "Ann").create(against_bots=True, learn=True, seats=3)
    ann.wait(lambda _: ann.me["teaching"]["unread"])
    server.stop()
    ann = Guest(serve(speed=200), "Ann", ann.cookie).open(ann.table_id)
    while ann.me["teaching"]["unread"] or not is_over(ann.table):
        if ann.me["teaching"]["unread"]:
            lessons.append((ann.me["teaching"]["lesson"] or {"en": ""})["en"])
            ann.do("next_lesson")
        elif "legal" in ann.me:
            ann.move(passive(ann.me["legal"]))
        else:
            ann.hear()
    told = " ".join(lessons).lower()
    assert re.search("button.*blind.*flop.*turn.*river.*showdown", told), told
    decisions = post(ann, "hands/1/review").json["decisions"]
    assert all("never fold" in each["text"]["reason"]["en"] for each in decisions)
    assert len(decisions) >= 4


def test_lessons_end_when_a_friend_sits_down(serve):
    [ann] = gather(server := serve(), "Ann")
    assert ann.do("set_learning", on=True).me["teaching"]
    Guest(server, "Bob").open(ann.table_id).do("join", name="Bob")
    assert ann.sync().me["teaching"] is None


def test_a_learner_reads_and_asks_for_a_hint_on_a_phone(serve, visit):
    page = visit(serve(speed=200).url, PHONE)
    button(page, re.compile("Learn to play")).click()
    while not button(page, "Hint").is_visible():
        button(page, re.compile("^(Next|Got it|Hint)$")).first.click()
        page.wait_for_timeout(100)
    if button(page, "Hint").get_attribute("aria-pressed") != "true":
        button(page, "Hint").click()
    advice = re.compile("^(Call|Raise|Check).*These bots never fold.*bluff: a bet with a weak")
    expect(page.locator(".coach-text")).to_contain_text(advice)
    expect(page.locator(".coach-text .term")).to_have_count(1)  # the others were met in lessons
    assert unreadable(page, *SMALLEST) == []
    button(page, "Terms").click()
    expect(page.locator("dialog.glossary")).to_contain_text(re.compile("bluff:.*gutshot: four"))
    page.keyboard.press("Escape")
    button(page, "Rules").click()
    expect(page.locator(".rankings li")).to_have_count(9)


def test_a_past_hand_is_reviewed_in_the_page(serve, visit):
    guests = gather(serve(), "Ann", "Bob")
    deal(guests)
    finish(guests)
    page = seat_of(visit, guests[0])
    button(page, "Past hands").click()
    button(page, re.compile("#1")).click()
    assert_drawn(ready(page, "dialog .stage"))
    button(page, "Review").click()
    expect(page.locator(".decisions li")).to_have_count(4)
    assert_drawn(page)
    page.get_by_text("Rival and ranges").click()
    page.get_by_label("Range", exact=True).and_(page.locator("input")).fill("QQ@50, AK, 1%")
    for cell, part in ("QQ", "50%"), ("AKo", "100%"), ("AA", "100%"), ("JJ", "0%"):
        expect(page.locator(f"[aria-label='{cell}: {part}']")).to_be_visible()
    deal(guests)
    expect(ready(page, "dialog .replayer").locator("dialog").last).to_contain_text("No review")
    expect(page.locator(".decisions")).to_have_count(0)
    assert_drawn(page)
