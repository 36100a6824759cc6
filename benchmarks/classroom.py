"""The features that only the page has, over HTTP: `python benchmarks/classroom.py`.

As in `features.py`, each is a function of a random source and a scale of 1 or 10.
"""

import argparse
import random
from math import inf
from statistics import median
from time import perf_counter
from typing import NamedTuple

import features
import httpx
from run import heading, row, serving, time_text
from scoreboard import joins_of

from make24.game.challenge.challenge import MAX_PUZZLES, set_challenge
from make24.game.challenge.work import Event, Result, Work
from make24.game.player.settings import Settings
from make24.web.work import projector as projecting

PUZZLES = 10  # in a usual challenge
SCALES = (1, 10)
REFUSED = 422  # the status


class Case(NamedTuple):
    what: str
    requests: list[tuple[str, dict]]


def fresh_seed(draw):
    return str(draw.randrange(10**6))


def challenge(draw, scale, settings=None):
    asked = {"seed": fresh_seed(draw), "count": PUZZLES * scale, "settings": settings or {}}
    return Case(f"{PUZZLES * scale} puzzles", [("challenge", asked)])


def countdown_challenge(draw, scale):
    return challenge(draw, scale, {"rules": "countdown"})


def work_on(draw, joins):
    """Some false starts, perhaps a hint, and then most often the solution."""
    events = []
    for _ in range(draw.randrange(4)):
        first, second = draw.sample(range(4), 2)
        events += [Event("move", (first, draw.choice("+-*"), second)), Event("undo")]
    if draw.random() < 0.3:
        events.append(Event("hint"))
    events += [Event("move", join) for join in joins] if draw.random() < 0.8 else [Event("skip")]
    return Work(events, draw.randint(5, 120))


def marking(draw, scale):
    marked = set_challenge(Settings(), fresh_seed(draw), PUZZLES)
    solutions = list(map(joins_of, marked.puzzles))
    results = [
        Result(marked.id, f"Pupil {number}", [work_on(draw, joins) for joins in solutions])
        for number in range(30 * scale)
    ]
    pasted = "\n".join(
        f"Here is mine: https://example.org/#class?result={r.token}" for r in results
    )
    request = {"challenge": marked.token, "pasted": pasted}
    return Case(f"{len(results)} results of {PUZZLES} puzzles", [("results", request)])


def preview(draw, scale):
    printed = features.worksheet(draw, scale)
    return Case(printed.what, [("preview", body) for _, body in printed.requests])


def projector(draw, scale):
    """A quick start, and then every slide in turn."""
    count = PUZZLES * scale
    start = {"settings": {}, "count": count, "seed": fresh_seed(draw)}
    bodies = [{"challenge": start, "now": 0, "action": {"kind": "options", "options": {}}}]
    while count <= MAX_PUZZLES:
        reply = projecting.projector(projecting.ProjectorIn(**bodies[-1]))
        if reply["screen"]["stage"] == "end":
            break
        forward = {"kind": "forward", "position": reply["screen"]["position"]}
        kept = {"challenge": reply["challenge"], "show": reply["show"]}
        bodies.append({**kept, "now": len(bodies), "action": forward})
    return Case(f"{count} puzzles, slide by slide", [("projector", body) for body in bodies])


FEATURES = [challenge, countdown_challenge, marking, preview, projector]


def name_of(feature):
    return feature.__name__.replace("_", " ")


def chosen(known):
    """The features and the seed that the command line asks for."""
    by_name = {feature.__name__: feature for feature in known}
    parser = argparse.ArgumentParser()
    parser.add_argument("rows", nargs="*", help=" ".join(by_name))
    parser.add_argument(
        "--seed", type=int, default=random.randrange(10**6), help="fresh by default"
    )
    options = parser.parse_args()
    if unknown := {*options.rows} - {*by_name}:
        parser.error(f"there is no such row: {' '.join(unknown)}")
    print(f"seed {options.seed}")
    return [by_name[name] for name in options.rows or by_name], options.seed


def time_requests(send, requests, patience=inf):
    """The cells of a row. `send` gives a request's seconds, and why it was refused if it was."""
    times = []
    for route, body in requests:
        seconds, refusal = send(route, body)
        if refusal:
            return f"{len(times) + 1:,}", f"refused in {time_text(seconds)}", refusal
        times.append(seconds)
        if sum(times) > patience:
            break
    return f"{len(times):,}", time_text(median(times)), time_text(max(times))


def main():
    wanted, seed = chosen(FEATURES)
    heading("Feature", "Input", "Requests", "Median", "Slowest")
    with serving() as (_, port), httpx.Client(timeout=None) as client:

        def send(route, body):
            start = perf_counter()
            reply = client.post(f"http://127.0.0.1:{port}/api/{route}", json=body)
            seconds = perf_counter() - start
            if reply.status_code == REFUSED:
                return seconds, reply.json()["detail"]
            reply.raise_for_status()
            return seconds, None

        for feature in wanted:
            send(*feature(random.Random(-1), 1).requests[0])  # so that no worker's start is timed
            for scale in SCALES:
                case = feature(random.Random(f"{seed} {scale}"), scale)
                row(name_of(feature), case.what, *time_requests(send, case.requests))


if __name__ == "__main__":
    main()
