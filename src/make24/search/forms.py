# cython: language_level=3, cdivision=True, wraparound=False
"""One form for all the expressions that are the same solution. It is also the tidiest of them.

A sum is flattened into its terms and a product into its factors, signs are moved outward, and the
parts are put in order. A part worth 0 in a sum, or worth 1 in a product, is *spare*: it is taken
out, and put back at the very end. docs/rules.md gives each rule with an example.
"""

from __future__ import annotations

import cython

from make24.errors import Undecided, Undefined
from make24.expr import Expr
from make24.rules import OPERATORS

_SUM = cython.declare(cython.int, OPERATORS["+"].binding)
_PRODUCT = cython.declare(cython.int, OPERATORS["*"].binding)


def canonical(expr: Expr, keep_spares: cython.bint = True) -> Expr:
    """The form shared by every expression that is the same solution as this one."""
    try:
        spares: Spares = _no_spares()
        form: Expr = _core(expr, spares)
        if keep_spares and (spares.ones or spares.zeros or spares.absorbed):
            form = _with_spares(form, spares)
        for _ in range(expr.size):
            if not (spares.tangled and keep_spares):
                break
            # Put back, a spare of many cards may cancel in a simpler way.
            spares, before = _no_spares(), form
            form = _with_spares(_core(form, spares), spares)
            spares.tangled &= form.infix() != before.infix()
        return form if form.sign == expr.sign else _with_sign(form, expr.sign) or leaning(expr)
    except (Undefined, Undecided):  # regrouping a power can lead to a step that cannot be taken
        return leaning(expr)


def leaning(expr: Expr) -> Expr:
    """The same operations, with no brackets round the right side of a + or a * that can go."""
    if not expr.op:
        return expr
    right: Expr = expr.right
    if expr.op in "+*" and right.binding == expr.binding:
        if expr.left.binding != expr.binding:  # a swap changes no step
            return leaning(right).join(expr.op, leaning(expr.left))
        return leaning(expr.left.join(expr.op, right.left).join(right.op, right.right))
    return leaning(expr.left).join(expr.op, leaning(right))


@cython.final
@cython.no_gc
@cython.freelist(4)
@cython.cclass
class Spares:
    ones: list[Expr]
    zeros: list[Expr]
    absorbed: list[Expr]  # cards multiplied by zero
    tangled: cython.bint


@cython.cfunc
def _no_spares() -> Spares:
    spares: Spares = Spares.__new__(Spares)
    spares.ones, spares.zeros, spares.absorbed, spares.tangled = [], [], [], False
    return spares


@cython.cfunc
def _core(expr: Expr, spares: Spares) -> Expr:
    """The form of an expression less its spare parts. Its sign may be the opposite one."""
    if not expr.op:
        return expr
    family: cython.int = expr.binding
    if family != _SUM and not expr.sign:
        return _zero_factor(expr, spares)
    if family != _SUM and family != _PRODUCT:
        return _power(expr, spares)
    if expr.positive and _is_pair(expr.left, expr.right, family):  # most are, and need no lists
        a: Expr = _core(expr.left, spares)
        b: Expr = _core(expr.right, spares)
        if (expr.op == "+" and _before(a, b)) or (expr.op == "*" and _before(b, a)):
            a, b = b, a
        if a is not expr.left or b is not expr.right:
            expr = a.join(expr.op, b)
        if _is_pair(a, b, family):
            return expr
    # Each part is a term to add or a factor to multiply by (up), or the opposite (down).
    ups: list[Expr] = []
    downs: list[Expr] = []
    if family == _SUM and expr.sign < 0:
        _gather(expr, family, downs, ups, spares)
    else:
        _gather(expr, family, ups, downs, spares)
    while _take_spare(family, ups, downs, spares):
        pass
    if family == _SUM and not expr.sign and _leads(downs, ups):
        ups, downs = downs, ups
    return _chain(family, ups, downs)


@cython.cfunc
def _is_pair(a: Expr, b: Expr, family: cython.int) -> cython.bint:
    """Whether two positive parts are all there is to a sum or product, and neither is spare."""
    if a.binding == family or b.binding == family:
        return False
    return family == _SUM or not (a.is_one() or b.is_one())


@cython.cfunc
def _gather(
    expr: Expr, family: cython.int, ups: list[Expr], downs: list[Expr], spares: Spares | None
) -> cython.int:
    if expr.binding == family:
        _gather(expr.left, family, ups, downs, spares)
        if expr.op == "+" or expr.op == "*":
            _gather(expr.right, family, ups, downs, spares)
        else:
            _gather(expr.right, family, downs, ups, spares)
    elif spares is not None and expr.op:
        part: Expr = _core(expr, spares)  # without its spares, it may turn out to be of the family
        if family == _SUM and part.sign != expr.sign:
            ups, downs = downs, ups
        _gather(part, family, ups, downs, None)
    else:
        _insert(ups, expr)
    return 0


@cython.cfunc
def _insert(parts: list[Expr], part: Expr) -> cython.int:
    place: cython.Py_ssize_t = len(parts)
    parts.append(part)
    while place and _before(part, parts[place - 1]):
        parts[place] = parts[place - 1]
        place -= 1
    parts[place] = part
    return 0


@cython.cfunc
def _before(a: Expr, b: Expr) -> cython.bint:
    """The order of parts: by size, then with fewer cards first, then by text."""
    if abs(a.near) != abs(b.near):
        return abs(a.near) < abs(b.near)
    return a.size < b.size if a.size != b.size else a.infix() < b.infix()


@cython.cfunc
def _leads(parts: list[Expr], others: list[Expr]) -> cython.bint:
    """For two sides that balance: whether `parts` is the one to write first."""
    if not parts or not others:
        return not others
    return _before(_chain(_SUM, others, []), _chain(_SUM, parts, []))


@cython.cfunc
def _chain(family: cython.int, ups: list[Expr], downs: list[Expr]) -> Expr:
    """The parts joined from the left, ups first, so that no step is a needless fraction or debt."""
    index: cython.Py_ssize_t
    if not ups:
        ups, downs = downs, ups
    last: cython.Py_ssize_t = len(ups) - 1
    is_sum: cython.bint = family == _SUM  # sums read best from large to small, products the reverse
    chain: Expr = ups[last if is_sum else 0]
    for index in range(1, last + 1):
        chain = chain.join("+" if is_sum else "*", ups[last - index if is_sum else index])
    last = len(downs) - 1
    for index in range(last + 1):
        chain = chain.join("-" if is_sum else "/", downs[last - index if is_sum else index])
    return chain


@cython.cfunc
def _take_spare(
    family: cython.int, ups: list[Expr], downs: list[Expr], spares: Spares
) -> cython.bint:
    """Take out the fewest parts that cancel, if some do and others are left."""
    up_count: cython.int = len(ups)
    count: cython.int = up_count + len(downs)
    is_sum: cython.bint = family == _SUM
    size: cython.int
    index: cython.int
    part: Expr
    for size in range(1, count):
        chosen: cython.int = (1 << size) - 1
        while chosen < 1 << count:
            # A rough total rules most choices out. One that is infinite or nan rules nothing out.
            up: cython.double = 0 if is_sum else 1
            down: cython.double = up
            scale: cython.double = 0
            for index in range(count):
                if chosen >> index & 1:
                    part = ups[index] if index < up_count else downs[index - up_count]
                    if index < up_count:
                        up = up + part.near if is_sum else up * abs(part.near)
                    else:
                        down = down + part.near if is_sum else down * abs(part.near)
                    scale += abs(part.near)
            if not abs(up - down) > 1e-13 * (scale if is_sum else up + down) and _set_aside(
                family, ups, downs, chosen, spares
            ):
                return True
            low: cython.int = chosen & -chosen  # on to the next number with as many bits set
            chosen = (chosen + low) | ((chosen + low) ^ chosen) // low >> 2
    return False


@cython.cfunc
def _set_aside(
    family: cython.int, ups: list[Expr], downs: list[Expr], chosen: cython.int, spares: Spares
) -> cython.bint:
    up_count: cython.int = len(ups)
    down_count: cython.int = len(downs)
    first = [ups[index] for index in range(up_count) if chosen >> index & 1]
    second = [downs[index] for index in range(down_count) if chosen >> (up_count + index) & 1]
    if family == _PRODUCT and len(first) == up_count and len(second) < down_count:
        return False  # 1/x has no other way to be written
    if _leads(second, first):
        first, second = second, first
    spare: Expr = _chain(family, first, second)
    if spare.sign if family == _SUM else not spare.is_one():
        return False
    ups[:] = [ups[index] for index in range(up_count) if not chosen >> index & 1]
    downs[:] = [downs[index] for index in range(down_count) if not chosen >> (up_count + index) & 1]
    if len(first) == 1 and first == second:  # x-x and x/x are one idea, whatever x is made of
        twin: Expr
        for twin in _absorb(first[0], []):
            _insert(spares.zeros, twin.join("-", twin))
    else:
        _insert(spares.zeros if family == _SUM else spares.ones, spare)
        spares.tangled |= spare.size > 2
    return True


@cython.cfunc
def _with_spares(form: Expr, spares: Spares) -> Expr:
    part: Expr
    if spares.absorbed and not _released(spares):  # one zero absorbs everything that is spare
        if not form.sign:
            _insert(spares.zeros, form)
        zero: Expr = spares.zeros[0]
        for part in spares.ones + spares.zeros[1:]:
            _absorb(part, spares.absorbed)
            spares.tangled = True
        for part in spares.absorbed:
            zero = zero.join("*", part)
        return form.join("+", zero) if form.sign else zero
    zeros: list[Expr] = []
    for part in spares.zeros:
        if part.size == 2 and part.left.is_one():  # 1-1 is the same idea as *1*1
            spares.ones += [part.left, part.right]
        else:
            zeros.append(part)
    if spares.ones:
        ups: list[Expr] = []
        downs: list[Expr] = []
        _gather(form, _PRODUCT, ups, downs, None)
        for part in spares.ones:
            _gather(part, _PRODUCT, ups, downs, None)
        form = _chain(_PRODUCT, ups, downs)
    for part in zeros:
        form = _added(form, part)
    return form


@cython.cfunc
def _released(spares: Spares) -> cython.bint:
    """If the absorbed cards are only ones and pairs, they are spare without any zero."""
    cards: list[Expr] = [card for card in spares.absorbed if not card.is_one()]
    if cards[::2] != cards[1::2]:
        return False
    del cards[::2]
    spares.ones += [card for card in spares.absorbed if card.is_one()]
    twin: Expr
    for twin in cards:
        _insert(spares.zeros, twin.join("-", twin))
    return True


@cython.cfunc
def _added(total: Expr, part: Expr) -> Expr:
    if part.binding == _SUM:
        return _added(total, part.left).join(part.op, part.right)
    return total.join("+", part)


@cython.cfunc
def _zero_factor(expr: Expr, spares: Spares) -> Expr:
    """The zero in a product or power worth zero. How the other cards are joined is no matter."""
    zero, other = expr.left, expr.right
    if zero.sign or (
        not other.sign and _before(_core(other, _no_spares()), _core(zero, _no_spares()))
    ):
        zero, other = other, zero
    if other.is_one():
        _spare_one(other, spares)
    else:
        _absorb(other, spares.absorbed)
    return _core(zero, spares)


@cython.cfunc
def _spare_one(one: Expr, spares: Spares) -> cython.int:
    spares.tangled |= one.size > 1
    return _insert(spares.ones, _core(one, spares))


@cython.cfunc
def _absorb(expr: Expr, cards: list[Expr]) -> list[Expr]:
    if expr.op:
        return _absorb(expr.right, _absorb(expr.left, cards))
    _insert(cards, expr)
    return cards


@cython.cfunc
def _power(expr: Expr, spares: Spares) -> Expr:
    base, exponent = expr.left, expr.right
    if base.is_one() and base.sign > 0:
        return _exactly(base, spares).join("^", _chain(_SUM, _absorb(exponent, []), []))
    if exponent.is_one() and exponent.sign > 0:
        _spare_one(exponent, spares)
        return _core(base, spares)
    if not exponent.sign:
        return _chain(_SUM, _absorb(base, []), []).join("^", canonical(exponent))
    return _exactly(base, spares).join(expr.op, _exactly(exponent, spares))


@cython.cfunc
def _exactly(expr: Expr, spares: Spares) -> Expr:
    """The core of a base or an exponent, whose sign matters."""
    if _with_sign(_core(expr, _no_spares()), expr.sign) is None:
        return canonical(expr)
    return _with_sign(_core(expr, spares), expr.sign) or expr


@cython.cfunc
def _with_sign(form: Expr, sign: cython.int) -> Expr | None:
    """The form or its opposite, made by turning a difference round. None if there is none."""
    if form.sign == sign:
        return form
    if form.op == "-":
        return form.right.join("-", form.left)
    if form.op not in ("+", "*", "/"):
        return None
    left = _with_sign(form.left, -form.left.sign)
    if left is not None:
        return left.join("-" if form.op == "+" else form.op, form.right)
    right = _with_sign(form.right, -form.right.sign)
    if right is None:
        return None
    return right.join("-", form.left) if form.op == "+" else form.left.join(form.op, right)
