"""Time make24, and print Markdown tables. Needs Linux and the package with its `test` extra.

    python benchmarks/run.py                        everything
    python benchmarks/run.py study players scoreboard  some rows
    python benchmarks/run.py prove-6 --peer 'prove-6=./solver 99991 2 3 5 7 11 13'

A peer is timed as a whole process, unless the last line that it prints is `seconds 0.123`.
"""

import argparse
import asyncio
import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

import players
import scoreboard
from features import FEATURES, guess, hands
from races import COMMANDS, RACES

import make24

MAKE24 = [str(Path(sys.executable).with_name("make24"))]


# A child's peak memory starts from its parent's, so a bare interpreter launches each command.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss, file=sys.stderr)
"""


def measure(command, stdin="", folder=None):
    """Seconds and peak megabytes of one process."""
    launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
    done = subprocess.run(
        launch, input=stdin, capture_output=True, text=True, cwd=folder, check=True
    )
    status, seconds, kilobytes = done.stderr.split()[-3:]
    if status not in ("0", "1") or "Traceback" in done.stderr:
        sys.exit(f"{shlex.join(map(str, command))} failed: {done.stderr}")
    own = re.search(r"^seconds (\S+)\s*\Z", done.stdout[-100:], re.MULTILINE)
    return float(own[1] if own else seconds), int(kilobytes) / 1024


def inside(name, scale, seed):
    """The body of a fresh process that times one piece of Python."""
    make24.solve([97, 98], 1)
    if scale:
        feature = next(feature for feature in FEATURES if feature.__name__ == name)
        feature(random.Random(-1), 1).python()  # so that imports are not timed
        work, expected = feature(random.Random(seed), scale).python, None
    else:
        work, expected = RACES[name]()
    start = perf_counter()
    result = work()
    print("seconds", perf_counter() - start)
    assert expected is None or result == expected, f"the result is {result}, not {expected}"


def in_python(name, scale=0, seed=0):
    return measure([sys.executable, __file__, "--inside", name, scale, seed])


@contextmanager
def serving():
    command = [*MAKE24, "serve", "--port", "0", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as data,
        subprocess.Popen(
            command, stderr=subprocess.PIPE, text=True, env=os.environ | {"MAKE24_DATA": data}
        ) as server,
    ):
        try:
            yield server, int(re.search(r":(\d+)/", server.stderr.readline())[1])
        finally:
            server.terminate()


def over_http(warming, requests):
    """Seconds for the requests one after another, and the peaks of the server and its workers."""

    async def send(port, requests):
        link, start = await players.Connection().open(port), perf_counter()
        for path, body in requests:
            await link.post(path, body)
        link.writer.close()
        return perf_counter() - start

    with serving() as (server, port):
        asyncio.run(send(port, warming))
        seconds = asyncio.run(send(port, requests))
        statuses = [Path(f"/proc/{pid}/status").read_text() for pid in family_of(server.pid)]
        return seconds, sum(int(re.search(r"VmHWM:\s*(\d+)", text)[1]) for text in statuses) / 1024


def family_of(pid):
    """A process and all that it has started."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for path in lists for child in path.read_text().split()]
    return [pid, *(member for child in children for member in family_of(child))]


def time_text(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def cell(seconds, megabytes):
    return f"{time_text(seconds)}, {megabytes:.0f} MB"


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def time_features(features, seed, folder):
    heading("Feature", "Input", "Python", "Command line", "HTTP")
    for feature in features:
        for scale in (1, 10):
            case = feature(random.Random(seed), scale)
            warming = feature(random.Random(-1), 1).requests[:5]
            runs = [measure([*MAKE24, *command], case.stdin, folder) for command in case.commands]
            row(
                feature.__name__.replace("_", " "),
                case.what,
                cell(*in_python(feature.__name__, scale, seed)),
                cell(sum(seconds for seconds, _ in runs), max(peak for _, peak in runs)),
                cell(*over_http(warming, case.requests)) if case.requests else "no route",
            )


def time_races(names, peers, repeats):
    heading("Workload", "make24", "Peer", "Ratio")
    for name in names:
        ours, theirs = [], []
        for _ in range(repeats):  # in turn, so that both meet the same machine
            ours.append(in_python(name))
            theirs += [measure(shlex.split(peers[name]))] if name in peers else []
        beside = (
            [time_text(min(theirs)[0]), f"{min(theirs)[0] / min(ours)[0]:.3g}×"]
            if theirs
            else ["", ""]
        )
        row(name, cell(*min(ours)), *beside)


def time_commands(names, repeats, folder):
    heading("Command", "make24")
    row(
        "`python -c pass`",
        time_text(min(measure([sys.executable, "-c", "pass"])[0] for _ in range(9))),
    )
    if "grade-1m" in names:
        draw = random.Random(1)
        with Path(folder, "LOG").open("w") as log:
            for _ in range(1000):
                for hand in hands(draw, 1000, top=99):
                    print(
                        json.dumps(
                            {"nums": hand, "response": f"<answer>{guess(draw, hand)}</answer>"}
                        ),
                        file=log,
                    )
    for name in names:
        runs = [measure([*MAKE24, *COMMANDS[name].split()], "", folder) for _ in range(repeats)]
        row(f"`make24 {COMMANDS[name]}`", cell(*min(runs)))


def time_players():
    heading(f"{players.PLAYERS} players", "Actions", "95% answered within")
    with serving() as (_, port):
        for with_study in (False, True):
            count, slow = asyncio.run(players.lesson(port, with_study=with_study))
            row("while a study runs" if with_study else "alone", f"{count:,}", time_text(slow))


def time_scoreboard():
    heading(f"A race of {scoreboard.PLAYERS}", "Solves", "95% on the scoreboard within")
    with serving() as (_, port):
        for pause in scoreboard.PACES:
            count, slow = asyncio.run(scoreboard.race(port, pause))
            row(f"an action each {pause} s", f"{count:,}", time_text(slow))


def main():
    known = [
        *RACES,
        *COMMANDS,
        *(feature.__name__ for feature in FEATURES),
        "players",
        "scoreboard",
    ]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rows", nargs="*", help=" ".join(known))
    parser.add_argument("--peer", action="append", default=[], metavar="ROW=COMMAND")
    parser.add_argument(
        "--seed", type=int, default=random.randrange(10**6), help="fresh by default"
    )
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--inside", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        inside(options.inside[0], *map(int, options.inside[1:]))
        return
    peers = dict(peer.split("=", 1) for peer in options.peer)
    if unknown := {*options.rows} - {*known} | {*peers} - {*RACES}:
        parser.error(f"there is no such row: {' '.join(unknown)}")
    wanted = options.rows or known
    build = "compiled" if make24.COMPILED else "uncompiled"
    print(f"make24 {make24.__version__}, {build}, seed {options.seed}")
    with tempfile.TemporaryDirectory() as folder:
        if names := [name for name in RACES if name in wanted]:
            time_races(names, peers, options.repeats)
        if names := [name for name in COMMANDS if name in wanted]:
            time_commands(names, options.repeats, folder)
        if features := [feature for feature in FEATURES if feature.__name__ in wanted]:
            time_features(features, options.seed, folder)
    if "players" in wanted:
        time_players()
    if "scoreboard" in wanted:
        time_scoreboard()


if __name__ == "__main__":
    main()
