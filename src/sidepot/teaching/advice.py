"""Advice from the review. It solves, so it is slow, and only for a game against bots."""

from collections.abc import Iterable
from typing import Final

from sidepot.game import events
from sidepot.game.view import View
from sidepot.language.phrase import Fact, Phrase, in_a_row
from sidepot.words.events import STREET_NAMES
from sidepot.words.voice import Voice

_COSTLY: Final = 10
"""In big blinds."""


def hint(
    view: View, voice: Voice, prizes: Iterable[float] = (), other_stacks: Iterable[float] = ()
) -> Fact:
    """For the viewer's turn: the best action, and why."""
    from sidepot.study.reviews.reviewing import judge

    return judge(view, prizes=prizes, voice=voice, other_stacks=other_stacks).words


def is_costly(view: View) -> bool:
    """Whether the viewer lost enough in a finished hand to be told why."""
    if view.result is None or view.seat is None:
        return False
    has_played = any(isinstance(e, events.DECISIONS) and e.seat == view.seat for e in view.events)
    return has_played and -view.result.net[view.seat] >= _COSTLY * view.setup.structure.big_blind


def after_costly_hand(
    view: View, voice: Voice, prizes: Iterable[float] = (), other_stacks: Iterable[float] = ()
) -> Fact:
    """The viewer's costliest decision, or that there was no mistake."""
    from sidepot.study.reviews import wording
    from sidepot.study.reviews.assuming import assumed_from
    from sidepot.study.reviews.reviewing import review_views

    assumed = assumed_from(prizes=prizes, other_stacks=other_stacks)
    decisions = review_views("", [view], voice, assumed).decisions
    worst = max(decisions, key=lambda decision: decision.loss_bb or 0, default=None)
    if not (worst and worst.loss_bb and worst.played):
        for each in reversed(decisions):
            if each.judgement and each.judgement.hangs_on_read:
                told = Phrase("That hand was costly, but the review finds no sure mistake in it.")
                return in_a_row([told, each.words])
        return Phrase(
            "That hand was costly, but the review finds no mistake in it. Good play loses pots too."
        )
    lost = Phrase("Your costliest decision ({street}: {played}) lost about {loss}.")(
        street=STREET_NAMES[worst.view.street],
        played=wording.label(worst.played, worst.view, voice),
        loss=wording.blinds(worst.loss_bb),
    )
    return in_a_row([lost, worst.words])
