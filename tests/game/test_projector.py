"""The projector's one function, through the JSON that a tab keeps."""

import json
from random import Random

import pytest

import make24
from make24.game.projector.actions import Answer, Buzz, Choose, Control, Go
from make24.game.projector.present import present
from make24.game.projector.screen import screen
from make24.game.projector.state import Options
from make24.game.projector.storage import restored, stored

HARD, NONE, MANY, SHORT = "cards=3+3+8+8", "cards=1+1+1+1", "cards=2+4+8+10", "cards=4+6"
COUNTDOWN = "cards=100+25+3+2&target=103&rules=countdown"
SIGNS = "&ops=%2B+-+*+/+!+sqrt"
DUEL = Options(is_duel=True, names=("Ann", " <b>Bo</b>\n"))
USUAL = Options()


class Room:
    def __init__(self, *links, options=USUAL):
        self.links, self.kept, self.now = list(links), None, 0
        self.take(Choose(options))

    def take(self, action, after=1):
        self.now += after
        before = restored(self.kept, self.links)
        self.show = present(before, action, self.now)
        assert before == restored(self.kept, self.links)
        self.kept = json.loads(json.dumps(stored(self.show)))
        self.screen = screen(self.show)
        return self.screen

    def go(self, kind="forward", after=1):
        return self.take(Go(kind, self.screen["position"]), after)

    def buzz(self, side):
        return self.take(Buzz(side, self.screen["position"]))

    def answer(self, move="", kind="move", after=1):
        return self.take(Answer(kind, self.screen["position"], move), after)

    def walk(self):
        screens = [self.screen]
        while self.screen["stage"] != "end":
            screens.append(self.go())
        return screens

    @property
    def cards(self):
        return [slot["text"] for slot in self.screen["hand"]["slots"] if slot]

    @property
    def can_buzz(self):
        return [side["can_buzz"] for side in self.screen["sides"]]


def content(shown):
    return {name: value for name, value in shown.items() if name not in ("at", "timer")}


def test_forward_walks_everything_and_back_retraces_it():
    room = Room(HARD, NONE, SHORT)
    screens = room.walk()
    assert " ".join(shown["stage"] for shown in screens) == (
        "puzzle hint hint hint step step step puzzle hint step puzzle hint step end"
    )
    assert [len(shown["hints"]) for shown in screens[:5]] == [0, 1, 2, 3, 0]
    assert [len(shown["hand"]["rounds"]) for shown in screens[3:7]] == [0, 1, 2, 3]
    assert screens[6]["hand"]["solution"]["text"] == "8/(3-8/3)"
    assert screens[9]["headline"] == "No solution: these cards cannot make 24."
    assert screens[0]["forward"] == screens[7]["forward"]  # which has none is not given away
    for shown in reversed(screens[:-1]):
        assert content(room.go("back")) == content(shown)


def test_the_pages_hold_every_other_way_once():
    screens = Room(MANY).walk()
    pages = [[way["text"] for way in shown["ways"]] for shown in screens if shown["ways"]]
    first = [shown["hand"]["solution"]["text"] for shown in screens[6:7]]
    assert [len(page) for page in pages] == [6, 4]
    ways = first + pages[0] + pages[1]
    forms = {make24.canonical(make24.check(way, "2 4 8 10").expr) for way in ways}
    assert forms == set(map(make24.canonical, make24.solutions("2 4 8 10")))


def test_a_clicker_soon_gets_past_a_great_many_ways():
    pages = [shown for shown in Room(f"cards=1+4+9+9{SIGNS}").walk() if shown["ways"]]
    assert [len(page["ways"]) for page in pages] == [6, 6, 6]
    assert pages[-1]["headline"] == "18 of the other ways (page 3 of 3)"


def test_a_step_on_one_card_has_a_slide_and_can_win_a_duel():
    room = Room(f"cards=1+1+1+1{SIGNS}")
    room.go("solution")
    for _ in range(2):
        room.go()
    assert room.cards == ["4"]
    assert room.go()["hand"]["solution"]["text"] == "(1+1+1+1)!"

    room = Room(f"cards=1+1+1+1{SIGNS}", options=DUEL)
    room.buzz(0)
    assert room.answer("1+1+1+1")["is_answering"]
    assert room.answer("4!")["is_won"]


def test_a_card_that_is_the_target_is_shown_as_the_solution():
    room = Room("cards=100+25&target=100&rules=countdown", options=DUEL)
    room.buzz(0)
    assert room.answer("100")["hand"]["solution"]["text"] == "100"


def test_the_timer_pauses_and_its_end_shows_nothing():
    room = Room(HARD, options=Options(thinking_seconds=30))
    first = room.screen
    room.take(Control("pause"), after=10)
    assert room.take(Control("more"), after=100)["timer"]["left"] == 35
    room.take(Control("pause"))
    ended = room.take(Control(), after=500)
    assert (ended["timer"]["left"], content(ended)) == (0, content(first))
    assert room.take(Control("pause"))["timer"]["left"] == 30
    assert Room(HARD, options=Options(thinking_seconds=0)).screen["timer"] is None


def test_a_run_of_presses_or_a_late_one_counts_once():
    room = Room(HARD)
    stale = Go("forward", room.screen["position"])
    room.go()
    for _ in range(50):
        room.go(after=0.1)
    assert len(room.take(stale)["hints"]) == 1


def test_a_blank_screen_stops_the_timer_and_forward_only_lifts_it():
    room = Room(HARD)
    room.take(Control("blank"), after=0)
    shown = room.go(after=20)
    assert (shown["stage"], shown["is_blank"], shown["timer"]["left"]) == ("puzzle", False, 60)


def test_back_from_a_skipped_puzzle_does_not_show_its_solution():
    room = Room(HARD, MANY)
    room.go("next")
    assert room.go("back")["stage"] == "puzzle"


@pytest.mark.parametrize(
    "moves",
    [["3+3+8+8"], ["no solution"], ["4*6"], [(0, "+", 1), (1, "+", 2), (2, "+", 3)]],
)
def test_a_wrong_answer_passes_the_chance(moves):
    room = Room(HARD, options=DUEL)
    room.buzz(0)
    assert room.buzz(1)["sides"][0]["is_answering"]
    for move in moves:
        room.answer(move)
    assert (room.can_buzz, room.cards) == ([False, True], ["3", "3", "8", "8"])
    assert "undo" not in room.screen["remark"].lower()
    room.buzz(1)
    assert room.answer("8/(3-8/3)")["headline"] == "Right! A point to <b>Bo</b>."
    assert room.walk()[-1]["headline"] == "The winner is <b>Bo</b>!"


def test_a_slip_costs_only_time_and_a_late_answer_is_no_answer():
    room = Room(f"{HARD}&whole=true", options=DUEL)
    room.buzz(1)
    for slip in ("8/(3-", (2, "/", 0)):
        assert room.answer(slip)["is_answering"] and room.screen["remark"]
    room.answer(kind="claim", after=18)
    assert (room.can_buzz, room.show.scores) == ([True, False], [0, 0])
    room.buzz(0)
    assert room.answer(kind="pass")["headline"] == "No point for this puzzle."
    assert room.walk()[-1]["headline"] == "It is a draw!"


def test_no_solution_scores_once_and_a_shown_solution_scores_nothing():
    room = Room(NONE, HARD, options=DUEL)
    room.buzz(0)
    room.answer((0, "+", 1))
    room.answer(kind="claim")
    assert (room.show.scores, len(room.cards)) == ([1, 0], 4)
    room.go("back")
    assert room.can_buzz == [False, False]
    for kind in ("next", "solution", "back"):
        room.go(kind)
    assert not room.buzz(1)["is_answering"]


def test_the_winners_way_is_shown_and_is_not_among_the_others():
    room = Room(MANY, options=DUEL)
    room.buzz(0)
    own = str(list(make24.solutions("2 4 8 10"))[-1])
    assert room.answer(own)["hand"]["solution"]["text"] == own
    others = [way["text"] for shown in room.walk() for way in shown["ways"]]
    assert len(others) == 10 and own not in others


@pytest.mark.parametrize("seconds", [-1, 4, 3601])
def test_a_time_out_of_range_is_refused(seconds):
    with pytest.raises(make24.BadInput, match="from 5 to 3600"):
        Options(thinking_seconds=seconds)


def any_action(chance, position):
    typed = ["8/(3-8/3)", "2+4+8+10", "4*6", "100+3", "3+3", "no solution", "?("]
    join = chance.randrange(4), chance.choice("+-*/"), chance.randrange(4)
    return chance.choices(
        [
            Go(chance.choice(["forward", "forward", "back", "solution", "next"]), position),
            Buzz(chance.randrange(2), position),
            Answer("move", position, chance.choice([*typed, join, join, join])),
            Answer(chance.choice(["undo", "claim", "pass"]), position),
            Control(chance.choice(["look", "pause", "more", "less", "blank"])),
            Choose(Options(chance.choice([0, 30]), is_duel=chance.random() < 0.8)),
            Control("restart"),
        ],
        [15, 20, 50, 6, 5, 2, 1],
    )[0]


def test_any_actions_score_a_puzzle_once_and_only_before_its_solution_is_shown():
    points = 0
    for seed in range(8):
        chance, links = Random(seed), [HARD, NONE, MANY, SHORT, COUNTDOWN]
        room, revealed = Room(*chance.sample(links, 5), options=DUEL), set()
        for _ in range(300):
            before, scores = room.screen, room.show.scores
            action = any_action(chance, before["position"])
            shown = room.take(action, chance.choice([0.1, 1, 1, 1, 1, 8]))
            if action.kind == "restart":
                revealed.clear()
            elif room.show.scores != scores:
                gains = [now - then for now, then in zip(room.show.scores, scores, strict=True)]
                assert gains == [side["is_answering"] for side in before["sides"]]
                assert isinstance(action, Answer) and shown["number"] not in revealed
                points += 1
            if shown["stage"] == "step":
                assert shown["number"] in revealed or isinstance(action, Go) or shown["is_won"]
                revealed.add(shown["number"])
            elif shown["is_thinking"]:
                assert not shown["hand"]["solution"] and not shown["ways"]
                assert shown["is_answering"] or not shown["hand"]["rounds"]
            if isinstance(action, Go | Buzz | Answer) and shown["position"] != before["position"]:
                assert content(room.take(action, 0)) == content(shown)  # as if it were sent twice
    assert points > 20
