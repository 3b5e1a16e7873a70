"""`sidepot convert`."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from os import fstat
from os.path import samestat
from pathlib import Path
from typing import Annotated, BinaryIO, Final

import typer

from sidepot.cli.histories.verdicts import Verdicts
from sidepot.cli.histories.work import Paths, working
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Json, Lang, RulesName, Workers, flag
from sidepot.cli.output import whole_file
from sidepot.cli.terminal import BROKEN_RULE, UNUSABLE, complain, print_json
from sidepot.errors import SetupError
from sidepot.history.files.sources import STANDARD_INPUT, files_in
from sidepot.history.reading import Part
from sidepot.rules.house import Rules, house_rules
from sidepot.words.phrase import Language, Phrase

HELP: Final = help_text(
    Phrase(
        "Write hand histories as PHH, OHH or PokerStars text. Only sound hands are written.",
        "Записать истории раздач как PHH, OHH или текст PokerStars, кроме раздач с ошибками.",
    )
)
_SUFFIXES: Final = {
    ".phh": "phh",
    ".phhs": "phh",
    ".ohh": "ohh",
    ".json": "ohh",
    ".txt": "pokerstars",
}
_TO: Final = Phrase(
    "The format. By default the output's suffix says: .phhs, .phh, .ohh or .txt.",
    "Формат. По умолчанию его задаёт расширение файла: .phhs, .phh, .ohh или .txt.",
)
_OUTPUT: Final = Phrase(
    "The file to write. By default, standard output.",
    "Куда записать. По умолчанию в стандартный вывод.",
)
_FORCE: Final = Phrase("Replace the output if it exists.", "Заменить файл, если он уже есть.")
_IS_INPUT: Final = Phrase(
    "{file} is one of the inputs, and an input is never overwritten.",
    "{file} — один из исходных файлов, а они никогда не перезаписываются.",
)
_EXISTS: Final = Phrase(
    "{file} exists. Add --force to replace it.",
    "{file} уже есть. Чтобы заменить, добавьте --force.",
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
    to: Annotated[str | None, flag("--to", _TO, "phh|ohh|pokerstars")] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help=help_text(_OUTPUT))
    ] = None,
    force: Annotated[bool, flag("--force", _FORCE)] = False,
    rules: RulesName = None,
    workers: Workers = None,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    spoken = language(lang)
    output = None if output == "-" else output
    target = _target(to, output)
    if as_json and output is None:
        raise SetupError("--json prints a report, so the hands need a file: add --output FILE")
    _guard(paths, output, force, spoken)
    alone = bool(output and output.lower().endswith(".phh") and target == "phh")
    work = partial(_convert, target, None if rules is None else house_rules(rules), spoken)
    whole, written = _Batch(Verdicts(spoken)), 0
    label = Phrase("Converting", "Преобразование").say(spoken)
    with (
        suppress(_NothingWrittenError),
        _opened(output) as file,
        working(label, paths, work, workers) as (_, done),
    ):
        for batch in done:
            whole.verdicts.add(batch.verdicts, as_json)
            whole.losses += batch.losses
            whole.refused += batch.refused
            for line in () if as_json else batch.verdicts.lines:
                print(line, file=sys.stderr)
            for written, text in enumerate(batch.texts, written + 1):  # noqa: B020
                if alone and written > 1:
                    raise SetupError(_ONE_HAND.say(spoken))
                numbered = target == "phh" and not alone
                file.write(
                    (f"[{written}]\n{text}\n" if numbered else text).encode("utf-8", "replace")
                )
        if not written:
            raise _NothingWrittenError
    _report(whole, written, as_json, spoken)
    status = max(whole.verdicts.status, BROKEN_RULE * bool(whole.refused))
    raise typer.Exit(status or (0 if written else UNUSABLE))


def _target(to: str | None, output: str | None) -> str:
    named = to.lower() if to else _SUFFIXES.get(Path(output or "").suffix.lower())
    named = {"phhs": "phh", "stars": "pokerstars"}.get(named or "", named)
    if named is None or named not in _SUFFIXES.values():
        raise SetupError("say what to write: --to phh, --to ohh or --to pokerstars")
    return named


def _guard(paths: Sequence[str], output: str | None, force: bool, lang: Language) -> None:
    """Links and redirections give a file many names, so files are compared, not names."""
    with suppress(OSError, ValueError):
        if output is not None and not Path(output).is_file():
            return
        target = fstat(sys.stdout.fileno()) if output is None else Path(output).stat()
        for file in (file for path in paths for file in files_in(path)):
            with suppress(OSError, ValueError):
                source = fstat(sys.stdin.fileno()) if file == STANDARD_INPUT else Path(file).stat()
                if source.st_size and samestat(source, target):
                    break
        else:
            file = ""
        if file or (output is not None and not force):
            complain((_IS_INPUT(file=output or file) if file else _EXISTS(file=output)).say(lang))
            raise typer.Exit(UNUSABLE)


@contextmanager
def _opened(output: str | None) -> Iterator[BinaryIO]:
    if output is None:
        yield sys.stdout.buffer
    else:
        with whole_file(output) as file:
            yield file


def _convert(target: str, rules: Rules | None, lang: Language, parts: list[Part]) -> _Batch:
    from sidepot.history.conversion import convert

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
