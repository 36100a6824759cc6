"""Whatever the order of actions, reloads and tabs, nothing scores twice and nothing is lost."""

import json
from collections import Counter
from contextlib import suppress

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule
from players import DAY, Browser

from make24 import BadInput, solve
from make24.game.links import read_link
from make24.game.player.actions import read_action
from make24.game.player.play import play
from make24.game.player.storage import stored
from make24.game.player.turns import identity

tabs = st.integers(0, 1)
pauses = st.sampled_from([0, 0.12, 0.12, 3, 70, DAY, -5])
LINKS = [
    "cards=3+3+8+8",
    "cards=8+3+8+3&target=24",
    "cards=1+1+1+1",
    "cards=25+4+3&target=102&rules=countdown",
    "cards=3+3+8+8&rules=stan",
]
SETTINGS = [{}, {"target": "24"}, {"target": "10"}, {"decoys": True}, {"cards": "1", "size": 2}]


def open_turns(player):
    return {turn.number: turn for turns in player.tables.values() for turn in turns}


class Tabs(RuleBasedStateMachine):
    """Two tabs share one store. Each acts on the screen that it saw last, however old."""

    def __init__(self):
        super().__init__()
        self.browser = Browser()
        self.screens = [self.browser.screen] * 2
        self.results = {}  # by turn
        self.scored_links = Counter()

    def act(self, tab, after, kind, **fields):
        before = self.browser.player
        with suppress(BadInput):
            self.browser.act(kind, after, **fields)
            self.screens[tab] = self.browser.screen
            self.check(before, self.browser.player, kind, fields.get("position"))

    def check(self, before, after, kind, position):
        old, new = before.records, after.records
        added = new.history[len(old.history) :]
        assert new.history[: len(old.history)] == old.history
        assert len(added) <= 1
        assert sum(t.points for t in new.tallies.values()) == sum(r.points for r in new.history)
        for result in added:
            assert before.turn.number not in self.results
            assert result.link == before.turn.link
            self.results[before.turn.number] = result
            if result.points and result.link.startswith(("cards=3+3+8", "cards=8+3+8", "cards=25")):
                self.scored_links[identity(result.link)] += 1
        assert set(self.scored_links.values()) <= {1}
        for mode, tally in old.tallies.items():
            assert new.tallies[mode] == tally or mode == before.mode or kind == "start"
        for day, scores in old.days.items():
            assert new.days[day][: len(scores)] == scores
            assert len(new.days[day]) <= 3

        time_is_up = before.live_run and after.run.is_over
        for number, turn in open_turns(before).items():
            now = open_turns(after).get(number)
            if now is None:
                is_redealt = kind == "settings" and not turn.is_touched
                assert number in self.results or is_redealt or (time_is_up and turn in before.table)
            elif not (position or "").startswith(f"{number} "):
                assert now.progress == turn.progress
            else:
                assert now.progress.helps >= turn.progress.helps
        if before.run and not (kind == "start" and before.run.is_over):
            assert after.run.points >= before.run.points
            assert after.run == before.run or not before.run.is_over

    @rule(tab=tabs, after=pauses)
    def reload(self, tab, after):
        self.act(tab, after, "look")

    @rule(tab=tabs, kind=st.sampled_from(["undo", "hint", "claim", "skip", "again", "next"]))
    def press(self, tab, kind):
        self.act(tab, 0.12, kind, position=self.screens[tab]["position"])

    @rule(tab=tabs, slots=st.permutations(range(4)), op=st.sampled_from("+-*/"), after=pauses)
    def tap(self, tab, slots, op, after):
        move = [slots[0], op, slots[1]]
        self.act(tab, after, "move", move=move, position=self.screens[tab]["position"])

    @rule(tab=tabs, after=pauses, go_on=st.booleans())
    def answer(self, tab, after, go_on):
        if shown := self.screens[tab]["round"]:
            move = str(solve(read_link(shown["link"])) or "no solution")
            self.act(tab, after, "move", move=move, position=self.screens[tab]["position"])
            if go_on:
                self.press(tab, "next")

    @rule(tab=tabs, mode=st.sampled_from(["practice", "timed", "daily", "shared"]), after=pauses)
    def enter(self, tab, mode, after):
        self.act(tab, after, "enter", mode=mode)

    @rule(tab=tabs)
    def start(self, tab):
        self.act(tab, 1, "start")

    @rule(tab=tabs, day=st.sampled_from(["2027-01-01", "2027-01-02", "2099-01-01", "soon"]))
    def open_day(self, tab, day):
        self.act(tab, 1, "day", day=day)

    @rule(tab=tabs, kind=st.sampled_from(["link", "retry"]), link=st.sampled_from(LINKS))
    def open_link(self, tab, kind, link):
        self.act(tab, 1, kind, link=link)

    @rule(tab=tabs, chosen=st.sampled_from(SETTINGS))
    def save_settings(self, tab, chosen):
        self.act(tab, 1, "settings", settings=chosen, looks={})

    @rule(kind=st.sampled_from(["skip", "hint", "start", "next"]))
    def lose_a_reply(self, kind):
        """It changes nothing, and asking again gives the same."""
        player, action = self.browser.player, read_action({"kind": kind})
        first, _ = play(player, action, self.browser.now)
        assert json.dumps(stored(player), sort_keys=True) == json.dumps(
            stored(self.browser.player), sort_keys=True
        )
        assert stored(play(player, action, self.browser.now)[0]) == stored(first)


TestAnyOrder = Tabs.TestCase
TestAnyOrder.settings = settings(stateful_step_count=40, phases=[Phase.generate])
