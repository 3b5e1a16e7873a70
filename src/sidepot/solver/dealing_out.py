"""A two-player tree for a sample of the later cards.

In a sample, the cards to come weigh more beside some hands than beside others. If a fold escaped
that weight, a hand with little of it would gain by betting. So the board is dealt after a fold too.
"""

from functools import cached_property

from sidepot.solver.lines import CHECK_OR_CALL
from sidepot.solver.nodes import Choice, Ending, NextCard, Node


class _PaidAtTheEnd(Ending):
    @cached_property
    def is_fold(self) -> bool:
        return False


def dealt_out(root: Node, cards: int, sampled: int) -> dict[Node, Node]:
    """Each node's twin. So many `cards` are to come, of which the last so many are `sampled`."""
    twins: dict[Node, Node] = {}

    def twin(node: Node, left: int) -> Node:
        if not left or (isinstance(node, Ending) and left > sampled):
            return node
        if isinstance(node, Ending):
            return NextCard(twin(_PaidAtTheEnd(node.state, node.live, node.pay), left - 1))
        if isinstance(node, NextCard):
            child = twin(node.child, left - 1)
            return twins.setdefault(node, NextCard(child, child.deciders))
        children = [twin(child, left) for child in node.children]
        if isinstance(node.children[0], Ending) and left <= sampled:
            # A pass takes only one deal from a decision.
            children[1] = _choice(1 - node.player, children[1:2], None)
        return twins.setdefault(node, _choice(node.player, children, node))

    twin(root, cards)
    return twins


def _choice(player: int, children: list[Node], like: Choice | None) -> Choice:
    deciders = 1 << player
    for child in children:
        deciders |= child.deciders
    return Choice(player, like.actions if like else [CHECK_OR_CALL], children, deciders)
