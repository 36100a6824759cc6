"""Where the answer is in a reply, by a regular expression of the user's own."""

import re
import signal
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from make24.answers.replies import read_reply
from make24.model.errors import BadInput

MATCH_SECONDS = 2  # of the processor's time, on one reply
_MOST_MATCHES = 40  # that are looked at, the last ones
_MARK = "\ue000"  # for private use, so no reply means anything by it


class AnswerPattern:
    """The answer is its group `answer`, or its one group, or else all that it matches."""

    def __init__(self, pattern: str) -> None:
        try:
            self._pattern = re.compile(pattern, re.MULTILINE)
        except (re.error, RecursionError, OverflowError, ValueError) as error:
            raise BadInput("grading.bad_pattern", given=pattern, cause=error) from None
        if not pattern:
            raise BadInput("grading.empty_pattern")
        self.has_matched = False

    def split(self, reply: str) -> tuple[str, str]:
        """What comes before the last answer outside any thinking, and that answer or else ""."""
        with _time_limit():
            matches = deque(filter(self._span, self._pattern.finditer(reply)), _MOST_MATCHES)
        for start, end in filter(None, map(self._span, reversed(matches))):
            marked = reply[:start].replace(_MARK, "") + _MARK + reply[start:].replace(_MARK, "")
            if _MARK in read_reply(marked).said:
                self.has_matched = True
                return reply[:start], reply[start:end].strip()
        return reply, ""

    def _span(self, match: re.Match[str]) -> tuple[int, int] | None:
        """Of the answer, unless it is blank. Alternatives may each have a group of their own."""
        if "answer" in self._pattern.groupindex:
            groups = [self._pattern.groupindex["answer"]]
        else:
            groups = list(range(1, self._pattern.groups + 1)) or [0]
        spans = [match.span(group) for group in groups if (match[group] or "").strip()]
        if len(spans) > 1:
            raise BadInput("grading.pattern_groups")
        return spans[0] if spans else None


@contextmanager
def _time_limit() -> Iterator[None]:
    """Only a signal can stop a match that backtracks without end. Windows has no such timer."""

    def give_up(*_: object) -> NoReturn:
        raise BadInput("grading.slow_pattern", seconds=MATCH_SECONDS)

    if not hasattr(signal, "setitimer"):
        yield
        return
    earlier = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, MATCH_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)
