"""`sidepot icm`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from math import floor, log10
from typing import Annotated, Final

from sidepot.cli.display.columns import in_columns
from sidepot.cli.language import help_text, language
from sidepot.cli.options import (
    Json,
    Lang,
    Seed,
    amounts_from,
    flag,
    number_flag,
    prizes_from,
)
from sidepot.cli.terminal import print_json
from sidepot.language.phrase import Language, Percent, Phrase, decimal
from sidepot.odds.icm import MAX_SAMPLES, IcmValues, icm_values

HELP: Final = help_text(
    Phrase(
        "What tournament stacks are worth in prizes, by the Independent Chip Model.\n\n"
        "For example: sidepot icm --stacks 5000,3000,2000 --prizes 50,30,20"
    )
)
_STACKS: Final = Phrase("Each player's chips: 5000,3000,2000. For 40 equal stacks, write 1500x40.")
_PRIZES: Final = Phrase("The prizes still to be won, from first place down: 50,30,20.")
_SAMPLES: Final = Phrase(
    "Sample this many finishing orders. By default, only large fields are sampled."
)


def command(
    stacks: Annotated[str, flag("--stacks", _STACKS, "CHIPS")],
    prizes: Annotated[str, flag("--prizes", _PRIZES, "PRIZES")],
    samples: Annotated[int | None, number_flag("--samples", _SAMPLES, 100, MAX_SAMPLES)] = None,
    seed: Seed = None,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    chips = amounts_from(stacks, "--stacks", "5000,3000,2000")
    paid = prizes_from(prizes)
    values = icm_values(chips, paid, samples=samples, seed=seed)
    if as_json:
        print_json(asdict(values))
    else:
        print(*_report(chips, paid, values, language(lang)), sep="\n")


def _report(
    stacks: Sequence[float], prizes: Sequence[float], values: IcmValues, lang: Language
) -> Iterator[str]:
    pool, chips = sum(prizes[: len(stacks)]), sum(stacks)
    money = f".{max(2, 2 - floor(log10(pool / len(stacks))))}f"
    rows = [Phrase("Player|Stack|Of the chips|Worth|Of the prizes|Error").say(lang).split("|")]
    for player, (stack, worth) in enumerate(zip(stacks, values.equities, strict=True)):
        rows.append(
            [
                str(player + 1),
                decimal(stack, ".15g", lang),
                Percent(stack / chips, 2).say(lang),
                decimal(worth, money, lang),
                Percent(worth / pool, 2).say(lang),
                decimal(values.errors[player], money, lang),
            ]
        )
    yield from in_columns([row[:-1] for row in rows] if values.exact else rows)
    if any(prizes[len(stacks) :]):
        left_out = Phrase(
            "The prizes below place {place} are left out: those places are already taken."
        )
        yield left_out(place=len(stacks)).say(lang)
    if values.exact:
        how = Phrase("Exact: every finishing order is counted.")
        yield how.say(lang)
    else:
        how = Phrase("Sampled: {n} finishing orders, seed {seed}. The errors are standard errors.")
        yield how(n=values.samples, seed=str(values.seed)).say(lang)
