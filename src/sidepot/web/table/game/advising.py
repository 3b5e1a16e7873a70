"""What the adviser's process works out. The server's own never imports this."""

from collections.abc import Mapping

from sidepot import teaching
from sidepot.game.view import View
from sidepot.language.phrase import Fact, translations
from sidepot.study.reviews.reviewing import review_views
from sidepot.teaching import guided
from sidepot.teaching.warming import decisions_to_warm
from sidepot.web.common.responses import Json
from sidepot.web.common.reviews import assumed_in
from sidepot.web.table.game.learning import AtStake, terms_of
from sidepot.words.voice import Voice


def prepare() -> None:
    """Load what any advice needs, which takes seconds even when it is compiled."""
    teaching.hint(next(decisions_to_warm()), Voice())


def review(
    view: View,
    voice: Voice,
    at_stake: AtStake,
    ranges: Mapping[int, str | dict[str, str]],
    rival: str,
    is_guided: bool,
) -> Json:
    if is_guided:
        return guided.review(view, voice)
    assumed = assumed_in(ranges, at_stake.prizes, rival)._replace(
        other_stacks=at_stake.other_stacks, has_bounties=at_stake.has_bounties
    )
    return review_views("", [view], voice, assumed).as_dict(None)


def lesson(view: View, voice: Voice, at_stake: AtStake, is_guided: bool) -> Json:
    if is_guided:
        return _told(guided.after_costly_hand(view))
    return _told(teaching.after_costly_hand(view, voice, at_stake.prizes, at_stake.other_stacks))


def hint(view: View, voice: Voice, at_stake: AtStake, is_guided: bool) -> Json:
    return _told(
        guided.hint(view, voice)
        if is_guided
        else teaching.hint(view, voice, at_stake.prizes, at_stake.other_stacks)
    )


def _told(advice: Fact) -> Json:
    text = translations(advice)
    return {"text": text, "terms": terms_of([text])}
