"""Many integer targets under + - * /: the kernel joins each cut of the hand once, for them all."""

from collections import deque
from collections.abc import Iterable
from math import inf

from make24.model.expression import Expr
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.kernel.one_hand import OneHand

# For each number of cards, about how many searches for one target take as long as one for all.
_FEW_TARGETS = {7: 20, 8: 60, 9: 300, 10: 1000}


class WholeNumbers:
    """What is wanted, which is every whole number, and the first tree that was found for each."""

    def __init__(self) -> None:
        self.trees: dict[int, Expr] = {}

    def wants(self, value: int) -> bool:
        return value >= 0 and value not in self.trees

    def take(self, trees: list[Expr]) -> None:
        self.trees.update((tree.num, tree) for tree in trees)

    @property
    def left(self) -> float:
        return inf

    @property
    def ends(self) -> tuple[float, float]:
        """The least and the greatest that are still wanted."""
        return 0, inf


class Targets(WholeNumbers):
    """The same for some integers, of any sign."""

    def __init__(self, targets: Iterable[int]) -> None:
        super().__init__()
        self.targets = set(targets)
        self._in_order = deque(sorted(self.targets))

    def wants(self, value: int) -> bool:
        return value in self.targets and value not in self.trees

    @property
    def missing(self) -> set[int]:
        return self.targets - self.trees.keys()

    @property
    def left(self) -> float:
        return len(self.targets) - len(self.trees)

    @property
    def ends(self) -> tuple[float, float]:
        while self._in_order[0] in self.trees:
            self._in_order.popleft()
        while self._in_order[-1] in self.trees:
            self._in_order.pop()
        return self._in_order[0], self._in_order[-1]


def find_integers(
    cards: list[Expr], wanted: WholeNumbers, rules: Rules, deadline: Deadline
) -> bool:
    """Fill `wanted` with trees: in whole steps if they can be, and of as few cards as can be.

    True proves that the rest cannot be reached. False means that they are too few to be worth
    the rest of this search, or that a value did not fit a word.
    """
    if not wanted.left:
        return True
    has_negative = cards[0].sign < 0 or wanted.ends[0] < 0
    least = len(cards) if rules.use_all else 1
    if least == 1:
        wanted.take([card for card in cards if card.den == 1 and wanted.wants(card.num)])
    for steps in dict.fromkeys([rules.but(whole=True), rules]):
        hand = OneHand(cards, steps, deadline, has_negative=has_negative)
        for size in range(max(least, 2), len(cards) + 1):
            for part, side in hand.cuts(size):
                if not wanted.left:
                    return True
                trees = hand.integers(part, side, *wanted.ends, wanted.wants)
                if not trees and wanted.left < _FEW_TARGETS.get(size, 0):
                    return False
                wanted.take(trees)
    return not hand.overflowed()
