"""Playing a real `Hand` as a solution says."""

from itertools import accumulate


def play_by_solution(hand, holes, unseen, points, rng):
    """To its end. `points` keeps the solution's point after each line, from hand to hand."""
    line = ()
    while not hand.is_over:
        point = points[line]
        if point.needs_card:
            step = rng.choice(unseen)
            hand.deal_board([step])
        else:
            strategy = point.strategy(holes[hand.to_act])
            step = rng.choices([*strategy], cum_weights=[*accumulate(strategy.values())])[0]
            hand.act(step)
        line += (step,)
        if line not in points:
            points[line] = point.after(step)
