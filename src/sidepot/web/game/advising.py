"""What the adviser's process works out. The server's own never imports this."""

from collections.abc import Mapping, Sequence

from sidepot import teaching
from sidepot.game.view import View
from sidepot.odds import Range
from sidepot.phrase import translations
from sidepot.study.reviews.reviewing import review_views
from sidepot.web.game.payloads import Json
from sidepot.web.study.refusals import about
from sidepot.words.voice import Voice


def review(view: View, voice: Voice, prizes: Sequence[int], ranges: Mapping[int, str]) -> Json:
    for seat, text in ranges.items():
        with about(f"ranges.{seat}"):
            Range(text)
    return review_views("", [view], voice, ranges, prizes).as_dict(None)


def lesson(view: View, voice: Voice, prizes: Sequence[int]) -> Json:
    return {"text": translations(teaching.after_costly_hand(view, voice, prizes))}


def hint(view: View, voice: Voice, prizes: Sequence[int]) -> Json:
    return {"text": translations(teaching.hint(view, voice, prizes))}
