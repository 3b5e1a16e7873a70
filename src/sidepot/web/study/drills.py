"""A drill's question and the verdict on its answer. This runs in another process.

A form has its seed, so the same one always stands for the same hand.
"""

from functools import lru_cache
from random import Random

from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Street
from sidepot.language.phrase import translations
from sidepot.replay.moments import moments_of
from sidepot.strategy import Assumptions, NoAdvice, advise
from sidepot.study.drills import Wanted, assumptions_at, deal_drill
from sidepot.study.reviews.decision import Decision
from sidepot.study.reviews.facts import facts_of
from sidepot.study.reviews.judging import judgement_of
from sidepot.study.reviews.wording import told_prizes_left
from sidepot.web.common.form_errors import FormError
from sidepot.web.common.hand_payloads import step_payload
from sidepot.web.common.responses import Json
from sidepot.web.study.forms import DrillAnswerForm, DrillForm
from sidepot.web.study.points import point_payload
from sidepot.web.study.refusals import no_decision
from sidepot.web.study.solver_form import form_at
from sidepot.web.study.tables import is_in_chips, solved_table
from sidepot.words.positions import shown_positions
from sidepot.words.voice import Voice


def question(form: DrillForm) -> Json:
    hand, voice, assumptions = _dealt(form)
    prizes = told_prizes_left(assumptions.prizes, assumptions.other_stacks, voice)
    decision, seats = _judged(form, None).as_dict(None), range(len(hand.stacks))
    steps = [step_payload(each, voice.names, seats) for each in moments_of(hand, voice)]
    table = {"seats": len(seats), "button": seats[-1], "seat": hand.to_act}
    return {
        "replay": {"number": form.seed, **table, "steps": steps},
        "money": {"decimals": voice.decimals, "sign": ""},
        "big_blind": hand.setup.structure.big_blind,
        "facts": [*decision["text"]["facts"], *map(translations, prizes)],
        "options": [{key: each[key] for key in ("kind", "label")} for each in decision["options"]],
    }


def answer(form: DrillAnswerForm) -> Json:
    """As the review of a hand with this one decision."""
    decision = _judged(form.drill, _chosen(form)).as_dict(None)
    return {"hand": None, "loss_bb": decision["loss_bb"] or 0, "decisions": [decision]}


def explore(form: DrillAnswerForm) -> Json:
    hand, voice, assumptions = _dealt(form.drill)
    advice = advise(hand.view(hand.to_act), assumptions, _chosen(form))
    if isinstance(advice, NoAdvice) or advice.point is None:
        raise no_decision()
    point = advice.point.after(form.line, solve_again=True)
    return {"seats": advice.seats, "point": point_payload(point, voice)}


def form_fields(form: DrillForm) -> Json:
    hand, voice, assumptions = _dealt(form)
    if not hand.street:
        raise no_decision()
    return form_at(hand.view(hand.to_act), assumptions, voice.decimals)


def _chosen(form: DrillAnswerForm) -> Action:
    judgement = _judged(form.drill, None).judgement
    if judgement is None or form.option >= len(judgement.options):
        raise no_decision()
    return judgement.options[form.option].action


@lru_cache(maxsize=4)
def _judged(form: DrillForm, played: Action | None) -> Decision:
    hand, voice, assumptions = _dealt(form)
    view = hand.view(hand.to_act)
    if isinstance(found := judgement_of(view, played, assumptions, ()), NoAdvice):
        raise FormError(found.why)
    return Decision(view, played, facts_of(view), found, voice)


@lru_cache(maxsize=4)
def _dealt(form: DrillForm) -> tuple[Hand, Voice, Assumptions]:
    """The voice tells amounts in the table's own chips, or else in big blinds."""
    solution = solved_table(form.table)
    wanted = Wanted(Street[form.street.upper()], form.kind, form.position, form.pot, form.players)
    hand = deal_drill(solution, wanted, Random(form.seed))
    decimals = 0 if is_in_chips(form.table) else len(str(hand.setup.structure.big_blind)) - 1
    return hand, Voice(shown_positions(hand.setup), hand.to_act, decimals), assumptions_at(solution)
