"""A recorded hand in full: its stakes, its telling with the record's comments, and its net."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from sidepot.game import events
from sidepot.game.hand import Hand
from sidepot.history.records.record import Record, voice_of
from sidepot.history.referee.audit import Audit
from sidepot.language.phrase import Fact, Phrase, in_a_row
from sidepot.replay.telling import narrate
from sidepot.words.events import STRUCTURE_NAMES

# Each of these events comes from exactly one step of the record.
_FROM_STEPS: Final = (events.HoleDealt, events.BoardDealt, *events.DECISIONS)
_SILENT_KINDS: Final = ("comment", "show", "muck")
_PAYMENTS: Final = {
    "cash_out": Phrase("for cashing out the hand"),
    "given_up": Phrase("kept by the house after cashing out"),
    "insurance": Phrase("insurance"),
    "bounty": Phrase("a bounty"),
    "bonus": Phrase("a bonus"),
    "adjustment": Phrase("an adjustment"),
    "time_bank": Phrase("a time bank card"),
}
_INDENTED: Final = Phrase("  {line}")
_COMMENT: Final = Phrase("    # {text}")


def lines_of(record: Record, hand: Hand) -> Iterator[Fact]:
    """`hand` is the record as the referee played it."""
    yield _title(record)
    yield _stacks(record)
    before, after = _comments(record, hand)
    lines = narrate(hand, voice_of(record), with_chances=True)
    by_event = {at: list(told) for at, told in groupby(lines, lambda line: line.at)}
    for at in range(len(hand.events)):
        yield from before.get(at, ())
        for line in by_event.get(at, ()):
            yield _INDENTED(line=line.text) if line.kind in ("move", "chances") else line.text
        yield from after.get(at, ())


def _comments(record: Record, hand: Hand) -> tuple[dict[int, list[Fact]], dict[int, list[Fact]]]:
    """By event: the comments that stand before it, and the one that goes with it."""
    before: dict[int, list[Fact]] = {}
    after: dict[int, list[Fact]] = {}
    steps = iter(record.steps)
    for at, event in enumerate(hand.events):
        for step in steps if isinstance(event, (*_FROM_STEPS, events.Ended)) else ():
            is_its_step = step.kind not in _SILENT_KINDS and type(event) is not events.Ended
            if step.comment:
                place = after if is_its_step else before
                place.setdefault(at, []).append(_COMMENT(text=step.comment))
            if is_its_step:
                break
    return before, after


def ending_of(audit: Audit) -> Iterator[Fact]:
    """What was paid outside the pot, and what each player won or lost in all."""
    if audit.record and audit.hand and audit.hand.result:
        voice = voice_of(audit.record)
        for seat, kind, amount in audit.side_payments:
            paid = Phrase("{Who}, outside the pot: {sum:+}, {why}.")
            yield paid(who=voice.who(seat), sum=voice.amount(amount), why=_PAYMENTS[kind])
        net = audit.hand.result.net
        # A split chip, or a rake that PHH leaves unsaid, is not in the lines above either.
        if audit.net and audit.record.setup.rake is not None:
            net = tuple(map(int, audit.net))
        yield _net(audit.record, net)


def _title(record: Record) -> Fact:
    voice, structure = voice_of(record), record.setup.structure
    hand = Phrase("Hand {id}") if record.id else Phrase("Hand")
    return Phrase("{hand}: {game}, blinds {small}/{big}{site}")(
        hand=hand(id=record.id),
        game=STRUCTURE_NAMES[structure.name],
        small=voice.amount(structure.small_blind),
        big=voice.amount(structure.big_blind),
        site=in_a_row([*_terms(record), record.site and f", {record.site}"], ""),
    )


def _terms(record: Record) -> Iterator[Fact]:
    if cap := record.setup.cap:
        yield Phrase(", a cap of {cap}, which counts as all-in")(cap=voice_of(record).amount(cap))
    if record.setup.bomb_pot:
        yield Phrase(", a bomb pot")
    if record.tournament:
        yield Phrase(", tournament {id}")(id=record.tournament)


def _stacks(record: Record) -> Fact:
    voice, setup = voice_of(record), record.setup
    button = Phrase("{who} ({stack}, button)")
    stacks = [
        (button if seat == len(setup.stacks) - 1 else Phrase("{who} ({stack})"))(
            who=voice.who(seat), stack="?" if seat in record.unknown_stacks else voice.amount(stack)
        )
        for seat, stack in enumerate(setup.stacks)
    ]
    return Phrase("Stacks: {stacks}")(stacks=in_a_row(stacks, ", "))


def _net(record: Record, by_seat: Sequence[int]) -> Fact:
    voice, change = voice_of(record), Phrase("{who} ({net:+})")
    nets = [
        change(who=voice.who(seat), net=voice.amount(net))
        for seat, net in enumerate(by_seat)
        if net
    ]
    if not nets:
        return Phrase("Nobody wins or loses.")
    return Phrase("Net: {nets}")(nets=in_a_row(nets, ", "))
