import pickle

import pytest

import make24
from make24 import Puzzle, Rules


def test_a_puzzle_is_a_plain_value():
    puzzle = Puzzle((4, 6), 10, Rules("+ -"))
    assert puzzle == pickle.loads(pickle.dumps(puzzle)) == Puzzle((4, 6), 10, Rules("- +"))
    assert len({puzzle, puzzle._replace(target=24), Puzzle((4, 6), 10, Rules("+ -"))}) == 2


def test_the_functions_take_a_puzzle():
    puzzle = Puzzle(("K", 6), 4, Rules("+ -"), "ten")
    assert str(make24.solve(puzzle)) == str(make24.closest(puzzle)) == "10-6"
    assert list(make24.solutions(puzzle)) == [make24.solve(puzzle)]
    assert make24.check("K-6", puzzle) and make24.grade("Answer: K-6", puzzle)
    assert make24.check("K*6", puzzle).reason == "illegal_operation"
    [dealt] = make24.deal(seed=1, target=10)
    assert isinstance(dealt, Puzzle) and make24.check(dealt.solution, dealt)


def test_a_second_target_is_not_ignored():
    with pytest.raises(make24.BadInput, match="its own target"):
        make24.solve(Puzzle((4, 6)), 10)
