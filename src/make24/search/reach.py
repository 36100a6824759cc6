"""All that one hand can reach, from one search and not one a target."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from make24.model.canonical.cores import tidied
from make24.model.cards import Hand, Number, size_bound
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search import solve
from make24.search.deadline import Deadline
from make24.search.integers import Targets, WholeNumbers, find_integers
from make24.search.kernel.value_sets import WORD


class Reach(dict[Number, Expr]):
    """A solution for each target that is reached, in order.

    unreachable: the targets that are proved to have none.
    undecided: those of which the search could not tell.
    """

    def __init__(
        self, targets: Sequence[Number], found: dict[Number, Expr], undecided: set[Number]
    ) -> None:
        super().__init__({target: found[target] for target in targets if target in found})
        self.targets = targets
        self.undecided = [target for target in targets if target in undecided]
        self.unreachable = [t for t in targets if t not in found and t not in undecided]

    @property
    def first_gap(self) -> Number | None:
        """The first target that is proved out of reach. An undecided one may come before it."""
        return self.unreachable[0] if self.unreachable else None


def reach(hand: Hand, targets: Sequence[Number], rules: Rules, deadline: Deadline) -> Reach:
    """Past the deadline it keeps what it has found, and the rest is undecided."""
    if rules.extended:
        found, doubts = solve.solutions_for(hand, targets, rules, deadline)
        return Reach(targets, found, set(doubts))
    trees, others = _together(hand, targets, rules, deadline)
    found = {
        target: solve.tidy(tree, tidied(tree, rules.use_all), rules)
        for target, tree in trees.items()
    }
    undecided = set(others)
    with suppress(Undecided):
        for target, reached in zip(
            others, solve.reaches(hand, others, rules, deadline), strict=True
        ):
            if reached and (tree := solve.first_solution(Puzzle(hand, target, rules), deadline)):
                found[target] = tree
            if reached is not None:
                undecided.remove(target)
    return Reach(targets, found, undecided)


def verdicts(
    hand: Hand, targets: Sequence[Number], rules: Rules, deadline: Deadline
) -> Iterator[bool | None]:
    """For each target, just whether the hand reaches it, or None if that is undecided."""
    if not rules.arithmetic:
        return solve.reaches(hand, targets, rules, deadline)
    trees, others = _together(hand, targets, rules, deadline)
    known = dict(zip(others, solve.reaches(hand, others, rules, deadline), strict=True))
    return (target in trees or known.get(target, False) for target in targets)


def whole_numbers(hand: Hand, rules: Rules, deadline: Deadline) -> list[int]:
    """Every whole number that the hand makes, in order. Raises Undecided if one may be missing."""
    if rules.powers:
        raise BadInput("reach.count_with_powers")
    if rules.arithmetic and _cards_fit(hand):
        wanted = WholeNumbers()
        if find_integers(solve.sorted_cards(hand, rules), wanted, rules, deadline):
            return sorted(wanted.trees)
    return [number for number in solve.whole_numbers(hand, rules, deadline) if number >= 0]


def first_missing(numbers: list[int]) -> int:
    """The first positive integer that is not among these."""
    made = set(numbers)
    return next(number for number in count(1) if number not in made)


def _together(
    hand: Hand, targets: Sequence[Number], rules: Rules, deadline: Deadline
) -> tuple[dict[int, Expr], list[Number]]:
    """The trees that the kernel's one search finds, and the targets that it leaves open."""
    cards = solve.sorted_cards(hand, rules)
    if not (rules.arithmetic and _cards_fit(hand)):
        return {}, list(targets)
    bound = size_bound(hand)
    possible = [target for target in targets if -bound <= target <= bound]
    wanted = Targets(t for t in possible if isinstance(t, int) and abs(t) < WORD)
    is_settled = wanted.trees.__contains__
    with suppress(Undecided):  # a search for one target needs far less memory
        if find_integers(cards, wanted, rules, deadline):
            is_settled = wanted.targets.__contains__
    return wanted.trees, [target for target in possible if not is_settled(target)]


def _cards_fit(hand: Hand) -> bool:
    return all(size_bound([card]) < WORD for card in hand)
