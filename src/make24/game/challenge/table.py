"""A class's results by pupil, by puzzle and by skill: plain data, ready to be sent as JSON."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import Any

from make24.game.challenge.challenge import Challenge, Task
from make24.game.challenge.collecting import Entry
from make24.game.challenge.marking import Mark, standing
from make24.game.challenge.names import name_key
from make24.game.skills import SKILLS
from make24.messages import text
from make24.messages.names import SKILL_NAMES
from make24.model.cards import number_text

ENDING_NAMES = {
    "won": "challenge.won",
    "near": "challenge.near",
    "skipped": "challenge.skipped",
    "unfinished": "challenge.unfinished",
}


def about(challenge: Challenge) -> dict[str, Any]:
    """It gives no puzzle away."""
    return {
        "title": challenge.title,
        "count": len(challenge.tasks),
        "seconds": challenge.seconds,
        "has_decoys": challenge.has_decoys,
    }


def table(challenge: Challenge, entries: Iterable[Entry]) -> dict[str, Any]:
    """`page/class/shapes.js` has its shape."""
    pupils = in_order(entries)
    return {
        "pupils": [pupil_row(challenge, entry) for entry in pupils],
        "puzzles": [
            puzzle_row(task) | totals(_on([place], pupils))
            for place, task in enumerate(challenge.tasks)
        ],
        "skills": [
            {
                "name": name,
                "count": len(places),
                **totals(_on(places, pupils)),
                "missed_by": [e.label for e in pupils if totals(_on(places, [e]))["missed"]],
            }
            for name, places in skills_of(challenge).items()
        ],
    }


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    """Most points first, and then the quickest."""

    def rank(entry: Entry) -> tuple[int, int, str]:
        points, seconds = standing(entry.marks)
        return -points, seconds, name_key(entry.name)

    return sorted(entries, key=rank)


def pupil_row(challenge: Challenge, entry: Entry) -> dict[str, Any]:
    return {
        "token": entry.token,
        "name": entry.label,
        **totals(entry.marks),
        "marks": list(map(_mark, entry.marks)),
        "skills": [totals(_on(places, [entry])) for places in skills_of(challenge).values()],
    }


def puzzle_row(task: Task) -> dict[str, Any]:
    return {
        "cards": " ".join(task.puzzle.labels),
        "target": number_text(task.puzzle.target),
        "level": task.level,
        "skill": _skill_name(task),
    }


def totals(marks: Sequence[Mark]) -> dict[str, int]:
    won = [mark for mark in marks if mark.ending == "won"]
    return {
        "reached": len(marks),
        "solved": len(won),
        "unaided": sum(not mark.helps for mark in won),
        "missed": sum(mark.is_missed for mark in marks),
        "points": sum(mark.points for mark in marks),
        "helps": sum(mark.helps for mark in marks),
        "seconds": sum(mark.seconds for mark in marks),
        "usual_seconds": round(median([mark.seconds for mark in won] or [0])),
    }


def skills_of(challenge: Challenge) -> dict[str, list[int]]:
    """The places of the puzzles of each skill, by its name. The lowest skill is first."""
    ladder, tasks = [*SKILLS, None], challenge.tasks
    skills: dict[str, list[int]] = {}
    for place in sorted(range(len(tasks)), key=lambda place: ladder.index(tasks[place].skill)):
        skills.setdefault(_skill_name(tasks[place]), []).append(place)
    return skills


def _on(places: Sequence[int], entries: Sequence[Entry]) -> list[Mark]:
    return [entry.marks[at] for entry in entries for at in places if at < len(entry.marks)]


def _skill_name(task: Task) -> str:
    if task.skill:
        return text(SKILL_NAMES[task.skill])
    return text("challenge.other_skill" if task.level else "challenge.decoy_skill")


def _mark(mark: Mark) -> dict[str, Any]:
    return mark._asdict() | {
        "told": text(ENDING_NAMES[mark.ending]),
        "steps": [[kind, str(told)] for kind, told in mark.steps],
    }
