"""`sidepot simulate`."""

from dataclasses import asdict
from typing import Annotated, Final

from sidepot.cli.display.columns import in_columns
from sidepot.cli.display.progress import compile_notice, progress_bar
from sidepot.cli.language import help_text, language
from sidepot.cli.options import (
    Ante,
    Blinds,
    Hands,
    Json,
    Lang,
    RulesName,
    Seats,
    Seed,
    Stacks,
    StructureName,
    Threads,
    flag,
    stacks_from,
    structure_from,
)
from sidepot.cli.terminal import print_json
from sidepot.language.phrase import Amount, Percent, Phrase, decimal
from sidepot.words.events import STRUCTURE_NAMES

HELP: Final = help_text(Phrase("Play millions of hands between random players."))
_FOLD_HELP: Final = Phrase("The chance of a fold, or of a free check.")
_RAISE_HELP: Final = Phrase("The chance of a minimum raise.")
_SUMMARY: Final = Phrase(
    "{hands} {hands:hand|hands} in {seconds:.2f} s, {rate} a second ({game}, threads {threads}, "
    "seed {seed})\n{actions} {actions:action|actions}; {showdowns} of hands reached a showdown\n"
)


def command(
    hands: Hands = 1_000_000,
    structure: StructureName = "no-limit",
    blinds: Blinds = "1/2",
    ante: Ante = 0,
    seats: Seats = None,
    stacks: Stacks = None,
    rules: RulesName = "tda",
    fold_rate: Annotated[float, flag("--fold-rate", _FOLD_HELP, "P")] = 0.15,
    raise_rate: Annotated[float, flag("--raise-rate", _RAISE_HELP, "P")] = 0.15,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    spoken, stakes = language(lang), structure_from(structure, blinds, ante)
    chips = stacks_from(stacks, seats, stakes.big_blind)
    from sidepot.compiled import simulate

    label = Phrase("Playing").say(spoken)
    with compile_notice(spoken), progress_bar(label, hands) as bar:
        done = simulate(
            stakes,
            chips,
            hands=hands,
            rules=rules or "tda",
            fold_rate=fold_rate,
            raise_rate=raise_rate,
            seed=seed,
            threads=threads,
            progress=bar.update,
        )
    if as_json:
        print_json(asdict(done))
        return
    worded = {
        "rate": round(done.hands / done.seconds),
        "game": STRUCTURE_NAMES[stakes.name],
        "seed": str(done.seed),
        "showdowns": Percent(done.showdowns / done.hands),
    }
    print(_SUMMARY(**asdict(done) | worded).say(spoken))
    rows = [Phrase("Player|Stack|Net|bb/100").say(spoken).split("|")]
    for player, (stack, net) in enumerate(zip(chips, done.net, strict=True), 1):
        rate = decimal(100 * net / stakes.big_blind / done.hands, "+.2f", spoken)
        rows.append([str(player), Amount(stack).say(spoken), Amount(net).say(spoken, "+"), rate])
    print(*in_columns(rows), sep="\n")
