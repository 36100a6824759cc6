"""Which language is spoken, and that no English is left in Chinese."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import make24
from make24.game.levels import LEVELS
from make24.game.skills import SKILLS
from make24.messages import catalogue, language_for, names, sentences, speaking, text
from make24.model.operators import OPERATORS
from make24.model.rules import PRESETS


@pytest.mark.parametrize(
    ("tags", "language"),
    [
        *((tags, "zh") for tags in ("zh", "zh_CN.UTF-8", "ZH-Hans-CN", "fr:zh_CN:en", "zh_TW")),
        *((tags, "en") for tags in (None, "", "C", "*", "fr_FR", "zhx", "en_US:zh")),
        ("fr, zh-CN;q=0.8, en;q=0.7", "zh"),
        ("en;q=0.5, zh ; q=0.9", "zh"),
        ("en-GB,en;q=0.9,zh;q=0.8", "en"),
        ("zh;q=0", "en"),
        (";;,q=,zh;q=x", "zh"),
    ],
)
def test_the_best_language_is_picked(tags, language):
    assert language_for(tags) == language


def test_a_language_holds_only_in_its_block_and_thread():
    verdict = make24.check("(7+5)*3", [1, 3, 5, 7])
    with ThreadPoolExecutor(1) as other:
        other.submit(int).result()  # it is running before the block begins
        with speaking("zh"):
            assert str(verdict) == "还有 1 没有用。"
            assert other.submit(str, verdict).result() == "You still have to use 1."
    assert str(verdict) == "You still have to use 1."


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="'fr' is not one of"), speaking("fr"):
        pass


def test_a_missing_sentence_is_said_in_english(monkeypatch, request):
    monkeypatch.delitem(catalogue("zh"), "game.dead_end_other")
    sentences._template.cache_clear()
    request.addfinalizer(sentences._template.cache_clear)
    with speaking("zh"):
        assert text("game.dead_end", count=1) == "This is a dead end. Undo your last move."


def test_everything_that_data_names_has_a_display_name():
    assert (list(names.LEVEL_NAMES), list(names.SKILL_NAMES)) == (list(LEVELS), list(SKILLS))
    assert list(names.PRESET_NAMES) == list(PRESETS)
    assert list(names.OPERATION_NAMES) == [operator.name for operator in OPERATORS.values()]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("3^3+8+8", "按现在的规则，不能用乘方（^）。"),
        ("3+*8", "看不懂“3+”后面的“*8”：它前面少了一个数。"),
        ("3+9", "没有 9 可以用。还有 3、8 和 8 没有用。"),
        ("8/(3-3)+8", "8 ÷ 0 没有意义：0 不能作除数。"),
    ],
)
def test_words_inside_a_verdict_are_chinese_too(answer, said):
    with speaking("zh"):
        assert str(make24.check(answer, [3, 3, 8, 8])) == said


def test_findings_and_shortages_have_no_english():
    with pytest.raises(make24.BadInput) as caught:
        make24.deal(500, level="expert", skill="add")
    findings = make24.study(cards=range(1, 10), unique=True).findings(24)
    with speaking("zh"):
        said = "".join(map(str, [caught.value, *findings]))
    assert "难度为“挑战”的“加法”题" in said and "排第" in said
    assert not re.search("[A-Za-z]", said)
