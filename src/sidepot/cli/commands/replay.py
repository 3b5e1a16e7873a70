"""`sidepot replay`."""

from typing import Annotated, Any, Final

import typer

from sidepot.cli.histories.replay_chances import Commentator
from sidepot.cli.histories.replay_json import outcome_of
from sidepot.cli.histories.replay_text import ending_of
from sidepot.cli.histories.verdicts import STATUS, place_of, problem_json, problem_line
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Json, Lang, RulesName, flag
from sidepot.cli.terminal import UNUSABLE, complain, print_json
from sidepot.history import Audit, check
from sidepot.history.reading import check_one
from sidepot.words.phrase import Language, Phrase

HELP: Final = help_text(
    Phrase(
        "Tell recorded hands in words, and why each pot went where it went.",
        "Пересказать записанные раздачи и объяснить, кому и почему достался каждый банк.",
    )
)
_FILE: Final = Phrase(
    "A hand history; - is standard input.", "Файл с раздачами; «-» — стандартный ввод."
)
_HAND: Final = Phrase("Only the hand with this id.", "Только раздача с этим номером.")


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help=help_text(_FILE))],
    hand: Annotated[str | None, flag("--hand", _HAND, "ID")] = None,
    rules: RulesName = None,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    spoken = language(lang)
    commentator = Commentator(spoken)
    status, number = 0, -1
    audits = check(file, rules=rules) if hand is None else check_one(file, hand.lstrip("#№"), rules)
    for number, audit in enumerate(audits):
        status = max(status, STATUS[audit.problem.kind] if audit.problem else 0)
        if audit.problem and audit.record is None:
            complain(problem_line(audit, audit.problem, spoken))
        if as_json:
            print_json(_json(audit, spoken))
        elif audit.record or not audit.problem:
            print("\n" * bool(number) + "\n".join(_lines(audit, commentator, spoken)))
    if number < 0:
        missing = Phrase("{file} has no hand {id}.", "В {file} нет раздачи {id}.")
        complain(missing(file=file, id=hand).say(spoken))
    raise typer.Exit(status if number >= 0 else UNUSABLE)


def _json(audit: Audit, lang: Language) -> dict[str, Any]:
    told = {"line": audit.line, **outcome_of(audit, lang)}
    if audit.other_game:
        told["skipped"] = audit.other_game
    if audit.problem:
        told["problem"] = problem_json(audit, audit.problem, lang)
    return told


def _lines(audit: Audit, commentator: Commentator, lang: Language) -> list[str]:
    if audit.record is None or audit.hand is None:
        if audit.other_game is None:
            return [f"{place_of(audit, audit.line, lang)}: {note}" for note in audit.notes(lang)]
        skipped = Phrase(
            "{place}: skipped: {game} is not Texas Hold'em.",
            "{place}: пропущено: {game} — не техасский холдем.",
        )
        return [skipped(place=place_of(audit, audit.line, lang), game=audit.other_game).say(lang)]
    lines = [*commentator.account(audit.record, audit.hand), *audit.notes(lang)]
    lines += [line.say(lang) for line in ending_of(audit)]
    return lines + ([problem_line(audit, audit.problem, lang)] if audit.problem else [])
