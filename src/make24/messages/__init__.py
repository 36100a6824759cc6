"""Every sentence that make24 says. Logic names one by a code, and gives its parameters.

Each language has a catalogue, such as `en.json`, in i18next's JSON format, version 4. A sentence
marks its places as `{{name}}` or `{{name, format}}`, and one with a parameter `count` may have the
forms `_one` and `_other`. A sentence that a catalogue lacks is said in English.
"""

from make24.messages.languages import ENGLISH, LANGUAGES, language_for, speaking, spoken
from make24.messages.sentences import (
    FORMATS,
    LONG_QUOTED,
    MAX_QUOTED,
    Message,
    catalogue,
    quoted,
    text,
)

__all__ = [
    "ENGLISH",
    "FORMATS",
    "LANGUAGES",
    "LONG_QUOTED",
    "MAX_QUOTED",
    "Message",
    "catalogue",
    "language_for",
    "quoted",
    "speaking",
    "spoken",
    "text",
]
