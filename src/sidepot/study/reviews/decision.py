"""`Decision` and `Review`: what a review returns."""

from dataclasses import dataclass, field
from typing import Any

from sidepot.base.checks import check_language
from sidepot.game.action import Action
from sidepot.game.view import View
from sidepot.language.phrase import Fact
from sidepot.strategy import NoAdvice
from sidepot.study.reviews import payloads, wording
from sidepot.study.reviews.facts import Facts
from sidepot.study.reviews.judgement import Judgement, Verdict
from sidepot.words.voice import Voice


@dataclass(frozen=True, slots=True)
class Decision:
    """One turn of one player."""

    view: View = field(repr=False)
    """All that the player knew."""
    played: Action | None
    facts: Facts
    _found: Judgement | NoAdvice
    _voice: Voice = field(repr=False)

    @property
    def judgement(self) -> Judgement | None:
        """None where there is no ground for one. `reason` then says why."""
        return self._found if isinstance(self._found, Judgement) else None

    @property
    def seat(self) -> int:
        return self.view.to_act or 0

    @property
    def loss_bb(self) -> float | None:
        return self.judgement.loss_bb if self.judgement else None

    @property
    def verdict(self) -> Verdict | None:
        return self.judgement.verdict if self.judgement else None

    @property
    def words(self) -> Fact:
        if isinstance(self._found, NoAdvice):
            return wording.NO_GROUND(why=self._found.why)
        return wording.reason(self.view, self.facts, self._found, self._voice)

    def reason(self, lang: str = "en") -> str:
        """Why the best action is best, from the judgement's numbers, in `en` or `ru`."""
        return self.words.say(check_language(lang))

    def as_dict(self, lang: str | None = "en") -> dict[str, Any]:
        """Plain values for JSON. With no language, each text is `{"en": ..., "ru": ...}`."""
        both = payloads.decision_json(
            self.view, self.played, self.facts, self.judgement, self.words, self._voice
        )
        return dict(payloads.in_language(both, None if lang is None else check_language(lang)))


@dataclass(frozen=True, slots=True)
class Review:
    """The decisions of one or more players in a hand, in the order in which they were made."""

    hand: str
    """A record's id."""
    decisions: tuple[Decision, ...]

    @property
    def loss_bb(self) -> float:
        return sum(decision.loss_bb or 0.0 for decision in self.decisions)

    def as_dict(self, lang: str | None = "en") -> dict[str, Any]:
        """As `Decision.as_dict`. It is what `sidepot review --json` prints."""
        decisions = [decision.as_dict(lang) for decision in self.decisions]
        return {"hand": self.hand, "loss_bb": round(self.loss_bb, 3), "decisions": decisions}
