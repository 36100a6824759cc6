"""Which language is spoken. It is English unless a front end says otherwise."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

ENGLISH = "en"
LANGUAGES = (ENGLISH, "zh")  # each has a catalogue of its name

spoken: ContextVar[str] = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Make sentences in one of the LANGUAGES. Other threads and tasks keep their own."""
    if language not in LANGUAGES:
        raise ValueError(f"{language!r} is not one of {LANGUAGES}")
    before = spoken.set(language)
    try:
        yield
    finally:
        spoken.reset(before)


def language_for(tags: str | None) -> str:
    """The best of the LANGUAGES for a locale, "zh_CN.UTF-8", or a list, "fr, zh-CN;q=0.8"."""
    best, most_wanted = ENGLISH, 0.0
    for tag in re.split("[,:]", (tags or "").lower()):
        language = re.split("[^a-z]", tag.strip())[0]
        weight = re.search(r";\s*q=([01](?:\.\d*)?)", tag)
        wanted = float(weight[1]) if weight else 1.0
        if language in LANGUAGES and wanted > most_wanted:
            best, most_wanted = language, wanted
    return best
