import json

import pytest
from players import DAY, Browser

from make24 import BadInput, Rules
from make24.game.player.records_view import records_view
from make24.game.player.turns import MAX_WAITING
from make24.game.scoring import POINTS
from make24.messages import speaking
from make24.model.rules import PRESETS

COUNTDOWN = "cards=100+25+7+8+9+10&target=653&rules=countdown"


@pytest.fixture
def browser():
    return Browser()


def test_a_win_scores_by_the_level_that_was_shown(browser):
    total = 0
    for streak in range(1, 6):
        total += POINTS[browser.round["level"]]
        assert browser.win(after=4)["result"]["stars"] == 3
        assert browser.screen["tally"] == {"points": total, "streak": streak, "best_streak": streak}
        browser.act("next")
    assert len({row.link for row in browser.player.records.history}) == 5


def test_a_hint_costs_what_was_said(browser):
    shown = browser.act("link", link="cards=3+3+8+8")
    costs = [shown["hint_cost"], browser.act("hint")["hint_cost"]]
    browser.act("hint")
    result = browser.win()["result"]
    assert (costs, result["points"], result["stars"]) == ([13, 12], 25, 1)


def test_making_the_target_too_soon_says_to_use_every_card(browser):
    browser.act("link", link="cards=3+3+8+8")
    said = "3 × 8 = 24, but you must use every card. You still have 3 and 8."
    assert browser.act("move", move=[0, "*", 2])["message"] == said
    assert browser.act("look")["message"] == said
    with speaking("zh"):
        assert "每张牌都要用上" in browser.act("look")["message"]


def test_each_mode_has_its_own_streak(browser):
    for _ in range(2):
        browser.win()
        browser.act("next")
    browser.act("enter", mode="daily")
    assert browser.screen["tally"]["streak"] == 0
    browser.act("start")
    browser.act("skip")
    browser.act("enter", mode="practice")
    assert browser.screen["tally"]["streak"] == 2


def test_a_round_and_a_run_wait(browser):
    begun = browser.act("move", move=[0, "+", 1])
    assert browser.act("enter", mode="practice") == begun
    assert browser.choose(target=" 24", cards="1-10", size=4) == begun
    running = browser.act("start")
    browser.act("enter", 20, mode="daily")
    assert browser.act("enter", 500, mode="timed") == running
    assert browser.act("start", 0) == running
    assert browser.screen["run"]["seconds_left"] == 100
    assert browser.act("enter", mode="practice") == begun
    browser.win()
    assert browser.player.records.best_seconds == {}


def test_a_run_ends_on_time_and_its_result_stays(browser):
    points = POINTS[browser.act("start")["level"]]
    assert browser.win(after=119)["message"] == f"Correct! +{points}"
    assert browser.win(after=1) is None
    for kind in ("look", "skip", "next"):
        browser.act(kind, DAY)
        run = browser.screen["run"]
        assert (run["state"], run["points"], run["solved"]) == ("over", points, 1)
        assert (run["best"], run["is_best"]) == (points, True)


def test_a_press_for_the_puzzle_before_is_dropped(browser):
    browser.act("start")
    position = browser.screen["position"]
    second = browser.act("skip", position=position)
    assert browser.act("skip", position=position) == second


def test_hints_in_the_daily_count_however_it_is_entered(browser):
    browser.act("enter", mode="daily")
    for _ in range(4):
        browser.act("hint")
    browser.act("enter", mode="daily")
    browser.act("link", link=browser.round["link"])
    assert browser.win()["result"]["points"] == 0
    assert browser.player.records.best_seconds == {}


def test_the_daily_gives_a_result_that_names_no_card(browser):
    for day in ("2027-01-01", "2027-01-02"):
        browser.act("day", day=day)
        for finish in (lambda: browser.win(after=7), lambda: browser.act("skip"), browser.win):
            finish()
            browser.act("next", 0)
    daily, points = browser.screen["daily"], browser.screen["daily"]["scores"]
    total = sum(score["points"] for score in points)
    lines = [f"make24 Daily 2027-01-02: {total} points", "⭐⭐⭐ 0:07", "▫️▫️▫️", "⭐⭐⭐ 0:01"]
    assert (browser.round, daily["summary"].splitlines(), daily["days_running"]) == (None, lines, 2)
    assert browser.act("look", DAY)
    assert (browser.screen["daily"]["day"], browser.screen["daily"]["days_running"]) == (
        "2027-01-03",
        2,
    )
    with pytest.raises(BadInput, match="not out yet"):
        browser.act("day", day="2027-01-04")


def test_midnight_takes_no_round_away(browser):
    browser.act("enter", mode="daily")
    begun = browser.act("move", move=[0, "+", 1])
    assert browser.act("look", DAY) == begun
    browser.act("enter", mode="practice")
    assert browser.act("enter", mode="daily") != begun
    assert browser.act("day", day="2027-01-02") == begun


def test_a_past_day_waits_only_if_it_is_begun(browser):
    for day, moves in (("2027-01-02", []), ("2026-01-02", [[0, "+", 1]])):
        browser.act("day", day="2026-01-02")
        for move in moves:
            browser.act("move", move=move)
        browser.act("enter", mode="practice")
        browser.act("enter", mode="daily")
        assert browser.screen["daily"]["day"] == day


def test_a_link_keeps_my_round_and_scores_once(browser):
    mine = browser.act("move", move=[0, "+", 1])
    first = browser.act("link", link="cards=1+2+3+4&target=10")
    browser.act("link", link="cards=3+3+8+8")
    browser.win()
    assert browser.act("link", link="cards=8+8+3+3")["is_over"]
    assert browser.act("next")["link"] == first["link"]
    browser.act("link", link="cards=3+3+8+8")
    assert browser.win()["result"]["points"] == 0
    assert browser.screen["tally"]["points"] == 50
    assert browser.act("enter", mode="practice") == mine


@pytest.mark.parametrize(
    ("link", "size", "rules"),
    [
        ("cards=2+5+1&target=10&ops=%2B+*&whole=true", 3, Rules("+ *", whole=True)),
        ("cards=1+1+2+5&target=10&rules=advanced", 4, PRESETS["advanced"]),
        ("cards=K+Q+J+2+3&target=10&faces=ten", 5, Rules()),
    ],
)
def test_a_links_rules_stay(browser, link, size, rules):
    browser.act("link", link=link)
    faces = browser.puzzle.faces
    for _ in range(3):
        browser.act("skip")
        browser.act("next")
        puzzle = browser.puzzle
        assert (len(puzzle.numbers), puzzle.target, puzzle.rules) == (size, 10, rules)
        assert puzzle.faces == faces


def test_only_untouched_puzzles_make_room_for_more_links(browser):
    for target in range(MAX_WAITING + 1):
        browser.act("link", link=f"cards=1+2+3&target={target}")
        if target:
            browser.act("move", move=[0, "+", 1])
    with pytest.raises(BadInput, match="50 puzzles are waiting"):
        browser.act("link", link="cards=4+6")


@pytest.mark.parametrize(
    ("typed", "share", "stars"),
    [
        ("(100-8)*7+9", 1, 3),
        ("25*(7+9+10)", 0.7, 2),
        ("100*7-25-10-9-8", 0.7, 2),
        ("(100-8)*7", 0.5, 2),
        ("100*7", 0, 0),
    ],
)
def test_countdown_scores_a_near_miss(browser, typed, share, stars):
    full = POINTS[browser.act("link", link=COUNTDOWN)["level"]]
    assert bool(browser.act("move", move=typed)["near_miss"]) == (0 < share < 1)
    result = browser.act("skip")["result"]
    assert (result["points"], result["stars"]) == (round(full * share), stars)


def test_a_near_miss_is_only_for_countdown(browser):
    browser.act("link", link="cards=5+5+1")
    assert browser.act("move", move="5*5")["near_miss"] is None


def test_new_settings_replace_only_a_round_that_is_not_begun(browser):
    assert browser.choose(target="10")["target"]["text"] == "10"
    browser.act("hint")
    assert "start with the next" in browser.choose(target="12")["message"]
    browser.act("skip")
    assert browser.act("next")["target"]["text"] == "12"
    with pytest.raises(BadInput, match="no hand of these cards"):
        browser.choose(cards="1")


def test_a_small_pool_goes_on_without_the_same_hand_twice_running(browser):
    browser.choose(cards="2,3,8,12", size=2, unique=True)
    hands = []
    for _ in range(5):
        hands.append(sorted(browser.puzzle.numbers))
        browser.act("skip")
        browser.act("next")
    assert hands[0] == hands[2] == hands[4] != hands[1] == hands[3]


def test_nothing_gives_a_decoy_away(browser):
    browser.choose(decoys=True)
    seen = set()
    for _ in range(25):
        assert (browser.round["level"], browser.round["hint_cost"]) == (None, None)
        seen.add(bool(browser.win()["solutions"]))
        browser.act("next")
    assert seen == {True, False}


def test_a_missed_hand_waits_until_it_is_solved(browser):
    browser.act("link", link="cards=3+3+8+8")
    browser.act("skip")
    [missed] = records_view(browser.player)["missed"]
    mine = browser.act("enter", mode="practice")
    browser.act("retry", link=missed["link"])
    assert browser.win()["result"]["points"] == 0
    assert browser.act("next") == mine
    records = records_view(browser.player)
    assert (records["missed"], records["points"], len(records["history"])) == ([], 0, 2)
    assert [(row["skill"], row["played"], row["solved"]) for row in records["skills"]] == [
        ("fractions", 1, 0)
    ]


def test_another_way_scores_nothing_more(browser):
    browser.act("link", link="cards=1+3+5+7")
    browser.act("move", move="(5+7)*(3-1)")
    tally = browser.screen["tally"]
    browser.act("again")
    assert "A new way" in browser.act("move", move="(7-3)*(5+1)")["message"]
    assert (browser.screen["tally"], browser.round["can_go_again"]) == (tally, False)


def test_a_sentence_that_is_gone_does_not_spoil_the_game(browser):
    browser.act("hint")
    kept = json.loads(browser.kept)
    kept["tables"]["practice"][0]["said"] = ["note", {"game.long_gone": {}}]
    assert Browser(kept).round["message"] == ""
