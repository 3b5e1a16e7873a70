"""Where a replayed hand ended up, as plain values for JSON. Players count from 1."""

from typing import Any

from sidepot.cards import format_cards
from sidepot.cli.histories.verdicts import place_json, problem_json
from sidepot.game.legal import Phase
from sidepot.history.records.money import from_units
from sidepot.history.records.record import Figure, voice_of
from sidepot.history.referee.audit import Audit
from sidepot.history.referee.payouts import stacks_after
from sidepot.language.phrase import Language
from sidepot.words.pots import pot_summary


def replay_json(audit: Audit, lang: Language) -> dict[str, Any]:
    told = place_json(audit, audit.line) | _outcome(audit, lang)
    told["notes"] = [note.message_in(lang) for note in audit.notes]
    if audit.other_game:
        told["skipped"] = audit.other_game
    if audit.problem:
        told["problem"] = problem_json(audit, audit.problem, lang)
    return told


def _outcome(audit: Audit, lang: Language) -> dict[str, Any]:
    record, hand = audit.record, audit.hand
    if record is None or hand is None:
        return {}

    def money(units: Figure) -> int | float:
        return from_units(units, record.decimals)

    outcome: dict[str, Any] = {
        "players": record.names or None,
        "boards": [format_cards(board) for board in hand.boards],
    }
    if audit.problem and audit.problem.step is not None:
        return outcome | {"illegal": audit.problem.step}
    result = hand.result
    if result is None:
        legal, betting = hand.legal, hand.phase is Phase.BETTING
        least, most = legal.min_raise_to, legal.max_raise_to
        return outcome | {
            "to_act": (legal.seat or 0) + 1 if betting else None,
            "call": money(legal.call) if betting else None,
            "raise_to": [money(least), money(most)] if least and most else None,
        }
    # A room's own figures stand where they are allowed for. PHH's split chips do not.
    stated = record.setup.rake is not None
    payouts = (stated and audit.payouts) or result.payouts
    return outcome | {
        "stacks": [
            None if seat in record.unknown_stacks else money(stack)
            for seat, stack in enumerate(stacks_after(result, payouts))
        ],
        "net": [money(net) for net in (stated and audit.net) or result.net],
        "payouts": [money(won) for won in payouts],
        "side_payments": [
            {"player": seat + 1, "kind": kind, "amount": money(amount)}
            for seat, kind, amount in audit.side_payments
        ],
        "pots": [
            pot_summary(result, number, voice_of(record), lang) | {"amount": money(pot.amount)}
            for number, pot in enumerate(result.pots)
        ],
        "rake": money(result.rake),
    }
