"""What the adviser's process works out. The server's own never imports this."""

from collections.abc import Mapping, Sequence

from sidepot import teaching
from sidepot.game.view import View
from sidepot.language.phrase import translations
from sidepot.odds import Range
from sidepot.study.reviews.reviewing import review_views
from sidepot.web.common.form_errors import about
from sidepot.web.common.responses import Json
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
