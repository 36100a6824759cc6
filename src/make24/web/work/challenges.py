"""The routes of a challenge that goes by link. Like Play's, they need no pydantic."""

from dataclasses import dataclass, field
from typing import Any

from make24.game.challenge import desk as desks
from make24.game.challenge.attempt import Attempt
from make24.game.challenge.challenge import MAX_MINUTES, Challenge, read_challenge, set_challenge
from make24.game.challenge.collecting import Collection, Entry, Note, unreadable
from make24.game.challenge.finding import tokens_in
from make24.game.challenge.marking import marks_of
from make24.game.challenge.table import about, pupil_row, puzzle_row, table
from make24.game.challenge.work import read_result
from make24.game.player.settings import Settings
from make24.messages import text
from make24.model.errors import BadInput
from make24.model.from_json import from_json
from make24.web.work.limits import within_limits
from make24.web.work.player import check_settings, check_time

MAX_QR_TEXT = 2000  # bytes


@dataclass
class ChallengeIn:
    """`settings` are those of Play. With `minutes` of 0 there is no time limit."""

    seed: str
    settings: dict[str, Any] = field(default_factory=dict)
    count: int = 10
    minutes: float = 0
    title: str = ""


@dataclass
class AttemptIn:
    """`desk` is that of the last reply, or null at first. `now` is in seconds since 1970."""

    challenge: str
    now: float
    desk: dict[str, Any] | None = None
    action: dict[str, Any] | None = None


@dataclass
class LinksIn:
    pasted: str


@dataclass
class ResultsIn:
    """`results` are the tokens that are in the table, and `pasted` may hold links to more."""

    challenge: str
    results: list[str] = field(default_factory=list)
    pasted: str | None = None


@dataclass
class MissedIn:
    """`places` count from 0."""

    challenge: str
    places: list[int]
    seed: str


@dataclass
class QrIn:
    text: str


def challenge(request: ChallengeIn) -> dict[str, Any]:
    settings = from_json(Settings, request.settings)
    check_settings(settings)
    if not 0 <= request.minutes <= MAX_MINUTES:
        raise BadInput("challenge.bad_limit", most=MAX_MINUTES)
    seconds = max(round(request.minutes * 60), 1) if request.minutes else 0
    dealt = set_challenge(
        settings, request.seed, request.count, seconds=seconds, title=request.title
    )
    return _described(dealt)


def attempt(request: AttemptIn) -> dict[str, Any]:
    """If `desk` cannot be read, the reply has only `damaged`, which says why."""
    check_time(request.now)
    played = challenge_of(request.challenge)
    action = from_json(desks.Action, request.action or {})  # type: ignore[arg-type,var-annotated]
    try:
        desk = desks.restored(request.desk, played)
    except BadInput as error:
        return {"damaged": text("player.damaged", cause=error.message)}
    desk, screen = desks.at_desk(played, desk, action, request.now)
    return {
        "desk": desks.stored(desk),
        "screen": screen,
        "about": about(played),
        "review": review(played, desk.attempt) if desk.attempt and desk.attempt.is_over else None,
        "earlier": [{"name": read_result(token).name, "token": token} for token in desk.earlier],
    }


def links(request: LinksIn) -> dict[str, Any]:
    found: dict[str, list[Any]] = {"challenges": [], "results": [], "problems": []}
    for token in dict.fromkeys(tokens_in(request.pasted, "play", "challenge")):
        try:
            found["challenges"].append(_described(challenge_of(token)))
        except BadInput as error:
            found["problems"].append(str(error))
    for token in dict.fromkeys(tokens_in(request.pasted, "result")):
        try:
            result = read_result(token)
            found["results"].append({"name": result.name, "challenge_id": result.challenge_id})
        except BadInput as error:
            found["problems"].append(str(unreadable(token, error)))
    return found


def results(request: ResultsIn) -> dict[str, Any]:
    collection, notes = _collected(request)
    return {
        "challenge": _described(collection.challenge),
        "results": list(collection.entries),
        "notes": [{"kind": kind, "text": str(message)} for kind, message in notes],
        **table(collection.challenge, collection.entries.values()),
    }


def spreadsheet(request: ResultsIn) -> dict[str, Any]:
    from make24.game.challenge.exports import results_csv  # a pupil's browser need not load it

    collection, _ = _collected(request)
    return {"csv": results_csv(collection.challenge, collection.entries.values())}


def missed(request: MissedIn) -> dict[str, Any]:
    from make24.game.challenge.exports import worksheet_query

    first, places = challenge_of(request.challenge), sorted(set(request.places))
    if not places or not 0 <= places[0] <= places[-1] < len(first.tasks):
        raise BadInput("challenge.choose_puzzles")
    title = text("challenge.again", title=first.title) if first.title else ""
    second = first.only(places, title, request.seed)
    return {"challenge": _described(second), "worksheet": worksheet_query(second)}


def qr(request: QrIn) -> dict[str, Any]:
    """Each row has a 1 for a dark square. There is no margin."""
    import segno

    if len(content := request.text.encode(errors="replace")) > MAX_QR_TEXT:
        raise BadInput("challenge.long_for_qr")
    code = segno.make_qr(content, error="l")  # the fewest squares scan from farthest away
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}


def challenge_of(token: str) -> Challenge:
    read = read_challenge(token)
    for puzzle in read.puzzles:
        within_limits(puzzle)
    return read


def review(played: Challenge, attempt: Attempt) -> dict[str, Any]:
    """What a pupil sees at the end, which is their row of the teacher's table."""
    result = attempt.result(played)
    entry = Entry(result.token, result.name, marks_of(played, result))
    return {"pupil": pupil_row(played, entry), "puzzles": list(map(puzzle_row, played.tasks))}


def _collected(request: ResultsIn) -> tuple[Collection, list[Note]]:
    """With a note on each pasted link, and on each older one that no longer has a row."""
    collection = Collection(challenge_of(request.challenge))
    kept = map(collection.add, request.results)
    notes = [note for note in kept if note.kind in ("damaged", "full")]
    if request.pasted is not None:
        notes += collection.paste(request.pasted)
    return collection, notes


def _described(described: Challenge) -> dict[str, Any]:
    return {"token": described.token, "id": described.id, **about(described)}
