"""Where things stand on a page, and what the page says."""

import re
from fractions import Fraction
from itertools import combinations

import pytest

from make24 import Rules, check
from make24.game.dealing import Dealer
from make24.game.dealt import DealtPuzzle
from make24.game.levels import LEVELS
from make24.game.skills import skill_among
from make24.model.canonical.form import canonical
from make24.worksheet import answers, maths, wording
from make24.worksheet.booklet import Booklet, Sheet, Style
from make24.worksheet.frame import MARGIN
from make24.worksheet.layout import lay_out
from make24.worksheet.shapes import GREY, POINT, Box, Circle, Line, Text, ems

WHOLE = Rules(whole=True)
DEALT = Dealer(7, rules=WHOLE).deal(80)
EXAMPLE = DealtPuzzle((1, 7, 9, 10), rules=WHOLE)
HALF = Fraction(1, 2)
ODD = [
    DealtPuzzle((HALF, -3, Fraction(-3, 4), 12), Fraction(9, 2)),
    DealtPuzzle((HALF, 12)),
    DealtPuzzle((123456789, 987654321, 5, 2), 1111111120),
    DealtPuzzle((10**60, 10**60, 23)),
    DealtPuzzle((25, 50, 75, 100, 3, 6), 952),
    DealtPuzzle(tuple(range(1, 11)), 100),
    DealtPuzzle((HALF, 64, 3, 1), rules=Rules("+ - * / ^ ^^")),
    DealtPuzzle((1, 1, 1, 1)),
]


def laid_out(*sheets, has_decoys=False, **style):
    return lay_out(Booklet(list(sheets), 7, has_decoys=has_decoys), Style(**style))


def shapes(page, kind):
    return [shape for shape in page.shapes if isinstance(shape, kind)]


def words(page):
    return [text.words for text in shapes(page, Text) if text.words]


def numbers(page):
    return [int(word[:-1]) for word in words(page) if re.fullmatch(r"\d+\.", word)]


def pupils(pages):
    return [page for page in pages if "Name" in words(page)]


def writing_lines(page):
    return [line for line in shapes(page, Line) if line.grey == GREY]


def inside(box, page):
    return [
        text
        for text in shapes(page, Text)
        if 0 < text.x - box.x < box.width and 0 < text.y - box.y < box.height
    ]


def bounds(text):
    width = min(text.room, text.size * ems(text.words, bold=text.bold))
    left = text.x - text.align * width
    return left, text.y - 0.7 * text.size, left + width, text.y


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 10, 12, 13, 19, 25, 50])
def test_every_page_is_filled_evenly(count, paper, large_print):
    pages = pupils(laid_out(Sheet(DEALT[:count]), paper=paper, large_print=large_print))
    assert [number for page in pages for number in numbers(page)] == list(range(1, count + 1))
    counts = [len(numbers(page)) for page in pages]
    assert max(counts) - min(counts) <= 1
    for page in pages:
        assert max(line.points[0][1] for line in writing_lines(page)) > page.height - 20
        assert min(card.height for card in shapes(page, Box)) >= (16 if large_print else 11.5)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_twelve_fit_a_page_and_four_get_more_room(paper):
    [twelve], [four] = (pupils(laid_out(Sheet(DEALT[:n]), paper=paper)) for n in (12, 4))
    assert len(writing_lines(twelve)) == 12 * 3
    assert len(writing_lines(four)) >= 4 * 8
    assert shapes(four, Box)[0].height > 1.15 * shapes(twelve, Box)[0].height
    assert len(pupils(laid_out(Sheet(18 * [DealtPuzzle((2, 3, 4))]), paper=paper))) == 1


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("cut_out", [False, True])
def test_no_text_leaves_the_margins_or_meets_another(paper, large_print, cut_out):
    sheets = [Sheet(ODD, 1, "A long name " * 9, ODD[5]), Sheet(DEALT[:14], 200, None, ODD[0])]
    style = {"paper": paper, "large_print": large_print, "cut_out": cut_out}
    for page in laid_out(*sheets, title="W" * 80, has_decoys=True, **style):
        areas = [(*bounds(text), text.words) for text in shapes(page, Text) if text.words]
        for left, top, right, bottom, said in areas:
            assert MARGIN - 0.01 < left < right < page.width - MARGIN + 0.01, said
            assert 10 < top < bottom < page.height - 10, said
        for one, other in combinations(areas, 2):
            across = min(one[2], other[2]) - max(one[0], other[0])
            down = min(one[3], other[3]) - max(one[1], other[1])
            assert min(across, down) < 0.01, (one, other)


def test_large_print_has_large_words():
    page, _ = laid_out(Sheet(DEALT[:4]), large_print=True)
    sizes = [text.size for text in shapes(page, Text) if re.match(r"Use|Name|\d", text.words)]
    assert min(sizes) > 15 * POINT


def test_a_fraction_is_one_card_and_never_a_division():
    sheet, key = laid_out(Sheet([DealtPuzzle((HALF, 12))]))
    card, _ = shapes(sheet, Box)
    top, bottom = inside(card, sheet)
    assert (top.words, bottom.words, top.x) == ("1", "2", pytest.approx(bottom.x))
    assert top.y < bottom.y
    assert "|12 ÷ |1|2| = 24|" in "|".join(words(key))


def written(figure):
    """Raised text is shown in braces, and a stroke as a bar."""
    return "".join(
        "|" if isinstance(part, Line) else f"{{{part.words}}}" if part.y < -0.2 else part.words
        for part in figure.shapes
    )


@pytest.mark.parametrize(
    ("answer", "hand", "line", "steps"),
    [
        ("(9^^2-(-3))*2^2", "9 2 -3 2 2", "({2}|9 − (−3)) × 2{2}",
         ["{2}|9 = 3", "3 − (−3) = 6", "2{2} = 4", "6 × 4 = 24"]),
        ("(1-6)^(1+1)-1", "1 6 1 1 1", "(1 − 6){1 + 1} − 1",
         ["1 − 6 = −5", "1 + 1 = 2", "(−5){2} = 25", "25 − 1 = 24"]),
        ("(24^^2)^2", "24 2 2", "({2}|24){2}", ["{2}|24 = 4.898…", "(4.898…){2} = 24"]),
        ("(24^30)^^30", "24 30 30", "{30}|24{30}", ["24{30}", "{30}|(24{30}) = 24"]),
        ("8/(3-8/3)", "3 3 8 8", "8 ÷ (3 − 8 ÷ 3)",
         ["8 ÷ 3 = {8}3|", "3 − {8}3| = {1}3|", "8 ÷ {1}3| = 24"]),
        ("(1/2)^(-3)*3", "1/2 -3 3", "({1}2|){(−3)} × 3", ["({1}2|){(−3)} = 8", "8 × 3 = 24"]),
    ],
)  # fmt: skip
def test_maths_is_written_as_at_school(answer, hand, line, steps):
    solution = check(answer, hand, rules="advanced").expr
    assert written(maths.equation(solution, 24)) == f"{line} = 24"
    assert list(map(written, maths.steps(solution))) == steps


def test_the_example_is_worked_out_on_the_first_page_only():
    first, second = pupils(laid_out(Sheet(DEALT[:20], example=EXAMPLE)))
    answer, *_ = (word for word in reversed(words(first)) if word.endswith(" = 24"))
    assert check(answer, EXAMPLE.numbers)
    assert {"Example", "10 − 7 = 3", "9 − 1 = 8"} <= set(words(first))
    assert not any("=" in word for word in words(second))


@pytest.mark.parametrize("cut_out", [False, True])
def test_hidden_levels_are_on_no_page_of_a_pupil(cut_out):
    sheets = Sheet(DEALT[:5], 1, "easy"), Sheet(DEALT[5:10], 1, "Top set")
    secret = re.compile("|".join([*LEVELS, "Top set"]))
    pages = laid_out(*sheets, show_levels=False, cut_out=cut_out)
    if not cut_out:
        key = pages.pop()
        assert "Group B · Top set · Version 1" in words(key)
        assert len(shapes(key, Circle)) == 4 * (10 + len(LEVELS))
    assert "Group B · Version 1" in words(pages[-1])
    for page in pages:
        assert not shapes(page, Circle)
        assert not any(map(secret.search, words(page)))
    shown = laid_out(*sheets, cut_out=cut_out)[1]
    assert shapes(shown, Circle)
    assert any(map(secret.search, words(shown)))


def test_a_groups_own_name_stays_unless_it_tells_a_level():
    for name, shown in (("Richard's table", "Richard's table"), ("Red (Hard)", "Group A")):
        assert shown in words(laid_out(Sheet(DEALT[:2], group=name), show_levels=False)[0])


def test_no_dots_give_a_decoy_away():
    sheet, key = laid_out(Sheet([EXAMPLE, DealtPuzzle((1, 1, 1, 1))]), has_decoys=True)
    assert not shapes(sheet, Circle)
    assert words(key).count("No solution") == 1


@pytest.mark.parametrize(
    ("hand", "count", "remark"),
    [((3, 3, 8, 8), 1, ""), ((2, 4, 8, 10), 3, "There are more."), ((2, 6, 6, 10), 3, "")],
)
def test_the_key_lists_up_to_three_answers(hand, count, remark):
    _, key = laid_out(Sheet([DealtPuzzle(hand)]))
    listed = [word for word in words(key) if len(re.findall(r"\d+", word)) == 5]
    assert len(set(listed)) == count
    assert all(check(answer, hand) for answer in listed)
    assert ("There are more." in words(key)) == bool(remark)
    assert any(word.startswith("Other answers count") for word in words(key))


def test_the_key_has_an_answer_within_each_puzzles_skill():
    for puzzle in Dealer(1).deal(566):
        solutions, _ = answers.answers(puzzle)
        assert skill_among(solutions) == puzzle.skill
        assert len(set(map(canonical, solutions))) == len(solutions)
        if puzzle.skill in ("add", "subtract"):
            assert skill_among(solutions[:1]) == puzzle.skill


def test_a_search_that_is_cut_short_still_gives_an_answer(monkeypatch):
    monkeypatch.setattr("make24.game.recap.MAX_TICKS", 0)
    puzzle = DealtPuzzle((2, 3, 5, 7, 9), 997, Rules("+ - * / ^ ^^"))
    solutions, remark = answers.answers(puzzle)
    assert check(str(solutions[0]), puzzle.numbers, target=997, rules=puzzle.rules)
    assert remark == "There may be more."


def test_keys_share_a_page_and_only_a_long_one_is_split():
    sheets = [Sheet(DEALT[10 * n : 10 * n + 10], n + 1) for n in range(7)]
    keys = laid_out(*sheets)[7:]
    assert [numbers(key) for key in keys] == [n * list(range(1, 11)) for n in (3, 3, 1)]
    keys = [page for page in laid_out(Sheet(DEALT[:50], 1)) if "Answer key" in words(page)]
    assert [number for key in keys for number in numbers(key)] == list(range(1, 51))
    assert ["Version 1" in words(key) for key in keys] == [True, True]


@pytest.mark.parametrize(("paper", "large_print"), [("a4", False), ("letter", True)])
def test_the_answers_of_a_cut_out_card_are_behind_it(paper, large_print):
    pages = laid_out(Sheet(DEALT[:14]), cut_out=True, paper=paper, large_print=large_print)
    checked = 0
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        assert any("long edge" in word for word in words(front))
        guides = [line.points for line in shapes(front, Line) if line.dashed]
        xs = sorted(start[0] for start, end in guides if start[0] == end[0])
        ys = sorted(start[1] for start, end in guides if start[1] == end[1])

        def card_at(x, y, xs=xs, ys=ys):
            return sum(edge < x for edge in xs), sum(edge < y for edge in ys)

        hands = {}
        for box in shapes(front, Box):
            [label] = (text.words for text in inside(box, front) if text.bold)
            hands.setdefault(card_at(box.x, box.y), []).append(label)
        for text in shapes(back, Text):
            if "=" in text.words:
                assert check(text.words, hands[card_at(back.width - text.x, text.y)])
                checked += text.bold
    assert checked == 14


def test_the_instructions_state_the_rules():
    def instructions(*puzzles, **notes):
        sheet = Sheet(list(puzzles))
        return wording.instructions(sheet, Booklet([sheet], 7, **notes))

    assert instructions(EXAMPLE) == [
        "Use each card once, with  +  −  ×  ÷  and brackets, to make 24. No fractions are needed."
    ]
    rules = Rules("+ ^^", use_all=False)
    puzzles = [DealtPuzzle((1, 2), target, rules, "ten") for target in (1, 5)]
    assert instructions(*puzzles, has_faces=True, has_decoys=True) == [
        "Use each card at most once, with  +  ⁿ√a  and brackets, to make the target. "
        "You may need fractions.",
        "The raised number n must come from your cards too. A is 1; J, Q and K are 10. "
        "Some have no solution!",
    ]
    added, taken = DealtPuzzle((6, 6, 6, 6)), DealtPuzzle((9, 9, 9, 3))
    assert instructions(added)[0].endswith("24. Adding is enough.")
    assert instructions(added, taken)[0].endswith("24. Adding and taking away are enough.")
    assert "enough" not in instructions(added, EXAMPLE)[0]
    assert "No fractions" not in instructions(DealtPuzzle((HALF, 12), rules=WHOLE))[0]
    assert "You may need fractions." in instructions(DealtPuzzle((HALF, 12)))[0]
    assert "No fractions" not in instructions(EXAMPLE, DealtPuzzle((3, 3, 8, 8)))[0]
