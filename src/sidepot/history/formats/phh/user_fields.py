"""The terms and payments that PHH has no field for, kept in user fields in minor units."""

from contextlib import suppress
from typing import Any

from sidepot.errors import SidepotError
from sidepot.game.save import structure_from_json, structure_to_json
from sidepot.game.setup import POSTS, TERMS, Setup, make_setup
from sidepot.history.formats.phh import fields as phh
from sidepot.history.formats.phh.stakes import Stakes, setup_of, stakes_of
from sidepot.history.records.record import PAYMENT_KINDS, SidePayment
from sidepot.language.phrase import Phrase
from sidepot.rules.house import Rules


def terms_of(setup: Setup) -> dict[str, Any]:
    usual = Setup._field_defaults
    terms = {name: value for name in TERMS if (value := getattr(setup, name)) != usual[name]}
    if not _fits_the_lists(setup):
        terms["structure"] = structure_to_json(setup.structure)
        terms["dead_small_blind"] = setup.dead_small_blind
        terms |= {name: getattr(setup, name) for name in POSTS}
    return terms


def setup_with_terms(
    fields: dict[str, Any], stakes: Stakes, stacks: tuple[int, ...], rules: Rules
) -> Setup:
    try:
        terms = dict(fields[phh.TERMS])
        if "structure" in terms:
            structure = structure_from_json(terms["structure"])
        else:
            listed = setup_of(stakes, stacks, rules)
            structure, terms = listed.structure, listed._asdict() | terms
        straddles, posts, dead_posts = (dict(terms[name]) for name in POSTS)
        rare = {name: terms[name] for name in TERMS if name in terms}
        dead_small_blind = terms["dead_small_blind"]
    except SidepotError:
        raise
    except (LookupError, TypeError, ValueError):
        raise phh.wrong(fields, phh.TERMS, Phrase("a table of terms")) from None
    return make_setup(
        structure, stacks, rules, dead_small_blind, straddles, posts, dead_posts, **rare
    )


def side_payments(fields: dict[str, Any], seats: int) -> tuple[SidePayment, ...]:
    """Each is written as a player's number, a kind and an amount."""
    with suppress(TypeError, ValueError):
        paid = tuple(SidePayment(who - 1, kind, n) for who, kind, n in fields[phh.PAYMENTS])
        whole = all(type(each.seat) is type(each.amount) is int for each in paid)
        if whole and all(each.kind in PAYMENT_KINDS and 0 <= each.seat < seats for each in paid):
            return paid
    raise phh.wrong(fields, phh.PAYMENTS, Phrase("a list of payments"))


def _fits_the_lists(setup: Setup) -> bool:
    if setup.bomb_pot or setup.reverse_blinds:
        return False
    try:
        listed = setup_of(stakes_of(setup), setup.stacks, setup.rules)
    except SidepotError:
        return False
    return listed._replace(**{name: getattr(setup, name) for name in TERMS}) == setup
