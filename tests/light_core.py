"""What must work with nothing but the standard library. It is run as a program."""

import importlib.util

import make24
from make24.grading.rewards import Reward, compute_score, reward

assert not any(map(importlib.util.find_spec, ["cython", "click", "numpy", "mpmath"]))
assert str(make24.solve("3 3 8 8")) == "8/(3-8/3)"
assert str(make24.solve("1 1 2 5", rules="advanced")) == "1*(5^2-1)"
assert len(list(make24.solutions("2 4 8 10"))) == 11
assert make24.closest("1 1 1 9").value == 27
assert make24.check("4x5=20+8=28-4=24", "4 4 5 8")
assert make24.check("no solution", "1 1 1 1")
assert make24.grade(r"So $\boxed{\frac{48}{2}}$.", [2, 48])
assert make24.difficulty("3 3 8 8") > make24.difficulty("1 1 4 6")
assert [puzzle.level for puzzle in make24.deal(2, seed=1, level="hard")] == ["hard", "hard"]
assert reward(completions=["<answer>4+6</answer>"], nums=[[4, 6]], goal=[10]) == [1]
assert compute_score("", "<answer>4*6</answer>", {"numbers": [4, 6]}) == 1
try:
    Reward("advanced")
except ModuleNotFoundError as error:
    assert error.name == "mpmath"
else:
    raise AssertionError("a reward with powers was made without mpmath")
print("the core works by itself")
