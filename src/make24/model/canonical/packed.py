# cython: language_level=3, cdivision=True, wraparound=False
# Compiled because it exists to do in machine words what `cores` does with objects.
"""The core of a usual solution, found without making an object.

A solution is usual if its cards are positive integers of modest size, and no sum in it is zero or
negative. Most have no spare part, and then the core is the canonical form. Of the others, most
repeat an earlier core and spares, and so are known to be the same solution.

This is the one specialised copy of `cores.core_of`. It gives up wherever there is a finer point to
settle, and tests hold it to the general code.
"""

from __future__ import annotations

from make24.model import operators
from make24.model.cards import MAX_CARDS
from make24.model.expression import Expr

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

_SUM = cython.declare(cython.int, operators.SUM)
_PRODUCT = cython.declare(cython.int, operators.PRODUCT)
_CARD = cython.declare(cython.int, operators.CARD)

# While the cards' `size_bound` is under this, all arithmetic fits a word, and values that differ
# have different doubles, by which the general code sorts them.
_MOST_SIZE = cython.declare(cython.double, 2**50)
_GIVEN_UP = cython.declare(cython.int, -1)  # in place of a node

# The sizes of the arrays in packed.pxd. Each chain is built once, from at most all the cards.
_NODES = 128
_PARTS = 16
_LETTERS = 128
assert MAX_CARDS * (MAX_CARDS + 2) <= _NODES


@cython.cclass
class PackedTree:
    """Nodes are numbers: first the cards, and then steps. Reusable, but by one thread at a time.

    To use it: `start`, `join` the steps of a solution, and `find_core`. Then `text` is the text of
    the canonical form if `is_form`. If not, it is no expression, but solutions that share it are
    still the same.

    The parts of the chains at hand lie on a stack. Those of one chain are sorted as in `chains`:
    the ups, and then the downs.
    """

    def __init__(self) -> None:
        self.cards: list[Expr] = []
        if not cython.compiled:  # packed.pxd makes these C arrays
            self.family, self.inverts, self.size = [0] * _NODES, [False] * _NODES, [0] * _NODES
            self.left, self.right = [0] * _NODES, [0] * _NODES
            self.num, self.den = [0] * _NODES, [0] * _NODES
            self.part, self.is_down = [0] * _PARTS, [False] * _PARTS
            self.letters = bytearray(_LETTERS)

    def start(self, cards: list[Expr]) -> cython.bint:
        """Take the cards as the first nodes. False if they are not usual."""
        if cards is not self.cards:
            self.cards, self.is_usual = cards, self.take(cards)
        self.nodes = len(cards)
        return self.is_usual

    def take(self, cards: list[Expr]) -> cython.bint:
        card: Expr
        bound: cython.double = 1
        self.nodes = 0
        for card in cards:
            if not card.small or card.bottom != 1 or card.top <= 0:
                return False
            self.family[self.nodes], self.size[self.nodes] = _CARD, 1
            self.num[self.nodes], self.den[self.nodes] = card.top, 1
            self.nodes += 1
            bound *= card.top + 1
        return bound < _MOST_SIZE

    def join(
        self, a: cython.int, b: cython.int, family: cython.int, inverts: cython.bint
    ) -> cython.int:
        """A new node for a step of this family. Its value is not reduced."""
        node: cython.int = self.nodes
        self.nodes += 1
        self.left[node], self.right[node], self.size[node] = a, b, self.size[a] + self.size[b]
        self.family[node], self.inverts[node] = family, inverts
        p: cython.longlong = self.num[a] * self.den[b]
        q: cython.longlong = self.num[b] * self.den[a]
        self.den[node] = self.den[a] * self.den[b]
        if family == _SUM:
            self.num[node] = p - q if inverts else p + q
        elif inverts:
            self.num[node], self.den[node] = p, q
        else:
            self.num[node] = self.num[a] * self.num[b]
        return node

    def find_core(self, root: cython.int) -> cython.bint:
        """False if this solution has to be left to the general code."""
        self.parts, self.length, self.is_form = 0, 0, True
        self.core = self.core_of(root)
        if self.core == _GIVEN_UP:
            return False
        if not self.is_form:
            self.write_letter(ord(";"))
        self.write(self.core)
        self.text = self.letters[: self.length].decode("ascii")
        return True

    def form(self) -> Expr:
        """The core as an expression, where `is_form`."""
        form: Expr = self.unpacked(self.core)
        form.text = self.text
        return form

    def unpacked(self, node: cython.int) -> Expr:
        if self.family[node] == _CARD:
            return self.cards[node]
        if self.family[node] == _SUM:
            op = "-" if self.inverts[node] else "+"
        else:
            op = "/" if self.inverts[node] else "*"
        return self.unpacked(self.left[node]).join(op, self.unpacked(self.right[node]))

    def core_of(self, node: cython.int) -> cython.int:
        """The core of a step. What is left out is written down."""
        family: cython.int = self.family[node]
        first: cython.int = self.parts
        if self.num[node] <= 0 or not self.gather(node, family, first, is_down=False):
            return _GIVEN_UP
        while chosen := self.fewest_that_cancel(family, first):
            self.set_aside(family, first, chosen)
        core: cython.int = self.chain(family, first, (1 << (self.parts - first)) - 1)
        self.parts = first
        if family == _PRODUCT and self.size[core] > 2 and self.num[core] == self.den[core]:
            self.is_form = False  # it may be simpler upside down
        return core

    def gather(
        self, node: cython.int, family: cython.int, first: cython.int, *, is_down: cython.bint
    ) -> cython.bint:
        """Flatten a sum or product into the cores of its parts, on the stack from `first` up."""
        while self.family[node] == family:
            turns: cython.bint = self.inverts[node]
            if not self.gather(self.right[node], family, first, is_down=is_down != turns):
                return False
            node = self.left[node]
        if self.family[node] != _CARD:
            node = self.core_of(node)
            if node == _GIVEN_UP:
                return False
        while self.family[node] == family:  # without its spares, it has turned out to be a chain
            if not self.insert(self.right[node], first, is_down=is_down != self.inverts[node]):
                return False
            node = self.left[node]
        return self.insert(node, first, is_down=is_down)

    def insert(self, node: cython.int, first: cython.int, *, is_down: cython.bint) -> cython.bint:
        """Put a part in its place. False if only the order of texts could tell where that is."""
        place: cython.int = self.parts
        self.parts += 1
        while place > first and self.is_down[place - 1] >= is_down:
            other: cython.int = self.part[place - 1]
            if self.is_down[place - 1] == is_down:
                lead: cython.longlong = self.num[node] * self.den[other]
                lead -= self.num[other] * self.den[node]
                if lead == 0:
                    lead = self.size[node] - self.size[other]
                if lead == 0 and self.size[node] > 1:
                    return False
                if lead >= 0:
                    break
            self.part[place], self.is_down[place] = other, self.is_down[place - 1]
            place -= 1
        self.part[place], self.is_down[place] = node, is_down
        return True

    def fewest_that_cancel(self, family: cython.int, first: cython.int) -> cython.int:
        """The choice of parts that is spare, as a mask. 0 if there is none."""
        chosen: cython.int
        every: cython.int = (1 << (self.parts - first)) - 1
        best: cython.int = every
        if family == _SUM and self.parts - first == 2:  # no one term is zero
            return 0
        for chosen in range(1, every):
            if self.cancels(family, first, chosen) and _count(chosen) < _count(best):
                self.is_form = False
                if self.has_up(first, every ^ chosen):  # 1/x has no other way to be written
                    best = chosen
        return 0 if best == every else best

    def cancels(self, family: cython.int, first: cython.int, chosen: cython.int) -> cython.bint:
        """Whether the chosen parts come to 0 in a sum, or to 1 in a product."""
        up: cython.longlong = 0 if family == _SUM else 1
        down: cython.longlong = 1
        place: cython.int = first
        while chosen:
            if chosen & 1:
                num: cython.longlong = self.num[self.part[place]]
                den: cython.longlong = self.den[self.part[place]]
                if family == _SUM:
                    up = up * den + (-num if self.is_down[place] else num) * down
                elif self.is_down[place]:
                    up, den = up * den, num
                else:
                    up *= num
                down *= den
            chosen >>= 1
            place += 1
        return up == (0 if family == _SUM else down)

    def has_up(self, first: cython.int, chosen: cython.int) -> cython.bint:
        while not chosen & 1:
            chosen >>= 1
            first += 1
        return not self.is_down[first]

    def set_aside(self, family: cython.int, first: cython.int, chosen: cython.int) -> None:
        """Write the chosen parts down as a spare, and take them off the stack."""
        place: cython.int
        spare: cython.int = self.chain(family, first, chosen)
        if self.size[spare] == 2 and _count(chosen) == 2 and self.inverts[spare]:
            self.family[spare] = _SUM  # x-x and x/x are one idea
        self.write(spare)
        self.write_letter(ord(" "))
        kept: cython.int = first
        for place in range(first, self.parts):
            if not chosen >> (place - first) & 1:
                self.part[kept], self.is_down[kept] = self.part[place], self.is_down[place]
                kept += 1
        self.parts = kept

    def chain(self, family: cython.int, first: cython.int, chosen: cython.int) -> cython.int:
        """The chosen parts, joined as by `chains.chain`."""
        side: cython.int
        turn: cython.int
        count: cython.int = self.parts - first
        has_up: cython.bint = self.has_up(first, chosen)
        joined: cython.int = _GIVEN_UP
        for side in range(2):
            for turn in range(count):
                at: cython.int = count - 1 - turn if family == _SUM else turn
                if chosen >> at & 1 and self.is_down[first + at] == side:
                    part: cython.int = self.part[first + at]
                    inverts: cython.bint = has_up and self.is_down[first + at]
                    joined = part if joined < 0 else self.join(joined, part, family, inverts)
        return joined

    def write(self, node: cython.int) -> None:
        """Add the text of a node, as `Expr.infix` has it."""
        family: cython.int = self.family[node]
        if family == _CARD:
            self.write_number(self.num[node])
            return
        a: cython.int = self.left[node]
        b: cython.int = self.right[node]
        self.write_side(a, is_bracketed=self.family[a] < family)
        if family == _SUM:
            self.write_letter(ord("-") if self.inverts[node] else ord("+"))
        else:
            self.write_letter(ord("/") if self.inverts[node] else ord("*"))
        self.write_side(b, is_bracketed=self.family[b] <= family)

    def write_side(self, node: cython.int, *, is_bracketed: cython.bint) -> None:
        if is_bracketed:
            self.write_letter(ord("("))
        self.write(node)
        if is_bracketed:
            self.write_letter(ord(")"))

    def write_number(self, number: cython.longlong) -> None:
        if number >= 10:
            self.write_number(number // 10)
        self.write_letter(ord("0") + number % 10)

    def write_letter(self, letter: cython.int) -> None:
        self.letters[self.length] = letter
        self.length += 1


@cython.cfunc
@cython.exceptval(check=False)
def _count(chosen: cython.int) -> cython.int:
    return 1 + _count(chosen & (chosen - 1)) if chosen else 0
