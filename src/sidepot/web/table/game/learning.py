"""The teaching mode, and who may be given advice."""

from collections.abc import Sequence
from typing import NamedTuple

from sidepot import teaching
from sidepot.game.view import View
from sidepot.language.phrase import translations
from sidepot.locales import languages
from sidepot.web.common.refusals import RefusedError, Text
from sidepot.web.common.responses import Json
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.state import Learner, Member
from sidepot.words.hands import faces
from sidepot.words.voice import Voice


class AtStake(NamedTuple):
    """What advice on a tournament's hand needs beside the hand."""

    prizes: tuple[int, ...]
    other_stacks: tuple[int, ...]
    has_bounties: bool = False


def set_learning(game: HostedGame, member: Member, on: bool) -> None:
    if not on:
        game.state.learner = None
    elif game.learner is None:
        game.state.learner = Learner(name=member.name)


def next_lesson(game: HostedGame) -> None:
    if game.learner:
        del game.learner.unread[:1]


def view_of(game: HostedGame, member: Member | None) -> tuple[View, Voice] | None:
    """The last hand as this member may see it, or else as a spectator does."""
    if game.table.hand is None:
        return None
    seat = game.seat_with_cards(member)
    view = game.view if seat is None else game.table.view(seat)
    return view, Voice(game.table.names, view.seat)


def teach(game: HostedGame, start: int) -> None:
    """Queue the lessons that the events from `start` on call for."""
    learner = game.learner
    if not learner or game.seat_of(member := game.named(learner.name)) is None:
        return
    if not (seen := view_of(game, member)):
        return
    view, voice = seen
    game.teacher.taught = learner.taught
    learner.unread += [
        translations(lesson.text) for lesson in game.teacher.lessons(view, start, voice)
    ]
    if not game.last.settled and teaching.is_costly(view):
        learner.unread.append(game.last.number)


def is_guided(game: HostedGame, number: int | None = None) -> bool:
    """In the guided hand the bots only check and call, so that it reaches the showdown."""
    return bool(game.learner and game.learner.guided_hand == (number or game.last.number))


def terms_of(texts: Sequence[Text]) -> Json:
    """By language, the terms in these texts. The page knows which of them are new to its reader."""
    found: Json = {}
    for lang in languages():
        said = " ".join(text.get(lang, "") for text in texts)
        found[lang] = [
            term._asdict() | {"is_explained": term.is_explained_by(said)}
            for term in teaching.terms_in(said, lang)
        ]
    return found


def payload(game: HostedGame, member: Member | None) -> Json | None:
    learner = game.learner
    if not learner or not member or member.name != learner.name:
        return None
    first = next(iter(learner.unread), None)
    told: Json = {
        "lesson": None if isinstance(first, int) else first,
        "costly": first if isinstance(first, int) else None,
        "unread": len(learner.unread),
        "guided": is_guided(game) and game.table.in_play,
        "holding": None,
        "notes": [],
    }
    view, voice = view_of(game, member) or (None, Voice())
    if view and view.seat in view.live:
        told["holding"] = translations(teaching.holding_told(view))
        told["notes"] = [translations(note) for note in teaching.turn_notes(view, voice)]
    shown = [told["lesson"]] if learner.unread else [*told["notes"], told["holding"]]
    return told | {"terms": terms_of([text for text in shown if text])}


def rules_payload(game: HostedGame, member: Member | None) -> Json:
    """For anyone who asks. These are the rules, and no advice."""
    seen = view_of(game, member)
    return {
        "rules": [translations(rule) for rule in (teaching.rules_now(*seen) if seen else ())],
        "rankings": [
            {"name": translations(name), "cards": faces(cards)} for name, cards in teaching.RANKINGS
        ],
        "glossary": {
            lang: [term._asdict() for term in teaching.glossary(lang)] for lang in languages()
        },
    }


def view_for_hint(game: HostedGame, member: Member | None, moment: str) -> tuple[View, Voice]:
    if not member or not game.is_alone(member.name):
        raise RefusedError("not_alone")
    seen = view_of(game, member)
    if not seen or moment != game.moment:
        raise RefusedError("stale")
    return seen


def may_review(game: HostedGame, member: Member | None) -> bool:
    """Not while they hold cards in a hand in which another person plays."""
    table = game.of(member).table
    if not member or not table.in_play or member.name not in table.names:
        return True
    has_cards = table.names.index(member.name) in game.of(member).view.live
    return not has_cards or all(game.named(n).bot or n == member.name for n in table.names)
