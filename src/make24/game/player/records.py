"""Counting a finished round, once."""

from contextlib import suppress

from make24.game.player.state import Attempts, Ending, Player, Records, Result, Score, Tally, Turn
from make24.game.player.turns import RATING_SECONDS, identity
from make24.game.round import Round
from make24.game.scoring import stars_for
from make24.game.skills import Skill, skill
from make24.model.errors import BadInput, Undecided
from make24.search.deadline import Deadline

MAX_HISTORY, MAX_MISSED = 200, 50


def count(player: Player, turn: Turn, game: Round) -> None:
    """Nothing happens unless the round is over for the first time."""
    if turn.is_counted or not game.over:
        return
    result = _result(player, turn, game)
    turn.is_counted, turn.result = True, result
    records = player.records
    records.history = [*records.history, result][-MAX_HISTORY:]
    _note_miss(records, result, game)
    if turn.is_replay:
        return
    records.solved += result.ending == "won"
    records.near_misses += result.ending == "near"
    records.skipped += result.ending == "skipped"
    _add_to_tally(records.tallies[player.mode], result)
    if result.skill:
        _add_to_skill(records.skills.setdefault(result.skill, Attempts()), result)
    if result.level and game.won and not result.helps and not turn.has_waited:
        best = records.best_seconds.get(result.level)
        turn.is_best_time = best is not None and result.seconds < best
        if best is None or turn.is_best_time:
            records.best_seconds[result.level] = result.seconds
    if run := player.live_run:
        run.points += result.points
        run.solved += result.ending == "won"
    if player.mode == "daily":
        score = Score(result.stars, result.points, result.seconds)
        records.days.setdefault(player.day, []).append(score)


def _result(player: Player, turn: Turn, game: Round) -> Result:
    ending: Ending = "won" if game.won else "near" if game.near_miss else "skipped"
    helps = turn.progress.helps
    return Result(
        link=turn.link,
        at=int(player.seen),
        mode=player.mode,
        ending=ending,
        stars=0 if ending == "skipped" else stars_for(helps, is_exact=game.won),
        points=0 if turn.is_replay else game.points,
        seconds=round(turn.seconds, 1),
        helps=helps,
        level=turn.progress.level,
        skill=_skill(game),
    )


def _skill(game: Round) -> Skill | None:
    if not game.progress.proved_unsolvable:
        with suppress(Undecided, BadInput):
            return skill(game.puzzle, Deadline(RATING_SECONDS))
    return None


def _note_miss(records: Records, result: Result, game: Round) -> None:
    """A hand is missed until it is solved, unless the hints told all."""
    this = identity(result.link)
    records.missed = [link for link in records.missed if identity(link) != this]
    if not (game.won and game.points):
        records.missed = [*records.missed, result.link][-MAX_MISSED:]


def _add_to_tally(tally: Tally, result: Result) -> None:
    tally.points += result.points
    tally.streak = tally.streak + 1 if result.points else 0
    tally.best_streak = max(tally.best_streak, tally.streak)


def _add_to_skill(attempts: Attempts, result: Result) -> None:
    attempts.played += 1
    if result.ending == "won":
        attempts.solved += 1
        attempts.unaided += not result.helps
        attempts.seconds = round(attempts.seconds + result.seconds, 1)
