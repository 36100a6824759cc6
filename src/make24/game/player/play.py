"""The whole game as one function: a state, an action and the time in; a state and a view out."""

from collections.abc import Callable
from copy import deepcopy
from typing import NamedTuple

from make24.game.daily import PUZZLES_A_DAY, daily, day_at, read_day, with_letters
from make24.game.links import read_link
from make24.game.player import actions
from make24.game.player.actions import Action, position_of
from make24.game.player.records import count
from make24.game.player.said import Said
from make24.game.player.settings import Settings, settings_like
from make24.game.player.state import MODES, Mode, Player, Run, Turn
from make24.game.player.turns import clear, identity, lay, make_room, put_aside
from make24.game.round import Reply, Round
from make24.messages import Message
from make24.model.errors import BadInput, Problem, Undecided
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline

MAX_MET = 2000
MAX_PAUSE = 600  # seconds; after so long with no action, the player has walked away
HINT_SECONDS, LEAST_HINT_SECONDS = 10, 0.1

# In place of the player's settings: the next puzzle, or None when there are no more.
Source = Callable[[], Puzzle | None]


class View(NamedTuple):
    """What there is to show, besides the state."""

    round: Round | None  # on the table
    reply: Reply | None  # to this action
    ended: Round | None  # the round that this action ended, which may be cleared away already
    trouble: Problem | None  # why there is no next puzzle


def play(
    player: Player, action: Action, now: float, source: Source | None = None
) -> tuple[Player, View]:
    """`player` is not changed. An action that cannot be taken raises BadInput."""
    player = _copy(player)
    return player, play_in_place(player, action, now, source)


def play_in_place(player: Player, action: Action, now: float, source: Source | None = None) -> View:
    """For a player who was read just for this, and is dropped if it fails. It spares the copy."""
    change = _Change(player, now, source)
    change.take(action)
    turn = player.turn
    is_as_ended = change.ended and turn and change.ended.progress is turn.progress
    game = change.ended if is_as_ended else turn.round() if turn else None
    return View(game, change.reply, change.ended, change.trouble)


def _copy(player: Player) -> Player:
    """The long lists are only ever replaced, never changed, so they can be shared."""
    shared = player.records.history, player.records.missed, player.recent, player.met
    return deepcopy(player, {id(values): values for values in shared})


class _Change:
    """One action being taken."""

    def __init__(self, player: Player, now: float, source: Source | None) -> None:
        self.player, self.source, self.today = player, source, day_at(now).isoformat()
        self.reply: Reply | None = None
        self.ended: Round | None = None
        self.trouble: Problem | None = None
        self.is_late = self._pass_time(now)

    def take(self, action: Action) -> None:
        match action:
            case actions.InRound():
                self._in_round(action)
            case actions.Enter(mode):
                self._enter(mode)
            case actions.StartRun(seconds):
                self._start_run(seconds)
            case actions.OpenDay(day):
                self._open_day(day)
            case actions.OpenLink(link, kind):
                self._open(link, "shared" if kind == "link" else "practice")
            case actions.Choose():
                self._choose(action)
            case actions.Look():
                self._enter(self.player.mode)
        try:
            self._fill_table()
        except (BadInput, Undecided) as error:  # what the action did still stands
            self.trouble = error
        self.player.tables = {name: turns for name, turns in self.player.tables.items() if turns}

    def _pass_time(self, now: float) -> bool:
        """Only the clocks of the mode that is open go on. True if that ends a run."""
        player = self.player
        passed, player.seen = max(now - player.seen, 0), now
        if (turn := player.turn) and not turn.is_counted:
            turn.seconds = round(turn.seconds + min(passed, MAX_PAUSE), 3)
        if run := player.live_run:
            run.seconds_left = max(run.seconds_left - passed, 0)
            if not run.seconds_left:
                self._end_run(run)
                return True
        return False

    def _in_round(self, action: actions.InRound) -> None:
        player = self.player
        if self.is_late or action.position not in (None, position_of(player)):
            return
        if action.kind == "next":
            self._next()
        elif action.kind == "again" and not (player.turn and player.turn.is_over):
            self._again_in_last()
        elif turn := player.turn:
            left = player.live_run.seconds_left if player.live_run else HINT_SECONDS
            deadline = Deadline(max(min(left, HINT_SECONDS), LEAST_HINT_SECONDS))
            game, was_over = turn.round(), turn.is_over
            self._tell(turn, game.act(action.kind, action.move, deadline))
            count(player, turn, game)
            if game.over and not was_over:
                self.ended = game
                if player.live_run:
                    clear(player)

    def _tell(self, turn: Turn, reply: Reply | None) -> None:
        self.reply = reply
        turn.said = Said(reply.kind, reply.message) if reply else None

    def _next(self) -> None:
        player, turn = self.player, self.player.turn
        if not (turn and turn.is_over):
            return
        if player.mode == "shared" and len(player.table) == 1:  # a link's rules stay
            self._deal(settings_like(read_link(turn.link)))
        else:
            clear(player)

    def _again_in_last(self) -> None:
        """The turn that was last cleared away comes back, if it has another way to find."""
        player, last = self.player, self.player.last
        if last:
            self._tell(last, last.round().again())
            if not last.is_over:
                put_aside(player)
                player.table.append(last)
                player.last = None

    def _enter(self, mode: Mode) -> None:
        player = self.player
        if mode == "shared" and not player.tables.get(mode):
            return
        is_returning = mode != player.mode
        if is_returning:
            put_aside(player)
            player.mode = mode
        if mode == "daily":
            turn, is_new_day = player.turn, player.day_opened != self.today
            is_begun = bool(turn and turn.is_touched and not turn.is_over)
            if (is_new_day and is_returning) or ((is_new_day or is_returning) and not is_begun):
                self._open_day(self.today)

    def _start_run(self, seconds: float) -> None:
        player = self.player
        self._enter("timed")
        if not player.live_run and not self.is_late:
            player.run, player.last = Run(player.settings, seconds), None
            player.records.tallies["timed"].streak = 0
            self._deal(player.settings)

    def _end_run(self, run: Run) -> None:
        player, records = self.player, self.player.records
        if (turn := player.turn) and (game := turn.round()).near_miss:  # it need not be claimed
            game.skip()
            count(player, turn, game)
            clear(player)
        run.is_over, run.is_best = True, run.points > records.best_run
        records.best_run = max(records.best_run, run.points)
        player.table.clear()

    def _open_day(self, given: str) -> None:
        day = read_day(given).isoformat()
        if day > self.today:
            raise BadInput("player.future_day", day=day)
        player = self.player
        if (player.mode, player.day) != ("daily", day):
            if player.mode == "daily":
                clear(player)
            put_aside(player)
        player.mode, player.day, player.day_opened = "daily", day, self.today

    def _open(self, link: str, mode: Mode) -> None:
        """A puzzle that is on a table already is taken up there, so that it cannot score twice."""
        player, wanted = self.player, identity(link)
        for name, turns in player.tables.items():
            for turn in turns:
                is_kept = not turn.is_over or name == mode == "shared"
                if is_kept and identity(turn.link) == wanted:
                    self._take_up(name, turn)
                    return
        if mode != player.mode:
            put_aside(player)
            player.mode = mode
        played = (identity(result.link) for result in player.records.results())
        is_replay = mode == "practice" or wanted in player.met or wanted in played
        lay(player, read_link(link)).is_replay = is_replay
        self._meet(wanted)

    def _take_up(self, name: str, turn: Turn) -> None:
        player = self.player
        if name in MODES:
            self._enter(name)
        else:
            self._open_day(name)
        if turn is not player.turn:
            player.table.remove(turn)
            make_room(player)
            player.table.append(turn)

    def _meet(self, puzzle: int) -> None:
        others = [met for met in self.player.met if met != puzzle]
        self.player.met = [*others, puzzle][-MAX_MET:]

    def _choose(self, choice: actions.Choose) -> None:
        """New settings open Practice, unless Timed is open. A round that is begun is kept."""
        player = self.player
        is_same = choice.settings.deals_as(player.settings)
        if not is_same:
            choice.settings.deal(self._seed(), ())  # those with no puzzles are never kept
        player.settings, player.looks = choice.settings, choice.looks
        if is_same:
            return
        if player.mode != "timed":
            self._enter("practice")
        practice = player.tables.get("practice", [])
        if practice and (practice[-1].is_over or not practice[-1].is_touched):
            practice.pop()
        if turn := player.turn:
            code = "player.from_next_run" if player.live_run else "player.from_next_puzzle"
            self._tell(turn, Reply("note", Message(code)))

    def _fill_table(self) -> None:
        player = self.player
        if player.turn:
            return
        if player.mode == "practice":
            self._deal(player.settings)
        elif run := player.live_run:
            self._deal(run.settings)
            if not player.turn:
                self._end_run(run)
        elif player.mode == "daily":
            done = len(player.records.days.get(player.day, []))
            if done < PUZZLES_A_DAY:
                puzzle = daily(read_day(player.day))[done]
                self._meet(identity(lay(player, with_letters(puzzle)).link))

    def _deal(self, settings: Settings) -> None:
        player = self.player
        puzzle = self.source() if self.source else settings.deal(self._seed(), tuple(player.recent))
        if puzzle is None:
            return
        turn = lay(player, puzzle)
        if settings.decoys:
            turn.level = settings.level

    def _seed(self) -> str:
        return f"{self.player.seed} {self.player.turns}"
