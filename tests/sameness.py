"""Which solutions are the same, the slow way: list every tree, and link those one rule apart.

Signs may be moved anywhere, so a tree here holds only sizes: ("-", a, b) is the gap between a and
b. A card keeps its sign as part of its name. A power is (op, base, exponent), where op is "^" or
"^^", with "-" after it if the exponent is negative.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations


def is_card(tree):
    return not isinstance(tree, tuple)


def node(op, a, b):
    """A step, with its sides in a fixed order if their order is no matter."""
    return (op, *sorted([a, b], key=repr)) if op in ("+", "-", "*") else (op, a, b)


def unsigned(expr):
    """The tree for an Expr."""
    if not expr.op:
        return expr.value
    op, left, right = expr.op, expr.left, expr.right
    if op in "+-":
        op = "+" if (left.sign * right.sign >= 0) == (op == "+") else "-"
    elif op not in "*/" and right.sign < 0:
        op += "-"
    return node(op, unsigned(left), unsigned(right))


@cache
def worth(tree):
    """None if it has no value, or if a step is irrational or vast."""
    if is_card(tree):
        return abs(Fraction(tree))
    op, a, b = tree[0], worth(tree[1]), worth(tree[2])
    if a is None or b is None:
        return None
    if op == "/":
        return a / b if b else None
    if op in ("+", "-", "*"):
        return {"+": a + b, "-": abs(a - b), "*": a * b}[op]
    if not b and (not a or op != "^"):
        return None
    return power(a, (1 / b if "^^" in op else b) * (-1 if "-" in op else 1))


def power(base, exponent):
    if base in (0, 1):
        return base if base or exponent > 0 else None
    if abs(exponent.numerator) > 64 or max(base.numerator, base.denominator) > 2**50:
        return None
    root = Fraction(*(round(n ** (1 / exponent.denominator)) for n in base.as_integer_ratio()))
    return root**exponent.numerator if root**exponent.denominator == base else None


@cache
def cards(tree):
    return (tree,) if is_card(tree) else tuple(sorted(cards(tree[1]) + cards(tree[2])))


@cache
def every_tree(hand, ops):
    if len(hand) == 1:
        return set(hand)
    found = set()
    for size in range(1, len(hand)):
        for some in set(combinations(hand, size)):
            rest = list(hand)
            for card in some:
                rest.remove(card)
            for a in every_tree(some, ops):
                found |= {node(op, a, b) for b in every_tree(tuple(rest), ops) for op in ops}
    return {tree for tree in found if worth(tree) is not None}


def places(tree):
    """Each subtree, with a function that puts another in its place."""
    yield tree, lambda new: new
    if not is_card(tree):
        op, a, b = tree
        for part, put in places(a):
            yield part, lambda new, put=put: node(op, put(new), b)
        for part, put in places(b):
            yield part, lambda new, put=put: node(op, a, put(new))


def sides(tree, *ops):
    """The two sides of a step with one of these operations, in each order that it allows."""
    if is_card(tree) or tree[0] not in ops:
        return []
    return [tree[1:], tree[:0:-1]] if tree[0] in ("+", "-", "*") else [tree[1:]]


def signed_terms(tree):
    op, a, b = tree
    if op == "+":
        return [(a, 1), (b, 1)]
    return [(a, 1), (b, -1)] if worth(a) >= worth(b) else [(a, -1), (b, 1)]


def signed_factors(tree):
    return [(tree[1], 1), (tree[2], 1 if tree[0] == "*" else -1)]


def regrouped(tree):
    """For a sum or product of three parts: the parts, each with its direction."""
    for name, ops, split in (("sum", "+-", signed_terms), ("product", "*/", signed_factors)):
        if sides(tree, *ops):
            for (inner, way), other in (split(tree), split(tree)[::-1]):
                if sides(inner, *ops):
                    parts = [other, *((part, way * turn) for part, turn in split(inner))]
                    yield name, tuple(sorted(parts, key=repr))
                    if name == "sum":
                        yield name, tuple(sorted([(part, -way) for part, way in parts], key=repr))


def plain(tree):
    """Without the signs of its cards."""
    return abs(tree) if is_card(tree) else node(tree[0], plain(tree[1]), plain(tree[2]))


def is_twins(tree, op):
    return any(plain(a) == plain(b) for a, b in sides(tree, op))


def spares(tree):
    """(What is left, the spare part), for each side of this step that does nothing."""
    for rest, part in sides(tree, "+", "-"):
        if worth(part) == 0:
            yield rest, part
    for rest, part in sides(tree, "*", "/", "^", "^^"):
        if worth(part) == 1:
            yield rest, part


def marks(tree, ops):
    """Two trees are one rule apart if they share a mark."""
    yield tree
    for part, put in places(tree):
        for parts in regrouped(part):
            yield put(parts)
        for rest, spare in spares(part):
            yield "spare", put(rest), spare
            if is_twins(spare, "-") or is_twins(spare, "/"):
                yield "pairs", put(rest), cards(spare)
        for a, b in sides(part, "+", "-"):
            if worth(a) == 0 or worth(b) == 0:
                yield put(node("+", a, b))
            if worth(a) == worth(b) == 0:
                yield put(node("*", a, b))
        for a, b in sides(part, "/"):
            if worth(part) == 1:
                yield put(node("/", b, a))
        for op in "-/":
            if is_twins(part, op):
                yield put((op, "pairs", cards(part)))
        for a, b in sides(part, "-"):
            if is_twins(a, "/") and is_twins(b, "/"):
                yield put(("-", "pairs", cards(part)))
        for zero, other in sides(part, "*", "/", "^", "^^"):
            if worth(zero) == 0 and worth(put(zero)) is not None:
                yield "absorbed", class_of(put(zero), ops), cards(other)
            if is_twins(zero, "-"):
                yield put(("-", "pairs", cards(part)))
        for base, exponent in sides(part, "^", "^^", "^-", "^^-"):
            if worth(base) == 1:
                yield "absorbed", class_of(put(base), ops), cards(exponent)
                for inner, put_inner in places(base):
                    for one, more in sides(inner, "^", "^^", "^-", "^^-"):
                        if worth(one) == 1:
                            both = tuple(sorted(cards(exponent) + cards(more)))
                            yield "absorbed", class_of(put(put_inner(one)), ops), both
            if worth(exponent) == 0:
                yield put(("x^0", cards(base), exponent))
                for kept, other in sides(base, "+"):
                    if worth(kept):
                        smaller = put(node("^", kept, exponent))
                        yield "absorbed", class_of(smaller, ops), cards(other)
                if worth(base) == 1:
                    yield "spare", put(base), exponent


@cache
def classes(hand, value, ops):
    """For each tree of a hand that is worth so much, the one that stands for its class."""
    leaders = {}

    def leader(mark):
        while leaders.setdefault(mark, mark) != mark:
            leaders[mark] = leaders[leaders[mark]]
            mark = leaders[mark]
        return mark

    trees = [tree for tree in every_tree(hand, ops) if worth(tree) == value]
    for tree in trees:
        for mark in marks(tree, ops):
            leaders[leader(mark)] = leader(tree)
    return {tree: leader(tree) for tree in trees}


ARITHMETIC = ("+", "-", "*", "/")
ADVANCED = (*ARITHMETIC, "^", "^-", "^^", "^^-")


def class_of(tree, ops=ARITHMETIC):
    return classes(cards(tree), worth(tree), ops)[tree]


def has_spare(tree):
    """Whether any tree of its class has a part that does nothing."""
    members = classes(cards(tree), worth(tree), ARITHMETIC)
    same = [other for other in members if members[other] == members[tree]]
    return any(list(spares(part)) for other in same for part, _ in places(other))
