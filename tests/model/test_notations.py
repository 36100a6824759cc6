import pickle

from make24 import solve


def test_notations():
    expr = solve("3 3 8 8")
    assert f"{expr:polish}" == "/ 8 - 3 / 8 3"
    assert f"{expr:rpn}" == "8 3 8 3 / - /"
    assert expr._repr_latex_() == r"$\frac{8}{3 - \frac{8}{3}}$"
    assert expr.rounds() == ["8 ÷ 3 = 8/3", "3 - (8/3) = 1/3", "8 ÷ (1/3) = 24"]
    assert str(solve([-3, 0.5], -6)) == "(-3)/(1/2)"
    assert pickle.loads(pickle.dumps(expr)).value == 24
