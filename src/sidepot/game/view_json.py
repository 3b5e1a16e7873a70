"""A view as JSON, and back. docs/saves.md describes it."""

from collections.abc import Callable, Iterable
from typing import Any, Final, get_args

from sidepot.base.checks import whole
from sidepot.cards import format_cards, parse_cards, rank_hand
from sidepot.cards.card import parse_partly_known
from sidepot.game import events, save
from sidepot.game.legal import Legal, Phase, Street
from sidepot.game.result import Pot, Result, ShownHand
from sidepot.game.save import Saved
from sidepot.game.setup import check_seat, make_setup
from sidepot.rules.chips import MAX_CHIPS
from sidepot.rules.state import MAX_RUNS, MAX_SEATS

VIEW: Final = save.Format("view")

_VIEW_KEYS: Final = (
    *("seat", "phase", "street", "hole_cards", "boards", "stacks", "bets", "pot", "pots", "live"),
    *("all_in_seats", "is_betting_over", "turn_order", "pot_limit", "legal", "events", "result"),
)
_LEGAL_KEYS: Final = (
    *("seat", "can_fold", "can_check", "call", "min_raise_to", "max_raise_to"),
    *("can_show", "can_muck", "max_runouts"),
)
_POT_KEYS: Final = ("amount", "eligible", "winners", "rake", "awards")
_RESULT_KEYS: Final = (
    *("pots", "shown", "boards", "returned", "paid", "wagers", "payouts", "stacks"),
    *("folded", "mucked"),
)
_EVENTS: Final[dict[str, tuple[type, tuple[str, ...]]]] = {
    "posted": (events.Posted, ("seat", "kind", "amount", "all_in")),
    "house_money_added": (events.HouseMoneyAdded, ("amount",)),
    "starting_pot": (events.StartingPot, ("amount",)),
    "hole_dealt": (events.HoleDealt, ("seat", "cards")),
    "folded": (events.Folded, ("seat",)),
    "checked": (events.Checked, ("seat",)),
    "called": (events.Called, ("seat", "amount", "all_in")),
    "raised": (events.Raised, ("seat", "to", "by", "amount", "all_in")),
    "bet_returned": (events.BetReturned, ("seat", "amount")),
    "runouts_chosen": (events.RunoutsChosen, ("seat", "runouts")),
    "burned": (events.Burned, ()),
    "board_dealt": (events.BoardDealt, ("street", "cards", "run")),
    "showed": (events.Showed, ("seat", "cards")),
    "mucked": (events.Mucked, ("seat",)),
    "raked": (events.Raked, ("amount",)),
    "awarded": (events.Awarded, ("seat", "amount", "pot", "run", "odd_chips")),
    "voided": (events.Voided, ()),
    "ended": (events.Ended, ("stacks",)),
}
_EVENT_NAMES: Final = {kind: name for name, (kind, _) in _EVENTS.items()}


def view_to_json(view: Any) -> str:
    setup = view.setup
    terms = save.setup_to_json(setup) | {"board": format_cards(setup.board), "pot": setup.pot}
    return VIEW.seal({"setup": terms, **_write(view, _VIEW_KEYS)})


def view_from_json(text: str | bytes) -> Saved:
    """The fields of a `View`."""
    saved = VIEW.unseal(text)
    with save.reporting_damage():
        terms = saved["setup"]
        setup = make_setup(**save.setup_from_json(terms), board=terms["board"], pot=terms["pot"])
        return {"setup": setup, **_read(saved, _VIEW_KEYS)}


def event_to_json(event: events.Event) -> Saved:
    name = _EVENT_NAMES[type(event)]
    return {"type": name, **_write(event, _EVENTS[name][1])}


def _write(record: object, keys: Iterable[str]) -> Saved:
    values = save.to_keys(record, keys)
    return {
        key: _WRITERS[key](value) if key in _WRITERS and value is not None else value
        for key, value in values.items()
    }


def _read(saved: Saved, keys: Iterable[str]) -> Saved:
    return {
        key: None
        if saved[key] is None and key in _OPTIONAL
        else _READERS.get(key, _count)(saved[key])
        for key in keys
    }


def _each(convert: Callable[[Any], Any]) -> Callable[[Iterable[Any]], tuple[Any, ...]]:
    return lambda values: tuple(map(convert, values))


def _count(value: int) -> int:
    return whole(value, "a number", 0, (MAX_SEATS + 1) * MAX_CHIPS)


def _seat(value: int) -> int:
    return check_seat(value, MAX_SEATS)


def event_from_json(saved: Saved) -> Any:
    kind, keys = _EVENTS[saved["type"]]
    return kind(**_read(saved, keys))


def _result(saved: Saved) -> Result:
    fields = _read(saved, _RESULT_KEYS)
    # A ranking follows from the cards, so it is not stored.
    fields["shown"] = tuple(
        ShownHand(seat, cards, tuple(rank_hand(board + cards) for board in fields["boards"]))
        for seat, cards in fields["shown"]
    )
    return Result(**fields)


# How each key's value is written and read. Any other key holds a whole number.
_WRITERS: Final[dict[str, Callable[[Any], Any]]] = {
    "street": lambda street: street.name.lower(),
    "cards": format_cards,
    **dict.fromkeys(("hole_cards", "boards"), _each(format_cards)),
    **dict.fromkeys(("events", "awards"), _each(event_to_json)),
    "returned": event_to_json,
    "legal": lambda legal: _write(legal, _LEGAL_KEYS),
    "pots": _each(lambda pot: _write(pot, _POT_KEYS)),
    "shown": _each(lambda shown: _write(shown, ("seat", "cards"))),
    "result": lambda result: _write(result, _RESULT_KEYS),
}
_READERS: Final[dict[str, Callable[[Any], Any]]] = {
    "seat": _seat,
    "phase": Phase,
    "street": lambda name: Street[name.upper()],
    "kind": {kind: kind for kind in get_args(events.PostKind)}.__getitem__,
    "run": lambda run: whole(run, "run", 0, MAX_RUNS - 1),
    "cards": parse_partly_known,
    **dict.fromkeys(("hole_cards", "boards"), _each(parse_partly_known)),
    **dict.fromkeys(("events", "awards"), _each(event_from_json)),
    "returned": event_from_json,
    "legal": lambda legal: Legal(**_read(legal, _LEGAL_KEYS)),
    "pots": _each(lambda pot: Pot(**_read(pot, _POT_KEYS))),
    "shown": _each(lambda shown: (_seat(shown["seat"]), parse_cards(shown["cards"]))),
    "result": _result,
    **dict.fromkeys(("stacks", "bets", "paid", "wagers", "payouts"), _each(_count)),
    **dict.fromkeys(("live", "all_in_seats", "turn_order", "eligible", "winners"), _each(_seat)),
    **dict.fromkeys(("folded", "mucked"), _each(_seat)),
    **dict.fromkeys(("all_in", "is_betting_over", "can_fold", "can_check"), bool),
    **dict.fromkeys(("can_show", "can_muck"), bool),
}
_OPTIONAL: Final = ("seat", "min_raise_to", "max_raise_to", "returned", "result")
