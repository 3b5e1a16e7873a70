"""A tree before the flop, laid out in arrays."""

from typing import Final, NamedTuple

import numpy as np

from sidepot.game.action import Action
from sidepot.game.result import listed
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import CELL_COMBOS
from sidepot.rules.state import FLOP, State
from sidepot.solver.errors import TooLargeError
from sidepot.solver.growing import History, grow
from sidepot.solver.lines import CHECK_OR_CALL, FOLD
from sidepot.solver.nodes import Choice, Ending, Node
from sidepot.solver.payouts import Payouts
from sidepot.solver.preflop.cfr.arrays import NONE, Nodes
from sidepot.solver.preflop.choices import CellLock, Choices, Line
from sidepot.solver.preflop.matchups import CELL_COUNT, Array

MAX_DECISIONS: Final = 60_000
_FOLD_MOVE, _CALL_MOVE = -1, 0

_TOO_LARGE: Final = Phrase(
    "this tree before the flop has over {most} decisions: offer fewer sizes (those of opens cost "
    "most), leave out limps, or let fewer players into a pot"
)


class Branches(NamedTuple):
    """The shape of a tree, by node. See `cfr.arrays`."""

    actor: Array
    first: Array
    count: Array  # type: ignore[assignment]
    move: Array
    """A raise's total, 0 for a check or a call, or -1 for a fold."""

    def children(self, node: int) -> range:
        return range(self.first[node], self.first[node] + self.count[node])

    def action(self, node: int) -> Action:
        move = int(self.move[node])
        return {_FOLD_MOVE: FOLD, _CALL_MOVE: CHECK_OR_CALL}.get(move) or Action.raise_to(move)


class FlatTree:
    """The tree that starts after a line."""

    def __init__(self, choices: Choices, line: Line) -> None:
        self.state, history = choices.follow(line)
        self.root = self.state.seats
        self.depth = 0
        self.settlements: list[State] = []
        """The state at one of each set of endings that have the same wagers."""
        self.settlement_of: list[int] = []
        """By ending."""
        self.ending_nodes: list[int] = []
        root, pots = self._grow(choices, history)
        self.branches, last_moves, decisions = self._lay_out(root)
        self.decisions = len(decisions)
        self.pots = np.ones(len(last_moves))
        """By decision: the pot after a call."""
        self.pots[decisions] = pots
        lock, locked = self._place_locks(choices, line)
        actor, first, count, move = self.branches
        self.nodes = Nodes(actor, first, count, move == _FOLD_MOVE, last_moves, lock, locked)

    def leading_to(self, nodes: Array) -> Array:
        """By node: whether one of these nodes lies under it."""
        actor, _, count, _ = self.branches
        deciders = np.flatnonzero(actor != NONE)
        deciders = deciders[np.argsort(self.branches.first[deciders])]
        parents = np.append(np.full(self.root + 1, self.root), deciders.repeat(count[deciders]))
        found = np.zeros(len(actor), bool)
        for _ in range(self.depth):
            nodes = np.unique(parents[nodes])
            found[nodes] = True
        return found

    def _grow(self, choices: Choices, before: History) -> tuple[Node, list[int]]:
        pots = []

        def offered(state: State, history: History) -> list[Action]:
            actions = choices.in_game(state, before + history)
            if len(actions) > 1:
                pots.append(state.pot + state.call)
            return actions

        try:
            ending = Payouts(self.state).ending
            root = grow(self.state, offered, ending, until=FLOP, limit=MAX_DECISIONS)
        except TooLargeError:
            raise TooLargeError(_TOO_LARGE(most=MAX_DECISIONS)) from None
        return root, pots

    def _lay_out(self, root: Node) -> tuple[Branches, Array, list[int]]:
        """Also each node's last moves, and the decisions in the order in which they grew."""
        seats, numbers = listed(self.state.live), dict[Ending, int]()
        actor, first, count, move = ([fill] * (self.root + 1) for fill in (NONE, 0, 0, 0))
        last_moves = [tuple(range(self.root))] * (self.root + 1)
        decisions, waiting = [], [(self.root, root, 0)]
        while waiting:
            number, node, depth = waiting.pop()
            if isinstance(node, Ending):
                first[number], self.depth = len(self.ending_nodes), max(self.depth, depth)
                self.ending_nodes.append(number)
                self.settlement_of.append(numbers.setdefault(node, len(numbers)))
                continue
            assert isinstance(node, Choice)
            seat, start, moves = seats[node.player], len(actor), len(node.actions)
            actor[number], first[number], count[number] = seat, start, moves
            decisions.append(number)
            actor += [NONE] * moves
            first += [0] * moves
            count += [0] * moves
            move += [_FOLD_MOVE if each == FOLD else each.amount for each in node.actions]
            before, after = last_moves[number][:seat], last_moves[number][seat + 1 :]
            last_moves += [(*before, child, *after) for child in range(start, start + moves)]
            waiting += [(start + at, node.children[at], depth + 1) for at in reversed(range(moves))]
        self.settlements = [ending.state for ending in numbers]
        branches = Branches(*(np.array(each, np.int64) for each in (actor, first, count, move)))
        return branches, np.array(last_moves, np.int32), decisions

    def _place_locks(self, choices: Choices, start: Line) -> tuple[Array, Array]:
        lock, locked = np.full(len(self.branches.actor), NONE), [np.zeros(CELL_COUNT)]
        for line, decision in choices.on_given_lines.items():
            node = self._find(choices, start, line) if decision.locks else None
            if node is not None:
                lock[self.branches.children(node)] = len(locked) + np.arange(len(decision.actions))
                locked += list(_locked(decision.locks, decision.actions))
        return lock, np.array(locked, np.float32)

    def _find(self, choices: Choices, start: Line, line: Line) -> int | None:
        """The node of the decision after a given line, if this tree holds it."""
        if line[: len(start)] != start:
            return None
        node = self.root
        for place in range(len(start), len(line)):
            actions = choices.on_given_lines[line[:place]].actions
            if line[place] not in actions:
                return None
            if len(actions) > 1:
                node = self.branches.children(node)[actions.index(line[place])]
        return node if len(choices.on_given_lines[line].actions) > 1 else None


def _locked(locks: list[CellLock], actions: list[Action]) -> Array:
    """By move and cell. Where locks overlap the later one holds, and suits are averaged."""
    by_combo = np.zeros((len(actions), sum(map(len, CELL_COMBOS))))
    for lock in locks:
        held = np.array(lock.hands.weights()) > 0
        by_combo[:, held] = 0
        for action, part in lock.play:
            by_combo[actions.index(action), held] += part
    return np.array([by_combo[:, combos].mean(axis=1) for combos in CELL_COMBOS]).T
