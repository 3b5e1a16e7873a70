"""How the commands that read histories report a problem, and the exit status that it earns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Final

from sidepot.cli.terminal import BROKEN_RULE, UNUSABLE
from sidepot.history.files.parts import PASSED_OVER, Part
from sidepot.history.referee.audit import Audit, audit_entry
from sidepot.history.referee.problem import Problem, ProblemKind
from sidepot.language.phrase import Fact, Language, Phrase, in_a_row, printable
from sidepot.rules.house import Rules

_KIND_NAMES: Final[dict[ProblemKind, Phrase]] = {
    "illegal": Phrase("illegal"),
    "mismatch": Phrase("mismatch"),
    "unfinished": Phrase("unfinished"),
    "unreadable": Phrase("unreadable"),
}
STATUS: Final[dict[ProblemKind, int]] = {
    "illegal": BROKEN_RULE,
    "mismatch": BROKEN_RULE,
    "unfinished": 0,
    "unreadable": UNUSABLE,
}
_NOTE: Final = Phrase("note")
_PASSED_OVER: Final = Phrase("The file is passed over. {why}")


@dataclass(slots=True)
class Verdicts:
    """The counts of some hands, with their problems and notes as lines and as JSON."""

    lang: Language
    counts: Counter[str] = field(default_factory=Counter)
    lines: list[str] = field(default_factory=list)
    problems: list[dict[str, Any]] = field(default_factory=list)
    notes: list[dict[str, Any]] = field(default_factory=list)

    def audit(self, parts: list[Part], rules: Rules | None, notes: bool) -> Iterator[Audit]:
        """Each hand's audit, once it is counted. `notes` asks for what was allowed for, too."""
        # Reading the whole batch before replaying it is kinder to the processor's caches.
        for part, entry in [(part, part.read()) for part in parts]:
            if part.format == PASSED_OVER:
                self.note(Audit(part.file, 1), _PASSED_OVER(why=part.content).say(self.lang))
                continue
            audit = audit_entry(entry, rules, part.file)
            problem = audit.problem
            self.counts[problem.kind if problem else "skipped" if audit.other_game else "ok"] += 1
            if problem:
                self.problems.append(problem_json(audit, problem, self.lang))
                self.lines.append(problem_line(audit, problem, self.lang))
            for note in audit.notes if notes else ():
                self.note(audit, note.message_in(self.lang))
            yield audit

    def note(self, audit: Audit, message: str) -> None:
        self.notes.append(place_json(audit, audit.line) | {"message": message})
        place = place_of(audit, audit.line, self.lang)
        self.lines.append(f"{place}: {_NOTE.say(self.lang)}: {message}")

    def add(self, more: "Verdicts", as_json: bool) -> None:
        """Lines are printed as they come, so only JSON is held."""
        self.counts += more.counts
        if as_json:
            self.problems += more.problems
            self.notes += more.notes

    @property
    def status(self) -> int:
        return max((STATUS[kind] for kind in STATUS if self.counts[kind]), default=0)

    def to_json(self) -> dict[str, Any]:
        counts = self.counts
        totals = {"hands": counts.total(), "ok": counts["ok"], "skipped": counts["skipped"]}
        return totals | {"problems": self.problems, "notes": self.notes}

    def summary(self) -> str:
        names: list[tuple[str, Phrase]] = [
            ("ok", Phrase("ok")),
            ("skipped", Phrase("skipped as other games")),
            *_KIND_NAMES.items(),
        ]
        counts, counted = self.counts, Phrase("{count} {name}")
        parts: list[Fact] = [
            counted(count=counts[key], name=name)
            for key, name in names
            if counts[key] or key == "ok"
        ]
        summary = Phrase("{n} {n:hand|hands}: {parts}.")
        return summary(n=counts.total(), parts=in_a_row(parts, ", ")).say(self.lang)


def place_of(audit: Audit, line: int, lang: Language) -> str:
    place = printable(f"{audit.file}:{line}")
    if audit.id:
        return Phrase("{place}: hand {id}")(place=place, id=audit.id).say(lang)
    return place


def problem_line(audit: Audit, problem: Problem, lang: Language) -> str:
    kind = _KIND_NAMES[problem.kind].say(lang)
    return f"{place_of(audit, problem.line, lang)}: {kind}: {problem.message_in(lang)}"


def problem_json(audit: Audit, problem: Problem, lang: Language) -> dict[str, Any]:
    message = problem.message_in(lang)
    return place_json(audit, problem.line) | {"kind": problem.kind, "message": message}


def place_json(audit: Audit, line: int) -> dict[str, Any]:
    return {"file": audit.file, "line": line, "hand": audit.id or None}
