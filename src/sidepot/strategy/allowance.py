"""How readily each holding makes a move, for a player who is not quite a solution.

A move is read in several ways, of which the first is the solution's own. Each way gives a range,
and the range that is kept is their mixture. `python -m tools.allowance` fits its parts.
"""

import json
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from sidepot.game.action import Action
from sidepot.odds.tables import CELLS, Array
from sidepot.rules.sizes import price_to_stay
from sidepot.solver.lines import CHECK_OR_CALL, FOLD
from sidepot.solver.preflop.choices import NEAR, times_apart
from sidepot.solver.preflop.stated_ranges import limps
from sidepot.solver.stacks import most_in_play
from sidepot.strategy.preflop import Play
from sidepot.strategy.public_state import PublicState
from sidepot.strategy.strength import Strength, part_above, pooled, strength

PARTS: Final = Path(__file__).with_name("allowance.json")
RARE: Final = 0.02
"""A move that less of a range makes after the flop says little in the solution."""
_RARE_BEFORE_FLOP: Final = 0.003
_LEAST_SHARE: Final = 0.15
"""A player who makes a rare move after the flop is taken to make it with so much of a range."""
_LEAST_CALLS: Final = 0.5
"""Of the hands that go on before the flop: so many are taken to call, if the player calls."""
_SLOW_PLAYS: Final = 0.25
_TRUSTED: Final = 0.03
"""A holding that comes to a decision less often than this has learnt little there."""
_PLACES: Final = np.linspace(0, 1, 17) ** 1.3
_DRAWS: Final = np.array([0, 0.35, 0.8])


class Ways(NamedTuple):
    kind: str
    """The row of allowance.json."""
    likelihoods: dict[str, Array]
    """By way and combo."""
    size: float = 1
    """How many times larger than usual a bet is. Fewer large bets are made with any two cards."""


@cache
def parts() -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = json.loads(PARTS.read_text("utf-8"))
    return found


def narrowed(held: Array, ways: Ways) -> Array:
    """By Bayes' rule. The likeliest combo weighs 1."""
    mixture = np.zeros_like(held)
    for way, likelihood in ways.likelihoods.items():
        part = parts()[ways.kind][way] if len(ways.likelihoods) > 1 else 1
        joint = held * likelihood
        mixture += part / (ways.size if way == "any" else 1) * joint / max(joint.sum(), 1e-300)
    return np.asarray(mixture / mixture.max())


def limp() -> Ways:
    return Ways("limp", {"stated": limps()[CELLS]})


def is_limp(public: PublicState, action: Action) -> bool:
    is_first_round = not public.hand.street and public.bettor is None
    return is_first_round and action == CHECK_OR_CALL and public.state.call > 0


def before_flop(public: PublicState, action: Action, play: Play) -> Ways:
    held, often, values = public.ranges[public.seat], play.frequencies[CELLS], play.values[CELLS]
    shares = held @ often / held.sum()
    raises = [place for place, each in enumerate(play.actions) if each.amount]
    raised, size = shares[raises].sum(), 1.0
    if action.amount and raises:
        stake = most_in_play(public.state)
        sizes = {
            at: min(action.amount, stake) / min(play.actions[at].amount, stake) for at in raises
        }
        played = [at for at in raises if shares[at] >= _RARE_BEFORE_FLOP] or raises
        place = min(played, key=lambda at: times_apart(sizes[at], 1))
        share, solved = max(shares[place], _RARE_BEFORE_FLOP), often[:, place]
        order = part_above(values[:, raises].max(axis=1), held)
        if times_apart(sizes[place], 1) > NEAR:
            size = max(sizes[place], 1)
            share = max(raised, _RARE_BEFORE_FLOP) / size**0.5
            solved = _top(order, share)
        best = {"best": _top(order, share), "wide": _top(order, 2 * share, 2)}
    elif CHECK_OR_CALL in play.actions:
        place = play.actions.index(CHECK_OR_CALL)
        if is_limp(public, action) and shares[place] < RARE:
            return limp()
        share = max(shares[place], _LEAST_CALLS * (shares[place] + raised), _RARE_BEFORE_FLOP)
        order, solved = part_above(values[:, place], held), often[:, place]
        kept = 1 - (1 - _SLOW_PLAYS) * _top(order, raised)
        best = {"best": _top(order, share + raised), "wide": _top(order, 2 * share + raised, 2)}
        best = {way: each * kept for way, each in best.items()}
    else:
        return limp()
    gains = values[:, place] - np.delete(values, place, axis=1).max(axis=1, initial=0)
    close = _top(part_above(gains, held), 1.5 * share, 3)
    solved = solved + _RARE_BEFORE_FLOP * best["best"]
    ways = {"solved": solved, "close": best["best"] if size > 1 else close, **best}
    kind = ("open" if public.is_unopened else "raise") if action.amount else "call"
    return Ways(f"preflop {kind}", ways | {"any": np.ones_like(held)}, size)


def after_flop(
    public: PublicState,
    action: Action,
    actions: list[Action],
    place: int,
    often: Array,
    comes: Array,
) -> Ways:
    """`often` is the solution's play by combo and action, and `comes` how often each gets here."""
    held, state = public.ranges[public.seat], public.state
    standing = strength(public.boards, pooled(public.ranges[public.rivals]))
    order = part_above(standing.equity + 0.1 * standing.drawing, held)
    trust = (comes / (comes + _TRUSTED))[:, None]
    alike = _among_alike(often, held * trust[:, 0], order, standing)
    often = trust * often + (1 - trust) * alike
    shares = held @ often / held.sum()
    raises = [at for at, each in enumerate(actions) if each.amount]
    raised, size = shares[raises].sum(), 1.0
    if action.amount:
        kind = "raise" if state.call else "bet"
        risked = min(action.amount, most_in_play(state)) - price_to_stay(state)
        size = max(risked / (state.pot + state.call), 1)
        share = (_LEAST_SHARE if raised < RARE else raised) / (2 if state.call else 1) / size
        # Enough draws and weak hands go with the best to leave a caller indifferent.
        bluffs = 0.2 + standing.drawing.clip(0, 1) ** 2
        bluffs = bluffs * (1 - _top(order, 0.5))
        value, price = _top(order, 0.7 * share), risked / (risked + state.pot + state.call)
        plain = value + bluffs * price * (held @ value) / max(held @ bluffs, 1e-300)
        of_kind = alike[:, raises].sum(axis=1) if size == 1 else plain
    elif state.call:
        kind, going_on = "call", 1 - shares[actions.index(FOLD)]
        needed = state.pot / (state.pot + 2 * state.call) / len(public.rivals) ** 0.5
        plain = _top(order, max(going_on, needed)) * (1 - (1 - _SLOW_PLAYS) * _top(order, raised))
        of_kind = 1 - alike[:, actions.index(FOLD)]
    else:
        kind, plain = "check", 1 - (1 - _SLOW_PLAYS) * _top(order, 0.2)
        of_kind = alike[:, place] ** 0.5
    fallback = RARE * plain / (held @ plain / held.sum())
    fallback *= RARE / (RARE + shares[place])
    ways = {
        "solved": often[:, place] + fallback,
        "alike": alike[:, place] + fallback,
        "of the kind": np.maximum(of_kind, 0) + fallback,
        "plain": plain,
        "misread": (alike[:, place] + fallback) / np.sqrt(held + 1e-12),
        "any": np.ones_like(held),
    }
    return Ways(kind, ways, size)


def _top(order: Array, share: float, steepness: int = 4) -> Array:
    """About so much of a range, from its top down."""
    return np.asarray(1 / (1 + (order / max(share, 1e-9)) ** steepness))


def _among_alike(often: Array, weights: Array, order: Array, standing: Strength) -> Array:
    """Each holding's play, averaged with that of holdings as strong and as drawing."""
    by_order = np.exp(-(((order[:, None] - _PLACES) / np.gradient(_PLACES)) ** 2))
    by_draws = np.exp(-(((standing.drawing.clip(0, 1)[:, None] - _DRAWS) / 0.25) ** 2))
    near = (by_order[:, :, None] * by_draws[:, None]).reshape(len(order), -1)
    # Not by `@`: BLAS would start threads, which cost more than they save.
    sums = np.einsum("cn,an->ca", near, np.einsum("cn,ca->an", near, weights[:, None] * often))
    sums += 1e-12
    return np.asarray(sums / sums.sum(axis=1, keepdims=True))
