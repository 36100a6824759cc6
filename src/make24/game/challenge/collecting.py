"""Adding pasted result links to those that a teacher has, and naming each that does not belong."""

from collections import Counter
from typing import Literal, NamedTuple

from make24.game.challenge.challenge import Challenge
from make24.game.challenge.finding import tokens_in
from make24.game.challenge.marking import Mark, marks_of
from make24.game.challenge.names import name_key
from make24.game.challenge.work import likely_name, read_result
from make24.messages import Message
from make24.model.errors import BadInput

MAX_RESULTS = 300  # in one table
_MAX_LINKS = 5000  # in one paste, where a thread quotes each many times


class Entry(NamedTuple):
    """A pupil's row."""

    token: str
    name: str
    marks: list[Mark]
    copy: int = 1  # 2 for the second result under this name

    @property
    def label(self) -> str:
        return self.name if self.copy == 1 else f"{self.name} ({self.copy})"


class Note(NamedTuple):
    kind: Literal["added", "repeated", "same_name", "other_challenge", "damaged", "none", "full"]
    message: Message


class Collection:
    def __init__(self, challenge: Challenge) -> None:
        self.challenge = challenge
        self.entries: dict[str, Entry] = {}
        self._names: Counter[str] = Counter()

    def paste(self, pasted: str) -> list[Note]:
        """A note on each link. One that is quoted over and over gets only one more."""
        tokens = Counter(tokens_in(pasted, "result"))
        if len(tokens) > _MAX_LINKS:
            raise BadInput("challenge.many_links", most=_MAX_LINKS)
        notes = []
        for token, times in tokens.items():
            notes.append(self.add(token))
            if times > 1 and notes[-1].kind in ("added", "same_name"):
                notes.append(self.add(token))
        return notes or [Note("none", _no_result(pasted))]

    def add(self, token: str) -> Note:
        if entry := self.entries.get(token):
            return Note("repeated", Message("challenge.repeated", name=entry.label))
        try:
            result = read_result(token)
            name = result.name
            if result.challenge_id != self.challenge.id:
                return Note("other_challenge", Message("challenge.other_challenge", name=name))
            if len(self.entries) >= MAX_RESULTS:
                return Note("full", Message("challenge.table_full", name=name, most=MAX_RESULTS))
            marks = marks_of(self.challenge, result)
        except BadInput as error:
            return Note("damaged", unreadable(token, error))
        self._names[name_key(name)] += 1
        entry = self.entries[token] = Entry(token, name, marks, self._names[name_key(name)])
        if entry.copy > 1:
            return Note("same_name", Message("challenge.same_name", name=name, label=entry.label))
        return Note("added", Message("challenge.added", name=name))


def unreadable(token: str, error: BadInput) -> Message:
    if name := likely_name(token):
        return Message("challenge.unreadable_of", name=name, cause=error.message)
    return Message("challenge.unreadable", start=f"result={token}", cause=error.message)


def _no_result(pasted: str) -> Message:
    is_challenge = any(tokens_in(pasted, "play", "challenge"))
    return Message("challenge.not_a_result" if is_challenge else "challenge.no_result")
