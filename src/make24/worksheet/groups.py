"""Ability groups: each gets sheets of its own skill and level."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from make24.game.levels import LEVELS
from make24.game.skills import SKILLS
from make24.messages import LANGUAGES, speaking, text
from make24.messages.names import LEVEL_NAMES, SKILL_NAMES
from make24.model.errors import BadInput

MAX_GROUPS = 12
MAX_NAME = 30  # characters

_NAMES = SKILL_NAMES | LEVEL_NAMES


class Group(NamedTuple):
    name: str | None = None
    skill: str | None = None
    level: str | None = None


def read_group(given: str) -> Group:
    """From text such as "Red: brackets hard", "Blue:", "add" or "红队：括号 困难"."""
    name, _, wishes = given.replace("\N{FULLWIDTH COLON}", ":").rpartition(":")
    words = [_meanings().get(word, word) for word in re.findall(r"[^\s,，、]+", wishes.lower())]
    for word in words:
        if word not in SKILLS and word not in LEVELS:
            raise BadInput(
                "worksheet.bad_group",
                word=word,
                given=given,
                skills=list(map(word_for, SKILLS)),
                levels=list(map(word_for, LEVELS)),
            )
    skills = [word for word in words if word in SKILLS]
    levels = [word for word in words if word in LEVELS]
    if len(skills) > 1 or len(levels) > 1:
        raise BadInput("worksheet.crowded_group", given=given)
    return Group(name, next(iter(skills), None), next(iter(levels), None))


def completed(groups: Sequence[Group], skill: str | None, level: str | None) -> list[Group]:
    """The groups, each with a name, and with this skill and level where it has none of its own."""
    if not groups:
        return [Group(None, skill, level)]
    if len(groups) > MAX_GROUPS:
        raise BadInput("worksheet.many_groups", most=MAX_GROUPS)
    if skill and all(group.skill for group in groups):
        raise BadInput("worksheet.unused_default", given=word_for(skill))
    if level and all(group.level for group in groups):
        raise BadInput("worksheet.unused_default", given=word_for(level))
    named = [Group(_name(group), group.skill or skill, group.level or level) for group in groups]
    names = [group.name for group in named]
    for name in names:
        if names.count(name) > 1:
            raise BadInput("worksheet.same_group", name=name)
    return named


def word_for(wish: str) -> str:
    """A skill or level in the language that is spoken."""
    return text(_NAMES[wish]).lower() if wish in _NAMES else wish


def tells_ability(name: str) -> bool:
    """Whether a group's name holds a skill or a level. Chinese has no spaces around its words."""
    name = name.casefold()
    words = re.findall(r"\w+", name, re.ASCII)
    return any(word in (words if word.isascii() else name) for word in _meanings())


@cache
def _meanings() -> dict[str, str]:
    """The skill or level that a word stands for, in any language."""
    meanings = {wish: wish for wish in _NAMES}
    for language in LANGUAGES:
        with speaking(language):
            meanings |= {word_for(wish): wish for wish in _NAMES}
    return meanings


def _name(group: Group) -> str:
    """A group with no name goes by its skill and level."""
    wishes = filter(None, (group.skill, group.level))
    name = " ".join((group.name or "").split() or map(word_for, wishes))
    if not 0 < len(name) <= MAX_NAME:
        raise BadInput("worksheet.group_name", most=MAX_NAME)
    return name
