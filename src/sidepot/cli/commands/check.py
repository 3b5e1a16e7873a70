"""`sidepot check`."""

from functools import partial
from typing import Final

import typer

from sidepot.cli.histories.verdicts import Verdicts
from sidepot.cli.histories.work import Encoding, Paths, working
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Json, Lang, RulesName, Workers
from sidepot.cli.terminal import print_json
from sidepot.history.files.parts import Part
from sidepot.history.referee.audit import chosen_rules
from sidepot.language.phrase import Language, Phrase
from sidepot.rules.house import Rules

HELP: Final = help_text(Phrase("Referee hand histories: every action, and the result."))


def command(
    paths: Paths,
    rules: RulesName = None,
    workers: Workers = None,
    as_json: Json = False,
    lang: Lang = None,
    encoding: Encoding = None,
) -> None:
    spoken = language(lang)
    work = partial(_check, chosen_rules(rules), spoken)
    verdicts = Verdicts(spoken)
    with working(Phrase("Checking").say(spoken), paths, work, workers, encoding) as (bar, done):
        for batch in done:
            verdicts.add(batch, as_json)
            for line in () if as_json else batch.lines:
                bar.print(line)
    if as_json:
        print_json(verdicts.to_json())
    else:
        print(verdicts.summary())
    raise typer.Exit(verdicts.status)


def _check(rules: Rules | None, lang: Language, parts: list[Part]) -> Verdicts:
    verdicts = Verdicts(lang)
    for _ in verdicts.audit(parts, rules, notes=True):
        pass
    return verdicts
