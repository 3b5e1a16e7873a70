"""Studying one's own hands: finding them, their leaks, and what each decision cost."""

from typing import TYPE_CHECKING

from sidepot.base.lazy import lazy_names

if TYPE_CHECKING:
    from sidepot.study.filters import FilterError
    from sidepot.study.finding import Found, find
    from sidepot.study.reviews.decision import Decision, Review
    from sidepot.study.reviews.facts import Facts
    from sidepot.study.reviews.judgement import Basis, Judgement, Option, Verdict
    from sidepot.study.reviews.reviewing import judge, review

__all__ = [
    "Basis",
    "Decision",
    "Facts",
    "FilterError",
    "Found",
    "Judgement",
    "Option",
    "Review",
    "Verdict",
    "find",
    "judge",
    "review",
]

_HOMES = ("filters", "finding", "reviews.facts", "reviews.judgement", "reviews.reviewing")

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(globals(), _HOMES)
