"""The rules for the same solution, as small changes to an expression, applied at random."""

from contextlib import suppress


def random_tree(cards, draw):
    table = list(cards)
    while len(table) > 1:
        draw.shuffle(table)
        with suppress(ArithmeticError):
            table[:2] = [table[0].join(draw.choice("+-*/"), table[1])]
    return table[0]


def places(tree):
    """Each subtree, with a function that puts another in its place."""
    yield tree, lambda new: new
    if tree.op:
        for part, put in places(tree.left):
            yield part, lambda new, put=put: put(new).join(tree.op, tree.right)
        for part, put in places(tree.right):
            yield part, lambda new, put=put: tree.left.join(tree.op, put(new))


def regrouped(step):
    """(a?b)?c as (a?c)?b or a?(b?c), a?(b?c) as (a?b)?c, and a?b as b?a."""
    up, down = "+-" if step.op in "+-" else "*/"
    left, right = step.left, step.right
    if step.op == up:
        yield lambda: right.join(up, left)
    if left.op in (up, down):
        inner = up if left.op == step.op else down
        yield lambda: left.left.join(step.op, right).join(left.op, left.right)
        yield lambda: left.left.join(left.op, left.right.join(inner, right))
    if right.op in (up, down):
        outer = up if right.op == step.op else down
        yield lambda: left.join(step.op, right.left).join(outer, right.right)


def signs_moved(step):
    left, right = step.left, step.right
    if right.op == "-":
        turned = right.right.join("-", right.left)
        if step.op in "+-":
            yield lambda: left.join("-" if step.op == "+" else "+", turned)
        elif left.op == "-":
            yield lambda: left.right.join("-", left.left).join(step.op, turned)


def spare_moved(step, put, draw):
    """The whole tree, with the right side of this step elsewhere if it does nothing."""
    spare = step.right
    if spare.value == (0 if step.op in "+-" else 1):
        if spare.op in ("-", "/") and spare.left == spare.right and spare.left.sign:
            spare = spare.left.join(draw.choice("-/"), spare.right)
        part, put_part = draw.choice(list(places(put(step.left))))
        yield lambda: put_part(part.join(draw.choice("*/" if spare.sign else "+-"), spare))


def leaves(tree):
    return [part for part, _ in places(tree) if not part.op]


def rejoined(step, draw):
    if step.op in "*/" and step.left.value == 0:
        yield lambda: step.left.join(draw.choice("*/"), random_tree(leaves(step.right), draw))
    if step.op == "/" and step.value == 1:
        yield lambda: step.right.join("/", step.left)


def rewritten(tree, draw):
    """The tree after one rule, or itself if the rule that was drawn would divide by zero."""
    changes = [lambda: tree]
    for step, put in places(tree):
        if step.op:
            for change in (*regrouped(step), *signs_moved(step), *rejoined(step, draw)):
                changes.append(lambda put=put, change=change: put(change()))
            changes += spare_moved(step, put, draw)
    with suppress(ArithmeticError):
        return draw.choice(changes)()
    return tree
