"""`sidepot convert`."""

import os
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from os.path import samestat
from pathlib import Path
from stat import S_ISREG
from typing import Annotated, Final, TextIO

import typer

from sidepot.cli.histories.verdicts import Verdicts
from sidepot.cli.histories.work import Encoding, Paths, working
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Force, Json, Lang, RulesName, Workers, choice_flag
from sidepot.cli.output import already_there, whole_file
from sidepot.cli.terminal import BROKEN_RULE, UNUSABLE, UsageError, print_json
from sidepot.history.conversion import convert
from sidepot.history.files.parts import Part
from sidepot.history.files.sources import STANDARD_INPUT, files_in
from sidepot.history.formats.phh.writer import as_table
from sidepot.history.formats.registry import FORMATS, WRITTEN
from sidepot.history.referee.audit import chosen_rules
from sidepot.phrase import Language, Phrase
from sidepot.rules.house import Rules

HELP: Final = help_text(
    Phrase(
        "Write hand histories as PHH, OHH or PokerStars text. Only sound hands are written.",
        "Записать истории раздач как PHH, OHH или текст PokerStars, кроме раздач с ошибками.",
    )
)
_SUFFIXES: Final = {suffix: name for name in WRITTEN for suffix in FORMATS[name].suffixes}
_TO: Final = Phrase(
    "The format. By default the output's suffix says: .phhs, .phh, .ohh or .txt.",
    "Формат. По умолчанию его задаёт расширение файла: .phhs, .phh, .ohh или .txt.",
)
_OUTPUT: Final = Phrase(
    "The file to write. By default, standard output.",
    "Куда записать. По умолчанию в стандартный вывод.",
)
_NO_TARGET: Final = Phrase(
    "Say what to write: --to phh, --to ohh or --to pokerstars.",
    "Укажите формат: --to phh, --to ohh или --to pokerstars.",
)
_NEEDS_FILE: Final = Phrase(
    "--json prints a report, so the hands need a file: add --output FILE.",
    "--json выводит отчёт, поэтому раздачам нужен файл: добавьте --output FILE.",
)
_IS_INPUT: Final = Phrase(
    "{file} is one of the inputs, and an input is never overwritten.",
    "{file} — один из исходных файлов, а они никогда не перезаписываются.",
)
_ONE_HAND: Final = Phrase(
    "A .phh file holds one hand, and there are more. Name it .phhs.",
    "В файле .phh помещается одна раздача, а их больше. Назовите его .phhs.",
)
_NOTHING: Final = Phrase("No hand could be written.", "Не удалось записать ни одной раздачи.")
_WRITTEN: Final = Phrase("{n} written.", "Записано: {n}.")
_LOST: Final = Phrase(
    "In {n} {n:hand|hands}, {what}.", "В {n} {n:раздаче|раздачах|раздачах} — {what}."
)


class _NothingWrittenError(Exception):
    """Leaves no empty file behind."""


@dataclass(slots=True)
class _Batch:
    verdicts: Verdicts
    texts: list[str] = field(default_factory=list)
    losses: Counter[str] = field(default_factory=Counter)
    refused: int = 0


def command(
    paths: Paths,
    to: Annotated[str | None, choice_flag("--to", _TO, WRITTEN)] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help=help_text(_OUTPUT))
    ] = None,
    force: Force = False,
    rules: RulesName = None,
    workers: Workers = None,
    as_json: Json = False,
    lang: Lang = None,
    encoding: Encoding = None,
) -> None:
    spoken = language(lang)
    output = None if output == "-" else output
    target = _target(to, output)
    if as_json and output is None:
        raise UsageError(_NEEDS_FILE)
    _guard(paths, output, force)
    alone = bool(output and output.lower().endswith(".phh") and target == "phh")
    work = partial(_convert, target, chosen_rules(rules), spoken)
    whole, written = _Batch(Verdicts(spoken)), 0
    label = Phrase("Converting", "Преобразование").say(spoken)
    with (
        suppress(_NothingWrittenError),
        nullcontext(sys.stdout.buffer) if output is None else whole_file(output) as file,
        working(label, paths, work, workers, encoding) as (_, done),
    ):
        for batch in done:
            whole.verdicts.add(batch.verdicts, as_json)
            whole.losses += batch.losses
            whole.refused += batch.refused
            for line in () if as_json else batch.verdicts.lines:
                print(line, file=sys.stderr)
            for text in batch.texts:
                written += 1
                if alone and written > 1:
                    raise UsageError(_ONE_HAND)
                if target == "phh" and not alone:
                    text = as_table(text, written)
                file.write(text.encode("utf-8", "replace"))
        if not written:
            raise _NothingWrittenError
    _report(whole, written, as_json, spoken)
    status = max(whole.verdicts.status, BROKEN_RULE * bool(whole.refused))
    raise typer.Exit(status or (0 if written else UNUSABLE))


def _target(to: str | None, output: str | None) -> str:
    if to is None and (named := _SUFFIXES.get(Path(output or "").suffix.lower())):
        return named
    if to is None:
        raise UsageError(_NO_TARGET)
    return to


def _guard(paths: Sequence[str], output: str | None, force: bool) -> None:
    """Links and redirections give a file many names, so files are compared, not names."""
    target = _stat(sys.stdout if output is None else output)
    if target is None or not S_ISREG(target.st_mode):
        return
    for file in (file for path in paths for file in files_in(path)):
        source = _stat(sys.stdin if file == STANDARD_INPUT else file)
        if source and source.st_size and samestat(source, target):
            raise UsageError(_IS_INPUT(file=output or file))
    if output is not None and not force:
        raise already_there(output)


def _stat(file: str | TextIO) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return Path(file).stat() if isinstance(file, str) else os.fstat(file.fileno())
    return None


def _convert(target: str, rules: Rules | None, lang: Language, parts: list[Part]) -> _Batch:
    batch = _Batch(Verdicts(lang))
    for audit in batch.verdicts.audit(parts, rules, notes=False):
        # PHH alone can hold a hand that stops early.
        unfinished = target == "phh" and audit.problem and audit.problem.kind == "unfinished"
        if audit.record and (audit.ok or unfinished):
            text, losses, refusal = convert(audit, target)
            if refusal:
                batch.refused += 1
                batch.verdicts.note(audit, refusal.say(lang))
            else:
                batch.texts.append(text)
                batch.losses.update(loss.say(lang) for loss in losses)
    return batch


def _report(whole: _Batch, written: int, as_json: bool, lang: Language) -> None:
    if as_json:
        losses = [{"hands": count, "message": what} for what, count in whole.losses.most_common()]
        print_json(whole.verdicts.to_json() | {"written": written, "losses": losses})
        return
    sys.stdout.flush()
    for what, count in whole.losses.most_common():
        print(_LOST(n=count, what=what).say(lang), file=sys.stderr)
    outcome = _WRITTEN(n=written) if written else _NOTHING
    print(whole.verdicts.summary(), outcome.say(lang), file=sys.stderr)
