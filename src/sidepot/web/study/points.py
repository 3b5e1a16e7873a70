"""A point of a solution, as the page's explorer draws it."""

from sidepot.game.action import Action
from sidepot.language.phrase import Fact, Phrase, translations
from sidepot.odds.draws import Draw, Made
from sidepot.rules.sizes import price_to_stay
from sidepot.solver.lines import action_name, percent_of_pot
from sidepot.solver.point import Point
from sidepot.solver.summary import Group, Summary, hands_to_dicts, kind_name, reach_note
from sidepot.web.common.responses import Json
from sidepot.words.hands import faces
from sidepot.words.voice import Voice


def point_payload(point: Point, voice: Voice) -> Json:
    """Amounts are in the voice's minor units."""
    overall = point.overall.tolist() if point.actions else []
    return {
        "board": faces(point.board),
        "pot": point.pot,
        "stacks": point.stacks,
        "player": point.player,
        "note": translations(note) if (note := reach_note(point)) else None,
        "needs_card": point.needs_card,
        "actions": [
            {
                "move": str(action_name(action, point.state)),
                "kind": action.kind,
                "label": translations(_label(action, point, voice)),
                "frequency": share,
            }
            for action, share in zip(point.actions, overall, strict=True)
        ],
        "ranges": [_range(point, player) for player in range(len(point.stacks))],
    }


def _range(point: Point, player: int) -> Json:
    summary = Summary(point, player)
    kinds: list[tuple[Made | Draw, Group]] = [*summary.by_made_hand().items()]
    kinds += summary.by_draw().items()
    return {
        **summary.whole()._asdict(),
        "kinds": [
            {"name": translations(kind_name(kind)), **group._asdict()} for kind, group in kinds
        ],
        "hands": hands_to_dicts(point, player),
    }


def _label(action: Action, point: Point, voice: Voice) -> Fact:
    if action.kind == "check_or_call" and point.state.call:
        return Phrase("call {n}")(n=voice.amount(point.state.call))
    if action.kind != "raise_to":
        return action_name(action, point.state)
    after = point.after(action)
    if after.stacks[point.player or 0] == 0:
        words = Phrase("all-in {to}")
    elif price_to_stay(point.state):
        words = Phrase("raise to {to}")
    else:
        words = Phrase("bet {to} ({percent}%)")
    return words(to=voice.amount(action.amount), percent=percent_of_pot(action, point.state))
