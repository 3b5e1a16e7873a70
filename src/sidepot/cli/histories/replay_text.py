"""A replayed hand, told line by line."""

from collections.abc import Iterator, Sequence
from typing import Final

from sidepot.game import events
from sidepot.game.hand import Hand
from sidepot.history.records.record import Record, voice_of
from sidepot.history.referee.audit import Audit
from sidepot.words.events import STRUCTURE_NAMES, tell
from sidepot.words.phrase import Fact, Phrase, in_a_row
from sidepot.words.pots import best_fives, explain_pot

# Each of these events comes from exactly one step of the record.
_FROM_STEPS: Final = (events.HoleDealt, events.BoardDealt, *events.DECISIONS)
_SILENT_KINDS: Final = ("comment", "show", "muck")
_PAYMENTS: Final = {
    "cash_out": Phrase("for cashing out the hand", "за кэшаут"),
    "given_up": Phrase("kept by the house after cashing out", "остаётся руму после кэшаута"),
    "insurance": Phrase("insurance", "страховка"),
    "bounty": Phrase("a bounty", "баунти"),
    "bonus": Phrase("a bonus", "бонус"),
    "adjustment": Phrase("an adjustment", "корректировка"),
    "time_bank": Phrase("a time bank card", "карта тайм-банка"),
}
_INDENTED: Final = Phrase("  {line}", "  {line}")
_COMMENT: Final = Phrase("    # {text}", "    # {text}")


def lines_of(record: Record, hand: Hand) -> Iterator[tuple[events.Event | None, Fact]]:
    """Each line, with the event that it tells of, if any."""
    voice = voice_of(record)
    yield None, _title(record)
    yield None, _stacks(record)
    steps = iter(record.steps)
    for event in hand.events:
        comments = []
        for step in steps if isinstance(event, _FROM_STEPS) else ():
            comments += [(None, _COMMENT(text=step.comment))] if step.comment else []
            if step.kind not in _SILENT_KINDS:
                break
            yield from comments
            comments = []
        line = None if isinstance(event, events.Awarded | events.Raked) else tell(event, voice)
        if line is not None:
            yield event, line if isinstance(event, events.BoardDealt) else _INDENTED(line=line)
        yield from comments
    if result := hand.result:
        yield from ((None, _COMMENT(text=step.comment)) for step in steps if step.comment)
        yield from ((None, line) for line in best_fives(result, voice))
        yield from ((None, explain_pot(result, pot, voice)) for pot in range(len(result.pots)))


def ending_of(audit: Audit) -> Iterator[Fact]:
    """What was paid outside the pot, and what each player won or lost in all."""
    if audit.record and audit.hand and audit.hand.result:
        voice = voice_of(audit.record)
        for seat, kind, amount in audit.side_payments:
            paid = Phrase(
                "{Who}, outside the pot: {sum:+}, {why}.", "{Who}, помимо банка: {sum:+}, {why}."
            )
            yield paid(who=voice.who(seat), sum=voice.amount(amount), why=_PAYMENTS[kind])
        net = audit.hand.result.net
        # A split chip, or a rake that PHH leaves unsaid, is not in the lines above either.
        if audit.net and audit.record.setup.rake is not None:
            net = tuple(map(int, audit.net))
        yield _net(audit.record, net)


def _title(record: Record) -> Fact:
    voice, structure = voice_of(record), record.setup.structure
    hand = Phrase("Hand {id}", "Раздача {id}") if record.id else Phrase("Hand", "Раздача")
    title = Phrase(
        "{hand}: {game}, blinds {small}/{big}{site}", "{hand}: {game}, блайнды {small}/{big}{site}"
    )
    return title(
        hand=hand(id=record.id),
        game=STRUCTURE_NAMES[structure.name],
        small=voice.amount(structure.small_blind),
        big=voice.amount(structure.big_blind),
        site=in_a_row([*_terms(record), record.site and f", {record.site}"], ""),
    )


def _terms(record: Record) -> Iterator[Fact]:
    if cap := record.setup.cap:
        capped = Phrase(
            ", a cap of {cap}, which counts as all-in", ", кэп {cap} (считается олл-ином)"
        )
        yield capped(cap=voice_of(record).amount(cap))
    if record.setup.bomb_pot:
        yield Phrase(", a bomb pot", ", бомб-пот")
    if record.tournament:
        yield Phrase(", tournament {id}", ", турнир {id}")(id=record.tournament)


def _stacks(record: Record) -> Fact:
    voice, setup = voice_of(record), record.setup
    seated = Phrase("{who} ({stack})", "{who} ({stack})")
    button = Phrase("{who} ({stack}, button)", "{who} ({stack}, баттон)")
    stacks = [
        (button if seat == len(setup.stacks) - 1 else seated)(
            who=voice.who(seat), stack="?" if seat in record.unknown_stacks else voice.amount(stack)
        )
        for seat, stack in enumerate(setup.stacks)
    ]
    return Phrase("Stacks: {stacks}", "Стеки: {stacks}")(stacks=in_a_row(stacks, ", "))


def _net(record: Record, by_seat: Sequence[int]) -> Fact:
    voice, change = voice_of(record), Phrase("{who} ({net:+})", "{who} ({net:+})")
    nets = [
        change(who=voice.who(seat), net=voice.amount(net))
        for seat, net in enumerate(by_seat)
        if net
    ]
    if not nets:
        return Phrase("Nobody wins or loses.", "Все остаются при своих.")
    return Phrase("Net: {nets}", "Итог: {nets}")(nets=in_a_row(nets, ", "))
