"""`sidepot replay`."""

from functools import partial
from typing import Annotated, Final

import typer

from sidepot.cli.histories.replay_json import replay_json
from sidepot.cli.histories.verdicts import STATUS, place_of, problem_line
from sidepot.cli.histories.work import Encoding, Paths
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Json, Lang, RulesName, flag
from sidepot.cli.progress import compile_notice
from sidepot.cli.terminal import UsageError, complain, print_json
from sidepot.history import Audit, check
from sidepot.history.reading import check_by_id
from sidepot.phrase import Language, Phrase
from sidepot.replay.records import ending_of, lines_of

HELP: Final = help_text(
    Phrase(
        "Tell recorded hands in words, and why each pot went where it went.",
        "Пересказать записанные раздачи и объяснить, кому и почему достался каждый банк.",
    )
)
_HAND: Final = Phrase("Only the hand with this id.", "Только раздача с этим номером.")


def command(
    paths: Paths,
    hand: Annotated[str | None, flag("--hand", _HAND, "ID")] = None,
    rules: RulesName = None,
    as_json: Json = False,
    lang: Lang = None,
    encoding: Encoding = None,
) -> None:
    spoken = language(lang)
    status, number = 0, -1
    audits = (
        check(*paths, rules=rules, encoding=encoding)
        if hand is None
        else check_by_id(paths, hand.lstrip("#№"), rules, encoding)
    )
    for number, audit in enumerate(audits):
        status = max(status, STATUS[audit.problem.kind] if audit.problem else 0)
        if audit.problem and audit.record is None:
            complain(problem_line(audit, audit.problem, spoken))
        if as_json:
            print_json(replay_json(audit, spoken))
        elif audit.record or not audit.problem:
            print("\n" * bool(number) + "\n".join(_lines(audit, spoken)))
    if number < 0:
        missing = Phrase("{file} has no hand {id}.", "В {file} нет раздачи {id}.")
        raise UsageError(missing(file=", ".join(paths), id=hand))
    raise typer.Exit(status)


def _lines(audit: Audit, lang: Language) -> list[str]:
    notes = [note.message_in(lang) for note in audit.notes]
    if audit.record is None or audit.hand is None:
        if audit.other_game is None:
            return [f"{place_of(audit, audit.line, lang)}: {note}" for note in notes]
        skipped = Phrase(
            "{place}: skipped: {game} is not Texas Hold'em.",
            "{place}: пропущено: {game} — не техасский холдем.",
        )
        return [skipped(place=place_of(audit, audit.line, lang), game=audit.other_game).say(lang)]
    told = lines_of(audit.record, audit.hand, partial(compile_notice, lang))
    lines = [*(line.say(lang) for line in told), *notes]
    lines += [line.say(lang) for line in ending_of(audit)]
    return lines + ([problem_line(audit, audit.problem, lang)] if audit.problem else [])
