"""All that one hand can reach, from one search and not one a target."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from math import inf

from make24.model.canonical.cores import tidied
from make24.model.cards import Hand, Number, size_bound
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search import solve
from make24.search.deadline import Deadline
from make24.search.engines import extended_search
from make24.search.hands import MAX_QUICK_CARDS, sorted_cards, usable_cards
from make24.search.integers import Targets, WholeNumbers, find_integers
from make24.search.kernel.value_sets import WORD
from make24.search.tidying import tidy, tidy_extended

_FEW_TARGETS = 10  # fewer are searched for sooner than one search can be set up
_EXACT = 2**53  # smaller integers are doubles too
# For each number of cards, the fewest targets for which one search with powers is the quicker.
_ENOUGH_WITH_POWERS = {2: 5, 3: 5, 4: 10, 5: 25}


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
        search = extended_search(sorted_cards(hand, rules), rules, deadline)
        best, doubts = search.best_of_each(targets)
        found = {target: tidy_extended(tree, rules) for target, tree in best.items()}
        return Reach(targets, found, set(doubts))
    trees, others = _together(hand, targets, rules, deadline, plain_first=True)
    found = {
        target: tidy(tree, tidied(tree, rules.use_all), rules) for target, tree in trees.items()
    }
    undecided = set(others)
    answers = solve.reaches(hand, others, rules, deadline)
    with suppress(Undecided):
        for target, reached in zip(others, answers, strict=True):
            if reached and (tree := solve.first_solution(Puzzle(hand, target, rules), deadline)):
                found[target] = tree
            if reached is not None:
                undecided.remove(target)
    return Reach(targets, found, undecided)


def verdicts(
    hand: Hand, targets: Sequence[Number], rules: Rules, deadline: Deadline
) -> Iterator[bool | None]:
    """For each target, just whether the hand reaches it, or None if that is undecided."""
    if rules.extended or len(targets) < _FEW_TARGETS:
        return solve.reaches(hand, targets, rules, deadline)
    is_large = len(hand) > MAX_QUICK_CARDS
    trees, others = _together(hand, targets, rules, deadline, plain_first=is_large)
    apart, answers = set(others), solve.reaches(hand, others, rules, deadline)
    return (next(answers) if target in apart else target in trees for target in targets)


def whole_numbers(hand: Hand, rules: Rules, deadline: Deadline) -> list[int]:
    """Every whole number that the hand makes, in order. Raises Undecided if one may be missing."""
    if rules.powers:
        raise BadInput("reach.count_with_powers")
    if rules.arithmetic and _cards_fit(hand):
        wanted = WholeNumbers()
        if find_integers(sorted_cards(hand, rules), wanted, rules, deadline):
            return sorted(wanted.trees)
    values = extended_search(sorted_cards(hand, rules), rules, deadline).values()
    return sorted({value.num for value in values if value.is_whole(0)})


def first_missing(numbers: list[int]) -> int:
    """The first positive integer that is not among these."""
    made = set(numbers)
    return next(number for number in count(1) if number not in made)


def _together(
    hand: Hand, targets: Sequence[Number], rules: Rules, deadline: Deadline, *, plain_first: bool
) -> tuple[dict[int, Expr], list[Number]]:
    """The trees that one search finds, and the targets that it leaves to a search of their own.

    With `plain_first`, powers are tried only for the targets that + - * / cannot reach.
    """
    cards = sorted_cards(hand, rules)
    if rules.arithmetic:
        bound = size_bound(hand)
        targets = [target for target in targets if -bound <= target <= bound]
    wanted = Targets([t for t in targets if isinstance(t, int) and -_EXACT < t < _EXACT])
    missed: set[int] = set()  # proved to be out of reach
    with suppress(Undecided):  # a search for one target needs far less memory
        plain = rules.only_arithmetic() if plain_first or rules.arithmetic else None
        if plain and _cards_fit(hand) and find_integers(cards, wanted, plain, deadline):
            missed = wanted.missing if rules.arithmetic else missed
        if not rules.arithmetic and wanted.left >= _ENOUGH_WITH_POWERS.get(len(hand), inf):
            missed = _with_powers(cards, wanted, rules, deadline)
    return wanted.trees, [t for t in targets if t not in wanted.trees and t not in missed]


def _with_powers(cards: list[Expr], wanted: Targets, rules: Rules, deadline: Deadline) -> set[int]:
    """Add to the trees, and return the targets that are proved to have none."""
    from make24.search.exact.many_targets import ManyTargets  # most runs never need it

    search = ManyTargets(wanted.missing, rules, deadline)
    for chosen in usable_cards(cards, rules):
        search.search(chosen)
    wanted.take(list(search.trees.values()))
    return wanted.missing - search.doubts


def _cards_fit(hand: Hand) -> bool:
    return all(size_bound([card]) < WORD for card in hand)
