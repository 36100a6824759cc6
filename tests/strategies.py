from fractions import Fraction

from hypothesis import strategies as st

from make24 import Rules

small = st.integers(-3, 9)
fractions = st.builds(Fraction, st.integers(-6, 6), st.integers(1, 4))
edges = st.builds(
    lambda power, step, sign: sign * (2**power + step),
    st.sampled_from([14, 19, 26, 27, 28, 31, 53, 56, 57, 63, 64]),
    st.integers(-2, 2),
    st.sampled_from([1, 1, -1]),
)
numbers = small | fractions | edges | edges.map(lambda edge: Fraction(1, edge))


def hands(most=4):
    kinds = (
        st.integers(0, 3),
        st.integers(1, 13),
        small,
        small | fractions,
        small | edges,
        numbers,
    )
    return st.one_of(st.lists(kind, min_size=1, max_size=most) for kind in kinds)


rules = st.just(Rules()) | st.builds(
    Rules,
    ops=st.just("+-*/") | st.sets(st.sampled_from("+-*/"), min_size=1),
    whole=st.booleans(),
    positive=st.sampled_from([False, False, True]),
    use_all=st.sampled_from([True, True, False]),
)
