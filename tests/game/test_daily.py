from datetime import date, timedelta

from make24 import difficulty
from make24.game.daily import PACKETS, daily
from make24.game.levels import standard_level


def test_a_day_is_the_same_everywhere():
    hands = [puzzle.numbers for puzzle in daily(date(2027, 1, 2))]
    assert hands == [(5, 4, 12, 3), (6, 10, 11, 3), (5, 12, 5, 5)]


def test_the_puzzles_rise_and_none_returns_within_half_a_year():
    last_seen, varied = {}, 0
    for number in range(2 * PACKETS):  # every packet, and then its return
        puzzles = daily(date(2027, 1, 1) + timedelta(number))
        first, second, third = map(difficulty, puzzles)
        assert first <= second <= third < float("inf")
        assert standard_level(first) != standard_level(third)
        for hand in (tuple(sorted(puzzle.numbers)) for puzzle in puzzles):
            assert number - last_seen.get(hand, -999) > 184
            varied += hand not in last_seen
            last_seen[hand] = number
    assert varied > 4 * PACKETS
