"""The rake: by the house rules, or as a hand's terms give it."""

from sidepot.rules.state import PREFLOP, State


def take_rake(state: State) -> None:
    """R25: a percentage of what was called, rounded down and capped, main pot first."""
    if state.street == PREFLOP and state.no_flop_no_drop:
        return
    rake = min(state.pot * state.rake_rate // 10_000, state.rake_cap)
    for pot in range(state.pots):
        state.rake[pot] = min(rake, state.amount[pot])
        rake -= state.rake[pot]


def take_given_rake(state: State, rake: int | tuple[int, ...]) -> None:
    """R31: a known rake replaces R25's, and a pot never pays more than it holds.

    One figure falls on each pot by its size, to the nearest chip. A list names each pot's rake.
    """
    state.rake_rate = 0
    chips = state.pot
    for pot in range(state.pots):
        amount = state.amount[pot]
        if isinstance(rake, int):
            state.rake[pot] = min(
                amount, (2 * rake * amount + chips) // (2 * chips) if chips else 0
            )
            rake -= state.rake[pot]
            chips -= amount
        elif pot < len(rake):
            state.rake[pot] = min(amount, rake[pot])
