"""How often a bot makes the solver's choice in PokerBench (Zhuang and others, arXiv 2501.08328).

SIDEPOT_POKERBENCH names a folder with pokerbench-preflop.phhs and pokerbench-postflop.phhs: hands
that stop at a decision, each with its `_answer`. They are a measure, and nothing is fitted to them.
"""

import os
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random

from sidepot import View
from sidepot.bots import make_bot
from sidepot.history import check

SOLVED = 1000
"""The sample for `expert`, which before the flop plays as `strong` does."""


def spots(part: str) -> list[tuple[View, str]]:
    path = Path(os.environ["SIDEPOT_POKERBENCH"], f"pokerbench-{part}.phhs")
    answers = [hand["_answer"] for hand in tomllib.loads(path.read_text("utf-8")).values()]
    hands = [each.hand for each in check(path)]
    return [(hand.view(hand.to_act), answer) for hand, answer in zip(hands, answers, strict=True)]


def agreement(name: str, questions: list[tuple[View, str]]) -> str:
    """One draw from `act` for each spot."""
    bot, right, start = make_bot(name, Random(1)), 0, time.process_time()
    for view, answer in questions:
        passive = "call" if view.legal.call else "check"
        right += answer == {"fold": "fold", "raise_to": "raise"}.get(bot.act(view).kind, passive)
    share, each = right / len(questions), (time.process_time() - start) / len(questions)
    margin = 1.96 * (share * (1 - share) / len(questions)) ** 0.5
    return f"{name:8} {share:.1%} ± {margin:.1%} of {len(questions):,}, {1000 * each:.1f} ms a spot"


def measure() -> Iterator[str]:
    if "SIDEPOT_POKERBENCH" not in os.environ:
        yield "PokerBench: skipped, since SIDEPOT_POKERBENCH names no folder"
        return
    for part in ("preflop", "postflop"):
        questions = spots(part)
        for name in ("regular", "strong"):
            yield f"PokerBench {part:9} {agreement(name, questions)}"
    agreement("expert", questions[:3])  # compiles
    yield f"PokerBench {part:9} {agreement('expert', Random(1).sample(questions, SOLVED))}"
