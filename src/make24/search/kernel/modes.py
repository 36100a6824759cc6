# cython: language_level=3
# Compiled so that the kernel can read a mode without Python's lock.
"""What a search is asked for, beyond what the rules say."""

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]


@cython.cclass
class Mode:
    """An immutable value.

    whole: only solutions in whole steps, whatever the rules allow.
    hurried: give up early, and never turn to the exact search. Finding none then proves nothing.
    every_way: note every way in which a value is made, and not just the first.
    skips_repeats: pass over a tree that is plainly the same solution as another.
    natural_cards: no card is negative or a fraction, so even whole steps can be regrouped.
    """

    def __init__(
        self,
        *,
        whole: bool = False,
        hurried: bool = False,
        every_way: bool = False,
        skips_repeats: bool = False,
        natural_cards: bool = False,
    ) -> None:
        self.whole, self.hurried, self.natural_cards = whole, hurried, natural_cards
        self.every_way, self.skips_repeats = every_way, skips_repeats


ANY_TREE = Mode()
WHOLE_TREE = Mode(whole=True)
WHOLE_TREE_IF_QUICK = Mode(whole=True, hurried=True)
EVERY_SOLUTION = Mode(every_way=True, skips_repeats=True)
EVERY_TREE = Mode(every_way=True)
