"""Pupils who play a challenge without a page."""

from make24.game.challenge.attempt import Attempt, Finish, act
from make24.game.challenge.challenge import Challenge, Task
from make24.game.links import read_link
from make24.game.player.actions import InRound

ANSWERS = ["(5+7)*(3-1)", "8/(3-8/3)", "no solution"]
THREE = Challenge(
    (
        Task(read_link("cards=1+3+5+7"), "easy", "brackets"),
        Task(read_link("cards=3+3+8+8"), "expert", "fractions"),
        Task(read_link("cards=1+1+1+1"), None, None),
    ),
    title="7B",
    has_decoys=True,
)
COMMANDS = ("undo", "hint", "claim", "skip", "next", "again")


def action_of(given):
    if given == "finish":
        return Finish()
    return InRound(given) if given in COMMANDS else InRound("move", given)


def played(*actions, name="Ann", challenge=THREE):
    """The attempt and its last screen, with an action each second."""
    attempt = Attempt(name, 0, challenge.seconds or None)
    for now, given in enumerate(["next", *actions]):
        attempt, screen = act(challenge, attempt, action_of(given), now)
    return attempt, screen


def result_link(name, *actions, challenge=THREE):
    attempt, _ = played(*actions, "finish", name=name, challenge=challenge)
    return f"https://example.org/24/#class?result={attempt.result(challenge).token}"
