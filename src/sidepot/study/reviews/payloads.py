"""A decision as plain values, for JSON, the terminal and the pages."""

from collections import defaultdict
from typing import Any, Final

import numpy as np

from sidepot.game.action import Action
from sidepot.game.view import View
from sidepot.history.records.money import from_units
from sidepot.language.phrase import Fact, Language, translations
from sidepot.odds.combos import CELL_NAMES
from sidepot.odds.notation import range_text
from sidepot.odds.ranges import Range
from sidepot.odds.tables import CELLS
from sidepot.study.reviews import wording
from sidepot.study.reviews.facts import KINDS, Facts
from sidepot.study.reviews.judgement import Judgement
from sidepot.words.events import STREET_NAMES
from sidepot.words.hands import faces
from sidepot.words.voice import Voice

_STEPS: Final = 10


def decision_json(
    view: View,
    played: Action | None,
    facts: Facts,
    judgement: Judgement | None,
    reason: Fact,
    voice: Voice,
) -> dict[str, Any]:
    """Each text is in every language. `in_language` picks one."""

    def label(action: Action | None) -> dict[Language, str] | None:
        return translations(wording.label(action, view, voice)) if action else None

    seat, verdict = view.to_act or 0, judgement and judgement.verdict
    best = judgement.best.action if judgement else None
    told_facts = wording.told_facts(facts, voice, by_prizes=bool(judgement and judgement.by_prizes))
    return {
        "street": view.street.name.lower(),
        "played": played and _name(played, view, voice),
        "best": best and _name(best, view, voice),
        "loss_bb": judgement and _rounded(judgement.loss_bb),
        "verdict": verdict and verdict.value,
        "seat": seat,
        "player": voice.who(seat).say("en"),
        "at": len(view.events),
        "position": facts.position,
        "kind": facts.kind,
        "facts": _facts_json(facts, voice),
        "basis": judgement and judgement.basis.value,
        "ground": judgement and judgement.ground.value,
        "hangs_on_read": bool(judgement and judgement.hangs_on_read),
        "turning_point": judgement and _turning_json(judgement, view, voice),
        "equity": judgement and _rounded(judgement.equity),
        "error_bb": judgement and _rounded(judgement.error_of(judgement.chosen or judgement.best)),
        "options": [
            {
                "action": _name(option.action, view, voice),
                "kind": option.action.kind,
                "amount": from_units(option.action.amount, voice.decimals),
                "label": label(option.action),
                "frequency": _rounded(option.frequency),
                "value_bb": _rounded(option.value_bb),
                "loss_bb": _rounded(judgement.loss_of(option)),
                "verdict": judgement.verdict_of(option).value,
                "against": {
                    read.rival.value: _rounded(read.values[option.action])
                    for read in judgement.reads
                },
            }
            for judgement in filter(None, [judgement])
            for option in judgement.options
        ],
        "ranges": {
            str(each): short_text(hands)
            for each, hands in (judgement.ranges if judgement else {}).items()
        },
        "text": {
            "street": translations(STREET_NAMES[view.street]),
            "kind": translations(KINDS[facts.kind]),
            "played": label(played),
            "best": label(best),
            "verdict": translations(wording.told_verdict(judgement)),
            "facts": [translations(each) for each in told_facts],
            "reason": translations(reason),
            "basis": judgement and translations(wording.told_basis(judgement)),
        },
    }


def in_language(value: Any, lang: Language | None) -> Any:
    if lang and isinstance(value, list):
        return [in_language(each, lang) for each in value]
    if lang and isinstance(value, dict):
        return value[lang] if lang in value else {k: in_language(v, lang) for k, v in value.items()}
    return value


def short_text(hands: Range) -> str:
    """By starting hand, with weights in tenths. Differences between suits are lost."""
    weights = np.array(hands.weights())
    means = np.bincount(CELLS, weights) / np.maximum(np.bincount(CELLS, weights > 0), 1)
    cells = defaultdict(set)
    for name, step in zip(CELL_NAMES, (_STEPS * means / means.max()).round().tolist(), strict=True):
        cells[step].add(name)
    return ", ".join(
        run + (f":{step / _STEPS}" if step < _STEPS else "")
        for step in sorted(cells.keys() - {0}, reverse=True)
        for run in range_text(cells[step]).split(", ")
    )


def _turning_json(judgement: Judgement, view: View, voice: Voice) -> dict[str, Any] | None:
    if not (turning := judgement.turning_point):
        return None
    return {
        "action": _name(turning.option.action, view, voice),
        "rival": turning.read.rival.value,
        "measure": turning.read.measure.value,
        "at": _rounded(turning.at),
        "assumed": _rounded(turning.read.assumed),
    }


def _facts_json(facts: Facts, voice: Voice) -> dict[str, Any]:
    held = facts.holdings[0] if facts.holdings else None
    return {
        "cards": faces(facts.cards),
        "boards": [faces(board) for board in facts.boards],
        "pot": from_units(facts.pot, voice.decimals),
        "price": from_units(facts.price, voice.decimals),
        "needed": _rounded(facts.needed),
        "made": held and held.made.name.lower(),
        "draws": [draw.name.lower() for draw in (held.draws if held else ())],
        "outs": faces(held.outs if held else ()),
        "shown_equity": _rounded(facts.shown_equity),
    }


def _name(action: Action, view: View, voice: Voice) -> str:
    if action.kind == "raise_to":
        verb = "raise to" if view.price_to_stay else "bet"
        return f"{verb} {from_units(action.amount, voice.decimals)}"
    return "fold" if action.kind == "fold" else "call" if view.legal.call else "check"


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 3) + 0.0  # never -0.0
