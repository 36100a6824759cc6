from collections import Counter
from itertools import combinations

import pytest

from make24 import BadInput, Puzzle, Rules
from make24.game.dealing import Dealer
from make24.game.levels import LEVELS
from make24.game.skills import SKILLS
from make24.worksheet.examples import identity
from make24.worksheet.groups import Group, read_group
from make24.worksheet.own_hands import own_booklet
from make24.worksheet.sheets import Worksheet, sharing_note


def booklet(dealer=None, **options):
    return Worksheet(dealer or Dealer(1), prefer_whole=True, **options).booklet()


def hands(sheet):
    return list(map(identity, sheet.puzzles))


def rises(sheet):
    real = [puzzle for puzzle in sheet.puzzles if puzzle.level]
    tiers = [(list(SKILLS).index(p.skill), list(LEVELS).index(p.level)) for p in real]
    return tiers == sorted(tiers)


def test_versions_share_nothing_rise_and_are_equally_hard():
    made = booklet(versions=30)
    assert len(set(map(identity, made.puzzles))) == 300
    assert sharing_note(made) is None
    assert all(map(rises, made.sheets))
    levels = [sum(list(LEVELS).index(p.level) for p in sheet.puzzles) for sheet in made.sheets]
    assert max(levels) - min(levels) <= 2
    for skill in SKILLS:
        counts = [sum(p.skill == skill for p in sheet.puzzles) for sheet in made.sheets]
        assert max(counts) - min(counts) <= 2


@pytest.mark.parametrize(
    ("dealer", "options"),
    [
        (Dealer(1, unique=True), {"count": 50}),
        (Dealer(1), {"skill": "add"}),
        (Dealer(1, size=3), {}),
        (Dealer(1, rules=Rules("+ -")), {"level": "easy"}),
    ],
)
def test_a_small_pool_is_shared_evenly(dealer, options):
    made = booklet(dealer, versions=30, **options)
    sheets, count = list(map(hands, made.sheets)), options.get("count", 10)
    assert {len(set(sheet)) for sheet in sheets} == {count}
    assert len(set(map(tuple, sheets))) == 30
    uses = Counter(map(identity, made.puzzles)).values()
    assert max(uses) - min(uses) <= 1
    in_common = [len(set(a) & set(b)) for a, b in combinations(sheets, 2)]
    assert max(in_common) <= sum(in_common) / len(in_common) + 3
    assert all(map(rises, made.sheets))
    assert f"share at most {max(in_common)}" in str(sharing_note(made))


def test_a_shared_puzzle_changes_its_place():
    made = booklet(skill="multiply", level="easy", count=20, versions=8)
    assert sharing_note(made)
    assert len({pair for sheet in made.sheets for pair in enumerate(hands(sheet))}) == 160


def test_decoys_are_not_shared_either():
    made = booklet(versions=8, unsolvable=0.3)
    assert {sum(p.solution is None for p in sheet.puzzles) for sheet in made.sheets} == {3}
    assert len(set(map(identity, made.puzzles))) == 80
    assert all(map(rises, made.sheets))


def test_groups_have_their_own_puzzles():
    texts = ["Blue: add", "Year 5: Red: Brackets, HARD", "fractions", "Green: add"]
    made = booklet(groups=list(map(read_group, texts)), count=5, versions=2)
    assert [(s.group, s.version, {p.skill for p in s.puzzles}) for s in made.sheets[::2]] == [
        ("Blue", 1, {"add"}),
        ("Year 5: Red", 1, {"brackets"}),
        ("fractions", 1, {"fractions"}),
        ("Green", 1, {"add"}),
    ]
    assert {puzzle.level for puzzle in made.sheets[2].puzzles} == {"hard"}
    assert [s.puzzles[0].rules.whole for s in made.sheets[::2]] == [True, True, False, True]
    assert sharing_note(made) is None


@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        (["Blue"], {}, "not a skill or a level"),
        (["Blue: add divide"], {}, "one skill and one level"),
        (["A: add", "A: divide"], {}, "two groups are called"),
        ([""], {}, "needs a name"),
        (["A: add"], {"skill": "divide"}, "would not be used"),
        (["A: subtract"], {"count": 17}, "for the group .A., there are only 16"),
        ([], {"level": "easy", "unsolvable": 1}, "none can have a skill or a level"),
    ],
)
def test_groups_that_cannot_be_made(texts, options, cause):
    with pytest.raises(BadInput, match=cause):
        booklet(groups=list(map(read_group, texts)), **options)


@pytest.mark.parametrize("options", [{}, {"groups": [Group("A", "add")], "count": 41}])
def test_an_example_has_the_lowest_skill_and_is_on_no_sheet(options):
    made = booklet(versions=3, example=True, **options)
    for sheet in made.sheets:
        assert sheet.example.skill == sheet.puzzles[0].skill
        assert identity(sheet.example) not in map(identity, made.puzzles)


def own(*numbers, versions=1, rules=None):
    rows = [
        (f"line {n}", Puzzle(hand, rules=rules or Rules())) for n, hand in enumerate(numbers, 1)
    ]
    return own_booklet(rows, versions, example=True, prefer_whole=True)


def test_own_hands_keep_their_order_and_then_take_every_place():
    given = [(4, 7, 8, 8), (6, 6, 6, 6), (1, 2, 3, 4), (4, 6), (2, 3, 4)]
    made, notes = own(*given, versions=5)
    assert [puzzle.numbers for puzzle in made.sheets[0].puzzles] == given
    assert len({pair for sheet in made.sheets for pair in enumerate(hands(sheet))}) == 25
    assert (notes, made.has_decoys, made.puzzles[0].rules.whole) == ([], False, True)
    assert made.sheets[0].example.skill == "add"


def test_own_hands_that_need_a_word_are_named_and_kept():
    made, notes = own((3, 3, 8, 8), (1, 1, 1, 1))
    assert [str(note).partition(".")[0] for note in notes] == [
        "line 1: 3 3 8 8 cannot make 24 in whole steps",
        "line 2: 1 1 1 1 cannot make 24",
    ]
    assert [puzzle.skill for puzzle in made.puzzles] == ["fractions", None]
    assert made.has_decoys
    made, [note] = own((3, 3, 8, 8), rules=Rules(whole=True))
    assert (made.has_decoys, note.code) == (True, "worksheet.own_not_whole")


def test_an_example_for_fraction_cards_has_one():
    dealer = Dealer(1, cards="1/2,1/3,1/4,3/4,1,2", size=3, target=1)
    [sheet] = Worksheet(dealer, example=True).booklet().sheets
    assert any(number.denominator > 1 for number in sheet.example.numbers)
