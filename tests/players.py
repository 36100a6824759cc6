"""A player who is stored between actions, as in a browser."""

import json
from datetime import UTC, datetime

from make24 import solve
from make24.game.links import read_link
from make24.game.player.actions import read_action
from make24.game.player.play import play
from make24.game.player.screen import screen
from make24.game.player.storage import restored, stored

NOON = datetime(2027, 1, 2, 12, tzinfo=UTC).timestamp()
DAY = 24 * 60 * 60


class Browser:
    def __init__(self, kept=None, now=NOON):
        self.kept, self.now = json.dumps(kept), now
        self.act("look")

    @property
    def player(self):
        return restored(json.loads(self.kept), self.now)

    @property
    def round(self):
        return self.screen["round"]

    @property
    def puzzle(self):
        return read_link(self.round["link"])

    def act(self, kind, after=1, **fields):
        self.now += after
        action = read_action({"kind": kind, **fields})
        player, view = play(self.player, action, self.now)
        self.kept, self.screen = json.dumps(stored(player)), screen(player, view)
        return self.round

    def win(self, after=1):
        return self.act("move", after, move=str(solve(self.puzzle) or "no solution"))

    def choose(self, **settings):
        chosen = self.screen["settings"] | settings
        return self.act("settings", settings=chosen, looks=self.screen["looks"])
