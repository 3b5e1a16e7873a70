"""Writing a hand as Open Hand History."""

import json
from typing import Any, Final

from sidepot.cards import format_cards
from sidepot.game import events
from sidepot.game.dealer import Held
from sidepot.history.formats.ohh import BET_TYPES, OURS, PLAY_MONEY, STREETS
from sidepot.history.formats.own_terms import with_terms_if_needed
from sidepot.history.formats.writing import Export, PaidHand, Writable, losses_of
from sidepot.history.records.clock import NO_DATE, played_at
from sidepot.history.records.event import event_json
from sidepot.history.records.money import BuyIn, buy_in_of, currency_code, from_units, has_bounties
from sidepot.history.records.record import CASHING_OUT, PAYMENT_KINDS, UNNAMED, Figure
from sidepot.history.referee.audit import Audit
from sidepot.language.phrase import Phrase
from sidepot.rules.structures import FixedLimit

SPEC_VERSION: Final = "1.4.6"
_BET_TYPES: Final = {name: code for code, name in BET_TYPES.items()}
_POSTS: Final[dict[events.PostKind, str]] = {
    "ante": "Post Ante",
    "big_blind_ante": "Post Ante",
    "bomb_pot": "Post Ante",
    "small_blind": "Post SB",
    "big_blind": "Post BB",
    "straddle": "Straddle",
    "post": "Post Extra Blind",
    "dead": "Post Dead",
}


def to_ohh(hand: Writable) -> str:
    """One finished hand, with the blank line that parts it from the next."""
    return _text(PaidHand(hand))


def export(found: Audit) -> Export:
    paid = PaidHand(found)
    text = _text(paid)
    losses = list(losses_of(paid, '"terms": {' in text))
    if paid.record.tournament:
        losses.append(
            Phrase("a tournament's start, starting stack, type and speed: required, so filled in")
        )
    if "level" in paid.record.details:
        losses.append(Phrase("the tournament's level: left out"))
    return Export(text, paid.net_with(PAYMENT_KINDS), losses)


def _text(paid: PaidHand) -> str:
    fields = _Writer(paid).fields()

    def write(terms: object) -> str:
        ours = {OURS: fields.get(OURS, {}) | {"terms": terms}} if terms else {}
        return json.dumps({"ohh": fields | ours}) + "\n\n"

    return with_terms_if_needed(paid, "ohh", write)


class _Writer:
    def __init__(self, paid: PaidHand) -> None:
        self.paid, self.record, self.setup = paid, paid.record, paid.hand.setup

    def money(self, units: Figure) -> int | float:
        return from_units(units, self.record.decimals)

    def fields(self) -> dict[str, Any]:
        paid, record, setup = self.paid, self.record, self.setup
        structure, numbers, site = setup.structure, paid.seat_numbers, record.site or UNNAMED
        played = played_at(record.details)
        start = f"{played or NO_DATE:%Y-%m-%dT%H:%M:%SZ}"
        players = zip(numbers, paid.names, paid.stacks, strict=True)
        buy_in = buy_in_of(record)
        currency = buy_in.currency if record.tournament else currency_code(record.currency)
        fields = {
            "spec_version": SPEC_VERSION,
            "site_name": site,
            "network_name": site,
            "internal_version": "1",
            "tournament": bool(record.tournament),
            "tournament_info": self._tournament(buy_in, start) if record.tournament else None,
            "game_number": record.id if record.id and played else paid.stable_number(),
            "start_date_utc": start,
            "table_name": str(record.details.get("table", UNNAMED)),
            "game_type": "Holdem",
            "bet_limit": {
                "bet_type": _BET_TYPES[structure.name],
                "bet_cap": self.money(setup.cap or 0),
            },
            "table_size": paid.table_size,
            "currency": currency or PLAY_MONEY,
            "dealer_seat": numbers[-1],
            "small_blind_amount": self.money(structure.small_blind),
            "big_blind_amount": self.money(structure.big_blind),
            "ante_amount": self.money(structure.ante + setup.bomb_pot),
            "hero_player_id": record.hero,
            "flags": self._flags(),
            "players": [
                {"id": seat, "seat": number, "name": name, "starting_stack": self.money(stack)}
                for seat, (number, name, stack) in enumerate(players)
            ],
            "rounds": self._rounds(),
            "pots": [self._pot(number) for number in range(len(paid.result.pots))],
            OURS: self._ours() or None,
        }
        return {name: value for name, value in fields.items() if value is not None}

    def _tournament(self, buy_in: BuyIn, start: str) -> dict[str, Any]:
        """The specification requires every field, though a hand's record tells only a few."""
        return {
            "tournament_number": self.record.tournament,
            "name": str(self.record.details.get("event", "")),
            "start_date_utc": start,
            "currency": buy_in.currency or PLAY_MONEY,
            "buyin_amount": buy_in.prize,
            "fee_amount": buy_in.fee,
            "bounty_fee_amount": buy_in.bounty,
            "initial_stack": 0,
            "type": "MTT",
            "flags": ["Bounty"] if has_bounties(self.record) else [],
            "speed": {"type": "Normal", "round_time": 0},
        }

    def _flags(self) -> list[str]:
        flags = {
            "Run_It_Twice": len(self.paid.result.boards) > 1,
            "Cap": self.setup.cap,
            "Observed": self.record.hero is None,
        }
        return [flag for flag, holds in flags.items() if holds]

    def _rounds(self) -> list[dict[str, Any]]:
        rounds: list[dict[str, Any]] = [{"id": 0, "street": STREETS[0], "cards": [], "actions": []}]
        showdown: list[dict[str, Any]] = []
        for event in self.paid.hand.events:
            if isinstance(event, events.BoardDealt):
                street = {"street": STREETS[event.street], "cards": _cards(event.cards)}
                rounds.append({"id": len(rounds), **street, "actions": []})
            elif action := self._action(event):
                late = isinstance(event, events.Showed | events.Mucked)
                (showdown if late else rounds[-1]["actions"]).append(action)
        if showdown:
            rounds.append({"id": len(rounds), "street": STREETS[-1], "actions": showdown})
        rounds[-1]["actions"] += [
            {"player_id": seat, "action": "Player Adjustment"} | self._amount(amount)
            for seat, kind, amount in self.paid.side_payments
            if kind not in (*CASHING_OUT, "bonus") or (kind == "bonus" and amount < 0)
        ]
        actions = [action for each in rounds for action in each["actions"]]
        for number, action in enumerate(actions, 1):
            action["action_number"] = number
        return rounds

    def _action(self, event: events.Event) -> dict[str, Any] | None:
        match event:
            case events.HouseMoneyAdded(amount):
                return {"action_number": 0, "action": "Add to Pot"} | self._amount(amount)
            case events.Posted(kind=kind):
                name = _POSTS[kind]
            case events.HoleDealt(cards=cards) if any(cards):
                name = "Dealt Cards"
            case events.Folded():
                name = "Fold"
            case events.Checked():
                name = "Check"
            case events.Called():
                name = "Call"
            case events.Raised():
                name = "Bet" if event.is_bet else "Raise"
            case events.Showed():
                name = "Shows Cards"
            case events.Mucked():
                name = "Mucks Cards"
            case _:
                return None
        action = {"action_number": 0, "player_id": event.seat, "action": name}
        if isinstance(event, events.HoleDealt | events.Showed):
            action["cards"] = _cards(tuple(filter(None, event.cards)))
        return action | self._amount(getattr(event, "amount", 0), getattr(event, "all_in", False))

    def _amount(self, units: int, all_in: bool = False) -> dict[str, Any]:
        return {"amount": self.money(units), "is_allin": all_in}

    def _pot(self, number: int) -> dict[str, Any]:
        paid, pot = self.paid, self.paid.result.pots[number]
        wins = []
        for seat in range(len(paid.names)):
            won = [s.amount for s in paid.shares if s.seat == seat and s.pot == number]
            cash_out = None if number else paid.cash_out(seat)
            bonuses = [n for *whose, n in paid.side_payments if whose == [seat, "bonus"] and n > 0]
            more = {"cashout_amount": cash_out, "bonus_amount": 0 if number else sum(bonuses)}
            if won or cash_out is not None or more["bonus_amount"]:
                win = {"player_id": seat, "win_amount": self.money(sum(won))}
                wins.append(win | {name: self.money(n) for name, n in more.items() if n})
        rake = self.money(pot.amount - paid.pot_paid(number))
        return {
            "number": number,
            "amount": self.money(pot.amount),
            "rake": rake,
            "player_wins": wins,
        }

    def _ours(self) -> dict[str, Any]:
        paid, structure = self.paid, self.setup.structure
        odd = isinstance(structure, FixedLimit) and structure.big_bet != 2 * structure.big_blind
        ours = {
            "decimals": 0 if self.record.currency else self.record.decimals,
            "big_bet": odd and self.money(structure.bet_sizes[1]),
            "event": event_json(self.record),
            "side_payments": [
                {"player_id": seat, "kind": kind, "amount": self.money(amount)}
                for seat, kind, amount in paid.side_payments
            ]
            * any(each.kind not in ("bonus", "adjustment") for each in paid.side_payments),
        }
        return {name: value for name, value in ours.items() if value}


def _cards(cards: Held) -> list[str]:
    return format_cards(cards, " ").split()
