import pytest

from make24 import check
from make24.model.expression import card
from make24.model.reals import measure


@pytest.mark.parametrize(
    ("answer", "numbers", "target", "reason"),
    [
        ("9^9^9^9", "9 9 9 9", 24, "wrong_value"),
        ("9^9^9^9^9^9^9^9^9^9", "9 " * 10, 24, "wrong_value"),
        ("1^(13^13^13)", "1 13 13 13", 1, "correct"),
        ("4*6*2^^(13^13)", "2 4 6 13 13", 24, "wrong_value"),
        ("23+2^^(13^13^13)", "2 23 13 13 13", 24, "wrong_value"),
        ("24+1/13^13^13", "24 1 13 13 13", 24, "wrong_value"),
        ("9^9^9/9^9^9", "9 " * 6, 1, "correct"),
        ("9^9^9-9^9^9", "9 " * 6, 0, "correct"),
        ("(24^(13^13))^^(13^13)", "24 13 13 13 13", 24, "correct"),
        ("(1-2)^(13^13^13)", "1 2 13 13 13", -1, "correct"),
        ("(1-2)^(12^13^13)", "1 2 12 13 13", 1, "correct"),
        ("(2^(2^^2))^(8^^2)", "2 2 2 8 2", 16, "correct"),
        ("(1+2^^2)*(2^^2-1)", "1 1 2 2 2 2", 1, "correct"),
        ("1/(2^^2-1)-2^^2", "1 1 2 2 2 2", 1, "correct"),
        ("(3+8^^2)^^2-2^^2", "3 8 2 2 2 2", 1, "correct"),
        ("1022117^^2*1009^^2/1013^^2", "1022117 1009 1013 2 2 2", 1009, "correct"),
        ("(1-9)^^3", "1 9 3", -2, "correct"),
        ("(1-9)^(2/3)", "1 9 2 3", 4, "correct"),
        ("(1-5)^^2", "1 5 2", 2, "undefined"),
        ("((1-3)^^2)^4", "1 3 2 4", 4, "undefined"),
        ("(1-2)^(2^^2)", "1 2 2 2", 1, "undefined"),
        ("(3-3)^(2-2)", "3 3 2 2", 1, "undefined"),
        ("(3-3)^(1-2)", "3 3 1 2", 0, "undefined"),
        ("1^^(2-2)", "1 2 2", 1, "undefined"),
        ("1/(8^^2-2*2^^2)", "1 8 2 2 2 2", 1, "undefined"),
        ("2^3^2", "2 3 2", 512, "correct"),
        (r"8\sqrt{9}", "2 8 9", 24, "correct"),
    ],
)
def test_reasoning_about_values(answer, numbers, target, reason):
    assert check(answer, numbers, target, "advanced").reason == reason


def test_a_deep_tower_is_not_measured_at_length(monkeypatch):
    """Found by fuzzing: this took many seconds, all at the highest precision."""
    precisions = []
    context = measure._context
    monkeypatch.setattr(measure, "_context", lambda bits: precisions.append(bits) or context(bits))
    answer = "3/3 = 3333331312^^3333^236333^233333331333^233333^2333333; 8*8"
    assert not check(answer, "3 3 8 8", rules="advanced")
    assert max(precisions) < measure.PRECISIONS[-1]


@pytest.mark.parametrize("times", [6, 9, 12])
def test_the_float_of_a_power_whose_terms_cancel(times):
    for whole, square in ((18, 198), (13, 99), (7, 48), (1, 2)):
        tree = card(whole).join("-", card(square).join("^^", card(2))).join("^", card(times))
        assert float(tree.value) == pytest.approx((whole - square**0.5) ** times, rel=1e-12, abs=0)


def test_the_float_of_a_vast_or_fine_value():
    def value(answer, numbers):
        return check(answer, numbers, 24, "advanced").expr.value

    assert float(value("2^^(3^7^9)", "2 3 7 9")) == 1
    assert float(value("3/6^11^12", "3 6 11 12")) == 0
    for vast in (value("9^9^9", "9 9 9"), value("9^9^9^9", "9 9 9 9")):
        with pytest.raises(OverflowError, match="too vast"):
            float(vast)
