"""A player's records as the page shows them."""

from typing import Any

from make24.game.levels import LEVELS
from make24.game.links import read_link
from make24.game.player.state import Player
from make24.game.scoring import MOST_STARS
from make24.game.skills import SKILLS
from make24.model.cards import number_text
from make24.model.rules import STANDARD


def records_view(player: Player) -> dict[str, Any]:
    """`page/records/view.js` has its shape. Each list has the latest first."""
    records = player.records
    times, skills = records.best_seconds, records.skills
    return {
        "points": sum(tally.points for tally in records.tallies.values()),
        "solved": records.solved,
        "best_run": records.best_run,
        "most_stars": MOST_STARS,
        "tallies": [{"mode": mode, **vars(tally)} for mode, tally in records.tallies.items()],
        "times": [{"level": name, "seconds": times[name]} for name in LEVELS if name in times],
        "skills": [{"skill": name, **vars(skills[name])} for name in SKILLS if name in skills],
        "missed": list(map(_puzzle, reversed(records.missed))),
        "history": [row._asdict() | _puzzle(row.link) for row in reversed(records.results())],
    }


def _puzzle(link: str) -> dict[str, str]:
    puzzle = read_link(link)
    return {
        "link": link,
        "cards": " ".join(puzzle.labels),
        "target": number_text(puzzle.target),
        "rules": "" if puzzle.rules == STANDARD else str(puzzle.rules),
    }
