"""Saying no, in every language."""

from typing import Final, TypeAlias

from sidepot.errors import CardError, SidepotError, TableError
from sidepot.game.refusals import IllegalActionError
from sidepot.language.phrase import Phrase, translations
from sidepot.words.refusals import (
    explain_error,
)
from sidepot.words.voice import Voice

Text: TypeAlias = dict[str, str]
"""A sentence in each language. The page picks one, so it can switch without asking again."""


_REFUSALS: Final[dict[str, tuple[int, Phrase]]] = {
    "malformed": (400, Phrase("That was not understood: {why}.")),
    "too_large": (413, Phrase("A message is at most {most} bytes.")),
    "too_fast": (429, Phrase("Too fast. Wait a moment.")),
    "wrong_origin": (403, Phrase("That came from another site.")),
    "no_cookie": (401, Phrase("Allow cookies for this site and reload: one keeps your seat.")),
    "owner_only": (
        403,
        Phrase("Only this server's owner can do that, since it is open to the internet."),
    ),
    "bad_owner_link": (
        403,
        Phrase("This is not the owner's link. Open the whole one that the server printed last."),
    ),
    "no_table": (404, Phrase("There is no such table. Check the link.")),
    "no_hand": (404, Phrase("There is no such hand.")),
    "damaged": (500, Phrase("This table's stored game is damaged.")),
    "damaged_hand": (500, Phrase("Hand {number} is damaged in the database, and cannot be shown.")),
    "too_many_tables": (503, Phrase("The server already has {most} tables in play. Try later.")),
    "too_many_connections": (
        503,
        Phrase("Too many connections: the limit is {most}. Close a tab or try later."),
    ),
    "too_many_names": (409, Phrase("A table remembers at most {most} names.")),
    "not_stored": (
        503,
        Phrase("The server could not store that, so it did not happen. Try again."),
    ),
    "stale": (409, Phrase("The game has moved on.")),
    "paused": (409, Phrase("The game is paused.")),
    "host_only": (403, Phrase("Only the host can do that.")),
    "cannot_host": (409, Phrase("That player cannot be the host.")),
    "cannot_stand_in": (
        403,
        Phrase("Only a player who has been dealt in can stand in for the host."),
    ),
    "host_here": (409, Phrase("Give the host a minute to come back, and then try again.")),
    "bad_link": (
        403,
        Phrase("This link has been used or replaced. Make a new one where you are seated."),
    ),
    "already_here": (
        409,
        Phrase("This browser already plays at this table. Open the link in another."),
    ),
    "no_name": (403, Phrase("Give a nickname first.")),
    "bad_name": (400, Phrase("A nickname has 1 to {most} characters.")),
    "bad_chat": (400, Phrase("A message has 1 to {most} characters.")),
    "name_fixed": (409, Phrase("Your nickname is in the ledger, so it stays.")),
    "not_seated": (409, Phrase("That player has no seat.")),
    "already_seated": (409, Phrase("You already have a seat.")),
    "removed": (403, Phrase("The host has removed you.")),
    "no_rebuy": (409, Phrase("Your stack is already at the most that can be bought.")),
    "bad_stack": (400, Phrase("Choose a stack from {least} to {most}.")),
    "name_taken": (409, Phrase("That name is taken.")),
    "no_such_bot": (400, Phrase("This server has no bot of that name.")),
    "full": (409, Phrase("The table is full.")),
    "seat_held": (409, Phrase("The free seats are held for the waiting list.")),
    "not_full": (409, Phrase("A seat is free, so there is no need to wait.")),
    "hand_first": (409, Phrase("The hand in play must end first.")),
    "books_changed": (409, Phrase("The ledger has changed. Look at it again, and then settle up.")),
    "no_such_debt": (404, Phrase("There is no such debt.")),
    "no_such_season": (404, Phrase("There is no such season.")),
    "not_owed": (
        403,
        Phrase(
            "A debt is marked by the one who is owed, the host, or a co-host who does not owe it."
        ),
    ),
    "unpaid_debts": (
        409,
        Phrase("Deleting would lose the season's unpaid debts. Mark them as paid first."),
    ),
    "all_entered": (
        409,
        Phrase("The tournament has all its entrants: a player who is out keeps their seat."),
    ),
    "field_full": (409, Phrase("The tournament has all its entrants.")),
    "no_such_table": (404, Phrase("That table is not in play.")),
    "no_add_on": (409, Phrase("You cannot take an add-on now.")),
    "not_final_table": (409, Phrase("A deal is made at the final table.")),
    "not_under_way": (409, Phrase("The tournament is not under way.")),
    "bad_level": (400, Phrase("Choose a level from {least} to {most}.")),
    "bad_time_left": (400, Phrase("A level lasts at most {most} seconds.")),
    "two_antes": (400, Phrase("Choose an ante from everyone or from the big blind, not both.")),
    "bad_bounty": (400, Phrase("The bounty is a part of the buy-in, so it cannot be more.")),
    "add_on_too_late": (400, Phrase("An add-on needs at least one level of late entry.")),
    "empty_add_on": (400, Phrase("Give the chips that an add-on buys.")),
    "not_absent": (409, Phrase("That player is here, and can sit out by themselves.")),
    "no_time_out": (
        409,
        Phrase("The host ends a turn only if its player is offline, or there is no clock."),
    ),
    "too_few": (409, Phrase("A hand needs two players with chips.")),
    "tournament": (400, Phrase("A tournament does not allow that.")),
    "cash_game": (400, Phrase("That is for a tournament.")),
    "begun": (409, Phrase("The tournament has begun, so its terms stay.")),
    "host_restored": (
        403,
        Phrase(
            "A stand-in gave you the host's name, so you cannot hand the table over or delete it."
        ),
    ),
    "closed": (409, Phrase("The host has closed this table.")),
    "deleted": (410, Phrase("The host has deleted this table and its hands.")),
    "no_such_name": (404, Phrase("Nobody here has that name.")),
    "not_removed": (409, Phrase("That person has not been removed.")),
    "not_alone": (403, Phrase("Lessons and hints are only for a game against bots.")),
    "no_advice": (403, Phrase("No advice is given while you play a hand against another person.")),
    "not_your_hand": (403, Phrase("Only a hand that you were dealt can be reviewed.")),
    "blind": (
        403,
        Phrase("This hand was dealt to another device, so it cannot be played or shown from here."),
    ),
    "too_long": (400, Phrase("That has at most {most} characters.")),
    "bad_chip_value": (
        400,
        Phrase("A chip's value is a number above zero, such as 0.05, with at most six decimals."),
    ),
    "short_stack": (
        400,
        Phrase("A stack must be more than the big blind and the ante, which come to {forced}."),
    ),
    "bad_range": (400, Phrase("The usual stack, {stack}, must lie within the buy-in range.")),
    "bad_payouts": (
        400,
        Phrase("Pay at most {most} places, and none more than the place above it."),
    ),
    "endless_entry": (400, Phrase("Late entry must close before the last level.")),
    "not_dealt_in": (409, Phrase("You were not dealt into this hand.")),
    "no_reentry": (409, Phrase("You cannot enter again now.")),
    "no_deal": (
        409,
        Phrase("A deal is offered by a player with chips, once entry has closed, and once a hand."),
    ),
    "not_over": (409, Phrase("The tournament is not over.")),
    "not_allowed": (409, Phrase("This table's terms do not allow that.")),
    "no_late_entry": (400, Phrase("Re-entry needs at least one level of late entry.")),
    "bad_blinds": (400, Phrase("The small blind cannot be more than the big blind.")),
    "bad_cards": (400, Phrase("{why}")),
    "folded_too_much": (400, Phrase("{why}")),
    "nothing_paid": (400, Phrase("Give what each player put in. Somebody must have put in chips.")),
    "cards_missing": (
        400,
        Phrase("Give five board cards, and two for each player who has not folded."),
    ),
}


class RefusedError(SidepotError):
    """A request was refused, and nothing changed. `field` names the input at fault."""

    def __init__(self, code: str, field: str = "", **facts: object) -> None:
        self.code, self.field = code, field
        self.status, phrase = _REFUSALS[code]
        super().__init__(phrase(**facts))


def said(code: str) -> Text:
    """A refusal that has no facts."""
    return translations(_REFUSALS[code][1])


def refusal(error: SidepotError, voice: Voice | None = None) -> dict[str, object]:
    """What the page is told."""
    code: str
    if isinstance(error, RefusedError):
        code = error.code
    elif isinstance(error, TableError):
        code = error.fault
    elif isinstance(error, IllegalActionError | CardError):
        code = "bad_cards" if isinstance(error, CardError) else "illegal"
    else:
        return refusal(RefusedError("malformed", why=str(error)))
    field = getattr(error, "field", "")
    return {
        "type": "refused",
        "code": code,
        "text": translations(explain_error(error, voice or Voice())),
        **({"field": field} if field else {}),
    }
