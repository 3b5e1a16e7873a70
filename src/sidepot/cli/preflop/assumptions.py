"""Saying which game was solved, so that a flag that was forgotten or misread shows."""

from collections.abc import Iterator

from sidepot.cli.preflop.report import order_of_play
from sidepot.language.phrase import Fact, Formatted, Phrase, in_a_row
from sidepot.solver.preflop.lines import in_blinds
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.words.amounts import prizes_told
from sidepot.words.positions import position_names


def assumptions(spot: PreflopSpot, has_flops: bool) -> Fact:
    return in_a_row([*_table(spot), *_stakes(spot), *_tree(spot, has_flops)])


def _table(spot: PreflopSpot) -> Iterator[Fact]:
    setup, state = spot.setup, spot.state()
    stakes, names = setup.structure, position_names(setup)
    limits = {
        "no-limit": Phrase("No-limit, {n} {n:seat|seats}."),
        "pot-limit": Phrase("Pot-limit, {n} {n:seat|seats}."),
        "fixed-limit": Phrase("Fixed-limit, {n} {n:seat|seats}."),
    }
    yield limits[stakes.name](n=len(names))
    if len(set(setup.stacks)) == 1:
        yield Phrase("Each has {stack}.")(stack=in_blinds(setup.stacks[0], state))
    else:
        stacks = [
            in_a_row([names[seat], in_blinds(setup.stacks[seat], state)])
            for seat in order_of_play(setup)
        ]
        yield Phrase("Stacks: {list}.")(list=in_a_row(stacks, ", "))
    if stakes.ante:
        yield Phrase("The ante is {ante}.")(ante=in_blinds(stakes.ante, state, 3))
    if stakes.big_blind_ante:
        ante = in_blinds(stakes.big_blind_ante, state, 3)
        yield Phrase("The big blind antes {ante}.")(ante=ante)
    for seat, amount in setup.straddles:
        yield Phrase("{seat} straddles {size}.")(seat=names[seat], size=in_blinds(amount, state))


def _stakes(spot: PreflopSpot) -> Iterator[Fact]:
    rules, state = spot.setup.rules, spot.state()
    percent = Formatted(rules.rake_percent, "g")
    if not rules.rake_percent:
        yield Phrase("No rake.")
    elif rules.rake_cap is None:
        yield Phrase("The rake is {percent}%, with no cap.")(percent=percent)
    else:
        capped = Phrase("The rake is {percent}%, up to {cap}.")
        yield capped(percent=percent, cap=in_blinds(rules.rake_cap, state))
    if spot.prizes:
        yield prizes_told(spot.prizes)
    if spot.other_stacks:
        elsewhere = Phrase("Other tables have {n} {n:player|players}, with {chips} in all.")
        yield elsewhere(n=len(spot.other_stacks), chips=in_blinds(sum(spot.other_stacks), state))
    if spot.bounties:
        bounties = [
            Formatted(each, ",.15g") if spot.prizes else in_blinds(each, state)
            for each in spot.bounties
        ]
        yield Phrase("Bounties: {list}.")(list=in_a_row(bounties, "; "))


def _tree(spot: PreflopSpot, has_flops: bool) -> Iterator[Fact]:
    if spot.locks:
        yield Phrase("Locks: {n}.")(n=len(spot.locks))
    if len(spot.setup.stacks) > spot.sizes.max_players:
        crowd = Phrase("Once {n} have entered a pot, the rest have fewer choices.")
        yield crowd(n=spot.sizes.max_players)
    if has_flops:
        yield Phrase("Play after the flop is estimated, not solved.")
