"""The game as the page shows it: plain data, ready to be sent as JSON."""

from datetime import date, timedelta
from typing import Any

from make24.game import drawing
from make24.game.daily import PUZZLES_A_DAY, day_at
from make24.game.hints import LAST_STAGE
from make24.game.player.actions import position_of
from make24.game.player.play import View
from make24.game.player.state import MODES, Player, Result, Score, Turn
from make24.game.round import Reply, Round
from make24.game.scoring import MOST_STARS, RUN_SECONDS, points_for
from make24.game.view import round_view
from make24.messages import Message, text
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules

DAYS_LISTED = 28
_PLAYING_CARDS = {*"AJQK", *map(str, range(1, 11))}  # a hand with any other is drawn as tiles

# The page lists each move's rounds itself.
_SHOWN_ANYWAY = "game.moved"


def screen(player: Player, view: View) -> dict[str, Any]:
    """`page/play/screen.js` has its shape."""
    records, turn = player.records, player.turn
    return {
        "at": player.seen,
        "position": position_of(player),
        "mode": player.mode,
        "modes": [mode for mode in MODES if mode != "shared" or player.tables.get(mode)],
        "tally": vars(records.tallies[player.mode]),
        "most_stars": MOST_STARS,
        "is_first_visit": not (records.history or records.best_seconds or records.best_run),
        "settings": vars(player.settings),
        "looks": vars(player.looks),
        "round": _round(player, turn, view.round) if turn and view.round else None,
        "run": _run(player) if player.mode == "timed" else None,
        "daily": _daily(player) if player.mode == "daily" else None,
        "trouble": str(view.trouble) if view.trouble else None,
    }


def daily_summary(day: str, scores: list[Score]) -> str:
    """For sharing: it names no card."""
    lines = [text("player.daily_title", day=day, points=sum(score.points for score in scores))]
    for score in scores:
        stars = "⭐" * score.stars + "▫️" * (MOST_STARS - score.stars)
        lines.append(f"{stars} {clock(score.seconds)}" if score.stars and score.seconds else stars)
    return "\n".join(lines)


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def _round(player: Player, turn: Turn, game: Round) -> dict[str, Any]:
    said, last = turn.said, player.last
    if not said and player.live_run and last:  # in a run, the next puzzle comes at once
        said = last.said
        if said and last.result and last.result.points:
            said = said._replace(kind="won", message=_scored(last.result))
    is_told = said and said.message.code != _SHOWN_ANYWAY
    near = None if game.over else game.near_miss
    return {
        **round_view(game, Reply(*said) if said and is_told else None),
        "number": turn.number,
        "link": turn.link,
        "dealt": game.puzzle.labels,
        "level": turn.level,
        "rule": str(rule_of(game.puzzle.rules)),
        "is_over": game.over,
        "is_playing_cards": is_playing_cards(game.puzzle),
        "is_replay": turn.is_replay,
        "is_best_time": turn.is_best_time,
        "can_undo": bool(turn.progress.moves) and not game.over,
        "can_go_again": game.over and game.has_ways_left,
        "is_first_way": len(turn.progress.found) <= 1,
        "hint_cost": _hint_cost(turn),
        "near_miss": drawing.value(near) if near else None,
        "waiting": len(player.table) - 1,
        "result": turn.result._asdict() if turn.result else None,
    }


def _scored(result: Result) -> Message:
    code = "player.scored" if result.ending == "won" else "player.scored_near"
    return Message(code, points=result.points)


def is_playing_cards(puzzle: Puzzle) -> bool:
    return _PLAYING_CARDS.issuperset(puzzle.labels)


def rule_of(rules: Rules) -> Message:
    cards = Message("player.use_all" if rules.use_all else "player.use_any")
    if not rules.whole:
        return cards
    steps = Message("rules.positive" if rules.positive else "rules.whole")
    return Message("rules.summary", terms=[cards, steps])


def _hint_cost(turn: Turn) -> int | None:
    """The most that the next hint costs. None while the level, and so the points, are hidden."""
    if turn.is_counted or turn.is_replay or turn.progress.stage == LAST_STAGE:
        return 0
    helps = turn.progress.helps
    cost = points_for(turn.level, helps) - points_for(turn.level, helps + 1)
    return cost if turn.level or not cost else None


def _run(player: Player) -> dict[str, Any]:
    run = player.run
    return {
        "state": "ready" if run is None else "over" if run.is_over else "live",
        "seconds_left": run.seconds_left if run else RUN_SECONDS,
        "points": run.points if run else 0,
        "solved": run.solved if run else 0,
        "best": player.records.best_run,
        "is_best": bool(run and run.is_best),
    }


def _daily(player: Player) -> dict[str, Any]:
    days, today = player.records.days, day_at(player.seen)
    scores = days.get(player.day, [])
    is_counted = bool(player.turn and player.turn.is_counted)
    listed = {(today - timedelta(back)).isoformat() for back in range(DAYS_LISTED)}
    begun = {name for name, turns in player.tables.items() if name not in MODES and turns}
    return {
        "day": player.day,
        "today": today.isoformat(),
        "number": min(len(scores) + (not is_counted), PUZZLES_A_DAY),
        "count": PUZZLES_A_DAY,
        "scores": [score._asdict() for score in scores],
        "summary": daily_summary(player.day, scores),
        "days_running": _days_running(days, today),
        "days": [
            {
                "day": day,
                "stars": sum(score.stars for score in days.get(day, [])),
                "is_begun": day in days or day in begun,
                "is_done": len(days.get(day, [])) >= PUZZLES_A_DAY,
            }
            for day in sorted(listed | begun, reverse=True)
        ],
    }


def _days_running(days: dict[str, list[Score]], today: date) -> int:
    """Finished days in a row, up to today or, while today is unfinished, yesterday."""

    def is_done(back: int) -> bool:
        return len(days.get((today - timedelta(back)).isoformat(), [])) >= PUZZLES_A_DAY

    first = back = 0 if is_done(0) else 1
    while is_done(back):
        back += 1
    return back - first
